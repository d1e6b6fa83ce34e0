//! Finds a map's textures: among the game's own, or in a `textures` folder beside it or above it.

use anyhow::Result;
use content::pixels::{self, Bitmap};
use content::{Assets, Kind};
use glam::{UVec2, Vec3};
use image::{Rgba, RgbaImage};
use raster::{Texture, Wrap};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const FOLDER: &str = "textures";
/// The folders of `assets` whose pictures cover walls and floors.
const BUILT_IN: [&str; 14] = [
    "kit/",
    "foundry/",
    "railyard/",
    "town/",
    "dam/",
    "mountain/",
    "vault/",
    "factory/",
    "fortress/",
    "depot/",
    "bunker/",
    "raid/",
    "school/",
    "terrain/",
];
const NOT_TEXTURES: [&str; 7] =
    ["_height", "/sky", "/skyline", "/icons", "/trees", "/clouds", "/moonlight"];
const MAX_FILES: usize = 100_000;
/// All of a map's pictures together are halved until they have about this many.
const MAX_TEXELS: usize = 64 << 20;
const STAND_IN_SIDE: u32 = 64;

#[derive(Clone, Debug)]
enum Place {
    /// Without its ending.
    BuiltIn(&'static str),
    /// With its height map, if it has one.
    File(PathBuf, Option<PathBuf>),
    Missing,
}

impl Place {
    fn built_in(name: &str) -> Option<Self> {
        let name = simplified(name);
        built_in().find(|&it| it == name).map(Self::BuiltIn)
    }
}

#[derive(Clone, Debug)]
pub struct MapTexture {
    /// In lower case.
    pub name: String,
    /// As the editor has it, whatever the quality.
    pub size: UVec2,
    /// Only the compiler needs it.
    pub(crate) mean_color: Vec3,
    /// Why its file, or its height map, cannot be used.
    pub(crate) fault: Option<String>,
    place: Place,
    max_texels: usize,
}

/// In the order of their names.
#[derive(Debug)]
pub struct Textures(pub Vec<MapTexture>);

impl Textures {
    /// `names` must be sorted. The map is in `folder`.
    pub(crate) fn find(names: Vec<String>, folder: Option<&Path>, assets: &Assets) -> Self {
        let (files, max_texels) =
            (folder.map(index).unwrap_or_default(), MAX_TEXELS / names.len().max(1));
        let open = |name: String| {
            let own = Place::built_in(&name);
            let file = || {
                let key = simplified(&name);
                let bare = key.rsplit('/').next().unwrap_or_default();
                let (key, path) =
                    files.get_key_value(&key).or_else(|| files.get_key_value(bare))?;
                Some(Place::File(path.clone(), files.get(&format!("{key}_height")).cloned()))
            };
            MapTexture::open(own.or_else(file).unwrap_or(Place::Missing), name, max_texels, assets)
        };
        Self(names.into_par_iter().map(open).collect())
    }

    /// Those of a compiled map of the game's own, which need not be opened to learn their sizes.
    pub(crate) fn of_shipped(sizes: Vec<(String, UVec2)>) -> Self {
        let texture = |(name, size): (String, UVec2)| {
            let place = Place::built_in(&name).unwrap_or(Place::Missing);
            MapTexture {
                name,
                size,
                mean_color: Vec3::ZERO,
                fault: None,
                place,
                max_texels: MAX_TEXELS,
            }
        };
        Self(sizes.into_iter().map(texture).collect())
    }

    pub(crate) fn number_of(&self, name: &str) -> u16 {
        self.0.partition_point(|texture| *texture.name < *name) as u16
    }
}

impl MapTexture {
    fn open(place: Place, name: String, max_texels: usize, assets: &Assets) -> Self {
        let picture = match &place {
            Place::BuiltIn(stem) => assets.built_in().bitmap(&format!("{stem}.png")),
            Place::File(path, _) => Assets::open_picture(path),
            Place::Missing => Ok(Bitmap::Full(stand_in(&name))),
        };
        if let Place::File(path, Some(height)) = &place
            && let Err(error) = Assets::open_picture(height)
        {
            let flat = Self::open(Place::File(path.clone(), None), name, max_texels, assets);
            return Self { fault: Some(format!("{error:#}")), ..flat };
        }
        match picture.map(Bitmap::into_image) {
            Ok(image) => {
                let texels = pixels::texels(&image).iter().step_by(7);
                let sum: Vec3 =
                    texels.clone().map(|&[r, g, b, _]| Vec3::from([r, g, b].map(f32::from))).sum();
                let (size, mean_color) =
                    (image.dimensions().into(), sum / (255 * texels.len()) as f32);
                Self { name, size, mean_color, fault: None, place, max_texels }
            }
            Err(error) => Self {
                fault: Some(format!("{error:#}")),
                ..Self::open(Place::Missing, name, max_texels, assets)
            },
        }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.place, Place::Missing)
    }

