use std::fmt::Debug;

use bytelane::div::{self, Divisor, Integer};
use bytelane::{AnyOperand, Error, InPlace};
use bytelane_reference::{Lane, div as reference};
use fastrand::Rng;

use crate::support::{Case, Image, backends, for_all};

fn of_random_length(rng: &mut Rng) -> u32 {
    let magnitude = rng.u32(..) >> rng.u32(..32);
    if rng.u8(..4) == 0 {
        magnitude.wrapping_neg()
    } else {
        magnitude
    }
}

/// Small ones, powers of two and their neighbours, leading ones, and random lengths.
fn divisors() -> Vec<u32> {
    let mut rng = Rng::with_seed(3);
    let near_powers =
        (0..32).flat_map(|bit| (-2..=2).map(move |step| (1u32 << bit).wrapping_add_signed(step)));
    let positive: Vec<u32> = (1..1100)
        .chain(near_powers)
        .chain((0..3000).map(|_| of_random_length(&mut rng)))
        .collect();
    positive
        .into_iter()
        .flat_map(|b| [b, b.wrapping_neg()])
        .filter(|&b| b != 0)
        .collect()
}

/// Multiples of `b` and their neighbours, at both ends of the unsigned and the signed range.
fn dividends(b: u32, rng: &mut Rng) -> Vec<u32> {
    let magnitude = b.cast_signed().unsigned_abs();
    let tops = [u32::MAX, 1 << 31, rng.u32(..), of_random_length(rng)];
    let multiples = tops
        .into_iter()
        .flat_map(|top| [top, top / b * b, top / magnitude * magnitude])
        .chain([0, b, b.wrapping_mul(16)]);
    multiples
        .flat_map(|a| [a, a.wrapping_sub(1)])
        .flat_map(|a| [a, a.wrapping_neg()])
        .collect()
}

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

trait Number: Integer + Into<i64> + Debug + PartialEq {
    const TYPE: Lane;

    fn prepare(self) -> Divisor<Self>;

    fn from_bits(bits: u32) -> Self {
        bytemuck::cast(bits)
    }

    fn expected(self, divisor: Self, remainder: bool) -> Self {
        let results = reference::div_rem(Self::TYPE, self.into(), divisor.into()).unwrap();
        Self::from_bits(if remainder { results.1 } else { results.0 } as u32)
    }
}

impl Number for u32 {
    const TYPE: Lane = Lane::U32;

    fn prepare(self) -> Divisor<Self> {
        Divisor::<Self>::new(self).unwrap()
    }
}

impl Number for i32 {
    const TYPE: Lane = Lane::I32;

    fn prepare(self) -> Divisor<Self> {
        Divisor::<Self>::new(self).unwrap()
    }
}

fn slices_on_telling_pairs<T: Number>() {
    let mut rng = Rng::with_seed(5);
    for b in divisors().into_iter().step_by(3) {
        let a: Vec<T> = dividends(b, &mut rng)
            .into_iter()
            .map(T::from_bits)
            .collect();
        let b = T::from_bits(b);
        let expected = [false, true]
            .map(|remainder| Vec::from_iter(a.iter().map(|a| a.expected(b, remainder))));
        for backend in backends() {
            let mut out = [a.clone(), a.clone()];
            backend.div_slice(b.prepare(), &a, &mut out[0]).unwrap();
            backend
                .rem_slice(b.prepare(), InPlace, &mut out[1])
                .unwrap();
            assert_eq!(out, expected, "by {b:?} on {backend}");

            let mut out = [vec![b; a.len()], a.clone()];
            backend
                .rem_each(InPlace, &vec![b; a.len()], &mut out[1])
                .unwrap();
            backend.div_each(&a, InPlace, &mut out[0]).unwrap();
            assert_eq!(out, expected, "each by {b:?} on {backend}");
        }
    }
}

#[test]
fn every_slice_method_on_telling_pairs() {
    slices_on_telling_pairs::<u32>();
    slices_on_telling_pairs::<i32>();
}

fn divides_like_the_reference<T: Number>(case: Case) {
    let rng = &mut case.rng();
    let [a, mut b, mut out] = [(); 3].map(|()| Image::<T>::random(case, 1, rng));
    let (one_divisor, remainder) = (rng.bool(), rng.bool());
    let common = T::from_bits(of_random_length(rng).max(1));
    b.set_values(|_| {
        if one_divisor {
            common
        } else {
            T::from_bits(of_random_length(rng).max(1))
        }
    });

    let expected = out.with_values(
        a.values()
            .into_iter()
            .zip(b.values())
            .map(|(a, b)| a.expected(b, remainder)),
    );
    let (a, to) = (AnyOperand::from(a.view()), &mut out.view_mut());
    match (one_divisor, remainder) {
        (true, false) => case.backend.div_slice(common.prepare(), a, to),
        (true, true) => case.backend.rem_slice(common.prepare(), a, to),
        (false, false) => case.backend.div_each(a, &b.view(), to),
        (false, true) => case.backend.rem_each(a, &b.view(), to),
    }
    .unwrap();
    assert!(out.elements() == expected);
}

#[test]
fn slices_at_any_size_offset_and_stride() {
    for_all(600, divides_like_the_reference::<u32>);
    for_all(600, divides_like_the_reference::<i32>);
}

#[test]
fn a_zero_divisor_anywhere_is_named_and_nothing_is_written() {
    for_all(400, |case| {
        let (rng, case) = (
            &mut case.rng(),
            case.with_size(case.width + 1, case.height + 1),
        );
        let [mut b, mut out] = [(); 2].map(|()| Image::<u32>::random(case, 1, rng));
        let index = rng.usize(..case.width * case.height);
        b.set_values(|i| {
            if i == index || (i > index && rng.u8(..) == 0) {
                0
            } else {
                1 << rng.u32(..32)
            }
        });
        let before = out.elements().to_vec();
        let refusal = Err(Error::ZeroDivisor { index });
        assert_eq!(
            case.backend.div_each(7, &b.view(), &mut out.view_mut()),
            refusal
        );
        assert_eq!(
            case.backend.rem_each(7, &b.view(), &mut out.view_mut()),
            refusal
        );
        assert!(out.elements() == before);
    });
}

#[test]
fn either_input_may_be_a_scalar() {
    for backend in backends() {
        let mut out = [0i32; 100];
        backend.div_each(-1000, &[7; 100], &mut out).unwrap();
        assert_eq!(out, [-142; 100]);
        backend.rem_each(InPlace, 100, &mut out).unwrap();
        assert_eq!(out, [-42; 100]);
        assert_eq!(
            backend.div_each(InPlace, 0, &mut out),
            Err(Error::ZeroDivisor { index: 0 })
        );
    }
}
