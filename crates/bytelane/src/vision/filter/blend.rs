//! Mixing two images, evenly or through a soft mask.

use core::convert::identity;

use bytemuck::{Pod, must_cast_slice, must_cast_slice_mut};

use super::mix::{
    Fields, IS_SMALL, Layers, mix_byte, mix_groups, mix_registers, mix_rest, mix_rgb565,
};
use crate::vision::rows::{for_any_rows, line, line_mut, lines, rest, rest_mut};
use crate::warp::{MAX_BYTES, Register, Warp};
use crate::{
    Argument, Backend, Dst, Error, InPlace, Layout, OrInPlace, Src, View, ViewMut, launch_or,
    unroll,
};

/// An image to [`blend`](crate::filter::blend): a reference to any [`Src`], [`InPlace`] for the destination, or
/// [`OrInPlace`] for either. Sealed.
#[diagnostic::on_unimplemented(
    note = "`blend` takes images of `u8` and mixes each byte, and `blend_rgb565` takes images of `u16`"
)]
pub trait Layer<T = u8>: sealed::Input<T> {}

/// How much to [`blend`](crate::filter::blend): a `u8`, or a reference to a [`Src`] with a byte for each pixel. Sealed.
pub trait Alpha: sealed::Input<u8> {}

mod sealed {
    use crate::{Argument, Error, Layout, View};

    pub trait Input<T> {
        /// That of a view.
        fn layout(&self) -> Option<Layout> {
            None
        }

        /// That of a slice or a view, by itself.
        fn own_size(&self) -> Option<Layout> {
            None
        }

        fn sized(&self, _: Layout, _: Argument) -> Result<Option<View<'_, T>>, Error> {
            Ok(None)
        }

        fn scalar(&self) -> u8 {
            0
        }
    }
}

impl<T, S: Src<T> + ?Sized> Layer<T> for &S {}
impl<S: Src<u8> + ?Sized> Alpha for &S {}
impl<T, S: Src<T> + ?Sized> sealed::Input<T> for &S {
    #[inline(always)]
    fn layout(&self) -> Option<Layout> {
        Layout::of(*self)
    }

    #[inline(always)]
    fn own_size(&self) -> Option<Layout> {
        Some(View::of(*self).layout())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn sized(&self, size: Layout, argument: Argument) -> Result<Option<View<'_, T>>, Error> {
        View::sized(*self, size, argument).map(Some)
    }
}

impl<T> Layer<T> for InPlace {}
impl<T> sealed::Input<T> for InPlace {}

impl<T, L: Layer<T>> Layer<T> for OrInPlace<L> {}
impl<T, L: Layer<T>> sealed::Input<T> for OrInPlace<L> {
    #[inline(always)]
    fn layout(&self) -> Option<Layout> {
        self.0.as_ref()?.layout()
    }

    #[inline(always)]
    fn own_size(&self) -> Option<Layout> {
        self.0.as_ref()?.own_size()
    }

    #[inline(always)]
    fn sized(&self, size: Layout, argument: Argument) -> Result<Option<View<'_, T>>, Error> {
        (self.0.as_ref()).map_or(Ok(None), |layer| layer.sized(size, argument))
    }
}

impl Alpha for u8 {}
impl sealed::Input<u8> for u8 {
    #[inline(always)]
    fn scalar(&self) -> u8 {
        *self
    }
}

/// The arguments of a blend, which have one size. Its `T` is a byte, or a `u16` of RGB565.
pub struct Blend<'a, T> {
    /// One that is `None` is the destination.
    pub layers: [Option<View<'a, T>>; 2],
    pub alphas: Option<View<'a, u8>>,
    pub even_alpha: u32,
    pub out: ViewMut<'a, T>,
}

