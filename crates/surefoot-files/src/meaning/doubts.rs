//! What may have been misread, and what is refused as too unclear to guess at.

use std::collections::BTreeMap;

use super::decisions::Namer;
use super::evidence::supported_share;
use super::lexicon::Meaning;
use super::rules::{RULES, could_be_ground};
use super::slopes;
use super::survey::{Sheet, Survey, Thing};
use crate::error::{counted, listed, quoted};
use crate::level::{Decision, Doubt, Object, Role, Rule};
use crate::{Error, ErrorKind, Result, Setting, Shape};

/// The most names that one doubt lists, and the most doubts of one kind.
const MOST: usize = 12;

fn doubt(message: String, choices: impl IntoIterator<Item = String>) -> Doubt {
    Doubt::new(message, Setting::Mapping(choices.into_iter().take(3).collect()))
}

/// `3 × "Door", 1 × "Key"`, the commonest first.
fn tally(counts: &[(String, usize)]) -> String {
    let shown = counts.iter().take(MOST).map(|(name, count)| format!("{count} × {name}"));
    let more = counts.len().checked_sub(MOST + 1).map(|more| format!("and {} more", more + 1));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}

/// Refuses a level in which nothing was found to stand on, though something could be.
pub(super) fn refuse_if_unclear(survey: &Survey<'_>) -> Result<()> {
    let is_blank = |thing: &Thing<'_>| {
        let is_open = thing.claim.as_ref().is_some_and(|it| it.rank == Rule::Unrecognised);
        is_open && thing.class().is_empty() && !thing.is_tile() && !thing.is_point()
    };
    let could_be = |sheet: &&Sheet<'_>| {
        could_be_ground(sheet) || sheet.labels.class.is_none() && sheet.things.iter().any(is_blank)
    };
    let mut candidates: Vec<_> = survey.sheets.iter().filter(could_be).collect();
    if survey.has_footing() || survey.settled || candidates.is_empty() {
        return Ok(());
    }
    let is_unlikely = |sheet: &Sheet<'_>| (sheet.is_scenery(), sheet.census.fills_the_map);
    let best = candidates.iter().map(|it| is_unlikely(it)).min();
    candidates.retain(|it| Some(is_unlikely(it)) == best);
    let readings = candidates.iter().take(MOST).map(|sheet| {
        let cells = sheet.things.iter().map(|it| it.cells).sum();
        let size =
            if cells > 0 { counted(cells, "tile") } else { counted(sheet.things.len(), "object") };
        format!("{} ({size})", quoted(&sheet.layer.name))
    });
    let readings = readings.collect::<Vec<_>>().join(" or ");
    let (fix, choices) = match candidates[..] {
        [only] if only.census.fills_the_map => {
            let mut tiles: Vec<_> = only.things.iter().collect();
            tiles.sort_by_key(|it| std::cmp::Reverse(it.cells));
            let counts: Vec<_> =
                tiles.iter().map(|it| (format!("tile {}", it.tile.number), it.cells)).collect();
            let choices = tiles.iter().take(3).map(|it| format!("tile:{}=solid", it.tile.number));
            (
                format!("it fills the map, so name its solid tiles: it has {}", tally(&counts)),
                choices.collect(),
            )
        }
        _ => {
            let choices =
                candidates.iter().take(MOST).map(|it| format!("{}=solid", it.layer.unique_name));
            (
                "map the right one to solid, or call it \"solid\" in the editor".to_owned(),
                choices.collect(),
            )
        }
    };
    let others = listed(survey.sheets.iter().map(|it| it.layer.name.as_str()));
    Err(Error::new(format!(
        "nothing says what is solid: it may be {readings}; the layers are {others}"
    ))
    .with_kind(ErrorKind::Ambiguous)
    .with_fix(fix)
    .settled_by(Setting::Mapping(choices)))
}

