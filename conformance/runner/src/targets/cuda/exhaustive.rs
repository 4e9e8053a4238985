//! Compares the card with the core over whole sweeps, by a checksum for each block of inputs, and
//! narrows a difference down to the first input that shows it.

use std::num::NonZero;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use bytelane_suite::{Vector, WordVector};

use super::device::Module;
use super::sweeps::Sweep;
use super::{Cuda, Route, kernels, mismatch};
use crate::report::{Failure, TargetReport};

const FAMILY: &str = "exhaustive";

/// The indices that a sweep covers, from `first` on.
#[derive(Clone, Copy)]
pub struct Extent {
    pub first: u32,
    pub launches: u32,
    /// The blocks in one launch, each of which is one thread's work.
    pub blocks: u32,
    /// The indices in a block.
    pub length: u32,
}

impl Extent {
    /// All 2^32 indices, in launches that are short enough for the watchdog of an old desktop card.
    pub const WHOLE: Self = Self {
        first: 0,
        launches: 32,
        blocks: 1 << 16,
        length: 1 << 11,
    };
}

/// The core's checksums for one launch, from every processor.
fn core_checksums(sweep: &Sweep, extent: Extent, first: u32) -> Vec<u64> {
    let mut sums = vec![0; extent.blocks as usize];
    let share = sums
        .len()
        .div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
    thread::scope(|scope| {
        for (first_block, sums) in (0..).step_by(share).zip(sums.chunks_mut(share)) {
            scope.spawn(move || {
                for (block, sum) in (first_block..).zip(sums) {
                    *sum = (sweep.core.checksum)(
                        sweep.inputs,
                        first + block * extent.length,
                        extent.length,
                    );
                }
            });
        }
    });
    sums
}

/// The first block in which a route differs from the core: the route, and the block's first index.
fn first_difference<'r>(
    sweep: &Sweep,
    routes: &'r [Route],
    extent: Extent,
) -> Result<Option<(&'r Route<'r>, u32)>> {
    for launch in 0..extent.launches {
        let first = extent.first + launch * extent.blocks * extent.length;
        let expected = core_checksums(sweep, extent, first);
        for route in routes {
            let header = sweep.inputs.header(first, extent.length);
            let actual = kernels::run_sweep(route.module, &route.kernel, header, extent.blocks)?;
            if let Some(block) = expected
                .iter()
                .zip(&actual)
                .position(|(ours, its)| ours != its)
            {
                return Ok(Some((route, first + block as u32 * extent.length)));
            }
        }
    }
    Ok(None)
}

/// Runs the block again, one input at a time on every route.
fn narrow(
    sweep: &Sweep,
    routes: &[Route],
    (first, length): (u32, u32),
    report: &mut TargetReport,
) -> Result<bool> {
    let operands: Vec<_> = (0..length)
        .map(|offset| sweep.inputs.operands(first + offset))
        .collect();
    let results = routes
        .iter()
        .map(|route| kernels::run_each(route.module, &route.kernel, &operands));
    let results = results.collect::<Result<Vec<_>>>()?;
    for (index, &operands) in operands.iter().enumerate() {
        let vector = core_vector(sweep, operands);
        let actuals = routes.iter().zip(&results);
        let mismatches: Vec<_> = actuals
            .filter_map(|(route, actual)| mismatch(&vector, route, actual[index]))
            .collect();
        if !mismatches.is_empty() {
            // The sweep stops here, so a route that has agreed so far has not passed.
            let paths = mismatches.iter().map(|&(path, _)| path);
            report.record(FAMILY, paths, &mismatches, || {
                Failure::new(&Vector::Word(vector), &mismatches)
            });
            return Ok(true);
        }
    }
    Ok(false)
}

/// A vector that expects what the core gives.
fn core_vector(sweep: &Sweep, operands: [u32; 3]) -> WordVector {
    WordVector {
        op: sweep.op,
        operands,
        expected: (sweep.core.eval)(operands).map(Some),
    }
}

impl Cuda {
    pub(super) fn sweep_all(
        &self,
        sweeps: &[Sweep],
        extent: Extent,
        report: &mut TargetReport,
    ) -> Result<()> {
        let start = Instant::now();
        for (number, sweep) in (1..).zip(sweeps) {
            let verdict = self
                .sweep(sweep, extent, report)
                .with_context(|| sweep.label.clone())?;
            let seconds = start.elapsed().as_secs();
            eprintln!(
                "exhaustive {number:>3}/{} {seconds:>4} s  {}: {verdict}",
                sweeps.len(),
                sweep.label
            );
        }
        Ok(())
    }

    fn sweep(
        &self,
        sweep: &Sweep,
        extent: Extent,
        report: &mut TargetReport,
    ) -> Result<&'static str> {
        if let Some(reason) = self.too_old_for(sweep.form.generation) {
            report.skip(FAMILY, &reason);
            return Ok("skipped");
        }
        let module: Box<dyn Module> = self
            .device
            .load(kernels::sweep_module(&sweep.form).as_bytes())?;
        let mut routes = vec![Route::ptx(&*module, 0, &sweep.form)];
        routes.extend(self.route_by_name(sweep.op));

        let Some((route, first)) = first_difference(sweep, &routes, extent)? else {
            report.record(
                FAMILY,
                routes.iter().map(|route| route.path),
                &[],
                || unreachable!(),
            );
            return Ok("ok");
        };
        if !narrow(sweep, &routes, (first, extent.length), report)? {
            let fault = anyhow!(
                "{} gave a wrong checksum for the {} inputs from here on, but the right result for each",
                route.call,
                extent.length
            );
            let vector = Vector::Word(core_vector(sweep, sweep.inputs.operands(first)));
            report.fail(FAMILY, || Failure::fault(&vector, &fault));
        }
        Ok("FAILED")
    }
}

#[cfg(test)]
mod tests {
    use super::super::sweeps::Inputs;
    use super::*;

    #[test]
    fn a_whole_sweep_has_every_index() {
        let Extent {
            first,
            launches,
            blocks,
            length,
        } = Extent::WHOLE;
        assert_eq!(
            (first, u64::from(launches * blocks) * u64::from(length)),
            (0, 1 << 32)
        );
    }

    /// The index can be recovered from either pair of halves, so 2^32 indices give 2^32 pairs.
    #[test]
    fn each_half_meets_every_pair() {
        for index in (0..=u32::MAX).step_by(65_521) {
            let [a, b, _] = Inputs::LANE_PAIRS.operands(index);
            assert_eq!(b << 16 | a & 0xFFFF, index);
            assert_eq!(a & 0xFFFF_0000 | (b >> 16 ^ 0x5A3C), index);
        }
    }
}
