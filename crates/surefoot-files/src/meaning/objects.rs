//! Gives objects their roles, and picks the spawn.

use std::sync::Arc;

use super::Interpreter;
use super::conventions::Trust;
use super::signs::{Carrier, Sign, Signs};
use super::survey::Plan;
use super::verdict::{self, Traits, Verdict};
use crate::document;
use crate::level::{Behaviour, Object, Role, Rule};
use crate::{Point, Result, Shape};

/// A place where the character might start. The lowest rank wins, and the first among equals.
pub(super) struct Start {
    rank: (Rule, bool, usize, usize),
    pub at: Point,
    pub layer: String,
    pub sign: Sign,
}

impl Interpreter<'_, '_> {
    pub(super) fn read_objects(&mut self, plan: &Plan<'_>) -> Result<()> {
        let layer: Arc<str> = plan.layer.name.as_str().into();
        for (object, signs) in plan.layer.objects.iter().zip(&plan.objects) {
            self.read_object(plan, &layer, object, signs).map_err(|error| error.about(object))?;
        }
        Ok(())
    }

    fn read_object(
        &mut self,
        plan: &Plan<'_>,
        layer: &Arc<str>,
        object: &document::Object,
        signs: &Signs,
    ) -> Result<()> {
        let verdict = self.verdict(plan, object, signs);
        self.record(plan.layer, &verdict.sign, 0, 1);
        let role = verdict.sign.role();
        let own =
            signs.spawn.as_ref().filter(|sign| sign.rule != Rule::Convention || !plan.is_shut());
        if let Some(sign) = own.or((role == Some(Role::Spawn)).then_some(&verdict.sign)) {
            // Of several entrances, the start is the one with the least said about it.
            let said = object.properties.iter().filter(|(_, value)| !value.is_blank()).count();
            self.offer_spawn(plan, sign, own.is_none(), said, object.shape.bounds().feet());
        }

        let made = |role, shapes, behaviour| Object {
            id: object.id,
            iid: object.iid.clone(),
            name: object.name.clone(),
            class: object.class.clone(),
            tags: object.tags.clone(),
            layer: layer.clone(),
            shapes,
            role,
            behaviour,
            properties: object.properties.clone(),
        };
        if role.is_none_or(|role| role == Role::Spawn) {
            self.objects.push(made(role, vec![object.shape.clone()], Behaviour::default()));
            return Ok(());
        }
        let behaviour =
            self.behaviour(&verdict, &[&object.properties, &plan.layer.properties], Some(object))?;
        let mut shapes = Vec::new();
        if let Some((number, [corner, across, _, down])) = object.tile {
            let tile = &self.document.tiles[number];
            let place = |at: Point| {
                corner
                    + (across - corner) * (at.x / tile.size.x)
                    + (down - corner) * (at.y / tile.size.y)
            };
            let parts = self
                .parts(tile, &verdict, &behaviour)?
                .into_iter()
                .filter(|part| Some(part.1) == role);
            shapes.extend(parts.filter_map(|part| Some(part.0?.mapped(place))));
        }
        if shapes.is_empty() {
            shapes.push(object.shape.clone());
        }
        self.objects.push(made(role, shapes, behaviour));
        Ok(())
    }

    fn verdict(&mut self, plan: &Plan<'_>, object: &document::Object, signs: &Signs) -> Verdict {
        let is_point = matches!(object.shape, Shape::Point(_));
        let is_path = self.paths.contains(&object.id);
        let fits_layer = match plan.default.as_ref() {
            Some(sign) if sign.role() == Some(Role::Spawn) => {
                plan.objects.len() == 1
                    || object.tile.is_none() && object.name.is_empty() && object.class.is_empty()
            }
            Some(sign) if sign.role().is_some_and(Role::collides) && is_point => false,
            Some(sign) if sign.trust == Trust::Sure => true,
            _ => object.class.is_empty(),
        };
        let traits = Traits {
            is_tile: false,
            shaped: object
                .tile
                .is_some_and(|(tile, _)| !self.document.tiles[tile].shapes.is_empty()),
            is_line: matches!(object.shape, Shape::Polyline(_)),
            plain: fits_layer && !object.text && !is_path,
        };
        let verdict = verdict::decide(plan, signs, traits);
        let guessed = verdict.sign.rule == Rule::Convention;
        match verdict.sign.role() {
            Some(_) if guessed && object.text => verdict::ignored("a text label"),
            Some(_) if guessed && is_path && verdict.sign.carrier == Carrier::Name => {
                verdict::ignored("a path")
            }
            None if is_path => verdict::ignored("a path"),
            Some(role) if role.collides() && is_point => {
                self.reading.warn(format!("{object} is marked as {role}, but is only a point"));
                verdict::ignored("a point cannot collide")
            }
            None if verdict.sign.rule != Rule::Mapping && !object.class.is_empty() => {
                verdict::ignored(format!(
                    "class {} is left to the game",
                    crate::error::quoted(&object.class)
                ))
            }
            _ => verdict,
        }
    }

    fn offer_spawn(
        &mut self,
        plan: &Plan<'_>,
        sign: &Sign,
        by_layer: bool,
        said: usize,
        at: Point,
    ) {
        let guessed = sign.rule == Rule::Convention;
        let rank = (sign.rule, by_layer, sign.row, if guessed { said } else { 0 });
        self.starts += 1;
        if self.start.as_ref().is_none_or(|best| rank < best.rank) {
            self.start =
                Some(Start { rank, at, layer: plan.layer.name.clone(), sign: sign.clone() });
        }
    }

    pub(super) fn offer_tile_as_spawn(&mut self, plan: &Plan<'_>, tile: usize, sign: &Sign) {
        // A layer of many different spawn tiles is searched once.
        if self.start.as_ref().is_some_and(|best| best.rank <= (sign.rule, true, sign.row, 0)) {
            return;
        }
        let place = plan.layer.grids.iter().find_map(|grid| {
            Some(grid.cell_rect(grid.cells.iter().position(|cell| cell.tile() == tile)?))
        });
        if let Some(place) = place {
            self.offer_spawn(plan, sign, true, 0, place.feet());
        }
    }
}
