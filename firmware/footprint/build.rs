fn main() {
    // The workspace links with `link.x`, which for this program is the bare one beside this file.
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=link.x");
    println!("cargo::rerun-if-env-changed=FOOTPRINT_CALL");
    if let Ok(call) = std::env::var("FOOTPRINT_CALL") {
        println!("cargo::rustc-link-arg=--entry={call}");
    }
}
