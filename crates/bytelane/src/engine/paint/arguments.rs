//! What [`paint`](crate::mask::paint) takes: a coverage and a colour.

use crate::Src;
use crate::image::{Buffer, PackedMask};
use crate::vision::filter::mix::{Fields, mix_rgb565};

/// How much of each pixel [`paint`](crate::mask::paint) covers. Sealed.
///
/// | Coverage | A pixel's alpha |
/// |---|---|
/// | `128` | That number, everywhere |
/// | `&slice`, `&view` | Its byte in any [`Src`] |
/// | `&`[`PackedMask`] | Its 1, 2, 4 or 8 bits, times 255, 85, 17 or 1 |
pub trait Coverage: sealed::Coverage {}

/// What [`paint`](crate::mask::paint) paints an image of `T` with, which also says what its pixels
/// are. Sealed.
///
/// | Colour | Pixels |
/// |---|---|
/// | `&[255, 128, 0]` | As many channels of `u8`, from 1 to 4 |
/// | [`Rgb565`], [`Rgb565Be`], or a `&`[`Ramp`] of either | One `u16`, or two channels of `u8` |
/// | [`Argb8888`] | One `u32` |
#[diagnostic::on_unimplemented(
    note = "write `Rgb565(colour)` for pixels of `u16`, `Argb8888(colour)` for `u32`, and `&[r, g, b]` for bytes"
)]
pub trait Colour<T>: sealed::Colour<T> {}

/// A colour with 5 bits of red at the top, 6 of green and 5 of blue, for pixels that are native `u16`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb565(pub u16);

/// The same colour for pixels that lie in memory with the high byte first, as SPI displays take them.
/// The number itself is not swapped: red is `0xF800`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb565Be(pub u16);

/// A colour for pixels that are a `u32` of four 8-bit channels, in any order. All four are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Argb8888(pub u32);

/// A colour with its 256 mixes over one background, in 512 bytes.
///
/// It paints exactly as the colour does, over anything. On a microcontroller it is quicker wherever a
/// pixel is that background, which pays most for masks of 8 bits.
///
/// ```
/// use bytelane::mask::{self, Ramp, Rgb565};
///
/// static WHITE_ON_BLACK: Ramp<Rgb565> = Rgb565(0xFFFF).over(0);
/// let mut pixels = [0u16, 0x3006];
/// mask::paint(&mut pixels, &[128, 128], &WHITE_ON_BLACK)?;
/// assert_eq!(pixels, [0x8410, 0x9C13]);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Ramp<C> {
    /// As they lie in memory. The first is the background, and the last the colour.
    pixels: [u16; 256],
    order: core::marker::PhantomData<C>,
}

#[derive(Clone, Copy)]
pub enum Alphas<'a> {
    Even(u32),
    Bytes(Buffer),
    Packed(&'a PackedMask<'a>),
}

/// A colour with its type erased.
#[derive(Clone, Copy)]
pub struct Ink<'a> {
    /// The pixel's bytes in memory, the first of them lowest.
    pub pixel: u32,
    /// How many those are, which is not yet checked.
    pub bytes: usize,
    pub fields: Fields,
    pub ramp: Option<&'a [u16; 256]>,
}

pub mod sealed {
    pub trait Coverage {
        fn alphas(&self) -> super::Alphas<'_>;
    }

    pub trait Colour<T> {
        fn ink(&self) -> super::Ink<'_>;
    }
}

impl Coverage for u8 {}
impl sealed::Coverage for u8 {
    #[inline(always)]
    fn alphas(&self) -> Alphas<'_> {
        Alphas::Even((*self).into())
    }
}

impl<S: Src<u8> + ?Sized> Coverage for &S {}
impl<S: Src<u8> + ?Sized> sealed::Coverage for &S {
    #[inline(always)]
    fn alphas(&self) -> Alphas<'_> {
        Alphas::Bytes(S::buffer(self))
    }
}

