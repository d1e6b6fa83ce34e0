//! Finds the images of a 3DS or OBJ material, and says how they make its textures.

use super::composite::{AlphaMap, Channel, ImageId, TextureSpec};
use super::raw::{Map, RawMaterial, Tiling};
use super::shading::{MaterialSpec, UvMapping};
use super::sources::{ModelFiles, file_name};
use super::textures::Textures;
use anyhow::Result;
use glam::{Affine2, Vec2, Vec3, vec2};
use raster::{Blend, Filter, Sampler, Wrap};

/// The emboss shift of a bump map at full strength, as a share of the texture's height.
const RELIEF: f32 = 1.0 / 96.0;

/// A map whose file was found.
type Found<'m> = Option<(ImageId, &'m Map)>;

pub fn describe(
    material: &RawMaterial,
    textures: &mut Textures,
    files: &ModelFiles,
    unlit: bool,
) -> Result<MaterialSpec> {
    let colours = find(&material.texture, textures, files)?;
    let opacities = find(&material.opacity_map, textures, files)?;
    // Alpha holds either opacity or heights.
    let is_solid = opacities.is_none() && material.opacity == 1.0;
    let heights = if is_solid { find(&material.bump_map, textures, files)? } else { None };
    if !is_solid && material.bump_map.is_some() {
        files.leave_out("bump maps on see-through materials");
    }
    let colour = if colours.is_some() { material.tint } else { material.colour };
    let mut spec = MaterialSpec {
        colour: colour.extend(material.opacity),
        blend: if is_solid { Blend::Opaque } else { Blend::Alpha },
        may_cut_out: opacities.is_some() && material.opacity == 1.0,
        unlit,
        two_sided: material.two_sided,
        relief: heights.map_or(0.0, |(_, map)| RELIEF * map.strength.clamp(-2.0, 2.0)),
        ..MaterialSpec::default()
    };
    if let Some((_, leading)) = colours.or(opacities).or(heights) {
        let channel = if is_solid { Channel::Brightness } else { Channel::AlphaOrBrightness };
        let alpha_map = opacities.or(heights).map(|(image, map)| {
            if uv_mapping(map) != uv_mapping(leading) {
                files.leave_out("separate tiling of opacity and bump maps");
            }
            AlphaMap { image, channel, range: if map.inverted { [255, 0] } else { [0, 255] } }
        });
        let faded = colours.filter(|(_, map)| map.strength < 1.0);
        spec.uv = uv_mapping(leading);
        spec.texture = Some(TextureSpec {
            colour: colours.map(|(image, _)| image),
            inverted: colours.is_some_and(|(_, map)| map.inverted),
            fade: faded.map(|(_, map)| (material.colour, 1.0 - map.strength)),
            drops_alpha: colours.is_some_and(|(image, _)| textures.has_alpha(image)),
            alpha_map,
            sampler: sampler(leading),
        });
    }
    if !unlit {
        add_emission(&mut spec, material, textures, files)?;
    }
    Ok(spec)
}

fn add_emission(
    spec: &mut MaterialSpec,
    material: &RawMaterial,
    textures: &mut Textures,
    files: &ModelFiles,
) -> Result<()> {
    if material.emission_map.is_none() {
        let base = spec.texture.filter(|it| it.colour.is_some()).map(|it| (it, spec.uv));
        spec.set_emission(material.emission, base, textures);
    } else if let Some((image, map)) = find(&material.emission_map, textures, files)? {
        // Exporters write black, or nothing, for a colour that a map has replaced.
        let colour = if material.emission == Vec3::ZERO { Vec3::ONE } else { material.emission };
        let (inverted, sampler) = (map.inverted, sampler(map));
        let texture = TextureSpec { colour: Some(image), inverted, sampler, ..Default::default() };
        spec.set_emission(colour, Some((texture, uv_mapping(map))), textures);
    }
    Ok(())
}

fn find<'m>(
    map: &'m Option<Map>,
    textures: &mut Textures,
    files: &ModelFiles,
) -> Result<Found<'m>> {
    let Some(map) = map else { return Ok(None) };
    let Some(file) = files.image(&map.file)? else { return Ok(None) };
    Ok(Some((textures.add_image(file, file_name(&map.file))?, map)))
}

/// Counts from the top of the image, where the files count from its bottom.
fn uv_mapping(&Map { scale, offset, .. }: &Map) -> UvMapping {
    let origin = vec2(offset.x, 1.0 - offset.y);
    UvMapping {
        set: 0,
        transform: Affine2::from_cols(Vec2::X * scale.x, Vec2::NEG_Y * scale.y, origin),
    }
}

fn sampler(map: &Map) -> Sampler {
    let wrap = match map.tiling {
        Tiling::Repeat => Wrap::Repeat,
        Tiling::Mirror => Wrap::Mirror,
        Tiling::Once => Wrap::Clamp,
    };
    Sampler::new(Filter::Bilinear, wrap)
}
