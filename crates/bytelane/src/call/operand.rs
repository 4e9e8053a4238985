//! What the bulk operations take as inputs and destinations.

use crate::image::Geometry;
use crate::kernel::each;
use crate::lane::Element;
use crate::lane::sealed::Element as _;
use crate::{Lane, View, ViewMut};

/// Elements to read: a [`View`], a [`ViewMut`], or anything that is `AsRef<[T]>`, such as a slice,
/// an array or a `Vec`. Sealed.
///
/// Beside a view, a slice is read as an image of that view's size with no padding.
pub trait Src<T>: sealed::Src<T> {}

/// Elements to write: a [`ViewMut`], or anything that is `AsMut<[T]>`. Sealed.
pub trait Dst<T>: sealed::Dst<T> {}

/// An input of a lane operation or a division. Sealed.
///
/// | Operand | Meaning |
/// |---|---|
/// | `&slice`, `&view` | One value per element: a reference to any [`Src`] |
/// | `40` | The same value everywhere |
/// | [`PerChannel`]`(&[20, 30, 40])` | One value per channel |
/// | [`InPlace`] | What the destination holds now |
/// | [`OrInPlace`]`(Some(&slice))` | That operand, or with `None` the destination |
/// | [`AnyOperand`] | One of those, chosen at run time |
pub trait Operand<T>: sealed::Operand<T> {}

/// An operand with one value per channel, for 1 to 4 channels.
///
/// A view must have that many channels. Plain slices are read as pixels of that many.
///
/// ```
/// use bytelane::{PerChannel, lanes};
///
/// let mut rgb = [10u8, 100, 250, 10, 100, 250];
/// lanes::abs_diff_assign(&mut rgb, PerChannel(&[20, 30, 40]))?;
/// assert_eq!(rgb, [10, 70, 210, 10, 70, 210]);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PerChannel<'a, T>(pub &'a [T]);

/// An operand that stands for the destination's current contents, in either position.
///
/// ```
/// use bytelane::{InPlace, lanes};
///
/// let mut levels = [10u8, 150, 250];
/// lanes::saturating_sub(200, InPlace, &mut levels)?;
/// assert_eq!(levels, [190, 50, 0]);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct InPlace;

/// An operand, or [`InPlace`] if there is none. One compiled loop serves both cases, and on plain
/// slices it links none of the code for images, as an [`AnyOperand`] would.
///
/// ```
/// use bytelane::{OrInPlace, lanes};
///
/// fn brighten(source: Option<&[u8]>, out: &mut [u8]) -> Result<(), bytelane::Error> {
///     lanes::saturating_add(OrInPlace(source), 40, out)
/// }
/// let mut line = [0; 2];
/// brighten(Some(&[10, 200]), &mut line)?;
/// brighten(None, &mut line)?;
/// assert_eq!(line, [90, 255]);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OrInPlace<A>(pub Option<A>);

/// An operand whose kind is chosen at run time. A slice, a view, a scalar, [`PerChannel`] and
/// [`InPlace`] convert into it.
///
/// ```
/// use bytelane::{AnyOperand, lanes};
///
/// let dark_frame: Option<&[u8]> = None;
/// let black_level = dark_frame.map_or(AnyOperand::from(16u8), AnyOperand::from);
/// let mut frame = [10u8, 100];
/// lanes::saturating_sub_assign(&mut frame, black_level)?;
/// assert_eq!(frame, [0, 84]);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct AnyOperand<'a, T>(Values<'a, T>);

// SAFETY: it holds a number, or stands for a `&[T]` that it never writes through.
unsafe impl<T: Send + Sync> Send for AnyOperand<'_, T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for AnyOperand<'_, T> {}

impl<T> core::fmt::Debug for AnyOperand<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("AnyOperand").finish_non_exhaustive()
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
    /// The first view among `shapes`, or else the first slice.
    #[inline(always)]
    pub fn leading<const K: usize>(shapes: [Self; K]) -> Self {
        let mut leading = shapes[0];
        each::<(), K>(
            #[inline(always)]
            |i| {
                if let (Self::Flat(_), Self::Image(_)) = (leading, shapes[i]) {
                    leading = shapes[i];
                }
            },
        );
        leading
    }

    /// A slice's length. A view sets the size of a call by other means.
    #[inline(always)]
    pub fn flat_len(self) -> usize {
        if let Self::Flat(len) = self { len } else { 0 }
    }
}

