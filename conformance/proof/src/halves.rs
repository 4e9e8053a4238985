//! All 2^32 pairs of 16-bit values, through the slice kernels and both lanes of the word functions.
//!
//! The reference is by far the slowest part, so what shares its answers is checked together.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use bytelane::{Backend, Error, word};
use bytelane_reference::{Lane, lanes as reference};
use bytemuck::{cast_slice, cast_slice_mut};

const VALUES: usize = 1 << 16;
/// A row takes two values of `a`, one the other's complement, against every `b`.
const BLOCK_ROWS: u32 = 32;
pub const BLOCKS: u32 = (1 << 15) / BLOCK_ROWS;
/// How far the upper lane's `b` is ahead of the lower's, so that the two carry at different times.
const AHEAD: usize = 0x5555;

/// Every value in order, and the first ones again.
static EVERY_B: LazyLock<Vec<u16>> =
    LazyLock::new(|| (0..VALUES + AHEAD).map(|b| b as u16).collect());

/// Writes the result for `a` and each `b`.
type Row = fn(u16, &mut [u16]);
type Kernel = fn(Backend, u16, &[u16], &mut [u16]) -> Result<(), Error>;
/// Whether a word function is right for `a`'s two lanes, given each lane's row of results.
type Word = fn([u16; 2], [&[u16]; 2]) -> bool;

