//! Every method of division.

use core::hint::black_box;

use bytelane::div::{self, Divisor, Integer};
use bytelane::{AnyOperand, Backend, InPlace, Operand};
use bytemuck::{cast_slice, cast_slice_mut};

use super::scratch::{Choices, Reach, Scratch};
use super::{Checked, wrong_refusal};
use crate::{Part, Sign, WordVector};

/// The quotient and the remainder, or `None` for a refusal.
type Method = fn(u32, u32) -> Option<[u32; 2]>;

fn unsigned((quotient, remainder): (u32, u32)) -> [u32; 2] {
    [quotient, remainder]
}

fn signed((quotient, remainder): (i32, i32)) -> [u32; 2] {
    [quotient as u32, remainder as u32]
}

/// The language's own operators come last, since with the `aeabi` feature they are ours too.
const UNSIGNED: [(&str, Method); 4] = [
    ("div_rem_u32", |a, b| div::div_rem_u32(a, b).map(unsigned)),
    ("Divisor::div_rem", |a, b| {
        Divisor::<u32>::new(b).map(|b| unsigned(b.div_rem(a)))
    }),
    ("Divisor's / and %", |a, b| {
        Divisor::<u32>::new(b).map(|b| [a / b, a % b])
    }),
    ("u32's / and %", |a, b| {
        (b != 0).then(|| [a / b, black_box(a) % b])
    }),
];

const SIGNED: [(&str, Method); 4] = [
    ("div_rem_i32", |a, b| {
        div::div_rem_i32(a as i32, b as i32).map(signed)
    }),
    ("Divisor::div_rem", |a, b| {
        Divisor::<i32>::new(b as i32).map(|b| signed(b.div_rem(a as i32)))
    }),
    ("Divisor's / and %", |a, b| {
        Divisor::<i32>::new(b as i32).map(|b| signed((a as i32 / b, a as i32 % b)))
    }),
    ("i32's / and %", |a, b| {
        let (a, b) = (a as i32, b as i32);
        (b != 0).then(|| signed((a.wrapping_div(b), black_box(a).wrapping_rem(b))))
    }),
];

pub fn check_words(vector: &WordVector, sign: Sign) -> Checked {
    let [a, b, _] = vector.operands;
    for (call, method) in if sign == Sign::Signed {
        SIGNED
    } else {
        UNSIGNED
    } {
        match (method(a, b), vector.expects_refusal()) {
            (Some(actual), false) => vector.compare(call, actual)?,
            (None, true) => {}
            (actual, _) => return Err(wrong_refusal(call, actual.is_none())),
        }
    }
    check_gk110(vector, sign)
}

pub fn check_gk110(vector: &WordVector, sign: Sign) -> Checked {
    let [a, b, _] = vector.operands;
    let (call, actual) = match sign {
        Sign::Unsigned => ("gk110_u32", unsigned(div::gk110_u32(a, b))),
        Sign::Signed => ("gk110_i32", signed(div::gk110_i32(a as i32, b as i32))),
    };
    vector.compare(call, actual)
}

#[derive(Clone, Copy, PartialEq)]
enum Function {
    DivEach,
    RemEach,
    DivSlice,
    RemSlice,
}

/// Takes `a` (or nothing, to work in place), `b` and the destination. `None` is a refusal.
fn call_as<T: Integer>(
    prepare: fn(T) -> Option<Divisor<T>>,
    how: (Backend, Function),
    a: Option<&[u8]>,
    b: &[u8],
    out: &mut [u8],
) -> Option<()> {
    let (b, out) = (cast_slice(b), cast_slice_mut(out));
    // Plain slices have one kernel, and operands that are chosen at run time another.
    match a {
        Some(a) => call(prepare, how, cast_slice::<u8, T>(a), b, out),
        None => call(prepare, how, AnyOperand::from(InPlace), b, out),
    }
}

fn call<T: Integer>(
    prepare: fn(T) -> Option<Divisor<T>>,
    (backend, function): (Backend, Function),
    a: impl Operand<T>,
    b: &[T],
    out: &mut [T],
) -> Option<()> {
    match function {
        Function::DivEach => backend.div_each(a, b, out).ok(),
        Function::RemEach => backend.rem_each(a, b, out).ok(),
        Function::DivSlice => backend.div_slice(prepare(b[0])?, a, out).ok(),
        Function::RemSlice => backend.rem_slice(prepare(b[0])?, a, out).ok(),
    }
}

pub fn check_slices(
    vector: &WordVector,
    sign: Sign,
    backend: Backend,
    scratch: &mut Scratch,
) -> Checked {
    let [a, b, _] = vector.operands;
    let [quotient, remainder] = vector.expected;
    let mut choices = Choices::new(vector);
    for (call, function, part, expected, of_one) in [
        ("div_each", Function::DivEach, Part::Result, quotient, 1),
        ("rem_each", Function::RemEach, Part::Remainder, remainder, 0),
        ("div_slice", Function::DivSlice, Part::Result, quotient, 1),
        (
            "rem_slice",
            Function::RemSlice,
            Part::Remainder,
            remainder,
            0,
        ),
    ] {
        if expected.is_none() && !vector.expects_refusal() {
            continue;
        }
        // Among the vector's own elements go others, whose dividend is their divisor.
        let has_one_divisor = matches!(function, Function::DivSlice | Function::RemSlice);
        let other = if has_one_divisor { b } else { 3 };
        let (own, other) = ([a, b, expected.unwrap_or(0)], [other, other, of_one]);
        for reach in [Reach::Long, Reach::Short] {
            let run = choices.run(reach, 4, 4);
            run.prepare(scratch, [own, other, own, own]);
            let mut a = Some(&scratch.a.0[run.a.clone()]);
            let out = &mut scratch.out.0[run.out.clone()];
            if let Some(a) = a.take_if(|_| choices.below(2) == 0) {
                out.copy_from_slice(a);
            }
            if vector.expects_refusal() {
                scratch.expected.0[run.out.clone()].copy_from_slice(out);
            }
            let b = &scratch.b.0[run.b.clone()];
            let was_refused = match sign {
                Sign::Unsigned => call_as(Divisor::<u32>::new, (backend, function), a, b, out),
                Sign::Signed => call_as(Divisor::<i32>::new, (backend, function), a, b, out),
            }
            .is_none();
            if was_refused != vector.expects_refusal() {
                return Err(wrong_refusal(call, was_refused));
            }
            run.verify(scratch, call, part, |_, word| word)?;
        }
    }
    Ok(())
}
