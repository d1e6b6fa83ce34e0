//! A sound for each thing that happens.

use crate::rules::{
    Behaviour, Campaign, Event, ExplosionKind, ItemKind, Part, Phase, Player, Shot, Weapon,
};
use audio::{Acoustics, Effect, Falloff, Soundscape, Source};

/// This much damage draws a cry rather than a grunt.
const HEAVY_DAMAGE: f32 = 20.0;
const BULLET_DAMAGE: f32 = Weapon::MachineGun.specs().blast.damage;
/// In m/s: a landing this fast is as loud as any.
const HARD_LANDING: f32 = 12.0;
/// How long the wind-up lasts as recorded. It is played faster or slower to end with the shot.
const WIND_UP_SECONDS: f32 = 0.7;

pub fn sound(event: Event, game: &Campaign, acoustics: Acoustics, scape: &mut Soundscape) {
    let near = |position| acoustics.source(position, Falloff::NEAR);
    let middle = |position| acoustics.source(position, Falloff::MIDDLE);
    let far = |position| acoustics.source(position, Falloff::FAR);
    match event {
        Event::LevelStarted { .. } => scape.leave_world(),
        Event::Spawned { .. } => {
            // On a map the whole level has begun again.
            if game.map().is_some() {
                scape.leave_world();
            }
            scape.cue(Effect::Spawn);
        }
        Event::PhaseChanged(Phase::Playing) => {}
        Event::PhaseChanged(Phase::LevelCleared | Phase::Won) => scape.cue(Effect::Victory),
        Event::PhaseChanged(Phase::Dead) => scape.play(Effect::Death, Source::OWN),
        Event::PhaseChanged(Phase::Lost) => {
            scape.play(Effect::Death, Source::OWN);
            scape.cue(Effect::Defeat);
        }

        Event::Fired { shooter: Player::ID, shot, .. } => match shot {
            Shot::Bullet => scape.play(
                Effect::MachineGun,
                Source::OWN.pitch(0.96 + 0.02 * (game.ticks() % 5) as f32),
            ),
            Shot::Piercing => scape.play(Effect::Rifle, Source::OWN),
            Shot::Charge => scape.play(Effect::Toss, Source::OWN),
            Shot::Rocket | Shot::Guided | Shot::Shell => scape.play(Effect::Launch, Source::OWN),
        },
        Event::Fired { shot: Shot::Bullet, position, .. } => {
            scape.play(Effect::SentryGun, far(position))
        }
        Event::Fired { shot: Shot::Shell, position, .. } => {
            scape.play(Effect::Mortar, far(position))
        }
        Event::Fired { position, .. } => scape.play(Effect::Cannon, far(position)),
        Event::OutOfAmmo(_) => scape.play(Effect::DryFire, Source::OWN),
        Event::GuidanceEnded => scape.cue(Effect::Radio),
        Event::Impact { position, is_on_steel: true, .. } => {
            scape.play(Effect::Ping, middle(position))
        }
        Event::Impact { position, .. } => scape.play(Effect::Ricochet, near(position).volume(0.4)),
        Event::ChargeStuck { position } => scape.play(Effect::Clamp, middle(position)),
        Event::PartBroken { part: Part::Engine, position, .. } => {
            scape.play(Effect::Vent, middle(position))
        }
        Event::PartBroken { position, .. } => scape.play(Effect::TrackBreak, far(position)),
        Event::WreckCrumbled { position, .. } => scape.play(Effect::Scrap, middle(position)),
        Event::CheckpointReached | Event::ObjectiveMet => {}
        Event::MineLaid { position } => scape.play(Effect::MineDrop, near(position)),
        Event::MineArmed { position } => scape.play(Effect::MineArm, near(position)),
        Event::DynamiteLit { .. } => {
            scape.play(Effect::Strike, Source::OWN);
            scape.play(Effect::Toss, Source::OWN);
        }

        Event::Explosion { kind, position, .. } => match kind {
            ExplosionKind::Rocket => scape.play(Effect::Explosion, far(position)),
            ExplosionKind::Mine => scape.play(Effect::Blast, far(position).pitch(1.3).volume(0.8)),
            ExplosionKind::Dynamite | ExplosionKind::Charge => {
                scape.play(Effect::Blast, far(position))
            }
            ExplosionKind::Tank => scape.play(Effect::Wreck, far(position)),
        },
        Event::WallBreached { wall, .. } => {
            scape.play(Effect::Rubble, far(game.world().solids()[wall as usize].bounds.center()))
        }
        Event::Map(signal) => super::mechanisms::sound(signal, game, acoustics, scape),
        Event::Splashed { .. } => scape.play(Effect::Splash, Source::OWN),
        // A bullet's impact is heard already.
        Event::EnemyHurt { damage: ..=BULLET_DAMAGE, .. } => {}
        Event::EnemyHurt { position, damage, by_player, .. } => {
            // The ring of a hit tells the player that they scored, so no wall may hide it.
            let source = if by_player { Source::at(position) } else { far(position) };
            scape.play(Effect::ArmourHit, source.volume((0.3 + damage / 50.0).min(1.0)));
        }
        Event::EnemyDestroyed { position, .. } => scape.play(Effect::Scrap, middle(position)),

        Event::BehaviourChanged { position, behaviour: Behaviour::Chase, .. } => {
            scape.play(Effect::Alert, middle(position));
        }
        // The others are told by the engine's note, and a suicide charge by its siren.
        Event::BehaviourChanged { .. } => {}
        Event::WindingUp { position, seconds, .. } => {
            let haste = (WIND_UP_SECONDS / seconds).clamp(0.5, 2.0);
            scape.play(Effect::WindUp, far(position).pitch(haste));
        }
        Event::BossPhase { position, .. } => scape.play(Effect::Horn, Source::at(position)),

        Event::PlayerHurt { .. } if !game.player().is_alive() => {}
        Event::PlayerHurt { damage, .. } => {
            let cry = if damage < HEAVY_DAMAGE { Effect::Pain } else { Effect::Agony };
            scape.play(cry, Source::OWN);
        }
        Event::Jumped => scape.play(Effect::Jump, Source::OWN),
        Event::Landed { speed } => {
            scape.play(Effect::Land, Source::OWN.volume((speed / HARD_LANDING).clamp(0.2, 1.0)));
        }

        Event::PickedUp { kind, .. } => scape.cue(pick_up(kind)),
        Event::Cheated => scape.cue(Effect::Gear),
        Event::Resupplied { position, .. } => scape.play(Effect::Beacon, Source::at(position)),
        Event::JetpackDropped { position } => {
            scape.play(Effect::MineDrop, near(position).pitch(0.7))
        }
    }
}

fn pick_up(kind: ItemKind) -> Effect {
    match kind {
        ItemKind::FirstAid(_) => Effect::Heal,
        ItemKind::Ammo(_) | ItemKind::Mine | ItemKind::Dynamite => Effect::Ammunition,
        ItemKind::Weapon(_)
        | ItemKind::Periscope
        | ItemKind::Map
        | ItemKind::Radar
        | ItemKind::Jetpack => Effect::Gear,
    }
}
