//! The 3 by 3 Gaussian blur.

use crate::hint::keep_rolled;
use crate::launch_or;
use crate::vision::rows::{for_any_rows, line, line_mut, lines};
use crate::warp::{Register, Warp};
use crate::{Argument, Backend, Dst, Error, View, ViewMut};

#[inline]
pub fn blur(
    backend: Backend,
    src: &View<u8>,
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<(), Error> {
    let mut out = ViewMut::sized(out, src.layout(), Argument::Destination)?;
    let backend = for_any_rows(backend, src.layout());
    launch_or!(backend, |w| by_registers(w, src, &mut out), {
        by_bytes(src, &mut out);
        Ok(())
    })
}

#[inline(always)]
fn weigh_bytes([side, middle, other]: [u32; 3]) -> u32 {
    side + 2 * middle + other
}

/// A weighted sum that is too large for a byte, as two bytes that say enough about it.
#[derive(Clone, Copy)]
struct Sum<W: Warp> {
    /// The sum over its weights, from means that each round up. A pass of `weigh` adds up to 3/4.
    mean: Register<W, u8>,
    /// The sum's lowest eight bits.
    wrapped: Register<W, u8>,
}

impl<W: Warp> Sum<W> {
    #[inline(always)]
    fn of(bytes: Register<W, u8>) -> Self {
        Self {
            mean: bytes,
            wrapped: bytes,
        }
    }

    #[inline(always)]
    fn weigh([side, middle, other]: [Self; 3]) -> Self {
        Self {
            mean: (side.mean.average_round(other.mean)).average_round(middle.mean),
            wrapped: side.wrapped + middle.wrapped + (middle.wrapped + other.wrapped),
        }
    }

    /// After two passes the mean is 0 to 24 sixteenths too high, and the lowest bits say by how many.
    #[inline(always)]
    fn rounded(self) -> Register<W, u8> {
        let excess = ((self.mean << 4) - self.wrapped).reinterpret::<i8>();
        self.mean + excess.cmp_gt(8)
    }
}

/// No lane is widened, which takes a third fewer steps than sums of 16 bits.
#[inline(always)]
fn by_registers<W: Warp>(w: W, src: &View<u8>, out: &mut ViewMut<u8>) -> Result<(), Error> {
    w.map_3x3(
        src,
        out,
        #[inline(always)]
        |[left, centre, right]| Sum::weigh([Sum::of(left), Sum::of(centre), Sum::of(right)]),
        #[inline(always)]
        |rows| Sum::weigh(rows).rounded(),
    )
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
