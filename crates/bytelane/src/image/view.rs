//! A read-only image.

use super::{Geometry, Layout};
use crate::Error;

/// A read-only image over a borrowed slice.
///
/// ```
/// use bytelane::{Layout, View};
///
/// let pixels = [1u8, 2, 3, 4, 5, 6, 7, 8, 9];
/// let corner = View::new(&pixels, Layout::new(3, 3))?.crop(1, 1, 2, 2)?;
/// assert!(corner.rows().eq([[5, 6], [8, 9]]));
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Debug)]
pub struct View<'a, T> {
    /// Holds every row of `geometry`, which the kernels rely on.
    pub(super) data: &'a [T],
    pub(super) geometry: Geometry,
}

impl<T> Clone for View<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for View<'_, T> {}

/// An image with no pixels.
impl<T> Default for View<'_, T> {
    fn default() -> Self {
        let geometry = Geometry::row_of(0, 1);
        Self {
            data: &[],
            geometry,
        }
    }
}

impl<'a, T> View<'a, T> {
    /// The image that `layout` describes, from the start of `data`, which may be longer.
    ///
    /// # Errors
    ///
    /// If `data` is too short, or [`Layout::required_len`] fails. Also if `layout` states neither
    /// channels nor a stride, and `data` is exactly as long as an image of 2, 3 or 4 channels.
    #[inline]
    pub fn new(data: &'a [T], layout: Layout) -> Result<Self, Error> {
        Ok(Self {
            data,
            geometry: layout.fit(data.len())?,
        })
    }

    /// [`new`](Self::new) for a caller that has made the checks itself.
    ///
    /// # Safety
    ///
    /// [`Layout::required_len`] must succeed, and be at most the length of `data`.
    #[inline(always)]
    #[must_use]
    pub unsafe fn new_unchecked(data: &'a [T], layout: Layout) -> Self {
        debug_assert!(layout.required_len().is_ok_and(|len| len <= data.len()));
        let geometry = layout.assumed_to_fit();
        Self { data, geometry }
    }

    sizes!();

    /// The slice from the first pixel on, with its padding. Row `y` starts at `y * stride()`.
    #[inline(always)]
    #[must_use]
    pub fn as_slice(&self) -> &'a [T] {
        self.data
    }

    /// The rectangle of `width` by `height` pixels whose top left corner is at (`x`, `y`).
    ///
    /// # Errors
    ///
    /// If the rectangle reaches outside the image.
    #[inline]
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Result<Self, Error> {
        let (geometry, range) = self.geometry.crop(x, y, width, height)?;
        // The range always fits; `get` keeps panic code out of firmware.
        let too_short = Error::BufferTooShort {
            needed: range.end,
            found: self.data.len(),
        };
        Ok(Self {
            data: self.data.get(range).ok_or(too_short)?,
            geometry,
        })
    }

    /// Row `y` without its padding, or `None` past the last.
    #[inline(always)]
    #[must_use]
    pub fn row(&self, y: usize) -> Option<&'a [T]> {
        let (start, len) = self.geometry.row(y)?;
        self.data.get(start..).unwrap_or_default().get(..len)
    }

    /// The rows from top to bottom, without their padding.
    pub fn rows(&self) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
        let view = *self;
        (0..view.geometry.height).map_while(move |y| view.row(y))
    }

    /// The rows above `y`, and the rest.
    ///
    /// # Errors
    ///
    /// If `y` is more than the height.
    pub fn split_at_row(&self, y: usize) -> Result<(Self, Self), Error> {
        let Geometry { width, height, .. } = self.geometry;
        Ok((
            self.crop(0, 0, width, y)?,
            self.crop(0, y, width, height - y)?,
        ))
    }

    /// Bands of `rows` rows from top to bottom. The last may be shorter.
    ///
    /// # Errors
    ///
    /// If `rows` is zero.
    pub fn bands(&self, rows: usize) -> Result<impl Iterator<Item = Self> + use<'a, T>, Error> {
        if rows == 0 {
            return Err(Error::EmptyBand);
        }
        let mut rest = *self;
        Ok(core::iter::from_fn(move || {
            let band;
            (band, rest) = rest.split_at_row(rows.min(rest.geometry.height)).ok()?;
            (band.geometry.height > 0).then_some(band)
        }))
    }
}
