//! What `bytelane_cuda.h` must and must not compile to, where there is nothing to run.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use bytelane_setup::{LinuxTarget, install};

use super::include;

/// Compiles `source` with the header, and gives the errors if that fails.
fn errors(compiler: &Path, flags: &str, source: &str) -> Result<Option<String>> {
    let folder = tempfile::tempdir()?;
    let source = format!("#include \"bytelane_cuda.h\"\n{source}");
    fs::write(folder.path().join("call.c"), source)?;
    let mut compile = Command::new(compiler);
    compile.args(flags.split(' ')).arg("-I").arg(include());
    compile.args(["-ffreestanding", "call.c"]);
    let finished = compile.current_dir(&folder).output()?;
    let errors = String::from_utf8_lossy(&finished.stderr).into_owned();
    Ok((!finished.status.success()).then_some(errors))
}

fn expect_success(compiler: &Path, flags: &str, source: &str) -> Result<()> {
    let errors = errors(compiler, flags, source)?;
    ensure!(errors.is_none(), "{flags}: {}", errors.unwrap_or_default());
    Ok(())
}

/// Debian's GCC is from before `<arm_acle.h>` had a `__clz`.
pub fn beside_gccs_acle() -> Result<()> {
    let specs = ["--no-deps", "gcc_impl_linux-aarch64=14.3.0"];
    let gcc = install::conda("gcc-aarch64-14.3.0", &specs)?.join("bin/aarch64-conda-linux-gnu-gcc");
    let source = r#"#include <arm_acle.h>
        _Static_assert(_Generic(__clz(0u), int: 1, default: 0), "the result is CUDA's");
        unsigned both(unsigned word) { return __rbit(word) + __clz(word); }"#;
    // It comes with no libc, so it borrows that of Debian's.
    LinuxTarget::AARCH64.gcc()?;
    let flags = "-S -Werror -idirafter /usr/aarch64-linux-gnu/include";
    for first in ["stdint.h", "arm_acle.h"] {
        expect_success(&gcc, &format!("{flags} -include {first}"), source)?;
    }
    Ok(())
}

/// The first Raspberry Pi's core has the DSP instructions in Arm code, and not in Thumb code.
pub fn on_thumb_1(clang: &Path) -> Result<()> {
    let flags = "-c --target=arm-none-eabi -mcpu=arm1176jzf-s -mthumb";
    let source = "unsigned call(unsigned a) { return __dp4a(__vaddus4(a, a), a, 0u); }";
    expect_success(clang, flags, source)
}

/// A call that has no one meaning in CUDA, or another than ours, does not compile.
pub fn refusals(compilers: &[&Path]) -> Result<()> {
    let cast = "cast all three operands to int";
    let calls = [
        ("__dp4a(word, word, 0)", cast),
        ("__dp2a_lo(word, 1, 0)", cast),
        ("__dp2a_hi(1ll, 1ll, 0ll)", cast),
        ("__hadd(1.5f, 2.5f)", "INTEGERS ONLY"),
    ];
    for compiler in compilers {
        for language in ["-S -std=c99", "-S -xc++ -std=c++11"] {
            for (call, advice) in calls {
                let source = format!("int call(uint32_t word) {{ return {call}; }}");
                let errors = errors(compiler, language, &source)?.unwrap_or_default();
                ensure!(
                    errors.replace('_', " ").contains(advice),
                    "{} {language} should refuse {call} with `{advice}`:\n{errors}",
                    compiler.display()
                );
            }
        }
    }
    println!("ambiguous calls are refused");
    Ok(())
}
