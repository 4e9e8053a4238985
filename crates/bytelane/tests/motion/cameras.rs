//! What people have reported of other motion detectors, or found in this one.
//!
//! Each is tried on a flat wall and a textured one, with and without noise.

use std::ops::Range;

use bytelane::filter::Format;
use bytelane::mask::Region;
use bytelane::motion::{Config, Detector};
use bytelane::{Layout, View};
use fastrand::Rng;

use crate::footage::texture::{Texture, grain};
use crate::scene::{detector, regions};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const VGA: Config = Config::new(WIDTH, HEIGHT, Format::Grey);

/// Left, top, width and height.
type Rect = [usize; 4];

struct Camera {
    /// From 70 to 170.
    wall: Vec<u8>,
    grain: Vec<i16>,
    rng: Rng,
}

fn on_each_camera(test: impl Fn(&mut Camera)) {
    let mut rng = Rng::with_seed(5);
    let texture = Texture::new(&mut rng, &[(64, 22), (16, 18), (4, 10)]);
    let grain = grain(&mut rng, 2 * WIDTH * HEIGHT);
    for (roughness, sigma) in [(0, 0), (0, 2), (1, 0), (1, 2)] {
        println!("roughness {roughness}, noise {sigma}");
        let level =
            |at: usize| 120 + roughness * texture.at((at % WIDTH) as i32, (at / WIDTH) as i32);
        test(&mut Camera {
            wall: Vec::from_iter((0..WIDTH * HEIGHT).map(|at| level(at) as u8)),
            grain: Vec::from_iter(
                grain
                    .iter()
                    .map(|grain| ((sigma * grain + 128) >> 8) as i16),
            ),
            rng: rng.fork(),
        });
    }
}

fn rows([x, y, width, height]: Rect) -> impl Iterator<Item = Range<usize>> {
    (y..y + height).map(move |row| row * WIDTH + x..row * WIDTH + x + width)
}

impl Camera {
    /// The wall with flat things before it.
    fn frame(&mut self, things: &[(Rect, u8)]) -> Vec<u8> {
        let mut frame = self.wall.clone();
        for &(rect, level) in things {
            rows(rect).for_each(|row| frame[row].fill(level));
        }
        self.with_noise(frame)
    }

    /// The wall with each level changed by `light`, which also gets the pixel's index.
    fn lit(&mut self, light: impl Fn(i32, usize) -> i32) -> Vec<u8> {
        let levels = self.wall.iter().enumerate();
        let frame = levels.map(|(at, &level)| light(level.into(), at).min(255) as u8);
        self.with_noise(frame.collect())
    }

    fn with_noise(&mut self, mut frame: Vec<u8>) -> Vec<u8> {
        let grain = &self.grain[self.rng.u32(..(WIDTH * HEIGHT) as u32) as usize..];
        for (level, grain) in frame.iter_mut().zip(grain) {
            *level = (i16::from(*level) + grain).clamp(0, 255) as u8;
        }
        frame
    }

    /// A detector that has seen the wall a few times.
    fn watched_by(&mut self, config: Config) -> Detector<'static> {
        let mut detector = detector(config);
        for _ in 0..5 {
            assert_eq!(regions(&mut detector, &self.frame(&[])), []);
        }
        detector
    }
}

/// Whether there is one box, and each of its sides is within a cell and a half of `rect`'s.
fn is_around(found: &[Region], [x, y, width, height]: Rect) -> bool {
    let sides = |r: &Region| [r.x, r.y, r.x + r.width, r.y + r.height];
    let is_near = |(side, true_side): (usize, usize)| side.abs_diff(true_side) <= 7;
    matches!(found, [one] if sides(one).into_iter().zip([x, y, x + width, y + height]).all(is_near))
}

#[track_caller]
fn assert_boxed(detector: &mut Detector, frame: &[u8], rect: Rect) {
    let found = regions(detector, frame);
    assert!(is_around(&found, rect), "{found:?} for {rect:?}");
}

fn watch_all_but(detector: &mut Detector, hole: Rect) {
    let mut zones = vec![1; WIDTH * HEIGHT];
    rows(hole).for_each(|row| zones[row].fill(0));
    let zones = View::new(&zones, Layout::new(WIDTH, HEIGHT)).unwrap();
    detector.set_zones(&zones).unwrap();
}

fn walker(x: usize) -> Rect {
    [x, 200, 60, 120]
}

