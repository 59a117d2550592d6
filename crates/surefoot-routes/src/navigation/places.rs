//! All places, by where they are.

use rustc_hash::FxHashMap;
use surefoot::{Forecast, Handle, Rect, Vec2, World};

use super::lattice::{Index, Scale, Span};
use super::place::{Place, Support, offset_of};

/// A place's slot. Slots depend on the history of edits, so no choice may go by them.
pub(super) type Id = u32;

/// What is scanned for places in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Home {
    Sector(Index),
    Carrier(Handle),
}

#[derive(Clone, Debug)]
pub(super) struct Places {
    scale: Scale,
    slots: Vec<Option<Place>>,
    free: Vec<Id>,
    homes: FxHashMap<Home, Vec<Id>>,
    /// The places that stand still, under every sector that they come near.
    near: FxHashMap<Index, Vec<Id>>,
    carried: usize,
}

/// A place, and its point that is nearest to something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub id: Id,
    /// In the frame of the place.
    pub point: Vec2,
    pub distance: f64,
}

impl std::ops::Index<Id> for Places {
    type Output = Place;

    #[inline]
    fn index(&self, id: Id) -> &Place {
        self.slots[id as usize].as_ref().expect("a removed place is unlinked at once")
    }
}

impl Places {
    pub fn new(scale: Scale) -> Self {
        let (homes, near) = Default::default();
        Self { scale, slots: Vec::new(), free: Vec::new(), homes, near, carried: 0 }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Place)> {
        (0..).zip(&self.slots).filter_map(|(id, slot)| Some((id, slot.as_ref()?)))
    }

    pub fn has_any_in(&self, sectors: Span) -> bool {
        sectors.of(&self.near).next().is_some()
    }

    /// The places that stand still and touch `bounds`. Some may come twice.
    pub fn touching(&self, bounds: Rect) -> impl Iterator<Item = Id> {
        let near = self.scale.sectors(bounds).of(&self.near).flatten().copied();
        near.filter(move |&id| self[id].bounds.touches(bounds))
    }

    /// Gives a home these places. It returns those that went, and the slots of those that came.
    pub fn replace(&mut self, home: Home, mut new: Vec<Place>) -> (Vec<(Id, Place)>, Vec<Id>) {
        let (mut kept, mut gone) = (Vec::new(), Vec::new());
        for id in self.homes.remove(&home).unwrap_or_default() {
            match new.iter().position(|place| *place == self[id]) {
                Some(same) => {
                    new.swap_remove(same);
                    kept.push(id);
                }
                None => gone.extend(self.remove(id).map(|place| (id, place))),
            }
        }
        let came: Vec<Id> = new.into_iter().map(|place| self.insert(place)).collect();
        kept.extend(&came);
        if !kept.is_empty() {
            self.homes.insert(home, kept);
        }
        (gone, came)
    }

    fn insert(&mut self, place: Place) -> Id {
        let id = self.free.pop().unwrap_or(self.slots.len() as Id);
        self.carried += usize::from(place.carrier.is_some());
        self.sectors_of(&place).for_each(|sector| self.near.entry(sector).or_default().push(id));
        self.slots.resize(self.slots.len().max(id as usize + 1), None);
        self.slots[id as usize] = Some(place);
        id
    }

    fn remove(&mut self, id: Id) -> Option<Place> {
        let place = self.slots[id as usize].take()?;
        self.carried -= usize::from(place.carrier.is_some());
        for sector in self.sectors_of(&place) {
            let ids = self.near.entry(sector).or_default();
            ids.retain(|&other| other != id);
            if ids.is_empty() {
                self.near.remove(&sector);
            }
        }
        self.free.push(id);
        Some(place)
    }

    fn sectors_of(&self, place: &Place) -> impl Iterator<Item = Index> + use<> {
        let sectors = self.scale.sectors(place.bounds.grown(self.scale.reach));
        place.carrier.is_none().then(|| sectors.iter()).into_iter().flatten()
    }

    /// The place that feet with this support are at.
    #[inline]
    pub fn locate(&self, view: View, feet: Vec2, support: Support, layer: u8) -> Option<Id> {
        let tolerance = support.tolerance(self.scale.body);
        let fits = |place: &Place| {
            (place.support, place.layer) == (support, layer)
                && (place.carrier.is_some() || place.bounds.grown(tolerance).contains(feet))
        };
        let nearest = self.nearest(view, feet, fits)?;
        (nearest.distance <= tolerance).then_some(nearest.id)
    }

    /// The nearest of the places that pass `fits`. None within `Scale::reach` is missed.
    #[inline]
    pub fn nearest(
        &self,
        view: View,
        point: Vec2,
        fits: impl Fn(&Place) -> bool,
    ) -> Option<Nearest> {
        let mut best = None;
        let mut weigh = |ids: Option<&Vec<Id>>| {
            let fitting = ids.into_iter().flatten().filter(|&&id| fits(&self[id]));
            best = fitting.fold(best, |best, &id| self.nearer(best, view.world, id, point));
        };
        weigh(self.near.get(&self.scale.sector_at(point)));
        if self.carried > 0 {
            let around = Rect::new(point, point).grown(self.scale.reach);
            view.forecast.visit_timed(around, |it, _| weigh(self.homes.get(&Home::Carrier(it))));
        }
        best
    }

    /// Whichever of `best` and the place `id` is nearer to `point`.
    #[inline]
    pub fn nearer(
        &self,
        best: Option<Nearest>,
        world: &World,
        id: Id,
        point: Vec2,
    ) -> Option<Nearest> {
        let place = &self[id];
        let point = point - offset_of(world, place.carrier);
        let nearest = place.nearest(point);
        let new = Nearest { id, point: nearest, distance: nearest.distance(point) };
        let wins = |old: &Nearest| {
            old.distance < new.distance
                || old.distance == new.distance && self[old.id].key() < place.key()
        };
        best.filter(wins).or(Some(new))
    }
}

/// Where the platforms are (`world`), and which may be near (`forecast`).
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub world: &'a World,
    pub forecast: &'a Forecast,
}
