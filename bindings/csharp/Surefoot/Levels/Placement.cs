namespace Surefoot
{
    /// <summary>Where an object is.</summary>
    public readonly struct Placement
    {
        internal Placement(in SfPlacement it)
        {
            IsPresent = it.is_present != 0;
            IsSending = it.is_sending != 0;
            Offset = it.offset;
            Degrees = it.degrees;
            Bounds = it.bounds;
        }

        /// <summary>Whether it is switched on, and no mechanism has taken it away.</summary>
        public bool IsPresent { get; }

        /// <summary>Whether it is a switch that is on, or a plate that is pressed.</summary>
        public bool IsSending { get; }

        /// <summary>How far its middle has moved from where its shape is.</summary>
        public Vec2 Offset { get; }

        /// <summary>How far it has turned about that middle, clockwise.</summary>
        public double Degrees { get; }

        /// <summary>Around all its parts, at the latest tick.</summary>
        public Box Bounds { get; }
    }
}
