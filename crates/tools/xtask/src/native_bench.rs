//! `cargo xtask bench native`: builds the peers, and runs `crates/tools/bench` beside them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use bytelane::Backend;
use bytelane_setup::{Unavailable, artifacts, executables, install, root, run, target_dir};

use crate::cargo;

type Peer = (&'static str, PathBuf);

pub fn run_suite(filter: Option<&str>) -> Result<()> {
    let folder = target_dir().join("bench");
    fs::create_dir_all(&folder)?;
    let bench =
        |profile, backend, peers: &[Peer]| command(&folder, profile, backend, peers, filter);

    let best = Backend::best();
    let mut peers = vec![
        rust_peer(&folder, "plain", "native")?,
        rust_peer(&folder, "intrinsics", "native")?,
        crate_peer("strength_reduce", "strength-reduce-peer")?,
        crate_peer("SimSIMD", "simsimd-peer")?,
    ];
    for library in [
        opencv(&folder, "opencv"),
        ipp(&folder, "ipp"),
        libdivide(&folder, "native"),
    ] {
        add_if_available(&mut peers, library)?;
    }
    println!("\n{best}, built with default flags.");
    let chart = folder.join("native.svg");
    run(bench("release", best, &peers)?.arg("--chart").arg(&chart))?;
    println!("\nThe chart is {}", chart.display());
    println!("\n{best}, built with opt-level=s.");
    run(bench("bench-small", best, &peers)?.arg("--small"))?;

    if let Some(avx2) = Backend::by_name("avx2").filter(|&avx2| avx2 != best) {
        let mut peers = vec![
            rust_peer(&folder, "plain", "x86-64-v3")?,
            rust_peer(&folder, "intrinsics", "x86-64-v3")?,
        ];
        add_if_available(&mut peers, libdivide(&folder, "x86-64-v3"))?;
        println!("\navx2, beside the peers that can be held to it.");
        run(&mut bench("release", avx2, &peers)?)?;
        println!("\navx2, built with opt-level=s.");
        run(bench("bench-small", avx2, &peers)?.arg("--small"))?;
    }
    Ok(())
}

/// `cargo xtask bench detect`.
pub fn run_motion(filter: Option<&str>) -> Result<()> {
    let folder = target_dir().join("bench");
    fs::create_dir_all(&folder)?;
    let mut peers = Vec::new();
    for library in [
        opencv(&folder, "opencv_motion"),
        ipp(&folder, "ipp_motion"),
        libyuv(&folder),
    ] {
        add_if_available(&mut peers, library)?;
    }
    let best = Backend::best();
    println!("\n{best}. The limit is our time over that of reading the first input once.");
    run(command(&folder, "release", best, &peers, filter)?.arg("--motion"))
}

fn command(
    folder: &Path,
    profile: &str,
    backend: Backend,
    peers: &[Peer],
    filter: Option<&str>,
) -> Result<Command> {
    let program =
        executables(cargo("build --quiet --package=bytelane-bench --profile").arg(profile))?.pop();
    let mut bench = Command::new(program.context("no program was built")?);
    bench.args(["--backend", backend.name()]).args(filter);
    bench.env("LD_LIBRARY_PATH", folder);
    for (name, library) in peers {
        bench.args(["--peer", name]).arg(library);
    }
    Ok(bench)
}

pub fn ports(filter: Option<&str>) -> Result<()> {
    run(cargo("run --quiet --release --package=bytelane-bench --example=ports --").args(filter))
}

pub fn words(filter: Option<&str>) -> Result<()> {
    run(cargo("run --quiet --release --package=bytelane-bench --example=words --").args(filter))
}

fn add_if_available(peers: &mut Vec<Peer>, peer: Result<Peer>) -> Result<()> {
    match peer {
        Ok(peer) => peers.push(peer),
        Err(error) if error.is::<Unavailable>() => println!("SKIPPED a peer: {error}"),
        Err(error) => return Err(error),
    }
    Ok(())
}

fn rust_peer(folder: &Path, name: &'static str, cpu: &str) -> Result<Peer> {
    let library = folder.join(format!("{name}-{cpu}.so"));
    run(Command::new("rustc")
        .args(["--edition=2024", "--crate-type=cdylib", "-Copt-level=3"])
        .arg(format!("-Ctarget-cpu={cpu}"))
        .arg(root().join(format!("crates/tools/bench/peers/{name}.rs")))
        .arg("-o")
        .arg(&library))?;
    Ok((name, library))
}

fn crate_peer(name: &'static str, example: &str) -> Result<Peer> {
    let build = "build --quiet --release --package=bytelane-bench --example";
    let library = artifacts(cargo(build).arg(example))?.pop();
    Ok((name, library.context("no peer was built")?))
}

fn opencv(folder: &Path, source: &str) -> Result<Peer> {
    let prefix = install::conda("opencv-5.0.0", &["libopencv=5.0.0"])?;
    let library = folder.join(format!("{source}.so"));
    let mut cxx = compiler(source, &library, Some(&prefix))?;
    run(cxx.arg("-I").arg(prefix.join("include/opencv5")).args([
        "-lopencv_core",
        "-lopencv_geometry",
        "-lopencv_imgproc",
        "-lopencv_video",
    ]))?;
    Ok(("OpenCV", library))
}

fn ipp(folder: &Path, source: &str) -> Result<Peer> {
    let [prefix, headers] =
        ["ipp", "ipp_include"].map(|part| install::wheel_data(part, "2026.1.0"));
    let prefix = prefix?;
    // IPP loads the code for this processor under a longer version than its wheel's files have.
    for file in fs::read_dir(prefix.join("lib"))? {
        let file = file?;
        let link = folder.join(format!("{}.1", file.file_name().display()));
        run(Command::new("ln").arg("-sf").arg(file.path()).arg(link))?;
    }
    let library = folder.join(format!("{source}.so"));
    let mut cxx = compiler(source, &library, Some(&prefix))?;
    cxx.arg("-I").arg(headers?.join("include"));
    run(cxx.args(["core", "s", "i", "cc", "cv"].map(|part| format!("-l:libipp{part}.so.12"))))?;
    Ok(("IPP", library))
}

fn libyuv(folder: &Path) -> Result<Peer> {
    install::debian(&["libyuv-dev"])?;
    let library = folder.join("libyuv_motion.so");
    run(compiler("libyuv_motion", &library, None)?.arg("-lyuv"))?;
    Ok(("libyuv", library))
}

fn libdivide(folder: &Path, cpu: &str) -> Result<Peer> {
    if !cfg!(target_arch = "x86_64") {
        return Err(Unavailable::new("libdivide", "its vector code is for x86").into());
    }
    install::debian(&["libdivide-dev"])?;
    let library = folder.join(format!("libdivide-{cpu}.so"));
    let mut cxx = compiler("libdivide", &library, None)?;
    // gcc 12 gives pages of these about its own AVX-512 header.
    cxx.arg("-Wno-maybe-uninitialized");
    run(cxx.arg(format!("-march={cpu}")))?;
    Ok(("libdivide", library))
}

/// The command that builds a peer's source into `library`, linked to those under `prefix`.
fn compiler(peer: &str, library: &Path, prefix: Option<&Path>) -> Result<Command> {
    let mut cxx = Command::new(install::program("g++", &["g++"])?);
    cxx.args([
        "-std=c++17",
        "-O3",
        "-Wall",
        "-Wextra",
        "-shared",
        "-fPIC",
        "-fvisibility=hidden",
        "-o",
    ])
    .arg(library);
    cxx.arg(root().join(format!("crates/tools/bench/peers/{peer}.cpp")));
    if let Some(libraries) = prefix.map(|prefix| prefix.join("lib")) {
        // The old kind of search path also covers what those libraries load in turn.
        cxx.arg("-L").arg(&libraries).arg(format!(
            "-Wl,--disable-new-dtags,--no-as-needed,-rpath,{}",
            libraries.display()
        ));
    }
    Ok(cxx)
}
