//! Mixing two images, evenly or through a soft mask.

use crate::launch_or;
use crate::vision::rows::{line, line_mut, lines, rest};
use crate::warp::MAX_BYTES;
use crate::warp::{Register, Warp};
use crate::{
    Aligned, Argument, Backend, Dst, Error, InPlace, Layout, OrInPlace, Src, View, ViewMut,
};

/// An image to [`blend`](crate::filter::blend): a reference to any [`Src`], [`InPlace`] for the destination, or
/// [`OrInPlace`] for either. Sealed.
pub trait Layer: sealed::Input {}

/// How much to [`blend`](crate::filter::blend): a `u8`, or a reference to a [`Src`] with a byte for each pixel. Sealed.
pub trait Alpha: sealed::Input {}

mod sealed {
    use crate::{Argument, Error, Layout, View};

    pub trait Input {
        /// That of a view.
        fn layout(&self) -> Option<Layout> {
            None
        }

        /// That of a slice or a view, by itself.
        fn own_size(&self) -> Option<Layout> {
            None
        }

        fn sized(&self, _: Layout, _: Argument) -> Result<Option<View<'_, u8>>, Error> {
            Ok(None)
        }

        fn scalar(&self) -> u8 {
            0
        }
    }
}

impl<S: Src<u8> + ?Sized> Layer for &S {}
impl<S: Src<u8> + ?Sized> Alpha for &S {}
impl<S: Src<u8> + ?Sized> sealed::Input for &S {
    #[inline(always)]
    fn layout(&self) -> Option<Layout> {
        Layout::of(*self)
    }

    #[inline(always)]
    fn own_size(&self) -> Option<Layout> {
        Some(View::of(*self).layout())
    }

    #[inline(always)]
    fn sized(&self, size: Layout, argument: Argument) -> Result<Option<View<'_, u8>>, Error> {
        View::sized(*self, size, argument).map(Some)
    }
}

impl Layer for InPlace {}
impl sealed::Input for InPlace {}

impl<L: Layer> Layer for OrInPlace<L> {}
impl<L: Layer> sealed::Input for OrInPlace<L> {
    #[inline(always)]
    fn layout(&self) -> Option<Layout> {
        self.0.as_ref()?.layout()
    }

    #[inline(always)]
    fn own_size(&self) -> Option<Layout> {
        self.0.as_ref()?.own_size()
    }

    #[inline(always)]
    fn sized(&self, size: Layout, argument: Argument) -> Result<Option<View<'_, u8>>, Error> {
        (self.0.as_ref()).map_or(Ok(None), |layer| layer.sized(size, argument))
    }
}

impl Alpha for u8 {}
impl sealed::Input for u8 {
    #[inline(always)]
    fn scalar(&self) -> u8 {
        *self
    }
}

#[inline]
pub fn blend(
    backend: Backend,
    a: impl Layer,
    b: impl Layer,
    alpha: impl Alpha,
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<(), Error> {
    let size = (a.layout().or(b.layout()).or(Layout::of_mut(out)))
        .or(alpha.layout().map(|size| size.with_channels(1)))
        .or(a.own_size())
        .unwrap_or(ViewMut::of(out).layout());
    let inputs = [
        a.sized(size, Argument::First)?,
        b.sized(size, Argument::Second)?,
        alpha.sized(size.with_channels(1), Argument::Alpha)?,
    ];
    let out = ViewMut::sized(out, size, Argument::Destination)?;
    blend_rows(backend, inputs, alpha.scalar(), out);
    Ok(())
}

#[inline]
fn blend_rows(
    backend: Backend,
    mut inputs: [Option<View<u8>>; 3],
    even_alpha: u8,
    mut out: ViewMut<u8>,
) {
    if out.is_dense() && inputs.iter().flatten().all(View::is_dense) {
        (inputs, out) = (inputs.map(|input| input.map(View::joined)), out.joined());
    }
    let channels = out.channels();
    for y in 0..lines(out.layout()) {
        let [a, b, alphas] = inputs.map(|view| view.map(|view| line(&view, y)));
        let row = Row {
            a,
            b,
            alphas,
            even_alpha,
            channels,
        };
        let out = line_mut(&mut out, y);
        launch_or!(backend, |w| row.by_registers(w, out), row.by_bytes(out));
    }
}

/// A row of each input. An image that is `None` is the destination.
#[derive(Clone, Copy)]
struct Row<'a> {
    a: Option<&'a [u8]>,
    b: Option<&'a [u8]>,
    alphas: Option<&'a [u8]>,
    even_alpha: u8,
    channels: usize,
}

