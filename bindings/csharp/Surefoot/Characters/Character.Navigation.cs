using static Surefoot.NativeMethods;

namespace Surefoot
{
    public readonly unsafe partial struct Character
    {
        /// <summary>How it is getting on with <see cref="GoTo"/> or <see cref="Follow"/>.</summary>
        public NavigationStatus Navigation
        {
            get
            {
                SfNavigating status;
                Check(sf_character_navigating(Game, Id, &status));
                return (NavigationStatus)status;
            }
        }

        /// <summary>Makes it find its own way to a point. It ignores its input until <see cref="StopNavigating"/>.</summary>
        public void GoTo(Vec2 feet) => Check(sf_character_go_to(Game, Id, feet.X, feet.Y));

        /// <summary>Makes it find its own way after another character, until it is within this many pixels of it.</summary>
        public void Follow(Character leader, double distance) =>
            Check(sf_character_follow(Game, Id, Simulation.IdOf(leader), distance));

        /// <summary>Hands it back to its input at once.</summary>
        public void StopNavigating() => Check(sf_character_stop_navigating(Game, Id));

        /// <summary>Builds its navigation graph now, as on a loading screen, and not in its first tick on the way.</summary>
        public void PrepareNavigation() => Check(sf_character_prepare_navigation(Game, Id));
    }
}
