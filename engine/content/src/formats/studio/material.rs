//! A 3DS material and its maps.

use super::chunk::Chunk;
use super::tag;
use crate::formats::raw::{Map, RawMaterial, Tiling};
use crate::name::Name;
use anyhow::Result;
use glam::Vec3;
use std::collections::BTreeSet;

/// Bits of a map's flags.
const MIRRORED: u16 = 0x02;
const NEGATIVE: u16 = 0x08;
const NOT_TILED: u16 = 0x10;

/// Gives its name too.
pub fn read(
    mut described: Chunk,
    left_out: &mut BTreeSet<&'static str>,
) -> Result<(Name, RawMaterial)> {
    let (mut name, mut material) = (Name::default(), RawMaterial::default());
    let mut self_illumination = 0.0;
    while let Some(mut chunk) = described.child()? {
        match chunk.tag {
            tag::MATERIAL_NAME => name = chunk.name()?,
            tag::DIFFUSE => material.colour = first_in(chunk, colour)?.unwrap_or(material.colour),
            tag::TRANSPARENCY => material.opacity = 1.0 - first_in(chunk, share)?.unwrap_or(0.0),
            tag::TWO_SIDED => material.two_sided = true,
            tag::SELF_ILLUMINATION => self_illumination = first_in(chunk, share)?.unwrap_or(0.0),
            tag::SELF_ILLUMINATION_MAP => material.emission_map = map(chunk, left_out)?,
            tag::TEXTURE_MAP => material.texture = map(chunk, left_out)?,
            tag::OPACITY_MAP => material.opacity_map = map(chunk, left_out)?,
            tag::BUMP_MAP => material.bump_map = map(chunk, left_out)?,
            tag::SECOND_TEXTURE_MAP => _ = left_out.insert("second textures"),
            tag::REFLECTION_MAP => _ = left_out.insert("reflection maps"),
            tag::SPECULAR_MAP | tag::SHININESS_MAP => _ = left_out.insert("highlight maps"),
            _ => {}
        }
    }
    material.emission = match &material.emission_map {
        Some(map) => Vec3::splat(map.strength),
        None if material.texture.is_some() => Vec3::splat(self_illumination),
        None => material.colour * self_illumination,
    };
    Ok((name, material))
}

fn map(mut described: Chunk, left_out: &mut BTreeSet<&'static str>) -> Result<Option<Map>> {
    let mut map = Map::default();
    while let Some(mut chunk) = described.child()? {
        match chunk.tag {
            tag::MAP_FILE => map.file = chunk.name()?.text,
            tag::MAP_FLAGS => {
                let flags = chunk.u16()?;
                map.inverted = flags & NEGATIVE != 0;
                if flags & MIRRORED != 0 {
                    map.tiling = Tiling::Mirror;
                } else if flags & NOT_TILED != 0 {
                    map.tiling = Tiling::Once;
                }
            }
            tag::MAP_U_SCALE => map.scale.x = chunk.f32()?,
            tag::MAP_V_SCALE => map.scale.y = chunk.f32()?,
            tag::MAP_U_OFFSET => map.offset.x = chunk.f32()?,
            tag::MAP_V_OFFSET => map.offset.y = chunk.f32()?,
            tag::MAP_ROTATION => {
                left_out.extend((chunk.any_f32()? != 0.0).then_some("maps' rotation"))
            }
            // Some exporters write 0 where they mean that it was never set.
            _ => map.strength = share(chunk)?.filter(|&it| it > 0.0).unwrap_or(map.strength),
        }
    }
    Ok(Some(map).filter(|map| !map.file.is_empty()))
}

fn first_in<T>(mut parent: Chunk, read: fn(Chunk) -> Result<Option<T>>) -> Result<Option<T>> {
    while let Some(chunk) = parent.child()? {
        if let Some(value) = read(chunk)? {
            return Ok(Some(value));
        }
    }
    Ok(None)
}

fn colour(mut chunk: Chunk) -> Result<Option<Vec3>> {
    Ok(match chunk.tag {
        tag::BYTE_COLOUR | tag::LINEAR_BYTE_COLOUR => {
            Some(Vec3::from(chunk.bytes()?.map(f32::from)) / 255.0)
        }
        tag::FLOAT_COLOUR | tag::LINEAR_FLOAT_COLOUR => Some(chunk.vec3()?.saturate()),
        _ => None,
    })
}

/// A percentage, from 0 to 1.
fn share(mut chunk: Chunk) -> Result<Option<f32>> {
    let share = match chunk.tag {
        tag::WHOLE_PERCENTAGE => f32::from(chunk.u16()?.cast_signed()) / 100.0,
        // Exporters disagree about whether these run to 1 or to 100.
        tag::FLOAT_PERCENTAGE => chunk.f32().map(|it| if it > 1.0 { it / 100.0 } else { it })?,
        _ => return Ok(None),
    };
    Ok(Some(share.clamp(0.0, 1.0)))
}
