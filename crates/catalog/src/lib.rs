//! bytelane's operations, listed once for the wasm and C bindings and the conformance suite.
//!
//! Each list is a macro that hands its entries to a macro of yours:
//!
//! ```
//! macro_rules! names {
//!     ($($name:ident($($operand:ident),+): $description:literal,)*) => {
//!         [$(stringify!($name)),*]
//!     };
//! }
//! assert_eq!(bytelane_catalog::classic_words!(names).len(), 82);
//! ```
//!
//! Generators of text can read the same lists as data: [`words`] and [`LANE_OPERATIONS`].

#![no_std]

#[macro_use]
mod lanes;
mod registers;
mod words;

pub use registers::{Drawn, drawn};

/// A function of `bytelane::word`.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub name: &'static str,
    /// The names of its `u32` operands.
    pub operands: &'static [&'static str],
    /// How many predicates it returns beside the word: 0, 1 or 2.
    pub predicates: usize,
    pub description: &'static str,
}

macro_rules! word_table {
    ($($name:ident($($operand:ident),+) $(-> $lanes:literal)?: $description:literal,)*) => {
        &[$(Word {
            name: stringify!($name),
            operands: &[$(stringify!($operand)),+],
            predicates: 0 $(+ $lanes)?,
            description: $description,
        }),*]
    };
}

pub const CLASSIC_WORDS: &[Word] = classic_words!(word_table);
pub const OPENCV_WORDS: &[Word] = opencv_words!(word_table);
pub const DPX_WORDS: &[Word] = dpx_words!(word_table);
pub const DOT_WORDS: &[Word] = dot_words!(word_table);
pub const PREDICATE_WORDS: &[Word] = predicate_words!(word_table);
pub const INTEGER_WORDS: &[Word] = integer_words!(word_table);
pub const LOP3_WORD: &[Word] = lop3_word!(word_table);

/// Every function of `bytelane::word`, in the order of [`plain_words`], [`predicate_words`],
/// [`integer_words`] and [`lop3_word`].
pub fn words() -> impl Iterator<Item = &'static Word> + Clone {
    let plain = [CLASSIC_WORDS, OPENCV_WORDS, DPX_WORDS, DOT_WORDS];
    let others = [PREDICATE_WORDS, INTEGER_WORDS, LOP3_WORD];
    plain.into_iter().chain(others).flatten()
}

/// The second result of `vibmax` and `vibmin`.
pub trait Predicates {
    /// Bit i is the predicate of lane i.
    fn bits(self) -> u32;
}

impl Predicates for bool {
    fn bits(self) -> u32 {
        u32::from(self)
    }
}

impl Predicates for [bool; 2] {
    fn bits(self) -> u32 {
        u32::from(self[0]) | u32::from(self[1]) << 1
    }
}

/// The lane type that an operation writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// The type of its operands.
    Same,
    /// The unsigned type of the operands' width.
    Unsigned,
}

/// An element-wise function of `bytelane::lanes`.
#[derive(Clone, Copy, Debug)]
pub struct LaneOperation {
    pub name: &'static str,
    pub operands: &'static [&'static str],
    pub output: Output,
    pub description: &'static str,
}

macro_rules! lane_table {
    ($($name:ident($($operand:ident),+) -> $output:ident: $description:literal,)*) => {
        &[$(LaneOperation {
            name: stringify!($name),
            operands: &[$(stringify!($operand)),+],
            output: Output::$output,
            description: $description,
        }),*]
    };
}

pub const LANE_OPERATIONS: &[LaneOperation] = lane_operations!(lane_table);
