//! Works out what a document means.
//!
//! `labels` reads what each thing says, by the words in `lexicon`. `rules` claims each thing for a
//! role. `tiles` and `objects` then build the level, and `decisions` and `doubts` tell the user.

mod alone;
mod behaviour;
mod decisions;
mod doubts;
mod evidence;
mod labels;
mod legend;
mod lexicon;
mod lookup;
mod mapped;
mod mechanism;
mod motion;
mod objects;
mod obstacles;
mod parts;
mod rules;
mod slopes;
mod spelling;
mod start;
mod survey;
mod tiles;

pub(crate) use alone::behaviour_of;

use crate::document::{Document, Layer};
use crate::error::{listed, suggestion};
use crate::level::{Decision, Doubt, Format, Grid, Level, Mapping, Object, Role};
use crate::limits::{self, Tally};
use crate::reading::Reading;
use crate::{Error, ErrorKind, Point, Rect, Result, Setting, Shape};

use mapped::Picker;
use parts::Shaper;
use start::Marker;
use survey::Survey;

pub(crate) use labels::names_a_spawn;
pub(crate) use rules::LONE_EXIT;

impl Level {
    /// The rules that decide what a tile or an object is, in order: each one's
    /// [name](Decision::rule_name), and a line about it.
    pub fn rules() -> impl Iterator<Item = (&'static str, &'static str)> {
        rules::RULES.iter().map(|rule| (rule.name, rule.help))
    }
}

pub(crate) fn interpret(
    mut document: Document,
    mapping: &Mapping,
    mut reading: Reading<'_>,
) -> Result<Level> {
    let next_id = number_objects(&mut document.layers);
    mapped::tell_layers_apart(&mut document.layers);
    let (bounds, targets) = (bounds(&document), motion::Targets::of(&document));
    let mut picker = Picker::new(mapping);
    let mut survey = Survey::new(
        &document,
        bounds,
        targets.paths().collect(),
        &mut picker,
        &mut reading.values,
    )?;
    rules::apply(&mut survey);
    check_mapping(&survey, &picker, &mut reading)?;
    drop_colliding_points(&mut survey, &mut reading);
    if !reading.accepts_unclear {
        doubts::refuse_if_unclear(&survey)?;
    }

    let mut shaper = Shaper { document: &document, targets, reading: &mut reading };
    let (mut grids, mut objects, mut corners) =
        (Vec::new(), Vec::new(), Tally::of(limits::CORNERS));
    for sheet in &survey.sheets {
        let about = |error: Error| error.about(sheet.layer);
        grids.extend(tiles::grids(&mut shaper, sheet, &mut corners).map_err(about)?);
        objects.extend(objects::objects(&mut shaper, sheet).map_err(about)?);
    }

    let namer = decisions::Namer::new(&survey);
    let decisions = decisions::of(&survey, &namer);
    reading.doubts.extend(doubts::all(&survey, &namer, &decisions, &objects));
    let obstacles = obstacles::all(&survey, &namer)?;
    let mut decisions: Vec<_> = decisions.into_iter().map(|(_, decision)| decision).collect();
    let spawn = spawn(&survey, &mut decisions, &mut reading.doubts);
    if decisions.iter().all(|it| it.role != Some(Role::Goal))
        && let Some(goal) = start::in_properties(&survey, &["goal", "end", "exit", "finish"])
    {
        record_guess(&goal, Role::Goal, &mut decisions, &mut reading.doubts);
        let shape = if goal.area.width > 0.0 {
            Shape::Rect(goal.area)
        } else {
            Shape::Point(goal.area.top_left())
        };
        objects.push(Object::marker(next_id, Role::Goal, shape));
    }
    if !survey.has_footing() {
        reading.warn("nothing in the level can be stood on".to_owned());
    }
    reading.warnings.extend(spelling::slips(&objects));

    let legend = if reading.wants_legend { legend::of(&survey) } else { Vec::new() };
    let art = document.take_art(reading.images);
    let mut level = Level {
        name: document.name,
        format: document.format,
        size: [document.size.x, document.size.y],
        tile: [document.tile_size.x, document.tile_size.y],
        bounds,
        spawn,
        grids,
        objects,
        abilities: mapping.abilities.clone(),
        art,
        properties: document.properties,
        room: document.room,
        other_rooms: Vec::new(),
        unread_rooms: Vec::new(),
        obstacles,
        decisions,
        legend,
        doubts: reading.doubts,
        warnings: reading.warnings,
        sources: reading.sources,
    };
    level.follow_places(mapping)?;
    Ok(level)
}

