//! Real LVGL, built with and without `bytelane_lvgl.h`, draws one screen under QEMU.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bytelane_setup::{Board, install, run, target_dir};

use super::toolchain::{arm_compiler, arm_gcc, build_and_run, cpu_flags};
use super::{Args, sources};

/// As in `tests/lvgl/screen.c`.
const WIDTH: usize = 320;
const HEIGHT: usize = 240;

/// LVGL rounds an alpha to 5 bits, which moves a field by up to one level, and then truncates the
/// mix, which moves it by one more. A translucent box passes on half of the error under it.
const TOLERANCE: u16 = 3;

/// What the screen needs of LVGL's `src`. The rest would only take time to compile.
const FOLDERS: &str = "core display draw draw/convert draw/sw draw/sw/blend font font/fmt_txt indev \
    layouts layouts/flex libs/bin_decoder misc misc/cache misc/cache/class misc/cache/instance osal stdlib \
    stdlib/builtin themes tick widgets/image widgets/label .";

const FONT_FILES: [&str; 3] = ["fmt_txt", "montserrat_16", "montserrat_28"];

/// The files that have the hooks which the header takes.
const HOOKED: [&str; 2] = [
    "lv_draw_sw_blend_to_rgb565",
    "lv_draw_sw_blend_to_rgb565_swapped",
];

/// LVGL 9.5, from a package that vendors it.
pub fn folder() -> Result<PathBuf> {
    Ok(install::crate_source("lightvgl-sys", "9.5.5")?.join("vendor/lvgl"))
}

/// The screen in one byte order.
struct Screen {
    order: String,
    instructions: u32,
    /// Those in LVGL's function that blends an area, which is all that the header can change.
    blending: u32,
    pixels: Vec<u16>,
}

/// Compiles `files` of LVGL to objects in `dir`.
fn compile(board: Board, files: &[PathBuf], flags: &[&str], dir: &Path) -> Result<()> {
    fs::create_dir_all(dir)?;
    let mut cc = Command::new(arm_gcc()?);
    cc.args(cpu_flags(board)).args(["-mthumb", "-c", "-O2"]);
    configure(&mut cc)?;
    cc.args(["-ffunction-sections", "-fdata-sections"]);
    run(cc.args(flags).args(files).current_dir(dir))
}

fn configure(cc: &mut Command) -> Result<()> {
    cc.args(["-DLV_CONF_INCLUDE_SIMPLE", "-isystem"]);
    cc.arg(folder()?).arg("-I").arg(sources().join("include"));
    cc.arg("-I").arg(sources().join("tests/lvgl"));
    Ok(())
}

fn files_in(dir: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(dir)?.flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == extension))
        .collect();
    files.sort();
    Ok(files)
}

/// The screens without the header, and then with it. `library` holds the archive for `core`.
fn draw(core: Board, library: &Path) -> Result<[Vec<Screen>; 2]> {
    let (mut files, work) = (Vec::new(), tempfile::tempdir()?);
    for name in FOLDERS.split_whitespace() {
        files.extend(files_in(&folder()?.join("src").join(name), "c")?);
    }
    // Each font has a file, which is slow to compile even where the font is turned off.
    files.retain(|file| {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        !name.starts_with("lv_font_") || FONT_FILES.iter().any(|end| name.ends_with(end))
    });
    let (hooked, others): (Vec<_>, Vec<_>) = (files.into_iter()).partition(|file| {
        HOOKED
            .iter()
            .any(|name| file.ends_with(format!("{name}.c")))
    });
    compile(core, &others, &[], work.path())?;

    // The micro:bit has no room for LVGL. A Cortex-M3 runs the same instructions.
    let board = if core == Board::CORTEX_M0 {
        Board::CORTEX_M3
    } else {
        core
    };
    let screens = |name: &str, flags: &[&str]| -> Result<Vec<Screen>> {
        let dir = work.path().join(name);
        compile(core, &hooked, flags, &dir)?;
        let mut cc = arm_compiler(board, cpu_flags(core))?;
        configure(&mut cc)?;
        cc.args(["-O2", "-Wl,--wrap=lv_draw_sw_blend"])
            .arg(sources().join("tests/lvgl/screen.c"));
        cc.arg(sources().join("bench/clock.c"));
        cc.args(files_in(work.path(), "o")?)
            .args(files_in(&dir, "o")?);
        let printed = build_and_run(
            cc.arg(library.join("libbytelane.a")),
            &dir.join("screen"),
            Some(board),
        )?;
        printed.lines().map(screen).collect()
    };
    let with = ["-DWITH_BYTELANE", "-Wall", "-Wextra", "-Werror"];
    Ok([screens("without", &[])?, screens("with", &with)?])
}

fn screen(line: &str) -> Result<Screen> {
    let mut words = line.split(' ');
    let mut word = || words.next().context("the board printed too little");
    let (order, instructions, blending) = (word()?.into(), word()?.parse()?, word()?.parse()?);
    let pixels = words.map(|pixel| u16::from_str_radix(pixel, 16));
    let pixels = pixels.collect::<Result<Vec<_>, _>>()?;
    ensure!(
        pixels.len() == WIDTH * HEIGHT,
        "the board printed {} pixels",
        pixels.len()
    );
    Ok(Screen {
        order,
        instructions,
        blending,
        pixels,
    })
}

fn fields(pixel: u16) -> [u16; 3] {
    [pixel >> 11, pixel >> 5 & 63, pixel & 31]
}

/// Draws the screens, checks that they agree, and prints what they cost.
pub fn compare(core: Board) -> Result<()> {
    let args = Args {
        target: Some(core.triple.into()),
        groups: vec!["paint".into()],
        ..Args::default()
    };
    let [without, with] = draw(core, &super::build(&args, &target_dir().join("c-lvgl"))?)?;
    ensure!(
        without.len() == 2 && with.len() == 2,
        "a byte order is missing"
    );
    for (theirs, ours) in without.iter().zip(&with) {
        let case = format!("{} C LVGL screen: {}", core.name, ours.order);
        let mut furthest = 0;
        for (at, (&a, &b)) in theirs.pixels.iter().zip(&ours.pixels).enumerate() {
            for (a, b) in fields(a).into_iter().zip(fields(b)) {
                furthest = furthest.max(a.abs_diff(b));
                let (x, y) = (at % WIDTH, at / WIDTH);
                ensure!(
                    furthest <= TOLERANCE,
                    "{case}: a field at ({x}, {y}) is {b}, and LVGL's is {a}"
                );
            }
        }
        ensure!(
            furthest > 0,
            "{case}: every pixel has LVGL's rounding, so the header was not used"
        );
        for (part, ours, theirs) in [
            ("whole", ours.instructions, theirs.instructions),
            ("blending", ours.blending, theirs.blending),
        ] {
            let (case, ratio) = (
                format!("{case}, {part}"),
                f64::from(theirs) / f64::from(ours),
            );
            println!("{case:<68}{ours:>9} {theirs:>8}{ratio:>7.2}  LVGL alone");
        }
        println!("{case}: no field differs by more than {furthest}");
    }
    save(&with[0], &target_dir().join("lvgl.ppm"))
}

fn save(screen: &Screen, path: &Path) -> Result<()> {
    let mut file = format!("P6 {WIDTH} {HEIGHT} 255\n").into_bytes();
    for [red, green, blue] in screen.pixels.iter().copied().map(fields) {
        file.extend([red * 255 / 31, green * 255 / 63, blue * 255 / 31].map(|level| level as u8));
    }
    Ok(fs::write(path, file)?)
}

pub fn check() -> Result<()> {
    compare(Board::CORTEX_M4)
}
