use bytelane::{Backend, Layout, View, ViewMut};

use crate::support::{Image, for_all};

#[test]
fn a_crop_has_the_pixels_of_its_rectangle() {
    for_all(300, |case| {
        let rng = &mut case.rng();
        let channels = rng.usize(1..=4);
        let mut image = Image::<u16>::random(case, channels, rng);
        let (x, y) = (rng.usize(..=case.width), rng.usize(..=case.height));
        let (width, height) = (rng.usize(..=case.width - x), rng.usize(..=case.height - y));
        let values = image.values();
        let row = |y: usize| values[(y * case.width + x) * channels..][..width * channels].to_vec();
        let expected: Vec<_> = (y..y + height).map(row).collect();

        let crop = image.view().crop(x, y, width, height).unwrap();
        assert_eq!(Vec::from_iter(crop.rows()), expected);
        assert_eq!(crop.row(height), None);
        let layout = Layout::new(width, height)
            .with_channels(channels)
            .with_stride(image.plane.stride);
        let mut view = image.view_mut();
        let mut crop = view.crop(x, y, width, height).unwrap();
        assert_eq!(crop.layout(), layout);
        assert_eq!(Vec::from_iter(crop.as_view().rows()), expected);
        assert_eq!(Vec::from_iter(crop.rows_mut()), expected);
        assert_eq!(
            crop.row_mut(0).as_deref(),
            expected.first().map(Vec::as_slice)
        );
    });
}

#[test]
fn bands_cover_each_row_once() {
    for_all(200, |case| {
        let (rng, case) = (
            &mut case.rng(),
            case.with_size(case.width % 20, case.height * 3),
        );
        let mut image = Image::<u8>::random(case, 2, rng);
        let rows = rng.usize(1..6);
        let expected: Vec<Vec<u8>> = image.view().rows().map(Vec::from).collect();
        let expected = Vec::from_iter(expected.chunks(rows));
        let contents = |band: View<u8>| Vec::from_iter(band.rows().map(Vec::from));

        assert_eq!(
            Vec::from_iter(image.view().bands(rows).unwrap().map(contents)),
            expected
        );
        let bands = image.view_mut().bands(rows).unwrap();
        assert_eq!(
            Vec::from_iter(bands.map(|band| contents(band.as_view()))),
            expected
        );
    });
}

#[test]
fn layouts_are_equal_when_they_mean_the_same() {
    let rgb = Layout::new(4, 2).with_channels(3);
    assert_eq!(
        (rgb.width(), rgb.height(), rgb.channels(), rgb.stride()),
        (4, 2, 3, 12)
    );
    assert_eq!(rgb, rgb.with_stride(12));
    assert_ne!(rgb, rgb.with_stride(13));
}

#[test]
fn empty_images_and_single_rows_of_any_stride_finish_at_once() {
    let mut none = ViewMut::new(
        &mut [0u16; 0],
        Layout::new(0, usize::MAX).with_stride(usize::MAX),
    )
    .unwrap();
    assert_eq!(bytelane::lanes::not_assign(&mut none), Ok(()));
    assert_eq!(bytelane::mask::fill(&mut none, &[], &[1]), Ok(()));

    let mut row = [1u16, 2];
    let mut view = ViewMut::new(&mut row, Layout::new(2, 1).with_stride(usize::MAX)).unwrap();
    bytelane::lanes::wrapping_add_assign(&mut view, 1).unwrap();
    assert_eq!(view.split_at_row(1).unwrap().1.layout().height(), 0);
    assert_eq!(row, [2, 3]);
}

#[test]
fn the_back_ends_are_those_that_the_standard_library_detects() {
    let mut expected = vec![];
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        expected
            .extend((has!("avx512bw") && has!("avx512dq") && has!("avx512vl")).then_some("avx512"));
        expected.extend((has!("avx2") && has!("bmi2")).then_some("avx2"));
        expected.push("sse2");
    }
    expected.extend(cfg!(target_arch = "aarch64").then_some("neon"));
    expected.push("portable");

    assert_eq!(
        Vec::from_iter(Backend::available().map(Backend::name)),
        expected
    );
    assert_eq!(
        format!("{} {:?}", Backend::best(), Backend::default()),
        format!("{0} {0}", expected[0])
    );
    assert_eq!(Backend::by_name("portable"), Some(Backend::PORTABLE));
    assert_eq!(Backend::by_name("mmx"), None);
}

#[test]
fn a_buffer_of_several_channels_is_not_taken_for_one() {
    let (mut bytes, size) = ([0u8; 31], Layout::new(3, 2));
    for len in 6..=31 {
        let expected = [12, 18, 24].contains(&len);
        let expected = expected.then_some(bytelane::Error::UnstatedChannels { channels: len / 6 });
        assert_eq!(View::new(&bytes[..len], size).err(), expected);
        assert_eq!(ViewMut::new(&mut bytes[..len], size).err(), expected);
        for stated in [size.with_channels(1), size.with_stride(3)] {
            assert!(View::new(&bytes[..len], stated).is_ok());
        }
    }
    assert!(View::new(&bytes[..0], Layout::new(0, 2)).is_ok());
    let message = View::new(&bytes[..24], size).unwrap_err().to_string();
    assert!(message.contains("`.with_channels(4)`"), "{message}");
}
