//! Makes a failing case as small as it can be while it still fails the same way.

use std::ops::Range;

use surefoot::{Input, Motion, Script};

use crate::case::Case;
use crate::judge::Violation;

/// The smallest case found for which `judge` still gives the same kind of violation.
pub fn shrink(mut case: Case, judge: impl Fn(&Case) -> Option<Violation>) -> Case {
    let Some(first) = judge(&case) else { return case };
    let fails = |case: &Case| judge(case).filter(|violation| violation.what == first.what);
    let attempt = |case: &mut Case, change: &dyn Fn(&mut Case)| {
        let mut smaller = case.clone();
        change(&mut smaller);
        let Some(violation) = fails(&smaller).filter(|_| !smaller.script.is_empty()) else {
            return;
        };
        edit_script(&mut smaller, |inputs| inputs.truncate(violation.tick));
        smaller.happenings.retain(|happening| happening.0 < violation.tick);
        *case = smaller;
    };
    attempt(&mut case, &|_| {});
    for _ in 0..2 {
        for index in (0..case.changes.len()).rev() {
            attempt(&mut case, &|case| drop(case.changes.remove(index)));
        }
        for index in (0..case.objects.len()).rev() {
            attempt(&mut case, &|case| case.objects[index].motion = Motion::default());
            attempt(&mut case, &|case| drop(case.objects.remove(index)));
        }
        attempt(&mut case, &|case| case.tiles.clear());
        for index in (0..case.tiles.len()).rev() {
            attempt(&mut case, &|case| _ = case.tiles.remove(index));
        }
        for (tick, _) in case.happenings.clone() {
            attempt(&mut case, &|case| case.happenings.retain(|happening| happening.0 != tick));
        }
        attempt(&mut case, &|case| case.tick_rate = 60);
        for place in (0..holds(&case).len()).rev() {
            for kept in [0.0, 0.5] {
                let Some(hold) = holds(&case).get(place).cloned() else { continue };
                let cut = hold.start + (hold.len() as f64 * kept) as usize..hold.end;
                attempt(&mut case, &|case| {
                    edit_script(case, |inputs| drop(inputs.drain(cut.clone())))
                });
            }
        }
        for button in surefoot::Buttons::all().iter() {
            let release = |input: &mut Input| *input = input.with_buttons(input.buttons() - button);
            attempt(&mut case, &|case| {
                edit_script(case, |inputs| inputs.iter_mut().for_each(release))
            });
        }
    }
    case
}

/// The stretches of ticks in which the input does not change.
fn holds(case: &Case) -> Vec<Range<usize>> {
    let mut end = 0;
    let stretch = |hold: &[Input]| {
        end += hold.len();
        end - hold.len()..end
    };
    case.inputs().unwrap_or_default().chunk_by(Input::eq).map(stretch).collect()
}

fn edit_script(case: &mut Case, edit: impl FnOnce(&mut Vec<Input>)) {
    let mut inputs = case.inputs().unwrap_or_default();
    edit(&mut inputs);
    case.script = inputs.into_iter().collect::<Script>().to_string();
}
