//! Compiles and runs C programs, on the host or on a board.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use bytelane_setup::{Board, install, root, run, run_limited};

use crate::boards::TIME_LIMIT;

const WARNINGS: [&str; 5] = [
    "-Wall",
    "-Wextra",
    "-Werror",
    "-pedantic",
    "-Wl,--fatal-warnings",
];

/// Arm's C compiler, with newlib.
pub fn arm_gcc() -> Result<PathBuf> {
    install::program(
        "arm-none-eabi-gcc",
        &["gcc-arm-none-eabi", "libnewlib-arm-none-eabi"],
    )?;
    // Debian's compiler can be there without its libc.
    let libc =
        bytelane_setup::output(Command::new("arm-none-eabi-gcc").arg("-print-file-name=libc.a"))?;
    if !Path::new(libc.trim()).is_absolute() {
        install::debian(&["libnewlib-arm-none-eabi"])?;
    }
    Ok("arm-none-eabi-gcc".into())
}

/// Clang, which compiles for every target.
pub fn clang() -> Result<PathBuf> {
    install::program("clang-19", &["clang-19"])
}

/// The command that compiles and links C99 for `board`, or for the host, with start-up code.
pub fn c_compiler(board: Option<Board>) -> Result<Command> {
    let mut cc = match board {
        None => host_compiler("cc", "gcc")?,
        Some(Board::RISCV32) => riscv_compiler()?,
        Some(board) => arm_compiler(board, cpu_flags(board))?,
    };
    cc.args(["-std=c99", "-Os"]);
    Ok(cc)
}

pub fn host_compiler(program: &str, package: &str) -> Result<Command> {
    let mut cc = Command::new(install::program(program, &[package])?);
    if cfg!(target_os = "macos") {
        cc.args(&WARNINGS[..4]).arg("-Wl,-dead_strip");
    } else {
        cc.args(WARNINGS).arg("-Wl,--gc-sections");
    }
    Ok(cc)
}

/// The flags that match the board's Rust target.
pub fn cpu_flags(board: Board) -> &'static [&'static str] {
    match board {
        Board::CORTEX_M0 => &["-mcpu=cortex-m0"],
        Board::CORTEX_M3 => &["-mcpu=cortex-m3"],
        Board::CORTEX_M4 => &["-mcpu=cortex-m4", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"],
        // Debian has no libgcc for rv32imc, but that for rv32im fits.
        Board::RISCV32 => &["-march=rv32im", "-mabi=ilp32"],
        _ => &["-mcpu=cortex-m33", "-mfloat-abi=hard", "-mfpu=fpv5-sp-d16"],
    }
}

/// The command that compiles and links for `board`, with no start-up code or memory map.
pub fn bare_compiler(board: Board) -> Result<Command> {
    bare_compiler_for(board, cpu_flags(board))
}

fn bare_compiler_for(board: Board, cpu: &[&str]) -> Result<Command> {
    let (program, options) = if board == Board::RISCV32 {
        let gcc = install::program("riscv64-unknown-elf-gcc", &["gcc-riscv64-unknown-elf"])?;
        (gcc, ["-ffreestanding", "-nolibc"])
    } else {
        (arm_gcc()?, ["-mthumb", "--specs=nano.specs"])
    };
    let mut cc = Command::new(program);
    cc.args(cpu).args(options).args(WARNINGS);
    cc.args(["-nostartfiles", "-Wl,--gc-sections"]);
    Ok(cc)
}

pub fn arm_compiler(board: Board, cpu: &[&str]) -> Result<Command> {
    let example = root().join("crates/bytelane-c/examples/firmware");
    let mut cc = bare_compiler_for(board, cpu)?;
    cc.args(["--specs=rdimon.specs", "-T"])
        .arg(root().join(format!("conformance/boards/memory/{}.x", board.machine)));
    cc.arg("-T")
        .arg(example.join("sections.ld"))
        .arg(example.join("startup.c"));
    Ok(cc)
}

fn riscv_compiler() -> Result<Command> {
    let mut cc = bare_compiler(Board::RISCV32)?;
    cc.arg("-Wl,--no-relax,--section-start=.start=0x80000000,-Ttext=0x80001000");
    cc.arg(riscv_runtime());
    Ok(cc)
}

/// What stands in for a libc on that board.
pub fn riscv_runtime() -> PathBuf {
    super::sources().join("tests/link/riscv_runtime.c")
}

/// Builds `program` with `compiler`, runs it, and returns what it printed.
pub fn build_and_run(
    compiler: &mut Command,
    program: &Path,
    board: Option<Board>,
) -> Result<String> {
    run(compiler.arg("-o").arg(program)).context("it does not build")?;
    let finished = match board {
        Some(board) => board.run(program, TIME_LIMIT)?,
        None => run_limited(&mut Command::new(program), TIME_LIMIT)?,
    };
    let stderr = finished.stderr.clone();
    Ok(finished.success()? + &stderr)
}
