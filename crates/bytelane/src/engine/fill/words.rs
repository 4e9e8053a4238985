//! Painting a row with words, where the gain is in skipping or storing several pixels per test.

use bytemuck::cast;

use super::{Brush, Canvas, Row};
use crate::arithmetic::swar::Word;
use crate::engine::tiles::each_pixel;
use crate::engine::{Rows, unrolled};
use crate::isa::{Isa, MAY_TRAP, keep_rolled, opaque};

/// The bottom bit of each byte, which masks of 255s and of 1s both have.
const LOW_BITS: Word = Word::MAX / 255;

/// Rows of fewer pixels are taken down columns.
const SHORT_ROW: usize = 64;

/// Whether this may be a microcontroller. There a frame buffer can lie in memory that faults on an
/// unaligned access, and interrupts and DMA write the pixels that are not selected.
const ALIGNS: bool = Word::BITS == 32 || cfg!(target_os = "none");

/// Copies a pixel of any size. A microcontroller's `memcpy` may make unaligned accesses.
///
/// # Safety
///
/// As for `ptr::copy_nonoverlapping`.
#[inline(always)]
pub unsafe fn copy_pixel(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: each access lies within the `len` bytes, and words are used only if aligned.
    unsafe {
        if !MAY_TRAP {
            core::ptr::copy_nonoverlapping(from, to, len);
        } else if (from.addr() | to.addr() | len).is_multiple_of(4) {
            for i in 0..len / 4 {
                keep_rolled();
                let word = from.cast::<u32>().add(i).read_volatile();
                to.cast::<u32>().add(i).write(word);
            }
        } else {
            for i in 0..len {
                keep_rolled();
                to.add(i).write(from.add(i).read_volatile());
            }
        }
    }
}

impl<I: Isa, const P: usize, const COPY: bool> Brush<I, P, COPY> {
    /// Takes the mask a word at a time, and single pixels before and after those words.
    ///
    /// # Safety
    ///
    /// `width` pixels must be left, and a register must be a word.
    #[inline(always)]
    pub(super) unsafe fn by_words(&self, mut row: Row, width: usize) {
        debug_assert!(I::IS_WORD);
        let end = row.mask.wrapping_add(width);
        let misplaced = |row: Row| row.dst.addr() | if COPY { row.src.addr() } else { 0 };
        let mut singles = match misplaced(row) % Self::ALIGN {
            _ if !ALIGNS => 0,
            0 => width.min(row.mask.addr().wrapping_neg() % I::BYTES),
            _ => width,
        };
        // SAFETY: no step passes `end`. Where it matters, words are reached only with the mask
        // aligned to them and the pixels to `ALIGN`.
        unsafe {
            loop {
                let first_word = row.mask.add(singles);
                while row.mask != first_word {
                    if row.mask.read() != 0 {
                        self.pixel(row);
                    }
                    row = Self::advance(row, 1);
                }
                let left = end.addr() - row.mask.addr();
                if left == 0 {
                    return;
                }
                singles = left % I::BYTES;
                let last = end.sub(singles);
                let aligned = !ALIGNS || misplaced(row).is_multiple_of(I::BYTES);
                // A value that no test gives spares each word a second test, of `aligned`.
                let solid = if aligned || Self::ALIGN == I::BYTES {
                    LOW_BITS
                } else {
                    opaque(usize::MAX) as Word
                };
                while row.mask != last {
                    self.word(row, solid);
                    row = Self::advance(row, I::BYTES);
                }
                if singles == 0 {
                    return;
                }
            }
        }
    }

