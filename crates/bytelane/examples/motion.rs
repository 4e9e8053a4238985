//! Finds what moved between two frames, and paints it red on the second.
//!
//! `cargo run --release --example motion [-- BEFORE.png AFTER.png OUT.png --threshold N]`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytelane::{Backend, Layout, View, ViewMut, mask};
use clap::Parser;
use image::{DynamicImage, ImageFormat, ImageReader, Rgb, RgbImage};

const RED: [u8; 4] = [255, 0, 0, 255];

/// Finds what moved between two frames, and paints it red on the second.
#[derive(Parser)]
struct Args {
    /// A grey, RGB or RGBA PNG, of at most 512 MiB when decoded. With none, two frames are made up
    #[arg(requires = "after")]
    before: Option<PathBuf>,
    /// The next frame, of the same size
    after: Option<PathBuf>,
    /// Where to write the painted frame, as a PNG
    #[arg(default_value = "motion.png")]
    out: PathBuf,
    /// A pixel has changed when a channel differs by more than this, on a scale of 0 to 255
    #[arg(long, default_value_t = 24)]
    threshold: u8,
}

/// The whole job, on pixels of `layout`. Returns how many changed.
fn paint_motion(
    before: &[u8],
    after: &mut [u8],
    layout: Layout,
    threshold: u8,
    changed: &mut [u8],
) -> Result<usize, bytelane::Error> {
    let channels = layout.channels();
    let mut after = ViewMut::new(after, layout)?;
    let count = mask::diff(
        &View::new(before, layout)?,
        &after,
        &[threshold; 4][..channels],
        changed,
    )?;
    mask::fill(&mut after, changed, &RED[..channels])?;
    Ok(count)
}

/// The painted frame, the count and the time. Grey frames become RGB, so that red can show.
fn compare(
    before: DynamicImage,
    after: DynamicImage,
    threshold: u8,
) -> Result<(DynamicImage, usize, Duration)> {
    let (width, height) = (after.width(), after.height());
    ensure!(
        (before.width(), before.height()) == (width, height),
        "the frames differ in size: {}x{} and {width}x{height}",
        before.width(),
        before.height(),
    );
    let plane = Layout::new(width.try_into()?, height.try_into()?);
    // Not zeros, which the system would only provide once they are written, on our clock.
    let mut changed = vec![1; plane.required_len()?];
    let mut timed = |before: &[u8], after: &mut [u8], channels| {
        let start = Instant::now();
        paint_motion(
            before,
            after,
            plane.with_channels(channels),
            threshold,
            &mut changed,
        )
        .map(|count| (count, start.elapsed()))
    };
    Ok(if before.has_alpha() || after.has_alpha() {
        let mut after = after.into_rgba8();
        let (count, time) = timed(&before.into_rgba8(), &mut after, 4)?;
        (after.into(), count, time)
    } else {
        let mut after = after.into_rgb8();
        let (count, time) = timed(&before.into_rgb8(), &mut after, 3)?;
        (after.into(), count, time)
    })
}

fn load(path: &Path) -> Result<DynamicImage> {
    let read = || {
        let mut reader = ImageReader::open(path)?;
        reader.set_format(ImageFormat::Png);
        anyhow::Ok(reader.decode()?)
    };
    read().with_context(|| format!("cannot read {} as a PNG", path.display()))
}

/// A ball over rolling hills, `frame` steps along its way.
fn scene(frame: u8) -> DynamicImage {
    let ball = (
        230.0 + 36.0 * f32::from(frame),
        150.0 - 14.0 * f32::from(frame),
    );
    let pixel = |x: u32, y: u32| {
        let (across, down) = (x as f32, y as f32);
        let shade = (y / 4) as u8;
        Rgb(if (across - ball.0).hypot(down - ball.1) < 64.0 {
            [250, 205, 70]
        } else if down > 260.0 + 24.0 * (across / 70.0).sin() {
            [50, 210 - shade, 90]
        } else {
            [110 + shade, 165 + shade, 240]
        })
    };
    RgbImage::from_fn(640, 360, pixel).into()
}

fn run(args: &Args) -> Result<()> {
    let (before, after) = match (&args.before, &args.after) {
        (Some(before), Some(after)) => (load(before)?, load(after)?),
        _ => (scene(0), scene(1)),
    };
    let (painted, count, time) = compare(before, after, args.threshold)?;
    let out = args.out.display();
    painted
        .save_with_format(&args.out, ImageFormat::Png)
        .with_context(|| format!("cannot write {out}"))?;
    println!("frame: {}x{}", painted.width(), painted.height());
    println!("changed: {count}");
    println!("back end: {}", Backend::best());
    println!("time: {time:.1?}");
    println!("wrote: {out}");
    Ok(())
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, RgbaImage};

    use super::*;

    fn grey(pixels: [u8; 2]) -> DynamicImage {
        GrayImage::from_raw(2, 1, pixels.into()).unwrap().into()
    }

    #[test]
    fn grey_frames_are_painted_red() {
        let (painted, count, _) = compare(grey([10, 10]), grey([34, 35]), 24).unwrap();
        assert_eq!(
            (painted.as_bytes(), count),
            (&[34, 34, 34, 255, 0, 0][..], 1)
        );
    }

    #[test]
    fn a_frame_with_alpha_can_be_compared_with_one_without() {
        let after = RgbaImage::from_raw(2, 1, vec![10, 10, 10, 255, 10, 10, 10, 0]).unwrap();
        let (painted, count, _) = compare(grey([10, 10]), after.into(), 24).unwrap();
        assert_eq!(
            (painted.as_bytes(), count),
            (&[10, 10, 10, 255, 255, 0, 0, 255][..], 1)
        );
    }

    #[test]
    fn frames_of_different_sizes_are_refused() {
        let error = compare(grey([0, 0]), scene(0), 24).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the frames differ in size: 2x1 and 640x360"
        );
    }
}
