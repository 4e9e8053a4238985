//! The operations of an instruction set that multiply, divide, change a lane's width or move it.
//!
//! Lanes are numbered in memory order. The defaults are derived from other operations, or go lane
//! by lane, which suits a word.

use bytemuck::bytes_of;

use super::derived::{
    add_counts, add_halves, blend_in_halves, cap, dot4_in_halves, sign_high_product, small_total,
};
use super::each_lane::{from_lanes, lanes_of, pieces, zip};
use super::{Kernel, Primitives, Token, fetch, read_bytes};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::lane::sealed::Element as _;
use crate::lane::{Element, Kind, Widen, Width};

/// A whole instruction set.
pub trait Isa: Primitives {
    /// The processor's own instruction set: this one, unless it is made of tiles.
    type Tile: Isa;
    /// The instruction set whose register is 32 words, in as many tiles as that takes.
    type Warp32: Isa;

    /// Whether [`pick_in_sixteens`](Self::pick_in_sixteens) is one instruction.
    const SHUFFLES_BYTES: bool = false;
    /// Whether [`scattered_words`](Self::scattered_words) needs no branch.
    const GATHERS: bool = false;
    /// Whether [`dot4`](Self::dot4) takes several cycles to pass its sums on.
    const DOT_DELAYS_SUMS: bool = false;

    /// The back end that this is.
    fn token(self) -> Token;
    fn tile(self) -> Self::Tile;
    fn warp32(self) -> Self::Warp32;
    /// The register that starts with `tile`, and goes on with zeros.
    fn starting_with(self, tile: <Self::Tile as Primitives>::V) -> Self::V;
    fn first_tile(self, a: Self::V) -> <Self::Tile as Primitives>::V;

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

