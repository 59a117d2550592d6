using System;
using System.Collections.Generic;
using System.Linq;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    public sealed unsafe partial class Simulation
    {
        private readonly ListBuffer<SfPicture, Picture> _art = new(0, static (_, it) => new Picture(it));
        private readonly OutlineBuffer _outlines = new();

        /// <summary>The colour behind the level, or a transparent one.</summary>
        public Rgba Background
        {
            get
            {
                SfGameInfo info = Info;
                return new Rgba(info.background);
            }
        }

        internal OutlineBuffer Probes { get; } = new();

        /// <summary>
        /// The paths of the images that the level and the sprites use. Loading them is your part. Indices never change.
        /// </summary>
        public string[] GetImages()
        {
            var paths = new string[Info.image_count];
            for (uint index = 0; index < paths.Length; index++)
            {
                byte* path;
                Handle.Check(sf_game_image(Game, index, &path));
                paths[index] = Handle.Text(path);
            }
            return paths;
        }

        /// <summary>The pictures of the level's file in a view, from back to front. The next call reuses the span.</summary>
        public ReadOnlySpan<Picture> GetArt(Box view, double alpha = 1) => _art.Read(
            this, new Query(this, view, alpha), static (it, first, capacity, count) =>
                sf_game_art(it.Owner.Game, &it.View, it.Alpha, first, (nuint)sizeof(SfPicture), capacity, count));

        /// <summary>
        /// Each solid, tile and zone in a view, for a game with no art or for debugging. The next call reuses the span.
        /// </summary>
        public ReadOnlySpan<Outline> GetOutlines(Box view, double alpha = 1) => _outlines.Read(
            Handle, new Query(this, view, alpha), static (it, first, size, capacity, count, points, pointCapacity, pointCount) =>
                sf_game_outlines(it.Owner.Game, &it.View, it.Alpha, first, size, capacity, count, points, pointCapacity, pointCount));

        /// <summary>Reads Aseprite's JSON or an <c>.achx</c>.</summary>
        public SpriteClips LoadSprite(string path, SpriteOptions? options = null)
        {
            using Utf8 utf8 = new(path), rows = new(options?.Rows);
            uint id;
            Handle.Check(sf_sprite_load(Game, MemoryFiles.Pointer(options?.Files), utf8, rows, IdOf(options?.Tuning), &id));
            GC.KeepAlive(options);
            return new SpriteClips(this, id);
        }

        /// <summary>Makes a sprite of clips that your engine plays, from their names and lengths.</summary>
        public SpriteClips AddSprite(IEnumerable<(string Name, double Seconds)> clips, SpriteOptions? options = null)
        {
            using var arena = new Arena();
            SfClip[] native = SurefootException.NotNull(clips, "list of clips")
                .Select(it => new SfClip { name = arena.Text(it.Name), seconds = it.Seconds }).ToArray();
            uint id;
            Handle.Check(sf_sprite_from_clips(
                Game, arena.Pin(native), (nuint)sizeof(SfClip), (nuint)native.Length,
                MemoryFiles.Pointer(options?.Files), arena.Text(options?.Rows), IdOf(options?.Tuning), &id));
            GC.KeepAlive(options);
            return new SpriteClips(this, id);
        }

        /// <summary>Arguments, passed so that no closure is allocated.</summary>
        private struct Query
        {
            public readonly Simulation Owner;
            public readonly double Alpha;
            public SfRect View;

            public Query(Simulation owner, Box view, double alpha) => (Owner, View, Alpha) = (owner, view, alpha);
        }
    }
}
