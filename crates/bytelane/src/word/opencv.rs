//! The names of OpenCV's `simd_functions.hpp` that CUDA spells differently. All are unsigned.

/// OpenCV's name for [`vabsdiffu4`](super::vabsdiffu4): the distance.
///
/// ```
/// assert_eq!(bytelane::word::vabsdiff4(0x7F0A_0005, 0x8014_0103), 0x010A_0102);
/// ```
#[inline]
#[must_use]
pub const fn vabsdiff4(a: u32, b: u32) -> u32 {
    super::vabsdiffu4(a, b)
}

/// OpenCV's name for [`vabsdiffu2`](super::vabsdiffu2): the distance.
///
/// ```
/// assert_eq!(bytelane::word::vabsdiff2(0x7FFF_0005, 0x8000_0007), 0x0001_0002);
/// ```
#[inline]
#[must_use]
pub const fn vabsdiff2(a: u32, b: u32) -> u32 {
    super::vabsdiffu2(a, b)
}

/// OpenCV's name for [`vhaddu4`](super::vhaddu4): the mean, rounded down.
///
/// ```
/// assert_eq!(bytelane::word::vavg4(0xFF7F_0105, 0x007F_0203), 0x7F7F_0104);
/// ```
#[inline]
#[must_use]
pub const fn vavg4(a: u32, b: u32) -> u32 {
    super::vhaddu4(a, b)
}

/// OpenCV's name for [`vhaddu2`](super::vhaddu2): the mean, rounded down.
///
/// ```
/// assert_eq!(bytelane::word::vavg2(0xFFFF_0001, 0x0000_0002), 0x7FFF_0001);
/// ```
#[inline]
#[must_use]
pub const fn vavg2(a: u32, b: u32) -> u32 {
    super::vhaddu2(a, b)
}

/// OpenCV's name for [`vavgu4`](super::vavgu4): the mean, rounded up.
///
/// ```
/// assert_eq!(bytelane::word::vavrg4(0xFF7F_0105, 0x007F_0203), 0x807F_0204);
/// ```
#[inline]
#[must_use]
pub const fn vavrg4(a: u32, b: u32) -> u32 {
    super::vavgu4(a, b)
}

/// OpenCV's name for [`vavgu2`](super::vavgu2): the mean, rounded up.
///
/// ```
/// assert_eq!(bytelane::word::vavrg2(0xFFFF_0001, 0x0000_0002), 0x8000_0002);
/// ```
#[inline]
#[must_use]
pub const fn vavrg2(a: u32, b: u32) -> u32 {
    super::vavgu2(a, b)
}

/// OpenCV's name for [`vminu4`](super::vminu4): the smaller value.
///
/// ```
/// assert_eq!(bytelane::word::vmin4(0x80FF_0100, 0x7FFF_0001), 0x7FFF_0000);
/// ```
#[inline]
#[must_use]
pub const fn vmin4(a: u32, b: u32) -> u32 {
    super::vminu4(a, b)
}

/// OpenCV's name for [`vminu2`](super::vminu2): the smaller value.
///
/// ```
/// assert_eq!(bytelane::word::vmin2(0x8000_0005, 0x7FFF_0007), 0x7FFF_0005);
/// ```
#[inline]
#[must_use]
pub const fn vmin2(a: u32, b: u32) -> u32 {
    super::vminu2(a, b)
}

/// OpenCV's name for [`vmaxu4`](super::vmaxu4): the larger value.
///
/// ```
/// assert_eq!(bytelane::word::vmax4(0x80FF_0100, 0x7FFF_0001), 0x80FF_0101);
/// ```
#[inline]
#[must_use]
pub const fn vmax4(a: u32, b: u32) -> u32 {
    super::vmaxu4(a, b)
}

/// OpenCV's name for [`vmaxu2`](super::vmaxu2): the larger value.
///
/// ```
/// assert_eq!(bytelane::word::vmax2(0x8000_0005, 0x7FFF_0007), 0x8000_0007);
/// ```
#[inline]
#[must_use]
pub const fn vmax2(a: u32, b: u32) -> u32 {
    super::vmaxu2(a, b)
}

/// OpenCV's name for [`vcmpgtu4`](super::vcmpgtu4): all ones where `a > b`.
///
/// ```
/// assert_eq!(bytelane::word::vcmpgt4(0x80FF_0100, 0x7FFF_0001), 0xFF00_FF00);
/// ```
#[inline]
#[must_use]
pub const fn vcmpgt4(a: u32, b: u32) -> u32 {
    super::vcmpgtu4(a, b)
}

/// OpenCV's name for [`vcmpgtu2`](super::vcmpgtu2): all ones where `a > b`.
///
/// ```
/// assert_eq!(bytelane::word::vcmpgt2(0x8000_0005, 0x7FFF_0005), 0xFFFF_0000);
/// ```
#[inline]
#[must_use]
pub const fn vcmpgt2(a: u32, b: u32) -> u32 {
    super::vcmpgtu2(a, b)
}

/// OpenCV's name for [`vcmpgeu4`](super::vcmpgeu4): all ones where `a >= b`.
///
/// ```
/// assert_eq!(bytelane::word::vcmpge4(0x80FF_0100, 0x7FFF_0001), 0xFFFF_FF00);
/// ```
#[inline]
#[must_use]
pub const fn vcmpge4(a: u32, b: u32) -> u32 {
    super::vcmpgeu4(a, b)
}

