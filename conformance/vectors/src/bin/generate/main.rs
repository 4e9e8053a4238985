//! Writes the checked-in vectors. Every expected value comes from `bytelane_reference`, but for
//! the detector's, which are the truth of each film.

mod detector;
mod division64;
mod images;
mod operands;
mod paint;
mod steps;
mod words;

use std::path::Path;
use std::{fs, io};

use bytelane_vectors::Family;

/// In the order of `bytelane_vectors::BUILT_IN`.
fn files() -> [(&'static str, String); 12] {
    [
        ("simd.csv", words::functions(Family::Simd)),
        ("dpx.csv", words::functions(Family::Dpx)),
        ("dot.csv", words::functions(Family::Dot)),
        ("integer.csv", words::integers()),
        ("ptx.csv", words::video()),
        ("lanes.csv", words::kernels()),
        ("drawn.csv", words::drawn()),
        ("division.csv", words::division()),
        ("division64.csv", division64::all()),
        ("mask.csv", images::all()),
        ("steps.csv", steps::all() + &detector::rows()),
        ("paint.csv", paint::all()),
    ]
}

fn main() -> io::Result<()> {
    for (name, text) in files() {
        println!("{name}: {} vectors", text.lines().count() - 1);
        fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(name), text)?;
    }
    Ok(())
}

/// SplitMix64. A library's generator may change its sequence, and every file with it.
struct Random(u64);

impl Random {
    /// Each operation has its own sequence, so that adding one leaves the others' rows alone.
    fn for_name(name: &str) -> Self {
        Self(name.bytes().fold(0, |hash: u64, byte| {
            hash.wrapping_mul(131).wrapping_add(byte.into())
        }))
    }

    fn word(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB) >> 32) as u32
    }

    fn below(&mut self, limit: usize) -> usize {
        self.word() as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use bytelane_suite::Op;
    use bytelane_vectors::{BUILT_IN, Operation, all_named, built_in};

    #[test]
    fn the_checked_in_files_are_fresh() {
        assert_eq!(super::files().len(), BUILT_IN.len());
        for ((name, fresh), checked_in) in super::files().iter().zip(BUILT_IN) {
            assert!(
                *name == checked_in.0 && fresh.lines().eq(checked_in.1.lines()),
                "{name} is stale: run `cargo xtask generate`"
            );
        }
    }

    #[test]
    fn every_operation_has_vectors() {
        let mut covered = HashSet::new();
        for batch in built_in().flatten() {
            for operation in batch
                .unwrap()
                .vectors()
                .map(|vector| Operation::from(&vector))
            {
                covered.insert(operation);
                if let Operation::Word(Op::Word(_, Some(kernel))) = operation {
                    covered.insert(Operation::Word(Op::Lanes(kernel)));
                }
            }
        }
        let missing: Vec<_> = all_named()
            .filter(|it| !covered.contains(&it.operation))
            .collect();
        assert!(missing.is_empty(), "no vectors for {missing:?}");

        let is_unmasked_video = |it: &&Operation| matches!(it, Operation::Word(Op::Video(video)) if video.to_string().ends_with(" d, a, b, c"));
        // Two widths of: six operations, eight typings and three endings; six relations, four
        // typings and two endings.
        assert_eq!(
            covered.iter().filter(is_unmasked_video).count(),
            2 * (6 * 8 * 3 + 6 * 4 * 2)
        );
    }
}
