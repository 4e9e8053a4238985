//! The mask of the pixels that differ between two images, in one pass.
//!
//! One register of the mask comes from `P` registers of each image. Each lane's excess over its
//! threshold is zero or not, and narrowing merges a pixel's bytes while keeping just that.
//!
//! A 32-bit word holds too few lanes to pay for narrowing, or for putting it together from bytes.
//! So there the last few pixels go one by one, and without DSP so does all but aligned 8-bit grey.

use core::marker::PhantomData;

use super::pixel::RepeatedPixel;
use super::{Extent, Rows, each, unrolled};
use crate::Lane;
use crate::isa::{Isa, Kernel, keep_rolled, opaque, prefetch, read_bytes};
use crate::lane::sealed::Element as _;

/// Two images of `P`-byte pixels and a separate mask, all valid over `extent`, and `P` bytes of
/// thresholds. `P` is 1, 2, 3, 4, 6 or 8.
#[derive(Clone, Copy)]
pub struct Frames {
    pub a: Rows,
    pub b: Rows,
    pub mask: Rows,
    pub thresholds: *const u8,
    pub extent: Extent,
}

/// Writes the mask and counts its set pixels.
#[derive(Clone, Copy)]
pub struct Diff<L, const P: usize>(Frames, PhantomData<L>);

impl<L, const P: usize> Diff<L, P> {
    #[inline(always)]
    pub fn new(frames: Frames) -> Self {
        Self(frames, PhantomData)
    }
}

/// [`Diff`] on plain slices of `width` pixels, which needs less code and less setting out.
#[derive(Clone, Copy)]
pub struct DiffRow<L, const P: usize> {
    /// The two images, the mask and the thresholds.
    starts: [*const u8; 4],
    width: usize,
    lane: PhantomData<L>,
}

impl<L, const P: usize> DiffRow<L, P> {
    #[inline(always)]
    pub fn new(frames: Frames) -> Self {
        debug_assert!(frames.extent.height <= 1);
        let Frames { a, b, mask, .. } = frames;
        Self {
            starts: [a.start, b.start, mask.start, frames.thresholds],
            width: frames.extent.width,
            lane: PhantomData,
        }
    }
}

impl<L: Lane, const P: usize> Kernel for DiffRow<L, P> {
    type Output = usize;

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) -> usize {
        let [a, b, mask, thresholds] = self.starts;
        let frames = Frames {
            a: Rows::one(a),
            b: Rows::one(b),
            mask: Rows::one(mask),
            thresholds,
            extent: Extent::row(self.width),
        };
        // SAFETY: those are the valid frames which this was made from.
        unsafe { Diff::<L, P>::new(frames).run(isa) }
    }
}

impl<L: Lane, const P: usize> Kernel for Diff<L, P> {
    type Output = usize;

    #[inline(always)]
    fn row_bytes(&self) -> usize {
        self.0.extent.width
    }

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) -> usize {
        let Frames {
            a,
            b,
            mask,
            thresholds,
            extent,
        } = self.0;
        // SAFETY: there are `P` bytes of thresholds.
        let repeated = RepeatedPixel::<I, P>::new(isa, &unsafe { read_bytes(thresholds) });
        let mut state = State::<I, L, P> {
            isa,
            thresholds: [isa.zero(); P],
            counts: isa.zero(),
            room: COUNT_CAPACITY,
            earlier: 0,
            lane: PhantomData,
        };
        unrolled::<P>(
            #[inline(always)]
            |part| state.thresholds[part] = repeated.part(part),
        );
        for y in 0..extent.height {
            let (a, b, mask) = (a.row(y), b.row(y), mask.row(y));
            let aligned = (a.addr() | b.addr() | mask.addr()).is_multiple_of(I::BYTES);
            // SAFETY: these are whole rows, and the aligned form is chosen by their addresses.
            unsafe {
                if const { I::BYTES == 4 } {
                    let mut done = 0;
                    if cfg!(isa_dsp) || P == 1 && aligned {
                        done = extent.width / 4 * 4;
                        state.row::<{ !cfg!(isa_dsp) }>(a, b, mask, done);
                    }
                    if done < extent.width {
                        let (a, b) = (a.add(done * P).cast(), b.add(done * P).cast());
                        let (mask, left) = (mask.add(done), extent.width - done);
                        state.earlier += one_by_one::<L, P>(a, b, thresholds.cast(), mask, left);
                    }
                } else if I::IS_WORD && aligned {
                    state.row::<true>(a, b, mask, extent.width);
                } else {
                    state.row::<false>(a, b, mask, extent.width);
                }
            }
        }
        if const { I::BYTES == 4 && P > 1 && !cfg!(isa_dsp) } {
            state.earlier
        } else {
            state.total()
        }
    }
}

