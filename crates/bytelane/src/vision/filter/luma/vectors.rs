//! Luma in vector registers, for any band of rows at any shrink over 1.
//!
//! A 32-bit lane holds one, two or four pixels, and 3-byte pixels are padded to four. Shrinking
//! goes through a buffer with a sum for each such lane, so that one loop serves every shrink:
//!
//! ```text
//! for each piece of a band of rows:
//!     add up each field down the rows in 16 bits, and weigh the fields with a dot product
//!     add neighbouring sums, as often as it takes to leave one for each block
//!     add what earlier rows left; then round to bytes, or leave the sums for later rows
//! ```

use super::{Band, Blocks, Format};
use crate::hint::{prefetch, read_ahead};
use crate::unroll;
use crate::vision::rows::{rest, rest_mut};
use crate::warp::{MAX_BYTES, overlapping};
use crate::warp::{Register, Warp};

/// The sums of one piece.
pub type Buffer = crate::Aligned<[u32; PIECE]>;
const PIECE: usize = 8 * MAX_BYTES;

#[inline(always)]
pub fn buffer() -> Buffer {
    crate::Aligned([0; PIECE])
}

/// How a lane's bytes become fields.
const BYTES: u8 = 0;
const TRIPLES: u8 = 1;
pub const RGB565_LE: u8 = 2;
pub const RGB565_BE: u8 = 3;
/// Grey at a shrink of 2, the one case in which a lane holds two blocks.
const BYTE_PAIRS: u8 = 4;

/// The weights of a lane's bytes 0 and 2, and of its bytes 1 and 3.
#[inline(always)]
pub fn byte_weights<W: Warp>(w: W, format: Format) -> [Register<W, i16>; 2] {
    let [first, second, third, fourth]: [u32; 4] = match format {
        Format::Rgb | Format::Rgba => [77, 150, 29, 0],
        Format::Bgr | Format::Bgra => [29, 150, 77, 0],
        Format::Yuyv => [256, 0, 256, 0],
        Format::Uyvy => [0, 256, 0, 256],
        _ => [256; 4],
    };
    [
        w.splat(first | third << 16).reinterpret(),
        w.splat(second | fourth << 16).reinterpret(),
    ]
}

/// A register of lanes, from `bytes` at `at`.
#[inline(always)]
pub fn load_lanes<W: Warp, const KIND: u8>(w: W, bytes: &[u8], at: usize) -> Register<W, u16> {
    let halves = w.load_whole(bytes, at).reinterpret();
    if KIND == RGB565_BE {
        halves << 8 | halves >> 8
    } else {
        halves
    }
}

/// A 3-byte pixel in each 32-bit lane, from `bytes` at `at`. They are three quarters of a register, so
/// the last ones of a row are loaded with the quarter before them, and not the one after.
#[inline(always)]
pub fn load_triples<W: Warp>(w: W, bytes: &[u8], at: usize, is_last: bool) -> Register<W, u8> {
    if is_last {
        let words = w.load_whole(bytes, at - W::BYTES / 4).reinterpret::<u32>();
        (words.shuffle_down(W::BYTES / 16).reinterpret()).pad_triples()
    } else {
        w.load_whole(bytes, at).pad_triples()
    }
}

#[inline(always)]
pub fn rgb565_fields<W: Warp>(pixels: Register<W, u16>) -> [Register<W, u16>; 3] {
    let w = pixels.warp();
    [
        pixels >> 11,
        pixels >> 5 & w.splat(63),
        pixels & w.splat(31),
    ]
}

#[inline(always)]
pub fn weigh_bytes<W: Warp>(
    even: Register<W, u16>,
    odd: Register<W, u16>,
    [for_even, for_odd]: [Register<W, i16>; 2],
) -> Register<W, i32> {
    let sum = even.warp().splat(0).add_dot2(even.reinterpret(), for_even);
    sum.add_dot2(odd.reinterpret(), for_odd)
}

