using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Surefoot.ErrorKind;
using static Surefoot.Tests.Play;

namespace Surefoot.Tests
{
    internal static class BoundaryTests
    {
        public static void BadArgumentsGiveTheCoresMessageAndChangeNothing()
        {
            using Simulation game = Start(out Character hero);
            ulong hash = game.Hash();
            Assert.Refused(Invalid, "NaN", () => hero.Teleport((double.NaN, 0)));
            Assert.Refused(Invalid, "NaN", () => game.Update(double.NaN));
            Assert.Refused(Invalid, "no button", () => hero.Hold((InputButtons)(-1)));
            Assert.Refused(Invalid, "from 0 to 1", () => hero.PositionAt(2));
            Assert.Refused(Invalid, "no camera", () => hero.GetView());
            Assert.Refused(Invalid, "finite", () => game.GetOutlines(new Box(double.NaN, 0, 1, 1)));
            Assert.Refused(Invalid, "1 or more", () => game.SpawnAs(0));
            Assert.Refused(UnknownName, "use one of", () => hero.SetAbility("dahs", true));
            Assert.Refused(UnknownName, "jump.height", () => game.DefaultTuning["jump.hieght"] = 1);
            Assert.Refused(UnknownName, "id 5", () => game.Remove(5));
            Assert.Refused(UnknownName, "grid", () => game.SetTile(new Cell(0, 0, -1), null));
            Assert.Refused(ErrorKind.File, "nowhere.tmx", () => Level.Load("nowhere.tmx"));
            Assert.Refused(Invalid, "snapshot", () => Snapshot.FromBytes(new byte[9]));
            Assert.Refused(Invalid, "save", () => game.LoadSave(default));
            Assert.Equal(hash, game.Hash());

            using var level = Level.Empty();
            Assert.Refused(Invalid, "1000", () => _ = new Simulation(level, -60));
            Assert.Refused(Invalid, "rows of 2", () => level.AddGrid(new int[3], 2, (8, 8), Array.Empty<(int, Part)>()));
        }

        public static void NullIsRefused()
        {
            using Simulation game = Start(out Character hero);
            Action[] calls =
            {
                () => Level.FromText(null!), () => _ = new Simulation(null!), () => game.Restore(null!), () => hero.EnterState(null!),
                () => game.Add(default), () => game.LoadPreset(null!), () => game.Despawn(null!), () => hero.Tuning = null!,
                () => game.LoadTuning(new TuningOptions { States = { null! } }), () => game.AddSprite(null!),
                () => hero.Follow(default, 1), () => default(Character).Respawn(), () => default(StateStep).Fall(),
            };
            Array.ForEach(calls, call => Assert.Refused(Null, "the ", call));
        }

        public static void TextCrossesWholeOrNotAtAll()
        {
            using Simulation game = Start(out _);
            game.SetSignal("tür 🐐", true);
            game.Tick();
            Assert.Lists("signal_on tür 🐐", game.Events.ToArray().Where(it => it.Character == null));
            Assert.Refused(UnknownName, "größe", () => game.LoadPreset("größe"));
            foreach (string bad in new[] { "a\0b", "a\ud83d", "\udc10a" })
            {
                Assert.Refused(Invalid, "Unicode", () => game.SetSignal(bad, true));
            }
            using var files = new MemoryFiles();
            files.Add("latin.toml", new byte[] { (byte)'#', 0xe9, (byte)'\n' });
            Assert.Refused(
                Invalid, "UTF-8", () => game.LoadTuning(new TuningOptions { Path = "latin.toml", Files = files }));
        }

        public static void WhatBelongsToAnotherSimulationIsRefused()
        {
            using Simulation game = Start(out Character hero), other = Start(out Character stranger, "@*\n##");
            Assert.True(hero.Id == stranger.Id && hero != stranger);
            Action[] calls =
            {
                () => game.Despawn(stranger), () => hero.Follow(stranger, 1), () => hero.Meets(stranger, out _),
                () => game.Spawn(other.DefaultTuning), () => hero.SetSprite(other.AddSprite(new[] { ("idle", 1.0) })),
            };
            Array.ForEach(calls, call => Assert.Refused(BadHandle, "another simulation", call));
            using Snapshot snapshot = other.TakeSnapshot();
            Assert.Refused(Invalid, "level", () => game.Restore(snapshot));
        }

