//! The cuda target: checked with NVIDIA's compilers everywhere, and run where there is a GPU.

use std::env::{self, consts::ARCH, consts::OS};
use std::path::Path;

use anyhow::{Result, ensure};
use bytelane_setup::{Unavailable, install, output, run};

use crate::cargo;

/// NVIDIA's wheels for one version of CUDA, and the card to compile for.
struct Toolkit {
    name: &'static str,
    wheels: [&'static str; 2],
    ptxas: &'static str,
    nvrtc_folder: &'static str,
    sm: &'static str,
}

/// The last version that emits code for Kepler.
const FOR_KEPLER: Toolkit = Toolkit {
    name: "cuda-11.8.89",
    wheels: [
        "nvidia-cuda-nvcc-cu11==11.8.89",
        "nvidia-cuda-nvrtc-cu11==11.8.89",
    ],
    ptxas: "nvidia/cuda_nvcc/bin/ptxas",
    nvrtc_folder: "nvidia/cuda_nvrtc/lib",
    sm: "35",
};

/// The first version that reads PTX 9.2, for the card that has every form.
const FOR_BLACKWELL: Toolkit = Toolkit {
    name: "cuda-13.2.86",
    wheels: ["nvidia-cuda-nvcc==13.2.86", "nvidia-cuda-nvrtc==13.2.86"],
    ptxas: "nvidia/cu13/bin/ptxas",
    nvrtc_folder: "nvidia/cu13/lib",
    sm: "120",
};

impl Toolkit {
    /// Runs the runner's `count` ignored tests that `filter` picks.
    fn test(&self, filter: &str, count: usize, nvdisasm: &Path) -> Result<()> {
        needs_x86_linux("ptxas")?;
        let folder = install::wheels(self.name, &self.wheels)?;
        // The runner must choose between the two.
        let mut libraries = Vec::new();
        for toolkit in [FOR_KEPLER, FOR_BLACKWELL] {
            let folder = install::wheels(toolkit.name, &toolkit.wheels)?;
            libraries.push(folder.join(toolkit.nvrtc_folder));
        }
        // With those packages, this is the build that the `rust` step has already made.
        let printed = output(
            cargo(&format!(
                "{} --quiet --bins -- --ignored --nocapture {filter}",
                crate::workspace::TEST_TOOLS
            ))
            .env("BYTELANE_PTXAS", folder.join(self.ptxas))
            .env("BYTELANE_NVDISASM", nvdisasm)
            .env("BYTELANE_SM", self.sm)
            .env("LD_LIBRARY_PATH", env::join_paths(libraries)?),
        );
        ensure!(
            printed?.contains(&format!("ok. {count} passed")),
            "the toolkit's tests did not run"
        );
        println!("{}: all is well for sm_{}", self.name, self.sm);
        Ok(())
    }
}

pub fn needs_x86_linux(what: &str) -> Result<(), Unavailable> {
    match (OS, ARCH) {
        ("linux", "x86_64") => Ok(()),
        _ => Err(Unavailable::new(
            what,
            "the packages that we pin are for x86-64 Linux",
        )),
    }
}

pub fn toolkits() -> Result<()> {
    [FOR_KEPLER, FOR_BLACKWELL].iter().try_for_each(|toolkit| {
        toolkit.test("cuda::tests::toolkit --skip kepler", 4, Path::new(""))
    })
}

pub fn kepler() -> Result<()> {
    needs_x86_linux("nvdisasm")?;
    // Later versions, which PyPI and conda-forge have, cannot read Kepler's code.
    let nvdisasm = install::bookworm_non_free_file(
        "nvdisasm-11.8",
        "nvidia-cuda-toolkit",
        "usr/bin/nvdisasm",
    )?;
    FOR_KEPLER.test("cuda::tests::toolkit::kepler", 1, &nvdisasm)
}

pub fn gpu() -> Result<()> {
    // The runner's own refusal cannot tell a missing card from a broken one.
    if !Path::new("/dev/nvidiactl").exists() {
        return Err(Unavailable::gpu("no NVIDIA driver is loaded").into());
    }
    run(crate::workspace::runner()?.arg("--target=cuda"))
}
