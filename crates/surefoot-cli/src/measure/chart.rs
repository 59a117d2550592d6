//! `measure --svg`: each jump on its own strip of a tile grid, all at one scale.

use surefoot::{Rect, Vec2, vec2};
use surefoot_routes::{Measurements, Reach};

use super::{finite, highlights, name};
use crate::svg::{FAINT_INK, Outline, Svg, View, corners};

const MARGIN: f64 = 24.0;
const WIDTH: f64 = 1100.0;
const GROUND: &str = r##"fill="#52606d""##;

pub fn draw(measured: &Measurements, body: Vec2, tile: f64) -> String {
    let shown = highlights(measured);
    let panels: Vec<Panel> = shown.map(|reach| Panel::new(reach, body, tile)).collect();
    let extent =
        |part: fn(Vec2) -> f64| panels.iter().map(|it| part(it.shown.size())).fold(0.0, f64::max);
    // One very long flight may widen the sheet, but does not shrink the rest out of sight.
    let scale = (WIDTH / extent(|size| size.x)).clamp(10.0 / tile, 32.0 / tile);
    let scale = scale.min(4000.0 / extent(|size| size.x.max(size.y)));
    let width = (extent(|size| size.x) * scale).max(WIDTH);

    let mut svg = Svg::default();
    svg.text(vec2(MARGIN, 36.0), "How far and how high", 20.0, r#"font-weight="bold""#);
    let about = format!(
        "A square is one tile of {tile} px. Each picture has the longest jump on flat ground \
         (blue: the feet), the widest gap and the highest step."
    );
    svg.text(vec2(MARGIN, 60.0), &about, 13.0, &format!(r#"fill="{FAINT_INK}""#));
    let about =
        "A gap can be wider than the jump is long: the body's width and coyote time count too.";
    svg.text(vec2(MARGIN, 78.0), about, 13.0, &format!(r#"fill="{FAINT_INK}""#));
    let (mut corner, mut bottom) = (vec2(MARGIN, 144.0), 0.0);
    for panel in &panels {
        let size = panel.shown.size() * scale;
        let taken = size.x.max(520.0);
        if corner.x > MARGIN && corner.x + taken > MARGIN + width {
            corner = vec2(MARGIN, bottom + 66.0);
        }
        panel.draw(&mut svg, View { shown: panel.shown, corner, scale });
        bottom = f64::max(bottom, corner.y + size.y);
        corner.x += taken + MARGIN;
    }
    svg.finish(vec2(width + 2.0 * MARGIN, bottom + MARGIN))
}

/// From left to right: the jump, which starts at the origin, and then the step.
struct Panel<'a> {
    reach: &'a Reach,
    body: Vec2,
    tile: f64,
    shown: Rect,
    /// Where the step starts.
    step: f64,
}

impl<'a> Panel<'a> {
    fn new(reach: &'a Reach, body: Vec2, tile: f64) -> Self {
        let or_zero = |length: f64| if length.is_finite() { length } else { 0.0 };
        let whole = |length: f64| (length / tile).ceil() * tile;
        let arc =
            reach.longest.iter().fold(Vec2::ZERO, |all, it| vec2(all.x.max(it.x), all.y.max(it.y)));
        let step = whole(arc.x.max(or_zero(reach.max_gap)) + body.x) + tile;
        let top = whole(arc.y.max(or_zero(reach.max_ledge)).max(body.y)) + tile;
        let shown = Rect::new((-whole(body.x) - tile, -2.0 * tile), (step + 2.0 * tile, top));
        Self { reach, body, tile, shown, step }
    }

    fn draw(&self, svg: &mut Svg, view: View) {
        let (&Self { reach, shown, tile, .. }, window) = (self, view.window());
        let tiles = |length: f64| finite(length, format!("{:.1}", length / tile));
        svg.text(window.min + vec2(0.0, -26.0), &name(reach), 15.0, r#"font-weight="bold""#);
        let [height, distance, gap, ledge] =
            [reach.height, reach.distance, reach.max_gap, reach.max_ledge].map(tiles);
        let figures = format!(
            "in tiles: height {height}, distance {distance}, widest gap {gap}, highest step {ledge}"
        );
        svg.text(window.min + vec2(0.0, -8.0), &figures, 13.0, "");

        let far_side = reach.max_gap.min(self.step);
        let step = Rect::new((self.step, 0.0), (shown.max.x, reach.max_ledge.min(shown.max.y)));
        let mut ground = Outline::of(corners(view.rect(step)), true);
        for (left, right) in [(shown.min.x, 0.0), (far_side, shown.max.x)] {
            ground.add(corners(view.rect(Rect::new((left, shown.min.y), (right, 0.0)))), true);
        }
        svg.path(&ground, GROUND);
        self.grid(svg, view);
        let body = Rect::new((-self.body.x / 2.0, 0.0), (self.body.x / 2.0, self.body.y));
        svg.rect(view.rect(body), r##"fill="#93b4f5""##);
        svg.line(
            reach.longest.iter().map(|&feet| view.point(feet)),
            r##"stroke="#1d4ed8" stroke-width="2.5""##,
        );

        let ruler = r##"stroke="#c2410c" stroke-width="1.5""##;
        let label = r##"text-anchor="middle" fill="#c2410c" font-weight="bold""##;
        let [left, right] =
            [0.0, far_side].map(|x| view.point(vec2(x, shown.min.y)) - vec2(0.0, 3.0));
        svg.line([left, right], ruler);
        svg.text(left.lerp(right, 0.5) - vec2(0.0, 4.0), &format!("gap {gap}"), 12.0, label);
        let [foot, top] =
            [0.0, step.max.y].map(|y| view.point(vec2(self.step, y)) - vec2(3.0, 0.0));
        svg.line([foot, top], ruler);
        svg.text(
            top + vec2(-4.0, 12.0),
            &format!("step {ledge}"),
            12.0,
            &label.replace("middle", "end"),
        );
    }

    fn grid(&self, svg: &mut Svg, view: View) {
        let (Rect { min, max }, mut lines) = (self.shown, Outline::default());
        // Lines closer than this would only make it grey.
        let spacing = self.tile * (4.0 / (self.tile * view.scale)).ceil();
        let marks = |from: f64, to: f64| {
            (0..=((to - from) / spacing + 1e-6) as u32)
                .map(move |at| from + f64::from(at) * spacing)
        };
        let upright = marks(min.x, max.x).map(|x| [vec2(x, min.y), vec2(x, max.y)]);
        let level = marks(min.y, max.y).map(|y| [vec2(min.x, y), vec2(max.x, y)]);
        upright.chain(level).for_each(|line| lines.add(line.map(|it| view.point(it)), false));
        svg.path(
            &lines,
            r##"fill="none" stroke="#9aa5b1" stroke-opacity="0.45" stroke-width="0.7""##,
        );
    }
}