/// Writes the mask of `pixels` pixels, and counts those that it sets.
///
/// # Safety
///
/// The rows must hold that many, with aligned elements, and there must be `P` bytes of thresholds.
#[inline(never)] // in line, a Cortex-M0 runs out of registers
unsafe fn one_by_one<L: Lane, const P: usize>(
    mut a: *const L,
    mut b: *const L,
    thresholds: *const L::Unsigned,
    mut mask: *mut u8,
    pixels: usize,
) -> usize {
    let channels = P / size_of::<L>();
    let (end, mut count) = (mask.wrapping_add(pixels), 0usize);
    // SAFETY: only the channels of pixels before `end` are read.
    unsafe {
        let limits: [u32; 4] = each(
            #[inline(always)]
            |i| thresholds.add(i % channels).read().to_word(),
        );
        while mask != end {
            keep_rolled();
            // Beyond the limit on either side, one of the two margins is negative.
            let mut margins = 0u32;
            unrolled::<4>(
                #[inline(always)]
                |i| {
                    if i < channels {
                        let difference = (*a.add(i)).to_word().wrapping_sub((*b.add(i)).to_word());
                        margins |=
                            limits[i].wrapping_add(difference) | limits[i].wrapping_sub(difference);
                    }
                },
            );
            let changed = margins.cast_signed() >> 31;
            mask.write(changed as u8);
            count = count.wrapping_sub(changed as usize);
            (a, b, mask) = (
                a.add(channels),
                b.add(channels),
                mask.add(1).map_addr(opaque),
            );
        }
    }
    count
}

/// With DSP one instruction adds up a word's bytes, so `counts` is a plain total that cannot overflow.
const COUNTS_IN_A_WORD: bool = cfg!(isa_dsp);
const COUNT_CAPACITY: usize = u8::MAX as usize;
const CACHE_LINE: usize = 64;
const PREFETCH_DISTANCE: usize = 2048;

struct State<I: Isa, L, const P: usize> {
    isa: I,
    thresholds: [I::V; P],
    /// Set pixels, counted in bytes and negated. No byte overflows, so plain subtraction serves.
    counts: I::V,
    /// How many more registers `counts` can take.
    room: usize,
    /// What has been emptied out of `counts`.
    earlier: usize,
    lane: PhantomData<L>,
}

impl<I: Isa, L: Lane, const P: usize> State<I, L, P> {
    /// # Safety
    ///
    /// With 32-bit words, `width` must be whole words. The rows must hold that many pixels, and
    /// be aligned to a register if `ALIGNED`.
    #[inline(always)]
    unsafe fn row<const ALIGNED: bool>(
        &mut self,
        mut a: *const u8,
        mut b: *const u8,
        mut mask: *mut u8,
        width: usize,
    ) {
        let isa = self.isa;
        let mut excess = [isa.zero(); P];
        // SAFETY: whole registers are used while they fit, and partial ones for exactly the rest.
        unsafe {
            let mut left = width / I::BYTES;
            while left > 0 {
                let registers = self.reserve(left);
                left -= registers;
                for _ in 0..registers {
                    unrolled::<P>(
                        #[inline(always)]
                        |part| {
                            let at = part * I::BYTES;
                            if I::BYTES > 16 && at.is_multiple_of(CACHE_LINE) {
                                prefetch(a.wrapping_add(at + PREFETCH_DISTANCE));
                                prefetch(b.wrapping_add(at + PREFETCH_DISTANCE));
                            }
                            excess[part] = self.excess(
                                part,
                                isa.load::<ALIGNED>(a.add(at)),
                                isa.load::<ALIGNED>(b.add(at)),
                            );
                        },
                    );
                    isa.store::<ALIGNED>(mask, self.count(excess));
                    (a, b, mask) = (a.add(P * I::BYTES), b.add(P * I::BYTES), mask.add(I::BYTES));
                }
            }
            let pixels = width % I::BYTES;
            if I::BYTES > 4 && pixels > 0 {
                let (whole, rest) = (pixels * P / I::BYTES, pixels * P % I::BYTES);
                let mut excess = [isa.zero(); P];
                for (part, excess) in excess.iter_mut().enumerate().take(whole) {
                    let at = part * I::BYTES;
                    *excess = self.excess(
                        part,
                        isa.load::<ALIGNED>(a.add(at)),
                        isa.load::<ALIGNED>(b.add(at)),
                    );
                }
                if rest > 0 && whole < P {
                    let at = whole * I::BYTES;
                    excess[whole] = self.excess(
                        whole,
                        isa.load_partial(a.add(at), rest),
                        isa.load_partial(b.add(at), rest),
                    );
                }
                self.reserve(1);
                isa.store_partial(mask, pixels, self.count(excess));
            }
        }
    }

