//! The scores.

mod bunker;
mod depot;
mod factory;
mod fortress;
mod intro;
mod school;

use super::song::Song;

type Compose = fn() -> Song;

pub const ALL: [(&str, Compose); 6] = [
    ("intro", intro::song),
    ("factory", factory::song),
    ("fortress", fortress::song),
    ("depot", depot::song),
    ("bunker", bunker::song),
    ("school", school::song),
];
