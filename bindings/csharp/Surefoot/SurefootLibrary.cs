using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>The native library as a whole.</summary>
    public static unsafe class SurefootLibrary
    {
        /// <summary>Its release. This assembly runs with that of its own release, or any later one.</summary>
        public static Version Version => Version.Parse(Utf8.Read(sf_version_text()).Split('-')[0]);

        /// <summary>How many levels, simulations, snapshots, checks and sets of files exist, for finding leaks.</summary>
        public static int HandleCount => (int)sf_handle_count();
    }
}
