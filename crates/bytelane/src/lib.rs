//! The packed-integer operations of NVIDIA's GPUs, exact and fast everywhere else.

#![no_std]

pub mod ptx;
#[allow(dead_code)]
mod swar;
pub mod word;
