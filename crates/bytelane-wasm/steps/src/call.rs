//! How the package describes one bulk call. `web/src/tiles.ts` writes these structures.

use core::cell::Cell;
use core::slice;

use bytelane::mask::PackedMask;
use bytelane::{AnyOperand, Error, InPlace, Lane, Layout, PerChannel, View, ViewMut};

/// What a bulk export returns if the core refuses the call. Otherwise it returns its count or sum,
/// or 0.
pub const REFUSED: f64 = -1.0;

/// Up to three inputs and a destination, of one size unless the export says otherwise.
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
    /// The third input of those exports that have one. Its start is null if it is left out.
    pub mask: Argument,
    /// Numbers whose meaning each export states.
    pub parameters: [u32; 2],
    /// Where an export leaves what one `f64` cannot hold.
    pub results: Cell<[u32; 4]>,
}

/// The type of the inputs.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq)]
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
    pub fn is_given(&self) -> bool {
        !self.start.is_null()
    }

    /// Empty for an image.
    pub unsafe fn values<T>(&self) -> &[T] {
        // SAFETY: the contract of `Call`.
        unsafe { slice::from_raw_parts(self.start.cast(), self.values) }
    }
}

impl Call {
    fn layout<T>(&self, argument: &Argument, channels: usize, scale: usize) -> Layout {
        Layout::new(self.width * scale, self.height * scale)
            .with_channels(channels)
            .with_stride(argument.stride / size_of::<T>())
    }

    pub unsafe fn view<T>(&self, image: &Argument, channels: usize) -> Result<View<'_, T>, Error> {
        // SAFETY: the contract of `Call`.
        unsafe { self.scaled_view(image, channels, 1) }
    }

    /// An input that has `scale` times the call's width and height.
    #[inline(never)]
    pub unsafe fn scaled_view<T>(
        &self,
        image: &Argument,
        channels: usize,
        scale: usize,
    ) -> Result<View<'_, T>, Error> {
        let layout = self.layout::<T>(image, channels, scale);
        // SAFETY: the contract of `Call`.
        let data = unsafe { slice::from_raw_parts(image.start.cast(), layout.required_len()?) };
        View::new(data, layout)
    }

    /// The `mask`, whose pixels have `bits` and start after `skipped` others in each row.
    #[inline(never)]
    pub unsafe fn packed_mask(&self, bits: usize, skipped: usize) -> Result<PackedMask<'_>, Error> {
        let (width, height, stride) = (self.width, self.height, self.mask.stride);
        let len = (height - 1) * stride + (skipped + width).div_ceil(8 / bits.max(1));
        // SAFETY: the contract of `Call`, and the package makes no call without a pixel.
        let data = unsafe { slice::from_raw_parts(self.mask.start, len) };
        PackedMask::with_byte_stride(data, bits, skipped + width, height, stride)?
            .crop(skipped, 0, width, height)
    }

    /// Whether `input` is the destination itself.
    pub fn is_out(&self, input: &Argument) -> bool {
        input.start == self.out.start
    }

    /// To be called once.
    pub unsafe fn destination<T>(&self, channels: usize) -> Result<ViewMut<'_, T>, Error> {
        // SAFETY: the contract of `Call`. An input that is `out` becomes `InPlace`, not a view.
        unsafe { self.writable(&self.out, channels) }
    }

    /// No other view of `image` may be in use meanwhile.
    #[inline(never)]
    pub unsafe fn writable<T>(
        &self,
        image: &Argument,
        channels: usize,
    ) -> Result<ViewMut<'_, T>, Error> {
        let layout = self.layout::<T>(image, channels, 1);
        // SAFETY: the contract of `Call`, and this function's.
        let data = unsafe { slice::from_raw_parts_mut(image.start.cast(), layout.required_len()?) };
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
            _ if self.is_out(input) => InPlace.into(),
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

/// Defines a bulk export, whose body may rely on the contract of [`Call`], and gives `Some` if the
/// core took the call.
#[macro_export]
macro_rules! bulk_export {
    ($(#[$doc:meta])* unsafe fn $name:ident($call:ident) $body:block) => {
        $(#[$doc])*
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub unsafe fn $name(call: *const $crate::call::Call) -> f64 {
            #[allow(unsafe_op_in_unsafe_fn, reason = "the body rests on that contract alone")]
            unsafe fn run($call: &$crate::call::Call) -> Option<()> $body
            // SAFETY: likewise.
            unsafe { run(&*call) }.map_or($crate::call::REFUSED, |()| 0.0)
        }
    };
}
pub use bulk_export;

/// Calls a function that is generic over the lane type, with that of `call`.
#[macro_export]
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
pub use by_lane;
