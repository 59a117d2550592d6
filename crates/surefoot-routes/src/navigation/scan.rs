//! Finds the places of one sector or one moving platform. Geometry only suggests where to try: a
//! character is put there, and walked both ways with the real step.

use surefoot::{
    Abilities, Character, Event, Handle, Input, Layers, Object, Rect, Role, Vec2, World, vec2,
};

use super::lattice::{Index, Span};
use super::place::{Place, Support, nearest_between};
use super::places::Home;
use super::simulation::{Mark, Simulation};
use super::steering::Spot;
use super::timed::{self, Lane};

pub(super) fn places_of<X: Copy>(
    sim: &mut Simulation<X>,
    home: Home,
    layers: Layers,
) -> Vec<Place> {
    let scale = sim.species.scale;
    let mut scan = Scan { sim, lanes: Vec::new(), found: Vec::new(), layer: 0, home };
    let seeds = match home {
        Home::Sector(sector) => {
            let bounds = scale.bounds(Span([sector; 2]));
            scan.lanes = timed::lanes(scan.sim.forecast, &scale, bounds.grown(scale.reach));
            scan.sim.forecast.set_tick(1, Some(bounds.grown(2.0 * scale.reach)));
            scan.still_seeds(bounds.grown(scale.body.x))
        }
        Home::Carrier(handle) => scan.carried_seeds(handle),
    };
    for layer in layers.iter() {
        scan.layer = layer;
        for seed in &seeds {
            let place = scan.grow(seed);
            scan.found.extend(place);
        }
    }
    let found = std::mem::take(&mut scan.found);
    found.into_iter().filter_map(|place| scan.rideable(place)).collect()
}

/// Whether a place could be within `bounds`.
pub(super) fn may_have_places(world: &World, bounds: Rect) -> bool {
    let mut found = false;
    world.visit_surfaces(bounds, |[from, to], _| found |= Rect::new(from, to).touches(bounds));
    if !found {
        world.visit_placed(bounds, |it| {
            found |=
                matches!(it.object.role, Role::Water | Role::Ladder) && it.bounds().touches(bounds);
        });
    }
    found
}

struct Scan<'s, 'a, X: 'static> {
    sim: &'s mut Simulation<'a, X>,
    home: Home,
    lanes: Vec<Lane>,
    found: Vec<Place>,
    layer: u8,
}

impl<X: Copy> Scan<'_, '_, X> {
    fn still_seeds(&mut self, bounds: Rect) -> Vec<Spot> {
        let species = self.sim.species;
        let (body, abilities) = (species.scale.body, species.controller.abilities(&species.model));
        let (mut seeds, mut edges) = (Vec::new(), Vec::new());
        let mut add = |support, point: Vec2| {
            seeds.extend(bounds.contains(point).then(|| Spot {
                point,
                support,
                ..Spot::default()
            }));
        };
        let world = self.sim.world();
        world.visit_surfaces(bounds, |ends, owner| {
            edges.extend(world.object(owner).filter(|it| !it.moves()).map(|_| ends));
        });
        world.visit_placed(bounds.grown(body.y), |zone| {
            let Rect { min, max } = zone.bounds();
            let (columns, rows, support) = match zone.object.role {
                _ if zone.object.moves() || timed::is_fleeting(zone.object) => return,
                Role::Ladder if abilities.contains(Abilities::LADDER) => {
                    (2.0 * body.x, [max.y - body.y / 4.0, body.y / 2.0], Support::Ladder)
                }
                // The top row floats just under the surface.
                Role::Water if abilities.contains(Abilities::SWIM) => {
                    (1.5 * body.x, [max.y - 0.55 * body.y, body.y], Support::Water)
                }
                _ => return,
            };
            let gap = (max.x - min.x) / ((max.x - min.x) / columns).ceil();
            let (left, right) = (min.x.max(bounds.min.x), max.x.min(bounds.max.x));
            let (low, high) = ((min.y - body.y / 2.0).max(bounds.min.y), rows[0].min(bounds.max.y));
            for x in lattice(min.x + gap / 2.0, gap, left, right) {
                lattice(rows[0], rows[1], low, high).for_each(|y| add(support, vec2(x, y)));
            }
        });
        let has_gravity = self.has_gravity_zones(bounds);
        for ends in edges {
            self.ground_seeds(ends, bounds, has_gravity, |point| add(Support::Ground, point));
        }
        sorted(seeds)
    }

