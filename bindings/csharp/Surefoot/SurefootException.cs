using System;

namespace Surefoot
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorKind
    {
        /// <summary>An argument or a file's content is wrong: NaN, bad text, a number out of range.</summary>
        Invalid = SfStatus.Invalid,
        /// <summary>An argument is null.</summary>
        Null = SfStatus.Null,
        /// <summary>Something belongs to another simulation, has been removed, or was kept too long.</summary>
        BadHandle = SfStatus.BadHandle,
        /// <summary>Another call is using the object: on another thread, or the tick that called a state.</summary>
        Busy = SfStatus.Busy,
        /// <summary>There is no such character, object, key, preset or other name.</summary>
        UnknownName = SfStatus.UnknownName,
        /// <summary>A file is missing or cannot be read.</summary>
        File = SfStatus.File,
        /// <summary>A file is from a newer release, or the native library from an older one.</summary>
        Version = SfStatus.Version,
        /// <summary>A bug in Surefoot. The object can now only be disposed.</summary>
        Panic = SfStatus.Panic,
    }

    /// <summary>A call was refused, and changed nothing. The message says why.</summary>
    public sealed class SurefootException : Exception
    {
        internal SurefootException(ErrorKind kind, string message)
            : base(message) => Kind = kind;

        /// <summary>What sort of error it is.</summary>
        public ErrorKind Kind { get; }

        /// <summary>That of the call that has just failed on this thread.</summary>
        internal static unsafe Exception Of(SfStatus status) =>
            new SurefootException((ErrorKind)status, Utf8.Read(NativeMethods.sf_last_error()));

        internal static void ThrowIfFailed(SfStatus status)
        {
            if (status != SfStatus.Ok)
            {
                throw Of(status);
            }
        }

        /// <summary>For an argument that the library never sees. It refuses the others itself.</summary>
        internal static T NotNull<T>(T? argument, string name) where T : class =>
            argument ?? throw new SurefootException(ErrorKind.Null, $"the {name} is null");
    }
}
