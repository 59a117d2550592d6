//! `fit --svg`: the trace and the fitted tuning's path over time, and the distance between them.

use surefoot::{Rect, Vec2, vec2};
use surefoot_routes::fit::TraceFit;

use crate::output::number;
use crate::svg::{FAINT_INK, MARGIN, Outline, Paint, Svg, legend};

const LEFT: f64 = 76.0;
const PANEL_HEIGHT: f64 = 190.0;
const THEIRS: Paint = ("the trace", r##"stroke="#f6b26b" stroke-width="6""##);
const BEFORE: Paint = ("the starting tuning", r##"stroke="#9aa5b1" stroke-dasharray="4 3""##);
const AFTER: Paint = ("the fitted tuning", r##"stroke="#1d4ed8" stroke-width="1.6""##);

pub fn draw(fitted: &TraceFit) -> String {
    let TraceFit { times, theirs, before, after, .. } = fitted;
    let span = [times.first(), times.last()].map(|time| time.copied().unwrap_or_default());
    let width = ((span[1] - span[0]) * 50.0).clamp(1000.0, 4000.0);
    let mut svg = Svg::default();
    let title = format!(
        "The fitted tuning is {:.2} px from the trace (root mean square), and {:.2} px at worst",
        after.error, after.worst_error
    );
    svg.text(vec2(MARGIN, 36.0), &title, 18.0, r#"font-weight="bold""#);
    let mut top = legend(&mut svg, &[THEIRS, AFTER, BEFORE], 64.0, width) + 44.0;
    let paths = |part: fn(&Vec2) -> f64| {
        let paths = [(THEIRS, theirs), (AFTER, &after.feet), (BEFORE, &before.feet)];
        paths.map(|(paint, feet)| (paint, feet.iter().map(part).collect::<Vec<_>>())).to_vec()
    };
    let distances = theirs.iter().zip(&after.feet).map(|(a, b)| (*a - *b).length()).collect();
    for (name, lines) in [
        ("Height above the ground, in pixels", paths(|feet| feet.y)),
        ("Position to the right of the start, in pixels", paths(|feet| feet.x)),
        ("Distance between the trace and the fitted tuning, in pixels", vec![(AFTER, distances)]),
    ] {
        svg.text(vec2(LEFT, top - 10.0), name, 14.0, r#"font-weight="bold""#);
        // The starting tuning may be far off, and is cut off before it can flatten the others.
        let values = || lines.iter().take(2).flat_map(|line| line.1.iter().copied());
        let (low, high) = (values().fold(0.0, f64::min), values().fold(1.0, f64::max));
        let room = 0.06 * (high - low);
        let panel = Panel {
            shown: Rect::new((span[0], low - room), (span[1], high + room)),
            window: Rect::new((LEFT, top), (LEFT + width, top + PANEL_HEIGHT)),
        };
        panel.draw_axes(&mut svg);
        let mut curves = Svg::default();
        for ((_, style), values) in &lines {
            curves.line(times.iter().zip(values).map(|(&x, &y)| panel.point(vec2(x, y))), style);
        }
        svg.add_within(curves, panel.window);
        top += PANEL_HEIGHT + 64.0;
    }
    svg.finish(vec2(LEFT + width + MARGIN, top - MARGIN))
}

struct Panel {
    /// In seconds and pixels.
    shown: Rect,
    window: Rect,
}

impl Panel {
    fn point(&self, at: Vec2) -> Vec2 {
        let (from, to) = (self.shown.size(), self.window.size());
        let inside = vec2(at.x - self.shown.min.x, self.shown.max.y - at.y);
        self.window.min + vec2(inside.x / from.x * to.x, inside.y / from.y * to.y)
    }

    fn draw_axes(&self, svg: &mut Svg) {
        let (Rect { min, max }, mut grid) = (self.shown, Outline::default());
        let label = |anchor: &str| format!(r#"text-anchor="{anchor}" fill="{FAINT_INK}""#);
        for time in marks(min.x, max.x, self.window.size().x / 70.0) {
            let ends = [min.y, max.y].map(|y| self.point(vec2(time, y)));
            grid.add(ends, false);
            let text = format!("{} s", number(time));
            svg.text(ends[0] + vec2(0.0, 16.0), &text, 12.0, &label("middle"));
        }
        for value in marks(min.y, max.y, 6.0) {
            let ends = [min.x, max.x].map(|x| self.point(vec2(x, value)));
            grid.add(ends, false);
            svg.text(ends[0] + vec2(-8.0, 4.0), &number(value), 12.0, &label("end"));
        }
        svg.path(&grid, r##"fill="none" stroke="#e4e7eb""##);
    }
}

/// At most about `count` round numbers from `low` to `high`.
fn marks(low: f64, high: f64, count: f64) -> impl Iterator<Item = f64> {
    let least = (high - low) / count;
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powf(least.log10().floor()));
    let step = steps.into_iter().find(|&step| step >= least).unwrap_or(2.0 * steps[2]);
    let all = (0..=count as u32).map(move |at| ((low / step).ceil() + f64::from(at)) * step);
    all.take_while(move |&mark| mark <= high)
}
