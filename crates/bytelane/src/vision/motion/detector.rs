//! The detector itself.

use core::{fmt, mem};

use super::Config;
use super::memory::Memory;
use super::movement::find_moved;
use super::zones::count_within;
use crate::hint::keep_rolled;
use crate::vision::filter::{self, Blocks, Rate};
use crate::vision::mask::{self, Region, Regions};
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
    memory: Memory<'a>,
    /// The rows of the next frame that have come.
    rows: usize,
    /// The number of cells in the zones, if any are set.
    watched: Option<usize>,
    stage: Stage,
}

/// A word, since a Cortex-M's compiler joins the stores of smaller fields into unaligned ones.
#[derive(Clone, Copy, PartialEq)]
#[repr(usize)]
enum Stage {
    NoBackground,
    Restarted,
    Watching,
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
        let memory = (memory.get_mut(..needed)).and_then(|memory| Memory::divide(&config, memory));
        let memory = memory.ok_or(Error::MemoryTooShort { needed, found })?;
        let mut detector = Self {
            config,
            backend: Backend::best(),
            memory,
            rows: 0,
            watched: None,
            stage: Stage::NoBackground,
        };
        detector.reset();
        Ok(detector)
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
        self.config = self.config.with_threshold(threshold);
    }

    /// Changes the [learning rate](Config::with_learning_rate), and keeps the background.
    pub fn set_learning_rate(&mut self, rate: Rate) {
        self.config = self.config.with_learning_rate(rate);
    }

    /// Changes the [least area](Config::with_min_area), and keeps the background.
    pub fn set_min_area(&mut self, min_area: usize) {
        self.config = self.config.with_min_area(min_area);
    }

    /// Watches only where `zones` is not zero. It is a mask of the size of the frame, in which the
    /// pixel at the centre of each cell counts, or of the [cells](Config::cells). It is copied.
    ///
    /// # Errors
    ///
    /// If the settings were not made [with zones](Config::with_zones), or `zones` has another size
    /// or more than one channel.
    pub fn set_zones(&mut self, zones: &View<u8>) -> Result<(), Error> {
        if !self.config.has_zones() {
            return Err(Error::NoRoomForZones);
        }
        let cells = self.cells();
        let (size, side) = if zones.layout().width() == cells.width() && self.config.shrink() > 1 {
            (cells, 1)
        } else {
            let frame = Layout::new(self.config.width(), self.config.height());
            (frame, self.config.shrink())
        };
        let zones = View::sized(zones, size, Argument::Zones)?;
        let mut copy = ViewMut::new(self.memory.zones, cells)?;
        for (y, row) in copy.rows_mut().enumerate() {
            let pixels = zones.row(y * side + side / 2).unwrap_or_default();
            for (x, cell) in row.iter_mut().enumerate() {
                let watched = pixels.get(x * side + side / 2).is_some_and(|&z| z != 0);
                *cell = if watched { 255 } else { 0 };
            }
        }
        self.watched = Some(self.backend.count(&copy));
        Ok(())
    }

    /// Watches the whole frame again.
    pub fn clear_zones(&mut self) {
        self.watched = None;
    }

    /// Forgets the background and any rows, as after the camera has been moved. Zones stay.
    #[inline]
    pub fn reset(&mut self) {
        self.memory.mask.fill(0);
        self.memory.resting.fill(0);
        (self.rows, self.stage) = (0, Stage::NoBackground);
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
    /// pixels. If `list` is too short, [`Regions::omitted`] says by how much.
    ///
    /// # Errors
    ///
    /// If rows are [missing](Self::missing_rows). Nothing changes then.
    #[inline]
    pub fn finish<'l>(&mut self, list: &'l mut [Region]) -> Result<Regions<'l>, Error> {
        if self.missing_rows() > 0 {
            return Err(Error::Height {
                argument: Argument::Frame,
                expected: self.config.height(),
                found: self.rows,
            });
        }
        self.rows = 0;
        self.update_mask()?;
        self.list_moving(list)
    }

    /// The cells of the last frame that differ from the background, as 255, with gaps closed. It
    /// includes the regions that were too small or too still to be listed.
    #[must_use]
    pub fn mask(&self) -> View<'_, u8> {
        View::new(self.memory.mask, self.cells()).unwrap_or_default()
    }

    /// Whether the last frame became the background, being the first or following a change of
    /// light. Such a frame has no regions.
    #[must_use]
    pub fn restarted(&self) -> bool {
        self.stage == Stage::Restarted
    }

    fn cells(&self) -> Layout {
        let (width, height) = self.config.cells();
        Layout::new(width, height).with_channels(1)
    }

    fn band(&self, rows: usize) -> Layout {
        Layout::new(self.config.width(), rows).with_channels(self.config.format().channels())
    }

    #[inline]
    fn take_rows(&mut self, rows: &View<u8>) -> Result<(), Error> {
        let (found, missing) = (rows.layout().height(), self.missing_rows());
        if found > missing {
            return Err(Error::TooManyRows { found, missing });
        }
        let (format, log2) = (self.config.format(), self.config.shrink_log2);
        let (blocks, cells) = (Blocks { format, log2 }, self.cells());
        let mut luma = ViewMut::new(self.memory.incoming, cells)?;
        filter::to_luma_rows_that_fit(
            self.backend,
            rows,
            self.rows,
            blocks,
            self.memory.sums,
            &mut luma,
        );
        self.rows += found;
        Ok(())
    }

    /// Sets the mask and teaches the background. Leaves the cells that moved in `incoming`.
    #[inline]
    fn update_mask(&mut self) -> Result<(), Error> {
        let (backend, config, cells) = (self.backend, self.config, self.cells());
        let memory = &mut self.memory;
        // The old mask makes way for the blurred luma, and the sharp luma for the new mask.
        filter::blur(backend, &View::new(memory.incoming, cells)?, memory.mask)?;
        mem::swap(&mut memory.incoming, &mut memory.mask);
        let (luma, mask) = (&mut *memory.incoming, &mut *memory.mask);

        filter::foreground(backend, memory.background, luma, config.threshold(), mask)?;
        close_gaps(backend, ViewMut::new(mask, cells)?)?;

        // A person can fill a small zone, and a tree outside the zones can fill the frame. A
        // change of light fills both.
        let mut relit = count_within(backend, mask, &[]) > mask.len() / 2;
        if let Some(watched) = self.watched {
            relit &= count_within(backend, mask, memory.zones) > watched / 2;
        }
        let restarts = relit || self.stage == Stage::NoBackground;
        self.stage = if restarts {
            Stage::Restarted
        } else {
            Stage::Watching
        };

        let mut rate = config.learning_rate();
        if restarts {
            mask.fill(0);
            rate = Rate::ALL;
        }
        let masked_rate = Rate::from_bits(rate.to_bits().div_ceil(32));
        filter::learn_masked(backend, memory.background, luma, rate, mask, masked_rate)?;
        find_moved(
            backend,
            luma,
            memory.resting,
            cells.width(),
            config.threshold(),
        );
        Ok(())
    }

    #[inline]
    fn list_moving<'l>(&mut self, list: &'l mut [Region]) -> Result<Regions<'l>, Error> {
        let (backend, cells) = (self.backend, self.cells());
        let (log2, min_area) = (self.config.shrink_log2, self.config.min_area());
        let moved = View::new(self.memory.incoming, cells)?;
        let resting = View::new(self.memory.resting, cells)?;
        let mut background = ViewMut::new(self.memory.background, cells)?;
        let mut moves = |region: &Region| -> Result<bool, Error> {
            let (x, y, width, height) = (region.x, region.y, region.width, region.height);
            let moves = mask::bounds(backend, &moved.crop(x, y, width, height)?)?.is_some();
            if !moves {
                let mut background = background.crop(x, y, width, height)?;
                let luma = resting.crop(x, y, width, height)?;
                filter::learn(backend, &mut background, &luma, Rate::one_in(2))?;
            }
            Ok(moves)
        };
        let keep =
            |region: &Region| region.area << (2 * log2) >= min_area && moves(region) == Ok(true);
        let mask = View::new(self.memory.mask, cells)?;
        let found = mask::regions(backend, &mask, keep, self.memory.runs, list)?;
        for region in found.list.iter_mut() {
            keep_rolled();
            *region = Region {
                x: region.x << log2,
                y: region.y << log2,
                width: region.width << log2,
                height: region.height << log2,
                area: region.area << (2 * log2),
            };
        }
        Ok(found)
    }
}

/// Dilates and erodes. Only the selected cells and two more around them can matter.
#[inline]
fn close_gaps(backend: Backend, mask: ViewMut<u8>) -> Result<(), Error> {
    if let Some(selected) = mask::bounds(backend, &mask.as_view())? {
        let (x, y) = (selected.x.saturating_sub(2), selected.y.saturating_sub(2));
        let right = (selected.x + selected.width + 2).min(mask.layout().width());
        let bottom = (selected.y + selected.height + 2).min(mask.layout().height());
        let mut part = mask.into_crop(x, y, right - x, bottom - y)?;
        backend.dilate_assign(&mut part, 1);
        backend.erode_assign(&mut part, 1);
    }
    Ok(())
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
