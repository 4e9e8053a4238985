//! Painting, and copying all but a key colour, on vectors.

mod narrow;

use super::filter::mix::{
    Fields, IS_SMALL, Layers, each_register, mix_byte, mix_groups, mix_rest, mix_rgb565,
};
use super::rows::{line, line_mut, lines, rest, rest_mut};
use crate::mask::PackedMask;
use crate::warp::{MAX_BYTES, Register, Warp};
use crate::{Aligned, Backend, View, ViewMut, launch_or, unroll};

/// The pixels whose alphas are laid out as bytes at one time.
const PIECE: usize = 8 * MAX_BYTES;

/// The channel of each byte in three registers, where a pixel has three.
const THIRDS: [u8; 3 * MAX_BYTES] = {
    let (mut channels, mut byte) = ([0; 3 * MAX_BYTES], 0);
    while byte < 3 * MAX_BYTES {
        channels[byte] = (byte % 3) as u8;
        byte += 1;
    }
    channels
};

/// Where a pixel's alpha comes from.
#[derive(Clone, Copy)]
pub enum Cover<'a> {
    Even(u32),
    Mask(PackedMask<'a>),
}

/// Paints `dst`, which has the size of the mask and a channel for each of the 1 to 4 bytes of `colour`.
#[inline]
pub fn paint(
    backend: Backend,
    dst: &mut ViewMut<u8>,
    cover: &Cover,
    colour: &[u8],
    fields: Fields,
) {
    if const { IS_SMALL } || !narrow::paint(backend, dst, cover, colour, fields) {
        by_rows(backend, dst, cover, colour, fields);
    }
}

#[inline(never)]
fn by_rows(backend: Backend, dst: &mut ViewMut<u8>, cover: &Cover, colour: &[u8], fields: Fields) {
    launch_or!(
        backend,
        |w| match (fields, colour.len()) {
            _ if IS_SMALL => by_registers::<_, 4>(w, dst, cover, colour, fields),
            (Fields::Bytes, 1) => by_registers::<_, 1>(w, dst, cover, colour, Fields::Bytes),
            (Fields::Bytes, 2) => by_registers::<_, 2>(w, dst, cover, colour, Fields::Bytes),
            (Fields::Bytes, 3) => by_registers::<_, 3>(w, dst, cover, colour, Fields::Bytes),
            (Fields::Bytes, _) => by_registers::<_, 4>(w, dst, cover, colour, Fields::Bytes),
            _ => by_registers::<_, 2>(w, dst, cover, colour, fields),
        },
        by_pixels(dst, cover, colour, fields),
    );
}

#[inline(always)]
fn by_registers<W: Warp, const C: usize>(
    w: W,
    dst: &mut ViewMut<u8>,
    cover: &Cover,
    colour: &[u8],
    fields: Fields,
) {
    let channels = if IS_SMALL { colour.len() } else { C };
    let (colour, width) = (Repeated::new(w, colour, channels), dst.width());
    let mut buffer = Aligned([0; PIECE]);
    if let Cover::Even(alpha) = *cover {
        buffer.0.fill(alpha as u8);
    }
    for y in 0..lines(dst.layout()) {
        let (row, mut x) = (line_mut(dst, y), 0);
        while x < width {
            let mut alphas = &buffer.0[..];
            if let Cover::Mask(mask) = cover {
                let (bytes, skipped) = mask.bytes_from(x, y);
                let len = (skipped + (width - x).min(usize::MAX / 16) * mask.bits()).div_ceil(8);
                let bytes = bytes.get(..len).unwrap_or(bytes);
                alphas = bytes;
                if mask.bits() < 8 {
                    let skipped = skipped >> mask.bits().trailing_zeros();
                    let pixels = PIECE.min(skipped + width - x);
                    unpack(w, bytes, mask.bits(), pixels, &mut buffer.0);
                    alphas = rest(&buffer.0, skipped);
                }
            }
            let pixels = alphas.len().min(width - x);
            let out = rest_mut(row, channels * x).get_mut(..channels * pixels);
            let (out, kind, mut done) = (out.unwrap_or_default(), (fields, channels), 0);
            if const { !IS_SMALL } {
                done = mix_groups::<W, C>(w, kind, &colour, alphas, out);
            }
            mix_rest::<W, C>(w, kind, &colour, alphas, out, done);
            x += pixels;
        }
    }
}

