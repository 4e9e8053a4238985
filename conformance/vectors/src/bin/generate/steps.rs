//! Vectors for the image steps.

use std::fmt::Write;

use bytelane_reference::mask::Plane;
use bytelane_reference::{filter, regions};

use crate::Random;

pub const HEADER: &str = "op,width,height,pixel_bytes,offset,stride,a,b,c,mask,expected\n";

/// Width, height and channels: tiny, then past a register of every back end, and past a band of rows.
const SIZES: [[usize; 3]; 7] = [
    [1, 1, 1],
    [5, 3, 1],
    [2, 4, 3],
    [19, 10, 1],
    [67, 3, 1],
    [24, 2, 3],
    [18, 2, 4],
];

pub fn bytes(random: &mut Random, len: usize) -> Vec<u8> {
    let mut byte = || match random.below(8) {
        0 => random.pick(&[0, 1, 127, 128, 254, 255]),
        _ => random.word() as u8,
    };
    (0..len).map(|_| byte()).collect()
}

/// A row in the making.
pub struct Row {
    pub a: Vec<u8>,
    pub plane: Plane,
    pub random: Random,
}

impl Row {
    pub fn new(name: &str, [width, height, channels]: [usize; 3]) -> Self {
        let mut random = Random::for_name(&format!("{name} {width} {height} {channels}"));
        let row = width * channels;
        let has_room = (row + 3) * height + 3 <= 1024;
        let [offset, padding] = [(); 2].map(|()| {
            if has_room {
                random.pick(&[0, 0, 1, 3])
            } else {
                0
            }
        });
        let plane = Plane {
            width,
            height,
            channels,
            offset,
            stride: row + padding,
        };
        let a = bytes(&mut random, offset + (height - 1) * plane.stride + row);
        Self { a, plane, random }
    }

    /// `value(x, y, channel)` for each element.
    fn each(&self, value: impl Fn(filter::Image, usize, usize, usize) -> u8) -> Vec<u8> {
        let Plane {
            width,
            height,
            channels,
            ..
        } = self.plane;
        let at = |i: usize| {
            value(
                (&self.a, self.plane),
                i / channels % width,
                i / channels / width,
                i % channels,
            )
        };
        (0..width * height * channels).map(at).collect()
    }

    pub fn elements(&self) -> Vec<u8> {
        self.plane.pixels().flatten().map(|at| self.a[at]).collect()
    }

    /// Writes the row, with its `b`, `c`, `mask` and `expected`.
    pub fn write(&self, text: &mut String, name: &str, buffers: [&[u8]; 4]) {
        let Plane {
            width,
            height,
            channels,
            offset,
            stride,
        } = self.plane;
        let cell = |bytes: &[u8]| {
            if bytes.is_empty() {
                String::new()
            } else {
                format!("0x{}", hex::encode(bytes))
            }
        };
        let ([b, c, mask, _], a, expected) = (buffers.map(cell), cell(&self.a), buffers[3]);
        let expected = if expected.is_empty() {
            "empty".into()
        } else {
            cell(expected)
        };
        writeln!(
            text,
            "{name},{width},{height},{channels},{offset},{stride},{a},{b},{c},{mask},{expected}"
        )
        .unwrap();
    }
}

pub fn all() -> String {
    let mut text = HEADER.to_owned();
    luma(&mut text);
    for size in SIZES {
        filters(&mut text, size);
        background(&mut text, size);
    }
    boxes(&mut text);
    text
}

fn luma(text: &mut String) {
    for (format, channels) in filter::FORMATS {
        let name = format!("to_luma_{format}");
        // All but the first and the last leave pixels over.
        for (shrink, width, height) in
            [(1, 11, 2), (2, 11, 5), (4, 13, 5), (8, 17, 9), (16, 16, 16)]
        {
            let mut row = Row::new(&name, [width, height, channels]);
            if shrink == 16 {
                // Near white, for the greatest sums.
                row.a.iter_mut().for_each(|byte| *byte |= 0xF7);
            }
            let columns = width / shrink;
            let luma = |i| {
                filter::to_luma(
                    (&row.a, row.plane),
                    format,
                    shrink,
                    i % columns,
                    i / columns,
                )
            };
            let expected = Vec::from_iter((0..columns * (height / shrink)).map(luma));
            row.write(text, &name, [&[], &[shrink as u8], &[], &expected]);
        }
    }
}

