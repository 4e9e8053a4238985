//! A vector: an operation, its inputs and the right answer.

use bytelane::ptx::Video;
use serde::{Deserialize, Serialize};

use crate::{Mismatch, Part, checks};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Vector<'a> {
    Word(WordVector),
    Image(#[serde(borrow)] ImageVector<'a>),
    Divide64(Divide64Vector),
}

impl Vector<'_> {
    /// Whether the vector goes through a function on single words.
    pub fn has_scalar_path(&self) -> bool {
        match self {
            Self::Word(word) => !matches!(word.op, Op::Lanes(_) | Op::Drawn(_)),
            Self::Image(_) => false,
            Self::Divide64(_) => true,
        }
    }

    /// Whether the vector goes through a bulk function, once on each back end.
    pub fn has_bulk_path(&self) -> bool {
        match self {
            Self::Word(word) => match word.op {
                Op::Word(index, _) => checks::is_on_registers(index),
                op => matches!(
                    op,
                    Op::Lanes(_) | Op::Divide(_) | Op::Lop3(_) | Op::Drawn(_)
                ),
            },
            Self::Image(_) => true,
            Self::Divide64(_) => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordVector {
    pub op: Op,
    /// `a`, `b` and `c`. Those that the operation does not take are 0.
    pub operands: [u32; 3],
    /// The result, then the remainder or the predicates. `None` is not checked, and a division
    /// that expects neither must be refused.
    pub expected: [Option<u32>; 2],
}

impl WordVector {
    pub fn expects_refusal(&self) -> bool {
        self.expected == [None; 2]
    }

    /// Whether the core's functions on single words give what the vector expects.
    pub fn core_agrees(&self) -> bool {
        checks::scalar(&Vector::Word(*self)).is_ok()
    }

    /// Compares whichever of the two results the vector states with what `call` gave.
    pub fn compare<'a>(&self, call: &'a str, actual: [u32; 2]) -> Result<(), Mismatch<'a>> {
        let second = match self.op {
            Op::Word(..) => Part::Predicates,
            _ => Part::Remainder,
        };
        for (index, part) in [Part::Result, second].into_iter().enumerate() {
            if let Some(expected) = self.expected[index] {
                checks::same(call, part, expected.into(), actual[index].into())?;
            }
        }
        Ok(())
    }
}

/// Every method of dividing one `u64` by another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Divide64Vector {
    pub operands: [u64; 2],
    /// The quotient and the remainder, as in [`WordVector::expected`].
    pub expected: [Option<u64>; 2],
}

/// An operation on words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Op {
    /// A function by its place in `bytelane_catalog::words()`, and the kernel that does the same.
    Word(u8, Option<Kernel>),
    /// A kernel alone, with its lanes packed into words.
    Lanes(Kernel),
    Video(#[serde(with = "spelled")] Video),
    /// Every method of division.
    Divide(Sign),
    /// The GK110 routine alone, which also takes a zero divisor.
    Gk110(Sign),
    /// `lop3` with this table. It is never an [`Op::Word`], which has at most three operands.
    Lop3(u8),
    /// An operation by its place in `bytelane_catalog::drawn()`. `a` seeds its operands, `b` is its
    /// count, fill or divisor, and the result is how many lanes differ from the reference's.
    Drawn(u16),
}

impl Op {
    pub fn kernel(self) -> Option<Kernel> {
        match self {
            Self::Word(_, kernel) => kernel,
            Self::Lanes(kernel) => Some(kernel),
            _ => None,
        }
    }
}

/// A video instruction travels as text, so that every target also runs the parser.
mod spelled {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::Video;

    pub fn serialize<S: Serializer>(video: &Video, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(video)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Video, D::Error> {
        Video::parse(<&str>::deserialize(from)?).map_err(D::Error::custom)
    }
}

/// A function of `bytelane::lanes` on one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kernel {
    /// By its place in `bytelane_catalog::LANE_OPERATIONS`.
    Map(u8, LaneType),
    SumAbsDiff(LaneType),
}

