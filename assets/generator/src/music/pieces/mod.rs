//! The scores.

mod bunker;
mod central;
mod citadel;
mod depot;
mod elegy;
mod factory;
mod fortress;
mod intro;
mod keep;
mod landship;
mod railway;
mod school;
mod station;

use super::song::Song;

type Compose = fn() -> Song;

pub const ALL: [(&str, Compose); 13] = [
    ("intro", intro::song),
    ("factory", factory::song),
    ("fortress", fortress::song),
    ("depot", depot::song),
    ("bunker", bunker::song),
    ("school", school::song),
    ("railway", railway::song),
    ("elegy", elegy::song),
    ("landship", landship::song),
    ("central", central::song),
    ("station", station::song),
    ("citadel", citadel::song),
    ("keep", keep::song),
];
