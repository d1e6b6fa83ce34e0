//! Takes a map from its file, or from the cache, to all that the game needs of it.

use crate::classes::Game;
use crate::compile::{compile, texture_name};
use crate::compiled::Map;
use crate::lighting::Lighting;
use crate::textures::Textures;
use crate::{cache, shipped, source, units};
use anyhow::{Context, Result, ensure};
use content::Assets;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

const MAX_TEXTURES: usize = 4096;

#[derive(Clone, Debug)]
pub enum Origin {
    File(PathBuf),
    /// A path inside `assets`.
    BuiltIn(&'static str),
}

#[derive(Clone, Debug)]
pub struct Loader {
    pub origin: Origin,
    pub game: &'static Game,
    pub assets: Assets,
    /// The folder for compiled maps.
    pub cache: Option<PathBuf>,
}

/// Clones share their contents.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub map: Arc<Map>,
    pub textures: Arc<Textures>,
    /// None until it is baked.
    pub lighting: Option<Arc<Lighting>>,
    /// The map's own, and where the trail to any leak is.
    pub warnings: Vec<String>,
    /// A hash of all that it was made from.
    key: u64,
}

impl Loader {
    /// It has its lighting only if that was shipped or cached.
    pub fn open(&self) -> Result<Loaded> {
        self.shipped()
            .unwrap_or_else(|| self.read())
            .with_context(|| format!("cannot use {}", self.path().display()))
    }

    /// Opens and bakes it, with a progress bar if there is a terminal.
    pub fn load(&self) -> Result<Loaded> {
        const STEPS: f32 = 1000.0;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?;
        let bar = ProgressBar::new(STEPS as u64).with_style(style).with_message("Compiling");
        bar.tick();
        let loaded = self.open().map(|loaded| {
            bar.set_message("Lighting ");
            self.bake(loaded, &|share| {
                bar.set_position((share * STEPS) as u64);
                true
            })
        });
        bar.finish_and_clear();
        loaded
    }

    /// Gives it lighting if it has none, and caches it. `progress` is as for [`Lighting::bake`].
    pub(crate) fn bake(
        &self,
        mut loaded: Loaded,
        progress: &(dyn Fn(f32) -> bool + Sync),
    ) -> Loaded {
        if loaded.lighting.is_none()
            && let Some(lighting) = Lighting::bake(&loaded.map, progress)
        {
            let lighting = loaded.lighting.insert(lighting.into());
            if let Some(path) = self.cached("bin")
                && let Err(error) = cache::write(&path, loaded.key, (&loaded.map, lighting))
            {
                loaded
                    .warnings
                    .push(format!("cannot keep the compiled map in {}: {error:#}", path.display()));
            }
        }
        loaded
    }

    /// It changes whenever the file is saved.
    pub fn stamp(&self) -> Option<(SystemTime, u64)> {
        let file = self.file()?.metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    }

    /// That of its file, without the ending.
    pub fn name(&self) -> String {
        files::text::printable(&self.path().file_stem().unwrap_or_default().to_string_lossy())
    }

    /// None for a map that is the player's, or that ships only as text.
    fn shipped(&self) -> Option<Result<Loaded>> {
        let (Origin::BuiltIn(name), None) = (&self.origin, self.file()) else { return None };
        let bytes = self.assets.built_in().bytes(&shipped::path_of(name)).ok()?;
        Some(shipped::decode(&bytes).map(|(names, map, lighting)| Loaded {
            textures: Textures::of_shipped(names).into(),
            warnings: map.warnings.clone(),
            map: map.into(),
            lighting: Some(lighting.into()),
            key: 0,
        }))
    }

    fn read(&self) -> Result<Loaded> {
        let bytes = match &self.origin {
            Origin::File(path) => files::disk::read_within(path, source::MAX_BYTES)?.into(),
            Origin::BuiltIn(name) => self.assets.bytes(name)?,
        };
        let entities = source::parse(&bytes)?;
        let faces = entities.iter().flat_map(|it| &it.brushes).flat_map(|it| &it.faces);
        let names = BTreeSet::from_iter(faces.map(texture_name));
        ensure!(names.len() <= MAX_TEXTURES, "it has over {MAX_TEXTURES} textures; use fewer");
        let file = self.file().and_then(|path| std::path::absolute(path).ok());
        let textures = Textures::find(
            Vec::from_iter(names),
            file.as_deref().and_then(Path::parent),
            &self.assets,
        );
        let colors = textures
            .0
            .iter()
            .map(|it| (it.mean_color.to_array().map(f32::to_bits), it.is_missing(), &it.fault));
        let key = cache::hash((cache::program(), &bytes, Vec::from_iter(colors)));
        let (map, lighting) = match self.cached("bin").and_then(|path| cache::read(&path, key)) {
            Some((map, lighting)) => (map, Some(lighting.into())),
            None => (compile(&entities, &textures, self.game)?, None),
        };
        let warnings = map.warnings.iter().cloned().chain(self.write_trail(&map)).collect();
        Ok(Loaded { map: map.into(), textures: textures.into(), lighting, warnings, key })
    }

    /// Writes the way to a leak as a point file, and says where.
    fn write_trail(&self, map: &Map) -> Option<String> {
        let path = self.cached("pts").filter(|_| !map.leak.is_empty())?;
        let points = map.leak.iter().rev().map(|&point| units::point_to_map(point));
        let text: String = points.map(|it| format!("{} {} {}\n", it.x, it.y, it.z)).collect();
        let _lock = files::disk::lock_folder_of(&path).ok()?;
        files::disk::replace(&path, text.as_bytes()).ok()?;
        Some(format!(
            "to follow the trail to the leak, open {} with File > Load Point File",
            path.display()
        ))
    }

    fn file(&self) -> Option<PathBuf> {
        match &self.origin {
            Origin::File(path) => Some(path.clone()),
            Origin::BuiltIn(name) => self.assets.replacement(name),
        }
    }

    fn path(&self) -> &Path {
        match &self.origin {
            Origin::File(path) => path,
            Origin::BuiltIn(name) => Path::new(name),
        }
    }

    /// Each map has one entry, so the cache does not grow as it is edited.
    fn cached(&self, ending: &str) -> Option<PathBuf> {
        let place = cache::hash(self.file().and_then(|path| path.canonicalize().ok())) as u32;
        Some(self.cache.as_ref()?.join(format!("{:.40}-{place:08x}.{ending}", self.name())))
    }
}
