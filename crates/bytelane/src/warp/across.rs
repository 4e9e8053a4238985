//! The operations of a register that change its lanes' width, move them, or combine them.

use super::{Lanes, Register, Warp};
use crate::isa::{Isa, Primitives};
use crate::lane::sealed::{Element as _, Total};
use crate::lane::{Element, Widen, Width};

/// Widths.
impl<W: Warp, T: Widen> Register<W, T> {
    /// The first half of the lanes and the second half, at twice the width.
    #[inline(always)]
    pub fn widen(self) -> [Register<W, T::Doubled>; 2] {
        self.with_pair(self.isa().widen::<T>(self.bits))
    }

    /// Lanes 0, 2, 4 and so on, at twice the width. With [`odd`](Self::odd) it is the cheaper way
    /// to widen, since no lane moves.
    #[inline(always)]
    pub fn even(self) -> Register<W, T::Doubled> {
        self.with(self.isa().even::<T>(self.bits))
    }

    /// Lanes 1, 3, 5 and so on, at twice the width.
    #[inline(always)]
    pub fn odd(self) -> Register<W, T::Doubled> {
        self.with(self.isa().odd::<T>(self.bits))
    }

    /// Undoes [`even`](Self::even) and [`odd`](Self::odd), keeping the lower half of each lane.
    #[inline(always)]
    pub fn from_even_odd(even: Register<W, T::Doubled>, odd: Register<W, T::Doubled>) -> Self {
        let (lower, upper) = if cfg!(target_endian = "big") {
            (odd, even)
        } else {
            (even, odd)
        };
        let lower = lower & lower.warp.splat(T::Doubled::from_word(T::ONE_LANE));
        (lower | upper << T::LANE_BITS).reinterpret()
    }

    /// `sums` plus the [even](Self::even) lanes, or if `ODD` the odd ones, wrapping. With Arm's DSP
    /// extension that is one instruction.
    #[inline(always)]
    pub fn add_alternate_to<const ODD: bool>(
        self,
        sums: Register<W, T::Doubled>,
    ) -> Register<W, T::Doubled> {
        self.with(self.isa().add_alternate::<T, ODD>(sums.bits, self.bits))
    }

    /// [`even`](Self::even) plus [`odd`](Self::odd), which cannot overflow.
    #[inline(always)]
    pub fn add_pairs(self) -> Register<W, T::Doubled> {
        self.with(self.isa().add_pairs::<T>(self.bits))
    }
}

/// Moves.
impl<W: Warp, T: Element> Register<W, T> {
    #[inline(always)]
    fn with_pair<U: Element>(self, [first, second]: [super::Bits<W>; 2]) -> [Register<W, U>; 2] {
        [self.with(first), self.with(second)]
    }

    /// These lanes and then those of `next`, each clamped to `U`, which has half the width and
    /// either sign. It undoes [`widen`](Self::widen).
    #[inline(always)]
    pub fn saturating_narrow<U>(self, next: Self) -> Register<W, U>
    where
        U: Widen<Doubled: Element<AsUnsigned = T::AsUnsigned>>,
    {
        let (isa, mut a, mut b) = (self.isa(), self.bits, next.bits);
        if !T::SIGNED {
            (a, b) = (isa.cap_for_pack::<U>(a), isa.cap_for_pack::<U>(b));
        }
        self.with(isa.pack::<U>(a, b))
    }

    /// These lanes and then those of `next`, each cut to its lower half.
    #[inline(always)]
    pub fn wrapping_narrow<U>(self, next: Self) -> Register<W, U>
    where
        U: Widen<Doubled: Element<AsUnsigned = T::AsUnsigned>>,
    {
        let [even, odd] = self.reinterpret::<U>().deinterleave(next.reinterpret());
        if cfg!(target_endian = "big") {
            odd
        } else {
            even
        }
    }

    /// `self[0], other[0], self[1], other[1]` and so on, in two registers.
    #[inline(always)]
    pub fn interleave(self, other: Self) -> [Self; 2] {
        self.with_pair(self.isa().interleave::<T>(self.bits, other.bits))
    }

    /// Of these lanes and then those of `next`, the even ones and the odd ones. It undoes
    /// [`interleave`](Self::interleave).
    #[inline(always)]
    pub fn deinterleave(self, next: Self) -> [Self; 2] {
        self.with_pair(self.isa().deinterleave::<T>(self.bits, next.bits))
    }

    /// Moves lane `i` to `i + 1`, as `__shfl_up_sync` does by 1, and puts `fill` in lane 0.
    #[inline(always)]
    pub fn move_up(self, fill: T) -> Self {
        self.move_up_from(self.warp.splat(fill))
    }

    /// [`move_up`](Self::move_up), filled with the last lane of `previous`.
    #[inline(always)]
    pub fn move_up_from(self, previous: Self) -> Self {
        self.with(self.isa().slide_up::<T>(previous.bits, self.bits))
    }

    /// Moves lane `i + 1` to `i`, as `__shfl_down_sync` does by 1, and puts `fill` in the last lane.
    #[inline(always)]
    pub fn move_down(self, fill: T) -> Self {
        self.move_down_from(self.warp.splat(fill))
    }

    /// [`move_down`](Self::move_down), filled with the first lane of `next`.
    #[inline(always)]
    pub fn move_down_from(self, next: Self) -> Self {
        self.with(self.isa().slide_down::<T>(self.bits, next.bits))
    }
}

