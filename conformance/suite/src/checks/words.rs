//! The functions on single words.

use bytelane::word;
use bytelane_catalog::Predicates;

use super::{Checked, division, same};
use crate::{Op, Part, WordVector};

/// Takes `a`, `b` and `c`, and gives the result and any predicates.
type Function = fn([u32; 3]) -> [u32; 2];

macro_rules! plain {
    ($($name:ident($($operand:ident),+): $description:literal,)*) => {
        &[$((stringify!($name), |[$($operand,)+ ..]| [word::$name($($operand),+), 0])),*]
    };
}

macro_rules! with_predicates {
    ($($name:ident($a:ident, $b:ident) -> $lanes:literal: $description:literal,)*) => {
        &[$((stringify!($name), |[a, b, _]| {
            let (result, predicates) = word::$name(a, b);
            [result, predicates.bits()]
        })),*]
    };
}

/// In the order of `bytelane_catalog::words()`.
const LISTS: [&[(&str, Function)]; 5] = [
    bytelane_catalog::classic_words!(plain),
    bytelane_catalog::opencv_words!(plain),
    bytelane_catalog::dpx_words!(plain),
    bytelane_catalog::dot_words!(plain),
    bytelane_catalog::predicate_words!(with_predicates),
];

pub fn check(vector: &WordVector) -> Checked {
    let [a, b, c] = vector.operands;
    match vector.op {
        Op::Word(index, _) => {
            let entry = LISTS.into_iter().flatten().nth(index.into());
            let &(name, function) = entry.expect("a function of the catalog");
            compare(vector, name, Part::Predicates, function(vector.operands))
        }
        Op::Video(video) => compare(
            vector,
            "Video::eval",
            Part::Predicates,
            [video.eval(a, b, c), 0],
        ),
        Op::Divide(sign) => division::check_words(vector, sign),
        Op::Gk110(sign) => division::check_gk110(vector, sign),
        Op::Lanes(_) => Ok(()),
    }
}

/// Compares whichever of the result and the `second` value the vector states.
pub fn compare(vector: &WordVector, call: &'static str, second: Part, actual: [u32; 2]) -> Checked {
    for (index, part) in [Part::Result, second].into_iter().enumerate() {
        if let Some(expected) = vector.expected[index] {
            same(call, part, expected.into(), actual[index].into())?;
        }
    }
    Ok(())
}
