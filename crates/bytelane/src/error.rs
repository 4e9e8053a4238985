//! Why a call was refused.

use core::fmt;

/// Why a call was refused. Nothing has been written when one is returned.
///
/// Lengths and strides count elements; widths count pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Error {
    /// A slice has `found` elements where the other arguments call for `expected`.
    Length {
        argument: Argument,
        expected: usize,
        found: usize,
    },
    /// A view is `found` pixels wide where another is `expected`.
    Width {
        argument: Argument,
        expected: usize,
        found: usize,
    },
    /// A view is `found` rows high where another is `expected`.
    Height {
        argument: Argument,
        expected: usize,
        found: usize,
    },
    /// An argument has `found` channels where the call needs `expected`.
    Channels {
        argument: Argument,
        expected: usize,
        found: usize,
    },
    /// A layout, a pixel value or a list of values per channel has no channels.
    NoChannels,
    /// There are `found` channels, and the operation takes at most `limit`.
    TooManyChannels { found: usize, limit: usize },
    /// A slice of `len` elements is no whole number of pixels of `channels`.
    PartialPixel { len: usize, channels: usize },
    /// The `stride` is less than the elements in a `row`.
    Stride { stride: usize, row: usize },
    /// A buffer has `found` elements, and its layout reaches `needed`.
    BufferTooShort { needed: usize, found: usize },
    /// `width` columns from `x` do not fit in the `available` ones.
    CropColumns {
        x: usize,
        width: usize,
        available: usize,
    },
    /// `height` rows from `y` do not fit in the `available` ones.
    CropRows {
        y: usize,
        height: usize,
        available: usize,
    },
    /// Bands of zero rows were asked for.
    EmptyBand,
    /// `count` pixels or rows of `size` elements each are more than a `usize` can count.
    Overflow { count: usize, size: usize },
    /// The divisor at `index` is zero. In a view, elements are counted row by row, without padding.
    ZeroDivisor { index: usize },
    /// The shrink is `found`, and must be 1, 2, 4, 8 or 16.
    Shrink { found: usize },
    /// An image of `width` by `height` has a side over the `limit`.
    ImageTooLarge {
        width: usize,
        height: usize,
        limit: usize,
    },
    /// A frame of `width` by `height` holds no whole block of side `shrink`.
    ImageTooSmall {
        width: usize,
        height: usize,
        shrink: usize,
    },
    /// The memory lent to work in has `found` elements, and `needed` are.
    MemoryTooShort { needed: usize, found: usize },
    /// `found` rows were pushed, where only `missing` were left of the frame.
    TooManyRows { found: usize, missing: usize },
    /// Zones were given to a detector whose settings have no room for them.
    NoRoomForZones,
    /// There are `found` elements, and the sum of more than `limit` might not fit its type.
    TooManyElements { found: usize, limit: usize },
    /// A layout does not state its channels, and its buffer has exactly the length for `channels`.
    UnstatedChannels { channels: usize },
    /// A mask has `found` bits for each pixel, and must have 1, 2, 4 or 8.
    Bits { found: usize },
}

/// The argument that an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// A narrower tag would have an error's other bytes copied from an odd address.
#[repr(u32)]
pub enum Argument {
    /// The first or only input.
    First,
    /// The second input.
    Second,
    /// What is written to.
    Destination,
    /// The image that is copied from.
    Source,
    /// The mask, read or written.
    Mask,
    /// The pixel value of a fill.
    Value,
    /// The thresholds of a difference.
    Thresholds,
    /// The alpha of a blend.
    Alpha,
    /// A frame of video, or some of its rows.
    Frame,
    /// A running background.
    Background,
    /// A detector's zones.
    Zones,
    /// The third input.
    Third,
    /// The fourth input.
    Fourth,
    /// The colour to paint with, or the key colour of a copy.
    Colour,
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "the first input",
            Self::Second => "the second input",
            Self::Destination => "the destination",
            Self::Source => "the source",
            Self::Mask => "the mask",
            Self::Value => "the fill value",
            Self::Thresholds => "the list of thresholds",
            Self::Alpha => "alpha",
            Self::Frame => "the frame",
            Self::Background => "the background",
            Self::Zones => "the mask of zones",
            Self::Third => "the third input",
            Self::Fourth => "the fourth input",
            Self::Colour => "the colour",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length {
                argument,
                expected,
                found,
            } => write!(f, "{argument} has length {found}, expected {expected}"),
            Self::Width {
                argument,
                expected,
                found,
            } => write!(f, "{argument} has width {found}, expected {expected}"),
            Self::Height {
                argument,
                expected,
                found,
            } => write!(f, "{argument} has height {found}, expected {expected}"),
            Self::Channels {
                argument,
                expected,
                found,
            } => {
                write!(
                    f,
                    "{argument} has a channel count of {found}, expected {expected}"
                )
            }
            Self::NoChannels => f.write_str("the channel count is 0, expected at least 1"),
            Self::TooManyChannels { found, limit } => {
                write!(f, "the channel count is {found}, expected at most {limit}")
            }
            Self::PartialPixel { len, channels } => {
                write!(
                    f,
                    "length {len} is not a whole number of {channels}-channel pixels"
                )
            }
            Self::Stride { stride, row } => {
                write!(f, "stride {stride} is less than a row's {row} elements")
            }
            Self::BufferTooShort { needed, found } => {
                write!(
                    f,
                    "the buffer has length {found}, and its layout needs {needed}"
                )
            }
            Self::CropColumns {
                x,
                width,
                available,
            } => {
                write!(
                    f,
                    "a crop of width {width} at x = {x} does not fit in width {available}"
                )
            }
            Self::CropRows {
                y,
                height,
                available,
            } => {
                write!(
                    f,
                    "a crop of height {height} at y = {y} does not fit in height {available}"
                )
            }
            Self::EmptyBand => f.write_str("a band has 0 rows, expected at least 1"),
            Self::Overflow { count, size } => {
                write!(f, "a size of {count} times {size} elements overflows usize")
            }
            Self::ZeroDivisor { index } => write!(f, "the divisor at index {index} is zero"),
            Self::Shrink { found } => write!(f, "shrink is {found}, expected 1, 2, 4, 8 or 16"),
            Self::ImageTooLarge {
                width,
                height,
                limit,
            } => write!(
                f,
                "the image is {width}x{height}, expected at most {limit} on a side"
            ),
            Self::ImageTooSmall {
                width,
                height,
                shrink,
            } => write!(
                f,
                "the frame is {width}x{height}, expected at least {shrink}x{shrink}"
            ),
            Self::MemoryTooShort { needed, found } => write!(
                f,
                "the working memory has length {found}, and {needed} is needed"
            ),
            Self::TooManyRows { found, missing } => write!(
                f,
                "{found} rows were pushed, and the frame has only {missing} left"
            ),
            Self::UnstatedChannels { channels } => write!(
                f,
                "the buffer has {channels} elements for each pixel: write \
                 `.with_channels({channels})` on the layout, or `.with_channels(1)` to use only its front"
            ),
            Self::Bits { found } => write!(
                f,
                "the mask has {found} bits for each pixel, expected 1, 2, 4 or 8"
            ),
            Self::NoRoomForZones => f.write_str("the detector was made without room for zones"),
            Self::TooManyElements { found, limit } => write!(
                f,
                "there are {found} elements to sum, expected at most {limit}"
            ),
        }
    }
}

impl core::error::Error for Error {}
