//! The emulated microcontrollers: builds the programs in `conformance/boards` and runs them under QEMU.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::{Finished, Rust, Unavailable, executables, install, root, run_limited, target_dir};

/// A QEMU board. `conformance/boards` holds its memory map and instruction counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The name on command lines and in reports.
    pub name: &'static str,
    /// Rust's name for the target.
    pub triple: &'static str,
    /// QEMU's name for the board.
    pub machine: &'static str,
}

impl Board {
    /// The micro:bit, with the 32 KiB of RAM that its larger chips have. Like a real M0, it faults on an unaligned access.
    pub const CORTEX_M0: Self = Self {
        name: "cortex-m0",
        triple: "thumbv6m-none-eabi",
        machine: "microbit",
    };
    /// A Cortex-M3, which divides and loads unaligned but has no DSP instructions.
    pub const CORTEX_M3: Self = Self {
        name: "cortex-m3",
        triple: "thumbv7m-none-eabi",
        machine: "mps2-an385",
    };
    /// A Cortex-M4 with its FPU.
    pub const CORTEX_M4: Self = Self {
        name: "cortex-m4",
        triple: "thumbv7em-none-eabihf",
        machine: "mps2-an386",
    };
    /// A Cortex-M33 with the optional DSP instructions.
    pub const CORTEX_M33: Self = Self {
        name: "cortex-m33",
        triple: "thumbv8m.main-none-eabihf",
        machine: "mps2-an505",
    };
    /// A 32-bit RISC-V core with multiply and divide.
    pub const RISCV32: Self = Self {
        name: "riscv32",
        triple: "riscv32imc-unknown-none-elf",
        machine: "virt",
    };
    /// Every board.
    pub const ALL: [Self; 5] = [
        Self::CORTEX_M0,
        Self::CORTEX_M3,
        Self::CORTEX_M4,
        Self::CORTEX_M33,
        Self::RISCV32,
    ];

    /// `cargo SUBCOMMAND` for this board, in the `conformance/boards` workspace.
    pub fn cargo(self, subcommand: &str) -> Result<Command> {
        let workspace = root().join("conformance/boards");
        if !workspace.exists() {
            let why = format!("it is built from {}, which is gone", workspace.display());
            return Err(Unavailable::new("the firmware", why).into());
        }
        let mut cargo = Rust::for_target(self.triple)?.cargo(subcommand);
        cargo
            .current_dir(workspace)
            .env("CARGO_TARGET_DIR", target_dir().join("firmware"));
        // Flags meant for the host would replace those in `conformance/boards/.cargo/config.toml`.
        cargo
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS");
        Ok(cargo)
    }

    /// Builds the one program that `args` select, as in `["--release", "--bin", "NAME"]`.
    /// `--profile=small` builds with `opt-level=s`.
    pub fn build(self, args: &[&str]) -> Result<PathBuf> {
        let mut programs = executables(self.cargo("build")?.arg("--quiet").args(args))?;
        programs
            .pop()
            .with_context(|| format!("`{}` selects no program", args.join(" ")))
    }

    /// The path of the QEMU that has this board.
    pub fn emulator(self) -> Result<PathBuf> {
        match self {
            Self::RISCV32 => install::program("qemu-system-riscv32", &["qemu-system-misc"]),
            _ => install::program("qemu-system-arm", &["qemu-system-arm"]),
        }
    }

    /// The QEMU command that runs `elf`. The program's output and exit status become QEMU's.
    pub fn qemu(self, elf: &Path) -> Result<Command> {
        // The counters in `conformance/boards` rely on these shifts: 2^shift ns to an instruction.
        let options: &[&str] = match self {
            Self::RISCV32 => &["-icount", "shift=0", "-bios", "none"],
            Self::CORTEX_M0 => &[
                "-icount",
                "shift=8",
                "-global",
                "nrf51-soc.flash-size=0x200000",
                "-global",
                "nrf51-soc.sram-size=0x8000",
            ],
            _ => &["-icount", "shift=8"],
        };
        let mut qemu = Command::new(self.emulator()?);
        qemu.args(["-machine", self.machine]).args(options);
        qemu.args(["-display", "none", "-monitor", "none", "-serial", "none"]);
        qemu.args(["-semihosting-config", "enable=on,target=native", "-kernel"])
            .arg(elf);
        Ok(qemu)
    }

    /// Runs `elf`, and stops it at `limit`.
    pub fn run(self, elf: &Path, limit: Duration) -> Result<Finished> {
        run_limited(&mut self.qemu(elf)?, limit)
    }
}
