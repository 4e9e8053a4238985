//! From images and a mask to a running fill, copy or difference.

use bytemuck::Pod;

use crate::engine::Rows;
use crate::engine::diff::{Diff, DiffRow, Frames};
use crate::engine::fill::{Canvas, Fill, FillAny, FillRow, FillShort};
use crate::engine::plan::{Grid, check_channels};
use crate::engine::run::Run;
use crate::image::{Buffer, Shape};
use crate::isa::MAX_BYTES;
use crate::lane::Packing;
use crate::{Argument, Dst, Error, Lane, Src};

impl<R: Run> RunMasked for R {}

/// The operations of [`mask`](crate::mask) that work by pixels.
pub trait RunMasked: Run {
    /// Inlined, a constant size of pixel leaves one kernel and little to check, which is much of a
    /// short fill's time. In wasm the size of the code counts for more.
    #[cfg_attr(not(any(target_family = "wasm", unoptimized)), inline(always))]
    fn fill_masked<T: Pod>(
        self,
        dst: &mut (impl Dst<T> + ?Sized),
        mask: &(impl Src<u8> + ?Sized),
        value: &[T],
    ) -> Result<(), Error> {
        let (dst, mask, channels) = (dst.buffer_mut(), mask.buffer(), value.len());
        let one_row = are_slices([dst, dst, mask]);
        let mut grid = pixel_grid([dst, dst], mask, channels, Argument::Value)?;
        let dst = grid.rows::<T>(dst, channels, Argument::Destination)?;
        let mask = grid.rows::<u8>(mask, 1, Argument::Mask)?;
        let src = Rows {
            start: value.as_ptr().cast_mut().cast(),
            stride: 0,
        };
        // SAFETY: the grid checked the buffers, which are still borrowed, `dst` exclusively.
        unsafe {
            self.start_fill::<false>(
                size_of_val(value),
                one_row,
                Canvas {
                    dst,
                    mask,
                    src,
                    extent: grid.extent(1),
                },
            )
        };
        Ok(())
    }

