//! The mix of two pixels by an alpha, correctly rounded, which blending and painting share.

use crate::unroll;
use crate::vision::rows::{rest, rest_mut};
use crate::warp::{MAX_BYTES, Register, Warp};

/// A WebAssembly module is downloaded. There one loop serves every size of pixel and both byte orders,
/// and a second one for the end of a row is left out.
pub const IS_SMALL: bool = cfg!(target_family = "wasm");

/// Where the channels of a pixel lie.
#[derive(Clone, Copy, PartialEq, Eq)]
// A narrower tag would have its neighbours copied from an odd address.
#[repr(usize)]
pub enum Fields {
    Bytes,
    Rgb565,
    /// RGB565 in the byte order that is not the processor's.
    Swapped565,
}

impl Fields {
    pub const RGB565_BE: Self = match cfg!(target_endian = "big") {
        true => Self::Rgb565,
        false => Self::Swapped565,
    };
}

/// `under` at an alpha of 0, and `over` at 255.
#[inline(always)]
pub const fn mix_byte(under: u32, over: u32, alpha: u32) -> u32 {
    // The weight is alpha / 255 in 24 bits.
    let step = under
        .wrapping_sub(over)
        .wrapping_mul((255 - alpha) * 0x01_0101);
    step.wrapping_add(over << 24 | 1 << 23) >> 24
}

/// The same of RGB565. Green and blue share one product, in the halves of a word.
#[inline(always)]
pub const fn mix_rgb565(under: u32, over: u32, alpha: u32) -> u16 {
    const BOTH: u32 = 0x003F_001F;
    /// Each result is in the upper byte of its half.
    #[inline(always)]
    const fn mix(under: u32, over: u32, alpha: u32, half: u32, bits: u32) -> u32 {
        let step = under.wrapping_sub(over).wrapping_mul(255 - alpha);
        let sum = step.wrapping_add(over * 255 + half);
        sum + (sum >> 8 & bits)
    }
    let both = mix(
        (under << 11 | under) & BOTH,
        (over << 11 | over) & BOTH,
        alpha,
        0x0080_0080,
        BOTH,
    ) >> 8
        & BOTH;
    let red = mix(under >> 11, over >> 11, alpha, 0x80, u32::MAX) >> 8;
    (red << 11 | both >> 11 | both) as u16
}

/// The mix of two registers of pixels. `rests` has 255 less the alpha, in each of a pixel's bytes.
#[inline(always)]
pub fn mix_registers<W: Warp, L: Layers<W>>(
    fields: Fields,
    [under, over]: [Register<W, u8>; 2],
    rests: Register<W, u8>,
) -> Register<W, u8> {
    if fields == Fields::Bytes {
        // Where `blend` takes two products, one colour lets `mix_lanes` save one.
        if const { !L::IS_ONE_COLOUR || W::BYTES > 16 || cfg!(target_arch = "aarch64") } {
            return over.blend(under, rests);
        }
        return Register::from_even_odd(
            mix_lanes::<W, L>(under.even(), over.even(), rests.even()),
            mix_lanes::<W, L>(under.odd(), over.odd(), rests.odd()),
        );
    }
    let (under, over, rests) = (in_order(fields, under), in_order(fields, over), rests.odd());
    let red = mix_lanes::<W, L>(under >> 11, over >> 11, rests);
    let green = mix_lanes::<W, L>(under >> 5 & 63, over >> 5 & 63, rests);
    let blue = mix_lanes::<W, L>(under & 31, over & 31, rests);
    in_order(fields, (red << 11 | green << 5 | blue).reinterpret()).reinterpret()
}

#[inline(always)]
fn in_order<W: Warp>(fields: Fields, pixels: Register<W, u8>) -> Register<W, u16> {
    let pixels = pixels.reinterpret::<u16>();
    let turn = 8 * u32::from(fields == Fields::Swapped565);
    if IS_SMALL || turn == 8 {
        pixels << turn | pixels >> turn
    } else {
        pixels
    }
}

#[inline(always)]
fn mix_lanes<W: Warp, L: Layers<W>>(
    under: Register<W, u16>,
    over: Register<W, u16>,
    rest: Register<W, u16>,
) -> Register<W, u16> {
    let sum = if L::IS_ONE_COLOUR {
        // The second term is the same for every pixel, which leaves one product.
        (under - over) * rest + (over * 255 + 128)
    } else {
        under * rest + over * (rest ^ 255) + 128
    };
    // Over 255 is 257 over 65,536, closely enough. Only x86 has the upper half in one instruction.
    if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
        sum.mul_high(257)
    } else {
        (sum + (sum >> 8)) >> 8
    }
}

/// For 1 to 4 channels, the pixel that each byte of four registers belongs to.
const PIXELS: [[u8; 4 * MAX_BYTES]; 4] = {
    let (mut tables, mut at) = ([[0; 4 * MAX_BYTES]; 4], 0);
    while at < 16 * MAX_BYTES {
        tables[at % 4][at / 4] = (at / 4 / (at % 4 + 1)) as u8;
        at += 1;
    }
    tables
};

/// What is mixed into a row.
pub trait Layers<W: Warp> {
    const IS_ONE_COLOUR: bool;

