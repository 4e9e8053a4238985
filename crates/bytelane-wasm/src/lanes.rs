//! One export for each function of `bytelane::lanes`.

use bytelane::{AnyOperand, Error, Lane, ViewMut, lanes};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::call::{Call, Element, REFUSED, by_lane};

type Operation<T, U> = fn(AnyOperand<T>, AnyOperand<T>, &mut ViewMut<U>) -> Result<(), Error>;

/// Takes a function pointer, so that all operations share one copy of this.
#[inline(never)]
unsafe fn apply<T, U>(call: &Call, operation: Operation<T, U>) -> Option<f64>
where
    T: Lane + for<'a> Into<AnyOperand<'a, T>>,
{
    // SAFETY: the contract of `Call`.
    unsafe {
        let (a, b) = (call.lanes(&call.a).ok()?, call.lanes(&call.b).ok()?);
        operation(a, b, &mut call.destination(call.channels).ok()?).ok()?;
    }
    Some(0.0)
}

macro_rules! export {
    ($($name:ident($a:ident $(, $b:ident)?) -> $output:ident: $description:literal,)*) => {$(
        #[doc = $description]
        #[wasm_bindgen]
        pub unsafe fn $name(call: *const Call) -> f64 {
            unsafe fn run<T: Lane + for<'a> Into<AnyOperand<'a, T>>>(call: &Call) -> Option<f64> {
                let operation: Operation<T, _> = |$a, _second, out| {
                    $(let $b = _second;)?
                    lanes::$name($a, $($b,)? out)
                };
                // SAFETY: the contract of `Call`.
                unsafe { apply(call, operation) }
            }
            // SAFETY: likewise.
            unsafe {
                let call = &*call;
                by_lane!(call, run).unwrap_or(REFUSED)
            }
        }
    )*};
}

bytelane_catalog::lane_operations!(export);

/// The sum of the distances between `a`, which is an image, and `b`.
#[wasm_bindgen]
pub unsafe fn sum_abs_diff(call: *const Call) -> f64 {
    unsafe fn run<T: Lane + for<'a> Into<AnyOperand<'a, T>>>(call: &Call) -> Option<f64> {
        // SAFETY: the contract of `Call`.
        let (a, b) = unsafe { (call.view::<T>(&call.a, call.channels), call.lanes(&call.b)) };
        // Exact, as 4 GiB of lanes add up to less than 2^47.
        Some(lanes::sum_abs_diff(&a.ok()?, b.ok()?).ok()? as f64)
    }
    // SAFETY: likewise.
    unsafe {
        let call = &*call;
        by_lane!(call, run).unwrap_or(REFUSED)
    }
}
