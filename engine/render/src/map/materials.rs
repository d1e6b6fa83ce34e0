//! The materials of a map's surfaces.

use crate::grain::Grain;
use crate::maze::EMBOSS_SHIFT;
use anyhow::Result;
use content::{Assets, LevelArt, Quality};
use image::{GenericImageView, RgbaImage};
use map::editor::TEXTURE_SCALE;
use map::units::UNITS_PER_METRE;
use map::{Look, MapTexture};
use raster::{Blend, Lighting, Material, Wrap};

/// Flat, and then embossed.
pub fn of(
    texture: &MapTexture,
    look: Look,
    (assets, art, grain): (&Assets, &LevelArt, &Grain),
) -> Result<[Material; 2]> {
    let with_own_alpha = |image: RgbaImage| {
        anyhow::Ok(Material::textured(&assets.surface(&image, [Wrap::Repeat; 2])?))
    };
    let mut material = match look {
        Look::Sky if texture.is_missing() => Material::textured(&art.sky),
        Look::Sky => with_own_alpha(flattened(texture.image(assets)?))?,
        Look::Solid => Material::textured(&texture.with_height(assets)?),
        Look::CutOut => with_own_alpha(texture.image(assets)?)?.with_blend(Blend::Mask(0.5)),
        Look::Glass(_) | Look::Liquid { opacity: ..1.0, .. } => {
            with_own_alpha(texture.image(assets)?)?.with_blend(Blend::Alpha)
        }
        Look::Glowing | Look::Liquid { .. } => with_own_alpha(texture.image(assets)?)?,
    };
    material.lighting = if look.has_lightmap() { Lighting::Surface } else { Lighting::Unlit };
    (material.fog, material.two_sided) = (look != Look::Sky, matches!(look, Look::Liquid { .. }));
    let mut embossed = material.clone();
    if let Some(loaded) =
        material.texture.as_ref().filter(|_| look == Look::Solid && texture.has_height())
    {
        let texels_a_metre =
            UNITS_PER_METRE / TEXTURE_SCALE as f32 * loaded.size().0 as f32 / texture.size.x as f32;
        embossed.emboss = EMBOSS_SHIFT * texels_a_metre;
        if assets.quality() >= Quality::High {
            [&mut material, &mut embossed].into_iter().for_each(|it| grain.apply(it));
        }
    }
    Ok([material, embossed])
}

/// A sky of Quake's is two layers side by side, of which the left is clear where it is black.
fn flattened(sky: RgbaImage) -> RgbaImage {
    let side = sky.height();
    if sky.width() != 2 * side {
        return sky;
    }
    let (front, back) = (sky.view(0, 0, side, side), sky.view(side, 0, side, side));
    RgbaImage::from_fn(side, side, |x, y| match front.get_pixel(x, y) {
        image::Rgba([0, 0, 0, _] | [.., 0]) => back.get_pixel(x, y),
        cloud => cloud,
    })
}