    /// What lies under and over the first register of `out`, which starts `at` bytes into the row. It is
    /// number `part` of its group, and is known to be full if `WHOLE`.
    fn at<const WHOLE: bool>(&self, out: &[u8], at: usize, part: usize) -> [Register<W, u8>; 2];

    /// The same for all `C` registers of a whole group.
    #[inline(always)]
    fn group<const C: usize>(&self, out: &[u8], at: usize) -> [[Register<W, u8>; 2]; C] {
        let mut group = [self.at::<true>(out, at, 0); C];
        unroll!(C, |part| {
            let offset = part * W::BYTES;
            group[part] = self.at::<true>(rest(out, offset), at + offset, part);
        });
        group
    }

    /// Deals with a group of pixels, if their alphas leave nothing to mix.
    #[inline(always)]
    fn shortcut(&self, _out: &mut [u8], _alphas: &[u8]) -> bool {
        false
    }
}

/// Mixes the whole groups at the front of a row, with an alpha for each pixel, and says how many bytes
/// they were. A group is as many pixels as a register has alphas.
///
/// A pixel has `C` bytes. If [`IS_SMALL`] it has `channels`, which are at most `C`.
#[inline(always)]
pub fn mix_groups<W: Warp, const C: usize>(
    w: W,
    (fields, channels): (Fields, usize),
    layers: &impl Layers<W>,
    alphas: &[u8],
    out: &mut [u8],
) -> usize {
    let channels = if IS_SMALL { channels.clamp(1, C) } else { C };
    let (len, mut at) = (channels * W::BYTES, 0);
    for (out, alphas) in out.chunks_exact_mut(len).zip(alphas.chunks_exact(W::BYTES)) {
        mix_group::<W, _, C, true>(w, (fields, channels), layers, alphas, out, at);
        at += len;
    }
    at
}

/// Mixes the row from byte `at`, where a group starts, to its end. This checks the length of each register.
#[inline(always)]
pub fn mix_rest<W: Warp, const C: usize>(
    w: W,
    (fields, channels): (Fields, usize),
    layers: &impl Layers<W>,
    alphas: &[u8],
    out: &mut [u8],
    mut at: usize,
) {
    let channels = if IS_SMALL { channels.clamp(1, C) } else { C };
    let (len, mut alphas) = (channels * W::BYTES, rest(alphas, at / channels));
    for out in rest_mut(out, at).chunks_mut(len) {
        mix_group::<W, _, C, false>(w, (fields, channels), layers, alphas, out, at);
        (at, alphas) = (at + len, rest(alphas, W::BYTES));
    }
}

#[inline(always)]
fn mix_group<W: Warp, L: Layers<W>, const C: usize, const WHOLE: bool>(
    w: W,
    (fields, channels): (Fields, usize),
    layers: &L,
    alphas: &[u8],
    out: &mut [u8],
    at: usize,
) {
    // One register is mixed in less time than a mispredicted branch takes.
    if const { C > 1 && (WHOLE || IS_SMALL) } && layers.shortcut(out, alphas) {
        return;
    }
    let rests = !w.load(alphas);
    if const { WHOLE && !IS_SMALL } {
        let group = layers.group::<C>(out, at);
        unroll!(C, |part| {
            mix_registers::<W, L>(fields, group[part], spread::<W, C>(rests, C, part))
                .store_whole(out, part * W::BYTES);
        });
        return;
    }
    each_register::<W, C, WHOLE>(
        out,
        #[inline(always)]
        |out, part| {
            let pixels = layers.at::<WHOLE>(out, at + part * W::BYTES, part);
            mix_registers::<W, L>(fields, pixels, spread::<W, C>(rests, channels, part)).store(out);
        },
    );
}

/// Calls `step` with the bytes from each of up to `C` registers on, and that register's number. All of
/// them are full if `WHOLE`.
#[inline(always)]
pub fn each_register<W: Warp, const C: usize, const WHOLE: bool>(
    out: &mut [u8],
    step: impl Fn(&mut [u8], usize),
) {
    if IS_SMALL && WHOLE {
        for (part, out) in out.chunks_exact_mut(W::BYTES).enumerate() {
            step(out, part);
        }
        return;
    }
    if IS_SMALL {
        for (part, out) in out.chunks_mut(W::BYTES).enumerate() {
            step(out, part);
        }
        return;
    }
    unroll!(C, |part| {
        let out = rest_mut(out, part * W::BYTES);
        if !out.is_empty() {
            step(out, part);
        }
    });
}

/// What each byte in register number `part` of a group takes from `values`, which has one for each pixel.
#[inline(always)]
fn spread<W: Warp, const C: usize>(
    values: Register<W, u8>,
    channels: usize,
    part: usize,
) -> Register<W, u8> {
    match C {
        1 => values,
        2 if !IS_SMALL => values.interleave(values)[part % 2],
        4 if const { !IS_SMALL && W::BYTES == 16 } => {
            let half = values.interleave(values)[part / 2 % 2].reinterpret::<u16>();
            half.interleave(half)[part % 2].reinterpret()
        }
        _ => values.shuffle(
            values
                .warp()
                .load_whole(&PIXELS[(channels - 1) % 4], part * W::BYTES),
        ),
    }
}
