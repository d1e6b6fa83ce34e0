//! One view while it is being filled. What is drawn through it is culled and lit.

use crate::decal::Decal;
use crate::environment::Environment;
use crate::instance::{LocalLight, ModelInstance};
use crate::lights::{GlobalLight, Lights};
use crate::options::Options;
use crate::shadows::CastShadows;
use crate::sprites::{Sprite, SpriteBatch};
use crate::stereo::Eye;
use crate::time::FrameTime;
use crate::visibility::Visibility;
use content::{Bounds, LodModel, Model, Quality, SpriteId};
use glam::{Mat4, Vec2, Vec3, Vec4};
use level::Level;
use level::light::{Probe, Probes};
use raster::{Camera, LightProbe, Vertex, View};

/// The height at which a caster's shadow has faded away: in metres, or in decal steps on terrain.
const SHADOW_FADE_HEIGHT: f32 = 5.0;
/// How far a halo is moved toward the camera, in metres. Less than a wall is thick, so that none
/// shows through one.
const HALO_OFFSET: f32 = 0.3;
/// Low quality skips models under this many radians across: five pixels of a picture 240 high.
const MIN_MODEL_ANGLE: f32 = 0.026;
/// At ultra quality, shadows fall on models that cast one and are at least this many radians across.
const MIN_SHADOWED_ANGLE: f32 = 0.4;
/// The light level that [`RenderContext::exposure`] aims for.
const TARGET_LIGHT: f32 = 1.75;
/// Much of a bright light falls on the far side of a model, so it is dimmed no more than this.
const MIN_EXPOSURE: f32 = 0.7;
/// On terrain a decal is split into at most this many quads each way.
const MAX_DECAL_SPLITS: u8 = 4;
/// It is lifted by these shares of a quad's side and of its distance, since far ground is coarser.
const DECAL_LIFT: [f32; 2] = [0.03, 0.003];

/// Which of an eye's views is being filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// The world mirrored in the floor, with no local lights, smoke, weather, halos or scorch
    /// marks. A blended floor in the main pass lets it show through, so it needs no stencil.
    Reflection,
    Main,
}

pub struct RenderContext<'a, W = Level> {
    pub view: &'a mut View,
    pub camera: Camera,
    pub pass: Pass,
    pub world: &'a W,
    pub visibility: &'a Visibility,
    pub lights: &'a Lights,
    pub sprites: &'a mut SpriteBatch,
    /// Midway between the two eyes, so that both get the same levels of detail.
    pub camera_position: Vec3,
    pub options: &'a Options,
    pub(crate) light: &'a GlobalLight,
    /// Without them no baked light is drawn, lightmaps included.
    pub(crate) probes: Option<&'a Probes>,
    pub time: FrameTime,
    /// With the camera that is midway between the eyes.
    pub(crate) eye: (Eye, &'a Camera),
    /// None if the options ask for blobs, or for nothing.
    pub(crate) shadows: Option<CastShadows>,
}

