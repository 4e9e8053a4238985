//! Tests the recipe itself, on archives of few groups, which are quick to build.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bytelane_setup::{Board, Rust, output, run, target_dir};
use object::{Object, ObjectSymbol};

use super::toolchain::{arm_gcc, build_and_run, c_compiler};
use super::{Args, sources};

const BOARD: Board = Board::CORTEX_M0;

pub fn test() -> Result<()> {
    each_group_compiles_alone()?;
    links_only_what_is_called()?;
    dsp_is_refused_without_the_flag()?;

    let unknown = build(Args::default(), BOARD, "aeabi").err();
    ensure!(
        unknown.is_some_and(|error| error.to_string().contains("choose from detector, div")),
        "an unknown group should be refused"
    );
    let mut by_hand = Rust::for_target(BOARD.triple)?.cargo("rustc");
    by_hand.args(["--package=bytelane-c", "--crate-type=staticlib"]);
    by_hand.args(["--profile=c-archive-small", "--no-default-features"]);
    expect_error(&mut by_hand, "Build it with `cargo xtask c-lib` or CMake")
}

fn build(args: Args, board: Board, groups: &str) -> Result<PathBuf> {
    let args = Args {
        target: Some(board.triple.into()),
        groups: groups.split(',').map(String::from).collect(),
        small: true,
        ..args
    };
    super::build(&args, &target_dir().join("c-recipe"))
}

fn expect_error(command: &mut Command, message: &str) -> Result<()> {
    let finished = command.output()?;
    let errors = String::from_utf8_lossy(&finished.stderr);
    ensure!(
        !finished.status.success() && errors.contains(message),
        "{command:?} should have failed with `{message}`:\n{errors}"
    );
    println!("refused with `{message}`: ok");
    Ok(())
}

fn each_group_compiles_alone() -> Result<()> {
    let rust = Rust::for_target(BOARD.triple)?;
    for group in bytelane_archive::groups(rust.tool("cargo"))? {
        let mut check = rust.cargo("check");
        check.args(["--quiet", "--package=bytelane-c", "--no-default-features"]);
        run(check.arg(format!("--features=object-only,{group}")))?;
    }
    Ok(())
}

/// Without `--gc-sections`, firmware still holds only the functions that it calls, and a debugger can
/// unwind each of them.
fn links_only_what_is_called() -> Result<()> {
    let folder = build(Args::default(), BOARD, "div,mask")?;
    let program = folder.join("helpers");
    let mut cc = c_compiler(Some(BOARD))?;
    cc.arg(sources().join("tests/link/helpers.c"))
        .arg("-I")
        .arg(&folder);
    // newlib's `exit` then wants what the start-up files would have defined.
    cc.args(["-Wl,--no-gc-sections", "-Wl,--defsym=_fini=reset"]);
    build_and_run(cc.arg(folder.join("libbytelane.a")), &program, Some(BOARD))?;

    let frames = output(
        Command::new("arm-none-eabi-readelf")
            .arg("-wf")
            .arg(&program),
    )?;
    let mut linked = BTreeSet::new();
    for (name, address) in public_functions(&program)? {
        let is_described = frames.contains(&format!("pc={:08x}..", address & !1));
        ensure!(is_described, ".debug_frame lacks {name}");
        linked.insert(super::checks::without_alias(&name).to_owned());
    }
    ensure!(
        linked.iter().eq(["div_rem_u32", "mask_fill_u8"]),
        "the link kept {linked:?}"
    );
    println!("without --gc-sections: ok");
    Ok(())
}

fn public_functions(program: &Path) -> Result<Vec<(String, u64)>> {
    let elf = fs::read(program)?;
    let elf = object::File::parse(&*elf).context("the firmware is not ELF")?;
    let functions = elf.symbols().filter_map(|symbol| {
        let name = symbol.name().ok()?.strip_prefix("bytelane_")?;
        (!name.contains('.')).then(|| (name.to_owned(), symbol.address()))
    });
    Ok(functions.collect())
}

fn dsp_is_refused_without_the_flag() -> Result<()> {
    let args = Args {
        dsp: true,
        ..Args::default()
    };
    let folder = build(args, Board::CORTEX_M33, "word")?;
    let mut cc = Command::new(arm_gcc()?);
    cc.args(["-mcpu=cortex-m33+nodsp", "-fsyntax-only"]);
    expect_error(
        cc.arg(folder.join("bytelane.h")),
        "needs the DSP instructions",
    )
}
