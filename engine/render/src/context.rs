//! One eye's view while it is being filled: everything is culled and lit on its way in.

use super::Options;
use super::environment::Environment;
use super::lights::Lights;
use super::sprites::{Sprite, SpriteBatch};
use super::visibility::{Visibility, sphere_bounds};
use content::{Bounds, LodModel, Model, Quality, SpriteId, Surface};
use glam::{Mat4, Vec2, Vec3, Vec4};
use level::maze::Maze;
use raster::{LightSet, Mesh, Vertex, View};
use sim::angle;

/// A shadow has faded away when what casts it is this high: in metres, or in grains of uneven ground.
const SHADOW_REACH: f32 = 5.0;
/// In metres. Less than a wall is thick, so that no halo shows through one.
const HALO_LEAD: f32 = 0.3;
/// In radians: five pixels of a picture 240 high. Low quality leaves out smaller figures.
const SPECK: f32 = 0.026;
/// The light in which a model looks its best.
const WELL_LIT: f32 = 1.75;
/// Much of a bright light falls on the far side of a model, so it is dimmed no more than this.
const LEAST_HIGHLIGHT: f32 = 0.7;
/// On uneven ground a decal is cut into no more than this many pieces each way. It floats above the
/// ground by a share of a piece's side, and a share of its distance, since far ground is coarser.
const MOST_PIECES: u8 = 4;
const FLOAT: [f32; 2] = [0.03, 0.003];

pub struct RenderContext<'a, P = Maze> {
    pub view: &'a mut View,
    pub world: &'a P,
    pub visibility: &'a Visibility,
    pub lights: &'a Lights,
    pub sprites: &'a mut SpriteBatch,
    /// Midway between the two eyes, so that both get the same levels of detail.
    pub viewpoint: Vec3,
    pub options: &'a Options,
    /// What something catches where no lamp or fire is near.
    pub daylight: Vec3,
    /// Since the level began.
    pub seconds: f32,
    /// How far the moment shown is through the last tick.
    pub fraction: f32,
}

/// A model as it is to be drawn.
pub struct ModelInstance<'a> {
    pub model: &'a Model,
    pub transform: Mat4,
    /// Parts that are turned or moved, as for [`Model::pose`].
    pub joints: &'a [(usize, Mat4)],
    pub tint: Vec3,
    /// A part that takes a colour of its own in place of `tint`.
    pub lamp: Option<(&'a str, Vec3)>,
}

impl<'a> ModelInstance<'a> {
    pub fn new(model: &'a Model, transform: Mat4) -> Self {
        Self { model, transform, joints: &[], tint: Vec3::ONE, lamp: None }
    }

    /// Where in the world the part of this name is, or else the figure itself.
    pub fn position_of(&self, name: &str) -> Vec3 {
        let pose = self.model.part(name).map(|part| self.model.pose(part, self.joints));
        self.transform.transform_point3(pose.map_or(Vec3::ZERO, |pose| pose.w_axis.truncate()))
    }

    /// Where in the world the middle of a part's surfaces is.
    pub fn center_of(&self, name: &str) -> Vec3 {
        let local = self.model.part(name).map_or(Vec3::ZERO, |part| {
            let middle = self.model.parts[part].bounds.center();
            self.model.pose(part, self.joints).transform_point3(middle)
        });
        self.transform.transform_point3(local)
    }

    pub fn draw(&self, view: &mut View, lights: LightSet, bump: bool) {
        for (index, part) in self.model.solid_parts() {
            let pose = if self.joints.is_empty() {
                part.rest
            } else {
                self.model.pose(index, self.joints)
            };
            let lamp = self.lamp.filter(|(name, _)| *name == part.name);
            let tint = lamp.map_or(self.tint, |(_, color)| color);
            draw_surfaces(view, &part.surfaces, self.transform * pose, tint, lights, bump);
        }
    }

