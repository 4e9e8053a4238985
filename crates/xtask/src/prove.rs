//! `cargo xtask prove`: the checks that take too long for `cargo xtask test`.

use std::process::Command;

use anyhow::{Result, ensure};
use bytelane_setup::{Rust, install, root, run, target_dir};
use clap::builder::PossibleValuesParser;

use crate::steps::{Step, Summary};
use crate::{boards, cargo};

#[rustfmt::skip]
pub const PARTS: &[Step] = &[
    Step::new("halves", "all pairs of 16-bit values, in words and slices", || exhaust("halves")),
    Step::new("divisors", "every divisor, through every method", || exhaust("divisors")),
    Step::new("assembly", "the assembly against its Rust twins, under emulation", boards::assembly),
    Step::new("guard-pages", "the kernels between unreadable pages, 100 times as long", guard_pages),
    Step::new("valgrind", "the core's tests under valgrind", valgrind),
];

fn exhaust(part: &str) -> Result<()> {
    run(cargo("run --quiet --profile=proof --package=bytelane-proof").arg(part))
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
    run(cargo("test --release --package=bytelane --test=core --config").arg(runner))
}

/// A set of mutants: its name, the files to mutate, and the tests that must catch the change.
type Set = (&'static str, &'static str, &'static [&'static str]);

const SCALAR_TESTS: &[&str] = &["--lib", "--test=scalar"];

#[rustfmt::skip]
const SETS: [Set; 4] = [
    ("arithmetic", "{swar,reciprocal,software_divide,div/mod,div/divisor,div/gk110,div/one_shot}", SCALAR_TESTS),
    ("words", "{word/*,ptx/*}", SCALAR_TESTS),
    ("arguments", "{image/*,plan,mask}", &["--test=arguments"]),
    ("kernels", "{elementwise,isa/primitives,kernel/**/*}", &["--lib", "--test=core"]),
];

pub fn set_names() -> PossibleValuesParser {
    PossibleValuesParser::new(SETS.map(|(name, ..)| name))
}

/// Mutates the core's formulas and checks, and lists the mutants that its tests let live.
pub fn mutants(chosen: &[String]) -> Result<()> {
    let tool = install::cargo_tool("cargo-mutants", "27.1.0")?.join("cargo-mutants");
    let mut summary = Summary::default();
    for (name, files, tests) in SETS {
        if !chosen.is_empty() && !chosen.iter().any(|set| set == name) {
            continue;
        }
        let mut mutants = Command::new(&tool);
        mutants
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
            .arg(format!("crates/bytelane/src/{files}.rs"));
        mutants
            .arg("--output")
            .arg(target_dir().join(format!("mutants-{name}")));
        mutants.args(tests.iter().map(|test| format!("--cargo-arg={test}")));
        mutants
            .args([
                "--",
                "--",
                "--skip=every_byte_pair",
                "--skip=every_pair_of_bytes",
            ])
            .current_dir(root());
        summary.run(name, "cargo-mutants", || {
            // It exits with 2 or 3 if any mutant survives or hangs, as those that change no result must.
            let status = mutants.status()?;
            ensure!(
                matches!(status.code(), Some(0 | 2 | 3)),
                "cargo-mutants failed ({status})"
            );
            println!("Each MISSED above needs a test, or its reason in docs/conformance.md.");
            Ok(())
        });
    }
    summary.finish()
}
