//! What a tuning can do, found by playing it on test tracks.

mod at_wall;
mod practice;
mod technique;
mod track;

use surefoot::machine::Move;
use surefoot::{Abilities, Buttons, Controller, Error, Tuning, Vec2, World};

use self::practice::Attempt;
pub(crate) use self::technique::Aim;
use self::track::Track;
pub(crate) use self::track::flat_ground;

/// Something that takes a jump farther or higher.
///
/// ```
/// use surefoot::{Abilities, Tuning};
/// use surefoot_routes::{Extra, measure};
///
/// let mut tuning = Tuning::plain();
/// tuning.abilities |= Abilities::DASH;
/// let reaches = measure(&tuning, 60)?.reaches;
/// assert_eq!(reaches[1].extras, [Extra::Dash]);
/// assert!(reaches[1].max_gap > reaches[0].max_gap);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extra {
    /// A run-up at sprinting speed.
    Sprint,
    /// A run-up by a spin dash.
    SpinDash,
    /// Jumps in the air.
    AirJump,
    /// A dash in the air, or a jump out of one.
    Dash,
    /// The parachute.
    Glide,
    /// Catching the ledge and climbing it.
    Ledge,
    /// Climbing the wall.
    WallClimb,
    /// Jumping off the wall and steering back to it.
    WallJump,
    /// The [run-up](Move::run_up) of any other move: its name, and its abilities.
    RunUp(&'static str, Abilities),
}

impl Extra {
    pub(crate) const ALL: [Self; 8] = [
        Self::Sprint,
        Self::SpinDash,
        Self::AirJump,
        Self::Dash,
        Self::Glide,
        Self::Ledge,
        Self::WallClimb,
        Self::WallJump,
    ];

    /// Its name, such as `air_jump`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sprint => "sprint",
            Self::SpinDash => "spin_dash",
            Self::AirJump => "air_jump",
            Self::Dash => "dash",
            Self::Glide => "glide",
            Self::Ledge => "ledge",
            Self::WallClimb => "wall_climb",
            Self::WallJump => "wall_jump",
            Self::RunUp(name, _) => name,
        }
    }

    /// Whether it only matters once the character is at the far side.
    #[doc(hidden)]
    pub fn needs_a_wall(self) -> bool {
        matches!(self, Self::Ledge | Self::WallClimb | Self::WallJump)
    }

    fn abilities(self) -> Abilities {
        match self {
            Self::Sprint => Abilities::SPRINT,
            Self::SpinDash => Abilities::ROLL,
            Self::AirJump => Abilities::AIR_JUMP,
            Self::Dash => Abilities::DASH,
            Self::Glide => Abilities::GLIDE,
            Self::Ledge => Abilities::LEDGE_HANG | Abilities::LEDGE_CLIMB,
            Self::WallClimb => {
                Abilities::WALL_GRAB | Abilities::WALL_CLIMB | Abilities::LEDGE_CLIMB
            }
            Self::WallJump => Abilities::WALL_JUMP | Abilities::WALL_SLIDE,
            Self::RunUp(_, abilities) => abilities,
        }
    }

    fn stands_for<X: 'static>(self, other: &dyn Move<X>) -> bool {
        match self {
            Self::RunUp(name, _) => name == other.name(),
            _ => self.abilities().intersects(other.abilities()),
        }
    }

    pub(crate) fn is_on(self, tuning: &Tuning) -> bool {
        match self {
            Self::SpinDash if !tuning.roll.spin_dash => false,
            Self::AirJump if tuning.jump.count > 1 => tuning.abilities.contains(Abilities::JUMP),
            Self::WallClimb => tuning.abilities.contains(Abilities::WALL_CLIMB),
            Self::WallJump => tuning.abilities.contains(Abilities::WALL_JUMP),
            _ => tuning.abilities.contains(self.abilities()),
        }
    }
}

/// Getting up to speed on flat ground, and stopping by letting go. In pixels and seconds.
///
/// ```
#[doc = scene!(measured)]
/// assert_eq!(measured.run.top_speed.round(), 120.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pace {
    /// In px/s.
    pub top_speed: f64,
    /// From standing to within a thousandth of top speed.
    pub time_to_top_speed: f64,
    /// How far it runs meanwhile.
    pub distance_to_top_speed: f64,
    /// Infinite if it is still sliding after a minute.
    pub time_to_stop: f64,
    /// Infinite if it is still sliding after a minute.
    pub distance_to_stop: f64,
}

