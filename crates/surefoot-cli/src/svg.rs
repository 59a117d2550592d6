//! Writes SVG pictures. Text can only get in through [`Svg::text`], which keeps it text.

use std::fmt::Write;
use std::path::Path;

use surefoot::{Rect, Vec2, vec2};

use crate::{Failure, Result};

pub const INK: &str = "#1f2933";
pub const FAINT_INK: &str = "#616e7c";

/// Refuses to write over anything but a picture, as when `--svg` takes a level for its value.
pub fn save(path: &Path, picture: String) -> Result<()> {
    let is_picture = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    if !is_picture && path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        let failure = Failure::new("that would overwrite a file that is not a picture");
        return Err(failure
            .about(format_args!("--svg {}", path.display()))
            .with_fix("give a name that ends in .svg"));
    }
    Ok(surefoot_files::write_atomically(path, picture)?)
}

/// A picture in its own pixels, y down.
#[derive(Default)]
pub struct Svg {
    body: String,
}

impl Svg {
    pub fn path(&mut self, outline: &Outline, style: &str) {
        if !outline.0.is_empty() {
            writeln!(self.body, r#"<path d="{}" {style}/>"#, outline.0).ok();
        }
    }

    pub fn rect(&mut self, rect: Rect, style: &str) {
        self.path(&Outline::of(corners(rect), true), style);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, style: &str) {
        let style = format!(r#"fill="none" stroke-linejoin="round" {style}"#);
        self.path(&Outline::of(points, false), &style);
    }

    pub fn circle(&mut self, Vec2 { x, y }: Vec2, radius: f64, style: &str) {
        writeln!(self.body, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {style}/>"#).ok();
    }

    /// `at` is the left end of the baseline, unless `style` anchors it otherwise.
    pub fn text(&mut self, Vec2 { x, y }: Vec2, text: &str, size: f64, style: &str) {
        write!(self.body, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" {style}>"#).ok();
        for letter in text.chars() {
            match letter {
                '<' => self.body.push_str("&lt;"),
                '>' => self.body.push_str("&gt;"),
                '&' => self.body.push_str("&amp;"),
                // XML has no way to write these.
                '\u{fffe}' | '\u{ffff}' => self.body.push('\u{fffd}'),
                _ if letter.is_control() => self.body.push(' '),
                _ => self.body.push(letter),
            }
        }
        self.body.push_str("</text>\n");
    }

    /// Adds another picture, cut off at `window`.
    pub fn add_within(&mut self, other: Self, window: Rect) {
        let (Vec2 { x, y }, Vec2 { x: width, y: height }) = (window.min, window.size());
        let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        let view = format!("{x:.1} {y:.1} {width:.1} {height:.1}");
        writeln!(self.body, "<svg {place} viewBox=\"{view}\">\n{}</svg>", other.body).ok();
    }

    pub fn finish(self, size: Vec2) -> String {
        let (width, height) = (size.x.ceil(), size.y.ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" fill=\"{INK}\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            self.body
        )
    }
}

/// Lines and polygons that are painted as one, so that no seams show between them.
#[derive(Default)]
pub struct Outline(String);

impl Outline {
    pub fn of(points: impl IntoIterator<Item = Vec2>, closed: bool) -> Self {
        let mut outline = Self::default();
        outline.add(points, closed);
        outline
    }

    pub fn add(&mut self, points: impl IntoIterator<Item = Vec2>, closed: bool) {
        let mut points: Vec<Vec2> = points.into_iter().collect();
        let next = points.iter().cycle().skip(1);
        // Polygons wound in opposite ways would cancel where they overlap.
        if closed && points.iter().zip(next).map(|(one, next)| one.cross(*next)).sum::<f64>() < 0.0
        {
            points.reverse();
        }
        for (index, Vec2 { x, y }) in points.iter().enumerate() {
            write!(self.0, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' }).ok();
        }
        self.0.extend((closed && !points.is_empty()).then_some('Z'));
    }
}

/// Where a part of the y-up world lies in a picture.
#[derive(Clone, Copy)]
pub struct View {
    pub shown: Rect,
    pub corner: Vec2,
    pub scale: f64,
}

impl View {
    pub fn point(&self, point: Vec2) -> Vec2 {
        self.corner + vec2(point.x - self.shown.min.x, self.shown.max.y - point.y) * self.scale
    }

    pub fn rect(&self, rect: Rect) -> Rect {
        Rect::new(self.point(rect.min), self.point(rect.max))
    }

    pub fn window(&self) -> Rect {
        self.rect(self.shown)
    }
}

/// About how wide a text is.
pub fn width_of(text: &str, size: f64) -> f64 {
    text.chars().map(|letter| if letter.is_ascii() { 0.58 } else { 1.0 }).sum::<f64>() * size
}

pub fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}
