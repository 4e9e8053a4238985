//! Checks a call's arguments against each other, and turns them into rows for a kernel.
//!
//! All of the kernels' safety rests on this file and on the views' own check. It is inlined, so
//! that a call on plain slices comes down to a comparison of their lengths.

use super::operand::{Tuple, Values};
use super::walk::{Input, Operands};
use super::{Extent, Repeats, Rows, each};
use crate::image::{Buffer, Shape};
use crate::isa::Isa;
use crate::lane::Element;
use crate::{Argument, Error};

/// Checks up to four of something, as straight-line code that stops at the first error.
macro_rules! for_each_of {
    ($count:ident, |$index:ident| $step:expr) => {
        for_each_of!($count, $index, $step, 0 1 2 3)
    };
    ($count:ident, $index:ident, $step:expr, $($n:literal)*) => {{
        const { assert!(1 <= $count && $count <= 4) };
        $(if const { $count > $n } {
            let $index = $n % $count;
            $step;
        })*
    }};
}

/// The most channels of a per-channel operand or a difference.
const MAX_CHANNELS: usize = 4;

pub const fn check_channels(channels: usize) -> Result<(), Error> {
    match channels {
        0 => Err(Error::NoChannels),
        1..=MAX_CHANNELS => Ok(()),
        found => Err(Error::TooManyChannels {
            found,
            limit: MAX_CHANNELS,
        }),
    }
}

/// The size in pixels that all arguments of a call must share.
pub struct Grid {
    width: usize,
    height: usize,
    /// Whether no argument so far has padding, so that all rows can run as one.
    contiguous: bool,
}

impl Grid {
    /// The size and channels of a view. For a slice, one row of `len` pixels whose channels the
    /// caller decides.
    #[inline(always)]
    pub fn of(shape: Shape, len: usize) -> (Self, Option<usize>) {
        let (width, height, channels) = match shape {
            Shape::Image(image) => (image.width, image.height, Some(image.channels)),
            Shape::Flat(_) => (len, 1, None),
        };
        (
            Self {
                width,
                height,
                contiguous: true,
            },
            channels,
        )
    }

    /// The rows of `buffer`, if it is an image of this size with `channels` elements of `T` a pixel.
    #[inline(always)]
    pub fn rows<T>(
        &mut self,
        buffer: Buffer,
        channels: usize,
        argument: Argument,
    ) -> Result<Rows, Error> {
        let stride = (buffer.shape).stride_at([self.width, self.height, channels], argument)?;
        self.contiguous &= stride == self.width * channels;
        // This can wrap only if there is no second row to reach.
        Ok(Rows {
            start: buffer.start,
            stride: stride.wrapping_mul(size_of::<T>()),
        })
    }

    /// The work to do, at `units` a pixel. An argument with that many bytes a pixel must have
    /// passed [`rows`](Self::rows), which shows that nothing here overflows.
    #[inline(always)]
    pub fn extent(&self, units: usize) -> Extent {
        if self.width == 0 || self.height == 0 {
            Extent {
                width: 0,
                height: 0,
            }
        } else if self.contiguous {
            Extent {
                width: self.width * units * self.height,
                height: 1,
            }
        } else {
            Extent {
                width: self.width * units,
                height: self.height,
            }
        }
    }
}

/// What errors call the inputs of an element-wise operation.
pub const INPUTS: [Argument; 4] = [
    Argument::First,
    Argument::Second,
    Argument::Third,
    Argument::Fourth,
];

