//! Being knocked back.

use super::prelude::*;

group! {
    /// Getting hurt.
    hurt: Hurt {
        /// How long the `hurt` state takes control away.
        lock_time: f64 = 0.3, Time TIME;
        /// How long after a hit the character cannot be hurt again.
        grace_time: f64 = 1.5, Time TIME;
    }
}

impl StateId {
    /// Knocked back.
    pub const HURT: Self = Self(22);
}

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "hurt"
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.put_state(S::HURT, Reeling);
        Ok(())
    }

    fn widen(&self, _: &Situation<X>, _: &mut Envelope) {}

    fn offer_inputs(&self, _: &Situation<X>, _: &mut dyn FnMut(Input)) {}
}

struct Reeling;

impl<X> State<X> for Reeling {
    fn name(&self) -> &'static str {
        "hurt"
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.face(-cx.velocity().x);
        cx.memory_mut().end_jump();
        cx.memory_mut().grace = cx.ticks(cx.keys::<Hurt>().grace_time);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let left = cx.ticks(cx.keys::<Hurt>().lock_time).saturating_sub(cx.state_ticks()).max(1);
        if cx.is_grounded() && cx.state_ticks() > 0 {
            // It skids to a stop just as control comes back.
            cx.set_velocity((cx.velocity().x * (1.0 - 1.0 / f64::from(left)), 0.0));
        }
        cx.fall();
        if left == 1 {
            cx.finish();
        }
    }
}

impl<X> Character<X> {
    /// Knocks it back at this velocity, in px/s, into the `hurt` state. Gives `false` and does
    /// nothing during the grace time of an earlier hit.
    ///
    /// ```
    #[doc = scene!()]
    /// assert!(hero.hurt((-120.0, 180.0))?);
    /// assert!(!hero.hurt((-120.0, 180.0))?, "it is invulnerable for a while");
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a part is NaN or past [`MAX_SPEED`](crate::MAX_SPEED).
    pub fn hurt(&mut self, knockback: impl Into<Vec2>) -> Result<bool, Error> {
        if self.is_invulnerable() {
            return Ok(false);
        }
        self.set_velocity(knockback)?;
        self.enter(StateId::HURT);
        Ok(true)
    }

    /// Whether it is in the grace time after a hit, during which no hazard is reported.
    pub fn is_invulnerable(&self) -> bool {
        self.memory.grace > 0 || self.overrides.state == StateId::HURT.index() + 1
    }
}
