//! The built-in vectors under wasm-bindgen-test: `cargo xtask test wasm-node wasm-chromium`.

#![cfg(target_arch = "wasm32")]

use bytelane_suite::{Op, Sign, Vector, WordVector, wire};
use wasm_bindgen_test::{console_log, wasm_bindgen_test};

#[wasm_bindgen_test]
fn every_built_in_vector_passes_on_the_back_ends_of_this_build() {
    let vectors = bytelane_vectors::built_in_stream();
    let report = bytelane_suite::run(wire::reader(&vectors), |_| {}).unwrap();
    console_log!("{report}");

    let batches = bytelane_vectors::built_in().flatten();
    let total: usize = batches.map(|batch| batch.unwrap().lines().len()).sum();
    assert_eq!((report.passed as usize, report.failed), (total, 0));
    assert_eq!(
        Some(report.backends[0].name()),
        option_env!("BYTELANE_WASM_BACKEND")
    );
}

#[wasm_bindgen_test]
fn a_wrong_vector_fails() {
    let vector = Vector::Word(WordVector {
        op: Op::Divide(Sign::Unsigned),
        operands: [100, 7, 0],
        expected: [Some(15), Some(2)],
    });
    let vectors = [wire::MAGIC, wire::frame(&vector, &mut [0; wire::MAX_FRAME])].concat();
    let report = bytelane_suite::run(wire::reader(&vectors), |_| {}).unwrap();
    assert_eq!((report.passed, report.failed), (0, 1));
}
