//! Vectors for the masked operations. They are small, because the suite also repeats each one's
//! pixels into a row that is long enough for any vector path.

use bytelane_reference::{Lane, mask, mask::Plane};
use bytelane_suite::LaneType;

use crate::Random;

/// Channels, and the bytes in each.
const PIXELS: [(usize, usize); 10] = [
    (1, 1),
    (1, 2),
    (3, 1),
    (4, 1),
    (3, 2),
    (4, 2),
    (3, 4),
    (4, 4),
    (3, 8),
    (4, 8),
];

/// Infinity, a NaN with a payload and -0, which a path through floats might alter.
const FLOATS: [u32; 3] = [0x7F80_0000, 0x7FC0_0001, 0x8000_0000];

/// The bytes from which a mask is drawn.
const MIXED: &[u8] = &[0, 0, 0, 1, 2, 128, 255];

#[derive(Clone, Copy)]
struct Shape {
    width: usize,
    height: usize,
    is_padded: bool,
}

impl Shape {
    const ROW: Self = Self::new(17, 1, false);
    const REGION: Self = Self::new(5, 3, true);

    const fn new(width: usize, height: usize, is_padded: bool) -> Self {
        Self {
            width,
            height,
            is_padded,
        }
    }

    /// A plane whose offset and padding are multiples of `unit`, and its buffer's length.
    fn plane(self, channels: usize, unit: usize, random: &mut Random) -> (Plane, usize) {
        let mut gap = || usize::from(self.is_padded) * (1 + random.below(3)) * unit;
        let Self { width, height, .. } = self;
        let (offset, stride) = (gap(), width * channels + gap());
        // The last row has no padding.
        let length = offset
            + height
                .checked_sub(1)
                .map_or(0, |rows| rows * stride + width * channels);
        (
            Plane {
                width,
                height,
                channels,
                offset,
                stride,
            },
            length,
        )
    }
}

fn bytes(bytes: &[u8]) -> String {
    format!("0x{}", hex::encode(bytes))
}

fn noise(length: usize, random: &mut Random) -> Vec<u8> {
    (0..length).map(|_| random.word() as u8).collect()
}

fn draw_mask(shape: Shape, choices: &[u8], random: &mut Random) -> (Vec<u8>, Plane) {
    let (plane, length) = shape.plane(1, 1, random);
    ((0..length).map(|_| random.pick(choices)).collect(), plane)
}

/// `cells` are `a`, `b`, `c` and `expected`. The plane counts bytes.
fn row(op: &str, plane: Plane, (mask, mask_plane): (&[u8], Plane), cells: [&str; 4]) -> String {
    let Plane {
        width,
        height,
        channels,
        offset,
        stride,
    } = plane;
    format!(
        "{op},{width},{height},{channels},{offset},{stride},{},{},{},{}\n",
        mask_plane.offset,
        mask_plane.stride,
        bytes(mask),
        cells.join(",")
    )
}

fn fill(shape: Shape, value: &[u8], unit: usize, choices: &[u8], random: &mut Random) -> String {
    let (plane, length) = shape.plane(value.len(), unit, random);
    let (mask, mask_plane) = draw_mask(shape, choices, random);
    let before = noise(length, random);
    let mut after = before.clone();
    mask::fill((&mut after, plane), (&mask, mask_plane), value);
    row(
        "fill",
        plane,
        (&mask, mask_plane),
        [&bytes(&before), &bytes(value), "", &bytes(&after)],
    )
}

fn copy(shape: Shape, pixel: usize, unit: usize, random: &mut Random) -> String {
    let (plane, length) = shape.plane(pixel, unit, random);
    let (mask, mask_plane) = draw_mask(shape, MIXED, random);
    let (before, source) = (noise(length, random), noise(length, random));
    let mut after = before.clone();
    mask::copy((&mut after, plane), (&mask, mask_plane), (&source, plane));
    row(
        "copy",
        plane,
        (&mask, mask_plane),
        [&bytes(&before), &bytes(&source), "", &bytes(&after)],
    )
}

fn count(shape: Shape, choices: &[u8], random: &mut Random) -> String {
    let (mask, plane) = draw_mask(shape, choices, random);
    row(
        "count",
        plane,
        (&mask, plane),
        ["", "", "", &mask::count(&mask, plane).to_string()],
    )
}

