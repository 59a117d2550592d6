namespace Surefoot
{
    /// <summary>Part of an image, and where its corners go. Flips and turns are in the corners.</summary>
    public readonly struct Picture
    {
        internal unsafe Picture(SfPicture it)
        {
            Image = (int)it.image;
            Source = it.source;
            TopLeft = it.top_left;
            TopRight = it.top_right;
            BottomRight = it.bottom_right;
            BottomLeft = it.bottom_left;
            Color = new Rgba(it.color);
            ObjectId = it.@object;
        }

        /// <summary>The image's index in <see cref="Simulation.GetImages"/>.</summary>
        public int Image { get; }

        /// <summary>The part of the image, in its pixels.</summary>
        public Box Source { get; }

        /// <summary>Where the part's top left corner goes.</summary>
        public Vec2 TopLeft { get; }

        /// <summary>Where its top right corner goes.</summary>
        public Vec2 TopRight { get; }

        /// <summary>Where its bottom right corner goes.</summary>
        public Vec2 BottomRight { get; }

        /// <summary>Where its bottom left corner goes.</summary>
        public Vec2 BottomLeft { get; }

        /// <summary>What to multiply it by.</summary>
        public Rgba Color { get; }

        /// <summary>The id of the object that it shows, or 0.</summary>
        public ulong ObjectId { get; }
    }
}
