//! Luma in ordinary integers, for microcontrollers and for rows shorter than a register.
//!
//! Aligned rows of 2-byte pixels, at a shrink of 8 or 16, are added up a word at a time, with
//! several fields in each sum, and weighed once for eight pixels. Other rows go pixel by pixel.

use core::sync::atomic::{Ordering, compiler_fence};

use super::{Band, Bands, Blocks, Format};
use crate::hint::{keep_rolled, opaque};
use crate::vision::rows::{line_mut, rest, rest_mut};
use crate::warp::MAX_BYTES;
use crate::{Backend, ViewMut, launch};

/// Blue and red of an RGB565 word's lower pixel, and green of its upper. Each has room above it
/// for the sum of 32.
const SPACED: u32 = 0x07E0_F81F;

/// It is the one Arm core with no atomic read and write.
const IS_CORTEX_M0: bool = cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

/// Converts the rows that `bands` has left, one at a time.
#[inline(always)]
pub fn convert_rows(bands: Bands, sums: &mut [u32], out: &mut ViewMut<u8>) {
    let (blocks, last) = (bands.blocks, bands.blocks.side() - 1);
    for index in bands.rows {
        keep_rolled();
        let y = bands.y.saturating_add(index);
        if y & last == 0 {
            sums.fill(0);
        }
        add_row(
            rest(bands.src.as_slice(), index * bands.src.stride()),
            blocks,
            sums,
        );
        if y & last == last && y >> blocks.log2 < out.height() {
            round(sums, blocks, line_mut(out, y >> blocks.log2));
        }
    }
}

/// Converts a band of whole blocks into row `y`, with sums of its own.
#[inline(always)]
pub fn convert_band(band: Band, blocks: Blocks, out: &mut ViewMut<u8>, y: usize) {
    const PIECE: usize = 20;
    let width = out.width();
    for x in (0..width).step_by(PIECE) {
        let mut sums = [0; PIECE];
        let sums = sums.get_mut(..PIECE.min(width - x)).unwrap_or_default();
        for row in 0..band.rows {
            keep_rolled();
            add_row(
                rest(band.bytes, row * band.stride + x * blocks.row_bytes()),
                blocks,
                sums,
            );
        }
        round(sums, blocks, rest_mut(line_mut(out, y), x));
    }
}

#[inline(never)]
fn round(sums: &[u32], blocks: Blocks, out: &mut [u8]) {
    let shift = blocks.shift();
    for (luma, sum) in out.iter_mut().zip(sums) {
        keep_rolled();
        *luma = ((sum + (1 << (shift - 1))) >> shift) as u8;
    }
}

/// Adds the weights of one row of each block to its sum.
#[inline(never)]
fn add_row(row: &[u8], blocks: Blocks, sums: &mut [u32]) {
    let len = blocks.row_bytes();
    let row = row.get(..sums.len() * len).unwrap_or_default();
    let fours = match bytemuck::try_cast_slice::<u8, [u32; 4]>(row) {
        // A wasm module with vectors would carry this for nothing.
        Ok(fours)
            if !cfg!(target_feature = "simd128") && blocks.format.channels() == 2 && len >= 16 =>
        {
            fours
        }
        _ => return add_pixels(row, blocks, sums),
    };
    if len == 16 {
        return add_eights(fours, blocks.format, sums);
    }
    add_sixteens(fours, blocks.format, sums);
}

#[inline(never)]
fn add_sixteens(fours: &[[u32; 4]], format: Format, sums: &mut [u32]) {
    for (sum, two) in sums.iter_mut().zip(fours.chunks(2)) {
        keep_rolled();
        let mut halves = [0; 2];
        add_eights(two, format, &mut halves);
        *sum += halves[0] + halves[1];
    }
}

/// For pixels of two bytes, adds the weights of each eight to a sum.
#[inline]
fn add_eights(fours: &[[u32; 4]], format: Format, sums: &mut [u32]) {
    match format {
        Format::Yuyv => add_each(fours, sums, yuv::<false>),
        Format::Uyvy => add_each(fours, sums, yuv::<true>),
        Format::Rgb565Le => add_each(fours, sums, rgb565::<false>),
        _ => add_each(fours, sums, rgb565::<true>),
    }
}

/// A function of its own has all of a Cortex-M0's few registers.
#[inline(never)]
fn add_each(fours: &[[u32; 4]], sums: &mut [u32], add: impl Fn(&mut u32, &[u32; 4])) {
    for (sum, four) in sums.iter_mut().zip(fours) {
        keep_rolled();
        add(sum, four);
    }
}

