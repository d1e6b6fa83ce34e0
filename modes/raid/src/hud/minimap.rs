//! What the walker has seen or heard of the base, with north at the top, in the bottom right corner.
//! The installations and the pad are on it from the start.

use super::style::{CYAN, alert_colour, plate};
use crate::rules::tuning::CONTACT_SECONDS;
use crate::rules::{Base, EnemyKind, Event, Raid, SupplyKind};
use glam::{Vec2, Vec3, Vec4};
use level::maze::{Cell, Side, Storey};
use render::FrameParams;
use sim::{Simulation, TICK, angle};
use std::f32::consts::TAU;
use ui::palette::{AMBER, BLACK, GREEN, HOSTILE, MUTED, WHITE};
use ui::{Canvas, MARGIN, Mark, Minimap, Rect};

/// In units.
const SIDE: f32 = 70.0;
const BORDER: f32 = 4.0;
/// In metres. The sight of enemies that are farther away would only be clutter.
const CONES_WITHIN: f32 = 36.0;
/// How long the ring of a noise shows, and how many sides it has.
const NOISE_SECONDS: f32 = 0.7;
const RING_SIDES: u8 = 16;

/// The latest noise, or the loudest of the last moment.
#[derive(Default)]
pub struct NoiseRing {
    position: Vec3,
    reach: f32,
    seconds_left: f32,
}

