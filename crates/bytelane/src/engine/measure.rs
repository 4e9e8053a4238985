//! What each reduction computes: sums that are exact at any length, and extremes.
//!
//! A sum is kept in the lanes of one or two registers, and moved to 64 bits before they overflow.

use core::marker::PhantomData;

use super::walk::Reducer;
use crate::isa::Isa;
use crate::lane::{Element, Lane, Packing, Width};

/// A reduction of `N` inputs, for any instruction set.
pub trait Measure<const N: usize>: Copy {
    type Output;

    /// See `Kernel::TAKES_DOTS`.
    const TAKES_DOTS: bool = false;
    /// The most elements for which the result is sure to fit.
    const MAX_ELEMENTS: u64 = u64::MAX;

    fn start<I: Isa>(self, isa: I) -> impl Reducer<I, N, Output = Self::Output>;
}

/// Something to add up. Zeros in all inputs must add nothing, since they pad a row's end.
pub trait Terms<const N: usize>: Copy {
    /// Whether the sums are those of `Primitives::sad`, and so have its capacity. Others take 2^12
    /// registers, each of which may add up to 2^18 to a signed 32-bit lane.
    const BY_SAD: bool = false;
    const TAKES_DOTS: bool = false;
    const MAX_ELEMENTS: u64 = u64::MAX;

    fn add<I: Isa>(isa: I, sums: [I::V; 2], inputs: [I::V; N]) -> [I::V; 2];
    /// The total, in two's complement.
    fn total<I: Isa>(isa: I, sums: [I::V; 2]) -> u64;
}

impl<T: Terms<N>, const N: usize> Measure<N> for T {
    type Output = u64;

    const TAKES_DOTS: bool = <T as Terms<N>>::TAKES_DOTS;
    const MAX_ELEMENTS: u64 = <T as Terms<N>>::MAX_ELEMENTS;

    #[inline(always)]
    fn start<I: Isa>(self, isa: I) -> impl Reducer<I, N, Output = u64> {
        Total::<I, T>::new(isa)
    }
}

pub struct Total<I: Isa, T> {
    sums: [I::V; 2],
    /// What has been emptied out of `sums`.
    earlier: u64,
    terms: PhantomData<T>,
}

impl<I: Isa, T> Total<I, T> {
    #[inline(always)]
    pub fn new(isa: I) -> Self {
        Self {
            sums: [isa.zero(); 2],
            earlier: 0,
            terms: PhantomData,
        }
    }
}

impl<I: Isa, T: Terms<N>, const N: usize> Reducer<I, N> for Total<I, T> {
    type Output = u64;

    const CAPACITY: usize = if T::BY_SAD { I::SAD_CAPACITY } else { 1 << 12 };

    #[inline(always)]
    fn take(&mut self, isa: I, inputs: [I::V; N], _: I::V) {
        self.sums = T::add(isa, self.sums, inputs);
    }

    #[inline(always)]
    fn empty(&mut self, isa: I) {
        self.earlier = self.earlier.wrapping_add(T::total(isa, self.sums));
        self.sums = [isa.zero(); 2];
    }

    #[inline(always)]
    fn finish(self, isa: I) -> u64 {
        self.earlier.wrapping_add(T::total(isa, self.sums))
    }
}

/// The sum of signed 32-bit lanes.
#[inline(always)]
fn total_of<I: Isa>(isa: I, sums: I::V) -> u64 {
    isa.total::<i32>(sums).cast_unsigned()
}

/// Adds 32-bit lanes of any value. The first sum wraps, and the second is that of the upper halves.
#[inline(always)]
fn add_words<I: Isa, L: Element>(isa: I, [wrapped, upper]: [I::V; 2], words: I::V) -> [I::V; 2] {
    [
        isa.add::<u32>(wrapped, words),
        isa.add::<u32>(
            upper,
            if L::SIGNED {
                isa.shr::<i32>(words, 16)
            } else {
                isa.shr::<u32>(words, 16)
            },
        ),
    ]
}

/// Taking the upper halves from the sum that wrapped leaves that of the lower halves, which fits.
#[inline(always)]
fn total_of_words<I: Isa>(isa: I, [wrapped, upper]: [I::V; 2]) -> u64 {
    let lower = isa.sub::<u32>(wrapped, isa.shl::<u32>(upper, 16));
    (total_of(isa, upper) << 16).wrapping_add(total_of(isa, lower))
}

