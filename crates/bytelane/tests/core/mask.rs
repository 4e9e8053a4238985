use std::fmt::Debug;

use bytelane::{Lane, Layout, View};
use bytelane_reference::mask as reference;
use bytemuck::Pod;
use fastrand::Rng;

use crate::support::{Case, Image, backends, for_all, telling_byte};

/// A mask of random density, in runs of random length, with any non-zero byte for "selected".
fn random_mask(case: Case, rng: &mut Rng) -> Image<u8> {
    let mut mask = Image::random(case, 1, rng);
    let per_mille = *rng
        .choice(&[0, 3, 10, 30, 100, 500, 900, 995, 1000])
        .unwrap();
    let run = *rng.choice(&[1, 1, 1, 5, 150]).unwrap();
    let mut selected = false;
    mask.set_values(|i| {
        if i % run == 0 {
            selected = rng.u16(..1000) < per_mille;
        }
        if selected {
            telling_byte(rng).max(1)
        } else {
            0
        }
    });
    mask
}

fn paints_like_the_reference<T: Pod + PartialEq>(case: Case, channels: &[usize]) {
    let rng = &mut case.rng();
    let channels = *rng.choice(channels).unwrap();
    let mask = random_mask(case, rng);
    let mut dst = Image::<T>::random(case, channels, rng);
    let mut expected = dst.elements().to_vec();
    let (to, selected) = (
        (&mut expected[..], dst.plane),
        (mask.elements(), mask.plane),
    );
    if rng.bool() {
        let value = Image::<T>::random(case.with_size(1, 1), channels, rng);
        let value = value.view().row(0).unwrap();
        reference::fill(to, selected, value);
        case.backend
            .fill(&mut dst.view_mut(), &mask.view(), value)
            .unwrap();
    } else {
        let src = Image::<T>::random(case, channels, rng);
        reference::copy(to, selected, (src.elements(), src.plane));
        case.backend
            .copy(&mut dst.view_mut(), &mask.view(), &src.view())
            .unwrap();
    }
    assert!(dst.elements() == expected, "{channels} channels");
}

#[test]
fn fill_and_copy_of_every_pixel_size() {
    for_all(4000, |case| {
        paints_like_the_reference::<u8>(case, &[1, 1, 2, 3, 3, 4, 5, 6, 7, 8])
    });
    for_all(1500, |case| {
        paints_like_the_reference::<u32>(case, &[1, 3, 4, 5, 6, 8, 9])
    });
}

/// Past 4 KiB, a row starts with a head that aligns its stores.
#[test]
fn fill_and_copy_of_long_rows() {
    for_all(200, |case| {
        paints_like_the_reference::<u8>(case.with_size(case.width + 4090, 1), &[1, 2, 3, 4, 6])
    });
    for_all(200, |case| {
        paints_like_the_reference::<u8>(case.with_size(case.width + 500, 2), &[8, 12, 16, 24, 32])
    });
}

#[test]
fn count_of_any_mask() {
    for_all(500, |case| {
        let mask = random_mask(case, &mut case.rng());
        let expected = reference::count(mask.elements(), mask.plane);
        assert_eq!(case.backend.count(&mask.view()), expected);
        if let Some(slice) = mask.as_slice() {
            assert_eq!(case.backend.count(slice), expected);
        }
    });
}

fn diffs_like_the_reference<T: Lane<Unsigned: Into<i64>> + Into<i64> + Debug>(case: Case) {
    let rng = &mut case.rng();
    let channels = rng.usize(1..=4);
    let (a, mut b) = (
        Image::<T>::random(case, channels, rng),
        Image::<T>::random(case, channels, rng),
    );
    // Mostly equal, so that a single channel decides many pixels.
    let (same, other) = (a.values(), b.values());
    b.set_values(|i| if rng.u8(..3) == 0 { other[i] } else { same[i] });
    let thresholds = Image::<T::Unsigned>::random(case.with_size(1, 1), channels, rng);
    let thresholds = thresholds.view().row(0).unwrap();
    let mut out = Image::<u8>::random(case, 1, rng);

    let mut expected = out.elements().to_vec();
    let count = reference::diff(
        (a.elements(), a.plane),
        (b.elements(), b.plane),
        thresholds,
        (&mut expected, out.plane),
    );
    assert_eq!(
        case.backend
            .diff(&a.view(), &b.view(), thresholds, &mut out.view_mut()),
        Ok(count)
    );
    assert!(out.elements() == expected, "{channels} channels");
}

#[test]
fn diff_of_every_type_and_channel_count() {
    for_all(800, diffs_like_the_reference::<u8>);
    for_all(400, diffs_like_the_reference::<i8>);
    for_all(800, diffs_like_the_reference::<u16>);
    for_all(400, diffs_like_the_reference::<i16>);
}

#[test]
fn counts_past_what_a_byte_or_a_half_holds() {
    let (black, white) = (vec![0u8; 300_003], vec![255; 300_003]);
    let mut out = black.clone();
    for backend in backends() {
        assert_eq!(backend.diff(&black, &white, &[254], &mut out), Ok(300_003));
        assert_eq!(backend.count(&out), 300_003);
        assert_eq!(backend.diff(&black, &white, &[255], &mut out), Ok(0));
    }
}

#[test]
fn counts_over_more_narrow_rows_than_a_byte_holds() {
    let (black, white) = (vec![0u8; 4 * 1000], vec![255; 3 * 1000]);
    let column = View::new(&black, Layout::new(3, 1000).with_stride(4)).unwrap();
    for backend in backends() {
        assert_eq!(
            backend.diff(&column, &white, &[0], &mut [0; 3000]),
            Ok(3000)
        );
    }
}

/// Scattered pixels are listed on the stack, and that list is fullest when all groups are alike.
#[test]
fn the_same_number_of_pixels_in_every_group() {
    for backend in backends() {
        for per_group in 0..=12 {
            let mask: Vec<u8> = (0..5000)
                .map(|i| u8::from(63 - i % 64 < per_group))
                .collect();
            let mut pixels = vec![0u32; 5000];
            backend.fill(&mut pixels, &mask, &[1]).unwrap();
            assert!(pixels.into_iter().eq(mask.into_iter().map(u32::from)));
        }
    }
}

#[test]
fn pixels_of_no_size_are_fine() {
    for backend in backends() {
        assert_eq!(backend.fill(&mut [(); 100], &[1; 100], &[()]), Ok(()));
    }
}
