//! The conformance suite that every target runs unchanged, with no allocator and no operating
//! system.
//!
//! A guest is one call of [`run`], with a way to read the encoded vectors and a way to write the
//! encoded results. It needs about 10 KB of stack on a microcontroller, and 45 KB on x86.
//!
//! ```
//! use bytelane_suite::{Op, Sign, Vector, WordVector, wire};
//!
//! let vector = Vector::Word(WordVector {
//!     op: Op::Divide(Sign::Unsigned),
//!     operands: [100, 7, 0],
//!     expected: [Some(14), Some(2)],
//! });
//! let mut buffer = [0; wire::MAX_FRAME];
//! let vectors = [wire::MAGIC, wire::frame(&vector, &mut buffer)].concat();
//!
//! let mut results = Vec::<u8>::new();
//! let report = bytelane_suite::run(wire::reader(&vectors), |bytes| results.extend(bytes))?;
//! assert_eq!((report.passed, report.failed), (1, 0));
//! # Ok::<(), wire::Malformed>(())
//! ```

#![no_std]
#![cfg_attr(not(feature = "run"), allow(unused))]

mod checks;
mod report;
mod shot;
mod vector;
pub mod wire;

use bytelane::Backend;

pub use report::{Event, Mismatch, Part, Path, Report};
pub use shot::Shot;
pub use vector::*;

use checks::Scratch;
use wire::Malformed;

/// Checks every vector that `read` supplies, and hands each encoded [`Event`] to `write`.
///
/// `read` fills as much of its buffer as it likes and returns how much, with 0 for the end.
#[cfg(feature = "run")]
pub fn run(
    mut read: impl FnMut(&mut [u8]) -> usize,
    mut write: impl FnMut(&[u8]),
) -> Result<Report, Malformed> {
    run_stream(&mut read, &mut write)
}

fn run_stream(
    read: &mut dyn FnMut(&mut [u8]) -> usize,
    write: &mut dyn FnMut(&[u8]),
) -> Result<Report, Malformed> {
    let mut emit = |event: Event| write(wire::frame(&event, &mut [0; Event::MAX_FRAME]));
    let mut report = Report::default();
    for backend in Backend::available() {
        report
            .backends
            .push(backend)
            .expect("room for every back end");
        emit(Event::Backend(backend.name()));
    }

    let mut scratch = Scratch::EMPTY;
    let mut frame = [0; wire::MAX_FRAME];
    wire::read_magic(read)?;
    while let Some(vector) = wire::read_vector(read, &mut frame)? {
        let mut first = None;
        if vector.has_scalar_path()
            && let Err(mismatch) = checks::scalar(&vector)
        {
            emit(Event::Mismatch(Path::Scalar, mismatch));
            first = Some(mismatch);
        }
        if vector.has_bulk_path() {
            for (index, &backend) in (0..).zip(&report.backends) {
                if let Err(mismatch) = checks::bulk(&vector, backend, &mut scratch) {
                    emit(Event::Mismatch(Path::Backend(index), mismatch));
                    first.get_or_insert(mismatch);
                }
            }
        }
        report.record(first);
        emit(Event::Checked);
    }
    emit(Event::End);
    Ok(report)
}
