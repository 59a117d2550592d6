using System;
using System.Buffers;
using System.Collections.Generic;

namespace Surefoot
{
    /// <summary>Holds the strings and arrays that a call's structs point to.</summary>
    internal sealed unsafe class Arena : IDisposable
    {
        private readonly List<IDisposable> _held = new();

        public byte* Text(string? text)
        {
            var utf8 = new Utf8(text);
            _held.Add(utf8);
            return utf8;
        }

        public byte* Lines(IEnumerable<string> lines) => Text(string.Join("\n", lines));

        public T* Pin<T>(T[]? items) where T : unmanaged
        {
            MemoryHandle pin = items.AsMemory().Pin();
            _held.Add(pin);
            return (T*)pin.Pointer;
        }

        public void Dispose() => _held.ForEach(it => it.Dispose());
    }
}