impl NoiseRing {
    pub fn tick(&mut self, game: &Raid) {
        self.seconds_left -= TICK;
        for event in game.events() {
            if let Event::Noise { position, reach } = *event
                && (reach >= self.reach || self.seconds_left < NOISE_SECONDS / 2.0)
            {
                *self = Self { position, reach, seconds_left: NOISE_SECONDS };
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, map: &Minimap) {
        let colour = AMBER.with_w(self.seconds_left / NOISE_SECONDS);
        for side in (0..RING_SIDES).filter(|_| self.seconds_left > 0.0) {
            let [from, to] = [side, side + 1].map(|corner| {
                let yaw = f32::from(corner) * TAU / f32::from(RING_SIDES);
                map.clamped(self.position + angle::heading(yaw) * self.reach)
            });
            if from != to {
                canvas.line(from, to, 0.7, colour);
            }
        }
    }
}

pub fn outline(picture: Vec2) -> Rect {
    Rect { min: picture - MARGIN - SIDE, max: picture - MARGIN }
}

pub fn draw(canvas: &mut Canvas, base: &Base, noise: &NoiseRing, params: &FrameParams) {
    let frame = outline(canvas.size);
    plate(canvas, frame, CYAN);
    let scale = (SIDE - 2.0 * BORDER) / base.maze.extent().max_element();
    let map = Minimap::north_up(frame.grown(-BORDER), Vec3::ZERO, scale);
    floors(canvas, &map, base);
    sight_cones(canvas, &map, base);
    walls(canvas, &map, base);
    noise.draw(canvas, &map);
    places(canvas, &map, base);
    for enemy in &base.enemies {
        let Some(contact) = enemy.contact else { continue };
        let (mark, size) = match enemy.kind {
            EnemyKind::Patroller => (Mark::Tank, 3.0),
            EnemyKind::Wanderer => (Mark::Gear, 2.8),
            EnemyKind::Seeker => (Mark::Commander, 3.4),
            EnemyKind::Overseer => (Mark::Commander, 6.0),
        };
        let opacity =
            if contact.is_current() { 1.0 } else { 0.6 * (1.0 - contact.age / CONTACT_SECONDS) };
        let colour = alert_colour(contact.ai_state).with_w(opacity);
        map.arrow(canvas, mark, (contact.position, contact.yaw), size, colour);
    }
    let pose = (base.walker.body.position_at(params.fraction), params.yaw);
    map.arrow(canvas, Mark::Player, pose, 4.6, WHITE);
}

/// Calls `found` with each run of equal values among `0..count`, and its ends.
fn for_each_run(count: i32, value: impl Fn(i32) -> Vec4, mut found: impl FnMut(Vec4, [i32; 2])) {
    let (mut first, mut colour) = (0, Vec4::ZERO);
    for index in 0..=count {
        let next = if index < count { value(index) } else { Vec4::ZERO };
        if next != colour {
            if colour != Vec4::ZERO {
                found(colour, [first, index]);
            }
            (first, colour) = (index, next);
        }
    }
}

/// Halls are paler than open rooms, and their galleries paler still.
fn floors(canvas: &mut Canvas, map: &Minimap, base: &Base) {
    let maze = &base.maze;
    let colour = |cell| match maze.storey(cell) {
        _ if !base.has_seen(cell) => Vec4::ZERO,
        Storey::Ground if maze.hall_at(cell).is_none() => CYAN.with_w(0.1),
        Storey::Ground => CYAN.with_w(0.22),
        Storey::Ramp(_) => CYAN.with_w(0.32),
        Storey::Gallery => CYAN.with_w(0.42),
    };
    for z in 0..maze.depth() {
        for_each_run(
            maze.width(),
            |x| colour(Cell::new(x, z)),
            |colour, [first, last]| {
                let [min, max] = [Cell::new(first, z), Cell::new(last, z + 1)]
                    .map(|it| map.project(it.corner()));
                canvas.fill(Rect { min, max }, colour);
            },
        );
    }
}

fn walls(canvas: &mut Canvas, map: &Minimap, base: &Base) {
    let maze = &base.maze;
    let thickness = Vec2::splat(canvas.hairline().max(0.6)).max(1.0 / canvas.sheets.scale);
    let colour = |cell: Cell, side| {
        if !(base.has_seen(cell) || base.has_seen(cell.neighbour(side))) {
            Vec4::ZERO
        } else if !maze.is_passable(cell, side) {
            CYAN.with_w(0.7)
        } else if maze.gate(cell, side).is_some_and(|gate| base.world.is_in_place(gate)) {
            HOSTILE
        } else {
            Vec4::ZERO
        }
    };
    for (side, lines, length) in
        [(Side::North, maze.depth(), maze.width()), (Side::West, maze.width(), maze.depth())]
    {
        for line in 0..=lines {
            let cell = |along| match side {
                Side::North => Cell::new(along, line),
                _ => Cell::new(line, along),
            };
            for_each_run(
                length,
                |along| colour(cell(along), side),
                |colour, ends| {
                    let [min, max] = ends.map(|along| map.project(cell(along).corner()));
                    canvas.fill(Rect { min, max: max + thickness }, colour);
                },
            );
        }
    }
}

fn sight_cones(canvas: &mut Canvas, map: &Minimap, base: &Base) {
    for enemy in &base.enemies {
        let (eye, colour) = (enemy.body.position, alert_colour(enemy.ai_state()));
        if enemy.contact.is_some_and(|contact| contact.is_current())
            && eye.distance(base.walker.body.position) < CONES_WITHIN
        {
            let edge = enemy.vision_cone::<5>(&base.world, eye, enemy.yaw, f32::INFINITY);
            for half in [[0, 1, 2], [2, 3, 4]].map(|rays| rays.map(|ray| edge[ray])) {
                map.cone(canvas, eye, half, [colour.with_w(0.5), colour.with_w(0.1)]);
            }
        }
    }
}

/// The pad is a hollow square, an installation a full one, and an alarm a triangle.
fn places(canvas: &mut Canvas, map: &Minimap, base: &Base) {
    let mut square = |at: Vec3, [outer, inner]: [Vec4; 2]| {
        canvas.fill(Rect::square(map.project(at), 2.4), outer);
        canvas.fill(Rect::square(map.project(at), 1.5), inner);
    };
    square(base.pad(), [if base.is_pad_open() { GREEN } else { MUTED }, BLACK]);
    for installation in base.working_devices().filter(|it| it.is_installation()) {
        square(installation.position, [WHITE, AMBER]);
    }
    for alarm in base.working_devices().filter(|it| !it.is_installation()) {
        let is_sounding = base.alarm.is_some_and(|it| it.post == alarm.position);
        if is_sounding || base.has_seen(Cell::at(alarm.position)) {
            let size = if is_sounding { 5.0 } else { 2.8 };
            map.mark(canvas, Mark::Pointer, alarm.position, size, HOSTILE);
        }
    }
    for supply in base.supplies.iter().filter(|it| base.has_seen(Cell::at(it.position))) {
        let (mark, colour) = match supply.kind {
            SupplyKind::Repair => (Mark::FirstAid, GREEN),
            SupplyKind::Rockets => (Mark::Ammunition, AMBER),
        };
        map.mark(canvas, mark, supply.position, 2.8, colour);
    }
}
