//! Chooses an agent's next leg. The graph only proposes: a leg is taken once the real step has
//! played it in a copy of the live world, from the character exactly as it is.

use std::sync::Arc;

use surefoot::{Character, Vec2};

use super::explorer::{Explorer, allowance};
use super::graph::{Graph, NO_WAY};
use super::leg::Leg;
use super::link::Link;
use super::place::{Support, offset_of};
use super::places::Id;
use super::simulation::{Mark, Simulation};
use super::steering::{Spot, pace};
use super::target::Target;
use crate::choices::Touching;

/// How long an agent goes on before it looks where its target is now, in seconds.
pub(super) const REACTION: f64 = 0.125;

/// Where an agent is heading.
pub(super) struct Course {
    /// The ticks from each place.
    pub costs: Arc<[u32]>,
    /// The target or, if there is no way to that, the nearest point to it.
    pub point: Vec2,
    pub arrives: bool,
    /// Changes when the place that it heads for does.
    pub key: u64,
}

pub(super) struct Pilot<'a, X: 'static> {
    pub sim: Simulation<'a, X>,
    pub graph: &'a mut Graph,
    pub character: Character<X>,
    /// The place that it is at.
    pub here: Option<Id>,
    now: Mark,
}

impl<'a, X: Copy> Pilot<'a, X> {
    pub fn new(sim: Simulation<'a, X>, graph: &'a mut Graph, character: Character<X>) -> Self {
        Self { here: sim.locate(&character), now: sim.mark(), sim, graph, character }
    }

    /// The character, in a simulation that is back at the present.
    fn afresh(&mut self) -> Character<X> {
        self.sim.rewind(&self.now);
        self.character
    }

    pub fn tick(&mut self) -> u64 {
        self.afresh();
        self.sim.world().tick()
    }

    pub fn check(&mut self, leg: Leg) -> Option<Leg> {
        let character = self.afresh();
        leg.checked(&mut self.sim, character)
    }

    pub fn course(&mut self, point: Vec2, on_platforms: bool) -> Course {
        self.afresh();
        let (places, view) = (self.sim.places, self.sim.view());
        let target = Target::new(self.sim.species, places, view, point, on_platforms);
        let costs = self.graph.costs_to(&target.places);
        match self.here.filter(|&here| costs[here as usize] == NO_WAY) {
            None => {
                let key = target.places.iter().fold(0, |all, &id| all ^ places[id].key());
                Course { costs, point: target.point, arrives: true, key }
            }
            Some(here) => {
                let nearest = target.nearest_from(here, self.graph, places, view);
                let point = nearest.point + offset_of(view.world, places[nearest.id].carrier);
                let (costs, key) = (self.graph.costs_to(&[nearest.id]), places[nearest.id].key());
                Course { costs, point, arrives: false, key }
            }
        }
    }

    /// The spot of `here` that is nearest to `point`, and how far the feet are from it.
    pub fn spot_for(&mut self, here: Id, point: Vec2) -> (Spot, f64) {
        let (character, place) = (self.afresh(), &self.sim.places[here]);
        let point = point - offset_of(self.sim.world(), place.carrier);
        let spot = Spot::on(place, place.nearest(point));
        (spot, spot.left(self.sim.world(), &character).length())
    }

    /// Steers toward a spot for this many ticks.
    pub fn steer(&mut self, spot: Spot, ticks: u32) -> Option<Leg> {
        self.check(Leg { spot, steering: ticks as u16, ..Leg::default() })
    }

    /// Stays where it is for this many ticks, or for as long as stopping takes.
    pub fn stay(&mut self, here: Id, ticks: u32) -> Option<Leg> {
        let character = self.afresh();
        let spot = self.sim.spot_at(here, &character);
        let (_, stop) = self.sim.stop(character, here)?;
        self.steer(spot, ticks.max(stop.into()))
    }

    /// The numbers of the links that lead nearer, the most promising first. The graph counts from
    /// the middles of places, and this from where the character is and would land.
    pub fn ranked_links(&mut self, here: Id, course: &Course) -> Vec<usize> {
        let character = self.afresh();
        let (sim, cost) = (&self.sim, |id: Id| course.costs[id as usize]);
        let species = sim.species;
        let ticks_per_pixel = |id: Id| {
            species.scale.rate / pace(&species.controller, &species.model, sim.places[id].support)
        };
        let onward = |link: &Link| {
            let (slowness, place) = (ticks_per_pixel(link.to), &sim.places[link.to]);
            if cost(link.to) == 0 {
                let target = course.point - offset_of(sim.world(), place.carrier);
                return link.landing.distance(target) * slowness;
            }
            let (centre, next) = (place.centre, self.graph.links(link.to).iter());
            let via = |next: &Link| {
                let detour = link.landing.distance(next.exit()) - centre.distance(next.exit());
                detour * slowness + f64::from(next.cost) + f64::from(cost(next.to))
            };
            next.filter(|next| cost(next.to) < cost(link.to)).map(via).fold(f64::MAX, f64::min)
        };
        let (feet, slowness) = (sim.feet_at(here, &character), ticks_per_pixel(here));
        let links = self.graph.links(here).iter().enumerate();
        let mut ranked: Vec<(f64, usize)> = links
            .filter(|it| cost(it.1.to) < cost(here))
            .map(|(at, link)| {
                (feet.distance(link.exit()) * slowness + f64::from(link.effort) + onward(link), at)
            })
            .collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        ranked.into_iter().map(|it| it.1).collect()
    }