impl Coverage for &PackedMask<'_> {}
impl sealed::Coverage for &PackedMask<'_> {
    #[inline(always)]
    fn alphas(&self) -> Alphas<'_> {
        Alphas::Packed(self)
    }
}

impl<S: AsRef<[u8]> + ?Sized> Colour<u8> for &S {}
impl<S: AsRef<[u8]> + ?Sized> sealed::Colour<u8> for &S {
    #[inline(always)]
    fn ink(&self) -> Ink<'_> {
        let channels = S::as_ref(self);
        // SAFETY: a reference is valid to read. Joined into one, the reads might be unaligned.
        let read = |byte: &u8| unsafe { core::ptr::read_volatile(byte) };
        let byte = |i: usize| channels.get(i).map_or(0, read);
        Ink {
            pixel: u32::from_le_bytes([byte(0), byte(1), byte(2), byte(3)]),
            bytes: channels.len(),
            fields: Fields::Bytes,
            ramp: None,
        }
    }
}

impl Colour<u32> for Argb8888 {}
impl sealed::Colour<u32> for Argb8888 {
    #[inline(always)]
    fn ink(&self) -> Ink<'_> {
        Ink {
            pixel: self.0.to_le(),
            bytes: 4,
            fields: Fields::Bytes,
            ramp: None,
        }
    }
}

#[inline(always)]
const fn stored(pixel: u16, fields: Fields) -> u16 {
    match fields {
        Fields::Swapped565 => pixel.swap_bytes(),
        _ => pixel,
    }
}

#[inline(always)]
fn rgb565_ink(pixel: u16, fields: Fields, ramp: Option<&[u16; 256]>) -> Ink<'_> {
    Ink {
        pixel: pixel.to_le().into(),
        bytes: 2,
        fields,
        ramp,
    }
}

#[inline(always)]
const fn mix_at(alpha: usize, colour: u16, background: u16, fields: Fields) -> u16 {
    stored(
        mix_rgb565(background as u32, colour as u32, alpha as u32),
        fields,
    )
}

macro_rules! rgb565_colours {
    ($($Colour:ident: $fields:expr),*) => {$(
        impl $Colour {
            /// Prepares to paint this colour over `background`, which is written as the colour is.
            #[inline]
            #[must_use]
            pub const fn over(self, background: u16) -> Ramp<Self> {
                let (mut pixels, mut alpha) = ([0; 256], 0);
                while alpha < 256 {
                    pixels[alpha] = mix_at(alpha, self.0, background, $fields);
                    alpha += 1;
                }
                Ramp { pixels, order: core::marker::PhantomData }
            }
        }

        impl Ramp<$Colour> {
            /// Makes this `colour.over(background)` in place, which takes no room on the stack.
            #[inline]
            pub fn set(&mut self, colour: $Colour, background: u16) {
                for (alpha, pixel) in self.pixels.iter_mut().enumerate() {
                    crate::isa::keep_rolled();
                    *pixel = mix_at(alpha, colour.0, background, $fields);
                }
            }
        }
        rgb565_colours!($Colour, $fields, u8);
        rgb565_colours!($Colour, $fields, u16);
    )*};
    ($Colour:ident, $fields:expr, $T:ty) => {
        impl Colour<$T> for $Colour {}
        impl sealed::Colour<$T> for $Colour {
            #[inline(always)]
            fn ink(&self) -> Ink<'_> {
                rgb565_ink(stored(self.0, $fields), $fields, None)
            }
        }

        impl Colour<$T> for &Ramp<$Colour> {}
        impl sealed::Colour<$T> for &Ramp<$Colour> {
            #[inline(always)]
            fn ink(&self) -> Ink<'_> {
                rgb565_ink(self.pixels[255], $fields, Some(&self.pixels))
            }
        }
    };
}
rgb565_colours!(Rgb565: Fields::Rgb565, Rgb565Be: Fields::RGB565_BE);
