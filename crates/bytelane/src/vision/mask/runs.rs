//! The runs of selected pixels in one row of a mask.

use crate::Backend;
use crate::hint::{keep_rolled, prefetch};
use crate::launch_or;
use crate::warp::Warp;

/// A run, and the group that it leads if it is the leftmost of its group in the row. The fields
/// are named by the constants below, since the caller lends the memory as plain numbers.
pub type Run = [u16; 8];

/// The run's first column, and the one after its last.
pub const START: usize = 0;
pub const END: usize = 1;
/// Another run of the same group: see `regions`.
pub const LINK: usize = 2;
/// The group's first column, and the column and row after its last.
pub const LEFT: usize = 3;
pub const RIGHT: usize = 4;
pub const BOTTOM: usize = 5;
/// The halves of the group's number of pixels.
pub const AREA_LOW: usize = 6;
pub const AREA_HIGH: usize = 7;

/// Sets `START` and `END` of a run for each one in `row`, and returns how many there are. The row
/// at the wrapping offset `soon` is prefetched.
#[inline]
pub fn find_runs(backend: Backend, row: &[u8], soon: usize, runs: &mut [Run]) -> usize {
    let mut edges = Edges { runs, count: 0 };
    launch_or!(
        backend,
        |w| edges.find_in_registers(w, row, soon),
        edges.find_in_bytes(row)
    );
    if edges.inside() {
        edges.push(row.len());
    }
    edges.count / 2
}

/// The columns at which a row turns from clear to selected, and back.
struct Edges<'a> {
    runs: &'a mut [Run],
    count: usize,
}

impl Edges<'_> {
    #[inline(always)]
    fn inside(&self) -> bool {
        self.count % 2 == 1
    }

    #[inline(always)]
    fn push(&mut self, x: usize) {
        let inside = self.inside();
        if let Some(run) = self.runs.get_mut(self.count / 2) {
            run[if inside { END } else { START }] = x as u16;
        }
        self.count += 1;
    }

    #[inline(never)]
    fn find_in_bytes(&mut self, row: &[u8]) {
        let mut bytes = row.iter().inspect(|_| keep_rolled());
        while bytes.any(|&byte| byte != 0) {
            self.push(row.len() - bytes.len() - 1);
            if bytes.any(|&byte| byte == 0) {
                self.push(row.len() - bytes.len() - 1);
            }
        }
    }

    /// The zeros that pad the last register end a run that reaches it.
    #[inline(always)]
    fn find_in_registers<W: Warp>(&mut self, w: W, row: &[u8], soon: usize) {
        let lanes = w.lanes::<u8>();
        for (index, group) in row.chunks(4 * lanes).enumerate() {
            for line in (0..4 * lanes).step_by(64) {
                prefetch(row, soon.wrapping_add(4 * lanes * index + line));
            }
            if group.len() == 4 * lanes && !self.inside() && !any_of_four(w, group) {
                continue;
            }
            for (part, bytes) in group.chunks(lanes).enumerate() {
                let selected = w.load(bytes).bitmask();
                let before = selected << 1 | u64::from(self.inside());
                let mut edges = (selected ^ before) & (u64::MAX >> (64 - lanes));
                while edges != 0 {
                    self.push((4 * index + part) * lanes + edges.trailing_zeros() as usize);
                    edges &= edges - 1;
                }
            }
        }
    }
}

/// Whether any byte of the first four registers is selected.
#[inline(always)]
pub fn any_of_four<W: Warp>(w: W, bytes: &[u8]) -> bool {
    let mut all = w.splat(0);
    for part in 0..4 {
        all |= w.load_whole(bytes, part * w.lanes::<u8>());
    }
    all.any()
}
