//! Tests the AVX-512 back end on any x86-64 machine. QEMU cannot emulate AVX-512 but Bochs can, so
//! where the processor lacks it, Bochs boots Debian's kernel and runs the same programs: the core's
//! tests and the native conformance run.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytelane_setup::{Unavailable, executables, install, output, run, run_limited, target_dir};

use crate::cargo;
use crate::workspace::runner;

/// Limits the core's tests to this back end, and fails them if it is absent.
const ONLY_AVX512: (&str, &str) = ("BYTELANE_TEST_BACKEND", "avx512");

/// Bochs runs about 200 times slower than the processor, so it gets a tenth of the random cases.
const FEWER_CASES: &str = "BYTELANE_TEST_EFFORT=0.1";

const TIME_LIMIT: Duration = Duration::from_secs(30 * 60);

const PASSED: &str = "every program passed";

const PACKAGES: [&str; 8] = [
    "bochs",
    "bochs-term",
    "bochsbios",
    "vgabios",
    "isolinux",
    "syslinux-common",
    "xorriso",
    "cpio",
];

const MACHINE: &str = "\
megs: 1024
romimage: file=/usr/share/bochs/BIOS-bochs-latest, options=fastboot
vgaromimage: file=/usr/share/bochs/VGABIOS-lgpl-latest
ata0-master: type=cdrom, path=boot.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console.txt
display_library: term
sound: driver=dummy
speaker: enabled=0
log: bochs.log
panic: action=fatal
";

/// The kernel is kept from compacted XSAVE areas, whose size it checks against what Bochs reports.
const BOOT: &str = "default /kernel initrd=/initrd console=ttyS0,115200 quiet mitigations=off \
    noxsaves clearcpuid=xsavec,xsaves,pku,fsrm cryptomgr.notests panic=-1 reboot=triple\n";

/// A program and its arguments.
type Program<'a> = (PathBuf, &'a str);

pub fn test() -> Result<()> {
    let mut tests = cargo("test --package=bytelane --test=core --test=motion");
    if has_avx512()? {
        return run(tests.env(ONLY_AVX512.0, ONLY_AVX512.1));
    }
    let tests = executables(tests.arg("--no-run"))?;
    let runner = (runner()?.get_program().into(), "--target=native");
    let options = format!("--color=never {}", crate::workspace::NO_LONG_FILMS);
    let tests = tests.into_iter().map(|path| (path, &*options));
    let programs: Vec<Program> = [runner].into_iter().chain(tests).collect();
    // Only kernels on `warp` and dot products differ between the two, and the suite covers those.
    for (processor, programs) in [
        ("corei7_icelake_u", &programs[..]),
        ("corei7_skylake_x", &programs[..1]),
    ] {
        let console = emulate(processor, programs)?;
        print!("{console}");
        ensure!(
            console.contains(PASSED),
            "a test failed on Bochs' {processor}"
        );
    }
    Ok(())
}

#[cfg(target_arch = "x86_64")]
fn has_avx512() -> Result<bool, Unavailable> {
    Ok(is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl"))
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx512() -> Result<bool, Unavailable> {
    Err(Unavailable::new(
        "AVX-512",
        "this machine builds no x86-64 programs",
    ))
}

/// Runs `programs` in turn on an emulated `processor`, and returns what its console showed.
fn emulate(processor: &str, programs: &[Program]) -> Result<String> {
    install::debian(&PACKAGES)?;
    let dir = target_dir().join("bochs");
    if dir.exists() {
        fs::remove_dir_all(&dir)?;
    }
    write_root(&dir.join("root"), programs)?;
    write_boot_disc(&dir)?;
    let cpu = format!("cpu: model={processor}, ips=200000000, reset_on_triple_fault=0\n");
    fs::write(dir.join("bochsrc"), cpu + MACHINE)?;
    // Debian's Bochs starts in its debugger.
    fs::write(dir.join("debugger"), "continue\nquit\n")?;

    println!(
        "running {} test programs under Bochs, which takes minutes",
        programs.len()
    );
    let mut bochs = Command::new("bochs");
    bochs
        .args(["-f", "bochsrc", "-rc", "debugger"])
        .env("TERM", "dumb")
        .current_dir(&dir);
    // Its status says nothing: switching the machine off counts as a failure.
    let finished = run_limited(&mut bochs, TIME_LIMIT)?;
    let console = fs::read(dir.join("console.txt"))
        .with_context(|| format!("Bochs did not boot: {}", finished.stderr))?;
    Ok(String::from_utf8_lossy(&console).replace('\r', ""))
}

/// The emulated machine's files: the programs and their libraries, a shell, and a script to run.
fn write_root(root: &Path, programs: &[Program]) -> Result<()> {
    let busybox = install::debian_files("busybox-static", "busybox-static")?;
    let shell = ["bin/busybox", "usr/bin/busybox"]
        .map(|path| busybox.join(path))
        .into_iter()
        .find(|path| path.exists());
    copy(
        &shell.context("busybox is not in its package")?,
        &root.join("busybox"),
    )?;

    // At level 7 the kernel says where a program crashed.
    let mut script = format!(
        "#!/busybox sh\n/busybox dmesg -n 7\nexport {FEWER_CASES} {}={}\nverdict='{PASSED}'\n",
        ONLY_AVX512.0, ONLY_AVX512.1
    );
    for (program, args) in programs {
        let name = program
            .file_name()
            .context("a program has no name")?
            .to_string_lossy();
        copy(program, &root.join(&*name))?;
        for library in output(Command::new("ldd").arg(program))?.split_whitespace() {
            if let Some(relative) = library.strip_prefix('/') {
                copy(Path::new(library), &root.join(relative))?;
            }
        }
        script += &format!("echo {name}\n/{name} {args} || verdict='{name} failed'\n");
    }
    // The pause lets the serial line drain.
    fs::write(
        root.join("init"),
        script + "echo $verdict\n/busybox sleep 1\n/busybox poweroff -f\n",
    )?;
    run(Command::new("chmod").arg("+x").arg(root.join("init")))
}

/// Packs the kernel and `root` in `dir` into `boot.iso`.
fn write_boot_disc(dir: &Path) -> Result<()> {
    let disc = dir.join("disc");
    let boot = install::debian_files("linux-cloud-amd64", "linux-image-cloud-amd64")?.join("boot");
    let mut files = fs::read_dir(boot)?.flatten();
    let kernel = files.find(|file| file.file_name().to_string_lossy().starts_with("vmlinuz"));
    copy(
        &kernel.context("the kernel is not in its package")?.path(),
        &disc.join("kernel"),
    )?;
    copy(
        Path::new("/usr/lib/ISOLINUX/isolinux.bin"),
        &disc.join("isolinux.bin"),
    )?;
    copy(
        Path::new("/usr/lib/syslinux/modules/bios/ldlinux.c32"),
        &disc.join("ldlinux.c32"),
    )?;
    fs::write(disc.join("isolinux.cfg"), BOOT)?;

    let mut pack = Command::new("sh");
    pack.args(["-c", "find . | cpio --quiet --create --format=newc"])
        .current_dir(dir.join("root"));
    run(pack.stdout(File::create(disc.join("initrd"))?))?;
    let options = "-as mkisofs -quiet -o boot.iso -b isolinux.bin -no-emul-boot \
        -boot-load-size 4 -boot-info-table disc";
    run(Command::new("xorriso")
        .args(options.split(' '))
        .current_dir(dir))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a file has no folder")?)?;
    fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}
