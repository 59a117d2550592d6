//! The level as the rules see it: every kind of tile and every object, with its labels and its claim.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::labels::{Label, Labels};
use super::lexicon::{LEXICON, Meaning};
use super::mapped::{Names, Picker, names_of_layer, names_of_thing};
use super::slopes;
use crate::document::{Document, Layer, Object, Tile};
use crate::level::{Cell, Entry, Properties, Role, Rule, Value};
use crate::limits::Tally;
use crate::{Point, Rect, Result, Shape};

/// What a rule takes a thing for.
#[derive(Clone)]
pub(super) struct Claim {
    pub role: Option<Role>,
    pub rank: Rule,
    pub reason: Rc<str>,
    /// Properties of the vocabulary that come with the role.
    pub given: Properties,
    /// The index of the rule that made it.
    pub rule: usize,
}

impl Claim {
    /// By convention, for a reason other than a label.
    pub fn new(role: impl Into<Option<Role>>, reason: &str) -> Self {
        let (role, given) = (role.into(), Properties::default());
        Self { role, rank: Rule::Convention, reason: reason.into(), given, rule: 0 }
    }

    pub fn by(label: &Label, role: impl Into<Option<Role>>) -> Self {
        let claim = Self { rank: label.rank, ..Self::new(role, &label.reason) };
        let boxed = label.row.is_some_and(|row| LEXICON[row].boxed);
        if boxed { claim.giving("shape", Value::Text("box".to_owned())) } else { claim }
    }

    pub fn by_layer(label: &Label, role: impl Into<Option<Role>>) -> Self {
        Self { reason: format!("the layer's {}", label.reason).into(), ..Self::by(label, role) }
    }

    pub fn mapped(entry: &Entry) -> Self {
        let claim = Self::new(entry.role, &entry.reason());
        Self { rank: Rule::Mapping, given: entry.given.clone(), ..claim }
    }

    #[must_use]
    pub fn giving(mut self, property: &str, value: Value) -> Self {
        self.given.set(property, value);
        self
    }
}

/// An object, or all of a layer's cells that hold one tile.
pub(super) struct Thing<'a> {
    pub object: Option<&'a Object>,
    /// The index of its tile; 0 for a plain object.
    pub number: usize,
    pub tile: &'a Tile,
    pub cells: usize,
    pub labels: Labels,
    pub mapped: Option<&'a Entry>,
    pub claim: Option<Claim>,
}

impl Thing<'_> {
    pub fn is_tile(&self) -> bool {
        self.object.is_none()
    }

    /// An outline with no picture, which is never seen in the game.
    pub fn is_plain_shape(&self) -> bool {
        self.number == 0 && self.object.is_some_and(|it| it.iid.is_none()) && !self.is_point()
    }

    /// Tells it from the other things of its layer.
    pub fn key(&self) -> u64 {
        self.object.map_or(self.number as u64, |it| it.id)
    }

    pub fn is_point(&self) -> bool {
        self.object.is_some_and(|it| matches!(it.shape, Shape::Point(_)))
    }

    pub fn has_shapes(&self) -> bool {
        !self.tile.shapes.is_empty()
    }

    pub fn class(&self) -> &str {
        self.object.map_or(&self.tile.class, |it| &it.class)
    }

    pub fn name(&self) -> &str {
        self.object.map_or("", |it| &it.name)
    }

    pub fn properties(&self) -> &Properties {
        self.object.map_or(&self.tile.properties, |it| &it.properties)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.object.map(|it| it.shape.bounds())
    }

    pub fn role(&self) -> Option<Role> {
        self.claim.as_ref()?.role
    }

    /// Its width, or that of its cells laid end to end.
    pub fn span(&self, cell_width: f64) -> f64 {
        self.bounds().map_or(self.cells as f64 * cell_width, |area| area.width)
    }
}

