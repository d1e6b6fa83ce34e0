//! The map and the radar, which share one round display. The way that the player faces is up.

use super::MARGIN;
use crate::rules::tuning::RADAR_RANGE;
use crate::rules::{Campaign, Contact, ItemKind, TankKind};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, vec2};
use level::maze::{BREACH_WIDTH, CELL_SIZE, Cell, Edge, Maze, Side, WALL_THICKNESS};
use render::FrameParams;
use sim::{TICK, TICKS_PER_SECOND, angle};
use std::f32::consts::TAU;
use ui::canvas::{Canvas, Rect};
use ui::kit::{DIAL_SIDE, Mark, Size};
use ui::palette::{AMBER, BLACK, BLUE, GREEN, HOSTILE, TEXT, WHITE};

/// Of the glass and of the middle of the ring round it, in units.
const GLASS_RADIUS: f32 = 31.0;
const RING_RADIUS: f32 = 33.5;
/// In pixels from its middle to its edge: any smaller, and its shape is lost.
const SMALLEST_MARK: f32 = 4.2;
const SWEEP_SECONDS: u32 = 3;
const WALL: Vec4 = Vec4::new(0.62, 0.8, 0.74, 1.0);

/// Where the world lands on the display.
struct Projection {
    centre: Vec2,
    player: Vec3,
    /// A turn that brings the player's heading to the top.
    turn: Vec2,
    /// Metres from the middle to the rim.
    range: f32,
}

impl Projection {
    fn direction(&self, direction: Vec3) -> Vec2 {
        self.turn.rotate(direction.xz())
    }

    fn units(&self, metres: f32) -> f32 {
        metres * GLASS_RADIUS / self.range
    }

    /// From the display's middle.
    fn offset(&self, place: Vec3) -> Vec2 {
        self.direction(place - self.player) * self.units(1.0)
    }
}

pub fn draw(canvas: &mut Canvas, game: &Campaign, params: &FrameParams) {
    let player = game.player();
    if !player.has_map && !player.has_radar {
        return;
    }
    let inset = MARGIN + DIAL_SIDE / 2.0;
    let view = Projection {
        centre: vec2(canvas.size.x - inset, inset),
        player: player.body.position_at(params.fraction),
        turn: Vec2::from_angle(params.yaw),
        range: if player.has_map { player.map_range() } else { RADAR_RANGE },
    };
    canvas.sprite(&canvas.sheets.dial, 0, view.centre, WHITE);
    if player.has_radar {
        let ticks = game.ticks() % (SWEEP_SECONDS * TICKS_PER_SECOND);
        sweep(canvas, &view, (ticks as f32 + params.fraction) * TICK / SWEEP_SECONDS as f32 * TAU);
    }
    if player.has_map {
        walls(canvas, &view, game.maze());
    }
    // Marks shrink as the map zooms out, so that they do not hide it.
    let size = if view.range > RADAR_RANGE { 3.0 } else { 3.6 };
    let size = f32::max(size, SMALLEST_MARK / canvas.sheets.scale.min_element());
    for contact in game.radar_contacts() {
        let (mark, colour, up) = symbol(contact, &view);
        // What the radar reaches beyond a close zoom waits at the rim.
        let offset = view.offset(contact.position()).clamp_length_max(GLASS_RADIUS - 2.0);
        canvas.mark(mark, view.centre + offset, up * size, colour);
    }
    canvas.mark(Mark::Player, view.centre, Vec2::NEG_Y * 4.0, WHITE);
    let north = view.centre + view.direction(Vec3::NEG_Z) * RING_RADIUS;
    canvas.text(Size::Body.centred(AMBER), north, 'N');
    range_plate(canvas, &view);
    for bearing in game.bearings() {
        let toward = view.direction(angle::heading(bearing));
        canvas.mark(Mark::Pointer, view.centre + toward * RING_RADIUS, toward * 4.0, HOSTILE);
    }
}

/// A plate at the foot of the dial that tells how far it reaches.
fn range_plate(canvas: &mut Canvas, view: &Projection) {
    let (range, at) = (view.range as u32, view.centre + vec2(0.0, RING_RADIUS + 1.0));
    let label = format_args!("{range} m");
    let half =
        vec2(canvas.text_width(Size::Caption, label), canvas.text_height(Size::Caption)) / 2.0;
    canvas.fill(Rect { min: at - half, max: at + half }.grown(1.3), BLACK.with_w(0.85));
    canvas.text(Size::Caption.centred(TEXT), at, label);
}

