using System;
using System.Collections.Generic;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>A level in play, with its tunings and characters.</summary>
    /// <remarks>
    /// Coordinates are an editor's: pixels, with y down and angles clockwise. Use it from one thread at a time.
    /// A call that is refused throws <see cref="SurefootException"/>, and has changed nothing.
    /// </remarks>
    public sealed unsafe partial class Simulation : IDisposable
    {
        private readonly Dictionary<uint, ListBuffer<SfHit, Hit>> _contacts = new();

        /// <summary>Starts from a copy of a level, with 1 to 1000 ticks a second and no characters yet.</summary>
        public Simulation(Level level, int tickRate = 60)
        {
            SfGame* game;
            SurefootException.ThrowIfFailed(sf_game_new(Level.Pointer(level), (uint)Math.Max(tickRate, 0), &game));
            GC.KeepAlive(level);
            Handle = new NativeHandle(nameof(Simulation), game, static it => sf_game_free((SfGame*)it));
            _tunings[0] = new Tuning(this, 0, Array.Empty<SfState>());
        }

        /// <summary>Where the level puts the player's feet.</summary>
        public Vec2 SpawnPoint => Info.spawn_point;

        /// <summary>The rectangle around all rooms, or an empty one if there are none.</summary>
        public Box Bounds => Info.bounds;

        internal NativeHandle Handle { get; }

        internal SfGame* Game => (SfGame*)Handle.Pointer;

        private SfGameInfo Info
        {
            get
            {
                SfGameInfo info;
                Handle.Check(sf_game_info(Game, &info, (nuint)sizeof(SfGameInfo)));
                return info;
            }
        }

        /// <summary>
        /// Goes on in another level, from tick 0. Tunings, sprites and characters stay, with their abilities, places
        /// and speeds.
        /// </summary>
        public void ChangeLevel(Level level)
        {
            Handle.Check(sf_game_change_level(Game, Level.Pointer(level)));
            GC.KeepAlive(level);
        }

        /// <summary>What was guessed or odd in the files of the level and the tunings. Show it to the designer.</summary>
        public string[] GetWarnings()
        {
            byte* warnings;
            Handle.Check(sf_game_warnings(Game, &warnings));
            return Handle.Lines(warnings);
        }

        /// <summary>Adds a character. It respawns and takes collectibles by itself, until it is told otherwise.</summary>
        /// <param name="tuning">Null is <see cref="DefaultTuning"/>.</param>
        /// <param name="feet">Null is <see cref="SpawnPoint"/>.</param>
        public Character Spawn(Tuning? tuning = null, Vec2? feet = null)
        {
            SfPoint place = feet ?? SpawnPoint;
            uint id;
            Handle.Check(sf_game_spawn(Game, IdOf(tuning), &place, &id));
            return new Character(this, id);
        }

        /// <summary>Adds a character with an id of your own, from 1 up, on a physics layer from 0 to 15.</summary>
        public Character SpawnAs(uint id, Tuning? tuning = null, Vec2? feet = null, byte layer = 0)
        {
            if (id == 0)
            {
                // In the library's events, 0 is the world.
                throw new SurefootException(ErrorKind.Invalid, "a character's id must be 1 or more");
            }
            (double x, double y) = feet ?? SpawnPoint;
            Handle.Check(sf_game_spawn_as(Game, id, IdOf(tuning), x, y, layer));
            return new Character(this, id);
        }

        /// <summary>Takes characters out. Any number cost as much as one.</summary>
        public void Despawn(params Character[] characters)
        {
            uint[] ids = Array.ConvertAll(SurefootException.NotNull(characters, "array of characters"), IdOf);
            fixed (uint* first = ids)
            {
                Handle.Check(sf_game_despawn(Game, first, (nuint)ids.Length));
            }
            Array.ForEach(ids, id => _contacts.Remove(id));
        }

        /// <summary>Every character, in the order of spawning.</summary>
        public Character[] GetCharacters()
        {
            uint[] ids = NativeList.ToArray<Simulation, uint>(
                Handle, this, static (it, first, capacity, count) => sf_game_characters(it.Game, first, capacity, count));
            return Array.ConvertAll(ids, id => new Character(this, id));
        }

        /// <summary>
        /// Spreads the work on navigation graphs, by simulating about this many ticks for them at a time. 0 is no
        /// limit.
        /// </summary>
        public void SetNavigationBudget(ulong ticks) => Handle.Check(sf_game_set_navigation_budget(Game, ticks));

        /// <summary>Frees it, with its characters, tunings and sprites.</summary>
        public void Dispose() => Handle.Dispose();

        internal uint IdOf(Character character)
        {
            CheckOwner(character.Simulation, "character");
            return character.Id;
        }

        /// <summary>The library knows these by numbers, which another simulation gives out too.</summary>
        internal void CheckOwner(Simulation owner, string what)
        {
            if (owner != this)
            {
                throw new SurefootException(ErrorKind.BadHandle, $"the {what} belongs to another simulation");
            }
        }

        /// <summary>Each character has its own, so that the contacts of two can be compared.</summary>
        internal ListBuffer<SfHit, Hit> ContactsOf(uint character)
        {
            if (!_contacts.TryGetValue(character, out ListBuffer<SfHit, Hit>? buffer))
            {
                _contacts[character] = buffer = new(4, static (owner, it) => new Hit(owner.Handle, it));
            }
            return buffer;
        }
    }
}
