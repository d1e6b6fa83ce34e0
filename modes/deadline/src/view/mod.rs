//! Deadline's school at night, seen from behind the student.

mod cubes;
mod effects;
mod interior;
mod lighting;
mod rooms;
mod student;
#[cfg(test)]
mod tests;
mod villains;

pub use cubes::Inscriptions;

use crate::art::SchoolArt;
use crate::rules::Deadline;
use anyhow::Result;
use content::{Assets, Model, Quality, SpriteAtlas, SpriteId};
use cubes::Cubes;
use effects::Effects;
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, vec3};
use interior::Interior;
use lighting::Lighting;
use raster::Frame;
use render::context::{Decal, RenderContext};
use render::follow::{FollowCamera, Framing, Pose, Subject, WhenBlocked};
use render::lights::Lights;
use render::sprites::{Sprite, SpriteBatch};
use render::visibility::Visibility;
use render::{FrameParams, Options};
use sim::{TICK, World, angle};
use student::StudentAnimation;
use villains::VillainAnimation;

/// Of the tiles and lockers in each wing of the building, and of the wings on the map.
pub const WING_COLOURS: [Vec3; 4] =
    [vec3(0.3, 0.72, 0.5), vec3(0.34, 0.55, 0.95), vec3(0.9, 0.36, 0.3), vec3(0.95, 0.7, 0.28)];
/// In metres. The camera keeps under the beams and the lamps.
const HIGHEST_CAMERA: f32 = 2.85;
/// In radians. The camera stands this far round to the right, to see past the student.
const SHOULDER: f32 = 0.2;

/// Everything about the picture that the rules do not care about.
pub struct DeadlineScene {
    art: SchoolArt,
    interior: Interior,
    lighting: Lighting,
    cubes: Cubes,
    effects: Effects,
    student: StudentAnimation,
    villains: [VillainAnimation; 2],
    camera: FollowCamera,
    visibility: Visibility,
    lights: Lights,
    sprites: SpriteBatch,
}

/// The game at the instant that a frame shows.
struct Moment<'a> {
    game: &'a Deadline,
    art: &'a SchoolArt,
    options: &'a Options,
    pose: Pose,
    /// The student's.
    yaw: f32,
    seconds: f32,
    /// How far through the last tick.
    fraction: f32,
    pixels_a_radian: f32,
}

impl Moment<'_> {
    fn feet(&self) -> Vec3 {
        self.game.student().body.position_at(self.fraction)
    }
}

impl DeadlineScene {
    pub fn new(assets: &Assets, game: &Deadline, inscriptions: Inscriptions) -> Result<Self> {
        let art = SchoolArt::load(assets)?;
        let mut scene = Self {
            interior: Interior::new(game.building(), &art, game.seed()),
            lighting: Lighting::new(game.building(), game.seed()),
            cubes: Cubes::new(&art, inscriptions),
            effects: Effects::new(game.seed(), assets.quality()),
            student: StudentAnimation::default(),
            villains: Default::default(),
            camera: FollowCamera::default(),
            visibility: Visibility::default(),
            lights: Lights::default(),
            sprites: SpriteBatch::new(SpriteAtlas::load(assets)?),
            art,
        };
        scene.tick(game);
        Ok(scene)
    }

    /// Follows the game's last tick.
    pub fn tick(&mut self, game: &Deadline) {
        let subject = subject(game, 1.0, game.student().yaw, 0.0);
        self.camera.tick(game.maze(), &subject, &framing(game));
        self.cubes.tick(game);
        self.effects.tick(game);
        self.student.tick(game);
        for (animation, villain) in self.villains.iter_mut().zip(game.villains()) {
            animation.tick(villain);
        }
    }

    fn pose(&self, game: &Deadline, options: &Options, params: &FrameParams) -> Pose {
        let subject = subject(game, params.fraction, params.yaw, params.pitch);
        let mut pose = self.camera.pose(
            game.maze(),
            &subject,
            &framing(game),
            params.fraction,
            options.field_of_view,
        );
        pose.rotation = Quat::from_rotation_y(-SHOULDER) * pose.rotation;
        pose
    }

