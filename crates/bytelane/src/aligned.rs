//! Buffers at the alignment that the back ends like best.

use core::ops::{Deref, DerefMut};

/// Aligns an array to the widest register of the target: 64 bytes on x86, 16 on AArch64 and wasm,
/// and 8 elsewhere.
///
/// Every operation is correct at any alignment. On microcontrollers the word-at-a-time loops need
/// buffers that are aligned alike, and an array of bytes has no alignment of its own.
///
/// ```
/// use bytelane::{Aligned, lanes};
///
/// let mut frame = Aligned([250u8; 1024]);
/// lanes::saturating_add_assign(&mut frame, 10)?;
/// assert_eq!(frame[0], 255);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
#[cfg_attr(any(target_arch = "aarch64", target_arch = "wasm32"), repr(align(16)))]
#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), repr(align(64)))]
pub struct Aligned<A>(pub A);

impl<A> Deref for Aligned<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.0
    }
}

impl<A> DerefMut for Aligned<A> {
    fn deref_mut(&mut self) -> &mut A {
        &mut self.0
    }
}

impl<T, const N: usize> AsRef<[T]> for Aligned<[T; N]> {
    fn as_ref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> AsMut<[T]> for Aligned<[T; N]> {
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
