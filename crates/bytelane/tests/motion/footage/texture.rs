//! Seeded textures and waves, in integers so that every processor draws the same footage.

use fastrand::Rng;

/// A plane of values that repeats in both directions.
pub struct Texture(Vec<i32>);

const SIDE: i32 = 512;

impl Texture {
    /// Smooth noise. Each layer has the size of its features, a power of two, and its amplitude.
    pub fn new(rng: &mut Rng, layers: &[(i32, i32)]) -> Self {
        let mut values = vec![0; (SIDE * SIDE) as usize];
        for &(size, amplitude) in layers {
            let knots = SIDE / size;
            let heights =
                Vec::from_iter((0..knots * knots).map(|_| rng.i32(-amplitude..=amplitude)));
            let knot = |x: i32, y: i32| heights[(y % knots * knots + x % knots) as usize];
            for (at, value) in (0..).zip(&mut values) {
                *value += between(knot, at % SIDE, at / SIDE, size);
            }
        }
        Self(values)
    }

    /// Adds `change` to a rectangle.
    pub fn add_block(&mut self, [x, y, width, height]: [i32; 4], change: i32) {
        for row in y..y + height {
            for column in x..x + width {
                self.0[Self::index(column, row)] += change;
            }
        }
    }

    fn index(x: i32, y: i32) -> usize {
        ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize
    }

    pub fn at(&self, x: i32, y: i32) -> i32 {
        self.0[Self::index(x, y)]
    }

    /// The value at a place that is given in 16ths of a pixel.
    pub fn at_fine(&self, x: i32, y: i32) -> i32 {
        between(|x, y| self.at(x, y), x + 16 * SIDE, y + 16 * SIDE, 16)
    }
}

/// Blends the four knots around a point. They are `size` apart.
#[inline(always)]
fn between(knot: impl Fn(i32, i32) -> i32, x: i32, y: i32, size: i32) -> i32 {
    let (column, row, right, down) = (x / size, y / size, x % size, y % size);
    let across = |row| knot(column, row) * (size - right) + knot(column + 1, row) * right;
    (across(row) * (size - down) + across(row + 1) * down) / (size * size)
}

/// Nearly a sine, from -256 to 256, with a period of 256.
pub fn wave(phase: i32) -> i32 {
    let within = phase & 127;
    let height = within * (128 - within) / 16;
    if phase & 128 == 0 { height } else { -height }
}

/// Nearly normal noise, with a deviation of 256.
pub fn grain(rng: &mut Rng, len: usize) -> Vec<i32> {
    Vec::from_iter((0..len).map(|_| (0..3).map(|_| rng.i32(-256..=256)).sum()))
}
