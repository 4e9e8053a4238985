//! Division: one-shot, GK110, prepared and over arrays.

use core::mem::MaybeUninit;

use bytelane::div::{self, Divisor};

use crate::memory::{Span, share_a_byte, single};
use crate::status::{Refusal, Result};

/// What the header's opaque `bytelane_divisor_*` hold.
#[repr(C)]
struct Prepared<D> {
    /// [`READY`] once `divisor` is written. Other bits would be no valid `Divisor`.
    tag: u32,
    divisor: MaybeUninit<D>,
}

/// Small, so that a Cortex-M0 compares it in one instruction.
const READY: u32 = 0xD1;

impl<D: Copy> Prepared<D> {
    /// `Room` is the header's type.
    #[inline(always)]
    fn new<Room>(divisor: D) -> Self {
        const {
            assert!(size_of::<Self>() <= size_of::<Room>());
            assert!(align_of::<Self>() <= align_of::<Room>());
        };
        Self {
            tag: READY,
            divisor: MaybeUninit::new(divisor),
        }
    }

    /// # Safety
    ///
    /// The caller's promise.
    #[inline(always)]
    unsafe fn read(prepared: *const Self) -> Result<D> {
        // SAFETY: the caller's promise, and only `new` sets the tag.
        unsafe {
            let Self { tag, divisor } = single(prepared)?.as_ref();
            if *tag == READY {
                Ok(divisor.assume_init())
            } else {
                Err(Refusal::ZeroDivisor)
            }
        }
    }
}

/// Stores the quotient and remainder that `divide` gives.
///
/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn store<Q, R>(q: *mut Q, r: *mut R, divide: impl FnOnce() -> Result<(Q, R)>) -> Result {
    let (q, r) = (single(q)?, single(r)?);
    if share_a_byte(q, r) {
        return Err(Refusal::Overlap);
    }
    let (quotient, remainder) = divide()?;
    // SAFETY: the caller's promise.
    unsafe {
        q.write(quotient);
        r.write(remainder);
    }
    Ok(())
}

macro_rules! export_arrays {
    ($T:ident, $each:ident, $slice:ident) => {
        export!([stringify!($each), "_", stringify!($T)] fn(
            a: *const $T, b: *const $T, out: *mut $T, len: usize,
        ) {
            let out = Span::new(out, len)?;
            let (a, b) = (out.input(a)?, out.input(b)?);
            Ok(div::$each::<$T>(a, b, out.slice_mut())?)
        });
        export!([stringify!($slice), "_", stringify!($T)] fn(
            divisor: *const Prepared<Divisor<$T>>, a: *const $T, out: *mut $T, len: usize,
        ) {
            let (divisor, out) = (Prepared::read(divisor)?, Span::new(out, len)?);
            let a = out.input(a)?;
            Ok(divisor.$slice(a, out.slice_mut())?)
        });
    };
}

/// The divisor in a `Prepared` that must be ready. Knowing that it is not zero saves a test.
macro_rules! trusted {
    ($prepared:ident) => {{
        let divisor = (*$prepared).divisor.assume_init();
        core::hint::assert_unchecked(divisor.get() != 0);
        divisor
    }};
}

macro_rules! export_prepared {
    ($T:ident, $Room:ty) => {
        export!(["divisor_init_", stringify!($T)] fn(divisor: *mut Prepared<Divisor<$T>>, b: $T) {
            let prepared = Divisor::<$T>::new(b).ok_or(Refusal::ZeroDivisor)?;
            single(divisor)?.write(Prepared::new::<$Room>(prepared));
            Ok(())
        });
        export!(["divisor_div_rem_", stringify!($T)] fn(
            divisor: *const Prepared<Divisor<$T>>, a: $T, q: *mut $T, r: *mut $T,
        ) {
            store(q, r, || Ok(Prepared::read(divisor)?.div_rem(a)))
        });
        export!(["divisor_div_unchecked_", stringify!($T)] fn(
            divisor: *const Prepared<Divisor<$T>>, a: $T,
        ) -> $T {
            // SAFETY: the header requires a prepared divisor.
            a / unsafe { trusted!(divisor) }
        });
        export!(["divisor_rem_unchecked_", stringify!($T)] fn(
            divisor: *const Prepared<Divisor<$T>>, a: $T,
        ) -> $T {
            // SAFETY: the header requires a prepared divisor.
            a % unsafe { trusted!(divisor) }
        });
    };
}
export_prepared!(u32, [u64; 4]);
export_prepared!(i32, [u64; 4]);
export_prepared!(u64, [u64; 5]);

#[inline(always)]
fn quickest_u32(a: u32, b: u32) -> Option<(u32, u32)> {
    match b {
        _ if !div::HAS_INSTRUCTION => div::div_rem_u32(a, b),
        0 => None,
        _ => Some((a / b, a % b)),
    }
}

#[inline(always)]
fn quickest_i32(a: i32, b: i32) -> Option<(i32, i32)> {
    match b {
        _ if !div::HAS_INSTRUCTION => div::div_rem_i32(a, b),
        0 => None,
        -1 => Some((a.wrapping_neg(), 0)),
        _ => Some((a / b, a % b)),
    }
}

#[inline(always)]
fn quickest_u64_by_u32(a: u64, b: u32) -> Option<(u64, u32)> {
    if div::HAS_INSTRUCTION && usize::BITS == 64 {
        return Some((a.checked_div(b.into())?, (a % u64::from(b)) as u32));
    }
    div::div_rem_u64_by_u32(a, b)
}

/// With no status to refuse a zero divisor, `div_` and `rem_` answer as RISC-V's instructions do.
macro_rules! export_one_shot {
    ($prefix:literal, $suffix:literal, $A:ident by $B:ident, $div_rem:path) => {
        export!([$prefix, "div_rem_", $suffix] fn(a: $A, b: $B, q: *mut $A, r: *mut $B) {
            store(q, r, || $div_rem(a, b).ok_or(Refusal::ZeroDivisor))
        });
        export!([$prefix, "div_", $suffix] fn(a: $A, b: $B) -> $A {
            $div_rem(a, b).map_or(!0, |(quotient, _)| quotient)
        });
        export!([$prefix, "rem_", $suffix] fn(a: $A, b: $B) -> $B {
            $div_rem(a, b).map_or(a as $B, |(_, remainder)| remainder)
        });
    };
}
export_one_shot!("", "u32", u32 by u32, quickest_u32);
export_one_shot!("", "i32", i32 by i32, quickest_i32);
export_one_shot!("", "u64_by_u32", u64 by u32, quickest_u64_by_u32);
export_one_shot!("reciprocal_", "u32", u32 by u32, div::div_rem_u32);
export_one_shot!("reciprocal_", "i32", i32 by i32, div::div_rem_i32);

macro_rules! export_words {
    ($T:ident, $gk110:ident) => {
        export!([stringify!($gk110)] fn(a: $T, b: $T, q: *mut $T, r: *mut $T) {
            store(q, r, || Ok(div::$gk110(a, b)))
        });
        export_arrays!($T, div_each, div_slice);
        export_arrays!($T, rem_each, rem_slice);
    };
}
export_words!(u32, gk110_u32);
export_words!(i32, gk110_i32);
