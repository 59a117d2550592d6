using System.Linq;
using static Surefoot.InputButtons;
using static Surefoot.Tests.Play;

namespace Surefoot.Tests
{
    internal static class CharacterTests
    {
        public static void ItRunsToAWallAndTellsAllAboutItself()
        {
            using Simulation game = Start(out Character hero, "@....#\n######");
            TickEvent hit = hero.Run(60, Right).Of(EventKind.WallHit).Single();
            Assert.Equal((hero, 80.0, new Vec2(-1, 0), true), (hit.Character, hit.Point.X, hit.Direction, hit.Speed > 50));
            Assert.Equal((new Vec2(74, 16), new Vec2(0, -1), new Vec2(0, -1)), (hero.Position, hero.Up, hero.GroundNormal));
            Assert.Equal(new Box(68, 16 - hero.Size.Y, 12, hero.Size.Y), hero.Bounds);
            Assert.Equal(
                (1, Right, true, false, null), (hero.Facing, hero.Held, hero.IsGrounded, hero.IsInWater, hero.MovementSet));
            TickEvent change = hero.Run(3, Jump).Of(EventKind.StateChanged).Single();
            Assert.Equal(("jump", "jump", 3, true), (hero.State, change.Text, hero.StateTicks, change.Detail.Length > 0));
        }

        public static void TheClockRunsWhatIsDueAndKeepsAShortTap()
        {
            using Simulation game = Start(out Character hero);
            hero.Press(Jump);
            Assert.Equal((0, 1, 60), (game.Update(1.0 / 120), game.Update(1.0 / 60), game.TickRate));
            Assert.True(game.Events.ToArray().Any(it => it.Kind == EventKind.Jumped));
            Assert.Near(0.5, game.Alpha, 1e-6);
            Assert.Near((16 + hero.Position.Y) / 2, hero.PositionAt(game.Alpha).Y, 1e-6);
            Assert.Equal(0, hero.PixelPositionAt(game.Alpha).Y % 1);

            game.Speed = 0.5;
            Assert.Equal((0.5, 2), (game.Speed, game.Update(4.0 / 60)));
            game.IsPaused = true;
            Assert.Equal((true, 0), (game.IsPaused, game.Update(0.1)));
            game.StepOnce();
            Assert.Equal(1, game.Update(0));
            game.IsPaused = false;
            game.HitStop(1);
            Assert.Equal((true, 0), (game.IsHitStopped, game.Update(0.1)));
        }

        public static void AFrameCanBeTakenATickAtATime()
        {
            using Simulation game = Start(out Character hero);
            game.BeginFrame(1.5 / 60);
            Assert.Equal((true, false), (game.NextTick(), game.NextTick()));
            Scripted.Begin(hero, body => body.Emit("tick"));
            game.BeginFrame(2.0 / 60);
            while (game.NextTick())
            {
                Assert.Lists("custom tick", game.Events.ToArray().Where(it => it.Kind == EventKind.Custom));
            }
            Assert.Equal(3, game.Ticks);
            Assert.Near(0.5, game.Alpha, 1e-6);
        }

        public static void TuningsLoadAndTheirKeysChange()
        {
            using Simulation game = Start(out Character hero);
            Tuning tuning = game.LoadTuning(new TuningOptions { Preset = "plain", Scale = 2, Overrides = { "run.speed=30", "jump.count=2" } });
            Assert.Equal((100.0, 30.0, 2.0), (tuning["jump.height"], tuning["run.speed"], tuning["jump.count"]));
            Assert.Equal(game.DefaultTuning, hero.Tuning);
            hero.Tuning = tuning;
            tuning["jump.height"] = 20;
            tuning.Set("abilities.dash", "true");
            Assert.Equal((tuning, "true", true), (hero.Tuning, tuning.Get("abilities.dash"), hero.HasAbility("dash")));
            Assert.Near(-20, tuning.GetJumpArc().Min(it => it.Y), 0.1);
            Assert.Refused(ErrorKind.Invalid, "in use", () => game.RemoveTuning(tuning));
        }

        public static void ForcesAndModifiersChangeItsMotion()
        {
            var level = Level.Empty();
            level.Add(Part.Rect("solid", -500, 0, 1000, 16));
            using Simulation game = Start(out Character hero, level);
            hero.Modify("speed", 0.5);
            hero.Run(30, Right);
            Assert.Equal(hero.Tuning["run.speed"] / 2, hero.Velocity.X);
            hero.SetVelocity((10, 0));
            hero.AddImpulse((5, -50));
            Assert.Equal(new Vec2(15, -50), hero.Velocity);
            hero.SetForce((0, -5000));
            hero.Run(10);
            Assert.True(hero.Velocity.Y < -300);
            hero.SetForce(default);
            hero.SetGravityDirection((1, 0));
            hero.Run(30);
            Assert.Equal(new Vec2(-1, 0), hero.Up);
        }

