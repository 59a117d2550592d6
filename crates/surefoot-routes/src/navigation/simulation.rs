//! The real step, played in the forecast for the graph and in a copy of the live world for an agent.

use surefoot::{
    Abilities, Buttons, Character, Controller, Event, Forecast, Input, Rect, Report, StateId, Vec2,
    World, WorldState,
};

use super::lattice::{Footprint, Index, Scale, Span};
use super::manoeuvre::Manoeuvre;
use super::place::{Support, offset_of};
use super::places::{Id, Places, View};
use super::steering::{EXACT, Spot};
use crate::choices::Menu;

/// A kind of character.
#[derive(Clone, Debug)]
pub(super) struct Species<X: 'static> {
    pub controller: Controller<X>,
    /// Freshly spawned.
    pub model: Character<X>,
    pub scale: Scale,
    pub menu: Menu,
}

/// Running, jumping, falling and being hurt.
const PLAIN_MOVES: usize = 4;

impl<X> Species<X> {
    /// How many moves it has. A game's own count double, as nothing is known of them.
    pub fn moves(&self) -> usize {
        let described = self.controller.machine().moves(self.controller.abilities(&self.model));
        let own = usize::from(self.menu.has_own_moves) + self.menu.own_buttons.iter().count() / 2;
        (described.count() + own).max(PLAIN_MOVES)
    }

    /// Whether it may have a way to gain height in the air.
    pub fn can_rise(&self) -> bool {
        let rising = Abilities::AIR_JUMP
            | Abilities::DASH
            | Abilities::WALL_JUMP
            | Abilities::WALL_CLIMB
            | Abilities::LEDGE_HANG;
        self.menu.has_own_moves || self.controller.abilities(&self.model).intersects(rising)
    }
}

/// A moment to come back to.
#[derive(Clone, Debug)]
pub(super) enum Mark {
    Forecast(u64),
    Live(WorldState),
}

/// Between steps its world has advanced to the tick that the character takes next.
pub(super) struct Simulation<'a, X: 'static> {
    pub species: &'a Species<X>,
    pub places: &'a Places,
    pub forecast: &'a mut Forecast,
    live: Option<&'a mut World>,
    pub report: Report,
    /// Kept only in the forecast.
    pub footprint: Footprint,
    last_cell: Option<Index>,
    /// How many steps it has played.
    pub steps: u64,
}

impl<'a, X: Copy> Simulation<'a, X> {
    pub fn new(
        species: &'a Species<X>,
        places: &'a Places,
        forecast: &'a mut Forecast,
        live: Option<&'a mut World>,
    ) -> Self {
        let (report, footprint) = Default::default();
        Self { species, places, forecast, live, report, footprint, last_cell: None, steps: 0 }
    }

    #[inline]
    pub fn world(&self) -> &World {
        self.live.as_deref().unwrap_or(self.forecast.world())
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        View { world: self.world(), forecast: self.forecast }
    }

    pub fn mark(&self) -> Mark {
        match &self.live {
            Some(world) => Mark::Live(world.state().clone()),
            None => Mark::Forecast(self.world().tick()),
        }
    }

    pub fn rewind(&mut self, mark: &Mark) {
        match (mark, &mut self.live) {
            (Mark::Live(state), Some(world)) => {
                world.restore(state).expect("a mark is a state of the same level");
            }
            (&Mark::Forecast(tick), _) => self.forecast.set_tick(tick, None),
            _ => {}
        }
    }

    /// Plays a tick, and gives whether the character lives.
    #[inline]
    pub fn step(&mut self, character: &mut Character<X>, input: Input) -> bool {
        let Species { controller, scale, .. } = self.species;
        self.steps += 1;
        if let Some(world) = &mut self.live {
            controller.step_into(world, character, input, &mut self.report);
            world.apply(&self.report);
            controller.advance(world);
        } else {
            let (from, tick) = (character.position(), self.world().tick());
            let stride = character.velocity() / scale.rate;
            self.forecast
                .set_tick(tick, Some(Rect::new(from, from + stride).grown(2.0 * scale.reach)));
            controller.step_into(self.forecast.world(), character, input, &mut self.report);
            self.forecast.set_tick(tick + 1, None);
            self.tread(from, character.position());
        }
        !self.report.events().iter().any(|it| it.is_fatal())
    }

    /// Call it after giving it another footprint.
    pub fn forget_tread(&mut self) {
        self.last_cell = None;
    }

    #[inline]
    fn tread(&mut self, from: Vec2, to: Vec2) {
        let scale = &self.species.scale;
        let (first, last) = (scale.cell_at(from), scale.cell_at(to));
        if first == last && self.last_cell == Some(last) {
            return;
        }
        self.last_cell = Some(last);
        let spans = match self.report.events().iter().any(|it| matches!(it, Event::Teleported(_))) {
            true => [Span([first; 2]), Span([last; 2])],
            false => [scale.cells(Rect::new(from, to)), Span([last; 2])],
        };
        spans.into_iter().flat_map(Span::iter).for_each(|cell| self.footprint.add(cell));
    }

    #[inline]
    pub fn support(&self, character: &Character<X>) -> Option<Support> {
        Support::of(&self.species.controller, character)
    }

    #[inline]
    pub fn locate(&self, character: &Character<X>) -> Option<Id> {
        let support = self.support(character)?;
        self.places.locate(self.view(), character.position(), support, character.layer())
    }

    /// How many uses of its moves a character has spent.
    pub fn spent(&self, character: &Character<X>) -> u32 {
        let controller = &self.species.controller;
        let (at, abilities) = (controller.situation(character), controller.abilities(character));
        controller.machine().moves(abilities).map(|it| u32::from(it.spent(&at))).sum()
    }

