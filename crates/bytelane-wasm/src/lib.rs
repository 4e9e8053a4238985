//! The WebAssembly exports behind the npm package in `web/`.
//!
//! Only numbers cross the boundary, so a call costs no glue and no allocation. The package checks
//! the arguments, owns all memory past the module's own, and describes bulk work in a `Call`.

#![cfg(target_arch = "wasm32")]
#![allow(
    clippy::missing_safety_doc,
    reason = "every bulk export has the one contract that `Call` states"
)]

mod div;
mod lanes;
mod mask;
mod memory;
mod totals;
mod word;

use bytelane::Backend;
use bytelane_wasm_steps::call;
use wasm_bindgen::prelude::wasm_bindgen;

/// Lets the package refuse a module from another release. Raise it, here and in
/// `web/src/engine.ts`, when an export is added or changes.
#[wasm_bindgen]
pub fn bytelane_interface() -> u32 {
    5
}

/// Whether this build runs on simd128.
#[wasm_bindgen]
pub fn has_simd() -> bool {
    Backend::best() != Backend::PORTABLE
}
