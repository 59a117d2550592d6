//! The graph as a game sees it.

use surefoot::{Character, Controller, Forecast, Vec2, World};

use super::builder::Builder;
use super::lattice::Scale;
use super::link::Link;
use super::pilot::Pilot;
use super::place::{Place, offset_of};
use super::places::View;
use super::simulation::Simulation;
use super::target::Target;

/// The graph of one level for one kind of character, shared by any number of
/// [agents](super::Agent). It is a cache: it follows whatever state of the world it is shown,
/// forward or back in time, and belongs in no snapshot.
///
/// ```
#[doc = scene!(navigation)]
/// let mut navigation = Navigation::new(&world, &controller);
/// while !navigation.advance(&world, 10_000) {
///     // Draw a frame of the loading screen.
/// }
/// assert_eq!(navigation.places().count(), 2);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Navigation<X: 'static = ()> {
    builder: Builder<X>,
    /// The copy of the world that agents look ahead in.
    rehearsal: World,
    budget: Option<u64>,
    /// The tick whose budget is spent.
    paid_in: Option<u64>,
    was_ever_complete: bool,
}

/// The way from one point to another. Agents need none: it is for drawing, and for a game's own decisions.
///
/// ```
#[doc = scene!(navigation)]
/// let path = navigation.path(&world, enemy.position(), (88.0, 16.0)).expect("it stands at a place");
/// assert!(path.arrives && path.links[0].is_airborne());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Path<'a> {
    /// The links to take, in order.
    pub links: Vec<&'a Link>,
    /// Whether it leads to the point that was asked for, and not just as near as it can.
    pub arrives: bool,
    /// Where the feet end.
    pub end: Vec2,
    /// A rough time from the middle of the first place to the middle of the last.
    pub seconds: f64,
}

impl<X: Copy> Navigation<X> {
    /// For the characters that `controller` spawns. No work is done until it is asked for.
    pub fn new(world: &World, controller: &Controller<X>) -> Self
    where
        X: Default,
    {
        let model = controller.spawn(&World::default(), Vec2::ZERO);
        Self::for_character(world, controller, model.expect("the origin is in range"))
    }

    /// For characters like `model`, a freshly spawned one that has been given abilities, modifiers,
    /// a movement set, a layer or data.
    ///
    /// ```
    #[doc = scene!(navigation)]
    /// let mut lame = controller.spawn(&world, world.spawn_point())?;
    /// lame.lose(surefoot::Abilities::JUMP);
    /// let mut on_foot = Navigation::for_character(&world, &controller, lame);
    /// assert!(on_foot.path(&world, lame.position(), (88.0, 16.0)).is_some_and(|it| !it.arrives));
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn for_character(world: &World, controller: &Controller<X>, model: Character<X>) -> Self {
        let builder = Builder::new(world, controller, model);
        Self {
            builder,
            rehearsal: world.clone(),
            budget: None,
            paid_in: None,
            was_ever_complete: false,
        }
    }

    /// For characters with the same [usual abilities](Controller::usual_abilities) and layer as this
    /// one, which may be in the middle of play.
    pub fn like(world: &World, controller: &Controller<X>, character: &Character<X>) -> Self
    where
        X: Default,
    {
        let model = controller.spawn(&World::default(), Vec2::ZERO);
        let mut model = model.expect("the origin is in range");
        let [usual, own] = [&model, character].map(|it| controller.usual_abilities(it));
        model.unlock(own - usual);
        model.lose(usual - own);
        model.set_layer(character.layer()).expect("it is a character's layer");
        Self::for_character(world, controller, model)
    }

    /// Whether it was made for characters [like](Self::like) this one, given the same controller.
    pub fn suits(&self, character: &Character<X>) -> bool {
        let species = &self.builder.species;
        let kind = |it: &Character<X>| (species.controller.usual_abilities(it), it.layer());
        kind(&species.model) == kind(character)
    }

