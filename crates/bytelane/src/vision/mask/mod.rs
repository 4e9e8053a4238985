//! Where a mask's pixels are.

mod bounds;
mod regions;
mod runs;
mod shortlist;

pub use bounds::{Rect, bounds};
pub use regions::{MAX_SIDE, Region, Regions, regions, regions_scratch_len};
pub(super) use shortlist::Shortlist;
