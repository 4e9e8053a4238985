//! Each step alone, at the size of the analysis and at that of the frame.

#[path = "../../../../bytelane/examples/smooth/kernel.rs"]
mod smooth;

use anyhow::{Result, ensure};
use bytelane::filter::{Format, Rate};
use bytelane::mask::{Region, regions_scratch_len};
use bytelane::{Backend, Error, Layout, View};
use bytemuck::{cast_slice, cast_slice_mut};

use super::{Image, read_once, scene};
use crate::cells::{Goal, goal};
use crate::job::{Job, pixels_mut};
use crate::report::{Report, Times};
use crate::{Peer, median_times};

/// The peers have the same numbers.
const ALPHA: u8 = 77;
const THRESHOLD: u8 = 20;
const RATES: [Rate; 2] = [Rate::one_in(32), Rate::one_in(1024)];

#[derive(Clone, Copy)]
enum Step {
    Luma(usize),
    Blur,
    Erode(usize),
    Dilate(usize),
    Blend,
    BlendMasked,
    Learn,
    LearnMasked,
    Foreground,
    Bounds,
    Regions,
}

fn all() -> Vec<(String, Step, Format)> {
    let mut all = Vec::new();
    for &format in Format::ALL {
        for shrink in [1, 2, 4] {
            all.push((
                format!("to_luma/{shrink} {format}"),
                Step::Luma(shrink),
                format,
            ));
        }
    }
    let colour = [Format::Grey, Format::Rgb, Format::Rgba];
    for (name, step, formats) in [
        ("blur", Step::Blur, &colour[..]),
        ("erode/1", Step::Erode(1), &colour),
        ("erode/2", Step::Erode(2), &colour[..1]),
        ("dilate/1", Step::Dilate(1), &colour[..1]),
        ("dilate/2", Step::Dilate(2), &colour[..1]),
        ("dilate/5", Step::Dilate(5), &colour[..1]),
        ("blend", Step::Blend, &colour),
        ("blend_masked", Step::BlendMasked, &colour),
        ("learn", Step::Learn, &colour[..1]),
        ("learn_masked", Step::LearnMasked, &colour[..1]),
        ("foreground", Step::Foreground, &colour[..1]),
        ("bounds", Step::Bounds, &colour[..1]),
        ("regions", Step::Regions, &colour[..1]),
    ] {
        all.extend(
            formats
                .iter()
                .map(|&format| (format!("{name} {format}"), step, format)),
        );
    }
    all
}

/// A step's inputs: a frame, the empty scene, and the mask of their difference.
struct Inputs {
    layout: Layout,
    format: Format,
    a: Image,
    b: Image,
    mask: Image,
}

impl Step {
    /// The bytes of its result.
    fn out_len(self, layout: Layout) -> usize {
        let (width, height) = (layout.width(), layout.height());
        match self {
            Self::Luma(shrink) => (width / shrink) * (height / shrink),
            // The peers' backgrounds are floats.
            Self::Learn | Self::LearnMasked => 4 * width * height,
            Self::Bounds | Self::Regions => 0,
            _ => width * height * layout.channels(),
        }
    }

    /// Boxes are returned as the sum of their fields.
    fn run(
        self,
        on: Backend,
        inputs: &Inputs,
        out: &mut [u8],
        room: &mut (Vec<u16>, Vec<Region>),
    ) -> Result<u64, Error> {
        let (a, b) = (
            &View::new(inputs.a.bytes(), inputs.layout)?,
            inputs.b.bytes(),
        );
        let mask = &View::new(inputs.mask.bytes(), inputs.layout.with_channels(1))?;
        let half = out.len() / 2;
        match self {
            Self::Luma(shrink) => on.to_luma(a, inputs.format, shrink, out)?,
            Self::Blur => on.blur(a, out)?,
            Self::Erode(radius) => on.erode(a, radius, out)?,
            Self::Dilate(radius) => on.dilate(a, radius, out)?,
            Self::Blend => on.blend(a, b, ALPHA, out)?,
            Self::BlendMasked => on.blend(a, b, mask, out)?,
            Self::Learn => on.learn(cast_slice_mut(&mut out[..half]), a, RATES[0])?,
            Self::LearnMasked => on.learn_masked(
                cast_slice_mut(&mut out[..half]),
                a,
                RATES[0],
                mask,
                RATES[1],
            )?,
            Self::Foreground => on.foreground(cast_slice(b), a, THRESHOLD, out)?,
            Self::Bounds => {
                let rect = on.bounds(mask)?.unwrap_or_default();
                return Ok((rect.x + rect.y + rect.width + rect.height) as u64);
            }
            Self::Regions => {
                let found = on.regions(mask, |_| true, &mut room.0, &mut room.1)?;
                return Ok(found
                    .list
                    .iter()
                    .map(|r| (r.x + r.y + r.width + r.height) as u64)
                    .sum());
            }
        }
        Ok(0)
    }

