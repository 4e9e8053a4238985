//! Drawing a scene: the ground, the figure, the weather, the light, and last the camera's noise.

use fastrand::Rng;

use super::texture::{Texture, grain, wave};
use super::{Frame, HEIGHT, START, Scene, WIDTH};

const W: i32 = WIDTH as i32;
const H: i32 = HEIGHT as i32;

pub struct Camera {
    scene: Scene,
    seed: u64,
    ground: Texture,
    /// Fine and strong, for leaves, waves and cloth.
    fine: Texture,
    /// Broad, for the wind's phase and for clouds.
    broad: Texture,
    grain: Vec<i32>,
    /// Of the head, the coat and the legs.
    tones: [i32; 3],
}

/// The middle of the figure in 16ths of a pixel, its height, and whether it moves.
struct Pose {
    x: i32,
    y: i32,
    height: i32,
    stride: i32,
    moves: bool,
}

impl Camera {
    pub fn new(scene: Scene, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut ground = Texture::new(rng, &[(64, 25), (16, 12), (4, 10), (2, 8)]);
        for _ in 0..40 {
            let block = [rng.i32(0..W), rng.i32(0..H), rng.i32(4..70), rng.i32(4..50)];
            ground.add_block(block, rng.i32(-40..=40));
        }
        let rng = &mut Rng::with_seed(seed << 8 | scene as u64);
        let coat = [rng.i32(30..60), rng.i32(190..220)][usize::from(rng.bool())];
        Self {
            scene,
            seed,
            ground,
            fine: Texture::new(rng, &[(2, 50), (8, 35)]),
            broad: Texture::new(rng, &[(64, 200), (32, 60)]),
            grain: grain(rng, 2 * WIDTH * HEIGHT),
            tones: [rng.i32(150..190), coat, rng.i32(30..70)],
        }
    }

    pub fn frame(&self, time: i32) -> Frame {
        let is_scored = time >= START;
        let time = if self.scene == Scene::Repeats {
            time - time % 3
        } else {
            time
        };
        let rng = &mut Rng::with_seed(self.seed << 16 | time as u64);
        let shift = match self.scene {
            Scene::Shake => (rng.i32(-20..=20), rng.i32(-20..=20)),
            Scene::Knock if time >= 70 => (200, 140),
            _ => (0, 0),
        };
        let places = || (0..H).flat_map(|y| (0..W).map(move |x| (x, y)));
        let mut levels = Vec::from_iter(places().map(|(x, y)| self.ground(x, y, shift, time)));
        let pose = self.pose(time - START);
        let figure = self.draw_figure(&pose, shift, &mut levels);
        self.draw_weather(time, rng, &mut levels);

        let sigma = match self.scene {
            Scene::Noisy => 10,
            Scene::Night => 2,
            _ => 1,
        };
        let grain = &self.grain[rng.u32(..(W * H) as u32) as usize..];
        let luma = (places().zip(levels).zip(grain)).map(|(((x, y), level), grain)| {
            ((level * self.light(x, y, time) + sigma * grain + 128) >> 8).clamp(0, 255) as u8
        });
        let is_in_view = if self.scene == Scene::Close {
            figure.len() > WIDTH * HEIGHT / 10
        } else {
            (pose.height / 5..W - pose.height / 5).contains(&(pose.x / 16))
        };
        Frame {
            luma: luma.collect(),
            must_be_found: pose.moves && is_in_view,
            is_scored,
            figure,
        }
    }

    fn ground(&self, x: i32, y: i32, (right, down): (i32, i32), time: i32) -> i32 {
        let leaves = |wind: i32| {
            let phase = self.broad.at(3 * x, 3 * y);
            let sway = |speed: i32| wind * wave(speed * time + phase) / 256;
            90 + self.fine.at_fine(16 * x + sway(37), 16 * y + sway(53) / 2)
        };
        let still = || (120 + self.ground.at_fine(16 * x + right, 16 * y + down)).clamp(20, 230);
        match self.scene {
            Scene::BesideLeaves if x > 140 && y < 130 => leaves(28),
            Scene::BeforeLeaves if (90..240).contains(&x) && y > 90 => leaves(28),
            Scene::Gust if x > 140 && y < 130 => leaves((3 * (time - 60)).clamp(3, 28)),
            Scene::Water if y > 170 => {
                let ripple = |row, speed| {
                    self.fine.at(x / 3, row) * wave(speed * time + self.broad.at(2 * x, 4 * row))
                };
                115 + (ripple(y, 33) + ripple(y + 100, 45)) / 512
            }
            Scene::Night => 22 + still() / 12,
            _ => still(),
        }
    }

