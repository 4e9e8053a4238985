//! Tests the archive from real C, on the host and on the boards.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bytelane_setup::{Board, Rust, output, root, run, target_dir};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSymbol};

use super::toolchain::{arm_compiler, build_and_run, c_compiler, host_compiler};
use super::{Args, answers, header, mixes, shapes, sources};

const STAND_INS: [&str; 4] = [
    "__aeabi_uidiv",
    "__aeabi_uidivmod",
    "__aeabi_idiv",
    "__aeabi_idivmod",
];

pub fn host() -> Result<()> {
    let library = Library::build(None, Args::default())?;
    library.check_symbols(&[])?;
    let backend = library.run_tests()?;
    ensure!(
        backend != "portable" || !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")),
        "no vectors were used"
    );
    library.beside_another_rust_archive()?;
    library.warns_of_unchecked_inits()?;
    if cfg!(target_os = "linux") {
        let plugin = library.dir.join("plugin.so");
        let mut cc = library.compiler("plugin.c")?;
        cc.args(["-shared", "-fPIC", "-I"]).arg(&library.dir);
        run(cc.arg(library.archive()).arg("-o").arg(&plugin))?;
        ensure_small_plugin(&plugin)?;
    }

    // Away from the checkout, with nothing but the two files that users get.
    let elsewhere = tempfile::tempdir()?;
    let copy = Library {
        dir: elsewhere.path().into(),
        board: None,
    };
    for file in ["libbytelane.a", "bytelane.h"] {
        fs::copy(library.dir.join(file), copy.dir.join(file))?;
    }
    for (name, page) in [("readme", "README.md"), ("manual", "docs/firmware.md")] {
        let page = fs::read_to_string(root().join(page))?;
        let (_, example) = page
            .split_once("```c\n")
            .context("the page has no example in C")?;
        let source = copy.dir.join(format!("{name}.c"));
        fs::write(&source, example.split("```").next().unwrap_or(example))?;
        copy.run(c_compiler(None)?.arg(source).arg(copy.archive()), name)?;
    }

    let mut cpp = host_compiler("c++", "g++")?;
    cpp.arg("-std=c++11")
        .arg(link_test("from_cpp.cpp"))
        .arg(library.archive());
    library.run(&mut cpp, "from_cpp").map(drop)
}

pub fn boards() -> Result<()> {
    // Between them these cover both optimisation levels, with and without DSP.
    for (board, small, dsp, expected) in [
        (Board::CORTEX_M0, true, false, "portable"),
        (Board::CORTEX_M4, false, false, "dsp"),
        (Board::CORTEX_M33, true, true, "dsp"),
        (Board::RISCV32, false, false, "portable"),
    ] {
        let check = || -> Result<()> {
            let library = Library::build(
                Some(board),
                Args {
                    small,
                    dsp,
                    ..Args::default()
                },
            )?;
            library.check_symbols(&[])?;
            let backend = library.run_tests()?;
            ensure!(
                backend == expected,
                "the back end is {backend}, not {expected}"
            );
            if board != Board::RISCV32 {
                library.leaves_the_helpers_alone()?;
                library.beside_another_rust_archive()?;
            }
            if expected == "dsp" {
                library.shares_a_frame_buffer()?;
            }
            Ok(())
        };
        check().context(board.name)?;
    }
    strict_and_soft_float().context("--dsp --strict-align for soft float")
}

/// One archive serves for both options, since each takes a while to build.
fn strict_and_soft_float() -> Result<()> {
    let args = Args {
        target: Some("thumbv8m.main-none-eabi".into()),
        dsp: true,
        strict_align: true,
        ..Args::default()
    };
    let library = Library {
        board: Some(Board::CORTEX_M33),
        dir: super::build(&args, &target_dir().join("c-tests"))?,
    };
    let mut cc = arm_compiler(Board::CORTEX_M33, &["-mcpu=cortex-m33", "-mfloat-abi=soft"])?;
    cc.args(["-mno-unaligned-access", "-DANY_ADDRESS"])
        .arg(link_test("alignment.c"))
        .arg(library.archive());
    library.run(&mut cc, "strict_align")?;

    let mut readelf = Command::new("arm-none-eabi-readelf");
    let tags = output(readelf.arg("--arch-specific").arg(library.archive()))?;
    ensure!(
        tags.contains("Tag_DSP_extension") && !tags.contains("Tag_FP_arch"),
        "the archive should use DSP and no FPU:\n{tags}"
    );
    Ok(())
}

