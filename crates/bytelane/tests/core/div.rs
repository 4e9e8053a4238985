use std::fmt::Debug;

use bytelane::div::{Divisor, Integer};
use bytelane::{AnyOperand, Backend, Dst, Error, InPlace, Operand};
use bytelane_reference::{Lane, div as reference};
use fastrand::Rng;

use crate::support::division::{dividends, divisors, of_random_length};
use crate::support::{Case, Image, backends, for_all};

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

/// One of the four slice functions: by the one divisor if there is one, and else by each of `b`.
struct Function<T> {
    one_divisor: Option<Divisor<T>>,
    remainder: bool,
}

impl<T: Number> Function<T> {
    /// Also gives `b` divisors of random lengths, which are all alike if the function has one.
    fn random(b: &mut Image<T>, rng: &mut Rng) -> Self {
        let (alike, remainder) = (rng.bool(), rng.bool());
        let mut random = || T::from_bits(of_random_length(rng).max(1));
        let common = random();
        b.set_values(|_| if alike { common } else { random() });
        Self {
            one_divisor: alike.then(|| common.prepare()),
            remainder,
        }
    }

    fn expected(&self, a: &Image<T>, b: &Image<T>, out: &Image<T>) -> Vec<T> {
        let pairs = a.values().into_iter().zip(b.values());
        out.with_values(pairs.map(|(a, b)| a.expected(b, self.remainder)))
    }

    fn run(
        &self,
        backend: Backend,
        a: impl Operand<T>,
        b: impl Operand<T>,
        out: &mut (impl Dst<T> + ?Sized),
    ) {
        match (self.one_divisor, self.remainder) {
            (Some(divisor), false) => backend.div_slice(divisor, a, out),
            (Some(divisor), true) => backend.rem_slice(divisor, a, out),
            (None, false) => backend.div_each(a, b, out),
            (None, true) => backend.rem_each(a, b, out),
        }
        .unwrap();
    }
}

fn divides_like_the_reference<T: Number>(case: Case) {
    let rng = &mut case.rng();
    let [a, mut b, mut out] = [(); 3].map(|()| Image::<T>::random(case, 1, rng));
    let function = Function::random(&mut b, rng);
    let expected = function.expected(&a, &b, &out);
    let a = AnyOperand::from(a.view());
    function.run(case.backend, a, &b.view(), &mut out.view_mut());
    assert!(out.elements() == expected);
}

fn plain_slices_divide_like_the_reference<T: Number>(case: Case) {
    let (rng, case) = (&mut case.rng(), case.with_size(case.width, 1));
    let [a, mut b, mut out] = [(); 3].map(|()| Image::<T>::random(case, 1, rng));
    let function = Function::random(&mut b, rng);
    let expected = function.expected(&a, &b, &out);
    let [a, b] = [&a, &b].map(|image| image.view().row(0).unwrap());
    function.run(case.backend, a, b, out.view_mut().row_mut(0).unwrap());
    assert!(out.elements() == expected);
}

#[test]
fn slices_at_any_size_offset_and_stride() {
    for_all(300, plain_slices_divide_like_the_reference::<u32>);
    for_all(300, plain_slices_divide_like_the_reference::<i32>);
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
