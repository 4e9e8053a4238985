//! The functions of `bytelane::div`.

use bytelane::AnyOperand;
use bytelane::div::{self, Divisor, Integer};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::call::{Call, Element, REFUSED};

macro_rules! export_scalar {
    ($($name:ident($integer:ty),)*) => {$(
        /// Writes the quotient and the remainder to `results`, unless the divisor is refused.
        #[wasm_bindgen]
        pub unsafe fn $name(a: $integer, b: $integer, results: *mut [$integer; 2]) {
            if let Some((quotient, remainder)) = div::$name(a, b).into() {
                // SAFETY: the package passes the address that it keeps for results.
                unsafe { results.write([quotient, remainder]) };
            }
        }
    )*};
}

export_scalar! {
    div_rem_u32(u32),
    div_rem_i32(i32),
    gk110_u32(u32),
    gk110_i32(i32),
}

/// The quotients of `a` and `b`.
#[wasm_bindgen]
pub unsafe fn div_each(call: *const Call) -> f64 {
    // SAFETY: the contract of `Call`.
    unsafe { by_sign(&*call, Part::Quotient) }
}

/// The remainders of `a` and `b`.
#[wasm_bindgen]
pub unsafe fn rem_each(call: *const Call) -> f64 {
    // SAFETY: the contract of `Call`.
    unsafe { by_sign(&*call, Part::Remainder) }
}

enum Part {
    Quotient,
    Remainder,
}

unsafe fn by_sign(call: &Call, part: Part) -> f64 {
    // SAFETY: passed on from the caller.
    let done = unsafe {
        match call.element {
            Element::U32 => divide(call, part, Divisor::<u32>::new),
            Element::I32 => divide(call, part, Divisor::<i32>::new),
            _ => None,
        }
    };
    done.map_or(REFUSED, |()| 0.0)
}

/// A scalar divisor is prepared, which is faster than dividing each element by it.
unsafe fn divide<T>(call: &Call, part: Part, prepare: fn(T) -> Option<Divisor<T>>) -> Option<()>
where
    T: Integer + for<'a> Into<AnyOperand<'a, T>>,
{
    // SAFETY: the contract of `Call`.
    unsafe {
        let (a, b) = (call.operand(&call.a).ok()?, call.operand(&call.b).ok()?);
        let out = &mut call.destination::<T>(call.channels).ok()?;
        let done = match (call.b.values(), part) {
            (&[divisor], Part::Quotient) => prepare(divisor)?.div_slice(a, out),
            (&[divisor], Part::Remainder) => prepare(divisor)?.rem_slice(a, out),
            (_, Part::Quotient) => div::div_each(a, b, out),
            (_, Part::Remainder) => div::rem_each(a, b, out),
        };
        done.ok()
    }
}
