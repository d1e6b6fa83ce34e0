//! What the autopilot shoots at, and with what: the weapon that would destroy it soonest.

use crate::rules::damage::Harm;
use crate::rules::tuning::CHARGE_SECONDS;
use crate::rules::{Campaign, Enemy, Shot, Weapon};
use glam::Vec3;
use sim::body::GRAVITY;
use sim::{World, min_by_cost, projectile};

/// The weapon in hand is rated this much higher, since a change takes time.
const HELD_BONUS: f32 = 1.25;
/// The share of a target's speed that leading it does not allow for.
const EVASION: f32 = 0.35;
/// It holds its fire unless it would do this much damage a second, or this share of what is left.
const MIN_RATE: f32 = 3.0;
const MIN_SHARE: f32 = 0.1;

/// How a weapon is used. Distances are in metres.
pub(super) struct Handling {
    /// The least and the greatest at which it is fired, and the one that it is best from.
    pub range: [f32; 2],
    pub best_range: f32,
    /// How far the aim wanders, in radians.
    pub error: f32,
}

pub(super) fn handling(weapon: Weapon) -> Handling {
    let (range, best_range, error) = match weapon {
        Weapon::Launcher => ([0.0, 42.0], 15.0, 0.15),
        Weapon::MachineGun => ([0.0, 35.0], 12.0, 0.04),
        Weapon::Rifle => ([14.0, 90.0], 40.0, 0.014),
        Weapon::StickyCharge => ([5.5, 13.0], 9.0, 0.06),
        Weapon::GuidedMissile => ([22.0, 90.0], 40.0, 0.02),
    };
    Handling { range, best_range, error }
}

/// Whether neither the level nor a boss's own body hides it.
pub(super) fn is_in_view(game: &Campaign, eye: Vec3, enemy: &Enemy) -> bool {
    let hides = |other: &Enemy| {
        enemy.boss == Some(other.id) && other.hull().is_between(eye, enemy.centre(), 0.3)
    };
    game.world().sees(eye, enemy.centre()) && !game.enemies().iter().any(hides)
}

/// None if nothing that it has would do any good from here.
pub(super) fn best_weapon(game: &Campaign, enemy: &Enemy) -> Option<Weapon> {
    let player = game.player();
    let distance = enemy.hull().distance_to(player.eye());
    let usable = Weapon::ALL.into_iter().filter(|&it| {
        let [near, far] = handling(it).range;
        // A charge that is stuck to it, or on its way, will do.
        let is_spare = it != Weapon::StickyCharge
            || game.charges().is_empty()
                && !game.rockets().iter().any(|it| it.payload.shot == Shot::Charge);
        player.owns[it] && player.ammo[it] > 0 && (near..=far).contains(&distance) && is_spare
    });
    let rate = |weapon: Weapon| {
        kill_rate(game, weapon, enemy, distance)
            * if weapon == player.hands.wanted { HELD_BONUS } else { 1.0 }
    };
    min_by_cost(usable, |&it| -rate(it))
        .filter(|&it| rate(it) > MIN_RATE.min(enemy.health * MIN_SHARE))
}

/// Damage a second, without what would be wasted.
fn kill_rate(game: &Campaign, weapon: Weapon, enemy: &Enemy, distance: f32) -> f32 {
    let specs = weapon.specs();
    let (harm, seconds) = match specs.shot {
        Shot::Bullet => (Harm::Bullet, specs.seconds),
        Shot::Piercing => (Harm::Piercing, specs.seconds),
        Shot::Charge => (Harm::Charge, specs.seconds + CHARGE_SECONDS),
        Shot::Guided => (Harm::Missile, specs.seconds + 2.0 * distance / specs.speed),
        Shot::Rocket | Shot::Shell => (Harm::Missile, specs.seconds),
    };
    let damage = specs.blast.damage * enemy.exposure_to(harm, game.player().eye());
    let dodge = if specs.shot == Shot::Guided {
        0.0
    } else {
        enemy.kind.specs().speed * EVASION * distance / specs.speed
    };
    let miss = dodge + distance * handling(weapon).error;
    let splash = if enemy.body.grounded { specs.blast.radius / 4.0 } else { 0.0 };
    let chance = ((enemy.kind.shape().radius + splash) / miss).min(1.0);
    let hurts_itself = distance < specs.blast.radius;
    damage.min(enemy.health) * chance / seconds * if hurts_itself { 0.3 } else { 1.0 }
}

/// Where to aim so that a shot meets `enemy`.
pub(super) fn aim_point(eye: Vec3, weapon: Weapon, enemy: &Enemy) -> Vec3 {
    let specs = weapon.specs();
    let point = projectile::lead(eye, enemy.centre(), enemy.body.velocity, specs.speed);
    let seconds = eye.distance(point) / specs.speed;
    point
        + Vec3::Y * if specs.shot == Shot::Charge { GRAVITY * seconds * seconds / 2.0 } else { 0.0 }
}
