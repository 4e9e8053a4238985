//! The whole detector, from RGBA or luma to boxes at a shrink of 4.

use anyhow::{Result, ensure};
use bytelane::Backend;
use bytelane::filter::Format;
use bytelane::mask::Region;
use bytelane::motion::{Config, Detector};

use super::mog2::Mog2;
use super::{Image, read_once, scene};
use crate::cells::goal;
use crate::job::Job;
use crate::report::{Report, Times};
use crate::{Peer, median_times};

/// The figures walk to and fro for ever.
const TIMES: [i32; 6] = [0, 1, 2, 3, 2, 1];

pub fn run(backend: Backend, peers: &[Peer], filter: &str, report: &mut Report) -> Result<()> {
    let mut ours = Vec::new();
    for (size, width, height) in [("608x342", 608, 342), ("1080p", 1920, 1080)] {
        let name = format!("detect rgba {size}");
        if name.contains(filter) {
            let times = measure(backend, peers, width, height)?;
            // The goals of a detector with one threshold, with 1.4 times as long for adapting.
            let goals = [
                goal("RGBA to boxes, 1080p", Some("OpenCV"), 4.0 / 1.4),
                goal("RGBA to boxes, 1080p", Some("one read"), 1.0 / 1.3 / 1.4),
            ];
            report.add_row(&name, if size == "1080p" { &goals } else { &[] }, &times);
            ours.push(times.ours);
        }
    }
    if let [small, large] = ours[..] {
        println!(
            "Ten times the pixels take {:.1} times as long. The goal is at most 12.",
            large / small
        );
    }
    let name = "detect luma 1080p";
    if name.contains(filter)
        && let Some(mog2) = Mog2::new(peers, 1920, 1080, 4)?
    {
        let goals = [goal("Luma to boxes, 1080p", Some("MOG2"), 8.0)];
        report.add_row(name, &goals, &beside_mog2(backend, mog2, 1920, 1080)?);
    }
    Ok(())
}

fn beside_mog2(backend: Backend, mut mog2: Mog2, width: usize, height: usize) -> Result<Times> {
    let frame = |time| {
        Image::new(&scene::encode(
            &scene::frame(width, height, time),
            Format::Grey,
        ))
    };
    let (empty, frames) = (frame(-1), TIMES.map(frame));
    let config = Config::new(width, height, Format::Grey).with_shrink(4);
    let (mut memory, mut list) = (vec![0; config.memory_len()], [Region::EMPTY; 256]);
    let mut detector = Detector::new(config, &mut memory)?.with_backend(backend);
    let mut detect = |index: usize, frame: &Image| match index {
        0 => {
            let found = detector.detect(frame.bytes(), &mut list);
            found.expect("the frame fits").list.len() as u64
        }
        1 => read_once(frame.bytes()),
        _ => mog2.detect(frame.bytes()).len() as u64,
    };
    for (index, name) in [(0, "bytelane"), (2, "MOG2")] {
        (0..100).for_each(|_| _ = detect(index, &empty));
        let boxes = detect(index, &frames[0]);
        ensure!(boxes >= 8, "{name} has {boxes} boxes for ten figures");
    }
    let mut turn = 0;
    let times = median_times(3, |index| {
        turn += 1;
        detect(index, &frames[turn % frames.len()])
    });
    Ok(Times::new(&times, ["MOG2".to_owned()]))
}

fn measure(backend: Backend, peers: &[Peer], width: usize, height: usize) -> Result<Times> {
    let frame = |time| Image::new(scene::frame(width, height, time).as_flattened());
    let (empty, frames) = (frame(-1), TIMES.map(frame));
    let config = Config::new(width, height, Format::Rgba).with_shrink(4);
    let (mut memory, mut list) = (vec![0; config.memory_len()], [Region::EMPTY; 256]);
    let mut detector = Detector::new(config, &mut memory)?.with_backend(backend);
    let mut contenders = Vec::new();
    for peer in peers {
        contenders.extend(
            peer.contenders("detect")?
                .into_iter()
                .map(|call| (peer.name.clone(), call)),
        );
    }

    // Each returns the area of its boxes.
    let mut detect = |index: usize, frame: &Image| {
        let (frame, none) = (frame.bytes(), std::ptr::null_mut());
        let job = Job {
            a: frame.as_ptr(),
            b: none,
            out: none,
            mask: none,
            width,
            height,
            stride: width,
            value: [0; 8],
        };
        match index {
            0 => {
                let found = detector.detect(frame, &mut list).expect("the frame fits");
                found.list.iter().map(|r| (r.width * r.height) as u64).sum()
            }
            1 => read_once(frame),
            // SAFETY: a detector reads only `a`, which is an RGBA frame of that size.
            _ => unsafe { contenders[index - 2].1(&job) },
        }
    };
    let mut area = |index| {
        detect(index, &empty);
        frames.iter().map(|frame| detect(index, frame)).sum::<u64>()
    };
    let expected = area(0);
    for (index, (name, _)) in contenders.iter().enumerate() {
        let found = area(index + 2);
        // Our threshold is lower in this quiet scene, so our boxes hold more of the blur.
        let agrees = found.abs_diff(expected) < expected / 5;
        ensure!(
            agrees,
            "{name}'s boxes cover {found} pixels, and ours {expected}"
        );
    }

    // All take the next frame, so that none finds it in a nearer cache than another does.
    let mut turn = 0;
    let times = median_times(2 + contenders.len(), |index| {
        turn += 1;
        detect(index, &frames[turn % frames.len()])
    });
    let mut times = Times::new(&times, contenders.into_iter().map(|(name, _)| name));
    times.peers.push(("one read".into(), times.limit));
    Ok(times)
}
