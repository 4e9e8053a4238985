//! Assembly for the Cortex-M0, which has no `clz`, no long multiply and seven handy registers.
//! Each routine has a twin in Rust, which it is tested against under emulation.

mod divide;
pub mod swar;
pub mod veil;

pub use divide::div_rem;
