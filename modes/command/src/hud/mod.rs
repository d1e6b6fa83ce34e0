//! Command's HUD: the control panel, and all that floats over the war.

mod advice;
mod console;
mod layout;
mod markers;
mod minimap;
mod standings;

pub use advice::Keys;
pub use layout::{Layout, Widget};

use crate::rules::{Event, Site, Squad, Step, Target, Unit, UnitId, War};
use crate::view::Viewpoint;
use anyhow::Result;
use console::Console;
use content::Assets;
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use raster::{Frame, Texture};
use render::{SEAT_COLOURS, Stereo, StereoMode};
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::{Simulation, TICKS_PER_SECOND};
use ui::canvas::Canvas;
use ui::kit::Kit;
use ui::menu_overlay::draw_pointer;
use ui::notices::Notices;
use ui::palette::{GREEN, HOSTILE, TEXT};
use ui::readouts::Readouts;

/// In units.
const MARGIN: f32 = 4.0;

/// Where units were last sent, and when.
#[derive(Clone, Copy, Debug)]
pub struct Ping {
    pub place: Vec3,
    pub is_hostile: bool,
    pub tick: u32,
}

/// A war, as one player has it in one frame. Places run from (0, 0) to (1, 1) over the picture.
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
    /// Whether the player's headquarters is under fire.
    pub alarm: bool,
    /// Of the guided match, and the site that it is about.
    pub step: Option<Step>,
    pub subject: Option<&'a Site>,
    /// For how many seconds the result has been due, and whether a key would leave it.
    pub ending: Option<(f32, bool)>,
    pub timings: ui::Timings,
}

impl HudState<'_> {
    fn hovered(&self) -> Option<Widget> {
        self.layout.widget_at(self.pointer?)
    }

    fn selected(&self) -> impl Iterator<Item = &Unit> {
        self.war.members(self.seat, self.selection)
    }

    fn blinks(&self) -> bool {
        self.war.now() % TICKS_PER_SECOND < 2 * TICKS_PER_SECOND / 3
    }
}

pub struct Hud {
    pub readouts: Readouts,
    pub keys: Keys,
    kit: Kit,
    console: Console,
    scratch: String,
}

impl Hud {
    pub fn new(assets: &Assets, portraits: RgbaImage) -> Result<Self> {
        Ok(Self {
            keys: Keys::default(),
            kit: Kit::load(assets)?,
            console: Console::load(assets, portraits)?,
            scratch: String::with_capacity(256),
            readouts: Readouts::new(Notices::new()),
        })
    }

    pub fn reload(&mut self, assets: &Assets, portraits: RgbaImage) -> Result<()> {
        self.console = Console::load(assets, portraits)?;
        Ok(())
    }

    /// Takes in the war's latest events, for the player in `seat`.
    pub fn tick(&mut self, war: &War, seat: Seat) {
        self.readouts.notices.tick();
        for event in war.events() {
            match *event {
                Event::Captured { site, .. } if war.sites()[site].owner == Some(seat) => {
                    self.readouts.notices.post(GREEN, "Depot taken")
                }
                Event::Captured { from, .. } if from == Some(seat) => self.warn("Depot lost"),
                _ => {}
            }
        }
    }

    pub fn warn(&mut self, text: &str) {
        self.readouts.notices.post(HOSTILE, text);
    }

    /// Adds an overlay for each eye.
    pub fn draw(&mut self, hud_state: &HudState, stereo: &Stereo, size: UVec2, frame: &mut Frame) {
        for eye in stereo.eyes(size) {
            let Some(canvas) = &mut Canvas::new(frame, &eye, &mut self.kit, &mut self.scratch)
            else {
                continue;
            };
            if hud_state.ending.is_none() {
                markers::draw(canvas, &eye, hud_state);
            }
            self.console.draw(canvas, hud_state);
            let (mut corner, mut width) = (Vec2::splat(MARGIN), canvas.size.x - 3.0 * MARGIN);
            match (hud_state.step, hud_state.ending) {
                (Some(step), _) => {
                    corner.y += advice::tutorial(canvas, hud_state, &self.keys, step)
                }
                (_, Some((seconds, can_leave))) => standings::result(
                    canvas,
                    hud_state,
                    seconds,
                    can_leave.then_some(&self.keys.advance),
                ),
                _ => width -= standings::draw(canvas, hud_state),
            }
            advice::tip(canvas, hud_state, &self.keys);
            self.readouts.draw(canvas, corner, width, hud_state.timings);
            // The system's own pointer is in one half only, where just one eye sees it.
            let is_split = matches!(stereo.mode, StereoMode::AboveBelow | StereoMode::SideBySide);
            if let Some(place) = hud_state.pointer.filter(|_| is_split || hud_state.draws_pointer) {
                draw_pointer(canvas, place * canvas.size);
            }
        }
    }
}

fn colour_of(seat: Option<Seat>) -> Vec4 {
    seat.map_or(TEXT, |seat| SEAT_COLOURS[seat].extend(1.0))
}
