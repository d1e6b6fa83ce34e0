//! What one frame's HUD is drawn from.

use super::alarm::Alarm;
use super::layout::{Layout, Widget};
use super::tools::Tool;
use crate::rules::{Squad, Step, Target, Unit, UnitId, War};
use glam::{Vec2, Vec3, Vec4};
use raster::Texture;
use render::Eye;
use render::camera::Viewpoint;
use sim::TICKS_PER_SECOND;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use ui::Rect;
use ui::palette::{TEXT, seat_colour};

/// Where units were sent, and when.
#[derive(Clone, Copy, Debug)]
pub struct Ping {
    pub place: Vec3,
    pub is_hostile: bool,
    pub tick: u32,
}

/// A war, as one player sees it in one frame. Places run from (0, 0) to (1, 1) over the picture.
pub struct HudState<'a> {
    pub war: &'a War,
    pub seat: Seat,
    /// Whether the player only follows that seat.
    pub is_watched: bool,
    pub names: [&'a str; MAX_PLAYERS],
    /// In milliseconds, for people online.
    pub pings: [Option<u16>; MAX_PLAYERS],
    pub chart: &'a Texture,
    pub viewpoint: Viewpoint,
    pub layout: Layout,
    pub fraction: f32,
    pub pointer: Option<Vec2>,
    /// Whether the pointer is a gamepad's, which the system does not show.
    pub draws_pointer: bool,
    pub pointed: Option<Target>,
    /// The control that the button went down on, or the corners of the box being dragged.
    pub held: Option<Widget>,
    pub band: Option<[Vec2; 2]>,
    pub selection: Squad,
    pub steered: Option<UnitId>,
    pub ping: Option<Ping>,
    /// The selection's queued waypoints.
    pub route: &'a [Ping],
    pub groups: &'a [Squad],
    /// The tool that waits for a click, and then the ground under the pointer.
    pub armed: Option<Tool>,
    pub ground: Option<Vec3>,
    pub rally: Option<Vec3>,
    /// One that is still sounding.
    pub alarm: Option<Alarm>,
    /// Whether the player allows flashes.
    pub flashes: bool,
    /// The guided match's step, and the place that it is about.
    pub step: Option<Step>,
    pub subject: Option<Vec3>,
    /// For how many seconds the result has been due, and whether a key would leave it.
    pub ending: Option<(f32, bool)>,
    pub timings: ui::Timings,
}

impl HudState<'_> {
    pub fn hovered(&self) -> Option<Widget> {
        self.layout.widget_at(self.pointer?)
    }

    pub fn selected(&self) -> impl Iterator<Item = &Unit> {
        self.war.members(self.seat, self.selection)
    }

    /// The square round a ball in the world, in units, if its middle is in view.
    pub fn square(&self, eye: &Eye, middle: Vec3, radius: f32) -> Option<Rect> {
        let at = self.viewpoint.project_for(eye, middle)? * self.layout.size;
        let half = radius * self.viewpoint.scale_at(middle) * self.layout.size.y;
        let is_shown = at.cmpge(Vec2::ZERO).all() && at.cmple(self.layout.view().max).all();
        is_shown.then_some(Rect::square(at, half))
    }

    pub fn is_friend(&self, seat: Seat) -> bool {
        self.war.are_allies(seat, self.seat)
    }

    pub fn blinks(&self) -> bool {
        self.war.now() % TICKS_PER_SECOND < 2 * TICKS_PER_SECOND / 3
    }
}

/// A site may have no owner.
pub fn colour_of(seat: Option<Seat>) -> Vec4 {
    seat.map_or(TEXT, seat_colour)
}
