namespace Surefoot
{
    /// <summary>Something that began in a tick. What its kind does not use is zero or empty.</summary>
    public readonly struct TickEvent
    {
        internal unsafe TickEvent(Simulation owner, in SfEvent it)
        {
            Kind = it.kind;
            Character = it.character == 0 ? null : new Character(owner, it.character);
            ObjectId = it.@object;
            Point = it.point;
            Direction = it.direction;
            Speed = it.speed;
            Name = owner.Handle.Text(it.name);
            Text = owner.Handle.Text(it.text);
            Detail = owner.Handle.Text(it.detail);
        }

        /// <summary>What happened.</summary>
        public EventKind Kind { get; }

        /// <summary>To whom, or null if it happened to the world.</summary>
        public Character? Character { get; }

        /// <summary>The id of the solid or the zone.</summary>
        public ulong ObjectId { get; }

        /// <summary>Where a contact is.</summary>
        public Vec2 Point { get; }

        /// <summary>A contact's normal, or a dash's direction.</summary>
        public Vec2 Direction { get; }

        /// <summary>How fast a contact closed, in px/s.</summary>
        public double Speed { get; }

        /// <summary>The kind's name, such as <c>head_bump</c>.</summary>
        public string Name { get; }

        /// <summary>What the kind says, or else the object's tag.</summary>
        public string Text { get; }

        /// <summary>The object's role, unless the event has a contact. After a change of state, the old state.</summary>
        public string Detail { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{Name} {Text}".TrimEnd();
    }
}