    /// A link as a leg. `in_stride` takes off in passing; otherwise it stops at the start first, and
    /// takes the whole run-up.
    pub fn take(
        &mut self,
        here: Id,
        number: usize,
        in_stride: bool,
        course: &Course,
    ) -> Option<Leg> {
        let (mut character, places) = (self.afresh(), self.sim.places);
        let link = &self.graph.links(here)[number];
        let mut spot = Spot { passes: in_stride, ..Spot::on(&places[here], link.start) };
        let mut manoeuvre = link.manoeuvre;
        if let Some(take_off) = link.take_off.filter(|_| in_stride) {
            (spot.point, manoeuvre) = (take_off, manoeuvre.rest());
        }
        let steering = self.sim.approach(&mut character, &spot)?;
        let is_as_good = |id: Id| course.costs[id as usize] <= course.costs[link.to as usize];
        let (end, manoeuvre) = self.sim.play(&mut character, &manoeuvre, is_as_good, |_| {})?;
        // Sliding on to a place that is no nearer would start it all over.
        let (stop, _) = self.sim.stop(character, end)?;
        let is_nearer = course.costs[stop as usize] < course.costs[here as usize];
        is_nearer.then(|| Leg { spot, steering, manoeuvre, end: places[end].key() })
    }

    /// Goes to the start of a link and stops. The leg is over already if it is there.
    pub fn line_up(&mut self, here: Id, number: usize) -> Option<Leg> {
        let mut character = self.afresh();
        let spot = Spot::on(&self.sim.places[here], self.graph.links(here)[number].start);
        let steering = self.sim.approach(&mut character, &spot)?;
        let end = self.sim.locate(&character)?;
        self.sim.stop(character, end).map(|_| Leg { spot, steering, ..Leg::default() })
    }

    /// Whether something stops it from getting to a spot of its own place.
    pub fn is_held_up(&mut self, spot: Spot) -> bool {
        let mut character = self.afresh();
        self.sim.approach(&mut character, &Spot { passes: true, ..spot }).is_none()
    }

    /// A way of its own over what holds it up, to where it can walk to `spot` from.
    pub fn get_past(&mut self, here: Id, spot: Spot) -> Option<Leg> {
        self.improvise(None, 2, |sim, id, mut character| {
            (id == here && sim.approach(&mut character, &spot).is_some()).then_some(0)
        })
    }

    /// A way of its own to a place that is nearer than `here`. If it has spent what the links need,
    /// any place will do that gives that back.
    pub fn get_on(&mut self, here: Id, course: &Course) -> Option<Leg> {
        let bound =
            if self.sim.is_fresh(&self.character) { course.costs[here as usize] } else { NO_WAY };
        self.improvise(Some(here), 1, |_, id, _| {
            Some(course.costs[id as usize]).filter(|&cost| cost < bound)
        })
    }

    /// A way to safety, and if possible to a place from which the course goes on.
    pub fn recover(&mut self, course: Option<&Course>) -> Option<Leg> {
        let costs = course.map(|it| &*it.costs).filter(|costs| costs.contains(&0));
        self.improvise(None, 2, |_, id, _| Some(costs.map_or(0, |costs| costs[id as usize])))
    }

    /// Searches from the character as it is, and again more closely if need be. `cost` is `None` for
    /// an arrival that will not do, and [`NO_WAY`] for one that is only a last resort.
    fn improvise(
        &mut self,
        home: Option<Id>,
        closest: u8,
        cost: impl Fn(&mut Simulation<X>, Id, Character<X>) -> Option<u32>,
    ) -> Option<Leg> {
        let mut best: Option<(u64, Leg)> = None;
        for closeness in 0..=closest {
            let character = self.afresh();
            let mut explorer = Explorer::new(&self.sim, home, closeness);
            explorer.start(&self.sim, character, Touching::UNKNOWN);
            let until = self.sim.steps + (allowance(&self.sim) << (1 + closeness));
            let mut goes_on = true;
            while goes_on && self.sim.steps < until {
                goes_on = explorer.expand(&mut self.sim, |sim, id, attempt| {
                    let (mark, character, manoeuvre) =
                        (sim.mark(), attempt.character, attempt.manoeuvre);
                    let total = cost(sim, id, character)
                        .map(|cost| u64::from(cost) + u64::from(manoeuvre.ticks()));
                    sim.rewind(&mark);
                    let Some(total) = total else { return home.is_some() };
                    if best.is_some_and(|it| it.0 <= total) {
                        return true;
                    }
                    let stops = sim.stop(character, id).is_some();
                    sim.rewind(&mark);
                    let leg = Leg { manoeuvre, end: sim.places[id].key(), ..Leg::default() };
                    best = stops.then_some((total, leg)).or(best);
                    stops
                });
                if let Some((_, leg)) = best.filter(|it| it.0 < NO_WAY.into()) {
                    return Some(leg);
                }
            }
        }
        best.map(|it| it.1)
    }

    /// When nothing is safe, it lets go of the controls and looks again soon.
    pub fn give_up(&mut self) -> Leg {
        let mut leg = Leg::default();
        let is_held = self.sim.support(&self.character).is_some_and(|it| it != Support::Water);
        for _ in 0..self.sim.species.scale.ticks(if is_held { 0.5 } else { 0.15 }) {
            leg.manoeuvre.push(Default::default());
        }
        leg
    }
}
