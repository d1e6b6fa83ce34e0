//! The arena, seen from behind one seat's tank.

mod camera;
mod effects;
mod props;
mod tanks;
#[cfg(test)]
mod tests;

pub use props::colour_of;

use crate::rules::tuning::RADIUS;
use crate::rules::{Arena, Event, Impact, Struck, Tank, Weapon};
use anyhow::Result;
use camera::ChaseCamera;
use content::Assets;
use effects::Effects;
use glam::{Vec2, Vec3};
use props::Props;
use raster::{Frame, Texture};
use render::terrain::{Landscape, Take};
use render::{Eye, FrameParams, Lens, Options, SEAT_COLOURS};
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::{Simulation, angle};
use tanks::TankAnimation;

/// An explosion shakes the camera within this many of its radii.
const SHAKE_REACH: f32 = 4.0;

/// Everything about the arena's picture that the rules do not care about.
pub struct ArenaScene {
    landscape: Landscape,
    props: Props,
    effects: Effects,
    animations: [TankAnimation; MAX_PLAYERS],
    /// Each seat's tank, as it last was while alive.
    living: [Option<Tank>; MAX_PLAYERS],
    camera: ChaseCamera,
}

/// The game at the instant that a frame shows.
struct Moment<'a> {
    game: &'a Arena,
    props: &'a Props,
    animations: &'a [TankAnimation; MAX_PLAYERS],
    options: &'a Options,
    /// How far through the last tick.
    fraction: f32,
}

/// Where a frame was seen from.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub position: Vec3,
    lens: Lens,
    subject_distance: f32,
}

impl ArenaScene {
    pub fn new(assets: &Assets, game: &Arena) -> Result<Self> {
        let (terrain, hour) = (game.terrain(), game.options().hour);
        Ok(Self {
            landscape: Landscape::new(assets, terrain, game.forest(), hour, RADIUS)?,
            props: Props::load(assets, terrain)?,
            effects: Effects::new(game.seed(), assets.quality()),
            animations: Default::default(),
            living: [None; _],
            camera: ChaseCamera::default(),
        })
    }

    /// Loads its art again, and leaves the camera where it is.
    pub fn reload(&mut self, assets: &Assets, game: &Arena) -> Result<()> {
        let Self { landscape, props, effects, .. } = Self::new(assets, game)?;
        (self.landscape, self.props, self.effects) = (landscape, props, effects);
        Ok(())
    }

    pub fn chart(&self) -> &Texture {
        self.landscape.chart()
    }

    /// Follows the game's last tick, for the player in `seat`, who looks along `yaw`.
    pub fn tick(&mut self, game: &Arena, seat: Seat, yaw: f32) {
        self.landscape.tick(game.forest());
        self.camera.tick(&subject(game, seat), yaw, game.terrain());
        (0..MAX_PLAYERS).for_each(|other| self.follow(game, other, seat));
        for event in game.events() {
            match *event {
                Event::Fired { seat: gunner, weapon: Weapon::Cannon } => {
                    let Some(tank) = game.tank(gunner) else { continue };
                    let damage = tank.kind.specs().cannon.damage;
                    self.animations[gunner].kick(angle::heading(tank.aim), damage);
                    self.camera.jolt(f32::from(gunner == seat) * f32::from(damage) / 110.0);
                }
                Event::Impact(burst) => self.feel(&burst, game, seat),
                _ => {}
            }
        }
        self.effects.tick(game);
    }

    /// A death and a birth are seen in the tank itself, so that no lost event hides one.
    fn follow(&mut self, game: &Arena, seat: Seat, viewer: Seat) {
        let now = game.living(seat).copied();
        match (std::mem::replace(&mut self.living[seat], now), now) {
            (Some(was), None) => {
                self.effects.wreck(&was, &self.animations[seat], &self.props, game.terrain());
                self.shake(game, viewer, was.middle(), 14.0);
            }
            (was, Some(tank)) => {
                if was.is_none_or(|was| was.life != tank.life) {
                    self.animations[seat] = TankAnimation::default();
                    self.effects.glitter(&tank);
                }
                self.animations[seat].tick(game, &tank);
            }
            (None, None) => {}
        }
    }

    fn feel(&mut self, burst: &Impact, game: &Arena, viewer: Seat) {
        if let Struck::Tank(seat) = burst.struck {
            let direction = (subject(game, seat).middle() - burst.position).normalize_or_zero();
            self.animations[seat].rock(direction, burst.damage);
            self.camera.jolt(f32::from(seat == viewer) * (0.15 + f32::from(burst.damage) / 50.0));
        }
        self.shake(game, viewer, burst.position, burst.radius);
    }

    fn shake(&mut self, game: &Arena, viewer: Seat, position: Vec3, radius: f32) {
        let distance = position.distance(subject(game, viewer).middle());
        self.camera.jolt((radius - distance / SHAKE_REACH) / 11.0);
    }

    /// Adds the world for each eye.
    pub fn draw(
        &mut self,
        game: &Arena,
        seat: Seat,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) -> Viewpoint {
        let (terrain, forest, tank) = (game.terrain(), game.forest(), subject(game, seat));
        let pose = self.camera.pose(&tank, params.yaw, terrain, params.fraction);
        let (lens, subject_distance) =
            (self.camera.lens(pose, options, params), camera::distance_from(&tank));
        let moment = &Moment {
            game,
            props: &self.props,
            animations: &self.animations,
            options,
            fraction: params.fraction,
        };

        let lights = self.landscape.light_up(forest);
        self.effects.collect_lights(lights, params.fraction, options.flashes);
        tanks::collect_lights(moment, lights);
        Props::collect_lights(moment, lights);

        let take = Take { terrain, forest, options, params, lens, subject: None, subject_distance };
        self.landscape.draw(&take, frame, |context, scenery| {
            self.effects.draw_scorches(context);
            for (seat, tank) in game.tanks().filter(|(_, tank)| tank.is_alive()) {
                tanks::draw(moment, seat, tank, context, scenery);
            }
            self.props.draw(moment, context, scenery);
            self.effects.draw(context);
        });
        Viewpoint { position: pose.position, lens, subject_distance }
    }
}

impl Viewpoint {
    /// Where `eye` sees a point that is in front of it, from (0, 0) at the top left to (1, 1).
    pub fn project(&self, eye: &Eye, point: Vec3) -> Option<Vec2> {
        let camera = eye.converging_at(self.subject_distance).camera(&self.lens);
        let seen = camera.world_to_view.transform_point3(point);
        let share = (seen.truncate() / -seen.z - camera.min) / (camera.max - camera.min);
        (-seen.z > camera.near).then(|| share.with_y(1.0 - share.y))
    }
}

/// A client may not have heard of its own tank yet.
fn subject(game: &Arena, seat: Seat) -> Tank {
    game.tank(seat).copied().unwrap_or_default()
}
