//! The checks that need only the host's Rust toolchain.

use std::process::Command;

use anyhow::{Context, Result};
use bytelane_setup::{Rust, Unavailable, artifacts, executables, root, run, target_dir};

use crate::cargo;

/// The folders that are Cargo workspaces of their own.
const WORKSPACES: &[&str] = &[
    ".",
    "conformance/boards",
    "crates/bytelane/examples/firmware",
];

pub fn fmt() -> Result<()> {
    Rust::require_component("fmt", "rustfmt")?;
    for workspace in WORKSPACES {
        run(cargo("fmt --all --check").current_dir(root().join(workspace)))?;
    }
    Ok(())
}

pub fn clippy() -> Result<()> {
    Rust::require_component("clippy", "clippy")?;
    run(&mut cargo(
        "clippy --workspace --all-targets -- -D warnings",
    ))
}

pub fn doc() -> Result<()> {
    run(cargo("doc --workspace --no-deps --lib").env("RUSTDOCFLAGS", "-D warnings"))
}

/// The packages that are left out take minutes to build and have no Rust tests. Other steps run the bindings.
pub const TEST_TOOLS: &str = "test --profile=tools --workspace --exclude=bytelane --exclude=bytelane-bench --exclude=bytelane-c --exclude=bytelane-wasm* --exclude=bytelane-bindgen";

/// Leaves out the detector's long films, which would take an emulator many minutes. Its other tests
/// and its vectors hold every back end to the same boxes.
pub const NO_LONG_FILMS: &str = "--skip=cameras:: --skip=quality::every_scene";

pub fn test() -> Result<()> {
    let core = run(&mut cargo("test --package=bytelane --no-fail-fast"));
    core.and(run(cargo(TEST_TOOLS).arg("--no-fail-fast")))
}

/// The conformance runner, from the build that its own tests use.
pub fn runner() -> Result<Command> {
    let built = executables(cargo(TEST_TOOLS).args(["--quiet", "--no-run", "--test=command"]))?;
    let runner = built.iter().find(|it| {
        it.file_stem()
            .is_some_and(|name| name == "bytelane-conformance")
    });
    Ok(Command::new(runner.context("the runner was not built")?))
}

/// The kernels are generic, and so are compiled into the test. It alone needs the sanitizer's flag,
/// which stable Rust takes only under `RUSTC_BOOTSTRAP`.
pub fn sanitizer() -> Result<()> {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return Err(Unavailable::new("AddressSanitizer", "it is set up for x86-64 Linux").into());
    }
    let built = artifacts(&mut cargo("build --quiet --package=bytelane"))?;
    let core = built.iter().find(|file| file.ends_with("libbytelane.rlib"));
    let core = core.context("the core was not built")?;
    let program = target_dir().join("stack-test");
    // The sanitizer's own frames are too large for the small thread.
    let runs: [(&[&str], &[&str]); 2] = [
        (&[], &[]),
        (&["-Zsanitizer=address"], &["--skip=small_thread"]),
    ];
    for (flags, arguments) in runs {
        run(Command::new("rustc")
            .env("RUSTC_BOOTSTRAP", "1")
            .args(["--test", "--edition=2024", "-Cdebuginfo=line-tables-only"])
            .args(flags)
            .arg(format!("--extern=bytelane={}", core.display()))
            .arg("-L")
            .arg(core.with_file_name("deps"))
            .arg(root().join("crates/bytelane/tests/core/stack.rs"))
            .arg("-o")
            .arg(&program))?;
        run(Command::new(&program).args(arguments))?;
    }
    Ok(())
}

pub fn conformance() -> Result<()> {
    run(runner()?.arg("--target=native"))
}
