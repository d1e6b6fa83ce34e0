//! Remakes the files in `assets`. The same code gives the same bytes on every machine.
//!
//! With no argument it writes every file; with arguments, those whose names contain one of them.

mod encode;
mod hud;
mod lettering;
mod levels;
mod math;
mod modelling;
mod models;
mod noise;
mod recipe;
mod sprites;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use recipe::Recipe;
use std::{env, fs, path::PathBuf};

fn recipes() -> Vec<Recipe> {
    let all = [hud::recipes(), levels::recipes(), models::recipes(), sprites::recipes()];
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
    fn all_the_files_together_are_under_five_megabytes() {
        let recipes = recipes();
        let stored = recipes.iter().flat_map(Recipe::names).map(|name| assets_folder().join(name));
        let total: u64 = stored.map(|path| fs::metadata(path).unwrap().len()).sum();
        assert!(total < 5_000_000, "they take {total} bytes");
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