/// OpenCV's name for [`vcmpgeu2`](super::vcmpgeu2): all ones where `a >= b`.
///
/// ```
/// assert_eq!(bytelane::word::vcmpge2(0x8000_0005, 0x7FFF_0005), 0xFFFF_FFFF);
/// ```
#[inline]
#[must_use]
pub const fn vcmpge2(a: u32, b: u32) -> u32 {
    super::vcmpgeu2(a, b)
}

/// OpenCV's name for [`vcmpltu4`](super::vcmpltu4): all ones where `a < b`.
///
/// ```
/// assert_eq!(bytelane::word::vcmplt4(0x80FF_0100, 0x7FFF_0001), 0x0000_00FF);
/// ```
#[inline]
#[must_use]
pub const fn vcmplt4(a: u32, b: u32) -> u32 {
    super::vcmpltu4(a, b)
}

/// OpenCV's name for [`vcmpltu2`](super::vcmpltu2): all ones where `a < b`.
///
/// ```
/// assert_eq!(bytelane::word::vcmplt2(0x8000_0005, 0x7FFF_0005), 0x0000_0000);
/// ```
#[inline]
#[must_use]
pub const fn vcmplt2(a: u32, b: u32) -> u32 {
    super::vcmpltu2(a, b)
}

/// OpenCV's name for [`vcmpleu4`](super::vcmpleu4): all ones where `a <= b`.
///
/// ```
/// assert_eq!(bytelane::word::vcmple4(0x80FF_0100, 0x7FFF_0001), 0x00FF_00FF);
/// ```
#[inline]
#[must_use]
pub const fn vcmple4(a: u32, b: u32) -> u32 {
    super::vcmpleu4(a, b)
}

/// OpenCV's name for [`vcmpleu2`](super::vcmpleu2): all ones where `a <= b`.
///
/// ```
/// assert_eq!(bytelane::word::vcmple2(0x8000_0005, 0x7FFF_0005), 0x0000_FFFF);
/// ```
#[inline]
#[must_use]
pub const fn vcmple2(a: u32, b: u32) -> u32 {
    super::vcmpleu2(a, b)
}

/// OpenCV's name for [`vsetgtu4`](super::vsetgtu4): 1 where `a > b`.
///
/// ```
/// assert_eq!(bytelane::word::vsetgt4(0x80FF_0100, 0x7FFF_0001), 0x0100_0100);
/// ```
#[inline]
#[must_use]
pub const fn vsetgt4(a: u32, b: u32) -> u32 {
    super::vsetgtu4(a, b)
}

/// OpenCV's name for [`vsetgtu2`](super::vsetgtu2): 1 where `a > b`.
///
/// ```
/// assert_eq!(bytelane::word::vsetgt2(0x8000_0005, 0x7FFF_0005), 0x0001_0000);
/// ```
#[inline]
#[must_use]
pub const fn vsetgt2(a: u32, b: u32) -> u32 {
    super::vsetgtu2(a, b)
}

/// OpenCV's name for [`vsetgeu4`](super::vsetgeu4): 1 where `a >= b`.
///
/// ```
/// assert_eq!(bytelane::word::vsetge4(0x80FF_0100, 0x7FFF_0001), 0x0101_0100);
/// ```
#[inline]
#[must_use]
pub const fn vsetge4(a: u32, b: u32) -> u32 {
    super::vsetgeu4(a, b)
}

/// OpenCV's name for [`vsetgeu2`](super::vsetgeu2): 1 where `a >= b`.
///
/// ```
/// assert_eq!(bytelane::word::vsetge2(0x8000_0005, 0x7FFF_0005), 0x0001_0001);
/// ```
#[inline]
#[must_use]
pub const fn vsetge2(a: u32, b: u32) -> u32 {
    super::vsetgeu2(a, b)
}

/// OpenCV's name for [`vsetltu4`](super::vsetltu4): 1 where `a < b`.
///
/// ```
/// assert_eq!(bytelane::word::vsetlt4(0x80FF_0100, 0x7FFF_0001), 0x0000_0001);
/// ```
#[inline]
#[must_use]
pub const fn vsetlt4(a: u32, b: u32) -> u32 {
    super::vsetltu4(a, b)
}

/// OpenCV's name for [`vsetltu2`](super::vsetltu2): 1 where `a < b`.
///
/// ```
/// assert_eq!(bytelane::word::vsetlt2(0x8000_0005, 0x7FFF_0005), 0x0000_0000);
/// ```
#[inline]
#[must_use]
pub const fn vsetlt2(a: u32, b: u32) -> u32 {
    super::vsetltu2(a, b)
}

/// OpenCV's name for [`vsetleu4`](super::vsetleu4): 1 where `a <= b`.
///
/// ```
/// assert_eq!(bytelane::word::vsetle4(0x80FF_0100, 0x7FFF_0001), 0x0001_0001);
/// ```
#[inline]
#[must_use]
pub const fn vsetle4(a: u32, b: u32) -> u32 {
    super::vsetleu4(a, b)
}

/// OpenCV's name for [`vsetleu2`](super::vsetleu2): 1 where `a <= b`.
///
/// ```
/// assert_eq!(bytelane::word::vsetle2(0x8000_0005, 0x7FFF_0005), 0x0000_0001);
/// ```
#[inline]
#[must_use]
pub const fn vsetle2(a: u32, b: u32) -> u32 {
    super::vsetleu2(a, b)
}
