namespace Surefoot
{
    /// <summary>The clip that a character is playing.</summary>
    public readonly struct Playback
    {
        internal Playback(string clip, in SfAnimation it)
        {
            Clip = clip;
            Seconds = it.seconds;
            Rate = it.rate;
            IsMirrored = it.is_mirrored != 0;
        }

        /// <summary>The clip's name.</summary>
        public string Clip { get; }

        /// <summary>How far into it.</summary>
        public double Seconds { get; }

        /// <summary>1 is the normal speed, and below 0 is backward.</summary>
        public double Rate { get; }

        /// <summary>Whether to draw it mirrored left to right.</summary>
        public bool IsMirrored { get; }
    }
}
