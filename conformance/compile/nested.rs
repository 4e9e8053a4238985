//! Three levels of `unroll!`. If each made all its 64 copies, this would never compile.

use bytelane::{launch, unroll};

pub fn sums(rows: &[[[[u8; 64]; 4]; 4]; 2]) -> u64 {
    launch!(|w| {
        let mut sums = [w.splat(0u32); 2];
        unroll!(2, |z| unroll!(4, |y| unroll!(4, |x| {
            sums[z] = sums[z].add_abs_diffs(w.load(&rows[z][y][x]), w.load(&rows[1 - z][x][y]));
        })));
        (sums[0] + sums[1]).sum()
    })
}
