using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>Adds a solid or a zone while playing.</summary>
        public void Add(Part part)
        {
            using var arena = new Arena();
            SfPart native = part.ToNative(arena);
            Handle.Check(sf_object_add(Game, &native, (nuint)sizeof(SfPart)));
        }

        /// <summary>Takes an object out. One that the level started with is only switched off.</summary>
        public void Remove(ulong id) => Handle.Check(sf_object_remove(Game, id));

        /// <summary>Switches an object on or off.</summary>
        public void SetEnabled(ulong id, bool enabled) => Handle.Check(sf_object_set_enabled(Game, id, enabled));

        /// <summary>Moves an object with <c>driven = true</c> during the next tick, so that it carries and pushes.</summary>
        /// <remarks>
        /// It is turned clockwise about the pivot, and then moved by the offset, both from where its shape is.
        /// </remarks>
        public void Place(ulong id, Vec2 offset, double degrees = 0, Vec2 pivot = default) =>
            Handle.Check(sf_object_place(Game, id, offset.X, offset.Y, degrees, pivot.X, pivot.Y));

        /// <summary><see cref="Place"/> at once, leaving riders behind. It moves crates too.</summary>
        public void Warp(ulong id, Vec2 offset, double degrees = 0, Vec2 pivot = default) =>
            Handle.Check(sf_object_warp(Game, id, offset.X, offset.Y, degrees, pivot.X, pivot.Y));

        /// <summary>Where an object is, <paramref name="alpha"/> of the way from the previous tick to the latest.</summary>
        public Placement GetPlacement(ulong id, double alpha = 1)
        {
            SfPlacement placement;
            Handle.Check(sf_object_placement(Game, id, alpha, &placement, (nuint)sizeof(SfPlacement)));
            return new Placement(placement);
        }

        /// <summary>The first solid on a line, on a physics layer, or null.</summary>
        public Hit? CastRay(Vec2 from, Vec2 to, byte layer = 0)
        {
            bool isHit;
            SfHit hit;
            Handle.Check(sf_game_cast_ray(Game, from.X, from.Y, to.X, to.Y, layer, &isHit, &hit, (nuint)sizeof(SfHit)));
            return isHit ? new Hit(Handle, hit) : null;
        }

        /// <summary>Whether a signal is on.</summary>
        public bool GetSignal(string name)
        {
            using var utf8 = new Utf8(name);
            bool on;
            Handle.Check(sf_game_signal(Game, utf8, &on));
            return on;
        }

        /// <summary>Turns a signal on or off.</summary>
        public void SetSignal(string name, bool on)
        {
            using var utf8 = new Utf8(name);
            Handle.Check(sf_game_set_signal(Game, utf8, on));
        }

        /// <summary>How many keys of a name have been taken and not spent.</summary>
        public uint GetKeys(string name)
        {
            using var utf8 = new Utf8(name);
            uint count;
            Handle.Check(sf_game_keys(Game, utf8, &count));
            return count;
        }

        /// <summary>Sets how many keys of a name there are to spend.</summary>
        public void SetKeys(string name, uint count)
        {
            using var utf8 = new Utf8(name);
            Handle.Check(sf_game_set_keys(Game, utf8, count));
        }

        /// <summary>Every object of the level's file, in all its rooms.</summary>
        public LevelEntity[] GetEntities()
        {
            SfEntity[] all = NativeList.ToArray<Simulation, SfEntity>(
                Handle, this, static (it, first, capacity, count) =>
                    sf_game_entities(it.Game, first, (nuint)sizeof(SfEntity), capacity, count));
            return Array.ConvertAll(all, it => new LevelEntity(Handle, it));
        }

        /// <summary>
        /// One property of an entity, or with 0 of the level. Letter case and separators in its name do not matter.
        /// </summary>
        /// <remarks>A missing one has the kind <see cref="PropertyKind.None"/>.</remarks>
        public LevelProperty GetProperty(ulong entity, string name)
        {
            using var utf8 = new Utf8(name);
            SfProperty property;
            Handle.Check(sf_entity_property(Game, entity, utf8, &property, (nuint)sizeof(SfProperty)));
            return new LevelProperty(Handle, property);
        }

        /// <summary>All properties of an entity, or with 0 of the level.</summary>
        public LevelProperty[] GetProperties(ulong entity)
        {
            SfProperty[] all = NativeList.ToArray<ulong, SfProperty>(
                Handle, entity, (id, first, capacity, count) =>
                    sf_entity_properties(Game, id, first, (nuint)sizeof(SfProperty), capacity, count));
            return Array.ConvertAll(all, it => new LevelProperty(Handle, it));
        }
    }
}