/// Lines up an element-wise operation. `outputs` have elements of the size of `T`, and the first is
/// what `InPlace` stands for. The result points into `repeats`.
#[inline(always)]
pub fn mapping<T: Element, A: Tuple<T, N>, const N: usize, const M: usize>(
    inputs: [Values<'_, T>; N],
    names: [Argument; 4],
    outputs: [Buffer; M],
    repeats: &mut [Repeats; N],
) -> Result<Operands<N, M>, Error> {
    if const { A::KINDS_ARE_KNOWN } {
        line_up(inputs, names, outputs, repeats)
    } else {
        line_up_any(inputs, names, outputs, repeats)
    }
}

/// Lines up a reduction. The first slice or view sets its size, and is what `InPlace` stands for.
#[inline(always)]
pub fn reducing<T: Element, A: Tuple<T, N>, const N: usize>(
    inputs: [Values<'_, T>; N],
    repeats: &mut [Repeats; N],
) -> Result<Operands<N, 0>, Error> {
    let mut first = Buffer {
        start: core::ptr::dangling_mut::<T>().cast(),
        shape: Shape::Flat(0),
    };
    for_each_of!(N, |i| if let Values::Each(buffer) = inputs[N - 1 - i] {
        first = buffer;
    });
    Ok(mapping::<T, A, N, 1>(inputs, INPUTS, [first], repeats)?.without_outputs())
}

/// All of one buffer, which cannot disagree with itself.
#[inline(always)]
pub fn whole<T>(Buffer { start, shape }: Buffer) -> Operands<1, 0> {
    let (mut grid, channels) = Grid::of(shape, shape.flat_len());
    let mut stride = 0;
    if let Shape::Image(image) = shape {
        grid.contiguous = image.stride == image.width * image.channels;
        stride = image.stride.wrapping_mul(size_of::<T>());
    }
    Operands {
        inputs: [Input::new(Rows { start, stride })],
        outputs: [],
        extent: grid.extent(channels.unwrap_or(1).wrapping_mul(size_of::<T>())),
    }
}

/// The inputs that are scalars by their type, taken out of a plan to stay in registers.
pub struct Scalars<const N: usize>(pub [Option<u32>; N]);

impl<const N: usize> Scalars<N> {
    /// Each leaves `InPlace`, which passes the same checks and needs no buffer of repeats.
    #[inline(always)]
    pub fn take<T, A: Tuple<T, N>>(values: &mut [Values<'_, T>; N]) -> Self {
        let mut words = [None; N];
        for_each_of!(
            N,
            |i| if let (true, &Values::Scalar(word)) = (A::SCALARS[i], &values[i]) {
                (words[i], values[i]) = (Some(word), Values::InPlace);
            }
        );
        Self(words)
    }

    /// Puts them back among what the loop has loaded.
    #[inline(always)]
    pub fn among<I: Isa>(&self, isa: I, loaded: [I::V; N]) -> [I::V; N] {
        each(
            #[inline(always)]
            |i| match self.0[i] {
                Some(word) => isa.splat(word),
                None => loaded[i],
            },
        )
    }
}

/// Refuses more than `limit` elements.
#[inline(always)]
pub fn check_count<T>(extent: Extent, limit: u64) -> Result<(), Error> {
    let found = extent.width / size_of::<T>() * extent.height;
    match usize::try_from(limit) {
        Ok(limit) if found > limit => Err(Error::TooManyElements { found, limit }),
        _ => Ok(()),
    }
}

/// With kinds chosen at run time nothing folds away, so all such calls share one copy.
#[cfg_attr(target_os = "none", inline(always))]
#[cfg_attr(not(target_os = "none"), inline(never))]
fn line_up_any<T: Element, const N: usize, const M: usize>(
    inputs: [Values<'_, T>; N],
    names: [Argument; 4],
    outputs: [Buffer; M],
    repeats: &mut [Repeats; N],
) -> Result<Operands<N, M>, Error> {
    line_up(inputs, names, outputs, repeats)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn line_up<T: Element, const N: usize, const M: usize>(
    inputs: [Values<'_, T>; N],
    names: [Argument; 4],
    outputs: [Buffer; M],
    repeats: &mut [Repeats; N],
) -> Result<Operands<N, M>, Error> {
    // The inputs set the size, so that a destination is blamed when it alone differs.
    let shape_of = |i: usize| match inputs[i] {
        Values::Each(buffer) => buffer.shape,
        _ => outputs[0].shape,
    };
    let mut leading = shape_of(0);
    for_each_of!(N, |i| leading = leading.or(shape_of(i)));
    for_each_of!(M, |i| leading = leading.or(outputs[i].shape));
    let (mut grid, image_channels) = Grid::of(leading, leading.flat_len());
    let channels = image_channels.unwrap_or(1);

    let (mut own_rows, mut rows) = (
        [None; N],
        [Rows {
            start: outputs[0].start,
            stride: 0,
        }; M],
    );
    for_each_of!(N, |i| own_rows[i] =
        check(inputs[i], &mut grid, image_channels, names[i])?);
    for_each_of!(M, |i| rows[i] =
        grid.rows::<T>(outputs[i], channels, Argument::Destination)?);
    let extent = grid.extent(channels.wrapping_mul(size_of::<T>()));
    let inputs = each(
        #[inline(always)]
        |i| {
            input(
                inputs[i],
                own_rows[i].unwrap_or(rows[0]),
                extent,
                &mut repeats[i],
            )
        },
    );
    Ok(Operands {
        inputs,
        outputs: rows,
        extent,
    })
}

/// Checks an operand, and gives its rows if it has its own.
#[inline(always)]
fn check<T>(
    values: Values<'_, T>,
    grid: &mut Grid,
    channels: Option<usize>,
    argument: Argument,
) -> Result<Option<Rows>, Error> {
    match values {
        Values::Each(buffer) => grid
            .rows::<T>(buffer, channels.unwrap_or(1), argument)
            .map(Some),
        Values::Scalar(_) | Values::InPlace => Ok(None),
        Values::PerChannel(values) => {
            let found = values.len();
            check_channels(found)?;
            match channels {
                Some(expected) if found != expected => Err(Error::Channels {
                    argument,
                    expected,
                    found,
                }),
                None if !grid.width.is_multiple_of(found) => Err(Error::PartialPixel {
                    len: grid.width,
                    channels: found,
                }),
                _ => Ok(None),
            }
        }
    }
}

/// `rows` are the operand's own, or else the destination's.
#[inline(always)]
fn input<T: Element>(
    values: Values<'_, T>,
    rows: Rows,
    extent: Extent,
    repeats: &mut Repeats,
) -> Input {
    match values {
        Values::Each(_) | Values::InPlace => Input::new(rows),
        Values::Scalar(value) => repeats.of_scalar(value, rows, extent),
        Values::PerChannel(values) => repeats.of_pixel(values, rows, extent),
    }
}
