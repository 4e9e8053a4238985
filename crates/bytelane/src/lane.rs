//! The element types: four kinds of lane, and the two integers that are divided.

use crate::arithmetic::swar::{self, Swar};

/// An element that [`lanes`](crate::lanes) works on: `u8`, `i8`, `u16` or `i16`. Sealed.
pub trait Lane: sealed::Lane {
    /// The unsigned type of the same width, which distances and comparisons give.
    type Unsigned: Lane<Unsigned = Self::Unsigned>;
}

/// The lanes that [`dot`](crate::lanes::dot) multiplies by `B`: bytes by bytes of either sign, and
/// `i16` by `i16`.
pub trait DotWith<B: Lane>: Lane {}

impl DotWith<u8> for u8 {}
impl DotWith<i8> for u8 {}
impl DotWith<u8> for i8 {}
impl DotWith<i8> for i8 {}
impl DotWith<i16> for i16 {}

/// An element that [`div`](crate::div) works on: `u32` or `i32`. Sealed.
pub trait Integer: sealed::Integer {}

/// What a [`Register`](crate::warp::Register) holds: `u8`, `i8`, `u16`, `i16`, `u32` or `i32`.
/// Sealed.
#[diagnostic::on_unimplemented(
    message = "a register cannot hold `{Self}`",
    note = "its lanes are `u8`, `i8`, `u16`, `i16`, `u32` or `i32`; for `f32` use `warp::Floats`, and keep a `u64` as two `u32`s"
)]
pub trait Element: sealed::Element {
    /// The unsigned type of the same width, which distances and comparisons give.
    type AsUnsigned: Element<AsUnsigned = Self::AsUnsigned>;
    /// What sums are given in: `u64` or `i64`.
    type ExactSum: sealed::Total;
}

/// An [`Element`] that has a type of twice its width: `u8`, `i8`, `u16` or `i16`. Sealed.
#[diagnostic::on_unimplemented(
    message = "lanes of `{Self}` have no type of twice their width",
    note = "to read 32-bit lanes as bytes, write `.reinterpret::<u8>()` first"
)]
pub trait Widen: Element + sealed::Packed {
    /// Twice the width, with the same sign.
    type Doubled: Element;
}

/// An element type as a value, for back ends to match on.
#[derive(Clone, Copy)]
pub enum Kind {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
}

/// A [`Kind`] without its sign.
#[derive(Clone, Copy)]
pub enum Width {
    Bytes,
    Halves,
    Words,
}

/// The [`Width`] of a [`Lane`], several of which are packed in a word.
#[derive(Clone, Copy)]
pub enum Packing {
    Bytes,
    Halves,
}

pub mod sealed {
    use super::{Kind, Packing, Swar, Width, swar};

    pub trait Element: bytemuck::Pod {
        const KIND: Kind;
        const SIGNED: bool = matches!(Self::KIND, Kind::I8 | Kind::I16 | Kind::I32);
        const WIDTH: Width = match Self::KIND {
            Kind::U8 | Kind::I8 => Width::Bytes,
            Kind::U16 | Kind::I16 => Width::Halves,
            Kind::U32 | Kind::I32 => Width::Words,
        };
        const LANE_BITS: u32 = 8 * size_of::<Self>() as u32;
        /// Every bit of the least significant lane.
        const ONE_LANE: u32 = u32::MAX >> (32 - Self::LANE_BITS);
        /// The bottom bit of every lane in 32 bits.
        const LOW_BITS: u32 = u32::MAX / Self::ONE_LANE;
        /// The top bit of every lane in 32 bits.
        const HIGH_BITS: u32 = Self::LOW_BITS << (Self::LANE_BITS - 1);
        const SWAR: Swar = match Self::KIND {
            Kind::U8 => swar::U8,
            Kind::I8 => swar::S8,
            Kind::U16 => swar::U16,
            Kind::I16 => swar::S16,
            Kind::U32 => swar::U32,
            Kind::I32 => swar::S32,
        };

        /// 0, 1, 2 and so on, for the lanes of the largest register.
        const INDICES: &'static [Self; 128];

        /// A word with the lowest lane of `word` in each of its lanes.
        #[inline(always)]
        fn in_every_lane(word: u32) -> u32 {
            (word & Self::ONE_LANE) * Self::LOW_BITS
        }

        /// The value, extended by its sign to 32 bits.
        fn to_word(self) -> u32;
        /// The least significant bits of `word`.
        fn from_word(word: u32) -> Self;

        #[inline(always)]
        fn exact_value(self) -> i64 {
            if Self::SIGNED {
                self.to_word().cast_signed().into()
            } else {
                self.to_word().into()
            }
        }
    }

    pub trait Total: Copy {
        /// Takes the bits of a sum that has wrapped in 64 bits.
        fn from_bits(bits: u64) -> Self;
    }

    pub trait Integer: super::Element {}

    pub trait Packed {
        const PACKING: Packing;
    }

    pub trait Lane: super::Widen {}
}

macro_rules! elements {
    ($($element:ty: $kind:ident, $unsigned:ty, $total:ty;)*) => {$(
        impl sealed::Element for $element {
            const KIND: Kind = Kind::$kind;
            const INDICES: &'static [Self; 128] = &{
                let (mut indices, mut i) = ([0; 128], 0);
                while i < 128 {
                    indices[i] = i as Self;
                    i += 1;
                }
                indices
            };

            #[inline(always)]
            fn to_word(self) -> u32 {
                self as u32
            }

            #[inline(always)]
            fn from_word(word: u32) -> Self {
                word as Self
            }
        }

        impl Element for $element {
            type AsUnsigned = $unsigned;
            type ExactSum = $total;
        }
    )*};
}

elements! {
    u8: U8, u8, u64;
    i8: I8, u8, i64;
    u16: U16, u16, u64;
    i16: I16, u16, i64;
    u32: U32, u32, u64;
    i32: I32, u32, i64;
}

macro_rules! lane_types {
    ($($lane:ty: $packing:ident, $unsigned:ty, $wide:ty;)*) => {$(
        impl sealed::Lane for $lane {}

        impl sealed::Packed for $lane {
            const PACKING: Packing = Packing::$packing;
        }

        impl Lane for $lane {
            type Unsigned = $unsigned;
        }

        impl Widen for $lane {
            type Doubled = $wide;
        }
    )*};
}

lane_types! {
    u8: Bytes, u8, u16;
    i8: Bytes, u8, i16;
    u16: Halves, u16, u32;
    i16: Halves, u16, i32;
}

impl Integer for u32 {}
impl sealed::Integer for u32 {}

impl Integer for i32 {}
impl sealed::Integer for i32 {}

impl sealed::Total for u64 {
    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits
    }
}

impl sealed::Total for i64 {
    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits.cast_signed()
    }
}
