//! The core's image steps, regions and detector as a crate of their own, which compiles only if they
//! use nothing but the public API.

#![no_std]

pub use bytelane::*;

#[path = "../../crates/bytelane/src/vision/mod.rs"]
pub mod vision;