/// The best jump that was found with one combination of [`Extra`] moves. Figures are in pixels and
/// seconds, and infinite where no limit was found.
///
/// ```
#[doc = scene!(measured)]
/// let widest_pit_in_tiles = (measured.reaches[0].max_gap / 16.0).floor();
/// assert_eq!(widest_pit_in_tiles, 6.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// What is used beside running and jumping.
    pub extras: Vec<Extra>,
    /// How high the feet get in the open.
    pub height: f64,
    /// From take-off to landing on flat ground.
    pub distance: f64,
    /// How long that takes.
    pub air_time: f64,
    /// The widest pit crossed. Sinking into it by twice the body's height is a fall.
    pub max_gap: f64,
    /// The highest step got onto.
    pub max_ledge: f64,
    /// The feet on each tick of the longest jump, from the origin, to the right.
    pub longest: Vec<Vec2>,
}

/// What a tuning can do.
///
/// ```
#[doc = scene!(measured)]
/// assert!(measured.tap_height <= measured.reaches[0].height && measured.sprint.is_none());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measurements {
    /// Running.
    pub run: Pace,
    /// Sprinting, if that is on.
    pub sprint: Option<Pace>,
    /// How high a jump gets with the button held for one tick.
    pub tap_height: f64,
    /// A full running jump, and then every combination of the extras that are on, fewest first.
    pub reaches: Vec<Reach>,
}

/// Measures a tuning by playing it, with gravity pointing down.
///
/// ```
/// let measured = surefoot_routes::measure(&surefoot::Tuning::plain(), 60)?;
/// assert_eq!(measured.reaches[0].height.round(), 50.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
///
/// # Errors
///
/// As [`Controller::new`](surefoot::Controller::new).
pub fn measure(tuning: &Tuning, tick_rate: u32) -> Result<Measurements, Error> {
    measure_moves(&Controller::new(tuning, tick_rate)?)
}

/// As [`measure`], with the run-ups of a game's own moves too.
///
/// # Errors
///
/// If the tuning is no longer valid with gravity pointing down.
pub fn measure_moves<X: Copy + Default>(whole: &Controller<X>) -> Result<Measurements, Error> {
    let (tuning, hero) = (whole.tuning(), whole.spawn(&World::default(), Vec2::ZERO)?);
    let mut on: Vec<Extra> = Extra::ALL.into_iter().filter(|extra| extra.is_on(tuning)).collect();
    for other in whole.machine().moves(tuning.abilities) {
        if other.run_up(&whole.situation(&hero)).is_some()
            && !on.iter().any(|it| it.stands_for(other))
        {
            on.push(Extra::RunUp(other.name(), other.abilities()));
        }
    }
    Ok(Measurements {
        run: pace(whole, false)?,
        sprint: on.contains(&Extra::Sprint).then(|| pace(whole, true)).transpose()?,
        tap_height: tap_height(whole)?,
        reaches: reaches(whole, &on, &[Aim::Height, Aim::Distance, Aim::Gap])?,
    })
}

pub(crate) fn pace<X: Copy + Default>(whole: &Controller<X>, sprints: bool) -> Result<Pace, Error> {
    let buttons = if sprints { Buttons::RIGHT | Buttons::SPRINT } else { Buttons::RIGHT };
    Ok(track_with(whole, &[Extra::Sprint])?.pace(buttons).0)
}

pub(crate) fn tap_height<X: Copy + Default>(whole: &Controller<X>) -> Result<f64, Error> {
    Ok(track_with(whole, &[])?.tap_height())
}

/// Every combination of `on`, fewest first. The figures of other aims than `aims` are left at 0.
pub(crate) fn reaches<X: Copy + Default>(
    whole: &Controller<X>,
    on: &[Extra],
    aims: &[Aim],
) -> Result<Vec<Reach>, Error> {
    let mut masks: Vec<u32> = (0..1 << on.len()).collect();
    masks.sort_by_key(|mask| mask.count_ones());
    let mut known: Vec<(Vec<Extra>, Vec<Vec<Attempt>>)> = Vec::new();
    let mut reaches: Vec<Reach> = Vec::new();
    for mask in masks {
        let chosen = on.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        let extras: Vec<Extra> = chosen.map(|(_, &extra)| extra).collect();
        let track = track_with(whole, &extras)?;
        let in_flight: Vec<Extra> =
            extras.iter().copied().filter(|it| !it.needs_a_wall()).collect();
        let place = known.iter().position(|it| it.0 == in_flight).unwrap_or(known.len());
        if place == known.len() {
            let wall_moves = on.iter().any(|extra| extra.needs_a_wall());
            let best = aims.iter().map(|&aim| Attempt::best(&track, aim, wall_moves));
            known.push((in_flight, best.collect::<Result<_, _>>()?));
        }
        let mut reach = Reach::with(extras);
        for (&aim, attempts) in aims.iter().zip(&known[place].1) {
            reach.record(&track, aim, attempts)?;
        }
        reaches.iter().for_each(|other| reach.include(other));
        reaches.push(reach);
    }
    Ok(reaches)
}

