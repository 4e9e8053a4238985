//! The `check-inlining` feature: names each function that uses registers without their features.

extern crate std;

use std::backtrace::Backtrace;
use std::collections::BTreeSet;
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError};

macro_rules! read {
    ($instruction:literal) => {{
        let value: usize;
        // SAFETY: it only copies an address to a register.
        unsafe { core::arch::asm!($instruction, out(reg) value, options(pure, nomem, nostack, preserves_flags)) };
        value
    }};
}

/// The compiler can inline this only into a function that has the features.
#[target_feature(enable = "avx2")]
#[inline]
fn stack_with_features() -> usize {
    read!("mov {}, rsp")
}

/// Where both readings are in one function, the compiler merges them and nothing is left of this.
///
/// # Safety
///
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn probe() {
    // SAFETY: it has.
    if unsafe { stack_with_features() } != read!("mov {}, rsp") {
        report(read!("lea {}, [rip]"));
    }
}

#[cold]
#[inline(never)]
fn report(place: usize) {
    static SEEN: Mutex<(BTreeSet<usize>, BTreeSet<String>)> =
        Mutex::new((BTreeSet::new(), BTreeSet::new()));
    let (places, names) = &mut *SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    if !places.insert(place) {
        return;
    }
    let trace = Backtrace::force_capture().to_string();
    // With debug information, the functions that were inlined into it have lines too.
    let is_inlined = |name: &&str| {
        ["bytelane::isa", "bytelane::warp", "std::", "core::"]
            .iter()
            .any(|ours| name.trim_start_matches('<').starts_with(ours))
    };
    let mut frames = trace
        .lines()
        .filter_map(|line| Some(line.split_once(": ")?.1));
    let name = frames
        .find(|name| !is_inlined(name))
        .unwrap_or("a function");
    if names.insert(name.to_string()) {
        std::eprintln!(
            "bytelane: `{name}` is slow, since it was not inlined into launch!. Mark it #[inline(always)], or wrap its body in w.enter(|| ...)"
        );
    }
}
