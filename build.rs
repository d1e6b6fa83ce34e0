//! Lists every file under `assets`, so that `content` can embed them all.

use std::{env, fs, io, path::Path};

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if !entry.file_type()?.is_dir() {
            entries.push(format!("({name:?}, include_bytes!({:?})),\n", entry.path()));
        } else if name != "generator" {
            list(&entry.path(), &format!("{name}/"), entries)?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=assets");
    let mut entries = Vec::new();
    list(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("assets"), "", &mut entries)?;
    entries.sort();
    let table = format!("&[\n{}]", entries.concat());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), table)?)
}
