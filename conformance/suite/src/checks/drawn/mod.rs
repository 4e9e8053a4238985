//! Operations on whole registers and slices. Their results depend on the back end's width, so a
//! vector gives only a seed, and the reference works out the answer on the target itself.

mod registers;
mod slices;

use bytelane::Backend;
use bytelane::warp::Element;
use bytelane_catalog::Drawn;
use bytelane_reference::Lane;
use bytelane_reference::registers::{Operands, eval};
use heapless::Vec;

use super::scratch::{Choices, WIDEST};
use super::{Checked, same};
use crate::{Part, WordVector};

/// The bytes of the largest register, which is that of `warp32`.
const REGISTER: usize = 128;
/// The bytes of each operand: a register, or a slice of a block and a tail.
const BYTES: usize = if WIDEST <= 16 { REGISTER } else { 8 * WIDEST };

type Numbers = Vec<
    i64,
    {
        if BYTES < 2 * REGISTER {
            2 * REGISTER
        } else {
            BYTES
        }
    },
>;

/// What an operation is given.
struct Drawing {
    name: &'static str,
    words: [[u32; BYTES / 4]; 3],
    scalar: u32,
    /// Whether to run on `warp32`, and not on the processor's own registers.
    has_32_threads: bool,
}

impl Drawing {
    /// Most bytes are edges. The seed's lowest digit may also ask for an `a` that is nearly all
    /// zeros or all ones, or for a `b` that mostly equals it.
    fn new(name: &'static str, vector: &WordVector) -> Self {
        let ([seed, scalar, _], mut choices) = (vector.operands, Choices::new(vector));
        let mut words = [[0u32; BYTES / 4]; 3];
        let [a, b, c] = words.each_mut().map(bytemuck::bytes_of_mut);
        for i in 0..BYTES {
            let is_usual = choices.below(2 * WIDEST) > 0;
            let mut byte = || {
                [
                    0,
                    0,
                    1,
                    0x7F,
                    0x80,
                    0x80,
                    0xFF,
                    0xFF,
                    choices.below(256) as u8,
                ][choices.below(12).min(8)]
            };
            (a[i], b[i], c[i]) = (byte(), byte(), byte());
            match seed % 16 {
                1 if is_usual => a[i] = 0,
                2 if is_usual => a[i] = 0xFF,
                3 if is_usual => b[i] = a[i],
                4 => (a[i], b[i]) = (0x80, 0x80),
                _ => {}
            }
        }
        Self {
            name,
            words,
            scalar,
            has_32_threads: false,
        }
    }

    fn lanes<T: Element>(&self, operand: usize) -> &[T] {
        bytemuck::cast_slice(&self.words[operand])
    }

    /// The scalar's least significant bits.
    fn fill<T: Element>(&self) -> T {
        let scalar = [self.scalar];
        let lanes: &[T] = bytemuck::cast_slice(&scalar);
        lanes[if cfg!(target_endian = "big") {
            lanes.len() - 1
        } else {
            0
        }]
    }

    fn table(&self) -> [u8; 16] {
        core::array::from_fn(|i| self.lanes(2)[i])
    }

    /// All three operands or a part of them, for loads to read from.
    fn memory<T: Element>(&self) -> &[T] {
        let words = self.words.as_flattened();
        bytemuck::cast_slice(&words[..words.len() >> (self.table()[1] % 8)])
    }

    fn stride(&self) -> usize {
        usize::from(self.table()[0]) % (2 * self.scalar.min(64) as usize + 2)
    }

    /// The first `bytes` of an operand, as lanes of the type `lane`.
    fn numbers(&self, operand: usize, bytes: usize, lane: Lane) -> impl Iterator<Item = i64> {
        (0..bytes * 8 / lane.bits as usize).map(move |i| {
            lane.wrap(match lane.bits {
                8 => self.lanes::<u8>(operand)[i].into(),
                16 => self.lanes::<u16>(operand)[i].into(),
                _ => self.lanes::<u32>(operand)[i].into(),
            })
        })
    }
}

fn put<T: Copy + Into<i64>>(results: &mut Numbers, lanes: &[T]) {
    results.extend(lanes.iter().map(|&lane| lane.into()));
}

pub fn check(vector: &WordVector, index: u16, backend: Backend) -> Checked {
    let entry = bytelane_catalog::drawn().nth(index.into());
    let Drawn {
        on_registers,
        name,
        element,
    } = entry.expect("an operation of the catalog");
    let lane = Lane::new(
        element[1..].parse().expect("a width"),
        element.starts_with('i'),
    );
    let mut drawing = Drawing::new(name, vector);
    if matches!(name, "divide" | "remainder") {
        drawing.scalar = drawing.scalar.max(1);
    }

    compare(vector, &drawing, on_registers, lane, backend)?;
    drawing.has_32_threads = true;
    if on_registers && registers::runs_on_32_threads(name, lane) {
        compare(vector, &drawing, on_registers, lane, backend)?;
    }
    // The vector's own answer is the number of lanes that differ.
    vector.compare(name, [0, 0])
}

fn compare(
    vector: &WordVector,
    drawing: &Drawing,
    on_registers: bool,
    lane: Lane,
    backend: Backend,
) -> Checked {
    let (name, mut actual) = (drawing.name, Numbers::new());
    let bytes = if on_registers {
        registers::run(drawing, lane, backend, &mut actual)
    } else {
        let bytes = 2 * Choices::new(vector).below(BYTES / 2 + 1);
        slices::run(drawing, lane, bytes, backend, &mut actual);
        bytes
    };

    let [a, b, c] = [0, 1, 2]
        .map(|operand| Vec::<i64, BYTES>::from_iter(drawing.numbers(operand, bytes, lane)));
    let register = bytes.min(REGISTER);
    let twice = Lane::new((2 * lane.bits).min(32), false);
    let wide = [0, 1].map(|operand| drawing.numbers(operand, register, twice));
    let operands = Operands {
        lanes: [&a, &b, &c],
        wide: &Vec::<i64, REGISTER>::from_iter(wide.into_iter().flatten()),
        sums: &Vec::<i64, { REGISTER / 4 }>::from_iter(drawing.numbers(2, register, Lane::I32)),
        scalar: drawing.scalar,
        table: &drawing.table(),
        memory: (drawing.memory(), drawing.stride()),
    };
    let (mut count, mut verdict) = (0, Ok(()));
    eval(name, lane, &operands, &mut |expected| {
        if let (Ok(()), Some(actual)) = (verdict, actual.get(count)) {
            verdict = same(
                name,
                Part::Lane(count as u32),
                expected.cast_unsigned(),
                actual.cast_unsigned(),
            );
        }
        count += 1;
    });
    verdict?;
    same(name, Part::Total, count as u64, actual.len() as u64)
}
