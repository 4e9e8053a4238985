//! A stable Rust toolchain for any target.

use std::env;
use std::fs;
use std::iter;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::install::{self, succeeds};
use crate::{Unavailable, cache, output, root};

/// conda-forge's Rust, for machines where rustup cannot add targets.
const FALLBACK: &str = "1.96.0";

/// A Linux target that runs under qemu-user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinuxTarget {
    /// Rust's name for the target.
    pub triple: &'static str,
    /// The program that runs its executables.
    pub qemu: &'static str,
    gcc: &'static str,
    packages: [&'static str; 2],
}

impl LinuxTarget {
    /// 64-bit Arm, with NEON.
    pub const AARCH64: Self = Self {
        triple: "aarch64-unknown-linux-gnu",
        qemu: "qemu-aarch64",
        gcc: "aarch64-linux-gnu-gcc",
        packages: ["gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"],
    };
    /// 32-bit PowerPC, which is big-endian.
    pub const POWERPC: Self = Self {
        triple: "powerpc-unknown-linux-gnu",
        qemu: "qemu-ppc",
        gcc: "powerpc-linux-gnu-gcc",
        packages: ["gcc-powerpc-linux-gnu", "libc6-dev-powerpc-cross"],
    };
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::AARCH64, Self::POWERPC];

    /// Its C compiler, with a libc.
    pub fn gcc(self) -> Result<PathBuf> {
        install::program(self.gcc, &self.packages)
    }

    /// Cargo's settings to link statically and to run under QEMU.
    fn cargo_settings(self) -> Result<Vec<(String, PathBuf)>> {
        let prefix = format!(
            "CARGO_TARGET_{}",
            self.triple.to_uppercase().replace('-', "_")
        );
        Ok(vec![
            (format!("{prefix}_LINKER"), self.gcc()?),
            (
                format!("{prefix}_RUNNER"),
                install::program(self.qemu, &["qemu-user"])?,
            ),
            (
                format!("{prefix}_RUSTFLAGS"),
                "-Ctarget-feature=+crt-static".into(),
            ),
        ])
    }
}

/// A stable toolchain that has the standard crates for one target.
#[derive(Clone, Debug)]
pub struct Rust {
    target: String,
    /// The conda environment, unless the user's own toolchain serves.
    prefix: Option<PathBuf>,
    settings: Vec<(String, PathBuf)>,
}

impl Rust {
    /// The user's toolchain if it has `target` or rustup can add it, and otherwise conda-forge's.
    pub fn for_target(target: &str) -> Result<Self> {
        let mut rust = Self {
            target: target.into(),
            prefix: None,
            settings: Vec::new(),
        };
        let _lock = cache::lock("rustup")?;
        let libdir = rust.libdir()?;
        if !libdir.exists() && !rustup_add("target", target) {
            rust.use_fallback()
                .with_context(|| format!("rustup cannot add {target}"))?;
        }
        if let Some(linux) = LinuxTarget::ALL.iter().find(|linux| linux.triple == target) {
            rust.settings = linux.cargo_settings()?;
        }
        Ok(rust)
    }

    /// The target of the machine that this runs on.
    pub fn host_target() -> Result<String> {
        Ok(
            output(Command::new("rustc").args(["--print", "host-tuple"]))?
                .trim()
                .into(),
        )
    }

    /// Makes sure that the user's toolchain has `cargo SUBCOMMAND`, which is in `component`.
    pub fn require_component(subcommand: &str, component: &str) -> Result<()> {
        let _lock = cache::lock("rustup")?;
        if succeeds(Command::new("cargo").args([subcommand, "--version"]))
            || rustup_add("component", component)
        {
            return Ok(());
        }
        Err(Unavailable::new(component, "rustup cannot add it").into())
    }

