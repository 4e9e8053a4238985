//! Names the instruction sets of the target. Stable Rust hides Arm's M-profile features from
//! `cfg`, so those follow from the target's name.

use std::env;

fn main() {
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let target = setting("TARGET");
    let arch = setting("CARGO_CFG_TARGET_ARCH");
    let features = setting("CARGO_CFG_TARGET_FEATURE");
    let has = |feature: &str| features.split(',').any(|enabled| enabled == feature);
    let little_endian = setting("CARGO_CFG_TARGET_ENDIAN") == "little";
    let dsp_requested = env::var_os("CARGO_FEATURE_DSP").is_some();

    let x86 = arch.starts_with("x86") && has("sse2");
    let neon = arch == "aarch64" && has("neon") && little_endian;
    let simd128 = arch == "wasm32" && has("simd128");
    // These two are written in assembly, which Miri cannot run.
    let assembly = env::var_os("CARGO_CFG_MIRI").is_none();
    let has_dsp =
        target.starts_with("thumbv7em") || (target.starts_with("thumbv8m.main") && dsp_requested);
    let dsp = has_dsp && assembly;
    let armv6m = target.starts_with("thumbv6m") && assembly;

    // Whether `/` on a `u32` is known to be one instruction, and so needs no helper.
    let divides = ["x86", "aarch64", "wasm", "xtensa", "powerpc"]
        .iter()
        .any(|family| arch.starts_with(family))
        || ["thumbv7m", "thumbv7em", "thumbv8m"]
            .iter()
            .any(|family| target.starts_with(family))
        || (arch.starts_with("riscv") && has("m"));

    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(divide_instruction)");
    if divides {
        println!("cargo::rustc-cfg=divide_instruction");
    }
    let level = setting("OPT_LEVEL");
    for (name, enabled) in [
        ("unoptimized", level == "0"),
        // Unoptimised, nothing is inlined, and so every function would be named.
        (
            "checks_inlining",
            env::var_os("CARGO_FEATURE_CHECK_INLINING").is_some()
                && arch == "x86_64"
                && x86
                && level != "0",
        ),
        ("optimized_for_size", level == "s" || level == "z"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if enabled {
            println!("cargo::rustc-cfg={name}");
        }
    }
    for (name, enabled) in [
        ("x86", x86),
        ("neon", neon),
        ("simd128", simd128),
        ("dsp", dsp),
        ("armv6m", armv6m),
    ] {
        println!("cargo::rustc-check-cfg=cfg(isa_{name})");
        if enabled {
            println!("cargo::rustc-cfg=isa_{name}");
        }
    }
}