/// Four registers of values up to 255, as one of bytes.
#[inline(always)]
pub fn narrow<W: Warp>([a, b, c, d]: [Register<W, i32>; 4]) -> Register<W, u8> {
    (a.saturating_narrow::<i16>(b)).saturating_narrow(c.saturating_narrow::<i16>(d))
}

/// Converts a band at a shrink of 2 or more. Its rows have at least a register of pixels.
#[inline(always)]
pub fn convert_band<W: Warp>(
    w: W,
    band: Band,
    blocks: Blocks,
    buffer: &mut Buffer,
    sums: &mut [u32],
    out: &mut [u8],
) {
    let (format, len) = (blocks.format, blocks.row_bytes());
    let lanes_log2 =
        (format.channels().next_power_of_two().ilog2() + blocks.log2).saturating_sub(2);
    let piece = PIECE >> lanes_log2;
    let mut x = 0;
    while x < out.len() {
        // A short last piece would not fill the registers, so the last two share what is left.
        let left = out.len() - x;
        let count = if left <= piece {
            left
        } else {
            piece.min(left - piece / 2)
        };
        // The next band is fetched meanwhile, in order, since a processor foresees one stream better
        // than several rows. This is how far that has come, from the start of this piece.
        let soon =
            ((band.stride.wrapping_add(x * len)).wrapping_mul(band.rows)).wrapping_sub(x * len);
        let band = Band {
            bytes: rest(band.bytes, x * len),
            ..band
        };
        let mut filled = count << lanes_log2;
        let lanes = buffer.get_mut(..filled).unwrap_or_default();
        match format {
            Format::Grey if len == 2 => sum_down::<W, BYTE_PAIRS>(w, band, soon, format, lanes),
            Format::Rgb | Format::Bgr => sum_down::<W, TRIPLES>(w, band, soon, format, lanes),
            Format::Rgb565Le => sum_down::<W, RGB565_LE>(w, band, soon, format, lanes),
            Format::Rgb565Be => sum_down::<W, RGB565_BE>(w, band, soon, format, lanes),
            _ => sum_down::<W, BYTES>(w, band, soon, format, lanes),
        }
        while filled > count {
            filled /= 2;
            add_neighbours(w, buffer, filled);
        }
        let kept = sums.get_mut(x..x + count).unwrap_or_default();
        let out = out.get_mut(x..x + count).unwrap_or_default();
        finish(w, band, blocks.shift(), buffer, kept, out);
        x += count;
    }
}

/// Fills `sums`, which take at least a register of input, with the weight of each lane in all rows.
/// As many bytes as it reads are fetched from offset `soon`.
#[inline(always)]
fn sum_down<W: Warp, const KIND: u8>(
    w: W,
    band: Band,
    mut soon: usize,
    format: Format,
    sums: &mut [u32],
) {
    let (lanes, zero) = (w.lanes::<u32>(), w.splat(0u16));
    let weights = byte_weights(w, format);
    let (bytes_a_sum, step) = match KIND {
        BYTE_PAIRS => (2, 2 * lanes),
        TRIPLES => (3, lanes),
        _ => (4, lanes),
    };
    let done = if KIND == BYTES && lanes == 4 {
        sum_lines_down(w, band, &mut soon, weights, sums)
    } else {
        0
    };
    for index in overlapping(sums.len(), step).skip(done / step) {
        let (mut at, mut fields) = (index * bytes_a_sum, [zero; 3]);
        let is_last = index + 2 * step > sums.len();
        for _ in 0..band.rows {
            prefetch(band.bytes, soon);
            soon = soon.wrapping_add(step * bytes_a_sum);
            let halves = match KIND {
                TRIPLES => load_triples(w, band.bytes, at, is_last).reinterpret(),
                _ => load_lanes::<W, KIND>(w, band.bytes, at),
            };
            let more = match KIND {
                RGB565_LE | RGB565_BE => rgb565_fields(halves),
                // The odd bytes come out of the first sum afterwards, which saves a step here.
                _ => [halves, halves >> 8, zero],
            };
            for (field, more) in fields.iter_mut().zip(more) {
                *field = field.wrapping_add(more);
            }
            at = at.wrapping_add(band.stride);
        }
        let [first, second, third] = fields;
        let even = first.wrapping_sub(second << 8);
        match KIND {
            BYTE_PAIRS => {
                let [low, high] = even.wrapping_add(second).widen();
                (low << 8).store_whole(sums, index);
                (high << 8).store_whole(sums, index + lanes);
            }
            RGB565_LE | RGB565_BE => {
                let sum = weigh_bytes(first, second, [w.splat(633), w.splat(607)]);
                let sum = sum.add_dot2(third.reinterpret(), w.splat(239));
                sum.reinterpret().store_whole(sums, index);
            }
            _ => weigh_bytes(even, second, weights)
                .reinterpret()
                .store_whole(sums, index),
        }
    }
}

