//! The steps of `bytelane::filter`.

mod background;
mod blend;
mod blur;
mod extreme;
mod format;
mod luma;
pub mod mix;

pub use background::{Rate, foreground, learn, learn_masked};
pub use blend::{Alpha, Blend, Layer};
pub use blur::blur;
pub use extreme::{extreme, extreme_in_place};
pub use format::Format;
pub(super) use luma::{Blocks, to_luma_rows_that_fit};
pub use luma::{SHRINKS, to_luma, to_luma_rows};
