//! The progression in the picture: a colour and a number for each step, and the table of them.

use surefoot::{Rect, Vec2, vec2};
use surefoot_routes::Chapter;

use crate::svg::{FAINT_INK, INK, LABEL_SIZE, MARGIN, Svg, width_of};

/// Pale, and each unlike the next.
const TINTS: [&str; 8] =
    ["#d3f2dc", "#fde9b8", "#cfe3ff", "#fbd5e5", "#e3f7a8", "#e2d9ff", "#bff1f0", "#ffd9bf"];

pub fn tint(number: usize) -> String {
    format!(r#"fill="{}""#, TINTS[number % TINTS.len()])
}

pub fn badge(svg: &mut Svg, at: Vec2, number: usize) {
    svg.circle(at, 10.0, &format!(r#"{} stroke="{INK}" stroke-width="1.5""#, tint(number)));
    let style = r#"text-anchor="middle" font-weight="bold""#;
    svg.text(at + vec2(0.0, 4.5), &number.to_string(), LABEL_SIZE, style);
}

/// Writes from the baseline `top`, and gives the baseline for what follows.
pub fn table(svg: &mut Svg, chapters: &[Chapter], top: f64, width: f64) -> f64 {
    if chapters.is_empty() {
        return top;
    }
    let heading =
        "Each number marks where something is taken. Its colour is where that lets the player go.";
    svg.text(vec2(MARGIN, top), heading, LABEL_SIZE, &format!(r#"fill="{FAINT_INK}""#));
    let widest = chapters.iter().map(|it| width_of(&it.title, LABEL_SIZE)).fold(0.0, f64::max);
    let (column, mut y) = (MARGIN + 70.0 + widest, top + 28.0);
    for (number, chapter) in chapters.iter().enumerate() {
        svg.rect(Rect::new((MARGIN, y - 16.0), (column - 10.0, y + 7.0)), &tint(number));
        badge(svg, vec2(MARGIN + 14.0, y - 4.5), number);
        svg.text(vec2(MARGIN + 32.0, y), &chapter.title, LABEL_SIZE, r#"font-weight="bold""#);
        let standing = chapter.standing().map(|it| format!("[{it}] ")).unwrap_or_default();
        let text = format!("{standing}opens {}", chapter.opens());
        let colour = if chapter.step.is_sequence_break() { "#b45309" } else { INK };
        let letters = ((width - column) / width_of("n", LABEL_SIZE)) as usize;
        for line in textwrap::wrap(&text, letters.max(20)) {
            svg.text(vec2(column, y), &line, LABEL_SIZE, &format!(r#"fill="{colour}""#));
            y += 18.0;
        }
        y += 8.0;
    }
    y + 8.0
}
