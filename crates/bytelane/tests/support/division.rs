use fastrand::Rng;

pub fn of_random_length(rng: &mut Rng) -> u32 {
    let magnitude = rng.u32(..) >> rng.u32(..32);
    if rng.u8(..4) == 0 {
        magnitude.wrapping_neg()
    } else {
        magnitude
    }
}

/// Small ones, powers of two and their neighbours, leading ones, and random lengths.
pub fn divisors() -> Vec<u32> {
    let mut rng = Rng::with_seed(3);
    let near_powers =
        (0..32).flat_map(|bit| (-2..=2).map(move |step| (1u32 << bit).wrapping_add_signed(step)));
    let positive: Vec<u32> = (1..1100)
        .chain(near_powers)
        .chain((0..3000).map(|_| of_random_length(&mut rng)))
        .collect();
    positive
        .into_iter()
        .flat_map(|b| [b, b.wrapping_neg()])
        .filter(|&b| b != 0)
        .collect()
}

/// Multiples of `b` and their neighbours, at both ends of the unsigned and the signed range.
pub fn dividends(b: u32, rng: &mut Rng) -> Vec<u32> {
    let magnitude = b.cast_signed().unsigned_abs();
    let tops = [u32::MAX, 1 << 31, rng.u32(..), of_random_length(rng)];
    let multiples = tops
        .into_iter()
        .flat_map(|top| [top, top / b * b, top / magnitude * magnitude])
        .chain([0, b, b.wrapping_mul(16)]);
    multiples
        .flat_map(|a| [a, a.wrapping_sub(1)])
        .flat_map(|a| [a, a.wrapping_neg()])
        .collect()
}
