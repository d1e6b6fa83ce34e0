//! Bakes light into lightmaps for a level's faces, and into probes for whatever moves.
//!
//! Lamps and the sun are traced directly. The sky and bounced light are gathered by rays in all
//! directions, and a ray that meets a wall takes that wall's light from the probes beside it.

mod atlas;
mod baker;
mod planar;
mod probes;
mod sources;

pub use atlas::{Atlas, Chart, Placement, Texel};
pub use baker::{Baker, REMOTE_SCALE};
pub use probes::{Probe, Probes};
pub use sources::{Cone, Falloff, Lamp, Sources};
