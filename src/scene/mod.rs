//! Turns a world and a camera into what the rasterizer draws.
//!
//! The modules here serve every mode; what is particular to one is a folder beside them. For each
//! eye, `sight` finds the rooms in view and `lights` shares the lights out among them. Then the
//! sky, the maze and all that is in it go through a `Stage`, which culls them.

pub mod arena;
mod atmosphere;
mod blasts;
mod campaign;
pub mod command;
mod deadline;
mod debris;
pub mod follow;
mod lights;
mod maze;
mod options;
mod particles;
mod place;
mod raid;
mod seats;
mod show;
mod sight;
mod sky;
mod sprites;
mod stage;
mod stereo;
mod styles;
mod terrain;
mod weather;

pub use campaign::CampaignScene;
pub use deadline::{DeadlineScene, Inscriptions, WING_COLOURS};
pub use options::{Culling, FRACTAL_DEPTHS, Options, Shot};
pub use raid::{Adjustment, RaidScene};
pub use seats::SEAT_COLOURS;
pub use show::{Film, Logo, LogoPose, Script};
pub use stage::draw_surfaces;
pub use stereo::{Eye, Lens, Stereo, StereoMode};
