//! The operations of an instruction set that multiply, divide, change a lane's width or move it.
//!
//! Lanes are numbered in memory order. The defaults are derived from other operations, or go lane
//! by lane, which suits a word.

use bytemuck::bytes_of;

use super::derived::{
    add_halves, cap, dot4_in_halves, repeat_byte, sign_high_product, small_total,
};
use super::each_lane::{from_lanes, lanes_of, zip};
use super::{Kernel, Primitives, Token};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::lane::sealed::Element as _;
use crate::lane::{Element, Kind, Widen, Width};

/// A whole instruction set.
pub trait Isa: Primitives {
    /// The back end that this is.
    fn token(self) -> Token;

    /// Runs `kernel` in a function that is compiled for this instruction set. In firmware it may
    /// be inlined, since knowing the kinds of operand frees registers that are scarce there.
    /// It comes by reference, since copying what has just been stored stalls the processor.
    ///
    /// # Safety
    ///
    /// As for [`Kernel::run`].
    #[cfg_attr(target_os = "none", inline)]
    #[cfg_attr(not(target_os = "none"), inline(never))]
    unsafe fn enter<K: Kernel>(self, kernel: &K) -> K::Output {
        // SAFETY: this function's own contract covers it.
        unsafe { kernel.run(self) }
    }

    /// Calls `body` where this instruction set's features are on, and may be inlined.
    ///
    /// A user's closure lacks the features, so its intrinsics stay calls until it is inlined into
    /// a function that has them. This gives it one such caller alone, which the compiler always
    /// takes up. By then it is a few instructions, and is inlined wherever it is used.
    #[inline(always)]
    fn inside<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// `a` itself, in a form that keeps the compiler from regrouping the operations around it.
    #[inline(always)]
    fn settled(self, a: Self::V) -> Self::V {
        a
    }

    // Widths

    /// Lanes 0, 2, 4 and so on, each widened where it lies.
    #[inline(always)]
    fn even<L: Widen>(self, a: Self::V) -> Self::V {
        if cfg!(target_endian = "big") {
            self.upper_halves::<L>(a)
        } else {
            self.lower_halves::<L>(a)
        }
    }

    /// Lanes 1, 3, 5 and so on, each widened where it lies.
    #[inline(always)]
    fn odd<L: Widen>(self, a: Self::V) -> Self::V {
        if cfg!(target_endian = "big") {
            self.lower_halves::<L>(a)
        } else {
            self.upper_halves::<L>(a)
        }
    }

    /// The less significant `L` of each wide lane.
    #[inline(always)]
    fn lower_halves<L: Widen>(self, a: Self::V) -> Self::V {
        if L::SIGNED {
            self.upper_halves::<L>(self.shl::<L::Doubled>(a, L::LANE_BITS))
        } else {
            self.and(a, self.splat(u32::MAX / (L::ONE_LANE + 2)))
        }
    }

    /// The more significant `L` of each wide lane.
    #[inline(always)]
    fn upper_halves<L: Widen>(self, a: Self::V) -> Self::V {
        self.shr::<L::Doubled>(a, L::LANE_BITS)
    }

    /// Adds the even lanes, or the odd ones, to the wide lanes of `sums`.
    #[inline(always)]
    fn add_alternate<L: Widen, const ODD: bool>(self, sums: Self::V, a: Self::V) -> Self::V {
        self.add::<L::Doubled>(
            sums,
            if ODD {
                self.odd::<L>(a)
            } else {
                self.even::<L>(a)
            },
        )
    }

    /// The sums of neighbours, in wide lanes.
    #[inline(always)]
    fn add_pairs<L: Widen>(self, a: Self::V) -> Self::V {
        add_halves::<_, L>(self, a)
    }

    /// The first half of the lanes, widened, and the second half.
    #[inline(always)]
    fn widen<L: Widen>(self, a: Self::V) -> [Self::V; 2] {
        let extension = if L::SIGNED {
            self.sign::<L>(a)
        } else {
            self.zero()
        };
        if cfg!(target_endian = "big") {
            self.interleave::<L>(extension, a)
        } else {
            self.interleave::<L>(a, extension)
        }
    }

    /// Clamps wide lanes, read as signed, to `L`.
    #[inline(always)]
    fn pack<L: Widen>(self, a: Self::V, b: Self::V) -> Self::V {
        let parts = [a, b];
        let most = (L::ONE_LANE >> u32::from(L::SIGNED)).cast_signed();
        let least = if L::SIGNED { !most } else { 0 };
        let wide = lanes_of::<L::Doubled, _>(&parts);
        let unused = 32 - 2 * L::LANE_BITS;
        from_lanes(|i| {
            let signed = (wide[i].to_word() << unused).cast_signed() >> unused;
            L::from_word(signed.max(least).min(most).cast_unsigned())
        })
    }

