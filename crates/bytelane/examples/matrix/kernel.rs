//! The product on `warp`, with the layout of `plain::multiply`.

use bytelane::unroll;
use bytelane::warp::{self, Warp};

/// Line by line: a thread for each element of the result, with one `__dp4a` for each word.
#[inline(always)]
pub fn port<W: Warp>(w: W, a: &[u32], b: &[u32], columns: usize, out: &mut [i32]) {
    let (t, depth) = (w.warp32(), b.len() / columns);
    for (row, out) in out.chunks_exact_mut(columns).enumerate() {
        for column in (0..columns).step_by(32) {
            let mut sum = t.splat(0);
            for k in 0..depth {
                sum = warp::dp4a(
                    t.splat(a[row * depth + k]),
                    t.load(&b[k * columns + column..]),
                    sum,
                );
            }
            sum.reinterpret().store(&mut out[column..]);
        }
    }
}

/// Four rows share each load of `b`. The rows come in fours, and the columns in 32s.
#[inline(always)]
pub fn tuned<W: Warp>(w: W, a: &[u32], b: &[u32], columns: usize, out: &mut [i32]) {
    const ROWS: usize = 4;
    let (lanes, depth) = (w.lanes::<u32>(), b.len() / columns);
    for (a, out) in (a.chunks_exact(ROWS * depth)).zip(out.chunks_exact_mut(ROWS * columns)) {
        let a: [&[u32]; ROWS] = std::array::from_fn(|row| &a[row * depth..][..depth]);
        for column in (0..columns).step_by(2 * lanes) {
            let mut sums = [[w.splat(0); 2]; ROWS];
            for (k, b) in (0..depth).zip(b.chunks_exact(columns)) {
                let b = &b[column..][..2 * lanes];
                let b = [w.load(b), w.load(&b[lanes..])];
                unroll!(ROWS, |row| unroll!(2, |half| {
                    let (a, b) = (
                        w.splat(a[row][k]).reinterpret::<i8>(),
                        b[half].reinterpret::<i8>(),
                    );
                    sums[row][half] = sums[row][half].add_dot4(a, b);
                }));
            }
            unroll!(ROWS, |row| unroll!(2, |half| {
                sums[row][half].store_whole(out, row * columns + column + half * lanes);
            }));
        }
    }
}
