using System.IO;
using System.Linq;
using static Surefoot.Tests.Play;

namespace Surefoot.Tests
{
    internal static class SceneTests
    {
        public static void EverySceneGivesTheHashesEventsAndBytesOfRust()
        {
            string[] names = File.ReadAllLines(Scenes + "index.txt");
            Assert.True(names.Contains("frozen"));
            foreach (string name in names)
            {
                using var runner = new SceneRunner();
                foreach (string line in File.ReadLines($"{Scenes}{name}.scene").Where(it => it.Length > 0 && it[0] != '#'))
                {
                    runner.Run(line);
                }
                string[] expected = File.ReadAllLines($"{Scenes}{name}.expected");
                Assert.Equal((name, expected.Length), (name, runner.Printed.Count));
                for (int at = 0; at < expected.Length; at++)
                {
                    Assert.Equal((name, at + 1, expected[at]), (name, at + 1, runner.Printed[at]));
                }
            }
        }

        public static void TheFrozenSnapshotIsWrittenAgainByteForByte()
        {
            byte[] frozen = File.ReadAllBytes(Scenes + "frozen.snapshot");
            using Simulation game = Start(out _, File.ReadAllText(Scenes + "hill.txt"));
            using var read = Snapshot.FromBytes(frozen);
            game.Restore(read);
            Assert.Equal((70L, 70L), (read.Ticks, game.Ticks));
            using Snapshot taken = game.TakeSnapshot();
            Assert.True(taken.ToBytes().SequenceEqual(frozen));
        }
    }
}
