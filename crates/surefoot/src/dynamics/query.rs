//! Questions that a game asks of the world, and the bare mover.

use crate::mover::{Collisions, Flying, Mover, Nearby, Rules, meets, overlaps, sweeps_into};
use crate::{Body, Handle, Hit, Layers, World};
use crate::{Contact, MAX_COORDINATE, Vec2};

/// The result of [`Query::slide`].
///
/// ```
#[doc = scene!()]
/// let bat = Body::new((24.0, 20.0), (8.0, 8.0));
/// let slid = world.query(0).slide(bat, (30.0, -60.0), 0.5);
/// assert!(slid.contact.is_some() && slid.velocity.y == 0.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the box ended.
    pub body: Body,
    /// What collisions left of the velocity.
    pub velocity: Vec2,
    /// The first thing that it hit.
    pub contact: Option<Contact>,
}

/// Ray, shape and overlap queries on one physics layer. Values that are not finite or are far
/// outside [`MAX_COORDINATE`] meet nothing.
///
/// ```
/// use surefoot::World;
///
/// let world = World::from_ascii("..#\n###", 16.0)?;
/// let hit = world.query(0).ray((8.0, 24.0), (100.0, 24.0)).expect("there is a wall");
/// assert_eq!(hit.distance, 24.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    world: &'a World,
    layers: Layers,
    up: Vec2,
}

impl World {
    /// Asks about the objects on a physics layer.
    pub fn query(&self, layer: u8) -> Query<'_> {
        Query { world: self, layers: Layers::of([layer]), up: Vec2::Y }
    }
}

impl Query<'_> {
    /// Sets the direction from which one-ways block. It is the y axis unless given.
    #[must_use]
    pub fn with_up(self, up: impl Into<Vec2>) -> Self {
        Self { up: up.into().normalize_or_zero(), ..self }
    }

    /// The first solid on the line from `from` to `to`.
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Hit> {
        let from = from.into();
        let delta = to.into() - from;
        self.with_mover(Body::new(from, (0.0, 0.0)), delta, |mover| {
            mover.hit(mover.ray(from, delta, |_| true), delta)
        })?
    }

    /// The first solid that `body` meets when moved by `delta`.
    pub fn sweep(&self, body: Body, delta: impl Into<Vec2>) -> Option<Hit> {
        let delta = delta.into();
        self.with_mover(body, delta, |mover| mover.hit(mover.cast(&body, delta), delta))?
    }

    /// Whether `body` overlaps anything that blocks from every side.
    pub fn overlaps_solid(&self, body: Body) -> bool {
        self.with_mover(body, Vec2::ZERO, |mover| !mover.fits(&body)).unwrap_or(false)
    }

    /// The solids, one-ways and zones that `body` overlaps, in the order of their handles.
    pub fn overlapping(&self, body: Body) -> Vec<Handle> {
        let mut found = Vec::new();
        self.with_mover(body, Vec2::ZERO, |mover| {
            mover.visit_edges(body.bounds(), |edge| {
                found.extend(overlaps(&body, edge, 2.0).then_some(edge.owner))
            });
            self.world.visit_solids_at(body.centre(), |entry| found.push(entry.handle));
            mover.visit_zones(body.bounds(), |zone| {
                found.extend(meets(&body, zone, self.world.pose_now(zone)).then_some(zone.handle))
            });
        });
        found.retain(|&handle| self.world.entry(handle).object.layers.meets(self.layers));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The zones that `body` touches anywhere along a move by `delta`, in the order of their handles.
    pub fn zones_along(&self, body: Body, delta: impl Into<Vec2>) -> Vec<Handle> {
        let (delta, mut found) = (delta.into(), Vec::new());
        self.with_mover(body, delta, |mover| {
            mover.visit_zones(body.bounds().swept(delta), |zone| {
                found.extend(
                    sweeps_into(&body, delta, zone, self.world.pose_now(zone)).map(|_| zone.handle),
                );
            });
        });
        found.sort_unstable();
        found
    }

    /// Move-and-slide for projectiles and flyers: moves `body` at `velocity` for `seconds`, sliding
    /// along whatever it hits. No gravity acts.
    pub fn slide(&self, body: Body, velocity: impl Into<Vec2>, seconds: f64) -> Slide {
        let velocity = velocity.into();
        let slid = self.with_mover(body, velocity * seconds, |mover| {
            mover.get_clear(&Default::default(), false);
            // Following the ground is the policy that takes nothing but the part into a surface.
            mover.rules.follows_ground = true;
            let mut local = velocity.to_local(self.up);
            mover.fly(local * seconds, &mut local, || Flying { lands: false, ..Flying::PLAIN });
            Slide {
                body: mover.body,
                velocity: local.to_world(self.up),
                contact: mover.collisions.contacts.first().copied(),
            }
        });
        slid.unwrap_or(Slide { body, velocity: Vec2::ZERO, contact: None })
    }

    fn with_mover<T>(
        &self,
        body: Body,
        delta: Vec2,
        ask: impl FnOnce(&mut Mover) -> T,
    ) -> Option<T> {
        let sane = [body.feet, body.size, body.up, delta]
            .iter()
            .all(|vector| vector.within(4.0 * MAX_COORDINATE));
        let (nearby, mut collisions) = (Nearby::new(), Collisions::default());
        sane.then(|| {
            ask(&mut Mover::new(
                self.world,
                &nearby,
                &mut collisions,
                Rules::plain(self.layers, self.up),
                body,
            ))
        })
    }
}
