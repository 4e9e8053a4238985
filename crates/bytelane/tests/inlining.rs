//! Runs our own kernels under the `check-inlining` feature. `cargo xtask test inlining` expects it to
//! name `forgotten` alone.

#![allow(dead_code, reason = "each example has a `main`")]

#[path = "../examples/align/main.rs"]
mod align;
#[path = "../examples/hamming/main.rs"]
mod hamming;
#[path = "../examples/matrix/main.rs"]
mod matrix;
#[path = "../examples/quantized/main.rs"]
mod quantized;
#[path = "../examples/sgm/main.rs"]
mod sgm;
#[path = "../examples/smooth/main.rs"]
mod smooth;
#[path = "../examples/stereo/main.rs"]
mod stereo;

use bytelane::filter::{self, Format, Rate};
use bytelane::warp::Warp;
use bytelane::{Error, Layout, View, ViewMut, launch, mask};

#[inline(never)]
fn forgotten<W: Warp>(w: W, row: &[u8]) -> u8 {
    w.load(row).greatest()
}

#[inline(never)]
fn cured<W: Warp>(w: W, row: &[u8]) -> u8 {
    w.enter(|| w.load(row).greatest())
}

#[test]
fn a_helper_is_right_either_way() {
    assert_eq!(
        launch!(|w| [forgotten(w, &[3, 9]), cured(w, &[3, 9])]),
        [9, 9]
    );
}

#[test]
fn the_image_steps_take_every_format_and_width() -> Result<(), Error> {
    for (&format, width) in Format::ALL
        .iter()
        .flat_map(|format| [16, 48, 304].map(|width| (format, width)))
    {
        let (grey, pixels) = (Layout::new(width, 16).with_channels(1), width * 16);
        let layout = grey.with_channels(format.channels());
        let bytes =
            Vec::from_iter((0..pixels * format.channels()).map(|i| (i / 7 % 3 * 100) as u8));
        let (frame, plane) = (
            View::new(&bytes, layout)?,
            View::new(&bytes[..pixels], grey)?,
        );
        let (mut out, mut background) = (bytes.clone(), vec![0; pixels]);
        for &shrink in filter::SHRINKS {
            filter::to_luma(&frame, format, shrink, &mut out[..pixels / shrink / shrink])?;
        }
        filter::blur(&frame, &mut out)?;
        for radius in [1, 2, 11] {
            filter::erode(&frame, radius, &mut out)?;
            filter::dilate_assign(&mut ViewMut::new(&mut out, layout)?, radius);
        }
        filter::blend(&frame, &frame, 77, &mut out)?;
        filter::blend(&frame, &frame, &plane, &mut out)?;
        filter::learn(&mut background, &plane, Rate::ALL)?;
        filter::learn_masked(&mut background, &plane, Rate::ALL, &plane, Rate::one_in(8))?;
        filter::foreground(&background, &plane, 20, &mut out[..pixels])?;
        let (mut scratch, mut list) = (
            vec![0; mask::regions_scratch_len(width)],
            [mask::Region::EMPTY; 8],
        );
        assert!(
            !mask::regions(&plane, |_| true, &mut scratch, &mut list)?
                .list
                .is_empty()
        );
        assert!(mask::bounds(&plane)?.is_some());
    }
    Ok(())
}
