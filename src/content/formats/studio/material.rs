//! A 3DS material and its maps.

use super::super::sketch::{Map, Paint, Tiling};
use super::chunk::Chunk;
use super::tag;
use anyhow::Result;
use glam::Vec3;

/// Bits of a map's flags.
const MIRRORED: u16 = 0x02;
const NEGATIVE: u16 = 0x08;
const NOT_TILED: u16 = 0x10;

/// Gives its name too.
pub fn read(mut material: Chunk) -> Result<(String, Paint)> {
    let (mut name, mut paint) = (String::new(), Paint::default());
    while let Some(mut chunk) = material.child()? {
        match chunk.tag {
            tag::MATERIAL_NAME => name = chunk.name()?,
            tag::DIFFUSE => paint.colour = first_in(chunk, colour)?.unwrap_or(paint.colour),
            tag::TRANSPARENCY => paint.opacity = 1.0 - first_in(chunk, share)?.unwrap_or(0.0),
            tag::TWO_SIDED => paint.two_sided = true,
            tag::SELF_ILLUMINATION => paint.glows = first_in(chunk, share)? > Some(0.5),
            tag::TEXTURE_MAP => paint.texture = map(chunk)?,
            tag::OPACITY_MAP => paint.opacity_map = map(chunk)?,
            tag::BUMP_MAP => paint.bump_map = map(chunk)?,
            _ => {}
        }
    }
    Ok((name, paint))
}

fn map(mut described: Chunk) -> Result<Option<Map>> {
    let mut map = Map::default();
    while let Some(mut chunk) = described.child()? {
        match chunk.tag {
            tag::MAP_FILE => map.file = chunk.name()?,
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
