namespace Surefoot
{
    /// <summary>How a sprite chooses its clips.</summary>
    public sealed class SpriteOptions
    {
        /// <summary>The path of a file of animation rows. With null, clips are matched to states by their names.</summary>
        public string? Rows { get; set; }

        /// <summary>Where the files are, or null for the disk.</summary>
        public MemoryFiles? Files { get; set; }

        /// <summary>The tuning whose custom states and movement sets the rows may name.</summary>
        public Tuning? Tuning { get; set; }
    }

    /// <summary>Clips, and the rows that choose among them. Characters of one simulation can share it.</summary>
    public sealed class SpriteClips
    {
        internal SpriteClips(Simulation owner, uint id) => (Owner, Id) = (owner, id);

        internal Simulation Owner { get; }

        internal uint Id { get; }
    }
}
