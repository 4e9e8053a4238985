//! A mask with several pixels to a byte.

use super::{Geometry, Layout, Shape, checked_size};
use crate::Error;

/// A glyph or an icon to [`paint`](crate::mask::paint) through, with 1, 2, 4 or 8 bits of coverage for
/// each pixel. The first pixel of a byte is in its highest bits.
///
/// ```
/// use bytelane::mask::{self, PackedMask};
///
/// let arrow = PackedMask::new(&[0b0100_0000, 0b1110_0000], 1, 3, 2)?;
/// let mut grey = [0u8; 4];
/// mask::paint(&mut grey, &arrow.crop(1, 0, 2, 2)?, &[9])?;
/// assert_eq!(grey, [9, 0, 9, 9]);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PackedMask<'a> {
    /// Holds every pixel, which the kernels rely on.
    pub(crate) data: &'a [u8],
    pub(crate) bits: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The bits before the first pixel, fewer than 8.
    pub(crate) first_bit: usize,
    /// From one row to the next are this many bytes, and then `extra_bits`, fewer than 8.
    pub(crate) stride: usize,
    pub(crate) extra_bits: usize,
}

impl<'a> PackedMask<'a> {
    /// A mask of `bits` for each pixel, whose rows each start on the next whole byte. `data` may be
    /// longer.
    ///
    /// # Errors
    ///
    /// If `bits` is not 1, 2, 4 or 8, or `data` is too short.
    #[inline]
    pub fn new(data: &'a [u8], bits: usize, width: usize, height: usize) -> Result<Self, Error> {
        Self::with_byte_stride(data, bits, width, height, row_bytes(bits, width)?)
    }

    /// Like [`new`](Self::new), with rows that start `stride` bytes apart.
    ///
    /// # Errors
    ///
    /// As there, or if `stride` is less than a row.
    #[inline]
    pub fn with_byte_stride(
        data: &'a [u8],
        bits: usize,
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, Error> {
        let bytes = Layout::new(row_bytes(bits, width)?, height);
        bytes.with_stride(stride).fit(data.len())?;
        // SAFETY: `bits` and the length have been checked.
        Ok(unsafe { Self::new_unchecked(data, bits, [width, height], 0, [stride, 0]) })
    }

    /// Like [`new`](Self::new), with each row straight after the last, even within a byte. That is how
    /// LVGL and Adafruit GFX store their fonts.
    ///
    /// # Errors
    ///
    /// As there.
    #[inline]
    pub fn unpadded(
        data: &'a [u8],
        bits: usize,
        width: usize,
        height: usize,
    ) -> Result<Self, Error> {
        Self::new(data, bits, checked_size(height, width)?, 1)?;
        let stride = [
            width / 8 * bits + width % 8 * bits / 8,
            width % 8 * bits % 8,
        ];
        // SAFETY: those pixels fit as one row.
        Ok(unsafe { Self::new_unchecked(data, bits, [width, height], 0, stride) })
    }

    /// The mask that starts `first_bit` into `data`, and whose rows are some bytes and then some bits
    /// apart.
    ///
    /// # Safety
    ///
    /// `bits` must be 1, 2, 4 or 8. `first_bit` and `extra_bits` must be multiples of it under 8. Rows
    /// must not overlap, and `data` must hold every pixel.
    #[inline(always)]
    #[must_use]
    pub unsafe fn new_unchecked(
        data: &'a [u8],
        bits: usize,
        [width, height]: [usize; 2],
        first_bit: usize,
        [stride, extra_bits]: [usize; 2],
    ) -> Self {
        Self {
            data,
            bits,
            width,
            height,
            first_bit,
            stride,
            extra_bits,
        }
    }

    /// The bits in a pixel.
    #[inline(always)]
    #[must_use]
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// The pixels in a row.
    #[inline(always)]
    #[must_use]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline(always)]
    #[must_use]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline(always)]
    pub(crate) fn shape(&self) -> Shape {
        Shape::Image(self.geometry())
    }

    #[inline(always)]
    fn geometry(&self) -> Geometry {
        Geometry {
            height: self.height,
            ..Geometry::row_of(self.width, 1)
        }
    }

    /// The rectangle of `width` by `height` pixels whose top left corner is at (`x`, `y`).
    ///
    /// # Errors
    ///
    /// If the rectangle reaches outside the mask.
    #[inline]
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Result<Self, Error> {
        self.geometry().holds(x, y, width, height)?;
        let (data, first_bit) = self.bytes_from(x, y);
        Ok(Self {
            data,
            width,
            height,
            first_bit,
            ..*self
        })
    }

    /// The bytes from that of pixel (`x`, `y`) on, and the bits before it in the first. Outside the
    /// mask they are of no pixel, or there are none.
    #[inline(always)]
    #[must_use]
    pub fn bytes_from(&self, x: usize, y: usize) -> (&'a [u8], usize) {
        // Eight pixels or rows take whole bytes, so no count of bits can overflow.
        let bit = self.first_bit + x % 8 * self.bits + y % 8 * self.extra_bits;
        let eights = (x / 8 * self.bits).wrapping_add(y / 8 * self.extra_bits);
        let byte = y
            .wrapping_mul(self.stride)
            .wrapping_add(eights)
            .wrapping_add(bit / 8);
        (self.data.get(byte..).unwrap_or_default(), bit % 8)
    }
}

#[inline]
fn row_bytes(bits: usize, width: usize) -> Result<usize, Error> {
    if !matches!(bits, 1 | 2 | 4 | 8) {
        return Err(Error::Bits { found: bits });
    }
    Ok(width / 8 * bits + (width % 8 * bits).div_ceil(8))
}
