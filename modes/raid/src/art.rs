//! Raid's models and textures.

use crate::rules::{DeviceKind, EnemyKind, SupplyKind};
use anyhow::Result;
use content::pixels::Bitmap;
use content::{Assets, LevelArt, LodModel};
use glam::Vec3;
use image::RgbaImage;
use raster::{Texture, Wrap};

/// Each base's folder, the theme whose clouds it uses, and their new colours from dark to light.
const BASES: [(&str, &str, [u32; 5]); 3] = [
    ("station", "fortress", [0x0a1840, 0x123c68, 0x1c708c, 0x40b8ac, 0xb0ffe0]),
    ("citadel", "depot", [0x28446c, 0x6c4c60, 0xc87450, 0xffb060, 0xffe8b0]),
    ("keep", "bunker", [0x140a24, 0x341650, 0x682878, 0xb84894, 0xff98b8]),
];
/// `hips` turn with the legs and `torso` with the guns. `eye` is unlit and white, to be tinted.
const BODY: &[&str] = &["hips", "torso", "eye"];
const TWO_LEGS: &[&str] =
    &["right_thigh", "right_shin", "right_foot", "left_thigh", "left_shin", "left_foot"];
const FOUR_LEGS: &[&str] = &["right_fore", "right_hind", "left_fore", "left_hind"];
const ARMS: &[&str] =
    &["right_gun", "left_gun", "right_muzzle", "left_muzzle", "right_jet", "left_jet"];

pub struct RaidArt {
    pub walker: LodModel,
    pub fuel_cell: LodModel,
    pub rocket: LodModel,
    /// Both are pale, to be tinted.
    pub leaves: Texture,
    pub rock: Texture,
    enemies: [LodModel; 4],
    devices: [LodModel; 4],
    supplies: [LodModel; 2],
}

impl RaidArt {
    pub fn load(assets: &Assets) -> Result<Self> {
        let machine = |stem: &str, legs: &[&str], gear: &[&str]| {
            LodModel::load(assets, &format!("raid/{stem}.glb"), &[BODY, legs, gear].concat())
        };
        let prop = |name| LodModel::load(assets, name, &[]);
        let device =
            |stem: &str| LodModel::load(assets, &format!("raid/{stem}.glb"), &["top", "eye"]);
        Ok(Self {
            walker: machine("walker", TWO_LEGS, ARMS)?,
            fuel_cell: prop("raid/fuel_cell.glb")?,
            rocket: prop("models/missile.glb")?,
            leaves: assets.texture("raid/leaves.png", Wrap::Clamp)?,
            rock: assets.texture("raid/rock.png", Wrap::Repeat)?,
            enemies: [
                machine("patroller", TWO_LEGS, &["muzzle"])?,
                machine("wanderer", &[], &["muzzle", "rotor", "jet"])?,
                machine("seeker", FOUR_LEGS, &["muzzle"])?,
                machine("overseer", FOUR_LEGS, &["muzzle"])?,
            ],
            devices: [
                device("alarm")?,
                device("generator")?,
                device("transmitter")?,
                device("gate_control")?,
            ],
            supplies: [prop("models/kit_large.glb")?, prop("models/missile_rack.glb")?],
        })
    }

    /// Bases count from 1. On their floors, the height map also says how dull the stone is.
    pub fn base(assets: &Assets, level: u8) -> Result<LevelArt> {
        let (folder, clouds, colours) = BASES[usize::from(level - 1)];
        let embossed = |stem: &str, down| {
            assets.with_height(&format!("raid/{folder}/{stem}"), [Wrap::Repeat, down])
        };
        let (upright, tiling) =
            (|stem| embossed(stem, Wrap::Clamp), |stem| embossed(stem, Wrap::Repeat));
        let model = |stem: &str, part| {
            anyhow::Ok(
                LodModel::load(assets, &format!("raid/{stem}.glb"), &[part])?.finest().clone(),
            )
        };
        let clouds = recoloured(assets.image(&format!("{clouds}/sky.png"))?, colours);
        let (cap, sky) = (tiling("cap")?, assets.prepare(Bitmap::Full(clouds), [Wrap::Repeat; 2])?);
        Ok(LevelArt {
            walls: [upright("wall1")?, upright("wall2")?, upright("wall3")?, upright("wall4")?],
            pillar: upright("pillar")?,
            // No wall is broken here, and mountains stand where a skyline would.
            rubble: cap.clone(),
            skyline: sky.clone(),
            gloss: [0.0; 2],
            quality: assets.quality(),
            cap,
            sky,
            ground: tiling("ground")?,
            yard: tiling("yard")?,
            lamp: model("lamp", "bulb")?,
            landmarks: [model("landmark1", "top")?, model("landmark2", "top")?],
            props: [model("prop1", "top")?, model("prop2", "top")?],
        })
    }

    pub fn enemy(&self, kind: EnemyKind) -> &LodModel {
        &self.enemies[kind as usize]
    }

    pub fn device(&self, kind: DeviceKind) -> &LodModel {
        &self.devices[kind as usize]
    }

    pub fn supply(&self, kind: SupplyKind) -> &LodModel {
        &self.supplies[kind as usize]
    }
}

/// Spreads `colours` from the image's darkest green to its brightest.
fn recoloured(mut image: RgbaImage, colours: [u32; 5]) -> RgbaImage {
    let (least, most) =
        image.pixels().fold((255, 0), |(least, most), it| (it[1].min(least), it[1].max(most)));
    let stops = colours
        .map(|hex| Vec3::from_array([16, 8, 0].map(|shift| f32::from((hex >> shift) as u8))));
    let table: [[u8; 4]; 256] = std::array::from_fn(|green| {
        let place = ((green as f32 - f32::from(least)) / f32::from((most - least).max(1)))
            .clamp(0.0, 0.999)
            * 4.0;
        let below = place as usize;
        stops[below]
            .lerp(stops[below + 1], place - below as f32)
            .extend(255.0)
            .to_array()
            .map(|it| it as u8)
    });
    image.pixels_mut().for_each(|texel| texel.0 = table[usize::from(texel[1])]);
    image
}
