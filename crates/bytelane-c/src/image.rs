//! Turns C's pointers and strides into views, and works out how they overlap.

use core::ops::Range;

use bytelane::{Layout, View, ViewMut};

use crate::memory::Span;
use crate::status::{Refusal, Result, require};

/// `BYTELANE_SCALAR` and `BYTELANE_PER_CHANNEL`, which stand in for a stride.
pub const SCALAR: usize = usize::MAX / 2;
pub const PER_CHANNEL: usize = SCALAR - 1;

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
}

impl Shape {
    pub fn row(width: usize, channels: usize) -> Self {
        Self {
            width,
            height: 1,
            channels,
        }
    }

    /// This shape, for a function whose pixel is one element.
    pub fn of_one_channel(self) -> Result<Self> {
        require(self.channels == 1, Refusal::Channels)?;
        Ok(self.mask())
    }

    /// The shape of a mask for this image.
    pub fn mask(self) -> Self {
        Self {
            channels: 1,
            ..self
        }
    }
}

/// The rows that one call of the core works on.
#[derive(Clone, Copy)]
pub enum Band {
    All,
    /// This many from row `y`.
    Rows {
        y: usize,
        rows: usize,
    },
}

/// An image whose pointer and sizes passed the checks.
pub struct Image<T> {
    span: Span<T>,
    stride: usize,
    shape: Shape,
}

impl<T> Image<T> {
    #[inline(always)]
    pub fn new(start: *const T, stride: usize, shape: Shape) -> Result<Self> {
        Ok(Self::if_any(start, stride, shape)?.unwrap_or(Self {
            span: Span::empty(),
            stride,
            shape,
        }))
    }

    /// The same, or `None` if it has no pixel.
    #[inline(always)]
    fn if_any(start: *const T, stride: usize, shape: Shape) -> Result<Option<Self>> {
        let Some(len) = len::<T>(stride, shape)? else {
            return Ok(None);
        };
        // SAFETY: there is a pixel. Knowing so spares the core its own tests.
        unsafe { core::hint::assert_unchecked(shape.width > 0 && shape.height > 0) };
        let span = Span::small(start, len)?;
        Ok(Some(Self {
            span,
            stride,
            shape,
        }))
    }

    /// For an image beside an output, which has pixels and so leaves this one some too.
    #[inline(always)]
    pub fn with_pixels(start: *const T, stride: usize, shape: Shape) -> Result<Self> {
        Self::if_any(start, stride, shape)?.ok_or(Refusal::Argument)
    }

    #[inline(always)]
    pub fn span(&self) -> &Span<T> {
        &self.span
    }

    pub fn addresses(&self) -> Range<usize> {
        self.span.addresses()
    }

    #[inline(always)]
    fn rows(&self) -> Rows {
        let (all, row) = (self.addresses(), self.shape.width * self.shape.channels);
        Rows {
            first: all.start..all.start + row * size_of::<T>(),
            stride: self.stride.wrapping_mul(size_of::<T>()),
            end: all.end,
        }
    }

    /// # Safety
    ///
    /// The band is the whole image, or a row of one that is not empty.
    #[inline(always)]
    unsafe fn band(&self, band: Band) -> (Span<T>, Layout) {
        let (y, rows) = match band {
            Band::All => (0, self.shape.height),
            Band::Rows { y, rows } => (y, rows),
        };
        let left_out = (self.shape.height - rows) * self.stride;
        let layout = Layout::new(self.shape.width, rows).with_channels(self.shape.channels);
        // SAFETY: the span holds every row.
        let span = unsafe { self.span.part(y * self.stride, self.span.len() - left_out) };
        (span, layout.with_stride(self.stride))
    }

