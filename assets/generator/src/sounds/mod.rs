//! Sound effects, each built from layers: an attack, a body and a tail.

mod arena;
mod arsenal;
mod cues;
mod layers;
mod machines;
mod player;
mod school;
mod sound;
mod walkers;
mod wave;
mod weapons;

use crate::recipe::Recipe;
use sound::Sound;

pub fn recipes() -> Vec<Recipe> {
    let sounds = [
        weapons::SOUNDS,
        arsenal::SOUNDS,
        machines::SOUNDS,
        player::SOUNDS,
        cues::SOUNDS,
        walkers::SOUNDS,
        school::SOUNDS,
        arena::SOUNDS,
    ];
    sounds.into_iter().flatten().map(Sound::recipe).collect()
}
