//! What the detector reports of made-up scenes.

use bytelane::filter::{Format, Rate};
use bytelane::mask::{self, Region};
use bytelane::motion::{Config, Detector};
use bytelane::{Layout, View};
use fastrand::Rng;

use crate::scene::{GREY, HEIGHT, Scene, Square, WIDTH, detector, fits, regions};
use crate::support::backends;

fn walker(step: usize) -> Square {
    (10.0 + 3.0 * step as f32, 40, 24, 20.0)
}

/// A detector that has seen the empty scene.
fn started(config: Config, scene: &mut Scene) -> Detector<'static> {
    let mut detector = detector(config);
    assert_eq!(regions(&mut detector, &scene.frame(&[])), []);
    assert!(detector.restarted());
    detector
}

fn assert_follows(detector: &mut Detector, scene: &mut Scene, square: Square) {
    let found = regions(detector, &scene.frame(&[square]));
    assert!(
        found.len() == 1 && fits(&found[0], square, 5),
        "{found:?} for {square:?}"
    );
}

#[test]
fn a_walker_gets_one_tight_box_in_every_frame() {
    let scene = &mut Scene::new(8.0);
    let detector = &mut started(GREY, scene);
    for step in 0..40 {
        assert_follows(detector, scene, walker(step));
        assert!(!detector.restarted());
    }
}

#[test]
fn a_walker_too_slow_to_show_between_two_frames_is_followed() {
    let scene = &mut Scene::new(2.0);
    let detector = &mut started(GREY, scene);
    // It enters from the left. No cell changes by 10 levels between frames.
    let mut followed = 0;
    for step in 0..200 {
        let square = (-24.0 + 0.25 * step as f32, 40, 24, 60.0);
        let found = regions(detector, &scene.frame(&[square]));
        followed += usize::from(step >= 100 && found.len() == 1 && fits(&found[0], square, 5));
    }
    assert!(followed >= 90, "{followed} of 100");
}

#[test]
fn a_noisy_scene_that_fades_has_no_box_at_any_shrink() {
    let scene = &mut Scene::new(8.0);
    let mut detectors = [1, 2, 4, 8].map(|shrink| detector(GREY.with_shrink(shrink)));
    for step in 0..200 {
        scene.light = 1.0 - 0.3 * step as f32 / 199.0;
        let frame = scene.frame(&[]);
        for detector in &mut detectors {
            assert_eq!(regions(detector, &frame), [], "frame {step}, {detector:?}");
        }
    }
}

#[test]
fn switching_the_lights_gives_no_box_and_the_next_frame_works() {
    let scene = &mut Scene::new(3.0);
    let detector = &mut started(GREY, scene);
    for light in [0.4, 1.0] {
        scene.light = light;
        assert_eq!(regions(detector, &scene.frame(&[])), []);
        assert!(detector.restarted());
        assert_eq!(mask::count(&detector.mask()), 0);
        (0..5).for_each(|step| assert_follows(detector, scene, walker(step)));
    }
}

#[test]
fn a_lamp_or_a_parked_thing_is_reported_once_and_then_joins_the_background() {
    let scene = &mut Scene::new(3.0);
    let detector = &mut started(GREY, scene);
    let parked = (30.0, 20, 70, 10.0);
    assert_follows(detector, scene, parked);
    for _ in 0..5 {
        assert_eq!(regions(detector, &scene.frame(&[parked])), []);
    }
    // Only crumbs under the least area, 16 cells, are left to the slow rate.
    let mut scratch = [0; mask::regions_scratch_len(WIDTH / 2)];
    let (mask, list) = (detector.mask(), &mut [Region::EMPTY; 4]);
    let left = mask::regions(&mask, |region| region.area >= 16, &mut scratch, list);
    assert_eq!(left.unwrap().list, []);
    assert!(mask::count(&mask) < 35 * 35 / 10);
}

#[test]
fn a_thing_that_parks_before_a_small_noisy_camera_is_boxed_for_a_few_frames() {
    let scene = &mut Scene::new(6.0);
    let detector = &mut started(GREY.with_shrink(1), scene);
    (0..10).for_each(|step| assert_follows(detector, scene, walker(step)));
    for step in 0..100 {
        let found = regions(detector, &scene.frame(&[walker(9)]));
        assert!(step < 8 || found.is_empty(), "{step}: {found:?}");
    }
}

