//! `cargo xtask bench`: picks the suites to run.

use anyhow::Result;

use crate::steps::Summary;

/// A suite's name, its description, and a function that runs the cases matching a filter.
type Suite = (&'static str, &'static str, fn(Option<&str>) -> Result<()>);

#[rustfmt::skip]
const SUITES: &[Suite] = &[
    ("native", "this processor, beside OpenCV, IPP, libdivide and plain loops", crate::native_bench::run_suite),
    ("detect", "the motion job's steps and the whole detector, beside OpenCV, IPP and libyuv", crate::native_bench::run_motion),
    ("ports", "CUDA kernels ported to warp, beside hand-written AVX2 and plain loops", crate::native_bench::ports),
    ("words", "each word function beside the obvious one", crate::native_bench::words),
    ("firmware", "instruction counts and flash on the emulated boards", crate::board_bench::run_suite),
    ("ggml", "ggml's kernels on bytelane_cuda.h, beside a shim of SSE instructions", crate::cuda_header::ggml::bench),
    ("web", "the npm package beside plain JavaScript and opencv.js", crate::web::bench),
];

#[derive(clap::Args)]
pub struct Args {
    /// Run only one suite: native, ports, words, detect, web, ggml or firmware. Any other word is taken as the filter
    suite: Option<String>,
    /// Run only the cases whose name contains this
    filter: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let named = SUITES
        .iter()
        .position(|(name, ..)| args.suite.as_deref() == Some(name));
    let (suites, filter) = match (named, &args.suite, &args.filter) {
        (Some(index), _, filter) => (&SUITES[index..=index], filter),
        (None, filter, None) => (SUITES, filter),
        (None, suite, Some(_)) => anyhow::bail!(
            "there is no suite `{}`",
            suite.as_deref().unwrap_or_default()
        ),
    };
    let mut summary = Summary::default();
    for (name, about, run) in suites {
        summary.run(name, about, || run(filter.as_deref()));
    }
    summary.finish()
}
