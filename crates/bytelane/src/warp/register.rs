//! A register, and the operations that keep each lane in its place.

use core::fmt;
use core::marker::PhantomData;

use super::{Lanes, Warp};
use crate::isa::{Isa, Primitives};
use crate::lane::Element;

/// The bits of a register of `W`.
pub(crate) type Bits<W> = <<W as super::sealed::Warp>::Isa as Primitives>::V;

/// As many lanes of `T` as one register of the back end `W` holds, in memory order.
///
/// Make one with [`Warp::splat`] or [`Warp::load`]. The methods that [`lanes`](crate::lanes) also
/// has mean the same here. `+`, `-` and `*` wrap, as in CUDA, and the bitwise operators and shifts
/// work too. A second operand may be a plain number. Nothing panics.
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
        pub fn $name(self $(, $b: impl Lanes<W, T>)?) -> Register<W, methods!($output)> {
            let ($isa, $a) = (self.isa(), self.bits);
            $(let $b = $b.in_lanes(self.warp).bits;)?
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

    /// The number of lanes.
    pub const LANES: usize = W::BYTES / size_of::<T>();

    /// The bits as the platform's own type, such as `__m256i` or `uint8x16_t`, if `V` has this
    /// register's size. On x86, 32 bytes mean that the processor has AVX2, and 64 that it has AVX-512.
    /// The test costs nothing at run time. [`Warp::from_raw`] is the way back.
    ///
    /// ```
    /// let reversed = bytelane::launch!(|w| {
    ///     let counting = w.warp32().lane_index::<u32>();
    ///     let mut words: [u32; 32] = counting.to_raw()?;
    ///     words.reverse();
    ///     Some(counting.warp().from_raw::<u32, _>(words)?.first())
    /// });
    /// assert_eq!(reversed, Some(31));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn to_raw<V: bytemuck::Pod>(self) -> Option<V> {
        bytemuck::try_cast(self.bits).ok()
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
        let whole = crate::isa::fetch::whole_mut(out, at, Self::LANES);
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

    /// The number of bits that are set in each lane.
    #[inline(always)]
    pub fn count_ones(self) -> Register<W, T::AsUnsigned> {
        self.with(self.isa().count_ones::<T>(self.bits))
    }

    /// The number of clear bits above each lane's highest set one.
    #[inline(always)]
    pub fn leading_zeros(self) -> Register<W, T::AsUnsigned> {
        self.with(self.isa().leading_zeros::<T>(self.bits))
    }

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
        self & self.with::<T>(self.isa().splat(u32::from(clears).wrapping_sub(1)))
    }

    /// The lanes of `chosen` where this one is not zero, and those of `other` elsewhere.
    #[inline(always)]
    pub fn select<U: Element<AsUnsigned = T::AsUnsigned>>(
        self,
        chosen: impl Lanes<W, U>,
        other: impl Lanes<W, U>,
    ) -> Register<W, U> {
        let (chosen, other) = (chosen.in_lanes(self.warp), other.in_lanes(self.warp));
        let isa = self.isa();
        self.with(isa.select(isa.eq::<T>(self.bits, isa.zero()), other.bits, chosen.bits))
    }

    /// The bits of `chosen` where this one's are set, and those of `other` elsewhere. After a
    /// `cmp_` method it equals [`select`](Self::select), and saves a comparison on a microcontroller.
    #[inline(always)]
    pub fn select_bits<U: Element<AsUnsigned = T::AsUnsigned>>(
        self,
        chosen: impl Lanes<W, U>,
        other: impl Lanes<W, U>,
    ) -> Register<W, U> {
        let (chosen, other) = (chosen.in_lanes(self.warp), other.in_lanes(self.warp));
        other ^ (self.reinterpret::<U>() & (chosen ^ other))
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
