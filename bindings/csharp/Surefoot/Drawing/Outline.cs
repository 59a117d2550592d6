using System;

namespace Surefoot
{
    /// <summary>A polygon or a line to draw.</summary>
    public readonly struct Outline
    {
        private readonly ReadOnlyMemory<Vec2> _points;

        internal unsafe Outline(NativeHandle handle, in SfOutline it, Vec2[] points)
        {
            _points = new ReadOnlyMemory<Vec2>(points, (int)it.first_point, (int)it.point_count);
            ObjectId = it.@object;
            Role = handle.Text(it.role);
            Tag = handle.Text(it.tag);
            IsClosed = it.is_closed != 0;
        }

        /// <summary>The object's id, or 0.</summary>
        public ulong ObjectId { get; }

        /// <summary>What it is, such as <c>solid</c> or <c>hazard</c>.</summary>
        public string Role { get; }

        /// <summary>The object's tag.</summary>
        public string Tag { get; }

        /// <summary>Whether the last corner joins the first.</summary>
        public bool IsClosed { get; }

        /// <summary>Its corners. They last as long as the span that it came in.</summary>
        public ReadOnlySpan<Vec2> Points => _points.Span;
    }
}
