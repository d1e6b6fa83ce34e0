//! Dust, spray, smoke, explosions and wreckage.

use super::decals;
use super::props::Props;
use super::tanks::{TankAnimation, paint};
use crate::rules::tuning::CUSHION_REACH;
use crate::rules::{Arena, Event, Field, Impact, Struck, Tank, Weapon};
use content::{Quality, SpriteId};
use glam::{Vec2, Vec3, Vec4, vec3, vec4};
use level::terrain::Terrain;
use render::effects::styles::{self, OUTDOOR_FLAME, fade_in_out};
use render::effects::{
    Anchor, EffectSystem, EmitPoint, Explosion, Frames, Launch, PieceId, Shape, Style, in_cube,
};
use render::{Category, Decal, LightSource, Lights, RenderContext, SceneParams};
use sim::multiplayer::Seat;
use sim::{Id, Simulation, TICK};
use std::collections::VecDeque;

const MAX_SCORCHES: usize = 20;
const SCORCH_SECONDS: f32 = 25.0;
const WRECK_SECONDS: f32 = 8.0;
const WRECK_RADIUS: f32 = 15.0;
const WRECK_LIGHT: Vec3 = vec3(1.7, 0.75, 0.25);
/// Puffs for each metre that a tank travels.
const WAKE_DENSITY: f32 = 0.75;
/// A tank smokes below this share of its armour, and burns below half of it.
const SMOKING: f32 = 0.45;

static DUST: Style = Style {
    life: [0.7, 1.4],
    size: [1.0, 3.2],
    colors: fade_in_out(vec4(0.92, 0.8, 0.6, 0.5)),
    scatter: vec3(1.5, 0.1, 1.5),
    thrust: 1.5,
    gravity: -0.6,
    category: Category::Haze,
    ..styles::DUST
};
static SPRAY: Style = Style {
    life: [0.5, 0.9],
    size: [0.8, 2.8],
    colors: fade_in_out(vec4(1.15, 1.3, 1.4, 0.62)),
    thrust: 4.0,
    gravity: -0.1,
    drag: 3.0,
    ..DUST
};
static DROPS: Style = Style {
    frames: Frames::Single(SpriteId::Snow),
    size: [0.3, 0.15],
    colors: [vec4(0.6, 0.75, 0.85, 0.9), vec4(0.6, 0.75, 0.85, 0.8), vec4(0.4, 0.5, 0.6, 0.2)],
    thrust: 9.0,
    spray: 4.5,
    ..styles::SPARK
};
static TRAIL: Style =
    Style { life: [0.6, 1.2], size: [0.7, 2.0], category: Category::Smoke, ..styles::TRAIL };
/// Brief, so that it stays on a moving tank.
static DECK_FIRE: Style =
    Style { life: [0.1, 0.2], size: [1.6, 2.4], thrust: 6.0, ..OUTDOOR_FLAME };
static SPARK: Style = Style { life: [0.2, 0.6], size: [0.22, 0.1], ..styles::SPARK };

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Rocket(Id),
    /// The ground under a tank, or the water.
    Wake(Seat, bool),
    Deck(Seat),
}

struct Scorch {
    position: Vec3,
    size: f32,
    age: f32,
}

pub struct ArenaEffects {
    pub system: EffectSystem<Owner>,
    scorches: VecDeque<Scorch>,

    burning_hulls: Vec<PieceId>,
}

impl ArenaEffects {
    pub fn new(seed: u64, quality: Quality) -> Self {
        Self {
            system: EffectSystem::new(seed, quality),
            scorches: VecDeque::with_capacity(MAX_SCORCHES),
            burning_hulls: Vec::with_capacity(32),
        }
    }

    pub fn tick(&mut self, game: &Arena) {
        let field = game.field();
        self.system.tick(&field.terrain);
        self.burning_hulls.retain(|&hull| self.system.debris.position(hull).is_some());
        self.scorches.iter_mut().for_each(|scorch| scorch.age += TICK);
        self.scorches.retain(|scorch| scorch.age < SCORCH_SECONDS);
        for event in game.events() {
            match *event {
                Event::Impact(impact) => self.impact(&impact, field),
                Event::Collected { seat, .. } => {
                    game.tank(seat).into_iter().for_each(|it| self.sparkle(it))
                }
                _ => {}
            }
        }
        for shot in game.shots().iter().filter(|shot| shot.payload.weapon == Weapon::Rocket) {
            self.system.sustain(Owner::Rocket(shot.id), &TRAIL, 42.0);
        }
        for (seat, tank) in game.tanks().filter(|(_, tank)| tank.is_alive()) {
            let afloat = field.is_water(tank.craft.position);
            let rate = WAKE_DENSITY * tank.craft.speed() + if afloat { 3.0 } else { 0.0 };
            let style = if afloat { &SPRAY } else { &DUST };
            self.system.sustain(Owner::Wake(seat, afloat), style, rate);
            if tank.condition() < SMOKING {
                self.system.sustain(Owner::Deck(seat), &styles::BLACK_SMOKE, 9.0);
                let rate = if tank.condition() < SMOKING / 2.0 { 40.0 } else { 0.0 };
                self.system.sustain(Owner::Deck(seat), &DECK_FIRE, rate);
            }
        }
        self.system.tick_particles(&field.terrain, |owner| locate(owner, game));
    }

    /// For a tank that has spawned, or has taken a pick-up.
    pub fn sparkle(&mut self, tank: &Tank) {
        self.system.burst(&styles::GLINT, 18, EmitPoint::upward(tank.middle()).scaled(4.0));
    }

