//! The detector's defaults on hard scenes, beside what MOG2 scores on them.

use bytelane::filter::Format;
use bytelane::motion::Config;

use crate::footage::{HEIGHT, SCENES, SEEDS, Scene, Score, WIDTH, film, goal};
use crate::scene::{detector, regions};
use crate::support::backends;

const CONFIG: Config = Config::new(WIDTH, HEIGHT, Format::Grey);

#[test]
fn every_scene_is_about_as_clean_as_under_mog2_and_the_whole_is_cleaner() {
    let (mut total, mut missed) = (Score::default(), Vec::new());
    for (scene, mog2) in SCENES {
        let (mut detector, mut score) = (detector(CONFIG), Score::default());
        for frame in film(scene, SEEDS[0]) {
            let found = regions(&mut detector, &frame.luma).into_iter();
            let boxes = found.map(|r| [r.x, r.y, r.width, r.height].map(|side| side as i32));
            score += frame.score(&Vec::from_iter(boxes));
        }
        println!("{scene:?}: {score:?}, and MOG2 has {mog2}% clean");
        if score.percent_clean() < goal(scene, mog2) {
            missed.push(scene);
        }
        total += score;
    }
    assert_eq!(missed, []);
    assert!(total.percent_clean() >= 90, "{total:?}");
    assert!(100 * total.false_boxes <= 5 * total.frames, "{total:?}");
}

/// These scenes reach the code for shake and for light, which a calm one does not.
#[test]
fn every_back_end_gives_the_same_boxes_and_mask_on_hard_scenes() {
    for scene in [Scene::Shake, Scene::Flicker, Scene::Water] {
        let each = backends().into_iter();
        let mut all = Vec::from_iter(each.map(|on| detector(CONFIG).with_backend(on)));
        let mut best = detector(CONFIG);
        for frame in film(scene, SEEDS[1]).take(50) {
            let expected = regions(&mut best, &frame.luma);
            for other in &mut all {
                assert_eq!(
                    regions(other, &frame.luma),
                    expected,
                    "{scene:?}, {other:?}"
                );
                assert!(
                    other.mask().rows().eq(best.mask().rows()),
                    "{scene:?}, {other:?}"
                );
            }
        }
    }
}
