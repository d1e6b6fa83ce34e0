//! A model placed in the world, with its joints and colours.

use crate::visibility::sphere_bounds;
use content::{Bounds, Model, Part, Surface};
use glam::{EulerRot, Mat4, Vec3};
use raster::{Draw, LightProbe, LightSet, View};
use sim::angle;

const MAX_JOINTS: usize = 16;

/// The light on something that moves.
#[derive(Clone, Copy, Debug)]
pub struct LocalLight {
    pub lights: LightSet,
    /// Without one, it gets the view's ambient light and sun.
    pub probe: Option<LightProbe>,
}

impl From<LightSet> for LocalLight {
    fn from(lights: LightSet) -> Self {
        Self { lights, probe: None }
    }
}

#[derive(Clone, Copy)]
pub struct ModelInstance<'a> {
    pub model: &'a Model,
    pub transform: Mat4,
    /// Parts that are turned or moved, as for [`Model::pose`].
    joints: &'a [(usize, Mat4)],
    tint: Vec3,
    lamp: Option<(&'a str, Vec3)>,
    /// The index of a part that is left out, with its children.
    hidden: Option<usize>,
    pub(crate) casts_shadow: bool,
}

impl<'a> ModelInstance<'a> {
    pub fn new(model: &'a Model, transform: Mat4) -> Self {
        Self {
            model,
            transform,
            joints: &[],
            tint: Vec3::ONE,
            lamp: None,
            hidden: None,
            casts_shadow: false,
        }
    }

    pub fn with_transform(self, transform: Mat4) -> Self {
        Self { transform, ..self }
    }

    pub fn with_tint(self, tint: Vec3) -> Self {
        Self { tint, ..self }
    }

    /// Where the quality has cast shadows, they take the place of blobs.
    pub fn with_shadow(self, casts_shadow: bool) -> Self {
        Self { casts_shadow, ..self }
    }

    /// Gives the named part `color` in place of the tint.
    pub fn with_lamp(self, part: &'a str, color: Vec3) -> Self {
        Self { lamp: Some((part, color)), ..self }
    }

    /// Leaves out the named part and its children.
    pub fn without(self, part: &str) -> Self {
        Self { hidden: self.model.part(part), ..self }
    }

    /// From the named part's space to the world's, or from the model's if there is no such part.
    pub fn transform_of(&self, name: &str) -> Mat4 {
        self.model
            .part(name)
            .map_or(self.transform, |part| self.transform * self.model.pose(part, self.joints))
    }

    /// The world position of the named part's pivot, or of the origin if there is no such part.
    pub fn position_of(&self, name: &str) -> Vec3 {
        self.transform_of(name).w_axis.truncate()
    }

    /// The world position of the middle of the named part's surfaces.
    pub fn center_of(&self, name: &str) -> Vec3 {
        let local = self.model.part(name).map_or(Vec3::ZERO, |part| {
            let middle = self.model.parts[part].bounds.center();
            self.model.pose(part, self.joints).transform_point3(middle)
        });
        self.transform.transform_point3(local)
    }

    /// Each part that has surfaces, with its transform to the world.
    pub fn parts(&self) -> impl Iterator<Item = (&'a Part, Mat4)> {
        let is_shown = |&(index, _): &(usize, &Part)| {
            self.hidden.is_none_or(|hidden| !self.model.is_within(index, hidden))
        };
        self.model.solid_parts().filter(is_shown).map(|(index, part)| {
            let at_rest = self.joints.is_empty();
            let pose = if at_rest { part.rest } else { self.model.pose(index, self.joints) };
            (part, self.transform * pose)
        })
    }

    /// Draws it with no culling.
    pub fn draw(&self, view: &mut View, light: impl Into<LocalLight>, bump: bool) {
        self.draw_with(view, light.into(), bump, true);
    }

    pub(crate) fn draw_with(
        &self,
        view: &mut View,
        light: LocalLight,
        bump: bool,
        receives_shadows: bool,
    ) {
        for (part, transform) in self.parts() {
            let lamp = self.lamp.filter(|(name, _)| *name == part.name);
            let tint = lamp.map_or(self.tint, |(_, color)| color).extend(1.0);
            for surface in part.surfaces.iter() {
                add_surface(view, surface, transform, bump)
                    .tint(tint)
                    .lights(light.lights)
                    .probe(light.probe)
                    .receives_shadows(receives_shadows);
            }
        }
    }

