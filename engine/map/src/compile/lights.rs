//! A map's sources of light, read as Quake's light tools read them.

use super::csg::subdivide;
use super::faces::Piece;
use crate::classes::{Kind, START_OFF};
use crate::compiled::Look;
use crate::keys::Keys;
use crate::textures::Textures;
use crate::units::metres;
use glam::Vec3;
use level::light::{Cone, Falloff, Lamp, Sources};
use level::{Collision, Contents};
use std::collections::BTreeMap;

/// The brightness that shows a texture in its own colours.
const FULL: f32 = 170.0;
/// In units: where a lamp that fades with distance has its nominal brightness.
const UNIT_DISTANCE: f32 = 128.0;
/// Dark must not be unreadable.
const DARKEST: f32 = 0.16;
const WRAP: f32 = 0.3;
/// Textures are often dark, and would bounce next to nothing.
const REFLECTANCE: [f32; 2] = [1.3, 0.6];
/// In metres: between the lamps that stand in for a glowing face, and from it.
const GLOW_SPACING: f64 = 4.0;
const GLOW_LIFT: f32 = 0.15;
const LAVA_LIGHT: f32 = 220.0;
const MAX_LAMPS: usize = 16_384;

/// Also makes the faces that give light glow.
pub fn sources<'a>(
    world: Option<Keys>,
    all: &[Keys<'a>],
    pieces: &mut [Piece],
    (textures, collision): (&Textures, &Collision),
) -> Sources {
    let mut lamps = Vec::new();
    let name = |keys: &Keys<'a>| Some((keys.entity.get("targetname")?.to_lowercase(), *keys));
    let named = BTreeMap::from_iter(all.iter().rev().filter_map(name));
    let mut templates = BTreeMap::new();
    for &keys in all.iter().filter(|it| it.kind() == Some(Kind::Light)) {
        let is_off = keys.flags() & START_OFF != 0 && keys.entity.get("targetname").is_some();
        match keys.text("_surface") {
            Some(texture) => drop(templates.insert(texture.to_lowercase(), lamp(keys, &named))),
            None if is_off => {}
            None => lamps.push(freed(lamp(keys, &named), keys, collision)),
        }
    }
    for piece in pieces {
        let texture = &textures.0[usize::from(piece.paint.texture)];
        let is_lava = piece.look == Look::Liquid { opacity: 1.0, glows: true }
            && texture.name.contains("lava");
        let light = if is_lava { LAVA_LIGHT } else { piece.paint.light.sqrt() * 12.0 };
        let color = texture.mean_color / texture.mean_color.max_element().max(0.01) * light / FULL;
        let own = Lamp {
            position: Vec3::ZERO,
            color,
            falloff: Falloff::Linear(metres(light)),
            cone: None,
            radius: 0.0,
        };
        let Some(template) = templates.get(&texture.name).copied().or((light > 0.0).then_some(own))
        else {
            continue;
        };
        piece.look = if piece.look == Look::Solid { Look::Glowing } else { piece.look };
        let mut parts = Vec::new();
        subdivide(
            piece.polygon.clone(),
            GLOW_SPACING.max(piece.polygon.area().sqrt() / 16.0),
            &mut parts,
        );
        lamps.extend(parts.iter().map(|part| {
            let position = part.centre().as_vec3() + part.plane.normal.as_vec3() * GLOW_LIFT;
            // Many small faces make one fitting.
            let share = (part.area() as f32 * 4.0).min(1.0);
            Lamp { position, color: template.color * share, radius: GLOW_LIFT / 2.0, ..template }
        }));
    }
    if let Some(keys) = all.first().filter(|_| lamps.len() > MAX_LAMPS) {
        keys.warnings
            .add(format_args!("only {MAX_LAMPS} lamps and glowing faces give light; use fewer"));
    }
    lamps.truncate(MAX_LAMPS);

    let albedo = |color: Vec3| (color * REFLECTANCE[0]).min(Vec3::splat(REFLECTANCE[1]));
    let albedos = textures.0.iter().map(|texture| albedo(texture.mean_color)).collect();
    let mut sources = Sources {
        lamps,
        albedos,
        wrap: WRAP,
        is_soft: true,
        sun_shadows: true,
        toward_sun: Vec3::Y,
        ..Sources::default()
    };
    if let Some(keys) = world {
        let aim = ["_sunlight_mangle", "_sun_mangle"].into_iter().find_map(|key| keys.aim(key));
        let least = keys.numbers("light").map_or(keys.number("_minlight"), |[light]| light);
        sources.toward_sun = -aim.unwrap_or(Vec3::NEG_Y);
        sources.sun = keys.color(&["_sunlight_color", "_sun_color"])
            * keys.number("_sunlight").max(0.0)
            / FULL
            * 0.7;
        sources.sky = keys.color(&["_sunlight2_color", "_sunlight_color2"])
            * keys.number("_sunlight2").max(0.0)
            / FULL
            * 0.6;
        sources.minimum = keys.color(&["_minlight_color", "_mincolor"]) * least.max(0.0) / FULL;
    }
    sources.minimum = sources.minimum.clamp(Vec3::splat(DARKEST), Vec3::splat(2.0));
    sources
}

