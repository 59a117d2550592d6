using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Surefoot
{
    /// <summary>Owns one of the library's handles.</summary>
    /// <remarks>
    /// The library checks and locks each handle itself, so a call needs no reference count. It only has
    /// to keep this alive, which <see cref="Check"/> does.
    /// </remarks>
    internal sealed unsafe class NativeHandle : SafeHandle
    {
        private readonly string _owner;
        private readonly Func<IntPtr, SfStatus> _free;
        // By address. Compiled ahead of time, a key of IntPtr would be boxed.
        private Dictionary<long, string>? _strings;

        public NativeHandle(string owner, void* created, Func<IntPtr, SfStatus> free)
            : base(IntPtr.Zero, ownsHandle: true)
        {
            (_owner, _free) = (owner, free);
            SetHandle((IntPtr)created);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void* Pointer
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => IsClosed ? Disposed() : (void*)handle;
        }

        /// <summary>Ends a call that was given <see cref="Pointer"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Check(SfStatus status)
        {
            if (status != SfStatus.Ok)
            {
                Fail(status);
            }
            GC.KeepAlive(this);
        }

        /// <summary>Copies a string that this handle has lent. Each has one address, so it is copied once.</summary>
        public string Text(byte* lent)
        {
            _strings ??= new Dictionary<long, string>();
            if (!_strings.TryGetValue((long)lent, out string? text))
            {
                using Lease lease = Hold();
                _strings[(long)lent] = text = Utf8.Read(lent);
            }
            return text;
        }

        public string? TextOrNull(byte* lent) => Text(lent) is { Length: > 0 } text ? text : null;

        public string[] Lines(byte* lent) => Text(lent).Split('\n', StringSplitOptions.RemoveEmptyEntries);

        /// <summary>Puts off any disposal until the lease ends.</summary>
        public Lease Hold()
        {
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
            return new Lease(this);
        }

        protected override bool ReleaseHandle()
        {
            // Busy is a call on another thread. That is its last, as the handle is closed by now.
            SfStatus status;
            while ((status = _free(handle)) == SfStatus.Busy)
            {
                Thread.Sleep(1);
            }
            return status == SfStatus.Ok;
        }

        // Another thread may have disposed of it as the call began.
        private void Fail(SfStatus status) =>
            throw (IsClosed ? new ObjectDisposedException(_owner) : SurefootException.Of(status));

        private void* Disposed() => throw new ObjectDisposedException(_owner);

        public readonly ref struct Lease
        {
            private readonly NativeHandle _handle;

            public Lease(NativeHandle handle) => _handle = handle;

            public void Dispose() => _handle.DangerousRelease();
        }
    }
}
