//! The steps of `filter` against the reference, and the cases that users of other libraries met.

use bytelane::filter::{self, Format, Rate, SHRINKS};
use bytelane::warp::{Register, Warp};
use bytelane::{Backend, InPlace, Layout, View, ViewMut, launch};
use bytelane_reference::filter as reference;
use bytelane_reference::mask::Plane;
use fastrand::Rng;

use crate::support::{Case, Image, backends, for_all, telling_byte};

/// `value(x, y, channel)` for each element of `image`.
fn each<T: bytemuck::Pod>(image: &Image<T>, value: impl Fn(usize, usize, usize) -> u8) -> Vec<u8> {
    let (width, channels) = (image.plane.width, image.plane.channels);
    (0..image.plane.height * width * channels)
        .map(|i| value(i / channels % width, i / channels / width, i % channels))
        .collect()
}

fn taller(case: Case, rng: &mut Rng) -> Case {
    let more = if case.width < 200 { rng.usize(..14) } else { 0 };
    case.with_size(case.width, case.height + more)
}

fn channels(rng: &mut Rng) -> usize {
    [1, 1, 1, 1, 2, 3, 3, 4, 4, 7][rng.usize(..10)]
}

#[test]
fn the_formats_are_those_of_the_reference() {
    let ours = Format::ALL.iter().map(|f| (f.name(), f.channels()));
    assert!(ours.eq(reference::FORMATS));
    assert_eq!(Format::by_name("uyvy"), Some(Format::Uyvy));
    assert_eq!(Format::by_name("gray"), None);
}

#[test]
fn to_luma_matches_the_reference_whole_and_by_rows() {
    for_all(1500, |case| {
        let rng = &mut case.rng();
        let format = Format::ALL[rng.usize(..Format::ALL.len())];
        let shrink = SHRINKS[rng.usize(..SHRINKS.len())];
        let height = case.height.min(3) * shrink + rng.usize(..shrink);
        let mut src = Image::random(case.with_size(case.width, height), format.channels(), rng);
        if rng.u8(..6) == 0 {
            // The greatest sums.
            src.set_values(|_| 255);
        }
        let small = case.with_size(case.width / shrink, height / shrink);
        let source = (src.elements(), src.plane);
        let luma = |x, y, _| reference::to_luma(source, format.name(), shrink, x, y);

        let mut out = Image::random(small, 1, rng);
        let values = each(&out, luma);
        let expected = out.with_values(values.clone());
        let backend = case.backend;
        (backend.to_luma(&src.view(), format, shrink, &mut out.view_mut())).unwrap();
        assert_eq!(out.elements(), expected, "{format} by {shrink}");

        let mut out = Image::random(small, 1, rng);
        let expected = out.with_values(values);
        let (mut sums, mut y) = (vec![rng.u32(..); small.width], 0);
        while y < height {
            let count = rng.usize(..=height - y).min(rng.usize(1..=2 * shrink));
            let rows = src.view().crop(0, y, case.width, count).unwrap();
            let out = &mut out.view_mut();
            (backend.to_luma_rows(&rows, y, format, shrink, &mut sums, out)).unwrap();
            y += count;
        }
        assert_eq!(out.elements(), expected, "{format} by {shrink}, in rows");
    });
}

/// Short rows are converted side by side, and a tall image takes several batches.
#[test]
fn to_luma_matches_the_reference_on_tall_strips() {
    for_all(300, |case| {
        let rng = &mut case.rng();
        let format = Format::ALL[rng.usize(..Format::ALL.len())];
        let shrink = SHRINKS[rng.usize(..SHRINKS.len())];
        let width = 2 * rng.usize(1..=if shrink == 1 { 9 } else { 33 });
        let height = rng.usize(..6000 / width).min(600);
        let src = Image::random(case.with_size(width, height), format.channels(), rng);
        let mut out = Image::random(case.with_size(width / shrink, height / shrink), 1, rng);
        let source = (src.elements(), src.plane);
        let luma = |x, y, _| reference::to_luma(source, format.name(), shrink, x, y);
        let expected = out.with_values(each(&out, luma));
        (case
            .backend
            .to_luma(&src.view(), format, shrink, &mut out.view_mut()))
        .unwrap();
        assert_eq!(out.elements(), expected, "{format} by {shrink}");
    });
}

