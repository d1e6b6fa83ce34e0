//! Tints and lights a meshlet's vertices.

use super::meshlet_light::MeshletLight;
use crate::color;
use crate::front::{DrawSetup, VertexCache};
use crate::geometry::{Meshlet, VertexGroup, VertexGroups};
use crate::simd::{Ints, Lanes, Lanes4, MAX_LANES, Quad, ROUND_BIAS, Vec3s};
use glam::Vec4;

/// Fills in the attributes of each four vertices that are `used`.
#[inline(never)]
pub fn fill(cache: &mut VertexCache, setup: &DrawSetup, meshlet: &Meshlet, used: &[bool]) {
    let (tint, mut lights) = (setup.draw.tint, setup.draw.lights);
    let mut light = None;
    if let (Some(illumination), Some(summary)) = (setup.illumination, &meshlet.summary) {
        match MeshletLight::new(setup, illumination, summary) {
            Ok(uniform) => light = Some((uniform, summary.color)),
            Err(reaching) => lights = reaching,
        }
    }
    let vertices = Fours { groups: setup.geometry.vertices(meshlet), used };
    match light {
        Some((light, Some(color))) => {
            let color = color::unpack(color) * tint;
            let (light, alpha) =
                (light.modulated(color.truncate()), color::pack(color / color::ONE)[1]);
            vertices.shade(&mut cache.attrs, |group, part| {
                let lit = light.at(Vec3s::load(&group.normals.0, part));
                let [blue, green, red] = lit.map(|channel| (channel + ROUND_BIAS).bits());
                [blue.join16(red), green & 0xffff | alpha & 0xffff_0000]
            });
        }
        Some((light, None)) => vertices.shade(&mut cache.attrs, |group, part| {
            let [blue, green, red] = light.at(Vec3s::load(&group.normals.0, part));
            let (rgb, alpha) = color::unpack_lanes(group.attrs.colors(part));
            let lit = Vec3s(red, green, blue).modulate(Vec3s::splat(tint.truncate()));
            color::pack_lanes(rgb.modulate(lit), alpha * tint.w)
        }),
        None if setup.illumination.is_none() && tint == Vec4::ONE => {
            vertices.shade(&mut cache.attrs, |group, part| group.attrs.colors(part));
        }
        None => {
            let normal_to_view = setup.normal_to_view();
            vertices.shade(&mut cache.attrs, |group, part| {
                setup.colors::<Lanes4>(group, part, &normal_to_view, lights)
            });
        }
    }
}

/// A meshlet's vertices, four at a time.
struct Fours<'a> {
    groups: VertexGroups<'a>,
    used: &'a [bool],
}

impl Fours<'_> {
    #[inline(never)]
    fn shade(
        &self,
        to: &mut [[Quad; MAX_LANES]],
        colors: impl Fn(VertexGroup, usize) -> [Ints<Lanes4>; 2],
    ) {
        let groups = self.groups.iter().zip(to).zip(self.used.chunks(Lanes4::PARTS));
        for ((group, to), used) in groups {
            for (part, _) in (0..Lanes4::PARTS).zip(used).filter(|(_, used)| **used) {
                Ints::store_quads(group.attrs.words(part, colors(group, part)), to, part);
            }
        }
    }
}
