//! Checks bytelane on every pair of 16-bit lane values and every divisor. `cargo xtask prove` runs
//! it, and `docs/conformance.md` says why the dividends that it picks are enough.

mod divisors;
mod halves;

use std::io::IsTerminal;
use std::time::Instant;

use anyhow::{Context, Result};
use bytelane::Backend;
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

#[derive(Clone, Copy, Parser)]
enum Part {
    Halves,
    Divisors,
}

/// Checks that `check` holds for each of `0..count`, on all cores.
fn sweep(title: &str, count: u32, check: impl Fn(u32) -> Result<()> + Sync) -> Result<()> {
    let start = Instant::now();
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(count.into())
        .with_style(style)
        .with_message(title.to_owned());
    let step = |index| {
        check(index)?;
        bar.inc(1);
        // A log gets no bar, so there a long sweep prints its tenths.
        if !std::io::stderr().is_terminal()
            && start.elapsed().as_secs() > 20
            && bar.position().is_multiple_of(u64::from(count / 10))
        {
            eprintln!(
                "{title}: {}%",
                (100 * bar.position()).div_ceil(count.into()).min(100)
            );
        }
        anyhow::Ok(())
    };
    (0..count)
        .into_par_iter()
        .try_for_each(step)
        .context(title.to_owned())?;
    bar.finish_and_clear();
    println!("{title}: ok in {:.0?}", start.elapsed());
    Ok(())
}

fn main() -> Result<()> {
    let backends: Vec<Backend> = Backend::available().collect();
    println!("back ends: {backends:?}");
    match Part::parse() {
        Part::Halves => halves::families().iter().try_for_each(|family| {
            sweep(&family.title(), halves::BLOCKS, |block| {
                family.check(block, &backends)
            })
        }),
        Part::Divisors => sweep("every divisor", divisors::BLOCKS, |block| {
            divisors::check(block, &backends)
        }),
    }
}
