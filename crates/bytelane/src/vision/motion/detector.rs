//! The detector itself.

use core::{fmt, mem};

use super::Config;
use super::cells::{Cells, REPORTED, STILL, fill};
use super::learn::{self, Rates, WARM_UP};
use super::repeats::Repeats;
use super::survey::{Clutter, survey};
use super::threshold::Thresholds;
use super::{closing, compare, light, zones};
use crate::hint::keep_rolled;
use crate::vision::filter::{self, Blocks, Rate};
use crate::vision::mask::{Region, Regions, Shortlist};
use crate::warp::MAX_BYTES;
use crate::{Argument, Backend, Error, Layout, Src, View, ViewMut};

/// Finds what moves before a fixed camera, in memory that the caller lends.
///
/// Give it each frame whole, with [`detect`](Self::detect), or as it arrives:
///
/// ```
/// use bytelane::{filter::Format, mask::Region, motion::{Config, Detector}};
///
/// const CONFIG: Config = Config::new(320, 240, Format::Yuyv).with_shrink(8);
/// let mut memory = [0; CONFIG.memory_len()];
/// let mut detector = Detector::new(CONFIG, &mut memory)?;
///
/// while detector.missing_rows() > 0 {
///     let two_lines = [128; 2 * 320 * 2];
///     detector.push_rows(&two_lines)?;
/// }
/// assert!(detector.finish(&mut [Region::EMPTY; 4])?.list.is_empty());
/// # Ok::<(), bytelane::Error>(())
/// ```
pub struct Detector<'a> {
    config: Config,
    backend: Backend,
    cells: Cells<'a>,
    /// The rows of the next frame that have come.
    rows: usize,
    /// The number of cells in the zones.
    watched: usize,
    zoned: Option<&'static zones::Steps>,
    /// The frames that the background has learnt, up to the end of its warm-up.
    seen: u32,
    repeats: Repeats,
    clutter: Clutter,
    unrest: light::Unrest,
    last: Last,
    /// Not 0 if a setting has changed since the last frame, whose boxes then do not hold for a copy.
    is_stale: usize,
}

/// What became of the last frame. A word, since a Cortex-M's compiler joins the stores of smaller
/// fields into unaligned ones.
#[derive(Clone, Copy, PartialEq)]
#[repr(usize)]
enum Last {
    Judged,
    Restarted,
}

impl<'a> Detector<'a> {
    /// A detector that works in the first [`Config::memory_len`] bytes of `memory`, whatever they
    /// hold. Its first frame becomes the background.
    ///
    /// # Errors
    ///
    /// If [`Config::check`] fails, or `memory` is too short.
    #[inline]
    pub fn new(config: Config, memory: &'a mut [u8]) -> Result<Self, Error> {
        let (needed, found) = (config.checked_memory_len()?, memory.len());
        let cells = (memory.get_mut(..needed)).and_then(|memory| Cells::divide(&config, memory));
        let cells = cells.ok_or(Error::MemoryTooShort { needed, found })?;
        Ok(Self {
            config,
            backend: Backend::best(),
            rows: 0,
            watched: cells.count(),
            zoned: None,
            cells,
            seen: 0,
            repeats: Repeats::default(),
            clutter: Clutter::default(),
            unrest: light::Unrest::default(),
            last: Last::Judged,
            is_stale: 0,
        })
    }

    /// Runs on `backend`, in place of the best one.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The present settings.
    #[must_use]
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Changes the [threshold](Config::with_threshold), and keeps the background.
    pub fn set_threshold(&mut self, threshold: u8) {
        self.change(self.config.with_threshold(threshold));
    }

    /// Changes the [learning rate](Config::with_learning_rate), and keeps the background.
    pub fn set_learning_rate(&mut self, rate: Rate) {
        self.config = self.config.with_learning_rate(rate);
    }

    /// Changes the [least area](Config::with_min_area), and keeps the background.
    pub fn set_min_area(&mut self, min_area: usize) {
        self.change(self.config.with_min_area(min_area));
    }

    /// Changes the [least number of frames](Config::with_min_frames), and keeps the background.
    pub fn set_min_frames(&mut self, min_frames: u8) {
        self.change(self.config.with_min_frames(min_frames));
    }

    fn change(&mut self, config: Config) {
        self.is_stale |= usize::from(config != self.config);
        self.config = config;
    }

