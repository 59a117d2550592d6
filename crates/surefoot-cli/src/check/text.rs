//! What `check` prints for people.

use std::collections::BTreeSet;

use surefoot_routes::{Need, Traps, Verdict};

use super::analysis::Checked;
use super::wording::{self, place};
use super::{assumptions, progression};
use crate::output::{Output, counted};
use crate::{Result, flags};

/// What is printed of one level, alone or among others.
#[derive(Default)]
pub struct Text {
    /// All but the table of presses, for a level alone.
    whole: Vec<String>,
    presses: Vec<[String; 5]>,
    row: [String; 4],
    /// What the row leaves out.
    details: Vec<String>,
    tuning: String,
    is_finished: bool,
    caveats: Vec<&'static str>,
}

impl Text {
    pub fn of(level: &Checked) -> Self {
        let (route, tally) = (level.review.route(), wording::tally(level));
        let mut whole = vec![level.subject.name(), wording::headline(level)];
        whole.extend(route.map(|route| format!("  route: {route}")));
        whole.extend((!tally.is_empty()).then(|| format!("Reached {}.", tally.join(", "))));
        let is_flawless = level.strict_verdict() == Verdict::Reachable;
        let (flaws, steps) = (flaws(level), progression::lines(level));
        let details = [if is_flawless { &[][..] } else { &flaws }, &steps].concat();
        whole.extend([flaws, assumptions::lines(level), needs(level), steps].concat());
        if let Some(tightest) = wording::tightest(level) {
            let window = counted(wording::window(tightest), "tick");
            whole.push(format!("The tightest press has a window of {window}. Ticks to spare:"));
        }
        let presses = level.review.presses.iter().flatten().map(|press| {
            let buttons = wording::buttons(press.buttons).join(" ");
            [
                press.tick.to_string(),
                buttons,
                place(press.place),
                press.early.to_string(),
                press.late.to_string(),
            ]
        });
        let goal =
            level.review.findings.goal().map_or("no goal", |goal| wording::verdict(goal.verdict));
        let time = route.map(|route| format!("{:.1} s", level.seconds(route.ticks())));
        Self {
            whole,
            presses: presses.collect(),
            row: [
                level.subject.name(),
                goal.to_owned(),
                time.unwrap_or_default(),
                notes(level).join("; "),
            ],
            details,
            tuning: assumptions::tuning_line(level),
            is_finished: route.is_some(),
            caveats: caveats(level),
        }
    }
}

pub fn print(out: &mut Output, levels: &[Text]) -> Result<()> {
    if let [only] = levels {
        only.whole.iter().try_for_each(|line| out.line(line))?;
        if !only.presses.is_empty() {
            out.table(
                "  ",
                ["tick", "press", "at", "early", "late"],
                only.presses.iter().cloned(),
            )?;
        }
    } else {
        out.table("", ["level", "goal", "route", "also"], levels.iter().map(|it| it.row.clone()))?;
        for level in levels.iter().filter(|level| !level.details.is_empty()) {
            out.line("")?;
            [&level.row[0]]
                .into_iter()
                .chain(&level.details)
                .try_for_each(|line| out.line(line))?;
        }
        let finished = levels.iter().filter(|level| level.is_finished).count();
        out.line("")?;
        out.line(format_args!(
            "{finished} of {} can be finished.",
            counted(levels.len(), "level")
        ))?;
        let tunings: BTreeSet<_> = levels.iter().map(|level| &level.tuning).collect();
        tunings.into_iter().try_for_each(|line| out.line(line))?;
    }
    let caveats: BTreeSet<_> = levels.iter().flat_map(|level| &level.caveats).collect();
    caveats.into_iter().try_for_each(|line| out.line(line))
}

fn notes(level: &Checked) -> Vec<String> {
    let mut notes = wording::tally(level);
    let unsure = |traps: &Traps| if traps.complete { "" } else { " so far" };
    notes
        .extend(level.review.traps.as_ref().map(|it| counted(it.found.len(), "trap") + unsure(it)));
    let uses =
        assumptions::abilities_used(level).filter(|it| !it.is_empty() && !level.questions.needs);
    let lists = [
        ("uses", uses.unwrap_or_default().join(", ")),
        ("needs", names(level, Need::is_needed)),
        ("may need", names(level, |need| need.verdict == Verdict::OutOfBudget)),
        ("can skip the pickup of", names(level, |need| need.is_sequence_break)),
    ];
    notes.extend(lists.iter().filter(|it| !it.1.is_empty()).map(|it| format!("{} {}", it.0, it.1)));
    let window = wording::tightest(level).map(|press| counted(wording::window(press), "tick"));
    notes.extend(window.map(|window| format!("tightest press {window}")));
    notes
}

fn flaws(level: &Checked) -> Vec<String> {
    let missed = level.review.missed().map(|target| {
        let (title, at) = (wording::title(level, target), place(target.bounds.centre()));
        format!("  {title} at {at}: {}", wording::explanation(level, target))
    });
    let mut lines: Vec<String> = missed.collect();
    let mut named = BTreeSet::new();
    for obstacle in level.review.missed().flat_map(|target| level.obstacles_of(target)) {
        if named.insert(&obstacle.picked_by) {
            let [blocks, harmless] = obstacle.mapping_lines();
            lines.push(format!(
                "Say what {:?} is, in the level's mapping file:",
                wording::shortened(&obstacle.name)
            ));
            lines.push(format!(
                "  {blocks}, or {harmless} if the player can always pass ({})",
                flags::of(&obstacle.setting())
            ));
        }
    }
    if let Some(traps) = &level.review.traps {
        let so_far = if traps.complete { "" } else { " before the search reached a limit" };
        lines.push(format!("Found {}{so_far}.", counted(traps.found.len(), "trap")));
        let each = traps.found.iter();
        lines.extend(each.map(|trap| {
            format!("  no way out of {}, reached by: {}", place(trap.place), trap.route)
        }));
    }
    lines
}

fn names(level: &Checked, wanted: impl Fn(&Need) -> bool) -> String {
    level.review.need_names(&level.scene.world, wanted)
}

fn needs(level: &Checked) -> Vec<String> {
    if !level.questions.needs {
        return Vec::new();
    }
    if level.review.route().is_none() {
        return vec![
            "Which abilities it needs is undecided, as there is no route to start from.".into(),
        ];
    }
    let lists = level.review.need_lines(&level.scene.world);
    let lists = lists.into_iter().map(|line| format!("  {line}"));
    let breaks =
        level.review.needs.iter().flatten().filter(|need| need.is_sequence_break).map(|need| {
            let (name, route) = (
                level.scene.world.ability_name(need.ability),
                need.route.clone().unwrap_or_default(),
            );
            format!("  sequence break: the level grants {name}, but this does without: {route}")
        });
    ["With one ability off at a time:".to_owned()].into_iter().chain(lists).chain(breaks).collect()
}

fn caveats(level: &Checked) -> Vec<&'static str> {
    let advice = "To search for longer, raise --max-ticks, --max-time and --max-memory.";
    level
        .review
        .caveat()
        .into_iter()
        .chain((!level.review.is_decided()).then_some(advice))
        .collect()
}