    /// # Safety
    ///
    /// The caller's promise. If the call has an [`Output`], it admitted this image as apart and gave
    /// `band`; otherwise `band` is [`Band::All`].
    #[inline(always)]
    pub unsafe fn view<'a>(&self, band: Band) -> Result<View<'a, T>> {
        // SAFETY: bands of the output share no address with those of an input that it admitted, and
        // `new` checked the layout.
        unsafe {
            let (span, layout) = self.band(band);
            Ok(View::new_unchecked(span.slice(), layout))
        }
    }
}

/// The elements from an image's first to its last, if it has any. They take at most `isize::MAX`
/// bytes. Sizes that are too small to overflow take a few instructions.
#[inline(always)]
pub fn len<T>(
    stride: usize,
    Shape {
        width,
        height,
        channels,
    }: Shape,
) -> Result<Option<usize>> {
    let sizes = width.wrapping_sub(1) | height.wrapping_sub(1) | channels.wrapping_sub(1);
    let row = width.wrapping_mul(channels);
    if (sizes | stride) >> (usize::BITS / 2 - 2) == 0 && row <= stride {
        return Ok(Some((height - 1) * stride + row));
    }
    let len = any_len(stride, width, height, channels)?;
    require(
        len <= isize::MAX as usize / size_of::<T>(),
        Refusal::TooLarge,
    )?;
    Ok((len > 0).then_some(len))
}

#[cold]
#[inline(never)]
fn any_len(stride: usize, width: usize, height: usize, channels: usize) -> Result<usize> {
    require(channels > 0, Refusal::Channels)?;
    let row = mul_add(channels, width, 0)?;
    require(
        row <= stride && stride != SCALAR && stride != PER_CHANNEL,
        Refusal::Stride,
    )?;
    if row == 0 || height == 0 {
        return Ok(0);
    }
    mul_add(height - 1, stride, row)
}

/// `a * b + sum` by doubling, which on a Cortex-M0 is a third of the code of a checked product.
#[inline(never)]
fn mul_add(mut a: usize, mut b: usize, mut sum: usize) -> Result<usize> {
    loop {
        if a % 2 == 1 {
            sum = sum.checked_add(b).ok_or(Refusal::TooLarge)?;
        }
        a /= 2;
        if a == 0 {
            return Ok(sum);
        }
        b = b.checked_add(b).ok_or(Refusal::TooLarge)?;
    }
}

/// The addresses of an image's rows, in rising order.
struct Rows {
    first: Range<usize>,
    stride: usize,
    end: usize,
}

impl Rows {
    /// Drops the first row, unless it is the last.
    fn advance(&mut self) -> bool {
        let more = self.first.end < self.end;
        if more {
            self.first = self.first.start + self.stride..self.first.end + self.stride;
        }
        more
    }

    /// Whether two images whose spans overlap are the same one. If not, they must share no byte, which
    /// is found by walking both lists as a merge does.
    #[cold]
    #[inline(never)]
    fn is_same_or_apart(&mut self, other: &mut Self) -> Result<bool> {
        let strides_agree = self.first.end == self.end || self.stride == other.stride;
        if self.first == other.first && self.end == other.end && strides_agree {
            return Ok(true);
        }
        loop {
            let behind = if self.first.end <= other.first.start {
                &mut *self
            } else if other.first.end <= self.first.start {
                &mut *other
            } else {
                return Err(Refusal::Overlap);
            };
            if !behind.advance() {
                return Ok(false);
            }
        }
    }
}

/// The image that a call writes. Every other buffer of the call must be admitted by it.
pub struct Output<T> {
    image: Image<T>,
    /// Those of a band. If some input lies between the output's rows, slices of the whole of both would
    /// alias, and so the work goes row by row.
    rows: usize,
}

impl<T> Output<T> {
    /// `None` if it has no pixel. See [`output_image`].
    #[inline(always)]
    pub fn new(start: *mut T, stride: usize, shape: Shape) -> Result<Option<Self>> {
        let rows = shape.height;
        Ok(Image::if_any(start, stride, shape)?.map(|image| Self { image, rows }))
    }