        public static void ACutsceneTakesItsInputAway()
        {
            using Simulation game = Start(out Character hero);
            hero.LockInput(0.5);
            hero.Facing = -1;
            hero.Run(20, Right);
            Assert.Equal((24.0, -1), (hero.Position.X, hero.Facing));
            hero.WalkTo((100, 16));
            hero.SetPaused(true);
            hero.Run(20);
            Assert.Equal((24.0, true), (hero.Position.X, hero.IsWalkingTo));
            hero.SetPaused(false);
            hero.Run(120);
            Assert.Near(100, hero.Position.X, 1);
            Assert.Equal((true, false), (hero.Hurt((0, -99)), hero.Hurt((0, -99))));
            Assert.True(hero.IsInvulnerable);
        }

        public static void CollectingAndRespawningCanBeLeftToTheGame()
        {
            using Simulation game = Start(out Character hero, "@.*.^..#\n########");
            hero.SetCollects(false);
            hero.SetRespawns(false);
            var events = hero.Run(90, Right);
            Assert.Lists(
                "1 0 0", new[] { EventKind.Hazard, EventKind.Collected, EventKind.Respawned }.Select(it => events.Of(it).Count));
            hero.RespawnPoint = (12, 16);
            hero.Respawn();
            Assert.Equal((new Vec2(12, 16), new Vec2(12, 16)), (hero.Position, hero.RespawnPoint));
        }

        public static void OneCharacterStandsOnAnother()
        {
            using Simulation game = Start(out Character hero);
            Character ghost = game.SpawnAs(70, feet: (24, -30), layer: 1);
            Vec2 normal = default;
            for (int tick = 0; tick < 60 && !ghost.Meets(hero, out normal); tick++)
            {
                game.Tick();
            }
            Assert.Equal((new Vec2(0, -1), (byte)1), (normal, ghost.Layer));
            hero.SetSolid("one_way", 5);
            ghost.Teleport((24, -30));
            hero.Run(60);
            var onHero = ghost.Contacts;
            Assert.Equal((0UL, 5UL), (hero.Contacts[0].ObjectId, onHero[0].ObjectId));
            Assert.Lists("character 1 character 70", game.GetCharacters());
        }

        public static void ItFeelsForWallsAndLedges()
        {
            using Simulation game = Start(out Character hero, "#.@...\n####..");
            Assert.Equal((null, true), (hero.WallAhead(99), hero.LedgeAhead(99) > 10));
            hero.Facing = -1;
            Assert.Equal(null, hero.LedgeAhead(99));
            Assert.Near(18, hero.WallAhead(99) ?? 0, 1e-3);
        }

        public static void ItFindsItsWayOverAWall()
        {
            using Simulation game = Start(out Character hero, "........\n........\n........\n........\n@..#....\n########");
            game.SetNavigationBudget(1);
            hero.GoTo((104, 80));
            hero.Run(2);
            Assert.Equal((NavigationStatus.Waiting, 8.0), (hero.Navigation, hero.Position.X));
            game.SetNavigationBudget(0);
            hero.PrepareNavigation();
            hero.Run(180);
            Assert.Equal(NavigationStatus.Arrived, hero.Navigation);
            hero.StopNavigating();
            Assert.Equal(NavigationStatus.Idle, hero.Navigation);
        }

        public static void ASnapshotBringsCharactersBackUnlessTheyAreKept()
        {
            using Simulation game = Start(out Character hero);
            Character friend = game.Spawn(feet: (99, 16));
            using Snapshot snapshot = game.TakeSnapshot();
            byte[] save = game.Save();
            game.Despawn(friend);
            hero.Run(30, Right);
            game.RestoreKeepingCharacters(snapshot);
            Assert.Equal((hero, 24.0), (game.GetCharacters().Single(), hero.Position.X));
            Assert.Lists("the character 2", game.LoadSave(save));
            game.Restore(snapshot);
            Assert.Equal(99, friend.Position.X);
        }

        public static void ListsLongerThanTheirBuffersComeWhole()
        {
            using Simulation game = Start(out Character hero);
            for (int count = 1; count < 600; count++)
            {
                game.Spawn().Hold(Jump);
            }
            Assert.Equal((600, 600), (hero.Run(1, Jump).Of(EventKind.Jumped).Count, game.GetCharacters().Length));
            using Snapshot taken = game.TakeSnapshot(), read = Snapshot.FromBytes(taken.ToBytes());
            Assert.Equal(1, read.Ticks);
        }
    }
}
