//! Seeded scenes in which one figure walks, and the score of a detector's boxes on them.
//!
//! `cargo xtask bench detect` compiles this too, and scores OpenCV's MOG2 on the same frames.

mod render;
pub mod texture;

use std::ops::AddAssign;

use render::Camera;

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;
const FRAMES: i32 = 130;
/// The figure sets out in this frame, and the frames before it are not scored.
const START: i32 = 30;
/// The tests use the first, and the benchmark all.
pub const SEEDS: [u64; 3] = [701, 702, 703];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    Day,
    Night,
    Noisy,
    BesideLeaves,
    BeforeLeaves,
    Gust,
    Water,
    Shake,
    Knock,
    Exposure,
    Lights,
    Cloud,
    Flicker,
    Rain,
    Snow,
    Close,
    Distant,
    Slow,
    Fast,
    Pauses,
    WasThere,
    Repeats,
}

/// Each scene, and the percentage of its frames that are clean under OpenCV 5.0's MOG2 with the
/// first seed, at the better of two shrinks. The benchmark fails if MOG2 is over 2 points away.
pub const SCENES: [(Scene, usize); 22] = [
    (Scene::Day, 100),
    (Scene::Night, 94),
    (Scene::Noisy, 100),
    (Scene::BesideLeaves, 100),
    (Scene::BeforeLeaves, 64),
    (Scene::Gust, 100),
    (Scene::Water, 100),
    (Scene::Shake, 100),
    (Scene::Knock, 83),
    (Scene::Exposure, 44),
    (Scene::Lights, 80),
    (Scene::Cloud, 1),
    (Scene::Flicker, 100),
    (Scene::Rain, 100),
    (Scene::Snow, 99),
    (Scene::Close, 51),
    (Scene::Distant, 0),
    (Scene::Slow, 7),
    (Scene::Fast, 100),
    (Scene::Pauses, 99),
    (Scene::WasThere, 97),
    (Scene::Repeats, 100),
];

/// The least percentage of clean frames that the detector is held to, given MOG2's.
pub fn goal(scene: Scene, mog2: usize) -> usize {
    let floor = if scene == Scene::Distant { 40 } else { 60 };
    mog2.saturating_sub(3).max(floor)
}

/// Left, top, width and height.
pub type Rect = [i32; 4];

pub struct Frame {
    pub luma: Vec<u8>,
    /// The column and row of each of the figure's pixels.
    figure: Vec<(i32, i32)>,
    /// Whether the figure is moving, and well in view.
    must_be_found: bool,
    is_scored: bool,
}

/// Counts over the scored frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub frames: usize,
    /// Frames with no false box, in which one box holds half of the figure if it must be found.
    pub clean: usize,
    /// Boxes of which under a tenth lies on the figure's, grown by 4 pixels.
    pub false_boxes: usize,
}

impl Frame {
    pub fn score(&self, boxes: &[Rect]) -> Score {
        if !self.is_scored {
            return Score::default();
        }
        let range = |side: fn(&(i32, i32)) -> i32| {
            let all = self.figure.iter().map(side);
            (
                all.clone().min().map_or(0, |least| least - 4),
                all.max().map_or(0, |most| most + 5),
            )
        };
        let (columns, rows) = (range(|pixel| pixel.0), range(|pixel| pixel.1));
        let shared = |(from, to): (i32, i32), start: i32, len: i32| {
            (to.min(start + len) - from.max(start)).max(0)
        };
        let is_true = |&&[x, y, width, height]: &&Rect| {
            10 * shared(columns, x, width) * shared(rows, y, height) >= width * height
        };
        let holds_half = |&[x, y, width, height]: &Rect| {
            let is_inside = |(column, row): &&(i32, i32)| {
                (x..x + width).contains(column) && (y..y + height).contains(row)
            };
            2 * self.figure.iter().filter(is_inside).count() >= self.figure.len()
        };
        let false_boxes = boxes.len() - boxes.iter().filter(is_true).count();
        let is_found = !self.must_be_found || boxes.iter().any(holds_half);
        Score {
            frames: 1,
            clean: usize::from(is_found && false_boxes == 0),
            false_boxes,
        }
    }
}

impl Score {
    pub fn percent_clean(&self) -> usize {
        100 * self.clean / self.frames
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.frames += other.frames;
        self.clean += other.clean;
        self.false_boxes += other.false_boxes;
    }
}

pub fn film(scene: Scene, seed: u64) -> impl Iterator<Item = Frame> {
    let camera = Camera::new(scene, seed);
    (0..FRAMES).map(move |time| camera.frame(time))
}
