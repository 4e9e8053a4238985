//! Running a kernel on a back end.

use super::{Warp, sealed};
use crate::Backend;
use crate::engine::Run;
use crate::isa::Token;
use crate::isa::{Isa, Kernel};

/// Runs a kernel on the best back end, or on a chosen one, and gives what it returns.
///
/// The kernel is a closure, written in the call, that takes a [`Warp`](crate::warp::Warp). It is
/// compiled once for each back end of the target. See [`warp`](crate::warp).
///
/// ```
/// use bytelane::{Backend, launch};
///
/// let bytes = [3u8, 200, 7];
/// assert_eq!(launch!(|w| w.load(&bytes).greatest()), 200);
/// for backend in Backend::available() {
///     assert_eq!(launch!(backend, |w| w.load(&bytes).sum()), 210);
/// }
/// ```
#[macro_export]
macro_rules! launch {
    ($kernel:ident $(,)?) => {
        $crate::launch!((), $kernel)
    };
    ($backend:expr, $kernel:ident $(,)?) => {
        compile_error!(concat!(
            "a kernel is compiled once for each back end, so write the closure in the call: launch!(|w| ",
            stringify!($kernel), "(w)), where ", stringify!($kernel), " is an #[inline(always)] fn generic over W: Warp"
        ))
    };
    ($kernel:expr $(,)?) => {
        $crate::launch!($crate::Backend::best(), $kernel)
    };
    ($backend:expr, $kernel:expr $(,)?) => {
        $crate::__with_warps!($backend, $kernel)
    };
}

/// [`launch!`] for a kernel that gains only on vectors. Where a register is a word, it evaluates the
/// last argument instead, and the kernel is not compiled for it.
///
/// On a microcontroller a plain loop often takes fewer instructions than 16-bit lanes and unaligned
/// words, and it always takes less flash.
///
/// ```
/// let bytes = [3u8, 200, 7];
/// let most = bytelane::launch_or!(
///     bytelane::Backend::best(),
///     |w| w.load(&bytes).greatest(),
///     bytes.into_iter().fold(0, u8::max),
/// );
/// assert_eq!(most, 200);
/// ```
#[macro_export]
macro_rules! launch_or {
    ($backend:expr, $kernel:expr, $plain:expr $(,)?) => {
        $crate::__with_warps!($backend, $kernel, $plain)
    };
}

/// A closure has one type of argument, so each warp gets its own copy.
#[doc(hidden)]
#[macro_export]
macro_rules! __launch_on {
    ([$($vectors:ident)*] [$($words:ident)+] $backend:expr, $kernel:expr) => {
        $crate::__launch_on!(@match $backend, $kernel, $($vectors)* $($words)+;)
    };
    ([] $words:tt $backend:expr, $kernel:expr, $plain:expr) => {{
        // It is checked all the same, so that what it alone uses does not count as unused.
        if const { false } { $crate::launch!($backend, $kernel) } else { $plain }
    }};
    ([$($vectors:ident)+] $words:tt $backend:expr, $kernel:expr, $plain:expr) => {
        $crate::__launch_on!(@match $backend, $kernel, $($vectors)+; $plain)
    };
    (@match $backend:expr, $kernel:expr, $($variant:ident)*; $($plain:expr)?) => {{
        #[allow(unused_imports)]
        use $crate::warp::Warp as _;
        match $crate::warp::Warps::of($backend) {
            $($crate::warp::Warps::$variant(warp) => $crate::__enter!(warp.unnamed(), $kernel),)*
            $(_ => $plain,)?
        }
    }};
}

// The user's crate cannot see this one's `cfg`s, so the macros themselves differ between targets.

/// Where there are several kernels to choose from, each stays a function of its own. That function is
/// the user's, so it is compiled in one unit with their helpers. Only then does the compiler inline a
/// large helper for having one caller. Under an operating system every target does the same,
/// since several large kernels in one function take many minutes to compile.
#[cfg(any(isa_x86, not(any(target_os = "none", target_family = "wasm"))))]
#[doc(hidden)]
#[macro_export]
macro_rules! __enter {
    ($warp:expr, $kernel:expr) => {
        $crate::warp::launch_through(
            $warp,
            #[inline(always)]
            $kernel,
            #[inline(never)]
            |warp, kernel| $crate::warp::launch_on(warp, kernel),
        )
    };
}