/// One layer.
pub(super) struct Sheet<'a> {
    /// Its place in [`Survey::sheets`].
    pub index: usize,
    pub layer: &'a Layer,
    pub labels: Labels,
    pub mapped: Option<&'a Entry>,
    pub things: Vec<Thing<'a>>,
    pub census: Census,
}

/// What a layer's contents say about being solid. Tiles count by their cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    /// Labelled as solid or as ground.
    pub marked: usize,
    /// Of the marked, those with a property that says so.
    pub flagged: usize,
    /// Of the rest that have no role of their own: with collision shapes, and without.
    pub shaped: usize,
    pub bare: usize,
    /// Of the shaped, those whose shape is a plain box.
    pub boxed: usize,
    /// Objects whose name or class says "solid".
    pub solid_objects: usize,
    /// Were the bare ones solid, there would be no room to move: they fill the map, or bury what
    /// stands about in it.
    pub fills_the_map: bool,
}

impl<'a> Sheet<'a> {
    fn new(
        document: &'a Document,
        index: usize,
        picker: &mut Picker<'a>,
        markers: &[Point],
        counts: &mut [usize],
        values: &mut Tally,
    ) -> Result<Self> {
        let (layer, mut used) = (&document.layers[index], Vec::new());
        let cells = layer.grids.iter().flat_map(|grid| &grid.cells);
        for cell in cells.filter(|&&cell| cell != Cell::EMPTY) {
            counts[cell.tile()] += 1;
            if counts[cell.tile()] == 1 {
                used.push(cell.tile());
            }
        }
        // A mapping may name an IntGrid value that only other levels use.
        used.extend(layer.values.iter().filter(|&&value| counts[value] == 0));
        used.sort_unstable();
        values.add(used.iter().map(|&at| 8 + document.tiles[at].weight()).sum())?;

        let names = names_of_layer(layer);
        let mut thing = |number: usize, object: Option<&'a Object>, cells| {
            let tile = &document.tiles[number];
            let labels =
                object.map_or_else(|| Labels::of_tile(tile, layer.int_grid), Labels::of_object);
            let properties = object.map_or(&tile.properties, |it| &it.properties);
            let mapped = picker.pick(|| names_of_thing(tile, object), properties, &names);
            Thing { object, number, tile, cells, labels, mapped, claim: None }
        };
        let mut things: Vec<_> =
            used.iter().map(|&at| thing(at, None, std::mem::take(&mut counts[at]))).collect();
        things.extend(layer.objects.iter().map(|it| thing(it.cell.tile(), Some(it), 0)));
        if layer.int_grid {
            share_solid_tags(&mut things);
        }
        let mapped = picker.pick(|| names.clone(), &layer.properties, &Names::new());
        let census = Census::of(document, layer, &things, markers);
        Ok(Self { index, layer, labels: Labels::of_layer(layer), mapped, things, census })
    }

    pub fn meaning(&self) -> Option<Meaning> {
        self.labels.class.as_ref().map(|label| label.meaning)
    }

    /// Its name says that it is pictures, or someone else's.
    pub fn is_scenery(&self) -> bool {
        self.labels.dismissal().is_some() && self.labels.solid().is_none()
    }

    pub fn is_mapped_solid(&self) -> bool {
        self.mapped.is_some_and(|entry| entry.role == Some(Role::Solid))
    }

    /// The user, its name or a property says that it is the collision.
    pub fn is_collision(&self) -> bool {
        self.is_mapped_solid() || self.mapped.is_none() && self.labels.solid().is_some()
    }

    pub fn scrolls(&self) -> bool {
        self.layer.look.parallax != Point::new(1.0, 1.0)
    }

    /// Each thing that is in the level, with its claim.
    pub fn claims(&self) -> impl Iterator<Item = (&Thing<'a>, &Claim)> {
        let present = self.things.iter().filter(|thing| thing.cells > 0 || !thing.is_tile());
        present.filter_map(|thing| Some((thing, thing.claim.as_ref()?)))
    }

    /// The thing that one of its cells holds.
    pub fn tile(&self, cell: Cell) -> Option<&Thing<'a>> {
        let at = self
            .things
            .binary_search_by_key(&(false, cell.tile()), |it| (!it.is_tile(), it.number));
        self.things.get(at.ok()?)
    }

    pub fn unclaimed(&self) -> impl Iterator<Item = &Thing<'a>> {
        self.things.iter().filter(|thing| thing.claim.is_none())
    }
}

