//! What the bulk operations take as inputs.

use core::marker::PhantomData;

use crate::image::Buffer;
use crate::lane::Element;
use crate::lane::sealed::Element as _;
use crate::{Lane, Src, View};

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
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an operand of `{T}`",
    note = "borrow a slice, an array or a view of `{T}` with `&`, or pass one `{T}`"
)]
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

/// The kinds of [`Operand`].
#[derive(Clone, Copy)]
pub enum Values<'a, T> {
    Each(Buffer),
    /// In every lane of a word. Narrower, it would have the rest copied from an odd address.
    Scalar(u32),
    PerChannel(&'a [T]),
    InPlace,
}

pub mod sealed {
    use super::Values;

    pub trait Operand<T> {
        /// Whether the type alone says which kind of operand this is.
        const KIND_IS_KNOWN: bool = true;
        /// Whether it is a plain slice, given that the destination is one.
        const IS_SLICE: bool = false;
        const IS_SCALAR: bool = false;

        fn values(&self) -> Values<'_, T>;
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
        Self(Values::Each(crate::image::sealed::Src::buffer(&view)))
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

/// An operand of `S`, read as the type of that width with the other sign.
pub struct Cast<A, S>(A, PhantomData<S>);

impl<A, S> Cast<A, S> {
    #[inline(always)]
    pub fn new(operand: A) -> Self {
        Self(operand, PhantomData)
    }
}

impl<T: Element, S: Element, A: Operand<S>> Operand<T> for Cast<A, S> {}
impl<T: Element, S: Element, A: Operand<S>> sealed::Operand<T> for Cast<A, S> {
    const KIND_IS_KNOWN: bool = A::KIND_IS_KNOWN;
    const IS_SLICE: bool = A::IS_SLICE;
    const IS_SCALAR: bool = A::IS_SCALAR;

    #[inline(always)]
    fn values(&self) -> Values<'_, T> {
        const { assert!(size_of::<T>() == size_of::<S>()) };
        match self.0.values() {
            Values::Each(buffer) => Values::Each(buffer),
            Values::Scalar(word) => Values::Scalar(word),
            Values::PerChannel(values) => Values::PerChannel(bytemuck::must_cast_slice(values)),
            Values::InPlace => Values::InPlace,
        }
    }
}

/// An operand, or a tuple of `N` of them.
pub trait Tuple<T, const N: usize> {
    const KINDS_ARE_KNOWN: bool;
    const SLICES: [bool; N];
    const SCALARS: [bool; N];

    fn all_values(&self) -> [Values<'_, T>; N];
}

/// Brackets around one name make no tuple, so the first row serves a lone operand.
macro_rules! tuples {
    ($($n:literal: $($type:ident $name:ident),+;)*) => {$(
        #[allow(unused_parens)]
        impl<T, $($type: Operand<T>),+> Tuple<T, $n> for ($($type),+) {
            const KINDS_ARE_KNOWN: bool = $($type::KIND_IS_KNOWN)&&+;
            const SLICES: [bool; $n] = [$($type::IS_SLICE),+];
            const SCALARS: [bool; $n] = [$($type::IS_SCALAR),+];

            #[inline(always)]
            fn all_values(&self) -> [Values<'_, T>; $n] {
                let ($($name),+) = self;
                [$($type::values($name)),+]
            }
        }
    )*};
}

tuples! {
    1: A a;
    2: A a, B b;
    3: A a, B b, C c;
    4: A a, B b, C c, D d;
}
