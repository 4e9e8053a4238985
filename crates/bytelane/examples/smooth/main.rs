//! A 3 by 3 filter of your own, written as the library's `blur` is.

mod kernel;

use bytelane::{Backend, Error, Layout, View};

/// The same as a plain loop. Past an edge, the pixel at the edge counts again.
fn plain(bytes: &[u8], layout: Layout) -> Vec<u8> {
    let (width, height, channels) = (layout.width(), layout.height(), layout.channels());
    let around = |at: usize, len: usize| [at.saturating_sub(1), at, (at + 1).min(len - 1)];
    let mean = |i: usize| {
        let mut sum = 0;
        for y in around(i / channels / width, height) {
            for x in around(i / channels % width, width) {
                sum += u32::from(bytes[(y * width + x) * channels + i % channels]);
            }
        }
        ((sum + 4) / 9) as u8
    };
    (0..bytes.len()).map(mean).collect()
}

fn main() -> Result<(), Error> {
    let layout = Layout::new(203, 37).with_channels(3);
    let mut rng = fastrand::Rng::with_seed(1);
    let bytes = Vec::from_iter((0..layout.required_len()?).map(|_| rng.u8(..)));
    let expected = plain(&bytes, layout);
    for backend in Backend::available() {
        let mut out = vec![0; bytes.len()];
        kernel::smooth(backend, &View::new(&bytes, layout)?, &mut out)?;
        assert!(out == expected, "{backend}");
        println!("{backend}: the first pixel is {:?}", &out[..3]);
    }
    Ok(())
}

#[test]
fn every_back_end_agrees_with_the_plain_loop() -> Result<(), Error> {
    main()
}
