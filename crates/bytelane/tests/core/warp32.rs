//! What CUDA kernels lean on: 32 threads, loads from computed places, `f16` and operators.

use bytelane::warp::{self, Floats};
use bytelane::{launch, word};

use crate::support::{Guarded, backends, for_all};

/// Both ends of the bytes lie against an unreadable page in turn.
fn guarded<'a>(memory: &'a mut Guarded, rng: &mut fastrand::Rng) -> &'a [u8] {
    rng.fill(memory);
    let len = rng
        .choice([rng.clone().usize(0..20), rng.clone().usize(0..300)])
        .unwrap();
    &memory[if rng.bool() { 0 } else { 4096 - len }..][..len]
}

#[test]
fn gathered_words_end_with_their_slice() {
    for_all(4000, |case| {
        let (rng, memory) = (&mut case.rng(), &mut Guarded::new(1));
        let bytes = guarded(memory, rng);
        // Neighbours, the fields of structures and lone strays each take another path.
        let (group, step, stride) = (1 << rng.u32(0..6), rng.u32(0..6), rng.u32(0..40));
        let mut offsets: [u32; 32] =
            std::array::from_fn(|i| i as u32 / group * stride + i as u32 % group * step);
        if rng.bool() {
            // Any order, over about as many bytes as one or two of the widest registers hold.
            let span = rng.choice([58, 122]).unwrap() + rng.u32(0..5);
            offsets = std::array::from_fn(|i| [0, span, rng.u32(0..span)][(i % 16).min(2)]);
        }
        let room =
            (bytes.len() as u32).saturating_sub(offsets.iter().max().unwrap() + rng.u32(0..8));
        let start = rng.choice([0, room]).unwrap();
        offsets = offsets.map(|offset| start + offset);
        if rng.u8(0..4) == 0 {
            offsets[rng.usize(0..32)] = rng.choice([0, 1 << 31, u32::MAX - 3, u32::MAX]).unwrap();
        }
        let byte = |at: u64| {
            bytes
                .get(at as usize)
                .filter(|_| at < 1 << 32)
                .map_or(0, |&byte| byte)
        };
        let expected =
            offsets.map(|at| u32::from_le_bytes([0, 1, 2, 3].map(|i| byte(u64::from(at) + i))));

        let (mut whole, mut tiles) = ([0; 32], [0; 32]);
        launch!(case.backend, |w| {
            let t = w.warp32();
            t.gather_words(bytes, t.load(&offsets)).store(&mut whole);
            for at in (0..32).step_by(w.lanes::<u32>()) {
                w.gather_words(bytes, w.load(&offsets[at..]))
                    .store(&mut tiles[at..]);
            }
        });
        assert_eq!(
            [whole, tiles],
            [expected; 2],
            "{offsets:?} in {}",
            bytes.len()
        );
    });
}

#[test]
fn blocks_and_tails_end_with_their_slice() {
    for_all(4000, |case| {
        let (rng, memory) = (&mut case.rng(), &mut Guarded::new(1));
        let bytes = guarded(memory, rng);
        let (len, stride) = (
            rng.choice([1, 2, 3, 4, 8, 16, 32, 64, 128]).unwrap(),
            rng.usize(0..40),
        );
        let (mut blocks, mut filled, mut copied) = ([0; 128], [0; 128], Guarded::new(1));
        let copied = &mut copied[4096 - bytes.len().min(128)..];
        launch!(case.backend, |w| {
            let t = w.warp32();
            t.load_blocks(bytes, len, stride).store(&mut blocks);
            t.load_or(bytes, 7).store(&mut filled);
            t.load(bytes).store(copied);
        });
        let or = |at: usize, fill| bytes.get(at).map_or(fill, |&byte| byte);
        assert_eq!(
            blocks,
            std::array::from_fn(|i| or(i / len * stride + i % len, 0))
        );
        assert_eq!(filled, std::array::from_fn(|i| or(i, 7)));
        assert_eq!(copied, &bytes[..copied.len()]);
    });
}

