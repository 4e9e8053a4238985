//! The 3 by 3 Gaussian blur.

use crate::hint::keep_rolled;
use crate::launch_or;
use crate::vision::rows::{line, line_mut, lines};
use crate::warp::{Register, Warp};
use crate::{Argument, Backend, Dst, Error, View, ViewMut};

#[inline]
pub fn blur(
    backend: Backend,
    src: &View<u8>,
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<(), Error> {
    let mut out = ViewMut::sized(out, src.layout(), Argument::Destination)?;
    let backend = backend.for_rows(src.width() * src.channels());
    launch_or!(backend, |w| by_registers(w, src, &mut out), {
        by_bytes(src, &mut out);
        Ok(())
    })
}

#[inline(always)]
fn weigh_bytes([side, middle, other]: [u32; 3]) -> u32 {
    side + 2 * middle + other
}

#[inline(always)]
fn weigh<W: Warp>([side, middle, other]: [Register<W, u16>; 3]) -> Register<W, u16> {
    side + middle + (middle + other)
}

type Sums<W> = [Register<W, u16>; 2];

/// The sums of whole 16-bit lanes, and of their upper bytes. Those of the lower bytes follow later.
#[inline(always)]
fn across<W: Warp>([left, centre, right]: [Register<W, u8>; 3]) -> Sums<W> {
    let [left, centre, right] = [
        left.reinterpret(),
        centre.reinterpret(),
        right.reinterpret(),
    ];
    [
        weigh([left, centre, right]),
        weigh([left >> 8, centre >> 8, right >> 8]),
    ]
}

#[inline(always)]
fn down<W: Warp>([above, here, below]: [Sums<W>; 3]) -> Register<W, u8> {
    let upper = weigh([above[1], here[1], below[1]]);
    let lower = weigh([above[0], here[0], below[0]]) - (upper << 8);
    ((lower + 8) >> 4 | (upper + 8) >> 4 << 8).reinterpret()
}

/// The sums for the even bytes, and for the odd ones. With one channel, a byte's neighbour is the other
/// of its pair in one register or the next.
#[inline(always)]
fn across_grey<W: Warp>([left, centre, right]: [Register<W, u8>; 3]) -> Sums<W> {
    let both = centre.add_pairs();
    [left.add_pairs() + both, both + right.add_pairs()]
}

#[inline(always)]
fn down_grey<W: Warp>([above, here, below]: [Sums<W>; 3]) -> Register<W, u8> {
    Register::from_even_odd(
        (weigh([above[0], here[0], below[0]]) + 8) >> 4,
        (weigh([above[1], here[1], below[1]]) + 8) >> 4,
    )
}

#[inline(always)]
fn by_registers<W: Warp>(w: W, src: &View<u8>, out: &mut ViewMut<u8>) -> Result<(), Error> {
    // Only the wider registers add pairs in one instruction, and so repay a second loop.
    if const { W::BYTES > 16 } && src.channels() == 1 {
        w.map_3x3(
            src,
            out,
            #[inline(always)]
            |row| across_grey(row),
            #[inline(always)]
            |rows| down_grey(rows),
        )
    } else {
        w.map_3x3(
            src,
            out,
            #[inline(always)]
            |row| across(row),
            #[inline(always)]
            |rows| down(rows),
        )
    }
}

/// Slides along each channel of each row, combining down first.
#[inline(never)]
fn by_bytes(src: &View<u8>, out: &mut ViewMut<u8>) -> Option<()> {
    let (height, pixel) = (lines(src.layout()), src.channels());
    for y in 0..height {
        let out = line_mut(out, y);
        let len = out.len();
        let above = line(src, y.saturating_sub(1)).get(..len)?;
        let here = line(src, y).get(..len)?;
        let below = line(src, (y + 1).min(height - 1)).get(..len)?;
        let column = |x| {
            let (above, here, below) = (*above.get(x)?, *here.get(x)?, *below.get(x)?);
            Some(weigh_bytes([
                u32::from(above),
                u32::from(here),
                u32::from(below),
            ]))
        };
        for mut x in 0..pixel {
            let mut centre = column(x)?;
            let mut left = centre;
            while let Some(byte) = out.get_mut(x) {
                keep_rolled();
                x += pixel;
                let right = column(x).unwrap_or(centre);
                *byte = ((weigh_bytes([left, centre, right]) + 8) >> 4) as u8;
                (left, centre) = (centre, right);
            }
        }
    }
    Some(())
}
