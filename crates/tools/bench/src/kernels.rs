//! Users' kernels on `warp`, and the reductions, as contenders.

#[allow(dead_code, reason = "the example also has the slower forms")]
#[path = "../../../bytelane/examples/align/kernel.rs"]
mod align;
#[path = "../../../bytelane/examples/stereo/kernel.rs"]
mod stereo;

use bytelane::lanes::DotWith;
use bytelane::warp::{Floats, Register, Warp};
use bytelane::{Backend, Error, Lane, Layout, View, launch, unroll};
use bytemuck::{Pod, cast_slice};

use crate::job::{Job, pixels, pixels_mut};
use crate::quantized::{Q4, Q8, VALUES, scale};

/// A job's inputs and its destination.
///
/// # Safety
///
/// The job must be valid, with elements of these types. Each contender below needs the same.
unsafe fn operands<'a, A, B>(job: &Job) -> (&'a [A], &'a [B], &'a mut [A]) {
    // SAFETY: those are the job's three separate images.
    unsafe {
        (
            pixels(job, job.a),
            pixels(job, job.b),
            pixels_mut(job, job.out),
        )
    }
}

/// 256 subjects in `a`, and a query of 64 letters at the start of `b`.
pub unsafe fn align(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (letters, b, out) = unsafe { operands::<i16, i16>(job) };
    let (query, scores) = (b.first_chunk::<64>().expect("a query"), &mut out[..256]);
    launch!(backend, |w| align::all_threads(w, query, letters, scores));
    Ok(0)
}

/// The disparities of a band go to the start of `out`, whose rows are aligned.
pub unsafe fn stereo(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (base, other, out) = unsafe { operands::<u8, u8>(job) };
    let row = job.width - stereo::RANGE - stereo::PADDING;
    launch!(backend, |w| {
        for top in (0..job.height)
            .step_by(stereo::BLOCK_HEIGHT)
            .map(|y| y * job.stride)
        {
            let disparities =
                bytemuck::cast_slice_mut(&mut out[top..][..row / stereo::BLOCK_WIDTH * 4]);
            stereo::match_band(w, &base[top..], &other[top..], job.stride, disparities);
        }
    });
    Ok(0)
}

/// Two blocks' values side by side, which fill the widest register.
type Pair = [[u8; VALUES]; 2];

#[inline(always)]
fn values(blocks: &[Q8; 2]) -> Pair {
    let of = |block: &Q8| *block.last_chunk().expect("a block's values");
    [of(&blocks[0]), of(&blocks[1])]
}

/// The sum over all blocks of their scales times their products. `products` is given a pair of
/// each, and the byte of their values at which a register starts.
#[inline(always)]
fn scaled<W: Warp, const X: usize>(
    w: W,
    x: &[[[u8; X]; 2]],
    y: &[[Q8; 2]],
    products: impl Fn(&[[u8; X]; 2], Register<W, i8>, usize) -> Register<W, i32>,
) -> f32 {
    const IN_SECOND_BLOCK: [[u32; 8]; 2] = [[0; 8], [u32::MAX; 8]];
    let mut totals = Floats::splat(w, 0.0);
    for (x, y) in x.iter().zip(y) {
        let (b, mut both) = (values(y), Floats::splat(w, -0.0));
        let first = w.splat(scale(&x[0], &y[0]).to_bits());
        let second = w.splat(scale(&x[1], &y[1]).to_bits());
        unroll!(16 / w.lanes::<i32>(), |i| {
            let at = i * w.lanes::<i32>();
            let in_second = w.load(&IN_SECOND_BLOCK.as_flattened()[at..]);
            let scales = Floats::from_bits(in_second.select_bits(second, first));
            let sums = products(x, w.load(&cast_slice(&b)[4 * at..]), 4 * at);
            both += scales * sums.to_floats();
        });
        totals += both;
    }
    let mut lanes = [0.0; 16];
    totals.store(&mut lanes);
    lanes[..w.lanes::<i32>()].iter().sum()
}

#[inline(always)]
fn dot_q8<W: Warp>(w: W, x: &[[Q8; 2]], y: &[[Q8; 2]]) -> f32 {
    scaled(
        w,
        x,
        y,
        #[inline(always)]
        |x, b, at| {
            let a = w.load::<i8>(&cast_slice(&values(x))[at..]);
            w.splat(0).add_dot4(a, b)
        },
    )
}

