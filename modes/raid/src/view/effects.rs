//! Answers the game's events with sparks, fire, light and wreckage.

use super::machines;
use super::shots::{HOSTILE_BOLT, OWN_BOLT};
use super::theme::Theme;
use crate::art::RaidArt;
use crate::rules::tuning::MAX_ARMOUR;
use crate::rules::{Base, Event, Raid, Walker};
use content::{LodModel, Quality, SpriteId};
use glam::{Mat4, Vec3, vec3, vec4};
use level::maze::{Hall, Maze, ROOF_HEIGHT};
use render::Scorches;
use render::effects::styles::{self, fade_in_out};
use render::effects::{
    Anchor, EffectSystem, EmitPoint, Explosion, Frames, Launch, Shape, Style, in_cube,
};
use render::{ModelInstance, upright};
use sim::{Id, Simulation, angle};

/// How long debris lasts, which low quality halves, and how long the torso burns.
const WRECK_SECONDS: [f32; 2] = [3.0, 5.0];
const BURNING_SECONDS: f32 = 2.5;
const CHARRED: Vec3 = vec3(1.0, 0.9, 0.85);
/// The share of its health below which a machine smokes.
const SMOKING: f32 = 0.45;
/// In metres.
const BOLT_SCORCH: f32 = 1.0;
/// The share of an explosion's force with which a silent wreck falls apart.
const SILENT_FORCE: f32 = 0.25;
/// In metres: how far from the middle of a hall weather keeps, and how far over its roof.
const HALL_CLEARANCE: f32 = 18.0;
const OVER_ROOF: f32 = 7.0;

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
    theme: &Theme,
) {
    let weather = theme.atmosphere.weather;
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
        Owner::Weather => {
            let point = EmitPoint::of_weather(weather, walker.gun_centre(), walker.yaw);
            Some(clear_of_halls(&base.maze, point))
        }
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
        Event::EnemyDestroyed { kind, position, yaw, silent, .. } => {
            let (scale, theme) = (machines::scale(kind), Theme::of(base.stats.level));
            let transform = upright(position, yaw) * Mat4::from_scale(Vec3::splat(scale));
            wreck(system, art.enemy(kind), transform, machines::livery(kind, theme), silent);
        }
        Event::Sabotaged { kind, position, yaw, silent, .. } => {
            wreck(system, art.device(kind), upright(position, yaw), Vec3::ONE, silent);
        }
        Event::WalkerDestroyed => {
            wreck(system, &art.walker, upright(walker.body.position, walker.yaw), Vec3::ONE, false)
        }
        Event::Overheated => system.emit(Anchor::Owner(Owner::Engine), &STEAM, 22.0, 1.4),
        Event::Dashed => system.emit(Anchor::Owner(Owner::Engine), &WAKE, 70.0, 0.3),
        Event::Landed | Event::Left => sparkle(system, walker.body.position, 1.0),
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

/// Weather that would start in a hall or beside one starts over its roof.
fn clear_of_halls(maze: &Maze, mut point: EmitPoint) -> EmitPoint {
    let is_near =
        |hall: &Hall| (hall.yard.centre() - point.position).abs().max_element() < HALL_CLEARANCE;
    if maze.halls().iter().any(is_near) {
        point.position.y = ROOF_HEIGHT + OVER_ROOF;
    }
    point
}

/// It blows up, every part flies off, and the torso burns. A `silent` one falls apart in sparks.
fn wreck(system: &mut System, model: &LodModel, transform: Mat4, tint: Vec3, silent: bool) {
    let machine = ModelInstance::new(model.in_hand(system.quality), transform);
    let position = transform.transform_point3(machine.model.bounds.center());
    if silent {
        system.burst(&OWN_SPLASH, 1, EmitPoint::upward(position));
        system.burst(&styles::SPARK, 30, EmitPoint::upward(position).scaled(0.7));
    } else {
        let radius = 4.6 * transform.x_axis.length();
        system.explode(Explosion { position, radius, surface: None, heavy: false });
    }
    let force = if silent { SILENT_FORCE } else { 1.0 };
    let lifetime = if system.quality == Quality::Low { 0.5 } else { 1.0 };
    for (part, transform) in
        machine.parts().filter(|(part, _)| !["eye", "base"].contains(&&*part.name))
    {
        let (middle, rng) = (transform.transform_point3(part.bounds.center()), &mut system.rng);
        let outward = (middle - position).normalize_or_zero();
        let velocity = outward * 4.0 + in_cube(rng) * 3.0 + Vec3::Y * rng.between(5.0, 9.0);
        let seconds = rng.between(WRECK_SECONDS[0], WRECK_SECONDS[1]) * lifetime;
        let launch = Launch {
            transform,
            velocity: velocity * force,
            spin: 7.0 * force,
            tint: CHARRED * tint,
            seconds,
        };
        let piece = system.debris.spawn(Shape::of(part), launch);
        if part.name == "torso" && !silent {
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
