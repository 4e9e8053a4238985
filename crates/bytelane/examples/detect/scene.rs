//! A made-up video that is hard on a detector: a ball, a cart and a bird cross hills in a storm.
//!
//! A tree sways, rain falls, clouds pass, and the noisy camera shakes and changes its exposure.

use std::io;

use fastrand::Rng;

use crate::picture::{Colours, Picture};

const WIDTH: usize = 640;
const HEIGHT: usize = 360;
const FRAMES: usize = 70;
/// The frames before anything enters.
const EMPTY: f32 = 25.0;

/// The colour of whatever moves at a point, `time` frames after they set out.
fn thing(x: f32, y: f32, time: f32) -> Option<[f32; 3]> {
    let near = |across: f32, down: f32, radius: f32| {
        (x - across).powi(2) + (y - down).powi(2) < radius * radius
    };
    let (cart, bird) = (700.0 - 6.0 * time, 8.0 * time - 40.0);
    if near(5.0 * time - 40.0, 300.0 - 0.1 * time * (45.0 - time), 32.0) {
        Some([215.0, 50.0, 150.0])
    } else if near(cart - 30.0, 325.0, 13.0) || near(cart + 30.0, 325.0, 13.0) {
        Some([30.0, 128.0, 128.0])
    } else if (x - cart).abs() < 55.0 && (y - 298.0).abs() < 22.0 {
        Some([50.0, 180.0, 115.0])
    } else if (x - bird).abs() < 26.0 && (y - 80.0 + 0.5 * (x - bird).abs()).abs() < 6.0 {
        Some([40.0, 128.0, 128.0])
    } else {
        None
    }
}

fn landscape(x: f32, y: f32, time: f32) -> [f32; 3] {
    if (x - 510.0).powi(2) + 1.5 * (y - 110.0).powi(2) < 115.0 * 115.0 {
        let swayed = x + 4.0 * (0.9 * time + y / 13.0).sin();
        let leaves = (swayed / 3.0 + 2.0 * (y / 7.0).sin()).sin() * (y / 3.5 + swayed / 9.0).sin();
        [95.0 + 50.0 * leaves, 105.0, 105.0]
    } else if (x - 510.0).abs() < 9.0 && (190.0..250.0).contains(&y) {
        [55.0, 115.0, 140.0]
    } else if y > 215.0 + 24.0 * (x / 70.0).sin() {
        [180.0 - y / 5.0, 100.0, 95.0]
    } else {
        [140.0 + y / 6.0, 150.0 - y / 14.0, 115.0 + y / 20.0]
    }
}

/// How much of each pixel is a raindrop.
fn rain(rng: &mut Rng) -> Vec<f32> {
    let mut drops = vec![0.0; WIDTH * HEIGHT];
    for _ in 0..80 {
        let (x, y) = (rng.u16(..634), rng.u16(..330));
        for along in 0..rng.u16(12..30) {
            drops[usize::from(y + along) * WIDTH + usize::from(x + along / 5)] = 0.5;
        }
    }
    drops
}

/// The whole of it as Y4M.
pub fn video() -> io::Result<Vec<u8>> {
    let mut video = format!("YUV4MPEG2 W{WIDTH} H{HEIGHT} F10:1 C420jpeg\n").into_bytes();
    let colours = Colours {
        chroma: Some((2, 2)),
        full_range: false,
    };
    let (mut picture, mut rng) = (Picture::new(WIDTH, HEIGHT, colours), Rng::with_seed(1));
    for frame in 0..FRAMES {
        let (time, drops) = (frame as f32, rain(&mut rng));
        let (right, down) = (3.0 * rng.f32(), 3.0 * rng.f32());
        let exposure = if (40..55).contains(&frame) { 0.85 } else { 1.0 };
        for (at, drop) in drops.into_iter().enumerate() {
            let (column, row) = (at % WIDTH, at / WIDTH);
            let (x, y) = (column as f32 + right, row as f32 + down);
            let [luma, blue, red] =
                thing(x, y, time - EMPTY).unwrap_or_else(|| landscape(x, y, time));
            let cloud = 0.88 + 0.12 * ((x + y) / 90.0 + time / 9.0).sin();
            let noise = (rng.f32() + rng.f32() + rng.f32() - 1.5) * 12.0;
            let luma = (luma + drop * (235.0 - luma)) * cloud * exposure + noise;
            picture.set(column, row, [luma, blue, red].map(|level| level as u8));
        }
        picture.write_y4m(&mut video)?;
    }
    Ok(video)
}
