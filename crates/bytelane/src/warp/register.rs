//! A register, and the operations that keep each lane in its place.

use core::marker::PhantomData;
use core::{fmt, ops};

use super::Warp;
use crate::isa::{Isa, Primitives};
use crate::lane::Element;

/// The bits of a register of `W`.
pub(crate) type Bits<W> = <<W as super::sealed::Warp>::Isa as Primitives>::V;

/// As many lanes of `T` as one register of the back end `W` holds, in memory order.
///
/// Make one with [`Warp::splat`] or [`Warp::load`]. The methods that [`lanes`](crate::lanes) also
/// has mean the same here. `&`, `|`, `^`, `!`, `<<` and `>>` work too. Nothing panics.
#[derive(Clone, Copy)]
#[must_use]
pub struct Register<W: Warp, T: Element> {
    pub(crate) bits: Bits<W>,
    pub(crate) warp: W,
    lanes: PhantomData<T>,
}

/// Declares the method of each row of the table.
macro_rules! methods {
    ($(
        $name:ident, $assign:ident($a:ident $(, $b:ident)?) -> $output:ident: $doc:literal,
        example: $($operand:expr),+ => $result:expr, kernel: $kernel:ident on $lane:ident $($swapped:ident)?,
        formula: |$isa:ident| $formula:expr;
    )*) => {$(
        #[doc = concat!($doc, " Here a is `self`.")]
        #[inline(always)]
        #[allow(clippy::should_implement_trait, reason = "`not` does, and this needs no import")]
        pub fn $name(self $(, $b: Self)?) -> Register<W, methods!($output)> {
            let ($isa, $a) = (self.isa(), self.bits);
            $(let $b = $b.bits;)?
            self.with($formula)
        }
    )*};
    (Same) => { T };
    (Unsigned) => { T::AsUnsigned };
}

impl<W: Warp, T: Element> Register<W, T> {
    #[inline(always)]
    pub(crate) fn new(warp: W, bits: Bits<W>) -> Self {
        Self {
            bits,
            warp,
            lanes: PhantomData,
        }
    }

    #[inline(always)]
    pub(crate) fn with<U: Element>(self, bits: Bits<W>) -> Register<W, U> {
        Register::new(self.warp, bits)
    }

    #[inline(always)]
    pub(crate) fn isa(self) -> W::Isa {
        self.warp.isa()
    }

    /// The warp that this belongs to, for a helper that needs constants.
    #[inline(always)]
    pub fn warp(self) -> W {
        self.warp
    }

    /// Writes as many lanes as fit to the front of `out`.
    #[inline(always)]
    pub fn store(self, out: &mut [T]) {
        self.isa().store_front(out, self.bits);
    }

    /// Writes the register at index `at` of `out`, which must hold all of it. It is the counterpart
    /// of [`load_whole`](Warp::load_whole), and where that gives zeros it writes nothing.
    #[inline(always)]
    #[track_caller]
    pub fn store_whole(self, out: &mut [T], at: usize) {
        let len = out.len();
        let whole = out.get_mut(at..at.wrapping_add(self.warp.lanes::<T>()));
        debug_assert!(
            whole.is_some(),
            "a register at {at} is not within {len} elements"
        );
        if let Some(whole) = whole {
            self.store(whole);
        }
    }

    /// The same bytes as lanes of another type, as a cast of memory would give them.
    #[inline(always)]
    pub fn reinterpret<U: Element>(self) -> Register<W, U> {
        self.with(self.bits)
    }

    operation_table!(methods);

    /// `self << count`. A count of the lane's width or more gives 0, as on a GPU.
    #[inline(always)]
    pub fn shift_left(self, count: u32) -> Self {
        let shifted = self.isa().shl::<T>(self.bits, count.min(T::LANE_BITS - 1));
        self.with::<T>(shifted).unless(count >= T::LANE_BITS)
    }

    /// `self >> count`, which keeps the sign of a signed `T`. A count of the lane's width or more
    /// gives 0, or -1 for a negative lane.
    #[inline(always)]
    pub fn shift_right(self, count: u32) -> Self {
        let shifted = self.isa().shr::<T>(self.bits, count.min(T::LANE_BITS - 1));
        self.with::<T>(shifted)
            .unless(count >= T::LANE_BITS && !T::SIGNED)
    }

    /// Zeros if `clears`. A mask is worked out before a loop, where a branch would stay in it.
    #[inline(always)]
    fn unless(self, clears: bool) -> Self {
        self & self.with(self.isa().splat(u32::from(clears).wrapping_sub(1)))
    }

    /// The lanes of `chosen` where this one is not zero, and those of `other` elsewhere.
    #[inline(always)]
    pub fn select<U: Element<AsUnsigned = T::AsUnsigned>>(
        self,
        chosen: Register<W, U>,
        other: Register<W, U>,
    ) -> Register<W, U> {
        let isa = self.isa();
        self.with(isa.select(isa.eq::<T>(self.bits, isa.zero()), other.bits, chosen.bits))
    }

    /// The bits of `chosen` where this one's are set, and those of `other` elsewhere. After a
    /// `cmp_` method it equals [`select`](Self::select), and saves a comparison on a microcontroller.
    #[inline(always)]
    pub fn select_bits<U: Element<AsUnsigned = T::AsUnsigned>>(
        self,
        chosen: Register<W, U>,
        other: Register<W, U>,
    ) -> Register<W, U> {
        other ^ (self.reinterpret() & (chosen ^ other))
    }
}

macro_rules! operators {
    ($($operator:ident::$function:ident($other:ty) = $method:ident;)*) => {$(
        impl<W: Warp, T: Element> ops::$operator<$other> for Register<W, T> {
            type Output = Self;

            #[inline(always)]
            fn $function(self, other: $other) -> Self {
                self.$method(other)
            }
        }
    )*};
}

operators! {
    BitAnd::bitand(Self) = and;
    BitOr::bitor(Self) = or;
    BitXor::bitxor(Self) = xor;
    Shl::shl(u32) = shift_left;
    Shr::shr(u32) = shift_right;
}

impl<W: Warp, T: Element> ops::Not for Register<W, T> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::not(self)
    }
}

impl<W: Warp, T: Element> fmt::Debug for Register<W, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = [self.bits];
        let lanes = bytemuck::cast_slice::<_, T>(&bits).iter();
        f.debug_list()
            .entries(lanes.map(|lane| lane.exact_value()))
            .finish()
    }
}
