//! The firmware benchmark from C: instructions against plain C at -O2, and flash against Rust's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use bytelane_setup::{Board, install, root, run, target_dir};

use super::toolchain::{bare_compiler, build_and_run, c_compiler, host_compiler, riscv_runtime};
use super::{Args, lvgl, sources};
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

/// What a cell is compared with, and the least that the peer's count should be over ours.
fn peer_and_goal(&Cell { group, name, .. }: &Cell, board: Board) -> (&'static str, Option<f64>) {
    let (m0, m4) = (board == Board::CORTEX_M0, board == Board::CORTEX_M4);
    let on_m0_and_m4 = |first: f64, second: f64| m0.then_some(first).or(m4.then_some(second));
    let paint_goal = match name.split_once(", ").unwrap_or_default() {
        ("1 bit", "glyphs on a photograph") => on_m0_and_m4(3.5, 3.0),
        ("4 bits", "glyphs on a photograph") => on_m0_and_m4(1.2, 1.5),
        ("8 bits", "glyphs on a photograph") => on_m0_and_m4(1.0, 1.3),
        ("one alpha", "glyphs on a photograph" | "icon on a photograph") => on_m0_and_m4(1.8, 2.3),
        _ => None,
    };
    match group {
        "scalar" | "per channel" => ("two arrays", Some(1.0 / 1.2)),
        "misaligned" => ("plain loop", m0.then_some(1.0)),
        "32-bit division" => ("libgcc", Some(2.5)),
        "one-shot 32 bits" => ("plain /", None),
        "prepared" => ("unprepared", on_m0_and_m4(1.0, 1.0)),
        "prepared u64" => ("libgcc", on_m0_and_m4(3.0, 2.0)),
        "detector" => ("plain C", on_m0_and_m4(1.0, 1.0)),
        "detector RAM" => ("14 KB", Some(1.0)),
        "one-shot u64" => ("libgcc", None),
        "paint, LVGL" => ("LVGL", paint_goal),
        "paint" if name.starts_with("byte mask") => ("plain loop", on_m0_and_m4(0.95, 0.95)),
        "paint" => ("plain loop", on_m0_and_m4(1.0, 1.0)),
        "first pixel" => ("150", Some(1.0)),
        "one pixel" => ("150", None),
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

/// What the benchmarks print. They are three programs, since a Cortex-M0 has no room for all their buffers.
fn counts(board: Board, library: &Path) -> Result<String> {
    let compiler = |files: &[&str]| -> Result<Command> {
        let mut cc = c_compiler(Some(board))?;
        cc.args(["-O2", "-fno-strict-aliasing", "-I"]).arg(library);
        cc.args(
            ["main.c", "clock.c"]
                .iter()
                .chain(files)
                .map(|name| source(name)),
        );
        Ok(cc)
    };
    let others = compiler(&["calls.c", "lanes.c", "masks.c", "division.c"])?;
    let mut detector = compiler(&["detector.c"])?;
    detector.arg("-DDETECTOR");
    let mut painting = compiler(&["paint.c"])?;
    painting.arg("-DPAINTING");
    write_glyphs(library)?;
    if board != Board::RISCV32 {
        let lvgl = lvgl::folder()?;
        painting
            .args(["-DLV_CONF_SKIP", "-ffunction-sections", "-isystem"])
            .arg(&lvgl);
        let files = [
            "draw/sw/blend/lv_draw_sw_blend_to_rgb565.c",
            "misc/lv_color.c",
            "misc/lv_color_op.c",
        ];
        painting.args(files.map(|file| lvgl.join("src").join(file)));
    }
    let run = |mut cc: Command| {
        build_and_run(
            cc.arg(library.join("libbytelane.a")),
            &library.join("bench"),
            Some(board),
        )
    };
    Ok(run(others)? + &run(detector)? + &run(painting)?)
}

/// Prints the wanted cells, and returns a line that sums up each of their groups.
pub fn instructions(board: Board, wanted: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let library = library(board, false)?;
    let printed = counts(board, &library)?;
    let mut cells = printed.lines().map(cell).collect::<Result<Vec<_>>>()?;
    let case = |cell: &Cell| format!("{} C {}: {}", board.name, cell.group, cell.name);
    cells.retain(|cell| wanted(&case(cell)));
    cells.sort_by_key(|cell| cell.group);
    let mut summary = Vec::new();
    for group in cells.chunk_by(|a, b| a.group == b.group) {
        let (peer, _) = peer_and_goal(&group[0], board);
        let mut ratios = Vec::new();
        for cell @ Cell { ours, .. } in group {
            let (_, goal) = peer_and_goal(cell, board);
            let (case, theirs, ratio) = (case(cell), cell.peer, cell.peer / ours);
            let missed = goal.is_some_and(|goal| ratio < goal);
            let verdict = if missed { ", MISSED" } else { "" };
            println!("{case:<68}{ours:>9.1} {theirs:>8.1}{ratio:>7.2}  {peer}{verdict}");
            ratios.push((ratio, goal));
        }
        let name = format!("{} {}", board.name, group[0].group);
        summary.push(format!("{name:<28}{peer:<12}{}", sum_up(ratios)));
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

/// Each ratio comes with its goal.
fn sum_up(mut ratios: Vec<(f64, Option<f64>)>) -> String {
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let cells = ratios.len();
    let [lowest, median, highest] = [0, (cells - 1) / 2, cells - 1].map(|at| ratios[at].0);
    let met: Vec<bool> = (ratios.iter())
        .filter_map(|&(ratio, goal)| Some(ratio >= goal?))
        .collect();
    let verdict = match met.len() {
        0 => String::new(),
        goals => format!(
            "  {} of {goals} reach their goal",
            met.iter().filter(|&&met| met).count()
        ),
    };
    format!("{lowest:>7.2}{median:>7.2}{highest:>8.2}{verdict}")
}

/// Writes the table of glyphs that `bench/paint.c` includes.
fn write_glyphs(folder: &Path) -> Result<()> {
    const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    install::debian(&["fonts-dejavu-core"])?;
    let mut cc = host_compiler("cc", "gcc")?;
    cc.arg(format!("-DFONT=\"{FONT}\""))
        .arg("-isystem")
        .arg(lvgl::folder()?);
    let table = build_and_run(
        cc.arg(source("glyphs.c")).arg("-lm"),
        &folder.join("glyphs"),
        None,
    )?;
    Ok(fs::write(folder.join("glyphs.inc"), table)?)
}

/// Prints the instructions for a whole screen of LVGL, with and without `bytelane_lvgl.h`.
pub fn lvgl_screen(board: Board, wanted: impl Fn(&str) -> bool) -> Result<()> {
    if board == Board::RISCV32 || !wanted(&format!("{} C LVGL screen", board.name)) {
        return Ok(());
    }
    lvgl::compare(board)
}

/// Prints the bytes that each form of painting takes, from each build of the archive.
pub fn paint_flash(board: Board, wanted: impl Fn(&str) -> bool) -> Result<()> {
    const GOAL: u64 = 1024;
    let forms = ["a1", "a4", "a4_part", "a8", "a8_ramp", "alpha"]
        .map(|form| format!("paint_rgb565_{form}"));
    for (small, build) in [(true, "--small"), (false, "default")] {
        let case = |form: &str| format!("{} C paint flash: {form}, {build}", board.name);
        let forms = forms.iter().map(String::as_str).chain(["copy_keyed_u16"]);
        let forms: Vec<_> = forms.filter(|form| wanted(&case(form))).collect();
        if forms.is_empty() {
            continue;
        }
        let library = library(board, small)?;
        for form in forms {
            let ours = flash_bytes(board, &library, &format!("bytelane_{form}"))?;
            let (case, ratio) = (case(form), ours as f64 / GOAL as f64);
            let verdict = if ours <= GOAL { "" } else { ", MISSED" };
            println!("{case:<56}{ours:>9}{GOAL:>9}{ratio:>7.2}  1 KB{verdict}");
        }
    }
    Ok(())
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
    const GOAL: u64 = 12 * 1024;
    for (small, build) in [(true, "--small"), (false, "default")] {
        let case = format!("{} C detector flash: {build}", board.name);
        if wanted(&case) {
            let ours = flash_bytes(board, &library(board, small)?, "detector")?;
            let (ratio, verdict) = (
                ours as f64 / GOAL as f64,
                if ours < GOAL { "" } else { ", MISSED" },
            );
            println!("{case:<44}{ours:>9}{GOAL:>9}{ratio:>7.2}  12 KB{verdict}");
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