impl Kernel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Map(index, _) => checks::LANE_NAMES[usize::from(index)],
            Self::SumAbsDiff(_) => "sum_abs_diff",
        }
    }

    pub fn lane(self) -> LaneType {
        let (Self::Map(_, lane) | Self::SumAbsDiff(lane)) = self;
        lane
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LaneType {
    U8,
    I8,
    U16,
    I16,
}

impl LaneType {
    pub const ALL: [Self; 4] = [Self::U8, Self::I8, Self::U16, Self::I16];

    pub fn name(self) -> &'static str {
        ["u8", "i8", "u16", "i16"][self as usize]
    }

    pub fn bytes(self) -> usize {
        if matches!(self, Self::U8 | Self::I8) {
            1
        } else {
            2
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sign {
    Unsigned,
    Signed,
}

/// A function on images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ImageOp {
    /// Paints the pixel `b` into `a`, which becomes `expected`.
    Fill,
    /// Copies from `b` into `a`, which becomes `expected`.
    Copy,
    /// Counts the pixels that `mask` selects.
    Count,
    /// Compares `a` with `b` under the thresholds `c`, and `mask` becomes `expected`.
    Diff(LaneType),
    /// Reads the image `a` and gives `expected`. Only `a` has an offset or padding.
    Step(Step),
}

/// A function of `bytelane::filter`, one that paints or says where a mask's pixels are, or the detector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    /// From the format at this place in `Format::ALL`, at the shrink `c`.
    Luma(u8),
    Blur,
    /// By the radius `c`.
    Erode,
    Dilate,
    /// With `b`, by the alphas `mask` or the one alpha `c`.
    Blend,
    /// Into the background `b` at the rate `c`, or at its second rate under `mask`.
    Learn,
    /// Against the background `b`, at the threshold `c`.
    Foreground,
    /// Five 16-bit numbers for each: x, y, width, height and area.
    Regions,
    /// The first four of those, or nothing.
    Bounds,
    /// The colour `b`, at the one alpha `c` or through `mask`. With a mask, `c` holds the bits of its
    /// pixels, and how many pixels to skip at the start of each row.
    Paint(Option<ByteOrder>),
    /// As [`Blend`](Self::Blend).
    BlendRgb565(ByteOrder),
    /// From `b`, but for its pixels that are `c`.
    CopyKeyed,
    /// A film of the ground `a`, with a [`Shot`](crate::Shot) in `b` for each frame. `c` has the
    /// shrink, the threshold and the least frames. For each frame, `expected` has the number of
    /// boxes and four bytes for each, in cells; or [`Step::RESTARTED`].
    Detect,
}

/// How a pixel of RGB565 lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ByteOrder {
    LowFirst,
    HighFirst,
}

impl Step {
    /// What a vector for `regions` is held to, for the sake of a Cortex-M0's RAM.
    pub const MOST_REGIONS: usize = 24;
    pub const WIDEST_REGIONS: usize = 72;
    /// The same for `detect`.
    pub const MOST_CELLS: usize = 384;
    pub const LONGEST_SIDE: usize = 64;
    pub const WIDEST_FILM: usize = 384;
    pub const MOST_BOXES: usize = 4;

    /// In place of a number of boxes, where a frame becomes the background.
    pub const RESTARTED: u8 = 255;

    pub fn all() -> impl Iterator<Item = Self> {
        let formats = 0..bytelane::filter::Format::ALL.len() as u8;
        formats.map(Self::Luma).chain([
            Self::Blur,
            Self::Erode,
            Self::Dilate,
            Self::Blend,
            Self::Learn,
            Self::Foreground,
            Self::Regions,
            Self::Bounds,
            Self::Paint(None),
            Self::Paint(Some(ByteOrder::LowFirst)),
            Self::Paint(Some(ByteOrder::HighFirst)),
            Self::BlendRgb565(ByteOrder::LowFirst),
            Self::BlendRgb565(ByteOrder::HighFirst),
            Self::CopyKeyed,
            Self::Detect,
        ])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Luma(_) => "to_luma",
            Self::Blur => "blur",
            Self::Erode => "erode",
            Self::Dilate => "dilate",
            Self::Blend => "blend",
            Self::Learn => "learn",
            Self::Foreground => "foreground",
            Self::Regions => "regions",
            Self::Bounds => "bounds",
            Self::Paint(None) => "paint",
            Self::Paint(Some(ByteOrder::LowFirst)) => "paint_rgb565le",
            Self::Paint(Some(ByteOrder::HighFirst)) => "paint_rgb565be",
            Self::BlendRgb565(ByteOrder::LowFirst) => "blend_rgb565le",
            Self::BlendRgb565(ByteOrder::HighFirst) => "blend_rgb565be",
            Self::CopyKeyed => "copy_keyed",
            Self::Detect => "detect",
        }
    }
}

/// Where an image lies in its buffer, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plane {
    pub offset: usize,
    pub stride: usize,
    pub pixel: usize,
}

/// Whole buffers, padding included. Values of 16 bits are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImageVector<'a> {
    pub op: ImageOp,
    pub width: usize,
    pub height: usize,
    /// Of the images in `a` and `b`.
    pub plane: Plane,
    pub mask_plane: Plane,
    pub a: &'a [u8],
    pub b: &'a [u8],
    pub c: &'a [u8],
    pub mask: &'a [u8],
    pub expected: &'a [u8],
    /// What `count` or `diff` returns.
    pub count: u32,
}

impl ImageVector<'_> {
    /// The size of the largest buffer, which lets every vector run in a Cortex-M0's RAM.
    pub const MAX_BYTES: usize = 1024;
}