/// These take a path of their own, and enough blocks must be drawn to meet every near tie.
#[test]
fn to_luma_rounds_rightly_where_it_adds_up_aligned_words() {
    const BLOCKS: usize = 1500;
    let rng = &mut Rng::with_seed(1);
    for format in Format::ALL.iter().filter(|format| format.channels() == 2) {
        for shrink in [8, 16] {
            let (width, height) = (BLOCKS * shrink, shrink);
            let word = |_| rng.u32(..) | 0xC0C0_C0C0;
            let words = Vec::from_iter((0..width * height / 2).map(word));
            let bytes: &[u8] = bytemuck::cast_slice(&words);
            let src = View::new(bytes, Layout::new(width, height).with_channels(2)).unwrap();
            let mut out = [0; BLOCKS];
            (Backend::PORTABLE.to_luma(&src, *format, shrink, &mut out)).unwrap();

            let plane = Plane {
                width,
                height,
                channels: 2,
                offset: 0,
                stride: 2 * width,
            };
            let luma = |x| reference::to_luma((bytes, plane), format.name(), shrink, x, 0);
            assert_eq!(out, std::array::from_fn(luma), "{format} by {shrink}");
        }
    }
}

#[test]
fn blur_matches_the_reference() {
    for_all(600, |case| {
        let rng = &mut case.rng();
        let (case, channels) = (taller(case, rng), channels(rng));
        let src = Image::random(case, channels, rng);
        let mut out = Image::random(case, channels, rng);
        let source = (src.elements(), src.plane);
        let expected = out.with_values(each(&out, |x, y, c| reference::blur(source, x, y, c)));
        case.backend.blur(&src.view(), &mut out.view_mut()).unwrap();
        assert_eq!(out.elements(), expected);
    });
}

#[test]
fn erode_and_dilate_match_the_reference_apart_and_in_place() {
    for_all(900, |case| {
        let rng = &mut case.rng();
        let (case, channels) = (taller(case, rng), channels(rng));
        let radius = match rng.u8(..10) {
            0 if case.width < 40 => [case.width, usize::MAX][rng.usize(..2)],
            1 if case.width < 100 => rng.usize(..20),
            _ => [0, 1, 1, 1, 2, 2, 3, 4][rng.usize(..8)],
        };
        let mut src = Image::random(case, channels, rng);
        // Telling bytes would put a 0 and a 255 in nearly every square.
        src.set_values(|_| rng.u8(..).midpoint(rng.u8(..)));
        let mut out = Image::random(case, channels, rng);
        let (erodes, backend) = (rng.bool(), case.backend);
        let step = [reference::dilate, reference::erode][usize::from(erodes)];
        let source = (src.elements(), src.plane);
        let values = each(&out, |x, y, c| step(source, radius, x, y, c));
        let expected = (out.with_values(values.clone()), src.with_values(values));
        if erodes {
            (backend.erode(&src.view(), radius, &mut out.view_mut())).unwrap();
            backend.erode_assign(&mut src.view_mut(), radius);
        } else {
            (backend.dilate(&src.view(), radius, &mut out.view_mut())).unwrap();
            backend.dilate_assign(&mut src.view_mut(), radius);
        }
        assert_eq!(out.elements(), expected.0, "radius {radius}");
        assert_eq!(src.elements(), expected.1, "radius {radius}, in place");
    });
}

