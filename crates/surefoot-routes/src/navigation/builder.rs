//! Keeps the graph in step with a world: what a change has made stale, and the work that is left.
//!
//! A sector's places follow from the forecast near it, and a place's links from the forecast and
//! the places along the paths that its survey tried. So the finished graph does not depend on the
//! order of the work, or on what the world was before.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use surefoot::{
    Abilities, Character, Controller, Forecast, Handle, Layers, Object, Rect, Role, World,
};

use super::explorer::SIGHT;
use super::graph::Graph;
use super::lattice::{Footprint, Index, Scale, Span};
use super::place::Place;
use super::places::{Home, Id, Places};
use super::simulation::{Simulation, Species};
use super::survey::Survey;
use super::{scan, timed};
use crate::choices::Menu;
use crate::layout::everywhere;

#[derive(Clone, Debug)]
pub(super) struct Builder<X: 'static> {
    pub species: Species<X>,
    pub forecast: Forecast,
    pub places: Places,
    pub graph: Graph,
    /// The layers that the character can get onto, and the objects that decide that.
    layers: Layers,
    layered: BTreeSet<Handle>,
    stale_sectors: BTreeSet<Span>,
    stale_carriers: BTreeSet<Handle>,
    stale_places: BTreeSet<Id>,
    survey: Option<Survey<X>>,
    /// Where each place's survey went, and whose went through each sector.
    footprints: FxHashMap<Id, Footprint>,
    visitors: FxHashMap<Index, Vec<Id>>,
    pub steps: u64,
}

impl<X: Copy> Builder<X> {
    pub fn new(world: &World, controller: &Controller<X>, model: Character<X>) -> Self {
        let (scale, menu) = (Scale::new(controller), Menu::new(controller.machine()));
        let works_mechanisms = controller.tuning().platform.works_mechanisms;
        let mut builder = Self {
            species: Species { controller: controller.clone(), model, scale, menu },
            forecast: Forecast::new(world, works_mechanisms, controller.tick_rate()),
            places: Places::new(scale),
            graph: Graph::default(),
            layers: Layers::of([]),
            layered: BTreeSet::new(),
            stale_sectors: BTreeSet::new(),
            stale_carriers: BTreeSet::new(),
            stale_places: BTreeSet::new(),
            survey: None,
            footprints: FxHashMap::default(),
            visitors: FxHashMap::default(),
            steps: 0,
        };
        builder.count_layers();
        builder
    }

    pub fn is_complete(&self) -> bool {
        self.stale_sectors.is_empty()
            && self.stale_carriers.is_empty()
            && self.stale_places.is_empty()
            && self.survey.is_none()
    }

    /// Notes what differs in `world`.
    pub fn follow(&mut self, world: &World) {
        let mut changes = Vec::new();
        self.forecast.follow(world, |bounds, handle| changes.push((bounds, handle)));
        let is_layered = |handle: Handle| {
            self.layered.contains(&handle) || self.forecast.object(handle).is_some_and(is_layered)
        };
        if changes.iter().filter_map(|change| change.1).any(is_layered) {
            self.count_layers();
        }
        for (bounds, handle) in changes {
            self.stale_carriers.extend(handle);
            self.rescan(bounds);
            self.resurvey(bounds);
        }
    }

    /// If they have changed, everything is stale.
    fn count_layers(&mut self) {
        let Species { controller, model, menu, .. } = &mut self.species;
        let objects = self.forecast.objects().filter(|it| is_layered(it.1));
        self.layered = objects.map(|it| it.0).collect();
        let mut roles: Vec<Role> =
            self.layered.iter().filter_map(|&it| Some(self.forecast.object(it)?.role)).collect();
        self.forecast.world().visit_placed(everywhere(), |tile| {
            roles.extend(is_layered(tile.object).then_some(tile.object.role));
        });
        let has_layers = !roles.is_empty();
        let swaps = has_layers && controller.abilities(model).contains(Abilities::DIMENSION);
        let switched = roles.into_iter().filter_map(|role| match role {
            Role::LayerSwitch { to, .. } => Some(to),
            _ => None,
        });
        let layers = Layers::of(switched.chain([model.layer()]).chain((0..2).filter(|_| swaps)));
        if (layers, has_layers) != (self.layers, menu.has_layers) {
            (self.layers, menu.has_layers) = (layers, has_layers);
            self.rescan(everywhere());
            self.resurvey(everywhere());
        }
    }

