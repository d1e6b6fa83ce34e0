//! Dust, spray, smoke, explosions and wreckage.

use super::props::Props;
use super::tanks::TankAnimation;
use crate::rules::tuning::CUSHION_REACH;
use crate::rules::{Arena, Event, Impact, Struck, Tank, Weapon};
use content::{Quality, SpriteId};
use glam::{Vec2, Vec3, Vec4, vec3, vec4};
use level::terrain::Terrain;
use render::context::{Decal, RenderContext};
use render::debris::{Debris, Launch, PieceId, Shape};
use render::explosions::{Explosion, Explosions};
use render::lights::{LightSource, Lights};
use render::particles::{EmitPoint, Emitter, Frames, Particles, Style, in_cube};
use render::sprites::Category;
use render::styles::{self, fade_in_out};
use render::terrain::FLAME;
use sim::multiplayer::Seat;
use sim::rng::Rng;
use sim::{Id, Simulation, TICK};
use std::collections::VecDeque;

const MOST_SCORCHES: usize = 20;
const SCORCH_SECONDS: f32 = 25.0;
const WRECK_SECONDS: f32 = 8.0;
const WRECK_BLAST: f32 = 15.0;
const WRECK_LIGHT: Vec3 = vec3(1.7, 0.75, 0.25);
/// Puffs for each metre that a tank travels.
const WAKE_DENSITY: f32 = 0.75;
/// A tank smokes below this share of its armour, and burns below half of it.
const BATTERED: f32 = 0.45;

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
static DECK_FIRE: Style = Style { life: [0.1, 0.2], size: [1.6, 2.4], thrust: 6.0, ..FLAME };
static SPARK: Style = Style { life: [0.2, 0.6], size: [0.22, 0.1], ..styles::SPARK };

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Rocket(Id),
    /// The ground under a tank, or the water.
    Wake(Seat, bool),
    Deck(Seat),
    Piece(PieceId),
}

struct Scorch {
    position: Vec3,
    size: f32,
    age: f32,
}

pub struct Effects {
    particles: Particles<Owner>,
    explosions: Explosions,
    debris: Debris,
    scorches: VecDeque<Scorch>,
    /// Burning hulls.
    pyres: Vec<PieceId>,
    quality: Quality,
    rng: Rng,
}

impl Effects {
    pub fn new(seed: u64, quality: Quality) -> Self {
        Self {
            particles: Particles::new(seed, quality),
            explosions: Explosions::new(),
            debris: Debris::new(seed),
            scorches: VecDeque::with_capacity(MOST_SCORCHES),
            pyres: Vec::with_capacity(32),
            quality,
            rng: Rng::new(seed, 3),
        }
    }

    pub fn tick(&mut self, game: &Arena) {
        let terrain = game.terrain();
        self.explosions.tick();
        self.debris.tick(terrain);
        self.pyres.retain(|&hull| self.debris.position(hull).is_some());
        self.scorches.iter_mut().for_each(|scorch| scorch.age += TICK);
        self.scorches.retain(|scorch| scorch.age < SCORCH_SECONDS);
        for event in game.events() {
            match *event {
                Event::Impact(burst) => self.burst(&burst, terrain),
                Event::Collected { seat, .. } => {
                    game.tank(seat).into_iter().for_each(|it| self.glitter(it))
                }
                _ => {}
            }
        }
        for shot in game.shots().iter().filter(|shot| shot.payload.weapon == Weapon::Rocket) {
            self.particles.sustain(Owner::Rocket(shot.id), &TRAIL, 55.0);
        }
        for (seat, tank) in game.tanks().filter(|(_, tank)| tank.is_alive()) {
            let afloat = terrain.is_water(tank.craft.position);
            let rate = WAKE_DENSITY * tank.craft.speed() + if afloat { 3.0 } else { 0.0 };
            self.particles.sustain(
                Owner::Wake(seat, afloat),
                if afloat { &SPRAY } else { &DUST },
                rate,
            );
            if tank.condition() < BATTERED {
                self.particles.sustain(Owner::Deck(seat), &styles::BLACK_SMOKE, 9.0);
                let rate = if tank.condition() < BATTERED / 2.0 { 40.0 } else { 0.0 };
                self.particles.sustain(Owner::Deck(seat), &DECK_FIRE, rate);
            }
        }
        self.particles.tick(|owner| locate(owner, game, &self.debris));
        self.particles.land(terrain);
    }

    /// A tank has come, or has taken a pick-up.
    pub fn glitter(&mut self, tank: &Tank) {
        self.particles.burst(&styles::GLINT, 18, EmitPoint::upward(tank.middle()).scaled(4.0));
    }