impl<W: Environment> RenderContext<'_, W> {
    /// The same view, culled by another `visibility`.
    pub fn culled_by<'b>(&'b mut self, visibility: &'b Visibility) -> RenderContext<'b, W> {
        RenderContext { view: self.view, sprites: self.sprites, visibility, ..*self }
    }

    pub fn should_draw(&self, bounds: Bounds) -> bool {
        self.visibility.should_draw(bounds)
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        point.distance(self.camera_position)
    }

    pub fn is_low_quality(&self) -> bool {
        self.options.quality == Quality::Low
    }

    /// The level of detail for something at `position`.
    pub fn detail<'m>(&self, model: &'m LodModel, position: Vec3) -> &'m Model {
        model.at_distance(self.distance_to(position), self.options.quality)
    }

    /// An instance at the level of detail that suits its distance.
    pub fn instance<'m>(&self, model: &'m LodModel, transform: Mat4) -> ModelInstance<'m> {
        ModelInstance::new(self.detail(model, transform.w_axis.truncate()), transform)
    }

    pub fn light_at(&self, point: Vec3) -> LocalLight {
        let probe = self.probe_at(point).map(|Probe { ambient, direct, toward }| LightProbe {
            ambient,
            direct,
            toward,
        });
        LocalLight { lights: self.world.lights_at(self.lights, point), probe }
    }

    /// The ambient light, the sun and the baked lamps at `point`, averaged over all directions.
    pub fn average_light(&self, point: Vec3) -> Vec3 {
        self.probe_at(point).map_or(self.light.average, |probe| probe.average())
    }

    fn probe_at(&self, point: Vec3) -> Option<Probe> {
        let (probe, tint) = (self.world.probe_at(self.probes?, point)?, self.light.baked_tint);
        Some(Probe { ambient: probe.ambient * tint, direct: probe.direct * tint, ..probe })
    }

    /// The sum of the local lights at `point`, from all directions.
    pub fn irradiance_at(&self, point: Vec3) -> Vec3 {
        self.world.irradiance_at(self.lights, point)
    }

    /// The tint, up to `max`, that leaves a model at `point` neither dark nor overexposed.
    pub fn exposure(&self, point: Vec3, max: f32) -> Vec3 {
        let light = self.average_light(point) + self.irradiance_at(point);
        Vec3::splat((TARGET_LIGHT / light.max_element()).clamp(MIN_EXPOSURE, max))
    }

    pub fn draw_model(&mut self, instance: &ModelInstance) {
        if self.is_low_quality() && instance.is_smaller_than(MIN_MODEL_ANGLE, self.camera_position)
        {
            return;
        }
        let bounds = instance.bounds();
        if instance.casts_shadow {
            self.cast_shadow(instance);
        }
        if self.should_draw(bounds) {
            let is_shadowed = self.options.quality == Quality::Ultra
                && instance.casts_shadow
                && !instance.is_smaller_than(MIN_SHADOWED_ANGLE, self.camera_position);
            // The bounds of a model with joints are round its feet, which may be in the floor.
            let light =
                self.light_at(instance.transform.transform_point3(instance.model.bounds.center()));
            instance.draw_with(self.view, light, self.options.bump, is_shadowed);
        }
    }

    /// [`draw_model`](Self::draw_model) does so for an instance that has a shadow.
    pub fn cast_shadow(&mut self, instance: &ModelInstance) {
        let Some(shadows) = self.shadows.filter(|_| self.pass == Pass::Main) else { return };
        let position = instance.transform.w_axis.truncate();
        let ground = position.with_y(self.world.ground_height(position));
        if shadows.covers(ground)
            && self.visibility.may_see(shadows.bounds(instance.bounds(), ground.y))
        {
            instance.cast_shadow(self.view);
        }
    }

    pub fn sprite(&mut self, sprite: Sprite) {
        self.sprites.add(sprite, self.visibility);
    }

    /// An additive sprite, `size` metres across.
    pub fn glow(&mut self, id: SpriteId, position: Vec3, size: f32, color: Vec3) {
        self.sprite(Sprite::glow(id, position, size, color));
    }

    /// An additive sprite stretched along `axis`, such as a tracer. `size` is its width and length.
    pub fn streak(&mut self, id: SpriteId, center: Vec3, axis: Vec3, size: Vec2, color: Vec3) {
        let mut sprite = Sprite::glow(id, center, 1.0, color);
        (sprite.billboard.size, sprite.billboard.axis) = (size, Some(axis));
        self.sprite(sprite);
    }

    /// A glow in front of a lamp, if the player has them on.
    pub fn halo(&mut self, id: SpriteId, lamp: Vec3, size: f32, color: Vec3) {
        if self.options.glows {
            self.glow(id, lamp.move_towards(self.camera_position, HALO_OFFSET), size, color);
        }
    }

    pub fn decal(&mut self, decal: &Decal) {
        let margin = (1.0 - self.sprites.atlas.extent(decal.id)) / 2.0;
        let (from, to) = (decal.crop[0].max(margin), decal.crop[1].min(1.0 - margin));
        if from.cmplt(to).all() && self.should_draw(Bounds::around(decal.corners)) {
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

    /// Draws a [flat](Decal::flat) decal, bent to fit the ground if that is uneven.
    pub fn ground_decal(&mut self, decal: &Decal) {
        let Some(step) = self.world.decal_step() else { return self.decal(decal) };
        let [origin, below, opposite, beside] = decal.corners;
        let side = origin.distance(below).max(origin.distance(beside));
        let splits = ((side / step) as u8).min(MAX_DECAL_SPLITS - 1) + 1;
        let distance = self.distance_to(origin.midpoint(opposite));
        let lift = DECAL_LIFT[0] * side / f32::from(splits) + DECAL_LIFT[1] * distance;
        for quad in 0..splits * splits {
            let first = Vec2::new((quad % splits).into(), (quad / splits).into());
            let [from, to] = [first, first + 1.0].map(|corner| corner / f32::from(splits));
            let corners = [from, from.with_y(to.y), to, to.with_y(from.y)].map(|share| {
                let point = origin + (beside - origin) * share.x + (below - origin) * share.y;
                point.with_y(self.world.ground_height(point) + lift)
            });
            self.decal(&Decal { corners, crop: [from, to], ..*decal });
        }
    }

    /// A blob shadow under `position`, which fades with height. `size` is across, then along `yaw`.
    pub fn drop_shadow(&mut self, position: Vec3, yaw: f32, size: Vec2) {
        let fade_height = SHADOW_FADE_HEIGHT * self.world.decal_step().unwrap_or(1.0);
        if !self.should_draw(
            Bounds::point(position).grown(Vec3::splat(size.length()).with_y(fade_height)),
        ) {
            return;
        }
        let floor = self.world.ground_height(position);
        let darkness = 1.0 - (position.y - floor) / fade_height;
        if darkness > 0.0 {
            self.shadow(position.with_y(floor), yaw, size, darkness.min(1.0));
        }
    }

    /// A blob shadow at a point on the ground, unless shadows are cast there. `darkness` is from 0 to 1.
    pub fn shadow(&mut self, ground: Vec3, yaw: f32, size: Vec2, darkness: f32) {
        if self.options.shadows && !self.shadows.is_some_and(|it| it.covers(ground)) {
            let decal = Decal::flat(SpriteId::Shadow, ground, yaw, size, Vec4::W * darkness);
            self.ground_decal(&decal);
        }
    }
}
