//! Memory between two pages that cannot be read or written.

use std::ops::{Deref, DerefMut};

pub struct Guarded(&'static mut [u8]);

/// A multiple of the page size of every system that runs the tests.
const GUARD: usize = 1 << 16;
/// Buffers are whole multiples of this. Where pages are larger, their ends are not guarded.
const PAGE: usize = 1 << 12;

impl Guarded {
    /// At least `len` bytes.
    pub fn new(len: usize) -> Self {
        let len = len.max(1).next_multiple_of(PAGE);
        // SAFETY: a fresh private mapping, of which only the middle is opened and handed out.
        unsafe {
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
            let mapping = libc::mmap(
                std::ptr::null_mut(),
                len + 2 * GUARD,
                libc::PROT_NONE,
                flags,
                -1,
                0,
            );
            assert_ne!(mapping, libc::MAP_FAILED);
            let start = mapping.byte_add(GUARD);
            assert_eq!(
                libc::mprotect(start, len, libc::PROT_READ | libc::PROT_WRITE),
                0
            );
            Self(std::slice::from_raw_parts_mut(start.cast(), len))
        }
    }

    /// The bytes from one of the stripes of [`striped`](Self::striped) to the next. Half are open.
    pub const STRIPE: usize = 2 * GUARD;

    /// `count` stripes of memory, with guards between them.
    pub fn striped(count: usize) -> Self {
        let memory = Self::new(count * Self::STRIPE);
        for guard in memory.0.chunks_mut(GUARD).skip(1).step_by(2) {
            // SAFETY: these are whole pages of the mapping.
            let closed =
                unsafe { libc::mprotect(guard.as_mut_ptr().cast(), GUARD, libc::PROT_NONE) };
            assert_eq!(closed, 0);
        }
        memory
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made, and nothing borrows it any more.
        unsafe {
            libc::munmap(
                self.0.as_mut_ptr().wrapping_sub(GUARD).cast(),
                self.0.len() + 2 * GUARD,
            )
        };
    }
}

impl Deref for Guarded {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0
    }
}

impl DerefMut for Guarded {
    fn deref_mut(&mut self) -> &mut [u8] {
        self.0
    }
}