    fn carried_seeds(&mut self, carrier: Handle) -> Vec<Spot> {
        let object = self.sim.forecast.object(carrier);
        let Some(object) = object.filter(|it| it.moves() && !timed::is_fleeting(it)) else {
            return Vec::new();
        };
        let (range, mut edges, mut seeds) = (timed::range(object), Vec::new(), Vec::new());
        self.sim.forecast.set_tick(1, None);
        let world = self.sim.world();
        let Some(placed) = world.placed(carrier).filter(|it| it.pose.turn == Vec2::X) else {
            return Vec::new();
        };
        let (bounds, offset) =
            (placed.bounds().grown(self.sim.species.scale.reach), placed.pose.offset);
        world
            .visit_surfaces(bounds, |ends, owner| edges.extend((owner == carrier).then_some(ends)));
        let has_gravity = self.has_gravity_zones(range);
        for ends in edges {
            self.ground_seeds(ends, bounds, has_gravity, |point| {
                seeds.push(Spot {
                    point: point - offset,
                    carrier: Some(carrier),
                    ..Spot::default()
                });
            });
        }
        sorted(seeds)
    }

    fn has_gravity_zones(&self, bounds: Rect) -> bool {
        let (mut found, bounds) = (false, bounds.grown(self.sim.species.scale.reach));
        self.sim.world().visit_placed(bounds, |it| {
            found |= matches!(it.object.role, Role::Gravity(_) | Role::GravityWell { .. })
                && it.bounds().touches(bounds);
        });
        found
    }

    /// Points on an edge, lifted so that the body rests on it. They lie on one lattice, so they do
    /// not depend on how far the edge goes on.
    fn ground_seeds(
        &mut self,
        [from, to]: [Vec2; 2],
        bounds: Rect,
        has_gravity: bool,
        mut add: impl FnMut(Vec2),
    ) {
        let (width, way) = (self.sim.species.scale.body.x, (to - from).normalize_or_zero());
        let usual = self.sim.species.model.up();
        if way.right().dot(usual) < 0.3 && !has_gravity {
            return;
        }
        let axis = if way.x.abs() >= way.y.abs() { Vec2::X } else { Vec2::Y };
        let [first, last] = [from, to].map(|end| end.dot(axis));
        let low = first.min(last).max(bounds.min.dot(axis));
        let high = first.max(last).min(bounds.max.dot(axis));
        let along = lattice(0.0, width / 3.0, low, high)
            .map(|at| from + way * ((at - first) / way.dot(axis)));
        let short = (from.distance(to) < width).then(|| from.lerp(to, 0.5));
        for point in along.chain(short).filter(|&point| bounds.contains(point)) {
            let up =
                if has_gravity { self.up_at(point + way.right() * (width / 2.0)) } else { usual };
            let upright = way.right().dot(up);
            if upright >= 0.3 {
                add(point + up * (width / 2.0 * way.dot(up).abs() / upright));
            }
        }
    }

    fn up_at(&mut self, point: Vec2) -> Vec2 {
        let mut character = self.sim.species.model;
        self.sim.rewind(&Mark::Forecast(1));
        character.teleport(point).ok();
        self.sim.step(&mut character, Input::NONE);
        character.up()
    }

    fn is_taken(&self, spot: &Spot, point: Vec2, share: f64) -> bool {
        let tolerance = share * spot.support.tolerance(self.sim.species.scale.body);
        self.found.iter().any(|place| {
            (place.support, place.layer) == (spot.support, self.layer)
                && place.nearest(point).distance(point) <= tolerance
        })
    }