/// Light for a map that has none, and until a map's own is baked.
pub fn even() -> Sources {
    let toward_sun = Vec3::new(0.36, 0.8, 0.48);
    Sources {
        ambient: Vec3::splat(0.75),
        toward_ambient: toward_sun * 0.6,
        sun: Vec3::splat(0.4),
        toward_sun,
        ..Sources::default()
    }
}

fn lamp(keys: Keys, named: &BTreeMap<String, Keys>) -> Lamp {
    let brightness = keys.numbers("_light").map_or(keys.nonzero("light"), |[light]| light);
    let (position, fade) = (keys.origin(), keys.nonzero("wait").abs().max(0.01));
    let unit = metres(UNIT_DISTANCE) / fade;
    let falloff = match keys.number("delay") as u8 {
        1 => Falloff::Inverse(unit),
        2 => Falloff::InverseSquare(unit),
        3 | 4 => Falloff::None,
        5 => Falloff::Bounded(unit),
        _ => Falloff::Linear(metres(brightness.abs()) / fade),
    };
    let target = keys.text("target").and_then(|name| named.get(&name.to_lowercase()));
    let aim = target
        .and_then(|it| (it.origin() - position).try_normalize())
        .or_else(|| keys.aim("mangle"));
    let cone = aim.map(|direction| {
        let half = keys.nonzero("angle").abs().min(360.0).to_radians() / 2.0;
        Cone {
            direction,
            cosines: [0.7, 1.15].map(|share| libm::cosf((half * share).min(std::f32::consts::PI))),
        }
    });
    let radius = metres(keys.number("_deviance")).clamp(0.0, 4.0);
    Lamp { position, color: keys.color(&["_color"]) * brightness / FULL, falloff, cone, radius }
}

/// Moves a lamp that lies on a face off it, and keeps its sphere out of walls.
fn freed(lamp: Lamp, keys: Keys, collision: &Collision) -> Lamp {
    let is_free = |point: Vec3, margin: f32| {
        collision.contents(&[], point, margin, Contents::LIGHT).is_empty()
    };
    let ways = [Vec3::ZERO, Vec3::NEG_Y, Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    let Some(position) =
        ways.map(|way| lamp.position + way * 0.07).into_iter().find(|&it| is_free(it, 0.01))
    else {
        keys.warn("this light is inside a brush, and lights nothing; move it out");
        return lamp;
    };
    let mut radii = [1.0, 0.5, 0.25].into_iter().map(|share| lamp.radius * share);
    Lamp {
        position,
        radius: radii.find(|&radius| is_free(position, radius)).unwrap_or(0.0),
        ..lamp
    }
}
