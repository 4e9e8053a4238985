//! Filling and copying under a mask.
//!
//! With vectors, one register of the mask governs `P` registers of pixels: it is spread to their
//! bytes, and each is stored under its part. That costs the same at any density, so the mask is
//! first read as bits, a span at a time, and a span with few of them has its pixels written one by
//! one. With words, the gain is in skipping or storing several pixels per test.

use core::ptr;

use super::pixel::RepeatedPixel;
use super::{Extent, Rows, unrolled};
use crate::isa::{Isa, Kernel, keep_rolled};
use crate::swar::{self, Word};

/// Pixels whose mask fits one `u64`.
const GROUP: usize = 64;
/// Groups that are judged dense or sparse together.
const SPAN: usize = 32;
/// The most selected pixels that a sparse span has, per group on average.
const SPARSE_LIMIT: usize = 8;

/// A destination and a mask, valid over `extent`, and what to paint with. None of them overlap.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub dst: Rows,
    pub mask: Rows,
    /// An image like the destination to copy, or one pixel with a stride of zero to fill with.
    pub src: Rows,
    pub extent: Extent,
}

/// Paints pixels of `P` bytes, which is at most 32.
pub struct Paint<const P: usize, const COPY: bool>(pub Canvas);

/// Paints pixels of any size, one by one.
pub struct PaintAny<const COPY: bool> {
    pub canvas: Canvas,
    pub pixel_bytes: usize,
}

impl<const P: usize, const COPY: bool> Kernel for Paint<P, COPY> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) {
        let Extent { width, height } = self.0.extent;
        if height == 0 {
            return;
        }
        // SAFETY: the source has at least one pixel, and each row has `width`.
        unsafe {
            let value = self.0.src.start.cast::<[u8; P]>().read();
            let brush = Brush::<I, P, COPY> {
                isa,
                value,
                repeated: RepeatedPixel::new(value.as_ptr()),
            };
            for y in 0..height {
                let row = Row::new(&self.0, y);
                if I::IS_WORD {
                    brush.by_words(row, width)
                } else {
                    brush.by_vectors(row, width)
                }
            }
        }
    }
}

impl<const COPY: bool> Kernel for PaintAny<COPY> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) {
        let Self {
            canvas,
            pixel_bytes,
        } = self;
        let Extent { width, height } = canvas.extent;
        for y in 0..height {
            let Row { dst, mask, src } = Row::new(&canvas, y);
            let mut x = 0;
            while x < width {
                // SAFETY: only the mask's bytes and the pixels before `width` are touched.
                unsafe {
                    let by_group = !I::IS_WORD && width - x >= GROUP;
                    let mut bits = if by_group {
                        selected(isa, mask.add(x))
                    } else {
                        u64::from(mask.add(x).read() != 0)
                    };
                    while bits != 0 {
                        let at = (x + if by_group {
                            bits.trailing_zeros() as usize
                        } else {
                            0
                        }) * pixel_bytes;
                        ptr::copy_nonoverlapping(
                            if COPY { src.add(at) } else { src },
                            dst.add(at),
                            pixel_bytes,
                        );
                        bits &= bits - 1;
                    }
                    x += if by_group { GROUP } else { 1 };
                }
            }
        }
    }
}

/// A position in a row of each operand.
#[derive(Clone, Copy)]
struct Row {
    dst: *mut u8,
    mask: *const u8,
    src: *const u8,
}

impl Row {
    #[inline(always)]
    fn new(canvas: &Canvas, y: usize) -> Self {
        Self {
            dst: canvas.dst.row(y),
            mask: canvas.mask.row(y),
            src: canvas.src.row(y),
        }
    }

    /// The position `pixels` further on. A fill never reads `src` from here.
    #[inline(always)]
    fn skip<const P: usize>(self, pixels: usize) -> Self {
        Self {
            dst: self.dst.wrapping_add(pixels * P),
            mask: self.mask.wrapping_add(pixels),
            src: self.src.wrapping_add(pixels * P),
        }
    }
}

/// One bit for each selected pixel of a group.
///
/// # Safety
///
/// `mask` must be readable for `GROUP` bytes, and `I` must have vectors.
#[inline(always)]
unsafe fn selected<I: Isa>(isa: I, mask: *const u8) -> u64 {
    let mut unselected = 0;
    unrolled::<4>(
        #[inline(always)]
        |i| {
            let at = i * I::BYTES;
            if at < GROUP {
                // SAFETY: the register lies within the group.
                let bytes = unsafe { isa.load::<false>(mask.add(at)) };
                unselected |= isa.bitmask(isa.eq::<u8>(bytes, isa.zero())) << at;
            }
        },
    );
    !unselected
}