/// Writes the alphas of at least the first `pixels` in `bytes`, which have 1, 2 or 4 bits.
///
/// Each round doubles the bytes, and leaves a pixel's bits at the top of its own. It goes backward,
/// so that it overwrites only what it has read.
#[inline(never)]
fn unpack<W: Warp>(w: W, bytes: &[u8], bits: usize, pixels: usize, out: &mut [u8; PIECE]) {
    w.enter(
        #[inline(always)]
        || {
            let (mut half, top) = (4, (0xFF00u32 >> bits) as u8);
            while half >= bits {
                let len = (pixels * bits).div_ceil((2 * half).max(1));
                for at in (0..len.div_ceil(W::BYTES)).rev().map(|i| i * W::BYTES) {
                    let packed = w.load(rest(if half == 4 { bytes } else { &out[..] }, at));
                    let moved = (packed.reinterpret::<u16>() << half as u32).reinterpret();
                    let [mut first, mut second] = packed.interleave(moved);
                    if half == bits {
                        (first, second) = (widened(first & top, bits), widened(second & top, bits));
                    }
                    first.store_whole(out, 2 * at);
                    second.store_whole(out, 2 * at + W::BYTES);
                }
                half /= 2;
            }
        },
    );
}

/// Repeats the top `bits` of each byte, whose others are clear.
#[inline(always)]
fn widened<W: Warp>(tops: Register<W, u8>, bits: usize) -> Register<W, u8> {
    let levels = tops.reinterpret::<u16>() >> (8 - bits as u32);
    (levels * alpha_of_one(bits) as u16).reinterpret()
}

/// The alpha of the lowest level of coverage, in a mask of 1, 2, 4 or 8 `bits`.
#[inline(always)]
fn alpha_of_one(bits: usize) -> u32 {
    0x0111_55FF >> (8 * bits.trailing_zeros()) & 0xFF
}

/// The registers of a group of pixels that all have one colour.
struct Repeated<W: Warp>([Register<W, u8>; 3]);

impl<W: Warp> Repeated<W> {
    #[inline(always)]
    fn new(w: W, colour: &[u8], channels: usize) -> Self {
        let byte = |i: usize| colour.get(i % channels.max(1)).copied().unwrap_or(0);
        let word = u32::from_ne_bytes([byte(0), byte(1), byte(2), byte(3)]);
        let mut parts = [w.splat(word).reinterpret::<u8>(); 3];
        if channels == 3 {
            unroll!(3, |part| {
                parts[part] = parts[part].shuffle(w.load_whole(&THIRDS, part * W::BYTES));
            });
        }
        Self(parts)
    }

    #[inline(always)]
    fn part(&self, part: usize) -> Register<W, u8> {
        self.0[if part < 3 { part } else { 0 }]
    }
}

impl<W: Warp> Layers<W> for Repeated<W> {
    const IS_ONE_COLOUR: bool = true;

    #[inline(always)]
    fn at<const WHOLE: bool>(&self, out: &[u8], _: usize, part: usize) -> [Register<W, u8>; 2] {
        [self.0[0].warp().load(out), self.part(part)]
    }

    #[inline(always)]
    fn shortcut(&self, out: &mut [u8], alphas: &[u8]) -> bool {
        // Where every pixel must be mixed, the first four alphas show that sooner than a register does.
        let w = self.0[0].warp();
        let first = alphas
            .first_chunk()
            .map_or(1, |&four| i32::from_ne_bytes(four));
        if !matches!(first, -1 | 0) || (w.load(alphas) ^ first as u8).any() {
            return false;
        }
        if first != 0 {
            each_register::<W, 4, false>(
                out,
                #[inline(always)]
                |out, part| self.part(part).store(out),
            );
        }
        true
    }
}

/// The least code that paints, for WebAssembly without vectors.
fn by_pixels(dst: &mut ViewMut<u8>, cover: &Cover, colour: &[u8], fields: Fields) {
    let in_order = |pixel: [u8; 2]| match fields {
        Fields::Swapped565 => [pixel[1], pixel[0]],
        _ => pixel,
    };
    let value = |pixel: [u8; 2]| u32::from(u16::from_ne_bytes(in_order(pixel)));
    for y in 0..lines(dst.layout()) {
        let pixels = line_mut(dst, y).chunks_exact_mut(colour.len().max(1));
        for (x, pixel) in pixels.enumerate() {
            let alpha = match cover {
                Cover::Even(alpha) => *alpha,
                Cover::Mask(mask) => {
                    let ((bytes, skipped), bits) = (mask.bytes_from(x, y), mask.bits());
                    let level = (bytes.first().unwrap_or(&0) << skipped) >> (8 - bits);
                    u32::from(level) * alpha_of_one(bits)
                }
            };
            match (pixel, colour) {
                _ if alpha == 0 => {}
                ([first, second], &[low, high]) if fields != Fields::Bytes => {
                    let mixed = mix_rgb565(value([*first, *second]), value([low, high]), alpha);
                    [*first, *second] = in_order(mixed.to_ne_bytes());
                }
                (pixel, _) => {
                    for (byte, &over) in pixel.iter_mut().zip(colour) {
                        *byte = mix_byte((*byte).into(), over.into(), alpha) as u8;
                    }
                }
            }
        }
    }
}