    fn pose(&self, time: i32) -> Pose {
        let walk = |steps: i32, start: i32, speed: i32, height: i32| Pose {
            x: 16 * start + speed * steps,
            y: 16 * 165 + wave(2 * steps) / 3,
            height,
            stride: 20 * speed * steps / height,
            moves: true,
        };
        match self.scene {
            Scene::Close if time >= 0 => walk(time % 50, -170, 210, 1000),
            Scene::Distant if time >= 0 => walk(time, 100, 12, 12),
            Scene::Slow if time >= 0 => walk(time, 10, 3, 50),
            Scene::Fast if time >= 0 => walk(time % 14, -10, 400, 50),
            Scene::WasThere => Pose {
                moves: time > 0,
                ..walk(time.max(0), 70, 36, 50)
            },
            Scene::Pauses => Pose {
                moves: !(31..=60).contains(&time),
                ..walk(time.min(30) + (time - 60).max(0), -12, 54, 50)
            },
            _ => walk(time, -12, 54, 50),
        }
    }

    /// Returns the figure's pixels.
    fn draw_figure(
        &self,
        pose: &Pose,
        (right, down): (i32, i32),
        levels: &mut [i32],
    ) -> Vec<(i32, i32)> {
        let step = wave(pose.stride) / 36;
        // Ellipses, in hundredths of the height: each one's middle, its half axes, and its tone.
        let parts = [
            [0, -41, 8, 9, 0],
            [0, -10, 14, 24, 1],
            [step, 28, 6, 23, 2],
            [-step, 28, 6, 23, 2],
        ];
        let (middle, level, reach) = (pose.x - right, pose.y - down, pose.height / 2 + 2);
        let mut pixels = Vec::new();
        for y in (level / 16 - reach).max(0)..H.min(level / 16 + reach) {
            for x in (middle / 16 - reach / 2).max(0)..W.min(middle / 16 + reach / 2) {
                let hundredths = |offset: i32| offset * 100 / (16 * pose.height);
                let (across, along) = (hundredths(16 * x - middle), hundredths(16 * y - level));
                let covers = |&&[x, y, a, b, _]: &&[i32; 5]| {
                    ((across - x) * b).pow(2) + ((along - y) * a).pow(2) <= (a * b).pow(2)
                };
                if let Some(part) = parts.iter().find(covers) {
                    let tone = self.tones[part[4] as usize] + self.fine.at(x - middle / 16, y) / 6;
                    levels[(y * W + x) as usize] = if self.scene == Scene::Night {
                        42 + tone / 40
                    } else {
                        tone
                    };
                    pixels.push((x, y));
                }
            }
        }
        pixels
    }

    fn draw_weather(&self, time: i32, rng: &mut Rng, levels: &mut [i32]) {
        let mut whiten = |x: i32, y: i32, share: i32| {
            let level = &mut levels[(y.rem_euclid(H) * W + x.rem_euclid(W)) as usize];
            *level += (235 - *level) * share / 256;
        };
        if self.scene == Scene::Rain && time > 10 {
            for _ in 0..80 {
                let (x, y, share) = (rng.i32(0..W), rng.i32(0..H), rng.i32(40..110));
                (0..rng.i32(6..24)).for_each(|along| whiten(x + along / 5, y + along, share));
            }
        } else if self.scene == Scene::Snow && time > 10 {
            let flakes = &mut Rng::with_seed(self.seed);
            for _ in 0..130 {
                let (x, y, side) = (flakes.i32(0..W), flakes.i32(0..H), flakes.i32(1..=4));
                let (x, y) = (
                    x + 2 * time + wave(10 * time + y) / 40,
                    y + time * (3 + 3 * side),
                );
                (0..side * side).for_each(|at| whiten(x + at % side, y + at / side, 190));
            }
        }
    }

    /// In 256ths.
    fn light(&self, x: i32, y: i32, time: i32) -> i32 {
        let ramp = |start: i32, step: i32| step * (time - start).clamp(0, 3);
        match self.scene {
            Scene::Exposure => 256 + ramp(50, -19) + ramp(80, 23) + ramp(105, -16),
            Scene::Lights if !(60..100).contains(&time) => 85 + x / 6,
            Scene::Cloud => 256 - self.broad.at(x + 2 * time, y).clamp(0, 90) * time.min(40) / 40,
            Scene::Flicker => 256 + wave(4 * y + 37 * time) / 9,
            _ => 256,
        }
    }
}
