//! `bytelane::motion`. The package shrinks each frame with `to_luma`, wherever the frame lies and
//! whatever its format, so a detector here sees only cells: grey pixels, at a shrink of 1.
//!
//! # Safety
//!
//! A `detector` is the address that [`detector_start`] was given, and nothing else has written to
//! that memory since. `cells` and `zones` lead to a byte for each cell, outside that memory.

use core::slice;

use bytelane::filter::{Format, Rate};
use bytelane::mask::Region;
use bytelane::motion::{Config, Detector};
use bytelane::{Layout, View};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::call::REFUSED;

fn config(columns: usize, rows: usize) -> Config {
    Config::new(columns, rows, Format::Grey)
        .with_shrink(1)
        .with_zones()
}

/// Writes the default shrink, threshold, learning rate and least area in cells to `results`.
#[wasm_bindgen]
pub unsafe fn detector_defaults(width: usize, height: usize, results: *mut [usize; 4]) {
    let config = Config::new(width, height, Format::Grey);
    let (threshold, rate) = (config.threshold(), config.learning_rate().to_bits());
    let min_cells = config.with_shrink(1).min_area();
    // SAFETY: the package passes the address that it keeps for results.
    unsafe { results.write([config.shrink(), threshold.into(), rate.into(), min_cells]) };
}

/// The memory that a detector takes.
#[wasm_bindgen]
pub fn detector_bytes(columns: usize, rows: usize) -> usize {
    size_of::<Detector>() + config(columns, rows).memory_len()
}

/// Makes a detector in the [`detector_bytes`] at `detector`, which is aligned. False if refused.
#[wasm_bindgen]
pub unsafe fn detector_start(
    detector: *mut Detector<'static>,
    columns: usize,
    rows: usize,
) -> bool {
    let config = config(columns, rows);
    // SAFETY: the package gives up that memory for as long as it uses the detector.
    unsafe {
        let memory = slice::from_raw_parts_mut(detector.add(1).cast(), config.memory_len());
        Detector::new(config, memory)
            .map(|new| detector.write(new))
            .is_ok()
    }
}

/// Watches only where `zones` is not zero, or everywhere if it is null. False if refused.
#[wasm_bindgen]
pub unsafe fn detector_zones(detector: *mut Detector<'static>, zones: *const u8) -> bool {
    // SAFETY: the module's contract.
    let detector = unsafe { &mut *detector };
    if zones.is_null() {
        detector.clear_zones();
        return true;
    }
    // SAFETY: likewise.
    unsafe { view(detector, zones) }.is_some_and(|zones| detector.set_zones(&zones).is_ok())
}

/// Changes the settings, and keeps the background.
#[wasm_bindgen]
pub unsafe fn detector_tune(
    detector: *mut Detector<'static>,
    threshold: u8,
    rate: u16,
    min_cells: usize,
    min_frames: u8,
) {
    // SAFETY: the module's contract.
    let detector = unsafe { &mut *detector };
    detector.set_threshold(threshold);
    detector.set_learning_rate(Rate::from_bits(rate));
    detector.set_min_area(min_cells);
    detector.set_min_frames(min_frames);
}

/// Takes a frame, and returns how many regions it wrote to `list`, which is aligned and has room
/// for `capacity`. It is refused if there are more.
#[wasm_bindgen]
pub unsafe fn detector_detect(
    detector: *mut Detector<'static>,
    cells: *const u8,
    list: *mut Region,
    capacity: usize,
) -> f64 {
    // SAFETY: the module's contract, and this function's.
    let (detector, list) = unsafe { (&mut *detector, slice::from_raw_parts_mut(list, capacity)) };
    // Never so, but the compiler can then leave out a second `to_luma` for every format and shrink.
    let config = *detector.config();
    if config.format() != Format::Grey || config != config.with_shrink(1) {
        return REFUSED;
    }
    // SAFETY: likewise.
    unsafe { view(detector, cells) }
        .and_then(|cells| detector.detect(&cells, list).ok())
        .filter(|found| found.omitted == 0)
        .map_or(REFUSED, |found| found.list.len() as f64)
}

/// Where the mask of the last frame is. Its rows have no padding.
#[wasm_bindgen]
pub unsafe fn detector_mask(detector: *const Detector<'static>) -> *const u8 {
    // SAFETY: the module's contract.
    let mask = unsafe { &*detector }.mask();
    mask.row(0).unwrap_or_default().as_ptr()
}

/// Whether the last frame became the background.
#[wasm_bindgen]
pub unsafe fn detector_restarted(detector: *const Detector<'static>) -> bool {
    // SAFETY: the module's contract.
    unsafe { &*detector }.restarted()
}

/// Forgets the background.
#[wasm_bindgen]
pub unsafe fn detector_reset(detector: *mut Detector<'static>) {
    // SAFETY: the module's contract.
    unsafe { &mut *detector }.reset();
}

/// # Safety
///
/// `start` leads to a byte for each of the detector's cells, which nothing changes meanwhile.
unsafe fn view<'a>(detector: &Detector, start: *const u8) -> Option<View<'a, u8>> {
    let (columns, rows) = detector.config().cells();
    // SAFETY: this function's contract.
    let cells = unsafe { slice::from_raw_parts(start, columns * rows) };
    View::new(cells, Layout::new(columns, rows)).ok()
}
