//! Semi-global matching of a stereo pair, from the census to the winner: how far each pixel of the left
//! image has moved in the right one.

mod kernel;
mod plain;

use bytelane::{Backend, launch};

use plain::{Costs, PLACES};

/// The pixels that are matched. The images are larger by the census window, and wider by the places.
const WIDTH: usize = 100;
const HEIGHT: usize = 12;
const STRIDE: usize = PLACES - 1 + WIDTH + 8;

/// The whole job, given an expression for each stage.
macro_rules! match_pair {
    ($images:ident, $run:ident $(, $backend:ident)?: $census:path, $costs:path, $path:path, $winners:path) => {{
        let mut costs: Vec<Costs> = vec![[0; PLACES]; WIDTH * HEIGHT];
        for (y, costs) in costs.chunks_mut(WIDTH).enumerate() {
            let [left, right] = $images.each_ref().map(|image| {
                let mut row = vec![0; STRIDE - 8];
                $run!($($backend,)? $census, &image[y * STRIDE..], STRIDE, &mut row);
                row
            });
            $run!($($backend,)? $costs, &left[PLACES - 1..], &right, costs);
        }
        let mut sums = vec![[0; PLACES]; WIDTH * HEIGHT];
        for pixels in paths() {
            $run!($($backend,)? $path, &costs, pixels.iter().copied(), &mut sums);
        }
        let mut winners = vec![0; WIDTH * HEIGHT];
        $run!($($backend,)? $winners, &sums, &mut winners);
        (sums, winners)
    }};
}

macro_rules! call {
    ($stage:path, $($argument:expr),+) => { $stage($($argument),+) };
}

macro_rules! on_warp {
    ($backend:ident, $stage:path, $($argument:expr),+) => { launch!($backend, |w| $stage(w, $($argument),+)) };
}

/// Each row and each column, in both directions.
fn paths() -> impl Iterator<Item = Vec<usize>> {
    let rows = (0..HEIGHT).map(|y| Vec::from_iter(y * WIDTH..(y + 1) * WIDTH));
    let columns = (0..WIDTH).map(|x| Vec::from_iter((x..WIDTH * HEIGHT).step_by(WIDTH)));
    (rows.chain(columns)).flat_map(|path| [path.iter().rev().copied().collect(), path])
}

fn main() {
    const DISPARITY: usize = 23;
    let mut rng = fastrand::Rng::with_seed(1);
    let scene = Vec::from_iter((0..STRIDE * (HEIGHT + 7)).map(|_| rng.u8(..)));
    let noisy = scene[DISPARITY..]
        .iter()
        .map(|level| level.saturating_add(rng.u8(..40)));
    let images = [scene.clone(), noisy.collect()];

    let expected =
        match_pair!(images, call: plain::census, plain::costs, plain::path, plain::winners);
    let is_right = |&&place: &&u8| PLACES - 1 - usize::from(place) == DISPARITY;
    let right = expected.1.iter().filter(is_right).count();
    assert_eq!(right, WIDTH * HEIGHT);
    for backend in Backend::available() {
        let ported = match_pair!(images, on_warp, backend:
            kernel::census_port, kernel::costs_port, kernel::path_port, kernel::winners_port);
        let tuned = match_pair!(images, on_warp, backend:
            kernel::census_tuned, kernel::costs_tuned, kernel::path_tuned, kernel::winners_tuned);
        assert!(ported == expected && tuned == expected, "{backend}");
        println!("{backend}: all {right} pixels have moved by {DISPARITY}");
    }
}

#[test]
#[cfg(target_endian = "little")]
fn every_back_end_agrees_with_the_plain_loop() {
    main();
}
