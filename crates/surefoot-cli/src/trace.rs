//! Prints a run, tick by tick.

use clap::Args;
use serde::Serialize;
use surefoot::{Character, Controller, Event, Input, StateChange, World};
use surefoot_files::Point;

use crate::Result;
use crate::output::{Output, number};

/// The form of the trace.
#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Output")]
pub struct TraceOptions {
    /// Print one JSON object a tick, for programs
    #[arg(long)]
    pub json: bool,
    /// Print each change of state and its cause. With --json they are the field `log`
    #[arg(long)]
    pub log: bool,
    /// Print every tick, not only those on which the input or the state changes or an event begins
    #[arg(long, conflicts_with_all = ["json", "log"])]
    pub every_tick: bool,
}

/// The simulation after a tick.
pub struct Moment<'a> {
    pub world: &'a World,
    pub controller: &'a Controller,
    pub character: &'a Character,
    pub input: Input,
    pub events: &'a [Event],
}

#[derive(Serialize)]
struct Row {
    tick: u64,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    state: &'static str,
    grounded: bool,
    pushing: bool,
    facing: i8,
    angle: Option<f64>,
    layer: u8,
    events: Vec<&'static str>,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<Vec<String>>,
}

impl Moment<'_> {
    fn changes(&self) -> impl Iterator<Item = &StateChange> {
        self.events.iter().filter_map(|event| match event {
            Event::StateChanged(change) => Some(change),
            _ => None,
        })
    }

    fn row(&self, with_log: bool) -> Row {
        let Self { world, controller, character, .. } = *self;
        let [position, velocity] =
            [character.position(), character.velocity()].map(Point::from_world);
        let others = self.events.iter().filter(|event| !matches!(event, Event::StateChanged(_)));
        // Adding makes a negative zero plain.
        Row {
            tick: world.tick(),
            x: position.x + 0.0,
            y: position.y + 0.0,
            vx: velocity.x + 0.0,
            vy: velocity.y + 0.0,
            state: controller.state_name(character.state()),
            grounded: character.is_grounded(),
            pushing: character.is_pushing(),
            facing: character.facing(),
            angle: character.ground_angle().map(|angle| angle + 0.0),
            layer: character.layer(),
            events: others.map(Event::name).collect(),
            hash: format!("{:016x}", world.hash([character])),
            log: with_log.then(|| self.changes().map(ToString::to_string).collect()),
        }
    }
}

pub struct Trace {
    options: TraceOptions,
    last_tick: u64,
    previous_input: Option<Input>,
}

impl Trace {
    pub fn new(options: TraceOptions, last_tick: u64) -> Self {
        Self { options, last_tick, previous_input: None }
    }

    pub fn print(&mut self, out: &mut Output, moment: &Moment<'_>) -> Result<()> {
        match self.options {
            _ if out.is_closed() => Ok(()),
            TraceOptions { json: true, log, .. } => out.json(&moment.row(log)),
            TraceOptions { log: true, .. } => moment.changes().try_for_each(|line| out.line(line)),
            _ => self.print_for_people(out, moment),
        }
    }

    fn print_for_people(&mut self, out: &mut Output, moment: &Moment<'_>) -> Result<()> {
        let mut columns = |[tick, x, y, vx, vy, state, held, events]: [&str; 8]| {
            out.line(format_args!(
                "{tick:>6} {x:>10} {y:>10} {vx:>9} {vy:>9}  {state:<12} {held:<18} {events}"
            ))
        };
        let previous = self.previous_input.replace(moment.input);
        if previous.is_none() {
            columns(["tick", "x", "y", "vx", "vy", "state", "held", "events"])?;
        }
        let eventful = moment.events.iter().any(|event| !matches!(event, Event::Footstep(_)));
        let is_last = moment.world.tick() == self.last_tick;
        if !(self.options.every_tick || eventful || is_last || previous != Some(moment.input)) {
            return Ok(());
        }
        let row = moment.row(false);
        let held: Vec<_> = moment.input.buttons().iter_names().map(|(name, _)| name).collect();
        let [x, y, vx, vy] = [row.x, row.y, row.vx, row.vy].map(number);
        let (held, events) = (held.join(" ").to_lowercase(), row.events.join(" "));
        columns([&row.tick.to_string(), &x, &y, &vx, &vy, row.state, &held, &events])
    }
}
