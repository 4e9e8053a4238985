//! The dot products on `warp`. The blocks of 32 weights come in eights.

use bytelane::unroll;
use bytelane::warp::{self, Floats, Register, Warp};

use super::plain::{LEVELS, Nibbles, Q6K, Q8};

#[inline(always)]
fn dp4a<W: Warp>(a: Register<W, u32>, b: Register<W, u32>) -> Register<W, i32> {
    warp::dp4a(a, b, 0).reinterpret()
}

/// Line by line: four threads for each block, each of which reads a word of its codes.
#[inline(always)]
pub fn iq4_nl_port<W: Warp>(w: W, x: &[Nibbles], y: &[Q8]) -> f32 {
    let (t, levels) = (w.warp32(), LEVELS.map(i8::cast_unsigned));
    let (block, word) = (t.lane_index::<u32>() >> 2, t.lane_index::<u32>() & 3);
    let mut total = Floats::splat(t, 0.0);
    for (x, y) in (x.as_chunks::<8>().0.iter()).zip(y.as_chunks::<8>().0) {
        let (x, y) = (x.as_flattened(), y.as_flattened());
        let codes = t.gather_words(x, block * 18 + 2 + word * 4);
        let low = codes.reinterpret().look_up(&levels).reinterpret();
        let high = (codes >> 4).reinterpret().look_up(&levels).reinterpret();
        let sum = dp4a(low, t.gather_words(y, block * 34 + 2 + word * 4))
            + dp4a(high, t.gather_words(y, block * 34 + 18 + word * 4));
        let scale = Floats::from_f16(t.gather_words(x, block * 18))
            * Floats::from_f16(t.gather_words(y, block * 34));
        total += scale * sum.to_floats();
    }
    total.sum()
}

/// Line by line: a thread for each word of a block's lower bits, which holds eight weights.
#[inline(always)]
pub fn q6_k_port<W: Warp>(w: W, x: &[Q6K], y: &[[Q8; 8]]) -> f32 {
    let t = w.warp32();
    let thread = t.lane_index::<u32>();
    let (half, second, word) = (thread >> 4, thread >> 3 & 1, thread & 7);
    let mut total = Floats::splat(t, 0.0);
    for (x, y) in x.iter().zip(y) {
        let y = y.as_flattened();
        let low = t.gather_words(x, thread * 4);
        let high = t.gather_words(x, half * 32 + word * 4 + 128) >> (second * 2);
        let mut sum = Floats::splat(t, 0.0);
        unroll!(2, |i| {
            let (shift, block) = (4 * i as u32, half * 4 + second + 2 * i as u32);
            let codes = low >> shift & 0x0F0F_0F0F | high >> shift << 4 & 0x3030_3030;
            let weights = warp::vsubss4(codes, 0x2020_2020);
            let scale = t
                .gather_words(x, block * 2 + (word >> 2) + 189)
                .reinterpret::<i32>()
                >> 24;
            let products = dp4a(weights, t.gather_words(y, block * 34 + 2 + word * 4));
            sum += Floats::from_f16(t.gather_words(y, block * 34)) * (products * scale).to_floats();
        });
        total += Floats::from_f16(t.gather_words(x, t.splat(206)) >> 16) * sum;
    }
    total.sum()
}

/// The frame of the tuned kernels for 4 bits, on the processor's own registers. `products` is given the
/// lower and the upper codes of some blocks, each with its activations.
#[inline(always)]
fn nibbles<W: Warp>(
    w: W,
    x: &[Nibbles],
    y: &[Q8],
    products: impl Fn([(Register<W, u8>, Register<W, i8>); 2]) -> Register<W, i32>,
) -> f32 {
    let mut total = Floats::splat(w, 0.0);
    for (x, y) in (x.as_chunks::<8>().0.iter()).zip(y.as_chunks::<8>().0) {
        let (x, y) = (x.as_flattened(), y.as_flattened());
        unroll!(32 / w.lanes::<u32>(), |part| {
            let first = part * w.lanes::<u32>();
            let (at, block) = (first % 4 * 4, (w.lane_index::<u32>() + first as u32) >> 2);
            let codes = w.load_blocks(&x[first / 4 * 18 + 2 + at..], 16, 18);
            let values = &y[first / 4 * 34 + 2 + at..];
            let sums = products([
                (codes & 15, w.load_blocks(values, 16, 34).reinterpret()),
                (
                    codes >> 4,
                    w.load_blocks(&values[16..], 16, 34).reinterpret(),
                ),
            ]);
            let scale = Floats::from_f16(w.gather_words(x, block * 18))
                * Floats::from_f16(w.gather_words(y, block * 34));
            total += scale * sums.to_floats();
        });
    }
    total.sum()
}

