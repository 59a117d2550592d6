namespace Surefoot
{
    /// <summary>A colour, with each channel from 0 to 255.</summary>
    public readonly struct Rgba
    {
        internal unsafe Rgba(byte* channels)
        {
            R = channels[0];
            G = channels[1];
            B = channels[2];
            A = channels[3];
        }

        /// <summary>Red.</summary>
        public byte R { get; }

        /// <summary>Green.</summary>
        public byte G { get; }

        /// <summary>Blue.</summary>
        public byte B { get; }

        /// <summary>Alpha, where 255 is opaque.</summary>
        public byte A { get; }
    }
}
