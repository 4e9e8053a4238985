//! The search as a plain loop.

/// The words in a descriptor of 256 bits.
pub const WORDS: usize = 8;
/// A key is a distance above an index of this many bits, so the least key names the nearest.
pub const INDEX_BITS: u32 = 20;

/// The least key among `count` descriptors. Word `k` of descriptor `i` is `words[k * count + i]`, which
/// is how a GPU likes them.
#[inline(always)]
pub fn nearest(words: &[u32], query: &[u32; WORDS]) -> u32 {
    let count = words.len() / WORDS;
    let rows: [&[u32]; WORDS] = std::array::from_fn(|k| &words[k * count..][..count]);
    let key = |i: usize| {
        let distance: u32 = (0..WORDS)
            .map(|k| (rows[k][i] ^ query[k]).count_ones())
            .sum();
        distance << INDEX_BITS | i as u32
    };
    (0..count).map(key).fold(u32::MAX, u32::min)
}
