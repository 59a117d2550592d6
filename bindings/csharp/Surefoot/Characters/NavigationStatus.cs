namespace Surefoot
{
    /// <summary>How a character is getting on with <see cref="Character.GoTo"/> or <see cref="Character.Follow"/>.</summary>
    public enum NavigationStatus
    {
        /// <summary>It has no such order.</summary>
        Idle = (int)SfNavigating.Idle,
        /// <summary>It is on its way.</summary>
        Moving = (int)SfNavigating.Moving,
        /// <summary>The way is not open just now.</summary>
        Waiting = (int)SfNavigating.Waiting,
        /// <summary>It is at its target.</summary>
        Arrived = (int)SfNavigating.Arrived,
        /// <summary>There is no way, so it goes as near as it can.</summary>
        Unreachable = (int)SfNavigating.Unreachable,
    }
}
