//! A linker takes an archive for a larger core without a word, and the firmware then faults. So the
//! archive's copy of the header compares the compiler's flags with what the archive needs.

/// The lines that end the header of an archive for `target`.
pub fn guards(target: &str, dsp: bool) -> String {
    let arch = target.split('-').next().unwrap_or(target);
    let needs = [
        (
            ["thumbv7m", "thumbv7em", "thumbv8m.main"].contains(&arch),
            "defined(__ARM_ARCH) && __ARM_ARCH_ISA_THUMB < 2",
            "Thumb-2",
        ),
        (
            arch == "thumbv7em" || dsp,
            "defined(__ARM_ARCH) && !defined(__ARM_FEATURE_DSP)",
            "DSP",
        ),
        (
            arch.starts_with("riscv32im"),
            "defined(__riscv) && !defined(__riscv_div)",
            "multiply and divide",
        ),
    ];
    let option = if dsp { " with --dsp" } else { "" };
    let needs = needs.into_iter().filter(|&(is_needed, ..)| is_needed);
    let guards = needs.map(|(_, is_lacking, name)| {
        format!(
            "\n#if {is_lacking}\n#error \"This libbytelane.a, for {target}{option}, needs the {name} \
             instructions, which your -mcpu or -march lacks. Build it for your part, or correct the flag.\"\n#endif\n"
        )
    });
    guards.collect()
}
