//! A detector's settings.

use super::cells;
use super::verdict::MIN_CELLS;
use crate::Error;
use crate::vision::filter::{Format, Rate};
use crate::vision::mask::MAX_SIDE;

/// The frames that a [`Detector`](super::Detector) takes, and its settings.
///
/// ```
/// use bytelane::{filter::Format, motion::Config};
///
/// const QVGA: Config = Config::new(320, 240, Format::Rgb565Be).with_shrink(8);
/// assert!(QVGA.memory_len() < 13 * 1024);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    width: usize,
    height: usize,
    format: Format,
    shrink: usize,
    /// Exact for the shrinks that pass the check.
    pub(super) shrink_log2: u32,
    threshold: u8,
    learning_rate: Rate,
    min_area: Option<usize>,
    /// A word, since a Cortex-M's compiler joins the stores of smaller fields into unaligned ones.
    min_frames: u32,
    zones: bool,
}

impl Config {
    /// The defaults for frames of `width` by `height` pixels.
    #[must_use]
    pub const fn new(width: usize, height: usize, format: Format) -> Self {
        // A size at which this wraps is refused.
        let shrink_log2 = match width.wrapping_mul(height) {
            0..76_800 => 0,
            76_800..230_400 => 1,
            230_400..8_294_400 => 2,
            _ => 3,
        };
        Self {
            width,
            height,
            format,
            shrink: 1 << shrink_log2,
            shrink_log2,
            threshold: 0,
            learning_rate: Rate::one_in(32),
            min_area: None,
            min_frames: 1,
            zones: false,
        }
    }

    /// Sets the side of a cell, in pixels: 1, 2, 4, 8 or 16. Larger cells need less time and memory
    /// and see less noise. The default is 1 below 320x240, 2 below 640x360, 4 below 3840x2160, and
    /// 8 from there.
    #[must_use]
    pub const fn with_shrink(self, shrink: usize) -> Self {
        let shrink_log2 = match shrink {
            2 => 1,
            4 => 2,
            8 => 3,
            16 => 4,
            _ => 0,
        };
        Self {
            shrink,
            shrink_log2,
            ..self
        }
    }

    /// Sets how many levels of luma a cell may differ from the background and still be part of it.
    /// A noisy or restless cell may differ by more. The default, 0, leaves it to the detector,
    /// which allows one level and a 16th of the cell's own.
    #[must_use]
    pub const fn with_threshold(self, threshold: u8) -> Self {
        Self { threshold, ..self }
    }

    /// Sets how fast the background follows the scene where nothing differs. Under a moving
    /// thing it is a 256th of this. The default is one in 32. With [`Rate::NONE`] it does not follow
    /// the light either, but things that stop still join it.
    #[must_use]
    pub const fn with_learning_rate(self, learning_rate: Rate) -> Self {
        Self {
            learning_rate,
            ..self
        }
    }

    /// Sets the least area of a region, in the frame's pixels. The default is 8 cells.
    #[must_use]
    pub const fn with_min_area(self, min_area: usize) -> Self {
        Self {
            min_area: Some(min_area),
            ..self
        }
    }

    /// Sets in how many frames a region must have moved before it is reported, so that an insect
    /// which passes the lens is not. Repeated frames do not count. The default is 1, as is 0.
    #[must_use]
    pub const fn with_min_frames(self, min_frames: u8) -> Self {
        Self {
            min_frames: if min_frames == 0 {
                1
            } else {
                min_frames as u32
            },
            ..self
        }
    }

    /// Makes room for [zones](super::Detector::set_zones), at one more byte for each cell.
    #[must_use]
    pub const fn with_zones(self) -> Self {
        Self {
            zones: true,
            ..self
        }
    }

    /// The pixels in a row of a frame.
    #[must_use]
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The rows of a frame.
    #[must_use]
    pub const fn height(&self) -> usize {
        self.height
    }

    /// The format of a frame.
    #[must_use]
    pub const fn format(&self) -> Format {
        self.format
    }

    /// See [`with_shrink`](Self::with_shrink).
    #[must_use]
    pub const fn shrink(&self) -> usize {
        self.shrink
    }

    /// See [`with_threshold`](Self::with_threshold).
    #[must_use]
    pub const fn threshold(&self) -> u8 {
        self.threshold
    }

    /// See [`with_learning_rate`](Self::with_learning_rate).
    #[must_use]
    pub const fn learning_rate(&self) -> Rate {
        self.learning_rate
    }

    /// See [`with_min_area`](Self::with_min_area).
    #[must_use]
    pub const fn min_area(&self) -> usize {
        match self.min_area {
            Some(area) => area,
            None => MIN_CELLS << (2 * self.shrink_log2),
        }
    }

    /// The least area in whole cells.
    pub(super) const fn min_cells(&self) -> usize {
        match self.min_area() {
            0 => 0,
            area => ((area - 1) >> (2 * self.shrink_log2)) + 1,
        }
    }

    /// See [`with_min_frames`](Self::with_min_frames).
    #[must_use]
    pub const fn min_frames(&self) -> u8 {
        self.min_frames as u8
    }

    /// See [`with_zones`](Self::with_zones).
    #[must_use]
    pub const fn has_zones(&self) -> bool {
        self.zones
    }

    /// The columns and rows of cells, which is the size of the detector's mask. Pixels that make no
    /// whole cell are not watched.
    #[must_use]
    pub const fn cells(&self) -> (usize, usize) {
        let log2 = self.shrink_log2;
        (self.width >> log2, self.height >> log2)
    }

    /// The bytes to lend to a detector, at any address: 10 for each cell, 4 for each column
    /// and row of cells, and a few more. It is 0 if [`check`](Self::check) fails.
    #[must_use]
    pub const fn memory_len(&self) -> usize {
        match self.checked_memory_len() {
            Ok(len) => len,
            Err(_) => 0,
        }
    }

    /// Checks that a detector can have these settings.
    ///
    /// # Errors
    ///
    /// If the shrink is not 1, 2, 4, 8 or 16, the frame holds no whole cell, a side is over
    /// [`MAX_SIDE`], or the frame or the memory is more than this processor can address.
    #[inline]
    pub const fn check(&self) -> Result<(), Error> {
        match self.checked_memory_len() {
            Ok(_) => Ok(()),
            Err(error) => Err(error),
        }
    }

    #[inline]
    pub(super) const fn checked_memory_len(&self) -> Result<usize, Error> {
        let Self {
            width,
            height,
            shrink,
            ..
        } = *self;
        if shrink != 1 << self.shrink_log2 {
            Err(Error::Shrink { found: shrink })
        } else if width > MAX_SIDE || height > MAX_SIDE {
            Err(Error::ImageTooLarge {
                width,
                height,
                limit: MAX_SIDE,
            })
        } else if width < shrink || height < shrink {
            Err(Error::ImageTooSmall {
                width,
                height,
                shrink,
            })
        } else if let Some(len) = cells::memory_len(self) {
            Ok(len)
        } else {
            Err(Error::Overflow {
                count: height,
                size: width,
            })
        }
    }
}
