//! Entities and their fields.

use super::{Reader, rectangle, render_mode};
use crate::document::{Layer, Object};
use crate::level::{Cell, Color, Picture, Properties, Scenery, Value};
use crate::reading::Reading;
use crate::tree::{Node, Record};
use crate::{Point, Rect, Result, Shape, limits};

impl Reader<'_> {
    pub(super) fn entities(
        &self,
        reading: &mut Reading<'_>,
        record: &Record<'_>,
        origin: Point,
        side: f64,
        layer: &mut Layer,
    ) -> Result<()> {
        let mut sprites = Vec::new();
        for entity in record.list("entityInstances") {
            reading.objects.add(1)?;
            let definition = self.definitions.named_by(entity, "defUid")?;
            let sized = if entity.has("width") { entity } else { definition.unwrap_or(entity) };
            let size = sized.point("width", "height", side)?;
            let pivot = entity.pair("__pivot")?.unwrap_or_default();
            let at = origin + entity.pair("px")?.ok_or_else(|| entity.missing("px"))?;
            let corner = at - Point::new(pivot.x * size.x, pivot.y * size.y);
            limits::coordinate("an entity's position", corner.length())
                .map_err(|error| error.at_offset(entity.offset))?;
            let area = Rect::around([corner, corner + size]);
            let iid = entity.text("iid");
            let tags = entity.get("__tags").map_or(&[][..], Node::items);
            let object = Object {
                id: iid.map_or(0, id_of),
                iid: iid.map(str::to_owned),
                name: String::new(),
                class: entity.string("__identifier"),
                tags: tags.iter().map(|tag| tag.text().into_owned()).collect(),
                properties: fields(entity, origin, side),
                shape: Shape::Rect(area),
                rotation: 0.0,
                text: false,
                cell: Cell::EMPTY,
                corners: None,
            };
            let before = sprites.len();
            if let Some(picture) = self.picture(reading, entity)? {
                sprites.extend(render_mode::sprites(definition, picture, area, pivot)?);
            }
            sprites[before..].iter_mut().for_each(|sprite| sprite.object = iid.map(id_of));
            reading.values.add(object.weight() + 2 * (sprites.len() - before))?;
            layer.objects.push(object);
        }
        if !sprites.is_empty() {
            layer.scenery = Some(Scenery::Sprites(sprites));
        }
        Ok(())
    }

    /// LDtk's own icons are inside the editor, so entities that use them have no picture.
    fn picture(&self, reading: &mut Reading<'_>, entity: &Record<'_>) -> Result<Option<Picture>> {
        let Some(tile) = entity.child("__tile") else { return Ok(None) };
        let path = self
            .definitions
            .named_by(tile, "tilesetUid")?
            .and_then(|tileset| tileset.text("relPath"));
        let (corner, size) = (tile.point("x", "y", 0.0)?, tile.point("w", "h", 0.0)?);
        let source =
            rectangle(tile.get("srcRect")).unwrap_or(Rect::new(corner.x, corner.y, size.x, size.y));
        let Some(path) = path.filter(|_| source.width >= 1.0 && source.height >= 1.0) else {
            return Ok(None);
        };
        reading.values.add(path.len() / 32)?;
        Ok(Some(Picture { image: reading.image(self.path, path, None)?, source }))
    }
}

/// FNV-1a, cut to the 53 bits that survive a trip through JSON, and never 0.
fn id_of(iid: &str) -> u64 {
    let hash = iid.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    ((hash ^ hash >> 53) & ((1 << 53) - 1)).max(1)
}

/// The fields of an entity or a level. Points count in cells of `side`, from `origin`.
pub(super) fn fields(owner: &Record<'_>, origin: Point, side: f64) -> Properties {
    let field = |record: &Record<'_>| {
        let kind =
            record.text("__type").unwrap_or("").trim_start_matches("Array<").trim_end_matches('>');
        let value =
            record.get("__value").map_or(Value::Null, |node| value_of(node, kind, origin, side));
        (record.string("__identifier"), value)
    };
    owner.list("fieldInstances").map(field).collect()
}

fn value_of(node: &Node<'_>, kind: &str, origin: Point, side: f64) -> Value {
    let number = |number: f64| {
        if kind == "Float" || number.fract() != 0.0 {
            Value::Float(number)
        } else {
            Value::Int(number as i64)
        }
    };
    match node {
        Node::Null | Node::Deferred(_) => Value::Null,
        Node::Bool(flag) => Value::Bool(*flag),
        Node::Number(value) => number(*value),
        Node::Text(text) => Color::parse(text)
            .filter(|_| kind == "Color")
            .map_or_else(|| Value::Text(text.to_string()), Value::Color),
        Node::Cells(cells) => Value::List(cells.iter().map(|&cell| number(cell.into())).collect()),
        Node::List(items) => {
            Value::List(items.iter().map(|item| value_of(item, kind, origin, side)).collect())
        }
        Node::Record(record) => {
            match (record.length("cx"), record.length("cy"), record.text("entityIid")) {
                (Ok(Some(column)), Ok(Some(row)), _) => {
                    Value::Point(origin + Point::new(column + 0.5, row + 0.5) * side)
                }
                (_, _, Some(iid)) => Value::Object(id_of(iid)),
                _ => Value::Class(
                    record
                        .fields
                        .iter()
                        .map(|(name, node)| (name.to_string(), value_of(node, "", origin, side)))
                        .collect(),
                ),
            }
        }
    }
}