/// A cell means what was painted, so a value is solid wherever any of its tiles is tagged so.
fn share_solid_tags(things: &mut [Thing<'_>]) {
    let tagged = |thing: &Thing<'_>| {
        Some((thing.tile.number, thing.labels.drawn.clone().filter(|tag| tag.is(Role::Solid))?))
    };
    let solid: BTreeMap<_, _> = things.iter().filter_map(tagged).collect();
    for thing in things.iter_mut().filter(|thing| thing.labels.drawn.is_none()) {
        thing.labels.drawn = solid.get(&thing.tile.number).cloned();
    }
}

impl Census {
    fn of(document: &Document, layer: &Layer, things: &[Thing<'_>], markers: &[Point]) -> Self {
        let mut census = Self::default();
        for Thing { object, tile, cells, labels, .. } in things {
            let tagged = labels.drawn.as_ref().is_some_and(|tag| tag.is(Role::Solid));
            if object.is_some() {
                census.solid_objects += usize::from(labels.own().any(|it| it.is(Role::Solid)));
            } else if labels.own().any(|it| it.particular().is_some())
                || slopes::of_tile(tile).is_some()
            {
                continue;
            } else if tagged
                || labels
                    .solid()
                    .or(labels.find(Meaning::Ground).filter(|_| !layer.int_grid))
                    .is_some()
            {
                census.marked += cells;
                census.flagged += cells * usize::from(labels.collision.is_some());
            } else if let Some(first) = tile.shapes.first() {
                census.shaped += cells;
                census.boxed += cells * usize::from(matches!(first.shape, Shape::Rect(_)));
            } else {
                census.bare += cells;
            }
        }
        let (size, tile) = (document.size, document.tile_size);
        let area = (size.x / tile.x).ceil() * (size.y / tile.y).ceil();
        let is_full = !document.infinite && census.bare as f64 == area;
        let is_drawn = |at: &&Point| layer.grids.iter().any(|grid| grid.at(**at) != Cell::EMPTY);
        let buries = census.bare as f64 > area / 2.0
            && markers.len() >= 2
            && markers.iter().filter(is_drawn).count() == markers.len();
        census.fills_the_map = !layer.int_grid && (is_full || buries);
        census
    }

    /// Whoever draws boxes on ordinary tiles means the tiles without a shape to be art.
    pub fn shapes_decide(&self) -> bool {
        self.shaped > self.bare || 2 * self.boxed > self.bare
    }
}

pub(super) struct Survey<'a> {
    pub document: &'a Document,
    pub bounds: Rect,
    /// From back to front.
    pub sheets: Vec<Sheet<'a>>,
    /// The ids of objects that are other objects' paths.
    pub paths: BTreeSet<u64>,
    /// The index of the rule that is being applied.
    pub rule: usize,
    /// A rule has said that the level's ground is found, however little of it there is.
    pub settled: bool,
}

impl<'a> Survey<'a> {
    pub fn new(
        document: &'a Document,
        bounds: Rect,
        paths: BTreeSet<u64>,
        picker: &mut Picker<'a>,
        values: &mut Tally,
    ) -> Result<Self> {
        let mut counts = vec![0; document.tiles.len()];
        let objects = document.layers.iter().flat_map(|layer| &layer.objects);
        let small =
            objects.map(|it| it.shape.bounds()).filter(|it| it.width <= 2.0 * document.tile_size.x);
        let markers: Vec<_> = small.take(16).map(Rect::centre).collect();
        let sheet = |index| Sheet::new(document, index, picker, &markers, &mut counts, values);
        let sheets = (0..document.layers.len()).map(sheet).collect::<Result<_>>()?;
        Ok(Self { document, bounds, sheets, paths, rule: 0, settled: false })
    }

