using System;
using System.Collections.Generic;
using System.Linq;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>How to read a level's file.</summary>
    public sealed class LevelOptions
    {
        /// <summary>Where the file and its tilesets are, or null for the disk.</summary>
        public MemoryFiles? Files { get; set; }

        /// <summary>A level of an LDtk project, or a map of a Tiled world. Null is the first with a spawn.</summary>
        public string? Level { get; set; }

        /// <summary>Whether to leave out the other rooms of its world.</summary>
        public bool OneRoom { get; set; }

        /// <summary>What the level's names mean, each as <c>NAME=ROLE</c>: <c>Lava=hazard</c>.</summary>
        public IList<string> Mapping { get; } = new List<string>();
    }

    /// <summary>What a <see cref="Simulation"/> starts as. What is added here costs snapshots nothing.</summary>
    public sealed unsafe class Level : IDisposable
    {
        private readonly NativeHandle _handle;

        private Level(SfLevel* level) =>
            _handle = new NativeHandle(nameof(Level), level, static it => sf_level_free((SfLevel*)it));

        /// <summary>Makes an empty level. The height of a tile sets the default speed of springs.</summary>
        public static Level Empty(double tileSize = 16)
        {
            SfLevel* level;
            SurefootException.ThrowIfFailed(sf_level_new(tileSize, &level));
            return new Level(level);
        }

        /// <summary>Makes a level from a drawing, one character a tile.</summary>
        /// <remarks>
        /// <c>#</c> solid, <c>=</c> one-way, <c>/</c> and <c>\</c> slopes, <c>@</c> spawn, <c>^</c> hazard, <c>G</c> goal,
        /// <c>C</c> checkpoint, <c>*</c> collectible, <c>H</c> ladder, <c>~</c> water, <c>S</c> spring, <c>B</c> crate,
        /// <c>.</c> nothing.
        /// </remarks>
        public static Level FromText(string drawing, double tileSize = 16)
        {
            using var utf8 = new Utf8(drawing);
            SfLevel* level;
            SurefootException.ThrowIfFailed(sf_level_from_text(utf8, tileSize, &level));
            return new Level(level);
        }

        /// <summary>Reads a Tiled map or world, or an LDtk project.</summary>
        public static Level Load(string path, LevelOptions? options = null)
        {
            options ??= new LevelOptions();
            using var arena = new Arena();
            var native = new SfLevelOptions
            {
                level = arena.Text(options.Level),
                mapping = arena.Lines(options.Mapping),
                one_room = options.OneRoom ? 1u : 0,
            };
            SfLevel* level;
            SurefootException.ThrowIfFailed(
                sf_level_load(MemoryFiles.Pointer(options.Files), arena.Text(path), &native, (nuint)sizeof(SfLevelOptions), &level));
            GC.KeepAlive(options);
            return new Level(level);
        }

        /// <summary>Adds a solid or a zone.</summary>
        public void Add(Part part)
        {
            using var arena = new Arena();
            SfPart native = part.ToNative(arena);
            _handle.Check(sf_level_add(Pointer(this), &native, (nuint)sizeof(SfPart)));
        }

        /// <summary>Adds a layer of tiles, and gives its index for <see cref="Cell.Grid"/>.</summary>
        /// <param name="numbers">Row by row from the top. One that the legend lacks is an empty cell.</param>
        /// <param name="columns">How many cells a row has.</param>
        /// <param name="cellSize">A cell's width and height.</param>
        /// <param name="legend">
        /// What the numbers stand for, with shapes relative to a cell's top left corner. A number may have several
        /// parts.
        /// </param>
        /// <param name="origin">The grid's top left corner.</param>
        public int AddGrid(
            ReadOnlySpan<int> numbers, int columns, Vec2 cellSize, IEnumerable<(int Number, Part Part)> legend, Vec2 origin = default)
        {
            if (columns <= 0 || numbers.Length % columns != 0)
            {
                throw new SurefootException(ErrorKind.Invalid, $"{numbers.Length} numbers do not make rows of {columns}");
            }
            using var arena = new Arena();
            SfPart[] parts = SurefootException.NotNull(legend, "legend").Select(it => it.Part.ToNative(arena, it.Number)).ToArray();
            fixed (int* first = numbers)
            {
                var grid = new SfGrid
                {
                    numbers = (uint*)first,
                    columns = (uint)columns,
                    rows = (uint)(numbers.Length / columns),
                    cell = cellSize,
                    origin = origin,
                };
                uint index;
                _handle.Check(sf_level_add_grid(
                    Pointer(this), &grid, (nuint)sizeof(SfGrid), arena.Pin(parts), (nuint)sizeof(SfPart), (nuint)parts.Length, &index));
                return (int)index;
            }
        }

        /// <summary>Adds a room. A character that leaves every room has fallen out, and the camera stays inside.</summary>
        public void AddRoom(Box room)
        {
            SfRect native = room;
            _handle.Check(sf_level_add_room(Pointer(this), &native));
        }

        /// <summary>Names an ability of your own, for collectibles to grant. There can be eight.</summary>
        public void AddAbility(string name)
        {
            using var utf8 = new Utf8(name);
            _handle.Check(sf_level_add_ability(Pointer(this), utf8));
        }

        /// <summary>Sets where the player's feet start.</summary>
        public void SetSpawnPoint(Vec2 feet) => _handle.Check(sf_level_set_spawn_point(Pointer(this), feet.X, feet.Y));

        /// <summary>Frees it. Simulations that were made from it go on.</summary>
        public void Dispose() => _handle.Dispose();

        internal static SfLevel* Pointer(Level? level) => level == null ? null : (SfLevel*)level._handle.Pointer;
    }
}