    /// The place around a seed.
    fn grow(&mut self, seed: &Spot) -> Option<Place> {
        if self.is_taken(seed, seed.point, 1.0) {
            return None;
        }
        let (character, feet) = self.enter(seed, seed.point)?;
        let sector = self.sim.species.scale.sector_at(feet);
        if matches!(self.home, Home::Sector(own) if own != sector) || self.is_taken(seed, feet, 1.0)
        {
            return None;
        }
        // There, back, and there again: what is left can be walked both ways.
        let (mut line, mut grip) = (self.trail(character, seed, sector, 1.0).0, 1.0);
        for way in [-1.0, 1.0] {
            // At the border of a gravity zone, one who is put on the very end may fall off it.
            let near = self.sim.species.scale.body.x / 2.0;
            let mut enter =
                |&end: &Vec2| self.enter(seed, end).filter(|it| it.1.distance(end) < near);
            let (character, _) = line.iter().rev().find_map(&mut enter)?;
            (line, grip) = self.trail(character, seed, sector, way);
        }
        let line = simplified(&line, self.sim.species.scale.body.x / 24.0);
        let place = Place::new(seed.support, self.layer, seed.carrier, grip, line);
        self.can_rest_at(&place, place.centre, self.sim.species.scale.ticks(0.25)).then_some(place)
    }

    fn enter(&mut self, seed: &Spot, point: Vec2) -> Option<(Character<X>, Vec2)> {
        self.sim.rewind(&Mark::Forecast(1));
        let character = self.sim.put(&Spot { point, ..*seed }, self.layer)?;
        self.footing(&character, seed)?;
        Some((character, seed.feet(self.sim.world(), &character)))
    }

    /// The feet's path one way, up to a little before it stops being safe, and the least grip on it.
    fn trail(
        &mut self,
        mut character: Character<X>,
        seed: &Spot,
        sector: Index,
        way: f64,
    ) -> (Vec<Vec2>, f64) {
        let (scale, first_up) = (self.sim.species.scale, character.up());
        let mut line = vec![seed.feet(self.sim.world(), &character)];
        let (mut grip, mut still) = (self.footing(&character, seed).unwrap_or(1.0), 0);
        let limit = scale.body.x / 6.0 * scale.rate;
        for _ in 0..scale.ticks(30.0) {
            let (last, up) = (line[line.len() - 1], character.up());
            let ahead = match seed.support {
                Support::Ladder => last + up * (way * scale.cell),
                Support::Water => {
                    last + up * (line[0] - last).dot(up) + up.right() * (way * scale.cell)
                }
                Support::Ground => last + up.right() * (way * scale.cell),
            };
            let spot = Spot { point: ahead, grip: grip as f32, passes: true, ..*seed };
            let lives = self.sim.steer(&mut character, &spot, limit).is_some();
            let feet = seed.feet(self.sim.world(), &character);
            let goes_on = lives
                && scale.sector_at(feet) == sector
                && character.up().dot(first_up) > 0.7
                && !self.is_taken(seed, feet, 0.5);
            let Some(footing) = self.footing(&character, seed).filter(|_| goes_on) else {
                // A jump over spikes needs room to rise.
                let margin = scale.body.x * if lives { 0.125 } else { 0.35 };
                let clear = line.iter().rposition(|point| point.distance(last) >= margin);
                line.truncate(clear.unwrap_or(0) + 1);
                break;
            };
            grip = grip.min(footing);
            if (feet - last).dot(ahead - last) > scale.cell * 1e-3 {
                line.push(feet);
                still = 0;
            } else if still > scale.ticks(0.1) {
                break;
            }
            still += 1;
        }
        (line, grip)
    }