/// [`sum_down`] for bytes, four 16-byte registers at a time, which share a loop's steps and tests.
/// Returns how many sums that made.
#[inline(always)]
fn sum_lines_down<W: Warp>(
    w: W,
    band: Band,
    soon: &mut usize,
    weights: [Register<W, i16>; 2],
    sums: &mut [u32],
) -> usize {
    let (lines, _) = sums.as_chunks_mut::<16>();
    for (index, sums) in lines.iter_mut().enumerate() {
        let (mut at, mut fields) = (64 * index, [[w.splat(0u16); 2]; 4]);
        for _ in 0..band.rows {
            read_ahead(band.bytes, *soon);
            *soon = soon.wrapping_add(64);
            let Some(line) = band.bytes.get(at..at.wrapping_add(64)) else {
                break;
            };
            unroll!(4, |i| {
                let (halves, [all, odd]) = (load_lanes::<W, BYTES>(w, line, 16 * i), fields[i]);
                fields[i] = [all.wrapping_add(halves), odd.wrapping_add(halves >> 8)];
            },);
            at = at.wrapping_add(band.stride);
        }
        unroll!(4, |i| {
            let [all, odd] = fields[i];
            let sum = weigh_bytes(all.wrapping_sub(odd << 8), odd, weights);
            sum.reinterpret().store_whole(sums, 4 * i);
        },);
    }
    16 * lines.len()
}

/// Makes the first `count` sums from twice as many. The last register may add up leftovers.
#[inline(always)]
fn add_neighbours<W: Warp>(w: W, buffer: &mut Buffer, count: usize) {
    let lanes = w.lanes::<u32>();
    for index in 0..count.div_ceil(lanes) {
        let first = w.load_whole(&buffer.0, 2 * index * lanes);
        let [even, odd] = first.deinterleave(w.load_whole(&buffer.0, (2 * index + 1) * lanes));
        even.wrapping_add(odd)
            .store_whole(&mut buffer.0, index * lanes);
    }
}

#[inline(always)]
fn finish<W: Warp>(
    w: W,
    band: Band,
    shift: u32,
    buffer: &mut Buffer,
    kept: &mut [u32],
    out: &mut [u8],
) {
    let lanes = w.lanes::<u32>();
    if band.continues || !band.completes {
        for (kept, new) in kept.chunks_mut(lanes).zip(buffer.chunks_exact_mut(lanes)) {
            let old = if band.continues {
                w.load(kept)
            } else {
                w.splat(0)
            };
            let sum = old.wrapping_add(w.load(new));
            sum.store(new);
            sum.store(kept);
        }
    }
    if band.completes {
        let half = w.splat(1u32 << (shift - 1));
        for (index, sums) in buffer
            .chunks_exact(4 * lanes)
            .enumerate()
            .take(out.len().div_ceil(4 * lanes))
        {
            let mut quarters = [w.splat(0); 4];
            for (quarter, sums) in quarters.iter_mut().zip(sums.chunks_exact(lanes)) {
                *quarter = (w.load(sums).wrapping_add(half) >> shift).reinterpret();
            }
            narrow(quarters).store(rest_mut(out, index * 4 * lanes));
        }
    }
}
