using System.IO;
using System.Linq;
using static Surefoot.InputButtons;
using static Surefoot.Tests.Play;

namespace Surefoot.Tests
{
    internal static class LevelTests
    {
        public static void AMapFromBytesPlaysAsFromTheDisk()
        {
            using var files = new MemoryFiles();
            files.Add("maps/meadow.tmx", File.ReadAllBytes(Assets + "meadow.tmx"));
            files.Add("maps/tiles.tsx", File.ReadAllBytes(Assets + "tiles.tsx"));
            using Simulation fromBytes = Start(out Character one, Level.Load("maps/meadow.tmx", new LevelOptions { Files = files }));
            using Simulation fromDisk = Start(out Character other, Level.Load(Assets + "meadow.tmx"));
            one.Run(200, Right);
            other.Run(200, Right);
            Assert.Equal(fromDisk.Hash(), fromBytes.Hash());
            Assert.True(one.Position.X > fromBytes.SpawnPoint.X + 50);
        }

        public static void OptionsChooseTheLevelAndWhatItsNamesMean()
        {
            using Simulation game = Start(out _, Level.Load(Scenes + "yard.tmx", new LevelOptions { Mapping = { "crab=checkpoint" } }));
            Assert.Equal("checkpoint", game.GetEntities().Single(it => it.Class == "crab").Role);
            Assert.Refused(
                ErrorKind.UnknownName, "Attic", () => Level.Load(Scenes + "cellar.ldtk", new LevelOptions { Level = "Attic" }));

            using MemoryFiles files = OneFile("two.world", @"{""maps"": [
                {""fileName"": ""a.tmx"", ""x"": 0, ""y"": 0}, {""fileName"": ""b.tmx"", ""x"": 256, ""y"": 0}]}");
            files.Add("a.tmx", File.ReadAllBytes(Scenes + "yard.tmx"));
            files.Add("b.tmx", File.ReadAllBytes(Scenes + "yard.tmx"));
            using Simulation both = Start(out _, Level.Load("two.world", new LevelOptions { Files = files }));
            using Simulation one = Start(out _, Level.Load("two.world", new LevelOptions { Files = files, OneRoom = true }));
            Assert.Equal((512.0, 256.0), (both.Bounds.Width, one.Bounds.Width));
        }

        public static void EntitiesHaveTheirPlacesAndProperties()
        {
            using Simulation game = Start(out _, Level.Load(Scenes + "yard.tmx"));
            LevelEntity crab = game.GetEntities().Single(it => it.Role == null);
            Assert.Equal((5UL, "Snap", "crab", new Vec2(200, 80)), (crab.Id, crab.Name, crab.Class, crab.Feet));
            Assert.Equal(new Box(224, 16, 16, 64), game.GetEntities().Single(it => it.Role == "goal").Bounds);
            Assert.Lists(
                "angry:Bool claws:Number says:Text", game.GetProperties(crab.Id).Select(it => $"{it.Name}:{it.Kind}"));
            Assert.Equal((true, 2.0), (game.GetProperty(5, "angry").IsTrue, game.GetProperty(5, "Claws").Number));
            Assert.Equal(
                ("The yard", PropertyKind.None), (game.GetProperty(0, "title").Text, game.GetProperty(0, "mood").Kind));
        }

        public static void ColoursReferencesAndWarningsAreRead()
        {
            string map = File.ReadAllText(Scenes + "yard.tmx").Replace("<map ", "<map backgroundcolor='#102030' ").Replace(
                "<property name=\"says\" value=\"snip\"/>",
                "<property name='shell' type='color' value='#04010203'/><property name='guards' type='object' value='2'/>");
            using MemoryFiles files = OneFile("yard.tmx", map.Replace("type=\"spawn\"", "type=\"rock\""));
            using Simulation game = Start(out _, Level.Load("yard.tmx", new LevelOptions { Files = files }));
            static int[] Channels(Rgba it) => new int[] { it.R, it.G, it.B, it.A };
            Assert.Lists("16 32 48 255", Channels(game.Background));
            Assert.Lists("1 2 3 4", Channels(game.GetProperty(5, "shell").Color));
            Assert.Equal(2UL, game.GetProperty(5, "guards").EntityId);
            Assert.True(game.GetWarnings().Any(it => it.Contains("spawn")));
        }

