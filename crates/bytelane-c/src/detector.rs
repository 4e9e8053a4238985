//! The motion detector, which lives at the front of the memory that it is lent.

use core::ops::Range;
use core::ptr;

use bytelane::filter::{Format, Rate};
use bytelane::mask::Region;
use bytelane::motion::{Config, Detector};
use bytelane::{Layout, View};

use crate::filter::format;
use crate::image::{Image, Shape};
use crate::memory::{Span, single};
use crate::regions::{Found, apart, fill_list};
use crate::status::{Refusal, Result};

/// `BYTELANE_DETECTOR_ZONES`.
const ZONES: u32 = 1;
/// The most bytes that a [`Handle`] takes, at any address.
const HANDLE_ROOM: usize = size_of::<Handle>() + align_of::<Handle>() - 1;

/// `bytelane_detector`.
struct Handle {
    detector: Detector<'static>,
    /// Of this and the memory that follows, which no argument may overlap.
    addresses: Range<usize>,
}

#[inline]
fn config(
    width: usize,
    height: usize,
    format: Format,
    shrink: usize,
    options: u32,
) -> Result<Config> {
    let mut config = Config::new(width, height, format);
    if shrink != 0 {
        config = config.with_shrink(shrink);
    }
    match options {
        0 => Ok(config),
        ZONES => Ok(config.with_zones()),
        _ => Err(Refusal::Argument),
    }
}

export!(["detector_memory"] fn(width: usize, height: usize, shrink: usize, options: u32) -> usize {
    match config(width, height, Format::Grey, shrink, options).map(|config| config.memory_len()) {
        Ok(len @ 1..) => HANDLE_ROOM + len,
        _ => 0,
    }
});

export!(["detector_init"] fn(
    out: *mut *mut Handle, memory: *mut u8, memory_len: usize, width: usize, height: usize,
    code: i32, shrink: usize, options: u32,
) {
    let config = config(width, height, format(code)?, shrink, options)?;
    let memory = Span::new(memory, memory_len)?;
    let addresses = memory.addresses();
    apart(&addresses, &Span::new(out, 1)?.addresses())?;
    let (front, rest) = memory.slice_mut().split_at_mut(HANDLE_ROOM.min(memory_len));
    let detector = Detector::new(config, rest)?;
    // There was memory left for the detector, so the front has all of its room.
    let handle = front.as_mut_ptr().add(addresses.start.wrapping_neg() % align_of::<Handle>()).cast::<Handle>();
    handle.write(Handle { detector, addresses });
    out.write(handle);
    Ok(())
});

/// # Safety
///
/// The caller's promise: `bytelane_detector_init` gave `handle`, and no other call is using it.
#[inline(always)]
unsafe fn open<'a>(handle: *const Handle) -> Result<&'a mut Handle> {
    // SAFETY: passed on from the caller.
    single(handle).map(|mut handle| unsafe { handle.as_mut() })
}

impl Handle {
    /// # Safety
    ///
    /// The caller's promise.
    #[inline(always)]
    unsafe fn admit<'a>(
        &self,
        start: *const u8,
        stride: usize,
        shape: Shape,
    ) -> Result<View<'a, u8>> {
        let layout = Layout::new(shape.width, shape.height)
            .with_channels(shape.channels)
            .with_stride(stride);
        let span = Span::new(start, layout.required_len()?)?;
        apart(&self.addresses, &span.addresses())?;
        // SAFETY: it is apart from all that the detector writes.
        Ok(View::new(unsafe { span.slice() }, layout)?)
    }

    fn rows(&self, height: usize) -> Shape {
        let config = self.detector.config();
        Shape {
            width: config.width(),
            height,
            channels: config.format().channels(),
        }
    }
}

export!(["detector_push_rows"] fn(handle: *mut Handle, rows: *const u8, stride: usize, count: usize) {
    let handle = open(handle)?;
    let rows = handle.admit(rows, stride, handle.rows(count))?;
    Ok(handle.detector.push_rows(&rows)?)
});

export!(["detector_finish"] fn(handle: *mut Handle, list: *mut Region, capacity: usize, found: *mut Found) {
    let Handle { detector, addresses } = open(handle)?;
    fill_list((list, capacity), found, core::slice::from_ref(addresses), |list| Ok(detector.finish(list)?))
});

export!(["detector_detect"] fn(
    handle: *mut Handle, frame: *const u8, stride: usize, list: *mut Region, capacity: usize,
    found: *mut Found,
) {
    let handle = open(handle)?;
    let shape = handle.rows(handle.detector.config().height());
    let used = [handle.addresses.clone(), Image::new(frame, stride, shape)?.addresses()];
    let frame = handle.admit(frame, stride, shape)?;
    fill_list((list, capacity), found, &used, |list| Ok(handle.detector.detect(&frame, list)?))
});

export!(["detector_set_zones"] fn(handle: *mut Handle, zones: *const u8, stride: usize, shape: Shape) {
    let handle = open(handle)?;
    let zones = handle.admit(zones, stride, shape.mask())?;
    Ok(handle.detector.set_zones(&zones)?)
});

macro_rules! export_changes {
    ($($name:ident($($value:ident: $type:ty => $argument:expr)?);)*) => {$(
        export!(["detector_", stringify!($name)] fn(handle: *mut Handle $(, $value: $type)?) {
            open(handle)?.detector.$name($($argument)?);
            Ok(())
        });
    )*};
}
export_changes! {
    set_threshold(threshold: u8 => threshold);
    set_learning_rate(rate: u16 => Rate::from_bits(rate));
    set_min_area(min_area: usize => min_area);
    set_min_frames(min_frames: u8 => min_frames);
    clear_zones();
    discard_rows();
    reset();
}

export!(["detector_missing_rows"] fn(handle: *const Handle) -> usize {
    // SAFETY: the caller's promise.
    unsafe { open(handle) }.map_or(0, |handle| handle.detector.missing_rows())
});

export!(["detector_restarted"] fn(handle: *const Handle) -> bool {
    // SAFETY: the caller's promise.
    unsafe { open(handle) }.is_ok_and(|handle| handle.detector.restarted())
});

export!(["detector_mask"] fn(handle: *const Handle, mask: *mut *const u8, shape: *mut Shape) {
    let (cells, mask, shape) = (open(handle)?.detector.mask(), single(mask)?, single(shape)?);
    let (width, height) = (cells.layout().width(), cells.layout().height());
    // The pointer is for every row, not only the first.
    let start = cells.row(0).map_or(ptr::null(), |row| handle.cast::<u8>().with_addr(row.as_ptr().addr()));
    mask.write(start);
    shape.write(Shape { width, height, channels: 1 });
    Ok(())
});
