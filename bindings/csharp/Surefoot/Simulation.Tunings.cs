using System;
using System.Collections.Generic;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    public sealed unsafe partial class Simulation
    {
        private readonly Dictionary<uint, Tuning> _tunings = new();
        private StateCallbacks? _states;

        /// <summary>The level's preset or else <c>agile</c>, scaled to its tiles.</summary>
        public Tuning DefaultTuning => _tunings[0];

        /// <summary>Adds a built-in tuning, such as <c>plain</c>.</summary>
        public Tuning LoadPreset(string name) =>
            LoadTuning(new TuningOptions { Preset = SurefootException.NotNull(name, "preset") });

        /// <summary>Adds a tuning from a TOML file, or from FlatRedBall's values CSV.</summary>
        public Tuning LoadTuning(string path) =>
            LoadTuning(new TuningOptions { Path = SurefootException.NotNull(path, "path") });

        /// <summary>Adds a tuning. Simulations that share snapshots must load theirs in the same order.</summary>
        public Tuning LoadTuning(TuningOptions options)
        {
            using var arena = new Arena();
            SfTuningOptions native = SurefootException.NotNull(options, "TuningOptions").ToNative(arena);
            var states = new List<SfState>();
            try
            {
                foreach (CustomState state in options.States)
                {
                    states.Add((_states ??= new StateCallbacks()).Add(state, arena));
                }
                uint id;
                Handle.Check(sf_tuning_load_with_states(
                    Game, MemoryFiles.Pointer(options.Files), &native, (nuint)sizeof(SfTuningOptions),
                    arena.Pin(states.ToArray()), (nuint)sizeof(SfState), (nuint)states.Count, &id));
                GC.KeepAlive(options);
                return _tunings[id] = new Tuning(this, id, states);
            }
            catch
            {
                Forget(states);
                throw;
            }
        }

        /// <summary>Drops a tuning that no character uses.</summary>
        public void RemoveTuning(Tuning tuning)
        {
            Handle.Check(sf_tuning_remove(Game, IdOf(SurefootException.NotNull(tuning, "tuning"))));
            _tunings.Remove(tuning.Id);
            Forget(tuning.States);
        }

        internal Tuning TuningWith(uint id) => _tunings[id];

        /// <summary>Null is the default. The id of one that was removed may be another's by now.</summary>
        internal uint IdOf(Tuning? tuning)
        {
            if (tuning != null && _tunings.GetValueOrDefault(tuning.Id) != tuning)
            {
                throw new SurefootException(ErrorKind.BadHandle, "the tuning has been removed, or belongs to another simulation");
            }
            return tuning?.Id ?? 0;
        }

        private void Forget(IEnumerable<SfState> states)
        {
            foreach (SfState state in states)
            {
                _states?.Remove(state);
            }
        }
    }
}