#[test]
fn repeated_frames_change_no_box() {
    // At 60 Hz from 30 frames a second, from 25, and at 30 from 25.
    for copies in [&[2][..], &[2, 3, 2, 3, 2], &[1, 1, 1, 1, 2]] {
        on_each_camera(|camera| {
            let [mut once, mut often] = [(); 2].map(|()| detector(VGA));
            for (step, &copies) in (0..25).zip(copies.iter().cycle()) {
                let thing = [(walker(40 + 4 * step), 220)];
                let frame = camera.frame(&thing[..step.min(1)]);
                let expected = regions(&mut once, &frame);
                assert!(
                    step == 0 || is_around(&expected, thing[0].0),
                    "{step}: {expected:?}"
                );
                for _ in 0..copies {
                    assert_eq!(regions(&mut often, &frame), expected, "step {step}");
                    assert!(often.mask().rows().eq(once.mask().rows()));
                }
            }
        });
    }
}

#[test]
fn a_fast_loop_before_a_slow_camera_keeps_the_box() {
    on_each_camera(|camera| {
        let mut detector = camera.watched_by(VGA);
        for step in 0..8 {
            let frame = camera.frame(&[(walker(40 + 12 * step), 220)]);
            let boxed = (0..12).filter(|_| !regions(&mut detector, &frame).is_empty());
            // The first two frames show how often each comes.
            assert!(boxed.count() == 12 || step < 3, "step {step}");
        }
    });
}

#[test]
fn repeats_with_noise_of_their_own_keep_the_box() {
    on_each_camera(|camera| {
        let mut detector = camera.watched_by(VGA);
        for step in 0..30 {
            let thing = walker(40 + 4 * (step / 2));
            let found = regions(&mut detector, &camera.frame(&[(thing, 220)]));
            assert!(step < 2 || is_around(&found, thing), "{step}: {found:?}");
        }
    });
}

#[test]
fn a_faint_thing_at_a_pixel_a_frame_is_boxed_whole() {
    on_each_camera(|camera| {
        // The thing is at least 40 levels brighter than the wall.
        let level = camera.wall.iter().max().unwrap() + 40;
        let mut detector = camera.watched_by(VGA);
        for x in 100..180 {
            assert_boxed(
                &mut detector,
                &camera.frame(&[(walker(x), level)]),
                walker(x),
            );
        }
    });
}

#[test]
fn what_is_not_watched_affects_nothing() {
    // The second screen's sides cut through cells.
    for screen in [[240, 120, 160, 96], [241, 122, 160, 96]] {
        on_each_camera(|camera| {
            let [mut calm, mut flickering] = [(); 2].map(|()| detector(VGA.with_zones()));
            watch_all_but(&mut calm, screen);
            watch_all_but(&mut flickering, screen);
            for step in 0..40 {
                // In the second half someone passes along the screen's lower edge.
                let thing = [(walker(12 * step - step.min(10)), 20)];
                let mut frame = camera.frame(&thing[..step / 20]);
                let expected = regions(&mut calm, &frame);
                assert_eq!(expected.len(), step / 20, "step {step}");
                let level = camera.rng.u8(..);
                rows(screen).for_each(|row| frame[row].fill(level));
                assert_eq!(regions(&mut flickering, &frame), expected, "step {step}");
            }
        });
    }
}

#[test]
fn a_still_thing_is_boxed_once_whatever_moves_within_its_box() {
    let letter = [([200, 100, 40, 200], 230), ([200, 260, 200, 40], 230)];
    for is_hidden in [true, false] {
        on_each_camera(|camera| {
            let mut detector = camera.watched_by(VGA.with_zones());
            if is_hidden {
                watch_all_but(&mut detector, [312, 152, 24, 24]);
            }
            for step in 0..12 {
                let pixel = ([322, 162, 1, 1], [0, 255][step % 2]);
                let frame = camera.frame(&[letter[0], letter[1], pixel]);
                match step {
                    0 => assert_boxed(&mut detector, &frame, [200, 100, 200, 200]),
                    _ => assert_eq!(regions(&mut detector, &frame), [], "step {step}"),
                }
            }
        });
    }
}

