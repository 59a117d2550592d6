using System;

namespace Surefoot
{
    /// <summary>An upright rectangle, in pixels.</summary>
    public readonly struct Box : IEquatable<Box>
    {
        /// <summary>Makes one from its top left corner and its size.</summary>
        public Box(double x, double y, double width, double height) => (X, Y, Width, Height) = (x, y, width, height);

        /// <summary>Its left edge.</summary>
        public double X { get; }

        /// <summary>Its top edge.</summary>
        public double Y { get; }

        /// <summary>From left to right.</summary>
        public double Width { get; }

        /// <summary>From top to bottom.</summary>
        public double Height { get; }

        /// <summary>Whether they are exactly the same.</summary>
        public static bool operator ==(Box a, Box b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Box a, Box b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(Box other) => (X, Y, Width, Height).Equals((other.X, other.Y, other.Width, other.Height));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Box other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Width, Height);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"{Width} by {Height} at ({X}, {Y})");
    }

    internal partial struct SfRect
    {
        public static implicit operator Box(SfRect it) => new(it.x, it.y, it.width, it.height);

        public static implicit operator SfRect(Box it) => new() { x = it.X, y = it.Y, width = it.Width, height = it.Height };
    }
}
