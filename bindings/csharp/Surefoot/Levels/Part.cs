using System;

namespace Surefoot
{
    /// <summary>A solid or a zone, to add to a level.</summary>
    /// <remarks>
    /// A kind is a role and perhaps its properties: <c>solid</c>, or <c>one_way{move_y = -64, move_time = 2}</c>.
    /// An id is your number for it in events and edits. Parts that share an id are edited together.
    /// </remarks>
    public readonly struct Part
    {
        private readonly string _kind;
        private readonly ulong _id;
        private readonly Box _box;
        private readonly Vec2[]? _points;
        private readonly bool _isLine;

        private Part(string kind, ulong id, Box box, Vec2[]? points = null, bool isLine = false) =>
            (_kind, _id, _box, _points, _isLine) = (kind, id, box, points, isLine);

        /// <summary>A rectangle, from its top left corner and its size.</summary>
        public static Part Rect(string kind, double x, double y, double width, double height, ulong id = 0) =>
            new(kind, id, new Box(x, y, width, height));

        /// <summary>A polygon, which may be concave.</summary>
        public static Part Polygon(string kind, ReadOnlySpan<Vec2> corners, ulong id = 0) =>
            new(kind, id, default, corners.ToArray());

        /// <summary>A thin line through points.</summary>
        public static Part Line(string kind, ReadOnlySpan<Vec2> points, ulong id = 0) =>
            new(kind, id, default, points.ToArray(), isLine: true);

        /// <summary>What fills a whole cell of a grid.</summary>
        public static Part Tile(string kind) => new(kind, 0, default);

        internal unsafe SfPart ToNative(Arena arena, int number = 0) => new()
        {
            kind = arena.Text(_kind),
            id = _id,
            rect = _box,
            points = (SfPoint*)arena.Pin(_points),
            point_count = (nuint)(_points?.Length ?? 0),
            is_line = _isLine ? 1u : 0,
            number = (uint)number,
        };
    }
}
