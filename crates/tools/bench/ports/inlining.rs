//! What it costs to leave `#[inline(always)]` off a helper.

use std::hint::black_box;

use bytelane::warp::{Register, Warp};
use bytelane::{Aligned, launch};

use crate::contest::median_times;

type Work = fn(&[u8], &[u8], &mut [u8]);

/// The same helpers under one attribute.
macro_rules! helpers {
    ($module:ident $(#[$attribute:meta])?) => {
        mod $module {
            use super::*;

            /// Each number makes a helper of its own.
            $(#[$attribute])?
            fn excess<const COPY: u8, W: Warp>(a: Register<W, u8>, b: Register<W, u8>) -> Register<W, u8> {
                let far = a.abs_diff(b).saturating_sub(24 + COPY).max(a.average_round(b));
                far.saturating_add(b).abs_diff(a).min(far.average_floor(b)).cmp_gt(a).select(a, far)
            }

            $(#[$attribute])?
            fn mapped<W: Warp>(w: W, a: &[u8], b: &[u8], out: &mut [u8]) {
                w.map((a, b), out, |(a, b)| excess::<4, W>(a, b)).expect("the lengths are equal");
            }

            $(#[$attribute])?
            fn looped<W: Warp>(w: W, a: &[u8], b: &[u8], out: &mut [u8]) {
                w.enter(|| {
                    for at in (0..out.len()).step_by(w.lanes::<u8>()) {
                        excess::<5, W>(w.load(&a[at..]), w.load(&b[at..])).store(&mut out[at..]);
                    }
                });
            }

            pub const WORK: [(&str, Work); 6] = [
                ("a helper in map", |a, b, out| {
                    launch!(|w| w.map((a, b), out, |(a, b)| excess::<0, _>(a, b))).expect("the lengths are equal");
                }),
                ("a helper in map_sum", |a, b, out| {
                    out[0] = launch!(|w| w.map_sum((a, b), |(a, b)| excess::<1, _>(a, b))).expect("the lengths are equal") as u8;
                }),
                ("a helper in reduce", |a, b, out| launch!(|w| {
                    let most = w.reduce((a, b), w.splat(0), |most, (a, b), _| most.max(excess::<2, _>(a, b)));
                    out[0] = most.expect("the lengths are equal").greatest();
                })),
                ("a helper twice in map", |a, b, out| {
                    launch!(|w| w.map((a, b), out, |(a, b)| excess::<3, _>(excess::<3, _>(a, b), a))).expect("the lengths are equal");
                }),
                ("map in a helper", |a, b, out| launch!(|w| {
                    mapped(w, a, b, out);
                    mapped(w, b, a, out);
                })),
                ("w.enter in a helper", |a, b, out| launch!(|w| {
                    looped(w, a, b, out);
                    looped(w, b, a, out);
                })),
            ];
        }
    };
}

helpers!(marked #[inline(always)]);
helpers!(unmarked);

pub fn run(filter: &str) {
    println!("\nThe time for 8 KiB with unmarked helpers, over that with marked ones.");
    let (a, b) = (
        Aligned([200; 8192]),
        Aligned(std::array::from_fn::<u8, 8192, _>(|i| i as u8)),
    );
    for ((name, marked), (_, unmarked)) in marked::WORK.into_iter().zip(unmarked::WORK) {
        if name.contains(filter) {
            let mut out = [Aligned([0; 8192]); 2];
            let times = median_times(2, |index| {
                (0..16).for_each(|_| {
                    black_box([marked, unmarked][index])(&a.0, &b.0, &mut out[index].0)
                });
            });
            assert_eq!(out[0], out[1], "{name}");
            println!("{name:<24}{:>12.2}", times[1] / times[0]);
        }
    }
}
