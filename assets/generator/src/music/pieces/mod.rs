//! The scores.

mod bunker;
mod central;
mod depot;
mod elegy;
mod factory;
mod fortress;
mod intro;
mod landship;
mod railway;
mod school;

use super::song::Song;

type Compose = fn() -> Song;

pub const ALL: [(&str, Compose); 10] = [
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
];
