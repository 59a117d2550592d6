using System.IO;
using System.Linq;
using static Surefoot.InputButtons;
using static Surefoot.Tests.Play;

namespace Surefoot.Tests
{
    internal static class DrawingTests
    {
        public static void TheArtNamesItsImagesAndFollowsItsObjects()
        {
            using Simulation game = Start(out _, Level.Load(Assets + "meadow.tmx"));
            string[] images = game.GetImages();
            Picture[] all = game.GetArt(game.Bounds).ToArray();
            Assert.True(all.All(it => File.Exists(images[it.Image])));
            Picture tile = all.First(it => Path.GetFileName(images[it.Image]) == "tiles.png");
            Assert.Equal((16.0, (byte)255), (tile.Source.Width, tile.Color.A));
            Assert.Lists(
                "(16, 0) (16, 16) (0, 16)", new[] { tile.TopRight, tile.BottomRight, tile.BottomLeft }.Select(it => it - tile.TopLeft));
            Assert.True(game.GetArt(new Box(0, 100, 64, 64)).Length < all.Length / 4);
        }

        public static void OutlinesHaveTheirCorners()
        {
            using var level = Level.Empty();
            level.Add(Part.Rect("hazard{tag = 'lava'}", 0, 0, 8, 4, id: 1));
            level.Add(Part.Line("one_way", new Vec2[] { (20, 5), (30, 6) }, id: 2));
            using var game = new Simulation(level);
            Outline[] all = game.GetOutlines(new Box(0, 0, 50, 50)).ToArray().OrderBy(it => it.ObjectId).ToArray();
            Assert.Lists(
                "(hazard, lava, True, 4) (one_way, , False, 2)", all.Select(it => (it.Role, it.Tag, it.IsClosed, it.Points.Length)));
            Assert.Lists("(20, 5) (30, 6)", all[1].Points.ToArray().OrderBy(it => it.X));
        }

        public static void ASpriteGivesTheClipAndTheFrame()
        {
            using Simulation game = Start(out Character hero);
            Assert.Equal((false, false), (hero.Animation.HasValue, hero.GetPicture().HasValue));
            hero.SetSprite(game.LoadSprite(Assets + "goat.json"));
            hero.Teleport((200, 16));
            hero.Run(20, Left);
            Playback playing = hero.Animation!.Value;
            Assert.Equal(("run", true, true), (playing.Clip, playing.IsMirrored, playing.Seconds > 0 && playing.Rate > 0));
            Picture frame = hero.GetPicture()!.Value;
            Assert.Equal(("goat.png", 16.0), (Path.GetFileName(game.GetImages()[frame.Image]), frame.BottomLeft.Y));
            Assert.True(frame.TopLeft.X > frame.TopRight.X);
            hero.SetSprite(null);
            Assert.True(hero.Animation == null);
        }

        public static void RowsMayNameACustomState()
        {
            using Simulation game = Start(out Character hero);
            using MemoryFiles files = OneFile("rows.toml", "[[row]]\nclip = 'burn'\nstates = ['jetpack']");
            hero.Tuning = game.LoadTuning(new TuningOptions { States = { new Jetpack() } });
            hero.SetSprite(game.AddSprite(new[] { ("burn", 1.0) }, new SpriteOptions { Rows = "rows.toml", Files = files, Tuning = hero.Tuning }));
            hero.Run(2, Action1);
            Assert.Equal("burn", hero.Animation?.Clip);
        }

        public static void TheCameraFollowsAndCanBeFramed()
        {
            using Simulation game = Start(out Character hero);
            hero.SetCamera(64, 32);
            hero.Run(60, Right);
            hero.Run(200);
            Box view = hero.GetView();
            Assert.True(view.Width == 64 && view.X > 0 && view.X < hero.Position.X && hero.Position.X < view.X + 64);
            hero.SetFraming("offset_x", 60);
            hero.Run(200);
            Assert.True(hero.GetView().X > view.X + 10);
        }

        public static void ProbesAreKeptOnRequest()
        {
            using Simulation game = Start(out Character hero);
            hero.Run(5, Right);
            Assert.Equal(0, hero.GetProbes().Length);
            hero.SetProbing(true);
            hero.Run(1, Right);
            Assert.True(hero.GetProbes().ToArray().Any(it => it.Role == "hit" && it.Points.Length >= 2));
        }
    }
}