    /// Adds the world for each eye, and gives the camera between them.
    pub fn draw(
        &mut self,
        game: &Deadline,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) -> Pose {
        let (FrameParams { size, fraction, yaw, .. }, pose) =
            (*params, self.pose(game, options, params));
        let lens = pose.lens(size);
        let seconds = game.seconds() - (1.0 - fraction) * TICK;
        let pixels_a_radian = size.y as f32 / (2.0 * lens.half_window.y);
        let moment = &Moment {
            game,
            art: &self.art,
            options,
            pose,
            yaw,
            seconds,
            fraction,
            pixels_a_radian,
        };
        let villains = || self.villains.iter().zip(game.villains());

        self.lights.clear();
        self.lighting.collect_lights(moment, &mut self.lights);
        if options.flashes {
            self.effects.collect_lights(&mut self.lights);
        }
        StudentAnimation::collect_lights(moment, &mut self.lights);
        villains().for_each(|(animation, villain)| {
            animation.collect_lights(villain, moment, &mut self.lights)
        });

        for eye in options.stereo.eyes(size) {
            let (view, camera) = eye.view(frame, &lens, params.panel_height);
            let daylight = Lighting::fill(view, game.alarm());
            self.visibility.look(&camera, game.maze(), options.culling);
            self.lights.install(view, &self.visibility.frustum, game.maze());
            let (world, visibility, lights) = (game.maze(), &self.visibility, &self.lights);
            let (sprites, viewpoint) = (&mut self.sprites, pose.position);
            let context = &mut RenderContext {
                view,
                world,
                visibility,
                lights,
                sprites,
                viewpoint,
                options,
                daylight,
                seconds,
                fraction,
            };
            self.interior.draw(context, game.building(), &self.art);
            self.lighting.draw(moment, context);
            self.student.draw(moment, context);
            villains().for_each(|(animation, villain)| animation.draw(villain, moment, context));
            self.cubes.draw(moment, context);
            self.effects.draw(context);
            self.sprites.flush(view, &camera, options.quality, 1.0);
            if options.show_portals {
                self.visibility.show_portals(view);
            }
        }
        pose
    }
}

fn subject(game: &Deadline, fraction: f32, yaw: f32, pitch: f32) -> Subject {
    let student = game.student();
    let head = student.body.position_at(fraction).with_y(student.eye().y);
    Subject { head, radius: student.radius(), yaw: yaw + SHOULDER, pitch }
}

/// It follows the student's size only in part, so that a change of size shows.
fn framing(game: &Deadline) -> Framing {
    let student = game.student();
    let scale = 0.45 + 0.55 * student.size;
    Framing {
        distance: 3.3 * scale,
        height: (0.7 * scale).min(HIGHEST_CAMERA - student.eye().y),
        look_ahead: 0.8,
        tilt: 0.12 * (1.0 - student.size).max(0.0),
        when_blocked: WhenBlocked::FirstPerson,
    }
}

/// Turns the named parts, each by angles in radians about X, Y and Z.
fn joints<const N: usize>(model: &Model, turns: [(&str, Vec3); N]) -> [(usize, Mat4); N] {
    model.joints(turns.map(|(name, by)| (name, Mat4::from_euler(EulerRot::YXZ, by.y, by.x, by.z))))
}

/// The blurred image in the polished floor of something bright that is `width` metres wide.
fn gleam(context: &mut RenderContext, source: Vec3, width: f32, colour: Vec3) {
    let eye = context.viewpoint;
    if !context.options.glows
        || context.options.quality == Quality::Low
        || !context.world.sees(eye, source)
    {
        return;
    }
    let share = eye.y / (eye.y + source.y);
    let (centre, offset) = (eye.lerp(source, share).with_y(0.0), (source - eye).with_y(0.0));
    let size = Vec2::new(2.4 * width * share, 0.6 + 0.3 * offset.length());
    let flat = Decal::flat(SpriteId::Glow, centre, angle::yaw_of(offset), size, colour.extend(1.0));
    context.decal(&Decal { additive: true, ..flat });
}

/// It is faint, since light indoors comes from many sides. `width` is in metres.
fn shadow(context: &mut RenderContext, position: Vec3, width: f32) {
    context.shade(position, 0.0, Vec2::splat(width), 0.6);
}

/// A beam's light in the dusty air. `size` is its width and length, in metres.
fn shaft(context: &mut RenderContext, source: Vec3, direction: Vec3, size: Vec2, colour: Vec3) {
    if context.options.glows && context.options.quality != Quality::Low {
        let middle = source + direction * (0.38 * size.y);
        context.sprite(Sprite::streak(SpriteId::Glow, middle, direction, size, colour));
    }
}
