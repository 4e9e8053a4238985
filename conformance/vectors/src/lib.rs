//! The checked-in vectors, and the reader that turns any vector file into what a target runs.

mod batch;
mod names;
pub mod ptx_names;
mod quote;
mod read;
pub mod shapes;

use bytelane_suite::wire;

pub use batch::Batch;
pub use names::{Family, Named, Operation, all_named, kernels, name, resolve, word};
pub use quote::{printable, quoted};
pub use read::{Reader, parse_word};

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../", $name)))),*]
    };
}

/// The name and text of each checked-in file.
pub const BUILT_IN: &[(&str, &str)] = files![
    "simd.csv",
    "dpx.csv",
    "dot.csv",
    "integer.csv",
    "ptx.csv",
    "lanes.csv",
    "drawn.csv",
    "division.csv",
    "division64.csv",
    "mask.csv",
    "steps.csv",
    "paint.csv"
];

/// A reader for each checked-in file.
pub fn built_in() -> impl Iterator<Item = Reader> {
    let open = |(name, text): &(&str, &'static str)| Reader::new(name, text.as_bytes());
    BUILT_IN
        .iter()
        .map(move |file| open(file).expect("checked by the tests"))
}

/// Every checked-in vector as one stream for `bytelane_suite::run`.
pub fn built_in_stream() -> Vec<u8> {
    let mut stream = wire::MAGIC.to_vec();
    for batch in built_in().flatten() {
        stream.extend(batch.expect("checked by the tests").frames());
    }
    stream
}
