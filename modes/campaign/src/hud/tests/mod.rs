//! What the HUD shows, judged from its pixels.

mod instruments;
mod layout;
mod messages;

use crate::hud::{Hud, Keys};
use crate::rules::{Campaign, Command, Scenario};
use content::{Assets, Quality};
use glam::{UVec2, Vec2, Vec3};
use level::maze::{Cell, Maze};
use raster::{Backend, Frame, Renderer, Target};
use render::{FrameParams, Options};
use sim::{Difficulty, Simulation};
use ui::{Status, Timings, panel_height};

const SIZE: UVec2 = UVec2::new(640, 480);
const BACKGROUND: u32 = 0x305070;

type KeyName = fn(&mut Keys) -> &mut String;

/// The player in the middle of a bare maze, facing north.
fn stage() -> Scenario {
    let mut stage = Scenario::empty(Maze::open(15, 15), Difficulty::Normal, 1);
    stage.stand(near(0.0, 0.0), 0.0);
    stage
}

/// A place so many metres from the middle of the maze.
fn near(east: f32, north: f32) -> Vec3 {
    Cell::new(7, 7).centre() + Vec3::new(east, 0.0, -north)
}

/// A HUD and all that it is told. It misses the game's first events, and so gives no briefing.
struct Rig {
    hud: Hud,
    game: Campaign,
    size: UVec2,
    background: u32,
    options: Options,
    timings: Timings,
}

impl Rig {
    fn new(stage: Scenario) -> Self {
        Self {
            hud: Hud::new(&Assets::new(None, Quality::High).unwrap()).unwrap(),
            game: stage.begin(),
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
        let options = &self.options;
        let mut frame = Frame::new();
        frame.background = self.background;
        self.hud.draw(&self.game, &Status { params: &params, options, timings }, &mut frame);
        let mut pixels = vec![0; size.element_product() as usize];
        let target = Target::new(&mut pixels, size.x, size.y).unwrap();
        Renderer::new(Backend::best(), 1).unwrap().render(&frame, target);
        Picture { size, pixels }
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

struct Picture {
    size: UVec2,
    pixels: Vec<u32>,
}

impl Picture {
    fn places(&self, keep: impl Fn(usize) -> bool) -> Vec<UVec2> {
        let place = |index| UVec2::new(index as u32 % self.size.x, index as u32 / self.size.x);
        (0..self.pixels.len()).filter(|&index| keep(index)).map(place).collect()
    }

    /// Where the two differ, above the panel.
    fn changes(&self, other: &Picture) -> Vec<UVec2> {
        let world = ((self.size.y - panel_height(self.size) - 1) * self.size.x) as usize;
        self.places(|index| index < world && self.pixels[index] != other.pixels[index])
    }

    /// Where anything is drawn, above the panel.
    fn drawn(&self) -> Vec<UVec2> {
        self.changes(&Picture { size: self.size, pixels: vec![BACKGROUND; self.pixels.len()] })
    }
}

/// The top left and bottom right corners of the box round some pixels.
fn bounds(places: &[UVec2]) -> [Vec2; 2] {
    let corner = |pick| places.iter().copied().reduce(pick).expect("something is drawn");
    [corner(UVec2::min as fn(_, _) -> _), corner(UVec2::max) + 1].map(|corner| corner.as_vec2())
}

fn middle(places: &[UVec2]) -> Vec2 {
    let [min, max] = bounds(places);
    min.midpoint(max)
}
