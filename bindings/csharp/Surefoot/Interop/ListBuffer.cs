using System;

namespace Surefoot
{
    /// <summary>A call that fills an array, and says how long it has to be.</summary>
    internal unsafe delegate SfStatus Lister<TArgs, T>(TArgs args, T* first, nuint capacity, nuint* count)
        where T : unmanaged;

    /// <summary>Reads the library's lists.</summary>
    internal static unsafe class NativeList
    {
        /// <summary>Into an array that is replaced only if it is too short.</summary>
        public static ReadOnlySpan<T> Read<TArgs, T>(NativeHandle? handle, ref T[] array, TArgs args, Lister<TArgs, T> list)
            where T : unmanaged
        {
            while (true)
            {
                T[] items = array;
                nuint count;
                SfStatus status;
                fixed (T* first = items)
                {
                    status = list(args, first, (nuint)items.Length, &count);
                }
                if (status != SfStatus.TooSmall)
                {
                    handle?.Check(status);
                    // A script's inputs belong to no handle.
                    SurefootException.ThrowIfFailed(status);
                }
                if (Fits(ref array, count))
                {
                    return items.AsSpan(0, (int)count);
                }
            }
        }

        public static T[] ToArray<TArgs, T>(NativeHandle? handle, TArgs args, Lister<TArgs, T> list)
            where T : unmanaged
        {
            // Most lists fit, and so are made only once.
            var array = new T[2048 / sizeof(T)];
            return Read(handle, ref array, args, list).ToArray();
        }

        /// <summary>Whether the array was long enough. If not, it is replaced by one that is.</summary>
        public static bool Fits<T>(ref T[] array, nuint count)
        {
            if (count <= (nuint)array.Length)
            {
                return true;
            }
            array = new T[Math.Max(checked((int)count), 2 * array.Length)];
            return false;
        }
    }

    /// <summary>Reads a list again and again, in its public form, with no garbage.</summary>
    internal sealed class ListBuffer<TNative, T> where TNative : unmanaged
    {
        private readonly Func<Simulation, TNative, T> _convert;
        private TNative[] _native;
        private T[] _items;

        public ListBuffer(int capacity, Func<Simulation, TNative, T> convert) =>
            (_native, _items, _convert) = (new TNative[capacity], new T[capacity], convert);

        public ReadOnlySpan<T> Read<TArgs>(Simulation owner, TArgs args, Lister<TArgs, TNative> list)
        {
            ReadOnlySpan<TNative> native = NativeList.Read(owner.Handle, ref _native, args, list);
            NativeList.Fits(ref _items, (nuint)native.Length);
            for (int at = 0; at < native.Length; at++)
            {
                _items[at] = _convert(owner, native[at]);
            }
            return new ReadOnlySpan<T>(_items, 0, native.Length);
        }
    }
}
