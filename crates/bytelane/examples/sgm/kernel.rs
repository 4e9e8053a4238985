//! The four stages on `warp`, each with the arguments of its plain loop. Those that pack bytes into a
//! thread's word assume a little-endian processor, as a GPU is.

use bytelane::unroll;
use bytelane::warp::{self, Register, Warp};

use super::plain::{COMPARISONS, Costs, LARGE_STEP, PLACES, SMALL_STEP, pair};

/// Line by line: a thread for each window.
#[inline(always)]
pub fn census_port<W: Warp>(w: W, image: &[u8], stride: usize, out: &mut [u32]) {
    let t = w.warp32();
    for x in (0..out.len()).step_by(32) {
        let mut census = t.splat(0u32);
        for bit in 0..COMPARISONS {
            let [first, opposite] = pair(bit, stride);
            let a = t.gather_words(&image[x + first..], t.lane_index()) & 255;
            let b = t.gather_words(&image[x + opposite..], t.lane_index()) & 255;
            census |= a.set_gt(b) << bit as u32;
        }
        census.store(&mut out[x..]);
    }
}

/// A lane for each window, which gathers each byte of its census apart. It takes a register of windows
/// or more.
#[inline(always)]
pub fn census_tuned<W: Warp>(w: W, image: &[u8], stride: usize, out: &mut [u32]) {
    let lanes = w.lanes::<u8>();
    for x in warp::overlapping(out.len(), lanes) {
        let rows: [&[u8]; 7] = std::array::from_fn(|y| &image[y * stride + x..][..lanes + 8]);
        let mut bytes = [w.splat(0u8); 4];
        unroll!(COMPARISONS, |bit| {
            let (a, b) = (
                w.load(&rows[bit / 9][bit % 9..]),
                w.load(&rows[6 - bit / 9][8 - bit % 9..]),
            );
            bytes[bit / 8] |= a.cmp_gt(b) & 1 << (bit % 8);
        });
        let (low, high) = (bytes[0].interleave(bytes[1]), bytes[2].interleave(bytes[3]));
        unroll!(4, |part| {
            let words = low[part / 2]
                .reinterpret::<u16>()
                .interleave(high[part / 2].reinterpret());
            words[part % 2]
                .reinterpret()
                .store_whole(out, x + part * lanes / 4);
        });
    }
}

#[inline(always)]
fn to_bytes<W: Warp>([a, b, c, d]: [Register<W, u32>; 4]) -> Register<W, u8> {
    a.wrapping_narrow::<u16>(b)
        .wrapping_narrow(c.wrapping_narrow::<u16>(d))
}

/// Line by line: four warps for each pixel, with a thread for each place.
#[inline(always)]
pub fn costs_port<W: Warp>(w: W, left: &[u32], right: &[u32], out: &mut [Costs]) {
    let t = w.warp32();
    for (x, costs) in out.iter_mut().enumerate() {
        let mut warps = [t.splat(0); 4];
        unroll!(4, |i| warps[i] =
            warp::popc(t.load(&right[x + 32 * i..]) ^ left[x]));
        to_bytes(warps).store(costs);
    }
}

#[inline(always)]
fn add_neighbours<W: Warp>(a: Register<W, u8>, b: Register<W, u8>) -> Register<W, u8> {
    a.add_pairs()
        .reinterpret::<i16>()
        .saturating_narrow(b.add_pairs().reinterpret())
}

/// The bits are counted in bytes, from a window whose length needs no test.
#[inline(always)]
pub fn costs_tuned<W: Warp>(w: W, left: &[u32], right: &[u32], out: &mut [Costs]) {
    let lanes = w.lanes::<u32>();
    for ((&left, right), costs) in left.iter().zip(right.windows(PLACES)).zip(out) {
        for (right, costs) in right
            .chunks_exact(4 * lanes)
            .zip(costs.chunks_exact_mut(4 * lanes))
        {
            let mut counts = [w.splat(0u8); 4];
            unroll!(4, |i| counts[i] = (w.load(&right[i * lanes..]) ^ left)
                .reinterpret::<u8>()
                .count_ones());
            let [a, b, c, d] = counts;
            add_neighbours(add_neighbours(a, b), add_neighbours(c, d)).store(costs);
        }
    }
}