#[cfg(all(not(isa_x86), any(target_os = "none", target_family = "wasm")))]
#[doc(hidden)]
#[macro_export]
macro_rules! __enter {
    ($warp:expr, $kernel:expr) => {
        $crate::warp::launch_on(
            $warp,
            #[inline(always)]
            $kernel,
        )
    };
}

#[cfg(isa_x86)]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_warps {
    ($($call:tt)*) => { $crate::__launch_on!([IceLake Avx512 Avx2 Native] [Portable] $($call)*) };
}

#[cfg(any(isa_neon, isa_simd128))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_warps {
    ($($call:tt)*) => { $crate::__launch_on!([Native] [Portable] $($call)*) };
}

#[cfg(isa_dsp)]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_warps {
    ($($call:tt)*) => { $crate::__launch_on!([] [Native Portable] $($call)*) };
}

#[cfg(not(any(isa_x86, isa_neon, isa_simd128, isa_dsp)))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_warps {
    ($($call:tt)*) => { $crate::__launch_on!([] [Portable] $($call)*) };
}

/// The warp of one instruction set.
#[derive(Clone, Copy, Debug)]
pub struct On<I>(pub(crate) I);

impl<I: Isa> On<I> {
    /// Every back end's warp then has the same name in an error, and so the compiler prints it once.
    #[doc(hidden)]
    #[inline(always)]
    pub fn unnamed(self) -> impl Warp {
        self
    }
}

/// Gives the closures of [`launch!`] their types.
#[doc(hidden)]
#[inline(always)]
pub fn launch_through<W: Warp, R, K: FnOnce(W) -> R>(
    warp: W,
    kernel: K,
    call: impl Fn(W, K) -> R,
) -> R {
    call(warp, kernel)
}

/// What [`launch!`] calls.
#[doc(hidden)]
#[inline(always)]
pub fn launch_on<W: Warp, R>(warp: W, kernel: impl FnOnce(W) -> R) -> R {
    warp.enter(
        #[inline(always)]
        move || kernel(warp),
    )
}

impl<I: Isa> Run for On<I> {
    #[inline(always)]
    fn on(self) -> Backend {
        self.backend()
    }

    #[inline(always)]
    unsafe fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: the contracts are the same.
        unsafe { kernel.run(self.0) }
    }
}

impl<I: Isa> Warp for On<I> {
    #[inline(always)]
    fn backend(self) -> Backend {
        Backend(self.0.token())
    }
}

impl<I: Isa> sealed::Warp for On<I> {
    type Isa = I;

    #[inline(always)]
    fn unchecked_isa(self) -> I {
        self.0
    }
}

/// What [`launch!`] matches on. No part of the API.
#[doc(hidden)]
pub enum Warps {
    #[cfg(isa_x86)]
    IceLake(On<crate::isa::x86::avx512::Avx512<{ crate::isa::x86::avx512::ICE_LAKE }>>),
    #[cfg(isa_x86)]
    Avx512(On<crate::isa::x86::avx512::Avx512>),
    #[cfg(isa_x86)]
    Avx2(On<crate::isa::x86::avx2::Avx2>),
    #[cfg(any(isa_x86, isa_neon, isa_simd128, isa_dsp))]
    Native(On<crate::isa::Native>),
    Portable(On<crate::isa::portable::Portable>),
}

impl Warps {
    #[inline(always)]
    #[must_use]
    pub fn of(backend: Backend) -> Self {
        match backend.0 {
            #[cfg(isa_x86)]
            Token::Avx512(isa) => match isa.as_ice_lake() {
                Some(isa) => Self::IceLake(On(isa)),
                None => Self::Avx512(On(isa)),
            },
            #[cfg(isa_x86)]
            Token::Avx2(isa) => Self::Avx2(On(isa)),
            #[cfg(any(isa_x86, isa_neon, isa_simd128, isa_dsp))]
            Token::Native(isa) => Self::Native(On(isa)),
            Token::Portable => Self::Portable(On(crate::isa::portable::Portable)),
        }
    }
}