impl Row<'_> {
    #[inline]
    fn by_bytes(self, out: &mut [u8]) {
        let (mut pixel, mut channel) = (0, 0);
        for (at, byte) in out.iter_mut().enumerate() {
            let read = |row: Option<&[u8]>, at: usize, other: &u8| {
                u32::from(*row.and_then(|row| row.get(at)).unwrap_or(other))
            };
            let alpha = read(self.alphas, pixel, &self.even_alpha);
            let sum = read(self.a, at, byte) * (255 - alpha) + read(self.b, at, byte) * alpha + 128;
            *byte = ((sum + (sum >> 8)) >> 8) as u8;
            channel += 1;
            if channel == self.channels {
                (pixel, channel) = (pixel + 1, 0);
            }
        }
    }

    /// Alphas for pixels of several bytes are first repeated into a buffer, a piece at a time.
    #[inline(always)]
    fn by_registers<W: Warp>(self, w: W, out: &mut [u8]) {
        const PIXELS: usize = 2 * MAX_BYTES;
        let repeats = self.alphas.is_some() && self.channels > 1;
        if repeats && self.channels > 4 {
            return self.by_bytes(out);
        }
        let piece = if repeats {
            PIXELS * self.channels
        } else {
            out.len()
        };
        let mut buffer = Aligned([0; 4 * PIXELS]);
        for (index, out) in out.chunks_mut(piece.max(1)).enumerate() {
            let (at, len) = (index * piece, out.len());
            let [a, b] =
                [self.a, self.b].map(|row| OrInPlace(row.and_then(|row| rest(row, at).get(..len))));
            let mut alphas = self.alphas;
            if let Some(all) = alphas.filter(|_| repeats) {
                let pixels = rest(all, index * PIXELS);
                repeat(
                    w,
                    pixels.get(..PIXELS).unwrap_or(pixels),
                    self.channels,
                    &mut buffer.0,
                );
                alphas = Some(&buffer.0);
            }
            let mapped = if let Some(alphas) = alphas.and_then(|alphas| alphas.get(..len)) {
                w.map(
                    (a, b, alphas),
                    out,
                    #[inline(always)]
                    |(a, b, alpha)| mix_bytes(a, b, [alpha.even(), alpha.odd()]),
                )
            } else {
                let alpha = w.splat(u16::from(self.even_alpha));
                w.map(
                    (a, b),
                    out,
                    #[inline(always)]
                    |(a, b)| mix_bytes(a, b, [alpha; 2]),
                )
            };
            debug_assert_eq!(mapped, Ok(()));
        }
    }
}

#[inline(always)]
fn mix_bytes<W: Warp>(
    a: Register<W, u8>,
    b: Register<W, u8>,
    [even, odd]: [Register<W, u16>; 2],
) -> Register<W, u8> {
    Register::from_even_odd(mix(a.even(), b.even(), even), mix(a.odd(), b.odd(), odd))
}

/// Which of 16 pixels each of their 48 bytes is in, padded to the widest register.
const THIRDS: [u8; 64] = {
    let (mut pixels, mut byte) = ([0; 64], 0);
    while byte < 48 {
        pixels[byte] = byte as u8 / 3;
        byte += 1;
    }
    pixels
};

/// Writes each of `alphas` 2, 3 or 4 times.
#[inline(always)]
fn repeat<W: Warp>(w: W, alphas: &[u8], times: usize, out: &mut [u8]) {
    let lanes = w.lanes::<u8>();
    if times == 3 {
        for (index, alphas) in alphas.chunks(16).enumerate() {
            let mut table = [0; 16];
            if let Some(whole) = alphas.first_chunk() {
                table = *whole;
            } else {
                table
                    .iter_mut()
                    .zip(alphas)
                    .for_each(|(to, from)| *to = *from);
            }
            // What a wide register writes past these 48 bytes, the next ones overwrite.
            for at in (0..48).step_by(lanes) {
                let thrice = w.load_whole(&THIRDS, at).look_up(&table);
                thrice.store_whole(out, 48 * index + at);
            }
        }
        return;
    }
    for (index, alphas) in alphas.chunks(lanes).enumerate() {
        let once = w.load(alphas);
        for (half, twice) in once.interleave(once).into_iter().enumerate() {
            let at = (2 * index + half) * lanes;
            if times == 2 {
                twice.store_whole(out, at);
            } else {
                let halves = twice.reinterpret::<u16>();
                let [low, high] = halves.interleave(halves);
                low.reinterpret().store_whole(out, 2 * at);
                high.reinterpret().store_whole(out, 2 * at + lanes);
            }
        }
    }
}

/// Over 255 is 257 over 65,536, closely enough for these sums.
#[inline(always)]
fn mix<W: Warp>(
    a: Register<W, u16>,
    b: Register<W, u16>,
    alpha: Register<W, u16>,
) -> Register<W, u16> {
    let w = a.warp();
    let sum = (a.wrapping_mul(alpha ^ w.splat(255)))
        .wrapping_add(b.wrapping_mul(alpha))
        .wrapping_add(w.splat(128));
    sum.mul_high(w.splat(257))
}
