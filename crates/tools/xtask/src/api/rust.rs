//! The public declarations of the Rust crate, as `public-api` lists them.

use std::path::Path;

use anyhow::Result;
use regex::Regex;

use super::{Api, rustdoc};

/// These start a line that holds only for some targets.
const WITH_DSP: &str = "[with DSP] ";
const WITHOUT_DSP: &str = "[without DSP] ";

pub fn api(package: &Path, target_dir: &Path) -> Result<Api> {
    let list = |target: &str| declarations(&rustdoc::json(package, target, target_dir)?);
    let (plain, dsp) = (list(rustdoc::PLAIN_TARGET)?, list(rustdoc::DSP_TARGET)?);
    let mut api = &plain & &dsp;
    api.extend(
        plain
            .difference(&dsp)
            .map(|line| format!("{WITHOUT_DSP}{line}")),
    );
    api.extend(
        dsp.difference(&plain)
            .map(|line| format!("{WITH_DSP}{line}")),
    );
    Ok(api)
}

fn declarations(json: &Path) -> Result<Api> {
    let items = public_api::Builder::from_rustdoc_json(json)
        .omit_blanket_impls(true)
        .build()?;
    // Lacking a trait is no promise, and programs cannot name the unstable ones.
    let unpromised =
        Regex::new(r"^impl(<.*>)? (!|core::marker::(Freeze|UnsafeUnpin|StructuralPartialEq) )")?;
    let declared_type =
        Regex::new(r"^(#\[.*\] )?pub (unsafe )?(struct|enum|union|trait|type|use|const) [\w:]+")?;
    let modules = Regex::new(r"\b(\w+::)(?:[a-z_0-9]+::)+([A-Z])")?;
    let lines = items.items().map(ToString::to_string);
    // A type keeps its public path where it is declared. Elsewhere its modules may be private ones.
    let without_modules = |line: String| {
        let (head, rest) = line.split_at(declared_type.find(&line).map_or(0, |head| head.end()));
        format!("{head}{}", modules.replace_all(rest, "$1$2"))
    };
    Ok(lines
        .filter(|line| !unpromised.is_match(line))
        .map(without_modules)
        .collect())
}
