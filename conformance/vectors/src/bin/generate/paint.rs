//! Vectors for painting, the blend of RGB565, and the copy that skips a key colour.

use bytelane_reference::paint;

use crate::steps::{HEADER, Row, bytes};

/// Width and height: one pixel, a glyph, and a row that is longer than a register of every back end.
const SIZES: [[usize; 2]; 3] = [[1, 1], [9, 5], [75, 1]];

pub fn all() -> String {
    let mut text = HEADER.to_owned();
    for [width, height] in SIZES {
        for channels in 1..=4 {
            paints(&mut text, "paint", [width, height, channels]);
            keyed_copy(&mut text, [width, height, channels]);
        }
        for order in ["le", "be"] {
            paints(
                &mut text,
                &format!("paint_rgb565{order}"),
                [width, height, 2],
            );
            blends(
                &mut text,
                &format!("blend_rgb565{order}"),
                [width, height, 2],
            );
        }
    }
    text
}

/// Zero bits stand for one alpha.
fn paints(text: &mut String, name: &str, size @ [width, height, channels]: [usize; 3]) {
    for bits in [0, 1, 2, 4, 8] {
        let mut row = Row::new(&format!("{name} {bits}"), size);
        if height > 1 {
            flatten(&mut row);
        }
        let (colour, skipped) = (bytes(&mut row.random, channels), row.random.below(8));
        let stride = ((skipped + width) * bits).div_ceil(8);
        let mask = bytes(&mut row.random, stride * height);
        let c = match bits {
            0 => vec![row.random.word() as u8],
            _ => vec![bits as u8, skipped as u8],
        };
        let alpha = |x: usize, y: usize| match bits {
            0 => c[0],
            _ => paint::alpha(&mask[y * stride..], bits, skipped + x),
        };
        let mut painted = row.a.clone();
        let image = (&mut painted[..], row.plane);
        if name == "paint" {
            paint::bytes(image, alpha, &colour);
        } else {
            let colour = u16::from_le_bytes([colour[0], colour[1]]);
            paint::rgb565(image, name.ends_with("be"), alpha, colour);
        }
        row.write(text, name, [&colour, &c, &mask, &unpadded(&row, &painted)]);
    }
}

/// Gives most pixels one colour, since text on a flat background has paths of its own.
fn flatten(row: &mut Row) {
    let background = bytes(&mut row.random, row.plane.channels);
    for (index, at) in row.plane.pixels().enumerate() {
        if index % 7 != 3 {
            row.a[at].copy_from_slice(&background);
        }
    }
}

fn unpadded(row: &Row, image: &[u8]) -> Vec<u8> {
    row.plane.pixels().flatten().map(|at| image[at]).collect()
}

fn blends(text: &mut String, name: &str, size @ [width, height, _]: [usize; 3]) {
    let mut row = Row::new(name, size);
    let (a, pixels) = (row.elements(), width * height);
    let [b, alphas] = [2 * pixels, pixels].map(|len| bytes(&mut row.random, len));
    let in_order = |pixel: u16| {
        if name.ends_with("be") {
            pixel.swap_bytes()
        } else {
            pixel
        }
    };
    let read =
        |image: &[u8], i: usize| in_order(u16::from_le_bytes([image[2 * i], image[2 * i + 1]]));
    let blend = |alpha: &dyn Fn(usize) -> u8| {
        let mixed = (0..pixels).map(|i| paint::mix_rgb565(read(&a, i), read(&b, i), alpha(i)));
        Vec::from_iter(mixed.flat_map(|pixel| in_order(pixel).to_le_bytes()))
    };
    row.write(text, name, [&b, &alphas[..1], &[], &blend(&|_| alphas[0])]);
    row.write(text, name, [&b, &[], &alphas, &blend(&|i| alphas[i])]);
}

fn keyed_copy(text: &mut String, size @ [width, height, channels]: [usize; 3]) {
    let mut row = Row::new("copy_keyed", size);
    let key = bytes(&mut row.random, channels);
    let mut src = key.repeat(width * height);
    // Half of the pixels differ from the key, and by one bit only.
    for pixel in src.chunks_mut(channels) {
        pixel[row.random.below(channels)] ^= (row.random.below(2) << row.random.below(8)) as u8;
    }
    let (mut copied, mut dense) = (row.a.clone(), row.plane);
    (dense.offset, dense.stride) = (0, width * channels);
    paint::copy_keyed((&mut copied, row.plane), (&src, dense), &key);
    row.write(
        text,
        "copy_keyed",
        [&src, &key, &[], &unpadded(&row, &copied)],
    );
}
