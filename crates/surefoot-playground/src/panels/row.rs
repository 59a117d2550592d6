//! The editor of one animation row.

use std::ops::RangeInclusive;

use eframe::egui::{Id, Response, Role, Ui, WidgetInfo};
use surefoot::animation::{Between, Faces, Play, RateFrom, Row};

use super::card::{listed, said};
use super::fields::{either, heading, line, one_of, optional, some_of, typed, words};
use super::number::Number;

/// The words that a row may use.
pub struct Choices<'a> {
    pub clips: Vec<&'a str>,
    pub states: Vec<&'a str>,
    pub sets: Vec<&'a str>,
    pub buttons: Vec<&'a str>,
}

const FACES: [(Faces, &str); 3] =
    [(Faces::Right, "right"), (Faces::Left, "left"), (Faces::Front, "front: never mirrored")];
const PLAYS: [(Play, &str); 3] =
    [(Play::Loop, "loop"), (Play::Hold, "hold the last frame"), (Play::Once, "once, to its end")];
const RATES: [(RateFrom, &str); 7] = [
    (RateFrom::Nothing, "nothing"),
    (RateFrom::Previous, "the previous clip's"),
    (RateFrom::SpeedX, "speed x"),
    (RateFrom::SpeedY, "speed y"),
    (RateFrom::ShareX, "share of run speed"),
    (RateFrom::ShareY, "share of fall speed"),
    (RateFrom::InputX, "input x"),
];

/// A condition on a number.
struct Range {
    name: &'static str,
    help: &'static str,
    limits: RangeInclusive<f64>,
    /// What a point of dragging adds.
    pace: f64,
    of: fn(&mut Row) -> &mut Between,
}

const RANGES: [Range; 5] = [
    Range {
        name: "speed x",
        help: "Its speed sideways or along the ground, either way, in px/s",
        limits: 0.0..=1e9,
        pace: 1.0,
        of: |row| &mut row.speed_x,
    },
    Range {
        name: "share x",
        help: "That speed over run.speed",
        limits: 0.0..=1e9,
        pace: 0.01,
        of: |row| &mut row.share_x,
    },
    Range {
        name: "velocity y",
        help: "Its upward velocity, in px/s. On the ground it is 0",
        limits: -1e9..=1e9,
        pace: 1.0,
        of: |row| &mut row.velocity_y,
    },
    Range {
        name: "input x",
        help: "How far left or right is held, from 0 to 1",
        limits: 0.0..=1.0,
        pace: 0.01,
        of: |row| &mut row.input_x,
    },
    Range {
        name: "input y",
        help: "How far up is held, from -1 to 1",
        limits: -1.0..=1.0,
        pace: 0.01,
        of: |row| &mut row.input_y,
    },
];

impl Range {
    fn show(&self, ui: &mut Ui, row: &mut Row) {
        let (range, (low, high)) = ((self.of)(row), self.limits.clone().into_inner());
        let Between { min, max } = *range;
        line(ui, self.name, self.help, |ui, label| {
            // Each end stops at the other, so the range can always hold.
            self.show_end(ui, (label, "min"), &mut range.min, low..=max.unwrap_or(high), 0.0);
            self.show_end(
                ui,
                (label, "max"),
                &mut range.max,
                min.unwrap_or(low)..=high,
                self.pace * 100.0,
            );
        });
    }

    fn show_end(
        &self,
        ui: &mut Ui,
        (label, word): (Id, &str),
        end: &mut Option<f64>,
        limits: RangeInclusive<f64>,
        usual: f64,
    ) {
        let (name, mut given) = (format!("{} {word}", self.name), end.is_some());
        let switch = ui.toggle_value(&mut given, word);
        switch.widget_info(|| WidgetInfo::selected(Role::Button, true, given, &name));
        if switch.changed() {
            *end = given.then(|| usual.max(*limits.start()).min(*limits.end()));
        }
        if let Some(value) = end {
            number(ui, value, self.pace, limits).labelled_by(label);
        }
    }

