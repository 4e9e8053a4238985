//! The product as a plain loop.

/// `out = a * b`, where `out` has rows of `columns`. A word of `a` holds four signed bytes of a row, and
/// a word of `b` four of a column, so both have a quarter of the depth in words.
#[inline(always)]
pub fn multiply(a: &[u32], b: &[u32], columns: usize, out: &mut [i32]) {
    let depth = b.len() / columns;
    for (a, out) in a.chunks_exact(depth).zip(out.chunks_exact_mut(columns)) {
        out.fill(0);
        for (&a, b) in a.iter().zip(b.chunks_exact(columns)) {
            for (sum, &b) in out.iter_mut().zip(b) {
                let product =
                    |shift: u32| i32::from((a >> shift) as i8) * i32::from((b >> shift) as i8);
                *sum += product(0) + product(8) + product(16) + product(24);
            }
        }
    }
}
