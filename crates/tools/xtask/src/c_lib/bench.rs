//! The firmware benchmark from C: instructions against plain C at -O2, and flash against Rust's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bytelane_setup::{Board, root, run, target_dir};

use super::toolchain::{bare_compiler, build_and_run, c_compiler, riscv_runtime};
use super::{Args, sources};
use crate::footprint;

/// The functions of `bench/flash.c` that have a twin in Rust.
const CALLS: [&str; 9] = [
    "saturating_add",
    "saturating_sub_i8",
    "abs_diff_scalar",
    "sum_abs_diff",
    "fill_rgb565",
    "diff_grey",
    "div_rem_u32",
    "div_rem_u64_by_u32",
    "divisor_u64",
];

/// The most flash that a call may take from C, over what it takes from Rust.
const FLASH_GOAL: f64 = 1.25;

struct Cell<'a> {
    group: &'a str,
    name: &'a str,
    ours: f64,
    peer: f64,
}

/// What a group of cells is compared with, and the least that its count should be over ours.
fn peer_and_goal(group: &str, board: Board) -> (&'static str, Option<f64>) {
    let (m0, m4) = (board == Board::CORTEX_M0, board == Board::CORTEX_M4);
    match group {
        "scalar" | "per channel" => ("two arrays", Some(1.0 / 1.2)),
        "misaligned" => ("plain loop", m0.then_some(1.0)),
        "32-bit division" => ("libgcc", Some(2.5)),
        "prepared u64" => ("libgcc", m0.then_some(3.0).or(m4.then_some(2.0))),
        "detector" => ("plain C", m0.then_some(1.5).or(m4.then_some(2.0))),
        "detector RAM" => ("8 KB", Some(1.0)),
        "one-shot u64" => ("libgcc", None),
        _ => ("plain loop", Some(if m4 { 2.0 } else { 1.0 })),
    }
}

fn library(board: Board, small: bool) -> Result<PathBuf> {
    let args = Args {
        target: Some(board.triple.into()),
        small,
        ..Args::default()
    };
    let folder = if small { "c-bench-small" } else { "c-bench" };
    super::build(&args, &target_dir().join(folder))
}

/// Prints the wanted cells, and returns a line that sums up each of their groups.
pub fn instructions(board: Board, wanted: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let library = library(board, false)?;
    let mut cc = c_compiler(Some(board))?;
    cc.args(["-O2", "-fno-strict-aliasing", "-I"]).arg(&library);
    cc.args(["main.c", "lanes.c", "masks.c", "division.c", "detector.c"].map(source));
    cc.arg(library.join("libbytelane.a"));
    let printed = build_and_run(&mut cc, &library.join("bench"), Some(board))?;
    let mut cells = printed.lines().map(cell).collect::<Result<Vec<_>>>()?;
    let case = |cell: &Cell| format!("{} C {}: {}", board.name, cell.group, cell.name);
    cells.retain(|cell| wanted(&case(cell)));
    cells.sort_by_key(|cell| cell.group);
    let mut summary = Vec::new();
    for group in cells.chunk_by(|a, b| a.group == b.group) {
        let (peer, goal) = peer_and_goal(group[0].group, board);
        let mut ratios = Vec::new();
        for cell @ Cell { ours, .. } in group {
            let (case, theirs, ratio) = (case(cell), cell.peer, cell.peer / ours);
            let missed = goal.is_some_and(|goal| ratio < goal);
            let verdict = if missed { ", MISSED" } else { "" };
            println!("{case:<68}{ours:>9.1} {theirs:>8.1}{ratio:>7.2}  {peer}{verdict}");
            ratios.push(ratio);
        }
        let name = format!("{} {}", board.name, group[0].group);
        summary.push(format!("{name:<28}{peer:<12}{}", sum_up(ratios, goal)));
    }
    Ok(summary)
}

fn cell(line: &str) -> Result<Cell<'_>> {
    let [group, name, ours, peer, units] = line.split('\t').collect::<Vec<_>>()[..] else {
        bail!("the board printed `{line}`");
    };
    let units: f64 = units.parse()?;
    Ok(Cell {
        group,
        name,
        ours: ours.parse::<f64>()? / units,
        peer: peer.parse::<f64>()? / units,
    })
}

fn sum_up(mut ratios: Vec<f64>, goal: Option<f64>) -> String {
    ratios.sort_by(f64::total_cmp);
    let cells = ratios.len();
    let [lowest, median, highest] = [0, (cells - 1) / 2, cells - 1].map(|at| ratios[at]);
    let verdict = goal.map_or(String::new(), |goal| {
        let met = ratios.iter().filter(|&&ratio| ratio >= goal).count();
        format!("  {met} of {cells} reach {goal:.2}")
    });
    format!("{lowest:>7.2}{median:>7.2}{highest:>8.2}{verdict}")
}

/// Prints the bytes that each wanted call takes with `--small`.
pub fn flash(board: Board, wanted: impl Fn(&str) -> bool) -> Result<()> {
    let case = |call: &str| format!("{} C flash: {call}", board.name);
    let calls: Vec<_> = CALLS.iter().filter(|call| wanted(&case(call))).collect();
    if calls.is_empty() {
        return Ok(());
    }
    let library = library(board, true)?;
    for &call in calls {
        let ours = flash_bytes(board, &library, call)?;
        let row = |peer: &str, theirs: u64, goal: f64| {
            let (case, ratio) = (case(call), ours as f64 / theirs as f64);
            let verdict = if ratio > goal { ", MISSED" } else { "" };
            println!("{case:<44}{ours:>9}{theirs:>9}{ratio:>7.2}  {peer}{verdict}");
        };
        row("Rust", footprint::flash_bytes(board, call)?, FLASH_GOAL);
        if call == "divisor_u64" {
            row("libgcc", flash_bytes(board, &library, "libgcc_u64")?, 1.0);
        }
    }
    Ok(())
}

/// Prints the bytes that a camera trigger takes, from each build of the archive.
pub fn detector_flash(board: Board, wanted: impl Fn(&str) -> bool) -> Result<()> {
    const GOAL: u64 = 8192;
    for (small, build) in [(true, "--small"), (false, "default")] {
        let case = format!("{} C detector flash: {build}", board.name);
        if wanted(&case) {
            let ours = flash_bytes(board, &library(board, small)?, "detector")?;
            let (ratio, verdict) = (
                ours as f64 / GOAL as f64,
                if ours < GOAL { "" } else { ", MISSED" },
            );
            println!("{case:<44}{ours:>9}{GOAL:>9}{ratio:>7.2}  8 KB{verdict}");
        }
    }
    Ok(())
}

/// The flash that a function of `bench/flash.c` takes, with the archive in `library`.
pub fn flash_bytes(board: Board, library: &Path, call: &str) -> Result<u64> {
    let program = library.join("flash");
    let mut cc = bare_compiler(board)?;
    cc.args(["-Os", "-ffunction-sections", "-I"]).arg(library);
    cc.arg(format!("-Wl,--entry={call}")).arg("-T");
    cc.arg(root().join("conformance/boards/examples/footprint.x"));
    cc.arg(source("flash.c")).arg(library.join("libbytelane.a"));
    cc.args((board == Board::RISCV32).then(riscv_runtime));
    run(cc.arg("-o").arg(&program)).with_context(|| call.to_owned())?;
    let elf = fs::read(program)?;
    Ok(footprint::section_bytes(
        &object::File::parse(&*elf)?,
        ".text",
    ))
}

fn source(name: &str) -> PathBuf {
    sources().join("bench").join(name)
}
