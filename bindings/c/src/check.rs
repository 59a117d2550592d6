//! Whether a level can be finished.

use std::ffi::c_char;

use surefoot_game::{CharacterId, Check, Findings, Questions, Verdict};

use crate::geometry::{Outlines, SfOutline, SfPoint, SfRect};
use crate::handles::{Handle, borrow, create, free, with};
use crate::pointers::{Given, list, options, out, sized_list, sized_out};
use crate::session::SfGame;
use crate::status::{Outcome, SfStatus};
use crate::strings::Strings;

/// A handle: a search for routes. It has its own copy of the level, so it can run on another thread.
pub struct SfCheck {
    _opaque: (),
}

pub(crate) struct Search {
    check: Check,
    /// Kept until the search goes on, as making them plays the route.
    findings: Option<Findings>,
    strings: Strings,
}

impl Handle for SfCheck {
    type Target = Search;
    const NAME: &str = "SfCheck";
}

/// What a check finds out besides a route to the goal.
#[repr(C)]
pub struct SfQuestions {
    /// The fewest seconds between two changes of the buttons, up to 1.
    pub reaction: f64,
    /// The most ticks that one search may simulate, or 0 for 200 million.
    pub max_ticks: u64,
    /// Not 0 leaves out checkpoints and collectibles.
    pub goal_only: u32,
    /// Not 0 looks for places from which neither a goal nor a respawn can be reached.
    pub traps: u32,
    /// Not 0 asks whether the level can be finished with each ability switched off.
    pub needs: u32,
    /// Zero.
    pub reserved: u32,
}

unsafe impl Given for SfQuestions {
    const NAME: &str = "SfQuestions";
}

/// Whether something can be reached.
#[repr(u32)]
pub enum SfVerdict {
    /// There is a route, and it has been replayed.
    Reachable = 0,
    /// Each route that was found touches something with no role, which may be a door.
    Depends = 1,
    /// It is out of reach, or the search stopped finding anything new.
    NotFound = 2,
    /// The search reached a limit, or has not ended yet.
    OutOfBudget = 3,
}

impl From<Verdict> for SfVerdict {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Reachable => Self::Reachable,
            Verdict::Depends => Self::Depends,
            Verdict::NotFound => Self::NotFound,
            Verdict::OutOfBudget => Self::OutOfBudget,
        }
    }
}

/// What a check has found so far.
#[repr(C)]
pub struct SfFindings {
    /// Input that reaches the goal, for `sf_script_inputs`, or an empty string.
    pub route: *const c_char,
    /// What else there is to say, one sentence on each line.
    pub notes: *const c_char,
    /// That of the goal or, with no goal, the worst of the other targets'.
    pub verdict: SfVerdict,
    /// Whether every question has its answer, and no search was cut short.
    pub is_decided: bool,
    /// Zero.
    pub reserved: [u8; 3],
}

/// A goal, a checkpoint or a collectible.
#[repr(C)]
pub struct SfTarget {
    /// Its id.
    pub object: u64,
    /// Where it is at the start.
    pub bounds: SfRect,
    /// Where the feet were when the body came nearest to it.
    pub closest: SfPoint,
    /// `goal`, `checkpoint` or `collectible`.
    pub role: *const c_char,
    /// Why it cannot be reached, such as `too high by 9 px`, or an empty string.
    pub reason: *const c_char,
    /// Whether it can be reached.
    pub verdict: SfVerdict,
    /// Zero.
    pub reserved: u32,
}

fn with_findings(
    check: *mut SfCheck,
    body: impl FnOnce(&Findings, &mut Strings) -> Outcome,
) -> SfStatus {
    with(check, |it| body(it.findings.get_or_insert_with(|| it.check.findings()), &mut it.strings))
}

/// Prepares to check the level as it is now, from where a character is. `questions` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_check_new(
    game: *mut SfGame,
    character: u32,
    questions: *const SfQuestions,
    size: usize,
    check: *mut *mut SfCheck,
) -> SfStatus {
    create(check, || {
        let SfQuestions { reaction, max_ticks, goal_only, traps, needs, .. } =
            options(questions, size)?;
        let [goal_only, traps, needs] = [goal_only, traps, needs].map(|asked| asked != 0);
        let questions = Questions { goal_only, traps, needs, reaction, max_ticks };
        let check = borrow(game, |it| Ok(it.game.check(CharacterId(character), questions)?))?;
        Ok(Search { check, findings: None, strings: Strings::default() })
    })
}

/// Simulates about this many more ticks. Call it until it is done: in a loop, or once a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_check_advance(
    check: *mut SfCheck,
    ticks: u64,
    is_done: *mut bool,
) -> SfStatus {
    with(check, |it| {
        it.findings = None;
        out(is_done)?.set(it.check.advance(ticks))
    })
}

/// How many ticks it has simulated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_check_ticks(check: *mut SfCheck, ticks: *mut u64) -> SfStatus {
    with(check, |it| out(ticks)?.set(it.check.ticks()))
}

/// What is known so far. It plays the route, so do not ask after every advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_check_findings(
    check: *mut SfCheck,
    findings: *mut SfFindings,
    size: usize,
) -> SfStatus {
    with_findings(check, |it, strings| {
        sized_out(findings, size)?.set(SfFindings {
            route: strings.lend(it.route.as_deref().unwrap_or_default()),
            notes: strings.lend(&it.notes.join("\n")),
            verdict: it.verdict.into(),
            is_decided: it.is_decided,
            reserved: [0; 3],
        })
    })
}

/// Lists each goal, checkpoint and collectible.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_check_targets(
    check: *mut SfCheck,
    targets: *mut SfTarget,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_findings(check, |found, strings| {
        sized_list(targets, size, capacity, count)?.fill(found.targets.iter().map(|it| SfTarget {
            object: it.object,
            bounds: it.bounds.into(),
            closest: it.closest.into(),
            role: strings.lend(it.kind),
            reason: strings.lend(&it.reason),
            verdict: it.verdict.into(),
            reserved: 0,
        }))
    })
}

/// Lists where the feet are in each trap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_check_traps(
    check: *mut SfCheck,
    traps: *mut SfPoint,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_findings(check, |it, _| {
        list(traps, capacity, count)?.fill(it.traps.iter().map(|&trap| trap.into()))
    })
}

/// Lists the way of the body's middle along the route, as lines with the role `route`. A teleport leaves a gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_check_path(
    check: *mut SfCheck,
    outlines: *mut SfOutline,
    size: usize,
    capacity: usize,
    count: *mut usize,
    points: *mut SfPoint,
    point_capacity: usize,
    point_count: *mut usize,
) -> SfStatus {
    with_findings(check, |it, _| {
        let mut all = Outlines::new(
            (outlines, size, capacity, count),
            (points, point_capacity, point_count),
        )?;
        it.path.iter().for_each(|line| all.push(0, [c"route".as_ptr(), c"".as_ptr()], line, false));
        all.finish()
    })
}

/// Frees it, with every string that it has given.
#[unsafe(no_mangle)]
pub extern "C" fn sf_check_free(check: *mut SfCheck) -> SfStatus {
    free(check)
}