    /// Spreads the rebuilding of the graph over several ticks. In each tick of the world, agents
    /// simulate about this many ticks for it, and use the unfinished graph meanwhile.
    ///
    /// Agents stay safe, and the same calls give the same result. But a tick that is replayed after
    /// a rollback may see a different graph, and so choose differently. With `None`, the default,
    /// the graph is rebuilt at once.
    pub fn set_budget(&mut self, ticks: Option<u64>) {
        self.budget = ticks;
    }

    /// Notes what has changed in `world`, simulates about `ticks` ticks, and gives whether the
    /// graph is complete. Shown another level, it starts afresh.
    pub fn advance(&mut self, world: &World, ticks: u64) -> bool {
        if !self.builder.forecast.is_of(world) {
            let species = &self.builder.species;
            *self = Self {
                budget: self.budget,
                ..Self::for_character(world, &species.controller, species.model)
            };
        }
        self.builder.follow(world);
        self.builder.work(ticks);
        self.was_ever_complete |= self.is_complete();
        self.is_complete()
    }

    /// [Advances](Self::advance) until it is complete.
    pub fn update(&mut self, world: &World) {
        self.advance(world, u64::MAX);
    }

    /// Whether no work is left for the world that it last saw.
    pub fn is_complete(&self) -> bool {
        self.builder.is_complete()
    }

    /// How many ticks it has simulated for the graph so far: a measure of work that needs no clock.
    pub fn ticks_simulated(&self) -> u64 {
        self.builder.steps
    }

    /// The nodes that are known so far, in no set order.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.builder.places.iter().map(|it| it.1)
    }

    /// The edges that are known so far, in no set order.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.builder.graph.all_links()
    }

    /// The quickest way between two points or, if there is none, the way to what is nearest. A
    /// point in the air means the ground under it. It is `None` if there is no place at `from`.
    pub fn path(
        &mut self,
        world: &World,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Option<Path<'_>> {
        self.keep_up(world);
        let Builder { species, forecast, places, graph, .. } = &mut self.builder;
        let view = View { world, forecast };
        let [start, target] =
            [from.into(), to.into()].map(|at| Target::new(species, places, view, at, true));
        let own_layer = start.places.iter().find(|&&id| places[id].layer == species.model.layer());
        let from = *own_layer.or(start.places.first())?;
        let direct = graph.way(places, from, &target.places);
        let arrives = direct.is_some();
        let (way, ticks) = direct.or_else(|| {
            let nearest = target.nearest_from(from, graph, places, view).id;
            graph.way(places, from, &[nearest])
        })?;
        let last = places.nearer(None, world, *way.last()?, target.point)?;
        let end = last.point + offset_of(world, places[last.id].carrier);
        let graph = &*graph;
        let links = way
            .windows(2)
            .filter_map(|pair| graph.links(pair[0]).iter().find(|it| it.to == pair[1]));
        Some(Path {
            links: links.collect(),
            arrives,
            end,
            seconds: ticks as f64 / species.scale.rate,
        })
    }

    /// Does as much of the work as the budget allows in this tick.
    #[inline]
    pub(super) fn keep_up(&mut self, world: &World) {
        let is_paid = self.paid_in.replace(world.tick()) == Some(world.tick());
        self.advance(world, self.budget.map_or(u64::MAX, |ticks| if is_paid { 0 } else { ticks }));
    }

    /// There is none until the graph has been complete once.
    pub(super) fn pilot(
        &mut self,
        world: &World,
        character: &Character<X>,
    ) -> Option<Pilot<'_, X>> {
        self.was_ever_complete.then_some(())?;
        self.rehearsal.restore(world.state()).ok()?;
        let Builder { species, forecast, places, graph, .. } = &mut self.builder;
        let sim = Simulation::new(species, places, forecast, Some(&mut self.rehearsal));
        Some(Pilot::new(sim, graph, *character))
    }

    pub(super) fn controller(&self) -> &Controller<X> {
        &self.builder.species.controller
    }

    pub(super) fn scale(&self) -> &Scale {
        &self.builder.species.scale
    }

    pub(super) fn forecast(&self) -> &Forecast {
        &self.builder.forecast
    }
}
