//! What CMake runs. Unlike `cargo xtask c-lib`, it installs nothing and is quick to build.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use bytelane_archive::Options;
use clap::Parser;

#[derive(Parser)]
#[command(about)]
struct Args {
    /// Where the archive and its headers go
    folder: PathBuf,
    #[command(flatten)]
    options: Options,
}

fn main() -> Result<()> {
    let Args { folder, options } = Args::parse();
    bytelane_archive::build(&options, || Command::new("cargo"), &folder)
}