pub fn stand_ins() -> Result<()> {
    let library = Library::build(
        Some(Board::CORTEX_M0),
        Args {
            aeabi: true,
            ..Args::default()
        },
    )?;
    // The hook for division by zero is a weak default, as in libgcc.
    library.check_symbols(&[&STAND_INS[..], &["__aeabi_idiv0"]].concat())?;
    // This is also the M0's run at full optimisation, where word loads might lose their alignment.
    library.run_tests()?;
    for handler in ["-UOWN_HANDLER", "-DOWN_HANDLER"] {
        let mut cc = library.compiler("stand_ins.c")?;
        let map = library.run_with_map(cc.arg(handler).arg(library.archive()), "stand_ins")?;
        for symbol in STAND_INS {
            expect_origin(&map, symbol, "libbytelane.a")?;
        }
        expect_origin(&map, "__aeabi_uldivmod", "libgcc.a")?;
    }
    Ok(())
}

fn link_test(name: &str) -> PathBuf {
    sources().join("tests/link").join(name)
}

/// Checks, in the linker's table of cross references, which file defines `symbol`.
pub fn expect_origin(map: &str, symbol: &str, file: &str) -> Result<()> {
    let (_, table) = map
        .split_once("Cross Reference Table")
        .context("the map has no cross references")?;
    let row = table
        .lines()
        .find(|row| row.split_whitespace().next() == Some(symbol));
    let row = row.with_context(|| format!("{symbol} is not linked"))?;
    ensure!(
        row.contains(file),
        "{symbol} should come from {file}: {row}"
    );
    Ok(())
}

/// A built archive and its header, in a folder that also takes the test programs.
struct Library {
    board: Option<Board>,
    dir: PathBuf,
}

impl Library {
    fn build(board: Option<Board>, args: Args) -> Result<Self> {
        let args = Args {
            target: board.map(|board| board.triple.into()),
            ..args
        };
        Ok(Self {
            board,
            dir: super::build(&args, &target_dir().join("c-tests"))?,
        })
    }

    fn archive(&self) -> PathBuf {
        self.dir.join("libbytelane.a")
    }

    fn compiler(&self, source: &str) -> Result<Command> {
        let mut cc = c_compiler(self.board)?;
        cc.arg(link_test(source));
        Ok(cc)
    }

    fn run(&self, compiler: &mut Command, name: &str) -> Result<String> {
        let printed = build_and_run(
            compiler.arg("-I").arg(&self.dir),
            &self.dir.join(name),
            self.board,
        );
        println!(
            "{}: {name}: {}",
            self.board.map_or("host", |board| board.name),
            if printed.is_ok() { "ok" } else { "FAILED" }
        );
        printed.with_context(|| name.to_owned())
    }

    fn run_with_map(&self, compiler: &mut Command, name: &str) -> Result<String> {
        let map = self.dir.join(format!("{name}.map"));
        self.run(
            compiler.arg(format!("-Wl,--cref,-Map={}", map.display())),
            name,
        )?;
        Ok(fs::read_to_string(map)?)
    }

