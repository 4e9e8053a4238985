//! A writable image.

use super::{Geometry, Layout, View};
use crate::Error;

/// A writable image over a borrowed slice. Padding and whatever lies outside it are never written.
///
/// Its [bands](Self::bands) can go to different threads:
///
/// ```
/// use bytelane::{Layout, ViewMut, lanes};
///
/// let mut pixels = [100u8; 64 * 48];
/// let bands = ViewMut::new(&mut pixels, Layout::new(64, 48))?.bands(24)?;
/// std::thread::scope(|scope| {
///     for mut band in bands {
///         scope.spawn(move || lanes::saturating_add_assign(&mut band, 200));
///     }
/// });
/// assert_eq!(pixels, [255; 64 * 48]);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Debug)]
pub struct ViewMut<'a, T> {
    /// Holds every row of `geometry`, which the kernels rely on.
    pub(super) data: &'a mut [T],
    pub(super) geometry: Geometry,
}

impl<'a, T> ViewMut<'a, T> {
    /// The image that `layout` describes, from the start of `data`, which may be longer.
    ///
    /// # Errors
    ///
    /// If `data` is too short, or [`Layout::required_len`] fails. Also if `layout` states neither
    /// channels nor a stride, and `data` is exactly as long as an image of 2, 3 or 4 channels.
    #[inline]
    pub fn new(data: &'a mut [T], layout: Layout) -> Result<Self, Error> {
        Ok(Self {
            geometry: layout.fit(data.len())?,
            data,
        })
    }

    /// [`new`](Self::new) for a caller that has made the checks itself.
    ///
    /// # Safety
    ///
    /// [`Layout::required_len`] must succeed, and be at most the length of `data`.
    #[inline(always)]
    #[must_use]
    pub unsafe fn new_unchecked(data: &'a mut [T], layout: Layout) -> Self {
        debug_assert!(layout.required_len().is_ok_and(|len| len <= data.len()));
        let geometry = layout.assumed_to_fit();
        Self { data, geometry }
    }

    sizes!();

    /// The slice from the first pixel on, with its padding. Row `y` starts at `y * stride()`.
    #[inline(always)]
    #[must_use]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.data
    }

    /// The same image, read-only.
    #[must_use]
    pub fn as_view(&self) -> View<'_, T> {
        View {
            data: self.data,
            geometry: self.geometry,
        }
    }

    /// The same image for a shorter time, so that a method that consumes it leaves this one usable.
    #[must_use]
    pub fn reborrow(&mut self) -> ViewMut<'_, T> {
        ViewMut {
            data: self.data,
            geometry: self.geometry,
        }
    }

    /// The rectangle of `width` by `height` pixels whose top left corner is at (`x`, `y`).
    ///
    /// # Errors
    ///
    /// If the rectangle reaches outside the image.
    #[inline]
    pub fn crop(
        &mut self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
    ) -> Result<ViewMut<'_, T>, Error> {
        self.reborrow().into_crop(x, y, width, height)
    }

    /// Like [`crop`](Self::crop), but the result lives as long as the slice.
    ///
    /// # Errors
    ///
    /// If the rectangle reaches outside the image.
    #[inline]
    pub fn into_crop(self, x: usize, y: usize, width: usize, height: usize) -> Result<Self, Error> {
        let (geometry, range) = self.geometry.crop(x, y, width, height)?;
        // The range always fits; `get_mut` keeps panic code out of firmware.
        let too_short = Error::BufferTooShort {
            needed: range.end,
            found: self.data.len(),
        };
        Ok(Self {
            data: self.data.get_mut(range).ok_or(too_short)?,
            geometry,
        })
    }

    /// Row `y` without its padding, or `None` past the last.
    #[inline(always)]
    #[must_use]
    pub fn row_mut(&mut self, y: usize) -> Option<&mut [T]> {
        let (start, len) = self.geometry.row(y)?;
        self.data
            .get_mut(start..)
            .unwrap_or_default()
            .get_mut(..len)
    }

    /// The rows from top to bottom, without their padding.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        let row_len = self.geometry.width * self.geometry.channels;
        let bands = self.reborrow().bands(1).into_iter().flatten();
        bands.map_while(move |band| band.data.get_mut(..row_len))
    }

    /// The rows above `y`, and the rest.
    ///
    /// # Errors
    ///
    /// If `y` is more than the height.
    pub fn split_at_row(self, y: usize) -> Result<(Self, Self), Error> {
        let Self { data, geometry } = self;
        let (top, _) = geometry.crop(0, 0, geometry.width, y)?;
        let bottom = Geometry {
            height: geometry.height - y,
            ..geometry
        };
        // The last row may lack its padding, so the split can lie past the end.
        let (above, below) = data.split_at_mut(y.saturating_mul(geometry.stride).min(data.len()));
        Ok((
            Self {
                data: above,
                geometry: top,
            },
            Self {
                data: below,
                geometry: bottom,
            },
        ))
    }

    /// Bands of `rows` rows from top to bottom. The last may be shorter.
    ///
    /// # Errors
    ///
    /// If `rows` is zero.
    pub fn bands(self, rows: usize) -> Result<impl Iterator<Item = Self>, Error> {
        if rows == 0 {
            return Err(Error::EmptyBand);
        }
        let mut rest = Some(self);
        Ok(core::iter::from_fn(move || {
            let image = rest.take().filter(|image| image.geometry.height > 0)?;
            let height = rows.min(image.geometry.height);
            let (band, below) = image.split_at_row(height).ok()?;
            rest = Some(below);
            Some(band)
        }))
    }
}
