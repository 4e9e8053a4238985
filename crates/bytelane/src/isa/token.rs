//! The list of back ends, and the choice among them.

use super::portable::Portable;
#[cfg(isa_x86)]
use super::x86::{avx2::Avx2, avx512::Avx512};
use super::{Isa, Kernel, Native};

/// Lists the back ends, best first, each with how to find it.
macro_rules! tokens {
    ($($cfg:meta => $name:literal, $variant:ident = $detect:expr;)*) => {
        /// Any instruction set of this processor.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Token {
            $(#[cfg($cfg)] $variant($variant),)*
            Portable,
        }

        impl Token {
            #[inline(always)]
            pub fn best() -> Self {
                $(#[cfg($cfg)]
                if let Some(isa) = $detect {
                    return Self::$variant(isa);
                })*
                Self::Portable
            }

            pub fn available() -> impl Iterator<Item = Self> + Clone {
                [$(#[cfg($cfg)] $detect.map(Self::$variant),)* Some(Self::Portable)].into_iter().flatten()
            }

            pub const fn name(self) -> &'static str {
                match self {
                    $(#[cfg($cfg)] Self::$variant(_) => $name,)*
                    Self::Portable => "portable",
                }
            }

            /// Runs `kernel`. If this `IS_BEST`, no portable copy of it is compiled for a target
            /// on which every processor has something better.
            ///
            /// # Safety
            ///
            /// As for [`Kernel::run`].
            #[inline(always)]
            pub unsafe fn run<const IS_BEST: bool, K: Kernel>(self, kernel: K) -> K::Output {
                // SAFETY: this function's own contract covers it.
                unsafe {
                    match self {
                        $(#[cfg($cfg)] Self::$variant(isa) => isa.enter(&kernel),)*
                        Self::Portable => if const { IS_BEST } { Native.enter(&kernel) } else { Portable.enter(&kernel) },
                    }
                }
            }
        }
    };
}

impl Token {
    /// This, or the widest of its processor's vectors that a row of `bytes` fills.
    #[inline(always)]
    pub fn for_rows(self, bytes: usize) -> Self {
        match (self, bytes) {
            #[cfg(isa_x86)]
            (Self::Avx512(_) | Self::Avx2(_), ..32) => Self::Native(Native),
            #[cfg(isa_x86)]
            (Self::Avx512(isa), ..64) => Self::Avx2(isa.avx2()),
            _ => self,
        }
    }
}

tokens! {
    isa_x86 => "avx512", Avx512 = Avx512::detect();
    isa_x86 => "avx2", Avx2 = Avx2::detect();
    isa_x86 => "sse2", Native = Some(Native);
    isa_neon => "neon", Native = Some(Native);
    isa_simd128 => "simd128", Native = Some(Native);
    isa_dsp => "dsp", Native = Some(Native);
}
