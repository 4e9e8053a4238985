//! The recipe for `libbytelane.a`. CMake and `cargo xtask c-lib` both follow it.

mod frames;
mod needs;
mod split;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream,
};
use bytelane_setup::{Rust, artifacts, output, root};
use object::read::archive::ArchiveFile;
use serde_json::Value;

/// The start of the names by which an archive's members reach each other.
pub const PRIVATE_PREFIX: &str = "bytelane_private.";

/// What to build.
#[derive(clap::Args, Default)]
pub struct Options {
    /// Rust's name for the target, such as thumbv6m-none-eabi [default: this machine]
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
    /// Build only these groups of functions, such as mask,div, which is quicker [default: all]
    #[arg(long, value_name = "GROUPS", value_delimiter = ',')]
    pub groups: Vec<String>,
    /// Optimise for size
    #[arg(long)]
    pub small: bool,
    /// Also stand in for the compiler's 32-bit division (thumbv6m only)
    #[arg(long)]
    pub aeabi: bool,
    /// Use the DSP instructions (for thumbv8m.main)
    #[arg(long)]
    pub dsp: bool,
    /// Never access memory unaligned, for buffers in Device memory (for Cortex-M)
    #[arg(long)]
    pub strict_align: bool,
    /// Let a shared library that links the archive export bytelane's functions
    #[arg(long)]
    pub visible: bool,
}

impl Options {
    /// The target that is named, or else this machine's.
    pub fn triple(&self) -> Result<String> {
        self.target.clone().map_or_else(Rust::host_target, Ok)
    }

    fn check(&self, target: &str) -> Result<()> {
        let may_have_dsp = target.starts_with("thumbv8m.main") || target.starts_with("thumbv7em");
        ensure!(
            !self.aeabi || target.starts_with("thumbv6m"),
            "--aeabi is for thumbv6m-none-eabi, not {target}"
        );
        ensure!(
            !self.dsp || may_have_dsp,
            "--dsp is for thumbv8m.main, not {target}"
        );
        ensure!(
            !self.strict_align || target.starts_with("thumb"),
            "--strict-align is for Cortex-M, not {target}"
        );
        Ok(())
    }

    fn features<'a>(&'a self, all_groups: &[String]) -> Result<Vec<&'a str>> {
        let mut features = vec!["object-only"];
        for group in &self.groups {
            ensure!(
                all_groups.contains(group),
                "there is no group `{group}`: choose from {}",
                all_groups.join(", ")
            );
            features.push(group);
        }
        features.extend(self.groups.is_empty().then_some("default"));
        features.extend(self.aeabi.then_some("aeabi"));
        features.extend(self.dsp.then_some("dsp"));
        features.extend(self.visible.then_some("visible"));
        Ok(features)
    }

    fn rust_flags(&self, target: &str) -> Vec<&'static str> {
        let mut flags = Vec::new();
        if self.dsp && target.starts_with("thumbv8m.main") {
            flags.push("-Ctarget-cpu=cortex-m33");
            // Naming the core also turns on its FPU, which this part may lack.
            flags.extend((!target.ends_with("hf")).then_some("-Ctarget-feature=-fpregs"));
        }
        flags.extend(
            self.strict_align
                .then_some("-Ctarget-feature=+strict-align"),
        );
        flags
    }
}

/// The groups of functions, which are the C crate's default features.
pub fn groups(mut cargo: Command) -> Result<Vec<String>> {
    cargo.args(["metadata", "--no-deps", "--format-version=1"]);
    let workspace: Value = serde_json::from_str(&output(cargo.current_dir(root()))?)?;
    let mut packages = workspace["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "bytelane-c");
    let groups = &package.context("cargo does not list bytelane-c")?["features"]["default"];
    Ok(serde_json::from_value(groups.clone())?)
}

/// Writes the archive and the headers to `folder`. `cargo` starts a Cargo that has the target.
pub fn build(options: &Options, cargo: impl Fn() -> Command, folder: &Path) -> Result<()> {
    let target = options.triple()?;
    options.check(&target)?;
    let features = options.features(&groups(cargo())?)?.join(",");
    let profile = if options.small { "-small" } else { "" };

    let mut cargo = cargo();
    cargo.current_dir(root()).arg("rustc");
    cargo.args(["--package=bytelane-c", "--crate-type=staticlib"]);
    cargo.args(["--no-default-features", "--features", &features]);
    cargo.args([
        "--target",
        &target,
        &format!("--profile=c-archive{profile}"),
    ]);
    if target != Rust::host_target()? {
        // This also keeps the flags that the user has for this machine away from another.
        let flags = options.rust_flags(&target).join("\x1f");
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags);
    }
    let built = artifacts(&mut cargo)?.pop();
    let object = own_object(&fs::read(built.context("cargo built no archive")?)?)?;

    // Firmware has no flash to spare for functions that a linker fails to drop.
    let objects = if target.contains("-none") {
        split::by_section(&object)?
    } else {
        vec![object]
    };
    fs::create_dir_all(folder)?;
    for header in fs::read_dir(root().join("crates/bytelane-c/include"))? {
        let header = header?;
        let mut text = fs::read_to_string(header.path())?;
        if header.file_name() == "bytelane.h" {
            text += &needs::guards(&target, options.dsp);
        }
        fs::write(folder.join(header.file_name()), text)?;
    }
    write_archive(objects, &target, &folder.join("libbytelane.a"))
}

/// The one object that link-time optimisation made of our code. The other members are Rust's
/// `memcpy` and arithmetic helpers, which would silently replace the C toolchain's.
fn own_object(archive: &[u8]) -> Result<Vec<u8>> {
    let members = ArchiveFile::parse(archive)?.members();
    let mut own = members.collect::<Result<Vec<_>, _>>()?;
    own.retain(|member| member.name().starts_with(b"bytelane_c"));
    ensure!(
        own.len() == 1,
        "expected one object of bytelane's, found {}",
        own.len()
    );
    Ok(own[0].data(archive)?.to_vec())
}

fn write_archive(objects: Vec<Vec<u8>>, target: &str, path: &Path) -> Result<()> {
    let kind = if target.contains("-apple-") {
        ArchiveKind::Darwin
    } else {
        ArchiveKind::Gnu
    };
    let members = objects.into_iter().enumerate().map(|(index, object)| {
        NewArchiveMember::new(object, &DEFAULT_OBJECT_READER, format!("bytelane{index}.o"))
    });
    let mut file = BufWriter::new(File::create(path)?);
    write_archive_to_stream(&mut file, &Vec::from_iter(members), kind, false, None)?;
    Ok(file.flush()?)
}
