//! `cargo xtask`: the commands to test, package and benchmark. Each installs what it needs.

mod api;
mod avx512;
mod bench;
mod board_bench;
mod boards;
mod c_lib;
mod compile;
mod cuda;
mod cuda_header;
mod footprint;
mod native_bench;
mod packaging;
mod prove;
mod steps;
mod web;
mod workspace;

use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;

use steps::Step;

/// The steps of `cargo xtask test` that build in Cargo's usual folders, in order.
#[rustfmt::skip]
const HOST_STEPS: &[Step] = &[
    Step::new("fmt", "rustfmt on all Rust code", workspace::fmt),
    Step::new("clippy", "clippy on the host, with warnings as errors", workspace::clippy),
    Step::new("doc", "rustdoc, with warnings as errors", workspace::doc),
    Step::new("rust", "the unit, property and documentation tests", workspace::test),
    Step::new("sanitizer", "the kernels' stack buffers, with assertions and AddressSanitizer", workspace::sanitizer),
    Step::new("outside", "the image steps and the detector, compiled as another crate", compile::outside),
    Step::new("compiles", "nested unrolling and splatted operands do not hang the compiler", compile::in_time),
    Step::new("mistakes", "a mistake in a kernel gives one error, which says what to write", compile::mistakes),
    Step::new("inlining", "check-inlining names a slow helper, and none of our own", compile::inlining),
    Step::new("native", "the conformance suite on each back end of this processor", workspace::conformance),
    // Early, since an emulator keeps only one core busy, and the other stream then has the rest.
    Step::new("avx512", "the core's tests on AVX-512, emulated if need be", avx512::test),
    Step::new("cuda", "the PTX assembles and the intrinsics compile, for sm_35 and sm_120", cuda::toolkits),
    Step::new("kepler", "each video form is one instruction in the code for sm_35", cuda::kepler),
    Step::new("gpu", "the conformance suite on an NVIDIA GPU", cuda::gpu),
    Step::new("cuda-header", "bytelane_cuda.h on each of its paths", cuda_header::paths),
    Step::new("ggml", "ggml's CUDA kernels, built on that header, against their reference", cuda_header::ggml::check),
    Step::new("nvidia-host", "NVIDIA's host code against the vectors, and its types against the header", cuda_header::makers::nvidia),
    Step::new("intel-host", "Intel's host library against the vectors", cuda_header::makers::intel),
    Step::new("clippy-cross", "clippy for the boards, aarch64 and PowerPC", boards::clippy),
    Step::new("rust-cross", "the core's tests on aarch64 and big-endian PowerPC", boards::core_tests),
    Step::new("api", "the Rust and C declarations are those of their snapshots", api::check),
    Step::new("package", "the manual's examples, on the packaged crate", packaging::packaged_crate),
    Step::new("git", "the crate and the runner, fetched from a git repository", packaging::from_git),
    Step::new("minimum-rust", "the same examples and the workspace, on the oldest Rust", packaging::minimum_rust),
];

/// The steps that run beside those. They have folders of their own, and most of their builds keep
/// only one core busy.
#[rustfmt::skip]
const OTHER_STEPS: &[Step] = &[
    Step::new("c", "the C archive, from C and C++ on this machine", c_lib::checks::host),
    Step::new("c-boards", "the C archive, linked into firmware", c_lib::checks::boards),
    Step::new("lvgl", "LVGL draws the same screen with bytelane_lvgl.h as without", c_lib::lvgl::check),
    Step::new("c-aeabi", "the stand-ins for the compiler's division", c_lib::checks::stand_ins),
    Step::new("c-recipe", "the archive's groups, its members, and the builds that it refuses", c_lib::recipe::test),
    Step::new("c-cmake", "the CMake targets, from a project outside the checkout", c_lib::cmake::test),
    Step::new("firmware-examples", "the Rust and C examples, under QEMU", boards::examples),
    Step::new("web-lint", "Biome on all JavaScript, and clippy for wasm32", web::lint),
    Step::new("web", "the npm package in Node, on both builds", web::test_api),
    Step::new("web-browser", "canvases, the manual and the demo page, in Chromium", web::test_browser),
    Step::new("web-tarball", "the tarball, installed elsewhere and bundled", web::test_tarball),
    Step::new("wasm", "the conformance runner's wasm32 targets", web::conformance),
    Step::new("wasm-node", "the suite on both wasm builds, in Node", web::suite_in_node),
    Step::new("wasm-chromium", "the suite on both wasm builds, in Chromium", web::suite_in_chromium),
    Step::new("boards", "the boards count exactly, and a fault or a hang fails", boards::self_test),
    Step::new("qemu", "the conformance suite on the boards, aarch64 and PowerPC", boards::conformance),
    Step::new("assembly", "the M0 division and the DSP words against their Rust twins", boards::assembly),
    Step::new("footprint", "Rust firmware links no panic code and no static RAM", footprint::check),
];

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Install what is missing, then run every check on every target
    Test {
        /// Run only these steps
        #[arg(value_name = "STEP", value_parser = steps::names(HOST_STEPS.iter().chain(OTHER_STEPS)))]
        steps: Vec<String>,
    },
    /// Run the exhaustive checks, which take about 25 minutes on two cores
    Prove {
        /// Run only these parts
        #[arg(value_name = "PART", value_parser = steps::names(prove::PARTS))]
        parts: Vec<String>,
    },
    /// List the mutants of the core's formulas and checks that its tests let live
    Mutants {
        /// Run only these sets
        #[arg(value_name = "SET", value_parser = steps::names(prove::MUTANTS))]
        sets: Vec<String>,
    },
    /// Run bytelane beside its peers and print the ratios
    Bench(bench::Args),
    /// Write libbytelane.a and the headers to target/c-lib/TRIPLE/
    CLib(c_lib::Args),
    /// Rewrite all that follows from the table of operations: vectors, bindings and API snapshots
    Generate,
    /// Record the public declarations of Rust, C and TypeScript, each in its api.txt
    Api,
    /// Write the npm package's tarball to target/npm/
    Npm,
    /// Serve the demo page on this machine
    Demo {
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
}

fn main() -> ExitCode {
    let result: Result<()> = match Task::parse() {
        Task::Test { steps } => steps::run_side_by_side(HOST_STEPS, OTHER_STEPS, &steps),
        Task::Prove { parts } => steps::run(prove::PARTS, &parts),
        Task::Mutants { sets } => steps::run(prove::MUTANTS, &sets),
        Task::Bench(args) => bench::run(&args),
        Task::CLib(args) => c_lib::run(&args),
        Task::Generate => generate(),
        Task::Api => api::rewrite(),
        Task::Npm => web::pack(),
        Task::Demo { port } => web::demo(port),
    };
    if let Err(error) = &result {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(result.is_err()))
}

fn generate() -> Result<()> {
    bytelane_setup::run(&mut cargo("run --quiet --package=bytelane-vectors"))?;
    c_lib::header::rewrite()?;
    web::generate::rewrite()?;
    api::rewrite()
}

/// The user's `cargo` with `args`, split at spaces, in the root of the source tree.
fn cargo(args: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo
        .args(args.split(' '))
        .current_dir(bytelane_setup::root());
    cargo
}
