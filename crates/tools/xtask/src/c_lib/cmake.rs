//! Tests the CMake targets from a project outside the checkout.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use bytelane_setup::{Board, Rust, install, output, root, run_limited, target_dir};
use tempfile::TempDir;

use super::checks::{ensure_small_plugin, expect_origin};
use super::sources;
use super::toolchain::{arm_gcc, clang, cpu_flags, host_compiler};
use crate::boards::TIME_LIMIT;

pub fn test() -> Result<()> {
    install::program("cmake", &["cmake"])?;
    install::program("make", &["make"])?;
    host_compiler("cc", "gcc")?;
    arm_gcc()?;
    on_the_host().context("host")?;
    without_rust().context("with no Rust")?;
    on_the_boards()?;
    choices()?;
    with_no_fitting_target()
}

fn on_the_host() -> Result<()> {
    let project = Project::new(Some(&Rust::host_target()?))?;
    project.build(&["-DPLUGIN=ON"], "all")?;
    project.run("helpers")?;
    if cfg!(target_os = "linux") {
        ensure_small_plugin(&project.built("libplugin.so"))?;
    }
    println!("host: ok");
    Ok(())
}

fn without_rust() -> Result<()> {
    let project = Project::new(None)?;
    project.build(&["-DHEADER_ONLY=ON"], "header_only")?;
    project.run("header_only")?;
    let advice = "Install them from https://rustup.rs";
    project.expect_refusal(&["-DHEADER_ONLY=OFF"], advice)
}

/// Each board's flags are in another place. The last two reuse what `c-boards` built.
fn on_the_boards() -> Result<()> {
    let (small, fast) = (
        "-DCMAKE_BUILD_TYPE=MinSizeRel",
        "-DCMAKE_BUILD_TYPE=Release",
    );
    let few = &[small, "-DBYTELANE_GROUPS=div;mask"][..];
    for (board, place, settings, options) in [
        (
            Board::CORTEX_M3,
            None,
            few,
            " --small --groups=div --groups=mask",
        ),
        (Board::CORTEX_M4, Some("BOARD"), &[fast], ""),
        (
            Board::CORTEX_M33,
            Some("FOLDER"),
            &[small],
            " --dsp --small",
        ),
    ] {
        let check = || -> Result<()> {
            let (project, flags) = (Project::new(Some(board.triple))?, cpu_flags(board));
            project.write_toolchain(board, if place.is_some() { &[] } else { flags })?;
            let flags = place.map(|place| format!("-D{place}_FLAGS={}", flags.join(";")));
            let settings = [settings, flags.as_deref().as_slice()].concat();
            let printed = project.build(&settings, "all")?;
            expect_choice(&printed, &format!("{}{options}", board.triple))?;
            board
                .run(&project.built("helpers"), TIME_LIMIT)?
                .success()?;
            let map = fs::read_to_string(project.built("helpers.map"))?;
            expect_origin(&map, "memcpy", "libc")?;
            expect_origin(&map, "__aeabi_dmul", "libgcc.a")
        };
        check().context(board.name)?;
        println!("{}: ok", board.name);
    }
    Ok(())
}

fn expect_choice(printed: &str, choice: &str) -> Result<()> {
    let choice = format!("bytelane: --target={choice}\n");
    ensure!(printed.contains(&choice), "{choice} is not in:\n{printed}");
    Ok(())
}

/// What the flags on a user's own target choose, whether or not Rust has that target installed.
fn choices() -> Result<()> {
    #[rustfmt::skip]
    let cases = [
        ("arm-none-eabi -mcpu=cortex-m33+nodsp -mfloat-abi=soft -munaligned-access", Some("thumbv8m.main-none-eabi")),
        ("arm-none-eabi -mcpu=cortex-m7 -mfloat-abi=softfp -mno-unaligned-access", Some("thumbv7em-none-eabi --strict-align")),
        ("riscv32 -march=rv32i_zmmul -mabi=ilp32", Some("riscv32i-unknown-none-elf")),
        ("riscv32 -march=rv32imf -mabi=ilp32", Some("riscv32im-unknown-none-elf")),
        ("riscv32 -march=rv32imafc -mabi=ilp32f -Os", Some("riscv32imafc-unknown-none-elf --small")),
        ("riscv32 -march=rv32imf -mabi=ilp32f", None),
        ("x86_64-w64-mingw32", Some("x86_64-pc-windows-gnu")),
        ("x86_64-linux-gnux32", None),
        ("arm64-apple-macos13", Some("aarch64-apple-darwin")),
        ("arm64-apple-ios16", Some("aarch64-apple-ios")),
        ("arm64-apple-ios16-simulator", Some("aarch64-apple-ios-sim")),
        ("arm64-apple-tvos16", None),
    ];
    let project = Project::new(Some(&Rust::host_target()?))?;
    let compiler = format!("-DCMAKE_C_COMPILER={}", clang()?.display());
    for (flags, choice) in cases {
        let flags = format!("-DOWN_FLAGS=--target={}", flags.replace(' ', ";"));
        match choice {
            Some(choice) => expect_choice(&project.configure(&[&compiler, &flags])?.0, choice)?,
            None => project.expect_refusal(&[&compiler, &flags], "knows no Rust target")?,
        }
    }
    let two = ["-DOWN_FLAGS=--target=arm64-apple-macos13", "-DPLUGIN=ON"];
    project.expect_refusal(&two, "helpers: aarch64-apple-darwin plugin:")
}

