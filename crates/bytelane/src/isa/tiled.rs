//! A register of 32 words, as `N` registers of the processor. It gives every back end CUDA's warp.

use core::mem::MaybeUninit;

use bytemuck::{Pod, Zeroable};

use super::each_lane::{from_lanes, lanes_of};
use super::{Isa, Primitives, Token, fetch, keep_rolled};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::lane::{Element, Lane, Widen};

/// The items of [`Isa`] by which a back end is its own tile. `$tiles` of them make 32 words.
macro_rules! is_a_tile {
    ($tiles:expr, |$isa:pat_param| $token:expr) => {
        type Tile = Self;
        type Warp32 = $crate::isa::tiled::Tiled<Self, { $tiles }>;

        #[inline(always)]
        fn token(self) -> $crate::isa::Token {
            let $isa = self;
            $token
        }

        #[inline(always)]
        fn tile(self) -> Self {
            self
        }

        #[inline(always)]
        fn warp32(self) -> Self::Warp32 {
            $crate::isa::tiled::Tiled(self)
        }

        #[inline(always)]
        fn starting_with(self, tile: Self::V) -> Self::V {
            tile
        }

        #[inline(always)]
        fn first_tile(self, a: Self::V) -> Self::V {
            a
        }
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Tiled<I, const N: usize>(pub I);

impl<I: Isa, const N: usize> Tiled<I, N> {
    /// Vectors get straight-line code, which keeps them in registers. Words are too many for that.
    #[inline(always)]
    fn each(self, mut tile: impl FnMut(usize) -> I::V) -> [I::V; N] {
        let mut tiles = [I::V::zeroed(); N];
        if const { I::IS_WORD } {
            // Unrolled, a large kernel takes many minutes to compile. Where `keep_rolled` does nothing,
            // the count is hidden instead.
            let is_kept = cfg!(any(target_arch = "arm", isa_x86));
            let count = if is_kept { N } else { core::hint::black_box(N) };
            for (t, slot) in tiles.iter_mut().enumerate().take(count) {
                keep_rolled();
                *slot = tile(t);
            }
        } else {
            macro_rules! tiles {
                ($($t:literal)*) => {$(
                    if const { N > $t } {
                        tiles[$t % N] = tile($t);
                    }
                )*};
            }
            tiles!(0 1 2 3 4 5 6 7);
        }
        tiles
    }

    /// Two registers, from a pair of tiles for each tile.
    #[inline(always)]
    fn in_pairs(self, pair: impl Fn(usize) -> [I::V; 2]) -> [[I::V; N]; 2] {
        [
            self.each(
                #[inline(always)]
                |t| pair(t / 2)[t % 2],
            ),
            self.each(
                #[inline(always)]
                |t| pair((N + t) / 2)[t % 2],
            ),
        ]
    }

    /// Combines all tiles into one.
    #[inline(always)]
    fn fold_tiles(
        self,
        mut a: [I::V; N],
        combine: impl Fn([I::V; N], [I::V; N]) -> [I::V; N],
    ) -> I::V {
        macro_rules! halve {
            ($($tiles:literal)*) => {$(
                if const { N > $tiles } {
                    a = combine(a, self.second_part(a, $tiles * I::BYTES));
                }
            )*};
        }
        halve!(16 8 4 2 1);
        a[0]
    }

    #[inline(always)]
    const fn lanes_in_a_tile<L>() -> usize {
        I::BYTES / size_of::<L>()
    }
}

/// Tiles `2t` and `2t + 1` of `a` and then `b`.
#[inline(always)]
fn neighbours<V: Copy, const N: usize>(a: &[V; N], b: &[V; N], t: usize) -> (V, V) {
    let from = if 2 * t < N { a } else { b };
    (from[2 * t % N], from[(2 * t + 1) % N])
}

#[cold]
#[inline(never)]
fn padded<L: Element, V: Pod>(tail: &[L], room: &mut MaybeUninit<V>) -> *const L {
    let lanes: &mut [L] = bytemuck::cast_slice_mut(core::slice::from_mut(room.write(V::zeroed())));
    copy_front(tail, lanes);
    lanes.as_ptr()
}

#[cold]
#[inline(never)]
fn store_tail<L: Element, V: Pod>(tail: &mut [L], value: &V) {
    copy_front(lanes_of(value), tail);
}

#[inline(always)]
fn copy_front<L: Copy>(from: &[L], to: &mut [L]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = *from;
    }
}

/// Declares the methods that each tile does by itself. Other arguments follow a semicolon.
macro_rules! tile_by_tile {
    ($($name:ident $(<$($lane:ident: $bound:ident),+>)? ($($register:ident),* $(; $other:ident: $type:ty)?);)*) => {$(
        #[inline(always)]
        fn $name $(<$($lane: $bound),+>)? (self, $($register: Self::V,)* $($other: $type)?) -> Self::V {
            self.each(#[inline(always)] |_t| self.0.$name $(::<$($lane),+>)? ($($register[_t],)* $($other)?))
        }
    )*};
}

impl<I: Isa, const N: usize> Primitives for Tiled<I, N> {
    type V = [I::V; N];

    tile_by_tile! {
        splat(; value: u32); splat_lane<L: Element>(; value: L);
        and(a, b); or(a, b); xor(a, b); select(mask, chosen, other); sign<L: Element>(a);
        shl<L: Element>(a; count: u32); shl_each<L: Element>(a, counts);
        shr<L: Element>(a; count: u32); shr_each<L: Element>(a, counts);
        add<L: Element>(a, b); saturating_add<L: Element>(a, b);
        sub<L: Element>(a, b); saturating_sub<L: Element>(a, b);
        min<L: Element>(a, b); max<L: Element>(a, b); abs_diff<L: Element>(a, b);
        eq<L: Element>(a, b); ne<L: Element>(a, b); gt<L: Element>(a, b); ge<L: Element>(a, b);
        mean_up<L: Element>(a, b); average_floor<L: Element>(a, b); average_round<L: Element>(a, b);
        wrapping_abs<L: Element>(a); saturating_abs<L: Element>(a); sad<L: Lane>(sums, a, b);
    }

    #[inline(always)]
    fn indices<L: Element>(self) -> Self::V {
        self.each(
            #[inline(always)]
            |t| {
                let first = L::from_word((t * Self::lanes_in_a_tile::<L>()) as u32);
                (self.0).add::<L>(self.0.indices::<L>(), self.0.splat_lane(first))
            },
        )
    }

    /// A tail goes through memory, since code for each tile's would crowd out the kernel's own.
    #[inline(always)]
    fn load_front<L: Element>(self, from: &[L]) -> Self::V {
        let (lanes, mut room) = (
            Self::lanes_in_a_tile::<L>(),
            MaybeUninit::<Self::V>::uninit(),
        );
        let start = if from.len() >= N * lanes {
            from.as_ptr()
        } else {
            padded(from, &mut room)
        };
        // SAFETY: either has a register's elements.
        let whole = unsafe { core::slice::from_raw_parts(start, N * lanes) };
        self.each(
            #[inline(always)]
            |t| {
                self.0
                    .load_front(whole.get(t * lanes..(t + 1) * lanes).unwrap_or_default())
            },
        )
    }

    #[inline(always)]
    fn store_front<L: Element>(self, to: &mut [L], value: Self::V) {
        let lanes = Self::lanes_in_a_tile::<L>();
        let Some(whole) = to.get_mut(..N * lanes) else {
            // A copy, so that only this branch needs the tiles in memory.
            return store_tail(
                to,
                &self.each(
                    #[inline(always)]
                    |t| value[t],
                ),
            );
        };
        self.each(
            #[inline(always)]
            |t| {
                self.0.store_front(
                    whole
                        .get_mut(t * lanes..(t + 1) * lanes)
                        .unwrap_or_default(),
                    value[t],
                );
                value[t]
            },
        );
    }

    /// Of the first 64 bytes.
    #[inline(always)]
    fn bitmask(self, mask: Self::V) -> u64 {
        let mut bits = 0;
        self.each(
            #[inline(always)]
            |t| {
                bits |= self.0.bitmask(mask[t]).unbounded_shl((t * I::BYTES) as u32);
                mask[t]
            },
        );
        bits
    }
}

impl<I: Isa, const N: usize> Isa for Tiled<I, N> {
    type Tile = I;
    type Warp32 = Self;

    const SHUFFLES_BYTES: bool = I::SHUFFLES_BYTES;
    const GATHERS: bool = I::GATHERS;

    tile_by_tile! {
        settled(a); lower_halves<L: Widen>(a); upper_halves<L: Widen>(a); add_pairs<L: Widen>(a);
        cap_for_pack<L: Widen>(a); pick_bytes(a, indices); pick_in_sixteens(a, indices);
        count_ones<L: Element>(a); leading_zeros<L: Element>(a);
        mul<L: Element>(a, b); mul_high<L: Element>(a, b); sad4(a, b); dot_pairs(a, b); blend(a, b, alphas);
        dot2(sums, a, b); dot4<A: Widen, B: Widen>(sums, a, b);
        sign_quotients(quotients, a, b); divide_by(a; reciprocal: Reciprocal); divide_each(a, b);
        to_floats(a); widen_f16(a); add_floats(a, b); mul_floats(a, b);
    }

    #[inline(always)]
    fn token(self) -> Token {
        self.0.token()
    }

    #[inline(always)]
    fn tile(self) -> I {
        self.0
    }

    #[inline(always)]
    fn warp32(self) -> Self {
        self
    }

    #[inline(always)]
    fn starting_with(self, tile: I::V) -> Self::V {
        self.each(
            #[inline(always)]
            |t| if t == 0 { tile } else { self.0.zero() },
        )
    }

    #[inline(always)]
    fn first_tile(self, a: Self::V) -> I::V {
        a[0]
    }

    #[inline(always)]
    fn inside<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.inside(body)
    }

    #[inline(always)]
    fn widen<L: Widen>(self, a: Self::V) -> [Self::V; 2] {
        self.in_pairs(
            #[inline(always)]
            |t| self.0.widen::<L>(a[t % N]),
        )
    }

    #[inline(always)]
    fn interleave<L: Element>(self, a: Self::V, b: Self::V) -> [Self::V; 2] {
        self.in_pairs(
            #[inline(always)]
            |t| self.0.interleave::<L>(a[t % N], b[t % N]),
        )
    }

    #[inline(always)]
    fn pack<L: Widen>(self, a: Self::V, b: Self::V) -> Self::V {
        self.each(
            #[inline(always)]
            |t| {
                let (first, second) = neighbours(&a, &b, t);
                self.0.pack::<L>(first, second)
            },
        )
    }

    #[inline(always)]
    fn deinterleave<L: Element>(self, a: Self::V, b: Self::V) -> [Self::V; 2] {
        let mut odd = a;
        let even = self.each(
            #[inline(always)]
            |t| {
                let (first, second) = neighbours(&a, &b, t);
                let [even, other] = self.0.deinterleave::<L>(first, second);
                odd[t] = other;
                even
            },
        );
        [even, odd]
    }

    #[inline(always)]
    fn slide_up<L: Element>(self, before: Self::V, a: Self::V) -> Self::V {
        self.each(
            #[inline(always)]
            |t| {
                self.0
                    .slide_up::<L>(if t == 0 { before[N - 1] } else { a[t - 1] }, a[t])
            },
        )
    }

    #[inline(always)]
    fn slide_down<L: Element>(self, a: Self::V, after: Self::V) -> Self::V {
        self.each(
            #[inline(always)]
            |t| {
                self.0
                    .slide_down::<L>(a[t], *a.get(t + 1).unwrap_or(&after[0]))
            },
        )
    }

    /// Each tile picks from every tile, which for many small ones costs more than going through memory.
    #[inline(always)]
    fn permute<L: Element>(self, a: Self::V, indices: Self::V) -> Self::V {
        if const { N > 4 } {
            let (lanes, indices) = (lanes_of::<L, _>(&a), lanes_of::<L, _>(&indices));
            return from_lanes(|i| lanes[indices[i].to_word() as usize % lanes.len()]);
        }
        let (isa, lanes) = (self.0, Self::lanes_in_a_tile::<L>());
        self.each(
            #[inline(always)]
            |t| {
                let within = isa.and(indices[t], isa.splat_lane(L::from_word(lanes as u32 - 1)));
                let picked = self.each(
                    #[inline(always)]
                    |from| isa.permute::<L>(a[from], within),
                );
                let is_odd =
                    isa.sign::<L>(isa.shl::<u32>(indices[t], L::LANE_BITS - 1 - lanes.ilog2()));
                let lower = isa.select(is_odd, picked[1], picked[0]);
                if const { N == 2 } {
                    return lower;
                }
                let is_upper =
                    isa.sign::<L>(isa.shl::<u32>(indices[t], L::LANE_BITS - 2 - lanes.ilog2()));
                isa.select(
                    is_upper,
                    isa.select(is_odd, picked[3 % N], picked[2 % N]),
                    lower,
                )
            },
        )
    }

    /// The compiler leaves a loop over masks rolled if its body has eight tiles. A test for each bit then
    /// keeps them in registers, where an index would not.
    #[inline(always)]
    fn shuffle_xor<L: Element>(self, mut a: Self::V, mask: usize) -> Self::V {
        let lanes = Self::lanes_in_a_tile::<L>();
        if const { N != 8 } {
            return self.each(
                #[inline(always)]
                |t| {
                    self.0
                        .shuffle_xor::<L>(a[(t ^ (mask / lanes)) % N], mask % lanes)
                },
            );
        }
        macro_rules! bits {
            ($($bit:literal)*) => {$(
                if $bit < N * lanes && mask & $bit != 0 {
                    a = self.each(
                        #[inline(always)]
                        |t| match $bit / lanes {
                            0 => self.0.shuffle_xor::<L>(a[t], $bit),
                            tiles => a[(t ^ tiles) % N],
                        },
                    );
                }
            )*};
        }
        bits!(64 32 16 8 4 2 1);
        a
    }

    #[inline(always)]
    fn least<L: Element>(self, a: Self::V) -> L {
        self.0.least::<L>(self.fold_tiles(
            a,
            #[inline(always)]
            |a, b| self.min::<L>(a, b),
        ))
    }

    #[inline(always)]
    fn greatest<L: Element>(self, a: Self::V) -> L {
        self.0.greatest::<L>(self.fold_tiles(
            a,
            #[inline(always)]
            |a, b| self.max::<L>(a, b),
        ))
    }

    #[inline(always)]
    fn rotate<L: Element>(self, a: Self::V, by: usize) -> Self::V {
        let (isa, lanes) = (self.0, Self::lanes_in_a_tile::<L>());
        let turned = self.each(
            #[inline(always)]
            |t| isa.rotate::<L>(a[(t + by / lanes) % N], by % lanes),
        );
        let own = isa.gt::<L>(
            isa.splat_lane(L::from_word((lanes - by % lanes) as u32)),
            isa.indices::<L>(),
        );
        self.each(
            #[inline(always)]
            |t| isa.select(own, turned[t], turned[(t + 1) % N]),
        )
    }

    #[inline(always)]
    fn load_as_words<L: Widen>(self, from: &[L]) -> Self::V {
        let lanes = Self::lanes_in_a_tile::<u32>();
        let Some(whole) = from.get(..N * lanes) else {
            return super::derived::first_as_words::<_, L>(self, self.load_front(from));
        };
        self.each(
            #[inline(always)]
            |t| {
                self.0
                    .load_as_words(whole.get(t * lanes..).unwrap_or_default())
            },
        )
    }

    #[inline(always)]
    fn scattered_words(self, bytes: &[u8], offsets: Self::V) -> Self::V {
        if const { !Self::GATHERS } {
            return fetch::words_one_by_one(bytes, offsets);
        }
        self.each(
            #[inline(always)]
            |t| self.0.scattered_words(bytes, offsets[t]),
        )
    }

    #[inline(always)]
    unsafe fn load_words(self, from: *const u8, offsets: Self::V) -> Self::V {
        // SAFETY: the contracts are the same.
        self.each(
            #[inline(always)]
            |t| unsafe { self.0.load_words(from, offsets[t]) },
        )
    }

    #[inline(always)]
    unsafe fn words_in_reach(self, from: *const u8, mut offsets: Self::V) -> Option<Self::V> {
        for tile in &mut offsets {
            // SAFETY: the contracts are the same.
            *tile = unsafe { self.0.words_in_reach(from, *tile)? };
        }
        Some(offsets)
    }

    #[inline(always)]
    unsafe fn load_sixteens(self, from: *const u8, starts: Self::V) -> Self::V {
        // SAFETY: the contracts are the same.
        self.each(
            #[inline(always)]
            |t| unsafe { self.0.load_sixteens(from, starts[t]) },
        )
    }

    #[inline(always)]
    unsafe fn load_blocks(self, from: *const u8, block: usize, stride: usize) -> Self::V {
        self.each(
            #[inline(always)]
            |t| {
                let at = t * I::BYTES;
                let start = (at >> block.trailing_zeros()) * stride + (at & (block - 1));
                // SAFETY: the tile takes whole blocks from there, or a part of one.
                unsafe { self.0.load_blocks(from.add(start), block, stride) }
            },
        )
    }

    #[inline(always)]
    fn second_part(self, a: Self::V, bytes: usize) -> Self::V {
        self.each(
            #[inline(always)]
            |t| match bytes / I::BYTES {
                0 => self.0.second_part(a[t], bytes),
                tiles => a[(t + tiles) % N],
            },
        )
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: Self::V) -> Self::V {
        self.each(
            #[inline(always)]
            |t| self.0.look_up(table, indices[t]),
        )
    }

    #[inline(always)]
    fn pad_triples(self, a: Self::V) -> Self::V {
        let bytes = lanes_of::<u8, _>(&a);
        self.each(
            #[inline(always)]
            |t| {
                self.0.pad_triples(
                    self.0
                        .load_front(bytes.get(t * I::BYTES / 4 * 3..).unwrap_or_default()),
                )
            },
        )
    }

    #[inline(always)]
    fn is_zero(self, a: Self::V) -> bool {
        let mut any = self.0.zero();
        self.each(
            #[inline(always)]
            |t| {
                any = self.0.or(any, a[t]);
                any
            },
        );
        self.0.is_zero(any)
    }
}
