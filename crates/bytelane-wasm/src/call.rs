//! How the package describes one bulk call. `web/src/tiles.ts` writes these structures.

use core::slice;

use bytelane::{AnyOperand, Error, InPlace, Lane, Layout, PerChannel, View, ViewMut};

/// What a bulk export returns if the core refuses the call. Otherwise it returns its count or sum,
/// or 0.
pub const REFUSED: f64 = -1.0;

/// Two inputs and a destination of one size.
///
/// Every argument that an export uses must be valid and aligned for that size. An input must not
/// overlap `out`, except that the input of an element-wise export may be exactly `out`.
#[repr(C)]
pub struct Call {
    pub element: Element,
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub a: Argument,
    pub b: Argument,
    pub out: Argument,
    /// One value per channel, for `diff_mask`.
    pub thresholds: Argument,
}

/// The type of the inputs.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "only JavaScript makes these")]
pub enum Element {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
}

/// An image, or the values that every pixel has.
#[repr(C)]
pub struct Argument {
    start: *mut u8,
    /// In bytes.
    stride: usize,
    /// How many values lie at `start`, or 0 for an image.
    values: usize,
}

impl Argument {
    /// Empty for an image.
    pub unsafe fn values<T>(&self) -> &[T] {
        // SAFETY: the contract of `Call`.
        unsafe { slice::from_raw_parts(self.start.cast(), self.values) }
    }
}

impl Call {
    fn layout<T>(&self, argument: &Argument, channels: usize) -> Layout {
        Layout::new(self.width, self.height)
            .with_channels(channels)
            .with_stride(argument.stride / size_of::<T>())
    }

    pub unsafe fn view<T>(&self, image: &Argument, channels: usize) -> Result<View<'_, T>, Error> {
        let layout = self.layout::<T>(image, channels);
        // SAFETY: the contract of `Call`.
        let data = unsafe { slice::from_raw_parts(image.start.cast(), layout.required_len()?) };
        View::new(data, layout)
    }

    /// To be called once.
    pub unsafe fn destination<T>(&self, channels: usize) -> Result<ViewMut<'_, T>, Error> {
        let layout = self.layout::<T>(&self.out, channels);
        let len = layout.required_len()?;
        // SAFETY: the contract of `Call`. An input that is `out` becomes `InPlace`, not a view.
        let data = unsafe { slice::from_raw_parts_mut(self.out.start.cast(), len) };
        ViewMut::new(data, layout)
    }

    /// An image, a scalar, or the destination itself.
    #[inline(never)]
    pub unsafe fn operand<'a, T>(&'a self, input: &'a Argument) -> Result<AnyOperand<'a, T>, Error>
    where
        T: Copy + Into<AnyOperand<'a, T>>,
    {
        // SAFETY: the contract of `Call`.
        Ok(match unsafe { input.values::<T>() } {
            &[value] => value.into(),
            _ if input.start == self.out.start => InPlace.into(),
            // SAFETY: likewise.
            _ => unsafe { self.view(input, self.channels) }?.into(),
        })
    }

    /// An [operand](Self::operand), or one value per channel.
    pub unsafe fn lanes<'a, T>(&'a self, input: &'a Argument) -> Result<AnyOperand<'a, T>, Error>
    where
        T: Lane + Into<AnyOperand<'a, T>>,
    {
        // SAFETY: passed on from the caller.
        unsafe {
            match input.values() {
                values @ [_, _, ..] => Ok(PerChannel(values).into()),
                _ => self.operand(input),
            }
        }
    }
}

/// Calls a function that is generic over the lane type, with that of `call`.
macro_rules! by_lane {
    ($call:ident, $function:ident) => {
        match $call.element {
            Element::U8 => $function::<u8>($call),
            Element::I8 => $function::<i8>($call),
            Element::U16 => $function::<u16>($call),
            Element::I16 => $function::<i16>($call),
            Element::U32 | Element::I32 => None,
        }
    };
}
pub(crate) use by_lane;
