//! Choosing an instruction set.

use core::fmt;

use crate::isa::{self, Isa, Kernel};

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

/// Lists the back ends, best first, each with how to find it.
macro_rules! backends {
    ($($cfg:meta => $name:literal, $variant:ident($isa:ty) = $detect:expr;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Token {
            $(#[cfg($cfg)] $variant($isa),)*
            Portable,
        }

        $(#[cfg($cfg)]
        impl From<$isa> for Token {
            #[inline(always)]
            fn from(isa: $isa) -> Self {
                Self::$variant(isa)
            }
        })*

        impl Backend {
            /// The fastest back end of this processor. On x86 it is detected once, at run time.
            #[inline]
            #[must_use]
            pub fn best() -> Self {
                $(#[cfg($cfg)]
                if let Some(isa) = $detect {
                    return Self(Token::$variant(isa));
                })*
                Self::PORTABLE
            }

            /// Every back end that this processor can run, best first.
            pub fn available() -> impl Iterator<Item = Self> + Clone {
                let tokens = [$(#[cfg($cfg)] $detect.map(Token::$variant),)* Some(Token::Portable)];
                tokens.into_iter().flatten().map(Self)
            }

            /// One of `avx512`, `avx2`, `sse2`, `neon`, `simd128`, `dsp` and `portable`.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self.0 {
                    $(#[cfg($cfg)] Token::$variant(_) => $name,)*
                    Token::Portable => "portable",
                }
            }

            /// # Safety
            ///
            /// As for [`Kernel::run`].
            #[inline(always)]
            pub(crate) unsafe fn run<K: Kernel>(self, kernel: K) -> K::Output {
                // SAFETY: this function's own contract covers it.
                unsafe {
                    match self.0 {
                        $(#[cfg($cfg)] Token::$variant(isa) => isa.enter(&kernel),)*
                        Token::Portable => isa::portable::Portable.enter(&kernel),
                    }
                }
            }
        }
    };
}

backends! {
    isa_x86 => "avx512", Avx512(isa::x86::avx512::Avx512) = isa::x86::avx512::Avx512::detect();
    isa_x86 => "avx2", Avx2(isa::x86::avx2::Avx2) = isa::x86::avx2::Avx2::detect();
    isa_x86 => "sse2", Native(isa::Native) = Some(isa::Native);
    isa_neon => "neon", Native(isa::Native) = Some(isa::Native);
    isa_simd128 => "simd128", Native(isa::Native) = Some(isa::Native);
    isa_dsp => "dsp", Native(isa::Native) = Some(isa::Native);
}

impl Backend {
    /// SWAR in ordinary integers, which every processor can run.
    pub const PORTABLE: Self = Self(Token::Portable);

    /// The back end with this [name](Self::name), if this processor can run it.
    #[must_use]
    pub fn by_name(name: &str) -> Option<Self> {
        Self::available().find(|backend| backend.name() == name)
    }
}

/// Runs kernels on [`Backend::best`]. Where every processor of the target has something better, it
/// spares the compiler a portable copy of each.
#[derive(Clone, Copy)]
pub struct Best;

impl Best {
    /// # Safety
    ///
    /// As for [`Kernel::run`].
    #[inline(always)]
    pub unsafe fn run<K: Kernel>(kernel: K) -> K::Output {
        // SAFETY: this function's own contract covers it.
        unsafe {
            match Backend::best().0 {
                #[cfg(isa_x86)]
                Token::Avx512(isa) => isa.enter(&kernel),
                #[cfg(isa_x86)]
                Token::Avx2(isa) => isa.enter(&kernel),
                _ => isa::Native.enter(&kernel),
            }
        }
    }
}

impl From<isa::portable::Portable> for Token {
    #[inline(always)]
    fn from(_: isa::portable::Portable) -> Self {
        Self::Portable
    }
}

#[cfg(isa_x86)]
impl From<isa::x86::avx512::Avx512<true>> for Token {
    #[inline(always)]
    fn from(isa: isa::x86::avx512::Avx512<true>) -> Self {
        Self::Avx512(isa.without_vnni())
    }
}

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
