using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>A hash of all that decides play. It is the same in every language and on every platform.</summary>
        public ulong Hash()
        {
            ulong hash;
            Handle.Check(sf_game_hash(Game, &hash));
            return hash;
        }

        /// <summary>Copies all that changes. It costs as much as the characters, whatever the level's size.</summary>
        public Snapshot TakeSnapshot()
        {
            SfSnapshot* snapshot;
            Handle.Check(sf_game_snapshot(Game, &snapshot));
            return new Snapshot(snapshot);
        }

        /// <summary>Goes back, or forward, to a snapshot. Characters come and go with it.</summary>
        /// <remarks>One that is here already keeps its input, sprite and camera.</remarks>
        public void Restore(Snapshot snapshot)
        {
            Handle.Check(sf_game_restore(Game, Snapshot.Pointer(snapshot)));
            GC.KeepAlive(snapshot);
        }

        /// <summary>
        /// <see cref="Restore"/> for an engine whose scene says who is there: no character comes or goes, and each
        /// keeps its tuning.
        /// </summary>
        public void RestoreKeepingCharacters(Snapshot snapshot)
        {
            Handle.Check(sf_game_restore_keeping_cast(Game, Snapshot.Pointer(snapshot)));
            GC.KeepAlive(snapshot);
        }

        /// <summary>A saved game: what has been taken and opened, and where each character is.</summary>
        /// <remarks>Unlike a snapshot, it loads after the level has been edited.</remarks>
        public byte[] Save() => NativeList.ToArray<Simulation, byte>(
            Handle, this, static (it, first, capacity, count) => sf_game_save(it.Game, first, capacity, count));

        /// <summary>
        /// Loads a saved game. Spawn the characters first: each takes the place of the saved one with its id.
        /// </summary>
        /// <returns>What the save names and the simulation no longer has, as phrases for a log.</returns>
        public string[] LoadSave(ReadOnlySpan<byte> bytes)
        {
            byte* unmatched;
            fixed (byte* first = bytes)
            {
                Handle.Check(sf_game_load_save(Game, first, (nuint)bytes.Length, &unmatched));
            }
            return Handle.Lines(unmatched);
        }
    }
}
