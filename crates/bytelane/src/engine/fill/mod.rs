//! Filling and copying under a mask.

mod packed;
mod short;
mod vectors;
mod words;

use super::pixel::RepeatedPixel;
use super::{Extent, Rows, unrolled};
use crate::isa::{Isa, Kernel, read_bytes, write_bytes};
use vectors::{GROUP, selected};

pub use packed::through_bits;
pub use short::FillShort;
pub use words::copy_pixel;

/// A destination and a mask, valid over `extent`, and what to paint with. None of them overlap.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub dst: Rows,
    pub mask: Rows,
    /// An image like the destination to copy, or one pixel with a stride of zero to fill with.
    pub src: Rows,
    pub extent: Extent,
}

/// Paints pixels of `P` bytes: a power of two or three times one, up to 32. Past 4 bytes, words
/// gain too little, and go one by one.
#[derive(Clone, Copy)]
pub struct Fill<const P: usize, const COPY: bool>(pub Canvas);

/// [`Fill`] on plain slices of `width` pixels, which needs less code and less setting out.
#[derive(Clone, Copy)]
pub struct FillRow<const P: usize, const COPY: bool> {
    row: Row,
    width: usize,
}

impl<const P: usize, const COPY: bool> FillRow<P, COPY> {
    #[inline(always)]
    pub fn new(canvas: Canvas) -> Self {
        debug_assert!(canvas.extent.height <= 1);
        let (row, width) = (Row::new(&canvas, 0), canvas.extent.width);
        Self { row, width }
    }
}

impl<const P: usize, const COPY: bool> Kernel for FillRow<P, COPY> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) {
        let Row { dst, mask, src } = self.row;
        let canvas = Canvas {
            dst: Rows::one(dst),
            mask: Rows::one(mask),
            src: Rows::one(src),
            extent: Extent::row(self.width),
        };
        // SAFETY: that is the valid canvas which this was made from.
        unsafe { Fill::<P, COPY>(canvas).run(isa) }
    }
}

/// Paints pixels of any size, one by one.
#[derive(Clone, Copy)]
pub struct FillAny<const COPY: bool> {
    pub canvas: Canvas,
    pub pixel_bytes: usize,
}

impl<const P: usize, const COPY: bool> Kernel for Fill<P, COPY> {
    type Output = ();

    #[inline(always)]
    fn row_bytes(&self) -> usize {
        row_bytes::<P, COPY>(self.0.extent.width)
    }

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) {
        if const { I::IS_WORD && P > 4 } {
            let (canvas, pixel_bytes) = (self.0, P);
            // SAFETY: the canvas is valid for pixels of `P` bytes.
            return unsafe {
                FillAny::<COPY> {
                    canvas,
                    pixel_bytes,
                }
                .run(isa)
            };
        }
        let Extent { width, height } = self.0.extent;
        if height == 0 {
            return;
        }
        // SAFETY: the source has at least one pixel, and each row has `width`.
        unsafe {
            let brush = Brush::<I, P, COPY>::new(isa, self.0.src.start);
            if const { I::IS_WORD } && height > 1 && brush.by_tiles(&self.0) {
                return;
            }
            // In a loop of their own, all that follows from the width is worked out only once.
            if const { I::BYTES > 16 } && width < I::BYTES {
                let mut row = Row::new(&self.0, 0);
                for _ in 0..height {
                    brush.partial(row, width);
                    row = row.below(&self.0);
                }
                return;
            }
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

impl<const COPY: bool> Kernel for FillAny<COPY> {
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
                        words::copy_pixel(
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

/// A fill that stores straight from the mask's bits suits the widest registers at any width.
#[inline(always)]
fn row_bytes<const P: usize, const COPY: bool>(width: usize) -> usize {
    if matches!(P, 1 | 2 | 4 | 8) && !COPY {
        usize::MAX
    } else {
        width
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

    #[inline(always)]
    fn below(self, canvas: &Canvas) -> Self {
        Self {
            dst: self.dst.wrapping_add(canvas.dst.stride),
            mask: self.mask.wrapping_add(canvas.mask.stride),
            src: self.src.wrapping_add(canvas.src.stride),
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

/// Paints at a [`Row`] of a valid [`Canvas`]. Its contracts say how many pixels must be *left*:
/// between that position and the row's end.
struct Brush<I: Isa, const P: usize, const COPY: bool> {
    isa: I,
    value: [u8; P],
    repeated: RepeatedPixel<I, P>,
}

impl<I: Isa, const P: usize, const COPY: bool> Brush<I, P, COPY> {
    /// # Safety
    ///
    /// `src` must be readable for a pixel.
    #[inline(always)]
    unsafe fn new(isa: I, src: *const u8) -> Self {
        let value = if COPY {
            [0; P]
        } else {
            // SAFETY: it is.
            unsafe { read_bytes(src) }
        };
        Self {
            isa,
            value,
            repeated: RepeatedPixel::new(isa, &value),
        }
    }

    /// Paints all of a register's worth of pixels, which must be aligned if `ALIGNED`.
    ///
    /// # Safety
    ///
    /// Those pixels must be left.
    #[inline(always)]
    unsafe fn solid<const ALIGNED: bool>(&self, row: Row) {
        // SAFETY: those pixels fill `P` registers.
        unsafe {
            if const { P <= 8 } {
                unrolled::<P>(
                    #[inline(always)]
                    |part| self.solid_part::<ALIGNED>(row, part),
                );
            } else {
                for part in 0..P {
                    self.solid_part::<ALIGNED>(row, part);
                }
            }
        }
    }

    /// # Safety
    ///
    /// Register number `part` of the pixels must be left, and be aligned if `ALIGNED`.
    #[inline(always)]
    unsafe fn solid_part<const ALIGNED: bool>(&self, row: Row, part: usize) {
        debug_assert!(part < P);
        // SAFETY: the register lies in the row.
        unsafe {
            self.isa.store::<ALIGNED>(
                row.dst.add(part * I::BYTES),
                self.source::<ALIGNED>(row, part),
            )
        }
    }

    /// # Safety
    ///
    /// A pixel must be left.
    #[inline(always)]
    unsafe fn pixel(&self, row: Row) {
        // SAFETY: the pixel lies in the row.
        unsafe {
            write_bytes(
                row.dst,
                if COPY {
                    read_bytes(row.src)
                } else {
                    self.value
                },
            )
        }
    }

    /// # Safety
    ///
    /// As for [`solid_part`](Self::solid_part).
    #[inline(always)]
    unsafe fn source<const ALIGNED: bool>(&self, row: Row, part: usize) -> I::V {
        if COPY {
            // SAFETY: the register lies in the row.
            unsafe { self.isa.load::<ALIGNED>(row.src.add(part * I::BYTES)) }
        } else {
            self.repeated.part(part)
        }
    }
}