        public static void AGridOfNumbersHasSlopesAndCanBeDug()
        {
            var level = Level.Empty();
            Part ramp = Part.Polygon("solid", new Vec2[] { (0, 16), (16, 16), (16, 0) });
            int grid = level.AddGrid(new[] { -1, -1, 2, 7, 7, 7 }, 3, (16, 16), new[] { (7, Part.Tile("solid")), (2, ramp) }, (100, 0));
            level.SetSpawnPoint((108, 16));
            level.AddRoom(new Box(0, -64, 200, 128));
            using Simulation game = Start(out Character hero, level);
            Assert.Equal((1, new Box(0, -64, 200, 128)), (game.GridCount, game.Bounds));
            Assert.Near(8, game.CastRay((140, -20), (140, 40))?.Point.Y ?? 0, 1e-6);

            Cell below = game.CellAt(hero.Position + (0, 1), grid);
            Assert.Equal((new Cell(0, 1, grid), 7), (below, game.GetTile(below)));
            game.SetTile(below, null);
            Assert.Equal((below, null), (game.GetEditedTiles().Single(), game.GetTile(below)));
            Assert.True(hero.Run(40).Of(EventKind.Fell).Count > 0);
        }

        public static void ADrivenPlatformCarriesUntilItIsWarpedAway()
        {
            using Simulation game = Start(out Character hero);
            game.Add(Part.Line("one_way{driven = true, tag = 'raft'}", new Vec2[] { (100, -40), (140, -40) }, id: 9));
            hero.Teleport((120, -41));
            hero.Run(10);
            game.Place(9, (4, 0));
            game.Tick();
            Assert.Equal(
                (new Vec2(124, -40), 9UL, "raft"), (hero.Position, hero.Contacts[0].ObjectId, hero.Contacts[0].Tag));
            Assert.Equal((new Vec2(240, 0), default(Vec2)), (hero.Velocity, hero.OwnVelocity));
            Assert.Equal(new Vec2(2, 0), game.GetPlacement(9, 0.5).Offset);

            game.Warp(9, (100, 0), 90, (100, -40));
            hero.Run(60);
            Placement raft = game.GetPlacement(9);
            Assert.Equal((16.0, 90.0, new Box(200, -40, 0, 40)), (hero.Position.Y, raft.Degrees, raft.Bounds));
        }

        public static void AKeyOpensALockAndASwitchAGate()
        {
            using Simulation game = Start(out Character hero);
            game.Add(Part.Rect("solid{needs_key = 'gold'}", 48, -64, 8, 80, id: 1));
            game.Add(Part.Rect("zone{sends = 'red'}", 80, 0, 8, 16, id: 2));
            game.Add(Part.Rect("solid{unless = 'red'}", 120, -64, 8, 80, id: 3));
            game.SetKeys("gold", 3);
            TickEvent unlocked = hero.Run(90, Right).Of(EventKind.Unlocked).Single();
            Assert.Equal((1UL, "gold", null), (unlocked.ObjectId, unlocked.Text, unlocked.Character));
            Assert.Equal((2U, true), (game.GetKeys("gold"), game.GetSignal("red")));
            Assert.Equal((true, false), (game.GetPlacement(2).IsSending, game.GetPlacement(3).IsPresent));
        }

        public static void ARayMeetsOnlyItsLayer()
        {
            using Simulation game = Start(out Character hero);
            game.Add(Part.Rect("solid{layers = '3'}", 50, -64, 8, 80, id: 1));
            Hit hit = game.CastRay((20, -8), (90, -8), 3)!.Value;
            Assert.Equal((1UL, 30.0, new Vec2(-1, 0)), (hit.ObjectId, hit.Distance, hit.Normal));
            Assert.Equal(null, game.CastRay((20, -8), (90, -8)));
            hero.Layer = 3;
            hero.Run(60, Right);
            Assert.Equal((44.0, true), (hero.Position.X, hero.IsPushing));
        }

        public static void CharactersGoOnInTheNextLevel()
        {
            using Simulation game = Start(out Character hero);
            hero.SetAbility("dash", false);
            hero.Run(10);
            using var next = Level.FromText("....\n..@.\n####");
            game.ChangeLevel(next);
            hero.Teleport(game.SpawnPoint);
            hero.Run(5);
            Assert.Equal((5L, new Vec2(40, 32), false), (game.Ticks, hero.Position, hero.HasAbility("dash")));
        }
    }
}