pub struct Family {
    name: &'static str,
    lane: &'static str,
    expected: Row,
    kernel: Option<Kernel>,
    words: Vec<(&'static str, Word)>,
}

#[inline(always)]
fn row(lane: Lane, function: impl Fn(Lane, i64, i64) -> i64, a: u16, results: &mut [u16]) {
    let number = |bits: u16| {
        if lane.signed {
            i64::from(bits.cast_signed())
        } else {
            i64::from(bits)
        }
    };
    for (b, result) in (0..=u32::from(u16::MAX)).zip(results) {
        *result = function(lane, number(a), number(b as u16)) as u16;
    }
}

#[inline(always)]
fn word_is_right(
    function: impl Fn(u32, u32) -> u32,
    join: impl Fn(u16, u16) -> u32,
    a: [u16; 2],
    [low, high]: [&[u16]; 2],
) -> bool {
    let lanes = EVERY_B
        .iter()
        .zip(&EVERY_B[AHEAD..])
        .zip(low.iter().zip(&high[AHEAD..]));
    let wrong_bits = |((&b_low, &b_high), (&low, &high))| {
        function(pack(a[0], a[1]), pack(b_low, b_high)) ^ join(low, high)
    };
    lanes.map(wrong_bits).fold(0, |all, bits| all | bits) == 0
}

fn pack(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

fn sum(low: u16, high: u16) -> u32 {
    u32::from(low) + u32::from(high)
}

fn flags((_, [low, high]): (u32, [bool; 2])) -> u32 {
    pack(low.into(), high.into())
}

pub fn families() -> Vec<Family> {
    macro_rules! word {
        ($name:ident) => {
            word!($name, word::$name, pack)
        };
        ($name:ident.sum) => {
            word!($name, word::$name, sum)
        };
        ($name:ident.value) => {
            word!($name, |a, b| word::$name(a, b).0, pack)
        };
        ($name:ident.flags) => {
            word!($name, |a, b| flags(word::$name(a, b)), pack)
        };
        ($name:ident, $function:expr, $join:ident) => {
            (
                stringify!($name),
                (|a, rows| word_is_right($function, $join, a, rows)) as Word,
            )
        };
    }
    macro_rules! family {
        ($name:ident, $type:ty, $lane:ident) => {
            Family {
                name: stringify!($name),
                lane: stringify!($type),
                expected: |a, results| row(Lane::$lane, reference::$name, a, results),
                kernel: Some(|backend, a, b, out| {
                    backend.$name::<$type>(a as $type, cast_slice(b), cast_slice_mut(out))
                }),
                words: Vec::new(),
            }
        };
    }
    let mut families = Vec::new();
    macro_rules! rows {
        ($($name:ident $operands:tt -> $output:ident: $description:literal,)*) => { $(rows!($name $operands);)* };
        ($name:ident(a)) => {};
        ($name:ident(a, b)) => { families.extend([family!($name, u16, U16), family!($name, i16, I16)]) };
    }
    bytelane_catalog::lane_operations!(rows);
    macro_rules! words {
        ($($name:ident: $([$($word:ident $(.$form:ident)?),*])+;)*) => {$(
            let both = families.iter_mut().filter(|family| family.name == stringify!($name));
            for (family, words) in both.zip([$(vec![$(word!($word $(.$form)?)),*]),+]) {
                family.words = words;
            }
        )*};
    }
    words! {
        wrapping_add: [vadd2] [];
        wrapping_sub: [vsub2] [];
        saturating_add: [vaddus2] [vaddss2];
        saturating_sub: [vsubus2] [vsubss2];
        average_floor: [vhaddu2, vavg2] [];
        average_round: [vavgu2, vavrg2] [vavgs2];
        min: [vminu2, vmin2, vibmin_u16x2.value] [vmins2, vibmin_s16x2.value];
        max: [vmaxu2, vmax2, vibmax_u16x2.value] [vmaxs2, vibmax_s16x2.value];
        abs_diff: [vabsdiffu2, vabsdiff2, vsadu2.sum] [vabsdiffs2, vsads2.sum];
        cmp_eq: [vcmpeq2] [];
        cmp_ne: [vcmpne2] [];
        cmp_gt: [vcmpgtu2, vcmpgt2] [vcmpgts2];
        cmp_ge: [vcmpgeu2, vcmpge2] [vcmpges2];
        cmp_lt: [vcmpltu2, vcmplt2] [vcmplts2];
        cmp_le: [vcmpleu2, vcmple2] [vcmples2];
        set_eq: [vseteq2] [];
        set_ne: [vsetne2] [];
        set_gt: [vsetgtu2, vsetgt2] [vsetgts2];
        set_ge: [vsetgeu2, vsetge2, vibmax_u16x2.flags] [vsetges2, vibmax_s16x2.flags];
        set_lt: [vsetltu2, vsetlt2] [vsetlts2];
        set_le: [vsetleu2, vsetle2, vibmin_u16x2.flags] [vsetles2, vibmin_s16x2.flags];
    };
    let relu = |name, expected, word| Family {
        name,
        lane: "i16",
        expected,
        kernel: None,
        words: vec![word],
    };
    families.push(relu(
        "max, at least 0",
        |a, results| row(Lane::I16, |_, a, b| a.max(b).max(0), a, results),
        word!(vimax_s16x2_relu),
    ));
    families.push(relu(
        "min, at least 0",
        |a, results| row(Lane::I16, |_, a, b| a.min(b).max(0), a, results),
        word!(vimin_s16x2_relu),
    ));
    families
}

impl Family {
    pub fn title(&self) -> String {
        let words: String = self
            .words
            .iter()
            .map(|(name, _)| format!(", {name}"))
            .collect();
        format!("{} {}{words}", self.name, self.lane)
    }

    pub fn check(&self, block: u32, backends: &[Backend]) -> Result<()> {
        let mut buffers = [(); 3].map(|()| vec![0; VALUES + AHEAD]);
        let mut rows = (0..BLOCK_ROWS).map(|row| (block * BLOCK_ROWS + row) as u16);
        rows.try_for_each(|a| self.check_row([a, !a], &mut buffers, backends))
    }

    fn check_row(
        &self,
        a: [u16; 2],
        [out, expected @ ..]: &mut [Vec<u16>; 3],
        backends: &[Backend],
    ) -> Result<()> {
        for (a, results) in a.into_iter().zip(&mut *expected) {
            (self.expected)(a, &mut results[..VALUES]);
            results.copy_within(..AHEAD, VALUES);
        }
        for (name, is_right) in &self.words {
            for [low, high] in [[0, 1], [1, 0]] {
                ensure!(
                    is_right([a[low], a[high]], [&expected[low], &expected[high]]),
                    "{name} is wrong for a = {:#010x}",
                    pack(a[low], a[high])
                );
            }
        }
        let Some(kernel) = self.kernel else {
            return Ok(());
        };
        let (every_b, out) = (&EVERY_B[..VALUES], &mut out[..VALUES]);
        for (a, expected) in a.into_iter().zip(&*expected) {
            let expected = &expected[..VALUES];
            for &backend in backends {
                // A kernel that wrote nothing must not pass on what the last one left.
                out.fill(!expected[0]);
                kernel(backend, a, every_b, out)?;
                if out != expected {
                    let b = out
                        .iter()
                        .zip(expected)
                        .take_while(|(found, expected)| found == expected)
                        .count();
                    bail!(
                        "{backend} gives {:#06x} for {a:#06x} and {b:#06x}, not {:#06x}",
                        out[b],
                        expected[b]
                    );
                }
                if self.name == "abs_diff" {
                    let total = if self.lane == "i16" {
                        backend.sum_abs_diff(cast_slice::<_, i16>(every_b), a.cast_signed())
                    } else {
                        backend.sum_abs_diff(every_b, a)
                    };
                    ensure!(
                        total? == expected.iter().map(|&distance| u64::from(distance)).sum(),
                        "{backend} sums the distances to {a:#06x} wrongly"
                    );
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_two_operand_function_on_halves_is_covered() {
        let families = families();
        let covered = |name| {
            families
                .iter()
                .any(|family| family.name == name || family.words.iter().any(|word| word.0 == name))
        };
        let on_halves =
            |name: &str| name.contains("16x2") || name.ends_with('2') && !name.ends_with("32");
        let words = bytelane_catalog::words()
            .filter(|word| on_halves(word.name))
            .map(|word| (word.name, word.operands));
        let lanes = bytelane_catalog::LANE_OPERATIONS
            .iter()
            .map(|lanes| (lanes.name, lanes.operands));
        let missing = words
            .chain(lanes)
            .filter(|&(name, operands)| operands.len() == 2 && !covered(name));
        assert_eq!(Vec::from_iter(missing), []);
    }

    #[test]
    fn a_sample_passes_and_a_wrong_answer_does_not() {
        let mut families = families();
        for family in &families {
            family.check(0x123, &[Backend::best()]).unwrap();
        }
        families[0].expected = families[2].expected;
        let error = |family: &Family| {
            family
                .check(0, &[Backend::PORTABLE])
                .unwrap_err()
                .to_string()
        };
        assert_eq!(error(&families[0]), "vadd2 is wrong for a = 0xffff0000");
        families[0].words.clear();
        assert_eq!(
            error(&families[0]),
            "portable gives 0x0001 for 0x0000 and 0x0001, not 0xffff"
        );
    }
}
