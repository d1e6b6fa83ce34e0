//! Compresses the maps, whose text would be a sixth of the program. It also rebuilds the crate when a
//! file is added to `assets`, which the embedding macro cannot notice.

use std::{env, fs, io, path::PathBuf};

const ASSETS: &str = "../../assets";
const FAST: u8 = 1;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={ASSETS}");
    let (out, mut rows) =
        (PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")), Vec::new());
    for entry in fs::read_dir(format!("{ASSETS}/maps"))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.ends_with(".map") {
            fs::write(
                out.join(&*name),
                miniz_oxide::deflate::compress_to_vec(&fs::read(&path)?, FAST),
            )?;
            rows.push(format!("(\"maps/{name}\", include_bytes!(\"{name}\")),"));
        }
    }
    rows.sort();
    fs::write(out.join("maps.rs"), format!("&[{}]", rows.concat()))
}
