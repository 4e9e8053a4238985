//! Turns the cells of a video frame, as it is stored, into those that a canvas would give for it.
//! `web/src/video-frame.ts` calls these.

use core::slice;

use bytelane::launch;
use bytelane::warp::Warp;
use wasm_bindgen::prelude::wasm_bindgen;

/// Lengths are rounded up to this, so that no loop needs a partial register.
const PADDING: usize = 16;

/// Stretches the levels of video, from 16 to 235, over those from 0 to 255.
///
/// # Safety
///
/// `cells` leads to `count` bytes and their [`PADDING`].
#[wasm_bindgen]
pub unsafe fn detector_widen_range(cells: *mut u8, count: usize) {
    // SAFETY: this function's contract.
    let cells = unsafe { slice::from_raw_parts_mut(cells, count.next_multiple_of(PADDING)) };
    launch!(|w| {
        for part in cells.chunks_exact_mut(w.lanes::<u8>()) {
            let level = w.load(part).saturating_sub(w.splat(16));
            // 255 / 219 is nearly 1 + 43 / 256.
            let more = level.mul_high(w.splat(43));
            level.saturating_add(more).store(part);
        }
    });
}

/// Scales, and by its pitches turns, the plane of `width` columns at `plane`. Each result is a mix of
/// the four samples around its place, and goes to `out + column * column_pitch + row * row_pitch`.
///
/// # Safety
///
/// `places` has one for each column and then for each row, in 256ths of a sample, and all lie within
/// the plane. A spare row and [`PADDING`] follow the plane, and `line` has room for a row, one more
/// byte and its padding. Every result's address is in memory. None of these overlap.
#[wasm_bindgen]
#[allow(clippy::too_many_arguments, reason = "only numbers cross the boundary")]
pub unsafe fn detector_resample(
    plane: *const u8,
    width: usize,
    line: *mut u8,
    places: *const usize,
    columns: usize,
    rows: usize,
    out: *mut u8,
    column_pitch: usize,
    row_pitch: usize,
) {
    // One more than the width, since the last sample is mixed with none of the next.
    let length = (width + 1).next_multiple_of(PADDING);
    // SAFETY: this function's contract.
    unsafe {
        let line = slice::from_raw_parts_mut(line, length);
        let across = slice::from_raw_parts(places, columns);
        let down = slice::from_raw_parts(places.add(columns), rows);
        for (row, &y) in down.iter().enumerate() {
            let stored = |y| slice::from_raw_parts(plane.add(y * width), length);
            launch!(|w| mix_rows(w, stored(y >> 8), stored((y >> 8) + 1), y as u8, line));
            let mut to = out.add(row * row_pitch);
            for &x in across {
                let [left, right] = *line.as_ptr().add(x >> 8).cast::<[u8; 2]>();
                let change = (i32::from(right) - i32::from(left)) * i32::from(x as u8);
                *to = left.wrapping_add((change >> 8) as u8);
                to = to.wrapping_add(column_pitch);
            }
        }
    }
}

/// Moves `above` toward `below` by `share` 256ths.
#[inline(always)]
fn mix_rows<W: Warp>(w: W, above: &[u8], below: &[u8], share: u8, out: &mut [u8]) {
    let (lanes, share) = (w.lanes::<u8>(), w.splat(share));
    let pairs = above.chunks_exact(lanes).zip(below.chunks_exact(lanes));
    for ((above, below), out) in pairs.zip(out.chunks_exact_mut(lanes)) {
        let (above, below) = (w.load(above), w.load(below));
        let rise = below.saturating_sub(above).mul_high(share);
        let fall = above.saturating_sub(below).mul_high(share);
        above.wrapping_add(rise).wrapping_sub(fall).store(out);
    }
}
