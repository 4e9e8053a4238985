//! `bytelane_cuda.h` on each of its paths, through the runner's `header:` target.

mod compilers;
pub mod ggml;
pub mod makers;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bytelane_catalog::OPENCV_WORDS;
use bytelane_setup::{LinuxTarget, install, output, root, run};

use crate::c_lib::toolchain::{arm_gcc, clang};
use crate::workspace::runner;

const WARNINGS: &str =
    "-Wall -Wextra -Wconversion -Wsign-conversion -Wshadow -Wundef -pedantic -Werror";

pub fn path() -> PathBuf {
    include().join("bytelane_cuda.h")
}

fn include() -> PathBuf {
    root().join("crates/bytelane-c/include")
}

fn tests() -> PathBuf {
    root().join("crates/bytelane-c/tests/cuda")
}

/// Every name in the header: the catalog's but for OpenCV's, and the overloaded dot products.
fn names() -> Vec<&'static str> {
    let is_opencv = |name: &&str| OPENCV_WORDS.iter().any(|word| word.name == *name);
    let listed = bytelane_catalog::words()
        .map(|word| word.name)
        .filter(|name| !is_opencv(name));
    listed.chain(["dp4a", "dp2a_lo", "dp2a_hi"]).collect()
}

/// Runs the built-in vectors on `header`, in which the runner must find `count` intrinsics.
fn conformance(header: &Path, options: &[String], count: usize) -> Result<()> {
    let mut runner = runner()?;
    runner.arg(format!("--target=header:{}", header.display()));
    let finished = runner.args(options).output()?;
    let report = String::from_utf8_lossy(&finished.stdout);
    ensure!(
        finished.status.success() && report.contains(&format!(" found {count} intrinsics\n")),
        "all of {count} intrinsics should pass:\n{report}{}",
        String::from_utf8_lossy(&finished.stderr)
    );
    println!(
        "{count} intrinsics: {}",
        report.lines().last().unwrap_or_default()
    );
    Ok(())
}

/// Compiles and runs `usage.c`. `emulator` is a command, or empty.
fn check_usage(expected_path: &str, compiler: &Path, flags: &str, emulator: &str) -> Result<()> {
    println!("{expected_path}, {} {flags}", compiler.display());
    let folder = tempfile::tempdir()?;
    let usage = folder.path().join("usage");
    let mut compile = Command::new(compiler);
    compile
        .arg("-O2")
        .args(flags.split(' '))
        .args(WARNINGS.split(' '));
    run(compile
        .arg("-I")
        .arg(include())
        .arg(tests().join("usage.c"))
        .arg("-o")
        .arg(&usage))?;
    let mut words = emulator
        .split_whitespace()
        .map(PathBuf::from)
        .chain([usage]);
    let printed = Command::new(words.next().context("a command")?)
        .args(words)
        .output()?
        .stdout;
    let printed = String::from_utf8_lossy(&printed);
    ensure!(
        printed.trim() == expected_path,
        "usage.c printed {printed:?}"
    );
    Ok(())
}

/// Checks `usage.c`, and then the vectors.
fn check(expected_path: &str, compiler: &Path, flags: &str, emulator: &str) -> Result<()> {
    check_usage(expected_path, compiler, flags, emulator)?;
    let options = [
        format!("--compiler={}", compiler.display()),
        format!("--cflags={flags}"),
        format!("--emulator={emulator}"),
    ];
    conformance(&path(), &options, names().len())
}

pub fn paths() -> Result<()> {
    crate::cuda::needs_x86_linux("the header's paths")?;
    let (cc, cxx) = (
        install::program("gcc", &["gcc"])?,
        install::program("g++", &["g++"])?,
    );
    let sanitized = "-std=c99 -O1 -fsanitize=undefined -fno-sanitize-recover=all";
    check("sse2", &cc, sanitized, "")?;
    check("sse2", &cxx, "-std=c++11 -msse4.1", "")?;
    check(
        "portable",
        &cc,
        &format!("{sanitized} -DBYTELANE_CUDA_PORTABLE"),
        "",
    )?;

    let (aarch64, qemu) = (LinuxTarget::AARCH64.gcc()?, LinuxTarget::AARCH64.qemu);
    install::program(qemu, &["qemu-user"])?;
    check(
        "neon",
        &aarch64,
        "-std=c99 -static -march=armv8.2-a+dotprod",
        qemu,
    )?;
    check(
        "portable",
        &LinuxTarget::POWERPC.gcc()?,
        "-std=c99 -static",
        LinuxTarget::POWERPC.qemu,
    )?;
    // QEMU's user mode has semihosting only for application processors, which have the same DSP.
    let (arm, thumb) = (arm_gcc()?, "-march=armv7-a -mthumb --specs=rdimon.specs");
    let flags = format!("-std=c99 {thumb} -DACLE_FIRST");
    check("dsp", &arm, &flags, "qemu-arm")?;
    let flags = format!("-xc++ -std=c++11 -fno-exceptions {thumb}");
    check_usage("dsp", &arm, &flags, "qemu-arm")?;

    let clang = clang()?;
    for language in ["-std=c99", "-xc++ -std=c++11"] {
        for order in ["FIRST", "LAST"] {
            let flags = format!("{language} --target=aarch64-linux-gnu -static -DACLE_{order}");
            check_usage("neon", &clang, &flags, qemu)?;
        }
    }
    compilers::beside_gccs_acle()?;
    compilers::on_thumb_1(&clang)?;
    compilers::refusals(&[&cc, &arm, &clang])?;

    let under_nvcc = output(
        Command::new(cc)
            .args(["-E", "-P", "-D__CUDACC__"])
            .arg(path()),
    )?;
    ensure!(
        under_nvcc.trim().is_empty(),
        "the header does not stand aside under nvcc"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;

    use regex::Regex;

    #[test]
    fn the_header_has_the_catalogs_names_and_no_others() {
        let header = fs::read_to_string(super::path()).unwrap();
        let name = Regex::new(r"\b__([a-z]\w*[a-z0-9])\b").unwrap();
        let found = name
            .captures_iter(&header)
            .map(|it| it.get(1).unwrap().as_str());
        let others = ["m128i", "cplusplus", "auto_type", "clzll", "riscv_zbb"];
        let found = found.filter(|name| !others.contains(name) && !name.starts_with("builtin"));
        assert_eq!(
            BTreeSet::from_iter(found),
            BTreeSet::from_iter(super::names())
        );
    }
}
