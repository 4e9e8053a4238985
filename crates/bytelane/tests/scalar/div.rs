use bytelane::div::{self, Divisor};
use bytelane_reference::{Lane, div as reference};
use fastrand::Rng;

use crate::support::division::{dividends, divisors};

fn wide<T: Into<i64>>((quotient, remainder): (T, T)) -> (i64, i64) {
    (quotient.into(), remainder.into())
}

#[test]
fn every_scalar_method_on_telling_pairs() {
    let mut rng = Rng::with_seed(4);
    for b in divisors() {
        let (unsigned, signed) = (
            Divisor::<u32>::new(b).unwrap(),
            Divisor::<i32>::new(b.cast_signed()).unwrap(),
        );
        assert_eq!((unsigned.get(), signed.get()), (b, b.cast_signed()));
        for a in dividends(b, &mut rng) {
            let expected = reference::div_rem(Lane::U32, a.into(), b.into()).unwrap();
            let results = [
                div::div_rem_u32(a, b).unwrap(),
                div::gk110_u32(a, b),
                unsigned.div_rem(a),
                (a / unsigned, a % unsigned),
            ];
            assert_eq!(results.map(wide), [expected; 4], "{a} / {b}");

            let (a, b) = (a.cast_signed(), b.cast_signed());
            let expected = reference::div_rem(Lane::I32, a.into(), b.into()).unwrap();
            let results = [
                div::div_rem_i32(a, b).unwrap(),
                div::gk110_i32(a, b),
                signed.div_rem(a),
                (a / signed, a % signed),
            ];
            assert_eq!(results.map(wide), [expected; 4], "{a} / {b}");
        }
    }
}

#[test]
fn assigning_operators() {
    let seven = Divisor::<i32>::new(7).unwrap();
    let (mut quotient, mut remainder) = (-100, -100);
    quotient /= seven;
    remainder %= seven;
    assert_eq!((quotient, remainder), (-14, -2));
}

#[test]
fn zero_is_refused_except_by_the_gk110_routine() {
    assert_eq!(
        (div::div_rem_u32(5, 0), div::div_rem_i32(5, 0)),
        (None, None)
    );
    assert_eq!(
        (Divisor::<u32>::new(0), Divisor::<i32>::new(0)),
        (None, None)
    );
    assert_eq!(div::gk110_u32(0, 0), (2, 0));
    assert_eq!(div::gk110_i32(-5, 0), (-2, -5));
    assert_eq!(div::gk110_i32(5, 0), (2, 5));
}
