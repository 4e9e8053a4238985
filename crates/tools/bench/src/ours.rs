//! bytelane as a contender, through its public API and with its argument checks.

use bytelane::div::{Divisor, Integer};
use bytelane::{Backend, Error, Lane, Layout, View, ViewMut};
use bytemuck::Pod;

use crate::job::{Job, map_u64, pixels, pixels_mut};

/// Like a `Contender`, with the back end to use.
pub type Ours = unsafe fn(Backend, &Job) -> Result<u64, Error>;

/// Every division by one divisor is by this, which needs the longest of libdivide's methods.
pub const DIVISOR: u32 = 7;
/// 64-bit division is also by this, which takes the shortest.
pub const SECOND_DIVISOR: u32 = 1_000_000;

fn layout(job: &Job, channels: usize) -> Layout {
    Layout::new(job.width, job.height)
        .with_channels(channels)
        .with_stride(job.stride * channels)
}

/// Runs `$call` on plain slices if the job is one row, and on views if not.
macro_rules! on_images {
    ($job:ident, $type:ty, |$a:ident, $b:ident, $out:ident| $call:expr) => {{
        // SAFETY: a contender is called with valid images of the type in its name.
        let ($a, $b, $out) = unsafe {
            (
                pixels::<$type>($job, $job.a),
                pixels::<$type>($job, $job.b),
                pixels_mut($job, $job.out),
            )
        };
        if $job.height == 1 {
            $call
        } else {
            let layout = layout($job, 1);
            let ($a, $b, $out) = (
                &View::new($a, layout)?,
                &View::new($b, layout)?,
                &mut ViewMut::new($out, layout)?,
            );
            $call
        }
    }};
}

/// A fixed sample, with each kind of formula. The others differ from these only in an instruction.
pub fn lane_operations<T: Lane>() -> Vec<(&'static str, Ours)> {
    macro_rules! table {
        ($($name:ident($($operand:ident),+))*) => {
            vec![$((stringify!($name), |backend, job| table!(backend.$name(job), $($operand),+).map(|()| 0))),*]
        };
        ($backend:ident.$name:ident($job:ident), $first:ident) => {
            on_images!($job, T, |a, _b, out| $backend.$name(a, out))
        };
        ($backend:ident.$name:ident($job:ident), $first:ident, $second:ident) => {
            on_images!($job, T, |a, b, out| $backend.$name(a, b, out))
        };
    }
    table! {
        wrapping_add(a, b) saturating_add(a, b) abs_diff(a, b) average_round(a, b)
        min(a, b) cmp_gt(a, b) mul_high(a, b) saturating_abs(a)
    }
}

pub unsafe fn sum_abs_diff<T: Lane>(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (a, b) = unsafe { (pixels::<T>(job, job.a), pixels::<T>(job, job.b)) };
    if job.height == 1 {
        return backend.sum_abs_diff(a, b);
    }
    backend.sum_abs_diff(
        &View::new(a, layout(job, 1))?,
        &View::new(b, layout(job, 1))?,
    )
}

pub unsafe fn xor_in_place(backend: Backend, job: &Job) -> Result<u64, Error> {
    on_images!(job, u8, |a, _b, out| backend.xor_assign(out, a)).map(|()| 0)
}

/// Fills pixels of `N` elements.
pub unsafe fn fill<T: Pod, const N: usize>(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (mask, out) = unsafe {
        (
            pixels::<u8>(job, job.mask),
            pixels_mut::<[T; N]>(job, job.out).as_flattened_mut(),
        )
    };
    let value = &bytemuck::cast_slice(&job.value)[..N];
    if job.height == 1 {
        backend.fill(out, mask, value)?;
    } else {
        backend.fill(
            &mut ViewMut::new(out, layout(job, N))?,
            &View::new(mask, layout(job, 1))?,
            value,
        )?;
    }
    Ok(0)
}

/// Finds the pixels of `N` bytes that differ between `a` and `out`, and paints them red.
pub unsafe fn motion<const N: usize>(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (before, after, mask) = unsafe {
        (
            pixels::<[u8; N]>(job, job.a).as_flattened(),
            pixels_mut::<[u8; N]>(job, job.out).as_flattened_mut(),
            pixels_mut::<u8>(job, job.mask),
        )
    };
    let count = backend.diff(before, after, &[job.value[0] as u8; N], mask)?;
    backend.fill(after, mask, &[255, 0, 0, 255][..N])?;
    Ok(count as u64)
}

pub unsafe fn div_slice_u32(backend: Backend, job: &Job) -> Result<u64, Error> {
    let divisor = const { Divisor::<u32>::new(DIVISOR).unwrap() };
    on_images!(job, u32, |a, _b, out| backend.div_slice(divisor, a, out)).map(|()| 0)
}

pub unsafe fn div_slice_i32(backend: Backend, job: &Job) -> Result<u64, Error> {
    let divisor = const { Divisor::<i32>::new(DIVISOR.cast_signed()).unwrap() };
    on_images!(job, i32, |a, _b, out| backend.div_slice(divisor, a, out)).map(|()| 0)
}

pub unsafe fn div_each<T: Integer>(backend: Backend, job: &Job) -> Result<u64, Error> {
    on_images!(job, T, |a, b, out| backend.div_each(a, b, out)).map(|()| 0)
}

/// Like the peers, it learns the divisor only at run time.
pub unsafe fn div_u64<const WHICH: usize>(_: Backend, job: &Job) -> Result<u64, Error> {
    let divisor = Divisor::<u64>::new(job.value[WHICH].into()).expect("it is not zero");
    // SAFETY: a contender is called with valid images of the type in its name.
    Ok(unsafe { map_u64(job, |a, _| a / divisor) })
}

pub unsafe fn prepare_and_div_u64(_: Backend, job: &Job) -> Result<u64, Error> {
    let divide = |a, b| a / Divisor::<u64>::new(b).expect("it is not zero");
    // SAFETY: a contender is called with valid images of the type in its name.
    Ok(unsafe { map_u64(job, divide) })
}
