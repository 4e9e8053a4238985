//! `cargo xtask prove`: the checks that take too long for `cargo xtask test`.

use std::process::Command;

use anyhow::{Result, ensure};
use bytelane_setup::{Rust, Wasm, install, root, run, target_dir};

use crate::steps::Step;
use crate::{boards, cargo};

#[rustfmt::skip]
pub const PARTS: &[Step] = &[
    Step::new("words", "every word function for all inputs, by an SMT solver", words),
    Step::new("halves", "all pairs of 16-bit values, in words and slices", || exhaust("halves")),
    Step::new("divisors", "every divisor, through every method", || exhaust("divisors")),
    Step::new("assembly", "the assembly against its Rust twins, under emulation", boards::assembly),
    Step::new("guard-pages", "the kernels between unreadable pages, 100 times as long", guard_pages),
    Step::new("valgrind", "the core's tests under valgrind", valgrind),
];

fn exhaust(part: &str) -> Result<()> {
    run(cargo("run --quiet --profile=proof --package=bytelane-proof").arg(part))
}

/// Bitwuzla's wheel has no program, only a module.
const BITWUZLA: &str =
    "import sys, bitwuzla as b; b.Parser(b.TermManager(), b.Options()).parse(sys.argv[1])";

/// The code is that of the npm package's portable build.
fn words() -> Result<()> {
    let solver = install::wheels("bitwuzla-0.9.1", &["bitwuzla==0.9.1"])?;
    let folder = Wasm::PORTABLE.folder().join("proof");
    Wasm::PORTABLE.bind("bytelane-wasm", &folder)?;
    run(cargo("run --quiet --package=bytelane-proof --bin=words --")
        .arg(folder.join("module_bg.wasm"))
        .args(["--", "python3", "-c", BITWUZLA])
        .env("PYTHONPATH", solver))
}

/// In a release build, where the kernels are those that users run.
fn guard_pages() -> Result<()> {
    run(cargo("test --release --package=bytelane --test=core").env("BYTELANE_TEST_EFFORT", "100"))
}

fn valgrind() -> Result<()> {
    let valgrind = install::program("valgrind", &["valgrind"])?;
    let runner = format!(
        "target.{}.runner = [{valgrind:?}, '--quiet', '--error-exitcode=1', '--partial-loads-ok=no']",
        Rust::host_target()?
    );
    run(
        cargo("test --release --package=bytelane --test=core --config")
            .arg(runner)
            // Valgrind never raises the flags that this test reads.
            .args(["--", "--skip=raises_no_floating_point_exception"]),
    )
}

const SCALAR_TESTS: &[&str] = &["--lib", "--test=scalar"];

#[rustfmt::skip]
pub const MUTANTS: &[Step] = &[
    Step::new("arithmetic", "SWAR and division", || {
        mutate("arithmetic", "{arithmetic/*,div/mod,div/divisor,div/gk110,div/one_shot}", SCALAR_TESTS)
    }),
    Step::new("words", "the intrinsics and the PTX model", || mutate("words", "{word/*,ptx/*}", SCALAR_TESTS)),
    Step::new("arguments", "the checks of arguments", || {
        mutate("arguments", "{image/*,engine/plan,engine/masked}", &["--test=core"])
    }),
    Step::new("kernels", "the formulas, the derived primitives and the loops' helpers", || {
        mutate("kernels", "{isa/primitives,engine/{run,repeats,measure,diff},engine/{walk,fill}/*}", &["--lib", "--test=core"])
    }),
];

/// Mutates the core's `files`, and lists the mutants that `tests` let live.
fn mutate(name: &str, files: &str, tests: &[&str]) -> Result<()> {
    let tool = install::cargo_tool("cargo-mutants", "27.1.0")?.join("cargo-mutants");
    let status = Command::new(tool)
        .args([
            "mutants",
            "--profile=mutants",
            "--gitignore=true",
            "--timeout-multiplier=3",
            "--minimum-test-timeout=10",
            // No register has a default, so these would not compile.
            "--exclude-re=with Default::default",
            "--file",
        ])
        .arg(format!("crates/bytelane/src/{files}.rs"))
        .arg("--output")
        .arg(target_dir().join(format!("mutants-{name}")))
        .args(tests.iter().map(|test| format!("--cargo-arg={test}")))
        .args([
            "--",
            "--",
            "--skip=every_byte_pair",
            "--skip=every_pair_of_bytes",
        ])
        .current_dir(root())
        .status()?;
    // It exits with 2 or 3 if any mutant survives or hangs, as those that change no result must.
    ensure!(
        matches!(status.code(), Some(0 | 2 | 3)),
        "cargo-mutants failed ({status})"
    );
    println!("Each MISSED above needs a test, or its reason in docs/conformance.md.");
    Ok(())
}