impl Buffer {
    #[inline(always)]
    fn new<T>(start: *const T, shape: Shape) -> Self {
        Self {
            start: start.cast_mut().cast(),
            shape,
        }
    }
}

/// The kinds of [`Operand`].
#[derive(Clone, Copy)]
pub enum Values<'a, T> {
    Each(Buffer),
    /// In every lane of a word. Narrower, it would have the rest copied from an odd address.
    Scalar(u32),
    PerChannel(&'a [T]),
    InPlace,
}

impl<'a, T: Element> Values<'a, T> {
    /// The same bits as elements of the other sign.
    #[inline(always)]
    pub fn cast<U: Element>(self) -> Values<'a, U> {
        const { assert!(size_of::<T>() == size_of::<U>()) };
        match self {
            Self::Each(buffer) => Values::Each(buffer),
            Self::Scalar(value) => Values::Scalar(value),
            Self::PerChannel(values) => {
                Values::PerChannel(bytemuck::try_cast_slice(values).unwrap_or_default())
            }
            Self::InPlace => Values::InPlace,
        }
    }

    /// A scalar's word. It leaves `InPlace`, which passes the same checks and
    /// needs no buffer of repeats.
    #[inline(always)]
    pub fn take_scalar(&mut self) -> Option<u32> {
        let Self::Scalar(value) = *self else {
            return None;
        };
        *self = Self::InPlace;
        Some(value)
    }
}

pub mod sealed {
    use super::{Buffer, Shape, Values};

    pub trait Src<T> {
        const IS_SLICE: bool = false;

        fn buffer(&self) -> Buffer;
        /// The same, for safe code.
        fn elements(&self) -> (&[T], Shape);
    }

    pub trait Dst<T> {
        const IS_SLICE: bool = false;

        fn buffer_mut(&mut self) -> Buffer;
        /// The same, for safe code.
        fn elements_mut(&mut self) -> (&mut [T], Shape);
    }

    pub trait Operand<T> {
        /// Whether the type alone says which kind of operand this is.
        const KIND_IS_KNOWN: bool = true;
        /// Whether it is a plain slice, given that the destination is one.
        const IS_SLICE: bool = false;
        const IS_SCALAR: bool = false;

        fn values(&self) -> Values<'_, T>;
    }
}

impl<T, S: sealed::Src<T> + ?Sized> Src<T> for S {}
impl<T, D: sealed::Dst<T> + ?Sized> Dst<T> for D {}

impl<T, S: AsRef<[T]> + ?Sized> sealed::Src<T> for S {
    const IS_SLICE: bool = true;

    #[inline(always)]
    fn buffer(&self) -> Buffer {
        let slice = self.as_ref();
        Buffer::new(slice.as_ptr(), Shape::Flat(slice.len()))
    }

    #[inline(always)]
    fn elements(&self) -> (&[T], Shape) {
        let slice = self.as_ref();
        (slice, Shape::Flat(slice.len()))
    }
}

impl<T> sealed::Src<T> for View<'_, T> {
    #[inline(always)]
    fn buffer(&self) -> Buffer {
        Buffer::new(self.data.as_ptr(), Shape::Image(self.geometry))
    }

    #[inline(always)]
    fn elements(&self) -> (&[T], Shape) {
        (self.data, Shape::Image(self.geometry))
    }
}

impl<T> sealed::Src<T> for ViewMut<'_, T> {
    #[inline(always)]
    fn buffer(&self) -> Buffer {
        self.as_view().buffer()
    }

    #[inline(always)]
    fn elements(&self) -> (&[T], Shape) {
        (self.data, Shape::Image(self.geometry))
    }
}

impl<T, D: AsMut<[T]> + ?Sized> sealed::Dst<T> for D {
    const IS_SLICE: bool = true;

