//! Made-up footage, and a detector with its memory.

use bytelane::filter::Format;
use bytelane::mask::Region;
use bytelane::motion::{Config, Detector};
use fastrand::Rng;

pub const WIDTH: usize = 160;
pub const HEIGHT: usize = 120;
pub const GREY: Config = Config::new(WIDTH, HEIGHT, Format::Grey).with_shrink(2);

/// A square of one brightness: its left, top, side and level.
pub type Square = (f32, usize, usize, f32);

/// A textured wall, seen by a noisy camera.
pub struct Scene {
    pub light: f32,
    /// Samples of the noise, which each frame reads from another place.
    noise: Vec<f32>,
    rng: Rng,
}

impl Scene {
    pub fn new(sigma: f32) -> Self {
        let mut rng = Rng::with_seed(7);
        let mut normal = || (0..12).map(|_| rng.f32()).sum::<f32>() - 6.0;
        let noise = (0..4 * WIDTH * HEIGHT).map(|_| sigma * normal()).collect();
        Self {
            light: 1.0,
            noise,
            rng,
        }
    }

    pub fn frame(&mut self, squares: &[Square]) -> Vec<u8> {
        // A `usize` would be drawn differently on 32-bit processors.
        let noise = &self.noise[self.rng.u32(..(3 * WIDTH * HEIGHT) as u32) as usize..];
        let pixel = |i: usize| {
            let (x, y) = (i % WIDTH, i / WIDTH);
            let mut level = (110 + x / 2 + (x / 10 + y / 10) % 2 * 50) as f32;
            for &(left, top, side, colour) in squares {
                let inside = (x as f32 + 1.0 - left).min(left + side as f32 - x as f32);
                if (top..top + side).contains(&y) {
                    level += (colour - level) * inside.clamp(0.0, 1.0);
                }
            }
            (level * self.light + noise[i]).round() as u8
        };
        (0..WIDTH * HEIGHT).map(pixel).collect()
    }
}

/// Its memory lasts until the tests end, and starts dirty and out of line.
pub fn detector(config: Config) -> Detector<'static> {
    let memory = vec![0xA5; config.memory_len() + 1].leak();
    Detector::new(config, &mut memory[1..]).unwrap()
}

pub fn regions(detector: &mut Detector, frame: &[u8]) -> Vec<Region> {
    let mut list = [Region::EMPTY; 256];
    let found = detector.detect(frame, &mut list).unwrap();
    assert_eq!(found.omitted, 0);
    found.list.to_vec()
}

/// Whether each side of `region` is within `slack` pixels of that of `square`.
pub fn fits(region: &Region, (left, top, side, _): Square, slack: usize) -> bool {
    let (left, right, bottom) = (
        left as usize,
        region.x + region.width,
        region.y + region.height,
    );
    let sides = [
        (region.x, left),
        (region.y, top),
        (right, left + side),
        (bottom, top + side),
    ];
    sides
        .iter()
        .all(|(found, true_side)| found.abs_diff(*true_side) <= slack)
}
