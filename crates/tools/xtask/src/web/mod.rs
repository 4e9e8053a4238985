//! The npm package in `web/`: building, testing, measuring and showing it.

pub mod generate;
mod suite;

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use bytelane_setup::{Wasm, install, root, run, target_dir, with_node};

use crate::workspace::runner;

fn web() -> PathBuf {
    root().join("web")
}

/// `npm` with `args`, split at spaces, in `web/`.
fn npm(args: &str) -> Result<Command> {
    let mut npm = with_node(Command::new("npm"))?;
    npm.args(args.split(' ')).current_dir(web());
    Ok(npm)
}

/// A script of `package.json` that drives the browser.
fn with_chromium(script: &str) -> Result<Command> {
    let mut npm = npm(&format!("run --silent {script}"))?;
    npm.env("CHROMIUM", install::program("chromium", &["chromium"])?);
    Ok(npm)
}

/// Installs the tools in the lock file, unless that very file was installed last.
fn install_tools() -> Result<()> {
    let lock = fs::read(web().join("package-lock.json"))?;
    let installed = web().join("node_modules/.installed-lock.json");
    if !fs::read(&installed).is_ok_and(|last| last == lock) {
        eprintln!("installing the npm package's tools in web/node_modules");
        run(&mut npm("ci --ignore-scripts --no-audit --no-fund")?)?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

/// Writes `web/dist/`, once in a run.
fn build() -> Result<()> {
    static BUILT: AtomicBool = AtomicBool::new(false);
    if !BUILT.load(Ordering::Relaxed) {
        install_tools()?;
        for build in Wasm::ALL {
            build.bind("bytelane-wasm", &web().join("build").join(build.backend))?;
        }
        run(&mut npm("run --silent build")?)?;
        BUILT.store(true, Ordering::Relaxed);
    }
    Ok(())
}

/// Adds what the demo's conformance button needs: the suite, and the vectors for it.
fn build_demo() -> Result<()> {
    build()?;
    suite::build(Wasm::SIMD)?;
    run(&mut npm("run --silent build:demo")?)
}

/// `cargo xtask npm`.
pub fn pack() -> Result<()> {
    println!("{}", tarball()?.display());
    Ok(())
}

fn tarball() -> Result<PathBuf> {
    build()?;
    let folder = target_dir().join("npm");
    fs::create_dir_all(&folder)?;
    let name = bytelane_setup::output(npm("pack --silent --pack-destination")?.arg(&folder))?;
    Ok(folder.join(name.trim()))
}

/// The package's part of `cargo xtask api`.
pub fn record_api() -> Result<()> {
    build()?;
    run(&mut npm("run --silent api")?)
}

/// `cargo xtask demo`.
pub fn demo(port: u16) -> Result<()> {
    build_demo()?;
    run(&mut npm(&format!("run --silent demo -- {port}"))?)
}

pub fn lint() -> Result<()> {
    install_tools()?;
    run(&mut npm("run --silent lint")?)?;
    let packages = "--package=bytelane --package=bytelane-wasm --package=bytelane-wasm-steps --package=bytelane-wasm-guest";
    let mut clippy = Wasm::SIMD.cargo("clippy")?;
    clippy.args(packages.split(' '));
    run(clippy.args(["--lib", "--", "-D", "warnings"]))
}

pub fn test_api() -> Result<()> {
    build()?;
    run(&mut npm("run --silent test")?)
}

pub fn test_browser() -> Result<()> {
    let mut test = with_chromium("test:browser")?;
    build_demo()?;
    run(&mut test)
}

pub fn test_tarball() -> Result<()> {
    let mut test = with_chromium("test:tarball")?;
    test.env("OLDEST_NODE", Wasm::oldest_node()?);
    run(test.env("TARBALL", tarball()?))
}

pub fn conformance() -> Result<()> {
    // Installed here, where a missing tool counts as skipped. To the runner it is an error.
    with_node(Wasm::SIMD.cargo("build")?)?;
    run(runner()?.args(["--target=wasm32", "--target=wasm32-portable"]))
}

pub fn suite_in_node() -> Result<()> {
    build_suites()?;
    run(&mut npm("run --silent test:suite-node")?)
}

pub fn suite_in_chromium() -> Result<()> {
    let mut test = with_chromium("test:suite-chromium")?;
    install_tools()?;
    build_suites()?;
    run(&mut test)
}

fn build_suites() -> Result<()> {
    Wasm::ALL.into_iter().try_for_each(suite::build)
}

/// `cargo xtask bench web`.
pub fn bench(filter: Option<&str>) -> Result<()> {
    let mut bench = with_chromium("bench")?;
    build()?;
    run(bench.arg("--").args(filter))
}
