//! How vectors reach a guest and how its results come back.
//!
//! Both are a series of frames: a little-endian `u16` length, then that many bytes of postcard.
//! The vectors start with [`MAGIC`]. Both ends are built from one source tree, so this is no
//! format to store.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::{ImageVector, Vector};

/// What a stream of vectors starts with.
pub const MAGIC: &[u8] = b"blv1";

/// The size of the largest vector's frame.
pub const MAX_FRAME: usize = 4 * ImageVector::MAX_BYTES + 64;

/// A stream that is cut short or was not written by this version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed;

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the stream is cut short or malformed")
    }
}

impl core::error::Error for Malformed {}

/// Encodes `value` in `buffer`, which must have room for it.
pub fn frame<'b>(value: &impl Serialize, buffer: &'b mut [u8]) -> &'b [u8] {
    let length = postcard::to_slice(value, &mut buffer[2..])
        .expect("room for the frame")
        .len();
    buffer[..2].copy_from_slice(&(length as u16).to_le_bytes());
    &buffer[..2 + length]
}

/// Decodes the frame at the start of `stream`, and moves past it.
pub fn take<'a, T: Deserialize<'a>>(stream: &mut &'a [u8]) -> Result<T, Malformed> {
    let (&length, rest) = stream.split_first_chunk().ok_or(Malformed)?;
    let length = usize::from(u16::from_le_bytes(length));
    let (body, rest) = rest.split_at_checked(length).ok_or(Malformed)?;
    *stream = rest;
    postcard::from_bytes(body).map_err(|_| Malformed)
}

/// The `read` argument of [`run`](crate::run), for vectors that are already in memory.
pub fn reader(mut stream: &[u8]) -> impl FnMut(&mut [u8]) -> usize {
    move |buffer| {
        let (piece, rest) = stream.split_at(buffer.len().min(stream.len()));
        buffer[..piece.len()].copy_from_slice(piece);
        stream = rest;
        piece.len()
    }
}

type Read<'r> = dyn FnMut(&mut [u8]) -> usize + 'r;

fn read_exact(read: &mut Read, mut buffer: &mut [u8]) -> Result<(), Malformed> {
    while !buffer.is_empty() {
        match read(buffer) {
            0 => return Err(Malformed),
            count => buffer = &mut buffer[count..],
        }
    }
    Ok(())
}

pub(crate) fn read_magic(read: &mut Read) -> Result<(), Malformed> {
    let mut magic = [0; MAGIC.len()];
    read_exact(read, &mut magic)?;
    (magic == MAGIC).then_some(()).ok_or(Malformed)
}

/// The next vector, which borrows `buffer`, or `None` at the end.
pub(crate) fn read_vector<'b>(
    read: &mut Read,
    buffer: &'b mut [u8],
) -> Result<Option<Vector<'b>>, Malformed> {
    let mut length = [0; 2];
    match read(&mut length) {
        0 => return Ok(None),
        count => read_exact(read, &mut length[count..])?,
    }
    let length = usize::from(u16::from_le_bytes(length));
    let body = buffer.get_mut(..length).ok_or(Malformed)?;
    read_exact(read, body)?;
    postcard::from_bytes(body).map(Some).map_err(|_| Malformed)
}
