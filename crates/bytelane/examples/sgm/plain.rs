//! The four stages as plain loops.

/// A pixel has a cost for each of this many places in the other image. The last is its own column.
pub const PLACES: usize = 128;
pub type Costs = [u8; PLACES];

/// The penalties for a step of one place between neighbours, and for any greater step. With costs of at
/// most 31, the sum over four paths fits a byte.
pub const SMALL_STEP: u8 = 7;
pub const LARGE_STEP: u8 = 32;

/// The window of the census is 9 by 7. Each of its first 31 pixels is compared with its opposite.
pub const COMPARISONS: usize = 31;

/// Where comparison number `bit` looks, from the window's top left corner.
#[inline(always)]
pub fn pair(bit: usize, stride: usize) -> [usize; 2] {
    let first = bit / 9 * stride + bit % 9;
    [first, 6 * stride + 8 - first]
}

/// The census of each window whose corner is on the first row of `image`.
#[inline(always)]
pub fn census(image: &[u8], stride: usize, out: &mut [u32]) {
    out.fill(0);
    for bit in 0..COMPARISONS {
        let [first, opposite] = pair(bit, stride);
        for (census, (a, b)) in out
            .iter_mut()
            .zip(image[first..].iter().zip(&image[opposite..]))
        {
            *census |= u32::from(a > b) << bit;
        }
    }
}

/// Place `p` of pixel `x` compares `left[x]` with `right[x + p]`.
#[inline(always)]
pub fn costs(left: &[u32], right: &[u32], out: &mut [Costs]) {
    for ((left, right), costs) in left.iter().zip(right.windows(PLACES)).zip(out) {
        for (cost, right) in costs.iter_mut().zip(right) {
            *cost = (left ^ right).count_ones() as u8;
        }
    }
}

/// Adds to `sums` the cheapest way to reach each place of each pixel, along the `pixels` of one path.
#[inline(always)]
pub fn path(costs: &[Costs], pixels: impl Iterator<Item = usize>, sums: &mut [Costs]) {
    let (mut last, mut least) = ([0; PLACES + 2], 0);
    (last[0], last[PLACES + 1]) = (255, 255);
    for pixel in pixels {
        let (before, costs, sums) = (last, &costs[pixel], &mut sums[pixel]);
        for p in 0..PLACES {
            let beside = u8::min(before[p], before[p + 2]) + SMALL_STEP;
            last[p + 1] = costs[p] + (before[p + 1].min(beside).min(least + LARGE_STEP) - least);
            sums[p] = sums[p].saturating_add(last[p + 1]);
        }
        least = last[1..=PLACES].iter().copied().fold(255, u8::min);
    }
}

/// The first place with the least sum, for each pixel.
#[inline(always)]
pub fn winners(sums: &[Costs], out: &mut [u8]) {
    for (sums, winner) in sums.iter().zip(out) {
        let keys = (0..)
            .zip(sums)
            .map(|(place, &sum)| u16::from(sum) << 8 | place);
        *winner = keys.fold(u16::MAX, u16::min) as u8;
    }
}