    /// Whether [`with_height`](Self::with_height) gives it relief.
    pub fn has_height(&self) -> bool {
        match &self.place {
            Place::BuiltIn(stem) => {
                Assets::names().any(|name| name.strip_prefix(stem) == Some("_height.png"))
            }
            Place::File(_, height) => height.is_some(),
            Place::Missing => false,
        }
    }

    /// With its own alpha, at the size that the quality calls for.
    pub fn image(&self, assets: &Assets) -> Result<RgbaImage> {
        let mut picture = match &self.place {
            Place::BuiltIn(stem) => assets.bitmap(&format!("{stem}.png"))?,
            Place::File(path, _) => Assets::open_picture(path)?,
            Place::Missing => Bitmap::Full(stand_in(&self.name)),
        };
        while let (width @ 2.., height @ 2..) = picture.size()
            && (width * height) as usize > self.max_texels
        {
            picture = Bitmap::Full(picture.halved());
        }
        Ok(assets.quality().resize(picture))
    }

    /// With its height map as its alpha, if it has one.
    pub fn with_height(&self, assets: &Assets) -> Result<Texture> {
        if let (Place::BuiltIn(stem), true) = (&self.place, self.has_height()) {
            return assets.with_height(stem, [Wrap::Repeat; 2]);
        }
        let mut image = self.image(assets)?;
        if let Place::File(_, Some(height)) = &self.place {
            pixels::set_alpha(&mut image, &Assets::open_picture(height)?.into_image());
        }
        assets.surface(&image, [Wrap::Repeat; 2])
    }
}

/// The names of the game's own.
pub fn built_in() -> impl Iterator<Item = &'static str> {
    let stems = Assets::names().filter_map(|name| name.strip_suffix(".png"));
    stems.filter(|stem| {
        BUILT_IN.iter().any(|it| stem.starts_with(it))
            && !NOT_TEXTURES.iter().any(|it| stem.ends_with(it))
    })
}

/// Only files that are found here are opened, so no name in a map can reach any other.
fn index(folder: &Path) -> BTreeMap<String, PathBuf> {
    let mut files = BTreeMap::new();
    for root in folder.ancestors().take(2).map(|it| it.join(FOLDER)) {
        let walk = walkdir::WalkDir::new(&root).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().take(MAX_FILES).flatten() {
            let Some(Kind::Picture) = Kind::of(entry.path()) else { continue };
            let inside =
                entry.path().strip_prefix(&root).unwrap_or(entry.path()).with_extension("");
            for name in [inside.as_os_str(), inside.file_name().unwrap_or_default()] {
                files
                    .entry(simplified(&name.to_string_lossy()))
                    .or_insert_with(|| entry.path().into());
            }
        }
    }
    files
}

/// File names cannot hold Quake's marks, and tools spell them in several ways.
fn simplified(name: &str) -> String {
    let name = name.to_lowercase().replace('\\', "/").replace("star_", "").replace("plus_", "+");
    name.replace(['*', '#', '!'], "")
}

/// The colour of a liquid with this name.
pub fn liquid_color(name: &str) -> Option<[u8; 3]> {
    let bare = name.rsplit('/').next().unwrap_or_default();
    let colors = [
        ("lava", [255, 110, 20]),
        ("slime", [70, 150, 40]),
        ("tele", [90, 70, 170]),
        ("water", [50, 95, 130]),
    ];
    let is_marked = bare.starts_with(['*', '!']);
    let named =
        colors.iter().find(|(word, _)| if is_marked { bare.contains(word) } else { bare == *word });
    named.or(colors.last().filter(|_| is_marked)).map(|&(_, color)| color)
}

/// Ripples for a liquid, and else grey tiles of a shade that depends on the name.
pub fn stand_in(name: &str) -> RgbaImage {
    let shade =
        name.bytes().fold(7_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let (liquid, grey) = (
        liquid_color(name),
        [0, 2, 4].map(|shift| 96 + (shade % 48 + (shade >> 8 >> shift) % 10) as u8),
    );
    RgbaImage::from_fn(STAND_IN_SIDE, STAND_IN_SIDE, |x, y| {
        let wave =
            |at: u32, phase: f32| libm::sinf(at as f32 * std::f32::consts::TAU / 32.0 + phase);
        let is_joint = x % 32 == 0 || y % 32 == 0;
        let share = match liquid {
            Some(_) => {
                0.85 + 0.1 * wave(x, 1.5 * wave(y / 2, 0.0)) + 0.05 * wave(y, wave(x + y, 1.0))
            }
            None => {
                if is_joint {
                    0.75
                } else {
                    1.0
                }
            }
        };
        let [red, green, blue] = liquid.unwrap_or(grey).map(|it| (f32::from(it) * share) as u8);
        Rgba([red, green, blue, 255])
    })
}
