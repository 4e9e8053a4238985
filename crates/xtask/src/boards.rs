//! The checks on emulated boards and other processors.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytelane_setup::{Board, LinuxTarget, Rust, run};

/// Far more than any of these small programs needs, even on a busy machine.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

pub fn clippy() -> Result<()> {
    for board in Board::ALL {
        run(board
            .cargo("clippy")?
            .arg("--workspace")
            .args(DENY_WARNINGS))?;
    }
    let boards = Board::ALL.map(|board| board.triple);
    for triple in boards
        .into_iter()
        .chain(LinuxTarget::ALL.map(|linux| linux.triple))
    {
        run(Rust::for_target(triple)?
            .cargo("clippy")
            .arg("--package=bytelane")
            .args(DENY_WARNINGS))?;
    }
    Ok(())
}

/// Shows that the boards can be trusted: they measure exactly, and do not hide a failure.
pub fn self_test() -> Result<()> {
    for board in Board::ALL {
        let elf = board.build(&["--release", "--bin=self-test"])?;
        let run = |case: &str, limit: Duration| {
            bytelane_setup::run_limited(board.qemu(&elf)?.args(["-append", case]), limit)?.success()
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