impl<'a, T: Pod + Into<u32>> Blend<'a, T> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(
        a: &'a impl Layer<T>,
        b: &'a impl Layer<T>,
        alpha: &'a impl Alpha,
        out: &'a mut (impl Dst<T> + ?Sized),
    ) -> Result<Self, Error> {
        let mut size = (a.layout().or(b.layout()).or(Layout::of_mut(out)))
            .or(alpha.layout().map(|size| size.with_channels(1)))
            .or(a.own_size())
            .unwrap_or(ViewMut::of(out).layout());
        if size_of::<T>() == 2 {
            size = size.with_channels(1);
        }
        Ok(Self {
            layers: [
                a.sized(size, Argument::First)?,
                b.sized(size, Argument::Second)?,
            ],
            alphas: alpha.sized(size.with_channels(1), Argument::Alpha)?,
            even_alpha: alpha.scalar().into(),
            out: ViewMut::sized(out, size, Argument::Destination)?,
        })
    }

    #[inline(never)]
    pub fn run(self, backend: Backend, fields: Fields) {
        let Self {
            layers: [mut a, mut b],
            mut alphas,
            even_alpha,
            mut out,
        } = self;
        if !IS_SMALL
            && out.is_dense()
            && [a, b].iter().flatten().all(View::is_dense)
            && alphas.iter().all(View::is_dense)
        {
            (a, b) = (a.map(View::joined), b.map(View::joined));
            (alphas, out) = (alphas.map(View::joined), out.joined());
        }
        let (channels, rows) = (out.channels(), 0..lines(out.layout()));
        let row = identity(
            #[inline(always)]
            |y| Row {
                a: a.map(|a| line(&a, y)),
                b: b.map(|b| line(&b, y)),
                alphas: alphas.map(|alphas| line(&alphas, y)),
                even_alpha,
                channels,
                fields,
            },
        );
        launch_or!(
            backend,
            |w| for y in rows {
                row(y).by_registers(w, line_mut(&mut out, y));
            },
            for y in rows {
                row(y).by_elements(line_mut(&mut out, y), 0);
            }
        );
    }
}

impl Blend<'_, u8> {
    /// Where each byte has an alpha of its own, or all have one, a blend is a `map`. Otherwise, and where
    /// that would take too much code, this gives `None` having done nothing.
    #[inline]
    pub fn lane_by_lane(&mut self, backend: Backend) -> Option<Result<(), Error>> {
        if const { IS_SMALL || MAX_BYTES < 16 } {
            return None;
        }
        let [a, b] = self
            .layers
            .each_ref()
            .map(|layer| OrInPlace(layer.as_ref()));
        let (out, alpha) = (&mut self.out, self.even_alpha as u8);
        let backend = for_any_rows(backend, out.layout());
        match &self.alphas {
            None => launch_or!(
                backend,
                |w| Some(w.map((a, b), out, |(a, b)| a.blend(b, alpha))),
                None
            ),
            Some(alphas) if out.channels() == 1 => launch_or!(
                backend,
                |w| Some(w.map((a, b, alphas), out, |(a, b, alphas)| a.blend(b, alphas))),
                None
            ),
            Some(_) => None,
        }
    }
}

/// A row of each input. An image that is `None` is the destination.
#[derive(Clone, Copy)]
struct Row<'a, T> {
    a: Option<&'a [T]>,
    b: Option<&'a [T]>,
    alphas: Option<&'a [u8]>,
    even_alpha: u32,
    channels: usize,
    fields: Fields,
}