    fn rescan(&mut self, changed: Rect) {
        let near = changed.grown(2.0 * self.species.scale.reach);
        let sectors = self.species.scale.sectors(near);
        // A few sectors are noted one by one, so that many edits in one scan it once.
        match sectors.iter().nth(16) {
            Some(_) => self.stale_sectors.extend([sectors]),
            None => self.stale_sectors.extend(sectors.iter().map(|it| Span([it; 2]))),
        }
        self.forecast.visit_timed(near, |handle, _| self.stale_carriers.extend([handle]));
    }

    fn resurvey(&mut self, changed: Rect) {
        let scale = self.species.scale;
        let near = changed.grown(scale.reach);
        let visitors = scale.sectors(near).of(&self.visitors).flatten();
        let was_near = |id: &&Id| self.footprints[id].touches(scale.cells(near));
        self.stale_places.extend(visitors.filter(was_near));
        let dropped = self.survey.take_if(|it| it.footprint.touches(scale.cells(near)));
        self.stale_places.extend(dropped.map(|it| it.home));
    }

    /// Works until it is complete, or has played about this many ticks.
    pub fn work(&mut self, ticks: u64) {
        let until = self.steps.saturating_add(ticks);
        while self.steps < until {
            if let Some(sectors) = self.stale_sectors.pop_first() {
                self.scan_sectors(sectors);
            } else if let Some(carrier) = self.stale_carriers.pop_first() {
                self.scan(Home::Carrier(carrier));
            } else if let Some(survey) =
                self.survey.take().or_else(|| self.stale_places.pop_first().map(Survey::new))
            {
                self.survey(survey, until);
            } else {
                break;
            }
        }
    }

    fn scan_sectors(&mut self, sectors: Span) {
        let scale = self.species.scale;
        let bounds = scale.bounds(sectors).grown(scale.reach);
        self.steps += 1;
        if self.places.has_any_in(sectors) || scan::may_have_places(self.forecast.world(), bounds) {
            match sectors.halves() {
                Some(halves) => self.stale_sectors.extend(halves),
                None => self.scan(Home::Sector(sectors.0[0])),
            }
        }
    }

    fn scan(&mut self, home: Home) {
        let mut sim = Simulation::new(&self.species, &self.places, &mut self.forecast, None);
        let found = scan::places_of(&mut sim, home, self.layers);
        self.steps += sim.steps;
        let (gone, came) = self.places.replace(home, found);
        for (id, place) in gone {
            self.graph.remove(id);
            self.set_footprint(id, None);
            self.resurvey(self.range_of(&place));
            self.survey.take_if(|survey| survey.home == id);
            self.stale_places.remove(&id);
        }
        for id in came {
            self.graph.add(id);
            self.resurvey(self.range_of(&self.places[id]));
            self.stale_places.insert(id);
        }
    }

    /// Everywhere that a survey can see a place from.
    fn range_of(&self, place: &Place) -> Rect {
        let carrier = place.carrier.and_then(|it| self.forecast.object(it));
        let scale = self.species.scale;
        carrier.map_or(place.bounds.grown(SIGHT * scale.cell), |it| {
            timed::range(it).grown(scale.body.x)
        })
    }

    fn survey(&mut self, mut survey: Survey<X>, until: u64) {
        let mut sim = Simulation::new(&self.species, &self.places, &mut self.forecast, None);
        let is_done = survey.advance(&mut sim, until - self.steps);
        self.steps += sim.steps;
        if is_done {
            self.graph.set_links(survey.home, survey.links);
            self.set_footprint(survey.home, Some(survey.footprint));
        } else {
            self.survey = Some(survey);
        }
    }

    fn set_footprint(&mut self, id: Id, footprint: Option<Footprint>) {
        for sector in self.footprints.remove(&id).iter().flat_map(Footprint::sectors) {
            self.visitors.entry(sector).or_default().retain(|&other| other != id);
        }
        if let Some(footprint) = footprint {
            footprint
                .sectors()
                .for_each(|sector| self.visitors.entry(sector).or_default().push(id));
            self.footprints.insert(id, footprint);
        }
    }
}

fn is_layered(object: &Object) -> bool {
    object.layers != Layers::ALL || matches!(object.role, Role::LayerSwitch { .. })
}