    #[cfg_attr(target_os = "none", inline(always))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn copy_masked<T: Pod>(
        self,
        dst: &mut (impl Dst<T> + ?Sized),
        mask: &(impl Src<u8> + ?Sized),
        src: &(impl Src<T> + ?Sized),
    ) -> Result<(), Error> {
        let (dst, mask, src) = (dst.buffer_mut(), mask.buffer(), src.buffer());
        let channels = image_channels([dst, src]).unwrap_or(1);
        let one_row = are_slices([dst, src, mask]);
        let mut grid = pixel_grid([dst, src], mask, channels, Argument::Source)?;
        let dst = grid.rows::<T>(dst, channels, Argument::Destination)?;
        let src = grid.rows::<T>(src, channels, Argument::Source)?;
        let mask = grid.rows::<u8>(mask, 1, Argument::Mask)?;
        // This can wrap only if there is no pixel.
        let pixel_bytes = channels.wrapping_mul(size_of::<T>());
        // SAFETY: the grid checked the buffers, which are still borrowed, `dst` exclusively.
        unsafe {
            self.start_fill::<true>(
                pixel_bytes,
                one_row,
                Canvas {
                    dst,
                    mask,
                    src,
                    extent: grid.extent(1),
                },
            )
        };
        Ok(())
    }

    #[cfg_attr(target_os = "none", inline(always))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn diff_masked<T: Lane>(
        self,
        a: &(impl Src<T> + ?Sized),
        b: &(impl Src<T> + ?Sized),
        thresholds: &[T::Unsigned],
        out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<usize, Error> {
        let (a, b, out, channels) = (a.buffer(), b.buffer(), out.buffer_mut(), thresholds.len());
        let one_row = are_slices([a, b, out]);
        let mut grid = pixel_grid([a, b], out, channels, Argument::Thresholds)?;
        check_channels(channels)?;
        let frames = Frames {
            a: grid.rows::<T>(a, channels, Argument::First)?,
            b: grid.rows::<T>(b, channels, Argument::Second)?,
            mask: grid.rows::<u8>(out, 1, Argument::Mask)?,
            thresholds: thresholds.as_ptr().cast(),
            extent: grid.extent(1),
        };
        // SAFETY: the grid checked the buffers, which are still borrowed, `out` exclusively. Each
        // arm names the pixel's size in bytes.
        Ok(unsafe {
            if let Packing::Bytes = T::PACKING {
                match channels {
                    1 => self.diff_sized::<T, 1>(frames, one_row),
                    2 => self.diff_sized::<T, 2>(frames, one_row),
                    3 => self.diff_sized::<T, 3>(frames, one_row),
                    _ => self.diff_sized::<T, 4>(frames, one_row),
                }
            } else {
                match channels {
                    1 => self.diff_sized::<T, 2>(frames, one_row),
                    2 => self.diff_sized::<T, 4>(frames, one_row),
                    3 => self.diff_sized::<T, 6>(frames, one_row),
                    _ => self.diff_sized::<T, 8>(frames, one_row),
                }
            }
        })
    }

    /// # Safety
    ///
    /// `canvas` must be valid for pixels of `pixel_bytes`, and have at most one row if `one_row`.
    #[cfg_attr(not(any(target_family = "wasm", unoptimized)), inline(always))]
    unsafe fn start_fill<const COPY: bool>(
        self,
        pixel_bytes: usize,
        one_row: bool,
        canvas: Canvas,
    ) {
        // Without vectors, wide pixels gain too little to earn their flash.
        const VECTORS: bool = MAX_BYTES >= 16;
        // SAFETY: each arm names the size of pixel that the canvas is valid for.
        unsafe {
            match pixel_bytes {
                1 => self.fill_sized::<1, COPY>(canvas, one_row),
                2 => self.fill_sized::<2, COPY>(canvas, one_row),
                3 => self.fill_sized::<3, COPY>(canvas, one_row),
                4 => self.fill_sized::<4, COPY>(canvas, one_row),
                6 if VECTORS => self.fill_sized::<6, COPY>(canvas, one_row),
                8 if VECTORS => self.fill_sized::<8, COPY>(canvas, one_row),
                12 if VECTORS => self.fill_sized::<12, COPY>(canvas, one_row),
                16 if VECTORS => self.fill_sized::<16, COPY>(canvas, one_row),
                24 if VECTORS => self.fill_sized::<24, COPY>(canvas, one_row),
                32 if VECTORS => self.fill_sized::<32, COPY>(canvas, one_row),
                _ => self.run(FillAny::<COPY> {
                    canvas,
                    pixel_bytes,
                }),
            }
        }
    }

    /// # Safety
    ///
    /// As for [`start_fill`](Self::start_fill), with pixels of `P` bytes.
    #[inline(always)]
    unsafe fn fill_sized<const P: usize, const COPY: bool>(self, canvas: Canvas, one_row: bool) {
        // SAFETY: the canvas is valid, and one row where that is relied on.
        unsafe {
            if const { cfg!(any(isa_x86, isa_neon)) && !COPY }
                && let Some(short) = FillShort::<P>::new(&canvas)
            {
                if !short.fill_if_few() {
                    self.run(short);
                }
            } else if const { HAS_ROW_KERNELS } && one_row {
                self.run(FillRow::<P, COPY>::new(canvas))
            } else {
                self.run(Fill::<P, COPY>(canvas))
            }
        }
    }

    /// # Safety
    ///
    /// `frames` must be valid for pixels of `P` bytes, and have at most one row if `one_row`.
    #[inline(always)]
    unsafe fn diff_sized<T: Lane, const P: usize>(self, frames: Frames, one_row: bool) -> usize {
        // SAFETY: the frames are valid, and one row where that is relied on.
        unsafe {
            if const { HAS_ROW_KERNELS } && one_row {
                self.run(DiffRow::<T, P>::new(frames))
            } else {
                self.run(Diff::<T, P>::new(frames))
            }
        }
    }
}

/// Firmware calls on one short line at a time, so there plain slices have kernels of their own. It
/// also inlines the choice of a kernel, so that a constant size of pixel links only one.
const HAS_ROW_KERNELS: bool = MAX_BYTES == 4;

#[inline(always)]
fn are_slices([a, b, c]: [Buffer; 3]) -> bool {
    matches!(
        [a.shape, b.shape, c.shape],
        [Shape::Flat(_), Shape::Flat(_), Shape::Flat(_)]
    )
}

/// The channels of the first view.
#[inline(always)]
fn image_channels(images: [Buffer; 2]) -> Option<usize> {
    match (images[0].shape, images[1].shape) {
        (Shape::Image(image), _) | (_, Shape::Image(image)) => Some(image.channels),
        _ => None,
    }
}

/// The size of a call on `images` and a `mask`, where `argument` says that there are `channels`.
#[inline(always)]
fn pixel_grid(
    images: [Buffer; 2],
    mask: Buffer,
    channels: usize,
    argument: Argument,
) -> Result<Grid, Error> {
    match image_channels(images) {
        Some(expected) if channels != expected => {
            return Err(Error::Channels {
                argument,
                expected,
                found: channels,
            });
        }
        _ if channels == 0 => return Err(Error::NoChannels),
        _ => {}
    }
    let leading = images[0].shape.or(images[1].shape).or(mask.shape);
    // Among plain slices the image sets the size, so that a wrong mask is the one to be blamed.
    let (len, mut pixels) = (images[0].shape.flat_len(), mask.shape.flat_len());
    if are_slices([images[0], images[1], mask]) && pixels.checked_mul(channels) != Some(len) {
        pixels = len / channels;
        if pixels * channels != len {
            return Err(Error::PartialPixel { len, channels });
        }
    }
    Ok(Grid::of(leading, pixels).0)
}
