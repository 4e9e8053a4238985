//! The functions on single words.

use bytelane::{Backend, launch, warp, word};
use bytelane_catalog::{
    CLASSIC_WORDS, DOT_WORDS, DPX_WORDS, OPENCV_WORDS, PREDICATE_WORDS, Predicates,
};

use super::scratch::{Choices, WIDEST};
use super::{Checked, division};
use crate::{Op, WordVector};

/// Takes `a`, `b` and `c`, and gives the result and any predicates.
type Function = fn([u32; 3]) -> [u32; 2];

macro_rules! plain {
    ($($name:ident($($operand:ident),+): $description:literal,)*) => {
        &[$((stringify!($name), |[$($operand,)+ ..]| [word::$name($($operand),+), 0])),*]
    };
}

macro_rules! native {
    ($($name:ident($($operand:ident),+): $description:literal,)*) => {
        &[$((concat!("native::", stringify!($name)), |[$($operand,)+ ..]| [word::native::$name($($operand),+), 0])),*]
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
const LISTS: [&[(&str, Function)]; 6] = [
    bytelane_catalog::classic_words!(plain),
    bytelane_catalog::opencv_words!(plain),
    bytelane_catalog::dpx_words!(plain),
    bytelane_catalog::dot_words!(plain),
    bytelane_catalog::predicate_words!(with_predicates),
    bytelane_catalog::integer_words!(plain),
];

/// The first four of those lists also have functions of their own in `word::native`.
const NATIVE_LISTS: [&[(&str, Function)]; 4] = [
    bytelane_catalog::classic_words!(native),
    bytelane_catalog::opencv_words!(native),
    bytelane_catalog::dpx_words!(native),
    bytelane_catalog::dot_words!(native),
];

const FIRST_WITH_PREDICATES: usize =
    CLASSIC_WORDS.len() + OPENCV_WORDS.len() + DPX_WORDS.len() + DOT_WORDS.len();

/// Whether `warp` has the function at this place in the catalog. It lacks those with predicates.
pub fn is_on_registers(index: u8) -> bool {
    !(FIRST_WITH_PREDICATES..FIRST_WITH_PREDICATES + PREDICATE_WORDS.len()).contains(&index.into())
}

pub fn check(vector: &WordVector) -> Checked {
    let [a, b, c] = vector.operands;
    match vector.op {
        Op::Word(index, _) => {
            let entry = LISTS.into_iter().flatten().nth(index.into());
            let &(name, function) = entry.expect("a function of the catalog");
            vector.compare(name, function(vector.operands))?;
            let native = NATIVE_LISTS.into_iter().flatten().nth(index.into());
            native.map_or(Ok(()), |(name, function)| {
                vector.compare(name, function(vector.operands))
            })
        }
        Op::Video(video) => vector.compare("Video::eval", [video.eval(a, b, c), 0]),
        Op::Divide(sign) => division::check_words(vector, sign),
        Op::Gk110(sign) => division::check_gk110(vector, sign),
        Op::Lop3(lut) => vector.compare("lop3", [word::lop3(a, b, c, lut.into()), 0]),
        Op::Lanes(_) | Op::Drawn(_) => Ok(()),
    }
}

type Lanes = [u32; WIDEST / 4];

/// Takes the place of a function in its list, and gives that function's name.
type OnRegisters = fn(usize, Backend, &[Lanes; 3], &mut Lanes) -> &'static str;

macro_rules! on_registers {
    ($($name:ident($($operand:ident),+): $description:literal,)*) => {{
        #[allow(non_camel_case_types)]
        enum Place { $($name),* }

        let run: OnRegisters = |place, backend, operands, results| launch!(backend, |w| {
            let loaded = [w.load(&operands[0]), w.load(&operands[1]), w.load(&operands[2])];
            let (name, result) = $(if place == Place::$name as usize {
                let [$($operand,)+ ..] = loaded;
                (concat!("warp::", stringify!($name)), warp::$name($($operand),+))
            } else)* {
                unreachable!("a function of the list")
            };
            result.store(results);
            name
        });
        ([$(Place::$name),*].len(), run)
    }};
}

/// Puts the vector in one lane of a register, among lanes that would show if they leaked into it.
pub fn check_on_registers(vector: &WordVector, backend: Backend) -> Checked {
    let mut choices = Choices::new(vector);
    let lane = choices.below(launch!(backend, |w| w.lanes::<u32>()));
    let operands = vector.operands.map(|operand| {
        core::array::from_fn(|i| {
            if i == lane {
                operand
            } else {
                !operand.rotate_left(choices.below(32) as u32)
            }
        })
    });
    let mut results = [0; WIDEST / 4];
    let mut place = match vector.op {
        Op::Word(index, _) if usize::from(index) < FIRST_WITH_PREDICATES => index.into(),
        Op::Word(index, _) => usize::from(index) - PREDICATE_WORDS.len(),
        Op::Lop3(lut) => {
            let [a, b, c]: &[Lanes; 3] = &operands;
            launch!(backend, |w| warp::lop3(
                w.load(a),
                w.load(b),
                w.load(c),
                lut.into()
            )
            .store(&mut results));
            return vector.compare("warp::lop3", [results[lane], 0]);
        }
        _ => unreachable!("a word function"),
    };
    for (len, run) in [
        bytelane_catalog::classic_words!(on_registers),
        bytelane_catalog::opencv_words!(on_registers),
        bytelane_catalog::dpx_words!(on_registers),
        bytelane_catalog::dot_words!(on_registers),
        bytelane_catalog::integer_words!(on_registers),
    ] {
        if place < len {
            let name = run(place, backend, &operands, &mut results);
            return vector.compare(name, [results[lane], 0]);
        }
        place -= len;
    }
    unreachable!("only words that have a form on registers take a bulk path")
}
