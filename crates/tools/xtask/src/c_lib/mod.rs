//! `cargo xtask c-lib`: the archive and the header for C.

mod answers;
pub mod bench;
pub mod checks;
pub mod cmake;
pub mod header;
pub mod lvgl;
mod mixes;
pub mod recipe;
mod shapes;
pub mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::Result;
use bytelane_setup::{Rust, root, target_dir};

pub use bytelane_archive::Options as Args;
pub use toolchain::arm_gcc;

pub fn run(args: &Args) -> Result<()> {
    let dir = build(args, &target_dir().join("c-lib"))?;
    println!("wrote libbytelane.a and the headers to {}", dir.display());
    Ok(())
}

fn sources() -> PathBuf {
    root().join("crates/bytelane-c")
}

/// Writes the archive and the headers to the target's folder in `parent`, and returns that folder.
pub fn build(args: &Args, parent: &Path) -> Result<PathBuf> {
    let target = args.triple()?;
    let (rust, dir) = (Rust::for_target(&target)?, parent.join(&target));
    bytelane_archive::build(args, || rust.tool("cargo"), &dir)?;
    Ok(dir)
}
