using System;

namespace Surefoot
{
    /// <summary>A call that fills an array of outlines and an array of their corners.</summary>
    internal unsafe delegate SfStatus OutlineLister<TArgs>(
        TArgs args, SfOutline* outlines, nuint size, nuint capacity, nuint* count,
        SfPoint* points, nuint pointCapacity, nuint* pointCount);

    /// <summary>Reads outlines again and again, with no garbage.</summary>
    internal sealed unsafe class OutlineBuffer
    {
        private SfOutline[] _native = Array.Empty<SfOutline>();
        private Vec2[] _points = Array.Empty<Vec2>();
        private Outline[] _outlines = Array.Empty<Outline>();

        public ReadOnlySpan<Outline> Read<TArgs>(NativeHandle handle, TArgs args, OutlineLister<TArgs> list)
        {
            nuint count, pointCount;
            do
            {
                (SfOutline[] native, Vec2[] points) = (_native, _points);
                fixed (SfOutline* outlines = native)
                fixed (Vec2* corners = points)
                {
                    SfStatus status = list(
                        args, outlines, (nuint)sizeof(SfOutline), (nuint)native.Length, &count,
                        (SfPoint*)corners, (nuint)points.Length, &pointCount);
                    handle.Check(status == SfStatus.TooSmall ? SfStatus.Ok : status);
                }
            }
            while (!(NativeList.Fits(ref _native, count) & NativeList.Fits(ref _points, pointCount)));

            NativeList.Fits(ref _outlines, count);
            for (int at = 0; at < (int)count; at++)
            {
                _outlines[at] = new Outline(handle, _native[at], _points);
            }
            return new ReadOnlySpan<Outline>(_outlines, 0, (int)count);
        }
    }
}