/// A mark, its colour, and its turn and size. Each kind has a shape of its own.
fn symbol(contact: Contact, view: &Projection) -> (Mark, Vec4, Vec2) {
    const ITEM: Vec2 = vec2(0.0, -0.85);
    match contact {
        Contact::Tank(tank) if tank.kind == TankKind::Commander => {
            (Mark::Commander, HOSTILE, Vec2::NEG_Y * 1.4)
        }
        Contact::Tank(tank) => {
            (Mark::Tank, HOSTILE, view.direction(angle::heading(tank.turret_yaw)))
        }
        Contact::Item(item) => match item.kind {
            ItemKind::FirstAid(_) => (Mark::FirstAid, GREEN, ITEM),
            ItemKind::Missiles | ItemKind::Mine | ItemKind::Dynamite => {
                (Mark::Ammunition, AMBER, ITEM)
            }
            _ => (Mark::Gear, BLUE, ITEM),
        },
    }
}

/// The radar's beam and its afterglow, as long as the radar reaches.
fn sweep(canvas: &mut Canvas, view: &Projection, angle: f32) {
    const SLICES: u8 = 4;
    const SLICE_ANGLE: f32 = 0.22;
    let reach = view.units(RADAR_RANGE).min(GLASS_RADIUS);
    let spoke = |slice: u8| {
        let tip = view.centre + Vec2::from_angle(angle - f32::from(slice) * SLICE_ANGLE) * reach;
        (tip, GREEN.with_w(0.3 * f32::from(SLICES - slice) / f32::from(SLICES)))
    };
    for (lead, trail) in (0..SLICES).map(|slice| (spoke(slice), spoke(slice + 1))) {
        let hub = (view.centre, lead.1.midpoint(trail.1));
        canvas.shade([hub, lead, trail, hub]);
    }
    canvas.line(view.centre, spoke(0).0, 0.4, GREEN.with_w(0.7));
}

fn walls(canvas: &mut Canvas, view: &Projection, maze: &Maze) {
    let width = view.units(WALL_THICKNESS).max(0.5);
    let mut stroke = |from: Vec3, to: Vec3| {
        // Running on by half a wall closes the corners.
        let (from, to) = (view.offset(from), view.offset(to));
        let run_on = (to - from).normalize_or_zero() * width / 2.0;
        if let Some([from, to]) = clip(from - run_on, to + run_on, GLASS_RADIUS) {
            canvas.line(view.centre + from, view.centre + to, width, WALL);
        }
    };
    let reach = Vec3::splat(view.range);
    let (first, last) = (maze.cell_at(view.player - reach), maze.cell_at(view.player + reach));
    for z in first.z..=last.z + 1 {
        let cells = (first.x..=last.x + 1).map(|x| Cell::new(x, z));
        stretches(maze, cells, Side::North, &mut stroke);
    }
    for x in first.x..=last.x + 1 {
        let cells = (first.z..=last.z + 1).map(|z| Cell::new(x, z));
        stretches(maze, cells, Side::West, &mut stroke);
    }
}

/// Gives the ends of each unbroken stretch of wall on the north or west `side` of a line of cells,
/// up to the last cell's corner.
fn stretches(
    maze: &Maze,
    cells: impl Iterator<Item = Cell>,
    side: Side,
    found: &mut impl FnMut(Vec3, Vec3),
) {
    let along = if side == Side::North { Vec3::X } else { Vec3::Z };
    let stub = along * (CELL_SIZE - BREACH_WIDTH) / 2.0;
    let (mut start, mut cells) = (None, cells.peekable());
    while let Some(cell) = cells.next() {
        let corner = cell.corner();
        match if cells.peek().is_some() { maze.edge(cell, side) } else { Edge::Open } {
            Edge::Wall => start = start.or(Some(corner)),
            Edge::Breached { .. } => {
                found(start.unwrap_or(corner), corner + stub);
                start = Some(corner + along * CELL_SIZE - stub);
            }
            Edge::Open => start.take().into_iter().for_each(|start| found(start, corner)),
        }
    }
}

/// The part of a line that lies within `radius` of the origin.
fn clip(from: Vec2, to: Vec2, radius: f32) -> Option<[Vec2; 2]> {
    let (along, length) = (to - from).normalize_and_length();
    let nearest = -from.dot(along);
    let half_chord = (radius * radius - (from + along * nearest).length_squared()).max(0.0).sqrt();
    let (enter, leave) = ((nearest - half_chord).max(0.0), (nearest + half_chord).min(length));
    (enter < leave).then(|| [from + along * enter, from + along * leave])
}