fn with_no_fitting_target() -> Result<()> {
    let project = Project::new(Some(Board::CORTEX_M3.triple))?;
    // With no -mcpu, the compiler builds for an ARM7.
    project.write_toolchain(Board::CORTEX_M3, &[])?;
    project.expect_refusal(&[], "knows no Rust target")?;
    let unknown = "-DBYTELANE_RUST_TARGET=thumb";
    project.expect_refusal(&[unknown], "is `thumb`, which is not in")?;
    let absent = "-DBYTELANE_RUST_TARGET=armv4t-none-eabi";
    project.expect_refusal(&[absent], "rustup target add armv4t-none-eabi")?;

    project.configure(&[
        "-DBYTELANE_RUST_TARGET=thumbv7m-none-eabi",
        "-DBYTELANE_GROUPS=div;mask",
        "-DFOLDER_FLAGS=-mcpu=cortex-m0;-Os",
    ])?;
    let built = project.cmake()?.args(["--build", "build"]).output()?;
    let errors = String::from_utf8_lossy(&built.stderr);
    ensure!(
        errors.contains("needs the Thumb-2 instructions"),
        "an archive for a larger core should be refused:\n{errors}"
    );
    Ok(())
}

/// A copy of `tests/cmake`, and the Rust that CMake can find, if any.
struct Project {
    folder: TempDir,
    rust: Option<Rust>,
}

impl Project {
    fn new(rust_target: Option<&str>) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("a project ").tempdir()?;
        for file in [
            "tests/cmake/CMakeLists.txt",
            "tests/link/header_only.c",
            "tests/link/helpers.c",
            "tests/link/plugin.c",
        ] {
            let name = Path::new(file).file_name().unwrap_or_default();
            fs::copy(sources().join(file), folder.path().join(name))?;
        }
        let rust = rust_target.map(Rust::for_target).transpose()?;
        Ok(Self { folder, rust })
    }

    fn write_toolchain(&self, board: Board, flags: &[&str]) -> Result<()> {
        let example = sources().join("examples/firmware");
        let memory = root().join(format!("conformance/boards/memory/{}.x", board.machine));
        let (example, memory, flags) = (example.display(), memory.display(), flags.join(" "));
        let text = format!(
            r#"set(CMAKE_SYSTEM_NAME Generic)
            set(CMAKE_C_COMPILER arm-none-eabi-gcc)
            set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
            set(CMAKE_C_FLAGS_INIT "-mthumb {flags}")
            set(CMAKE_EXE_LINKER_FLAGS_INIT "--specs=nano.specs --specs=rdimon.specs -nostartfiles \
                -Wl,--gc-sections,--fatal-warnings -T'{memory}' -T'{example}/sections.ld'")
            set(STARTUP "{example}/startup.c")"#
        );
        Ok(fs::write(self.folder.path().join("toolchain.cmake"), text)?)
    }

    fn cmake(&self) -> Result<Command> {
        let mut cmake = match &self.rust {
            Some(rust) => rust.tool("cmake"),
            None => {
                let path = env::var_os("PATH").unwrap_or_default();
                let others = env::split_paths(&path).filter(|dir| !dir.join("cargo").exists());
                let mut cmake = Command::new("cmake");
                cmake.env("PATH", env::join_paths(others)?);
                cmake.env("HOME", self.folder.path());
                cmake.env_remove("CARGO_HOME");
                cmake
            }
        };
        cmake.current_dir(self.folder.path());
        Ok(cmake)
    }

    /// Configures with `settings`, builds `target`, and returns what configuring printed.
    fn build(&self, settings: &[&str], target: &str) -> Result<String> {
        let (printed, errors) = self.configure(settings)?;
        ensure!(errors.is_empty(), "configuring printed: {errors}");
        output(self.cmake()?.args(["--build", "build", "--target", target]))?;
        Ok(printed)
    }

    /// Returns what CMake printed, and its errors on one line.
    fn configure(&self, settings: &[&str]) -> Result<(String, String)> {
        let mut cmake = self.cmake()?;
        cmake
            .args(["-S.", "-Bbuild", "--no-warn-unused-cli"])
            .args(settings);
        cmake.arg(format!("-DCHECKOUT={}", root().display()));
        cmake.arg(format!("-DBYTELANE_CARGO_DIR={}", target_dir().display()));
        if self.folder.path().join("toolchain.cmake").exists() && !self.built("").exists() {
            cmake.arg("-DCMAKE_TOOLCHAIN_FILE=toolchain.cmake");
        }
        let finished = cmake.output()?;
        let errors = String::from_utf8_lossy(&finished.stderr);
        let errors = Vec::from_iter(errors.split_whitespace()).join(" ");
        Ok((String::from_utf8(finished.stdout)?, errors))
    }

    fn expect_refusal(&self, settings: &[&str], message: &str) -> Result<()> {
        let (_, errors) = self.configure(settings)?;
        ensure!(
            errors.starts_with("CMake Error") && errors.contains(message),
            "configuring with {settings:?} should have failed with `{message}`, but printed: {errors}"
        );
        println!("refused with `{message}`: ok");
        Ok(())
    }

    fn built(&self, name: &str) -> PathBuf {
        self.folder.path().join("build").join(name)
    }

    fn run(&self, program: &str) -> Result<()> {
        let mut program = Command::new(self.built(program));
        run_limited(&mut program, TIME_LIMIT)?.success().map(drop)
    }
}
