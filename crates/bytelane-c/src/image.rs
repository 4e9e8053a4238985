//! Turns C's pointers and strides into views, and works out how they overlap.

use core::ops::Range;

use bytelane::{Layout, View, ViewMut};

use crate::memory::Span;
use crate::status::{Refusal, Result, require};

/// `BYTELANE_SCALAR` and `BYTELANE_PER_CHANNEL`, which stand in for a stride.
pub const SCALAR: usize = usize::MAX / 2;
pub const PER_CHANNEL: usize = SCALAR - 1;

#[repr(C)]
#[derive(Clone, Copy)]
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
    Row(usize),
}

/// An image whose pointer and sizes passed the checks.
pub struct Image<T> {
    span: Span<T>,
    layout: Layout,
}

impl<T> Image<T> {
    pub fn new(start: *const T, stride: usize, shape: Shape) -> Result<Self> {
        let layout = Layout::new(shape.width, shape.height)
            .with_channels(shape.channels)
            .with_stride(stride);
        if stride == SCALAR || stride == PER_CHANNEL {
            return Err(Refusal::Stride);
        }
        Ok(Self {
            span: Span::new(start, layout.required_len()?)?,
            layout,
        })
    }

    pub fn addresses(&self) -> Range<usize> {
        self.span.addresses()
    }

    fn row_len(&self) -> usize {
        self.layout.width() * self.layout.channels()
    }

    fn rows(&self) -> Rows {
        let all = self.span.addresses();
        let first = all.start..all.start + self.row_len() * size_of::<T>();
        Rows {
            first,
            stride: self.layout.stride().saturating_mul(size_of::<T>()),
            end: all.end,
        }
    }

    /// # Safety
    ///
    /// A single row exists and is not empty.
    unsafe fn band(&self, band: Band) -> (Span<T>, Layout) {
        let (offset, len, layout) = match band {
            Band::All => (0, self.span.addresses().len() / size_of::<T>(), self.layout),
            Band::Row(y) => {
                let row = Layout::new(self.layout.width(), 1).with_channels(self.layout.channels());
                (y * self.layout.stride(), self.row_len(), row)
            }
        };
        // SAFETY: the span holds every row.
        (unsafe { self.span.part(offset, len) }, layout)
    }

    /// # Safety
    ///
    /// The caller's promise. If the call has an [`Output`], it admitted this image as
    /// [`Input::Apart`] and gave `band`; otherwise `band` is [`Band::All`].
    pub unsafe fn view<'a>(&self, band: Band) -> Result<View<'a, T>> {
        // SAFETY: bands of the output share no address with those of an input that it admitted.
        unsafe {
            let (span, layout) = self.band(band);
            Ok(View::new(span.slice(), layout)?)
        }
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

    fn same_as(&self, other: &Self) -> bool {
        let single = self.first.end == self.end;
        self.first == other.first
            && self.end == other.end
            && (single || self.stride == other.stride)
    }

    /// Walks both lists as a merge does.
    fn share_a_byte(mut self, mut other: Self) -> bool {
        loop {
            let behind = if self.first.end <= other.first.start {
                &mut self
            } else if other.first.end <= self.first.start {
                &mut other
            } else {
                return true;
            };
            if !behind.advance() {
                return false;
            }
        }
    }
}

/// How an input stands to the output.
pub enum Input<T> {
    Apart(Image<T>),
    InPlace,
}

/// The image that a call writes. Every other buffer of the call must be admitted by it.
pub struct Output<T> {
    image: Image<T>,
    /// Some input lies between the output's rows. Slices of the whole of both would then alias, so
    /// the work goes row by row.
    interleaved: bool,
}

impl<T> Output<T> {
    pub fn new(start: *mut T, stride: usize, shape: Shape) -> Result<Self> {
        Ok(Self {
            image: Image::new(start, stride, shape)?,
            interleaved: false,
        })
    }

    /// Admits an image that is the output itself, or shares no byte with it.
    pub fn admit<S>(&mut self, start: *const S, stride: usize, shape: Shape) -> Result<Input<S>> {
        let input = Image::new(start, stride, shape)?;
        if input.span.overlaps(&self.image.span) {
            if input.rows().same_as(&self.image.rows()) {
                return Ok(Input::InPlace);
            }
            if input.rows().share_a_byte(self.image.rows()) {
                return Err(Refusal::Overlap);
            }
            self.interleaved = true;
        }
        Ok(Input::Apart(input))
    }

    /// Admits an image that shares no byte with the output.
    pub fn admit_apart<S>(
        &mut self,
        start: *const S,
        stride: usize,
        shape: Shape,
    ) -> Result<Image<S>> {
        match self.admit(start, stride, shape)? {
            Input::Apart(image) => Ok(image),
            Input::InPlace => Err(Refusal::Overlap),
        }
    }

    /// Admits `len` values that share no byte with the output.
    ///
    /// # Safety
    ///
    /// The caller's promise.
    pub unsafe fn admit_values<'a, S>(&mut self, start: *const S, len: usize) -> Result<&'a [S]> {
        let values = self.admit_apart(start, len, Shape::row(len, 1))?;
        // SAFETY: no band of the output holds them.
        Ok(unsafe { values.span.slice() })
    }

    /// Calls `write` on the whole output, or on each row in turn if it is interleaved. Whatever the
    /// core refuses, it refuses on the first row, before any write.
    ///
    /// # Safety
    ///
    /// The caller's promise.
    pub unsafe fn write(self, mut write: impl FnMut(Band, &mut ViewMut<T>) -> Result) -> Result {
        let bands = if self.interleaved {
            self.image.layout.height()
        } else {
            1
        };
        for y in 0..bands {
            let band = if self.interleaved {
                Band::Row(y)
            } else {
                Band::All
            };
            // SAFETY: only an image that is not empty overlaps, and the band holds no admitted input.
            let mut view = unsafe {
                let (span, layout) = self.image.band(band);
                ViewMut::new(span.slice_mut(), layout)?
            };
            write(band, &mut view)?;
        }
        Ok(())
    }
}