        public static void WhatWasRemovedIsRefusedEvenIfItsNumberIsReused()
        {
            using Simulation game = Start(out Character hero);
            Tuning removed = game.LoadPreset("plain");
            game.RemoveTuning(removed);
            game.LoadPreset("agile");
            Assert.Refused(BadHandle, "removed", () => removed["jump.height"] = 1);
            game.Despawn(hero);
            Assert.Refused(UnknownName, "no character 1", () => _ = hero.Position);
        }

        public static void WhatWasDisposedThrowsAndWhatItGaveLasts()
        {
            var level = Level.FromText(Hall);
            var files = new MemoryFiles();
            Simulation game = Start(out Character hero, level);
            Snapshot snapshot = game.TakeSnapshot();
            var check = new LevelCheck(hero);
            TickEvent jump = hero.Run(1, InputButtons.Jump).Of(EventKind.Jumped)[0];
            Array.ForEach(new IDisposable[] { game, game, files, snapshot, check }, it => it.Dispose());
            Action[] calls =
            {
                game.Tick, hero.Respawn, () => _ = game.Events, () => _ = game.DefaultTuning["run.speed"], () => level.AddAbility("a"),
                () => files.Add("a", default), () => snapshot.ToBytes(), () => check.Advance(1),
            };
            Array.ForEach(calls, call => Assert.Throws<ObjectDisposedException>(call));
            Assert.Equal("ground", jump.Text);
        }

        public static void DisposingOrCollectingFreesEachHandle()
        {
            int before = HandlesAfterCollecting();
            Simulation game = Start(out _);
            Assert.Equal(before + 1, SurefootLibrary.HandleCount);
            game.Dispose();
            Assert.Equal(before, SurefootLibrary.HandleCount);

            // On a thread of its own, as Mono takes any stale word on a stack for a reference.
            var careless = new Thread(() =>
            {
                Simulation forgotten = Start(out Character hero);
                Scripted.Begin(hero, _ => GC.KeepAlive(forgotten));
                forgotten.Tick();
                forgotten.TakeSnapshot();
            });
            careless.Start();
            careless.Join();
            Assert.True(SpinWait.SpinUntil(() => HandlesAfterCollecting() == before, TimeSpan.FromSeconds(30)));
        }

        public static void ASecondThreadIsRefusedAndItsDisposeWaitsForTheCall()
        {
            int before = HandlesAfterCollecting();
            using (Simulation game = Start(out Character hero))
            {
                Scripted.Begin(hero, _ => Task.Factory.StartNew(
                    () => Assert.Refused(Busy, "another thread", hero.Respawn), TaskCreationOptions.LongRunning).Wait());
                game.Tick();
            }
            Simulation running = Start(out _);
            using var hasTicked = new ManualResetEventSlim();
            var thread = Task.Run(() => Assert.Throws<ObjectDisposedException>(() =>
            {
                while (true)
                {
                    running.Tick();
                    hasTicked.Set();
                }
            }));
            hasTicked.Wait();
            running.Dispose();
            thread.Wait();
            Assert.Equal(before, SurefootLibrary.HandleCount);
        }

        public static void SimulationsRunInParallel()
        {
            static ulong HashAfterARun()
            {
                using Simulation game = Start(out Character hero);
                hero.Tuning = game.LoadTuning(new TuningOptions { States = { new Jetpack() } });
                hero.Run(3000, InputButtons.Right | InputButtons.Action1);
                return game.Hash();
            }
            ulong alone = HashAfterARun();
            Parallel.For(0, 8, _ => Assert.Equal(alone, HashAfterARun()));
        }

        public static void TheLibraryIsOfTheAssemblysRelease() =>
            Assert.Equal(typeof(Level).Assembly.GetName().Version.ToString(3), SurefootLibrary.Version.ToString());

        public static void EachEnumHasTheValuesOfTheLibrarys()
        {
            static int[] Values(Type type) => Enum.GetValues(type).Cast<IConvertible>().Select(it => it.ToInt32(null)).ToArray();
            static int[] Missing(string native, Type own) =>
                Values(typeof(Level).Assembly.GetType("Surefoot." + native, true)).Except(Values(own)).ToArray();
            Assert.Lists("", Missing("SfButton", typeof(InputButtons)));
            Assert.Lists("", Missing("SfValue", typeof(PropertyKind)));
            Assert.Lists("", Missing("SfNavigating", typeof(NavigationStatus)));
            // Success, and an array that is too short, never reach a game.
            Assert.Lists("0 5", Missing("SfStatus", typeof(ErrorKind)));
        }

        private static int HandlesAfterCollecting()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return SurefootLibrary.HandleCount;
        }
    }
}
