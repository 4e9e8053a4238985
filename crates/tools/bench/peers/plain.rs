//! The loops that a Rust programmer would write, left to the compiler to vectorise.

#[path = "../src/job.rs"]
mod job;

use std::ffi::{CStr, c_char};

use job::{Contender, Job, map_u64, pixels, pixels_mut};

fn rows<'a, T>(job: &Job, image: &'a [T]) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
    let Job {
        width,
        height,
        stride,
        ..
    } = *job;
    (0..height).map(move |y| &image[y * stride..][..width])
}

#[inline(always)]
fn each<A: Copy, B: Copy, O>(
    job: &Job,
    a: &[A],
    b: &[B],
    out: &mut [O],
    step: impl Fn(A, B, &mut O),
) -> u64 {
    for (y, (a, b)) in rows(job, a).zip(rows(job, b)).enumerate() {
        for ((out, &a), &b) in out[y * job.stride..][..job.width].iter_mut().zip(a).zip(b) {
            step(a, b, out);
        }
    }
    0
}

/// A contender that runs `$body` on the job's inputs, read as `$type`.
macro_rules! contender {
    ($type:ty, |$job:ident, $a:ident, $b:ident, $out:pat_param| $body:expr) => {{
        unsafe extern "C" fn run($job: &Job) -> u64 {
            // SAFETY: a contender is called with valid images of the type in its name.
            let ($a, $b, $out): (&[$type], &[$type], &mut [$type]) = unsafe {
                (
                    pixels($job, $job.a),
                    pixels($job, $job.b),
                    pixels_mut($job, $job.out),
                )
            };
            $body
        }
        run as Contender
    }};
}

macro_rules! lanes {
    ($type:ty, |$x:ident, $y:pat_param| $lane:expr) => {
        contender!($type, |job, a, b, out| each(
            job,
            a,
            b,
            out,
            |$x, $y, out| *out = ($lane) as $type
        ))
    };
}

macro_rules! lane_operations {
    ($name:expr, $type:ty) => {{
        const RANGE: (i32, i32) = (<$type>::MIN as i32, <$type>::MAX as i32);
        match $name {
            "wrapping_add" => lanes!($type, |a, b| a.wrapping_add(b)),
            "saturating_add" => lanes!($type, |a, b| a.saturating_add(b)),
            "average_round" => lanes!($type, |a, b| {
                let sum = i32::from(a) + i32::from(b);
                (sum + i32::from(sum >= 0)) >> 1
            }),
            "mul_high" => lanes!($type, |a, b| i32::from(a).wrapping_mul(i32::from(b))
                >> <$type>::BITS),
            "min" => lanes!($type, |a, b| a.min(b)),
            "abs_diff" => lanes!($type, |a, b| a.abs_diff(b)),
            "cmp_gt" => lanes!($type, |a, b| -i32::from(a > b)),
            "saturating_abs" => lanes!($type, |a, _| i32::from(a).abs().min(RANGE.1)),
            "sum_abs_diff" => contender!($type, |job, a, b, _| {
                let pairs = rows(job, a).zip(rows(job, b));
                pairs
                    .map(|(a, b)| {
                        a.iter()
                            .zip(b)
                            .map(|(&a, &b)| u64::from(a.abs_diff(b)))
                            .sum::<u64>()
                    })
                    .sum()
            }),
            "total_sum" => contender!($type, |_job, a, _b, _| total(a, a, |a, _| a.into())),
            "total_sum_squared_diff" => {
                contender!($type, |_job, a, b, _| total(a, b, |a, b| i64::from(
                    a.abs_diff(b)
                )
                .pow(2)))
            }
            "total_dot" => contender!($type, |_job, a, b, _| total(a, b, |a, b| i64::from(a)
                * i64::from(b))),
            "total_min_max" => contender!($type, |_job, a, _b, _| {
                let widest = (<$type>::MAX, <$type>::MIN);
                let (least, greatest) = a.iter().fold(widest, |(least, greatest), &a| {
                    (least.min(a), greatest.max(a))
                });
                ((i64::from(greatest) << 16) + i64::from(least)) as u64
            }),
            _ => return None,
        }
    }};
}

