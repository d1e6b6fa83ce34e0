//! Writes one of the campaign's mazes as a map, for a mapper to start from.

use crate::rules::{Actor, Campaign, EnemyKind};
use crate::view::theme;
use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};
use level::maze::{CELL_SIZE, Cell, Maze, PILLAR_WIDTH, Side, WALL_HEIGHT, Yard};
use map::editor::{MapWriter, Texturing};
use render::atmosphere::Atmosphere;
use sim::{Bounds, Difficulty, angle};

/// In metres, and on an editor's grid: half a wall's thickness, the ends of a wall that stay when
/// it is breached, and the height of the sky.
const HALF_WALL: f32 = 0.375;
const STUB: f32 = 1.75;
const SKY: f32 = 16.0;
const LAMP_HEIGHT: f32 = 2.75;
/// The player's origin is this far above their feet, in metres.
const WAIST: f32 = 0.75;

pub fn maze(seed: u64, difficulty: Difficulty, level: u8) -> Result<Vec<u8>> {
    let game = Campaign::new(seed, difficulty, level);
    let (maze, theme) = (game.maze().expect("the campaign is in mazes"), theme(&game));
    let (atmosphere, mut map) = (Atmosphere::of(theme), MapWriter::default());
    let sunward = map::units::yaw_to_map(angle::yaw_of(-atmosphere.toward_sun)).round();
    map.entity("worldspawn")
        .key("message", format_args!("Maze {level} of seed {seed}"))
        .key("_theme", theme.name());
    map.key("_sunlight", 130)
        .color("_sunlight_color", atmosphere.sun)
        .key("_sunlight_mangle", format_args!("{sunward} -35 0"));
    map.key("_sunlight2", 190).color("_sunlight2_color", atmosphere.ambient);
    build(&mut map, maze, theme.name());

    for cell in maze.cells().filter(|cell| (cell.x + cell.z) % 2 == 0) {
        let side = Side::ALL.into_iter().find(|&side| !maze.is_passable(cell, side));
        let place = cell.centre() + side.map_or(Vec3::ZERO, |side| side.outward() * 2.5);
        map.point("light", place.with_y(LAMP_HEIGHT))
            .key("light", 200)
            .color("_color", atmosphere.lamp)
            .key("_glow", 1);
    }
    map.point("info_player_start", game.player().body.position + Vec3::Y * WAIST)
        .facing(game.player().yaw);
    for item in game.items() {
        map.point(Actor::Item(item.kind).class_name(), item.position);
    }
    for enemy in game.enemies() {
        map.point(Actor::Enemy(enemy.kind).class_name(), enemy.body.position)
            .facing(enemy.yaw)
            .key("target", "tanks")
            .key("spawnflags", map::classes::ROAMS);
    }
    let yard = maze.yards()[0].centre();
    map.point("info_objective", yard + Vec3::Y)
        .key("targetname", "tanks")
        .key("message", "Destroy every tank");
    if game.enemies_left() as usize > game.enemies().len() {
        map.key("target", "commander");
        map.point(Actor::Enemy(EnemyKind::Commander).class_name(), yard)
            .key("targetname", "commander")
            .key("target", "boss");
        map.point("info_objective", yard + Vec3::Y * 2.0)
            .key("targetname", "boss")
            .key("message", "Destroy the commander");
    }
    map.finish()
}

/// Adds the ground, the sky and the walls to the world, and then pillars and what dynamite opens.
fn build(map: &mut MapWriter, maze: &Maze, theme: &str) {
    let [ground, yard, wall, cracked, pillar, cap] =
        ["ground", "yard", "wall1", "wall2", "pillar", "cap"].map(|it| format!("{theme}/{it}"));
    let inside =
        Bounds { min: Vec3::ZERO, max: maze.extent().with_y(SKY) }.grown(Vec3::new(1.0, 0.0, 1.0));
    let shell = inside.grown(Vec3::ONE);
    for Yard { first, last } in maze.yards() {
        let floor = Bounds {
            min: first.corner().with_y(-0.5),
            max: Cell::new(last.x + 1, last.z + 1).corner(),
        };
        map.cuboid(floor, Texturing::all(&yard));
    }
    for axis in 0..3 {
        let (mut before, mut after) = (shell, shell);
        (before.max[axis], after.min[axis]) = (inside.min[axis], inside.max[axis]);
        map.cuboid(before, Texturing::all(if axis == 1 { &ground } else { "common/sky" }))
            .cuboid(after, Texturing::all("common/sky"));
    }

    let corners =
        Yard { first: Cell::new(0, 0), last: Cell::new(maze.width(), maze.depth()) }.cells();
    let (plain, mut gaps) = (Texturing { sides: &wall, ends: &cap, is_fitted: false }, Vec::new());
    for (corner, side) in corners.clone().flat_map(|it| [(it, Side::North), (it, Side::West)]) {
        let along = if side == Side::North { Vec3::X } else { Vec3::Z };
        let span = |from: f32, to: f32| {
            let [min, max] = [from, to].map(|metres| corner.corner() + along * metres);
            Bounds { min, max: max.with_y(WALL_HEIGHT) }.grown(along.zyx() * HALF_WALL)
        };
        if maze.inner_wall(corner, side).is_some() {
            map.cuboid(span(0.0, STUB), plain).cuboid(span(CELL_SIZE - STUB, CELL_SIZE), plain);
            gaps.push(span(STUB, CELL_SIZE - STUB));
        } else if !maze.is_passable(corner, side) {
            map.cuboid(span(0.0, CELL_SIZE), plain);
        }
    }
    map.entity("func_detail");
    for foot in corners.filter(|it| maze.has_pillar(it.x, it.z)).map(Cell::corner) {
        let half = Vec3::new(PILLAR_WIDTH, 0.0, PILLAR_WIDTH) / 2.0 + Vec3::new(0.025, 0.0, 0.025);
        let bounds = Bounds { min: foot, max: foot.with_y(WALL_HEIGHT + 0.25) }.grown(half);
        map.cuboid(bounds, Texturing { sides: &pillar, ends: &cap, is_fitted: true });
    }
    for gap in gaps {
        map.entity("func_breakable").cuboid(gap, Texturing { sides: &cracked, ..plain });
    }
}
