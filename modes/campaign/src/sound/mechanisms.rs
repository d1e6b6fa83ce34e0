//! What a map's doors, triggers and speakers sound like.

use crate::rules::Campaign;
use audio::{Acoustics, Effect, Falloff, Soundscape, Source};
use map::{Entity, EntityId, Mover, MoverKind, Role, Signal};

/// Keeps the keys of a map's loops apart from the ids of tanks and rockets.
const FIRST_KEY: u32 = 1 << 31;

pub fn sound(signal: Signal, game: &Campaign, acoustics: Acoustics, scape: &mut Soundscape) {
    let Some(map) = game.map() else { return };
    // A door's middle is inside it, where walls would muffle it.
    let at = |id: EntityId| Source::at(map.entities[id].position).falloff(Falloff::NEAR);
    let is_button = |id: EntityId| {
        matches!(map.entities[id].role, Role::Mover(Mover { kind: MoverKind::Button, .. }))
    };
    match signal {
        Signal::MoverStarted(id) if is_button(id) => scape.play(Effect::Reload, at(id)),
        Signal::MoverStarted(id) => scape.play(Effect::Vent, at(id).pitch(0.7)),
        Signal::MoverStopped(id) if !is_button(id) => scape.play(Effect::Slam, at(id).volume(0.4)),
        Signal::Triggered(id) => {
            if let Entity { role: Role::Speaker(file), position, .. } = &map.entities[id]
                && let Some(effect) = effect(file)
            {
                scape.play(effect, acoustics.source(*position, Falloff::FAR));
            }
        }
        Signal::Teleported { .. } => scape.play(Effect::Spawn, Source::OWN),
        Signal::SecretFound | Signal::ObjectiveMet(_) => scape.cue(Effect::Correct),
        Signal::Message(_) => scape.cue(Effect::Radio),
        Signal::ExitLocked => scape.cue(Effect::Tick),
        Signal::OutOfTime => scape.play(Effect::Blast, Source::OWN),
        Signal::MoverStopped(_) | Signal::Broken(_) | Signal::Removed(_) | Signal::Hurt(_) => {}
    }
}

pub fn hold_loops(game: &Campaign, acoustics: Acoustics, scape: &mut Soundscape) {
    for (key, entity) in (FIRST_KEY..).zip(game.map().iter().flat_map(|map| &map.entities)) {
        if let Role::Loop(file) = &entity.role
            && entity.position.distance(acoustics.ear) < Falloff::NEAR.greatest
            && let Some(effect) = effect(file)
        {
            scape.hold(key, effect, acoustics.source(entity.position, Falloff::NEAR).volume(0.5));
        }
    }
}

fn effect(file: &str) -> Option<Effect> {
    Effect::ALL.iter().copied().find(|effect| effect.file() == file)
}
