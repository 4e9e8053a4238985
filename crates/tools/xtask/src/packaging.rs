//! The crate and the conformance runner, used from outside the checkout as their users get them.
//! The job that the crate is given is every Rust example in the README and the manual.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bytelane_setup::{install, output, root, run, target_dir};
use regex::Regex;
use tempfile::TempDir;

use crate::cargo;

const PAGES: [&str; 6] = [
    "README.md",
    "docs/motion.md",
    "docs/porting.md",
    "docs/operations.md",
    "docs/division.md",
    "docs/firmware.md",
];
const VERSION: &str = env!("CARGO_PKG_VERSION");
const MINIMUM_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

pub fn packaged_crate() -> Result<()> {
    let folder = TempDir::new()?;
    let dependency = unpacked_crate(folder.path())?;
    run_examples(Command::new("cargo"), &dependency, folder.path())
}

pub fn minimum_rust() -> Result<()> {
    let version = format!("{MINIMUM_RUST}.0");
    let rustup = Command::new("rustup")
        .args([
            "toolchain",
            "install",
            "--no-self-update",
            "--profile=minimal",
            &version,
        ])
        .status();
    let programs = if rustup.is_ok_and(|status| status.success()) {
        let cargo = PathBuf::from(
            output(Command::new("rustup").args(["which", "cargo", "--toolchain", &version]))?
                .trim(),
        );
        cargo.parent().context("cargo is in no folder")?.to_owned()
    } else {
        install::conda(&format!("rust-{version}"), &[&format!("rust={version}")])?.join("bin")
    };
    let old_cargo = || {
        let mut cargo = Command::new(programs.join("cargo"));
        cargo
            .env("RUSTC", programs.join("rustc"))
            .env("RUSTDOC", programs.join("rustdoc"));
        cargo
    };
    let folder = TempDir::new()?;
    run_examples(old_cargo(), &unpacked_crate(folder.path())?, folder.path())?;
    run(old_cargo()
        .args([
            "check",
            "--quiet",
            "--locked",
            "--workspace",
            "--target-dir",
        ])
        .arg(target_dir().join("minimum-rust"))
        .current_dir(root()))
}

pub fn from_git() -> Result<()> {
    // A repository of the files as they are now, committed or not.
    let folder = TempDir::new()?;
    let repository = folder.path().join("bytelane.git");
    run(Command::new("git")
        .args(["init", "--quiet", "--bare"])
        .arg(&repository))?;
    for step in [
        "add --all",
        "-c user.name=bytelane -c user.email= commit --quiet --no-gpg-sign --message=copy",
    ] {
        run(Command::new("git")
            .arg("--git-dir")
            .arg(&repository)
            .arg("--work-tree=.")
            .args(step.split(' '))
            .current_dir(root()))?;
    }
    let url = format!("file://{}", repository.display());
    run_examples(
        Command::new("cargo"),
        &format!("git = {url:?}"),
        folder.path(),
    )?;

    let mut install = Command::new("cargo");
    install.args([
        "install",
        "--quiet",
        "--debug",
        "--git",
        &url,
        "bytelane-conformance",
        "--root",
        ".",
    ]);
    install.env("CARGO_PROFILE_DEV_DEBUG", "false");
    run(install.current_dir(folder.path()))?;
    run(Command::new(folder.path().join("bin/bytelane-conformance"))
        .args(["--target", "native"])
        .current_dir(folder.path()))
}

/// Unpacks what `cargo package` makes, and says how to depend on it.
fn unpacked_crate(folder: &Path) -> Result<String> {
    run(&mut cargo(
        "package --quiet --package=bytelane --allow-dirty --no-verify",
    ))?;
    let name = format!("bytelane-{VERSION}");
    run(Command::new("tar")
        .arg("-xzf")
        .arg(target_dir().join(format!("package/{name}.crate")))
        .current_dir(folder))?;
    Ok(format!("path = {:?}", folder.join(name)))
}

/// Makes a new project in `folder` with the pages as its documentation, and tests that.
fn run_examples(mut cargo: Command, dependency: &str, folder: &Path) -> Result<()> {
    let project = folder.join("user");
    fs::create_dir_all(project.join("src"))?;
    let manifest = format!(
        "[package]\nname = 'user'\nedition = '2024'\n\n[dependencies]\nbytelane = {{ {dependency} }}\n"
    );
    fs::write(project.join("Cargo.toml"), manifest)?;
    let text = PAGES
        .iter()
        .map(|page| fs::read_to_string(root().join(page)))
        .collect::<Result<String, _>>()?;
    // An example may use `?`, which needs an ending that the reader is spared.
    let ended = Regex::new(r"(?s)(```rust.*?)```")?
        .replace_all(&text, "${1}Ok::<(), Box<dyn std::error::Error>>(())\n```");
    fs::write(project.join("src/pages.md"), &*ended)?;
    fs::write(
        project.join("src/lib.rs"),
        r#"#![doc = include_str!("pages.md")]"#,
    )?;

    let printed = output(
        cargo
            .args(["test", "--quiet", "--doc"])
            .current_dir(project)
            .env_remove("CARGO_TARGET_DIR"),
    )?;
    print!("{printed}");
    let examples = text.matches("```rust").count();
    ensure!(
        printed.contains(&format!("ok. {examples} passed")),
        "not all {examples} examples ran"
    );
    Ok(())
}
