//! CUDA's shuffles, by which the threads of a warp read each other's values.

use super::{Element, Lanes, Register, Warp};
use crate::isa::{Isa, Primitives};

/// A lane's number, or a distance between lanes: a `usize`, a `u32` or an `i32`.
pub trait LaneNumber: Copy {
    /// The number. A negative one wraps, as CUDA's conversion to `unsigned` does.
    fn get(self) -> usize;
}

macro_rules! lane_numbers {
    ($($type:ty),*) => {$(
        impl LaneNumber for $type {
            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}
lane_numbers!(usize, u32, i32);

/// Shuffles. On [`warp32`](Warp::warp32) they are CUDA's, with every thread taking part.
impl<W: Warp, T: Element> Register<W, T> {
    /// Lane `i` takes lane `indices[i]`, which wraps at the number of lanes: `__shfl_sync`.
    #[inline(always)]
    pub fn shuffle(self, indices: impl Lanes<W, T::AsUnsigned>) -> Self {
        let last = self.with::<T::AsUnsigned>(self.number(Self::LANES - 1).bits);
        let indices = indices.in_lanes(self.warp) & last;
        self.with(self.isa().permute::<T>(self.bits, indices.bits))
    }

    /// Lane `i` takes lane `i ^ mask`, which wraps at the number of lanes: `__shfl_xor_sync`.
    #[inline(always)]
    pub fn shuffle_xor(self, mask: impl LaneNumber) -> Self {
        self.with(
            self.isa()
                .shuffle_xor::<T>(self.bits, mask.get() % Self::LANES),
        )
    }

    /// Lane `i` takes lane `i - delta`, and the first `delta` lanes stay as they are: `__shfl_up_sync`.
    #[inline(always)]
    pub fn shuffle_up(self, delta: impl LaneNumber) -> Self {
        let delta = delta.get();
        let moved = match delta {
            1 => self.move_up_from(self),
            _ => self.rotate(delta.wrapping_neg()),
        };
        self.first_lanes(delta, moved)
    }

    /// Lane `i` takes lane `i + delta`, and the last `delta` lanes stay as they are: `__shfl_down_sync`.
    #[inline(always)]
    pub fn shuffle_down(self, delta: impl LaneNumber) -> Self {
        let delta = delta.get();
        let moved = match delta {
            1 => self.move_down_from(self),
            _ => self.rotate(delta),
        };
        moved.first_lanes(Self::LANES.saturating_sub(delta), self)
    }

    /// The lane at `index`, which wraps at the number of lanes.
    #[must_use]
    #[inline(always)]
    pub fn lane(self, index: impl LaneNumber) -> T {
        bytemuck::cast_slice(&[self.bits])[index.get() % Self::LANES]
    }

    /// Lane `i` takes lane `i + by`, round and round.
    #[inline(always)]
    pub(super) fn rotate(self, by: usize) -> Self {
        self.with(self.isa().rotate::<T>(self.bits, by % Self::LANES))
    }

    /// The first `count` of these lanes, and then those of `rest`.
    #[inline(always)]
    pub(super) fn first_lanes(self, count: usize, rest: Self) -> Self {
        let (isa, count) = (self.isa(), self.number(count.min(Self::LANES)).bits);
        let is_first = isa.gt::<T::AsUnsigned>(count, isa.indices::<T>());
        self.with(isa.select(is_first, self.bits, rest.bits))
    }

    #[inline(always)]
    fn number(self, number: usize) -> Self {
        self.warp.splat(T::from_word(number as u32))
    }
}
