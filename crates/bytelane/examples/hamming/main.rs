//! Finds the nearest of many 256-bit descriptors by Hamming distance, as feature matchers do.

mod kernel;
mod plain;

use bytelane::{Backend, launch};

use plain::{INDEX_BITS, WORDS};

fn main() {
    const COUNT: usize = 10_001;
    let mut rng = fastrand::Rng::with_seed(1);
    let words = Vec::from_iter((0..WORDS * COUNT).map(|_| rng.u32(..)));
    for planted in [0, 4321, COUNT - 1] {
        let query = std::array::from_fn(|k| words[k * COUNT + planted] ^ 0x8001);
        let key = plain::nearest(&words, &query);
        let (distance, index) = (key >> INDEX_BITS, key as usize % (1 << INDEX_BITS));
        assert_eq!((distance, index), (16, planted));
        for backend in Backend::available() {
            assert_eq!(launch!(backend, |w| kernel::port(w, &words, &query)), key);
            assert_eq!(launch!(backend, |w| kernel::tuned(w, &words, &query)), key);
        }
        println!("descriptor {index} is nearest, {distance} bits away, on every back end");
    }
}

#[test]
fn every_back_end_agrees_with_the_plain_loop() {
    main();
}
