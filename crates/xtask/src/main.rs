//! `cargo xtask`: the commands to test, package and benchmark. Each installs what it needs.

mod bench;
mod boards;
mod steps;
mod workspace;

use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;

use steps::Step;

/// Everything that `cargo xtask test` runs, in order.
#[rustfmt::skip]
const STEPS: &[Step] = &[
    Step::new("fmt", "rustfmt on all Rust code", workspace::fmt),
    Step::new("clippy", "clippy on the host, with warnings as errors", workspace::clippy),
    Step::new("doc", "rustdoc, with warnings as errors", workspace::doc),
    Step::new("rust", "the unit, property and documentation tests", workspace::test),
    Step::new("clippy-cross", "clippy for the boards, aarch64 and PowerPC", boards::clippy),
    Step::new("boards", "the boards count exactly, and a fault or a hang fails", boards::self_test),
];

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Install what is missing, then run every check on every target
    Test {
        /// Run only these steps
        #[arg(value_name = "STEP", value_parser = steps::names(STEPS))]
        steps: Vec<String>,
    },
    /// Run bytelane beside its peers and print the ratios
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let result: Result<()> = match Task::parse() {
        Task::Test { steps } => steps::run(STEPS, &steps),
        Task::Bench(args) => bench::run(&args),
    };
    if let Err(error) = &result {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(result.is_err()))
}

/// The user's `cargo` with `args`, split at spaces, in the root of the source tree.
fn cargo(args: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo
        .args(args.split(' '))
        .current_dir(bytelane_setup::root());
    cargo
}
