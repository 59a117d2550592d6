using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>
    /// Files in memory, as from an archive or an engine's assets. What was loaded from them outlasts them.
    /// </summary>
    public sealed unsafe class MemoryFiles : IDisposable
    {
        private readonly NativeHandle _handle;

        /// <summary>Makes an empty set.</summary>
        public MemoryFiles()
        {
            SfFiles* files;
            SurefootException.ThrowIfFailed(sf_files_new(&files));
            _handle = new NativeHandle(nameof(MemoryFiles), files, static it => sf_files_free((SfFiles*)it));
        }

        /// <summary>
        /// Copies a file in, or replaces it. A level finds its tilesets by their paths relative to its own.
        /// </summary>
        public void Add(string path, ReadOnlySpan<byte> bytes)
        {
            using var utf8 = new Utf8(path);
            fixed (byte* first = bytes)
            {
                _handle.Check(sf_files_add(Pointer(this), utf8, first, (nuint)bytes.Length));
            }
        }

        /// <inheritdoc/>
        public void Dispose() => _handle.Dispose();

        /// <summary>Null means the disk.</summary>
        internal static SfFiles* Pointer(MemoryFiles? files) => files == null ? null : (SfFiles*)files._handle.Pointer;
    }
}
