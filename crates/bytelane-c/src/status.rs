//! The status codes. Their values are fixed for ever.

use core::ffi::c_char;

use bytelane::{Argument, Error};

pub type Status = i32;
pub type Result<T = ()> = core::result::Result<T, Refusal>;

/// As one byte it would have the rest of a `Result` copied from an odd address, by a `memcpy` that
/// may fault there.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Refusal {
    Null = 1,
    Misaligned = 2,
    Overlap = 3,
    Stride = 4,
    Channels = 5,
    TooLarge = 6,
    ZeroDivisor = 7,
    Argument = 8,
    Format = 9,
    Shrink = 10,
    Size = 11,
    Memory = 12,
    Rows = 13,
}

impl From<Error> for Refusal {
    #[inline]
    fn from(error: Error) -> Self {
        match error {
            Error::Stride { .. } => Self::Stride,
            Error::NoChannels | Error::TooManyChannels { .. } => Self::Channels,
            Error::Overflow { .. } => Self::TooLarge,
            Error::ZeroDivisor { .. } => Self::ZeroDivisor,
            Error::Shrink { .. } => Self::Shrink,
            Error::ImageTooLarge { .. } | Error::ImageTooSmall { .. } => Self::Size,
            Error::MemoryTooShort { .. } => Self::Memory,
            Error::TooManyRows { .. }
            | Error::Height {
                argument: Argument::Frame,
                ..
            } => Self::Rows,
            _ => Self::Argument,
        }
    }
}

/// Refuses unless `ok`, on a path that is marked as rare so that a good call does not pay for it.
#[inline(always)]
pub fn require(ok: bool, otherwise: Refusal) -> Result {
    #[cold]
    #[inline(always)]
    fn refuse(refusal: Refusal) -> Result {
        Err(refusal)
    }
    if ok { Ok(()) } else { refuse(otherwise) }
}

#[inline(always)]
pub fn of(call: impl FnOnce() -> Result) -> Status {
    call().map_or_else(|refusal| refusal as Status, |()| 0)
}

export!(["status_text"] fn(status: Status) -> *const c_char {
    let text = match status {
        0 => c"success",
        1 => c"a pointer is NULL",
        2 => c"a pointer is not aligned for its type",
        3 => c"an output overlaps another buffer",
        4 => c"a stride is less than a row, or is a misplaced constant",
        5 => c"there are no channels, or too many",
        6 => c"a buffer is too large to address",
        7 => c"a divisor is zero or was not prepared",
        8 => c"the arguments do not fit together",
        9 => c"there is no such pixel format",
        10 => c"a shrink is not 1, 2, 4, 8 or 16",
        11 => c"an image is over 65,535 pixels a side, or a frame holds no cell",
        12 => c"the memory lent to work in is too short",
        13 => c"a detector got too many or too few rows",
        _ => c"unknown status",
    };
    text.as_ptr()
});
