//! Images over borrowed slices.

mod layout;
mod view;
mod view_mut;

pub use layout::Layout;
pub(crate) use layout::{Geometry, checked_size};
pub use view::View;
pub use view_mut::ViewMut;
