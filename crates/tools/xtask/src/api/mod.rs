//! Snapshots of the public declarations, so that a change to them shows in review. The npm package's
//! tests compare its own.

mod c;
mod rust;
mod rustdoc;

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use bytelane_setup::{root, run, target_dir};

use crate::c_lib::header;

/// One declaration to a line.
type Api = BTreeSet<String>;

/// Each snapshot's file, and what it should hold.
fn current() -> Result<[(&'static str, String); 2]> {
    let rust = rust::api(&root().join("crates/bytelane"), &target_dir().join("api"))?;
    let c = c::api(&fs::read_to_string(header::path())?)?;
    let text = |api: Api| String::from_iter(api.into_iter().map(|line| line + "\n"));
    Ok([
        ("crates/bytelane/api.txt", text(rust)),
        ("crates/bytelane-c/api.txt", text(c)),
    ])
}

pub fn check() -> Result<()> {
    for (snapshot, text) in current()? {
        let now = target_dir().join("api/now.txt");
        fs::write(&now, &text)?;
        let mut diff = Command::new("git");
        diff.args(["--no-pager", "diff", "--no-index", "--unified=0", snapshot]);
        run(diff.arg(now).current_dir(root())).with_context(|| {
            format!("if that change is meant, `cargo xtask api` records it in {snapshot}")
        })?;
        println!("{snapshot}: {} declarations", text.lines().count());
    }
    Ok(())
}

/// Records all three snapshots.
pub fn rewrite() -> Result<()> {
    for (snapshot, text) in current()? {
        fs::write(root().join(snapshot), text)?;
    }
    crate::web::record_api()
}
