//! What the game gives an editor: TrenchBroom's configuration, and maps to start from.

mod definitions;
mod writer;

pub use writer::{MapWriter, Texturing};

use crate::classes::Game;
use crate::textures;
use anyhow::{Context, Result};
use content::Assets;
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;
use std::io::Cursor;
use std::path::{Path, PathBuf};

/// TrenchBroom finds a game by this name, in a map's first line.
pub const GAME_NAME: &str = "Panzerjaeger";
/// At this scale, the game's textures have the size that they have in its mazes.
pub const TEXTURE_SCALE: f64 = 0.25;
/// The textures that have no picture in the game, and their colours in the editor.
const TOOLS: [(&str, [u8; 3]); 6] = [
    ("sky", [90, 140, 220]),
    ("clip", [170, 60, 170]),
    ("trigger", [220, 140, 40]),
    ("ladder", [60, 180, 120]),
    ("skip", [210, 200, 70]),
    ("hint", [70, 200, 210]),
];
const LIQUIDS: [&str; 3] = ["water", "slime", "lava"];

/// Where TrenchBroom looks for this game.
pub fn usual_folder() -> Option<PathBuf> {
    let own = match cfg!(any(windows, target_os = "macos")) {
        true => files::disk::system_folder()?.join("TrenchBroom"),
        false => std::env::home_dir()?.join(".TrenchBroom"),
    };
    Some(own.join("games").join(GAME_NAME))
}

/// Writes the configuration and the entity definitions into `folder`. It also writes the textures and
/// the game's maps, but keeps any that are there. Returns the path of the map `example`.
pub fn set_up(folder: &Path, game: &Game, example: &str, assets: &Assets) -> Result<PathBuf> {
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(Into::into);
        written
            .and_then(|()| files::disk::replace(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))
    };
    let add = |name: &str, bytes: &[u8]| {
        if folder.join(name).exists() { Ok(()) } else { write(name, bytes) }
    };
    write("GameConfig.cfg", serde_json::to_string_pretty(&configuration())?.as_bytes())?;
    write(&format!("{GAME_NAME}.fgd"), definitions::fgd(&game.classes()).as_bytes())?;
    for name in textures::built_in() {
        add(
            &format!("{}/{name}.png", textures::FOLDER),
            &assets.built_in().bytes(&format!("{name}.png"))?,
        )?;
    }
    let tools = TOOLS.map(|(name, color)| (name, tool(color)));
    for (name, image) in
        tools.into_iter().chain(LIQUIDS.map(|name| (name, textures::stand_in(name))))
    {
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        add(&format!("{}/common/{name}.png", textures::FOLDER), png.get_ref())?;
    }
    for name in Assets::names().filter(|name| name.ends_with(".map")) {
        add(name, &assets.bytes(name)?)?;
    }
    Ok(folder.join(example))
}

fn configuration() -> serde_json::Value {
    let tag = |name: &str, by: &str, pattern: &str| json!({ "name": name, "attribs": ["transparent"], "match": by, "pattern": pattern });
    let mut trigger = tag("Trigger", "classname", "trigger*");
    trigger["material"] = "common/trigger".into();
    json!({
        "version": 9,
        "name": GAME_NAME,
        "fileformats": [{ "format": "Valve" }, { "format": "Standard" }],
        "filesystem": { "searchpath": ".", "packageformat": { "extension": ".zip", "format": "zip" } },
        "materials": { "root": textures::FOLDER, "extensions": [".png", ".jpg", ".tga"], "excludes": ["*_height"] },
        "entities": { "definitions": [format!("{GAME_NAME}.fgd")], "defaultcolor": "0.6 0.6 0.6 1.0" },
        "tags": {
            "brush": [trigger],
            "brushface": (["clip", "ladder", "skip", "hint", "water"].map(|name| tag(name, "material", name))),
        },
        "faceattribs": { "defaults": { "scale": [TEXTURE_SCALE, TEXTURE_SCALE] }, "surfaceflags": [], "contentflags": [] },
    })
}

fn tool([red, green, blue]: [u8; 3]) -> RgbaImage {
    RgbaImage::from_fn(128, 128, |x, y| {
        let dimming = if (x + y) % 64 < 32 { 0 } else { 30 };
        Rgba([red - dimming, green - dimming, blue - dimming, 255])
    })
}