#[test]
fn the_place_that_something_has_left_gets_no_box_of_its_own() {
    let scene = &mut Scene::new(3.0);
    let detector = &mut detector(GREY);
    for step in 0..12 {
        regions(detector, &scene.frame(&[walker(step)]));
    }
    (12..30).for_each(|step| assert_follows(detector, scene, walker(step)));
}

#[test]
fn zones_of_either_size_hide_what_is_outside_them() {
    for shrink in [1, 2] {
        let scene = &mut Scene::new(3.0);
        let detector = &mut started(GREY.with_zones(), scene);
        let (width, height) = (WIDTH / shrink, HEIGHT / shrink);
        let lower: Vec<u8> = (0..width * height)
            .map(|i| u8::from(i / width >= height / 2))
            .collect();
        let zones = View::new(&lower, Layout::new(width, height)).unwrap();
        detector.set_zones(&zones).unwrap();
        let both = |left| [(left, 10, 24, 20.0), (left, 80, 24, 20.0)];
        let found = regions(detector, &scene.frame(&both(20.0)));
        assert!(
            found.len() == 1 && fits(&found[0], both(20.0)[1], 4),
            "{found:?}"
        );
        detector.clear_zones();
        assert_eq!(regions(detector, &scene.frame(&both(60.0))).len(), 2);
    }
}

#[test]
fn filling_a_small_zone_is_no_change_of_light() {
    let scene = &mut Scene::new(3.0);
    let detector = &mut started(GREY.with_zones(), scene);
    let mut door = [[0; WIDTH]; HEIGHT];
    (door[44..60].iter_mut()).for_each(|row| row[14..30].fill(1));
    let zones = View::new(door.as_flattened(), Layout::new(WIDTH, HEIGHT)).unwrap();
    detector.set_zones(&zones).unwrap();
    let expected = Region {
        x: 14,
        y: 44,
        width: 16,
        height: 16,
        area: 256,
    };
    assert_eq!(regions(detector, &scene.frame(&[walker(0)])), [expected]);
}

#[test]
fn the_threshold_and_the_least_area_can_change_between_frames() {
    let scene = &mut Scene::new(0.0);
    let detector = &mut started(GREY, scene);
    let area = regions(detector, &scene.frame(&[walker(0)]))[0].area;
    assert_eq!(area, 4 * mask::count(&detector.mask()));
    detector.set_min_area(2 * area);
    assert_eq!(regions(detector, &scene.frame(&[walker(10)])), []);
    detector.set_min_area(area / 2);
    assert_follows(detector, scene, walker(20));
    detector.set_threshold(250);
    assert_eq!(regions(detector, &scene.frame(&[walker(30)])), []);
}

#[test]
fn the_learning_rate_decides_whether_a_drift_is_followed() {
    for (rate, noticed) in [(Rate::one_in(4), false), (Rate::NONE, true)] {
        let mut detector = detector(GREY.with_learning_rate(rate));
        let mut restarts = 0;
        for level in 100..130 {
            regions(&mut detector, &[level; WIDTH * HEIGHT]);
            restarts += usize::from(detector.restarted());
        }
        assert_eq!(restarts > 1, noticed);
    }
}

#[test]
fn a_short_list_is_told_what_it_lacks_and_changes_nothing_else() {
    let scene = &mut Scene::new(0.0);
    let [mut long, mut short] = [(); 2].map(|()| started(GREY, scene));
    for step in 0..3 {
        let frame = scene.frame(&[10, 50, 90].map(|top| (walker(step).0, top, 20, 20.0)));
        let (all, mut list) = (regions(&mut long, &frame), [Region::EMPTY]);
        let found = short.detect(&frame, &mut list).unwrap();
        assert_eq!((&*found.list, found.omitted), (&all[..1], 2));
    }
}

