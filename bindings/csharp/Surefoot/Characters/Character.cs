using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>
    /// Names a character of one simulation. It outlasts a snapshot, and its members read what the latest tick left.
    /// </summary>
    public readonly unsafe partial struct Character : IEquatable<Character>
    {
        private readonly Simulation? _simulation;

        internal Character(Simulation simulation, uint id) => (_simulation, Id) = (simulation, id);

        /// <summary>Its number in snapshots and saves.</summary>
        public uint Id { get; }

        /// <summary>The simulation that it is in.</summary>
        public Simulation Simulation => _simulation ?? NeverSpawned();

        /// <summary>The middle of its feet.</summary>
        public Vec2 Position
        {
            get
            {
                Vec2 position;
                Check(sf_character_position(Game, Id, (SfPoint*)&position));
                return position;
            }
        }

        /// <summary>Through the level, in px/s.</summary>
        public Vec2 Velocity => Info.velocity;

        /// <summary>Its velocity without what a platform or a conveyor adds.</summary>
        public Vec2 OwnVelocity => Info.own_velocity;

        /// <summary>The unit vector from its feet to its head.</summary>
        public Vec2 Up => Info.up;

        /// <summary>The unit vector out of the ground that it stands on, or zero.</summary>
        public Vec2 GroundNormal => Info.ground_normal;

        /// <summary>The width and height of its box, which shrinks when it crouches.</summary>
        public Vec2 Size => Info.size;

        /// <summary>The smallest upright rectangle around its box.</summary>
        public Box Bounds => Info.bounds;

        /// <summary>The name of its state, such as <c>wall_slide</c>.</summary>
        public string State => Simulation.Handle.Text(Info.state);

        /// <summary>How many ticks that state has run.</summary>
        public int StateTicks => (int)Info.state_ticks;

        /// <summary>The movement set that applied, or null.</summary>
        public string? MovementSet => Simulation.Handle.TextOrNull(Info.movement_set);

        /// <summary>The buttons that it held in its latest tick.</summary>
        public InputButtons Held => (InputButtons)Info.held;

        /// <summary>Whether it stands on something.</summary>
        public bool IsGrounded => Info.is_grounded != 0;

        /// <summary>Whether it is walking into a wall or a crate.</summary>
        public bool IsPushing => Info.is_pushing != 0;

        /// <summary>Whether the middle of its body is in water.</summary>
        public bool IsInWater => Info.is_in_water != 0;

        /// <summary>Whether it was hurt so lately that it cannot be again.</summary>
        public bool IsInvulnerable => Info.is_invulnerable != 0;

        /// <summary>Whether it is still on its way after <see cref="WalkTo"/>.</summary>
        public bool IsWalkingTo => Info.is_walking_to != 0;

        /// <summary>
        /// The solids that it touched in the latest tick, the ground included. The span is reused when this is next
        /// read.
        /// </summary>
        public ReadOnlySpan<Hit> Contacts => Simulation.ContactsOf(Id).Read(
            Simulation, this, static (it, first, capacity, count) =>
                sf_character_contacts(it.Game, it.Id, first, (nuint)sizeof(SfHit), capacity, count));

        private SfGame* Game => Simulation.Game;

        private SfCharacter Info
        {
            get
            {
                SfCharacter info;
                Check(sf_character_info(Game, Id, &info, (nuint)sizeof(SfCharacter)));
                return info;
            }
        }

        /// <summary>Whether they name the same character.</summary>
        public static bool operator ==(Character a, Character b) => a.Equals(b);

        /// <summary>Whether they name different characters.</summary>
        public static bool operator !=(Character a, Character b) => !a.Equals(b);

        /// <summary>Whether a move such as <c>dash</c>, or an ability of your own, is on for it now.</summary>
        public bool HasAbility(string name)
        {
            using var utf8 = new Utf8(name);
            bool has;
            Check(sf_character_has_ability(Game, Id, utf8, &has));
            return has;
        }

        /// <summary>The distance to a wall that it faces, or null if there is none within reach.</summary>
        public double? WallAhead(double reach)
        {
            double distance;
            Check(sf_character_wall_ahead(Game, Id, reach, &distance));
            return distance < 0 ? null : distance;
        }

        /// <summary>The distance to a drop that it faces, or null if there is none within reach.</summary>
        public double? LedgeAhead(double reach)
        {
            double distance;
            Check(sf_character_ledge_ahead(Game, Id, reach, &distance));
            return distance < 0 ? null : distance;
        }

        /// <summary>Whether it touched another character at any moment of the latest tick.</summary>
        /// <param name="other">The other character.</param>
        /// <param name="normal">The unit vector out of the other. One that points up is a stomp.</param>
        public bool Meets(Character other, out Vec2 normal)
        {
            bool meets;
            SfPoint native;
            Check(sf_character_meets(Game, Id, Simulation.IdOf(other), &meets, &native));
            normal = native;
            return meets;
        }

        /// <inheritdoc/>
        public bool Equals(Character other) => _simulation == other._simulation && Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Character other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (int)Id;

        /// <inheritdoc/>
        public override string ToString() => $"character {Id}";

        private static Simulation NeverSpawned() =>
            throw new SurefootException(ErrorKind.Null, "the character was never spawned");

        private void Check(SfStatus status) => Simulation.Handle.Check(status);
    }
}
