//! Weighs the signs of the whole level, to settle what the unmarked tiles of each layer are.

use std::collections::BTreeMap;

use super::conventions::{Meaning, Trust};
use super::signs::{Carrier, Reader, Sign, Signs};
use super::tiles::slope;
use crate::document::{Cell, Document, Layer, Object};
use crate::level::{Role, Rule};
use crate::limits::Tally;
use crate::{Point, Result, Shape};

/// A layer, with what it and its contents say.
pub(super) struct Plan<'a> {
    pub layer: &'a Layer,
    pub sign: Option<Sign>,
    /// For each tile that it uses, the number of cells and the tile's signs.
    pub tiles: BTreeMap<usize, (usize, Signs)>,
    pub objects: Vec<Signs>,
    /// What its unmarked contents are.
    pub default: Option<Sign>,
    /// Why its unmarked contents are ignored, though its name says otherwise.
    pub overruled: Option<&'static str>,
    /// Whether a tile collides just by having collision shapes.
    pub shapes_count: bool,
    census: Census,
}

/// The cells of a layer, by what they say about being solid.
#[derive(Clone, Copy, Default)]
struct Census {
    marked: usize,
    shaped: usize,
    /// Of the shaped, those whose shape is a plain box.
    boxed: usize,
    bare: usize,
}

impl<'a> Plan<'a> {
    fn new(
        document: &Document,
        layer: &'a Layer,
        reader: &Reader<'_>,
        counts: &mut [usize],
        values: &mut Tally,
    ) -> Result<Self> {
        let mut used = Vec::new();
        for cell in
            layer.grids.iter().flat_map(|grid| &grid.cells).filter(|&&cell| cell != Cell::EMPTY)
        {
            counts[cell.tile()] += 1;
            if counts[cell.tile()] == 1 {
                used.push(cell.tile());
            }
        }
        values.add(used.iter().map(|&at| 8 + document.tiles[at].weight()).sum())?;
        let signs = |at: usize| {
            (
                at,
                (
                    std::mem::take(&mut counts[at]),
                    reader.of_tile(&document.tiles[at], layer.int_grid),
                ),
            )
        };
        let tiles: BTreeMap<_, _> = used.into_iter().map(signs).collect();
        let mut census = Census::default();
        for (&number, (count, signs)) in &tiles {
            let tile = &document.tiles[number];
            match &signs.best {
                Some(sign) if marks_solid(sign) => census.marked += count,
                Some(sign) if sign.role() != Some(Role::Solid) => {}
                _ if slope(tile).is_some() => {}
                _ if tile.shapes.is_empty() => census.bare += count,
                _ => {
                    census.shaped += count;
                    census.boxed +=
                        count * usize::from(matches!(tile.shapes[0].shape, Shape::Rect(_)));
                }
            }
        }
        let sign = reader.of_layer(layer);
        let sign = by_values(&tiles, sign.as_ref()).or(sign);
        let objects = layer.objects.iter().map(|object| reader.of_object(object)).collect();
        Ok(Self {
            layer,
            sign,
            tiles,
            objects,
            default: None,
            overruled: None,
            shapes_count: false,
            census,
        })
    }

    /// Its name or properties say that it is only pictures, or it scrolls at a speed of its own.
    pub fn is_art(&self) -> bool {
        self.sign.as_ref().is_some_and(|sign| sign.role().is_none()) || self.scrolls()
    }

    pub fn scrolls(&self) -> bool {
        self.layer.look.parallax != Point::new(1.0, 1.0)
    }

    /// It is ruled out as a whole, whatever its contents say.
    pub fn is_shut(&self) -> bool {
        let by = |sign: &Sign| sign.role().is_none() && sign.carrier == Carrier::Mark;
        self.sign.as_ref().is_some_and(by) || self.scrolls() && self.default.is_none()
    }