pub(super) fn all(
    survey: &Survey<'_>,
    namer: &Namer<'_>,
    decisions: &[(usize, Decision)],
    objects: &[Object],
) -> Vec<Doubt> {
    let mut doubts: Vec<_> = decisions.iter().filter_map(guess).take(MOST).collect();
    for each in [unnamed_values, named_among_solids, mixed_tiles, flat_slopes] {
        doubts.extend(survey.sheets.iter().filter_map(|sheet| each(sheet, namer)).take(MOST));
    }
    if survey.things().all(|(_, thing)| {
        thing.labels.find(Meaning::Is(Role::Hazard)).is_none() && thing.role() != Some(Role::Hazard)
    }) {
        doubts.extend(survey.sheets.iter().filter_map(unmarked_tiles).take(MOST));
    }
    doubts.extend(still_platforms(survey, namer, objects));
    doubts.extend(ignored_layers(survey));
    doubts.extend(ignored_objects(survey));
    doubts
}

/// What a rule decided that is often wrong.
fn guess((rule, it): &(usize, Decision)) -> Option<Doubt> {
    let otherwise = RULES[*rule].otherwise?;
    let count =
        if it.tiles > 0 { counted(it.tiles, "tile") } else { counted(it.objects, "object") };
    let role = it.role.map_or("ignored".to_owned(), |role| format!("taken for {role}"));
    let message = format!("layer {}: {count} {role}, on a guess: {}", quoted(&it.layer), it.reason);
    Some(doubt(message, it.names.iter().map(|name| format!("{name}={otherwise}"))))
}

/// IntGrid values that say nothing themselves, unless one alone is the whole collision.
fn unnamed_values(sheet: &Sheet<'_>, namer: &Namer<'_>) -> Option<Doubt> {
    let (mut values, mut choices) = (BTreeMap::<_, (String, usize)>::new(), BTreeMap::new());
    let painted: Vec<_> =
        sheet.claims().filter(|_| sheet.layer.int_grid && !sheet.is_scenery()).collect();
    for (thing, claim) in &painted {
        let is_said = thing.labels.class.as_ref().is_some_and(|it| {
            it.meaning != Meaning::Door && (claim.role.is_some() || it.dismisses())
        });
        let is_alone = claim.role.is_some()
            && painted.iter().all(|(it, _)| it.tile.number == thing.tile.number);
        if !is_said
            && !is_alone
            && thing.mapped.is_none()
            && (sheet.mapped.is_none() || sheet.is_mapped_solid())
        {
            let (number, role) = (thing.tile.number, claim.role.map_or("ignored", Role::name));
            let name = if thing.class().is_empty() {
                String::new()
            } else {
                format!(" {}", quoted(thing.class()))
            };
            values
                .entry((number, role))
                .or_insert((format!("value {number}{name} ({role})"), 0))
                .1 += thing.cells;
            choices.extend(namer.name(sheet, thing).map(|name| (number, format!("{name}=ROLE"))));
        }
    }
    let values: Vec<_> = values.into_values().collect();
    let message = format!(
        "layer {}: nothing says what these are: {}",
        quoted(&sheet.layer.name),
        tally(&values)
    );
    (!values.is_empty()).then(|| doubt(message, choices.into_values().rev()))
}

/// Objects that only their layer makes solid, though they have a name that others there lack.
fn named_among_solids(sheet: &Sheet<'_>, namer: &Namer<'_>) -> Option<Doubt> {
    let (mut counts, mut choice) = (BTreeMap::<_, usize>::new(), None);
    let solids = || {
        sheet.claims().filter(|(thing, claim)| !thing.is_tile() && claim.role == Some(Role::Solid))
    };
    for (thing, _) in solids().filter(|(it, claim)| {
        claim.rank != Rule::Mapping && it.labels.own().all(|label| label.meaning == Meaning::Door)
    }) {
        if let Some(word) = [thing.class(), thing.name()].into_iter().find(|it| !it.is_empty()) {
            *counts
                .entry(quoted(word.trim_end_matches(|it: char| it.is_ascii_digit())))
                .or_default() += 1;
            choice = choice.or_else(|| namer.name(sheet, thing));
        }
    }
    let counts: Vec<_> = counts.into_iter().collect();
    let is_guessed = sheet.labels.solid().is_none_or(|it| it.rank != Rule::Vocabulary);
    let choice = choice.filter(|_| is_guessed && counts[0].1 < solids().count())?;
    let message = format!(
        "layer {}: taken for solid, like the rest of it: {}",
        quoted(&sheet.layer.name),
        tally(&counts)
    );
    Some(doubt(message, [format!("{choice}=ROLE")]))
}

