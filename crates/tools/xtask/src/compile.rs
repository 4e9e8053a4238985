//! Checks of what the compiler makes of kernels. Most are programs in `conformance/compile`.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytelane_setup::{Unavailable, artifacts, root, run, run_limited, target_dir};

use crate::cargo;

/// This tells a hang from a busy machine. It is no target for speed.
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// The command that compiles `name`, against the core and the catalog as the tests have them.
fn rustc(name: &str) -> Result<Command> {
    rustc_against(name, &mut cargo(LIBRARIES))
}

const LIBRARIES: &str =
    "build --quiet --profile=test --package=bytelane --package=bytelane-catalog";

fn rustc_against(name: &str, build: &mut Command) -> Result<Command> {
    let built = artifacts(build)?;
    let mut rustc = Command::new("rustc");
    for library in ["bytelane", "bytelane_catalog", "bytemuck"] {
        let is_it = |file: &&PathBuf| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            stem.split('-').next() == Some(&format!("lib{library}"))
        };
        let file = built
            .iter()
            .find(is_it)
            .with_context(|| format!("{library} was not built"))?;
        rustc.arg(format!("--extern={library}={}", file.display()));
    }
    for folder in built.iter().filter_map(|file| file.parent()) {
        rustc.arg("-L").arg(folder);
    }
    rustc.args(["--edition=2024", "--crate-type=lib", "-Dwarnings"]);
    rustc.arg(root().join(format!("conformance/compile/{name}.rs")));
    rustc.arg("--out-dir").arg(target_dir().join("compile"));
    Ok(rustc)
}

pub fn outside() -> Result<()> {
    run(rustc("outside")?.arg("--emit=metadata"))
}

pub fn in_time() -> Result<()> {
    let finish = |rustc: &mut Command| {
        run_limited(rustc.args(["-Copt-level=3", "--emit=obj"]), TIME_LIMIT)?
            .success()
            .map(drop)
    };
    finish(&mut rustc("nested")?)?;
    if cfg!(target_arch = "x86_64") {
        finish(&mut rustc("splats")?)?;
        // As with `-Ctarget-cpu=native` on such a processor.
        let flag = "-Ctarget-cpu=icelake-server";
        let mut build = cargo(LIBRARIES);
        // With a target named, the flag stays away from the build scripts, which must run here.
        build
            .env("RUSTFLAGS", flag)
            .args(["--target=host-tuple", "--target-dir"])
            .arg(target_dir().join("compile"));
        finish(rustc_against("splats", &mut build)?.arg(flag))?;
    }
    Ok(())
}

pub fn mistakes() -> Result<()> {
    let printed = run_limited(rustc("mistakes")?.arg("--emit=metadata"), TIME_LIMIT)?.stderr;
    let source = std::fs::read_to_string(root().join("conformance/compile/mistakes.rs"))?;
    for (number, line) in (1..).zip(source.lines()) {
        if let Some((_, advice)) = line.split_once("; // says ") {
            let place = format!("mistakes.rs:{number}:");
            let errors = Vec::from_iter(
                printed
                    .split("\nerror")
                    .filter(|error| error.contains(&place)),
            );
            // The quoted line of source has the advice too.
            let advises = |error: &str| error.replace(line, "").contains(advice);
            ensure!(
                matches!(errors[..], [error] if advises(error)),
                "line {number} needs one error with: {advice}\n{printed}"
            );
        }
    }
    Ok(())
}

pub fn inlining() -> Result<()> {
    if bytelane::Backend::by_name("avx2").is_none() {
        return Err(
            Unavailable::new("AVX2", "only x86's wider registers depend on inlining").into(),
        );
    }
    let target = "--package=bytelane --features=check-inlining --test=inlining";
    run(&mut cargo(&format!("clippy {target} -- -D warnings")))?;
    let finished = run_limited(
        &mut cargo(&format!("test {target} -- --nocapture")),
        3 * TIME_LIMIT,
    )?;
    let named = Vec::from_iter(
        finished
            .stderr
            .lines()
            .filter(|line| line.contains("bytelane: ")),
    );
    let is_planted = |line: &&str| line.contains("inlining::forgotten");
    ensure!(
        !named.is_empty() && named.iter().all(is_planted),
        "only `forgotten` should be named:\n{}",
        finished.stderr
    );
    finished.success().map(drop)
}
