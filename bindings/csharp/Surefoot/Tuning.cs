using System.Collections.Generic;
using System.Text;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>
    /// Which tuning to load. With neither a preset nor a path, it is the level's preset, or else <c>agile</c>.
    /// </summary>
    public sealed class TuningOptions
    {
        /// <summary>A built-in tuning such as <c>plain</c>, or the base of a file that names none.</summary>
        public string? Preset { get; set; }

        /// <summary>A TOML tuning, or FlatRedBall's values CSV.</summary>
        public string? Path { get; set; }

        /// <summary>Where that file is, or null for the disk.</summary>
        public MemoryFiles? Files { get; set; }

        /// <summary>Multiplies every length. 0 fits the tuning to the tiles of the level's file.</summary>
        public double Scale { get; set; }

        /// <summary>
        /// Each is <c>KEY=VALUE</c>, and may add a movement set: <c>sets.mud.run.speed=40</c>. They are not scaled.
        /// </summary>
        public IList<string> Overrides { get; } = new List<string>();

        /// <summary>States of your own. Where several could be entered, the first is.</summary>
        public IList<CustomState> States { get; } = new List<CustomState>();

        internal unsafe SfTuningOptions ToNative(Arena arena) =>
            new() { preset = arena.Text(Preset), file = arena.Text(Path), overrides = arena.Lines(Overrides), scale = Scale };
    }

    /// <summary>The numbers that decide the feel. A change reaches all its characters on their next tick.</summary>
    public sealed unsafe class Tuning
    {
        private readonly Simulation _owner;

        internal Tuning(Simulation owner, uint id, IEnumerable<SfState> states) =>
            (_owner, Id, States) = (owner, id, states);

        internal uint Id { get; }

        internal IEnumerable<SfState> States { get; }

        /// <summary>A key that is a number, such as <c>jump.height</c>.</summary>
        public double this[string key]
        {
            get
            {
                using var utf8 = new Utf8(key);
                double number;
                _owner.Handle.Check(sf_tuning_number(_owner.Game, _owner.IdOf(this), utf8, &number));
                return number;
            }
            set
            {
                using var utf8 = new Utf8(key);
                _owner.Handle.Check(sf_tuning_set_number(_owner.Game, _owner.IdOf(this), utf8, value));
            }
        }

        /// <summary>
        /// Changes any key to a value as a tuning file has it: <c>true</c> or <c>[10, 20]</c>. A word needs no quotes.
        /// </summary>
        public void Set(string key, string value)
        {
            using Utf8 utf8 = new(key), text = new(value);
            _owner.Handle.Check(sf_tuning_set(_owner.Game, _owner.IdOf(this), utf8, text));
        }

        /// <summary>Any key's value, as a tuning file has it.</summary>
        public string Get(string key)
        {
            using var utf8 = new Utf8(key);
            byte[] text = NativeList.ToArray<Utf8, byte>(
                _owner.Handle, utf8, (it, first, capacity, count) =>
                    sf_tuning_get(_owner.Game, _owner.IdOf(this), it, first, capacity, count));
            return Encoding.UTF8.GetString(text).TrimEnd('\0');
        }

        /// <summary>Where the feet are on each tick of a full jump to the right at top speed, from the origin.</summary>
        public Vec2[] GetJumpArc() => NativeList.ToArray<Simulation, Vec2>(
            _owner.Handle, _owner, (it, first, capacity, count) =>
                sf_tuning_jump_arc(it.Game, it.IdOf(this), (SfPoint*)first, capacity, count));
    }
}
