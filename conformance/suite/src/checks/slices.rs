//! Spreads a word vector over slices, and runs the kernel that does the same as its function.

use bytelane::{AnyOperand, Backend, Error, InPlace, Lane, PerChannel};
use bytemuck::{cast_slice, cast_slice_mut};

use super::scratch::{Choices, Reach, Run, Scratch, variation};
use super::{Checked, same, wrong_refusal};
use crate::{Kernel, LaneType, Part, WordVector};

macro_rules! names {
    ($($name:ident($($operand:ident),+) -> $output:ident: $description:literal,)*) => {
        &[$(stringify!($name)),*]
    };
}

pub const LANE_NAMES: &[&str] = bytelane_catalog::lane_operations!(names);

/// An operation's two kernels. All other operands are chosen at run time, and so share the second.
type Functions<T> = (
    fn(Backend, [&[T]; 2], &mut [u8]) -> Result<(), Error>,
    fn(Backend, [AnyOperand<T>; 2], &mut [u8]) -> Result<(), Error>,
);

fn functions<T: Lane>(index: u8) -> Functions<T> {
    macro_rules! output {
        (Same) => {
            T
        };
        (Unsigned) => {
            T::Unsigned
        };
    }
    macro_rules! function {
        ($name:ident($($operand:ident),+) -> $output:ident) => {
            |backend, [$($operand,)+ ..], out| {
                backend.$name::<T>($($operand,)+ cast_slice_mut::<u8, output!($output)>(out))
            }
        };
    }
    macro_rules! functions {
        ($($name:ident $operands:tt -> $output:ident: $description:literal,)*) => {
            &[$((function!($name $operands -> $output), function!($name $operands -> $output))),*]
        };
    }
    let functions: &[Functions<T>] = bytelane_catalog::lane_operations!(functions);
    functions[usize::from(index)]
}

/// How the operands are given.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Slices,
    /// The same slices, as operands that are chosen at run time.
    Any,
    /// `a` is in the destination.
    InPlace,
    /// `b`'s lanes are the values of a pixel's channels.
    PerChannel,
}

pub fn check(
    vector: &WordVector,
    kernel: Kernel,
    backend: Backend,
    scratch: &mut Scratch,
) -> Checked {
    let check = match kernel.lane() {
        LaneType::U8 => check_as::<u8>,
        LaneType::I8 => check_as::<i8>,
        LaneType::U16 => check_as::<u16>,
        LaneType::I16 => check_as::<i16>,
    };
    let mut choices = Choices::new(vector);
    let other = [Form::InPlace, Form::PerChannel][choices.below(2)];
    let reach = [Reach::Short, Reach::Long][choices.below(2)];
    for (form, reach) in [
        (Form::Slices, Reach::Long),
        (Form::Slices, Reach::Short),
        (Form::Any, Reach::Long),
        (Form::Any, Reach::Short),
        (other, reach),
    ] {
        let size = kernel.lane().bytes();
        let has_whole_words = form == Form::PerChannel || matches!(kernel, Kernel::SumAbsDiff(_));
        let run = choices.run(reach, size, if has_whole_words { 4 } else { size });
        check(vector, kernel, backend, scratch, &run, form)?;
    }
    Ok(())
}

fn check_as<T: Lane>(
    vector: &WordVector,
    kernel: Kernel,
    backend: Backend,
    scratch: &mut Scratch,
    run: &Run,
    form: Form,
) -> Checked {
    let call = kernel.name();
    let ([a, b, _], expected) = (vector.operands, vector.expected[0].unwrap_or(0));
    // Rotating all three words by whole lanes gives another true vector.
    let lane_bits = if form == Form::PerChannel {
        0
    } else {
        8 * size_of::<T>()
    };
    let rotation = |variation: usize| (variation * lane_bits) as u32;
    run.prepare(
        scratch,
        [0, 1, 2, 3].map(|i| [a, b, expected].map(|word| word.rotate_left(rotation(i)))),
    );

    let a: &[T] = cast_slice(&scratch.a.0[run.a.clone()]);
    let b: &[T] = cast_slice(&scratch.b.0[run.b.clone()]);
    let channels = PerChannel(&b[..4 / size_of::<T>()]);
    let second: AnyOperand<T> = if form == Form::PerChannel {
        channels.into()
    } else {
        b.into()
    };
    let refused = |_| wrong_refusal(call, true);
    let Kernel::Map(index, _) = kernel else {
        let total = match form {
            Form::Slices => backend.sum_abs_diff(a, b),
            _ => backend.sum_abs_diff(a, second),
        };
        return same(
            call,
            Part::Total,
            u64::from(expected) * (run.a.len() / 4) as u64,
            total.map_err(refused)?,
        );
    };

    let out = &mut scratch.out.0[run.out.clone()];
    let (on_slices, on_any) = functions(index);
    match form {
        Form::Slices => on_slices(backend, [a, b], out),
        Form::InPlace => {
            out.copy_from_slice(cast_slice(a));
            on_any(backend, [InPlace.into(), second], out)
        }
        Form::Any | Form::PerChannel => on_any(backend, [a.into(), second], out),
    }
    .map_err(refused)?;
    run.verify(scratch, call, Part::Result, |k, word| {
        word.rotate_right(rotation(variation(k)))
    })
}