/// Every unsafe method needs the pixels that it paints to lie in the row.
struct Brush<I: Isa, const P: usize, const COPY: bool> {
    isa: I,
    value: [u8; P],
    repeated: RepeatedPixel<I, P>,
}

impl<I: Isa, const P: usize, const COPY: bool> Brush<I, P, COPY> {
    #[inline(always)]
    unsafe fn by_vectors(&self, mut row: Row, mut width: usize) {
        // SAFETY: every step takes its pixels off `width`.
        unsafe {
            // Single bytes are stored under the mask about as fast as it can be read.
            while P > 1 && width >= GROUP {
                let groups = SPAN.min(width / GROUP);
                self.span(row, groups);
                row = row.skip::<P>(groups * GROUP);
                width -= groups * GROUP;
            }
            while width >= I::BYTES {
                self.masked(row);
                row = row.skip::<P>(I::BYTES);
                width -= I::BYTES;
            }
            if width > 0 {
                self.masked_tail(row, width);
            }
        }
    }

    /// Paints up to `SPAN` groups.
    #[inline(always)]
    unsafe fn span(&self, row: Row, groups: usize) {
        let mut bits = [0; SPAN];
        let bits = &mut bits[..groups.min(SPAN)];
        let mut count = 0;
        // SAFETY: only the groups' pixels are touched.
        unsafe {
            for (group, bits) in bits.iter_mut().enumerate() {
                *bits = selected(self.isa, row.mask.add(group * GROUP));
                count += bits.count_ones() as usize;
            }
            if count == 0 {
                return;
            }
            // The wider a pixel, the more of them are worth picking out.
            if count <= bits.len() * (P / 2).clamp(2, SPARSE_LIMIT) {
                return self.sparse(row, bits);
            }
            for (group, &bits) in bits.iter().enumerate() {
                if bits == 0 {
                    continue;
                }
                for register in 0..GROUP / I::BYTES {
                    let row = row.skip::<P>(group * GROUP + register * I::BYTES);
                    if bits == u64::MAX {
                        self.solid::<false>(row)
                    } else {
                        self.masked(row)
                    }
                }
            }
        }
    }

    /// Lists the selected pixels, then paints them. At low densities a test per group would be
    /// mispredicted, so each group lists two whether it has them or not, and the next overwrites
    /// those it lacked.
    ///
    /// `bits` must have at most `SPAN` groups, and at most `SPARSE_LIMIT` times as many set bits.
    #[inline(always)]
    unsafe fn sparse(&self, row: Row, bits: &[u64]) {
        let mut positions = core::mem::MaybeUninit::<[u16; SPAN * SPARSE_LIMIT + 2]>::uninit();
        let positions = positions.as_mut_ptr().cast::<u16>();
        let mut count = 0;
        // SAFETY: the list has room for every set bit and two more, and its first `count` entries
        // are selected pixels.
        unsafe {
            for (group, &bits) in bits.iter().enumerate() {
                let (mut rest, mut next) = (bits, count);
                loop {
                    unrolled::<2>(
                        #[inline(always)]
                        |_| {
                            positions
                                .add(next)
                                .write((group * GROUP) as u16 + rest.trailing_zeros() as u16);
                            rest &= rest.wrapping_sub(1);
                            next += 1;
                        },
                    );
                    if rest == 0 {
                        break;
                    }
                }
                count += bits.count_ones() as usize;
            }
            for i in 0..count {
                self.pixel(row.skip::<P>(positions.add(i).read().into()));
            }
        }
    }

    /// Paints the selected ones of a register's worth of pixels.
    #[inline(always)]
    unsafe fn masked(&self, row: Row) {
        let isa = self.isa;
        // SAFETY: those pixels fill `P` registers.
        unsafe {
            let keep = isa.eq::<u8>(isa.load::<false>(row.mask), isa.zero());
            self.each_part(
                #[inline(always)]
                |part| {
                    isa.store_unless(
                        row.dst.add(part * I::BYTES),
                        self.spread(keep, part),
                        self.source::<false>(row, part),
                    );
                },
            );
        }
    }

    /// Paints the selected ones of `pixels`, which are fewer than `I::BYTES` and not none.
    #[inline(always)]
    unsafe fn masked_tail(&self, row: Row, pixels: usize) {
        let isa = self.isa;
        let (whole, rest) = (pixels * P / I::BYTES, pixels * P % I::BYTES);
        // SAFETY: the pixels fill `whole` registers and `rest` bytes.
        unsafe {
            let keep = isa.eq::<u8>(isa.load_partial(row.mask, pixels), isa.zero());
            for part in 0..whole.min(P - 1) {
                isa.store_unless(
                    row.dst.add(part * I::BYTES),
                    self.spread(keep, part),
                    self.source::<false>(row, part),
                );
            }
            if rest > 0 {
                let at = whole * I::BYTES;
                let source = if COPY {
                    isa.load_partial(row.src.add(at), rest)
                } else {
                    self.repeated.part(isa, whole)
                };
                isa.store_partial_unless(row.dst.add(at), rest, self.spread(keep, whole), source);
            }
        }
    }

