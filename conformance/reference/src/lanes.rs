//! One lane of each operation in `bytelane::lanes`, under the same names.
//!
//! Operands are in the range of `lane`. So are results, except that distances and comparisons are
//! in the range of the unsigned type. Operations of one operand ignore the second.

pub use crate::lane::Function;
use crate::lane::Lane;

macro_rules! definitions {
    ($($(#[$doc:meta])* $name:ident($lane:pat, $a:pat, $b:pat) = $result:expr;)*) => {
        $($(#[$doc])*
        pub fn $name($lane: Lane, $a: i64, $b: i64) -> i64 {
            $result
        })*

        pub fn by_name(name: &str) -> Option<Function> {
            Some(match name {
                $(stringify!($name) => $name,)*
                _ => return None,
            })
        }
    };
}

definitions! {
    wrapping_add(lane, a, b) = lane.wrap(a + b);
    wrapping_sub(lane, a, b) = lane.wrap(a - b);
    saturating_add(lane, a, b) = lane.clamp(a + b);
    saturating_sub(lane, a, b) = lane.clamp(a - b);
    average_floor(_, a, b) = (a + b).div_euclid(2);
    average_round(_, a, b) = (a + b + (a + b).signum()) / 2;
    min(_, a, b) = a.min(b);
    max(_, a, b) = a.max(b);
    and(_, a, b) = a & b;
    or(_, a, b) = a | b;
    xor(_, a, b) = a ^ b;
    and_not(_, a, b) = a & !b;
    abs_diff(_, a, b) = (a - b).abs();
    cmp_eq(lane, a, b) = i64::from(a == b) * (lane.modulus() - 1);
    cmp_ne(lane, a, b) = i64::from(a != b) * (lane.modulus() - 1);
    cmp_gt(lane, a, b) = i64::from(a > b) * (lane.modulus() - 1);
    cmp_ge(lane, a, b) = i64::from(a >= b) * (lane.modulus() - 1);
    cmp_lt(lane, a, b) = i64::from(a < b) * (lane.modulus() - 1);
    cmp_le(lane, a, b) = i64::from(a <= b) * (lane.modulus() - 1);
    set_eq(_, a, b) = i64::from(a == b);
    set_ne(_, a, b) = i64::from(a != b);
    set_gt(_, a, b) = i64::from(a > b);
    set_ge(_, a, b) = i64::from(a >= b);
    set_lt(_, a, b) = i64::from(a < b);
    set_le(_, a, b) = i64::from(a <= b);
    wrapping_abs(lane, a, _) = lane.wrap(a.abs());
    wrapping_neg(lane, a, _) = lane.wrap(-a);
    saturating_abs(lane, a, _) = lane.clamp(a.abs());
    saturating_neg(lane, a, _) = lane.clamp(-a);
    not(lane, a, _) = lane.wrap(-1 - a);
    // 2^64 is a multiple of the modulus, so wrapping there first changes nothing.
    wrapping_mul(lane, a, b) = lane.wrap(a.wrapping_mul(b) % lane.modulus());
    mul_high(lane, a, b) = ((i128::from(a) * i128::from(b)) >> lane.bits) as i64;
    /// `b` is the count, which may be any `u32`.
    shift_left(lane, a, b) = (0..b.min(32)).fold(a, |a, _| lane.wrap(2 * a));
    /// `b` is the count, which may be any `u32`.
    shift_right(_, a, b) = a.div_euclid(2i64.pow(b.min(32) as u32));
}

/// The function that gives 1 where a relation such as `ge` holds, and 0 elsewhere.
pub(crate) fn comparison(relation: &str) -> Option<Function> {
    Some(match relation {
        "eq" => set_eq,
        "ne" => set_ne,
        "gt" => set_gt,
        "ge" => set_ge,
        "lt" => set_lt,
        "le" => set_le,
        _ => return None,
    })
}
