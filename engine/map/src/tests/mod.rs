//! Maps are written here as a mapper's editor would write them, and compiled from their files.

mod cache;
mod geometry;
mod light;
mod mechanisms;
mod mistakes;

use crate::classes::Game;
use crate::units::point_to_game;
use crate::{Loaded, Loader, Origin};
use content::{Assets, Quality};
use glam::Vec3;
use sim::{Cylinder, World};
use tempfile::TempDir;

const PLAYER: Cylinder = Cylinder { radius: 0.4, height: 1.7 };
const GAME: Game = Game { actors: Vec::new, sizes: &[PLAYER] };
const WALL: &str = "factory/wall1";
const START: &str = "{\n\"classname\" \"info_player_start\"\n\"origin\" \"64 64 24\"\n}\n";

/// The lowest corner and the highest, in units.
type Corners = [i32; 6];

/// A point in units, as the game has it.
fn at(x: i32, y: i32, z: i32) -> Vec3 {
    point_to_game([x, y, z].map(f64::from)).as_vec3()
}

/// `alignment` gives what follows the texture, for a face across an axis.
fn brush_with(corners: Corners, texture: &str, alignment: impl Fn(usize) -> String) -> String {
    let face = |side: usize| {
        let (axis, corner) = (side % 3, &corners[side / 3 * 3..][..3]);
        let step = |along: usize| {
            let [x, y, z] = [0, 1, 2].map(|it| corner[it] + i32::from(it == along));
            format!("( {x} {y} {z} )")
        };
        let mut ends = [(axis + 1) % 3, (axis + 2) % 3];
        ends.rotate_left(side / 3);
        format!("{} {} {} {texture} {}\n", step(3), step(ends[0]), step(ends[1]), alignment(axis))
    };
    format!("{{\n{}}}\n", String::from_iter((0..6).map(face)))
}

fn brush(corners: Corners, texture: &str) -> String {
    brush_with(corners, texture, |_| "0 0 0 1 1".into())
}

/// The six walls round some air: west, south, floor, east, north and ceiling.
fn shell(air: Corners) -> [Corners; 6] {
    std::array::from_fn(|side| {
        let mut wall = std::array::from_fn(|it| air[it] + if it < 3 { -16 } else { 16 });
        wall[(side + 3) % 6] = air[side];
        wall
    })
}

fn walls(all: impl IntoIterator<Item = Corners>) -> String {
    all.into_iter().map(|corners| brush(corners, WALL)).collect()
}

/// 512 by 256 units, and 128 high.
fn room() -> String {
    walls(shell([0, 0, 0, 512, 256, 128]))
}

/// The same, cut in two by a wall with a doorway.
fn two_rooms() -> String {
    room() + &walls([[248, 0, 0, 264, 96, 128], [248, 160, 0, 264, 256, 128]])
}

/// `keys` is `key=value` with commas between them.
fn entity(class: &str, keys: &str, brushes: &str) -> String {
    let pairs = keys.split(',').filter_map(|pair| pair.trim().split_once('='));
    let keys = String::from_iter(pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")));
    format!("{{\n\"classname\" \"{class}\"\n{keys}{brushes}}}\n")
}

fn world(brushes: &str) -> String {
    entity("worldspawn", "", brushes)
}

/// A map's file, and a cache beside it.
struct Saved {
    folder: TempDir,
    loader: Loader,
}

impl Saved {
    fn new(bytes: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        let loader = Loader {
            origin: Origin::File(folder.path().join("test.map")),
            game: &GAME,
            assets: Assets::new(None, Quality::Low).unwrap(),
            cache: Some(folder.path().join("cache")),
        };
        let saved = Self { folder, loader };
        saved.save(bytes);
        saved
    }

    fn save(&self, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join("test.map"), bytes).unwrap();
    }

    fn cached(&self, ending: &str) -> std::path::PathBuf {
        let files = self.folder.path().join("cache").read_dir().unwrap();
        let mut paths = files.map(|entry| entry.unwrap().path());
        paths.find(|path| path.extension().is_some_and(|it| it == ending)).unwrap()
    }
}

#[track_caller]
fn compiled(bytes: impl AsRef<[u8]>) -> Loaded {
    Saved::new(bytes).loader.open().unwrap()
}