#[test]
fn every_back_end_gives_the_same_whole_or_by_rows_in_every_format() {
    let (scene, mut rng) = (&mut Scene::new(5.0), Rng::with_seed(3));
    let frames: Vec<_> = (0..5)
        .map(|step| scene.frame(&[walker(4 * step)]))
        .collect();
    for &format in Format::ALL {
        // Neither side is a whole number of cells, and rows are padded.
        let (width, height, channels) = (WIDTH - 3, HEIGHT - 1, format.channels());
        let config = Config::new(width, height, format).with_shrink(4);
        let layout = Layout::new(width, height).with_channels(channels);
        let mut whole = detector(config);
        let others = backends().into_iter();
        let mut others: Vec<_> = others.map(|on| detector(config).with_backend(on)).collect();
        for (step, grey) in frames.iter().enumerate() {
            let bytes: Vec<u8> = grey
                .iter()
                .flat_map(|&y| {
                    let fields = u16::from(y >> 3) * 0x0841;
                    let bytes = match format {
                        Format::Rgb565Le => [fields.to_le_bytes(); 2],
                        Format::Rgb565Be => [fields.to_be_bytes(); 2],
                        _ => [[y; 2]; 2],
                    };
                    bytes.into_iter().flatten().take(channels)
                })
                .collect();
            let frame = View::new(&bytes, layout.with_stride(WIDTH * channels)).unwrap();
            let mut lists = [[Region::EMPTY; 32]; 2];
            let [first, second] = &mut lists;
            let expected = whole.detect(&frame, first).unwrap();
            assert_eq!(expected.list.is_empty(), step == 0, "{format}");
            for other in &mut others {
                other
                    .push_rows(&frame.crop(0, 50, width, 7).unwrap())
                    .unwrap();
                other.discard_rows();
                for band in frame.bands(rng.usize(1..10)).unwrap() {
                    other.push_rows(&band).unwrap();
                }
                assert_eq!(other.finish(second).unwrap(), expected, "{other:?}");
                assert!(other.mask().rows().eq(whole.mask().rows()), "{other:?}");
            }
        }
    }
}

#[test]
fn after_a_reset_the_next_frame_is_the_background() {
    let scene = &mut Scene::new(3.0);
    let detector = &mut started(GREY, scene);
    detector.reset();
    assert_eq!(regions(detector, &scene.frame(&[walker(0)])), []);
    assert!(detector.restarted());
}

/// Any small size, with any settings and zones, on frames that jump between the extremes.
#[test]
fn wild_frames_give_boxes_within_the_frame_and_the_same_on_every_back_end() {
    let (mut rng, mut boxes) = (Rng::with_seed(11), 0);
    for _ in 0..150 {
        let (width, height) = (usize::from(rng.u8(1..90)), usize::from(rng.u8(1..30)));
        let config = Config::new(width, height, Format::Grey)
            .with_threshold(if rng.bool() { 0 } else { rng.u8(..) })
            .with_learning_rate(Rate::from_bits(rng.u16(..) >> rng.u8(..16)))
            .with_min_area(rng.u8(..12).into())
            .with_min_frames(rng.u8(..3));
        let config = if rng.bool() {
            config.with_zones()
        } else {
            config
        };
        let each = backends().into_iter();
        let mut all = Vec::from_iter(each.map(|on| detector(config).with_backend(on)));
        if config.has_zones() {
            let odds = rng.u8(2..40);
            let zones = Vec::from_iter((0..width * height).map(|_| rng.u8(..odds)));
            let zones = View::new(&zones, Layout::new(width, height)).unwrap();
            all.iter_mut()
                .for_each(|one| one.set_zones(&zones).unwrap());
        }
        let mut frame = vec![rng.u8(..); width * height];
        for _ in 0..12 {
            let (gain, odds) = (rng.u32(200..312), 1 << rng.u8(..9));
            for level in &mut frame {
                let lit = (u32::from(*level) * gain / 256).min(255) as u8;
                *level = if rng.u32(..odds) == 0 {
                    255 * rng.u8(..2)
                } else {
                    lit
                };
            }
            let found = Vec::from_iter(all.iter_mut().map(|one| regions(one, &frame)));
            for (one, list) in all.iter().zip(&found) {
                assert_eq!(*list, found[0], "{one:?}");
                assert!(one.mask().rows().eq(all[0].mask().rows()), "{one:?}");
            }
            for r in &found[0] {
                assert!(r.x + r.width <= width && r.y + r.height <= height, "{r:?}");
                assert!((config.min_area()..=r.width * r.height).contains(&r.area));
                boxes += 1;
            }
        }
    }
    assert!(boxes > 100, "{boxes}");
}
