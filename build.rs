//! The stock config is built into the program, so a file added there must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=config");
    println!("cargo::rerun-if-changed=assets");
}