/// The only layer of a level holds its scenery and its hazards too, if it has any.
fn mixed_tiles(sheet: &Sheet<'_>, _: &Namer<'_>) -> Option<Doubt> {
    let kinds: Vec<_> = sheet
        .claims()
        .filter(|(_, claim)| RULES[claim.rule].name == super::rules::ONLY_LAYER)
        .collect();
    let rarest = kinds
        .iter()
        .map(|(thing, _)| thing)
        .min_by_key(|thing| thing.cells)
        .filter(|_| kinds.len() > 1)?;
    let message = format!(
        "layer {}: all {} of its different tiles are taken for solid, though some may be art or hazards",
        quoted(&sheet.layer.name),
        kinds.len()
    );
    Some(doubt(message, [format!("tile:{}=ROLE", rarest.tile.number)]))
}

/// Where a level marks its ground tile by tile and has no hazards, they may be among the other tiles.
fn unmarked_tiles(sheet: &Sheet<'_>) -> Option<Doubt> {
    let tiles = || sheet.claims().filter(|(thing, _)| thing.is_tile() && !sheet.layer.int_grid);
    let open = tiles()
        .filter(|(thing, claim)| claim.rank == Rule::Unrecognised && thing.class().is_empty());
    let mut counts: Vec<_> =
        open.map(|(it, _)| (format!("tile:{}", it.tile.number), it.cells)).collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let choice = format!("{}=ROLE", counts.first()?.0);
    let message = format!(
        "layer {}: not marked, so taken for art: {}",
        quoted(&sheet.layer.name),
        tally(&counts)
    );
    tiles().any(|(_, claim)| claim.role == Some(Role::Solid)).then(|| doubt(message, [choice]))
}

fn still_platforms(survey: &Survey<'_>, namer: &Namer<'_>, objects: &[Object]) -> Option<Doubt> {
    let placed = survey.things().filter(|(_, thing)| !thing.is_tile()).zip(objects);
    let still = placed.filter(|((sheet, thing), object)| {
        let is_mover =
            thing.labels.find(Meaning::Mover).or(sheet.labels.find(Meaning::Mover)).is_some();
        let is_guessed = thing.claim.as_ref().is_some_and(|it| it.rank == Rule::Convention);
        is_mover && is_guessed && object.role.is_some() && object.behaviour.motion.is_none()
    });
    let still: Vec<_> = still.collect();
    let ((sheet, thing), object) = still.first()?;
    let count = counted(still.len(), "moving platform");
    let choice = format!("{}={}{{move_x=64,move_time=2}}", namer.name(sheet, thing)?, object.role?);
    Some(doubt(format!("{count} played standing still, as the file gives no path"), [choice]))
}

fn flat_slopes(sheet: &Sheet<'_>, namer: &Namer<'_>) -> Option<Doubt> {
    let is_flat = |thing: &Thing<'_>| {
        let class = if thing.class().is_empty() { thing.name() } else { thing.class() };
        let outlines =
            thing.object.filter(|_| thing.number == 0).into_iter().chain(&thing.tile.shapes);
        let is_box = outlines.into_iter().all(|it| matches!(it.shape, Shape::Rect(_)));
        let is_ramp = slopes::of_tile(thing.tile)
            .or_else(|| slopes::by_angle(thing.tile.fit.image(), class, thing.properties()))
            .is_some();
        let says_so = slopes::is_mentioned(class, thing.properties())
            || slopes::says_slope(&sheet.layer.name);
        thing.role().is_some_and(Role::collides)
            && thing.mapped.is_none()
            && says_so
            && is_box
            && !is_ramp
    };
    let flat: Vec<_> =
        sheet.claims().map(|(thing, _)| thing).filter(|thing| is_flat(thing)).collect();
    let first = flat.first()?;
    let name = match first.object {
        Some(object) => format!("id:{}", object.id),
        None => namer
            .name(sheet, first)
            .filter(|it| it.contains('/'))
            .unwrap_or(format!("tile:{}", first.tile.number)),
    };
    let count = counted(flat.iter().map(|thing| thing.cells.max(1)).sum(), "slope");
    let message =
        format!("layer {}: {count} with no direction, played as boxes", quoted(&sheet.layer.name));
    Some(doubt(
        message,
        ["rising", "falling"].map(|way| format!("{name}=solid{{shape=\"{way}\"}}")),
    ))
}

