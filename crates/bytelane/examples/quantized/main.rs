//! The dot products of ggml's q6_K, iq4_nl and q4_0 weights with 8-bit activations, which are most of
//! the time that a language model takes.

mod kernel;
mod plain;

use bytelane::{Backend, launch};

fn main() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let (nibbles, sixes) = (plain::random(rng, 64, 0), plain::random(rng, 8, 208));
    let y = plain::random(rng, 64, 0);
    let eights = y.as_chunks().0;
    let (q6_k, iq4_nl) = (plain::q6_k(&sixes, eights), plain::iq4_nl(&nibbles, &y));
    let expected = [q6_k, iq4_nl, q6_k, iq4_nl, plain::q4_0(&nibbles, &y)];
    let mut first_ports = None;
    for backend in Backend::available() {
        let found = [
            launch!(backend, |w| kernel::q6_k_port(w, &sixes, eights)),
            launch!(backend, |w| kernel::iq4_nl_port(w, &nibbles, &y)),
            launch!(backend, |w| kernel::q6_k_tuned(w, &sixes, eights)),
            launch!(backend, |w| kernel::iq4_nl_tuned(w, &nibbles, &y)),
            launch!(backend, |w| kernel::q4_0_tuned(w, &nibbles, &y)),
        ];
        println!("{backend}: {found:?}");
        // The floats are added in another order than the plain loop's.
        for (found, expected) in found.iter().zip(expected) {
            assert!(
                (found / expected - 1.0).abs() < 1e-4,
                "{backend}: {expected}"
            );
        }
        // With 32 threads that order is the same on every back end.
        let ports = [found[0], found[1]];
        assert_eq!(*first_ports.get_or_insert(ports), ports, "{backend}");
    }
}

#[test]
fn every_back_end_agrees_with_the_plain_loop() {
    main();
}
