//! Operations with one operand the same in every lane. LLVM can rewrite the shuffles of such operands
//! for ever when it has VBMI, and so the check is that this compiles in time.

use bytelane::warp::{self, Register, Warp, Warps};

#[inline(always)]
fn operand<W: Warp, const SPLAT: u8>(
    w: W,
    words: &[[u32; 16]; 3],
    index: &mut u8,
) -> Register<W, u32> {
    let words = &words[usize::from(*index)];
    *index += 1;
    if *index == SPLAT {
        w.splat(words[0])
    } else {
        w.load(words)
    }
}

macro_rules! kernels {
    ($($name:ident($($operand:ident),+): $description:literal,)*) => {
        const _: () = {$(
            fn $name<const SPLAT: u8>(words: &[[u32; 16]; 3], out: &mut [u32; 16]) {
                // The other back ends would only take time.
                if let Warps::IceLake(w) = Warps::of(bytelane::Backend::best()) {
                    w.enter(|| {
                        let index = &mut 0;
                        $(let $operand = operand::<_, SPLAT>(w, words, index);)+
                        warp::$name($($operand),+).store(out);
                    });
                }
            }
            const _: () = {
                #[used]
                static KEPT: [fn(&[[u32; 16]; 3], &mut [u32; 16]); 3] = [$name::<1>, $name::<2>, $name::<3>];
            };
        )*};
    };
}

bytelane_catalog::classic_words!(kernels);
bytelane_catalog::dot_words!(kernels);
bytelane_catalog::integer_words!(kernels);

macro_rules! after_a_constant {
    ($($name:ident($a:ident $(, $b:ident)?) -> $output:ident: $description:literal,)*) => {
        const _: () = {$(
            fn $name(words: &[[u32; 16]; 3], out: &mut [u32; 16]) {
                if let Warps::IceLake(w) = Warps::of(bytelane::Backend::best()) {
                    w.enter(|| {
                        let $a = w.splat(words[0][0]).reinterpret::<i8>();
                        $(let $b = 100;)?
                        $a.$name($($b)?).min(w.load(&words[1]).reinterpret()).reinterpret().store(out);
                    });
                }
            }
            const _: () = {
                #[used]
                static KEPT: fn(&[[u32; 16]; 3], &mut [u32; 16]) = $name;
            };
        )*};
    };
}

bytelane_catalog::lane_operations!(after_a_constant);

pub fn one_lane_for_all(words: &[u32; 16], out: &mut [u8; 64]) {
    bytelane::launch!(|w| {
        let a = w.load(words);
        (a.shuffle(0).reinterpret::<u8>() ^ 128)
            .abs_diff(a.reinterpret())
            .store(out);
    });
}
