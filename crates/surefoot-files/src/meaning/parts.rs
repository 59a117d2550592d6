//! Gives a claimed tile or object its shapes and its behaviour.

use super::behaviour::{self, Lookup};
use super::labels::Labels;
use super::lexicon::Meaning;
use super::mechanism;
use super::motion::{self, Targets};
use super::slopes;
use super::survey::{Claim, Sheet, Thing};
use crate::document::Document;
use crate::level::{Behaviour, Role, Rule};
use crate::reading::Reading;
use crate::{Rect, Result, Shape};

/// One shape of a thing, before it is flipped or turned.
pub(super) struct Part {
    /// In its tile's image, or for a plain object in the level; `None` is the whole tile or object.
    pub shape: Option<Shape>,
    pub role: Role,
    pub behaviour: Behaviour,
}

pub(super) struct Shaper<'a, 'r, 'f> {
    pub document: &'a Document,
    pub targets: Targets<'a>,
    pub reading: &'r mut Reading<'f>,
}

impl Shaper<'_, '_, '_> {
    /// How a thing acts in the role of its claim, and its shapes. A tile's shape may have a role
    /// and properties of its own.
    pub fn parts(
        &mut self,
        sheet: &Sheet<'_>,
        thing: &Thing<'_>,
        claim: &Claim,
        role: Role,
    ) -> Result<(Behaviour, Vec<Part>)> {
        let behaviour = self.behaviour(sheet, thing, claim, role)?;
        let drawn = thing.tile.shapes.iter().filter(|it| !matches!(it.shape, Shape::Point(_)));
        let outline = self.outline(thing, claim, role)?;
        if outline.is_some() || drawn.clone().next().is_none() {
            return Ok((
                behaviour.clone(),
                vec![Part { shape: outline.flatten(), role, behaviour }],
            ));
        }
        let mut parts = Vec::new();
        let goes_by_shapes = thing.labels.own().all(|it| !it.is(role))
            && Labels::of_shapes(thing.tile).any(|it| it.is(role));
        for shape in drawn {
            let labels = Labels::of_object(shape);
            let own = labels.own().find_map(|label| match label.meaning {
                Meaning::Platform => Some(Role::OneWay),
                _ => label.particular().filter(|&role| role != Role::Spawn),
            });
            let is_off = labels.dismissal().or(labels.find(Meaning::NoCollision)).is_some();
            let (own, mut it) = match own.filter(|_| role == Role::Solid || goes_by_shapes) {
                Some(own) => (
                    own,
                    Behaviour {
                        hurts: false,
                        ..behaviour::usual(own, behaviour.clone(), self.document.tile_size)
                    },
                ),
                None if is_off && role == Role::Solid || goes_by_shapes && !role.collides() => {
                    continue;
                }
                None => (role, behaviour.clone()),
            };
            if own.collides() != role.collides() {
                it.mechanism = it.mechanism.and_then(|whole| mechanism::presence_of(&whole));
            }
            let strict = labels.class.is_some_and(|it| it.rank == Rule::Vocabulary)
                || claim.rank == Rule::Vocabulary;
            behaviour::read(
                &mut it,
                own,
                &mut Lookup::new(&[&shape.properties], strict, self.reading),
            )?;
            parts.push(Part { shape: Some(filled(&shape.shape)), role: own, behaviour: it });
        }
        Ok((behaviour, parts))
    }

    /// The shape that properties give a thing in place of its own, if they give one.
    fn outline(
        &mut self,
        thing: &Thing<'_>,
        claim: &Claim,
        role: Role,
    ) -> Result<Option<Option<Shape>>> {
        let area: Option<Rect> = match thing.object.map(|it| &it.shape) {
            Some(Shape::Rect(area)) if thing.number == 0 => Some(*area),
            Some(_) if thing.number == 0 => None,
            _ => Some(thing.tile.fit.image()),
        };
        let choices = [("box", None), ("rising", Some(true)), ("falling", Some(false))];
        let chosen = Lookup::new(&[&claim.given], true, self.reading).choice("shape", &choices)?;
        Ok(match (chosen, area) {
            (Some(rises), Some(area)) => {
                Some(rises.map(|right| slopes::ramp(area, right, area.height)))
            }
            (None, Some(area)) if role.collides() => {
                let class = if thing.class().is_empty() { thing.name() } else { thing.class() };
                let by_angle = || slopes::by_angle(area, class, thing.properties());
                let is_drawn =
                    thing.tile.shapes.iter().any(|it| !matches!(it.shape, Shape::Rect(_)));
                slopes::of_tile(thing.tile)
                    .or_else(by_angle)
                    .filter(|_| !is_drawn || slopes::has_heights(thing.tile))
                    .map(Some)
            }
            _ => None,
        })
    }

    fn behaviour(
        &mut self,
        sheet: &Sheet<'_>,
        thing: &Thing<'_>,
        claim: &Claim,
        role: Role,
    ) -> Result<Behaviour> {
        let mut it = behaviour::usual(role, Behaviour::default(), self.document.tile_size);
        let id = thing.object.map(|object| object.id);
        let given = mechanism::filled_in(&claim.given, thing.properties(), id);
        let sources = [&given, thing.properties(), &sheet.layer.properties];
        let strict = claim.rank == Rule::Vocabulary;
        behaviour::read(&mut it, role, &mut Lookup::new(&sources[1..], strict, self.reading))?;
        behaviour::read(&mut it, role, &mut Lookup::new(&sources[..1], true, self.reading))?;
        let mut from = Lookup::new(&sources, strict, self.reading);
        behaviour::check_complete(role, &mut from)?;
        if sources.iter().any(|source| !source.is_empty()) {
            let uses_speed = matches!(role, Role::Spring | Role::Booster);
            let level = (self.document.tile_size, self.document.size.y);
            it.motion = motion::read(&mut from, thing.bounds(), uses_speed, level, &self.targets)?;
            let mut from = Lookup::new(
                &sources,
                strict || claim.rank == Rule::Mapping && !given.is_empty(),
                self.reading,
            );
            mechanism::read(&mut it, role, id, &mut from)?;
        }
        self.reading.values.add(it.motion.as_ref().map_or(0, |motion| motion.offsets.len()))?;
        Ok(it)
    }
}

/// In a tile, a line that ends where it began is an outline.
fn filled(shape: &Shape) -> Shape {
    match shape {
        Shape::Polyline(points) | Shape::Polygon(points)
            if points.len() > 3 && points.first() == points.last() =>
        {
            Shape::polygon(points[1..].to_vec())
        }
        Shape::Polygon(points) => Shape::polygon(points.clone()),
        _ => shape.clone(),
    }
}
