//! Holds every back end to the reference, through the public API alone.
//!
//! Each buffer lies between unreadable pages, usually right against one, so a kernel that strays
//! faults. `BYTELANE_TEST_BACKEND` names a single back end to test, and `BYTELANE_TEST_EFFORT`
//! multiplies the number of random cases.
//!
//! They are one program, since each further one would compile the kernels again.

#![cfg(unix)]

mod arguments;
mod div;
mod lanes;
mod mask;
mod paint;
mod reported_faults;
mod stack;
#[path = "../support/mod.rs"]
mod support;
mod totals;
mod warp;
mod warp32;
