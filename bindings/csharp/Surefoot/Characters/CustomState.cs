namespace Surefoot
{
    /// <summary>A state of your own, such as a jetpack. Add it to <see cref="TuningOptions.States"/>.</summary>
    /// <remarks>
    /// Its methods run inside a tick, so the simulation is busy: use only the step. Keep what changes in the step's
    /// memory, which snapshots hold. If a method throws, the tick runs to its end and then throws that exception.
    /// </remarks>
    public abstract class CustomState
    {
        /// <summary>Describes it.</summary>
        /// <param name="name">Its name in events, movement sets and animation rows.</param>
        /// <param name="leadsFrom">
        /// The states that lead to it, between spaces: their names, or <c>ground</c>, <c>air</c>, <c>wall</c> or
        /// <c>any</c>.
        /// </param>
        /// <param name="needs">The ability that it needs, or null.</param>
        protected CustomState(string name, string leadsFrom = "any", string? needs = null) =>
            (Name, LeadsFrom, Needs) = (name, leadsFrom, needs);

        /// <summary>Its name in events, movement sets and animation rows.</summary>
        public string Name { get; }

        internal string LeadsFrom { get; }

        internal string? Needs { get; }

        /// <summary>
        /// Whether to enter it now. It is asked before the built-in transitions are, and can change nothing.
        /// </summary>
        /// <remarks>Unless this is overridden, only <see cref="Character.EnterState"/> leads to it.</remarks>
        public virtual bool ShouldEnter(StateStep body) => false;

        /// <summary>Runs once, when it is entered.</summary>
        public virtual void Enter(StateStep body)
        {
        }

        /// <summary>Runs each tick, and sets the velocity.</summary>
        public abstract void Update(StateStep body);

        /// <summary>Runs once, when it is left.</summary>
        public virtual void Leave(StateStep body)
        {
        }
    }
}
