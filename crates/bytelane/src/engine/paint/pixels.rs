//! The kinds of pixel that are painted without vectors.
//!
//! A pixel or a word is held as its bytes in memory, with the first of them lowest.

use super::veil::{ByteVeil, Rgb565Veil, Veil};
use crate::engine::each;
use crate::isa::{opaque, read_bytes, write_bytes};
use crate::vision::filter::mix::{mix_byte, mix_rgb565};

/// Reads a pixel of up to 4 `BYTES`, with one access if it is `WHOLE`. The compiler may not join that
/// with another.
///
/// # Safety
///
/// It must be readable, and if `WHOLE` be an aligned `u8`, `u16` or `u32`.
#[inline(always)]
pub unsafe fn read<const BYTES: usize, const WHOLE: bool>(at: *const u8) -> u32 {
    // SAFETY: it is.
    unsafe {
        match BYTES {
            2 if WHOLE => u16::from_le(at.cast::<u16>().read_volatile()).into(),
            4 if WHOLE => u32::from_le(at.cast::<u32>().read()),
            _ => {
                let bytes = read_bytes::<BYTES>(at);
                u32::from_le_bytes(each(|i| if i < BYTES { bytes[i] } else { 0 }))
            }
        }
    }
}

/// The counterpart of [`read`].
///
/// # Safety
///
/// As there, and it must be writable.
#[inline(always)]
pub unsafe fn write<const BYTES: usize, const WHOLE: bool>(at: *mut u8, pixel: u32) {
    // SAFETY: it is.
    unsafe {
        match BYTES {
            2 if WHOLE => at.cast::<u16>().write_volatile((pixel as u16).to_le()),
            4 if WHOLE => at.cast::<u32>().write_volatile(pixel.to_le()),
            _ => write_bytes::<BYTES>(at, each(|i| (pixel >> (8 * i)) as u8)),
        }
    }
}

/// A constant of a loop, which the compiler would otherwise work out again in each round.
#[inline(always)]
pub fn kept(value: u32) -> u32 {
    opaque(value as usize) as u32
}

pub trait Pixel: Copy {
    type Veil: Veil;

    const BYTES: usize;
    /// Whether it is one aligned integer.
    const IS_WHOLE: bool;
    /// Whether a look in a table is much cheaper than [`mix`](Self::mix).
    const IS_DEAR: bool;

    /// # Safety
    ///
    /// `at` must be such a pixel, aligned as its elements are.
    unsafe fn read(at: *const u8) -> u32;

    /// # Safety
    ///
    /// As for [`read`](Self::read), and it must be writable.
    unsafe fn write(at: *mut u8, pixel: u32);

    fn mix(under: u32, over: u32, alpha: u32) -> u32;

    /// [`mix`](Self::mix) with a fixed pixel `over` it, at an alpha of 17 times a level.
    #[inline(always)]
    fn by_fifteenths(over: u32) -> impl Fn(u32, u32) -> u32 + Copy {
        #[inline(always)]
        move |under, level| Self::mix(under, over, 17 * level)
    }
}

/// `C` channels of a byte, which are one integer if `WHOLE`.
#[derive(Clone, Copy)]
pub struct Channels<const C: usize, const WHOLE: bool>;

impl<const C: usize, const WHOLE: bool> Pixel for Channels<C, WHOLE> {
    type Veil = ByteVeil;

    const BYTES: usize = C;
    const IS_WHOLE: bool = WHOLE;
    const IS_DEAR: bool = C > 2;

    #[inline(always)]
    unsafe fn read(at: *const u8) -> u32 {
        // SAFETY: the contracts are the same.
        unsafe { read::<C, WHOLE>(at) }
    }

    #[inline(always)]
    unsafe fn write(at: *mut u8, pixel: u32) {
        // SAFETY: the contracts are the same.
        unsafe { write::<C, WHOLE>(at, pixel) }
    }

    #[inline(always)]
    fn mix(under: u32, over: u32, alpha: u32) -> u32 {
        if WHOLE {
            return ByteVeil::new(alpha).of(over).mix(under);
        }
        u32::from_le_bytes(each(
            #[inline(always)]
            |i| match i < C {
                true => mix_byte(under >> (8 * i) & 255, over >> (8 * i) & 255, alpha) as u8,
                false => 0,
            },
        ))
    }
}

/// RGB565 with the `HIGH_FIRST` or not, which is one integer if `WHOLE`.
#[derive(Clone, Copy)]
pub struct Rgb565<const HIGH_FIRST: bool, const WHOLE: bool>;

impl<const HIGH_FIRST: bool, const WHOLE: bool> Rgb565<HIGH_FIRST, WHOLE> {
    #[inline(always)]
    fn in_order(pixel: u32) -> u32 {
        match HIGH_FIRST {
            true => (pixel as u16).swap_bytes().into(),
            false => pixel,
        }
    }
}

impl<const HIGH_FIRST: bool, const WHOLE: bool> Pixel for Rgb565<HIGH_FIRST, WHOLE> {
    type Veil = Rgb565Veil<HIGH_FIRST>;

    const BYTES: usize = 2;
    const IS_WHOLE: bool = WHOLE;
    const IS_DEAR: bool = true;

    #[inline(always)]
    unsafe fn read(at: *const u8) -> u32 {
        // SAFETY: the contracts are the same.
        unsafe { read::<2, WHOLE>(at) }
    }

    #[inline(always)]
    unsafe fn write(at: *mut u8, pixel: u32) {
        // SAFETY: the contracts are the same.
        unsafe { write::<2, WHOLE>(at, pixel) }
    }

    #[inline(always)]
    fn mix(under: u32, over: u32, alpha: u32) -> u32 {
        Self::in_order(mix_rgb565(Self::in_order(under), Self::in_order(over), alpha).into())
    }

    /// With green moved to the upper half, all three fields have room for one product.
    #[inline(always)]
    fn by_fifteenths(over: u32) -> impl Fn(u32, u32) -> u32 + Copy {
        let fields = kept(0x07E0_F81F);
        let spread =
            move |pixel: u32| (Self::in_order(pixel) << 16 | Self::in_order(pixel)) & fields;
        let (over, whole) = (
            kept(spread(over)),
            kept(spread(over) * 15 + (8 << 21 | 8 << 11 | 8)),
        );
        #[inline(always)]
        move |under, level| {
            let sum = over
                .wrapping_sub(spread(under))
                .wrapping_mul(level.wrapping_sub(15))
                .wrapping_add(whole);
            // A fifteenth of a number is a sixteenth of itself and that fifteenth. Three rounds settle it.
            let round = |guess: u32| (sum + guess) >> 4 & fields;
            let mixed = round(round(round(0)));
            Self::in_order(mixed >> 16 | mixed)
        }
    }
}
