using System;

namespace Surefoot
{
    /// <summary>A place or a direction, in pixels, with y down.</summary>
    public readonly struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>Makes one.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <summary>To the right.</summary>
        public double X { get; }

        /// <summary>Downward.</summary>
        public double Y { get; }

        /// <summary>Lets <c>(8, 16)</c> stand for one.</summary>
        public static implicit operator Vec2((double X, double Y) pair) => new(pair.X, pair.Y);

        /// <summary>The sum.</summary>
        public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);

        /// <summary>The difference.</summary>
        public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);

        /// <summary>Scales one.</summary>
        public static Vec2 operator *(Vec2 a, double factor) => new(a.X * factor, a.Y * factor);

        /// <summary>Whether they are exactly the same.</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !a.Equals(b);

        /// <summary>Takes it apart.</summary>
        public void Deconstruct(out double x, out double y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public bool Equals(Vec2 other) => X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec2 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    // The two have one layout, so an array of either can be passed as the other.
    internal partial struct SfPoint
    {
        public static implicit operator Vec2(SfPoint it) => new(it.x, it.y);

        public static implicit operator SfPoint(Vec2 it) => new() { x = it.X, y = it.Y };
    }
}