fn track_with<X: Copy + Default>(
    whole: &Controller<X>,
    extras: &[Extra],
) -> Result<Track<X>, Error> {
    let mut tuning = whole.tuning().clone();
    let basic = Abilities::MOVE | Abilities::JUMP;
    tuning.abilities &= extras.iter().fold(basic, |all, extra| all | extra.abilities());
    tuning.gravity.angle = 90.0;
    if !extras.contains(&Extra::AirJump) {
        tuning.jump.count = 1;
    }
    Track::new(
        Controller::with_machine(&tuning, whole.tick_rate(), whole.machine().clone())?,
        extras,
    )
}

impl Reach {
    fn with(extras: Vec<Extra>) -> Self {
        let [height, distance, air_time, max_gap, max_ledge] = [0.0; 5];
        Self { extras, height, distance, air_time, max_gap, max_ledge, longest: vec![Vec2::ZERO] }
    }

    fn record<X: Copy + Default>(
        &mut self,
        track: &Track<X>,
        aim: Aim,
        attempts: &[Attempt],
    ) -> Result<(), Error> {
        let (Attempt { technique, flight, .. }, body) = (&attempts[0], track.tuning().body.stand);
        match aim {
            Aim::Distance => {
                (self.distance, self.longest) = (flight.distance(0.0), flight.path.clone());
                self.air_time = flight.ticks() / f64::from(track.controller.tick_rate());
            }
            // A flight that outlasts the test never lands on a step, but still clears it.
            Aim::Height if flight.endless => [self.height, self.max_ledge] = [flight.height(); 2],
            Aim::Height => {
                self.height = flight.height();
                self.max_ledge = largest(self.height, 12.0 * (self.height + body.y), |height| {
                    technique.gets_over(track, aim, height)
                })?;
            }
            Aim::Gap => {
                let wall_moves = self.extras.iter().any(|extra| extra.needs_a_wall());
                let useful = if wall_moves { attempts } else { &attempts[..1] };
                for Attempt { technique, flight, .. } in useful {
                    let beyond = 2.0 * flight.distance(track.deepest()) + 8.0 * body.x;
                    let likely = self.max_gap.max(flight.distance(0.0) + body.x);
                    let works = |width| technique.gets_over(track, aim, width);
                    if self.max_gap == 0.0 || (self.max_gap < beyond && works(self.max_gap)?) {
                        self.max_gap = self.max_gap.max(largest(likely, beyond, works)?);
                    }
                }
            }
        }
        Ok(())
    }

    /// An extra can always be left unused, so it does all that a part of its extras does.
    fn include(&mut self, other: &Self) {
        if other.extras.iter().all(|extra| self.extras.contains(extra)) {
            self.height = self.height.max(other.height);
            self.max_gap = self.max_gap.max(other.max_gap);
            self.max_ledge = self.max_ledge.max(other.max_ledge);
            if other.distance > self.distance {
                (self.distance, self.air_time) = (other.distance, other.air_time);
                self.longest.clone_from(&other.longest);
            }
        }
    }
}

/// The largest size that works, to a tenth of a pixel, or infinity if even `beyond` does. It starts
/// just under `likely`, since a technique that was timed for one size may fail at a much smaller one.
fn largest(
    likely: f64,
    beyond: f64,
    works: impl Fn(f64) -> Result<bool, Error>,
) -> Result<f64, Error> {
    if beyond > track::LENGTH / 2.0 || works(beyond)? {
        return Ok(f64::INFINITY);
    }
    let (mut low, mut high) = (0, (beyond * 10.0) as u64);
    let mut guesses = [likely - 1.0, likely + 1.0].map(|size| (size * 10.0) as u64).into_iter();
    while high - low > 1 {
        let guess = guesses.next().filter(|guess| (low + 1..high).contains(guess));
        let middle = guess.unwrap_or(low.midpoint(high));
        *if works(middle as f64 / 10.0)? { &mut low } else { &mut high } = middle;
    }
    Ok(low as f64 / 10.0)
}