    /// The archive exports just what the header declares, and `extra`. It holds no code to panic
    /// or format, and on a board no static RAM.
    fn check_symbols(&self, extra: &[&str]) -> Result<()> {
        let header = fs::read_to_string(header::path())?;
        let (header, private) = header::public_and_private(&header);
        let dispatched = private.lines().filter_map(|line| {
            let (name, _) = line.strip_prefix("#define ")?.split_once("(...)")?;
            Some([1, 2, 3, 4].map(|size| format!("{name}_x{size}")))
        });
        let twins: Vec<String> = dispatched.flatten().collect();
        let declarations = header
            .lines()
            .filter(|line| !line.starts_with([' ', '/', '#']));
        let names =
            declarations.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
        let others = twins
            .iter()
            .map(String::as_str)
            .chain(extra.iter().copied());
        let declared: BTreeSet<&str> = names.chain(others).collect();

        let archive = fs::read(self.archive())?;
        let mut exported = BTreeSet::new();
        for member in ArchiveFile::parse(&*archive)?.members() {
            let object = object::File::parse(member?.data(&*archive)?)?;
            for symbol in object.symbols() {
                let name = symbol.name()?;
                let forbidden = ["panic", "4core3fmt", "rust_begin_unwind"];
                ensure!(
                    !forbidden.iter().any(|part| name.contains(part)),
                    "the archive holds {name}"
                );
                let is_private = name.starts_with(bytelane_archive::PRIVATE_PREFIX);
                if symbol.is_global() && !symbol.is_undefined() && !is_private {
                    let mach_o = object.format() == object::BinaryFormat::MachO;
                    exported.insert(&name[usize::from(mach_o)..]);
                }
            }
            if self.board.is_some() {
                ensure_no_static_ram(&object)?;
            }
        }
        let odd: Vec<_> = declared.symmetric_difference(&exported).collect();
        ensure!(
            odd.is_empty(),
            "only one of the header and the archive has {odd:?}"
        );
        Ok(())
    }

    /// Runs the tests in `tests/c`, and returns the back end that they ran on.
    fn run_tests(&self) -> Result<String> {
        fs::write(self.dir.join("answers.inc"), answers::text())?;
        fs::write(self.dir.join("mixes.inc"), mixes::text())?;
        fs::write(self.dir.join("shapes.inc"), shapes::text())?;
        let mut cc = c_compiler(self.board)?;
        for file in fs::read_dir(sources().join("tests/c"))? {
            cc.args(
                Some(file?.path()).filter(|path| path.extension().is_some_and(|end| end == "c")),
            );
        }
        Ok(self.run(cc.arg(self.archive()), "tests")?.trim().into())
    }

    fn warns_of_unchecked_inits(&self) -> Result<()> {
        let mut cc = self.compiler("unchecked_init.c")?;
        let printed = cc.args(["-S", "-o-", "-I"]).arg(&self.dir).output()?.stderr;
        let printed = String::from_utf8_lossy(&printed);
        let inits = fs::read_to_string(header::path())?.matches("_init").count();
        ensure!(
            printed.matches("unused-result").count() == inits,
            "not each of the {inits} `init` functions drew a warning:\n{printed}"
        );
        Ok(())
    }

    fn shares_a_frame_buffer(&self) -> Result<()> {
        for name in ["alignment", "interrupts"] {
            let mut cc = self.compiler(&format!("{name}.c"))?;
            self.run(cc.arg("-mno-unaligned-access").arg(self.archive()), name)?;
        }
        ensure_aligned_stack(&self.archive())?;
        // Other functions do fault on misaligned rows, which shows that the trap works.
        let mut cc = self.compiler("alignment.c")?;
        cc.args(["-DANY_ADDRESS", "-I"])
            .arg(&self.dir)
            .arg(self.archive());
        let outcome = build_and_run(&mut cc, &self.dir.join("unaligned"), self.board);
        ensure!(
            matches!(&outcome, Err(error) if error.to_string().contains("fault")),
            "unaligned accesses should have faulted: {outcome:?}"
        );
        Ok(())
    }

    /// In either link order, `memcpy` and the arithmetic helpers remain the C toolchain's.
    fn leaves_the_helpers_alone(&self) -> Result<()> {
        for order in [
            ["-lbytelane", "-lgcc", "-lc"],
            ["-lgcc", "-lc", "-lbytelane"],
        ] {
            let mut cc = self.compiler("helpers.c")?;
            let map = self.run_with_map(cc.arg("-L").arg(&self.dir).args(order), "helpers")?;
            for (symbol, file) in [
                ("memset", "libc"),
                ("memcpy", "libc"),
                ("__aeabi_dmul", "libgcc.a"),
                ("__aeabi_dadd", "libgcc.a"),
            ] {
                expect_origin(&map, symbol, file)?;
            }
            if self.board == Some(Board::CORTEX_M0) {
                expect_origin(&map, "__aeabi_uidiv", "libgcc.a")?;
            }
            ensure_only_called_functions_are_linked(&self.dir.join("helpers"))?;
        }
        Ok(())
    }

