//! Multiplies two matrices of signed bytes with `__dp4a`, as a quantised network's layer does.

mod kernel;
mod plain;

use bytelane::{Backend, launch};

fn main() {
    let (rows, columns, depth) = (12, 96, 50);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut words = |len: usize| Vec::from_iter((0..len).map(|_| rng.u32(..)));
    let (a, b) = (words(rows * depth), words(depth * columns));
    let mut expected = vec![0; rows * columns];
    plain::multiply(&a, &b, columns, &mut expected);
    for backend in Backend::available() {
        let (mut ported, mut tuned) = (vec![0; rows * columns], vec![0; rows * columns]);
        launch!(backend, |w| kernel::port(w, &a, &b, columns, &mut ported));
        launch!(backend, |w| kernel::tuned(w, &a, &b, columns, &mut tuned));
        assert!(ported == expected && tuned == expected, "{backend}");
        println!("{backend}: the first row starts {:?}", &ported[..4]);
    }
}

#[test]
fn every_back_end_agrees_with_the_plain_loop() {
    main();
}