    #[inline(always)]
    fn buffer_mut(&mut self) -> Buffer {
        let slice = self.as_mut();
        Buffer::new(slice.as_mut_ptr(), Shape::Flat(slice.len()))
    }

    #[inline(always)]
    fn elements_mut(&mut self) -> (&mut [T], Shape) {
        let slice = self.as_mut();
        let shape = Shape::Flat(slice.len());
        (slice, shape)
    }
}

impl<T> sealed::Dst<T> for ViewMut<'_, T> {
    #[inline(always)]
    fn buffer_mut(&mut self) -> Buffer {
        Buffer::new(self.data.as_mut_ptr(), Shape::Image(self.geometry))
    }

    #[inline(always)]
    fn elements_mut(&mut self) -> (&mut [T], Shape) {
        (self.data, Shape::Image(self.geometry))
    }
}

impl<T, S: Src<T> + ?Sized> Operand<T> for &S {}
impl<T, S: Src<T> + ?Sized> sealed::Operand<T> for &S {
    const IS_SLICE: bool = S::IS_SLICE;

    #[inline(always)]
    fn values(&self) -> Values<'_, T> {
        Values::Each(S::buffer(self))
    }
}

impl<T: Lane> Operand<T> for PerChannel<'_, T> {}
impl<T: Lane> sealed::Operand<T> for PerChannel<'_, T> {
    #[inline(always)]
    fn values(&self) -> Values<'_, T> {
        Values::PerChannel(self.0)
    }
}

impl<T> Operand<T> for InPlace {}
impl<T> sealed::Operand<T> for InPlace {
    const IS_SLICE: bool = true;

    #[inline(always)]
    fn values(&self) -> Values<'_, T> {
        Values::InPlace
    }
}

impl<T, A: Operand<T>> Operand<T> for OrInPlace<A> {}
impl<T, A: Operand<T>> sealed::Operand<T> for OrInPlace<A> {
    const KIND_IS_KNOWN: bool = A::KIND_IS_KNOWN;
    const IS_SLICE: bool = A::IS_SLICE;

    #[inline(always)]
    fn values(&self) -> Values<'_, T> {
        match &self.0 {
            Some(operand) => operand.values(),
            None => Values::InPlace,
        }
    }
}

impl<T: Copy> Operand<T> for AnyOperand<'_, T> {}
impl<T: Copy> sealed::Operand<T> for AnyOperand<'_, T> {
    const KIND_IS_KNOWN: bool = false;

    #[inline(always)]
    fn values(&self) -> Values<'_, T> {
        self.0
    }
}

impl<'a, T, S: Src<T> + ?Sized> From<&'a S> for AnyOperand<'a, T> {
    #[inline]
    fn from(source: &'a S) -> Self {
        Self(Values::Each(source.buffer()))
    }
}

impl<'a, T> From<View<'a, T>> for AnyOperand<'a, T> {
    #[inline]
    fn from(view: View<'a, T>) -> Self {
        Self(Values::Each(sealed::Src::buffer(&view)))
    }
}

impl<'a, T: Lane> From<PerChannel<'a, T>> for AnyOperand<'a, T> {
    #[inline]
    fn from(values: PerChannel<'a, T>) -> Self {
        Self(Values::PerChannel(values.0))
    }
}

impl<T> From<InPlace> for AnyOperand<'_, T> {
    #[inline]
    fn from(_: InPlace) -> Self {
        Self(Values::InPlace)
    }
}

macro_rules! scalar_operands {
    ($($scalar:ty),*) => {$(
        impl Operand<$scalar> for $scalar {}
        impl sealed::Operand<$scalar> for $scalar {
            const IS_SCALAR: bool = true;

            #[inline(always)]
            fn values(&self) -> Values<'_, $scalar> {
                Values::Scalar(<$scalar>::in_every_lane(self.to_word()))
            }
        }

        impl From<$scalar> for AnyOperand<'_, $scalar> {
            #[inline]
            fn from(value: $scalar) -> Self {
                Self(Values::Scalar(<$scalar>::in_every_lane(value.to_word())))
            }
        }
    )*};
}

scalar_operands!(u8, i8, u16, i16, u32, i32);
