//! `cargo xtask bench firmware`: exact instruction counts under QEMU, and bytes of flash.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::slice;

use anyhow::{Context, Result, bail};
use bytelane_setup::{Board, executables, output, run, target_dir};

use crate::boards::TIME_LIMIT;
use crate::{c_lib, footprint};

const BOARDS: [Board; 3] = [Board::CORTEX_M0, Board::CORTEX_M4, Board::RISCV32];

pub fn run_suite(filter: Option<&str>) -> Result<()> {
    let wanted = |case: &str| filter.is_none_or(|filter| case.contains(filter));
    // The builds take minutes, so a filter that names a board or C spares the others.
    let names = |word: &str| filter.is_some_and(|filter| filter.split(' ').any(|own| own == word));
    let named = BOARDS.into_iter().find(|board| names(board.name));
    let boards = named.as_ref().map_or(&BOARDS[..], slice::from_ref);
    if !names("C") {
        instructions_from_rust(boards, &wanted)?;
        flash_from_rust(&wanted)?;
    }
    from_c(boards, &wanted)
}

type Wanted<'a> = &'a dyn Fn(&str) -> bool;

fn from_c(boards: &[Board], wanted: Wanted) -> Result<()> {
    println!("\nFrom C at -O2: instructions for one call on 80 bytes, or on 160 if misaligned.");
    println!("Painting is counted for each pixel, and division for each quotient.");
    println!("{:<68} bytelane     peer  ratio", "case");
    let mut summary = Vec::new();
    for &board in boards {
        summary.extend(c_lib::bench::instructions(board, wanted)?);
        c_lib::bench::lvgl_screen(board, wanted)?;
    }
    println!("\nThe peer's instructions over ours, so that under 1 is a loss.");
    println!("{:<28}{:<12} lowest median highest", "cells", "peer");
    println!("{}", summary.join("\n"));

    println!("\nBytes of flash from C with --small, and their ratio to the peer's.");
    for &board in boards {
        c_lib::bench::flash(board, wanted)?;
        c_lib::bench::paint_flash(board, wanted)?;
        c_lib::bench::detector_flash(board, wanted)?;
    }
    Ok(())
}

fn instructions_from_rust(boards: &[Board], wanted: Wanted) -> Result<()> {
    println!("Instructions under emulation, not cycles: per byte of 1 KiB, or per division.");
    println!(
        "{:<52}{:>9}{:>9}{:>7}  {:<11}{:>6}",
        "case", "bytelane", "peer", "ratio", "", "stack"
    );
    for &board in boards {
        for (profile, level) in [("release", "3"), ("small", "s")] {
            for line in counts(board, profile)?.lines() {
                let [case, ours, peer, theirs, units, stack] =
                    line.split('\t').collect::<Vec<_>>()[..]
                else {
                    bail!("{} printed `{line}`", board.name);
                };
                let case = format!("{} opt-level={level} {case}", board.name);
                let (ours, theirs, units): (f64, f64, f64) =
                    (ours.parse()?, theirs.parse()?, units.parse()?);
                if wanted(&case) {
                    println!(
                        "{case:<52}{:>9.2}{:>9.2}{:>7.2}  {peer:<11}{stack:>6}",
                        ours / units,
                        theirs / units,
                        theirs / ours
                    );
                }
            }
        }
    }
    Ok(())
}

fn flash_from_rust(wanted: Wanted) -> Result<()> {
    println!("\nBytes of flash at opt-level=s, with every helper and table.");
    println!(
        "{:<28}{}",
        "case",
        BOARDS.map(|board| format!("{:>11}", board.name)).concat()
    );
    for call in footprint::CALLS {
        let case = format!("flash {call}");
        if wanted(&case) {
            let sizes = BOARDS
                .iter()
                .map(|&board| Ok(format!("{:>11}", footprint::flash_bytes(board, call)?)));
            println!("{case:<28}{}", sizes.collect::<Result<String>>()?);
        }
    }
    Ok(())
}

fn counts(board: Board, profile: &str) -> Result<String> {
    let mut build = board.cargo("build")?;
    build.args(["--quiet", "--bin=bench", "--profile", profile]);
    if board == Board::CORTEX_M0 {
        build.env("BOARD_LINK_ARG", renamed_libgcc()?);
    }
    let elf = executables(&mut build)?
        .pop()
        .context("no program was built")?;
    board.run(&elf, TIME_LIMIT)?.success()
}

/// The M0's libgcc with `libgcc_` before every symbol, so that it links beside Rust's own helpers.
fn renamed_libgcc() -> Result<PathBuf> {
    let original = output(Command::new(c_lib::arm_gcc()?).args([
        "-mcpu=cortex-m0",
        "-mthumb",
        "-print-libgcc-file-name",
    ]))?;
    fs::create_dir_all(target_dir())?;
    let renamed = target_dir().join("libgcc-renamed.a");
    run(Command::new("arm-none-eabi-objcopy")
        .args(["--prefix-symbols=libgcc_", original.trim()])
        .arg(&renamed))?;
    Ok(renamed)
}
