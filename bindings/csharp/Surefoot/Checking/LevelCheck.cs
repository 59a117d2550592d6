using System;
using System.Threading;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>What a check finds out besides a route to the goal.</summary>
    public sealed class CheckOptions
    {
        /// <summary>Whether to leave out checkpoints and collectibles.</summary>
        public bool GoalOnly { get; set; }

        /// <summary>Whether to look for places from which neither a goal nor a respawn can be reached.</summary>
        public bool Traps { get; set; }

        /// <summary>Whether to ask if the level can be finished with each ability switched off.</summary>
        public bool Needs { get; set; }

        /// <summary>The fewest seconds between two changes of the buttons, up to 1.</summary>
        public double Reaction { get; set; }

        /// <summary>The most ticks that one search may simulate, or 0 for 200 million.</summary>
        public ulong MaxTicks { get; set; }
    }

    /// <summary>A search for routes. It has its own copy of the level, so it can run on another thread.</summary>
    public sealed unsafe class LevelCheck : IDisposable
    {
        // A few hundredths of a second, so that cancelling is prompt.
        private const ulong Slice = 50_000;

        private readonly NativeHandle _handle;

        /// <summary>
        /// Prepares to check the level as it is now, from where a character is. Custom states are not used.
        /// </summary>
        public LevelCheck(Character character, CheckOptions? options = null)
        {
            options ??= new CheckOptions();
            var questions = new SfQuestions
            {
                goal_only = options.GoalOnly ? 1u : 0,
                traps = options.Traps ? 1u : 0,
                needs = options.Needs ? 1u : 0,
                reaction = options.Reaction,
                max_ticks = options.MaxTicks,
            };
            Simulation owner = character.Simulation;
            SfCheck* check;
            owner.Handle.Check(sf_check_new(owner.Game, character.Id, &questions, (nuint)sizeof(SfQuestions), &check));
            _handle = new NativeHandle(nameof(LevelCheck), check, static it => sf_check_free((SfCheck*)it));
        }

        /// <summary>How many ticks it has simulated.</summary>
        public long Ticks
        {
            get
            {
                ulong ticks;
                _handle.Check(sf_check_ticks(Search, &ticks));
                return (long)ticks;
            }
        }

        private SfCheck* Search => (SfCheck*)_handle.Pointer;

        /// <summary>Simulates about this many more ticks, and gives whether the check is over.</summary>
        public bool Advance(ulong ticks)
        {
            bool isDone;
            _handle.Check(sf_check_advance(Search, ticks, &isDone));
            return isDone;
        }

        /// <summary>Runs it to the end.</summary>
        public Findings Run(CancellationToken cancellation = default)
        {
            do
            {
                cancellation.ThrowIfCancellationRequested();
            }
            while (!Advance(Slice));
            return GetFindings();
        }

        /// <summary>What is known so far. It plays the route, so do not ask after every advance.</summary>
        public Findings GetFindings()
        {
            SfFindings findings;
            _handle.Check(sf_check_findings(Search, &findings, (nuint)sizeof(SfFindings)));
            SfTarget[] targets = NativeList.ToArray<LevelCheck, SfTarget>(
                _handle, this, static (it, first, capacity, count) =>
                    sf_check_targets(it.Search, first, (nuint)sizeof(SfTarget), capacity, count));
            Vec2[] traps = NativeList.ToArray<LevelCheck, Vec2>(
                _handle, this, static (it, first, capacity, count) =>
                    sf_check_traps(it.Search, (SfPoint*)first, capacity, count));
            Outline[] path = new OutlineBuffer().Read(
                _handle, this, static (it, first, size, capacity, count, points, pointCapacity, pointCount) =>
                    sf_check_path(it.Search, first, size, capacity, count, points, pointCapacity, pointCount)).ToArray();
            return new Findings(
                _handle, findings, Array.ConvertAll(targets, it => new CheckTarget(_handle, it)), traps,
                Array.ConvertAll(path, line => line.Points.ToArray()));
        }

        /// <inheritdoc/>
        public void Dispose() => _handle.Dispose();
    }
}
