//! The image steps, painting on vectors, regions and the detector.
//!
//! This is safe code that uses only what the crate makes public, so a user can write the same.
//! `cargo xtask test outside` compiles the folder as another crate to prove it. Each function takes
//! its back end, and `filter.rs` and `mask.rs` at the root give it its public forms.

#![forbid(unsafe_code)]

pub mod filter;
pub mod mask;
pub mod motion;
pub mod paint;

mod rows;
