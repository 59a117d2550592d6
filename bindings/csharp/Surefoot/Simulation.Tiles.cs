using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>How many grids of tiles there are.</summary>
        public int GridCount => (int)Info.grid_count;

        /// <summary>The cell of a grid that holds a point.</summary>
        public Cell CellAt(Vec2 point, int grid = 0)
        {
            SfCell cell;
            Handle.Check(sf_tile_cell_at(Game, (uint)grid, point.X, point.Y, &cell));
            return new Cell(cell);
        }

        /// <summary>The number of the solid tile in a cell, or null. The kinds of a file's grid count from 1.</summary>
        public int? GetTile(Cell cell)
        {
            long number;
            Handle.Check(sf_tile_get(Game, (uint)cell.Grid, cell.Column, cell.Row, &number));
            return number < 0 ? null : (int)number;
        }

        /// <summary>
        /// Fills a cell with a solid tile, or empties it with null. Zones that were painted as tiles are objects, and
        /// stay.
        /// </summary>
        public void SetTile(Cell cell, int? number) => Handle.Check(number is int kind
            ? sf_tile_set(Game, (uint)cell.Grid, cell.Column, cell.Row, (uint)kind)
            : sf_tile_clear(Game, (uint)cell.Grid, cell.Column, cell.Row));

        /// <summary>The cells that differ from how the level started.</summary>
        public Cell[] GetEditedTiles()
        {
            SfCell[] all = NativeList.ToArray<Simulation, SfCell>(
                Handle, this, static (it, first, capacity, count) => sf_tile_edits(it.Game, first, capacity, count));
            return Array.ConvertAll(all, it => new Cell(it));
        }
    }
}