    fn beside_another_rust_archive(&self) -> Result<()> {
        let target = self
            .board
            .map_or_else(Rust::host_target, |board| Ok(board.triple.into()))?;
        let other = self.dir.join("libother.a");
        let mut rustc = Rust::for_target(&target)?.rustc();
        rustc.args([
            "--edition=2024",
            "--crate-type=staticlib",
            "-Cpanic=abort",
            "-O",
        ]);
        // Without it, a hosted target's `core` wants std's unwinder.
        rustc.args(self.board.is_none().then_some("-Clto"));
        run(rustc.arg(link_test("other.rs")).arg("-o").arg(&other))?;
        for order in [
            [self.archive(), other.clone()],
            [other.clone(), self.archive()],
        ] {
            let mut cc = self.compiler("two_archives.c")?;
            // The other archive is as rustc made it, with the note that makes GNU ld warn.
            cc.args(self.board.is_some().then_some("-Wl,-z,noexecstack"));
            self.run(cc.args(order), "two_archives")?;
        }
        Ok(())
    }
}

/// A shared library made of `plugin.c` exports its own function alone, and holds only what it calls.
pub fn ensure_small_plugin(path: &Path) -> Result<()> {
    let file = fs::read(path)?;
    let exports = object::File::parse(&*file)?.exports()?;
    let names: Vec<_> = (exports.iter())
        .map(|export| String::from_utf8_lossy(export.name()))
        .collect();
    ensure!(names == ["brighten"], "the plugin exports {names:?}");
    println!("a shared library of one call takes {} bytes", file.len());
    ensure!(file.len() < 100_000, "that is too much");
    Ok(())
}

/// No test reaches every path, so this reads the code for unaligned accesses to the stack, and for
/// calls of a `memcpy` that may make them.
fn ensure_aligned_stack(archive: &Path) -> Result<()> {
    let code = output(
        Command::new("arm-none-eabi-objdump")
            .arg("-dr")
            .arg(archive),
    )?;
    let is_unaligned = |line: &str| -> Option<bool> {
        let mut columns = line.split('\t').skip(2);
        let size = match columns.next()?.trim_end_matches(".w") {
            "ldr" | "str" => 4,
            "ldrh" | "strh" => 2,
            _ => return None,
        };
        let (_, offset) = columns.next()?.split_once("[sp, #")?;
        Some(offset.trim_end_matches([']', '!']).parse::<i32>().ok()? % size != 0)
    };
    for line in code.lines() {
        ensure!(
            is_unaligned(line) != Some(true) && !line.ends_with("memcpy"),
            "the archive has `{line}`"
        );
    }
    Ok(())
}

fn ensure_no_static_ram(object: &object::File) -> Result<()> {
    use object::{ObjectSection, SectionKind};
    for section in object.sections() {
        let is_ram = matches!(
            section.kind(),
            SectionKind::Data | SectionKind::UninitializedData
        );
        ensure!(
            !is_ram || section.size() == 0,
            "{} takes static RAM",
            section.name()?
        );
    }
    Ok(())
}

/// On a core with no divide instruction, a division and its `reciprocal_` form are one function.
pub fn without_alias(name: &str) -> &str {
    name.trim_start_matches("reciprocal_")
}

/// `helpers.c` calls two functions, and `--gc-sections` must have dropped all the others.
fn ensure_only_called_functions_are_linked(program: &Path) -> Result<()> {
    let elf = fs::read(program)?;
    let elf = object::File::parse(&*elf)?;
    let linked: BTreeSet<&str> = elf
        .symbols()
        .filter_map(|symbol| symbol.name().ok()?.strip_prefix("bytelane_"))
        .filter(|name| !name.contains('.'))
        .map(without_alias)
        .collect();
    ensure!(
        linked == BTreeSet::from(["div_rem_u32", "mask_fill_u8"]),
        "the link kept {linked:?}"
    );
    Ok(())
}
