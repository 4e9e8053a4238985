//! Your own kernel, written once, at the speed of hand-written intrinsics on every back end.
//!
//! A GPU runs one instruction for many threads, and so does a vector register. Inside
//! [`launch!`](crate::launch), a [`Warp`] loads [`Register`]s, and their values stay in the
//! processor from one operation to the next. It takes no `unsafe` and no build flag.
//!
//! **Mark every function that takes a `Warp` or a `Register` `#[inline(always)]`.** On x86, only code
//! that is inlined into `launch!` may use AVX2 or AVX-512. A helper that is left out is still right,
//! but each operation in it becomes a call, which is tens of times slower. [`Warp::enter`] cures that
//! too, and the `check-inlining` feature names each such function when it runs.
//!
//! The closures that you write in `launch!`, [`unroll!`](crate::unroll), [`map`](Warp::map) and its
//! relatives are inlined for you. Other closures are not, so loop with `for`, and not with `fold`,
//! `for_each` or an array's `map`.
//!
//! ```
//! use bytelane::{launch, warp::{Register, Warp}};
//!
//! #[inline(always)]
//! fn clamp<W: Warp>(x: Register<W, i16>, limit: Register<W, i16>) -> Register<W, i16> {
//!     x.min(limit).max(limit.wrapping_neg())
//! }
//!
//! let mut samples = [5i16, -900, 300, 42, 101];
//! launch!(|w| {
//!     for chunk in samples.chunks_mut(w.lanes::<i16>()) {
//!         clamp(w.load(chunk), w.splat(100)).store(chunk);
//!     }
//! });
//! assert_eq!(samples, [5, -100, 100, 42, 100]);
//! ```
//!
//! A register has 64 bytes on AVX-512, 32 on AVX2, 16 on SSE2, NEON and simd128, and 4 or 8
//! elsewhere. A kernel that asks [`lanes`](Warp::lanes) for its step gives the same result on all.
//! One whose threads talk to each other takes [`warp32`](Warp::warp32), which has 32 of them everywhere.
//!
//! # CUDA's names
//!
//! The functions here are the intrinsics of [`word`](crate::word), on a
//! register with one `u32` for each thread. `docs/porting.md` takes a CUDA kernel through the steps.
//!
//! ```
//! use bytelane::{launch, warp};
//!
//! let mut sums = [0u32];
//! launch!(|w| warp::vaddus4(w.load(&[0xF0F0_0102]), w.splat(0x2020_0101)).store(&mut sums));
//! assert_eq!(sums, [0xFFFF_0203]);
//! ```

pub(crate) mod bulk;

mod across;
mod floats;
mod integer;
mod launch;
mod operands;
mod operators;
mod register;
mod shuffle;
mod token;
mod unroll;
mod window;
mod word;

pub use crate::isa::MAX_BYTES;
pub use crate::lane::{Element, Widen};
pub use floats::Floats;
pub use integer::*;
#[doc(hidden)]
pub use launch::{Warps, launch_on, launch_through};
pub use operands::{Inputs, Outputs};
pub use operators::Lanes;
pub use register::Register;
pub use shuffle::LaneNumber;
pub use token::Warp;
pub use unroll::overlapping;
#[doc(hidden)]
pub use unroll::{as_step, unrolled};
pub use word::*;

pub(crate) use launch::On;
pub(crate) use register::Bits;

mod sealed {
    pub trait Warp: Copy {
        type Isa: crate::isa::Isa;

        /// For what enters the instruction set's features by itself.
        fn unchecked_isa(self) -> Self::Isa;

        #[inline(always)]
        fn isa(self) -> Self::Isa {
            crate::isa::Isa::check_inlining(self.unchecked_isa());
            self.unchecked_isa()
        }
    }
}
