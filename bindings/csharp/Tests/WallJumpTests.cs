using static Surefoot.InputButtons;

namespace Surefoot.Tests
{
    internal static class WallJumpTests
    {
        public static void PressingOnAWallSlowsTheFallAndPlaysItsClip()
        {
            using Simulation game = BesideAWall(out WallJumper player);
            Run(player, 60, Right);
            Assert.Equal(
                (true, 150.0, "Slide"), (player.IsSlidingOnWall, player.Body.Velocity.Y, player.Body.Animation?.Clip));
            Run(player, 30, None);
            Assert.Equal(
                (false, 400.0, "Fall"), (player.IsSlidingOnWall, player.Body.Velocity.Y, player.Body.Animation?.Clip));
        }

        public static void AJumpGoesUpAndOutwardAndCannotBeRepeatedInTheAir()
        {
            using Simulation game = BesideAWall(out WallJumper player);
            Run(player, 60, Right);
            Run(player, 1, Right | Jump);
            Assert.Equal(-100, player.Body.Velocity.X);
            Assert.Near(-250, player.Body.Velocity.Y, 10);
            Run(player, 30, None);
            Run(player, 1, Jump);
            Assert.True(player.Body.Velocity.Y > 0);
        }

        public static void SpikesAllowNeitherSlideNorJump()
        {
            using Simulation game = BesideAWall(out WallJumper player, "solid{tag = 'spikes'}");
            Run(player, 60, Right);
            Run(player, 1, Right | Jump);
            Assert.Equal(new Vec2(0, 400), player.Body.Velocity);
        }

        public static void OnlyASmallPushLetsItClimbOneWall()
        {
            Assert.True(HeightGainedByFiveJumps(25) > 0);
            Assert.True(HeightGainedByFiveJumps(100) < 0);
        }

        private static double HeightGainedByFiveJumps(double outwardVelocity)
        {
            using Simulation game = BesideAWall(out WallJumper player);
            player.OutwardVelocity = outwardVelocity;
            Run(player, 30, Right);
            double start = player.Body.Position.Y;
            for (int jump = 0; jump < 5; jump++)
            {
                Run(player, 1, Right | Jump);
                for (int tick = 0; !player.IsSlidingOnWall; tick++)
                {
                    Assert.True(tick < 200, "it never came back to the wall");
                    Run(player, 1, Right | Jump);
                }
                Run(player, 1, Right);
            }
            return start - player.Body.Position.Y;
        }

        private static Simulation BesideAWall(out WallJumper player, string wall = "solid")
        {
            using var level = Level.Empty();
            level.Add(Part.Rect(wall, 8, -5000, 16, 10000));
            var game = new Simulation(level);
            player = new WallJumper(game, (0, 0));
            return game;
        }

        private static void Run(WallJumper player, int ticks, InputButtons buttons)
        {
            for (int tick = 0; tick < ticks; tick++)
            {
                player.Body.Run(1, buttons);
                player.Activity();
            }
        }
    }
}
