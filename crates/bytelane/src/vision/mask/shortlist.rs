//! A caller's list of regions, which keeps the largest when there are too many.

use super::{Region, Regions};
use crate::hint::keep_rolled;

/// Once a region has found no room, the list is a heap whose root is the next to go.
///
/// Until [`finish`](Self::finish), a region's `y` also has the column of its first pixel, in the
/// lower half. So it gives the regions' order.
pub struct Shortlist<'a> {
    list: &'a mut [Region],
    total: usize,
}

/// What puts a region nearer the root of a heap. It holds the bits of an area that count.
#[derive(Clone, Copy)]
struct Root(usize);

impl<'a> Shortlist<'a> {
    #[inline]
    pub fn new(list: &'a mut [Region]) -> Self {
        Self { list, total: 0 }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn push(&mut self, region: Region, first_column: usize) {
        let region = Region {
            y: region.y << 16 | first_column,
            ..region
        };
        if let Some(slot) = self.list.get_mut(self.total) {
            *slot = region;
        } else {
            if self.total == self.list.len() {
                make_heap(self.list, Root::SMALLEST_THEN_LAST);
            }
            if let Some(root) = self.list.first_mut()
                && Root::SMALLEST_THEN_LAST.prefers(root, &region)
            {
                *root = region;
                sink(self.list, 0, Root::SMALLEST_THEN_LAST);
            }
        }
        self.total += 1;
    }

    #[inline]
    pub fn clear(&mut self) {
        self.total = 0;
    }

    /// The regions are in the order in which they came, or if any was omitted, that of their first pixels.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn finish(self) -> Regions<'a> {
        let omitted = self.total.saturating_sub(self.list.len());
        let list = (self.list.get_mut(..self.total - omitted)).unwrap_or_default();
        if omitted > 0 {
            // The standard library's sort takes kilobytes of flash.
            make_heap(list, Root::LAST);
            let mut heap = &mut *list;
            while let [root, .., last] = heap {
                swap(root, last);
                heap.split_off_last_mut();
                sink(heap, 0, Root::LAST);
            }
        }
        for region in list.iter_mut() {
            keep_rolled();
            region.y >>= 16;
        }
        Regions { list, omitted }
    }
}

impl Root {
    const SMALLEST_THEN_LAST: Self = Self(usize::MAX);
    const LAST: Self = Self(0);

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn prefers(self, a: &Region, b: &Region) -> bool {
        (a.area & self.0, b.y) < (b.area & self.0, a.y)
    }
}

/// Swapped whole, a region goes byte by byte on a Cortex-M0.
#[inline(never)]
fn swap(a: &mut Region, b: &mut Region) {
    (a.x, b.x) = (b.x, a.x);
    (a.y, b.y) = (b.y, a.y);
    (a.width, b.width) = (b.width, a.width);
    (a.height, b.height) = (b.height, a.height);
    (a.area, b.area) = (b.area, a.area);
}

#[inline(never)]
fn make_heap(heap: &mut [Region], root: Root) {
    for parent in (0..heap.len() / 2).rev() {
        keep_rolled();
        sink(heap, parent, root);
    }
}

#[inline(never)]
fn sink(heap: &mut [Region], mut parent: usize, root: Root) {
    loop {
        let mut child = 2 * parent + 1;
        if let Some([left, right, ..]) = heap.get(child..) {
            child += usize::from(root.prefers(right, left));
        }
        match heap.get_disjoint_mut([parent, child]) {
            Ok([upper, lower]) if root.prefers(lower, upper) => swap(upper, lower),
            _ => return,
        }
        parent = child;
    }
}