#[inline(always)]
fn dot_q4<W: Warp>(w: W, x: &[[Q4; 2]], y: &[[Q8; 2]]) -> f32 {
    // Lifts the values that lie in the lower four bits to where the others are.
    const LIFTS: [[u16; 8]; 4] = [[16; 8], [1; 8], [16; 8], [1; 8]];
    scaled(
        w,
        x,
        y,
        #[inline(always)]
        |x, b, at| {
            let of = |block: &Q4| *block.last_chunk::<16>().expect("a block's values");
            let twice = [of(&x[0]), of(&x[0]), of(&x[1]), of(&x[1])];
            let packed = w.load(&twice.as_flattened()[at..]).reinterpret();
            let nibbles = packed.wrapping_mul(w.load(&LIFTS.as_flattened()[at / 2..])) >> 4;
            let values = (nibbles.reinterpret() & w.splat(15i8)).wrapping_sub(w.splat(8));
            w.splat(0).add_dot4(values, b)
        },
    )
}

pub unsafe fn q8_0(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (a, b, _) = unsafe { operands::<u8, u8>(job) };
    let (x, y) = (a.as_chunks().0.as_chunks().0, b.as_chunks().0.as_chunks().0);
    Ok(launch!(backend, |w| dot_q8(w, x, y)).to_bits().into())
}

pub unsafe fn q4_0(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (a, b, _) = unsafe { operands::<u8, u8>(job) };
    let (x, y) = (a.as_chunks().0.as_chunks().0, b.as_chunks().0.as_chunks().0);
    Ok(launch!(backend, |w| dot_q4(w, x, y)).to_bits().into())
}

/// The same formula in a helper with each attribute, to show what breaking the rule costs.
macro_rules! five_operations {
    ($($name:ident $(#[$attribute:meta])?;)*) => {$(
        pub unsafe fn $name(backend: Backend, job: &Job) -> Result<u64, Error> {
            $(#[$attribute])?
            fn formula<W: Warp>(a: Register<W, u8>, b: Register<W, u8>) -> Register<W, u8> {
                let excess = a.abs_diff(b).saturating_sub(a.warp().splat(24));
                excess.max(a.average_round(b)).saturating_add(b)
            }
            // SAFETY: a contender is called with valid images of the type in its name.
            let (a, b, out) = unsafe { operands::<u8, u8>(job) };
            launch!(backend, |w| w.map((a, b), out, |(a, b)| formula(a, b)))?;
            Ok(0)
        }
    )*};
}

five_operations! {
    five_operations #[inline(always)];
    five_operations_unmarked;
    five_operations_called #[inline(never)];
}

/// The least distance from the first 16x16 block of `a` to any in `b`.
pub unsafe fn block_search(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (a, b, _) = unsafe { operands::<u8, u8>(job) };
    launch!(backend, |w| {
        let layout = Layout::new(job.width, job.height).with_stride(job.stride);
        let (block, frame) = (
            View::new(a, layout)?.crop(0, 0, 16, 16)?,
            View::new(b, layout)?,
        );
        let mut least = u64::MAX;
        for y in 0..=job.height - 16 {
            for x in 0..=job.width - 16 {
                least = least.min(w.sum_abs_diff(&block, &frame.crop(x, y, 16, 16)?)?);
            }
        }
        Ok(least)
    })
}

pub unsafe fn dot<A: DotWith<B>, B: Lane>(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (a, b, _) = unsafe { operands::<A, B>(job) };
    backend.dot(a, b).map(i64::cast_unsigned)
}

pub unsafe fn sum<T: Lane<ExactSum: Pod>>(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    Ok(bytemuck::cast(
        backend.sum(unsafe { pixels::<T>(job, job.a) }),
    ))
}

/// The greatest times 2^16, plus the least.
pub unsafe fn min_max<T: Lane + Into<i64>>(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (least, greatest) = backend
        .min_max(unsafe { pixels::<T>(job, job.a) })
        .expect("some elements");
    Ok(((greatest.into() << 16) + least.into()).cast_unsigned())
}

pub unsafe fn sum_squared_diff<T: Lane>(backend: Backend, job: &Job) -> Result<u64, Error> {
    // SAFETY: a contender is called with valid images of the type in its name.
    let (a, b, _) = unsafe { operands::<T, T>(job) };
    backend.sum_squared_diff(a, b)
}
