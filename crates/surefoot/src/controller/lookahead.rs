//! What a character would meet, asked between ticks.

use crate::math::{clamp, max};
use crate::mover::{Collisions, Mover, Nearby, Rules, Walked, Walking};
use crate::tolerance::CONTACT;
use crate::{Character, Contact, Controller, Handle, Layers, World};

/// The farthest that a character looks, in pixels.
const FARTHEST: f64 = 10_000.0;

/// What lies in a walking character's way, from [`Controller::ahead`]. Distances are from the front
/// of its box, in pixels.
///
/// ```
#[doc = scene!()]
/// hero.set_facing(-1);
/// assert!(matches!(controller.ahead(&world, &hero, 32.0), Some(Ahead::Ledge(_))));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ahead {
    /// A wall, or a slope too steep to walk, this far off.
    Wall(f64, Contact),
    /// A drop that it would fall into, this far off; 0 if its front is over it already.
    Ledge(f64),
}

impl<X: 'static> Controller<X> {
    /// The wall or ledge within `distance` pixels the way that the character faces. It follows
    /// the ground as a walk would, so slopes, small steps and narrow cracks are neither. In the
    /// air there are only walls.
    pub fn ahead(&self, world: &World, character: &Character<X>, distance: f64) -> Option<Ahead> {
        let (way, distance) = (f64::from(character.facing), clamp(distance, 0.0, FARTHEST));
        self.feel(world, character, character.solid().as_slice(), |mover| {
            let start = mover.body;
            if !(character.is_grounded() && mover.find_ground(CONTACT)) {
                let delta = start.up.right() * (way * (distance + CONTACT));
                let hit = mover.hit(mover.cast(&start, delta), delta)?;
                return Some(Ahead::Wall(hit.distance, hit.contact));
            }
            // It only falls once its whole width is past the edge.
            let walked = mover.walk(
                way * (distance + start.size.x + CONTACT),
                0.0,
                &self.walking(character),
            );
            let gone = (mover.body.feet - start.feet).length();
            match walked {
                Walked::Blocked if gone <= distance + CONTACT => {
                    Some(Ahead::Wall(gone, mover.collisions.wall?))
                }
                Walked::Left { .. } => Some(Ahead::Ledge(max(gone - start.size.x, 0.0))),
                _ => None,
            }
        })
    }

    /// How the character walks, if it is slow enough to stay on the ground.
    pub(crate) fn walking(&self, character: &Character<X>) -> Walking {
        let tuning = self.tuning_of(character);
        Walking { step_up: tuning.run.step_up, step_down: tuning.probe.ground, ..Walking::PLAIN }
    }

    /// Lends a mover that collides as the character does.
    pub(crate) fn feel<T>(
        &self,
        world: &World,
        character: &Character<X>,
        ignored: &[Handle],
        ask: impl FnOnce(&mut Mover) -> T,
    ) -> T {
        let values = self.values_of(character);
        let rules = Rules {
            ignored,
            passable: &values.shared.surfaces.passable,
            not_ground: &values.shared.surfaces.not_ground,
            walkable: values.walkable,
            follows_ground: values.shared.momentum.follow_ground,
            ..Rules::plain(Layers::of([character.layer]), character.up)
        };
        let (nearby, mut collisions) = (Nearby::new(), Collisions::default());
        ask(&mut Mover::new(world, &nearby, &mut collisions, rules, self.body(character)))
    }
}
