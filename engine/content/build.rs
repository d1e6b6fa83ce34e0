//! Rebuilds the crate when a file is added to `assets`, which the embedding macro cannot notice.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
}