    fn said(&self, row: &mut Row) -> Option<String> {
        let (name, Between { min, max }) = (self.name, *(self.of)(row));
        match (min, max) {
            (Some(min), Some(max)) => Some(format!("{name} {min} to {max}")),
            (Some(min), None) => Some(format!("{name} ≥ {min}")),
            (None, max) => Some(format!("{name} ≤ {}", max?)),
        }
    }
}

fn number(ui: &mut Ui, value: &mut f64, pace: f64, range: RangeInclusive<f64>) -> Response {
    Number { range, pace, unit: "", is_whole: false }.show(ui, value)
}

/// Its conditions, in a line.
pub fn summary(row: &Row) -> String {
    let named = [
        listed("", &row.states, " or "),
        listed("set ", &row.sets, " or "),
        said(row.grounded, "on the ground", "in the air"),
        said(row.pushing, "pushing", "not pushing"),
        said(row.skidding, "skidding", "not skidding"),
        listed("holding ", &row.held, " and "),
        listed("", &row.flags, " and "),
    ];
    let mut row = row.clone();
    let ranges = RANGES.iter().map(|range| range.said(&mut row));
    let parts: Vec<String> = named.into_iter().chain(ranges).flatten().collect();
    if parts.is_empty() { "always".to_owned() } else { parts.join(", ") }
}

pub fn show(ui: &mut Ui, row: &mut Row, choices: &Choices) {
    ui.spacing_mut().item_spacing.y = 3.0;
    heading(ui, "Plays");
    show_playing(ui, row, &choices.clips);
    heading(ui, "While all of these hold");
    some_of(ui, "states", "It is in one of these states", &mut row.states, &choices.states);
    let help = "One of these movement sets applies. With none in force, ground or air does";
    some_of(ui, "sets", help, &mut row.sets, &choices.sets);
    either(ui, "grounded", "It stands on something", &mut row.grounded);
    either(ui, "pushing", "It walks into a wall or a crate", &mut row.pushing);
    let help = "It moves along the ground against the direction held";
    either(ui, "skidding", help, &mut row.skidding);
    RANGES.iter().for_each(|range| range.show(ui, row));
    some_of(ui, "held", "All of these buttons are held", &mut row.held, &choices.buttons);
    let help = "The game has set each of these, and none of those with ! in front";
    line(ui, "flags", help, |ui, label| {
        words(ui, label, &mut row.flags, "such as shooting, !armed")
    });
    line(ui, "notes", "For people to read", |ui, label| {
        if let Some(notes) = typed(ui, label, row.notes.clone(), "") {
            row.notes = notes;
        }
    });
}

fn show_playing(ui: &mut Ui, row: &mut Row, clips: &[&str]) {
    // A row may spell a clip in other letters, and looking at it must not change that.
    let own = [Some(row.clip.clone()), row.left.clone()];
    let spelt = own.iter().flatten().map(String::as_str).filter(|name| !clips.contains(name));
    let clips: Vec<&str> = spelt.chain(clips.iter().copied()).collect();
    line(ui, "clip", "The clip to play", |ui, label| {
        let choices: Vec<_> = clips.iter().map(|&name| (name.to_owned(), name)).collect();
        one_of(ui, label, &mut row.clip, &choices);
    });
    line(ui, "facing left", "A clip to play instead while facing left", |ui, label| {
        optional(ui, label, &mut row.left, "the same clip", &clips);
    });
    if row.left.is_none() {
        let help = "Which way the clip is drawn. It is mirrored as needed";
        line(ui, "drawn facing", help, |ui, label| one_of(ui, label, &mut row.faces, &FACES));
    }
    let help = "Once finishes even if the conditions stop holding, unless a later row holds";
    line(ui, "play", help, |ui, label| one_of(ui, label, &mut row.play, &PLAYS));
    if row.rate_from != RateFrom::Previous {
        line(ui, "rate", "Multiplies the speed of playing. Below 0 plays backward", |ui, label| {
            number(ui, &mut row.rate, 0.01, -1000.0..=1000.0).labelled_by(label);
        });
    }
    line(ui, "rate from", "What else multiplies the speed of playing", |ui, label| {
        one_of(ui, label, &mut row.rate_from, &RATES);
    });
}
