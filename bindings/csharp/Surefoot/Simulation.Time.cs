using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    public sealed unsafe partial class Simulation
    {
        private readonly ListBuffer<SfEvent, TickEvent> _events = new(16, static (owner, it) => new TickEvent(owner, it));

        /// <summary>How many ticks have passed.</summary>
        public long Ticks => (long)Info.ticks;

        /// <summary>Ticks a second.</summary>
        public int TickRate => (int)Info.tick_rate;

        /// <summary>
        /// How far the latest <see cref="Update"/> was from the previous tick to the latest, from 0 to 1. Draw with it.
        /// </summary>
        public double Alpha => Info.alpha;

        /// <summary>How fast time passes in <see cref="Update"/>: 0.5 is slow motion.</summary>
        public double Speed
        {
            get => Info.speed;
            set => Handle.Check(sf_clock_set_speed(Game, value));
        }

        /// <summary>Whether time stands still in <see cref="Update"/>. Presses wait for the next tick.</summary>
        public bool IsPaused
        {
            get => Info.is_paused != 0;
            set => Handle.Check(sf_clock_set_paused(Game, value));
        }

        /// <summary>Whether a <see cref="HitStop"/> is running.</summary>
        public bool IsHitStopped => Info.is_hit_stopped != 0;

        /// <summary>
        /// What happened in the latest <see cref="Tick"/>, <see cref="NextTick"/> or <see cref="Update"/>, in order.
        /// The span is reused when this is next read.
        /// </summary>
        public ReadOnlySpan<TickEvent> Events
        {
            get
            {
                // Most ticks have no event, and counting is the cheaper call.
                nuint total;
                Handle.Check(sf_game_events(Game, null, (nuint)sizeof(SfEvent), 0, &total));
                return total == 0 ? default : _events.Read(this, this, static (it, first, capacity, count) =>
                    sf_game_events(it.Game, first, (nuint)sizeof(SfEvent), capacity, count));
            }
        }

        /// <summary>Runs one tick, whatever the clock says. Each character holds exactly what it was last given.</summary>
        public void Tick()
        {
            SfGame* game = Game;
            Handle.Check(_states == null ? sf_game_tick(game) : _states.Ticking(Handle).End(sf_game_tick(game)));
        }

        /// <summary>Runs the ticks that are due after a frame of this many seconds, and gives how many that was.</summary>
        /// <remarks>A press that began and ended since the latest tick still counts.</remarks>
        public int Update(double seconds)
        {
            SfGame* game = Game;
            uint ticks;
            Handle.Check(_states == null
                ? sf_game_update(game, seconds, &ticks, null)
                : _states.Ticking(Handle).End(sf_game_update(game, seconds, &ticks, null)));
            return (int)ticks;
        }

        /// <summary>
        /// <see cref="Update"/> in parts, for rules that must see every tick. Call <see cref="NextTick"/> until it
        /// gives false.
        /// </summary>
        public void BeginFrame(double seconds) => Handle.Check(sf_game_begin_frame(Game, seconds));

        /// <summary>
        /// Runs one tick of the frame, and gives whether one was due. <see cref="Events"/> are then that tick's.
        /// </summary>
        public bool NextTick()
        {
            SfGame* game = Game;
            bool hasRun;
            Handle.Check(_states == null
                ? sf_game_next_tick(game, &hasRun, null)
                : _states.Ticking(Handle).End(sf_game_next_tick(game, &hasRun, null)));
            return hasRun;
        }

        /// <summary>Pauses, and lets the next <see cref="Update"/> run one tick.</summary>
        public void StepOnce() => Handle.Check(sf_clock_step_once(Game));

        /// <summary>Freezes time for a moment, up to 60 seconds.</summary>
        public void HitStop(double seconds) => Handle.Check(sf_clock_hit_stop(Game, seconds));
    }
}
