//! One function for each source of tools: Debian, conda-forge, PyPI and crates.io.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result};

use crate::{Unavailable, cache, cached, output, run};

/// The path of `program`, after installing Debian's `packages` if it is not on the `PATH`.
pub fn program(program: &str, packages: &[&str]) -> Result<PathBuf> {
    if which::which(program).is_err() {
        debian(packages)?;
    } else {
        // Another process may be halfway through installing it.
        drop(cache::lock("apt"));
    }
    Ok(which::which(program).map_err(|_| Unavailable::new(program, "it is not on the PATH"))?)
}

/// Installs those of Debian's `packages` that are missing, as root or by `sudo` with no password.
pub fn debian(packages: &[&str]) -> Result<()> {
    let _lock = cache::lock("apt")?;
    let missing: Vec<&str> = packages
        .iter()
        .copied()
        .filter(|name| !has_debian(name))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    let mut install = apt_after_update(&names)?;
    eprintln!("installing {names} with apt-get");
    fetch(
        &names,
        install
            .args(["install", "--no-install-recommends"])
            .args(&missing),
    )
}

/// A folder `name` with the files of Debian's `package`, which is not installed: for a kernel and
/// the like, which must not become part of this machine. If it depends on another package,
/// as `linux-image-amd64` does on the current kernel, that one is taken instead.
pub fn debian_files(name: &str, package: &str) -> Result<PathBuf> {
    cached(name, |dir| {
        let _lock = cache::lock("apt")?;
        require("apt-get", package)?;
        // Downloading needs no root. Without it, the lists that are there must do.
        apt_after_update(package).ok();
        fs::create_dir_all(dir)?;
        let depends = Command::new("apt-cache")
            .args(["depends", package])
            .env("LC_ALL", "C")
            .output()?;
        let depends = String::from_utf8_lossy(&depends.stdout);
        let package = depends
            .lines()
            .find_map(|line| line.trim().strip_prefix("Depends: "))
            .unwrap_or(package);
        fetch(
            package,
            Command::new("apt-get")
                .args(["-qq", "download", package])
                .current_dir(dir),
        )?;
        for archive in fs::read_dir(dir)?.collect::<io::Result<Vec<_>>>()? {
            run(Command::new("dpkg-deb")
                .arg("--extract")
                .arg(archive.path())
                .arg(dir))?;
            fs::remove_file(archive.path())?;
        }
        Ok(())
    })
}

/// One `file` of a `package` in Debian 12's non-free section, from the machine's mirror. Its own
/// sources and package lists are left alone.
pub fn bookworm_non_free_file(name: &str, package: &str, file: &str) -> Result<PathBuf> {
    let dir = cached(name, |dir| {
        let apt = require("apt-get", package)?;
        let work = dir.join("apt");
        fs::create_dir_all(work.join("lists/partial"))?;
        let mirrors = [
            "indextargets",
            "--no-release-info",
            "--format=$(REPO_URI)",
            "Release: bookworm",
        ];
        let mirrors = output(Command::new(&apt).args(mirrors))?;
        let mirror = mirrors.lines().next();
        let mirror = mirror.ok_or_else(|| Unavailable::new(package, "this is not Debian 12"))?;
        fs::write(
            work.join("sources.list"),
            format!("deb {mirror} bookworm non-free\n"),
        )?;
        for action in [&["update"][..], &["download", package]] {
            let mut apt = Command::new(&apt);
            for (option, path) in [
                ("Etc::SourceList", "sources.list"),
                ("Etc::SourceParts", "none"),
                ("State::Lists", "lists"),
                ("Cache", "."),
            ] {
                apt.arg(format!("-oDir::{option}={}", work.join(path).display()));
            }
            fetch(package, apt.arg("-qq").args(action).current_dir(&work))?;
        }
        let archive = only_file(&work, "deb")?;
        run(Command::new("dpkg-deb")
            .arg("--extract")
            .arg(archive)
            .arg(&work))?;
        fs::rename(work.join(file), dir.join("file"))?;
        Ok(fs::remove_dir_all(work)?)
    })?;
    Ok(dir.join("file"))
}

/// What an installer has saved in `dir`.
fn only_file(dir: &Path, extension: &str) -> Result<PathBuf> {
    let mut files = fs::read_dir(dir)?.flatten().map(|entry| entry.path());
    let file = files.find(|path| path.extension().is_some_and(|it| it == extension));
    file.with_context(|| format!("no .{extension} file was saved"))
}

/// Refreshes the package lists, and returns an `apt-get` with the rights to install `names`.
fn apt_after_update(names: &str) -> Result<Command> {
    require("apt-get", names)?;
    let is_root = output(Command::new("id").arg("-u"))?.trim() == "0";
    if !is_root && !succeeds(Command::new("sudo").args(["-n", "true"])) {
        let advice = format!("installing needs root; run `sudo apt-get install {names}`");
        return Err(Unavailable::new(names, advice).into());
    }
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]);
        command.args(["-o", "DPkg::Lock::Timeout=300", "-o", "Dpkg::Use-Pty=0"]);
        command
    };
    // One unreachable source fails the update, yet the others may well have the packages.
    apt().arg("update").stdout(io::stderr()).status()?;
    Ok(apt())
}