#[test]
fn exposure_and_clouds_give_no_box_and_hide_nothing() {
    for (percent, frames) in [(15, 1), (15, 2), (15, 3), (15, 4), (-15, 1), (-30, 30)] {
        on_each_camera(|camera| {
            let mut detector = camera.watched_by(VGA);
            let gain = |step: i32| 256 + 256 * percent * step.min(frames) / (100 * frames);
            for step in 1..frames + 6 {
                let frame = camera.lit(|level, _| level * gain(step) / 256);
                assert_eq!(regions(&mut detector, &frame), [], "{percent}% in {frames}");
                assert!(!detector.restarted());
            }
            let mut frame = camera.lit(|level, _| level * gain(frames) / 256);
            rows(walker(100)).for_each(|row| frame[row].fill(10));
            assert_boxed(&mut detector, &frame, walker(100));
        });
    }
}

#[test]
fn a_leap_of_exposure_of_any_size_gives_no_box() {
    on_each_camera(|camera| {
        for percent in [50, 70, 76, 79, 82, 120, 124, 128, 135, 180] {
            let mut detector = camera.watched_by(VGA);
            for _ in 0..4 {
                let frame = camera.lit(|level, _| level * percent / 100);
                assert_eq!(regions(&mut detector, &frame), [], "{percent}%");
            }
        }
    });
}

/// The square of a pixel's distance from the middle of the frame.
fn from_middle(at: usize) -> i32 {
    ((at % WIDTH) as i32 - 320).pow(2) + ((at / WIDTH) as i32 - 240).pow(2)
}

#[test]
fn infrared_that_comes_on_and_settles_gives_no_box() {
    on_each_camera(|camera| {
        let mut detector = detector(VGA);
        let gains = [
            0, 0, 0, 0, 500, 420, 360, 320, 290, 272, 262, 256, 256, 256, 256,
        ];
        for (step, gain) in gains.into_iter().enumerate() {
            // The lamp is brightest in the middle, and makes light and dark things more alike.
            let frame = camera.lit(|level, at| match gain {
                0 => 16 + level / 8,
                _ => (50 + level / 2) * (300 - from_middle(at) / 1000) / 256 * gain / 256,
            });
            assert_eq!(regions(&mut detector, &frame), [], "step {step}");
        }
    });
}

#[test]
fn lights_in_the_circle_of_a_fisheye_give_no_box() {
    for black in [0, 16] {
        on_each_camera(|camera| {
            let mut detector = detector(VGA);
            for (step, percent) in [20, 20, 20, 100, 100, 100, 100, 20, 20, 20]
                .into_iter()
                .enumerate()
            {
                // The circle is 44% of the frame.
                let frame = camera.lit(|level, at| {
                    black + i32::from(from_middle(at) < 207 * 207) * level * percent / 100
                });
                assert_eq!(regions(&mut detector, &frame), [], "step {step}");
            }
        });
    }
}

#[test]
fn a_visitor_who_fills_most_of_the_view_is_boxed_in_both_frames() {
    for (level, shift) in [(30, 100), (220, 8), (30, 0)] {
        on_each_camera(|camera| {
            let mut detector = camera.watched_by(VGA);
            for x in [60, 60 + shift] {
                let visitor = [x, 0, 416, HEIGHT];
                assert_boxed(&mut detector, &camera.frame(&[(visitor, level)]), visitor);
            }
            assert_eq!(regions(&mut detector, &camera.frame(&[])), []);
        });
    }
}

#[test]
fn a_large_thing_of_low_contrast_is_not_taken_for_light() {
    on_each_camera(|camera| {
        camera.wall.fill(120);
        for thing in [[60, 0, 416, HEIGHT], [200, 100, 300, 300]] {
            let mut detector = camera.watched_by(VGA);
            assert_boxed(&mut detector, &camera.frame(&[(thing, 142)]), thing);
        }
    });
}

#[test]
fn a_small_fast_thing_is_boxed_in_every_frame() {
    for speed in [20, 50] {
        on_each_camera(|camera| {
            let mut detector = camera.watched_by(VGA);
            for step in 0..60 {
                let thing = [speed * step % 600, 202, 24, 20];
                assert_boxed(&mut detector, &camera.frame(&[(thing, 20)]), thing);
            }
        });
    }
}