/// Most distances are at their threshold, and some are one past it or span the whole range.
fn diff(shape: Shape, lane_type: LaneType, channels: usize, random: &mut Random) -> String {
    let size = lane_type.bytes();
    let lane = Lane::new(8 * size as u32, lane_type.is_signed());
    let top = lane.modulus() - 1;
    let mut thresholds: Vec<i64> = (0..channels)
        .map(|_| random.pick(&[0, 24, top / 2 + 1]))
        .collect();
    if channels == 4 && shape.is_padded {
        thresholds[3] = top;
    }

    let (plane, length) = shape.plane(channels, 1, random);
    let mut values = || {
        (0..length)
            .map(|_| lane.wrap(random.word().into()))
            .collect::<Vec<_>>()
    };
    let (mut a, mut b) = (values(), values());
    for (at, &threshold) in plane.pixels().flatten().zip(thresholds.iter().cycle()) {
        let distance = match random.below(4 * channels) {
            0 => top.min(threshold + 1),
            1 => top,
            2 => threshold / 2,
            _ => threshold,
        };
        let low = lane.min() + random.below((top - distance + 1) as usize) as i64;
        (a[at], b[at]) = random.pick(&[(low, low + distance), (low + distance, low)]);
    }

    let (before, mask_plane) = draw_mask(shape, MIXED, random);
    let mut after = before.clone();
    mask::diff(
        (&a, plane),
        (&b, plane),
        &thresholds,
        (&mut after, mask_plane),
    );
    let [a, b, thresholds] = [a, b, thresholds].map(|values| {
        let little_endian = values
            .iter()
            .flat_map(|value| value.to_le_bytes().into_iter().take(size));
        bytes(&little_endian.collect::<Vec<_>>())
    });
    let in_bytes = Plane {
        channels: channels * size,
        offset: plane.offset * size,
        stride: plane.stride * size,
        ..plane
    };
    let op = format!("diff_{}", lane_type.name());
    row(
        &op,
        in_bytes,
        (&before, mask_plane),
        [&a, &b, &thresholds, &bytes(&after)],
    )
}

pub fn all() -> String {
    let random = &mut Random::for_name("mask");
    let mut text = String::from(
        "op,width,height,pixel_bytes,offset,stride,mask_offset,mask_stride,mask,a,b,c,expected\n",
    );
    let sparse: Vec<u8> = (0..12).map(|i| u8::from(i == 0)).collect();
    for (channels, unit) in PIXELS {
        let value = noise(channels * unit, random);
        text += &fill(Shape::ROW, &value, unit, MIXED, random);
        text += &fill(Shape::REGION, &value, unit, MIXED, random);
        text += &fill(Shape::ROW, &value, unit, &sparse, random);
        text += &fill(Shape::new(3, 1, true), &value, unit, &[1, 255], random);
        text += &fill(Shape::new(1, 1, false), &value, unit, &[0], random);
    }
    for channels in 1..=4 {
        let value: Vec<u8> = FLOATS
            .iter()
            .cycle()
            .take(channels)
            .flat_map(|bits| bits.to_le_bytes())
            .collect();
        text += &fill(Shape::REGION, &value, 4, MIXED, random);
    }
    text += &fill(Shape::new(17, 4, true), &[4, 5, 6], 1, MIXED, random);
    text += &fill(Shape::new(0, 0, false), &[7], 1, MIXED, random);
    for (channels, unit) in PIXELS {
        for shape in [Shape::ROW, Shape::REGION] {
            text += &copy(shape, channels * unit, unit, random);
        }
    }
    for shape in [
        Shape::new(0, 0, false),
        Shape::ROW,
        Shape::REGION,
        Shape::new(67, 3, true),
    ] {
        text += &count(shape, MIXED, random);
    }
    for choices in [&[0][..], &[128], &[255]] {
        text += &count(Shape::new(1, 1, false), choices, random);
    }
    for lane in LaneType::ALL {
        for channels in 1..=4 {
            for shape in [Shape::ROW, Shape::REGION] {
                text += &diff(shape, lane, channels, random);
            }
        }
    }
    text
}
