//! The exports of `bytelane-wasm` for the image steps, and the `Call` that all bulk exports take.
//!
//! They are a crate apart so that they can be optimised for speed, and the rest for size. Their
//! kernels have short loops over registers, which only an optimiser for speed unrolls. Left rolled,
//! those keep the registers in memory, and `to_luma` takes several times as long.

#![cfg(target_arch = "wasm32")]
#![allow(
    clippy::missing_safety_doc,
    reason = "every bulk export has the one contract that `Call` states"
)]

pub mod call;
mod filter;
mod motion;
mod paint;
mod regions;
mod video;