    /// A result as levels of brightness.
    fn levels(self, out: &[u8], ours: bool) -> Vec<f32> {
        match (self, ours) {
            (Self::Learn | Self::LearnMasked, true) => {
                let levels = cast_slice::<u8, u16>(&out[..out.len() / 2]);
                levels
                    .iter()
                    .map(|&level| f32::from(level) / 256.0)
                    .collect()
            }
            (Self::Learn | Self::LearnMasked, false) => cast_slice(out).to_vec(),
            _ => out.iter().map(|&byte| byte.into()).collect(),
        }
    }

    /// How far a peer's levels may be from ours, since its weights and rounding differ.
    fn tolerance(self, format: Format) -> f32 {
        match self {
            // OpenCV takes a field of all ones for 248 or 252.
            Self::Luma(_) if format == Format::Rgb565Le => 6.0,
            Self::Luma(_) | Self::Blend => 2.0,
            Self::Blur | Self::BlendMasked => 1.0,
            _ => 0.01,
        }
    }

    fn goals(self, size: &str) -> Vec<Goal> {
        match (self, size) {
            (Self::Regions, "1080p") => vec![
                goal("regions, 1080p", Some("findContours"), 5.0),
                goal("regions, 1080p", Some("connectedComponents"), 20.0),
            ],
            _ => vec![goal(format!("Each step, {size}"), None, 0.95)],
        }
    }
}

pub fn run(backend: Backend, peers: &[Peer], filter: &str, report: &mut Report) -> Result<()> {
    for (size, width, height) in [("480x270", 480, 270), ("1080p", 1920, 1080)] {
        let frames = [0, -1].map(|time| scene::frame(width, height, time));
        let pairs = frames[0].iter().zip(&frames[1]);
        let mask =
            Vec::from_iter(pairs.map(|(a, b)| u8::from(a[1].abs_diff(b[1]) > THRESHOLD) * 255));
        for (work, step, format) in all() {
            let name = format!("{work} {size}");
            if !name.contains(filter) {
                continue;
            }
            let [a, mut b] = frames.each_ref().map(|frame| scene::encode(frame, format));
            let mut mask = mask.clone();
            match step {
                Step::Foreground => {
                    b = b
                        .iter()
                        .flat_map(|&level| (u16::from(level) << 8).to_ne_bytes())
                        .collect()
                }
                Step::BlendMasked => mask = scene::encode(&frames[0], Format::Grey),
                _ => {}
            }
            let layout = Layout::new(width, height).with_channels(format.channels());
            let [a, b, mask] = [a, b, mask].map(|bytes| Image::new(&bytes));
            let inputs = Inputs {
                layout,
                format,
                a,
                b,
                mask,
            };
            let times = measure(backend, peers, &work, step, inputs)?;
            report.add_row(&name, &step.goals(size), &times);
        }
    }
    Ok(())
}

/// The `smooth` example, which checks its own answers, beside `blur`.
pub fn run_own_filter(backend: Backend, filter: &str, report: &mut Report) -> Result<()> {
    for (size, width, height) in [("480x270", 480, 270), ("1080p", 1920, 1080)] {
        for format in [Format::Grey, Format::Rgba] {
            let name = format!("own 3x3 filter {format} {size}");
            if !name.contains(filter) {
                continue;
            }
            let image = Image::new(&scene::encode(&scene::frame(width, height, 0), format));
            let layout = Layout::new(width, height).with_channels(format.channels());
            let (image, mut out) = (View::new(image.bytes(), layout)?, image.bytes().to_vec());
            let times = median_times(3, |index| match index {
                0 => smooth::smooth(backend, &image, &mut out).is_ok().into(),
                1 => read_once(image.as_slice()),
                _ => backend.blur(&image, &mut out).is_ok().into(),
            });
            let goals = [goal("A user's 3x3 filter", Some("blur"), 1.0)];
            report.add_row(&name, &goals, &Times::new(&times, ["blur".to_owned()]));
        }
    }
    Ok(())
}