    /// Paints all of a canvas, if its rows are too short to repay looking for runs.
    ///
    /// # Safety
    ///
    /// It must be valid, and have a pixel.
    #[inline(always)]
    pub(super) unsafe fn by_tiles(
        &self,
        &Canvas {
            dst,
            mask,
            src,
            extent,
        }: &Canvas,
    ) -> bool {
        let misplaced = |rows: Rows| rows.start.addr() | rows.stride;
        let misplaced = misplaced(dst) | if COPY { misplaced(src) } else { 0 };
        if extent.width >= SHORT_ROW || !misplaced.is_multiple_of(Self::ALIGN) {
            return false;
        }
        // SAFETY: each place is an aligned pixel.
        let paint = |dst, mask: *mut u8, src| unsafe {
            if mask.read() != 0 {
                keep_rolled();
                self.aligned_pixel(Row { dst, mask, src });
            }
        };
        if COPY {
            each_pixel(
                [dst, mask, src],
                [P, 1, P],
                extent,
                #[inline(always)]
                |[dst, mask, src]| paint(dst, mask, src),
            );
        } else {
            each_pixel(
                [dst, mask],
                [P, 1],
                extent,
                #[inline(always)]
                |[dst, mask]| paint(dst, mask, src.start),
            );
        }
        true
    }

    #[inline(always)]
    fn advance(row: Row, pixels: usize) -> Row {
        keep_rolled();
        let Row { dst, mask, src } = row.skip::<P>(pixels);
        Row {
            dst: dst.map_addr(opaque),
            mask: mask.map_addr(opaque),
            src: if COPY { src.map_addr(opaque) } else { src },
        }
    }

    /// The alignment at which one instruction stores a pixel, if any does.
    const ALIGN: usize = if P.is_power_of_two() { P } else { 1 };

    /// Stores whole words if the mask's `LOW_BITS` equal `solid`.
    ///
    /// # Safety
    ///
    /// A word's worth of pixels must be left. If `ALIGNS`, the mask must be aligned to a
    /// word, and the pixels to `ALIGN` or, if `solid` is `LOW_BITS`, to a word.
    #[inline(always)]
    unsafe fn word(&self, row: Row, solid: Word) {
        let isa = self.isa;
        // SAFETY: the pixels are left, and are aligned wherever an access needs that.
        unsafe {
            let mask = isa.load::<ALIGNS>(row.mask);
            let word: Word = cast(mask);
            if const { P == 1 && !ALIGNS } {
                // Choosing among a word's bytes is so cheap that a test would gain nothing.
                let (old, new) = (isa.load::<false>(row.dst), self.source::<false>(row, 0));
                return isa.store::<false>(row.dst, isa.select_nonzero(mask, new, old));
            }
            if word == 0 {
                return;
            }
            if word & LOW_BITS == solid {
                return self.solid::<ALIGNS>(row);
            }
            unrolled::<{ size_of::<Word>() }>(
                #[inline(always)]
                |i| {
                    // Loading a byte again is sooner done than taking it out of the word.
                    if row.mask.add(i).read_volatile() != 0 {
                        // A branch takes fewer instructions than a conditional store.
                        keep_rolled();
                        self.aligned_pixel(row.skip::<P>(i));
                    }
                },
            );
        }
    }

    /// # Safety
    ///
    /// A pixel must be left, and if `ALIGNS` be aligned to `ALIGN`.
    #[inline(always)]
    unsafe fn aligned_pixel(&self, row: Row) {
        // SAFETY: the type has the pixel's size, and its alignment is `ALIGN`.
        unsafe {
            match P {
                2 if ALIGNS => self.pixel_as::<u16>(row),
                4 if ALIGNS => self.pixel_as::<u32>(row),
                _ => self.pixel(row),
            }
        }
    }

    /// # Safety
    ///
    /// A pixel must be left, and have the size and the alignment of `T`.
    #[inline(always)]
    unsafe fn pixel_as<T>(&self, row: Row) {
        let repeated = self.repeated.part(0);
        let from = if COPY {
            row.src
        } else {
            (&raw const repeated).cast()
        };
        // SAFETY: the source is such a pixel too, or a word that starts with one.
        unsafe { row.dst.cast::<T>().write(from.cast::<T>().read()) }
    }
}
