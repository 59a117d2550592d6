using System;
using static Surefoot.NativeMethods;
using static Surefoot.SurefootException;

namespace Surefoot
{
    /// <summary>A character in the middle of a tick. It lasts until the method that was given it returns.</summary>
    /// <remarks>
    /// Vectors are in the character's own frame: y is down along its gravity, and speeds are relative to what it stands
    /// on.
    /// </remarks>
    public readonly unsafe struct StateStep
    {
        private const int MemorySize = 4;

        private readonly SfStep* _step;

        internal StateStep(IntPtr step) => _step = (SfStep*)step;

        /// <summary>The length of a tick, in seconds.</summary>
        public double Delta => Info.delta;

        /// <summary>How long the state has run before this tick, in seconds.</summary>
        public double StateTime => Info.state_time;

        /// <summary>The middle of the feet, in the level.</summary>
        public Vec2 Position => Info.position;

        /// <summary>The velocity for this tick's move, in px/s.</summary>
        public Vec2 Velocity
        {
            get => Info.velocity;
            set => ThrowIfFailed(sf_step_set_velocity(_step, value.X, value.Y));
        }

        /// <summary>The direction held, each axis from -1 to 1.</summary>
        public Vec2 Direction => Info.direction;

        /// <summary>1 if it faces right, -1 if left.</summary>
        public int Facing
        {
            get => Info.facing;
            set => ThrowIfFailed(sf_step_face(_step, value));
        }

        /// <summary>Whether it stands on something.</summary>
        public bool IsGrounded => Info.is_grounded != 0;

        /// <summary>Whether a wall stopped its latest move.</summary>
        public bool IsAtWall => Info.is_at_wall != 0;

        /// <summary>Whether the middle of the body is in water.</summary>
        public bool IsInWater => Info.is_in_water != 0;

        private SfStepInfo Info
        {
            get
            {
                SfStepInfo info;
                ThrowIfFailed(sf_step_info(_step, &info, (nuint)sizeof(SfStepInfo)));
                return info;
            }
        }

        /// <summary>Whether all of these are held.</summary>
        public bool IsHeld(InputButtons buttons) => ((InputButtons)Info.held & buttons) == buttons;

        /// <summary>Whether any of these is held, and was not a tick ago.</summary>
        public bool IsPressed(InputButtons buttons) => ((InputButtons)Info.pressed & buttons) != 0;

        /// <summary>One of four numbers that all of this character's custom states share, and that snapshots hold.</summary>
        public double GetMemory(int slot)
        {
            SfStepInfo info = Info;
            return info.memory[InRange(slot)];
        }

        /// <summary>Changes the number in a slot from 0 to 3.</summary>
        public void SetMemory(int slot, double value)
        {
            SfStepInfo info = Info;
            info.memory[InRange(slot)] = value;
            ThrowIfFailed(sf_step_set_memory(_step, info.memory));
        }

        /// <summary>How far the body could move along a motion before it meets a solid, or null if it meets none.</summary>
        public double? Sweep(Vec2 motion)
        {
            double distance;
            ThrowIfFailed(sf_step_sweep(_step, motion.X, motion.Y, &distance));
            return distance < 0 ? null : distance;
        }

        /// <summary>Runs or, in the air, steers as the built-in states do, at this many times the top speed.</summary>
        public void Steer(double factor = 1) => ThrowIfFailed(sf_step_steer(_step, factor));

        /// <summary>Falls for a tick, as the built-in states do.</summary>
        public void Fall() => ThrowIfFailed(sf_step_fall(_step));

        /// <summary>Ends the state. The next tick goes on to running, falling or whatever fits.</summary>
        public void Finish() => ThrowIfFailed(sf_step_finish(_step));

        /// <summary>
        /// Reports an event of the kind <see cref="EventKind.Custom"/>. Each different word is kept until the program
        /// ends.
        /// </summary>
        public void Emit(string word)
        {
            using var utf8 = new Utf8(word);
            ThrowIfFailed(sf_step_emit(_step, utf8));
        }

        private static int InRange(int slot) => slot is >= 0 and < MemorySize
            ? slot
            : throw new SurefootException(ErrorKind.Invalid, $"the memory's slots are 0 to {MemorySize - 1}, not {slot}");
    }
}
