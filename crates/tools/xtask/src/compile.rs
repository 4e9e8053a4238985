//! The programs in `conformance/compile`, whose check is that they compile.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use bytelane_setup::{artifacts, root, run, target_dir};

use crate::cargo;

/// The command that compiles `name`, against the core and the catalog as Cargo's debug build has them.
fn rustc(name: &str) -> Result<Command> {
    let built = artifacts(&mut cargo(
        "build --quiet --package=bytelane --package=bytelane-catalog",
    ))?;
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
    rustc
        .args(["--edition=2024", "--crate-type=lib", "-Dwarnings", "-L"])
        .arg(target_dir().join("debug/deps"));
    rustc.arg(root().join(format!("conformance/compile/{name}.rs")));
    rustc.arg("--out-dir").arg(target_dir().join("compile"));
    Ok(rustc)
}

pub fn outside() -> Result<()> {
    run(rustc("outside")?.arg("--emit=metadata"))
}
