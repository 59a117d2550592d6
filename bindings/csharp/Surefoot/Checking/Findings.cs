using System.Collections.Generic;

namespace Surefoot
{
    /// <summary>What a <see cref="LevelCheck"/> has found.</summary>
    public sealed class Findings
    {
        internal unsafe Findings(NativeHandle handle, in SfFindings it, CheckTarget[] targets, Vec2[] traps, Vec2[][] path)
        {
            Verdict = it.verdict;
            IsDecided = it.is_decided != 0;
            Route = handle.TextOrNull(it.route);
            Notes = handle.Lines(it.notes);
            Targets = targets;
            Traps = traps;
            Path = path;
        }

        /// <summary>That of the goal or, with no goal, the worst of the other targets'.</summary>
        public Verdict Verdict { get; }

        /// <summary>Whether every question has its answer, and no search was cut short.</summary>
        public bool IsDecided { get; }

        /// <summary>Input that reaches the goal, for <see cref="CharacterInput.FromScript"/>.</summary>
        public string? Route { get; }

        /// <summary>What else there is to say, a sentence each.</summary>
        public IReadOnlyList<string> Notes { get; }

        /// <summary>Each goal, checkpoint and collectible.</summary>
        public IReadOnlyList<CheckTarget> Targets { get; }

        /// <summary>Where the feet are in each trap.</summary>
        public IReadOnlyList<Vec2> Traps { get; }

        /// <summary>The middle of the body along the route, as lines. A teleport leaves a gap.</summary>
        public IReadOnlyList<IReadOnlyList<Vec2>> Path { get; }
    }

    /// <summary>A goal, a checkpoint or a collectible.</summary>
    public readonly struct CheckTarget
    {
        internal unsafe CheckTarget(NativeHandle handle, in SfTarget it)
        {
            ObjectId = it.@object;
            Role = handle.Text(it.role);
            Bounds = it.bounds;
            Verdict = it.verdict;
            Reason = handle.Text(it.reason);
            Closest = it.closest;
        }

        /// <summary>Its id.</summary>
        public ulong ObjectId { get; }

        /// <summary><c>goal</c>, <c>checkpoint</c> or <c>collectible</c>.</summary>
        public string Role { get; }

        /// <summary>Where it is at the start.</summary>
        public Box Bounds { get; }

        /// <summary>Whether it can be reached.</summary>
        public Verdict Verdict { get; }

        /// <summary>If not, why, such as <c>too high by 9 px</c>.</summary>
        public string Reason { get; }

        /// <summary>Where the feet were when the body came nearest to it.</summary>
        public Vec2 Closest { get; }
    }
}