/// 64 bits hold the products of more bytes than there is memory, but of only 2^32 halves.
const fn max_products(packing: Packing) -> u64 {
    match packing {
        Packing::Bytes => u64::MAX,
        Packing::Halves => 1 << 32,
    }
}

macro_rules! measures {
    ($($(#[$doc:meta])* $name:ident<$($lane:ident),+>;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<$($lane),+>(PhantomData<($($lane,)+)>);

        impl<$($lane),+> $name<$($lane),+> {
            pub const NEW: Self = Self(PhantomData);
        }
    )*};
}

measures! {
    /// The lanes themselves.
    Values<L>;
    /// 1 for each lane that is not zero.
    Nonzeros<L>;
    Distances<L>;
    SquaredDistances<L>;
    /// The products of bytes of either sign, or of `i16`s.
    Products<A, B>;
    /// The least and the greatest lane.
    Extremes<L>;
}

impl<L: Element> Terms<1> for Values<L> {
    #[inline(always)]
    fn add<I: Isa>(isa: I, sums @ [sum, unused]: [I::V; 2], [a]: [I::V; 1]) -> [I::V; 2] {
        let sum = match (L::WIDTH, L::SIGNED) {
            (Width::Bytes, false) => isa.sad_anywhere(sum, a, isa.zero()),
            (Width::Bytes, true) => {
                isa.add::<u32>(sum, isa.add_pairs::<i16>(isa.add_pairs::<i8>(a)))
            }
            (Width::Halves, true) => isa.add::<u32>(sum, isa.add_pairs::<i16>(a)),
            // Each word is `lower + 65536 * upper`, and the total sorts that out.
            (Width::Halves, false) | (Width::Words, _) => return add_words::<I, L>(isa, sums, a),
        };
        [sum, unused]
    }

    #[inline(always)]
    fn total<I: Isa>(isa: I, sums: [I::V; 2]) -> u64 {
        match (L::WIDTH, L::SIGNED) {
            (Width::Bytes, _) | (Width::Halves, true) => total_of(isa, sums[0]),
            (Width::Halves, false) => total_of_words(isa, sums) - 0xFFFF * total_of(isa, sums[1]),
            (Width::Words, _) => total_of_words(isa, sums),
        }
    }
}

impl Terms<1> for Nonzeros<u8> {
    const BY_SAD: bool = true;

    #[inline(always)]
    fn add<I: Isa>(isa: I, [sum, unused]: [I::V; 2], [a]: [I::V; 1]) -> [I::V; 2] {
        let ones = isa.low_bits::<u8>(isa.ne::<u8>(a, isa.zero()));
        [isa.sad::<u8>(sum, ones, isa.zero()), unused]
    }

    #[inline(always)]
    fn total<I: Isa>(isa: I, [sum, _]: [I::V; 2]) -> u64 {
        isa.sad_total::<u8>(sum)
    }
}

impl Terms<1> for Nonzeros<u32> {
    #[inline(always)]
    fn add<I: Isa>(isa: I, [sum, unused]: [I::V; 2], [a]: [I::V; 1]) -> [I::V; 2] {
        [isa.sub::<u32>(sum, isa.ne::<u32>(a, isa.zero())), unused]
    }

    #[inline(always)]
    fn total<I: Isa>(isa: I, [sum, _]: [I::V; 2]) -> u64 {
        total_of(isa, sum)
    }
}

impl<L: Lane> Terms<2> for Distances<L> {
    const BY_SAD: bool = true;

    #[inline(always)]
    fn add<I: Isa>(isa: I, [sum, unused]: [I::V; 2], [a, b]: [I::V; 2]) -> [I::V; 2] {
        [isa.sad::<L>(sum, a, b), unused]
    }

    #[inline(always)]
    fn total<I: Isa>(isa: I, [sum, _]: [I::V; 2]) -> u64 {
        isa.sad_total::<L>(sum)
    }
}

impl<L: Lane> Terms<2> for SquaredDistances<L> {
    const MAX_ELEMENTS: u64 = max_products(L::PACKING);

    #[inline(always)]
    fn add<I: Isa>(isa: I, [low, high]: [I::V; 2], [a, b]: [I::V; 2]) -> [I::V; 2] {
        let d = isa.abs_diff::<L>(a, b);
        match L::PACKING {
            Packing::Bytes => [isa.dot4::<u8, u8>(low, d, d), high],
            Packing::Halves => [
                isa.add::<u32>(low, isa.add_pairs::<u16>(isa.mul::<u16>(d, d))),
                isa.add::<u32>(high, isa.add_pairs::<u16>(isa.mul_high::<u16>(d, d))),
            ],
        }
    }

    #[inline(always)]
    fn total<I: Isa>(isa: I, [low, high]: [I::V; 2]) -> u64 {
        total_of(isa, low) + (total_of(isa, high) << 16)
    }
}

impl<A: Lane, B: Lane> Terms<2> for Products<A, B> {
    const TAKES_DOTS: bool = matches!(A::PACKING, Packing::Bytes);
    const MAX_ELEMENTS: u64 = max_products(A::PACKING);

    #[inline(always)]
    fn add<I: Isa>(isa: I, sums: [I::V; 2], [a, b]: [I::V; 2]) -> [I::V; 2] {
        match A::PACKING {
            // With one register of sums, each step would wait for the last.
            Packing::Bytes if I::DOT_DELAYS_SUMS => {
                let products = isa.settled(isa.dot4::<A, B>(isa.zero(), a, b));
                [isa.add::<u32>(sums[0], products), sums[1]]
            }
            Packing::Bytes => [isa.dot4::<A, B>(sums[0], a, b), sums[1]],
            // Two products may come to 2^31, so it is their negation that fits an `i32`.
            Packing::Halves => add_words::<I, i32>(
                isa,
                sums,
                isa.sub::<i32>(isa.zero(), isa.dot2(isa.zero(), a, b)),
            ),
        }
    }

    #[inline(always)]
    fn total<I: Isa>(isa: I, sums: [I::V; 2]) -> u64 {
        match A::PACKING {
            Packing::Bytes => total_of(isa, sums[0]),
            Packing::Halves => total_of_words(isa, sums).wrapping_neg(),
        }
    }
}

impl<L: Lane> Measure<1> for Extremes<L> {
    type Output = Option<(L, L)>;

    #[inline(always)]
    fn start<I: Isa>(self, isa: I) -> impl Reducer<I, 1, Output = Option<(L, L)>> {
        let min = isa.unsigned_order::<L>(isa.zero());
        Bounds::<I, L> {
            least: [isa.not(min); 2],
            greatest: [min; 2],
            lanes: PhantomData,
        }
    }
}

/// With wide vectors two of each take turns, since a step would otherwise wait for the last.
struct Bounds<I: Isa, L> {
    least: [I::V; 2],
    greatest: [I::V; 2],
    lanes: PhantomData<L>,
}

impl<I: Isa, L: Lane> Reducer<I, 1> for Bounds<I, L> {
    type Output = Option<(L, L)>;

    #[inline(always)]
    fn take(&mut self, isa: I, [a]: [I::V; 1], live: I::V) {
        let (least, greatest) = (self.least[0], self.greatest[0]);
        let least = isa.min::<L>(least, isa.select(live, a, least));
        let greatest = isa.max::<L>(greatest, isa.select(live, a, greatest));
        (self.least, self.greatest) = if const { I::BYTES > 16 } {
            ([self.least[1], least], [self.greatest[1], greatest])
        } else {
            ([least; 2], [greatest; 2])
        };
    }

    #[inline(always)]
    fn finish(self, isa: I) -> Option<(L, L)> {
        // With no lanes taken, the bounds are still the wrong way round.
        let (least, greatest) = (
            isa.fold(
                isa.min::<L>(self.least[0], self.least[1]),
                #[inline(always)]
                |a, b| isa.min::<L>(a, b),
            ),
            isa.fold(
                isa.max::<L>(self.greatest[0], self.greatest[1]),
                #[inline(always)]
                |a, b| isa.max::<L>(a, b),
            ),
        );
        (L::exact_value(least) <= L::exact_value(greatest)).then_some((least, greatest))
    }
}
