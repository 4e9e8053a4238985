//! The suite in this process.

use anyhow::Result;
use bytelane::Backend;
use bytelane_suite::wire;

use super::{Target, guest::Guest};
use crate::Options;

pub fn open(_: &Options) -> Result<Box<dyn Target>> {
    Ok(Guest::boxed(Backend::best().name(), exchange))
}

pub(super) fn exchange(vectors: &[u8], results: &mut Vec<u8>) -> Result<()> {
    bytelane_suite::run(wire::reader(vectors), |bytes| {
        results.extend_from_slice(bytes)
    })?;
    Ok(())
}
