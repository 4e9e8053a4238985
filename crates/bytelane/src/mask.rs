//! Masks: find the pixels that changed, count them, say where they are, and fill, copy or
//! paint them.
//!
//! A mask has one byte per pixel, and any byte but zero selects its pixel. Images and masks may be
//! views or plain slices. A slice beside a view is read as an image of that size with no padding.
//!
//! [`fill`], [`copy`], [`copy_keyed`] and [`paint`] never write outside the destination's pixels. On a
//! microcontroller they write only the selected ones and make no unaligned access, so they can share a
//! frame buffer with interrupts and DMA in any kind of memory.

pub use crate::engine::paint::{Argb8888, Colour, Coverage, Ramp, Rgb565, Rgb565Be};
pub use crate::image::PackedMask;
pub use crate::vision::mask::{MAX_SIDE, Rect, Region, Regions, regions_scratch_len};

use bytemuck::Pod;

use crate::engine::measure::Nonzeros;
use crate::engine::{self, Run, RunMasked, functions_and_methods};
use crate::vision::mask as places;
use crate::{Dst, Error, Lane, Src, View};

functions_and_methods! { mask:
    /// Sets the selected pixels of `dst` to `value`, bit for bit: OpenCV's `setTo(value, mask)`.
    ///
    /// `value` has one element per channel, of any plain-data type. Pixels of 1, 2, 3, 4, 6, 8, 12, 16,
    /// 24 and 32 bytes have vector paths.
    ///
    /// ```
    /// let mut rgb = [9u8; 6];
    /// bytelane::mask::fill(&mut rgb, &[0, 1], &[4, 5, 6])?;
    /// assert_eq!(rgb, [9, 9, 9, 4, 5, 6]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `value` does not match the channels of `dst`, or `mask` is not one byte for each pixel.
    fn fill[T: Pod](
        run, dst: &mut (impl Dst<T> + ?Sized), mask: &(impl Src<u8> + ?Sized), value: &[T],
    ) -> Result<(), Error> where [cfg_attr(not(any(target_family = "wasm", unoptimized)), inline(always))] {
        run.fill_masked(dst, mask, value)
    }

    /// Copies the selected pixels of `src` to `dst`, bit for bit: OpenCV's `copyTo(dst, mask)`.
    ///
    /// If both are plain slices, each element is a pixel; arrays such as `[u8; 3]` are plain data too.
    ///
    /// ```
    /// let mut rgb = [[9u8; 3]; 2];
    /// bytelane::mask::copy(&mut rgb, &[0, 255], &[[1, 2, 3], [4, 5, 6]])?;
    /// assert_eq!(rgb, [[9, 9, 9], [4, 5, 6]]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the images differ in size or channels, or `mask` is not one byte for each pixel.
    fn copy[T: Pod](
        run, dst: &mut (impl Dst<T> + ?Sized), mask: &(impl Src<u8> + ?Sized), src: &(impl Src<T> + ?Sized),
    ) -> Result<(), Error>
    where [cfg_attr(target_os = "none", inline(always)), cfg_attr(not(target_os = "none"), inline)] {
        run.copy_masked(dst, mask, src)
    }

    /// Copies the pixels of `src` that are not `key` to `dst`, as for a sprite with a transparent colour.
    ///
    /// `key` has one element per channel, of any plain-data type, and is compared bit for bit. Pixels
    /// of up to 4 bytes have vector paths.
    ///
    /// ```
    /// let mut screen = [1u16, 2, 3];
    /// bytelane::mask::copy_keyed(&mut screen, &[7, 0xF81F, 9], &[0xF81F])?;
    /// assert_eq!(screen, [7, 2, 9]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the images differ in size or channels, or `key` does not match their channels.
    fn copy_keyed[T: Pod](
        run, dst: &mut (impl Dst<T> + ?Sized), src: &(impl Src<T> + ?Sized), key: &[T],
    ) -> Result<(), Error> where [cfg_attr(not(any(target_family = "wasm", unoptimized)), inline(always))] {
        engine::paint::copy_keyed(run, dst, src, key)
    }

    /// Mixes `colour` into each pixel of `dst` by its `coverage`: the soft form of [`fill`], for text,
    /// icons and translucent boxes.
    ///
    /// Each channel becomes `(old * (255 - alpha) + colour * alpha) / 255`, rounded to nearest.
    /// [`Coverage`] lists where the alpha comes from, and [`Colour`] the kinds of pixel.
    ///
    /// ```
    /// use bytelane::mask::{self, PackedMask, Rgb565};
    /// use bytelane::{Layout, ViewMut};
    ///
    /// let mut pixels = [0u16; 4 * 2];
    /// let mut screen = ViewMut::new(&mut pixels, Layout::new(4, 2))?;
    /// let glyph = PackedMask::new(&[0xF8], 4, 2, 1)?;
    /// mask::paint(&mut screen.crop(1, 0, 2, 1)?, &glyph, Rgb565(0xFFFF))?;
    /// mask::paint(&mut screen.crop(0, 1, 4, 1)?, 128, Rgb565(0x001F))?;
    /// assert_eq!(pixels, [0, 0xFFFF, 0x8C51, 0, 16, 16, 16, 16]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `colour` does not match the channels of `dst` or has more than 4, or the mask has another
    /// size than `dst`.
    fn paint[T: Pod](
        run, dst: &mut (impl Dst<T> + ?Sized), coverage: impl Coverage, colour: impl Colour<T>,
    ) -> Result<(), Error> where [cfg_attr(not(unoptimized), inline(always))] {
        engine::paint::paint(run, dst, coverage, colour)
    }

    /// The number of bytes in `mask` that are not zero.
    ///
    /// ```
    /// assert_eq!(bytelane::mask::count(&[0, 1, 2, 0, 255]), 3);
    /// ```
    fn count[](run, mask: &(impl Src<u8> + ?Sized)) -> usize where [inline, must_use] {
        run.measure1(Nonzeros::<u8>::NEW, mask) as usize
    }

    /// Writes 255 to `out` where some channel of `a` and `b` differs by more than its threshold, and 0
    /// elsewhere. Returns the number of 255s. Each input is read once.
    ///
    /// There is one threshold per channel, for 1 to 4 channels. The type's maximum ignores a channel.
    ///
    /// ```
    /// let (before, after) = ([10u8, 10, 10, 0, 10, 10, 10, 0], [34, 10, 10, 99, 10, 10, 35, 0]);
    /// let mut changed = [0; 2];
    /// let count = bytelane::mask::diff(&before, &after, &[24, 24, 24, 255], &mut changed)?;
    /// assert_eq!((count, changed), (1, [0, 255]));
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the images differ in size or channels, `thresholds` does not match their channels, or `out`
    /// is not one byte for each pixel.
    fn diff[T: Lane](
        run, a: &(impl Src<T> + ?Sized), b: &(impl Src<T> + ?Sized), thresholds: &[T::Unsigned],
        out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<usize, Error>
    where [cfg_attr(target_os = "none", inline(always)), cfg_attr(not(target_os = "none"), inline)] {
        run.diff_masked(a, b, thresholds, out)
    }

    /// Lists the 8-connected groups of selected pixels for which `keep` is true, in the order of their
    /// first pixels by rows. The time is linear in the size of the mask, whatever it holds.
    ///
    /// If `list` is too short, it gets the largest regions, which then takes a sort of the list, and
    /// [`Regions::omitted`] counts the rest. `keep` is called once for every region, from the last to
    /// the first.
    ///
    /// ```
    /// use bytelane::{Layout, View, mask::{self, Region}};
    ///
    /// let pixels = [1, 0, 0, 1, 1,
    ///               0, 1, 0, 0, 1];
    /// let (mut scratch, mut list) = ([0; mask::regions_scratch_len(5)], [Region::EMPTY; 8]);
    /// let image = View::new(&pixels, Layout::new(5, 2))?;
    /// let found = mask::regions(&image, |region| region.area >= 3, &mut scratch, &mut list)?;
    /// assert_eq!(found.list, [Region { x: 3, y: 0, width: 2, height: 2, area: 3 }]);
    /// assert_eq!(found.omitted, 0);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `mask` has more than one channel or a side over [`MAX_SIDE`], or `scratch` is shorter than
    /// [`regions_scratch_len`].
    fn regions['a](
        run, mask: &View<u8>, keep: impl FnMut(&Region) -> bool, scratch: &mut [u16], list: &'a mut [Region],
    ) -> Result<Regions<'a>, Error> where [inline] {
        places::regions(run.on(), mask, keep, scratch, list)
    }

    /// The box around all selected pixels of `mask`, or `None` if there are none.
    ///
    /// ```
    /// use bytelane::{Layout, View, mask::{self, Rect}};
    ///
    /// let pixels = [0, 1, 0, 0, 0, 0, 0, 9];
    /// let found = mask::bounds(&View::new(&pixels, Layout::new(4, 2))?)?;
    /// assert_eq!(found, Some(Rect { x: 1, y: 0, width: 3, height: 2 }));
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `mask` has more than one channel.
    fn bounds[](run, mask: &View<u8>) -> Result<Option<Rect>, Error> where [inline] {
        places::bounds(run.on(), mask)
    }
}