    fn is_speck_from(&self, viewpoint: Vec3) -> bool {
        let Bounds { min, max } = self.model.bounds;
        let squared_size = min.distance_squared(max) * self.transform.x_axis.length_squared();
        squared_size < SPECK * SPECK * viewpoint.distance_squared(self.transform.w_axis.truncate())
    }

    /// Round it, however its joints are turned.
    fn bounds(&self) -> Bounds {
        let at_rest = self.model.bounds;
        if self.joints.is_empty() {
            return Bounds::around(at_rest.corners().map(|c| self.transform.transform_point3(c)));
        }
        let radius = at_rest.min.abs().max(at_rest.max.abs()).length();
        sphere_bounds(self.transform.w_axis.truncate(), radius * self.transform.x_axis.length())
    }
}

impl<P: Environment> RenderContext<'_, P> {
    /// The level of detail for something at `position`.
    pub fn detail<'m>(&self, model: &'m LodModel, position: Vec3) -> &'m Model {
        model.at_distance(position.distance(self.viewpoint), self.options.quality)
    }

    pub fn lights_at(&self, point: Vec3) -> LightSet {
        self.world.lights_at(self.lights, point)
    }

    /// The light of lamps and fire that something small catches at `point`.
    pub fn irradiance_at(&self, point: Vec3) -> Vec3 {
        self.world.irradiance_at(self.lights, point)
    }

    /// The tint, up to `most`, that leaves a model at `point` neither murky nor burnt out.
    pub fn highlight(&self, point: Vec3, most: f32) -> Vec3 {
        let light = self.daylight + self.irradiance_at(point);
        Vec3::splat((WELL_LIT / light.max_element()).clamp(LEAST_HIGHLIGHT, most))
    }

    pub fn draw_model(&mut self, instance: &ModelInstance) {
        if self.options.quality == Quality::Low && instance.is_speck_from(self.viewpoint) {
            return;
        }
        let bounds = instance.bounds();
        if self.visibility.should_draw(bounds) {
            let lights = self.lights_at(bounds.center());
            instance.draw(self.view, lights, self.options.bump);
        }
    }

    /// A round spot of light in the air, `size` metres across.
    pub fn glow(&mut self, id: SpriteId, position: Vec3, size: f32, color: Vec3) {
        self.sprite(Sprite::glow(id, position, size, color));
    }

    /// A glow round a lamp, drawn in front of it.
    pub fn halo(&mut self, id: SpriteId, lamp: Vec3, size: f32, color: Vec3) {
        if self.options.glows {
            self.glow(id, lamp.move_towards(self.viewpoint, HALO_LEAD), size, color);
        }
    }

    pub fn sprite(&mut self, sprite: Sprite) {
        self.sprites.add(sprite, self.visibility);
    }

    pub fn decal(&mut self, decal: &Decal) {
        let margin = (1.0 - self.sprites.atlas.extent(decal.id)) / 2.0;
        let (from, to) = (decal.crop[0].max(margin), decal.crop[1].min(1.0 - margin));
        if from.cmplt(to).all() && self.visibility.should_draw(Bounds::around(decal.corners)) {
            let [first, last] = decal.id.uv();
            let [origin, below, opposite, beside] = decal.corners;
            let twist = (opposite - below) - (beside - origin);
            let corners = [from, from.with_y(to.y), to, to.with_y(from.y)].map(|share| {
                let along = (share - decal.crop[0]) / (decal.crop[1] - decal.crop[0]);
                let position = origin
                    + (beside - origin) * along.x
                    + (below - origin) * along.y
                    + twist * along.element_product();
                Vertex::new(position, first + (last - first) * share).with_color(decal.color)
            });
            self.view.quad(self.sprites.decal_material(decal.additive), corners);
        }
    }

    /// Draws a whole, level decal, bent to fit the ground if that is uneven.
    pub fn lay(&mut self, decal: &Decal) {
        let Some(grain) = self.world.grain() else { return self.decal(decal) };
        let [origin, below, opposite, beside] = decal.corners;
        let side = origin.distance(below).max(origin.distance(beside));
        let pieces = ((side / grain) as u8).min(MOST_PIECES - 1) + 1;
        let distance = origin.midpoint(opposite).distance(self.viewpoint);
        let float = FLOAT[0] * side / f32::from(pieces) + FLOAT[1] * distance;
        for piece in 0..pieces * pieces {
            let first = Vec2::new((piece % pieces).into(), (piece / pieces).into());
            let [from, to] = [first, first + 1.0].map(|corner| corner / f32::from(pieces));
            let corners = [from, from.with_y(to.y), to, to.with_y(from.y)].map(|share| {
                let point = origin + (beside - origin) * share.x + (below - origin) * share.y;
                point.with_y(self.world.ground(point) + float)
            });
            self.decal(&Decal { corners, crop: [from, to], ..*decal });
        }
    }

    /// A soft shadow on whatever is under `position`. `size` is across, then along `yaw`.
    pub fn shadow(&mut self, position: Vec3, yaw: f32, size: Vec2) {
        let floor = self.world.floor(position);
        let reach = self.world.grain().map_or(SHADOW_REACH, |grain| SHADOW_REACH * grain);
        let darkness = 1.0 - (position.y - floor) / reach;
        if darkness > 0.0 {
            self.shade(position.with_y(floor), yaw, size, darkness.min(1.0));
        }
    }

    /// A soft shadow at a place on the ground. `darkness` is from 0 to 1.
    pub fn shade(&mut self, ground: Vec3, yaw: f32, size: Vec2, darkness: f32) {
        if self.options.shadows {
            self.lay(&Decal::flat(SpriteId::Shadow, ground, yaw, size, Vec4::W * darkness));
        }
    }
}

