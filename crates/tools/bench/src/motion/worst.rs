//! The detector's slowest frame beside a quiet one, on pictures that are made to be slow.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use bytelane::Backend;
use bytelane::filter::Format;
use bytelane::mask::Region;
use bytelane::motion::{Config, Detector};

const GOAL: f64 = 10.0;
const RUNS: usize = 5;
/// The frames of the empty scene, and then those with the pattern.
const QUIET: usize = 6;
const BUSY: usize = 8;

/// Whether a cell is bright, from its column and row.
type Pattern = fn(usize, usize) -> bool;

const PATTERNS: [(&str, Pattern); 4] = [
    ("diagonal stripes", |x, y| (x + y) % 12 < 2),
    ("upright stripes", |x, _| x % 6 == 0),
    ("dots", |x, y| x % 6 == 0 && y % 6 == 0),
    ("blocks", |x, y| x % 16 < 8 && y % 16 < 8),
];

pub fn run(backend: Backend, filter: &str) -> Result<()> {
    for (size, width, height) in [("1080p", 1920, 1080), ("6072x3416", 6072, 3416)] {
        let default = Config::new(width, height, Format::Grey);
        for config in [default, default.with_shrink(1)] {
            for (pattern, is_bright) in PATTERNS {
                let name = format!("worst {size}, shrink {}, {pattern}", config.shrink());
                if name.contains(filter) {
                    let [quiet, worst] = measure(backend, config, is_bright)?;
                    let ratio = worst / quiet;
                    let verdict = if ratio > GOAL { ", MISSED" } else { "" };
                    println!(
                        "{name:<48}{worst:>8.2} ms{ratio:>6.1} quiet frames, of {GOAL}{verdict}"
                    );
                }
            }
        }
    }
    Ok(())
}

/// The milliseconds of a quiet frame and of the slowest, each a median of several runs.
fn measure(backend: Backend, config: Config, is_bright: Pattern) -> Result<[f64; 2]> {
    let (width, shrink) = (config.width(), config.shrink());
    let level = |at| 50 + 150 * u8::from(is_bright(at % width / shrink, at / width / shrink));
    let mut busy = Vec::from_iter((0..width * config.height()).map(level));
    let mut quiet = vec![50; busy.len()];
    let (mut memory, mut list) = (vec![0; config.memory_len()], [Region::EMPTY; 256]);
    let mut times = [[0.0; RUNS]; QUIET + BUSY];
    for run in 0..RUNS {
        let mut detector = Detector::new(config, &mut memory)?.with_backend(backend);
        for (index, times) in times.iter_mut().enumerate() {
            let frame = if index < QUIET { &mut quiet } else { &mut busy };
            // A frame that repeats the last is not analysed.
            (0..shrink).for_each(|row| {
                frame[row * width..][..shrink]
                    .iter_mut()
                    .for_each(|level| *level ^= 4)
            });
            let start = Instant::now();
            black_box(detector.detect(&*frame, &mut list)?.omitted);
            times[run] = start.elapsed().as_secs_f64() * 1e3;
        }
    }
    let medians = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    });
    Ok([medians[QUIET - 1], medians.into_iter().fold(0.0, f64::max)])
}
