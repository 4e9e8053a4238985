//! Slices and views as arguments, and the check of their sizes.

use super::{Geometry, Layout, View, ViewMut, checked_size};
use crate::{Argument, Error};

/// Elements to read: a [`View`], a [`ViewMut`], or anything that is `AsRef<[T]>`, such as a slice,
/// an array or a `Vec`. Sealed.
///
/// Beside a view, a slice is read as an image of that view's size with no padding.
pub trait Src<T>: sealed::Src<T> {}

/// Elements to write: a [`ViewMut`], or anything that is `AsMut<[T]>`. Sealed.
pub trait Dst<T>: sealed::Dst<T> {}

impl Layout {
    /// The layout of `source` if it is a view. A plain slice has none of its own.
    #[inline(always)]
    pub fn of<T>(source: &(impl Src<T> + ?Sized)) -> Option<Self> {
        source.elements().1.layout()
    }

    /// [`of`](Self::of) for a destination.
    #[inline(always)]
    pub fn of_mut<T>(destination: &mut (impl Dst<T> + ?Sized)) -> Option<Self> {
        destination.elements_mut().1.layout()
    }
}

impl<'a, T> View<'a, T> {
    /// `source` as an image. A plain slice is one row of one channel.
    #[inline(always)]
    pub fn of(source: &'a (impl Src<T> + ?Sized)) -> Self {
        let (data, shape) = source.elements();
        let geometry = shape.by_itself();
        Self { data, geometry }
    }

    /// `source` as an image with the width, height and channels of `size`. This is how a filter of
    /// your own checks a slice or a view as bytelane's do.
    ///
    /// # Errors
    ///
    /// If it is a view of another size, or a slice of another length. The error names `argument`.
    #[inline(always)]
    pub fn sized(
        source: &'a (impl Src<T> + ?Sized),
        size: Layout,
        argument: Argument,
    ) -> Result<Self, Error> {
        let (data, shape) = source.elements();
        let geometry = shape.at(size, argument)?;
        Ok(Self { data, geometry })
    }
}

impl<'a, T> ViewMut<'a, T> {
    /// [`View::of`] for a destination.
    #[inline(always)]
    pub fn of(destination: &'a mut (impl Dst<T> + ?Sized)) -> Self {
        let (data, shape) = destination.elements_mut();
        let geometry = shape.by_itself();
        Self { data, geometry }
    }

    /// [`View::sized`] for a destination.
    ///
    /// # Errors
    ///
    /// As there.
    #[inline(always)]
    pub fn sized(
        destination: &'a mut (impl Dst<T> + ?Sized),
        size: Layout,
        argument: Argument,
    ) -> Result<Self, Error> {
        let (data, shape) = destination.elements_mut();
        let geometry = shape.at(size, argument)?;
        Ok(Self { data, geometry })
    }
}

/// A borrowed slice or view with its type erased. Writable only if it came from a [`Dst`].
#[derive(Clone, Copy)]
pub struct Buffer {
    pub start: *mut u8,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// This many elements.
    Flat(usize),
    Image(Geometry),
}

impl Shape {
    /// This one, unless it is a slice and `other` is a view.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Flat(_), Self::Image(_)) => other,
            _ => self,
        }
    }

    /// Checks that it is an image of this size, and gives its stride. Every call's sizes come here.
    #[inline(always)]
    pub fn stride_at(
        self,
        [width, height, channels]: [usize; 3],
        argument: Argument,
    ) -> Result<usize, Error> {
        macro_rules! expect {
            ($error:ident, $expected:expr, $found:expr) => {
                let (expected, found) = ($expected, $found);
                if found != expected {
                    return Err(Error::$error {
                        argument,
                        expected,
                        found,
                    });
                }
            };
        }
        match self {
            // Among plain slices this is known, and the checked products are never linked.
            Self::Flat(len) if channels == 1 && height == 1 => {
                expect!(Length, width, len);
                Ok(width)
            }
            Self::Flat(len) => {
                let row = checked_size(width, channels)?;
                expect!(Length, checked_size(height, row)?, len);
                Ok(row)
            }
            Self::Image(image) => {
                expect!(Width, width, image.width);
                expect!(Height, height, image.height);
                expect!(Channels, channels, image.channels);
                Ok(image.stride)
            }
        }
    }

    #[inline(always)]
    fn at(self, size: Layout, argument: Argument) -> Result<Geometry, Error> {
        let (width, height, channels) = (size.width(), size.height(), size.channels());
        if channels == 0 {
            return Err(Error::NoChannels);
        }
        let stride = self.stride_at([width, height, channels], argument)?;
        Ok(Geometry {
            width,
            height,
            channels,
            stride,
        })
    }

    #[inline(always)]
    fn by_itself(self) -> Geometry {
        match self {
            Self::Flat(len) => Geometry::row_of(len, 1),
            Self::Image(image) => image,
        }
    }

    #[inline(always)]
    fn layout(self) -> Option<Layout> {
        match self {
            Self::Flat(_) => None,
            Self::Image(image) => Some(image.layout()),
        }
    }

    /// A slice's length. A view sets the size of a call by other means.
    #[inline(always)]
    pub fn flat_len(self) -> usize {
        if let Self::Flat(len) = self { len } else { 0 }
    }
}

pub mod sealed {
    use super::{Buffer, Shape};

    pub trait Src<T> {
        const IS_SLICE: bool = false;

        fn elements(&self) -> (&[T], Shape);

        #[inline(always)]
        fn buffer(&self) -> Buffer {
            let (data, shape) = self.elements();
            let start = data.as_ptr().cast_mut().cast();
            Buffer { start, shape }
        }
    }

    pub trait Dst<T> {
        const IS_SLICE: bool = false;

        fn elements_mut(&mut self) -> (&mut [T], Shape);

        #[inline(always)]
        fn buffer_mut(&mut self) -> Buffer {
            let (data, shape) = self.elements_mut();
            let start = data.as_mut_ptr().cast();
            Buffer { start, shape }
        }
    }
}

impl<T, S: sealed::Src<T> + ?Sized> Src<T> for S {}
impl<T, D: sealed::Dst<T> + ?Sized> Dst<T> for D {}

impl<T, S: AsRef<[T]> + ?Sized> sealed::Src<T> for S {
    const IS_SLICE: bool = true;

    #[inline(always)]
    fn elements(&self) -> (&[T], Shape) {
        let slice = self.as_ref();
        (slice, Shape::Flat(slice.len()))
    }
}

impl<T> sealed::Src<T> for View<'_, T> {
    #[inline(always)]
    fn elements(&self) -> (&[T], Shape) {
        (self.data, Shape::Image(self.geometry))
    }
}

impl<T> sealed::Src<T> for ViewMut<'_, T> {
    #[inline(always)]
    fn elements(&self) -> (&[T], Shape) {
        (self.data, Shape::Image(self.geometry))
    }
}

impl<T, D: AsMut<[T]> + ?Sized> sealed::Dst<T> for D {
    const IS_SLICE: bool = true;

    #[inline(always)]
    fn elements_mut(&mut self) -> (&mut [T], Shape) {
        let slice = self.as_mut();
        let shape = Shape::Flat(slice.len());
        (slice, shape)
    }
}

impl<T> sealed::Dst<T> for ViewMut<'_, T> {
    #[inline(always)]
    fn elements_mut(&mut self) -> (&mut [T], Shape) {
        (self.data, Shape::Image(self.geometry))
    }
}