/// Terms of bytes are added in 32 bits, a piece at a time, which is what vectorises well.
#[inline(always)]
fn total<T: Copy>(a: &[T], b: &[T], term: impl Fn(T, T) -> i64) -> u64 {
    let piece = |(a, b): (&[T], &[T])| {
        let terms = a.iter().zip(b).map(|(&a, &b)| term(a, b));
        if size_of::<T>() == 1 {
            terms.map(|term| term as i32).sum::<i32>().into()
        } else {
            terms.sum::<i64>()
        }
    };
    a.chunks(1 << 14)
        .zip(b.chunks(1 << 14))
        .map(piece)
        .sum::<i64>() as u64
}

macro_rules! divisions {
    ($name:expr, $type:ty) => {
        match $name {
            "div_slice" => contender!($type, |job, a, b, out| {
                let divisor = job.value[0] as $type;
                each(job, a, b, out, |a, _, out| *out = a / divisor)
            }),
            "div_each" => lanes!($type, |a, b| a / b),
            _ => return None,
        }
    };
}

unsafe extern "C" fn divide_u64<const WHICH: usize>(job: &Job) -> u64 {
    let divisor = u64::from(job.value[WHICH]);
    // SAFETY: a contender is called with valid images of the type in its name.
    unsafe { map_u64(job, |a, _| a / divisor) }
}

/// `T` is the pixel as a programmer would type it.
unsafe extern "C" fn fill<T: Copy>(job: &Job) -> u64 {
    // SAFETY: a contender is called with valid images, and a value of up to 32 bytes.
    let (mask, out, value) = unsafe {
        (
            pixels::<u8>(job, job.mask),
            pixels_mut(job, job.out),
            job.value.as_ptr().cast::<T>().read_unaligned(),
        )
    };
    each(job, mask, mask, out, |selected, _, out| {
        if selected != 0 {
            *out = value;
        }
    })
}

/// The block's size is known to the compiler here, as it is in a video encoder.
fn fixed_block(job: &Job, a: &[u8], b: &[u8]) -> u64 {
    let row = |y: usize| {
        let pairs = a[y * job.stride..][..16]
            .iter()
            .zip(&b[y * job.stride..][..16]);
        pairs.map(|(&a, &b)| u32::from(a.abs_diff(b))).sum::<u32>()
    };
    (0..16).map(row).sum::<u32>().into()
}

/// The contender called `name`, such as `abs_diff u8`, if there is one.
///
/// # Safety
///
/// `name` must be a C string.
#[unsafe(no_mangle)]
#[allow(clippy::unnecessary_cast, reason = "one macro serves every type")]
pub unsafe extern "C" fn find(name: *const c_char) -> Option<Contender> {
    // SAFETY: passed on from the caller.
    let name = unsafe { CStr::from_ptr(name) }.to_str().ok()?;
    Some(match name.split_once(' ')? {
        ("fixed_block", "u8") => contender!(u8, |job, a, b, _| fixed_block(job, a, b)),
        ("kernel_blocks", "u8") => contender!(u8, |job, a, b, _| {
            let mut least = u64::MAX;
            for y in 0..=job.height - 16 {
                for x in 0..=job.width - 16 {
                    least = least.min(fixed_block(job, a, &b[y * job.stride + x..]));
                }
            }
            least
        }),
        ("kernel_map" | "kernel_unmarked_map" | "kernel_called_map", "u8") => lanes!(u8, |a, b| {
            let mean = ((u16::from(a) + u16::from(b) + 1) >> 1) as u8;
            a.abs_diff(b).saturating_sub(24).max(mean).saturating_add(b)
        }),
        ("total_dot", "u8i8") => contender!(u8, |_job, a, b, _| total(a, b, |a, b| i64::from(a)
            * i64::from(b as i8))),
        ("fill", "1") => fill::<u8>,
        ("fill", "2") => fill::<u16>,
        ("fill", "3") => fill::<[u8; 3]>,
        ("fill", "4") => fill::<u32>,
        ("fill", "6") => fill::<[u16; 3]>,
        ("fill", "8") => fill::<u64>,
        ("fill", "12") => fill::<[u32; 3]>,
        ("fill", "16") => fill::<[u32; 4]>,
        ("fill", "24") => fill::<[u64; 3]>,
        ("fill", "32") => fill::<[u64; 4]>,
        (name, "u8") => lane_operations!(name, u8),
        (name, "i8") => lane_operations!(name, i8),
        (name, "u16") => lane_operations!(name, u16),
        (name, "i16") => lane_operations!(name, i16),
        (name, "u32") => divisions!(name, u32),
        (name, "i32") => divisions!(name, i32),
        ("div_by_7", "u64") => divide_u64::<0>,
        ("div_by_million", "u64") => divide_u64::<1>,
        _ => return None,
    })
}
