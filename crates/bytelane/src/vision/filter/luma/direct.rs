//! Luma in vector registers, for whole blocks that are small enough to need no buffer.

use core::convert::identity;

use super::vectors::{
    RGB565_BE, RGB565_LE, byte_weights, load_lanes, load_triples, narrow, rgb565_fields,
    weigh_bytes,
};
use super::{Band, Blocks, Format};
use crate::hint::prefetch;
use crate::vision::rows::{copy_row, line_mut, rest};
use crate::warp::{Register, Warp};
use crate::{ViewMut, unroll};

/// Whether [`Register::dot_pairs`] is one instruction. Elsewhere shrinking gains too little from the
/// loops here for the code that they take.
const fn is_wide<W: Warp>() -> bool {
    W::BYTES > 16
}

/// Converts the rows of blocks from `band` on into all of `out`, or gives `None` having done nothing.
/// The rows have at least a register of pixels.
#[inline(always)]
pub fn convert<W: Warp>(w: W, band: Band, blocks: Blocks, out: &mut ViewMut<u8>) -> Option<()> {
    use Format::{Bgr, Bgra, Grey, Rgb, Rgb565Be, Rgb565Le, Rgba, Uyvy, Yuyv};

    let format = blocks.format;
    match (format, blocks.side()) {
        (Grey, 1) => copy(band, out),
        (Yuyv | Uyvy, 1) => levels::<W, 2, 1>(w, band, format, out),
        (Rgb | Bgr, 1) => colours::<W, 3, 1>(w, band, format, out),
        (Rgba | Bgra, 1) => colours::<W, 4, 1>(w, band, format, out),
        (Rgb565Le, 1) => rgb565::<W, RGB565_LE>(w, band, out),
        (Rgb565Be, 1) => rgb565::<W, RGB565_BE>(w, band, out),
        (Grey, 2) => levels::<W, 1, 2>(w, band, format, out),
        _ if const { !is_wide::<W>() } => None,
        (Grey, 4) => levels::<W, 1, 4>(w, band, format, out),
        (Yuyv | Uyvy, 2) => levels::<W, 2, 2>(w, band, format, out),
        (Yuyv | Uyvy, 4) => levels::<W, 2, 4>(w, band, format, out),
        (Rgb | Bgr, 2) => colours::<W, 3, 2>(w, band, format, out),
        (Rgb | Bgr, 4) => colours::<W, 3, 4>(w, band, format, out),
        (Rgba | Bgra, 2) => colours::<W, 4, 2>(w, band, format, out),
        (Rgba | Bgra, 4) => colours::<W, 4, 4>(w, band, format, out),
        _ => None,
    }
}

#[inline(always)]
fn copy(band: Band, out: &mut ViewMut<u8>) -> Option<()> {
    for y in 0..out.height() {
        copy_row(rest(band.bytes, y * band.stride), line_mut(out, y));
    }
    Some(())
}

/// Fills each row of `out` with what `luma` makes of a piece of each of its blocks' rows. A piece is a
/// register's worth of pixels of `PIXEL` bytes, and at least two registers.
///
/// Each use is a function of its own, where the constants stay in registers.
#[inline(never)]
fn each_step<W: Warp, const SIDE: usize, const PIXEL: usize>(
    w: W,
    band: Band,
    out: &mut ViewMut<u8>,
    luma: impl Fn([&[u8]; SIDE]) -> Register<W, u8>,
) -> Option<()> {
    let (width, height, out_stride) = (out.width(), out.height(), out.stride());
    let (Band { bytes, stride, .. }, out) = (band, out.as_mut_slice());
    w.enter(
        #[inline(always)]
        move || {
            let len = W::BYTES * PIXEL.max(2);
            let (block, step) = (SIDE * PIXEL, (len / (SIDE * PIXEL)).max(1));
            let last = width.checked_sub(step)?;
            let ahead = if SIDE == 1 {
                2048
            } else {
                stride.wrapping_mul(SIDE)
            };
            for y in 0..height {
                let out = out.get_mut(y * out_stride..)?.get_mut(..width)?;
                let mut rows = [&[][..]; SIDE];
                for (index, row) in rows.iter_mut().enumerate() {
                    *row = bytes
                        .get((y * SIDE + index) * stride..)?
                        .get(..width * block)?;
                }
                let convert = identity(
                    #[inline(always)]
                    |x: usize, out: &mut [u8]| {
                        let (at, mut pieces) = (x * block, rows);
                        for piece in &mut pieces {
                            // Where so little is done to each byte, the hints cost more than they save.
                            for line in 0..if block > 2 { len.div_ceil(64) } else { 0 } {
                                prefetch(piece, ahead.wrapping_add(at + 64 * line));
                            }
                            (at <= piece.len().checked_sub(len)?).then_some(())?;
                            *piece = piece.get(at..)?.get(..len)?;
                        }
                        luma(pieces).store(out);
                        Some(())
                    },
                );
                // The lightest steps go two to a turn, or the loop's own would be a fifth of the work.
                let turn = if const { is_wide::<W>() && SIDE * PIXEL == 2 } {
                    2 * step
                } else {
                    step
                };
                for (index, out) in out.chunks_exact_mut(turn).enumerate() {
                    let (first, second) = out.split_at_mut(step);
                    convert(index * turn, first)?;
                    if turn > step {
                        convert(index * turn + step, second)?;
                    }
                }
                let mut x = width / turn * turn;
                while x < width {
                    x = x.min(last);
                    convert(x, out.get_mut(x..)?.get_mut(..step)?)?;
                    x += step;
                }
            }
            Some(())
        },
    )
}