#[test]
fn blend_matches_the_reference_with_every_kind_of_argument() {
    for_all(900, |case| {
        let rng = &mut case.rng();
        let channels = channels(rng);
        let [a, b, mut out] = [(); 3].map(|()| Image::<u8>::random(case, channels, rng));
        let (mask, even) = (Image::<u8>::random(case, 1, rng), telling_byte(rng));
        let (kind, backend) = (rng.u8(..6), case.backend);
        let first = if kind % 3 == 1 { &out } else { &a }.values();
        let second = if kind % 3 == 2 { &out } else { &b }.values();
        let alphas = mask.values();
        let alpha = |i: usize| if kind < 3 { even } else { alphas[i / channels] };
        let values = (0..first.len()).map(|i| reference::blend(first[i], second[i], alpha(i)));
        let expected = out.with_values(values);
        let (a, b, mask, to) = (&a.view(), &b.view(), &mask.view(), &mut out.view_mut());
        match kind {
            0 => backend.blend(a, b, even, to),
            1 => backend.blend(InPlace, b, even, to),
            2 => backend.blend(a, InPlace, even, to),
            3 => backend.blend(a, b, mask, to),
            4 => backend.blend(InPlace, b, mask, to),
            _ => backend.blend(a, InPlace, mask, to),
        }
        .unwrap();
        assert_eq!(out.elements(), expected, "kind {kind}");
    });
}

#[test]
fn blend_rounds_every_sum_rightly() {
    let (a, b): (Vec<u8>, Vec<u8>) = (0..=u16::MAX).map(|i| (i as u8, (i >> 8) as u8)).unzip();
    let mut out = vec![0; a.len()];
    for alpha in [1, 26, 127, 128, 254] {
        let pairs = a.iter().zip(&b);
        let expected: Vec<_> = pairs
            .map(|(&a, &b)| reference::blend(a, b, alpha))
            .collect();
        for backend in backends() {
            backend.blend(&a, &b, alpha, &mut out).unwrap();
            assert!(out == expected, "{backend}, alpha {alpha}");
        }
    }
}

#[test]
fn the_background_matches_the_reference() {
    for_all(900, |case| {
        let rng = &mut case.rng();
        let masked = rng.bool();
        let channels = if masked { 1 } else { channels(rng) };
        let mut background = Image::<u16>::random(case, channels, rng);
        let frame = Image::<u8>::random(case, channels, rng);
        let mut mask = Image::<u8>::random(case, 1, rng);
        let rates = [(); 2].map(|()| [0, 1, 2048, u16::MAX, rng.u16(..)][rng.usize(..5)]);
        let (old, bytes, selected) = (background.values(), frame.values(), mask.values());
        let rate = |i: usize| rates[usize::from(masked && selected[i] != 0)];
        let values = (0..old.len()).map(|i| reference::learn(old[i], bytes[i], rate(i)));
        let expected = background.with_values(values);
        let ([rate, slow], backend) = (rates.map(Rate::from_bits), case.backend);
        let (to, from) = (&mut background.view_mut(), &frame.view());
        if masked {
            (backend.learn_masked(to, from, rate, &mask.view(), slow)).unwrap();
        } else {
            backend.learn(to, from, rate).unwrap();
        }
        assert_eq!(background.elements(), expected, "{rates:?}");

        if channels == 1 {
            let (threshold, levels) = (telling_byte(rng), background.values());
            let differs = |i: usize| reference::foreground(levels[i], bytes[i], threshold);
            let expected = mask.with_values((0..levels.len()).map(differs));
            let out = &mut mask.view_mut();
            (backend.foreground(&background.view(), from, threshold, out)).unwrap();
            assert_eq!(mask.elements(), expected, "threshold {threshold}");
        }
    });
}

fn luma_of(bytes: &[u8], format: Format) -> Vec<u8> {
    let width = bytes.len() / format.channels();
    let layout = Layout::new(width, 1).with_channels(format.channels());
    let mut out = vec![0; width];
    filter::to_luma(&View::new(bytes, layout).unwrap(), format, 1, &mut out).unwrap();
    out
}

#[test]
fn rgb565_is_read_in_either_byte_order() {
    let pixels = [0x7BEF_u16, 0x8410, 0x0000, 0x001F];
    let (low_first, high_first) = (pixels.map(u16::to_le_bytes), pixels.map(u16::to_be_bytes));
    let expected = [125, 130, 0, 29];
    assert_eq!(
        luma_of(low_first.as_flattened(), Format::Rgb565Le),
        expected
    );
    assert_eq!(
        luma_of(high_first.as_flattened(), Format::Rgb565Be),
        expected
    );
}

