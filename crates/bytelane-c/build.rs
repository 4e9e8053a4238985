//! Says whether symbols can be hidden.

use std::env;

fn main() {
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let (os, arch) = (
        setting("CARGO_CFG_TARGET_OS"),
        setting("CARGO_CFG_TARGET_ARCH"),
    );
    println!("cargo::rerun-if-changed=build.rs");

    let is_elf = ["linux", "android"].contains(&&*os) || os.ends_with("bsd");
    let has_assembly = ["x86", "arm", "aarch64", "riscv", "loongarch64", "s390x"]
        .iter()
        .any(|family| arch.starts_with(family));
    println!("cargo::rustc-check-cfg=cfg(hide_symbols)");
    if is_elf && has_assembly && env::var_os("CARGO_FEATURE_VISIBLE").is_none() {
        println!("cargo::rustc-cfg=hide_symbols");
    }
}