    /// Bursts a tank into the pieces of its model.
    pub fn wreck(
        &mut self,
        tank: &Tank,
        animation: &TankAnimation,
        props: &Props,
        game: &Arena,
        seat: Seat,
    ) {
        let explosion =
            Explosion { position: tank.middle(), radius: WRECK_RADIUS, surface: None, heavy: true };
        self.system.explode(explosion);
        self.system.burst(&SPARK, 40, EmitPoint::upward(tank.middle()).scaled(1.8));
        self.scorch(tank.middle(), 13.0, game.field());
        let levels = props.tank(tank.kind).levels();
        let lod = if self.system.quality == Quality::Low { 2 } else { 1 };
        let skeleton = animation.skeleton(&levels[lod.min(levels.len() - 1)], 1.0);
        let instance = skeleton.instance(animation.transform(tank, 1.0));
        for (part, transform) in instance.parts().filter(|(part, _)| part.name != "trim") {
            let is_hull = part.name == "hull";
            let fling = in_cube(&mut self.system.rng) * 9.0 + Vec3::Y * 15.0;
            let launch = Launch {
                transform,
                velocity: tank.craft.velocity * 0.6 + fling * if is_hull { 0.35 } else { 1.0 },
                spin: if is_hull { 2.0 } else { 8.0 },
                tint: paint(game.colour(seat)) * 0.75,
                seconds: WRECK_SECONDS * if is_hull { 1.0 } else { 0.6 },
            };
            let piece = self.system.debris.spawn(Shape::of(part), launch);
            let (smoke, flames, seconds) =
                if is_hull { (7.0, 22.0, WRECK_SECONDS - 1.5) } else { (9.0, 0.0, 1.4) };
            let anchor = Anchor::Debris { piece, rise: 0.0, scale: 1.25 };
            self.system.emit(anchor, &styles::BLACK_SMOKE, smoke, seconds);
            self.system.emit(anchor, &OUTDOOR_FLAME, flames, seconds);
            self.burning_hulls.extend(is_hull.then_some(piece));
        }
    }

    fn impact(&mut self, &Impact { position, struck, radius, .. }: &Impact, field: &Field) {
        let point = EmitPoint::upward(position);
        if radius > 0.0 {
            let surface = matches!(struck, Struck::Ground | Struck::Water).then_some(Vec3::Y);
            self.system.explode(Explosion { position, radius, surface, heavy: false });
            self.scorch(position, 0.9 * radius, field);
        }
        let size = 1.0 + radius / 8.0;
        match struck {
            Struck::Tank(_) => {
                self.system.burst(&SPARK, 10, point);
                self.system.burst(&styles::HEAT, 1, point.scaled(0.9));
            }
            Struck::Ground => {
                self.system.burst(&SPARK, 4, point);
                self.system.burst(&DUST, 2, point.scaled(size * 0.7));
            }
            Struck::Water => {
                self.system.burst(&DROPS, 10 + 3 * radius as u32, point.scaled(size));
                self.system.burst(&SPRAY, 2, point.scaled(size * 0.8));
            }
            Struck::Air => {}
        }
    }

    fn scorch(&mut self, position: Vec3, size: f32, field: &Field) {
        if !field.is_water(position) && field.altitude(position) < size / 2.0 {
            if self.scorches.len() == MAX_SCORCHES {
                self.scorches.pop_front();
            }
            self.scorches.push_back(Scorch { position, size, age: 0.0 });
        }
    }

    pub fn collect_lights(&self, scene: &SceneParams<Terrain>, lights: &mut Lights) {
        self.system.collect_lights(scene, lights);
        for hull in self.burning_hulls.iter().filter_map(|&it| self.system.debris.position(it)) {
            lights.add_adaptive(LightSource::point(hull + Vec3::Y * 4.0, WRECK_LIGHT, 19.0));
        }
    }

    /// It must come before shadows and lights on the ground, which lie over it.
    pub fn draw_scorches(&self, context: &mut RenderContext<Terrain>, field: &Field) {
        let reach = if self.system.quality == Quality::Low { 40.0 } else { 120.0 };
        for &Scorch { position, size, age } in &self.scorches {
            if context.options.scorch && context.distance_to(position) < reach {
                let color = Vec4::ONE.with_w((3.0 * (1.0 - age / SCORCH_SECONDS)).min(0.85));
                let (yaw, size) = (position.x, Vec2::splat(size));
                decals::lay(
                    context,
                    field,
                    &Decal::flat(SpriteId::Scorch, position, yaw, size, color),
                );
            }
        }
    }
}

fn locate(owner: Owner, game: &Arena) -> Option<EmitPoint> {
    match owner {
        Owner::Rocket(id) => {
            let shot = game.shots().iter().find(|shot| shot.id == id)?;
            Some(EmitPoint::new(shot.previous, -shot.direction))
        }
        Owner::Wake(seat, afloat) => {
            let craft = &game.living(seat)?.craft;
            let behind = craft.position - craft.velocity.normalize_or_zero() * 1.5;
            let ground = behind.with_y(game.field().surface(behind));
            let stirs = craft.position.y - ground.y < 2.0 * CUSHION_REACH
                && afloat == game.field().is_water(craft.position);
            // Drawn along after the tank, so that less of it blows into the camera.
            stirs.then(|| EmitPoint::new(ground, Vec3::Y + craft.velocity * 0.12))
        }
        Owner::Deck(seat) => {
            let tank = game.living(seat).filter(|tank| tank.condition() < SMOKING)?;
            Some(EmitPoint::upward(tank.gun_mount()).scaled(0.7))
        }
    }
}
