fn main() {
    println!("cargo::rerun-if-env-changed=RENAMED_LIBGCC");
    if let Ok(archive) = std::env::var("RENAMED_LIBGCC") {
        println!("cargo::rustc-link-arg={archive}");
    }
}
