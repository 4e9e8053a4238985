//! The filter on `warp`. `cargo xtask bench detect own` times it beside `filter::blur`.

use bytelane::warp::{Register, Warp};
use bytelane::{Backend, Error, View, launch};

/// Writes the mean of the 3 by 3 pixels around each pixel, rounded to nearest.
pub fn smooth(backend: Backend, image: &View<u8>, out: &mut [u8]) -> Result<(), Error> {
    launch!(backend, |w| w.map_3x3(
        image,
        out,
        // Two bytes share each 16-bit lane. Summing the lanes, and then their upper bytes alone, takes
        // fewer steps than widening both.
        |[left, centre, right]| {
            let (a, b, c) = (
                left.reinterpret::<u16>(),
                centre.reinterpret::<u16>(),
                right.reinterpret::<u16>(),
            );
            [a + b + c, (a >> 8) + (b >> 8) + (c >> 8)]
        },
        |[above, here, below]| {
            let upper = above[1] + here[1] + below[1];
            let lower = above[0] + here[0] + below[0] - (upper << 8);
            (ninth(lower) | ninth(upper) << 8).reinterpret()
        },
    ))
}

/// 7,282 is 65,536 / 9 rounded up, which is exact for sums of nine bytes.
#[inline(always)]
fn ninth<W: Warp>(sum: Register<W, u16>) -> Register<W, u16> {
    (sum + 4).mul_high(7282)
}