#[test]
fn every_f16_widens_exactly() {
    for backend in backends() {
        let mut floats = vec![0.0; 1 << 16];
        launch!(backend, |w| {
            let t = w.warp32();
            for first in (0..1 << 16).step_by(32) {
                let bits = (t.lane_index::<u32>() + first) | 0xABCD_0000;
                Floats::from_f16(bits).store(&mut floats[first as usize..]);
            }
        });
        for (bits, actual) in (0..=u16::MAX).zip(floats) {
            let expected = half::f16::from_bits(bits).to_f32_const();
            let agrees =
                actual.to_bits() == expected.to_bits() || actual.is_nan() && expected.is_nan();
            assert!(agrees, "{backend}: {bits:#x} gives {actual}");
        }
    }
}

#[test]
fn operators_wrap_and_take_plain_numbers() {
    for_all(200, |case| {
        let rng = &mut case.rng();
        let [a, b] = [(); 2].map(|()| std::array::from_fn::<i16, 64, _>(|_| rng.i16(..)));
        let (k, mut actual) = (rng.i16(..), [0; 64]);
        launch!(case.backend, |w| {
            let t = w.warp32();
            let (a, b) = (t.load(&a), t.load(&b));
            let mut x = (a + b) * k - (-a ^ k) + (!b | 3) * (a & b);
            x += k;
            x *= b;
            x -= a >> 3;
            x <<= 1;
            x >>= b & 3;
            x.store(&mut actual);
        });
        let expected = std::array::from_fn(|i| {
            let [a, b, k] = [a[i], b[i], k].map(std::num::Wrapping);
            let three = std::num::Wrapping(3);
            let x = (a + b) * k - (-a ^ k) + (!b | three) * (a & b);
            ((((x + k) * b - (a >> 3)) << 1) >> (b.0 & 3) as usize).0
        });
        assert_eq!(actual, expected);
    });
}

#[test]
fn the_loops_take_any_length_on_32_threads() {
    for_all(200, |case| {
        let rng = &mut case.rng();
        let words = Vec::from_iter((0..rng.usize(0..100)).map(|_| rng.u32(..)));
        let mut counts = vec![0; words.len()];
        let (sum, most) = launch!(case.backend, |w| {
            let t = w.warp32();
            t.map(&words, &mut counts, |a| warp::popc(a ^ 1)).unwrap();
            let most = t.reduce(&words, t.splat(0), |most, a, live| most.max(!a & live));
            (t.map_sum(&words, |a| a | 1), most.unwrap().greatest())
        });
        assert!(words.iter().map(|a| (a ^ 1).count_ones()).eq(counts));
        assert_eq!(sum, Ok(words.iter().map(|&a| u64::from(a | 1)).sum()));
        assert_eq!(most, words.iter().map(|a| !a).max().unwrap_or(0));
    });
}

/// The suite gives every operand at run time. Constants take other paths through the compiler.
#[test]
fn constant_selectors_and_masks_give_the_same_as_any() {
    for_all(100, |case| {
        let rng = &mut case.rng();
        let words: [u32; 32] = std::array::from_fn(|_| rng.u32(..));
        let (mut permuted, mut least) = ([0; 32], [0; 32]);
        launch!(case.backend, |w| {
            let mut a = w.warp32().load(&words);
            warp::byte_perm(a.shuffle_up(3), a.shuffle_down(5), 0x2761).store(&mut permuted);
            for mask in [16, 8, 4, 2, 1] {
                a = a.min(a.shuffle_xor(mask));
            }
            a.store(&mut least);
        });
        let lane = |i: usize, other: usize| *words.get(other).unwrap_or(&words[i]);
        let expected =
            |i: usize| word::byte_perm(lane(i, i.wrapping_sub(3)), lane(i, i + 5), 0x2761);
        assert_eq!(permuted, std::array::from_fn(expected));
        assert_eq!(least, [*words.iter().min().unwrap(); 32]);
    });
}

#[test]
fn a_register_becomes_only_a_raw_value_of_its_size() {
    for backend in backends() {
        launch!(backend, |w| {
            let t = w.warp32();
            let raw: [u32; 32] = t.lane_index::<u32>().to_raw().unwrap();
            assert!(raw.into_iter().eq(0..32));
            assert_eq!(t.from_raw::<u32, _>(raw).unwrap().lane(33), 1);
            assert!(
                t.from_raw::<u32, _>([0u8; 64]).is_none() && t.splat(0u8).to_raw::<u64>().is_none()
            );
        });
    }
}
