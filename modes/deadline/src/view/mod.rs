//! Deadline's school at night, seen from behind the student.

mod camera;
mod cube_labels;
mod cubes;
mod interior;
mod light_effects;
mod lighting;
mod rooms;
mod sparkles;
mod student;
#[cfg(test)]
mod tests;
mod villains;

pub use rooms::WING_COLOURS;

use crate::art::SchoolArt;
use crate::rules::{Deadline, Event};
use anyhow::Result;
use camera::Camera;
use content::Assets;
use cube_labels::CubeLabels;
use cubes::Cubes;
use interior::Interior;
use lighting::Lighting;
use raster::Frame;
use render::camera::Viewpoint;
use render::{FrameParams, FrameTime, Options, Pass, SceneParams, SceneRenderer};
use sim::{Simulation, TICK};
use sparkles::Sparkles;
use student::StudentAnimation;
use villains::VillainAnimation;

/// Deadline's visual state, which follows the rules and never affects them.
pub struct DeadlineScene {
    art: SchoolArt,
    interior: Interior,
    lighting: Lighting,
    cubes: Cubes,
    sparkles: Sparkles,
    student: StudentAnimation,
    villains: [VillainAnimation; 2],
    camera: Camera,
    renderer: SceneRenderer,
}

impl DeadlineScene {
    pub fn new(assets: &Assets, game: &Deadline) -> Result<Self> {
        let art = SchoolArt::load(assets)?;
        let lighting = Lighting::new(game.building(), game.seed());
        let mut scene = Self {
            interior: Interior::new(
                game.building(),
                &art,
                &lighting.baked(),
                game.seed(),
                assets.quality(),
            ),
            lighting,
            cubes: Cubes::new(&art, CubeLabels::new(assets, game)?),
            sparkles: Sparkles::new(game.seed(), assets.quality()),
            student: StudentAnimation::default(),
            villains: Default::default(),
            camera: Camera::default(),
            renderer: SceneRenderer::new(assets)?,
            art,
        };
        scene.tick(game);
        Ok(scene)
    }

    /// Follows the game's last tick.
    pub fn tick(&mut self, game: &Deadline) {
        if game.events().contains(&Event::RoundBegan) {
            (self.camera, self.student, self.villains) = Default::default();
        }
        self.camera.tick(game);
        self.cubes.tick(game);
        self.sparkles.tick(game);
        self.student.tick(game);
        for (animation, villain) in self.villains.iter_mut().zip(game.villains()) {
            animation.tick(villain);
        }
    }

    /// Adds the world for each eye, and returns where it is seen from.
    pub fn draw(
        &mut self,
        game: &Deadline,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) -> Viewpoint {
        let (viewpoint, first_person) = self.camera.viewpoint(game, params, options.field_of_view);
        let (art, fraction) = (&self.art, params.fraction);
        let scene = SceneParams {
            world: game.world(),
            // The alarm puts the lamps out.
            probes: Some(&self.interior.probes).filter(|_| game.alarm() == 0.0),
            viewpoint,
            light: lighting::global_light(game.alarm()),
            time: FrameTime { seconds: game.seconds() - (1.0 - fraction) * TICK, fraction },
            options,
            params,
            passes: &[Pass::Main],
            sprite_budget: 1.0,
        };
        let villains = || self.villains.iter().zip(game.villains());

        let lights = &mut self.renderer.lights;
        self.lighting.collect_lights(game.alarm(), &scene, lights);
        if options.flashes {
            self.sparkles.collect_lights(lights);
        }
        student::collect_lights(game, fraction, lights);
        villains().for_each(|(it, villain)| it.collect_lights(villain, fraction, lights));

        let pixels_a_radian = params.size.y as f32 * viewpoint.focal_length();
        self.renderer.draw(frame, &scene, |context| {
            self.interior.draw(context, game.building(), art);
            self.lighting.draw(game.alarm(), art, context);
            student::draw_shadow(game, context);
            if !first_person {
                self.student.draw(game, params.yaw, art, context);
            }
            villains().for_each(|(it, villain)| it.draw(villain, art, context));
            self.cubes.draw(game, pixels_a_radian, context);
            self.sparkles.draw(context);
        });
        viewpoint
    }
}
