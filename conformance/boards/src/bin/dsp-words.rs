//! Holds `word::dsp` to `word`, which the conformance suite holds to the reference.

#![no_std]
#![no_main]

use bytelane::{Backend, word};
use fastrand::Rng;

board::main!(run);

fn telling_word(rng: &mut Rng) -> u32 {
    let byte = |()| [0, 1, 0x7F, 0x80, 0x81, 0xFF, rng.u8(..), rng.u8(..)][rng.usize(..8)];
    u32::from_le_bytes([(); 4].map(byte))
}

fn run() {
    assert_eq!(Backend::best().name(), "dsp");
    let mut rng = Rng::with_seed(1);
    macro_rules! compare {
        ($($name:ident($($operand:ident),+): $description:literal,)*) => {$({
            $(let $operand = telling_word(&mut rng);)+
            let operands = [$($operand),+];
            let (found, expected) = (word::dsp::$name($($operand),+), word::$name($($operand),+));
            assert_eq!(found, expected, "{} of {operands:08x?}", stringify!($name));
        })*};
    }
    for _ in 0..5000 {
        bytelane_catalog::plain_words!(compare);
    }

    let single: [fn(u32, u32) -> u32; 6] = [
        word::dsp::vadd4,
        word::dsp::vaddus4,
        word::dsp::vsubss2,
        word::dsp::vhaddu4,
        word::dsp::vavg2,
        word::dsp::vsadu4,
    ];
    let cost = |function: fn(u32, u32) -> u32| {
        board::instructions(|| {
            core::hint::black_box(core::hint::black_box(function)(1, 2));
        })
    };
    assert_eq!(
        single.map(cost),
        [cost(|a, b| a ^ b); 6],
        "not one instruction each"
    );
}
