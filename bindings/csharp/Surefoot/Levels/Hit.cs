namespace Surefoot
{
    /// <summary>Where a ray or a body meets a solid.</summary>
    public readonly struct Hit
    {
        internal unsafe Hit(NativeHandle handle, in SfHit it)
        {
            ObjectId = it.@object;
            Tag = handle.Text(it.tag);
            Point = it.point;
            Normal = it.normal;
            Distance = it.distance;
        }

        /// <summary>The solid's id.</summary>
        public ulong ObjectId { get; }

        /// <summary>The solid's tag.</summary>
        public string Tag { get; }

        /// <summary>Where they touch.</summary>
        public Vec2 Point { get; }

        /// <summary>The unit vector out of the solid.</summary>
        public Vec2 Normal { get; }

        /// <summary>How far a ray got.</summary>
        public double Distance { get; }
    }
}