    /// Lowers unsigned wide lanes to the most that `L`'s width holds, so that
    /// [`pack`](Self::pack) can read them as signed.
    #[inline(always)]
    fn cap_for_pack<L: Widen>(self, a: Self::V) -> Self::V {
        cap::<_, L>(self, a)
    }

    // Moves

    /// `a[0], b[0], a[1], b[1]` and so on.
    #[inline(always)]
    fn interleave<L: Element>(self, a: Self::V, b: Self::V) -> [Self::V; 2] {
        from_lanes(|i| lanes_of::<L, _>(if i % 2 == 0 { &a } else { &b })[i / 2])
    }

    /// The even lanes of `a` and then `b`, and the odd lanes.
    #[inline(always)]
    fn deinterleave<L: Element>(self, a: Self::V, b: Self::V) -> [Self::V; 2] {
        let parts = [a, b];
        let lanes = lanes_of::<L, _>(&parts);
        [
            from_lanes(|i| lanes[2 * i]),
            from_lanes(|i| lanes[2 * i + 1]),
        ]
    }

    /// The last lane of `before`, then all but the last of `a`.
    fn slide_up<L: Element>(self, before: Self::V, a: Self::V) -> Self::V;
    /// All but the first lane of `a`, then the first of `after`.
    fn slide_down<L: Element>(self, a: Self::V, after: Self::V) -> Self::V;

    /// Brings the second `bytes` bytes to the front, and leaves anything in the rest. `bytes` is a
    /// power of two from 4, and at most half a register.
    #[inline(always)]
    fn second_part(self, a: Self::V, bytes: usize) -> Self::V {
        let words = lanes_of::<u32, _>(&a);
        from_lanes(|i| words[(i ^ (bytes / 4)) % words.len()])
    }

