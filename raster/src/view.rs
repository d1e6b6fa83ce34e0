//! One view's lights and draws.

use crate::camera::{Camera, Viewport};
use crate::channels::Channels;
use crate::draw::Draw;
use crate::geometry::Geometry;
use crate::light::{Fog, FogParams, Illumination, Light, LightProbe, LightSet};
use crate::lighting::normalize;
use crate::lightmap::Lightmap;
use crate::material::{Blend, Lighting, Material};
use crate::material_table::MaterialTable;
use crate::mesh::Mesh;
use crate::shadow::Shadow;
use crate::vertex::Vertex;
use arrayvec::ArrayVec;
use glam::{Affine3, Mat4, Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Projection {
    Camera(Camera),
    Overlay(Vec2),
}

/// What one camera sees, or one layer of 2D drawing. A [`Frame`](crate::Frame) makes them.
///
/// It starts with no light and no fog. Positions and directions are in world space.
#[derive(Debug)]
pub struct View {
    pub(crate) viewport: Viewport,
    pub(crate) projection: Projection,
    pub(crate) view_to_world: Affine3,
    pub(crate) channels: Channels,
    pub(crate) is_sharp: bool,
    pub(crate) illumination: Illumination,
    pub(crate) fog: Option<(Fog, FogParams)>,
    pub(crate) draws: Vec<Draw>,
    pub(crate) materials: MaterialTable,
    pub(crate) casters: Vec<(Mesh, Material, Mat4)>,
    shadows: ArrayVec<Shadow, { Shadow::CAPACITY }>,
    /// The triangles, quads and billboards that were added one by one.
    loose: Geometry,
}

impl View {
    /// Sets the light that reaches every lit surface alike.
    pub fn ambient(&mut self, color: Vec3) -> &mut Self {
        self.illumination.global.ambient = color;
        self
    }

    /// Makes the ambient light bring out [emboss](Material::emboss), as if it came from the direction
    /// `toward`. A vector shorter than 1 weakens the effect.
    pub fn ambient_direction(&mut self, toward: Vec3) -> &mut Self {
        self.illumination.toward_ambient = self.world_to_view().transform_vector3(toward);
        self
    }

    /// Sets the directional light, which lies infinitely far away in the direction `toward`.
    pub fn sun(&mut self, toward: Vec3, color: Vec3) -> &mut Self {
        let toward = self.world_to_view().transform_vector3(toward);
        self.illumination.global.toward = toward.normalize_or_zero();
        self.illumination.global.direct = color;
        self
    }

    /// Multiplies the light of every [lightmap](Material::lightmap), as for a flash of lightning.
    pub fn lightmap_tint(&mut self, tint: Vec3) -> &mut Self {
        self.illumination.lightmap_tint = tint;
        self
    }

    /// The ambient light and the sun of one of its draws, in view space.
    #[inline]
    pub(crate) fn probe(&self, draw: &Draw) -> LightProbe {
        draw.probe.map_or(self.illumination.global, |probe| {
            let toward = normalize(self.world_to_view().transform_vector3(probe.toward));
            LightProbe { toward, ..probe }
        })
    }

    /// Adds a light, and returns the set that holds just it. Past [`LightSet::CAPACITY`], or if it
    /// is not finite, the light is left out and the set is empty.
    pub fn light(&mut self, light: Light) -> LightSet {
        let to_view = self.world_to_view();
        let lights = &mut self.illumination.lights;
        let position = to_view.transform_point3(light.position);
        let finite = position.is_finite() && light.color.element_sum().is_finite();
        if lights.len() == LightSet::CAPACITY || !finite {
            return LightSet::NONE;
        }
        lights.push(Light { position, cone: to_view.transform_vector3(light.cone), ..light });
        LightSet(1 << (lights.len() - 1))
    }

    /// Lets the [casters](Self::caster) block a light. Past [`Shadow::CAPACITY`] it is left out.
    pub fn shadow(&mut self, shadow: Shadow) -> &mut Self {
        _ = self.shadows.try_push(shadow);
        self
    }

    /// Adds a mesh that casts [shadows](Self::shadow), and is not itself drawn. So it may be a simpler
    /// one than that shown. A blended material casts none.
    pub fn caster(&mut self, mesh: &Mesh, material: &Material, transform: Mat4) {
        let Material { blend, two_sided, .. } = *material;
        let (texture, shader) = match blend {
            Blend::Opaque => (None, None),
            Blend::Mask(_) => (material.texture.clone(), material.shader.clone()),
            Blend::Alpha | Blend::Add => return,
        };
        let outline = Material { texture, shader, blend, two_sided, ..Material::default() };
        self.casters.push((mesh.clone(), outline, transform));
    }

    /// Sets the fog.
    pub fn fog(&mut self, fog: Fog) -> &mut Self {
        self.fog = Some((fog, FogParams::of(fog)));
        self
    }

    /// Sets the colour channels that it writes.
    pub fn channels(&mut self, channels: Channels) -> &mut Self {
        self.channels = channels;
        self
    }

    /// Makes [`render_reduced`](crate::Renderer::render_reduced) treat this 3D view as an overlay.
    pub fn keep_sharp(&mut self) -> &mut Self {
        self.is_sharp = true;
        self
    }

    /// Adds a mesh, placed in the world by an affine `transform`.
    pub fn mesh(&mut self, mesh: &Mesh, material: &Material, transform: Mat4) -> &mut Draw {
        let (meshlets, material) = (0..mesh.0.meshlets.len(), self.materials.add(material));
        let material = (&self.materials, material);
        self.draws.push_mut(Draw::new(Some(mesh.clone()), meshlets, material, transform))
    }

    pub(crate) fn empty() -> Self {
        Self {
            viewport: Viewport::default(),
            projection: Projection::Overlay(Vec2::ONE),
            view_to_world: Affine3::IDENTITY,
            channels: Channels::All,
            is_sharp: false,
            illumination: Illumination::default(),
            fog: None,
            draws: Vec::new(),
            materials: MaterialTable::new(),
            casters: Vec::with_capacity(128),
            shadows: ArrayVec::new(),
            loose: Geometry::default(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.channels = Channels::All;
        self.is_sharp = false;
        self.fog = None;
        self.illumination.clear();
        self.draws.clear();
        self.materials.clear();
        self.casters.clear();
        self.shadows.clear();
        self.loose.clear();
    }

    pub(crate) fn geometry<'a>(&'a self, draw: &'a Draw) -> &'a Geometry {
        draw.mesh.as_ref().map_or(&self.loose, |mesh| &mesh.0)
    }

    /// Those that have something to cast them.
    pub(crate) fn shadows(&self) -> &[Shadow] {
        if self.casters.is_empty() || self.is_overlay() { &[] } else { &self.shadows }
    }

    /// How light acts on a draw.
    pub(crate) fn lighting(&self, draw: &Draw) -> Lighting {
        if self.is_overlay() { Lighting::Unlit } else { self.materials[draw.material].lighting }
    }

    pub(crate) fn lightmap(&self, draw: &Draw) -> Option<&Lightmap> {
        self.materials[draw.material].lightmap.as_ref()
    }

    pub(crate) fn is_orthographic(&self) -> bool {
        matches!(self.projection, Projection::Camera(Camera { is_orthographic: true, .. }))
    }

    pub(crate) fn is_overlay(&self) -> bool {
        matches!(self.projection, Projection::Overlay(_))
    }

    pub(crate) fn world_to_view(&self) -> Mat4 {
        match self.projection {
            Projection::Camera(camera) => camera.world_to_view,
            Projection::Overlay(_) => Mat4::IDENTITY,
        }
    }

    /// Four corners come with their [`quad_error`](crate::pairing::quad_error).
    pub(crate) fn polygon(&mut self, material: &Material, corners: &[Vertex], error: Option<f32>) {
        let is_lit = material.lighting != Lighting::Unlit;
        let material = self.materials.add(material);
        if !self.draws.last().is_some_and(|last| last.mesh.is_none() && last.material == material) {
            let (first, material) = (self.loose.meshlets.len(), (&self.materials, material));
            self.loose.begin_meshlet();
            self.draws.push(Draw::new(None, first..first, material, Mat4::IDENTITY));
        }
        self.loose.push(corners, error, is_lit);
        let draw = self.draws.last_mut().expect("one was pushed");
        draw.meshlets.end = self.loose.meshlets.len();
        draw.triangles += corners.len() - 2;
    }
}