/// Line by line: a warp for each path, and four places in each thread's word.
#[inline(always)]
pub fn path_port<W: Warp>(
    w: W,
    costs: &[Costs],
    pixels: impl Iterator<Item = usize>,
    sums: &mut [Costs],
) {
    let (t, ones) = (w.warp32(), 0x0101_0101);
    let thread = t.lane_index::<u32>();
    let (mut last, mut least) = (t.splat(0u32), t.splat(0u32));
    for pixel in pixels {
        let below = thread.cmp_eq(0).select(u32::MAX, last.shuffle_up(1));
        let above = thread.cmp_eq(31).select(u32::MAX, last.shuffle_down(1));
        let beside = warp::vminu4(
            warp::byte_perm(below, last, 0x6543),
            warp::byte_perm(last, above, 0x4321),
        );
        let best = warp::vminu4(last, warp::vaddus4(beside, ones * u32::from(SMALL_STEP)));
        let best = warp::vminu4(best, warp::vaddus4(least, ones * u32::from(LARGE_STEP)));
        last = warp::vaddus4(
            t.load(&costs[pixel]).reinterpret(),
            warp::vsubus4(best, least),
        );
        let sum = warp::vaddus4(t.load(&sums[pixel]).reinterpret(), last);
        sum.reinterpret().store(&mut sums[pixel]);

        least = warp::vminu4(last, warp::byte_perm(last, 0, 0x1032));
        least = warp::vminu4(least, warp::byte_perm(least, 0, 0x2301));
        for mask in [16, 8, 4, 2, 1] {
            least = warp::vminu4(least, least.shuffle_xor(mask));
        }
    }
}

/// The 32 threads' words are 128 bytes, which can move and be reduced as bytes.
#[inline(always)]
pub fn path_tuned<W: Warp>(
    w: W,
    costs: &[Costs],
    pixels: impl Iterator<Item = usize>,
    sums: &mut [Costs],
) {
    let t = w.warp32();
    let (mut last, mut least) = (t.splat(0u8), t.splat(0u8));
    for pixel in pixels {
        let beside = last.move_up(255).min(last.move_down(255)) + SMALL_STEP;
        last = t.load(&costs[pixel]) + (last.min(beside) - least).min(LARGE_STEP);
        t.load(&sums[pixel])
            .saturating_add(last)
            .store(&mut sums[pixel]);
        least = t.splat(last.least());
    }
}

/// Line by line: each thread finds the best of its four places, and shuffles the best of those.
#[inline(always)]
pub fn winners_port<W: Warp>(w: W, sums: &[Costs], out: &mut [u8]) {
    let t = w.warp32();
    for (sums, winner) in sums.iter().zip(out) {
        let (word, mut key) = (t.load(sums).reinterpret::<u32>(), t.splat(u32::MAX));
        for i in 0..4 {
            key = key.min((word >> (8 * i) & 255) << 8 | (t.lane_index::<u32>() * 4 + i));
        }
        for mask in [16, 8, 4, 2, 1] {
            key = key.min(key.shuffle_xor(mask));
        }
        *winner = key.lane(0) as u8;
    }
}

/// The keys fit 16 bits.
#[inline(always)]
pub fn winners_tuned<W: Warp>(w: W, sums: &[Costs], out: &mut [u8]) {
    let t = w.warp32();
    let (places, is_odd) = (t.lane_index::<u8>(), t.lane_index::<u8>() & 1);
    for (sums, winner) in sums.iter().zip(out) {
        let sums = t.load(sums);
        let even = sums.reinterpret::<u16>() << 8 | places.even();
        let keys = even.min(is_odd.select::<u8>(sums, places + 1).reinterpret());
        *winner = keys.least() as u8;
    }
}
