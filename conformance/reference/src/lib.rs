//! What bytelane's operations compute, in school arithmetic on `i64`.
//!
//! This crate is the source of expected values, so it shares no code with the core and depends on
//! nothing. It is meant to be read, not to be fast, and it panics on input that makes no sense.

#![no_std]

pub mod div;
pub mod filter;
pub mod integer;
mod lane;
pub mod lanes;
pub mod mask;
pub mod paint;
pub mod ptx;
pub mod regions;
pub mod registers;
pub mod word;

pub use lane::Lane;