    /// Whether it can do all that its place's links ask. A ladder gives no dash back, for one.
    #[inline]
    pub fn is_fresh(&self, character: &Character<X>) -> bool {
        character.is_grounded() || self.spent(character) == 0
    }

    /// The feet in the frame of a place.
    pub fn feet_at(&self, id: Id, character: &Character<X>) -> Vec2 {
        character.position() - offset_of(self.world(), self.places[id].carrier)
    }

    /// The spot of a place that is nearest to the feet.
    pub fn spot_at(&self, id: Id, character: &Character<X>) -> Spot {
        let place = &self.places[id];
        Spot::on(place, place.nearest(self.feet_at(id, character)))
    }

    /// Steers for a tick, and gives how far the feet went in the spot's frame, if it lives.
    pub fn steer(&mut self, character: &mut Character<X>, spot: &Spot, limit: f64) -> Option<f64> {
        let before = spot.feet(self.world(), character);
        let input = spot.input(&self.species.controller, self.world(), character, limit);
        self.step(character, input).then(|| spot.feet(self.world(), character).distance(before))
    }

    /// Puts a new character on a spot, and lets it take hold. It may end up elsewhere.
    pub fn put(&mut self, spot: &Spot, layer: u8) -> Option<Character<X>> {
        let mut character = self.species.model;
        let offset = spot.carrier.and_then(|it| self.world().pose(it)).map(|it| it.offset);
        character.set_layer(layer).ok()?;
        character.teleport(spot.point + offset.unwrap_or_default()).ok()?;
        let ladder = spot.support == Support::Ladder;
        for tick in 0..=self.species.scale.ticks(0.1) + 1 {
            let hold = if tick % 2 == 0 { Buttons::UP } else { Buttons::DOWN };
            if !self.step(&mut character, if ladder { hold.into() } else { Input::NONE }) {
                break;
            } else if self.support(&character) == Some(spot.support) {
                return Some(character);
            }
        }
        None
    }

    /// Steers to a spot, until it is at rest there or, if it `passes`, about to pass it. It gives
    /// the ticks that this takes, unless the character dies, falls or is held up on the way.
    pub fn approach(&mut self, character: &mut Character<X>, spot: &Spot) -> Option<u16> {
        let scale = self.species.scale;
        let (mut still, mut aloft) = (0, 0);
        let mut stride = character.own_velocity().length() / scale.rate;
        // A ladder is climbed in whole steps.
        let near = if spot.support == Support::Ground { EXACT } else { scale.body.x / 12.0 };
        for ticks in 0..scale.ticks(10.0).min(u16::MAX.into()) as u16 {
            let left = spot.left(self.world(), character).length();
            let is_there = match spot.passes {
                true => left <= stride.max(near),
                false => left <= near && stride * scale.rate < scale.body.x / 4.0,
            };
            if is_there || still > scale.ticks(0.05) {
                return (is_there || left < scale.body.x / 2.0).then_some(ticks);
            }
            stride = self.steer(character, spot, f64::MAX)?;
            still = if stride * scale.rate < scale.body.x / 24.0 { still + 1 } else { 0 };
            aloft = if self.support(character).is_none() { aloft + 1 } else { 0 };
            if aloft > scale.ticks(0.25) {
                break;
            }
        }
        None
    }

    /// Plays `manoeuvre`, and holds its last input a while longer if need be, until the character
    /// is at a place that is `wanted`. It gives that place and what was played.
    pub fn play(
        &mut self,
        character: &mut Character<X>,
        manoeuvre: &Manoeuvre,
        wanted: impl Fn(Id) -> bool,
        mut passed: impl FnMut(&Character<X>),
    ) -> Option<(Id, Manoeuvre)> {
        let (mut played, count) = (Manoeuvre::default(), manoeuvre.len());
        for (number, (choice, ticks)) in (1..).zip(manoeuvre.steps()) {
            let slack = if number == count { self.species.scale.ticks(0.4) } else { 0 };
            for _ in 0..u32::from(ticks) + slack {
                if !played.push(choice) || !self.step(character, choice.input()) {
                    return None;
                }
                passed(character);
                let here = self.locate(character).filter(|&id| wanted(id));
                if let Some(id) = here.filter(|_| self.is_fresh(character)) {
                    return Some((id, played));
                }
            }
        }
        None
    }

    /// Brakes from where the character is at the place `id`. If it keeps its hold and stops at a
    /// place, it gives that place and the ticks that this takes.
    pub fn stop(&mut self, mut character: Character<X>, id: Id) -> Option<(Id, u16)> {
        let (spot, scale) = (self.spot_at(id, &character), self.species.scale);
        let mut unsettled = 0;
        for ticks in 1..=scale.ticks(4.0) as u16 {
            let before = character.own_velocity();
            let stride = self.steer(&mut character, &spot, f64::MAX)?;
            self.support(&character)?;
            let has_stopped =
                stride * scale.rate < scale.body.x || before.dot(character.own_velocity()) < 0.0;
            // Any other state may still end badly, as a roll does that stands up into spikes.
            let is_plain = matches!(
                character.state(),
                StateId::IDLE | StateId::RUN | StateId::LADDER | StateId::SWIM
            );
            unsettled += u32::from(has_stopped && !is_plain);
            let is_settled = has_stopped && (is_plain || unsettled > scale.ticks(0.25));
            if let Some(end) = is_settled.then(|| self.locate(&character)).flatten() {
                return Some((end, ticks));
            }
        }
        None
    }
}
