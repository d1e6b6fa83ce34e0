//! What the HUD shows, judged from its pixels.

mod instruments;
mod layout;
mod messages;

use crate::hud::{Hud, Keys};
use crate::rules::{Campaign, Command, Scenario};
use content::{Assets, Quality};
use glam::{UVec2, Vec2, Vec3};
use level::maze::{Cell, Maze};
use render::{FrameParams, Options};
use sim::{Difficulty, Simulation};
use ui::testing::{Picture, bounds};
use ui::{Status, Timings, panel_height};

const SIZE: UVec2 = UVec2::new(640, 480);
const BACKGROUND: u32 = 0x305070;

type KeyName = fn(&mut Keys) -> &mut String;

/// The player in the middle of a bare maze, facing north.
fn scenario() -> Scenario {
    let mut scenario = Scenario::empty(Maze::open(15, 15), Difficulty::Normal, 1);
    scenario.stand(near(0.0, 0.0), 0.0);
    scenario
}

/// A place so many metres from the middle of the maze.
fn near(east: f32, north: f32) -> Vec3 {
    Cell::new(7, 7).centre() + Vec3::new(east, 0.0, -north)
}

/// A HUD and all that it is told. It misses the game's first events, and so gives no briefing.
struct Fixture {
    hud: Hud,
    game: Campaign,
    size: UVec2,
    background: u32,
    options: Options,
    timings: Timings,
}

impl Fixture {
    fn new(scenario: Scenario) -> Self {
        Self {
            hud: Hud::new(&Assets::new(None, Quality::High).unwrap()).unwrap(),
            game: scenario.begin(),
            size: SIZE,
            background: BACKGROUND,
            options: Options::default(),
            timings: Timings::default(),
        }
    }

    fn run(&mut self, ticks: u32, command: Command) {
        for _ in 0..ticks {
            self.game.tick(&command);
            self.hud.tick(&self.game);
        }
    }

    fn wait(&mut self, ticks: u32) {
        self.run(ticks, Command::default());
    }

    fn picture(&mut self) -> Picture {
        let Self { size, timings, .. } = *self;
        let yaw = self.game.player().yaw;
        let params =
            FrameParams { size, panel_height: panel_height(size), fraction: 1.0, yaw, pitch: 0.0 };
        let status = Status { params: &params, options: &self.options, timings };
        Picture::render(size, self.background, |frame| self.hud.draw(&self.game, &status, frame))
    }

    /// Whether what the HUD shows depends on the name of one key.
    fn names(&mut self, key: KeyName) -> bool {
        let [first, second] = ["Q", "Page Up"].map(|name| {
            *key(&mut self.hud.keys) = name.into();
            self.picture()
        });
        !first.changes(&second).is_empty()
    }
}

/// Looks only at the part of a picture that is above the panel.
trait AbovePanel {
    fn changes(&self, other: &Picture) -> Vec<UVec2>;
    fn drawn(&self) -> Vec<UVec2>;
}

impl AbovePanel for Picture {
    fn changes(&self, other: &Picture) -> Vec<UVec2> {
        let bottom = self.size.y - panel_height(self.size) - 1;
        self.differences(other).into_iter().filter(|place| place.y < bottom).collect()
    }

    fn drawn(&self) -> Vec<UVec2> {
        self.changes(&Picture { size: self.size, pixels: vec![BACKGROUND; self.pixels.len()] })
    }
}

fn middle(places: &[UVec2]) -> Vec2 {
    let [min, max] = bounds(places);
    min.midpoint(max)
}
