using System;
using System.Linq;
using static Surefoot.InputButtons;
using static Surefoot.Tests.Play;

namespace Surefoot.Tests
{
    internal sealed class Jetpack : CustomState
    {
        public Jetpack(string leadsFrom = "any", string? needs = null)
            : base("jetpack", leadsFrom, needs)
        {
        }

        public int Landings { get; private set; }

        public override bool ShouldEnter(StateStep body) => body.IsPressed(Action1);

        public override void Enter(StateStep body)
        {
            body.Emit("lit");
            body.SetMemory(2, 30);
        }

        public override void Update(StateStep body)
        {
            body.Velocity = (0, -60);
            body.SetMemory(2, body.GetMemory(2) - 1);
            if (!body.IsHeld(Action1) || body.GetMemory(2) == 0)
            {
                body.Finish();
            }
        }

        public override void Leave(StateStep body) => Landings++;
    }

    /// <summary>Does whatever a test wants, on each tick.</summary>
    internal sealed class Scripted : CustomState
    {
        private readonly Action<StateStep> _update;

        private Scripted(Action<StateStep> update)
            : base("scripted") => _update = update;

        public static void Begin(Character hero, Action<StateStep> update)
        {
            hero.Tuning = hero.Simulation.LoadTuning(new TuningOptions { States = { new Scripted(update) } });
            hero.EnterState("scripted");
        }

        public override void Update(StateStep body) => _update(body);
    }

    internal static class CustomStateTests
    {
        public static void AJetpackFliesUntilItsFuelIsGoneAndSnapshotsHoldTheFuel()
        {
            using Simulation game = Start(out Character hero);
            var jetpack = new Jetpack();
            hero.Tuning = game.LoadTuning(new TuningOptions { States = { jetpack } });
            Assert.Lists("custom lit", hero.Run(10, Action1).Of(EventKind.Custom));
            using Snapshot flying = game.TakeSnapshot();
            for (int flight = 1; flight <= 2; flight++)
            {
                game.Restore(flying);
                GC.Collect();
                hero.Run(20, Action1);
                Assert.Equal(("jetpack", -14.0), (hero.State, hero.Position.Y));
                hero.Run(60, Action1);
                Assert.Equal(("idle", flight), (hero.State, jetpack.Landings));
            }
        }

        public static void AStateWaitsForItsAbilityAndTheStatesThatLeadToIt()
        {
            var level = Level.FromText(Hall);
            level.AddAbility("fuel");
            using Simulation game = Start(out Character hero, level);
            hero.Tuning = game.LoadTuning(new TuningOptions { States = { new Jetpack("air", "fuel") } });
            bool Lights(InputButtons before) => hero.Run(3, before).Concat(hero.Run(1, Action1)).Any(it => it.Text == "lit");
            Assert.True(!Lights(Jump));
            hero.SetAbility("fuel", true);
            hero.Run(90);
            Assert.Equal((false, true), (Lights(None), Lights(Jump)));
        }

        public static void AStepShowsTheBodyAndMovesIt()
        {
            using Simulation game = Start(out Character hero);
            object? seen = null;
            Scripted.Begin(hero, body =>
            {
                seen ??= (body.Delta, body.StateTime, body.Position, body.Direction, body.IsGrounded, body.IsAtWall, body.IsInWater);
                body.Steer(0.5);
                body.Fall();
                body.Facing = -1;
                Assert.Equal((-1, null), (body.Facing, body.Sweep((0, -50))));
                Assert.Near(body.Position.X - 22, body.Sweep((-300, 0)) ?? -1, 1e-3);
            });
            hero.Run(30, Right);
            Assert.Equal((1.0 / 60, 0.0, new Vec2(24, 16), new Vec2(1, 0), true, false, false), seen);
            Assert.Equal((-1, hero.Tuning["run.speed"] / 2), (hero.Facing, hero.Velocity.X));
        }

        public static void WhatAStateThrowsComesOutOfTheTickAndTheGameGoesOn()
        {
            using Simulation game = Start(out Character hero);
            var thrown = new FormatException();
            Scripted.Begin(hero, body => body.Velocity = body.StateTime < 0.02 ? throw thrown : (60, 0));
            Assert.Equal(thrown, Assert.Throws<FormatException>(game.Tick));
            Assert.Equal(thrown, Assert.Throws<FormatException>(() => game.Update(0.02)));
            game.Tick();
            Assert.Equal((3L, 25.0), (game.Ticks, hero.Position.X));
        }

        public static void AStateCannotUseItsSimulationOrKeepItsStep()
        {
            using Simulation game = Start(out Character hero);
            StateStep kept = default;
            Scripted.Begin(hero, body =>
            {
                kept = body;
                Assert.Refused(ErrorKind.Busy, "in use", game.Tick);
                Assert.Refused(ErrorKind.Invalid, "0 to 3", () => body.SetMemory(4, 1));
                Assert.Refused(ErrorKind.Invalid, "finite", () => body.Velocity = (double.NaN, 0));
            });
            game.Tick();
            Assert.Refused(ErrorKind.BadHandle, "lasts only", kept.Finish);
        }

        public static void AStateMayTickAnotherSimulationOrDisposeOfItsOwn()
        {
            using Simulation game = Start(out Character hero), other = Start(out Character guest);
            Scripted.Begin(guest, body => body.Velocity = (60, 0));
            Scripted.Begin(hero, _ => other.Tick());
            Scripted.Begin(game.Spawn(), _ => game.Dispose());
            game.Tick();
            Assert.Equal(25, guest.Position.X);
            Assert.Throws<ObjectDisposedException>(game.Tick);
        }
    }
}