/// Pixels of `PIXEL` bytes, one of which is the luma.
#[inline(always)]
fn levels<W: Warp, const PIXEL: usize, const SIDE: usize>(
    w: W,
    band: Band,
    format: Format,
    out: &mut ViewMut<u8>,
) -> Option<()> {
    let is_first = format == Format::Yuyv;
    let weights = w.splat(u16::from_ne_bytes([is_first.into(), (!is_first).into()]));
    each_step::<W, SIDE, PIXEL>(
        w,
        band,
        out,
        #[inline(always)]
        move |rows| {
            let mut sums = [w.splat(0u16); 2];
            for row in rows {
                for (sum, bytes) in sums.iter_mut().zip(row.chunks_exact(W::BYTES)) {
                    let bytes = w.load(bytes);
                    *sum += if PIXEL == 1 {
                        bytes.add_pairs()
                    } else if const { is_wide::<W>() } {
                        bytes.dot_pairs(weights.reinterpret()).reinterpret()
                    } else {
                        bytes.reinterpret() << (8 * u32::from(is_first)) >> 8
                    };
                }
            }
            // Each lane has the sum of two bytes' columns. Neighbours are added until it has a block's.
            for _ in 1..(PIXEL * SIDE).ilog2() {
                let [first, second] = [sums[0].reinterpret::<i16>(), sums[1].reinterpret()];
                sums = [first
                    .add_pairs()
                    .saturating_narrow::<i16>(second.add_pairs())
                    .reinterpret(); 2];
            }
            for sum in &mut sums {
                *sum = (*sum + (SIDE * SIDE / 2) as u16) >> (2 * SIDE.ilog2());
            }
            (sums[0].reinterpret::<i16>()).saturating_narrow(sums[1].reinterpret())
        },
    )
}

/// Pixels of red, green and blue bytes.
#[inline(always)]
fn colours<W: Warp, const PIXEL: usize, const SIDE: usize>(
    w: W,
    band: Band,
    format: Format,
    out: &mut ViewMut<u8>,
) -> Option<()> {
    let weights = byte_weights(w, format);
    each_step::<W, SIDE, PIXEL>(
        w,
        band,
        out,
        #[inline(always)]
        move |rows| {
            let mut sums = [w.splat(0i32); 4];
            for row in rows {
                unroll!(4, |i| sums[i] +=
                    weigh(quarter::<W, PIXEL>(w, row, i), weights));
            }
            means::<W, SIDE>(sums)
        },
    )
}

/// A quarter of the pixels in `bytes`, one to each 32-bit lane.
#[inline(always)]
fn quarter<W: Warp, const PIXEL: usize>(w: W, bytes: &[u8], index: usize) -> Register<W, u8> {
    let at = index * W::BYTES / 4 * PIXEL;
    match PIXEL {
        4 => w.load_whole(bytes, at),
        _ => load_triples(w, bytes, at, index == 3),
    }
}

/// What [`weigh`] leaves out of each pixel. Green's weight is too large for a signed byte, so it is
/// the pixels that are made signed, by taking 128 from each.
const fn bias<W: Warp>() -> i32 {
    if is_wide::<W>() { 128 * 256 } else { 0 }
}

#[inline(always)]
fn weigh<W: Warp>(pixels: Register<W, u8>, weights: [Register<W, i16>; 2]) -> Register<W, i32> {
    if const { is_wide::<W>() } {
        let weights = (weights[0] | weights[1] << 8).reinterpret::<u8>();
        weights.dot_pairs((pixels ^ 128).reinterpret()).add_pairs()
    } else {
        weigh_bytes(pixels.even(), pixels.odd(), weights)
    }
}

/// The blocks' luma, in the first lanes, from the sums of their columns.
#[inline(always)]
fn means<W: Warp, const SIDE: usize>(mut sums: [Register<W, i32>; 4]) -> Register<W, u8> {
    if const { is_wide::<W>() && SIDE == 1 } {
        // These sums fit 16 bits, where rounding takes half the steps.
        let mut halves = [sums[0].reinterpret::<i16>(); 2];
        for (half, pair) in halves.iter_mut().zip(sums.chunks_exact(2)) {
            let sums = pair[0]
                .saturating_narrow::<i16>(pair[1])
                .reinterpret::<u16>();
            *half = ((sums + (bias::<W>() + 128) as u16) >> 8).reinterpret();
        }
        return halves[0].saturating_narrow(halves[1]);
    }
    for _ in 0..SIDE.ilog2() {
        let ([a, b], [c, d]) = (sums[0].deinterleave(sums[1]), sums[2].deinterleave(sums[3]));
        sums = [a + b, c + d, a + b, c + d];
    }
    for sum in &mut sums {
        *sum = (*sum + (bias::<W>() + 128) * (SIDE * SIDE) as i32) >> (8 + 2 * SIDE.ilog2());
    }
    narrow(sums)
}

#[inline(always)]
fn rgb565<W: Warp, const KIND: u8>(w: W, band: Band, out: &mut ViewMut<u8>) -> Option<()> {
    each_step::<W, 1, 2>(
        w,
        band,
        out,
        #[inline(always)]
        move |[row]| {
            let first = rgb565_luma(load_lanes::<W, KIND>(w, row, 0));
            first.saturating_narrow(rgb565_luma(load_lanes::<W, KIND>(w, row, W::BYTES)))
        },
    )
}

/// White weighs 65,273, so the rounded sum fits in 16 bits.
#[inline(always)]
fn rgb565_luma<W: Warp>(pixels: Register<W, u16>) -> Register<W, i16> {
    let [red, green, blue] = rgb565_fields(pixels);
    ((red * 633 + green * 607 + blue * 239 + 128) >> 8).reinterpret()
}
