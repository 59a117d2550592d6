//! `check --svg`: the level with what was found drawn over it.

use surefoot::{Body, Layers, MAX_COORDINATE, Mechanism, Placed, Rect, Role, Vec2, vec2};
use surefoot_routes::{Area, Chapter, Target};

use super::analysis::Checked;
use super::{assumptions, progression, steps, wording};
use crate::output::counted;
use crate::svg::{
    FAINT_INK, INK, LABEL_SIZE, MARGIN, Outline, Paint, Svg, View, corners, legend, width_of,
};

const HEADER: f64 = 100.0;
/// With more misses than this, the labels would hide the level.
const MOST_LABELS: usize = 12;
const GOOD: &str = "#0b7a43";
const BAD: &str = "#c81e1e";
const TRAP: &str = "#7e22ce";
const TIGHT: &str = "#b45309";

const REACHED: Paint = ("can be reached", r##"fill="#d3f2dc""##);
const TRAPPED: Paint = ("trap: no way out", r##"fill="#dcb8fa""##);
const ROUTE: Paint = ("route", r##"stroke="#1d4ed8" stroke-width="2.5""##);
const MISS: Paint =
    ("nearest try", r##"fill="none" stroke="#c81e1e" stroke-width="1.5" stroke-dasharray="4 2""##);
const OBSTACLE: Paint = (
    "no role, but may block",
    r##"fill="#fde68a" fill-opacity="0.6" stroke="#b45309" stroke-dasharray="2 2""##,
);
const TRAVEL: Paint =
    ("where it moves", r##"fill="none" stroke="#d97706" stroke-dasharray="3 3""##);

/// From back to front.
const PAINTS: [Paint; 15] = [
    ("water", r##"fill="#60a5fa" fill-opacity="0.4""##),
    ("wind or gravity", r##"fill="none" stroke="#0891b2" stroke-dasharray="8 4""##),
    ("ladder", r##"fill="#d6b98c" fill-opacity="0.7""##),
    ("hazard", r##"fill="#f05252""##),
    ("solid on one layer", r##"fill="#818cf8" fill-opacity="0.65""##),
    ("solid", r##"fill="#52606d""##),
    ("one-way", r##"fill="#9aa5b1""##),
    ("crate, or breaks", r##"fill="#a16207""##),
    ("moving", r##"fill="#f59e0b""##),
    ("spring or booster", r##"fill="#ec4899""##),
    ("checkpoint or collectible", r##"fill="#fde047" stroke="#a16207""##),
    ("goal", r##"fill="#34d399" stroke="#065f46""##),
    ("door or gate", r##"fill="#7c2d12" stroke="#fed7aa""##),
    ("switch", r##"fill="#22d3ee" stroke="#155e75""##),
    ("teleporter", r##"fill="#c084fc" stroke="#6b21a8""##),
];

fn paint_of(placed: &Placed) -> Option<usize> {
    let object = placed.object;
    let is = |test: fn(&Mechanism) -> bool| object.mechanism.as_deref().is_some_and(test);
    Some(match object.role {
        Role::Solid if is(|it| it.needs_key.is_some() || it.listens_to().next().is_some()) => 12,
        Role::Zone if is(|it| it.teleport.is_some()) => 14,
        Role::Zone if is(|it| !it.sends.is_empty()) => 13,
        Role::Water => 0,
        Role::Wind(_) | Role::Gravity(_) | Role::GravityWell { .. } => 1,
        Role::Ladder => 2,
        Role::Hazard | Role::Spikes(_) => 3,
        Role::Spring(_) | Role::Booster(_) => 9,
        Role::Checkpoint | Role::Collectible | Role::Pickup(_) => 10,
        Role::Goal => 11,
        role if !role.is_solid() => return None,
        _ if object.hurts => 3,
        _ if object.motion.moves() => 8,
        role if role == Role::Crate
            || object.breaks_at.is_some()
            || is(Mechanism::comes_and_goes) =>
        {
            7
        }
        _ if object.layers != Layers::ALL => 4,
        Role::OneWay | Role::OneWayFacing(_) => 6,
        _ => 5,
    })
}

pub fn draw(level: &Checked) -> String {
    let view = view_of(level);
    let mut map = Map { level, view, svg: Svg::default(), legend: Vec::new(), labels: Vec::new() };
    let chapters = progression::chapters(level);
    if chapters.is_empty() {
        map.using(REACHED);
        map.area(&level.review.findings.area, REACHED.1);
    }
    // Where the body's reach overlaps, the earlier step shows.
    for (number, chapter) in chapters.iter().enumerate().rev() {
        map.area(&chapter.step.area, &steps::tint(number));
    }
    for trap in level.review.traps.iter().flat_map(|traps| &traps.found) {
        map.using(TRAPPED);
        map.area(&trap.area, TRAPPED.1);
    }
    map.objects();
    map.route();
    level.review.findings.targets.iter().for_each(|target| map.target(target));
    map.remarks(&chapters);

    let (mut svg, window) = (Svg::default(), view.window());
    let width = window.size().x.max(720.0) + 2.0 * MARGIN;
    header(&mut svg, level);
    svg.add_within(std::mem::take(&mut map.svg), window);
    svg.rect(window, r##"fill="none" stroke="#cbd2d9""##);
    let bottom = steps::table(&mut svg, &chapters, window.max.y + 26.0, width);
    let bottom = legend(&mut svg, &map.legend, bottom, width);
    svg.finish(vec2(width, bottom + MARGIN))
}

fn view_of(level: &Checked) -> View {
    let scene = &level.scene;
    let body = scene.controller.body(&scene.character).bounds();
    let mut shown = level.review.path.iter().fold(body, |all, body| all.union(body.bounds()));
    scene.world.visit_placed(everywhere(), |placed| {
        shown = placed.points(1.0).fold(shown, |all, point| all.union(Rect::new(point, point)));
    });
    let shown =
        level.review.missed().fold(shown, |all, it| all.union(Rect::new(it.closest, it.closest)));
    let shown = shown.grown(1.5 * body.size().length());
    // It fills a screen, unless that would make the character too small to see.
    let size = shown.size();
    let fitting = (1200.0 / size.x).min(800.0 / size.y);
    let scale = fitting.max(18.0 / body.size().length()).min(4000.0 / size.x.max(size.y));
    View { shown, corner: vec2(MARGIN, HEADER), scale }
}

fn everywhere() -> Rect {
    Rect::new(Vec2::ZERO, Vec2::ZERO).grown(2.0 * MAX_COORDINATE)
}

fn header(svg: &mut Svg, level: &Checked) {
    let title: String = level.scene.level.title().chars().take(60).collect();
    svg.text(vec2(MARGIN, 36.0), &title, 20.0, r#"font-weight="bold""#);
    let colour = if level.review.route().is_some() { GOOD } else { BAD };
    svg.text(vec2(MARGIN, 62.0), &wording::headline(level), 16.0, &format!(r#"fill="{colour}""#));
    let tally = wording::tally(level);
    let mut notes: Vec<String> = Vec::new();
    notes.extend((!tally.is_empty()).then(|| format!("Reached {}.", tally.join(", "))));
    notes.extend(
        level.review.traps.iter().map(|it| format!("Found {}.", counted(it.found.len(), "trap"))),
    );
    let is_whole = level
        .review
        .progression
        .as_ref()
        .map_or(level.review.findings.area_is_settled, |it| it.complete);
    notes
        .extend((!is_whole).then(|| "The search stopped early: more may be reachable.".to_owned()));
    notes.push(assumptions::tuning_note(level));
    svg.text(vec2(MARGIN, 85.0), &notes.join(" "), 13.0, &format!(r#"fill="{FAINT_INK}""#));
}

struct Map<'a> {
    level: &'a Checked<'a>,
    view: View,
    svg: Svg,
    legend: Vec<Paint>,
    /// The room that labels have taken.
    labels: Vec<Rect>,
}

impl Map<'_> {
    /// Gives the style, and has the legend explain it.
    fn using(&mut self, paint: Paint) -> &'static str {
        if !self.legend.contains(&paint) {
            self.legend.push(paint);
        }
        paint.1
    }

    fn start(&self) -> Rect {
        let scene = &self.level.scene;
        scene.controller.body(&scene.character).bounds()
    }

    /// An area holds the body's middle, and is drawn as all that the body covers.
    fn area(&mut self, area: &Area, style: &str) {
        let (half, mut outline) = (self.start().size() / 2.0, Outline::default());
        for rect in area.rects() {
            let slack = vec2(0.25, 0.25) * rect.size().y;
            let covered = Rect::new(rect.min + slack - half, rect.max - slack + half);
            outline.add(corners(self.view.rect(covered)), true);
        }
        self.svg.path(&outline, style);
    }

    fn objects(&mut self) {
        let mut layers: [Option<Outline>; PAINTS.len()] = Default::default();
        let (mut ranges, view) = (Vec::new(), self.view);
        // What a signal brings is drawn too.
        let mut world = self.level.scene.world.clone();
        let awaited = world.objects().filter(|it| !world.is_enabled(it.0)).map(|it| it.1.clone());
        for mut object in awaited.collect::<Vec<_>>() {
            if let Some(mechanism) = &mut object.mechanism {
                mechanism.unless = std::mem::take(&mut mechanism.when);
                mechanism.on_off_times = None;
            }
            world.add(object).ok();
        }
        world.visit_placed(everywhere(), |placed| {
            let Some(paint) = paint_of(&placed) else { return };
            let (object, outline) = (placed.object, layers[paint].get_or_insert_default());
            let points: Vec<Vec2> = placed.points(1.0).map(|point| view.point(point)).collect();
            if object.shape.is_closed() && points.len() > 2 {
                outline.add(points, true);
            } else {
                for side in points.windows(2) {
                    let out = (side[1] - side[0]).normalize_or_zero().right();
                    outline.add([side[0] + out, side[1] + out, side[1] - out, side[0] - out], true);
                }
            }
            ranges
                .extend(object.motion.moves().then(|| object.motion.range(object.shape.bounds())));
        });
        for (outline, paint) in
            layers.iter().zip(PAINTS).filter_map(|(it, paint)| Some((it.as_ref()?, paint)))
        {
            let style = self.using(paint);
            self.svg.path(outline, style);
        }
        for obstacle in &self.level.obstacles {
            let style = self.using(OBSTACLE);
            self.svg.rect(view.rect(obstacle.area.to_world()), style);
        }
        for range in ranges {
            let style = self.using(TRAVEL);
            self.svg.rect(view.rect(range), style);
        }
    }

    fn route(&mut self) {
        let view = self.view;
        let on_the_map =
            |bodies: &[Body]| bodies.iter().map(|it| view.point(it.centre())).collect();
        let stretches: Vec<Vec<Vec2>> = self.level.review.stretches().map(on_the_map).collect();
        for stretch in &stretches {
            let style = self.using(ROUTE);
            self.svg.line(stretch.iter().copied(), style);
        }
        let mut since_arrow = 0.0;
        for step in stretches.iter().flat_map(|it| it.windows(2)) {
            since_arrow += (step[1] - step[0]).length();
            if since_arrow > 110.0 {
                let way = (step[1] - step[0]).normalize_or_zero() * 5.0;
                let arrow =
                    [way * 1.4, way.right() - way, -way.right() - way].map(|it| step[1] + it);
                self.svg.path(&Outline::of(arrow, true), r##"fill="#1d4ed8""##);
                since_arrow = 0.0;
            }
        }
        self.svg.rect(view.rect(self.start()), r##"fill="#1d4ed8" stroke="#fff""##);
    }

    fn target(&mut self, target: &Target) {
        let bounds = self.view.rect(target.bounds);
        let badge = vec2(bounds.centre().x, bounds.min.y - 8.0);
        let mark = |points: &[(f64, f64)]| {
            points.iter().map(|&it| badge + Vec2::from(it)).collect::<Vec<_>>()
        };
        let white = r##"stroke="#fff" stroke-width="1.8""##;
        if target.route.is_some() {
            self.svg.circle(badge, 6.5, &format!(r#"fill="{GOOD}""#));
            return self.svg.line(mark(&[(-3.2, 0.0), (-1.0, 2.6), (3.2, -2.6)]), white);
        }
        let (start, feet) = (self.start(), self.level.scene.character.position());
        let shift = target.closest - feet;
        let body = self.view.rect(Rect::new(start.min + shift, start.max + shift));
        // The nearest try at a place that is shut off says nothing.
        if target.why.as_ref().is_none_or(|why| why.short_by.is_some())
            && target.depends_on.is_empty()
        {
            let style = self.using(MISS);
            match target.why.as_ref().and_then(|why| why.ledge) {
                Some(ledge) => self.svg.circle(self.view.point(ledge), 7.0, style),
                None => {
                    self.svg.rect(body, style);
                    self.svg.path(&Outline::of([body.centre(), bounds.centre()], false), style);
                }
            }
        }
        self.svg.circle(badge, 6.5, &format!(r#"fill="{BAD}""#));
        self.svg
            .line(mark(&[(-2.8, -2.8), (2.8, 2.8), (0.0, 0.0), (-2.8, 2.8), (2.8, -2.8)]), white);
    }

    fn remarks(&mut self, chapters: &[Chapter]) {
        let (level, view) = (self.level, self.view);
        for (number, chapter) in chapters.iter().enumerate().skip(1) {
            let above =
                view.point(chapter.step.place) - vec2(0.0, view.rect(self.start()).size().y + 12.0);
            steps::badge(&mut self.svg, above, number);
            self.labels.push(Rect::new(above, above).grown(11.0));
        }
        for (name, area) in level.scene.level.places().into_iter().filter(|_| !chapters.is_empty())
        {
            let top = view.rect(area.to_world());
            let top = vec2(top.centre().x, top.min.y + 30.0);
            self.label(Rect::new(top, top), &wording::shortened(name), FAINT_INK);
        }
        self.label(view.rect(self.start()), "start", INK);
        if let Some(goal) = level.review.findings.goal().filter(|goal| goal.route.is_some()) {
            self.label(view.rect(goal.bounds).grown(14.0), &wording::title(level, goal), GOOD);
        }
        for target in level.review.missed().take(MOST_LABELS) {
            let text =
                format!("{}: {}", wording::title(level, target), wording::shortfall(level, target));
            self.label(view.rect(target.bounds).grown(14.0), &text, BAD);
        }
        for trap in level.review.traps.iter().flat_map(|traps| &traps.found).take(MOST_LABELS) {
            let place = view.point(trap.place);
            self.label(Rect::new(place, place), "trap", TRAP);
        }
        if let Some(press) = wording::tightest(level) {
            let place =
                view.point(press.place + self.start().centre() - level.scene.character.position());
            self.svg.circle(
                place,
                6.0,
                &format!(r#"fill="none" stroke="{TIGHT}" stroke-width="2.5""#),
            );
            let (buttons, window) =
                (wording::buttons(press.buttons).join(" "), wording::window(press));
            let text = format!("tightest press: {buttons}, within {}", counted(window, "tick"));
            self.label(Rect::new(place, place).grown(8.0), &text, TIGHT);
        }
    }

    /// Writes above `subject`, or as near to there as other labels leave room.
    fn label(&mut self, subject: Rect, text: &str, colour: &str) {
        let (half, window) =
            (vec2(width_of(text, LABEL_SIZE) / 2.0 + 4.0, 9.0), self.view.window());
        let x = subject.centre().x.min(window.max.x - half.x).max(window.min.x + half.x);
        let room = |y: f64| Rect::new(vec2(x, y) - half, vec2(x, y) + half);
        let rows = (0..8).map(|row| 12.0 + 20.0 * f64::from(row));
        let mut rooms =
            rows.flat_map(|away| [subject.min.y - away, subject.max.y + away]).map(room);
        let is_free = |room: &Rect| {
            window.union(*room) == window && !self.labels.iter().any(|other| other.touches(*room))
        };
        let room = rooms.find(is_free).unwrap_or(room(subject.centre().y));
        self.labels.push(room);
        self.svg.rect(room, r##"fill="#fff" fill-opacity="0.88""##);
        let style = format!(r#"text-anchor="middle" fill="{colour}""#);
        self.svg.text(room.centre() + vec2(0.0, 4.5), text, LABEL_SIZE, &style);
    }
}
