//! The search on `warp`. `docs/porting.md` shows `port` beside its CUDA.

use bytelane::unroll;
use bytelane::warp::{self, Warp};

use super::plain::{INDEX_BITS, WORDS};

/// Line by line: a thread for each descriptor, and then shuffles to find the least key.
#[inline(always)]
pub fn port<W: Warp>(w: W, words: &[u32], query: &[u32; WORDS]) -> u32 {
    let (t, count) = (w.warp32(), words.len() / WORDS);
    let mut best = t.splat(u32::MAX);
    for first in (0..count).step_by(32) {
        let i = t.lane_index::<u32>() + first as u32;
        let mut distance = t.splat(0u32);
        unroll!(WORDS, |k| {
            distance += warp::popc(t.load(&words[k * count + first..]) ^ query[k]);
        });
        best = (i.cmp_lt(count as u32)).select(best.min(distance << INDEX_BITS | i), best);
    }
    for mask in [16, 8, 4, 2, 1] {
        best = best.min(best.shuffle_xor(mask));
    }
    best.lane(0)
}

/// The bits are counted in bytes, which are added up once for all eight words.
#[inline(always)]
pub fn tuned<W: Warp>(w: W, words: &[u32], query: &[u32; WORDS]) -> u32 {
    let (count, lanes) = (words.len() / WORDS, w.lanes::<u32>());
    if count < lanes {
        return super::plain::nearest(words, query);
    }
    let rows: [&[u32]; WORDS] = std::array::from_fn(|k| &words[k * count..][..count]);
    let mut best = w.splat(u32::MAX);
    for first in warp::overlapping(count, lanes) {
        let mut in_bytes = w.splat(0u8);
        unroll!(WORDS, |k| {
            let differing = w.load_whole(rows[k], first) ^ query[k];
            in_bytes += differing.reinterpret::<u8>().count_ones();
        });
        let distance = in_bytes.add_pairs().reinterpret::<i16>().add_pairs();
        let i = w.lane_index::<u32>() + first as u32;
        best = best.min(distance.reinterpret::<u32>() << INDEX_BITS | i);
    }
    best.least()
}
