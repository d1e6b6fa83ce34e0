//! Answers the game's events with sparks, fire, light and wreckage.

use super::machines;
use super::shots::{HOSTILE_BOLT, OWN_BOLT};
use crate::art::RaidArt;
use crate::rules::tuning::MAX_ARMOUR;
use crate::rules::{Base, Event, Raid, Walker};
use content::{LodModel, Quality, SpriteId};
use glam::{Mat4, Vec3, vec3, vec4};
use render::Scorches;
use render::effects::styles::{self, fade_in_out};
use render::effects::{
    Anchor, EffectSystem, EmitPoint, Explosion, Frames, Launch, Shape, Style, Weather, in_cube,
};
use render::{ModelInstance, upright};
use sim::{Id, Simulation, angle};

/// How long debris lasts, which low quality halves, and how long the torso burns.
const WRECK_SECONDS: [f32; 2] = [4.0, 7.0];
const BURNING_SECONDS: f32 = 2.5;
const CHARRED: Vec3 = vec3(1.0, 0.9, 0.85);
/// The share of its health below which a machine smokes.
const SMOKING: f32 = 0.45;
/// In metres.
const BOLT_SCORCH: f32 = 1.0;

const fn splash(Vec3 { x, y, z }: Vec3) -> Style {
    Style {
        frames: Frames::Single(SpriteId::Flare),
        life: [0.14, 0.22],
        size: [1.0, 2.8],
        colors: [vec4(1.5, 1.5, 1.5, 1.0), vec4(x, y, z, 1.0), vec4(x, y, z, 0.0)],
        spin: 2.0,
        ..Style::DEFAULT
    }
}

static OWN_SPLASH: Style = splash(OWN_BOLT);
static HOSTILE_SPLASH: Style = splash(HOSTILE_BOLT);
static STEAM: Style =
    Style { colors: fade_in_out(vec4(1.6, 1.7, 1.8, 0.5)), thrust: 2.5, ..styles::EXHAUST };
static WAKE: Style = Style {
    life: [0.2, 0.35],
    size: [0.8, 0.2],
    colors: [vec4(0.6, 1.0, 1.5, 0.7), vec4(0.2, 0.6, 1.4, 0.6), vec4(0.1, 0.2, 1.0, 0.0)],
    scatter: Vec3::splat(0.2),
    ..Style::DEFAULT
};

/// What an emitter can be attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Rocket(Id),
    /// A machine, for as long as it is badly damaged.
    Damaged(Id),
    Engine,
    Weather,
}

type System = EffectSystem<Owner>;

pub fn tick(
    system: &mut System,
    game: &Raid,
    art: &RaidArt,
    scorches: &mut Scorches,
    weather: Weather,
) {
    let (base, walker) = (game.base(), game.walker());
    for &event in game.events() {
        handle(system, event, base, art, scorches);
    }
    system.tick(&base.world);
    let rockets = || base.shots.iter().filter(|shot| shot.payload.is_rocket());
    for rocket in rockets() {
        system.sustain(Owner::Rocket(rocket.id), &styles::TRAIL, 40.0);
        system.sustain(Owner::Rocket(rocket.id), &styles::JET, 90.0);
    }
    for (id, _) in damaged(base) {
        system.sustain(Owner::Damaged(id), &styles::EXHAUST, 9.0);
        system.sustain(Owner::Damaged(id), &styles::FUSE_SPARK, 14.0);
    }
    system.tick_particles(&base.world, |owner| match owner {
        Owner::Rocket(id) => {
            rockets().find(|it| it.id == id).map(|it| EmitPoint::new(it.previous, -it.direction))
        }
        Owner::Damaged(id) => damaged(base).find(|it| it.0 == id).map(|it| EmitPoint::upward(it.1)),
        Owner::Engine => {
            Some(EmitPoint::upward(walker.gun_centre() - angle::heading(walker.yaw) * 0.9))
        }
        Owner::Weather => Some(EmitPoint::of_weather(weather, walker.gun_centre(), walker.yaw)),
    });
}

