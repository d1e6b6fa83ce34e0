//! Raid, seen from behind the walker.
//!
//! Each eye has two views. The first looks up from under the floor, and so shows the base upside
//! down. The second is the base itself, whose floor lets some of the first through and whose walls
//! let none. That confines a reflection to the floor with no stencil.

mod camera;
mod effects;
mod gait;
mod machines;
mod neon;
mod objects;
mod proxy_walls;
mod scenery;
#[cfg(test)]
mod tests;
mod theme;

pub use camera::Adjustment;

use crate::art::RaidArt;
use crate::rules::{Base, Event, Raid};
use anyhow::Result;
use camera::Camera;
use content::{Assets, Quality, SpriteAtlas};
use effects::Effects;
use glam::Vec3;
use neon::Neon;
use proxy_walls::ProxyWalls;
use raster::{Billboard, Frame, Material, View};
use render::context::RenderContext;
use render::follow::Pose;
use render::lights::Lights;
use render::maze::{Floor, MazeGeometry};
use render::sky::Sky;
use render::sprites::{Category, SpriteBatch};
use render::visibility::Visibility;
use render::{FrameParams, Options};
use scenery::Scenery;
use sim::{Simulation, TICK};
use theme::Theme;

/// In metres. At low quality, what stands farther away than this has no reflection.
const PLAINLY_MIRRORED: f32 = 16.0;
/// Added to the ambient light of the mirror, which has no lamps.
const IN_PLACE_OF_LAMPS: f32 = 0.25;
/// The mirror spends part of what one view can on fire.
const SPRITE_SHARE: f32 = 0.7;

/// Everything about Raid's picture that the rules do not care about.
pub struct RaidScene {
    pub camera: Camera,
    assets: Assets,
    art: RaidArt,
    /// Absent only if a base's files could not be loaded.
    site: Option<Level>,
    visibility: Visibility,
    lights: Lights,
    /// Always empty.
    no_lights: Lights,
    sprites: SpriteBatch,
}

/// What lasts as long as one base.
struct Level {
    theme: &'static Theme,
    sky: Sky,
    geometry: MazeGeometry,
    neon: Neon,
    proxy_walls: ProxyWalls,
    scenery: Scenery,
    effects: Effects,
    ticks: u32,
}

/// Which of an eye's views is being filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    /// With coarse models, and no lamps, smoke, scenery or clouds.
    Mirror,
    /// At low quality: the fight between plain walls.
    PlainMirror,
    Real,
}

impl Pass {
    fn shows(self, position: Vec3, context: &RenderContext) -> bool {
        self != Self::PlainMirror || position.distance(context.viewpoint) < PLAINLY_MIRRORED
    }
}

/// The game at the instant that a frame shows.
struct Moment<'a> {
    base: &'a Base,
    art: &'a RaidArt,
    options: &'a Options,
    params: &'a FrameParams,
    /// Since the base was entered.
    seconds: f32,
}

impl RaidScene {
    pub fn new(assets: &Assets, game: &Raid) -> Result<Self> {
        let art = RaidArt::load(assets)?;
        let mut camera = Camera::default();
        camera.tick(game);
        Ok(Self {
            camera,
            assets: assets.clone(),
            site: Some(Level::load(assets, &art, game.base())?),
            art,
            visibility: Visibility::default(),
            lights: Lights::default(),
            no_lights: Lights::default(),
            sprites: SpriteBatch::new(SpriteAtlas::load(assets)?),
        })
    }

    /// Follows the game's last tick. It fails if a new base's files cannot be loaded.
    pub fn tick(&mut self, game: &Raid) -> Result<()> {
        if game.events().contains(&Event::BaseEntered) {
            // The old textures go first, so that two bases are never in memory at once.
            self.site = None;
            self.site = Some(Level::load(&self.assets, &self.art, game.base())?);
        }
        self.camera.tick(game);
        if let Some(site) = &mut self.site {
            site.ticks += 1;
            site.effects.tick(game, &self.art, &mut site.geometry);
        }
        Ok(())
    }

