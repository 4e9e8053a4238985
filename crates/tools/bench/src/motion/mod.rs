//! The motion job: each step, and the whole detector, beside OpenCV, IPP and libyuv.

#[path = "../../../../bytelane/tests/motion/footage/mod.rs"]
mod footage;
mod mog2;
mod paint;
mod quality;
mod scene;
mod steps;
mod whole;
mod worst;

use anyhow::Result;
use bytelane::{Aligned, Backend};

use crate::Peer;
use crate::report::Report;

pub fn run(backend: Backend, peers: &[Peer], filter: &str) -> Result<()> {
    let mut report = Report::default();
    Report::print_heading();
    steps::run(backend, peers, filter, &mut report)?;
    steps::run_own_filter(backend, filter, &mut report)?;
    steps::run_narrow(backend, filter, &mut report);
    whole::run(backend, peers, filter, &mut report)?;
    paint::run(backend, filter, &mut report);
    report.print_summary();
    worst::run(backend, filter)?;
    quality::run(backend, peers, filter)
}

/// Bytes that start on a cache line, as those of the peers' own images do.
struct Image {
    lines: Vec<Aligned<[u8; 64]>>,
    len: usize,
}

impl Image {
    fn new(bytes: &[u8]) -> Self {
        let lines = vec![Aligned([0; 64]); bytes.len().div_ceil(64)];
        let mut image = Self {
            lines,
            len: bytes.len(),
        };
        // SAFETY: the lines hold that many bytes.
        unsafe {
            image
                .start()
                .copy_from_nonoverlapping(bytes.as_ptr(), bytes.len())
        };
        image
    }

    fn start(&mut self) -> *mut u8 {
        self.lines.as_mut_ptr().cast()
    }

    fn bytes(&self) -> &[u8] {
        // SAFETY: the lines are plain bytes, and reach past `len`.
        unsafe { std::slice::from_raw_parts(self.lines.as_ptr().cast(), self.len) }
    }
}

/// The least that any step must do. It is the `limit` of these cells.
fn read_once(bytes: &[u8]) -> u64 {
    bytelane::launch!(|w| {
        let mut all = w.splat(0u8);
        for chunk in bytes.chunks_exact(w.lanes::<u8>()) {
            all ^= w.load(chunk);
        }
        all.sum()
    })
}