impl<T: Pod + Into<u32>> Row<'_, T> {
    /// Blends the elements from `first`, where a pixel starts unless there is one alpha.
    #[inline(never)]
    fn by_elements(self, out: &mut [T], first: usize) {
        let (mut pixel, mut channel) = (first / self.channels.max(1), 0);
        for (at, element) in (first..).zip(rest_mut(out, first)) {
            let read = |row: Option<&[T]>| *row.and_then(|row| row.get(at)).unwrap_or(element);
            let alpha = self.alphas.and_then(|alphas| alphas.get(pixel));
            *element = self.mix(
                read(self.a),
                read(self.b),
                alpha.map_or(self.even_alpha, |&alpha| alpha.into()),
            );
            channel += 1;
            if channel == self.channels {
                (pixel, channel) = (pixel + 1, 0);
            }
        }
    }

    #[inline(always)]
    fn mix(self, under: T, over: T, alpha: u32) -> T {
        let (under, over): (u32, u32) = (under.into(), over.into());
        if size_of::<T>() == 1 {
            return bytemuck::cast(mix_byte(under, over, alpha) as u8);
        }
        let in_order = |pixel: u32| match self.fields {
            Fields::Swapped565 => (pixel as u16).swap_bytes(),
            _ => pixel as u16,
        };
        let (under, over) = (in_order(under).into(), in_order(over).into());
        bytemuck::cast(in_order(mix_rgb565(under, over, alpha).into()))
    }

    #[inline(always)]
    fn by_registers<W: Warp>(self, w: W, out: &mut [T]) {
        let images = Images(w, [self.a, self.b].map(|row| row.map(must_cast_slice)));
        let (bytes, kind) = (must_cast_slice_mut(out), (Fields::Bytes, self.channels));
        let done = match (self.alphas, self.channels) {
            (None, _) if size_of::<T>() == 2 => images.evenly(self.fields, self.even_alpha, bytes),
            (Some(alphas), _) if size_of::<T>() == 2 => {
                images.through::<2>((self.fields, 2), alphas, bytes)
            }
            (None, _) if IS_SMALL => images.evenly(Fields::Bytes, self.even_alpha, bytes),
            (Some(alphas), ..=4) if IS_SMALL => images.through::<4>(kind, alphas, bytes),
            (Some(alphas), 2) => images.through::<2>(kind, alphas, bytes),
            (Some(alphas), 3) => images.through::<3>(kind, alphas, bytes),
            (Some(alphas), 4) => images.through::<4>(kind, alphas, bytes),
            // `lane_by_lane` has taken the others that have a form on registers.
            _ => 0,
        };
        if done < bytes.len() {
            self.by_elements(out, done / size_of::<T>());
        }
    }
}

/// The bytes of a row of both images. Each way to blend them says how many it has done.
struct Images<'a, W>(W, [Option<&'a [u8]>; 2]);

impl<W: Warp> Images<'_, W> {
    #[inline(always)]
    fn through<const C: usize>(
        &self,
        kind: (Fields, usize),
        alphas: &[u8],
        out: &mut [u8],
    ) -> usize {
        let done = mix_groups::<W, C>(self.0, kind, self, alphas, out);
        if const { IS_SMALL } {
            return done;
        }
        mix_rest::<W, C>(self.0, kind, self, alphas, out, done);
        out.len()
    }

    #[inline(always)]
    fn evenly(&self, fields: Fields, alpha: u32, out: &mut [u8]) -> usize {
        let (rests, mut at) = (self.0.splat(!alpha as u8), 0);
        for out in out.chunks_exact_mut(W::BYTES) {
            mix_registers::<W, Self>(fields, self.at::<true>(out, at, 0), rests).store(out);
            at += W::BYTES;
        }
        if const { IS_SMALL } {
            return at;
        }
        let tail = rest_mut(out, at);
        if !tail.is_empty() {
            mix_registers::<W, Self>(fields, self.at::<false>(tail, at, 0), rests).store(tail);
        }
        out.len()
    }

    #[inline(always)]
    fn load<const WHOLE: bool>(&self, image: usize, out: &[u8], at: usize) -> Register<W, u8> {
        match self.1[image] {
            Some(row) if WHOLE => self.0.load_whole(row, at),
            row => self.0.load(row.map_or(out, |row| rest(row, at))),
        }
    }
}

impl<W: Warp> Layers<W> for Images<'_, W> {
    const IS_ONE_COLOUR: bool = false;

    #[inline(always)]
    fn at<const WHOLE: bool>(&self, out: &[u8], at: usize, _: usize) -> [Register<W, u8>; 2] {
        [
            self.load::<WHOLE>(0, out, at),
            self.load::<WHOLE>(1, out, at),
        ]
    }

    /// Each image is found and checked once, and not for each register.
    #[inline(always)]
    fn group<const C: usize>(&self, out: &[u8], at: usize) -> [[Register<W, u8>; 2]; C] {
        let (mut group, len) = ([[self.0.splat(0); 2]; C], C * W::BYTES);
        for (image, row) in self.1.into_iter().enumerate() {
            let bytes = row.map_or(out, |row| rest(row, at)).get(..len);
            debug_assert!(bytes.is_some(), "the images have one size");
            if let Some(bytes) = bytes {
                unroll!(C, |part| group[part][image] =
                    self.0.load_whole(bytes, part * W::BYTES));
            }
        }
        group
    }
}
