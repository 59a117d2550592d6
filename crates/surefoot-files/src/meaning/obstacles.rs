//! Finds what has no role, but is named like something that stops a player.

use std::collections::BTreeMap;

use super::decisions::Namer;
use super::lexicon::Meaning;
use super::survey::{Sheet, Survey, Thing};
use crate::level::{Grid, Obstacle, Role, Rule};
use crate::words::words;
use crate::{Point, Rect, Result, limits};

const BARRIERS: &str = "door doorway gate gateway lock locked padlock keyhole barrier barricade blockade portcullis \
    shutter hatch trapdoor forcefield puerta porta porte tür tuer";
const DANGERS: &str = "hazard danger dangerous deadly death lethal kill killer damage hurt spike spiked spiky thorn \
    trap saw sawblade buzzsaw chainsaw blade lava magma acid poison toxic fire flame flamethrower laser crusher smasher \
    grinder mine landmine bomb tnt explosive electric electricity";
/// As the last of such words in a name, these say that it only belongs to a door or a danger.
const BYSTANDERS: &str = "key switch lever button plate trigger opener sign frame mat light sound spawn spawner \
    target destination path pickup powerup potion flower text label hint";
/// These say anywhere that it stops nobody.
const HARMLESS: &str = "open opened unlocked fake broken";

pub(super) fn all(survey: &Survey<'_>, namer: &Namer<'_>) -> Result<Vec<Obstacle>> {
    let mut obstacles = Vec::new();
    for sheet in &survey.sheets {
        let open =
            sheet.claims().filter(|(_, claim)| claim.role.is_none() && claim.rank != Rule::Mapping);
        let mut tiles = BTreeMap::new();
        for (thing, _) in open.filter(|(thing, _)| !survey.is_art(sheet, thing)) {
            let Some((name, looks_like)) = suspicion(sheet, thing) else { continue };
            let picked_by = namer.name(sheet, thing).unwrap_or_else(|| name.clone());
            let area = area_of(thing, survey.document.tile_size);
            let obstacle = Obstacle { name, area: area.unwrap_or_default(), looks_like, picked_by };
            match area {
                Some(_) => obstacles.push(obstacle),
                None => drop(tiles.insert(thing.number, obstacle)),
            }
        }
        for grid in sheet.layer.grids.iter().filter(|_| !tiles.is_empty()) {
            add_patches(grid, &tiles, &mut obstacles)?;
        }
    }
    Ok(obstacles)
}

/// The name that makes a thing suspect, and of what.
fn suspicion(sheet: &Sheet<'_>, thing: &Thing<'_>) -> Option<(String, Role)> {
    let tags = thing.object.map_or(&thing.tile.tags, |it| &it.tags).iter().map(String::as_str);
    let own: Vec<&str> =
        [thing.class(), thing.name()].into_iter().chain(tags).filter(|it| !it.is_empty()).collect();
    let names = if own.is_empty() { vec![sheet.layer.name.as_str()] } else { own };
    // A class outranks a name: a `Sign` may be called `door`, but a plain `Entity` says nothing.
    let (name, role) = names.into_iter().find_map(|name| Some((name, looks_like(name)?)))?;
    let is_for_others =
        thing.labels.find(Meaning::Others).is_some() || sheet.meaning() == Some(Meaning::Others);
    let role = role.filter(|&role| role == Role::Solid || !is_for_others)?;
    Some((name[..name.floor_char_boundary(200)].to_owned(), role))
}

/// What a name says, if anything: a role, or that the thing is harmless.
fn looks_like(name: &str) -> Option<Option<Role>> {
    let words = words(name);
    let is_in = |list: &str, word: &str| {
        let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
        list.split(' ').any(|known| forms.contains(&Some(known)))
    };
    // `irongate` is a gate, but `block` is no lock and `outdoor` no door.
    let is_a_barrier = |word: &str| {
        is_in(BARRIERS, word)
            || ["door", "gate"].iter().any(|end| word.ends_with(end))
                && !["indoor", "outdoor", "navigate", "delegate", "propagate"].contains(&word)
    };
    let mut meanings = words.iter().rev().filter_map(|word| match word {
        _ if is_a_barrier(word) => Some(Some(Role::Solid)),
        _ if is_in(DANGERS, word) => Some(Some(Role::Hazard)),
        _ => is_in(BYSTANDERS, word).then_some(None),
    });
    Some(meanings.next()?.filter(|_| !words.iter().any(|word| is_in(HARMLESS, word))))
}

/// An object's bounds. A point stands for a tile around it, and a line has some thickness.
fn area_of(thing: &Thing<'_>, tile: Point) -> Option<Rect> {
    let area = thing.bounds()?;
    let least = if thing.is_point() { tile } else { Point::new(1.0, 1.0) };
    let half = Point::new(area.width.max(least.x), area.height.max(least.y)) * 0.5;
    Some(Rect::around([area.centre() - half, area.centre() + half]))
}

/// Joins the cells of each suspect tile into rectangles.
fn add_patches(
    grid: &Grid,
    suspects: &BTreeMap<usize, Obstacle>,
    obstacles: &mut Vec<Obstacle>,
) -> Result<()> {
    // The patches that end on the row above, by first column, length and tile.
    let mut above = BTreeMap::new();
    for (row, cells) in grid.cells.chunks(grid.columns).enumerate() {
        let (mut column, mut here) = (0, BTreeMap::<_, usize>::new());
        for run in cells.chunk_by(|one, next| one.tile() == next.tile()) {
            let key = (column, run.len(), run[0].tile());
            column += run.len();
            let Some(suspect) = suspects.get(&key.2) else { continue };
            let first = grid.cell_rect(row * grid.columns + key.0);
            let patch = above.remove(&key).unwrap_or_else(|| {
                let area = Rect::new(first.x, first.y, first.width * run.len() as f64, 0.0);
                obstacles.push(Obstacle { area, ..suspect.clone() });
                obstacles.len() - 1
            });
            obstacles[patch].area.height += first.height;
            here.insert(key, patch);
        }
        limits::PIECES.check(obstacles.len())?;
        above = here;
    }
    Ok(())
}
