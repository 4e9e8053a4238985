//! `u32`, `i32` and `u64` division by reciprocal.
//!
//! Quotients truncate toward zero and the remainder takes the dividend's sign, as in Rust and C.
//! `i32::MIN / -1` wraps to `i32::MIN`, with remainder 0.
//!
//! | To divide | Use |
//! |---|---|
//! | many values by one divisor | [`Divisor`] |
//! | a slice by a slice | [`div_each`], [`rem_each`] |
//! | once, on a core with no divide instruction | [`div_rem_u32`], [`div_rem_i32`] |
//! | a `u64` by a `u32`, once, on a 32-bit core | [`div_rem_u64_by_u32`] |
//! | exactly as Mesa's driver does on a Kepler GPU | [`gk110_u32`], [`gk110_i32`] |
//!
//! For a single division on a core that has the instruction, `/` is faster than any of these.

mod divisor;
mod gk110;
mod one_shot;
mod registers;
mod slices;

pub use divisor::Divisor;
pub use gk110::{gk110_i32, gk110_u32};
pub use one_shot::{div_rem_i32, div_rem_u32, div_rem_u64_by_u32};
pub use slices::{div_each, rem_each};

pub use crate::lane::Integer;

/// Whether this target is known to divide 32-bit integers with one instruction, so that `/` is faster
/// than [`div_rem_u32`].
pub const HAS_INSTRUCTION: bool = cfg!(divide_instruction);

/// A Cortex-M divides in 2 to 12 cycles, which is no longer than it takes to fetch a reciprocal and
/// multiply by it. Other processors' dividers are slower.
const PREFERS_INSTRUCTION: bool = HAS_INSTRUCTION && cfg!(target_arch = "arm");

/// The signed quotient and remainder of `a / b`, from those of their magnitudes.
#[inline(always)]
const fn with_signs(a: i32, b: i32, (quotient, remainder): (u32, u32)) -> (i32, i32) {
    let (quotient, remainder) = (quotient.cast_signed(), remainder.cast_signed());
    (
        if (a ^ b) < 0 {
            quotient.wrapping_neg()
        } else {
            quotient
        },
        if a < 0 {
            remainder.wrapping_neg()
        } else {
            remainder
        },
    )
}
