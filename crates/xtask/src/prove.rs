//! `cargo xtask prove`: the checks that take too long for `cargo xtask test`.

use std::process::Command;

use anyhow::Result;
use bytelane_setup::{Rust, install, root, run, target_dir};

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

/// The files to mutate, and the tests that are quick to rebuild and must catch the change.
const MUTATED: [(&str, &str, &[&str]); 2] = [
    (
        "formulas",
        "{swar,reciprocal,software_divide,div/mod,div/divisor,div/gk110,div/one_shot}",
        &["--lib", "--test=scalar"],
    ),
    ("arguments", "{image/*,plan,mask}", &["--test=arguments"]),
];

/// Mutates the core's formulas and checks, and lists the mutants that its tests let live.
pub fn mutants() -> Result<()> {
    let tool = install::cargo_tool("cargo-mutants", "27.1.0")?.join("cargo-mutants");
    let mut summary = Summary::default();
    for (name, files, tests) in MUTATED {
        let mut mutants = Command::new(&tool);
        mutants
            .args([
                "mutants",
                "--profile=mutants",
                "--gitignore=true",
                "--timeout=10",
                "--file",
            ])
            .arg(format!("crates/bytelane/src/{files}.rs"));
        mutants
            .arg("--output")
            .arg(target_dir().join(format!("mutants-{name}")));
        mutants.args(tests.iter().map(|test| format!("--cargo-arg={test}")));
        mutants
            .args(["--", "--", "--skip=every_byte_pair"])
            .current_dir(root());
        summary.run(name, "cargo-mutants", || run(&mut mutants));
    }
    summary.finish()
}
