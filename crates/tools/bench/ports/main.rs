//! Times the examples' CUDA kernels, as ported line by line and as tuned, beside hand-written AVX2 and
//! plain loops. It also times helpers that lack `#[inline(always)]`.

#[cfg(target_arch = "x86_64")]
mod contest;
#[cfg(target_arch = "x86_64")]
mod inlining;
#[cfg(target_arch = "x86_64")]
mod intrinsics;

macro_rules! examples {
    ($($name:ident: $folder:literal,)*) => {$(
        #[cfg(target_arch = "x86_64")]
        #[path = $folder]
        mod $name {
            pub mod kernel;
            pub mod plain;
        }
    )*};
}

examples! {
    hamming: "../../../bytelane/examples/hamming",
    matrix: "../../../bytelane/examples/matrix",
    quantized: "../../../bytelane/examples/quantized",
    sgm: "../../../bytelane/examples/sgm",
}

fn main() {
    #[cfg(target_arch = "x86_64")]
    if bytelane::Backend::by_name("avx2").is_some() {
        let filter = std::env::args().nth(1).unwrap_or_default();
        contest::run(&filter);
        return inlining::run(&filter);
    }
    println!("SKIPPED: the hand-written kernels need AVX2");
}
