//! A mesh that has been added to a view.

use crate::light::{LightProbe, LightSet};
use crate::material::Blend;
use crate::material_table::{MaterialId, MaterialTable};
use crate::mesh::Mesh;
use crate::multisample::MAX_ALPHA_SPREAD;
use glam::{Affine3, Mat4, Vec4};
use std::ops::Range;

/// Far more alpha than filtering and interpolation lose.
const ROUNDING: f32 = 0.02;

/// A mesh that has been added to a view.
// What planning and sorting read comes first, in one line of a Pentium III's cache.
#[derive(Debug)]
#[repr(C, align(32))]
pub struct Draw {
    /// Without one, `meshlets` are in the view's own geometry.
    pub(crate) mesh: Option<Mesh>,
    pub(crate) meshlets: Range<usize>,
    pub(crate) triangles: usize,
    pub(crate) material: MaterialId,
    /// That of its material, unless that is an alpha test that no pixel can fail. Exporters leave
    /// many such, and an opaque surface is quicker to draw.
    pub(crate) blend: Blend,
    pub(crate) receives_shadows: bool,
    pub(crate) lights: LightSet,
    pub(crate) transform: Affine3,
    pub(crate) tint: Vec4,
    pub(crate) probe: Option<LightProbe>,
    material_blend: Blend,
    /// Before the tint.
    min_alpha: f32,
}

impl Draw {
    /// Multiplies the colour of its vertices.
    pub fn tint(&mut self, tint: Vec4) -> &mut Self {
        let min_alpha = self.min_alpha * tint.w.clamp(0.0, 1.0);
        self.tint = tint;
        self.blend = match self.material_blend {
            Blend::Mask(cutoff) if min_alpha > highest_threshold(cutoff) + ROUNDING => {
                Blend::Opaque
            }
            blend => blend,
        };
        self
    }

    /// Lets only these point lights and spotlights reach it.
    pub fn lights(&mut self, lights: LightSet) -> &mut Self {
        self.lights = lights;
        self
    }

    /// Lights it by a probe, in world space, in place of the view's ambient light and sun.
    pub fn probe(&mut self, probe: Option<LightProbe>) -> &mut Self {
        self.probe = probe;
        self
    }

    /// Whether the view's [shadows](crate::Shadow) fall on it, as they do by default if it is lit.
    pub fn receives_shadows(&mut self, receives: bool) -> &mut Self {
        self.receives_shadows = receives;
        self
    }

    #[inline(always)]
    pub(crate) fn new(
        mesh: Option<Mesh>,
        meshlets: Range<usize>,
        (materials, material): (&MaterialTable, MaterialId),
        transform: Mat4,
    ) -> Self {
        let of_mesh = mesh.as_ref().map_or(0.0, |mesh| mesh.0.min_alpha);
        let mut draw = Self {
            triangles: mesh.as_ref().map_or(0, Mesh::triangles),
            mesh,
            meshlets,
            material,
            transform: Affine3::from_mat4(transform),
            tint: Vec4::ONE,
            lights: LightSet::ALL,
            probe: None,
            receives_shadows: true,
            blend: Blend::Opaque,
            material_blend: materials[material].blend,
            min_alpha: of_mesh * materials.min_alpha(material),
        };
        draw.tint(Vec4::ONE);
        draw
    }

    /// Whether they have the same [`ShadingState`](crate::shading_state::ShadingState).
    #[inline]
    pub(crate) fn is_shaded_like(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.material, matches!(it.blend, Blend::Opaque), it.receives_shadows);
        key(self) == key(other)
    }
}

/// Of an alpha test's samples, in case the frame is antialiased.
fn highest_threshold(cutoff: f32) -> f32 {
    cutoff + MAX_ALPHA_SPREAD * cutoff.min(1.0 - cutoff).max(0.0)
}
