//! The frame loop of every 3D scene: for each eye and pass, cull, assign lights, and draw.

use crate::camera::Viewpoint;
use crate::context::{Pass, RenderContext};
use crate::environment::Environment;
use crate::lights::{GlobalLight, Lights};
use crate::options::{FrameParams, Options};
use crate::shadows::CastShadows;
use crate::sprites::{Category, SpriteBatch};
use crate::stereo::Eye;
use crate::time::FrameTime;
use crate::visibility::Visibility;
use anyhow::Result;
use content::{Assets, Quality, SpriteAtlas};
use level::Level;
use level::light::Probes;
use raster::Frame;

/// Added to a reflection's ambient light, in place of the local lights that it leaves out.
const REFLECTION_AMBIENT: f32 = 0.25;

/// One frame of a scene.
pub struct SceneParams<'a, W = Level> {
    pub world: &'a W,
    pub viewpoint: Viewpoint,
    pub light: GlobalLight,
    /// Those of the world's baked light, if that is to be drawn.
    pub probes: Option<&'a Probes>,
    pub time: FrameTime,
    pub options: &'a Options,
    pub params: &'a FrameParams,
    /// The views of each eye, in order.
    pub passes: &'a [Pass],
    /// The share of the usual fill budget that fire and smoke get.
    pub sprite_budget: f32,
}

/// Keeps its buffers between frames, so that a frame allocates nothing.
pub struct SceneRenderer {
    /// The local lights of the next frame. [`draw`](Self::draw) clears them.
    pub lights: Lights,
    /// Always empty: what reflections use.
    no_lights: Lights,
    visibility: Visibility,
    sprites: SpriteBatch,
}

impl SceneRenderer {
    pub fn new(assets: &Assets) -> Result<Self> {
        Ok(Self {
            lights: Lights::default(),
            no_lights: Lights::default(),
            visibility: Visibility::default(),
            sprites: SpriteBatch::new(SpriteAtlas::load(assets)?),
        })
    }

    pub fn atlas(&self) -> &SpriteAtlas {
        &self.sprites.atlas
    }

    /// Adds a view to `frame` for each eye and pass, and calls `draw` to fill it.
    pub fn draw<W: Environment>(
        &mut self,
        frame: &mut Frame,
        scene: &SceneParams<W>,
        mut draw: impl FnMut(&mut RenderContext<W>),
    ) {
        self.lights.scale(scene.light.local_scale);
        for eye in scene.options.stereo.eyes(scene.params.size) {
            for &pass in scene.passes {
                self.draw_pass(frame, scene, scene.viewpoint.converge(eye), pass, &mut draw);
            }
        }
        self.lights.clear();
    }

    fn draw_pass<W: Environment>(
        &mut self,
        frame: &mut Frame,
        scene: &SceneParams<W>,
        eye: Eye,
        pass: Pass,
        draw: &mut impl FnMut(&mut RenderContext<W>),
    ) {
        let (center, hidden_rows) = (scene.viewpoint.camera(), scene.params.panel_height);
        let (view, camera) = match pass {
            Pass::Reflection => eye.reflection(frame, center),
            Pass::Main => eye.view(frame, center, hidden_rows),
        };
        let (world, light, mut options) = (scene.world, &scene.light, *scene.options);
        view.ambient(light.ambient).sun(light.toward_sun, light.sun).fog(light.fog);
        view.ambient_direction(light.toward_sky()).lightmap_tint(light.baked_tint);
        let pose = scene.viewpoint.pose();
        let shadows = (options.shadows && options.quality >= Quality::High)
            .then(|| CastShadows::new(world.shadow_style(pose.position), light, pose));
        if let Some(shadows) = shadows.filter(|_| pass == Pass::Main) {
            view.shadow(shadows.shadow());
        }
        let mut lights = &mut self.lights;
        if pass == Pass::Reflection {
            view.ambient(light.ambient + REFLECTION_AMBIENT);
            (options.glows, options.scorch, options.weather) = (false, false, false);
            lights = &mut self.no_lights;
        }
        let unmirrored = (pass == Pass::Reflection).then(|| eye.camera(center));
        world.update_visibility(
            &mut self.visibility,
            (&camera, unmirrored.as_ref()),
            options.culling,
        );
        world.assign_lights(lights, view, &self.visibility.frustum, options.quality);
        draw(&mut RenderContext {
            view,
            camera,
            pass,
            world,
            visibility: &self.visibility,
            lights,
            sprites: &mut self.sprites,
            camera_position: pose.position,
            options: &options,
            light,
            probes: scene.probes.filter(|_| pass != Pass::Reflection),
            time: scene.time,
            eye: (eye, center),
            shadows,
        });
        if pass == Pass::Reflection {
            // Low quality's budget. With much less, a near explosion would have no reflection.
            let share = if options.quality == Quality::Low { scene.sprite_budget } else { 1.0 };
            self.sprites.keep_only(Category::Fire);
            self.sprites.flush(view, &camera, Quality::Low, share);
        } else {
            self.sprites.flush(view, &camera, options.quality, scene.sprite_budget);
        }
        if options.show_portals && pass == Pass::Main {
            self.visibility.show_portals(view);
        }
    }
}
