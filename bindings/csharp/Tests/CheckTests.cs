using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Surefoot.Tests.Play;

namespace Surefoot.Tests
{
    internal static class CheckTests
    {
        private const string Walled = "......###\n@..#.G#*#\n#########";

        public static void ARoutePlaysAndANoHasAReason()
        {
            using Simulation game = Start(out Character hero, Walled);
            using var check = new LevelCheck(hero);
            Findings findings = Task.Run(() => check.Run()).Result;
            Assert.Equal((Verdict.Reachable, true, true), (findings.Verdict, findings.IsDecided, check.Ticks > 0));
            CheckTarget coin = findings.Targets.Single(it => it.Role == "collectible");
            Assert.Equal(
                (Verdict.NotFound, true, true), (coin.Verdict, coin.Reason.Contains("walled"), coin.Bounds.X >= 112));
            Assert.True(findings.Path.Single()[^1].X > 70);
            foreach (CharacterInput input in CharacterInput.FromScript(findings.Route!))
            {
                hero.Hold(input);
                game.Tick();
            }
            Assert.True(game.Events.ToArray().Any(it => it.Kind == EventKind.Goal));
        }

        public static void OptionsAskForTrapsAndNeeds()
        {
            using Simulation game = Start(out Character hero, "#....#\n#....#\n#G#@.#\n####.#\n####.#\n####.#\n####.#\n####.#\n######");
            hero.Tuning = game.LoadPreset("plain");
            using LevelCheck usual = new(hero), thorough = new(hero, new CheckOptions { Traps = true, Needs = true });
            Findings few = usual.Run(), more = thorough.Run();
            Assert.Equal((0, 128.0), (few.Traps.Count, more.Traps.Single().Y));
            Assert.True(more.Notes.Except(few.Notes).Any(it => it.Contains("jump")));
        }

        public static void OptionsLimitTheSearch()
        {
            using Simulation game = Start(out Character hero, Walled);
            using LevelCheck brief = new(hero, new CheckOptions { MaxTicks = 5 }), goal = new(hero, new CheckOptions { GoalOnly = true });
            Assert.Equal(
                (Verdict.OutOfBudget, null, false), (brief.Run().Verdict, brief.GetFindings().Route, brief.GetFindings().IsDecided));
            Assert.Lists("goal", goal.Run().Targets.Select(it => it.Role));
            Assert.Refused(ErrorKind.Invalid, "reaction", () => _ = new LevelCheck(hero, new CheckOptions { Reaction = 2 }));
            using var cancelled = new LevelCheck(hero);
            Assert.Throws<OperationCanceledException>(() => cancelled.Run(new CancellationToken(canceled: true)));
        }
    }
}
