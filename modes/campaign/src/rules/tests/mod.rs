//! Every rule, tried through commands on a staged level.

mod arsenal;
mod checkpoints;
mod collisions;
mod commander;
mod explosives;
mod flow;
mod gear;
mod machines;
mod maps;
mod missions;
mod physics;
mod pick_ups;
mod tanks;
mod whole_games;

use super::tuning::*;
use super::*;
use content::{Assets, Quality};
use glam::Vec3;
use level::maze::{CELL_SIZE, Cell, Side};
use map::editor::{MapWriter, Texturing};
use map::{Loader, Origin};
use sim::progress::SCREEN_SECONDS;
use sim::testing::{hold, hold_until, ticks_in};
use sim::{TICK, World, angle, flat_distance};
use std::f32::consts::FRAC_PI_2;

const EAST: f32 = -FRAC_PI_2;
const WEST: f32 = FRAC_PI_2;

/// A maze drawn as text: a row of `+--+` for each grid line, and a row of `|  |` for each row of rooms.
fn drawn(rows: &[&str]) -> Maze {
    let mut maze = Maze::open(rows[0].len() as u16 / 3, rows.len() as u16 / 2);
    for cell in maze.cells() {
        let (row, column) = (2 * cell.z as usize, 3 * cell.x as usize);
        if rows[row].as_bytes()[column + 1] == b'-' {
            maze.build_wall(cell, Side::North);
        }
        if rows[row + 1].as_bytes()[column] == b'|' {
            maze.build_wall(cell, Side::West);
        }
    }
    maze
}

/// The player stands in the north-west room, facing east.
fn facing_east(maze: Maze) -> Scenario {
    let mut scenario = Scenario::empty(maze, Difficulty::Normal, 1);
    scenario.stand(room(0, 0), EAST);
    scenario
}

fn corridor(rooms: u16) -> Scenario {
    facing_east(Maze::open(rooms, 1))
}

/// A corridor with a wall between the first room and the rest.
fn walled_off(rooms: u16) -> Scenario {
    let mut scenario = corridor(rooms);
    scenario.build_wall(Cell::new(0, 0), Side::East);
    scenario
}

fn loader(origin: Origin) -> Loader {
    Loader { origin, game: &GAME, assets: Assets::new(None, Quality::Low).unwrap(), cache: None }
}

fn open(origin: Origin) -> map::Loaded {
    loader(origin).open().unwrap()
}

/// A map of open ground. The player starts at the origin facing east, with every weapon.
fn field(add: impl FnOnce(&mut MapWriter)) -> Scenario {
    let mut map = MapWriter::default();
    let ground =
        sim::Bounds { min: Vec3::new(-20.0, -1.0, -30.0), max: Vec3::new(70.0, 0.0, 30.0) };
    let post = sim::Bounds { min: ground.min, max: ground.min + Vec3::new(1.0, 40.0, 1.0) };
    map.entity("worldspawn").key(
        "arsenal",
        "weapon_machine_gun weapon_rifle weapon_sticky_charge weapon_guided_missile",
    );
    map.cuboid(ground, Texturing::all("factory/ground"))
        .cuboid(post, Texturing::all("factory/ground"));
    map.point("info_player_start", Vec3::Y).facing(EAST);
    add(&mut map);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, map.finish().unwrap()).unwrap();
    Scenario::of(&Campaign::on_map(
        open(Origin::File(file.path().into())).map,
        1,
        Difficulty::Normal,
    ))
}

/// Adds a solid box to a [`field`].
fn block(map: &mut MapWriter, min: [f32; 3], max: [f32; 3]) {
    map.entity("func_detail")
        .cuboid(sim::Bounds { min: min.into(), max: max.into() }, Texturing::all("factory/cap"));
}

/// The point of a [`field`] that is this far east of the start.
fn ahead(metres: f32) -> Vec3 {
    Vec3::X * metres
}

