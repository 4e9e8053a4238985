//! The checks on emulated boards and other processors.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytelane_setup::{Board, LinuxTarget, Rust, install, root, run, run_limited, target_dir};

use crate::c_lib;

/// Far more than any of these small programs needs, even on a busy machine.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

pub fn clippy() -> Result<()> {
    for board in Board::ALL {
        run(board
            .cargo("clippy")?
            .args(["--bins", "--examples", "--features=suite"])
            .args(DENY_WARNINGS))?;
    }
    let boards = Board::ALL.map(|board| board.triple);
    for triple in boards
        .into_iter()
        .chain(LinuxTarget::ALL.map(|linux| linux.triple))
    {
        run(Rust::for_target(triple)?
            .cargo("clippy")
            .args([
                "--package=bytelane",
                "--package=bytelane-c",
                "--all-features",
            ])
            .args(DENY_WARNINGS))?;
    }
    Ok(())
}

/// Shows that the boards can be trusted: they measure exactly, and do not hide a failure.
pub fn self_test() -> Result<()> {
    for board in Board::ALL {
        let elf = board.build(&["--release", "--bin=self-test"])?;
        let run = |case: &str, limit: Duration| {
            run_limited(board.qemu(&elf)?.args(["-append", case]), limit)?.success()
        };
        run("measure", TIME_LIMIT).context(board.name)?;

        let mut failures = vec![
            ("panic", "on purpose", TIME_LIMIT),
            ("fault", "fault at", TIME_LIMIT),
            ("hang", "still running", Duration::from_secs(1)),
        ];
        if board == Board::CORTEX_M0 {
            failures.push(("unaligned", "fault at", TIME_LIMIT));
        }
        for (case, expected, limit) in failures {
            let error = run(case, limit)
                .err()
                .with_context(|| format!("{}: `{case}` passed", board.name))?;
            ensure!(
                error.to_string().contains(expected),
                "{}: `{case}` gave: {error}",
                board.name
            );
        }
        println!("{}: ok", board.name);
    }
    Ok(())
}

/// Runs the programs that hold the core's assembly to its Rust twins.
pub fn assembly() -> Result<()> {
    for (board, program, features) in [
        (Board::CORTEX_M0, "division", ""),
        (Board::CORTEX_M0, "division", "aeabi"),
        (Board::CORTEX_M4, "dsp-words", ""),
    ] {
        let elf = board.build(&["--release", "--bin", program, "--features", features])?;
        let printed = board
            .run(&elf, 5 * TIME_LIMIT)?
            .success()
            .context(program)?;
        println!("{} {program} {features}: ok {}", board.name, printed.trim());
    }
    Ok(())
}

/// Runs the core's own tests under qemu-user. The examples in its docs run on the host alone.
pub fn core_tests() -> Result<()> {
    for linux in LinuxTarget::ALL {
        let mut tests = Rust::for_target(linux.triple)?.cargo("test");
        if linux == LinuxTarget::AARCH64 {
            // As on Apple's processors. The conformance suite runs NEON without it.
            tests.env("RUSTFLAGS", "-Ctarget-feature=+crt-static,+dotprod");
        }
        tests.args(["--package=bytelane", "--tests", "--no-fail-fast", "--"]);
        run(tests.args(crate::workspace::NO_LONG_FILMS.split(' ')))?;
    }
    Ok(())
}

/// Runs each example by the command that its users type.
pub fn examples() -> Result<()> {
    // The blur spreads the figure, 32x80 at x = 32, 96 and 160, by a cell of 8 on each side.
    let expected = "frame 0: new background
frame 1: still
frame 2: trigger, 48x96 at (24, 72)
frame 3: trigger, 48x96 at (88, 72)
frame 4: trigger, 48x96 at (152, 72)
frame 5: still
frame 6: new background
frame 7: still
";
    let board = Board::CORTEX_M0;
    board.emulator()?;

    let cargo = |subcommand: &str| -> Result<Command> {
        let mut cargo = board.cargo(subcommand)?;
        cargo
            .arg("--release")
            .current_dir(root().join("crates/bytelane/examples/firmware"));
        Ok(cargo)
    };
    run(cargo("clippy")?.args(DENY_WARNINGS))?;
    run(&mut cargo("build")?)?;

    c_lib::arm_gcc()?;
    let library = c_lib::Args {
        target: Some(board.triple.into()),
        groups: vec!["detector".into()],
        small: true,
        ..Default::default()
    };
    let library = c_lib::build(&library, &target_dir().join("c-tests"))?;
    let mut make = Command::new(install::program("make", &["make"])?);
    make.args(["--silent", "--always-make", "run"])
        .env("BYTELANE", library)
        .current_dir(root().join("crates/bytelane-c/examples/firmware"));

    for (language, mut command) in [("Rust", cargo("run")?), ("C", make)] {
        let printed = run_limited(&mut command, TIME_LIMIT)?
            .success()
            .context(language)?;
        ensure!(
            printed == expected,
            "the {language} example printed:\n{printed}"
        );
        println!("{language}: ok");
    }
    Ok(())
}

/// The runner's targets that QEMU emulates.
pub fn conformance() -> Result<()> {
    // Installed here, where a missing tool counts as skipped. To the runner it is an error.
    for board in Board::ALL {
        board.emulator()?;
        Rust::for_target(board.triple)?;
    }
    for linux in LinuxTarget::ALL {
        Rust::for_target(linux.triple)?;
    }
    let targets = Board::ALL
        .map(|board| board.name)
        .into_iter()
        .chain(["aarch64", "powerpc"]);
    run(crate::workspace::runner()?.args(targets.flat_map(|name| ["--target", name])))
}