    /// Bursts a tank into the pieces of its model.
    pub fn wreck(
        &mut self,
        tank: &Tank,
        animation: &TankAnimation,
        props: &Props,
        terrain: &Terrain,
    ) {
        let explosion =
            Explosion { position: tank.middle(), radius: WRECK_BLAST, surface: None, heavy: true };
        self.explosions.add(explosion, &mut self.particles);
        self.particles.burst(&SPARK, 40, EmitPoint::upward(tank.middle()).scaled(1.8));
        self.scorch(tank.middle(), 13.0, terrain);
        let levels = props.tank(tank.kind).levels();
        let model = &levels[if self.quality == Quality::Low { 2 } else { 1 }.min(levels.len() - 1)];
        let (transform, joints) = (animation.transform(tank, 1.0), animation.joints(model, 1.0));
        for (index, part) in model.solid_parts().filter(|(_, part)| part.name != "trim") {
            let is_hull = part.name == "hull";
            let fling = in_cube(&mut self.rng) * 9.0 + Vec3::Y * 15.0;
            let launch = Launch {
                transform: transform * model.pose(index, &joints),
                velocity: tank.craft.velocity * 0.6 + fling * if is_hull { 0.35 } else { 1.0 },
                spin: if is_hull { 2.0 } else { 8.0 },
                tint: Vec3::splat(0.75),
                seconds: WRECK_SECONDS * if is_hull { 1.0 } else { 0.6 },
            };
            let piece = self.debris.throw(&Shape::of(part), launch);
            let (smoke, flames, seconds) =
                if is_hull { (7.0, 22.0, WRECK_SECONDS - 1.5) } else { (9.0, 0.0, 1.4) };
            for (style, rate) in [(&styles::BLACK_SMOKE, smoke), (&FLAME, flames)] {
                self.particles
                    .start(Emitter::attached(Owner::Piece(piece), style, rate).lasting(seconds));
            }
            self.pyres.extend(is_hull.then_some(piece));
        }
    }

    fn burst(&mut self, &Impact { position, struck, radius, .. }: &Impact, terrain: &Terrain) {
        let nozzle = EmitPoint::upward(position);
        if radius > 0.0 {
            let surface = matches!(struck, Struck::Ground | Struck::Water).then_some(Vec3::Y);
            self.explosions
                .add(Explosion { position, radius, surface, heavy: false }, &mut self.particles);
            self.scorch(position, 0.9 * radius, terrain);
        }
        let size = 1.0 + radius / 8.0;
        match struck {
            Struck::Tank(_) => {
                self.particles.burst(&SPARK, 10, nozzle);
                self.particles.burst(&styles::HEAT, 1, nozzle.scaled(0.9));
            }
            Struck::Ground => {
                self.particles.burst(&SPARK, 4, nozzle);
                self.particles.burst(&DUST, 2, nozzle.scaled(size * 0.7));
            }
            Struck::Water => {
                self.particles.burst(&DROPS, 10 + 3 * radius as u32, nozzle.scaled(size));
                self.particles.burst(&SPRAY, 2, nozzle.scaled(size * 0.8));
            }
            Struck::Air => {}
        }
    }

    fn scorch(&mut self, position: Vec3, size: f32, terrain: &Terrain) {
        if !terrain.is_water(position) && position.y - terrain.height(position) < size / 2.0 {
            if self.scorches.len() == MOST_SCORCHES {
                self.scorches.pop_front();
            }
            self.scorches.push_back(Scorch { position, size, age: 0.0 });
        }
    }

    pub fn collect_lights(&self, lights: &mut Lights, fraction: f32, flashes: bool) {
        self.explosions.collect_lights(lights, fraction, flashes);
        for hull in self.pyres.iter().filter_map(|&hull| self.debris.position(hull)) {
            lights.add_adaptive(LightSource::point(hull + Vec3::Y * 4.0, WRECK_LIGHT, 19.0));
        }
    }

    /// It must come before shadows and lights on the ground, which lie over it.
    pub fn draw_scorches(&self, context: &mut RenderContext<Terrain>) {
        let reach = if self.quality == Quality::Low { 40.0 } else { 120.0 };
        for &Scorch { position, size, age } in &self.scorches {
            if context.options.scorch && position.distance(context.viewpoint) < reach {
                let colour = Vec4::ONE.with_w((3.0 * (1.0 - age / SCORCH_SECONDS)).min(0.85));
                context.lay(&Decal::flat(
                    SpriteId::Scorch,
                    position,
                    position.x,
                    Vec2::splat(size),
                    colour,
                ));
            }
        }
    }

    pub fn draw(&self, context: &mut RenderContext<Terrain>) {
        self.debris.draw(context);
        self.explosions.draw(context);
        self.particles.draw(context, None);
    }
}

fn locate(owner: Owner, game: &Arena, debris: &Debris) -> Option<EmitPoint> {
    match owner {
        Owner::Rocket(id) => {
            let shot = game.shots().iter().find(|shot| shot.id == id)?;
            Some(EmitPoint::new(shot.previous, -shot.direction))
        }
        Owner::Wake(seat, afloat) => {
            let craft = &game.living(seat)?.craft;
            let behind = craft.position - craft.velocity.normalize_or_zero() * 1.5;
            let ground = behind.with_y(game.terrain().surface(behind));
            let stirs = craft.position.y - ground.y < 2.0 * CUSHION_REACH
                && afloat == game.terrain().is_water(craft.position);
            // Drawn along after the tank, so that less of it blows into the camera.
            stirs.then(|| EmitPoint::new(ground, Vec3::Y + craft.velocity * 0.12))
        }
        Owner::Deck(seat) => {
            let tank = game.living(seat).filter(|tank| tank.condition() < BATTERED)?;
            Some(EmitPoint::upward(tank.gun_mount()).scaled(0.7))
        }
        Owner::Piece(piece) => Some(EmitPoint::upward(debris.position(piece)?).scaled(1.25)),
    }
}