    /// Lanes that are not zero where the distance is over the threshold.
    #[inline(always)]
    fn excess(&self, part: usize, a: I::V, b: I::V) -> I::V {
        let (distances, thresholds) = (self.isa.abs_diff::<L>(a, b), self.thresholds[part]);
        if I::IS_WORD && (P == 1 || !cfg!(isa_dsp)) {
            self.isa.gt::<L::Unsigned>(distances, thresholds)
        } else {
            self.isa
                .saturating_sub::<L::Unsigned>(distances, thresholds)
        }
    }

    /// The mask of the pixels with any excess, which it also counts.
    #[inline(always)]
    fn count(&mut self, excess: [I::V; P]) -> I::V {
        let isa = self.isa;
        let changed = if I::IS_WORD && P == 1 {
            excess[0]
        } else {
            isa.ne::<u8>(narrow(isa, &excess), isa.zero())
        };
        let ones = isa.low_bits::<u8>(changed);
        self.counts = if COUNTS_IN_A_WORD {
            isa.sad_anywhere(self.counts, ones, isa.zero())
        } else {
            isa.sub::<u32>(self.counts, ones)
        };
        changed
    }

    /// Makes room to count some of `wanted` registers, and returns how many.
    #[inline(always)]
    fn reserve(&mut self, wanted: usize) -> usize {
        if COUNTS_IN_A_WORD {
            return wanted;
        }
        let registers = wanted.min(COUNT_CAPACITY);
        if self.room < registers {
            (self.earlier, self.counts, self.room) =
                (self.total(), self.isa.zero(), COUNT_CAPACITY);
        }
        self.room -= registers;
        registers
    }

    #[inline(always)]
    fn total(&self) -> usize {
        let (isa, zero) = (self.isa, self.isa.zero());
        if COUNTS_IN_A_WORD {
            return self.earlier + bytemuck::cast::<_, u32>(self.counts) as usize;
        }
        self.earlier
            + isa.sad_total::<u8>(isa.sad::<u8>(zero, isa.sub::<u32>(zero, self.counts), zero))
                as usize
    }
}

/// One byte per pixel, which is zero if all of the pixel's are.
#[inline(always)]
fn narrow<I: Isa>(isa: I, parts: &[I::V]) -> I::V {
    match *parts {
        [a, b] => isa.narrow2(a, b),
        [a, b, c] => isa.narrow3([a, b, c]),
        [a, b, c, d] => narrow4(isa, [a, b, c, d]),
        [a, b, c, d, e, f] => {
            isa.narrow3([isa.narrow2(a, b), isa.narrow2(c, d), isa.narrow2(e, f)])
        }
        [a, b, c, d, e, f, g, h] => {
            isa.narrow2(narrow4(isa, [a, b, c, d]), narrow4(isa, [e, f, g, h]))
        }
        _ => parts[0],
    }
}

#[inline(always)]
fn narrow4<I: Isa>(isa: I, [a, b, c, d]: [I::V; 4]) -> I::V {
    isa.narrow2(isa.narrow2(a, b), isa.narrow2(c, d))
}
