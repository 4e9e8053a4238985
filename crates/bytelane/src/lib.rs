//! The packed-integer operations of NVIDIA's GPUs, exact and fast everywhere else.
//!
//! | Module | What it does |
//! |---|---|
//! | [`word`] | CUDA's SIMD intrinsics as `const fn`s on `u32` |
//! | [`lanes`] | The same operations over slices and images of `u8`, `i8`, `u16` and `i16` |
//! | [`warp`] | Your own kernel on vector registers, written once for every processor |
//! | [`mask`] | Frame differences, filling or copying under a mask, and a mask's regions |
//! | [`filter`] | Luma from camera pixels, blur, erosion, dilation, blending and a running background |
//! | [`motion`] | A detector made of those: frames in, boxes out |
//! | [`div`] | `u32` and `i32` division by reciprocal |
//! | [`ptx`] | A model of the PTX SIMD video instructions, in all their forms |
//!
//! The crate is `no_std` and never allocates. Bulk operations run on the best [`Backend`] of the
//! processor, with no build flags. They check every argument before the first write, so an
//! [`Error`] leaves the destination untouched, and none of them panics.
//!
//! ```
//! use bytelane::{Layout, View, ViewMut, mask};
//!
//! let rgb = Layout::new(2, 1).with_channels(3);
//! let before = [10u8, 10, 10, 10, 10, 10];
//! let mut after = [12u8, 10, 10, 10, 90, 10];
//!
//! let mut changed = [0; 2];
//! let count = mask::diff(&View::new(&before, rgb)?, &after, &[24, 24, 24], &mut changed)?;
//! mask::fill(&mut ViewMut::new(&mut after, rgb)?, &changed, &[255, 0, 0])?;
//!
//! assert_eq!(count, 1);
//! assert_eq!(after, [12, 10, 10, 255, 0, 0]);
//! # Ok::<(), bytelane::Error>(())
//! ```
//!
//! # Features
//!
//! - `dsp`: use the DSP instructions on `thumbv8m.main`, where a part may lack them. It needs
//!   `-Ctarget-cpu=cortex-m33` or the like. On `thumbv7em` they are always used.
//! - `check-inlining`: on x86-64, print the name of each function that uses registers but was not
//!   inlined into [`launch!`]. It links `std`, so turn it on only to look: see [`warp`].
//! - `aeabi`: on `thumbv6m`, replace the compiler's 32-bit division helpers with [`div`]'s, so that
//!   every `/` and `%` in the firmware uses them.

#![no_std]
#![warn(missing_docs)]

#[macro_use]
mod operations;

pub mod div;
pub mod filter;
pub mod lanes;
pub mod mask;
pub mod ptx;
pub mod warp;
pub mod word;

mod aligned;
mod arithmetic;
mod engine;
mod error;
mod image;
mod isa;
mod lane;
mod vision;

pub use aligned::Aligned;
pub use engine::Backend;
pub use engine::operand::{AnyOperand, InPlace, Operand, OrInPlace, PerChannel};
pub use error::{Argument, Error};
pub use image::{Dst, Layout, Src, View, ViewMut};
pub use isa::hint;
pub use lane::Lane;
pub use vision::motion;
