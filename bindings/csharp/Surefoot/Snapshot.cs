using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>All that changes in a simulation, at one tick. It fits only the level that it was taken in.</summary>
    public sealed unsafe class Snapshot : IDisposable
    {
        private readonly NativeHandle _handle;

        internal Snapshot(SfSnapshot* snapshot) =>
            _handle = new NativeHandle(nameof(Snapshot), snapshot, static it => sf_snapshot_free((SfSnapshot*)it));

        /// <summary>How many ticks had passed.</summary>
        public long Ticks
        {
            get
            {
                ulong ticks;
                _handle.Check(sf_snapshot_ticks(Pointer(this), &ticks));
                return (long)ticks;
            }
        }

        /// <summary>Reads the bytes of a snapshot from any language. Damaged ones are refused.</summary>
        public static Snapshot FromBytes(ReadOnlySpan<byte> bytes)
        {
            SfSnapshot* snapshot;
            fixed (byte* first = bytes)
            {
                SurefootException.ThrowIfFailed(sf_snapshot_from_bytes(first, (nuint)bytes.Length, &snapshot));
            }
            return new Snapshot(snapshot);
        }

        /// <summary>The same bytes in every language and on every platform.</summary>
        public byte[] ToBytes() => NativeList.ToArray<Snapshot, byte>(
            _handle, this, static (it, first, capacity, count) => sf_snapshot_to_bytes(Pointer(it), first, capacity, count));

        /// <inheritdoc/>
        public void Dispose() => _handle.Dispose();

        internal static SfSnapshot* Pointer(Snapshot? snapshot) =>
            snapshot == null ? null : (SfSnapshot*)snapshot._handle.Pointer;
    }
}
