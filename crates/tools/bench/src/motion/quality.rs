//! The detector's boxes beside MOG2's, on the seeded scenes of the core's tests.

use anyhow::{Result, ensure};
use bytelane::Backend;
use bytelane::filter::Format;
use bytelane::mask::Region;
use bytelane::motion::{Config, Detector};

use super::footage::{Frame, HEIGHT, SCENES, SEEDS, Score, WIDTH, film, goal};
use super::mog2::Mog2;
use crate::Peer;

/// MOG2 does better on some scenes with our cells, and on others with larger ones.
const SHRINKS: [u32; 2] = [2, 4];

pub fn run(backend: Backend, peers: &[Peer], filter: &str) -> Result<()> {
    if !"quality".contains(filter) {
        return Ok(());
    }
    if Mog2::new(peers, WIDTH, HEIGHT, 1)?.is_none() {
        println!("SKIPPED quality: it needs OpenCV");
        return Ok(());
    }
    println!(
        "\nClean frames, and false boxes in 100 frames, over {} seeds.",
        SEEDS.len()
    );
    println!(
        "\n| Scene | bytelane | MOG2, shrink 2 | MOG2, shrink 4 | Goal |\n|---|---|---|---|---|"
    );
    let (mut totals, mut stale) = ([Score::default(); 3], Vec::new());
    for (scene, recorded) in SCENES {
        let mut scores = [Score::default(); 3];
        for seed in SEEDS {
            let of_seed = score_each(backend, peers, &Vec::from_iter(film(scene, seed)))?;
            // MOG2 works in floating point, which rounds differently on some processors.
            if seed == SEEDS[0] && best_of_mog2(&of_seed).abs_diff(recorded) > 2 {
                stale.push((scene, best_of_mog2(&of_seed)));
            }
            for (index, score) in of_seed.into_iter().enumerate() {
                scores[index] += score;
                totals[index] += score;
            }
        }
        let least = goal(scene, best_of_mog2(&scores));
        print_row(&format!("{scene:?}"), &scores, least);
    }
    print_row("All", &totals, 90);
    ensure!(
        stale.is_empty(),
        "the tests record other figures than MOG2's {stale:?}"
    );
    Ok(())
}

/// Ours, and then MOG2's at each shrink.
fn score_each(backend: Backend, peers: &[Peer], frames: &[Frame]) -> Result<[Score; 3]> {
    let config = Config::new(WIDTH, HEIGHT, Format::Grey);
    let (mut memory, mut list) = (vec![0; config.memory_len()], vec![Region::EMPTY; 4096]);
    let mut detector = Detector::new(config, &mut memory)?.with_backend(backend);
    let mut scores = [Score::default(); 3];
    for frame in frames {
        let found = detector.detect(&frame.luma, &mut list)?.list.iter();
        let boxes = found.map(|r| [r.x, r.y, r.width, r.height].map(|side| side as i32));
        scores[0] += frame.score(&Vec::from_iter(boxes));
    }
    for (score, shrink) in scores[1..].iter_mut().zip(SHRINKS) {
        let mut mog2 = Mog2::new(peers, WIDTH, HEIGHT, shrink)?.expect("it was found before");
        for frame in frames {
            *score += frame.score(mog2.detect(&frame.luma));
        }
    }
    Ok(scores)
}

fn best_of_mog2([_, fine, coarse]: &[Score; 3]) -> usize {
    fine.percent_clean().max(coarse.percent_clean())
}

fn print_row(name: &str, scores: &[Score; 3], least: usize) {
    let cells = scores.map(|score| {
        let false_boxes = 100.0 * score.false_boxes as f64 / score.frames as f64;
        format!("{}%, {false_boxes:.1}", score.percent_clean())
    });
    let verdict = if scores[0].percent_clean() < least {
        ", MISSED"
    } else {
        ""
    };
    println!("| {name} | {} | {least}%{verdict} |", cells.join(" | "));
}