    fn says_solid(&self, trust: Trust) -> bool {
        self.sign.as_ref().is_some_and(|sign| sign.is_solid() && sign.trust == trust)
            && (!self.scrolls()
                || self.sign.as_ref().is_some_and(|sign| sign.rule != Rule::Convention))
    }

    fn has_unmarked_tiles(&self) -> bool {
        self.census.bare + self.census.shaped > 0
    }

    /// It could be the ground, for all that is known.
    pub fn is_candidate(&self) -> bool {
        self.has_unmarked_tiles() && self.default.is_none() && !self.is_shut()
    }

    /// The width of its objects that are fixed ground by a sign of their own, or by being plain
    /// shapes in a layer with a solid's name.
    fn width_of_solid_objects(&self) -> f64 {
        let named = self.says_solid(Trust::Likely);
        let solid = |(object, signs): &(&Object, &Signs)| match &signs.best {
            Some(sign) => sign.is_solid() && object.properties.get("move_time").is_none(),
            None => named && object.tile.is_none() && object.class.is_empty(),
        };
        let solids = self.layer.objects.iter().zip(&self.objects).filter(solid);
        solids.map(|(object, _)| object.shape.bounds().width).sum()
    }
}

fn marks_solid(sign: &Sign) -> bool {
    sign.is_solid() && sign.carrier == Carrier::Mark && sign.trust == Trust::Sure
}

/// An IntGrid layer with a value such as `stone` is a solid layer, unless it says more itself.
fn by_values(tiles: &BTreeMap<usize, (usize, Signs)>, own: Option<&Sign>) -> Option<Sign> {
    let values = tiles.values().filter_map(|(_, signs)| signs.best.as_ref());
    let best = values
        .filter(|it| it.carrier == Carrier::Value && it.is_solid())
        .max_by_key(|it| it.trust)?;
    let weaker = |own: &Sign| own.is_solid() && own.trust < best.trust;
    (best.rule != Rule::Mapping && own.is_none_or(weaker))
        .then(|| Sign { rule: Rule::Convention, ..best.clone() })
}

pub(super) fn survey<'a>(
    document: &'a Document,
    width: f64,
    reader: &Reader<'_>,
    values: &mut Tally,
) -> Result<Vec<Plan<'a>>> {
    let mut counts = vec![0; document.tiles.len()];
    let mut plans: Vec<_> = document
        .layers
        .iter()
        .map(|layer| Plan::new(document, layer, reader, &mut counts, values))
        .collect::<Result<_>>()?;

    let filled = |plan: &Plan<'_>| !plan.tiles.is_empty() || !plan.objects.is_empty();
    let has_collision_layer = plans.iter().any(|plan| plan.says_solid(Trust::Sure) && filled(plan));
    // A few marked things are furniture; ground is at least half as wide as the level.
    let is_ground =
        |cells: usize, objects: f64| cells as f64 * document.tile_size.x + objects >= width / 2.0;
    let open = || plans.iter().filter(|plan| !plan.is_shut());
    let marked = open().map(|plan| plan.census.marked).sum();
    let marks_decide = is_ground(marked, open().map(Plan::width_of_solid_objects).sum());
    let shaped = open()
        .filter(|plan| plan.sign.as_ref().is_none_or(Sign::is_solid))
        .map(|plan| plan.census.shaped);
    let shapes_decide = is_ground(shaped.sum(), 0.0);
    let has_hazard_shapes = plans.iter().any(|plan| {
        !plan.objects.is_empty()
            && plan.sign.as_ref().is_some_and(|sign| sign.role() == Some(Role::Hazard))
    });

    for plan in &mut plans {
        plan.shapes_count =
            !has_collision_layer && !plan.is_art() && (plan.objects.is_empty() || !marks_decide);
        let Some(sign) = plan.sign.as_ref().filter(|sign| sign.role().is_some()) else { continue };
        let Census { marked, shaped, boxed, bare } = plan.census;
        let tiles = !plan.tiles.is_empty();
        plan.overruled = match (sign.trust, sign.role()) {
            _ if sign.rule != Rule::Convention => None,
            _ if plan.scrolls() => Some("it has parallax"),
            (Trust::Sure, _) if plan.layer.int_grid && sign.is_solid() && marked > bare => {
                Some("its tiles' tags decide")
            }
            (Trust::Sure, _) => None,
            (_, Some(Role::Solid))
                if has_collision_layer
                    && (tiles || plan.layer.objects.iter().any(|it| it.tile.is_some())) =>
            {
                Some("another layer is the collision")
            }
            (_, Some(Role::Solid | Role::OneWay))
                if marks_decide
                    && (tiles || plan.layer.objects.iter().any(|it| it.tile.is_some())) =>
            {
                Some("properties mark what collides")
            }
            (_, Some(Role::Solid)) if marked > bare => Some("properties mark what collides"),
            // Whoever draws boxes on ordinary tiles means the tiles without a shape to be art.
            (_, Some(Role::Solid)) if shaped > 0 && (shaped > bare || 2 * boxed > bare) => {
                Some("collision shapes mark what collides")
            }
            (_, Some(Role::Solid)) if tiles && shaped == 0 && shapes_decide => {
                Some("collision shapes mark what collides")
            }
            (_, Some(Role::Hazard)) if tiles && has_hazard_shapes => {
                Some("an object layer marks the hazards")
            }
            _ => None,
        };
        if plan.overruled.is_none() && sign.trust > Trust::LastResort {
            plan.default = Some(sign.clone());
        }
    }
    let named = plans.iter().any(|plan| {
        plan.default.as_ref().is_some_and(Sign::is_solid)
            && filled(plan)
            && (!plan.tiles.is_empty() || has_collision_layer)
    });
    if !has_collision_layer && !marks_decide && !named {
        fall_back(&mut plans, shapes_decide);
    }
    Ok(plans)
}

