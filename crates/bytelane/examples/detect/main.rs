//! Prints a box around everything that moves in a video, as a line of JSON for each frame.
//!
//! `cargo run --release --example detect -- --help` shows how to feed it any video through ffmpeg.

mod input;
mod picture;
mod scene;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytelane::filter::{Format, Rate};
use bytelane::mask::{Region, Regions};
use bytelane::motion::{Config, Detector};
use bytelane::{Backend, Layout, View};
use clap::Parser;
use image::ImageReader;
use image::imageops::FilterType;
use same_file::Handle;

use input::{CONVERT, Input};
use picture::Picture;

/// The most regions that a line lists, the largest. It says how many more there were.
const MOST_REGIONS: usize = 4096;

/// Prints a box around everything that moves in a video, as a line of JSON for each frame.
#[derive(Parser)]
#[command(after_help = format!("Any camera or video can come through ffmpeg:\n  {CONVERT} | detect -"))]
struct Args {
    /// 8-bit Y4M of at most 8192 pixels a side, or - for standard input. With none, a stormy scene is
    /// made up and drawn in detect.png
    video: Option<PathBuf>,
    /// Write the video with its boxes drawn, as Y4M
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the frame that has the most boxes, as a PNG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// The levels of luma by which something must differ, at the least [default: 0, which adapts]
    #[arg(long, value_name = "LEVELS")]
    threshold: Option<u8>,
    /// The background covers one in this many of its distance to each frame [default: 32]
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u16).range(1..))]
    learning: Option<u16>,
    /// The least area of a region [default: 8 cells]
    #[arg(long, value_name = "PIXELS")]
    min_area: Option<usize>,
    /// The frames in which a region must have moved before it is reported, up to 255 [default: 1]
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u8).range(1..))]
    min_frames: Option<u8>,
    /// The side of a cell: 1, 2, 4, 8 or 16 [default: 4 from 640x360 up to 4K]
    #[arg(long, value_name = "PIXELS")]
    shrink: Option<usize>,
    /// Watch only where this PNG or PGM, stretched to the video's size, is neither black nor transparent
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
}

impl Args {
    fn config(&self, width: usize, height: usize) -> Config {
        let base = Config::new(width, height, Format::Grey);
        let config = base
            .with_shrink(self.shrink.unwrap_or(base.shrink()))
            .with_threshold(self.threshold.unwrap_or(base.threshold()))
            .with_learning_rate(self.learning.map_or(base.learning_rate(), Rate::one_in))
            .with_min_frames(self.min_frames.unwrap_or(base.min_frames()))
            .with_zones();
        config.with_min_area(self.min_area.unwrap_or(config.min_area()))
    }

    fn picture(&self) -> Option<&Path> {
        let default = self.video.is_none().then_some(Path::new("detect.png"));
        self.picture.as_deref().or(default)
    }

    /// Refuses to write over a file that is read.
    fn check_outputs(&self) -> Result<()> {
        let open = |path: &Path| match path.to_str() {
            Some("-") => Handle::stdin().ok(),
            // Opening a named pipe would wait for its other end.
            _ => path.is_file().then(|| Handle::from_path(path).ok())?,
        };
        let written =
            [self.output.as_deref(), self.picture()].map(|path| path::absolute(path?).ok());
        let twice = written[0].is_some() && written[0] == written[1];
        ensure!(
            !twice,
            "the video and the picture would be written to one file"
        );
        let inputs = [&self.video, &self.zones].map(|path| open(path.as_deref()?));
        for path in [self.output.as_deref(), self.picture()]
            .into_iter()
            .flatten()
        {
            ensure!(
                path != Path::new("-"),
                "standard output is for the JSON, so name a file to write"
            );
            let taken = open(path).is_some_and(|output| inputs.contains(&Some(output)));
            ensure!(
                !taken,
                "{} is an input, and would be overwritten",
                path.display()
            );
        }
        Ok(())
    }
}

