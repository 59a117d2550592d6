//! From a point that the game names to the places that it means.

use surefoot::Vec2;

use super::graph::Graph;
use super::place::{Place, Support};
use super::places::{Id, Nearest, Places, View};
use super::simulation::Species;

/// A point in the air means the ground under it, down to this many cells.
const DEEPEST: f64 = 24.0;

/// A point as the graph sees it.
#[derive(Clone, Debug)]
pub(super) struct Target {
    /// The point, or the ground under it.
    pub point: Vec2,
    /// The place there on each layer.
    pub places: Vec<Id>,
}

impl Target {
    /// A platform that is passing counts only if `on_platforms`.
    pub fn new<X>(
        species: &Species<X>,
        places: &Places,
        view: View,
        point: Vec2,
        on_platforms: bool,
    ) -> Self {
        let (body, up) = (species.scale.body, species.model.up());
        let near = Support::Water.tolerance(body).max(body.x);
        let at = |point: Vec2| {
            let mut found: Vec<Id> = Vec::new();
            loop {
                let is_new =
                    |place: &Place| found.iter().all(|&id| places[id].layer != place.layer);
                let fits =
                    |place: &Place| (on_platforms || place.carrier.is_none()) && is_new(place);
                match places.nearest(view, point, fits).filter(|it| it.distance <= near) {
                    Some(nearest) => found.push(nearest.id),
                    None => break,
                }
                if !species.menu.has_layers {
                    break;
                }
            }
            (!found.is_empty()).then_some(Self { point, places: found })
        };
        let below = || {
            let (query, bottom) = (
                view.world.query(species.model.layer()),
                point - up * (DEEPEST * species.scale.cell),
            );
            at(query.with_up(up).ray(point, bottom)?.contact.point)
        };
        at(point).or_else(below).unwrap_or(Self { point, places: Vec::new() })
    }

    /// The nearest to it of all that stands still and can be reached from a place.
    pub fn nearest_from(
        &self,
        from: Id,
        graph: &mut Graph,
        places: &Places,
        view: View,
    ) -> Nearest {
        let reach = graph.reach(from);
        let still = reach.iter().filter(|&&id| places[id].carrier.is_none());
        let nearest = still.fold(None, |best, &id| places.nearer(best, view.world, id, self.point));
        nearest.unwrap_or(Nearest { id: from, point: places[from].centre, distance: f64::MAX })
    }
}
