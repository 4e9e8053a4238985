/* Spells out what the compiler's flags mean for Rust, as a string that flags.cmake reads from the
 * object: Rust's name for the target, and then options. */

#if defined(__ARM_PCS_VFP)
#define EABI "eabihf"
#else
#define EABI "eabi"
#endif

#if defined(__ARM_BIG_ENDIAN) || defined(__ANDROID__)
/* These have names of their own, which the user must give. */

#elif defined(__APPLE__)
#if defined(__aarch64__) && !defined(__arm64e__)
#define ARCH "aarch64"
#define SIMULATOR "-sim"
#elif defined(__x86_64__)
#define ARCH "x86_64"
#define SIMULATOR ""
#endif
#if !defined(ARCH)
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
#define TRIPLE ARCH "-apple-darwin"
#elif !defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)
#elif __is_target_environment(macabi)
#define TRIPLE ARCH "-apple-ios-macabi"
#elif defined(__APPLE_EMBEDDED_SIMULATOR__)
#define TRIPLE ARCH "-apple-ios" SIMULATOR
#else
#define TRIPLE ARCH "-apple-ios"
#endif

#elif defined(_WIN32)
#if !defined(__MINGW32__)
#define SYSTEM "-pc-windows-msvc"
#elif defined(__aarch64__)
#define SYSTEM "-pc-windows-gnullvm"
#else
#define SYSTEM "-pc-windows-gnu"
#endif
#if defined(__aarch64__) || defined(_M_ARM64)
#define TRIPLE "aarch64" SYSTEM
#elif defined(__x86_64__) || defined(_M_X64)
#define TRIPLE "x86_64" SYSTEM
#elif defined(__i386__) || defined(_M_IX86)
#define TRIPLE "i686" SYSTEM
#endif

#elif defined(__ILP32__) && (defined(__x86_64__) || defined(__aarch64__))
/* Rust's usual targets for these processors have pointers of 64 bits. */
#define TRIPLE "unknown"

#elif defined(__linux__)
#if defined(__x86_64__)
#define TRIPLE "x86_64-unknown-linux-gnu"
#elif defined(__i386__)
#define TRIPLE "i686-unknown-linux-gnu"
#elif defined(__aarch64__)
#define TRIPLE "aarch64-unknown-linux-gnu"
#elif defined(__arm__) && __ARM_ARCH >= 7
#define TRIPLE "armv7-unknown-linux-gnu" EABI
#elif defined(__arm__) && __ARM_ARCH == 6
#define TRIPLE "arm-unknown-linux-gnu" EABI
#elif defined(__riscv) && __riscv_xlen == 64 && defined(__riscv_float_abi_double) && defined(__riscv_compressed)
#define TRIPLE "riscv64gc-unknown-linux-gnu"
#endif

#elif defined(__ARM_ARCH_6M__)
#define TRIPLE "thumbv6m-none-eabi"
#elif defined(__ARM_ARCH_7M__)
#define TRIPLE "thumbv7m-none-eabi"
#elif defined(__ARM_ARCH_7EM__)
#define TRIPLE "thumbv7em-none-" EABI
#elif defined(__ARM_ARCH_8M_BASE__)
#define TRIPLE "thumbv8m.base-none-eabi"
#elif defined(__ARM_ARCH_8M_MAIN__) || defined(__ARM_ARCH_8_1M_MAIN__)
#define TRIPLE "thumbv8m.main-none-" EABI

/* Rust's M divides, while __riscv_mul is also defined for a core that only multiplies. The archive uses no atomics. */
#elif defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e)
#if defined(__riscv_float_abi_single) && defined(__riscv_div) && defined(__riscv_compressed)
#define TRIPLE "riscv32imafc-unknown-none-elf"
#elif !defined(__riscv_float_abi_soft)
/* Rust has no other 32-bit target that passes floats in registers. */
#elif !defined(__riscv_div)
#define TRIPLE "riscv32i-unknown-none-elf"
#elif !defined(__riscv_compressed)
#define TRIPLE "riscv32im-unknown-none-elf"
#elif !defined(__riscv_atomic)
#define TRIPLE "riscv32imc-unknown-none-elf"
#else
#define TRIPLE "riscv32imac-unknown-none-elf"
#endif
#endif

#if defined(TRIPLE)
#elif defined(__unix__)
/* Rust's own target serves, if this is not a cross build. */
#define TRIPLE "hosted"
#else
#define TRIPLE "unknown"
#endif

extern const char bytelane_probe[];
const char bytelane_probe[] = "\nbytelane probe: " TRIPLE
#if defined(__OPTIMIZE_SIZE__)
    " small"
#endif
#if defined(__ARM_FEATURE_DSP)
    " dsp"
#endif
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH_ISA_THUMB == 2 && !defined(__ARM_FEATURE_UNALIGNED)
    " strict-align"
#endif
    "\n";