#[test]
fn chroma_is_passed_over() {
    assert_eq!(luma_of(&[10, 128, 20, 128], Format::Yuyv), [10, 20]);
    assert_eq!(luma_of(&[128, 10, 128, 20], Format::Uyvy), [10, 20]);
}

#[test]
fn an_odd_sized_plane_loses_only_its_partial_blocks() {
    let bytes: Vec<u8> = (0..24).collect();
    let plane = View::new(&bytes, Layout::new(5, 3).with_stride(8)).unwrap();
    let mut out = [0; 2];
    filter::to_luma(&plane, Format::Grey, 2, &mut out).unwrap();
    assert_eq!(out, [5, 7]);
}

#[test]
fn a_background_arrives_from_either_side_at_any_rate() {
    for (frames, steps) in [(32, 300), (1024, 6000)] {
        let mut background = [100 * 256, 255 * 256];
        for _ in 0..steps {
            filter::learn(&mut background, &[200, 200], Rate::one_in(frames)).unwrap();
        }
        assert_eq!(background, [200 * 256; 2], "one in {frames}");
    }
}

#[test]
fn an_image_of_no_width_takes_no_time_whatever_its_height() {
    let empty = View::new(&[0u8; 0], Layout::new(0, usize::MAX).with_stride(5)).unwrap();
    let out: &mut [u8] = &mut [];
    assert_eq!(filter::to_luma(&empty, Format::Grey, 1, out), Ok(()));
    assert_eq!(filter::blur(&empty, out), Ok(()));
    assert_eq!(filter::erode(&empty, usize::MAX, out), Ok(()));
    assert_eq!(filter::blend(&empty, &empty, &empty, out), Ok(()));
    assert_eq!(filter::learn(&mut [0u16; 0], &empty, Rate::ALL), Ok(()));
    assert_eq!(filter::foreground(&[0u16; 0], &empty, 1, out), Ok(()));
    assert_eq!(bytelane::mask::bounds(&empty), Ok(None));
}

/// Each of the nine neighbours has its own weight, so that none can stand in for another.
#[test]
fn a_users_3x3_filter_gets_each_neighbour_at_any_size() {
    #[inline(always)]
    fn weigh<W: Warp>(w: W, src: &View<u8>, out: &mut ViewMut<u8>) {
        let across = |[a, b, c]: [Register<W, u8>; 3]| a + b * 3 + c * 5;
        (w.map_3x3(src, out, across, |[a, b, c]| a + b * 7 + c * 11)).unwrap();
    }

    for_all(600, |case| {
        let rng = &mut case.rng();
        let channels = [1, 1, 2, 3, 4, 9, 33, 130][rng.usize(..8)];
        let case = case.with_size(case.width % (600 / channels), rng.usize(..40));
        let src = Image::<u8>::random(case, channels, rng);
        let mut out = Image::random(case, channels, rng);
        let bytes = src.values();
        let around = |at: usize, len: usize| [at.saturating_sub(1), at, (at + 1).min(len - 1)];
        let expected = out.with_values(each(&out, |x, y, channel| {
            let mut sum = 0;
            for (y, down) in around(y, case.height).into_iter().zip([1, 7, 11]) {
                for (x, across) in around(x, case.width).into_iter().zip([1, 3, 5]) {
                    sum += down
                        * across
                        * usize::from(bytes[(y * case.width + x) * channels + channel]);
                }
            }
            sum as u8
        }));
        if rng.u8(..4) == 0 {
            launch!(case.backend, |w| weigh(
                w.warp32(),
                &src.view(),
                &mut out.view_mut()
            ));
        } else {
            launch!(case.backend, |w| weigh(w, &src.view(), &mut out.view_mut()));
        }
        assert_eq!(out.elements(), expected, "{channels} channels");
    });
}
