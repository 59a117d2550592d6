using System.Collections.Generic;
using System.Text;

namespace Surefoot.Tests
{
    /// <summary>What most tests begin with.</summary>
    internal static class Play
    {
        public const string Scenes = "bindings/scenes/", Assets = "examples/assets/";
        public const string Hall = "#@.................#\n####################";

        public static Simulation Start(out Character hero, string drawing = Hall) => Start(out hero, Level.FromText(drawing));

        /// <summary>Disposes of the level.</summary>
        public static Simulation Start(out Character hero, Level level)
        {
            using (level)
            {
                var game = new Simulation(level);
                hero = game.Spawn();
                return game;
            }
        }

        /// <summary>Holds buttons for some ticks, and gives their events.</summary>
        public static List<TickEvent> Run(this Character hero, int ticks, InputButtons buttons = InputButtons.None)
        {
            var events = new List<TickEvent>();
            hero.Hold(buttons);
            for (int tick = 0; tick < ticks; tick++)
            {
                hero.Simulation.Tick();
                events.AddRange(hero.Simulation.Events.ToArray());
            }
            return events;
        }

        public static List<TickEvent> Of(this List<TickEvent> events, EventKind kind) =>
            events.FindAll(it => it.Kind == kind);

        public static MemoryFiles OneFile(string path, string text)
        {
            var files = new MemoryFiles();
            files.Add(path, Encoding.UTF8.GetBytes(text));
            return files;
        }
    }
}
