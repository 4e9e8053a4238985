//! The pixel formats of cameras and canvases.

use core::fmt;

/// How a pixel's bytes give its colour. An image of a format has one channel for each byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One byte of luma. The first plane of NV12 or I420 is such an image.
    Grey,
    /// Red, green and blue.
    Rgb,
    /// Blue, green and red.
    Bgr,
    /// Red, green, blue and an ignored byte.
    Rgba,
    /// Blue, green, red and an ignored byte.
    Bgra,
    /// 5 bits of red at the top, 6 of green and 5 of blue, with the low byte first.
    Rgb565Le,
    /// The same with the high byte first, as most camera sensors send it.
    Rgb565Be,
    /// Luma, then U or V in turn.
    Yuyv,
    /// U or V in turn, then luma.
    Uyvy,
}

impl Format {
    /// Every format. Later releases add to the end.
    pub const ALL: &[Self] = &[
        Self::Grey,
        Self::Rgb,
        Self::Bgr,
        Self::Rgba,
        Self::Bgra,
        Self::Rgb565Le,
        Self::Rgb565Be,
        Self::Yuyv,
        Self::Uyvy,
    ];

    /// The bytes in a pixel.
    #[must_use]
    pub const fn channels(self) -> usize {
        match self {
            Self::Grey => 1,
            Self::Rgb565Le | Self::Rgb565Be | Self::Yuyv | Self::Uyvy => 2,
            Self::Rgb | Self::Bgr => 3,
            Self::Rgba | Self::Bgra => 4,
        }
    }

    /// The variant's name in lower case, such as `rgb565le`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grey => "grey",
            Self::Rgb => "rgb",
            Self::Bgr => "bgr",
            Self::Rgba => "rgba",
            Self::Bgra => "bgra",
            Self::Rgb565Le => "rgb565le",
            Self::Rgb565Be => "rgb565be",
            Self::Yuyv => "yuyv",
            Self::Uyvy => "uyvy",
        }
    }

    /// The format with this [name](Self::name).
    #[must_use]
    pub fn by_name(name: &str) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|format| format.name() == name)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
