//! Remakes the files in `assets`. The same code gives the same bytes on every machine.
//!
//! With no argument it writes every file; with arguments, those whose names contain one of them.

mod encode;
mod hud;
mod lettering;
mod levels;
mod logo;
mod math;
mod modelling;
mod models;
mod music;
mod noise;
mod recipe;
mod sounds;
mod sprites;
mod terrain;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use recipe::Recipe;
use std::{env, fs, path::PathBuf};

fn recipes() -> Vec<Recipe> {
    let all = [
        hud::recipes(),
        levels::recipes(),
        logo::recipes(),
        models::recipes(),
        music::recipes(),
        sounds::recipes(),
        sprites::recipes(),
        terrain::recipes(),
    ];
    all.into_iter().flatten().collect()
}

fn assets_folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn main() -> Result<()> {
    let wanted: Vec<String> = env::args().skip(1).collect();
    let mut recipes = recipes();
    recipes.retain(|recipe| {
        wanted.is_empty()
            || wanted.iter().any(|word| recipe.names().any(|name| name.contains(word)))
    });
    ensure!(!recipes.is_empty(), "no asset's name contains any of {wanted:?}; try `factory`");

    recipes.par_iter().flat_map_iter(Recipe::files).try_for_each(|(name, bytes)| {
        let path = assets_folder().join(name);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, &bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
        println!("{:>7} {name}", bytes.len());
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn art_and_sound_keep_to_their_sizes() {
        let recipes = recipes();
        let size_under = |folder: &str| -> u64 {
            let names = recipes.iter().flat_map(Recipe::names).filter(|n| n.starts_with(folder));
            names.map(|name| fs::metadata(assets_folder().join(name)).unwrap().len()).sum()
        };
        let (effects, music) = (size_under("sounds/"), size_under("music/"));
        let art = size_under("") - effects - music;
        assert!(art < 20_000_000, "the art takes {art} bytes");
        assert!(effects < 2_000_000, "the effects take {effects} bytes");
        assert!(effects + music < 3_500_000, "effects take {effects} bytes, and music {music}");
    }

    #[test]
    fn the_stored_files_are_what_the_generator_makes() {
        let recipes = recipes();
        let stale: Vec<&str> = recipes
            .par_iter()
            .flat_map_iter(Recipe::files)
            .filter(|(name, bytes)| {
                fs::read(assets_folder().join(name)).ok().as_ref() != Some(bytes)
            })
            .map(|(name, _)| name)
            .collect();
        assert!(stale.is_empty(), "run `cargo run --release -p asset-generator`: {stale:?}");
    }
}