/// Layers that were passed over, though their name or their tiles speak for them.
fn ignored_layers(survey: &Survey<'_>) -> Option<Doubt> {
    let has_collision = survey.is_told() || survey.says_what_collides();
    let ignored = |sheet: &Sheet<'_>| {
        let open =
            sheet.claims().filter(|(_, claim)| claim.role.is_none() && claim.rank != Rule::Mapping);
        open.map(|(thing, _)| thing.cells.max(1)).sum::<usize>()
    };
    let may_matter = |sheet: &Sheet<'_>| match &sheet.labels.class {
        _ if sheet.scrolls() => false,
        Some(label) if label.dismisses() => {
            matches!(label.cancelled, Some(Meaning::Is(role)) if role != Role::Spawn)
                && label.meaning != Meaning::NoCollision
        }
        Some(label) if label.is(Role::Solid) && survey.is_told() => sheet.mapped.is_none(),
        _ if sheet.layer.int_grid || !could_be_ground(sheet) || sheet.census.fills_the_map => false,
        Some(label) if label.meaning == Meaning::Door || label.particular().is_some() => true,
        Some(label) if has_collision => {
            (matches!(label.meaning, Meaning::Ground | Meaning::Platform)
                || label.meaning == Meaning::Main && label.whole)
                && supported_share(survey, sheet) < 0.5
        }
        None if has_collision => false,
        _ => {
            sheet.claims().any(|(it, claim)| claim.role.is_none() && it.labels.collision.is_none())
                && supported_share(survey, sheet) < 0.95
        }
    };
    let open = survey.sheets.iter().filter(|sheet| ignored(sheet) > 0).take(4 * MOST);
    let layers: Vec<_> = open.filter(|sheet| may_matter(sheet)).collect();
    let counts: Vec<_> = layers
        .iter()
        .map(|it| (format!("layer {}", quoted(&it.layer.name)), ignored(it)))
        .collect();
    let choices = layers.iter().map(|it| format!("{}=ROLE", it.layer.unique_name)).take(1);
    (!layers.is_empty())
        .then(|| doubt(format!("taken for art, but may matter: {}", tally(&counts)), choices))
}

/// The objects and the classes of tiles that have no role, art apart.
fn ignored_objects(survey: &Survey<'_>) -> Option<Doubt> {
    let mut counts = BTreeMap::<String, usize>::new();
    for sheet in survey.sheets.iter().filter(|sheet| !sheet.layer.int_grid) {
        let open =
            sheet.claims().filter(|(_, claim)| claim.role.is_none() && claim.rank != Rule::Mapping);
        for (thing, _) in open.filter(|(thing, _)| !survey.is_art(sheet, thing)) {
            let layer = if thing.is_tile() { "" } else { sheet.layer.name.as_str() };
            if let Some(word) =
                [thing.class(), thing.name(), layer].into_iter().find(|it| !it.is_empty())
            {
                *counts.entry(word[..word.floor_char_boundary(200)].to_owned()).or_default() +=
                    thing.cells.max(1);
            }
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let choice = format!("{}=ROLE", counts.first()?.0);
    counts.iter_mut().for_each(|(name, _)| *name = quoted(name));
    Some(doubt(format!("left to the game: {}", tally(&counts)), [choice]))
}
