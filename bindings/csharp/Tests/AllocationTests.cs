using System;
using System.IO;
using static Surefoot.InputButtons;
using static Surefoot.Tests.Play;

namespace Surefoot.Tests
{
    internal static class AllocationTests
    {
        public static void ATickWithItsPositionAndEventsAllocatesNothing()
        {
            using Simulation game = Start(out Character hero, File.ReadAllText(Scenes + "hill.txt"));
            double letters = 0, x = 0;
            Assert.Equal(0, BytesAllocated(game, tick =>
            {
                hero.Hold(ButtonsAt(tick));
                game.Tick();
                x += hero.Position.X;
                foreach (TickEvent it in game.Events)
                {
                    letters += it.Name.Length + it.Text.Length;
                }
            }));
            Assert.True(letters > 1000 && x > 0);
        }

        public static void NorDoesAWholeFrameWithArtAndACustomState()
        {
            using Simulation game = Start(out Character hero, Level.Load(Assets + "meadow.tmx"));
            var jetpack = new Jetpack();
            hero.Tuning = game.LoadTuning(new TuningOptions { States = { jetpack } });
            hero.SetSprite(game.LoadSprite(Assets + "goat.json"));
            hero.SetCamera(320, 180);
            int drawn = 0;
            Assert.Equal(0, BytesAllocated(game, tick =>
            {
                hero.Hold(new CharacterInput(ButtonsAt(tick) | (tick % 100 < 9 ? Action1 : None), (0.1, 0)));
                game.Tick();
                Box view = hero.GetView(game.Alpha);
                drawn += game.GetArt(view).Length + game.GetOutlines(view).Length + hero.Contacts.Length + hero.State.Length;
                drawn += hero.GetPicture().HasValue && hero.Animation.HasValue && hero.HasAbility("dash") ? 1 : 0;
                drawn += game.CastRay(hero.Position, (0, 0)).HasValue ? game.Update(0) : game.Events.Length;
            }));
            Assert.True(drawn > 10_000 && jetpack.Landings > 10);
        }

        public static void TheCounterSeesAnAllocation()
        {
            using Simulation game = Start(out _);
            Assert.True(BytesAllocated(game, _ => game.GetCharacters()) > 0);
        }

        private static InputButtons ButtonsAt(int tick) =>
            (tick / 120 % 2 == 0 ? Right : Left) | (tick % 45 < 15 ? Jump : None);

        /// <summary>Plays twice from the same start. The first time, buffers grow and each word is copied.</summary>
        private static long BytesAllocated(Simulation game, Action<int> frame)
        {
            using Snapshot start = game.TakeSnapshot();
            long bytes = 0;
            for (int pass = 0; pass < 2; pass++)
            {
                game.Restore(start);
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int tick = 0; tick < 3000; tick++)
                {
                    frame(tick);
                }
                bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            }
            return bytes;
        }
    }
}