/// Objects had no ids before Tiled 0.11 and LDtk 1.0. Gives the first id that is free.
fn number_objects(layers: &mut [Layer]) -> u64 {
    let mut last =
        layers.iter().flat_map(|layer| &layer.objects).map(|it| it.id).max().unwrap_or(0);
    for object in layers.iter_mut().flat_map(|layer| &mut layer.objects).filter(|it| it.id == 0) {
        last += 1;
        object.id = last;
    }
    last + 1
}

/// The declared area or, of an infinite map, all that is painted and placed.
fn bounds(document: &Document) -> Rect {
    let declared = Rect::new(0.0, 0.0, document.size.x, document.size.y);
    if !document.infinite {
        return declared;
    }
    let painted = document.layers.iter().flat_map(|layer| &layer.grids).filter_map(Grid::painted);
    let objects =
        document.layers.iter().flat_map(|layer| &layer.objects).map(|it| it.shape.bounds());
    let all = Rect::around(painted.chain(objects).flat_map(Rect::corners));
    if all.width > 0.0 && all.height > 0.0 { all } else { declared }
}

fn drop_colliding_points(survey: &mut Survey<'_>, reading: &mut Reading<'_>) {
    for thing in
        survey.sheets.iter_mut().flat_map(|sheet| &mut sheet.things).filter(|it| it.is_point())
    {
        if let (Some(object), Some(claim)) = (thing.object, &mut thing.claim)
            && let Some(role) = claim.role.take_if(|role| role.collides())
        {
            reading.warn(format!("{object} is marked as {role}, but is only a point"));
            claim.reason = "a point cannot collide".into();
        }
    }
}

/// A name that picks nothing is most likely misspelt.
fn check_mapping(
    survey: &Survey<'_>,
    picker: &Picker<'_>,
    reading: &mut Reading<'_>,
) -> Result<()> {
    let layers = || survey.sheets.iter().map(|sheet| sheet.layer.name.as_str());
    for entry in picker.unmet().take(100) {
        let message = entry.complaint();
        let words = survey.things().flat_map(|(_, thing)| [thing.class(), thing.name()]);
        let is_ldtk = survey.document.format == Format::Ldtk;
        if entry.from_file && (is_ldtk || entry.written.contains(':')) {
            continue;
        }
        let near = suggestion(&entry.written, layers().chain(words));
        // One mapping serves many levels, and not each has every entity.
        if entry.from_file || is_ldtk && survey.has_footing() {
            if !entry.from_file || !near.is_empty() {
                reading.warn(format!("{message}; {near}").trim_end_matches([';', ' ']).to_owned());
            }
            continue;
        }
        return Err(Error::new(message)
            .with_kind(ErrorKind::UnknownName)
            .with_fix(format!("{near}its layers are {}", listed(layers()))));
    }
    Ok(())
}

/// Picks the start, and records which marker it is where its own decision does not make that plain.
fn spawn(
    survey: &Survey<'_>,
    decisions: &mut Vec<Decision>,
    doubts: &mut Vec<Doubt>,
) -> Option<Point> {
    let Some((marker, count)) = start::pick(survey) else {
        let marker = start::in_properties(survey, &["spawn", "start", "player", "hero"])?;
        record_guess(&marker, Role::Spawn, decisions, doubts);
        return Some(marker.area.feet());
    };
    let at = marker.area.feet();
    if count > 1 || decisions.iter().all(|it| it.role != Some(Role::Spawn)) {
        let among = if count > 1 { format!(", the likeliest of {count}") } else { String::new() };
        let reason = format!("{} at {}, {}{among}", marker.reason, at.x, at.y);
        decisions.push(Decision::new(
            &marker.layer,
            Some(Role::Spawn),
            marker.rank,
            "start",
            reason,
        ));
    }
    Some(at)
}

fn record_guess(
    marker: &Marker,
    role: Role,
    decisions: &mut Vec<Decision>,
    doubts: &mut Vec<Doubt>,
) {
    let Point { x, y } = marker.area.feet();
    let reason = format!("{}, gives {x}, {y}", marker.reason);
    doubts.push(Doubt::new(
        format!("the {role} is a guess: {reason}"),
        Setting::Mapping(vec![format!("NAME={role}")]),
    ));
    decisions.push(Decision::new(
        &marker.layer,
        Some(role),
        marker.rank,
        "map's properties",
        reason,
    ));
}
