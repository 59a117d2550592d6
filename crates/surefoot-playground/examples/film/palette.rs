//! Packs pictures into a small GIF: one palette, no dithering, and only the pixels that change.

use std::collections::{BTreeMap, HashMap};

use crate::raster::Picture;

type Colour = [u8; 3];

const COLOURS: usize = 127;
/// The index of a pixel that stays as it was.
const UNCHANGED: u8 = COLOURS as u8;
/// A pixel may be this far from its true colour, squared, if that saves space.
const TOLERANCE: u64 = 40;

fn distance(one: Colour, other: Colour) -> u64 {
    one.iter().zip(other).map(|(one, other)| u64::from(one.abs_diff(other)).pow(2)).sum()
}

/// Keeps adding the colour that is most missed. Flat colours so stay exact, and the root of the
/// count lets a small character compete with the sky.
fn choose(pictures: &[Picture]) -> Vec<Colour> {
    let mut counts = BTreeMap::<Colour, u64>::new();
    for run in pictures.iter().step_by(4).flat_map(|it| it.pixels.chunk_by(|a, b| a == b)) {
        *counts.entry(run[0]).or_default() += run.len() as u64;
    }
    let mut wanted: Vec<_> =
        counts.into_iter().map(|(it, count)| (it, count.isqrt(), 1 << 20)).collect();
    let next = |_| {
        let chosen = wanted.iter().max_by_key(|(_, weight, gap)| weight * gap)?.0;
        wanted.iter_mut().for_each(|(it, _, gap)| *gap = distance(*it, chosen).min(*gap));
        Some(chosen)
    };
    (0..COLOURS).filter_map(next).collect()
}

pub fn encode(pictures: &[Picture], frame_time: u16) -> Result<Vec<u8>, gif::EncodingError> {
    let (palette, first) = (choose(pictures), &pictures[0]);
    let (width, height) = (first.width as u16, (first.pixels.len() / first.width) as u16);
    let table = [palette.as_flattened(), &[0; 3]].concat();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &table)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let (mut nearest, mut shown) = (HashMap::new(), vec![UNCHANGED; first.pixels.len()]);
    for picture in pictures {
        let mut latest = UNCHANGED;
        let index_of = |(&colour, shown): (&Colour, &mut u8)| {
            let gap = |index: u8| {
                palette.get(usize::from(index)).map_or(u64::MAX, |it| distance(*it, colour))
            };
            let best = *nearest
                .entry(colour)
                .or_insert_with(|| (0..UNCHANGED).min_by_key(|&it| gap(it)).unwrap_or(0));
            let will_do = |index: u8| gap(index) <= gap(best) + TOLERANCE;
            // Long runs of one index pack best.
            if !will_do(latest) {
                latest = if will_do(*shown) { UNCHANGED } else { best };
            }
            *shown = if latest == UNCHANGED { *shown } else { latest };
            latest
        };
        let indices: Vec<u8> = picture.pixels.iter().zip(&mut shown).map(index_of).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
        (frame.delay, frame.dispose) = (frame_time, gif::DisposalMethod::Keep);
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner()
}