    /// `table[i]` for each byte `i`, which is less than 16.
    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: Self::V) -> Self::V {
        zip::<u8, _>(indices, indices, |i, _| table[usize::from(i % 16)])
    }

    /// The first three quarters of the bytes, with a zero after each three.
    #[inline(always)]
    fn pad_triples(self, a: Self::V) -> Self::V {
        from_lanes(|i| {
            if i % 4 == 3 {
                0
            } else {
                bytes_of(&a)[i - i / 4]
            }
        })
    }

    /// Each byte of `indices`, which is less than 4, picks a byte of its own 32-bit lane of `a`.
    /// Byte 0 is the least significant.
    #[inline(always)]
    fn pick_bytes(self, a: Self::V, indices: Self::V) -> Self::V {
        let second = self.ne::<u8>(self.low_bits::<u8>(indices), self.zero());
        let upper = self.gt::<i8>(indices, self.splat(0x0101_0101));
        self.select(
            upper,
            self.select(second, repeat_byte(self, a, 3), repeat_byte(self, a, 2)),
            self.select(second, repeat_byte(self, a, 1), repeat_byte(self, a, 0)),
        )
    }

    /// Whether every bit is clear.
    #[inline(always)]
    fn is_zero(self, a: Self::V) -> bool {
        if Self::IS_WORD {
            bytes_of(&a) == bytes_of(&self.zero())
        } else {
            self.bitmask(self.eq::<u8>(a, self.zero())) == u64::MAX >> (64 - Self::BYTES)
        }
    }

    /// Combines all lanes into one, in any order.
    #[inline(always)]
    fn fold<L: Element>(self, mut a: Self::V, combine: impl Fn(Self::V, Self::V) -> Self::V) -> L {
        // Written out, since a build that optimises for size would keep a loop.
        if const { Self::BYTES > 32 } {
            a = combine(a, self.second_part(a, 32));
        }
        if const { Self::BYTES > 16 } {
            a = combine(a, self.second_part(a, 16));
        }
        if const { Self::BYTES > 8 } {
            a = combine(a, self.second_part(a, 8));
        }
        if const { Self::BYTES > 4 } {
            a = combine(a, self.second_part(a, 4));
        }
        if const { L::LANE_BITS < 32 } {
            a = combine(a, self.shr::<u32>(a, 16));
        }
        if const { L::LANE_BITS < 16 } {
            a = combine(a, self.shr::<u32>(a, 8));
        }
        L::from_word(lanes_of::<u32, _>(&a)[0])
    }

    /// The exact sum of the lanes.
    #[inline(always)]
    fn total<L: Element>(self, a: Self::V) -> i64 {
        match L::KIND {
            Kind::U8 => small_total(self, self.sad_anywhere(self.zero(), a, self.zero())),
            Kind::I8 => small_total(self, self.add_pairs::<i16>(self.add_pairs::<i8>(a))),
            Kind::U16 => small_total(self, self.add_pairs::<u16>(a)),
            Kind::I16 => small_total(self, self.add_pairs::<i16>(a)),
            Kind::U32 | Kind::I32 if Self::IS_WORD => lanes_of::<L, _>(&a)
                .iter()
                .map(|lane| lane.exact_value())
                .sum(),
            Kind::U32 | Kind::I32 => {
                (small_total(self, self.shr::<L>(a, 16)) << 16)
                    + small_total(self, self.lower_halves::<u16>(a))
            }
        }
    }

    // Multiplication

    /// The lower half of each product.
    #[inline(always)]
    fn mul<L: Element>(self, a: Self::V, b: Self::V) -> Self::V {
        zip::<L, _>(a, b, |a, b| {
            L::from_word(a.to_word().wrapping_mul(b.to_word()))
        })
    }

    /// The upper half of each product.
    #[inline(always)]
    fn mul_high<L: Element>(self, a: Self::V, b: Self::V) -> Self::V {
        if let Width::Words = L::WIDTH {
            let unsigned = zip::<u32, _>(a, b, |a, b| {
                Reciprocal {
                    multiplier: b,
                    addend: 0,
                    shift: 0,
                }
                .quotient(a)
            });
            return sign_high_product::<_, L>(self, unsigned, a, b);
        }
        zip::<L, _>(a, b, |a, b| {
            L::from_word(a.to_word().wrapping_mul(b.to_word()) >> (L::LANE_BITS % 32))
        })
    }

    /// Adds to each 32-bit lane of `sums` the two products of its `i16`s, wrapping.
    #[inline(always)]
    fn dot2(self, sums: Self::V, a: Self::V, b: Self::V) -> Self::V {
        let lower = self.mul::<u32>(self.lower_halves::<i16>(a), self.lower_halves::<i16>(b));
        let upper = self.mul::<u32>(self.upper_halves::<i16>(a), self.upper_halves::<i16>(b));
        self.add::<u32>(sums, self.add::<u32>(lower, upper))
    }

    /// Adds to each 32-bit lane of `sums` the four products of its bytes, which are of the types
    /// `A` and `B`, wrapping.
    #[inline(always)]
    fn dot4<A: Widen, B: Widen>(self, sums: Self::V, a: Self::V, b: Self::V) -> Self::V {
        dot4_in_halves::<_, A, B>(self, sums, a, b)
    }

    /// In each 32-bit lane, the sum of the distances of its `u8`s.
    #[inline(always)]
    fn sad4(self, a: Self::V, b: Self::V) -> Self::V {
        self.add_pairs::<i16>(self.add_pairs::<u8>(self.abs_diff::<u8>(a, b)))
    }

    /// Adds the distances of the `u8`s to the 32-bit lanes of `sums`, at most eight to each.
    #[inline(always)]
    fn sad_anywhere(self, sums: Self::V, a: Self::V, b: Self::V) -> Self::V {
        self.add::<u32>(sums, self.sad4(a, b))
    }

    // Division of 32-bit lanes

    /// Negates the lanes where `mask` is set.
    #[inline(always)]
    fn negate32(self, mask: Self::V, a: Self::V) -> Self::V {
        self.sub::<u32>(self.xor(a, mask), mask)
    }

    /// Gives the quotients of the magnitudes of `a` and `b` their signs.
    #[inline(always)]
    fn sign_quotients(self, quotients: Self::V, a: Self::V, b: Self::V) -> Self::V {
        self.negate32(self.sign::<i32>(self.xor(a, b)), quotients)
    }

    /// Unsigned quotients by one divisor.
    #[inline(always)]
    fn divide_by(self, a: Self::V, reciprocal: Reciprocal) -> Self::V {
        zip(a, a, |a, _| reciprocal.quotient(a))
    }

    /// Unsigned quotients, lane by lane. A zero divisor gives any value, and raises no exception.
    ///
    /// Vector back ends divide as `f64`. That is exact: a quotient that is no integer lies at least
    /// 1 / b below the next one, a relative distance over 2^-33, and rounding moves it by 2^-53.
    /// That leaves room for two lanes to share a division, as they do on x86.
    #[inline(always)]
    fn divide_each(self, a: Self::V, b: Self::V) -> Self::V {
        zip::<u32, _>(a, b, |a, b| a.checked_div(b).unwrap_or(0))
    }

    // Lanes of `f32`, which round to nearest

    /// From lanes of `i32`.
    #[inline(always)]
    fn to_floats(self, a: Self::V) -> Self::V {
        from_lanes(|i| lanes_of::<i32, _>(&a)[i] as f32)
    }

    #[inline(always)]
    fn add_floats(self, a: Self::V, b: Self::V) -> Self::V {
        zip::<f32, _>(a, b, |a, b| a + b)
    }

    #[inline(always)]
    fn mul_floats(self, a: Self::V, b: Self::V) -> Self::V {
        zip::<f32, _>(a, b, |a, b| a * b)
    }
}