    /// Aligns the mask, and takes it a word at a time. Pixels are stored in words only if that
    /// aligns them too.
    #[inline(always)]
    unsafe fn by_words(&self, mut row: Row, width: usize) {
        let isa = self.isa;
        let end = row.mask.wrapping_add(width);
        // SAFETY: every step checks its pixels against `end`, and aligned accesses their addresses.
        unsafe {
            while row.mask != end {
                let words = (end.addr() - row.mask.addr()) / I::BYTES;
                if words == 0 || !row.mask.addr().is_multiple_of(I::BYTES) {
                    self.pixel_if_selected(row);
                    row = row.skip::<P>(1);
                    continue;
                }
                let aligned = (row.dst.addr() | if COPY { row.src.addr() } else { 0 })
                    .is_multiple_of(I::BYTES);
                let last = row.mask.add(words * I::BYTES);
                let word_at = |row: Row| -> Word { bytemuck::cast(isa.load::<true>(row.mask)) };
                while row.mask != last {
                    let word = word_at(row);
                    // Masks come in runs, and a word like the last needs no second look.
                    let run_goes_on = |row: &mut Row| {
                        keep_rolled();
                        *row = row.skip::<P>(I::BYTES);
                        row.mask != last && word_at(*row) == word
                    };
                    if word == 0 {
                        while run_goes_on(&mut row) {}
                    } else if aligned && !swar::U8.has_zero(word) {
                        self.solid::<true>(row);
                        while run_goes_on(&mut row) {
                            self.solid::<true>(row);
                        }
                    } else {
                        self.mixed_word(row, bytemuck::cast(word), aligned);
                        row = row.skip::<P>(I::BYTES);
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn mixed_word(&self, row: Row, mask: I::V, aligned: bool) {
        let isa = self.isa;
        // SAFETY: passed on from the caller, who also knows whether the pixels are aligned.
        unsafe {
            if P == 1 && aligned {
                let (old, keep) = (isa.load::<true>(row.dst), isa.eq::<u8>(mask, isa.zero()));
                isa.store::<true>(row.dst, isa.select(keep, old, self.source::<true>(row, 0)));
            } else {
                unrolled::<{ size_of::<Word>() }>(
                    #[inline(always)]
                    |i| self.pixel_if_selected(row.skip::<P>(i)),
                );
            }
        }
    }

    /// Paints all of a register's worth of pixels, which must be aligned if `ALIGNED`.
    #[inline(always)]
    unsafe fn solid<const ALIGNED: bool>(&self, row: Row) {
        // SAFETY: those pixels fill `P` registers.
        unsafe {
            self.each_part(
                #[inline(always)]
                |part| {
                    self.isa.store::<ALIGNED>(
                        row.dst.add(part * I::BYTES),
                        self.source::<ALIGNED>(row, part),
                    );
                },
            );
        }
    }

    #[inline(always)]
    unsafe fn pixel_if_selected(&self, row: Row) {
        // SAFETY: passed on from the caller.
        unsafe {
            if row.mask.read() != 0 {
                self.pixel(row);
            }
        }
    }

    #[inline(always)]
    unsafe fn pixel(&self, row: Row) {
        // SAFETY: passed on from the caller.
        unsafe {
            row.dst.cast::<[u8; P]>().write(if COPY {
                row.src.cast::<[u8; P]>().read()
            } else {
                self.value
            })
        }
    }

    #[inline(always)]
    unsafe fn source<const ALIGNED: bool>(&self, row: Row, part: usize) -> I::V {
        if COPY {
            // SAFETY: passed on from the caller.
            unsafe { self.isa.load::<ALIGNED>(row.src.add(part * I::BYTES)) }
        } else {
            self.repeated.part(self.isa, part)
        }
    }

    #[inline(always)]
    fn spread(&self, keep: I::V, part: usize) -> I::V {
        if P == 1 {
            keep
        } else {
            self.isa.spread::<P>(keep, part)
        }
    }

    /// Wide pixels are bound by memory, so only narrow ones are worth unrolling.
    #[inline(always)]
    fn each_part(&self, step: impl FnMut(usize)) {
        if const { P <= 8 } {
            unrolled::<P>(step)
        } else {
            (0..P).for_each(step)
        }
    }
}
