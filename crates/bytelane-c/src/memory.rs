//! Turns C's pointers into slices, refusing those that Rust could not accept.

use core::ops::Range;
use core::ptr::NonNull;
use core::slice;

use bytelane::OrInPlace;

use crate::status::{Refusal, Result, require};

/// `len` elements that passed the checks on a pointer.
pub struct Span<T> {
    start: NonNull<T>,
    len: usize,
}

impl<T> Span<T> {
    #[inline(always)]
    pub fn new(start: *const T, len: usize) -> Result<Self> {
        if len == 0 {
            return Ok(Self::empty());
        }
        single(start)?;
        require(
            len <= isize::MAX as usize / size_of::<T>(),
            Refusal::TooLarge,
        )?;
        Self::small(start, len)
    }

    #[inline(always)]
    pub fn empty() -> Self {
        let start = NonNull::dangling();
        Self { start, len: 0 }
    }

    /// For a `len` that is known to be from 1 to `isize::MAX` bytes.
    #[inline(always)]
    pub fn small(start: *const T, len: usize) -> Result<Self> {
        let start = single(start)?;
        let room = start.addr().get().wrapping_neg();
        require(len * size_of::<T>() < room, Refusal::TooLarge)?;
        Ok(Self { start, len })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn addresses(&self) -> Range<usize> {
        let start = self.start.addr().get();
        start..start + self.len * size_of::<T>()
    }

    #[inline(always)]
    pub fn overlaps<U>(&self, other: &Span<U>) -> bool {
        let (ours, theirs) = (self.addresses(), other.addresses());
        ours.start < theirs.end && theirs.start < ours.end
    }

    /// The `len` elements from `offset`, which must lie within the span.
    ///
    /// # Safety
    ///
    /// `offset + len` is at most the span's length.
    #[inline(always)]
    pub unsafe fn part(&self, offset: usize, len: usize) -> Self {
        // SAFETY: within the span.
        let start = unsafe { self.start.add(offset) };
        Self { start, len }
    }

    /// # Safety
    ///
    /// The caller's promise, and no mutable slice of these elements is in use meanwhile.
    #[inline(always)]
    pub unsafe fn slice<'a>(&self) -> &'a [T] {
        // SAFETY: `new` checked the rest.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }

    /// # Safety
    ///
    /// The caller's promise, and no other slice of these elements is in use meanwhile.
    #[inline(always)]
    pub unsafe fn slice_mut<'a>(&self) -> &'a mut [T] {
        // SAFETY: `new` checked the rest.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }

    /// The input at `start` for this output, as long as it and with elements as wide. It may
    /// be the output itself.
    ///
    /// # Safety
    ///
    /// The caller's promise.
    #[inline(always)]
    pub unsafe fn input<'a, S>(&self, start: *const S) -> Result<OrInPlace<&'a [S]>> {
        const { assert!(size_of::<S>() == size_of::<T>()) };
        if start.addr() == self.start.addr().get() {
            return Ok(OrInPlace(None));
        }
        // SAFETY: passed on.
        Ok(OrInPlace(Some(unsafe { self.apart(start, self.len) }?)))
    }

    /// The `len` elements at `start`, which must share no byte with this output.
    ///
    /// # Safety
    ///
    /// The caller's promise.
    #[inline(always)]
    pub unsafe fn apart<'a, S>(&self, start: *const S, len: usize) -> Result<&'a [S]> {
        let input = Span::new(start, len)?;
        require(!input.overlaps(self), Refusal::Overlap)?;
        // SAFETY: apart from the output.
        Ok(unsafe { input.slice() })
    }
}

/// Checks a pointer to a single value.
#[inline(always)]
pub fn single<T>(pointer: *const T) -> Result<NonNull<T>> {
    require(!pointer.is_null(), Refusal::Null)?;
    require(pointer.is_aligned(), Refusal::Misaligned)?;
    NonNull::new(pointer.cast_mut()).ok_or(Refusal::Null)
}

/// Whether two values that passed [`single`] overlap.
#[inline(always)]
pub fn share_a_byte<A, B>(a: NonNull<A>, b: NonNull<B>) -> bool {
    let (a, b) = (a.addr().get(), b.addr().get());
    if const { size_of::<A>() == align_of::<B>() && size_of::<B>() == align_of::<A>() } {
        return a == b;
    }
    b.wrapping_sub(a) < size_of::<A>() || a.wrapping_sub(b) < size_of::<B>()
}

/// The [`Span`] that a call writes. If it is empty the call succeeds at once, which spares every
/// later check that case.
macro_rules! output {
    ($start:expr, $len:expr) => {
        match $len {
            0 => return Ok(()),
            len => $crate::memory::Span::new($start, len)?,
        }
    };
}
pub(crate) use output;
