//! Images over borrowed slices.

/// Declares what a [`View`] and a [`ViewMut`] both say about themselves.
macro_rules! sizes {
    () => {
        /// The size, channels and stride.
        #[inline(always)]
        #[must_use]
        pub fn layout(&self) -> Layout {
            self.geometry.layout()
        }

        sizes! {
            width: "The pixels in a row.",
            height: "The number of rows.",
            channels: "The elements in a pixel.",
            stride: "The distance from one row's start to the next, in elements.",
        }

        /// Whether the rows have no padding between them.
        #[inline(always)]
        #[must_use]
        pub fn is_dense(&self) -> bool {
            self.stride() == self.width() * self.channels()
        }

        /// The same pixels as one long row, if the image [is dense](Self::is_dense). Otherwise it is
        /// unchanged.
        #[inline(always)]
        #[must_use]
        pub fn joined(mut self) -> Self {
            if self.is_dense() {
                self.geometry = Geometry::row_of(self.width() * self.height(), self.channels());
            }
            self
        }
    };
    ($($name:ident: $doc:literal,)+) => {$(
        #[doc = $doc]
        #[inline(always)]
        #[must_use]
        pub fn $name(&self) -> usize {
            self.geometry.$name
        }
    )+};
}

mod elements;
mod layout;
mod packed;
mod view;
mod view_mut;

pub(crate) use elements::{Buffer, Shape, sealed};
pub use elements::{Dst, Src};
pub use layout::Layout;
use layout::{Geometry, checked_size};
pub use packed::PackedMask;
pub use view::View;
pub use view_mut::ViewMut;
