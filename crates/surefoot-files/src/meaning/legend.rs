//! Lists the claims thing by thing, for an editor to show.

use std::collections::HashMap;

use super::survey::{Sheet, Survey, Thing};
use crate::Rect;
use crate::error::quoted;
use crate::level::{Cell, LegendKind, LegendLayer};

pub(super) fn of(survey: &Survey<'_>) -> Vec<LegendLayer> {
    survey.sheets.iter().map(layer).filter(|layer| !layer.kinds.is_empty()).collect()
}

fn layer(sheet: &Sheet<'_>) -> LegendLayer {
    let own = format!("layer:{}", sheet.layer.unique_name);
    let (mut kinds, mut known, mut runs) = (Vec::new(), HashMap::new(), runs(sheet));
    for (thing, claim) in sheet.claims() {
        let (mut label, mut selector) = called(thing);
        // Where a property's value decides, as an item's type does, each value is a kind.
        let decides = |(name, value): &(&str, String)| {
            claim.reason.contains(&format!("{} = {}", quoted(name), quoted(value)))
        };
        let mut properties = thing.properties().iter().map(|(name, value)| (name, value.typed()));
        if let Some((name, value)) = properties.find(decides).filter(|_| !thing.is_tile()) {
            label += &format!(" ({value})");
            selector += &format!("/property:{name}={value}");
        }
        let name =
            thing.mapped.map_or_else(|| format!("{own}/{selector}"), |it| it.written.clone());
        let at = *known.entry((label.clone(), name.clone(), claim.role)).or_insert(kinds.len());
        if at == kinds.len() {
            let (is_mapped, role, reason) =
                (thing.mapped.is_some(), claim.role, claim.reason.to_string());
            let areas = Vec::new();
            kinds.push(LegendKind { label, name, is_mapped, role, reason, count: 0, areas });
        }
        kinds[at].count += thing.cells.max(1);
        match thing.bounds() {
            Some(area) => kinds[at].areas.push(area),
            None => kinds[at].areas.extend(runs.remove(&thing.number).unwrap_or_default()),
        }
    }
    LegendLayer {
        label: sheet.layer.unique_name.clone(),
        name: sheet.mapped.map_or(own, |entry| entry.written.clone()),
        is_mapped: sheet.mapped.is_some(),
        kinds,
    }
}

/// What people call a thing, and what picks it within its layer.
fn called(thing: &Thing<'_>) -> (String, String) {
    let (class, name, number) = (thing.class(), thing.name(), thing.tile.number);
    match thing.object {
        None if class.is_empty() => (format!("tile {number}"), format!("tile:{number}")),
        None => (format!("{class} (tile {number})"), format!("tile:{number}")),
        Some(_) if !class.is_empty() => (class.to_owned(), format!("class:{class}")),
        Some(_) if !name.is_empty() => (name.to_owned(), format!("name:{name}")),
        Some(object) => (format!("object {}", object.id), format!("id:{}", object.id)),
    }
}

/// For each tile, the stretches of a row that hold it.
fn runs(sheet: &Sheet<'_>) -> HashMap<usize, Vec<Rect>> {
    let mut runs = HashMap::<_, Vec<_>>::new();
    for grid in &sheet.layer.grids {
        let mut index = 0;
        let rows = grid.cells.chunks(grid.columns);
        for run in rows.flat_map(|row| row.chunk_by(|one, next| one.tile() == next.tile())) {
            let mut area = grid.cell_rect(index);
            area.width *= run.len() as f64;
            index += run.len();
            if run[0] != Cell::EMPTY {
                runs.entry(run[0].tile()).or_default().push(area);
            }
        }
    }
    runs
}
