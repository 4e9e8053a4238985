//! Calls CUDA's intrinsics by name. The PTX forms show that the core agrees with the instructions;
//! this shows that each of our names means what CUDA's does.

use anyhow::{Context, Result};
use bytelane_catalog::{CLASSIC_WORDS, DOT_WORDS, DPX_WORDS, INTEGER_WORDS, PREDICATE_WORDS, Word};
use bytelane_suite::Op;

use super::device::{Device, Module, dotted};
use super::forms::Generation;
use super::kernels;
use super::nvrtc::{Found, Nvrtc};
use crate::targets::calls;

/// A module with the kernels `each_NAME` and `sweep_NAME` for each intrinsic that it has.
pub struct ByName {
    pub module: Box<dyn Module>,
    pub names: Vec<&'static str>,
    /// Which compiler made it.
    pub compiler: String,
}

impl ByName {
    /// An NVRTC that claims to suit the card, but does not work, is an error.
    pub fn compile(device: &dyn Device) -> Result<Found<Self>> {
        let nvrtc = match Nvrtc::find(device.cuda_version(), device.sm())? {
            Ok(nvrtc) => nvrtc,
            Err(reason) => return Ok(Err(reason)),
        };
        let compiler = format!("NVRTC {}", dotted(nvrtc.version));
        let (names, source) = program(nvrtc.version, device.sm());
        let module = nvrtc
            .cubin(&source, device.sm())
            .and_then(|cubin| device.load(&cubin));
        Ok(Ok(Self {
            module: module.with_context(|| compiler.clone())?,
            names,
            compiler,
        }))
    }

    /// The name of the intrinsic for `op`, if the module has one.
    pub fn name_of(&self, op: Op) -> Option<&'static str> {
        let Op::Word(index, _) = op else {
            return None;
        };
        Some(bytelane_vectors::word(index).name).filter(|name| self.names.contains(name))
    }
}

/// The intrinsics that this version of NVRTC has for this card, and the source that calls them.
pub fn program(nvrtc_version: u32, sm: u32) -> (Vec<&'static str>, String) {
    let has_dot = sm >= Generation::PASCAL.sm;
    let has_dpx = nvrtc_version >= Generation::HOPPER.cuda_version;
    let dots = DOT_WORDS
        .iter()
        .filter(|word| has_dot || word.name == "byte_perm");
    let dpx = DPX_WORDS.iter().chain(PREDICATE_WORDS).filter(|_| has_dpx);
    // What follows the funnel shifts in this list exists only in PTX.
    let integers = INTEGER_WORDS.iter().take_while(|word| word.name != "prmt");
    let words: Vec<&Word> = CLASSIC_WORDS
        .iter()
        .chain(dots)
        .chain(dpx)
        .chain(integers)
        .collect();

    let mut names = Vec::new();
    let mut source = kernels::BY_NAME.to_owned();
    for (name, call) in words
        .iter()
        .filter_map(|word| Some((word.name, call(word)?)))
    {
        names.push(name);
        source += &format!("KERNELS({name}, {call})\n");
    }
    (names, source)
}

/// A statement that sets `d` and perhaps `e`, if CUDA has the function.
fn call(word: &Word) -> Option<String> {
    let name = match calls::overloaded_name(word) {
        None if word.name.starts_with("dp") => return None,
        name => name.unwrap_or(word.name),
    };
    Some(calls::statement(word, &format!("__{name}")))
}
