using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Surefoot.Bench
{
    /// <summary>Times a tick with its input, position and events, in turns with the same from Rust.</summary>
    internal static class Program
    {
        private const int Ticks = 100_000, WarmUps = 10, Rounds = 31;

        private static void Main()
        {
            using var hill = new StreamReader(typeof(Program).Assembly.GetManifestResourceStream("hill.txt"));
            using var level = Level.FromText(hill.ReadToEnd());
            var rounds = Enumerable.Range(0, WarmUps + Rounds).Select(_ => Round(level)).ToArray()[WarmUps..];
            double own = Median(rounds.Select(it => it.Own)) * 1e9 / Ticks, rust = Median(rounds.Select(it => it.Rust)) * 1e9 / Ticks;
            double ratio = Median(rounds.Select(it => it.Own / it.Rust));
            Console.WriteLine($"{own:F0} ns a tick from C#, {rust:F0} ns from Rust: {ratio:F2} times");
        }

        private static (double Rust, double Own) Round(Level level)
        {
            double rust = Baseline(Ticks, out double expected);
            using var game = new Simulation(level);
            Character hero = game.Spawn();
            double sum = 0;
            var watch = Stopwatch.StartNew();
            for (int tick = 0; tick < Ticks; tick++)
            {
                sum = Tick(game, hero, tick, sum);
            }
            watch.Stop();
            return sum == expected ? (rust, watch.Elapsed.TotalSeconds) : throw new InvalidOperationException("Rust played another game");
        }

        // A game makes these calls once a frame, so they cannot share the set-up of one long loop.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private static double Tick(Simulation game, Character hero, int tick, double sum)
        {
            InputButtons way = tick / 120 % 2 == 0 ? InputButtons.Right : InputButtons.Left;
            hero.Hold(tick % 45 < 15 ? way | InputButtons.Jump : way);
            game.Tick();
            sum += hero.Position.X;
            foreach (ref readonly TickEvent it in game.Events)
            {
                sum += (int)it.Kind;
            }
            return sum;
        }

        private static double Median(IEnumerable<double> numbers) => numbers.OrderBy(it => it).ElementAt(Rounds / 2);

        [DllImport("surefoot_baseline", EntryPoint = "surefoot_baseline", CallingConvention = CallingConvention.Cdecl)]
        private static extern double Baseline(uint ticks, out double sum);
    }
}
