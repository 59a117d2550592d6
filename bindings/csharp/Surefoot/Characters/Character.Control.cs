using static Surefoot.NativeMethods;

namespace Surefoot
{
    public readonly unsafe partial struct Character
    {
        /// <summary>1 if it faces right, -1 if left.</summary>
        public int Facing
        {
            get => Info.facing;
            set => Check(sf_character_set_facing(Game, Id, value));
        }

        /// <summary>Its physics layer, from 0 to 15.</summary>
        public byte Layer
        {
            get => Info.layer;
            set => Check(sf_character_set_layer(Game, Id, value));
        }

        /// <summary>Its tuning. Another applies from its next tick.</summary>
        public Tuning Tuning
        {
            get => Simulation.TuningWith(Info.tuning);
            set => Check(sf_character_set_tuning(Game, Id, Simulation.IdOf(SurefootException.NotNull(value, "tuning"))));
        }

        /// <summary>Where it would respawn. Touching a checkpoint changes it.</summary>
        public Vec2 RespawnPoint
        {
            get => Info.respawn_point;
            set => Check(sf_character_set_respawn_point(Game, Id, value.X, value.Y));
        }

        /// <summary>Holds these from now on. Presses are worked out from what was held a tick before.</summary>
        public void Hold(InputButtons buttons) => Check(sf_character_hold(Game, Id, (uint)buttons));

        /// <summary>Holds buttons, a stick and an aim from now on.</summary>
        public void Hold(in CharacterInput input)
        {
            var native = new SfInput { buttons = (uint)input.Buttons, stick = input.Stick, aim = input.Aim };
            Check(sf_character_hold_input(Game, Id, &native, (nuint)sizeof(SfInput)));
        }

        /// <summary>Notes presses that may be over already, for the next tick of <see cref="Simulation.Update"/>.</summary>
        public void Press(InputButtons buttons) => Check(sf_character_press(Game, Id, (uint)buttons));

        /// <summary>Puts its feet somewhere else, and keeps its velocity.</summary>
        public void Teleport(Vec2 feet) => Check(sf_character_teleport(Game, Id, feet.X, feet.Y));

        /// <summary>Sets its own velocity, in px/s. That ends a dash or a hold on a wall.</summary>
        public void SetVelocity(Vec2 velocity) => Check(sf_character_set_velocity(Game, Id, velocity.X, velocity.Y));

        /// <summary>Adds to its velocity, as a blast would.</summary>
        public void AddImpulse(Vec2 impulse) => Check(sf_character_add_impulse(Game, Id, impulse.X, impulse.Y));

        /// <summary>Sets a steady acceleration, in px/s², until it is set to zero.</summary>
        public void SetForce(Vec2 force) => Check(sf_character_set_force(Game, Id, force.X, force.Y));

        /// <summary>Knocks it back at this velocity. Gives false, and does nothing, while it is invulnerable.</summary>
        public bool Hurt(Vec2 knockback)
        {
            bool wasHurt;
            Check(sf_character_hurt(Game, Id, knockback.X, knockback.Y, &wasHurt));
            return wasHurt;
        }

        /// <summary>Points its gravity this way, or the tuning's way with zero.</summary>
        public void SetGravityDirection(Vec2 down) => Check(sf_character_set_gravity_direction(Game, Id, down.X, down.Y));

        /// <summary>Makes it enter a state on its next tick.</summary>
        public void EnterState(string name)
        {
            using var utf8 = new Utf8(name);
            Check(sf_character_enter_state(Game, Id, utf8));
        }

        /// <summary>Ignores its input for this long. Infinity is until it is called with 0.</summary>
        public void LockInput(double seconds) => Check(sf_character_lock_input(Game, Id, seconds));

        /// <summary>Ignores its input, and walks until it is level with a point or a wall stops it.</summary>
        public void WalkTo(Vec2 point) => Check(sf_character_walk_to(Game, Id, point.X, point.Y));

        /// <summary>Gives or takes a move, such as <c>dash</c>, whatever its tuning says.</summary>
        public void SetAbility(string name, bool on)
        {
            using var utf8 = new Utf8(name);
            Check(sf_character_set_ability(Game, Id, utf8, on));
        }

        /// <summary>
        /// Multiplies <c>speed</c>, <c>gravity</c> or <c>jump_height</c> for a while, or else until the next call.
        /// </summary>
        public void Modify(string what, double factor, double seconds = double.PositiveInfinity)
        {
            using var utf8 = new Utf8(what);
            Check(sf_character_modify(Game, Id, utf8, factor, seconds));
        }

        /// <summary>Makes it use a movement set whatever the conditions say, or with null go by them again.</summary>
        public void ChooseMovementSet(string? name)
        {
            using var utf8 = new Utf8(name);
            Check(sf_character_choose_movement_set(Game, Id, utf8));
        }

        /// <summary>Sets whether it goes back to its checkpoint by itself after a hazard, a fall or a crush.</summary>
        public void SetRespawns(bool respawns) => Check(sf_character_set_respawns(Game, Id, respawns));

        /// <summary>Sets whether the collectibles that it touches are switched off.</summary>
        public void SetCollects(bool collects) => Check(sf_character_set_collects(Game, Id, collects));

        /// <summary>Sets whether ticks pass it by.</summary>
        public void SetPaused(bool paused) => Check(sf_character_set_paused(Game, Id, paused));

        /// <summary>Puts it back at its latest checkpoint now.</summary>
        public void Respawn() => Check(sf_character_respawn(Game, Id));

        /// <summary>
        /// Gives it a <c>solid</c> or a <c>one_way</c> with this id, which carries and blocks others. Null takes that
        /// away.
        /// </summary>
        public void SetSolid(string? kind, ulong id = 0)
        {
            using var utf8 = new Utf8(kind);
            Check(sf_character_set_solid(Game, Id, utf8, id));
        }
    }
}
