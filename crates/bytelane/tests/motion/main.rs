//! Holds the image steps to the reference on every back end, and the detector to made-up scenes.
//!
//! Buffers are guarded, and the same variables apply, as in the `core` tests.

#![cfg(unix)]

mod cameras;
mod detector;
mod filter;
mod footage;
mod padding;
mod quality;
mod refusals;
mod regions;
mod scene;
#[path = "../support/mod.rs"]
mod support;