    /// Under the `check-inlining` feature, names the calling function if it lacks those features.
    #[inline(always)]
    fn check_inlining(self) {
        #[cfg(checks_inlining)]
        if const { Self::Tile::BYTES > 16 } {
            // SAFETY: a token with such registers proves AVX2.
            unsafe { super::x86::inlining::probe() }
        }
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

    /// Lane `i` is `a[indices[i]]`. Each index is less than the number of lanes.
    #[inline(always)]
    fn permute<L: Element>(self, a: Self::V, indices: Self::V) -> Self::V {
        let (lanes, indices) = (lanes_of::<L, _>(&a), lanes_of::<L, _>(&indices));
        from_lanes(|i| lanes[indices[i].to_word() as usize % lanes.len()])
    }

    /// Lane `i` is `a[i ^ mask]`. The mask is less than the number of lanes.
    #[inline(always)]
    fn shuffle_xor<L: Element>(self, a: Self::V, mask: usize) -> Self::V {
        let mask = self.splat_lane(L::from_word(mask as u32));
        self.permute::<L>(a, self.xor(self.indices::<L>(), mask))
    }

    /// Lane `i` is `a[i + by]`, round and round. `by` is less than the number of lanes.
    #[inline(always)]
    fn rotate<L: Element>(self, a: Self::V, by: usize) -> Self::V {
        let last = self.splat_lane(L::from_word((Self::BYTES / size_of::<L>() - 1) as u32));
        let indices = self.add::<L>(
            self.indices::<L>(),
            self.splat_lane(L::from_word(by as u32)),
        );
        self.permute::<L>(a, self.and(indices, last))
    }

    /// In each 32-bit lane one element of `from`, extended by its sign, or 0 past the end.
    #[inline(always)]
    fn load_as_words<L: Widen>(self, from: &[L]) -> Self::V {
        let narrow = match from.get(..Self::BYTES / 4) {
            Some(whole) => fetch::blocks(self, whole, whole.len(), 0),
            None => self.load_front(from),
        };
        super::derived::first_as_words::<_, L>(self, narrow)
    }

    /// In each 32-bit lane the little-endian word at its offset, with zeros for bytes past the end.
    #[inline(always)]
    fn scattered_words(self, bytes: &[u8], offsets: Self::V) -> Self::V {
        fetch::words_one_by_one(bytes, offsets)
    }

    /// [`scattered_words`](Self::scattered_words) with no test of bounds.
    ///
    /// # Safety
    ///
    /// Each word must be readable.
    #[inline(always)]
    unsafe fn load_words(self, from: *const u8, offsets: Self::V) -> Self::V {
        let offsets = lanes_of::<u32, _>(&offsets);
        // SAFETY: this function's own contract covers it.
        unsafe {
            from_lanes(
                #[inline(always)]
                |i| u32::from_le_bytes(read_bytes(from.add(offsets[i] as usize))),
            )
        }
    }

    /// [`load_words`](Self::load_words), if they lie close enough for one shuffle to pick them all.
    ///
    /// # Safety
    ///
    /// The words, and all that lies between them, must be readable.
    #[inline(always)]
    unsafe fn words_in_reach(self, _from: *const u8, _offsets: Self::V) -> Option<Self::V> {
        None
    }

    /// Loads each 16 bytes from the offset in their first 32-bit lane.
    ///
    /// # Safety
    ///
    /// They must be readable. The default is for up to 32 bytes.
    #[inline(always)]
    unsafe fn load_sixteens(self, from: *const u8, starts: Self::V) -> Self::V {
        let starts = lanes_of::<u32, _>(&starts);
        let (first, second) = (starts[0] as usize, starts[4 % starts.len()] as usize);
        // SAFETY: this function's own contract covers it.
        unsafe { self.load_blocks(from.add(first), 16, second.wrapping_sub(first)) }
    }

    /// Blocks of `block` bytes, a power of two, that start a wrapping `stride` apart. A block may be
    /// longer than the register.
    ///
    /// # Safety
    ///
    /// As much of each block as the register takes must be readable.
    #[inline(always)]
    unsafe fn load_blocks(self, from: *const u8, block: usize, stride: usize) -> Self::V {
        // SAFETY: this function's own contract covers it.
        unsafe {
            match block {
                _ if block >= Self::BYTES && !Self::IS_WORD => self.load::<false>(from),
                8.. if Self::BYTES >= 8 => pieces::<_, u64, 8>(from, block, stride),
                4.. => pieces::<_, u32, 4>(from, block, stride),
                2 => pieces::<_, u16, 2>(from, block, stride),
                _ => pieces::<_, u8, 1>(from, block, stride),
            }
        }
    }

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

    /// Each byte of `indices`, which is less than 16, picks one of its own 16 bytes of `a`. It is for
    /// a back end that [`SHUFFLES_BYTES`](Self::SHUFFLES_BYTES).
    #[inline(always)]
    fn pick_in_sixteens(self, a: Self::V, indices: Self::V) -> Self::V {
        self.permute::<u8>(
            a,
            self.or(
                indices,
                self.and(self.indices::<u8>(), self.splat(0xF0F0_F0F0)),
            ),
        )
    }

    /// Each byte of `indices`, which is less than 4, picks a byte of its own 32-bit lane of `a`.
    /// Byte 0 is the least significant.
    #[inline(always)]
    fn pick_bytes(self, a: Self::V, indices: Self::V) -> Self::V {
        if const { Self::SHUFFLES_BYTES } {
            let starts = self.and(self.indices::<u8>(), self.splat(0x0C0C_0C0C));
            return self.pick_in_sixteens(a, self.or(indices, starts));
        }
        // Each byte takes one of the lane's four rotations. Constant indices leave only a few shifts.
        let turns = self.and(
            self.sub::<u8>(indices, self.splat(0x0302_0100)),
            self.splat(0x0303_0303),
        );
        let mut picked = self.and(a, self.eq::<u8>(turns, self.zero()));
        for turn in 1..4 {
            let rotated = self.or(
                self.shr::<u32>(a, 8 * turn),
                self.shl::<u32>(a, 32 - 8 * turn),
            );
            let is_own = self.eq::<u8>(turns, self.splat(turn * 0x0101_0101));
            picked = self.or(picked, self.and(rotated, is_own));
        }
        picked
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

    /// Combines all lanes into one: the first half with the second, and so on.
    #[inline(always)]
    fn fold<L: Element>(self, mut a: Self::V, combine: impl Fn(Self::V, Self::V) -> Self::V) -> L {
        // Written out, since a build that optimises for size would keep a loop.
        if const { Self::BYTES > 64 } {
            a = combine(a, self.second_part(a, 64));
        }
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

    #[inline(always)]
    fn least<L: Element>(self, a: Self::V) -> L {
        self.fold::<L>(
            a,
            #[inline(always)]
            |a, b| self.min::<L>(a, b),
        )
    }

    #[inline(always)]
    fn greatest<L: Element>(self, a: Self::V) -> L {
        self.fold::<L>(
            a,
            #[inline(always)]
            |a, b| self.max::<L>(a, b),
        )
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

    // Counting bits

    #[inline(always)]
    fn count_ones<L: Element>(self, a: Self::V) -> Self::V {
        if const { Self::BYTES == 4 && L::LANE_BITS == 32 } {
            return zip::<u32, _>(a, a, |a, _| a.count_ones());
        }
        let twos = self.sub::<u32>(a, self.and(self.shr::<u32>(a, 1), self.splat(0x5555_5555)));
        let (low, high) = (twos, self.shr::<u32>(twos, 2));
        let fours = self.add::<u32>(
            self.and(low, self.splat(0x3333_3333)),
            self.and(high, self.splat(0x3333_3333)),
        );
        let bytes = self.and(
            self.add::<u32>(fours, self.shr::<u32>(fours, 4)),
            self.splat(0x0F0F_0F0F),
        );
        add_counts::<_, L>(self, bytes)
    }

    #[inline(always)]
    fn leading_zeros<L: Element>(self, mut a: Self::V) -> Self::V {
        if const { L::LANE_BITS == 32 } {
            if const { Self::IS_WORD } {
                return zip::<u32, _>(a, a, |a, _| a.leading_zeros());
            }
            // With a bit cleared below the top one, rounding cannot raise the exponent. A sign bit
            // makes the exponent look greater than any.
            let floats = self.to_floats(self.and(a, self.not(self.shr::<u32>(a, 8))));
            let zeros = self.saturating_sub::<u16>(self.splat(158), self.shr::<u32>(floats, 23));
            return self.min::<i16>(zeros, self.splat(32));
        }
        // This sets every bit below the top one.
        for count in [1, 2, 4, L::LANE_BITS / 2] {
            a = self.or(a, self.shr::<L::AsUnsigned>(a, count));
        }
        self.count_ones::<L>(self.not(a))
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

    /// In each 16-bit lane, the two products of `a`'s `u8`s and `b`'s `i8`s, added with saturation.
    #[inline(always)]
    fn dot_pairs(self, a: Self::V, b: Self::V) -> Self::V {
        let lower = self.mul::<u16>(self.lower_halves::<u8>(a), self.lower_halves::<i8>(b));
        let upper = self.mul::<u16>(self.upper_halves::<u8>(a), self.upper_halves::<i8>(b));
        self.saturating_add::<i16>(lower, upper)
    }

    /// `(a * (255 - alphas) + b * alphas) / 255` in each `u8`, rounded to nearest.
    #[inline(always)]
    fn blend(self, a: Self::V, b: Self::V, alphas: Self::V) -> Self::V {
        blend_in_halves(
            self,
            [a, b, alphas],
            #[inline(always)]
            |sum| self.shr::<u16>(self.add::<u16>(sum, self.shr::<u16>(sum, 8)), 8),
        )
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

    /// From the `f16` in the lower half of each lane. No step meets a subnormal `f32`.
    #[inline(always)]
    fn widen_f16(self, a: Self::V) -> Self::V {
        let magnitude = self.and(a, self.splat(0x7FFF));
        let bias = self.splat((127 - 15) << 23);
        let normal = self.add::<u32>(self.shl::<u32>(magnitude, 13), bias);
        let is_special = self.gt::<i32>(magnitude, self.splat(0x7BFF));
        let normal = self.add::<u32>(normal, self.and(is_special, bias));
        let subnormal = self.mul_floats(self.to_floats(magnitude), self.splat((127 - 24) << 23));
        let unsigned = self.select(
            self.gt::<i32>(magnitude, self.splat(0x03FF)),
            normal,
            subnormal,
        );
        self.or(unsigned, self.shl::<u32>(self.xor(a, magnitude), 16))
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
