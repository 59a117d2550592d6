using System.Text;

namespace Surefoot.Tests
{
    /// <summary>
    /// A wall jump made by the game's own code, in the steps that FlatRedBall's tutorial takes. The built-in wall slide
    /// and wall jump are switched off.
    /// </summary>
    internal sealed class WallJumper
    {
        // 1. A set of movement values that falls slowly, and can always jump.
        private const string Values = @"
            preset = 'flatredball'
            abilities.wall_slide = false
            abilities.wall_jump = false

            [sets.OnWall]
            copy = 'Air'
            air.max_fall_speed = 150
            jump.count = 255";

        // 4. The last row that holds chooses the clip.
        private const string Rows = @"
            [[row]]
            clip = 'Stand'

            [[row]]
            clip = 'Fall'
            grounded = false

            [[row]]
            clip = 'Slide'
            flags = ['IsSlidingOnWall']";

        private readonly Simulation _game;

        public WallJumper(Simulation game, Vec2 feet)
        {
            using var files = new MemoryFiles();
            files.Add("values.toml", Encoding.UTF8.GetBytes(Values));
            files.Add("rows.toml", Encoding.UTF8.GetBytes(Rows));
            _game = game;
            Body = game.Spawn(game.LoadTuning(new TuningOptions { Path = "values.toml", Files = files }), feet);
            var clips = new[] { ("Stand", 1.0), ("Fall", 1.0), ("Slide", 1.0) };
            Body.SetSprite(game.AddSprite(clips, new SpriteOptions { Rows = "rows.toml", Files = files }));
        }

        public Character Body { get; }

        public double OutwardVelocity { get; set; } = 100;

        public bool IsSlidingOnWall { get; private set; }

        /// <summary>Runs after each tick.</summary>
        public void Activity()
        {
            // 3. A jump off the wall pushes away from it.
            foreach (TickEvent it in _game.Events)
            {
                if (it.Kind == EventKind.Jumped && it.Character == Body && IsSlidingOnWall)
                {
                    Body.SetVelocity((-Body.Facing * OutwardVelocity, Body.OwnVelocity.Y));
                    Slide(false);
                    return;
                }
            }
            Slide(IsPressingOnWall());
        }

        private void Slide(bool isSliding)
        {
            IsSlidingOnWall = isSliding;
            Body.ChooseMovementSet(isSliding ? "OnWall" : null);
            Body.SetAnimationFlag(nameof(IsSlidingOnWall), isSliding);
        }

        // 2. It is in the air, and a solid other than spikes has stopped it sideways.
        private bool IsPressingOnWall()
        {
            foreach (Hit contact in Body.Contacts)
            {
                if (contact.Normal.X != 0 && contact.Tag != "spikes")
                {
                    return !Body.IsGrounded;
                }
            }
            return false;
        }
    }
}
