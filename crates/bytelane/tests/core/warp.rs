//! The memory that `warp` touches. The conformance suite checks what its registers compute.

use bytelane::{Argument, Error, InPlace, Layout, PerChannel, View, launch, unroll};

use crate::support::{Case, Guarded, Image, Input, Number, backends, for_all};

#[test]
fn loads_and_stores_stay_inside_their_slices() {
    fn check<T: bytelane::warp::Element + From<u8> + PartialEq + std::fmt::Debug>() {
        let mut memory = Guarded::new(1);
        let all: &mut [T] = bytemuck::cast_slice_mut(&mut memory);
        for backend in backends() {
            let lanes = launch!(backend, |w| w.lanes::<T>());
            for (len, start) in
                (0..70).flat_map(|len| [(len, 0), (len, 1), (len, 4096 / size_of::<T>() - len)])
            {
                let values = Vec::from_iter((1..=len as u8).map(T::from));
                all.fill(T::from(200));
                all[start..][..len].copy_from_slice(&values);

                let (mut loaded, mut expected) = (vec![T::from(99); lanes], values);
                launch!(backend, |w| w.load(&all[start..][..len]).store(&mut loaded));
                expected.resize(lanes, T::from(0));
                assert_eq!(loaded, expected, "{backend}, {len} from {start}");

                let mut expected = all.to_vec();
                expected[start..][..len.min(lanes)].fill(T::from(7));
                launch!(backend, |w| w
                    .splat(T::from(7))
                    .store(&mut all[start..][..len]));
                assert_eq!(all, expected, "{backend}, {len} from {start}");
            }
        }
    }
    check::<u8>();
    check::<i16>();
    check::<u32>();
}

fn four_inputs_and_three_destinations<T: Number>(case: Case) {
    let rng = &mut case.rng();
    let channels = rng.usize(1..=4);
    let inputs = [(); 4].map(|()| Input::<T>::random(case, channels, rng));
    let [mut x, mut y, mut z] = [(); 3].map(|()| Image::<T>::random(case, channels, rng));

    let [a, b, c, d] = inputs.each_ref().map(|input| input.values(&x));
    let results = |formula: fn([i64; 4]) -> i64| {
        Vec::from_iter(
            (0..a.len()).map(|i| T::wrapping(formula([a[i], b[i], c[i], d[i]].map(Into::into)))),
        )
    };
    let expected = [
        x.with_values(results(|[a, b, c, d]| a - b + (c ^ d))),
        y.with_values(results(|[a, _, c, _]| a.max(c))),
        z.with_values(results(|[_, b, _, d]| d - b)),
    ];
    let operands: (_, _, _, _) = inputs.each_ref().map(Input::operand).into();
    launch!(case.backend, |w| w.map(
        operands,
        (&mut x.view_mut(), &mut y.view_mut(), &mut z.view_mut()),
        |(a, b, c, d)| (
            a.wrapping_sub(b).wrapping_add(c ^ d),
            a.max(c),
            d.wrapping_sub(b)
        )
    ))
    .unwrap();
    assert_eq!([x.elements(), y.elements(), z.elements()], expected);
}

#[test]
fn a_map_takes_every_kind_of_operand() {
    for_all(1000, four_inputs_and_three_destinations::<u8>);
    for_all(1000, four_inputs_and_three_destinations::<i16>);
}

#[test]
fn a_map_keeps_scalars_and_takes_words() {
    for_all(500, |case| {
        let rng = &mut case.rng();
        let (a, mut out) = (
            Image::<i32>::random(case, 1, rng),
            Image::<u32>::random(case, 1, rng),
        );
        let expected = out.with_values(a.values().into_iter().map(|a| a.abs_diff(-5)));
        launch!(case.backend, |w| w.map(
            (-5, &a.view()),
            &mut out.view_mut(),
            |(k, a)| a.abs_diff(k)
        ))
        .unwrap();
        assert_eq!(out.elements(), expected);
    });
}

/// Padding with zeros would count as equal, and an overlap would count twice.
#[test]
fn a_reduction_sees_each_element_once() {
    for_all(1000, |case| {
        let rng = &mut case.rng();
        let channels = rng.usize(1..=4);
        let (a, b) = (
            Image::<u16>::random(case, channels, rng),
            Input::random(case, channels, rng),
        );
        let at_least = a
            .values()
            .into_iter()
            .zip(b.values(&a))
            .filter(|(a, b)| a >= b)
            .count() as u64;
        let (view, b) = (a.view(), b.operand());
        let (summed, folded, sevens) = launch!(case.backend, |w| (
            w.map_sum((&view, b), |(a, b)| a.set_ge(b)),
            w.reduce((&view, b), 0, |count, (a, b), live| count
                + (a.set_ge(b) & live).sum()),
            w.reduce((7, &view), 0, |count, (seven, _), _| count + seven.sum()),
        ));
        assert_eq!(
            [summed, folded, sevens],
            [at_least, at_least, 7 * a.values().len() as u64].map(Ok)
        );
    });
}

#[test]
fn a_sum_of_words_is_exact() {
    let words = vec![i32::MIN; 100_003];
    for backend in backends() {
        let sums = launch!(backend, |w| (
            w.map_sum(&words, |a| a),
            w.map_sum(&words, |a| !a.cmp_eq(!a))
        ));
        assert_eq!(
            sums,
            (Ok(-100_003 << 31), Ok(100_003 * 0xFFFF_FFFF)),
            "{backend}"
        );
    }
}

#[test]
fn a_map_names_the_operand_that_differs_and_writes_nothing() {
    let (four, three) = ([1u8; 4], [1u8; 3]);
    let (mut out, mut short) = ([9u8; 4], [9u8; 3]);
    let length = |argument| {
        Err(Error::Length {
            argument,
            expected: 4,
            found: 3,
        })
    };
    let image = View::new(&four, Layout::new(2, 1).with_channels(2)).unwrap();
    launch!(|w| {
        assert_eq!(
            w.map((&four, 1, &three), &mut out, |(a, _, _)| a),
            length(Argument::Third)
        );
        assert_eq!(
            w.map((InPlace, &four, 1, &three), &mut out, |(a, ..)| a),
            length(Argument::Fourth)
        );
        assert_eq!(
            w.map(&four, (&mut out, &mut short), |a| (a, a)),
            length(Argument::Destination)
        );
        assert_eq!(
            w.map((&image, PerChannel(&three)), &mut out, |(a, _)| a),
            Err(Error::Channels {
                argument: Argument::Second,
                expected: 2,
                found: 3
            })
        );
    });
    assert_eq!((out, short), ([9; 4], [9; 3]));
}

#[test]
fn bulk_operations_run_inside_a_launch() {
    let (a, b) = (Vec::from_iter(0..=255u8), [3u8; 256]);
    let block = Layout::new(4, 4).with_stride(16);
    for backend in backends() {
        let mut sums = [0; 256];
        let (same, distance) = launch!(backend, |w| {
            w.saturating_add(&a, &b, &mut sums).unwrap();
            (
                w.backend(),
                w.sum_abs_diff(&View::new(&a, block).unwrap(), 0),
            )
        });
        assert_eq!((same, distance), (backend, Ok(4 * 6 + 4 * 16 * 6)));
        assert!(
            sums.iter()
                .zip(&a)
                .all(|(&sum, a)| sum == a.saturating_add(3))
        );
    }
}

#[test]
fn an_unrolled_loop_takes_each_index_in_order() {
    for count in 0..70 {
        let mut taken = Vec::new();
        unroll!(count, |index| taken.push(index));
        assert_eq!(taken, Vec::from_iter(0..count));
    }
}
