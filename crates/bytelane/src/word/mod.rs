//! CUDA's SIMD intrinsics as `const fn`s on `u32`, under CUDA's and OpenCV's names.
//!
//! Suffix 4 means four 8-bit lanes and suffix 2 means two 16-bit lanes. Lane 0 is the least
//! significant on every target, and nothing carries from one lane into the next. In CUDA's names,
//! `u` and `s` mean unsigned and signed lanes, and the leading underscores are dropped.
//!
//! ```
//! use bytelane::word;
//!
//! const BRIGHTER: u32 = word::vaddus4(0xF0F0_0102, 0x2020_0101);
//! assert_eq!(BRIGHTER, 0xFFFF_0203);
//! ```
//!
//! # Porting from OpenCV
//!
//! - [`vadd4`], [`vadd2`], [`vsub4`] and [`vsub2`] wrap, as OpenCV documents and as CUDA's do. On
//!   sm_2x and sm_3x OpenCV emits instructions that clamp instead; code that relied on that wants
//!   [`vaddus4`], [`vaddus2`], [`vsubus4`] and [`vsubus2`].
//! - OpenCV's [`vavg4`] rounds down, while CUDA's [`vavgu4`] rounds up.

// Where the SWAR word is 32 bits wide, the casts to and from it do nothing.
#![allow(clippy::unnecessary_cast)]

pub mod native;
pub mod signed;

mod arithmetic;
mod cmp;
mod distance;
mod dot;
mod dpx;
mod integer;
mod opencv;
mod set;

use crate::arithmetic::swar::{self, Swar};

const U8: Swar = swar::U8.in_u32();
const S8: Swar = swar::S8.in_u32();
const U16: Swar = swar::U16.in_u32();
const S16: Swar = swar::S16.in_u32();

/// [`native`], under the name that firmware for the Cortex-M4, M7 and M33 knows it by.
pub use native as dsp;

pub use arithmetic::*;
pub use cmp::*;
pub use distance::*;
pub use dot::*;
pub use dpx::*;
pub use integer::*;
pub use opencv::*;
pub use set::*;
#[doc(inline)]
pub use signed::dp4a;
