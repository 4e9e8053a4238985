//! Where an image's pixels lie in a slice.

use core::ops::Range;

use crate::Error;

/// Where an image's pixels lie in a slice: rows of interleaved channels, a stride apart.
///
/// It is checked when a view is made from it. The last row needs no padding.
///
/// ```
/// let rgb = bytelane::Layout::new(640, 480).with_channels(3);
/// assert_eq!(rgb.stride(), 1920);
/// assert_eq!(rgb.with_stride(2048).required_len(), Ok(479 * 2048 + 1920));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    width: usize,
    height: usize,
    channels: Option<usize>,
    stride: Option<usize>,
}

impl Layout {
    /// `width` by `height` pixels of one channel, with no padding.
    #[must_use]
    pub const fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            channels: None,
            stride: None,
        }
    }

    /// Sets the elements in a pixel.
    #[must_use]
    pub const fn with_channels(self, channels: usize) -> Self {
        Self {
            channels: Some(channels),
            ..self
        }
    }

    /// Sets the distance from one row's start to the next, in elements (not bytes or pixels).
    #[must_use]
    pub const fn with_stride(self, stride: usize) -> Self {
        Self {
            stride: Some(stride),
            ..self
        }
    }

    /// The pixels in a row.
    #[must_use]
    pub const fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(self) -> usize {
        self.height
    }

    /// The elements in a pixel.
    #[must_use]
    pub const fn channels(self) -> usize {
        match self.channels {
            Some(channels) => channels,
            None => 1,
        }
    }

    /// The distance from one row's start to the next, in elements.
    #[must_use]
    pub const fn stride(self) -> usize {
        match self.stride {
            Some(stride) => stride,
            None => self.width.saturating_mul(self.channels()),
        }
    }

    /// The length of the shortest slice that holds the image.
    ///
    /// # Errors
    ///
    /// If there are no channels, the stride is less than a row, or a size overflows `usize`.
    #[inline]
    pub fn required_len(self) -> Result<usize, Error> {
        if self.channels() == 0 {
            return Err(Error::NoChannels);
        }
        let row = checked_size(self.width, self.channels())?;
        let stride = self.stride.unwrap_or(row);
        if stride < row {
            return Err(Error::Stride { stride, row });
        }
        if row == 0 || self.height == 0 {
            return Ok(0);
        }
        let last_row = checked_product(stride, self.height - 1);
        last_row
            .and_then(|start| start.checked_add(row))
            .ok_or(Error::Overflow {
                count: self.height,
                size: stride,
            })
    }

    /// Checks that a slice of `len` elements holds the image.
    #[inline]
    pub(super) fn fit(self, len: usize) -> Result<Geometry, Error> {
        let needed = self.required_len()?;
        if len < needed {
            return Err(Error::BufferTooShort { needed, found: len });
        }
        if let (None, None, 1..) = (self.channels, self.stride, needed) {
            // Subtracting spares a microcontroller a division.
            let mut extra = len - needed;
            for channels in 2..=4 {
                if extra == needed {
                    return Err(Error::UnstatedChannels { channels });
                }
                extra = extra.saturating_sub(needed);
            }
        }
        Ok(self.assumed_to_fit())
    }

    #[inline(always)]
    pub(super) fn assumed_to_fit(self) -> Geometry {
        let (width, height, channels) = (self.width, self.height, self.channels());
        Geometry {
            width,
            height,
            channels,
            stride: self.stride.unwrap_or(width * channels),
        }
    }
}

/// Layouts are equal when they describe the same image, whether or not the stride was spelled out.
impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        let sizes = |layout: &Self| {
            (
                layout.width,
                layout.height,
                layout.channels(),
                layout.stride(),
            )
        };
        sizes(self) == sizes(other)
    }
}

impl Eq for Layout {}

#[inline]
pub fn checked_size(count: usize, size: usize) -> Result<usize, Error> {
    checked_product(count, size).ok_or(Error::Overflow { count, size })
}

#[inline(always)]
fn checked_product(a: usize, b: usize) -> Option<usize> {
    if cfg!(isa_armv6m) {
        product_by_halves(a as u32, b as u32).map(|product| product as usize)
    } else {
        a.checked_mul(b)
    }
}

/// `checked_mul` without the 64-bit multiplication that a Cortex-M0 would link and call for it.
#[inline]
fn product_by_halves(a: u32, b: u32) -> Option<u32> {
    let (small, large) = (a.min(b), a.max(b));
    let high = (large >> 16).wrapping_mul(small);
    if (small | high) >> 16 != 0 {
        return None;
    }
    ((large & 0xFFFF) * small).checked_add(high << 16)
}

/// A layout that is known to fit its slice, so that no offset within it overflows.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub stride: usize,
}

impl Geometry {
    #[inline]
    pub(super) fn layout(self) -> Layout {
        Layout::new(self.width, self.height)
            .with_channels(self.channels)
            .with_stride(self.stride)
    }

    /// Checks that a rectangle lies within the image.
    #[inline(always)]
    pub(super) fn holds(
        self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
    ) -> Result<(), Error> {
        if x > self.width || width > self.width - x {
            return Err(Error::CropColumns {
                x,
                width,
                available: self.width,
            });
        }
        if y > self.height || height > self.height - y {
            return Err(Error::CropRows {
                y,
                height,
                available: self.height,
            });
        }
        Ok(())
    }

    /// A rectangle of the image, and the elements from its first to its last.
    #[inline]
    pub(super) fn crop(
        self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
    ) -> Result<(Self, Range<usize>), Error> {
        self.holds(x, y, width, height)?;
        let part = Self {
            width,
            height,
            ..self
        };
        // An empty rectangle may start past the end of the slice.
        if width == 0 || height == 0 {
            return Ok((part, 0..0));
        }
        let start = y * self.stride + x * self.channels;
        Ok((
            part,
            start..start + (height - 1) * self.stride + width * self.channels,
        ))
    }

    /// Where row `y` starts, and its length. An empty row may start anywhere.
    #[inline(always)]
    pub(super) fn row(self, y: usize) -> Option<(usize, usize)> {
        (y < self.height).then_some((y.wrapping_mul(self.stride), self.width * self.channels))
    }

    #[inline(always)]
    pub(super) fn row_of(width: usize, channels: usize) -> Self {
        Self {
            width,
            height: 1,
            channels,
            stride: width * channels,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_by_halves_overflows_just_when_it_should() {
        let edges = (0..32).flat_map(|bit| [(1u32 << bit) - 1, 1 << bit, (1 << bit) + 1]);
        for a in edges.clone().chain([3000, 0xFFFF_0000, u32::MAX]) {
            let most = u32::MAX / a.max(1);
            for b in edges.clone().chain([most, most.saturating_add(1)]) {
                assert_eq!(product_by_halves(a, b), a.checked_mul(b), "{a} {b}");
                assert_eq!(product_by_halves(b, a), a.checked_mul(b), "{b} {a}");
            }
        }
    }
}