    /// `cargo SUBCOMMAND --target TARGET`, in the root of the source tree. For a [`LinuxTarget`],
    /// `run` and `test` go through QEMU.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = self.tool("cargo");
        cargo
            .args([subcommand, "--target", &self.target])
            .current_dir(root());
        cargo.envs(self.settings.iter().cloned());
        cargo
    }

    /// `rustc --target TARGET`.
    pub fn rustc(&self) -> Command {
        let mut rustc = self.tool("rustc");
        rustc.args(["--target", &self.target]);
        rustc
    }

    /// A program that finds this toolchain when it runs `cargo` or `rustc`.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        // It would show our code unstable `cfg`s that users never see.
        command.env_remove("RUSTC_BOOTSTRAP");
        if let Some(prefix) = &self.prefix {
            let inherited = env::var_os("PATH").unwrap_or_default();
            let path = iter::once(prefix.join("bin")).chain(env::split_paths(&inherited));
            command.env(
                "PATH",
                env::join_paths(path).expect("the cache's path holds no colon"),
            );
            // Left by the cargo that started this program, and pointing into the other toolchain.
            for name in [
                "CARGO",
                "RUSTC",
                "RUSTDOC",
                "RUSTUP_TOOLCHAIN",
                "LD_LIBRARY_PATH",
            ] {
                command.env_remove(name);
            }
        }
        command
    }

    fn libdir(&self) -> Result<PathBuf> {
        let libdir = output(self.rustc().args(["--print", "target-libdir"]));
        Ok(libdir
            .with_context(|| format!("`{}` is not a Rust target", self.target))?
            .trim()
            .into())
    }

    fn use_fallback(&mut self) -> Result<()> {
        let specs = ["rust", "rust-src", "rust-std-wasm32-unknown-unknown"]
            .map(|name| format!("{name}={FALLBACK}"));
        let prefix = install::conda(
            &format!("rust-{FALLBACK}"),
            &specs.each_ref().map(String::as_str),
        )?;
        let scratch = prefix.join("building").join(&self.target);
        self.prefix = Some(prefix);
        let libdir = self.libdir()?;
        if !libdir.exists() {
            eprintln!("building Rust's standard crates for {}", self.target);
            let built = self.build_standard_crates(&scratch)?;
            fs::create_dir_all(libdir.parent().context("the sysroot has no folder")?)?;
            // One rename, so that the toolchain has all of the crates or none.
            fs::rename(built, &libdir)?;
            fs::remove_dir_all(scratch)?;
        }
        Ok(())
    }

    /// Builds what rustup would have downloaded, and returns its folder. This is the only build
    /// with unstable features on.
    fn build_standard_crates(&self, scratch: &Path) -> Result<PathBuf> {
        let built = scratch.join("lib");
        fs::create_dir_all(&built)?;
        fs::write(scratch.join("lib.rs"), "#![no_std]")?;
        let manifest =
            "package = { name = 'empty', edition = '2024' }\nlib.path = 'lib.rs'\n[workspace]";
        fs::write(scratch.join("Cargo.toml"), manifest)?;

        let crates = if self.target.contains("-none") {
            "core"
        } else {
            "std,panic_abort,test"
        };
        let mut build = self.cargo("build");
        build.current_dir(scratch).args([
            "--release",
            "--target-dir=target",
            &format!("-Zbuild-std={crates}"),
        ]);
        // Users' link-time optimisation needs the bitcode.
        build
            .env("CARGO_ENCODED_RUSTFLAGS", "-Cembed-bitcode=yes")
            .env("RUSTC_BOOTSTRAP", "1");
        for file in artifacts(&mut build)? {
            if let Some(name) = file
                .file_name()
                .filter(|name| !name.to_string_lossy().starts_with("libempty"))
                && file.starts_with(scratch.join("target").join(&self.target))
            {
                fs::copy(&file, built.join(name))?;
            }
        }
        Ok(built)
    }
}

fn rustup_add(kind: &str, name: &str) -> bool {
    let added = succeeds(Command::new("rustup").args([kind, "add", name]));
    if added {
        eprintln!("installed {name} with rustup");
    }
    added
}

/// Runs a cargo command that builds, and returns the files of every crate. Those of the crate that
/// was asked for come last.
pub fn artifacts(cargo: &mut Command) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for message in messages(cargo)? {
        let names = message["filenames"].as_array().into_iter().flatten();
        files.extend(names.filter_map(Value::as_str).map(PathBuf::from));
    }
    Ok(files)
}

/// Runs a cargo command that builds, and returns the programs or test programs that it made.
pub fn executables(cargo: &mut Command) -> Result<Vec<PathBuf>> {
    let messages = messages(cargo)?;
    Ok(messages
        .iter()
        .filter_map(|message| message["executable"].as_str())
        .map(PathBuf::from)
        .collect())
}

fn messages(cargo: &mut Command) -> Result<Vec<Value>> {
    let lines = output(cargo.arg("--message-format=json-render-diagnostics"))?;
    Ok(lines
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?)
}