/// The prefix of a conda-forge environment `name` (as in `opencv-5.0.0`) that holds `specs`.
pub fn conda(name: &str, specs: &[&str]) -> Result<PathBuf> {
    cached(name, |dir| {
        let mut create = Command::new(require("micromamba", name)?);
        create.args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel=conda-forge",
        ]);
        fetch(name, create.arg("--prefix").arg(dir).args(specs))
    })
}

/// A folder `name` with PyPI's wheels `specs` unpacked in it, without their dependencies.
pub fn wheels(name: &str, specs: &[&str]) -> Result<PathBuf> {
    cached(name, |dir| {
        let mut pip = Command::new(program("pip3", &["python3-pip"])?);
        pip.args([
            "install",
            "--quiet",
            "--no-deps",
            "--only-binary=:all:",
            "--target",
        ]);
        fetch(
            name,
            pip.arg(dir)
                .args(specs)
                .env("PIP_ROOT_USER_ACTION", "ignore"),
        )
    })
}

/// The `lib` and `include` that PyPI's wheel of `package` carries for C programs. Installing it
/// into a folder would drop them.
pub fn wheel_data(package: &str, version: &str) -> Result<PathBuf> {
    let name = format!("{package}-{version}");
    let dir = cached(&name, |dir| {
        let mut pip = Command::new(program("pip3", &["python3-pip"])?);
        pip.args([
            "download",
            "--quiet",
            "--no-deps",
            "--only-binary=:all:",
            "--dest",
        ]);
        fetch(&name, pip.arg(dir).arg(format!("{package}=={version}")))?;
        let wheel = only_file(dir, "whl")?;
        run(Command::new("python3")
            .args(["-m", "zipfile", "--extract"])
            .arg(&wheel)
            .arg(dir))?;
        Ok(std::fs::remove_file(wheel)?)
    })?;
    Ok(dir.join(format!("{name}.data/data")))
}

/// The `folder` in the source of PyPI's `package`.
pub fn python_source(package: &str, version: &str, folder: &str) -> Result<PathBuf> {
    let name = format!("{}-{version}", package.replace('-', "_"));
    let inside = format!("{name}/{folder}");
    let dir = cached(&name, |dir| {
        let mut pip = Command::new(program("pip3", &["python3-pip"])?);
        pip.args(["download", "--quiet", "--no-deps", "--no-binary", package]);
        fetch(
            &name,
            pip.arg("--dest")
                .arg(dir)
                .arg(format!("{package}=={version}")),
        )?;
        let archive = only_file(dir, "gz")?;
        run(Command::new("tar")
            .arg("-xf")
            .arg(&archive)
            .arg(&inside)
            .current_dir(dir))?;
        Ok(fs::remove_file(archive)?)
    })?;
    Ok(dir.join(inside))
}

/// The folder with the programs of `package` from crates.io, at exactly `version`.
pub fn cargo_tool(package: &str, version: &str) -> Result<PathBuf> {
    let dir = cached(&format!("{package}-{version}"), |dir| {
        let mut install = Command::new("cargo");
        install
            .args(["install", package, "--version", version, "--root"])
            .arg(dir);
        // Tools are not worth minutes of optimisation.
        fetch(package, install.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1"))
    })?;
    Ok(dir.join("bin"))
}

/// The files of `package` from crates.io, at exactly `version`.
pub fn crate_source(package: &str, version: &str) -> Result<PathBuf> {
    let dir = cached(&format!("{package}-{version}"), |dir| {
        fs::create_dir_all(dir)?;
        let manifest = format!(
            "package = {{ name = 'sources', edition = '2024' }}\n\
             lib.path = 'none.rs'\n\
             dependencies.{package} = {{ version = '={version}', default-features = false }}\n\
             [workspace]\n"
        );
        fs::write(dir.join("Cargo.toml"), manifest)?;
        let mut vendor = Command::new("cargo");
        vendor.args(["vendor", "--quiet", "--respect-source-config"]);
        fetch(package, vendor.current_dir(dir))
    })?;
    Ok(dir.join("vendor").join(package))
}

/// Whether `command` starts and exits with 0. Its output is dropped.
pub(crate) fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

fn has_debian(package: &str) -> bool {
    let mut query = Command::new("dpkg-query");
    query.args(["--show", "--showformat=${db:Status-Status}", package]);
    query
        .output()
        .is_ok_and(|output| output.stdout == b"installed")
}

fn require(installer: &str, what: &str) -> Result<PathBuf, Unavailable> {
    which::which(installer)
        .map_err(|_| Unavailable::new(what, format!("there is no {installer} to install it with")))
}

/// Runs an installer, keeping it off standard output, where a report may be going.
fn fetch(what: &str, installer: &mut Command) -> Result<()> {
    Ok(run(installer.stdout(io::stderr())).map_err(|error| Unavailable::new(what, error))?)
}
