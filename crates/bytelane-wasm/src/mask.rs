//! The functions of `bytelane::mask`. Those that paint see every pixel as `channels` bytes.

use bytelane::{Error, Lane, mask};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::call::{Call, Element, REFUSED, by_lane};

/// Writes the mask of the pixels in which `a` and `b` differ by more than `thresholds`.
#[wasm_bindgen]
pub unsafe fn diff_mask(call: *const Call) -> f64 {
    unsafe fn run<T: Lane>(call: &Call) -> Option<f64> {
        // SAFETY: the contract of `Call`.
        unsafe {
            let a = call.view::<T>(&call.a, call.channels).ok()?;
            let b = call.view::<T>(&call.b, call.channels).ok()?;
            let mut out = call.destination(1).ok()?;
            let count = mask::diff(&a, &b, call.thresholds.values(), &mut out);
            Some(count.ok()? as f64)
        }
    }
    // SAFETY: likewise.
    unsafe {
        let call = &*call;
        by_lane!(call, run).unwrap_or(REFUSED)
    }
}

/// Where the mask `a` is set, gives `out` the values or the pixels of `b`.
#[wasm_bindgen]
pub unsafe fn paint_masked(call: *const Call) -> f64 {
    unsafe fn run(call: &Call) -> Result<(), Error> {
        // SAFETY: the contract of `Call`.
        unsafe {
            let selected = call.view(&call.a, 1)?;
            let mut out = call.destination::<u8>(call.channels)?;
            match call.b.values() {
                [] => mask::copy(&mut out, &selected, &call.view(&call.b, call.channels)?),
                value => mask::fill(&mut out, &selected, value),
            }
        }
    }
    // SAFETY: likewise.
    unsafe { run(&*call) }.map_or(REFUSED, |()| 0.0)
}

/// How many bytes of the mask `a` are set.
#[wasm_bindgen]
pub unsafe fn count_mask(call: *const Call) -> f64 {
    // SAFETY: the contract of `Call`.
    let selected = unsafe { (*call).view::<u8>(&(*call).a, 1) };
    selected.map_or(REFUSED, |selected| mask::count(&selected) as f64)
}