/// Unsigned codes multiply faster than signed weights, so the 8 is taken off afterwards.
#[inline(always)]
pub fn q4_0_tuned<W: Warp>(w: W, x: &[Nibbles], y: &[Q8]) -> f32 {
    nibbles(
        w,
        x,
        y,
        #[inline(always)]
        |[(low, first), (high, second)]| {
            let sums = w.splat(0).add_dot4(low, first).add_dot4(high, second);
            sums.add_dot2(first.add_pairs() + second.add_pairs(), w.splat(-8))
        },
    )
}

#[inline(always)]
pub fn iq4_nl_tuned<W: Warp>(w: W, x: &[Nibbles], y: &[Q8]) -> f32 {
    let levels = LEVELS.map(i8::cast_unsigned);
    nibbles(
        w,
        x,
        y,
        #[inline(always)]
        |[(low, first), (high, second)]| {
            let sums = w
                .splat(0)
                .add_dot4(low.look_up(&levels).reinterpret::<i8>(), first);
            sums.add_dot4(high.look_up(&levels).reinterpret::<i8>(), second)
        },
    )
}

/// The sum of the four products of each thread from number `first`. As for q4_0, the 32 is taken off
/// afterwards.
#[inline(always)]
fn q6_k_products<W: Warp>(w: W, x: &Q6K, y: &[u8], first: usize) -> Register<W, i32> {
    let thread = w.lane_index::<u32>() + first as u32;
    let (half, quarter, at) = (first / 32, first / 8 % 4, first % 8 * 4);
    let low = w.load(&x[64 * half + quarter % 2 * 32 + at..]) >> (quarter as u32 / 2 * 4);
    let high = w
        .load_blocks(&x[128 + 32 * half + at..], 32, 0)
        .reinterpret::<u32>();
    let high = (high >> (thread >> 2 & 6) << 4).reinterpret::<u8>();
    let values = w
        .load_blocks(&y[first / 8 * 34 + 2 + at..], 32, 34)
        .reinterpret::<i8>();
    w.splat(0)
        .add_dot4(low & 15 | high & 0x30, values)
        .add_dot2(values.add_pairs(), w.splat(-32))
}

/// Those sums fit 16 bits, so two registers of them are packed into one before they are scaled.
#[inline(always)]
pub fn q6_k_tuned<W: Warp>(w: W, x: &[Q6K], y: &[[Q8; 8]]) -> f32 {
    let (lanes, mut total) = (w.lanes::<u32>(), Floats::splat(w, 0.0));
    for (x, y) in x.iter().zip(y) {
        let (y, mut sum) = (y.as_flattened(), Floats::splat(w, -0.0));
        unroll!(32 / lanes, |part| {
            let first = 2 * part * lanes;
            let products = q6_k_products(w, x, y, first).saturating_narrow::<i16>(q6_k_products(
                w,
                x,
                y,
                first + lanes,
            ));
            let pair = w.lane_index::<u32>() + (part * lanes) as u32;
            let scale = w.gather_words(x, (pair >> 1) + 189).reinterpret::<i32>() >> 24;
            sum += Floats::from_f16(w.gather_words(y, (pair >> 2) * 34))
                * (products.add_pairs() * scale).to_floats();
        });
        total += Floats::from_f16(w.gather_words(x, w.splat(206)) >> 16) * sum;
    }
    total.sum()
}