#[test]
fn a_least_number_of_frames_ignores_an_insect_and_delays_the_rest() {
    // The faster thing never overlaps where it was.
    for speed in [4, 100] {
        on_each_camera(|camera| {
            let mut detector = camera.watched_by(VGA.with_min_frames(3));
            let insect = camera.frame(&[([300, 60, 80, 60], 250)]);
            for frame in [&insect, &insect, &insect, &camera.frame(&[])] {
                assert_eq!(regions(&mut detector, frame), []);
            }
            for step in 0..5 {
                let thing = walker(20 + speed * step);
                let found = regions(&mut detector, &camera.frame(&[(thing, 20)]));
                assert!(
                    if step < 2 {
                        found.is_empty()
                    } else {
                        is_around(&found, thing)
                    },
                    "{step}: {found:?}"
                );
            }
        });
    }
}

#[test]
fn someone_in_the_first_frame_leaves_no_box_behind() {
    on_each_camera(|camera| {
        let mut detector = detector(VGA);
        let mut left_behind = 0;
        for step in 0..40usize {
            let thing = walker(100 + 6 * step.saturating_sub(3));
            let found = regions(&mut detector, &camera.frame(&[(thing, 20)]));
            left_behind += found.iter().filter(|r| r.x + r.width <= thing[0]).count();
            assert!(step < 22 || is_around(&found, thing), "{step}: {found:?}");
        }
        assert!(left_behind <= 2, "{left_behind}");
    });
}

#[test]
fn a_short_list_gets_the_largest_in_the_order_of_their_first_pixels() {
    on_each_camera(|camera| {
        let sides = [24, 56, 32, 64, 24, 48, 28, 40];
        let square = |index: usize| {
            [
                20 + 76 * index,
                400 - 44 * index,
                sides[index],
                sides[index],
            ]
        };
        let frame = camera.frame(&Vec::from_iter((0..8).map(|index| (square(index), 250))));
        let mut list = [Region::EMPTY; 3];
        let found = camera.watched_by(VGA).detect(&frame, &mut list).unwrap();
        assert_eq!(found.omitted, 5);
        for (region, index) in found.list.iter().zip([5, 3, 1]) {
            assert!(is_around(&[*region], square(index)), "{found:?}");
        }
    });
}

#[test]
fn a_knocked_camera_restarts() {
    on_each_camera(|camera| {
        for block in 0..48 {
            let rect = [
                block % 8 * 76 + block % 5 * 6,
                block / 8 * 76 + block % 3 * 9,
                44,
                40,
            ];
            rows(rect).for_each(|row| camera.wall[row].fill([40, 200, 80][block % 3]));
        }
        let mut detector = camera.watched_by(VGA);
        camera.wall.rotate_left(14 * WIDTH + 22);
        assert_eq!(regions(&mut detector, &camera.frame(&[])), []);
        assert!(detector.restarted());
        assert_boxed(
            &mut detector,
            &camera.frame(&[(walker(100), 255)]),
            walker(100),
        );
    });
}

#[test]
fn a_threshold_is_the_least_difference_that_counts() {
    on_each_camera(|camera| {
        camera.wall.fill(200);
        // The default is 14 levels here.
        for (threshold, contrast, is_boxed) in [
            (0, 10, false),
            (4, 10, true),
            (20, 24, true),
            (60, 55, false),
            (60, 70, true),
        ] {
            let mut detector = camera.watched_by(VGA.with_threshold(threshold));
            let found = regions(
                &mut detector,
                &camera.frame(&[(walker(100), 200 - contrast)]),
            );
            assert_eq!(
                is_around(&found, walker(100)),
                is_boxed,
                "{threshold}, {contrast}: {found:?}"
            );
            assert!(is_boxed || found.is_empty());
        }
    });
}

/// A method that reads each region's whole box would take minutes here.
#[test]
fn diagonal_stripes_that_stay_are_learnt() {
    const SIDE: usize = 2048;
    let mut detector = detector(Config::new(SIDE, SIDE, Format::Grey).with_shrink(1));
    let mut frame = vec![50; SIDE * SIDE];
    let list = &mut [Region::EMPTY; 8];
    assert_eq!(detector.detect(&frame, list).unwrap().list, []);
    for (at, level) in frame.iter_mut().enumerate() {
        *level += 150 * u8::from((at % SIDE + at / SIDE) % 12 < 2);
    }
    let found = detector.detect(&frame, list).unwrap();
    assert!(found.list.len() == 8 && found.omitted > 320, "{found:?}");
    for step in 0..8 {
        let found = detector.detect(&frame, list).unwrap();
        assert!(step < 6 || found.list.is_empty());
    }
    assert_eq!(bytelane::mask::count(&detector.mask()), 0);
}
