//! Three of ggml's formats of weights, and their dot products with activations as plain loops.

use half::f16;

/// Activations: an `f16` scale, then 32 signed bytes.
pub type Q8 = [u8; 34];
/// An `f16` scale, then 16 bytes. Their lower halves are the first 16 codes, and their upper the rest.
/// In q4_0 a weight is its code less 8, and in iq4_nl its entry in [`LEVELS`].
pub type Nibbles = [u8; 18];
/// 256 weights of 6 bits, less 32: 128 bytes with their lower four bits, 64 with their upper two, a
/// signed scale for each 16 weights, and an `f16` scale for all.
pub type Q6K = [u8; 210];

pub const LEVELS: [i8; 16] = [
    -127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113,
];

#[inline(always)]
fn scale(bytes: &[u8]) -> f32 {
    f16::from_le_bytes([bytes[0], bytes[1]]).to_f32_const()
}

#[inline(always)]
fn nibbles(x: &[Nibbles], y: &[Q8], weight: impl Fn(u8) -> i8) -> f32 {
    let mut total = 0.0;
    for (x, y) in x.iter().zip(y) {
        let product = |code: u8, value: u8| i32::from(weight(code)) * i32::from(value as i8);
        let mut sum = 0;
        for i in 2..18 {
            sum += product(x[i] & 15, y[i]) + product(x[i] >> 4, y[i + 16]);
        }
        total += scale(x) * scale(y) * sum as f32;
    }
    total
}

#[inline(always)]
pub fn q4_0(x: &[Nibbles], y: &[Q8]) -> f32 {
    nibbles(x, y, |code| code as i8 - 8)
}

#[inline(always)]
pub fn iq4_nl(x: &[Nibbles], y: &[Q8]) -> f32 {
    nibbles(x, y, |code| LEVELS[usize::from(code)])
}

#[inline(always)]
pub fn q6_k(x: &[Q6K], y: &[[Q8; 8]]) -> f32 {
    let mut total = 0.0;
    for (x, y) in x.iter().zip(y) {
        let mut sum = 0.0;
        for (block, y) in y.iter().enumerate() {
            let (half, quarter) = (block / 4, block % 4);
            let (low, high) = (&x[64 * half + quarter % 2 * 32..], &x[128 + 32 * half..]);
            let mut scaled = 0;
            for part in 0..2 {
                let mut products = 0;
                for i in 16 * part..16 * part + 16 {
                    let code =
                        low[i] >> (quarter / 2 * 4) & 15 | (high[i] >> (2 * quarter) & 3) << 4;
                    products += (i32::from(code) - 32) * i32::from(y[2 + i] as i8);
                }
                scaled += products * i32::from(x[192 + 2 * block + part] as i8);
            }
            sum += scale(y) * scaled as f32;
        }
        total += scale(&x[208..]) * sum;
    }
    total
}

/// Random blocks, each with a scale near 1 at byte `at`, and with no -128, which ggml never writes.
pub fn random<const N: usize>(rng: &mut fastrand::Rng, count: usize, at: usize) -> Vec<[u8; N]> {
    let block = |_| {
        let mut block = std::array::from_fn(|_| rng.i8(-127..) as u8);
        block[at..at + 2].copy_from_slice(&f16::from_f32(0.5 + rng.f32()).to_le_bytes());
        block
    };
    (0..count).map(block).collect()
}