/// One answer from all lanes. The zeros that pad a short [`load`](Warp::load) count as lanes.
impl<W: Warp, T: Element> Register<W, T> {
    /// Whether some lane is not zero.
    #[inline(always)]
    #[must_use]
    pub fn any(self) -> bool {
        !self.isa().is_zero(self.bits)
    }

    /// Whether no lane is zero.
    #[inline(always)]
    #[must_use]
    pub fn all(self) -> bool {
        !self.cmp_eq(T::zeroed()).any()
    }

    /// Bit `i` is set if lane `i` is not zero, as in `__ballot_sync`. It does not compile for the 128
    /// bytes of [`warp32`](Warp::warp32).
    #[inline(always)]
    #[must_use]
    pub fn bitmask(self) -> u64 {
        const {
            assert!(
                Self::LANES <= 64,
                "a bitmask has 64 bits: `widen()` the 128 bytes, and take that of each half"
            )
        };
        let (isa, zero) = (self.isa(), self.isa().zero());
        let mask = isa.ne::<T>(self.bits, zero);
        isa.bitmask(match T::WIDTH {
            Width::Bytes => mask,
            Width::Halves => isa.pack::<i8>(mask, zero),
            Width::Words => isa.pack::<i8>(isa.pack::<i16>(mask, zero), zero),
        })
    }

    /// Lane 0.
    #[inline(always)]
    #[must_use]
    pub fn first(self) -> T {
        bytemuck::cast_slice(&[self.bits])[0]
    }

    /// The exact sum of the lanes.
    #[inline(always)]
    #[must_use]
    pub fn sum(self) -> T::ExactSum {
        T::ExactSum::from_bits(self.isa().total::<T>(self.bits).cast_unsigned())
    }

    /// The sum of the lanes, wrapping. For 32-bit lanes it takes half the time of [`sum`](Self::sum).
    #[inline(always)]
    #[must_use]
    pub fn wrapping_sum(self) -> T {
        let isa = self.isa();
        isa.fold::<T>(
            self.bits,
            #[inline(always)]
            |a, b| isa.add::<T>(a, b),
        )
    }

    /// The least lane.
    #[inline(always)]
    #[must_use]
    pub fn least(self) -> T {
        self.isa().least::<T>(self.bits)
    }

    /// The greatest lane.
    #[inline(always)]
    #[must_use]
    pub fn greatest(self) -> T {
        self.isa().greatest::<T>(self.bits)
    }
}

impl<W: Warp> Register<W, u8> {
    /// The first three quarters of the lanes, with a zero after each three: RGB becomes RGB0.
    #[inline(always)]
    pub fn pad_triples(self) -> Self {
        self.with(self.isa().pad_triples(self.bits))
    }

    /// Each lane times that of `weights`, with neighbouring products added and clamped to `i16`.
    /// It is one instruction from AVX2 on.
    #[inline(always)]
    pub fn dot_pairs(self, weights: Register<W, i8>) -> Register<W, i16> {
        self.with(self.isa().dot_pairs(self.bits, weights.bits))
    }

    /// These lanes at an alpha of 0 and those of `over` at 255, rounded to nearest, as in
    /// [`filter::blend`](crate::filter::blend).
    ///
    /// ```
    /// let mixed = bytelane::launch!(|w| w.splat(100u8).blend(200, 51).first());
    /// assert_eq!(mixed, 120);
    /// ```
    #[inline(always)]
    pub fn blend(self, over: impl Lanes<W, u8>, alphas: impl Lanes<W, u8>) -> Self {
        let (over, alphas) = (over.in_lanes(self.warp), alphas.in_lanes(self.warp));
        self.with(self.isa().blend(self.bits, over.bits, alphas.bits))
    }

    /// The entry of `table` that the lower four bits of each lane name.
    #[inline(always)]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        self.with(self.isa().look_up(table, (self & 15).bits))
    }
}

/// Accumulators. All of them wrap.
impl<W: Warp> Register<W, i32> {
    /// Adds to lane `i` the products of lanes `2i` and `2i + 1` of `a` and `b`.
    #[inline(always)]
    pub fn add_dot2(self, a: Register<W, i16>, b: Register<W, i16>) -> Self {
        self.with(self.isa().dot2(self.bits, a.bits, b.bits))
    }

    /// Adds to lane `i` the products of lanes `4i` to `4i + 3` of `a` and `b`, as `__dp4a` does.
    /// Each may be `u8` or `i8`.
    #[inline(always)]
    pub fn add_dot4<A, B>(self, a: Register<W, A>, b: Register<W, B>) -> Self
    where
        A: Widen<AsUnsigned = u8>,
        B: Widen<AsUnsigned = u8>,
    {
        self.with(self.isa().dot4::<A, B>(self.bits, a.bits, b.bits))
    }
}

impl<W: Warp> Register<W, u32> {
    /// Adds the distances between `a` and `b`, wrapping, in the fewest instructions.
    ///
    /// Which lanes take them depends on the back end, so use only the total. One lane takes at most
    /// eight of them. [`vsadu4`](super::vsadu4) keeps a sum for each four bytes.
    #[inline(always)]
    pub fn add_abs_diffs(self, a: Register<W, u8>, b: Register<W, u8>) -> Self {
        self.with(self.isa().sad_anywhere(self.bits, a.bits, b.bits))
    }
}
