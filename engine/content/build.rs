//! Packs and lists every file under `assets`, so that `content` can embed them all.

use std::path::Path;
use std::{env, fs, io};

/// Folders of `assets` that hold programs.
const TOOLS: [&str; 2] = ["generator", "packer"];

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if !entry.file_type()?.is_dir() {
            names.push(name);
        } else if !TOOLS.contains(&name.as_str()) {
            list(&entry.path(), &format!("{name}/"), names)?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../../assets");
    let assets = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../assets");
    let mut names = Vec::new();
    list(&assets, "", &mut names)?;
    names.sort();

    let (mut packed, mut index) = (Vec::new(), String::new());
    for name in names {
        let start = packed.len();
        packed.extend(asset_packer::pack(&name, &fs::read(assets.join(&name))?));
        index += &format!("({name:?}, {start}..{}),\n", packed.len());
    }
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("packed"), packed)?;
    Ok(fs::write(Path::new(&out).join("index.rs"), format!("&[\n{index}]"))?)
}