/// With no better sign, the ground is the only layer that can be, or the one with the likeliest name.
fn fall_back(plans: &mut [Plan<'_>], shapes_decide: bool) {
    let drawn_solids = plans.iter().any(|plan| plan.width_of_solid_objects() > 0.0);
    let empty_collision =
        plans.iter().any(|plan| plan.layer.int_grid && plan.says_solid(Trust::Sure));
    let mut candidates: Vec<_> = plans.iter_mut().filter(|plan| plan.is_candidate()).collect();
    let all = candidates.len();
    if empty_collision
        || candidates
            .iter()
            .any(|plan| plan.overruled.is_some() && plan.census.marked + plan.census.shaped > 0)
    {
        return;
    }
    let mut reason = "place as the only tile layer";
    if candidates.iter().any(|plan| plan.layer.int_grid && !plan.is_art()) {
        candidates.retain(|plan| plan.layer.int_grid);
        reason = "place as the only IntGrid layer";
    }
    if candidates.len() > 1 || drawn_solids {
        candidates.retain(|plan| !plan.is_art());
        reason =
            if all > 1 { "place as the only tile layer that is not named as art" } else { reason };
    }
    let row =
        |plan: &Plan<'_>| plan.sign.as_ref().filter(|sign| sign.is_solid()).map(|sign| sign.row);
    if let Some(best) =
        candidates.iter().filter_map(|plan| row(plan)).min().filter(|_| candidates.len() > 1)
    {
        candidates.retain(|plan| row(plan) == Some(best));
    }
    if let [only] = &mut candidates[..] {
        let Census { shaped, boxed, bare, .. } = only.census;
        if shaped > bare || 2 * boxed > bare || shaped == 0 && shapes_decide {
            only.shapes_count = true;
        } else {
            let sole = Sign::new(Meaning::Is(Role::Solid), Rule::Convention, reason.to_owned());
            let sole = Sign { carrier: Carrier::Name, trust: Trust::LastResort, ..sole };
            only.default = Some(only.sign.clone().filter(Sign::is_solid).unwrap_or(sole));
        }
    }
}