/// Changes to a weapon, and raises its scope if it has one.
fn take_up(game: &mut Campaign, weapon: Weapon) {
    hold(game, Command { weapon: Some(weapon), aim: true, ..idle() }, 0.6);
    assert_eq!(game.player().hands.held, weapon);
}

fn is_breached(game: &Campaign, cell: Cell, side: Side) -> bool {
    let wall = game.maze().unwrap().inner_wall(cell, side).expect("an inner wall");
    !game.world().is_in_place(wall)
}

fn room(x: i32, z: i32) -> Vec3 {
    Cell::new(x, z).centre()
}

/// The point this far along the middle of a corridor.
fn along(metres: f32) -> Vec3 {
    Vec3::new(metres, 0.0, CELL_SIZE / 2.0)
}

/// Does nothing but look east.
fn idle() -> Command {
    Command { yaw: EAST, ..Command::default() }
}

fn aim_at(game: &Campaign, point: Vec3) -> Command {
    let line = point - game.player().eye();
    Command { yaw: angle::yaw_of(line), pitch: angle::pitch_of(line), ..Command::default() }
}

fn fire_at(game: &Campaign, point: Vec3) -> Command {
    Command { fire: true, ..aim_at(game, point) }
}

/// Fires one missile, and waits for the next explosion.
#[track_caller]
fn shoot(game: &mut Campaign, point: Vec3) -> Vec<Event> {
    let command = fire_at(game, point);
    game.tick(&command);
    let exploded = |game: &Campaign| count(game.events(), is_explosion) > 0;
    if exploded(game) {
        return game.events().to_vec();
    }
    hold_until(game, Command { fire: false, ..command }, 3.0, exploded)
}

fn count(events: &[Event], wanted: impl Fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| wanted(event)).count()
}

fn is_explosion(event: &Event) -> bool {
    matches!(event, Event::Explosion { .. })
}

fn is_mine_explosion(event: &Event) -> bool {
    matches!(event, Event::Explosion { kind: ExplosionKind::Mine, .. })
}

fn is_tank_shot(event: &Event) -> bool {
    matches!(event, Event::Fired { shooter, .. } if *shooter != Player::ID)
}

fn shielded(mut scenario: Scenario) -> Scenario {
    scenario.player().shield = f32::MAX;
    scenario
}

/// Every number is finite, and everyone is in the maze and out of its walls and one another.
#[track_caller]
fn assert_valid(game: &Campaign) {
    let (world, player) = (game.world(), game.player());
    let mines = game.mines().iter().map(|mine| mine.body);
    let bundles = game.dynamite().iter().map(|bundle| bundle.body);
    let tanks = game.enemies().iter().map(|tank| tank.body);
    for body in tanks.chain(mines).chain(bundles).chain([player.body]) {
        let at = body.position;
        assert!(at.is_finite() && body.velocity.is_finite(), "{body:?}");
        assert_eq!(
            at,
            at.clamp(Vec3::Y * -0.005, game.maze().unwrap().extent().with_y(DROP_HEIGHT)),
            "outside"
        );
        assert!(world.fits(sim::Cylinder { radius: 0.1, height: 0.1 }, at), "in a wall: {body:?}");
    }
    for (i, tank) in game.enemies().iter().enumerate() {
        for other in &game.enemies()[..i] {
            let depth = tank.hull().overlap(&other.hull(), 0.0).map_or(0.0, |(_, depth)| depth);
            assert!(depth < 0.2, "tanks overlap by {depth} m at {}", tank.body.position);
        }
    }
    assert!(game.rockets().iter().all(|r| r.position.is_finite() && r.direction.is_normalized()));
    assert!(game.enemies().iter().all(|t| (t.yaw + t.turret_yaw + t.pitch + t.health).is_finite()));
    assert!((player.yaw + player.pitch).is_finite() && (0.0..=MAX_HEALTH).contains(&player.health));
    assert!(player.ammo[Weapon::Launcher] <= MAX_MISSILES);
    assert!(player.mines <= MAX_MINES && player.dynamite <= MAX_DYNAMITE);
}
