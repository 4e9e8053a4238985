//! A made-up video: a ball, a cart and a bird cross hills at dusk, before a noisy camera.

use std::io;

use crate::picture::{Colours, Picture};

const WIDTH: usize = 640;
const HEIGHT: usize = 360;
const FRAMES: usize = 40;

/// The colour at a point, `time` frames in.
fn colour(x: f32, y: f32, time: f32, horizon: f32) -> [f32; 3] {
    let near = |across: f32, down: f32, radius: f32| {
        (x - across).powi(2) + (y - down).powi(2) < radius * radius
    };
    let (cart, bird) = (700.0 - 6.0 * time, 9.0 * time - 40.0);
    if near(5.0 * time - 40.0, 300.0 - 0.1 * time * (45.0 - time), 32.0) {
        [210.0, 50.0, 150.0]
    } else if near(cart - 30.0, 325.0, 13.0) || near(cart + 30.0, 325.0, 13.0) {
        [30.0, 128.0, 128.0]
    } else if (x - cart).abs() < 55.0 && (y - 298.0).abs() < 22.0 {
        [60.0, 180.0, 115.0]
    } else if (x - bird).abs() < 26.0 && (y - 80.0 + 0.5 * (x - bird).abs()).abs() < 5.0 {
        [40.0, 128.0, 128.0]
    } else if y > horizon {
        [190.0 - y / 5.0, 100.0, 95.0]
    } else {
        [160.0 + y / 6.0, 160.0 - y / 10.0, 105.0 + y / 14.0]
    }
}

/// The whole of it as Y4M. The light fades by 5%, and the noise has a deviation of 8 levels.
pub fn video() -> io::Result<Vec<u8>> {
    let mut video = format!("YUV4MPEG2 W{WIDTH} H{HEIGHT} F25:1 C420jpeg\n").into_bytes();
    let colours = Colours {
        chroma: Some((2, 2)),
        full_range: false,
    };
    let mut picture = Picture::new(WIDTH, HEIGHT, colours);
    let mut rng = fastrand::Rng::with_seed(1);
    let horizons = Vec::from_iter((0..WIDTH).map(|x| 215.0 + 24.0 * (x as f32 / 70.0).sin()));
    for time in 0..FRAMES {
        let light = 1.0 - 0.05 * time as f32 / FRAMES as f32;
        for y in 0..HEIGHT {
            for (x, &horizon) in horizons.iter().enumerate() {
                let [luma, blue, red] = colour(x as f32, y as f32, time as f32, horizon);
                let noise = (rng.f32() + rng.f32() + rng.f32() - 1.5) * 16.0;
                picture.set(
                    x,
                    y,
                    [luma * light + noise, blue, red].map(|level| level as u8),
                );
            }
        }
        picture.write_y4m(&mut video)?;
    }
    Ok(video)
}