    /// Admits an image that shares no byte with the output, or gives `None` for the output itself.
    #[inline(always)]
    pub fn admit<S>(
        &mut self,
        start: *const S,
        stride: usize,
        shape: Shape,
    ) -> Result<Option<Image<S>>> {
        let own = &self.image;
        if size_of::<S>() == size_of::<T>()
            && (start.addr(), stride, shape) == (own.addresses().start, own.stride, own.shape)
        {
            return Ok(None);
        }
        self.admit_other(start, stride, shape)
    }

    /// Admits an image that shares no byte with the output.
    #[inline(always)]
    pub fn admit_apart<S>(
        &mut self,
        start: *const S,
        stride: usize,
        shape: Shape,
    ) -> Result<Image<S>> {
        self.admit_other(start, stride, shape)?
            .ok_or(Refusal::Overlap)
    }

    #[inline(always)]
    fn admit_other<S>(
        &mut self,
        start: *const S,
        stride: usize,
        shape: Shape,
    ) -> Result<Option<Image<S>>> {
        let input = Image::with_pixels(start, stride, shape)?;
        if input.span.overlaps(&self.image.span) {
            if input.rows().is_same_or_apart(&mut self.image.rows())? {
                return Ok(None);
            }
            self.rows = 1;
        }
        Ok(Some(input))
    }

    /// Admits `len` values that share no byte with the output.
    ///
    /// # Safety
    ///
    /// The caller's promise.
    #[inline(always)]
    pub unsafe fn admit_values<'a, S>(&mut self, start: *const S, len: usize) -> Result<&'a [S]> {
        let values = self.admit_apart(start, len, Shape::row(len, 1))?;
        // SAFETY: no band of the output holds them.
        Ok(unsafe { values.span.slice() })
    }

    /// Calls `write` on each band. Whatever the core refuses, it refuses on the first, before any write.
    ///
    /// # Safety
    ///
    /// The caller's promise.
    #[inline(always)]
    pub unsafe fn write(self, mut write: impl FnMut(Band, &mut ViewMut<T>) -> Result) -> Result {
        let (mut y, rows) = (0, self.rows);
        loop {
            let band = Band::Rows { y, rows };
            // SAFETY: only an image that is not empty overlaps, and the band holds no admitted input.
            let mut view = unsafe {
                let (span, layout) = self.image.band(band);
                ViewMut::new_unchecked(span.slice_mut(), layout)
            };
            write(band, &mut view)?;
            y += rows;
            if y == self.image.shape.height {
                return Ok(());
            }
        }
    }

    /// The whole output, if nothing from its first row to its last lies in `other`.
    ///
    /// # Safety
    ///
    /// The caller's promise.
    #[inline(always)]
    pub unsafe fn apart_from<'a, S>(self, other: &Span<S>) -> Result<ViewMut<'a, T>> {
        require(!other.overlaps(&self.image.span), Refusal::Overlap)?;
        // SAFETY: passed on.
        unsafe { self.whole() }
    }

    /// The whole output, for a step that reads several rows for each that it writes.
    ///
    /// # Safety
    ///
    /// The caller's promise.
    #[inline(always)]
    pub unsafe fn whole<'a>(self) -> Result<ViewMut<'a, T>> {
        require(self.rows == self.image.shape.height, Refusal::Overlap)?;
        // SAFETY: its span holds no admitted input.
        unsafe {
            let (span, layout) = self.image.band(Band::All);
            Ok(ViewMut::new_unchecked(span.slice_mut(), layout))
        }
    }
}

/// The [`Output`] of a call. If it has no pixel the call succeeds at once, which spares every later
/// check that case.
macro_rules! output_image {
    ($start:expr, $stride:expr, $shape:expr) => {
        match $crate::image::Output::new($start, $stride, $shape)? {
            Some(output) => output,
            None => return Ok(()),
        }
    };
}
pub(crate) use output_image;