    pub(crate) fn cast_shadow(&self, view: &mut View) {
        for (part, transform) in self.parts() {
            part.surfaces.iter().for_each(|it| view.caster(&it.mesh, &it.material, transform));
        }
    }

    /// Whether its diagonal spans less than `radians`, seen from `eye`.
    pub(crate) fn is_smaller_than(&self, radians: f32, eye: Vec3) -> bool {
        let Bounds { min, max } = self.model.bounds;
        let squared_size = min.distance_squared(max) * self.transform.x_axis.length_squared();
        squared_size < radians * radians * eye.distance_squared(self.transform.w_axis.truncate())
    }

    /// World bounds that hold however its joints are turned.
    pub(crate) fn bounds(&self) -> Bounds {
        let at_rest = self.model.bounds;
        if self.joints.is_empty() {
            return Bounds::around(at_rest.corners().map(|c| self.transform.transform_point3(c)));
        }
        let radius = at_rest.min.abs().max(at_rest.max.abs()).length();
        sphere_bounds(self.transform.w_axis.truncate(), radius * self.transform.x_axis.length())
    }
}

/// A model's joint transforms, kept on the stack. Joints past its capacity stay at rest.
pub struct Skeleton<'a> {
    pub model: &'a Model,
    joints: [(usize, Mat4); MAX_JOINTS],
    count: usize,
}

impl<'a> Skeleton<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, joints: [(0, Mat4::ZERO); MAX_JOINTS], count: 0 }
    }

    /// Moves the named part about its pivot, if the model has it.
    pub fn set(&mut self, name: &str, motion: Mat4) {
        if let Some(part) = self.model.part(name) {
            self.set_part(part, motion);
        }
    }

    /// Turns each named part by angles in radians about X, Y and Z.
    pub fn rotate<const N: usize>(&mut self, rotations: [(&str, Vec3); N]) {
        for (name, by) in rotations {
            self.set(name, Mat4::from_euler(EulerRot::YXZ, by.y, by.x, by.z));
        }
    }

    pub fn set_part(&mut self, part: usize, motion: Mat4) {
        if let Some(joint) = self.joints.get_mut(self.count) {
            *joint = (part, motion);
            self.count += 1;
        }
    }

    pub fn joints(&self) -> &[(usize, Mat4)] {
        &self.joints[..self.count]
    }

    pub fn instance(&self, transform: Mat4) -> ModelInstance<'_> {
        ModelInstance { joints: self.joints(), ..ModelInstance::new(self.model, transform) }
    }
}

pub fn draw_surfaces(
    view: &mut View,
    surfaces: &[Surface],
    transform: Mat4,
    tint: Vec3,
    light: impl Into<LocalLight>,
    bump: bool,
) {
    let LocalLight { lights, probe } = light.into();
    for surface in surfaces {
        add_surface(view, surface, transform, bump)
            .tint(tint.extend(1.0))
            .lights(lights)
            .probe(probe);
    }
}

fn add_surface<'v>(
    view: &'v mut View,
    surface: &Surface,
    transform: Mat4,
    bump: bool,
) -> &'v mut Draw {
    let embossed = bump.then(|| surface.embossed()).flatten();
    view.mesh(&surface.mesh, embossed.as_ref().unwrap_or(&surface.material), transform)
}

/// The transform that stands a model at `position`, facing along `yaw`.
pub fn upright(position: Vec3, yaw: f32) -> Mat4 {
    let mut transform = Mat4::from_rotation_y(yaw);
    transform.w_axis = position.extend(1.0);
    transform
}

/// The transform that points a model at `position` along `direction`, with no roll.
pub fn pointing(position: Vec3, direction: Vec3) -> Mat4 {
    upright(position, angle::yaw_of(direction)) * Mat4::from_rotation_x(angle::pitch_of(direction))
}