    /// Adds the world for each eye, and gives the camera between them.
    pub fn draw(
        &mut self,
        game: &Raid,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) -> Pose {
        let seconds =
            (self.site.as_ref().map_or(0, |site| site.ticks) as f32 + params.fraction) * TICK;
        let (base, pose) = (game.base(), self.camera.pose(game, options, params, seconds));
        let Some(site) = &mut self.site else { return pose };
        site.scenery.grow_to(options.fractal_depth, options.quality);
        let moment = Moment { base, art: &self.art, options, params, seconds };
        let atmosphere = &site.theme.atmosphere;

        self.lights.clear();
        site.geometry.fixtures.collect_lights(&mut self.lights, None);
        machines::collect_lights(&moment, &mut self.lights);
        objects::collect_lights(&moment, &mut self.lights);
        site.effects.collect_lights(&moment, &mut self.lights);

        let lens = pose.lens(params.size);
        let mirror = if options.quality == Quality::Low { Pass::PlainMirror } else { Pass::Mirror };
        let mirrored = Options { glows: false, scorch: false, ..*options };
        // The mirror's sky is one colour, which as the background costs nothing.
        let has_blank_band = options.stereo.blank_band > 0;
        if !has_blank_band {
            let [red, green, blue] = site.theme.zenith.to_array().map(|it| (it * 255.0) as u8);
            frame.background = u32::from_be_bytes([0, red, green, blue]);
        }
        for eye in options.stereo.eyes(params.size) {
            let eye = eye.converging_at(self.camera.framing.distance);
            for pass in options.reflections.then_some(mirror).into_iter().chain([Pass::Real]) {
                let real = pass == Pass::Real;
                let (view, camera) =
                    if real { eye.view(frame, &lens, 0) } else { eye.reflection(frame, &lens) };
                atmosphere.light(view);
                let mut lights = &mut self.lights;
                if !real {
                    view.ambient(atmosphere.ambient + IN_PLACE_OF_LAMPS);
                    if has_blank_band {
                        backdrop(view, &camera, site.theme.zenith);
                    }
                    lights = &mut self.no_lights;
                }
                self.visibility.look(&camera, &base.maze, options.culling);
                lights.install(view, &self.visibility.frustum, &base.maze);
                let mut context = RenderContext {
                    view,
                    world: &base.maze,
                    visibility: &self.visibility,
                    lights,
                    sprites: &mut self.sprites,
                    viewpoint: pose.position,
                    options: if real { options } else { &mirrored },
                    daylight: atmosphere.daylight(),
                    seconds,
                    fraction: params.fraction,
                };
                site.draw(&moment, &mut context, pass);
                if !real {
                    self.sprites.keep_only(Category::Fire);
                }
                match pass {
                    // With any less, a near explosion would have no image.
                    Pass::Mirror => self.sprites.flush(view, &camera, Quality::Low, 1.0),
                    _ => self.sprites.flush(view, &camera, options.quality, SPRITE_SHARE),
                }
                if options.show_portals && real {
                    self.visibility.show_portals(view);
                }
            }
        }
        pose
    }
}

impl Level {
    fn load(assets: &Assets, art: &RaidArt, base: &Base) -> Result<Self> {
        let (surfaces, theme) =
            (RaidArt::base(assets, base.stats.level)?, Theme::of(base.stats.level));
        let geometry = MazeGeometry::new(&base.maze, &surfaces, &theme.atmosphere, base.seed);
        Ok(Self {
            theme,
            sky: Sky::new(&surfaces, &theme.atmosphere),
            proxy_walls: ProxyWalls::new(&base.maze, theme.walls),
            neon: Neon::new(&base.maze, theme.neon),
            scenery: Scenery::new(base, theme, art, &geometry),
            effects: Effects::new(base.seed, assets.quality(), theme.atmosphere.weather),
            geometry,
            ticks: 0,
        })
    }

    fn draw(&self, moment: &Moment, context: &mut RenderContext, pass: Pass) {
        let mirrored = pass != Pass::Real;
        let floor = match (mirrored, moment.options.reflections) {
            (true, _) => Floor::FromBelow,
            (false, true) => Floor::Polished,
            (false, false) => Floor::Matt,
        };
        if pass == Pass::PlainMirror {
            self.proxy_walls.draw(context);
        } else {
            if !mirrored {
                self.sky.draw_overhead(context);
            }
            self.geometry.draw_on(floor, context);
        }
        if !mirrored {
            self.scenery.draw(context);
            self.geometry.fixtures.draw(context, None);
        }
        self.neon.draw(context, mirrored);
        if moment.options.sight_cones && !mirrored {
            objects::draw_cones(moment, context);
        }
        machines::draw(moment, context, pass);
        objects::draw(moment, context, pass);
        self.effects.draw(context, pass);
    }
}

impl Moment<'_> {
    /// Swings between -1 and 1, `hertz` times a second.
    fn wave(&self, hertz: f32, phase: f32) -> f32 {
        libm::sinf(self.seconds * hertz * std::f32::consts::TAU + phase)
    }

    /// Falls from 1 to 0 over `seconds`, for something that was `age` old at the last tick.
    fn fading(&self, age: f32, seconds: f32) -> f32 {
        (1.0 - (age - (1.0 - self.params.fraction) * TICK) / seconds).clamp(0.0, 1.0)
    }
}

/// Fills a view with one colour, behind all else.
fn backdrop(view: &mut View, camera: &raster::Camera, color: Vec3) {
    const FAR: f32 = 500.0;
    let middle = camera.min.midpoint(camera.max).extend(-1.0) * FAR;
    let size = (camera.max - camera.min) * FAR * 1.1;
    let mut sheet = Billboard::new(camera.world_to_view.inverse().transform_point3(middle), size);
    let mut plain = Material::default();
    (sheet.color, plain.fog) = (color.extend(1.0), false);
    view.billboard(&plain, sheet);
}
