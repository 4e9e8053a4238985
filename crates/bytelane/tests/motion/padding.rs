//! Padding is never read, since another thread may own it. Here it is memory that faults.

use bytelane::filter::{Format, Rate, SHRINKS};
use bytelane::mask::{PackedMask, Region, regions_scratch_len};
use bytelane::{Backend, Layout, View, ViewMut};

use crate::support::{Guarded, backends};

const HEIGHT: usize = 16;

/// White rows that each start, or each end, where a guard lies.
struct Rows {
    memory: Guarded,
    start: usize,
    layout: Layout,
}

impl Rows {
    fn new(width: usize, channels: usize, at_end: bool) -> Self {
        let layout = Layout::new(width, HEIGHT).with_channels(channels);
        let mut rows = Self {
            memory: Guarded::striped(HEIGHT),
            start: usize::from(at_end) * (Guarded::STRIPE / 2 - width * channels),
            layout: layout.with_stride(Guarded::STRIPE),
        };
        for stripe in rows.memory.chunks_mut(Guarded::STRIPE) {
            stripe[rows.start..][..width * channels].fill(255);
        }
        rows
    }

    fn view(&self) -> View<'_, u8> {
        View::new(&self.memory[self.start..], self.layout).unwrap()
    }

    fn view_mut(&mut self) -> ViewMut<'_, u8> {
        ViewMut::new(&mut self.memory[self.start..], self.layout).unwrap()
    }

    fn is_all(&self, level: u8) -> bool {
        let view = self.view();
        (0..HEIGHT).all(|y| view.row(y).unwrap().iter().all(|&byte| byte == level))
    }
}

fn for_each_size(check: fn(Backend, usize, bool)) {
    for backend in backends() {
        for width in [1, 3, 8, 13, 16, 24, 25, 33, 63, 70, 130] {
            check(backend, width, false);
            check(backend, width, true);
        }
    }
}

#[test]
fn painting_keeps_to_the_rows() {
    for_each_size(|backend, width, at_end| {
        for bits in [1, 2, 4, 8] {
            let solid = Rows::new((width * bits).div_ceil(8), 1, at_end);
            let bytes = &solid.memory[solid.start..];
            let mask = PackedMask::with_byte_stride(bytes, bits, width, HEIGHT, Guarded::STRIPE);
            for channels in 1..=4 {
                let mut dst = Rows::new(width, channels, at_end);
                (backend.paint(&mut dst.view_mut(), &mask.unwrap(), &[7; 4][..channels])).unwrap();
                assert!(dst.is_all(7), "{bits} bits, {width} wide, on {backend}");
            }
        }
    });
}

#[test]
fn steps_that_write_keep_to_the_rows() {
    for_each_size(|backend, width, at_end| {
        for channels in [1, 3, 4] {
            let [src, mask] = [channels, 1].map(|channels| Rows::new(width, channels, at_end));
            let (src, mask, mut out) =
                (src.view(), mask.view(), Rows::new(width, channels, at_end));
            for step in 0..10 {
                let to = &mut out.view_mut();
                backend.paint(to, 255, &[0; 4][..channels]).unwrap();
                let done = match step {
                    0 => backend.blur(&src, to),
                    1 | 2 => backend.erode(&src, step, to),
                    3 => backend.blend(&src, &src, 77, to),
                    4 => backend.blend(&src, &src, &mask, to),
                    5 => backend.fill(to, &mask, &[255; 4][..channels]),
                    6 => backend.copy(to, &mask, &src),
                    7 => backend.copy_keyed(to, &src, &[0; 4][..channels]),
                    8 => backend.saturating_add(&src, &src, to),
                    _ => backend.dilate(&src, 5, to),
                };
                assert!(done.is_ok() && out.is_all(255), "step {step} on {backend}");
            }
        }
    });
}

#[test]
fn steps_that_only_read_keep_to_the_rows() {
    for_each_size(|backend, width, at_end| {
        let (rows, pixels) = (Rows::new(width, 1, at_end), width * HEIGHT);
        let (white, mut out) = (&rows.view(), vec![9; pixels]);
        assert_eq!(backend.count(white), pixels);
        assert_eq!(backend.diff(white, white, &[0], &mut out), Ok(0));
        assert_eq!(backend.bounds(white).unwrap().unwrap().width, width);

        let (mut scratch, mut list) = (vec![0; regions_scratch_len(width)], [Region::EMPTY; 2]);
        let found = backend.regions(white, |_| true, &mut scratch, &mut list);
        assert_eq!(found.unwrap().list[0].area, pixels);

        let (mut background, rate) = (vec![255 << 8; pixels], Rate::one_in(2));
        (backend.learn_masked(&mut background, white, rate, white, rate)).unwrap();
        (backend.foreground(&background, white, 0, &mut out)).unwrap();
        assert!(out.iter().all(|&it| it == 0));
    });
}

#[test]
fn luma_keeps_to_the_rows() {
    for_each_size(|backend, width, at_end| {
        for &format in Format::ALL {
            let src = Rows::new(width, format.channels(), at_end);
            for &shrink in SHRINKS {
                let mut luma = vec![0; (width / shrink) * (HEIGHT / shrink)];
                (backend.to_luma(&src.view(), format, shrink, &mut luma)).unwrap();
                assert!(luma.iter().all(|&it| it == 255), "{format} on {backend}");
            }
        }
    });
}
