//! Division: one-shot, GK110, prepared and over arrays.

use core::mem::MaybeUninit;

use bytelane::div::{self, Divisor};

use crate::memory::{Span, single, with_inputs};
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
    #[inline(always)]
    fn new(divisor: D) -> Self {
        const {
            assert!(
                size_of::<Self>() <= size_of::<[u64; 4]>()
                    && align_of::<Self>() <= align_of::<u64>()
            )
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
unsafe fn store<T>(q: *mut T, r: *mut T, divide: impl FnOnce() -> Result<(T, T)>) -> Result {
    let (q, r) = (single(q)?, single(r)?);
    if q == r {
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
            with_inputs!(Ok(div::$each::<$T>(a, b, out.slice_mut())?), a, b)
        });
        export!([stringify!($slice), "_", stringify!($T)] fn(
            divisor: *const Prepared<Divisor<$T>>, a: *const $T, out: *mut $T, len: usize,
        ) {
            let (divisor, out) = (Prepared::read(divisor)?, Span::new(out, len)?);
            let a = out.input(a)?;
            with_inputs!(Ok(divisor.$slice(a, out.slice_mut())?), a)
        });
    };
}

macro_rules! export_division {
    ($T:ident, $div_rem:ident, $gk110:ident) => {
        export!([stringify!($div_rem)] fn(a: $T, b: $T, q: *mut $T, r: *mut $T) {
            store(q, r, || div::$div_rem(a, b).ok_or(Refusal::ZeroDivisor))
        });
        export!([stringify!($gk110)] fn(a: $T, b: $T, q: *mut $T, r: *mut $T) {
            store(q, r, || Ok(div::$gk110(a, b)))
        });
        export!(["divisor_init_", stringify!($T)] fn(divisor: *mut Prepared<Divisor<$T>>, b: $T) {
            let prepared = Prepared::new(Divisor::<$T>::new(b).ok_or(Refusal::ZeroDivisor)?);
            single(divisor)?.write(prepared);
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
            a / unsafe { (*divisor).divisor.assume_init() }
        });
        export_arrays!($T, div_each, div_slice);
        export_arrays!($T, rem_each, rem_slice);
    };
}
export_division!(u32, div_rem_u32, gk110_u32);
export_division!(i32, div_rem_i32, gk110_i32);
