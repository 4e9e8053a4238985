//! The word operations.

use bytelane::word::native::*;

macro_rules! export_words {
    ($($name:ident($($operand:ident),+): $description:literal,)*) => {$(
        export!([stringify!($name)] fn($($operand: u32),+) -> u32 {
            $name($($operand),+)
        });
    )*};
}
bytelane_catalog::plain_words!(export_words);
bytelane_catalog::integer_words!(export_words);
bytelane_catalog::lop3_word!(export_words);

/// The predicates are in CUDA's order: the high lane's first.
macro_rules! export_predicate_words {
    ($($name:ident(a, b) -> $lanes:tt: $description:literal,)*) => {
        $(export_predicate_words!($name, $lanes);)*
    };
    ($name:ident, 1) => {
        export!([stringify!($name)] fn(a: u32, b: u32, chose_a: *mut bool) -> u32 {
            let (word, predicate) = $name(a, b);
            // SAFETY: the caller's promise.
            unsafe { store(chose_a, predicate) };
            word
        });
    };
    ($name:ident, 2) => {
        export!([stringify!($name)] fn(
            a: u32, b: u32, high_chose_a: *mut bool, low_chose_a: *mut bool,
        ) -> u32 {
            let (word, [low, high]) = $name(a, b);
            // SAFETY: the caller's promise.
            unsafe {
                store(high_chose_a, high);
                store(low_chose_a, low);
            }
            word
        });
    };
}
bytelane_catalog::predicate_words!(export_predicate_words);

/// # Safety
///
/// `to` is null or can be written.
#[inline(always)]
unsafe fn store(to: *mut bool, predicate: bool) {
    if !to.is_null() {
        // SAFETY: as above.
        unsafe { to.write(predicate) };
    }
}