/// Copies the pixels that are not `key`. Both images have one size, and a channel for each of its bytes.
#[inline(never)]
pub fn copy_keyed(backend: Backend, dst: &mut ViewMut<u8>, src: &View<u8>, key: &[u8]) {
    for y in 0..lines(dst.layout()) {
        let (to, from) = (line_mut(dst, y), line(src, y));
        let done = launch_or!(backend, |w| keyed_registers(w, to, from, key), 0);
        let pixels = rest_mut(to, done).chunks_exact_mut(key.len().max(1));
        for (to, from) in pixels.zip(rest(from, done).chunks_exact(key.len().max(1))) {
            if from.iter().ne(key) {
                to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
            }
        }
    }
}

/// Copies the front of a row, and says how many bytes that was.
#[inline(always)]
fn keyed_registers<W: Warp>(w: W, to: &mut [u8], from: &[u8], key: &[u8]) -> usize {
    match key.len() {
        1 => keyed::<W, 1>(w, to, from, key),
        2 => keyed::<W, 2>(w, to, from, key),
        3 => keyed::<W, 3>(w, to, from, key),
        4 => keyed::<W, 4>(w, to, from, key),
        _ => 0,
    }
}

#[inline(always)]
fn keyed<W: Warp, const C: usize>(w: W, to: &mut [u8], from: &[u8], key: &[u8]) -> usize {
    let key = Repeated::new(w, key, C);
    let len = if C == 3 { 3 * W::BYTES } else { W::BYTES };
    let mut groups = to.chunks_exact_mut(len);
    for (to, from) in (&mut groups).zip(from.chunks_exact(len)) {
        keyed_group::<W, C>(w, to, from, &key);
    }
    let to = groups.into_remainder();
    if !to.is_empty() {
        keyed_group::<W, C>(w, to, rest(from, from.len().saturating_sub(to.len())), &key);
    }
    from.len()
}

#[inline(always)]
fn keyed_group<W: Warp, const C: usize>(w: W, to: &mut [u8], from: &[u8], key: &Repeated<W>) {
    if C != 3 {
        let (pixels, key) = (w.load(from), key.part(0));
        let is_key = match C {
            1 => pixels.cmp_eq(key),
            2 => (pixels.reinterpret::<u16>().cmp_eq(key.reinterpret())).reinterpret(),
            _ => (pixels.reinterpret::<u32>().cmp_eq(key.reinterpret())).reinterpret(),
        };
        return is_key.select_bits(w.load(to), pixels).store(to);
    }
    // What the three bytes of a pixel say is gathered in the middle one, and handed back from there.
    // A register of zeros stands on either side.
    let (mut pixels, mut differs, mut middles) =
        ([w.splat(0u8); 3], [w.splat(0); 5], [w.splat(0); 5]);
    unroll!(3, |part| {
        pixels[part] = w.load(rest(from, part * W::BYTES));
        differs[part + 1] = pixels[part] ^ key.part(part);
    });
    unroll!(3, |part| {
        let is_middle = w.load_whole(&THIRDS, part * W::BYTES).cmp_eq(1);
        middles[part + 1] = with_neighbours(&differs, part + 1) & is_middle;
    });
    unroll!(3, |part| {
        let to = rest_mut(to, part * W::BYTES);
        (with_neighbours(&middles, part + 1).select(pixels[part], w.load(to))).store(to);
    });
}

/// Each byte of register `at`, with the bits of the bytes before and after it.
#[inline(always)]
fn with_neighbours<W: Warp>(row: &[Register<W, u8>; 5], at: usize) -> Register<W, u8> {
    row[at] | row[at].move_up_from(row[at - 1]) | row[at].move_down_from(row[at + 1])
}