/// A picture that lies on a wall or on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Decal {
    pub id: SpriteId,
    /// Counter-clockwise from the picture's top left.
    pub corners: [Vec3; 4],
    /// The top left and bottom right of the part that is shown, from 0 to 1.
    pub crop: [Vec2; 2],
    pub color: Vec4,
    /// Whether it adds light, and does not cover.
    pub additive: bool,
}

impl Decal {
    /// Level and whole. `size` is across, then along `yaw`.
    pub fn flat(id: SpriteId, center: Vec3, yaw: f32, size: Vec2, color: Vec4) -> Self {
        let heading = angle::heading(yaw);
        let (right, ahead) = (angle::right_of(heading) * size.x / 2.0, heading * size.y / 2.0);
        let corners = [ahead - right, -ahead - right, right - ahead, ahead + right];
        let corners = corners.map(|offset| center + offset);
        Self { id, corners, crop: [Vec2::ZERO, Vec2::ONE], color, additive: false }
    }

    /// A level pool or ring of light, `width` metres across.
    pub fn light(id: SpriteId, center: Vec3, width: f32, color: Vec4) -> Self {
        Self { additive: true, ..Self::flat(id, center, 0.0, Vec2::splat(width), color) }
    }
}

pub fn draw_surfaces(
    view: &mut View,
    surfaces: &[Surface],
    transform: Mat4,
    tint: Vec3,
    lights: LightSet,
    bump: bool,
) {
    for surface in surfaces {
        let embossed = bump.then(|| surface.embossed()).flatten();
        let material = embossed.as_ref().unwrap_or(&surface.material);
        view.mesh(&surface.mesh, material, transform).tint(tint.extend(1.0)).lights(lights);
    }
}

/// Stands a model at `position`, facing along `yaw`.
pub fn upright(position: Vec3, yaw: f32) -> Mat4 {
    let mut transform = Mat4::from_rotation_y(yaw);
    transform.w_axis = position.extend(1.0);
    transform
}

/// A mesh with a quad for every four corners.
pub fn quads(corners: &[Vertex]) -> Mesh {
    let firsts = (0..corners.len() as u32).step_by(4);
    let indices: Vec<u32> =
        firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|n| first + n)).collect();
    Mesh::new(corners, &indices).expect("corners come in fours")
}
