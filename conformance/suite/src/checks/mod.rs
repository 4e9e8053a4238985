//! Puts one vector through every function of the core that should give its answer.

mod detector;
mod division;
mod division64;
mod drawn;
mod images;
mod paint;
mod scratch;
mod slices;
mod steps;
mod words;

use bytelane::Backend;

pub use scratch::Scratch;
pub use slices::LANE_NAMES;
pub use words::is_on_registers;

use crate::{Mismatch, Op, Part, Vector};

type Checked = Result<(), Mismatch<'static>>;

pub fn same(call: &str, part: Part, expected: u64, actual: u64) -> Result<(), Mismatch<'_>> {
    if expected == actual {
        return Ok(());
    }
    Err(Mismatch {
        call,
        part,
        expected,
        actual,
    })
}

/// The mismatch for a call that was refused when it should not have been, or the reverse.
fn wrong_refusal(call: &'static str, was_refused: bool) -> Mismatch<'static> {
    Mismatch {
        call,
        part: Part::Refusal,
        expected: u64::from(!was_refused),
        actual: u64::from(was_refused),
    }
}

pub fn scalar(vector: &Vector) -> Checked {
    match vector {
        Vector::Word(word) => words::check(word),
        Vector::Image(_) => Ok(()),
        Vector::Divide64(division) => division64::check(division),
    }
}

pub fn bulk(vector: &Vector, backend: Backend, scratch: &mut Scratch) -> Checked {
    match vector {
        Vector::Word(word) => match (word.op, word.op.kernel()) {
            (Op::Divide(sign), _) => division::check_slices(word, sign, backend, scratch),
            (Op::Drawn(index), _) => drawn::check(word, index, backend),
            (Op::Word(..) | Op::Lop3(_), kernel) => {
                words::check_on_registers(word, backend)?;
                kernel.map_or(Ok(()), |kernel| {
                    slices::check(word, kernel, backend, scratch)
                })
            }
            (_, Some(kernel)) => slices::check(word, kernel, backend, scratch),
            (_, None) => Ok(()),
        },
        Vector::Image(image) => images::check(image, backend, scratch),
        Vector::Divide64(_) => Ok(()),
    }
}