fn filters(text: &mut String, size: [usize; 3]) {
    let row = Row::new("blur", size);
    row.write(text, "blur", [&[], &[], &[], &row.each(filter::blur)]);
    for (name, radius) in [
        ("erode", 1),
        ("erode", 3),
        ("dilate", 0),
        ("dilate", 1),
        ("dilate", 2),
    ] {
        let step = if name == "erode" {
            filter::erode
        } else {
            filter::dilate
        };
        let row = Row::new(name, size);
        let expected = row.each(|image, x, y, channel| step(image, radius.into(), x, y, channel));
        row.write(text, name, [&[], &[radius], &[], &expected]);
    }

    let mut row = Row::new("blend", size);
    let a = row.elements();
    let [b, alphas] = [a.len(), size[0] * size[1]].map(|len| bytes(&mut row.random, len));
    let blend = |pixel: &dyn Fn(usize) -> usize| {
        Vec::from_iter((0..a.len()).map(|i| filter::blend(a[i], b[i], alphas[pixel(i)])))
    };
    row.write(text, "blend", [&b, &alphas[..1], &[], &blend(&|_| 0)]);
    row.write(text, "blend", [&b, &[], &alphas, &blend(&|i| i / size[2])]);
}

fn background(text: &mut String, size: [usize; 3]) {
    let mut row = Row::new("learn", size);
    let frame = row.elements();
    let old = bytes(&mut row.random, 2 * frame.len());
    let level = |i: usize| u16::from_le_bytes([old[2 * i], old[2 * i + 1]]);
    let learn = |rate: &dyn Fn(usize) -> u16| {
        Vec::from_iter(
            (0..frame.len()).flat_map(|i| filter::learn(level(i), frame[i], rate(i)).to_le_bytes()),
        )
    };
    row.write(
        text,
        "learn",
        [&old, &2048u16.to_le_bytes(), &[], &learn(&|_| 2048)],
    );
    if size[2] > 1 {
        return;
    }
    let mask = Vec::from_iter(frame.iter().map(|_| row.random.pick(&[0, 0, 1, 128, 255])));
    for rates in [[u16::MAX, 0], [12_345, 1]] {
        let expected = learn(&|i| rates[usize::from(mask[i] != 0)]);
        row.write(
            text,
            "learn",
            [
                &old,
                rates.map(u16::to_le_bytes).as_flattened(),
                &mask,
                &expected,
            ],
        );
    }
    // The first pixel is just within the second threshold, and just past the third.
    let edge = (0..=255)
        .find(|&limit| filter::foreground(level(0), frame[0], limit) == 0)
        .unwrap();
    for threshold in [60, edge, edge.saturating_sub(1)] {
        let differs = |i| filter::foreground(level(i), frame[i], threshold);
        let expected = Vec::from_iter((0..frame.len()).map(differs));
        row.write(text, "foreground", [&old, &[threshold], &[], &expected]);
    }
}

fn boxes(text: &mut String) {
    let fields =
        |numbers: &[usize]| Vec::from_iter(numbers.iter().flat_map(|&n| (n as u16).to_le_bytes()));
    for [width, height] in [[1, 1], [7, 5], [16, 9], [33, 4], [70, 2], [300, 2]] {
        for percent in [0, 2, 40, 60, 100] {
            let mut row = Row::new(&format!("regions {percent}"), [width, height, 1]);
            for at in row.plane.pixels() {
                let selected = row.random.below(100) < percent;
                row.a[at.start] = u8::from(selected) << row.random.below(8);
            }
            let bounds =
                regions::bounds(&row.a, row.plane).map_or(Vec::new(), |all| fields(&all[..4]));
            row.write(text, "bounds", [&[], &[], &[], &bounds]);
            if width < 100 {
                let (mut waiting, mut expected) = (vec![(0, 0); width * height], Vec::new());
                regions::regions(&mut row.a.clone(), row.plane, &mut waiting, |one| {
                    expected.extend(fields(&one))
                });
                row.write(text, "regions", [&[], &[], &[], &expected]);
            }
        }
    }
}
