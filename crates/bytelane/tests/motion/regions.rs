//! `mask::regions` and `mask::bounds` against flooding.

use bytelane::mask::{self, MAX_SIDE, Rect, Region, regions_scratch_len};
use bytelane::{Backend, Layout, View};
use bytelane_reference::regions as reference;

use crate::support::{Case, Image, backends, for_all};

fn fields(region: &Region) -> [usize; 5] {
    [region.x, region.y, region.width, region.height, region.area]
}

/// What a list with `room` gets of the regions of `min_area`, and how many it does not.
fn find(
    backend: Backend,
    mask: &View<u8>,
    min_area: usize,
    room: usize,
) -> (Vec<[usize; 5]>, usize) {
    let mut scratch = vec![0xA5A5; regions_scratch_len(mask.layout().width())];
    let mut list = vec![Region::EMPTY; room];
    let keep = |region: &Region| region.area >= min_area;
    let found = backend
        .regions(mask, keep, &mut scratch, &mut list)
        .unwrap();
    (found.list.iter().map(fields).collect(), found.omitted)
}

/// Specks, mazes near the density at which they join up, or long runs.
fn random_mask(case: Case) -> Image<u8> {
    let rng = &mut case.rng();
    let more = if case.width < 150 { rng.usize(..40) } else { 0 };
    let mut mask = Image::random(case.with_size(case.width, case.height + more), 1, rng);
    let density = [0.0, 0.002, 0.1, 0.3, 0.4, 0.45, 0.6, 1.0][rng.usize(..8)];
    let (change, mut byte) = ([1.0, 1.0, 0.3, 0.02][rng.usize(..4)], 0);
    mask.set_values(|_| {
        if rng.f32() < change {
            byte = if rng.f32() < density {
                1 << rng.u8(..8)
            } else {
                0
            };
        }
        byte
    });
    mask
}

#[test]
fn regions_match_flooding_and_a_short_list_gets_the_largest() {
    for_all(2500, |case| {
        let (mask, rng) = (random_mask(case), &mut case.rng());
        let min_area = [0, 0, 2, 9][rng.usize(..4)];
        let mut waiting = vec![(0, 0); mask.plane.width * mask.plane.height];
        let (mut expected, mut copy) = (Vec::new(), mask.elements().to_vec());
        reference::regions(&mut copy, mask.plane, &mut waiting, |r| expected.push(r));
        expected.retain(|region| region[4] >= min_area);

        let total = expected.len();
        let room = [total, total + rng.usize(1..9), rng.usize(..=total)][rng.usize(..3)];
        let mut by_area = Vec::from_iter(0..total);
        by_area.sort_by_key(|&index| std::cmp::Reverse(expected[index][4]));
        by_area.truncate(room);
        by_area.sort();
        let expected = Vec::from_iter(by_area.into_iter().map(|index| expected[index]));
        let found = find(case.backend, &mask.view(), min_area, room);
        assert_eq!(found, (expected, total.saturating_sub(room)));
    });
}

#[test]
fn bounds_match_the_reference() {
    for_all(1500, |case| {
        let mask = random_mask(case);
        let found = case.backend.bounds(&mask.view()).unwrap();
        assert_eq!(
            found.map(|rect| [rect.x, rect.y, rect.width, rect.height]),
            reference::bounds(mask.elements(), mask.plane).map(|[x, y, w, h, _]| [x, y, w, h])
        );
    });
}

#[test]
fn two_patches_are_two_regions_in_one_box() {
    let mut pixels = [[0; 16]; 8];
    (pixels[1..3].iter_mut()).for_each(|row| row[2..5].fill(255));
    pixels[7][12] = 255;
    let image = View::new(pixels.as_flattened(), Layout::new(16, 8)).unwrap();
    let expected = vec![[2, 1, 3, 2, 6], [12, 7, 1, 1, 1]];
    assert_eq!(find(Backend::best(), &image, 0, 2), (expected, 0));
    let Rect {
        x,
        y,
        width,
        height,
    } = mask::bounds(&image).unwrap().unwrap();
    assert_eq!((x, y, width, height), (2, 1, 11, 7));
}

/// A method that is quadratic in the runs of a row would take minutes here.
#[test]
fn the_widest_grid_and_comb_are_counted() {
    let teeth: Vec<u8> = (0..MAX_SIDE).map(|x| u8::from(x % 2 == 0)).collect();
    let (gap, bar, count) = (vec![0; MAX_SIDE], vec![1; MAX_SIDE], MAX_SIDE.div_ceil(2));
    for backend in backends() {
        let find = |rows: [&[u8]; 3]| {
            let pixels = rows.concat();
            let image = View::new(&pixels, Layout::new(MAX_SIDE, 3)).unwrap();
            find(backend, &image, 0, 1)
        };
        let speck = vec![[0, 0, 1, 1, 1]];
        assert_eq!(find([&teeth, &gap, &teeth]), (speck, 2 * count - 1));
        let comb = (vec![[0, 0, MAX_SIDE, 3, MAX_SIDE + 2 * count]], 0);
        assert_eq!(find([&teeth, &teeth, &bar]), comb);
        assert_eq!(find([&bar, &teeth, &teeth]), comb);
    }
}

#[test]
fn the_tallest_mask_keeps_its_last_row() {
    let pixels = vec![1; MAX_SIDE];
    let image = View::new(&pixels, Layout::new(1, MAX_SIDE)).unwrap();
    let expected = vec![[0, 0, 1, MAX_SIDE, MAX_SIDE]];
    assert_eq!(find(Backend::best(), &image, 0, 1), (expected, 0));
}