fn set_zones(detector: &mut Detector, path: &Path) -> Result<()> {
    let (width, height) = (detector.config().width(), detector.config().height());
    let image = ImageReader::open(path)?.with_guessed_format()?.decode()?;
    let image = image.resize_exact(width.try_into()?, height.try_into()?, FilterType::Nearest);
    let watched = |pixel: &image::Rgba<u16>| u8::from(pixel.0[..3] != [0; 3] && pixel[3] != 0);
    let zones: Vec<u8> = image.into_rgba16().pixels().map(watched).collect();
    Ok(detector.set_zones(&View::new(&zones, Layout::new(width, height))?)?)
}

fn json(frame: usize, found: &Regions, restarted: bool) -> String {
    let object = |&Region {
                      x,
                      y,
                      width,
                      height,
                      area,
                  }: &Region| {
        format!(r#"{{"x":{x},"y":{y},"width":{width},"height":{height},"area":{area}}}"#)
    };
    let list = Vec::from_iter(found.list.iter().map(object)).join(",");
    let fields = format!(r#""frame":{frame},"regions":[{list}],"restarted":{restarted}"#);
    match found.omitted {
        0 => format!("{{{fields}}}"),
        omitted => format!(r#"{{{fields},"omitted":{omitted}}}"#),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Detects in every frame of `input`, and returns a summary.
fn detect(args: &Args, input: &mut Input, lines: &mut impl Write) -> Result<String> {
    let mut frame = input.blank_picture();
    let config = args.config(frame.width, frame.height);
    let mut memory = vec![0; config.memory_len()];
    let mut detector = Detector::new(config, &mut memory)?;
    if let Some(path) = &args.zones {
        set_zones(&mut detector, path)
            .with_context(|| format!("cannot use {} as zones", path.display()))?;
    }
    // Before a file is made, so that a video with nothing in it replaces none.
    ensure!(input.read(&mut frame)?, "the video has no frames");
    let mut output = match &args.output {
        Some(path) => {
            let mut file = File::create(path).with_context(|| cannot_write(path))?;
            file.write_all(input.header())
                .with_context(|| cannot_write(path))?;
            Some((file, path))
        }
        None => None,
    };

    let mut list = vec![Region::EMPTY; MOST_REGIONS];
    let (mut frames, mut boxes, mut time) = (0, 0, Duration::ZERO);
    let mut busiest: Option<(usize, Picture)> = None;
    while frames == 0 || input.read(&mut frame)? {
        let start = Instant::now();
        let found = detector.detect(&frame.planes[0], &mut list)?;
        time += start.elapsed();
        let line = json(frames, &found, detector.restarted());
        let count = found.list.len();
        (frames, boxes) = (frames + 1, boxes + count);
        match input.above_progress(|| writeln!(lines, "{line}")) {
            // Whoever reads the lines has seen enough, but a file must still be finished.
            Err(error) if error.kind() == ErrorKind::BrokenPipe && output.is_none() => break,
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written.context("cannot write to standard output")?,
        }

        found.list.iter().for_each(|region| frame.outline(region));
        if let Some((file, path)) = &mut output {
            frame.write_y4m(file).with_context(|| cannot_write(path))?;
        }
        if args.picture().is_some() && busiest.as_ref().is_none_or(|(most, _)| count >= *most) {
            busiest = Some((count, frame.clone()));
        }
    }

    let (each, backend) = (time.div_f64(frames as f64), Backend::best());
    let mut summary = format!(
        "{boxes} boxes in {frames} frames of {}x{}, at {each:.0?} a frame on {backend}",
        frame.width, frame.height
    );
    if let (Some(path), Some((_, picture))) = (args.picture(), busiest) {
        picture.save_png(path).with_context(|| cannot_write(path))?;
        summary += &format!("\nwrote {}", path.display());
    }
    Ok(summary)
}

fn run(args: &Args) -> Result<String> {
    args.check_outputs()?;
    let mut input = match &args.video {
        Some(path) => Input::open(path)?,
        None => Input::new(io::Cursor::new(scene::video()?), None)?,
    };
    detect(args, &mut input, &mut io::stdout().lock())
}

fn main() -> ExitCode {
    let (message, code) = match run(&Args::parse()) {
        Ok(summary) => (summary, 0),
        Err(error) => (format!("error: {error:#}"), 2),
    };
    // If standard error is closed, the exit code still tells.
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(code)
}
