//! The player's graphics options, and the parameters of a frame.

use crate::stereo::Stereo;
use content::Quality;
use glam::UVec2;

/// How much hidden geometry is kept from the rasterizer. It changes the time, never the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Culling {
    Off,
    /// What lies outside the view.
    Frustum,
    /// That, and what walls hide.
    #[default]
    Portals,
}

/// The player's choices. Any of them may change from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// How much detail models have. Textures and particles follow the quality of the assets.
    pub quality: Quality,
    /// Emboss bump mapping on walls, ground and the models that have a map for it.
    pub bump: bool,
    /// Shadows of whatever moves: cast ones from high quality up, and else blobs.
    pub shadows: bool,
    /// Embers, fireflies, snow and rain.
    pub weather: bool,
    /// Halos round lamps, beacons and mines.
    pub glows: bool,
    /// The marks that explosions leave.
    pub scorch: bool,
    pub culling: Culling,
    /// From the top of the picture to its bottom, in radians. A wider picture shows more.
    pub field_of_view: f32,
    /// Whether the view and the launcher move with the player's steps.
    pub bob: bool,
    /// Whether explosions shake the view.
    pub shake: bool,
    /// Whether explosions and shots begin with a blinding flash, and whether lightning strikes.
    pub flashes: bool,
    /// Outlines the portals that culling looked through.
    pub show_portals: bool,
    pub stereo: Stereo,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            quality: Quality::High,
            bump: true,
            shadows: true,
            weather: true,
            glows: true,
            scorch: true,
            culling: Culling::Portals,
            field_of_view: 62f32.to_radians(),
            bob: true,
            shake: true,
            flashes: true,
            show_portals: false,
            stereo: Stereo::default(),
        }
    }
}

/// What is particular to one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameParams {
    /// Of the whole picture, in pixels.
    pub size: UVec2,
    /// Rows at the bottom of the picture that an opaque panel hides. The world leaves them out.
    pub panel_height: u32,
    /// From 0 at the previous tick to 1 at the latest.
    pub fraction: f32,
    /// Where the player looks. It follows the mouse every frame, ahead of the simulation.
    pub yaw: f32,
    pub pitch: f32,
}

impl FrameParams {
    /// A frame that shows the latest tick, with no panel.
    pub fn at_last_tick(size: UVec2, yaw: f32, pitch: f32) -> Self {
        Self { size, panel_height: 0, fraction: 1.0, yaw, pitch }
    }
}
