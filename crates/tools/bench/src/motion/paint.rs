//! Painting through a mask of 1 bit, beside the fill through the same mask as bytes.

use bytelane::mask::PackedMask;
use bytelane::{Backend, Layout, ViewMut};

use super::scene;
use crate::cells::goal;
use crate::median_times;
use crate::report::{Report, Times};

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;

pub fn run(backend: Backend, filter: &str, report: &mut Report) {
    for channels in 1..=4 {
        let name = format!("paint 1 bit, {channels} channels, 1080p");
        if !name.contains(filter) {
            continue;
        }
        let frame = scene::frame(WIDTH, HEIGHT, 0);
        let bytes = Vec::from_iter(frame.iter().map(|pixel| pixel[1] >> 7));
        let pack = |eight: &[u8]| eight.iter().fold(0, |byte, bit| byte << 1 | bit);
        let bits = Vec::from_iter(bytes.chunks(8).map(pack));
        let bits = PackedMask::new(&bits, 1, WIDTH, HEIGHT).expect("it has every pixel");

        let layout = Layout::new(WIDTH, HEIGHT).with_channels(channels);
        let colour = &[9u8, 200, 77, 255][..channels];
        let mut images = [(); 2].map(|()| vec![0u8; WIDTH * HEIGHT * channels]);
        let times = median_times(2, |index| {
            let dst = &mut ViewMut::new(&mut images[index], layout).expect("it has every pixel");
            match index {
                0 => backend.paint(dst, &bits, colour),
                _ => backend.fill(dst, &bytes, colour),
            }
            .expect("the job is valid");
            0
        });
        assert!(
            images[0] == images[1],
            "{name}: the fill gives another picture"
        );
        let times = Times::new(&[times[0], times[1], times[1]], ["fill".to_owned()]);
        report.add_row(&name, &[goal("paint, 1 bit", Some("fill"), 1.0)], &times);
    }
}