    /// Watches only where `zones` is not zero. It is a mask of the size of the frame, or of the
    /// [cells](Config::cells), and is copied. A cell is watched if all of its pixels are.
    ///
    /// # Errors
    ///
    /// If the settings were not made [with zones](Config::with_zones), or `zones` has another size
    /// or more than one channel.
    pub fn set_zones(&mut self, zones: &View<u8>) -> Result<(), Error> {
        if !self.config.has_zones() {
            return Err(Error::NoRoomForZones);
        }
        let cells = self.cells.layout();
        let (size, side) = if zones.layout().width() == cells.width() && self.config.shrink() > 1 {
            (cells, 1)
        } else {
            let frame = Layout::new(self.config.width(), self.config.height());
            (frame, self.config.shrink())
        };
        let zones = View::sized(zones, size, Argument::Zones)?;
        (self.watched, self.is_stale) = (zones::set(&mut self.cells, &zones, side), 1);
        self.zoned = Some(&zones::STEPS);
        Ok(())
    }

    /// Watches the whole frame again.
    pub fn clear_zones(&mut self) {
        zones::clear(&mut self.cells);
        (self.watched, self.zoned, self.is_stale) = (self.cells.count(), None, 1);
    }

    /// Forgets the background and any rows, as after the camera has been moved. Zones stay.
    #[inline]
    pub fn reset(&mut self) {
        fill(self.cells.mask, 0);
        fill(bytemuck::must_cast_slice_mut(self.cells.spread), 0);
        (self.rows, self.seen, self.last) = (0, 0, Last::Judged);
        (self.repeats, self.clutter, self.unrest) = Default::default();
    }

