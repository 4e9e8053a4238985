//! Steps on images of bytes: from camera pixels to luma, blurring, eroding, dilating, blending,
//! and a running background.
//!
//! All are exact, so every back end gives the same bytes. All take views with any stride. Beside a
//! view, a slice is read as an image of the size that the call expects, with no padding.
//!
//! ```
//! use bytelane::{Layout, View, filter::{self, Format}};
//!
//! let rgba = [200u8; 16 * 8 * 4];
//! let frame = View::new(&rgba, Layout::new(16, 8).with_channels(4))?;
//! let (mut small, mut smooth) = ([0; 4 * 2], [0; 4 * 2]);
//! filter::to_luma(&frame, Format::Rgba, 4, &mut small)?;
//! filter::blur(&View::new(&small, Layout::new(4, 2))?, &mut smooth)?;
//! assert_eq!(smooth, [200; 8]);
//! # Ok::<(), bytelane::Error>(())
//! ```

pub use crate::vision::filter::{Alpha, Format, Layer, Rate, SHRINKS};

use crate::engine::{Run, functions_and_methods, paint};
use crate::vision::filter::{self as steps, mix::Fields};
use crate::{Dst, Error, Src, View, ViewMut};

functions_and_methods! { filter:
    /// Writes the mean luma of each whole block of `shrink` by `shrink` pixels, rounded to nearest.
    /// `out` is `width / shrink` by `height / shrink`: pixels that make no whole block are left out.
    ///
    /// In 256ths, a pixel's luma is 77 R + 150 G + 29 B, or 633 r + 607 g + 239 b of RGB565's fields.
    ///
    /// ```
    /// use bytelane::{Layout, View, filter::{self, Format}};
    ///
    /// let yuyv = [10, 128, 20, 128];
    /// let mut luma = [0; 2];
    /// let frame = View::new(&yuyv, Layout::new(2, 1).with_channels(2))?;
    /// filter::to_luma(&frame, Format::Yuyv, 1, &mut luma)?;
    /// assert_eq!(luma, [10, 20]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `shrink` is none of [`SHRINKS`], `src` has not the channels of `format`, or `out` has
    /// another size.
    fn to_luma[](
        run, src: &View<u8>, format: Format, shrink: usize, out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<(), Error> where [inline] {
        steps::to_luma(run.on(), src, format, shrink, out)
    }

    /// [`to_luma`] for a frame that arrives a few rows at a time. `rows` start at row `y` of the frame,
    /// and `out` is for the whole of it. Rows past its last block are left out.
    ///
    /// `sums` carries an unfinished row of blocks from one call to the next, so rows must come in
    /// order. It has an element for each column of `out`, and needs no clearing.
    ///
    /// ```
    /// use bytelane::{Layout, View, ViewMut, filter::{self, Format}};
    ///
    /// let (mut sums, mut luma) = ([0; 1], [0; 1]);
    /// let mut out = ViewMut::new(&mut luma, Layout::new(1, 1))?;
    /// for (y, line) in [[10, 20], [30, 40]].iter().enumerate() {
    ///     let rows = View::new(line, Layout::new(2, 1))?;
    ///     filter::to_luma_rows(&rows, y, Format::Grey, 2, &mut sums, &mut out)?;
    /// }
    /// assert_eq!(luma, [25]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`to_luma`], or if `sums` is too short.
    fn to_luma_rows[](
        run, rows: &View<u8>, y: usize, format: Format, shrink: usize, sums: &mut [u32], out: &mut ViewMut<u8>,
    ) -> Result<(), Error> where [inline] {
        steps::to_luma_rows(run.on(), rows, y, format, shrink, sums, out)
    }

    /// Blurs each channel with the kernel (1 2 1) by (1 2 1), rounded to nearest, repeating the pixels
    /// at the edges: OpenCV's `GaussianBlur` of size 3 with `BORDER_REPLICATE`. It cannot work in place.
    ///
    /// ```
    /// use bytelane::{Layout, View, filter};
    ///
    /// let mut out = [0; 3];
    /// filter::blur(&View::new(&[0, 100, 0], Layout::new(3, 1))?, &mut out)?;
    /// assert_eq!(out, [25, 50, 25]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` differs from `src` in size or channels.
    fn blur[](run, src: &View<u8>, out: &mut (impl Dst<u8> + ?Sized)) -> Result<(), Error> where [inline] {
        steps::blur(run.on(), src, out)
    }

    /// Writes the least byte of each channel in the square of side `2 * radius + 1` around each pixel.
    /// What lies outside the image is ignored, as in OpenCV. The time grows with the radius' logarithm.
    ///
    /// ```
    /// use bytelane::{Layout, View, filter};
    ///
    /// let mut out = [0; 5];
    /// filter::erode(&View::new(&[9, 9, 9, 0, 9], Layout::new(5, 1))?, 1, &mut out)?;
    /// assert_eq!(out, [9, 9, 0, 0, 0]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` differs from `src` in size or channels.
    fn erode[](
        run, src: &View<u8>, radius: usize, out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<(), Error> where [inline] {
        steps::extreme::<false>(run.on(), src, radius, out)
    }

    /// Like [`erode`], with the greatest byte.
    ///
    /// ```
    /// use bytelane::{Layout, View, filter};
    ///
    /// let mut out = [0; 5];
    /// filter::dilate(&View::new(&[0, 0, 0, 9, 0], Layout::new(5, 1))?, 1, &mut out)?;
    /// assert_eq!(out, [0, 0, 9, 9, 9]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` differs from `src` in size or channels.
    fn dilate[](
        run, src: &View<u8>, radius: usize, out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<(), Error> where [inline] {
        steps::extreme::<true>(run.on(), src, radius, out)
    }

    /// [`erode`] in place, with no other memory.
    ///
    /// ```
    /// use bytelane::{Layout, ViewMut, filter};
    ///
    /// let mut pixels = [9, 9, 9, 0, 9];
    /// filter::erode_assign(&mut ViewMut::new(&mut pixels, Layout::new(5, 1))?, 1);
    /// assert_eq!(pixels, [9, 9, 0, 0, 0]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    fn erode_assign[](run, image: &mut ViewMut<u8>, radius: usize) where [inline] {
        steps::extreme_in_place::<false>(run.on(), image, radius)
    }

    /// [`dilate`] in place, with no other memory.
    ///
    /// ```
    /// use bytelane::{Layout, ViewMut, filter};
    ///
    /// let mut pixels = [0, 0, 0, 9, 0];
    /// filter::dilate_assign(&mut ViewMut::new(&mut pixels, Layout::new(5, 1))?, 1);
    /// assert_eq!(pixels, [0, 0, 9, 9, 9]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    fn dilate_assign[](run, image: &mut ViewMut<u8>, radius: usize) where [inline] {
        steps::extreme_in_place::<true>(run.on(), image, radius)
    }

    /// Writes `(a * (255 - alpha) + b * alpha) / 255`, rounded to nearest: the soft form of
    /// [`mask::copy`](crate::mask::copy). If no image is a view, each byte is a pixel.
    ///
    /// Each byte is a channel. RGB565 has its own [`blend_rgb565`].
    ///
    /// ```
    /// use bytelane::{InPlace, filter};
    ///
    /// let mut out = [0; 2];
    /// filter::blend(&[100, 100], &[200, 0], 26, &mut out)?;
    /// assert_eq!(out, [110, 90]);
    /// filter::blend(InPlace, &[7, 7], &[0, 255], &mut out)?;
    /// assert_eq!(out, [110, 7]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the images differ in size or channels, or `alpha` is not one byte for each pixel.
    fn blend[](
        run, a: impl Layer, b: impl Layer, alpha: impl Alpha, out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<(), Error> where [cfg_attr(target_os = "none", inline(always)), cfg_attr(not(target_os = "none"), inline)] {
        let mut blend = steps::Blend::new(&a, &b, &alpha, out)?;
        blend.lane_by_lane(run.on()).unwrap_or_else(#[inline(always)] || {
            paint::blend(run, blend, Fields::Bytes);
            Ok(())
        })
    }

    /// [`blend`] for RGB565, with one `u16` to a pixel. Each of the three fields is mixed by itself.
    ///
    /// ```
    /// let mut screen = [0x3006];
    /// bytelane::filter::blend_rgb565(bytelane::InPlace, &[0xFFFF], 128, &mut screen)?;
    /// assert_eq!(screen, [19 << 11 | 32 << 5 | 19]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the images differ in size or have more than one channel, or `alpha` is not one byte for each
    /// pixel.
    fn blend_rgb565[](
        run, a: impl Layer<u16>, b: impl Layer<u16>, alpha: impl Alpha, out: &mut (impl Dst<u16> + ?Sized),
    ) -> Result<(), Error> where [cfg_attr(target_os = "none", inline(always)), cfg_attr(not(target_os = "none"), inline)] {
        steps::Blend::new(&a, &b, &alpha, out).map(#[inline(always)] |blend| paint::blend(run, blend, Fields::Rgb565))
    }

    /// [`blend_rgb565`] for pixels that lie in memory with the high byte first.
    ///
    /// # Errors
    ///
    /// As there.
    fn blend_rgb565be[](
        run, a: impl Layer<u16>, b: impl Layer<u16>, alpha: impl Alpha, out: &mut (impl Dst<u16> + ?Sized),
    ) -> Result<(), Error> where [cfg_attr(target_os = "none", inline(always)), cfg_attr(not(target_os = "none"), inline)] {
        steps::Blend::new(&a, &b, &alpha, out).map(#[inline(always)] |blend| paint::blend(run, blend, Fields::RGB565_BE))
    }

    /// Moves each element of `background` toward 256 times that of `frame`, by `rate` of the distance.
    /// The step is rounded up, so the background always arrives. Start one with [`Rate::ALL`].
    ///
    /// ```
    /// use bytelane::filter::{self, Rate};
    ///
    /// let mut background = [0; 2];
    /// filter::learn(&mut background, &[100, 100], Rate::ALL)?;
    /// filter::learn(&mut background, &[200, 0], Rate::one_in(4))?;
    /// assert_eq!(background, [125 * 256, 75 * 256]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the images differ in size or channels.
    fn learn[](
        run, background: &mut (impl Dst<u16> + ?Sized), frame: &(impl Src<u8> + ?Sized), rate: Rate,
    ) -> Result<(), Error> where [inline] {
        steps::learn(run.on(), background, frame, rate)
    }

    /// Like [`learn`] for one channel, but at `masked_rate` where `mask` is not zero. A lower rate
    /// there keeps what is passing by out of the background.
    ///
    /// ```
    /// use bytelane::filter::{self, Rate};
    ///
    /// let mut background = [0; 2];
    /// filter::learn_masked(&mut background, &[8, 8], Rate::one_in(2), &[0, 1], Rate::one_in(8))?;
    /// assert_eq!(background, [4 * 256, 256]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the images differ in size, or have more than one channel.
    fn learn_masked[](
        run, background: &mut (impl Dst<u16> + ?Sized), frame: &(impl Src<u8> + ?Sized), rate: Rate,
        mask: &(impl Src<u8> + ?Sized), masked_rate: Rate,
    ) -> Result<(), Error> where [inline] {
        steps::learn_masked(run.on(), background, frame, rate, mask, masked_rate)
    }

    /// Writes 255 to `out` where `frame` differs by more than `threshold` from `background`, rounded to
    /// the nearest level, and 0 elsewhere.
    ///
    /// ```
    /// let mut mask = [0; 2];
    /// bytelane::filter::foreground(&[100 * 256; 2], &[120, 79], 20, &mut mask)?;
    /// assert_eq!(mask, [0, 255]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the images differ in size, or have more than one channel.
    fn foreground[](
        run, background: &(impl Src<u16> + ?Sized), frame: &(impl Src<u8> + ?Sized), threshold: u8,
        out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<(), Error> where [inline] {
        steps::foreground(run.on(), background, frame, threshold, out)
    }
}