/// Each step on rows of 16 to 63 bytes within a wider image, beside itself on as many pixels in long rows.
pub fn run_narrow(backend: Backend, filter: &str, report: &mut Report) {
    const PIXELS: usize = 16_384;
    for (work, step, format) in all() {
        for bytes in [16, 24, 36, 48, 60] {
            let name = format!("{work} in rows of {bytes} B");
            let width = bytes / format.channels();
            let shrink = if let Step::Luma(shrink) = step {
                shrink
            } else {
                1
            };
            if !name.contains(filter) || width % shrink != 0 || bytes % format.channels() != 0 {
                continue;
            }
            let height = PIXELS / width / 64 * 64;
            let mut jobs = [(width, height), (16 * width, height / 16)].map(|(width, height)| {
                let layout = Layout::new(width, height).with_channels(format.channels());
                let layout = layout.with_stride(width * format.channels() + 8);
                let len = width * height * format.channels();
                let is_wide = matches!(step, Step::Foreground);
                let mut mask = vec![0; layout.stride() * height];
                mask.iter_mut().step_by(1001).for_each(|byte| *byte = 255);
                let [a, b, mask] = [mask.clone(), vec![9; len << usize::from(is_wide)], mask]
                    .map(|bytes| Image::new(&bytes));
                let room = (
                    vec![0; regions_scratch_len(width)],
                    vec![Region::EMPTY; 256],
                );
                let out = vec![0u32; step.out_len(layout) / 4];
                (
                    Inputs {
                        layout,
                        format,
                        a,
                        b,
                        mask,
                    },
                    out,
                    room,
                )
            });
            let times = median_times(2, |index| {
                let (inputs, out, room) = &mut jobs[index];
                (step.run(backend, inputs, cast_slice_mut(out), room)).expect("the job is valid")
            });
            let times = Times::new(&[times[0], times[1], times[1]], ["long rows".to_owned()]);
            let goals = [goal(
                "Each step, rows of 16 to 63 B",
                Some("long rows"),
                0.5,
            )];
            report.add_row(&name, &goals, &times);
        }
    }
}

fn measure(
    backend: Backend,
    peers: &[Peer],
    work: &str,
    step: Step,
    mut inputs: Inputs,
) -> Result<Times> {
    let (width, height) = (inputs.layout.width(), inputs.layout.height());
    let len = step.out_len(inputs.layout);
    // All share one output, since its place in memory can move a time by a quarter. Only backgrounds
    // cannot: they are of different types, and one would be nonsense as the other.
    let mut outs = [(); 2].map(|()| Image::new(&vec![0; len]));
    let [ours_out, other] = outs.each_mut().map(Image::start);
    let out = match step {
        Step::Learn | Step::LearnMasked => other,
        _ => ours_out,
    };
    let (a, b, mask) = (inputs.a.start(), inputs.b.start(), inputs.mask.start());
    let job = Job {
        a,
        b,
        out,
        mask,
        width,
        height,
        stride: width,
        value: [0; 8],
    };
    let row = Job {
        width: len,
        height: 1,
        ..job
    };
    // SAFETY: each output has `len` bytes, and no slice of it outlives a call.
    let bytes = |start| unsafe { pixels_mut::<u8>(&row, start) };

    let mut room = (
        vec![0; regions_scratch_len(width)],
        vec![Region::EMPTY; 4096],
    );
    let mut ours = || {
        step.run(backend, &inputs, bytes(ours_out), &mut room)
            .expect("the job is valid")
    };
    let expected = (ours(), step.levels(bytes(ours_out), true));
    let mut contenders = Vec::new();
    for peer in peers {
        for (index, contender) in peer.contenders(work)?.into_iter().enumerate() {
            bytes(out).fill(0);
            // SAFETY: the job's images are those that the work names.
            let total = unsafe { contender(&job) };
            let levels = step.levels(bytes(out), false).into_iter().zip(&expected.1);
            let error = levels
                .map(|(theirs, ours)| (theirs - ours).abs())
                .fold(0.0, f32::max);
            let agrees = total == expected.0 && error <= step.tolerance(inputs.format);
            ensure!(
                agrees,
                "{work}: {} gives {total} for {}, or is {error} levels off",
                peer.name,
                expected.0
            );
            let name = match step {
                Step::Regions => ["findContours", "connectedComponents"][index],
                _ => &peer.name,
            };
            contenders.push((name.to_owned(), contender));
        }
    }
    let times = median_times(2 + contenders.len(), |index| match index {
        0 => ours(),
        1 => read_once(inputs.a.bytes()),
        // SAFETY: as above.
        _ => unsafe { contenders[index - 2].1(&job) },
    });
    Ok(Times::new(
        &times,
        contenders.into_iter().map(|(name, _)| name),
    ))
}
