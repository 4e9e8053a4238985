//! Filling one short row on a host, where setting out would cost more than the work.

use super::vectors::GROUP;
use super::{Brush, Canvas, FillRow, Row};
use crate::engine::Extent;
use crate::isa::{Isa, Kernel, keep_rolled};

/// Up to this many pixels are filled where the call stands, with no dispatch.
const FEW: usize = 5;

/// Fills a row of 1 to 64 pixels of `P` bytes.
#[derive(Clone, Copy)]
pub struct FillShort<const P: usize> {
    row: Row,
    width: usize,
}

impl<const P: usize> FillShort<P> {
    #[inline(always)]
    pub fn new(canvas: &Canvas) -> Option<Self> {
        let Extent { width, height } = canvas.extent;
        (height == 1 && (1..=GROUP).contains(&width)).then(|| Self {
            row: Row::new(canvas, 0),
            width,
        })
    }

    /// Does the fill, if it is of only a few pixels.
    ///
    /// # Safety
    ///
    /// The canvas must be valid for pixels of `P` bytes.
    #[inline(always)]
    pub unsafe fn fill_if_few(self) -> bool {
        let Row { dst, mask, src } = self.row;
        if self.width > FEW {
            return false;
        }
        for x in 0..self.width {
            keep_rolled();
            // SAFETY: pixel `x` lies in the row, and `src` is a pixel.
            unsafe {
                if mask.add(x).read() != 0 {
                    dst.cast::<[u8; P]>()
                        .add(x)
                        .write(src.cast::<[u8; P]>().read());
                }
            }
        }
        true
    }
}

impl<const P: usize> Kernel for FillShort<P> {
    type Output = ();

    #[inline(always)]
    fn row_bytes(&self) -> usize {
        super::row_bytes::<P, false>(self.width)
    }

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) {
        let Self { row, width } = self;
        // SAFETY: this is the one row of a valid canvas, and has 1 to `GROUP` pixels.
        unsafe {
            if const { I::IS_WORD } {
                FillRow::<P, false> { row, width }.run(isa);
            } else if const { I::BYTES >= GROUP } {
                Brush::<I, P, false>::new(isa, row.src).up_to_a_register(row, width);
            } else {
                Brush::<I, P, false>::new(isa, row.src).rest(row, width);
            }
        }
    }
}
