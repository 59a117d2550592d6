using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>A string as the library takes it, outside the managed heap. Null stays null.</summary>
    internal readonly unsafe struct Utf8 : IDisposable
    {
        private readonly IntPtr _bytes;

        public Utf8(string? text)
        {
            // Marshalling would cut the string short at the one, and replace the other.
            if (text != null && (text.Contains('\0') || HasLoneSurrogate(text)))
            {
                throw new SurefootException(ErrorKind.Invalid, "a string has a NUL, or is not valid Unicode");
            }
            _bytes = text == null ? IntPtr.Zero : Marshal.StringToCoTaskMemUTF8(text);
        }

        public static implicit operator byte*(Utf8 text) => (byte*)text._bytes;

        public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        public void Dispose() => Marshal.FreeCoTaskMem(_bytes);

        private static bool HasLoneSurrogate(string text)
        {
            for (int at = 0; at < text.Length; at++)
            {
                if (char.IsSurrogate(text[at]) && !char.IsSurrogatePair(text, at++))
                {
                    return true;
                }
            }
            return false;
        }
    }
}
