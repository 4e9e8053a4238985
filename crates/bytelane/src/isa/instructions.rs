//! How a vector back end names the intrinsic for each operation and type of lane.

/// Calls intrinsics that touch no memory.
#[cfg(any(isa_x86, isa_neon))]
macro_rules! proven_by {
    ($token:ident, $call:expr) => {{
        let _: Self = $token;
        // SAFETY: such intrinsics need only their processor features, which the token proves.
        unsafe { $call }
    }};
}

/// WebAssembly's intrinsics are safe.
#[cfg(isa_simd128)]
macro_rules! proven_by {
    ($token:ident, $call:expr) => {
        $call
    };
}

/// Calls the intrinsic for an element type, given those for `u8`, `i8`, `u16`, `i16`, `u32` and
/// `i32`, or one for each width where the sign makes no difference. Where 32-bit lanes have none,
/// what they take instead follows the arguments.
macro_rules! by_lane {
    ($token:ident, $lane:ident, [$u8:ident, $i8:ident, $u16:ident, $i16:ident]($($argument:ident),*), $words:expr) => {
        match $lane::KIND {
            Kind::U8 => proven_by!($token, cast($u8($(cast($argument)),*))),
            Kind::I8 => proven_by!($token, cast($i8($(cast($argument)),*))),
            Kind::U16 => proven_by!($token, cast($u16($(cast($argument)),*))),
            Kind::I16 => proven_by!($token, cast($i16($(cast($argument)),*))),
            Kind::U32 | Kind::I32 => $words,
        }
    };
    ($token:ident, $lane:ident, [$bytes:ident, $halves:ident]($($argument:ident),*), $words:expr) => {
        match $lane::WIDTH {
            Width::Bytes => proven_by!($token, cast($bytes($(cast($argument)),*))),
            Width::Halves => proven_by!($token, cast($halves($(cast($argument)),*))),
            Width::Words => $words,
        }
    };
    ($token:ident, $lane:ident, [$u8:ident, $i8:ident, $u16:ident, $i16:ident, $u32:ident, $i32:ident]($($argument:ident),*)) => {
        by_lane!($token, $lane, [$u8, $i8, $u16, $i16]($($argument),*), if $lane::SIGNED {
            proven_by!($token, cast($i32($(cast($argument)),*)))
        } else {
            proven_by!($token, cast($u32($(cast($argument)),*)))
        })
    };
    ($token:ident, $lane:ident, [$bytes:ident, $halves:ident, $words:ident]($($argument:ident),*)) => {
        by_lane!($token, $lane, [$bytes, $halves]($($argument),*), proven_by!($token, cast($words($(cast($argument)),*))))
    };
}

/// [`by_lane`] for a type that can be widened, which has no 32-bit form.
macro_rules! by_narrow_lane {
    ($token:ident, $lane:ident, [$u8:ident, $i8:ident, $u16:ident, $i16:ident]($($argument:ident),*)) => {
        match ($lane::PACKING, $lane::SIGNED) {
            (Packing::Bytes, false) => proven_by!($token, cast($u8($(cast($argument)),*))),
            (Packing::Bytes, true) => proven_by!($token, cast($i8($(cast($argument)),*))),
            (Packing::Halves, false) => proven_by!($token, cast($u16($(cast($argument)),*))),
            (Packing::Halves, true) => proven_by!($token, cast($i16($(cast($argument)),*))),
        }
    };
}

/// Declares a method for each row. An argument is a register unless it has a type, and so is the
/// result. What follows `=` is one of these:
///
/// | Form | The method calls |
/// |---|---|
/// | `name` | That intrinsic |
/// | `[names]`, perhaps with `or module::function` | The intrinsic for `L`, as in [`by_lane`] |
/// | `{names}` | The intrinsic for `L`, as in [`by_narrow_lane`] |
/// | `(function)` | That function, with the token and then the arguments |
macro_rules! instructions {
    ($(
        $name:ident $(<$($lane:ident: $bound:ident),+>)? ($($argument:ident $(: $type:ty)?),+) $(-> $output:ty)?
            = $forms:tt $(or $module:ident::$other:ident)?;
    )*) => {$(
        #[inline(always)]
        fn $name $(<$($lane: $bound),+>)? (self, $($argument: instructions!(@type $($type)?)),+) -> instructions!(@type $($output)?) {
            instructions!(@call self, $forms ($($argument),+) $($module::$other)?)
        }
    )*};
    (@type) => { Self::V };
    (@type $type:ty) => { $type };
    (@call $token:ident, $intrinsic:ident ($($argument:ident),+)) => {
        proven_by!($token, cast($intrinsic($(cast($argument)),+)))
    };
    (@call $token:ident, [$($form:ident),+] ($($argument:ident),+) $module:ident::$other:ident) => {
        by_lane!($token, L, [$($form),+]($($argument),+), $module::$other::<_, L>($token, $($argument),+))
    };
    (@call $token:ident, [$($form:ident),+] $arguments:tt) => {
        by_lane!($token, L, [$($form),+] $arguments)
    };
    (@call $token:ident, {$($form:ident),+} $arguments:tt) => {
        by_narrow_lane!($token, L, [$($form),+] $arguments)
    };
    (@call $token:ident, ($function:expr) ($($argument:ident),+)) => {
        $function($token, $($argument),+)
    };
}
