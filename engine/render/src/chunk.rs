//! A piece of an indoor level that is culled and lit as one.

use crate::context::RenderContext;
use content::Bounds;
use glam::{Mat4, Vec3};
use level::light::Atlas;
use raster::{BakedLight, Lighting, Lightmap, Material, Mesh};

/// `Id` names a material.
pub struct Chunk<Id> {
    pub bounds: Bounds,
    pub meshes: Vec<(Id, Mesh)>,
    pub lightmap: Option<Lightmap>,
}

impl<Id: Copy> Chunk<Id> {
    /// Draws it `offset` from where it was built, without the meshes that get no `material`.
    #[inline]
    pub fn draw<'a>(
        &self,
        context: &mut RenderContext,
        offset: Vec3,
        material: impl Fn(Id) -> Option<&'a Material>,
    ) {
        let bounds = self.bounds.moved(offset);
        if self.meshes.is_empty() || !context.should_draw(bounds) {
            return;
        }
        let (lights, transform) =
            (context.lights.set_in(context.world, bounds), Mat4::from_translation(offset));
        for (material, mesh) in
            self.meshes.iter().filter_map(|(id, mesh)| Some((material(*id)?, mesh)))
        {
            let mut material = material.clone();
            if context.probes.is_some() && material.lighting == Lighting::Surface {
                material.lightmap = self.lightmap.clone();
            }
            context.view.mesh(mesh, &material, transform).lights(lights);
        }
    }
}

pub(crate) fn lightmap(atlas: &Atlas) -> Lightmap {
    let texels =
        atlas.texels.iter().map(|it| BakedLight { color: it.color(), direction: it.direction() });
    Lightmap::new(atlas.size.x, atlas.size.y, &Vec::from_iter(texels))
        .expect("a chunk has few texels")
}
