//! The arena, seen from behind one seat's tank.

mod camera;
mod decals;
mod effects;
mod flags;
mod plan;
mod props;
mod structures;
mod tanks;
#[cfg(test)]
mod tests;

pub use props::{load_tanks, pickup_color};
pub use structures::Structures;
pub use tanks::paint;

use crate::rules::{Arena, Event, Impact, Struck, Tank, Weapon};
use anyhow::Result;
use camera::ChaseCamera;
use content::Assets;
use effects::ArenaEffects;
use glam::Vec3;
use props::Props;
use raster::{Frame, Texture};
use render::camera::Viewpoint;
use render::terrain::Landscape;
use render::{FrameParams, Options, SceneRenderer};
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::{Simulation, angle};
use tanks::TankAnimation;

/// An explosion shakes the camera within this many of its radii.
const SHAKE_REACH: f32 = 4.0;

/// The arena's visual state, which follows the rules and never affects them.
pub struct ArenaScene {
    landscape: Landscape,
    structures: Structures,
    /// Open country has none.
    plan: Option<Texture>,
    props: Props,
    effects: ArenaEffects,
    animations: [TankAnimation; MAX_PLAYERS],
    /// Each seat's tank, as it last was while alive.
    living: [Option<Tank>; MAX_PLAYERS],
    camera: ChaseCamera,
    renderer: SceneRenderer,
}

impl ArenaScene {
    pub fn new(assets: &Assets, game: &Arena) -> Result<Self> {
        let (field, forest, hour) = (game.field(), game.forest(), game.options().hour);
        let (terrain, renderer) = (&field.terrain, SceneRenderer::new(assets)?);
        Ok(Self {
            landscape: Landscape::new(
                assets,
                renderer.atlas(),
                terrain,
                forest,
                hour,
                field.radius,
            )?,
            structures: Structures::load(assets, field)?,
            plan: (!field.structures.is_empty()).then(|| plan::plan(field)).transpose()?,
            props: Props::load(assets, field)?,
            effects: ArenaEffects::new(game.seed(), assets.quality()),
            animations: Default::default(),
            living: [None; _],
            camera: ChaseCamera::default(),
            renderer,
        })
    }

    /// Loads its art again, and leaves the camera where it is.
    pub fn reload(&mut self, assets: &Assets, game: &Arena) -> Result<()> {
        let Self { landscape, structures, props, effects, renderer, .. } = Self::new(assets, game)?;
        (self.landscape, self.structures, self.props, self.effects, self.renderer) =
            (landscape, structures, props, effects, renderer);
        Ok(())
    }

    pub fn minimap(&self) -> &Texture {
        self.landscape.minimap()
    }

    pub fn plan(&self) -> Option<&Texture> {
        self.plan.as_ref()
    }

    /// Follows the game's last tick, for the player in `seat`, who looks along `yaw`.
    pub fn tick(&mut self, game: &Arena, seat: Seat, yaw: f32) {
        self.landscape.tick(game.forest());

        (0..MAX_PLAYERS).for_each(|other| self.track_tank(game, other, seat));
        for event in game.events() {
            match *event {
                Event::Fired { seat: gunner, weapon: Weapon::Cannon } => {
                    let Some(tank) = game.tank(gunner) else { continue };
                    let damage = tank.kind.specs().cannon.damage;
                    self.animations[gunner].kick(angle::heading(tank.aim), damage);
                    self.camera.jolt(f32::from(gunner == seat) * f32::from(damage) / 110.0);
                }
                Event::Impact(impact) => self.handle_impact(&impact, game, seat),
                _ => {}
            }
        }
        self.camera.tick(&subject(game, seat), yaw, game.field());
        self.effects.tick(game);
    }

    /// Finds deaths and respawns in the tank's state, so that a lost network event hides none.
    fn track_tank(&mut self, game: &Arena, seat: Seat, viewer: Seat) {
        let now = game.living(seat).copied();
        match (std::mem::replace(&mut self.living[seat], now), now) {
            (Some(was), None) => {
                self.effects.wreck(&was, &self.animations[seat], &self.props, game, seat);
                self.shake_from(game, viewer, was.middle(), 14.0);
            }
            (was, Some(tank)) => {
                if was.is_none_or(|was| was.life != tank.life) {
                    self.animations[seat] = TankAnimation::default();
                    self.effects.sparkle(&tank);
                }
                self.animations[seat].tick(game, &tank);
            }
            (None, None) => {}
        }
    }

    fn handle_impact(&mut self, impact: &Impact, game: &Arena, viewer: Seat) {
        if let Struck::Tank(seat) = impact.struck {
            let direction = (subject(game, seat).middle() - impact.position).normalize_or_zero();
            self.animations[seat].rock(direction, impact.damage);
            self.camera.jolt(f32::from(seat == viewer) * (0.15 + f32::from(impact.damage) / 50.0));
        }
        self.shake_from(game, viewer, impact.position, impact.radius);
    }

    fn shake_from(&mut self, game: &Arena, viewer: Seat, position: Vec3, radius: f32) {
        let distance = position.distance(subject(game, viewer).middle());
        self.camera.jolt((radius - distance / SHAKE_REACH) / 11.0);
    }

    /// Adds the world for each eye, and returns where it is seen from.
    pub fn draw(
        &mut self,
        game: &Arena,
        seat: Seat,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) -> Viewpoint {
        let Self { landscape, structures, props, effects, animations, camera, renderer, .. } = self;
        let viewpoint = camera.viewpoint(&subject(game, seat), game.field(), options, params);
        let scene = landscape.scene(&game.field().terrain, viewpoint, options, params);

        let lights = &mut renderer.lights;
        landscape.collect_lights(game.forest(), lights);
        effects.collect_lights(&scene, lights);
        tanks::collect_lights(game, animations, &scene, lights);
        props::collect_lights(game, &scene, lights);

        renderer.draw(frame, &scene, |context| {
            structures.draw(context, game.options().hour);
            landscape.draw(context, game.forest(), None);
            effects.draw_scorches(context, game.field());
            for (seat, tank) in game.tanks().filter(|(_, tank)| tank.is_alive()) {
                tanks::draw(game, seat, tank, &animations[seat], props, landscape, context);
            }
            props.draw(game, landscape, context);
            flags::draw(game, props, context);
            effects.system.draw(context);
        });
        viewpoint
    }
}

/// A client may not have heard of its own tank yet.
fn subject(game: &Arena, seat: Seat) -> Tank {
    game.tank(seat).copied().unwrap_or_default()
}