fn handle(system: &mut System, event: Event, base: &Base, art: &RaidArt, scorches: &mut Scorches) {
    let walker = &base.walker;
    match event {
        Event::Impact { position, surface, hostile } => {
            let point = EmitPoint::new(position, surface.unwrap_or(Vec3::Y));
            system.burst(if hostile { &HOSTILE_SPLASH } else { &OWN_SPLASH }, 1, point);
            system.burst(&styles::SPARK, 5, point.scaled(0.6));
            if let Some(normal) = surface {
                scorches.add(&base.world, position, normal, 2.0, BOLT_SCORCH);
            }
        }
        Event::Explosion { position, radius, surface, fuel } => {
            system.explode(Explosion { position, radius, surface, heavy: fuel });
            let normal = surface.unwrap_or(Vec3::Y);
            scorches.add(&base.world, position, normal, 2.0, radius * 0.6);
        }
        Event::EnemyDestroyed { kind, position, yaw, .. } => {
            wreck(system, art.enemy(kind), upright(position, yaw), machines::scale(kind));
        }
        Event::WalkerDestroyed => {
            wreck(system, &art.walker, upright(walker.body.position, walker.yaw), 1.0)
        }
        Event::Overheated => system.emit(Anchor::Owner(Owner::Engine), &STEAM, 22.0, 1.4),
        Event::Dashed => system.emit(Anchor::Owner(Owner::Engine), &WAKE, 70.0, 0.3),
        Event::Landed => sparkle(system, walker.body.position, 1.0),
        Event::Arrived { kind, position } => sparkle(system, position, machines::scale(kind)),
        Event::PickedUp { position, .. } => {
            system.burst(&styles::GLINT, 16, EmitPoint::upward(position + Vec3::Y));
        }
        _ => {}
    }
}

/// Where a machine appears.
fn sparkle(system: &mut System, position: Vec3, scale: f32) {
    let point = EmitPoint::upward(position + Vec3::Y * scale);
    system.burst(&styles::GLINT, 30, point.scaled(1.8 * scale));
}

/// It blows up, and every part flies off. The torso burns.
fn wreck(system: &mut System, model: &LodModel, transform: Mat4, scale: f32) {
    let transform = transform * Mat4::from_scale(Vec3::splat(scale));
    let machine = ModelInstance::new(model.in_hand(system.quality), transform);
    let position = transform.transform_point3(machine.model.bounds.center());
    system.explode(Explosion { position, radius: 4.6 * scale, surface: None, heavy: false });
    let lifetime = if system.quality == Quality::Low { 0.5 } else { 1.0 };
    for (part, transform) in machine.parts().filter(|(part, _)| part.name != "eye") {
        let (middle, rng) = (transform.transform_point3(part.bounds.center()), &mut system.rng);
        let outward = (middle - position).normalize_or_zero();
        let velocity = outward * 4.0 + in_cube(rng) * 3.0 + Vec3::Y * rng.between(5.0, 9.0);
        let seconds = rng.between(WRECK_SECONDS[0], WRECK_SECONDS[1]) * lifetime;
        let launch = Launch { transform, velocity, spin: 7.0, tint: CHARRED, seconds };
        let piece = system.debris.spawn(Shape::of(part), launch);
        if part.name == "torso" {
            let anchor = Anchor::Debris { piece, rise: 0.0, scale: 0.75 };
            system.emit(anchor, &styles::FLAME, 30.0, BURNING_SECONDS);
        }
    }
}

/// The machines that smoke, and from where.
fn damaged(base: &Base) -> impl Iterator<Item = (Id, Vec3)> {
    let walker = &base.walker;
    let own = (walker.is_alive() && walker.armour < MAX_ARMOUR * SMOKING)
        .then(|| (Walker::ID, walker.gun_centre()));
    let enemies = base.enemies.iter().filter(|enemy| enemy.health < enemy.specs().health * SMOKING);
    enemies.map(|enemy| (enemy.id, enemy.eye())).chain(own).map(|(id, at)| (id, at + Vec3::Y * 0.4))
}