    pub fn things(&self) -> impl Iterator<Item = (&Sheet<'a>, &Thing<'a>)> {
        self.sheets.iter().flat_map(|sheet| sheet.things.iter().map(move |thing| (sheet, thing)))
    }

    /// Offers each unclaimed thing to `take`, and says whether it took any that is in the level.
    pub fn claim(&mut self, take: impl Fn(&Self, &Sheet<'a>, &Thing<'a>) -> Option<Claim>) -> bool {
        let mut claims = Vec::new();
        for (number, sheet) in self.sheets.iter().enumerate() {
            let open = sheet.things.iter().enumerate().filter(|(_, thing)| thing.claim.is_none());
            claims.extend(
                open.filter_map(|(at, thing)| Some((number, at, take(self, sheet, thing)?))),
            );
        }
        let mut took = false;
        for (number, at, claim) in claims {
            let thing = &mut self.sheets[number].things[at];
            took |= thing.cells > 0 || thing.object.is_some();
            thing.claim = Some(Claim { rule: self.rule, ..claim });
        }
        took
    }

    /// Whether a thing is only there to be seen, or to lead something else.
    pub fn is_art(&self, sheet: &Sheet<'_>, thing: &Thing<'_>) -> bool {
        let is_text = thing.object.is_some_and(|it| it.text || self.paths.contains(&it.id));
        let says_so =
            [Meaning::Art, Meaning::NoCollision].iter().any(|&it| thing.labels.find(it).is_some());
        is_text || says_so || sheet.scrolls() || sheet.meaning() == Some(Meaning::Art)
    }

    /// A few things are furniture; laid end to end, ground is at least half as wide as the level.
    pub fn is_ground<'t>(&self, things: impl Iterator<Item = &'t Thing<'t>>) -> bool {
        let width: f64 = things.map(|thing| thing.span(self.document.tile_size.x)).sum();
        width >= self.bounds.width / 2.0
    }

    /// Whether what has been claimed so far is the level's ground.
    pub fn has_ground(&self) -> bool {
        let is_fixed = |thing: &&Thing<'_>| {
            let moves = thing.labels.find(Meaning::Mover).is_some()
                || thing.properties().get("move_time").is_some();
            thing.role() == Some(Role::Solid) && !moves
        };
        self.settled || self.is_ground(self.things().map(|(_, thing)| thing).filter(is_fixed))
    }

    /// Whether the ground is found by what says so, or by outlines: not by a picture's name.
    pub fn says_what_collides(&self) -> bool {
        let says_so = |(sheet, thing): &(&Sheet<'_>, &Thing<'_>)| {
            let is_said =
                sheet.is_collision() || thing.is_plain_shape() || thing.labels.solid().is_some();
            is_said && thing.role() == Some(Role::Solid)
        };
        self.sheets.iter().any(|it| it.is_collision() && !it.things.is_empty())
            || self.is_ground(self.things().filter(says_so).map(|(_, thing)| thing))
    }

    /// Whether anything has been claimed that can be stood on.
    pub fn has_footing(&self) -> bool {
        self.sheets
            .iter()
            .flat_map(Sheet::claims)
            .any(|(_, it)| it.role.is_some_and(Role::collides))
    }

    /// Whether the user has named the ground: a layer, tiles, or enough objects.
    pub fn is_told(&self) -> bool {
        let named = || {
            let things = self.things().map(|(_, thing)| thing);
            things.filter(|thing| thing.mapped.is_some_and(|entry| entry.role == Some(Role::Solid)))
        };
        self.sheets.iter().any(Sheet::is_mapped_solid)
            || named()
                .any(|thing| thing.is_tile() && thing.mapped.is_some_and(|it| it.given.is_empty()))
            || self.is_ground(named())
    }
}
