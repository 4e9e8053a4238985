//! Choosing an instruction set.

use core::fmt;

use super::Run;
use crate::isa::{Kernel, Token};

/// An instruction set that this processor can run. All of them give the same answers.
///
/// The functions of [`lanes`](crate::lanes), [`mask`](crate::mask) and [`div`](crate::div) use
/// [`Backend::best`]. Each is also a method here, which runs on the back end you choose.
///
/// ```
/// for backend in bytelane::Backend::available() {
///     let mut out = [0; 2];
///     backend.abs_diff(&[1u8, 200], &[4, 100], &mut out)?;
///     assert_eq!(out, [3, 100], "{backend}");
/// }
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend(pub(crate) Token);

impl Backend {
    /// SWAR in ordinary integers, which every processor can run.
    pub const PORTABLE: Self = Self(Token::Portable);

    /// The fastest back end of this processor. On x86 it is detected once, at run time.
    #[inline]
    #[must_use]
    pub fn best() -> Self {
        Self(Token::best())
    }

    /// Every back end that this processor can run, best first.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Token::available().map(Self)
    }

    /// One of `avx512`, `avx2`, `sse2`, `neon`, `simd128`, `dsp` and `portable`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.0.name()
    }

    /// This back end, or one with narrower registers if a row of `bytes` would not fill its own.
    /// A kernel that goes by whole registers then stays on vectors down to rows of 16 bytes.
    ///
    /// ```
    /// use bytelane::{Backend, launch};
    ///
    /// assert!(launch!(Backend::best().for_rows(20), |w| w.lanes::<u8>()) <= 20);
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn for_rows(self, bytes: usize) -> Self {
        Self(self.0.for_rows(bytes))
    }

    /// The back end with this [name](Self::name), if this processor can run it.
    #[must_use]
    pub fn by_name(name: &str) -> Option<Self> {
        Self::available().find(|backend| backend.name() == name)
    }
}

impl Run for Backend {
    #[inline(always)]
    fn on(self) -> Backend {
        self
    }

    #[inline(always)]
    unsafe fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: the contracts are the same.
        unsafe { self.0.run::<false, K>(kernel) }
    }
}

/// [`Backend::best`] as a type, which spares the compiler the back ends that can never be that.
#[derive(Clone, Copy)]
pub struct Best;

impl Run for Best {
    const MAY_BE_WORDS: bool = crate::isa::MAX_BYTES < 16;

    #[inline(always)]
    fn on(self) -> Backend {
        Backend::best()
    }

    #[inline(always)]
    unsafe fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: the contracts are the same.
        unsafe { Backend::best().0.run::<true, K>(kernel) }
    }
}

/// Declares each function in `$module`, where it runs on the best back end, and as a method of
/// [`Backend`]. Its first parameter is that choice, as a [`Run`]. Generics go in square brackets, as
/// do the attributes of both forms.
macro_rules! functions_and_methods {
    ($module:ident: $(
        $(#[$doc:meta])*
        fn $name:ident[$($generics:tt)*]($run:ident $(, $argument:ident: $type:ty)* $(,)?) $(-> $output:ty)?
            where [$($attribute:meta),*] $body:block
    )*) => {$(
        $(#[$doc])*
        $(#[$attribute])*
        pub fn $name<$($generics)*>($($argument: $type),*) $(-> $output)? {
            let $run = $crate::engine::Best;
            $body
        }

        impl $crate::Backend {
            #[doc = concat!("[`", stringify!($module), "::", stringify!($name), "`](crate::", stringify!($module), "::", stringify!($name), ") on this back end.")]
            $(#[$attribute])*
            pub fn $name<$($generics)*>(self, $($argument: $type),*) $(-> $output)? {
                let $run = self;
                $body
            }
        }
    )*};
}
pub(crate) use functions_and_methods;

impl Default for Backend {
    fn default() -> Self {
        Self::best()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