    /// Takes a whole frame, and lists what moves in it as [`finish`](Self::finish) does. Any rows
    /// that were pushed before are dropped.
    ///
    /// # Errors
    ///
    /// If `frame` has not the size and channels of the settings. Nothing changes then.
    #[inline]
    pub fn detect<'l>(
        &mut self,
        frame: &(impl Src<u8> + ?Sized),
        list: &'l mut [Region],
    ) -> Result<Regions<'l>, Error> {
        let frame = View::sized(frame, self.band(self.config.height()), Argument::Frame)?;
        self.discard_rows();
        self.take_rows(&frame)?;
        self.finish(list)
    }

    /// Takes the next rows of a frame, any number of them. They are not needed afterwards. On a
    /// microcontroller, rows are read fastest if they start on a multiple of 4 bytes.
    ///
    /// # Errors
    ///
    /// If `rows` are not whole rows of the settings' width and channels, or are more than are
    /// [missing](Self::missing_rows). Nothing changes then.
    #[inline]
    pub fn push_rows(&mut self, rows: &(impl Src<u8> + ?Sized)) -> Result<(), Error> {
        let row_len = self.config.width() * self.config.format().channels();
        let height = match Layout::of(rows) {
            Some(size) => size.height(),
            None => View::of(rows).width().div_ceil(row_len.max(1)),
        };
        self.take_rows(&View::sized(rows, self.band(height), Argument::Frame)?)
    }

    /// How many rows of the frame have yet to be pushed.
    #[must_use]
    pub fn missing_rows(&self) -> usize {
        self.config.height() - self.rows
    }

    /// Drops the rows pushed so far, as when a line was lost. The next row is the top of a frame.
    pub fn discard_rows(&mut self) {
        self.rows = 0;
    }

    /// Lists what moves in the frame whose rows were pushed. Boxes and areas are in the frame's own
    /// pixels. If `list` is too short it gets the largest, and [`Regions::omitted`] counts the rest.
    ///
    /// # Errors
    ///
    /// If rows are [missing](Self::missing_rows). Nothing changes then.
    #[inline(always)]
    pub fn finish<'l>(&mut self, list: &'l mut [Region]) -> Result<Regions<'l>, Error> {
        if self.missing_rows() > 0 {
            return Err(Error::Height {
                argument: Argument::Frame,
                expected: self.config.height(),
                found: self.rows,
            });
        }
        self.rows = 0;
        let mut things = Shortlist::new(list);
        self.analyse(&mut things);
        Ok(things.finish())
    }

    /// The cells of the last frame that differ from the background, as 255, with gaps closed. It
    /// includes the regions that were not listed, such as those too small or too still.
    #[must_use]
    pub fn mask(&self) -> View<'_, u8> {
        View::new(self.cells.mask, self.cells.layout()).unwrap_or_default()
    }

    /// Whether the last frame became the background, being the first or following a sudden
    /// change of light or of view. Such a frame has no regions.
    #[must_use]
    pub fn restarted(&self) -> bool {
        self.last == Last::Restarted
    }

    fn band(&self, rows: usize) -> Layout {
        Layout::new(self.config.width(), rows).with_channels(self.config.format().channels())
    }

    #[inline(always)]
    fn take_rows(&mut self, rows: &View<u8>) -> Result<(), Error> {
        let (found, missing) = (rows.layout().height(), self.missing_rows());
        if found > missing {
            return Err(Error::TooManyRows { found, missing });
        }
        self.add_rows(rows);
        Ok(())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn add_rows(&mut self, rows: &View<u8>) {
        let (format, log2) = (self.config.format(), self.config.shrink_log2);
        let (blocks, cells) = (Blocks { format, log2 }, self.cells.layout());
        if let Some(mut luma) = view(bytemuck::must_cast_slice_mut(self.cells.scratch), cells) {
            let (backend, sums) = (self.backend, &mut *self.cells.sums);
            filter::to_luma_rows_that_fit(backend, rows, self.rows, blocks, sums, &mut luma);
        }
        self.rows += rows.height();
    }

    /// Takes the frame whose luma has gathered through the steps in the module's documentation.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn analyse(&mut self, things: &mut Shortlist) {
        let is_same = self.blur() == Some(true) && self.seen > 0 && self.is_stale == 0;
        (self.last, self.is_stale) = (Last::Judged, 0);
        let (backend, config, cells) = (self.backend, &self.config, &mut self.cells);
        let (watched, clutter) = (self.watched, &mut self.clutter);
        if self.repeats.is_copy(is_same) {
            cells.select(REPORTED);
            survey(cells, config, None, watched, clutter, self.unrest, things);
            cells.select(STILL);
            return;
        }

        let mut restarts = self.seen == 0;
        if !restarts {
            let rate = config.learning_rate();
            // The same picture has the same light. A gain would make what has stopped seem to move.
            let follows = (rate != Rate::NONE && !is_same).then_some(&mut self.unrest);
            let noise = light::follow(backend, cells, watched, follows);
            let thresholds = &Thresholds::new(config.threshold(), noise);
            compare::select(backend, cells, thresholds, watched);
            closing::close(backend, cells);
            if let Some(zoned) = self.zoned {
                (zoned.confine)(cells);
            }
            restarts = survey(
                cells,
                config,
                Some(thresholds),
                watched,
                clutter,
                self.unrest,
                things,
            );
            learn::learn(backend, cells, thresholds, &Rates::new(rate, self.seen));
        }
        if restarts {
            learn::restart(cells);
            things.clear();
            self.last = Last::Restarted;
        }
        self.seen = WARM_UP.min(self.seen + 1);
    }

    /// Gives the cells the frame's blurred luma, and says whether that is what they had.
    #[inline]
    fn blur(&mut self) -> Option<bool> {
        let (size, cells) = (self.cells.layout(), &mut self.cells);
        let sharp = view(bytemuck::must_cast_slice_mut(cells.scratch), size)?;
        filter::blur(self.backend, &sharp.as_view(), &mut view(cells.mask, size)?).ok()?;
        if let Some(zoned) = self.zoned {
            (zoned.blur_fenced)(cells);
        }
        mem::swap(&mut cells.luma, &mut cells.mask);
        Some(if const { MAX_BYTES >= 16 } {
            cells.luma == cells.mask
        } else {
            // Firmware's `memcmp` would take more flash.
            (cells.luma.iter().zip(&*cells.mask)).all(|(new, old)| {
                keep_rolled();
                new == old
            })
        })
    }
}

/// A plane as an image. Its memory was measured when the detector was made.
#[inline(never)]
fn view(plane: &mut [u8], size: Layout) -> Option<ViewMut<'_, u8>> {
    let view = ViewMut::new(
        plane,
        Layout::new(size.width(), size.height()).with_channels(1),
    );
    debug_assert!(view.is_ok());
    view.ok()
}

impl fmt::Debug for Detector<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Detector")
            .field("config", &self.config)
            .field("backend", &self.backend)
            .field("rows", &self.rows)
            .finish_non_exhaustive()
    }
}
