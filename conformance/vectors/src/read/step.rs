//! Checks that the buffers of an image step's vector agree, so that a guest can trust them.

use anyhow::{Result, bail, ensure};
use bytelane::filter::SHRINKS;
use bytelane_suite::{ImageVector, Shot, Step};

/// The image in `a` is known to fit.
pub fn validate(step: Step, vector: &ImageVector) -> Result<()> {
    let ImageVector {
        width,
        height,
        plane,
        b,
        c,
        mask,
        expected,
        ..
    } = *vector;
    let (pixels, masked) = (width * height, !mask.is_empty());
    let bytes = pixels * plane.pixel;
    ensure!(bytes > 0, "the image is empty");
    let has = |column: &str, buffer: &[u8], len: usize| -> Result<()> {
        let (found, name) = (buffer.len(), step.name());
        ensure!(
            found == len,
            "column {column} has {found} bytes, but {name} needs {len} here"
        );
        Ok(())
    };
    // The lengths of `b`, `c` and `mask`.
    let lengths = match step {
        Step::Luma(_) | Step::Erode | Step::Dilate => [0, 1, 0],
        Step::Blur | Step::Regions | Step::Bounds => [0; 3],
        Step::Blend | Step::BlendRgb565(_) if masked => [bytes, 0, pixels],
        Step::Blend | Step::BlendRgb565(_) => [bytes, 1, 0],
        Step::Paint(_) if plane.pixel > 4 => {
            bail!("paint takes 1 to 4 channels, not {}", plane.pixel)
        }
        Step::Paint(_) if masked => {
            let &[bits @ (1 | 2 | 4 | 8), skipped] = c else {
                bail!(
                    "column c must hold the mask's bits, which are 1, 2, 4 or 8, and the pixels to skip"
                );
            };
            let row = ((usize::from(skipped) + width) * usize::from(bits)).div_ceil(8);
            [plane.pixel, 2, row * height]
        }
        Step::Paint(_) => [plane.pixel, 1, 0],
        Step::CopyKeyed => [bytes, plane.pixel, 0],
        Step::Learn if masked => [2 * bytes, 4, pixels],
        Step::Learn => [2 * bytes, 2, 0],
        Step::Foreground => [2 * bytes, 1, 0],
        Step::Detect => [b.len().max(1).next_multiple_of(Shot::BYTES), 3, 0],
    };
    for ((column, buffer), len) in [("b", b), ("c", c), ("mask", mask)]
        .into_iter()
        .zip(lengths)
    {
        has(column, buffer, len)?;
    }
    let result = match step {
        Step::Luma(_) => {
            let shrink = shrink(c)?;
            (width / shrink) * (height / shrink)
        }
        Step::Learn => {
            ensure!(
                !masked || plane.pixel == 1,
                "learn takes one channel under a mask"
            );
            2 * bytes
        }
        Step::Regions => {
            let (widest, most) = (Step::WIDEST_REGIONS, Step::MOST_REGIONS);
            ensure!(
                width <= widest && expected.len() <= 10 * most,
                "regions takes at most {widest} columns and {most} regions"
            );
            expected.len().next_multiple_of(10)
        }
        Step::Bounds => 8 * usize::from(!expected.is_empty()),
        Step::Detect => {
            let (longest, most) = (Step::LONGEST_SIDE, Step::MOST_CELLS);
            ensure!(
                width.max(height) <= longest && pixels <= most,
                "detect takes at most {most} cells, and {longest} a side"
            );
            let (found, widest) = (width * shrink(c)?, Step::WIDEST_FILM);
            ensure!(
                found <= widest,
                "the frames are {found} pixels wide, but detect takes at most {widest}"
            );
            verdicts_len(expected, b.len() / Shot::BYTES)?
        }
        _ => bytes,
    };
    has("expected", expected, result)
}

/// The bytes that the counts in `expected` call for.
fn verdicts_len(expected: &[u8], frames: usize) -> Result<usize> {
    (0..frames).try_fold(0, |at, frame| {
        let count = expected.get(at).filter(|&&count| count != Step::RESTARTED);
        let (boxes, most) = (count.map_or(0, |&count| count.into()), Step::MOST_BOXES);
        ensure!(
            boxes <= most,
            "column expected has {boxes} boxes in frame {frame}, but detect takes at most {most}"
        );
        Ok(at + 1 + 4 * boxes)
    })
}

fn shrink(c: &[u8]) -> Result<usize> {
    let shrink = usize::from(c[0]);
    ensure!(
        SHRINKS.contains(&shrink),
        "column c holds a shrink of {shrink}, not 1, 2, 4, 8 or 16"
    );
    Ok(shrink)
}