    /// The grip under a character that could stay as the latest step left it.
    fn footing(&self, character: &Character<X>, seed: &Spot) -> Option<f64> {
        let sim = &*self.sim;
        let is_launch = |it: &Event| matches!(it, Event::Launched(_));
        // One who is put in a teleporter stays, but none can walk there.
        let teleports = |zone: Handle| sim.world().object(zone)?.mechanism.as_ref()?.teleport;
        let body = sim.species.controller.body(character);
        let (whole, feet) = (body.bounds().grown(-0.05), body.feet + body.up * 0.5);
        let feet = Rect::new(
            feet - body.up.right() * (body.size.x / 2.0),
            feet + body.up.right() * (body.size.x / 2.0),
        );
        let is_in = |lane: &Lane| {
            lane.layers.contains(self.layer)
                && lane.bounds.touches(if lane.only_feet { feet } else { whole })
        };
        if sim.support(character) != Some(seed.support)
            || character.layer() != self.layer
            || sim.report.events().iter().any(is_launch)
            || sim.report.zones().any(|zone| teleports(zone).is_some())
            || self.lanes.iter().any(is_in)
        {
            return None;
        }
        let ground = sim.report.contacts().iter().filter(|it| it.normal.dot(body.up) > 0.1);
        let mut ground =
            ground.filter_map(|it| Some((it.object, sim.world().object(it.object)?))).peekable();
        if seed.support != Support::Ground || ground.peek().is_none() {
            return Some(1.0);
        }
        let lasts = |(handle, object): &(Handle, &Object)| {
            !timed::is_fleeting(object) && object.moves().then_some(*handle) == seed.carrier
        };
        ground.filter(lasts).map(|it| it.1.friction.min(1.0)).reduce(f64::min)
    }

    fn can_rest_at(&mut self, place: &Place, point: Vec2, ticks: u32) -> bool {
        let (spot, width) = (Spot::on(place, point), self.sim.species.scale.body.x);
        self.layer = place.layer;
        let Some((mut character, _)) = self.enter(&spot, point) else { return false };
        let stays = (0..ticks).all(|_| {
            self.sim.steer(&mut character, &spot, f64::MAX).is_some()
                && self.sim.support(&character) == Some(place.support)
                && spot.left(self.sim.world(), &character).length() < width / 2.0
        });
        stays && (place.carrier.is_some() || character.velocity().length() < width)
    }

    /// The longest part of a place on a platform that can be ridden all the way round.
    fn rideable(&mut self, place: Place) -> Option<Place> {
        let Some(carrier) = place.carrier else { return Some(place) };
        let scale = self.sim.species.scale;
        let round = timed::period(self.sim.forecast.object(carrier)?, &scale) as u32 + 1;
        let spots = place.spots(scale.body.x).into_iter();
        let spots: Vec<_> = spots.map(|at| (at, self.can_rest_at(&place, at, round))).collect();
        let safe = spots.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1);
        let longest = safe.max_by_key(|run| run.len())?;
        if longest.len() < spots.len() {
            let line = longest.iter().map(|spot| spot.0).collect();
            return Some(Place::new(place.support, place.layer, place.carrier, place.grip, line));
        }
        Some(place)
    }
}

/// The values `origin + n × gap` from `low` to `high`.
fn lattice(origin: f64, gap: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    let (first, last) =
        (((low - origin) / gap).ceil() as i64, ((high - origin) / gap).floor() as i64);
    (first..=last).map(move |count| origin + count as f64 * gap)
}

/// The broad phase gives edges in an order that depends on the history of edits.
fn sorted(mut seeds: Vec<Spot>) -> Vec<Spot> {
    seeds.sort_by(|one, other| {
        let (a, b) = (one.point, other.point);
        (one.support as u8)
            .cmp(&(other.support as u8))
            .then(b.y.total_cmp(&a.y))
            .then(a.x.total_cmp(&b.x))
    });
    seeds
}

/// Without the points that lie within `tolerance` of the line through those that are kept.
fn simplified(line: &[Vec2], tolerance: f64) -> Vec<Vec2> {
    let (mut kept, mut from) = (vec![line[0]], 0);
    for to in 2..line.len() {
        let strays = |&point: &Vec2| {
            nearest_between(line[from], line[to], point).distance(point) > tolerance
        };
        if line[from + 1..to].iter().any(strays) {
            from = to - 1;
            kept.push(line[from]);
        }
    }
    kept.extend(line[1..].last());
    kept
}
