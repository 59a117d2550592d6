using System;

namespace Surefoot
{
    /// <summary>A cell of a grid of tiles.</summary>
    public readonly struct Cell : IEquatable<Cell>
    {
        /// <summary>Makes one.</summary>
        public Cell(int column, int row, int grid = 0) => (Column, Row, Grid) = (column, row, grid);

        internal Cell(SfCell it)
            : this(it.column, it.row, (int)it.grid)
        {
        }

        /// <summary>To the right.</summary>
        public int Column { get; }

        /// <summary>Downward.</summary>
        public int Row { get; }

        /// <summary>The grid's index: first those of the level's file, and then those that were added.</summary>
        public int Grid { get; }

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Cell a, Cell b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Cell a, Cell b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(Cell other) => (Column, Row, Grid) == (other.Column, other.Row, other.Grid);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Column, Row, Grid);

        /// <inheritdoc/>
        public override string ToString() => $"column {Column}, row {Row} of grid {Grid}";
    }
}