/// The sums of the `parts` of each word. A build for size would not unroll a loop.
#[inline(always)]
fn totals(four: &[u32; 4], parts: impl Fn(u32) -> (u32, u32)) -> (u32, u32) {
    let add = |a: (u32, u32), b: (u32, u32)| (a.0 + b.0, a.1 + b.1);
    let first = add(parts(four[0]), parts(four[1]));
    // Loading all four at once would spill them.
    if IS_CORTEX_M0 {
        compiler_fence(Ordering::SeqCst);
    }
    add(add(first, parts(four[2])), parts(four[3]))
}

#[inline(always)]
fn yuv<const ODD: bool>(sum: &mut u32, four: &[u32; 4]) {
    // A word that is not portable has DSP instructions.
    if const { MAX_BYTES == 4 } && Backend::best() != Backend::PORTABLE {
        return launch!(|w| {
            let bytes = |i: usize| w.splat(four[i]).reinterpret::<u8>();
            let [a, b, c, d] = [bytes(0), bytes(1), bytes(2), bytes(3)];
            let pairs = b.add_alternate_to::<ODD>(if ODD { a.odd() } else { a.even() });
            let pairs = d.add_alternate_to::<ODD>(c.add_alternate_to::<ODD>(pairs));
            let before = w.splat(sum.cast_signed());
            *sum = (before.add_dot2(pairs.reinterpret(), w.splat(256)).first()).cast_unsigned();
        });
    }
    let shift = if ODD { 8 } else { 0 };
    let (pairs, _) = totals(four, |word| (u32::from_le(word) >> shift & 0x00FF_00FF, 0));
    // This is up to 3 too much, and so at most 96 for a block. The true sum is a multiple of 256,
    // so it rounds the same.
    *sum += pairs.wrapping_add(pairs << 16) >> 8;
}

#[inline(always)]
fn rgb565<const HIGH_FIRST: bool>(sum: &mut u32, four: &[u32; 4]) {
    // Reversing all four bytes also swaps the pixels, which a sum does not mind.
    let native = if HIGH_FIRST {
        u32::from_be
    } else {
        u32::from_le
    };
    let (some, above_blue) = totals(four, |word| (native(word) & SPACED, native(word) >> 5));
    // Taking those fields away leaves the other three. Seen through, the two shifts would become a
    // mask, for which there is no register.
    let others = above_blue - (opaque(some as usize >> 11) << 6) as u32;
    let all: u32 = some + others.rotate_right(11);
    // Each field comes with those above it, which the next weight takes out again.
    let (blue, red, green) = (239, 633 - (239 << 11), 607 - (633 << 10));
    *sum += (all.wrapping_mul(blue))
        .wrapping_add((all >> 11).wrapping_mul(i32::cast_unsigned(red)))
        .wrapping_add((all >> 21).wrapping_mul(i32::cast_unsigned(green)));
}

#[inline(never)]
fn add_pixels(mut row: &[u8], blocks: Blocks, sums: &mut [u32]) {
    for sum in sums {
        let Some(block) = row.split_off(..blocks.row_bytes()) else {
            return;
        };
        keep_rolled();
        *sum += weigh_block(block, blocks.format);
    }
}

/// It is kept apart so that the loop above is not compiled once for each format.
#[inline(never)]
fn weigh_block(mut bytes: &[u8], format: Format) -> u32 {
    let (step, mut sum) = (format.channels(), 0);
    match format {
        Format::Grey | Format::Yuyv | Format::Uyvy => {
            let mut at = usize::from(format == Format::Uyvy);
            while let Some(&luma) = bytes.get(at) {
                keep_rolled();
                (sum, at) = (sum + 256 * u32::from(luma), at + step);
            }
        }
        Format::Rgb565Le | Format::Rgb565Be => {
            let shift = if format == Format::Rgb565Le { 8 } else { 0 };
            for &pair in bytes.as_chunks().0 {
                keep_rolled();
                let bits = u32::from(u16::from_be_bytes(pair).rotate_left(shift));
                sum += 633 * (bits >> 11) + 607 * (bits >> 5 & 63) + 239 * (bits & 31);
            }
        }
        Format::Rgb | Format::Rgba | Format::Bgr | Format::Bgra => {
            let first = if matches!(format, Format::Rgb | Format::Rgba) {
                77
            } else {
                29
            };
            while let Some(&[a, b, c]) = bytes.first_chunk() {
                keep_rolled();
                sum += first * u32::from(a) + 150 * u32::from(b) + (77 + 29 - first) * u32::from(c);
                bytes = rest(bytes, step);
            }
        }
    }
    sum
}
