//! The map and the radar, which share one round display. The way that the player faces is up.

use crate::rules::tuning::RADAR_RANGE;
use crate::rules::{Campaign, Contact, ItemKind};
use glam::{Vec2, Vec4, vec2};
use level::terrain::smoothstep;
use render::FrameParams;
use sim::{TICK, TICKS_PER_SECOND};
use std::f32::consts::TAU;
use ui::palette::{AMBER, BLACK, BLUE, GREEN, HOSTILE, TEXT, WHITE};
use ui::{Canvas, Mark, Minimap, Rect, Size};

/// The radii of the glass and of the middle of the ring round it, in units.
const GLASS_RADIUS: f32 = 31.0;
const RING_RADIUS: f32 = 33.5;
/// From a mark's middle to its edge. Any smaller, and its shape is lost.
const MIN_MARK_PIXELS: f32 = 4.2;
const SWEEP_SECONDS: u32 = 3;
const WALL: Vec4 = Vec4::new(0.62, 0.8, 0.74, 1.0);

pub fn draw(canvas: &mut Canvas, game: &Campaign, params: &FrameParams) {
    let player = game.player();
    if !player.has_map && !player.has_radar {
        return;
    }
    let position = player.body.position_at(params.fraction);
    let range = if player.has_map { player.map_range() } else { RADAR_RANGE };
    let map = Minimap::dial(canvas, position, params.yaw, GLASS_RADIUS, range);
    if player.has_radar {
        let ticks = game.ticks() % (SWEEP_SECONDS * TICKS_PER_SECOND);
        sweep(canvas, &map, (ticks as f32 + params.fraction) * TICK / SWEEP_SECONDS as f32 * TAU);
    }
    if player.has_map {
        map.walls(canvas, game.world(), Rect::square(Vec2::ZERO, 0.25), WALL);
    }
    // Marks shrink as the map zooms out, so that they do not hide it.
    let size = canvas.at_least(if range > RADAR_RANGE { 3.0 } else { 3.6 }, MIN_MARK_PIXELS);
    for contact in game.radar_contacts() {
        draw_contact(canvas, &map, contact, size);
        map.storey(canvas, contact.position(), size, TEXT);
    }
    for goal in game.goals().map(|goal| goal.position) {
        map.mark(canvas, Mark::Commander, goal, size, AMBER);
        map.storey(canvas, goal, size, AMBER);
    }
    map.mark(canvas, Mark::Player, position, 4.0, WHITE);
    // At the foot of the ring it moves inward, clear of the range.
    let north = map.direction(0.0);
    let inward = canvas.leading(Size::Body) * smoothstep(0.75, 0.87, north.y);
    canvas.text(Size::Body.centred(AMBER), map.origin + north * (RING_RADIUS - inward), 'N');
    range_label(canvas, map.origin + vec2(0.0, RING_RADIUS + 1.0), range as u32);
    for toward in game.bearings().map(|bearing| map.direction(bearing)) {
        canvas.mark(Mark::Pointer, map.origin + toward * RING_RADIUS, toward * 4.0, HOSTILE);
    }
}

fn range_label(canvas: &mut Canvas, at: Vec2, range: u32) {
    let label = format_args!("{range} m");
    let half =
        vec2(canvas.text_width(Size::Caption, label), canvas.text_height(Size::Caption)) / 2.0;
    canvas.fill(Rect::around(at, half).grown(1.3), BLACK.with_w(0.85));
    canvas.text(Size::Caption.centred(TEXT), at, label);
}

/// Each kind has a shape of its own.
fn draw_contact(canvas: &mut Canvas, map: &Minimap, contact: Contact, size: f32) {
    let (mark, colour, scale) = match contact {
        Contact::Enemy(enemy) if enemy.kind.is_boss() => (Mark::Commander, HOSTILE, 1.4),
        Contact::Enemy(enemy) => {
            let pose = (contact.position(), enemy.turret_yaw);
            return map.arrow(canvas, Mark::Tank, pose, size, HOSTILE);
        }
        Contact::Item(item) => match item.kind {
            ItemKind::FirstAid(_) => (Mark::FirstAid, GREEN, 0.85),
            ItemKind::Ammo(_) | ItemKind::Mine | ItemKind::Dynamite => {
                (Mark::Ammunition, AMBER, 0.85)
            }
            _ => (Mark::Gear, BLUE, 0.85),
        },
    };
    map.mark(canvas, mark, contact.position(), scale * size, colour);
}

/// The radar's beam and its afterglow, as long as the radar reaches.
fn sweep(canvas: &mut Canvas, map: &Minimap, angle: f32) {
    const SLICES: u8 = 4;
    const SLICE_ANGLE: f32 = 0.22;
    let reach = (RADAR_RANGE * map.scale).min(GLASS_RADIUS);
    let spoke = |slice: u8| {
        let tip = map.origin + Vec2::from_angle(angle - f32::from(slice) * SLICE_ANGLE) * reach;
        (tip, GREEN.with_w(0.3 * f32::from(SLICES - slice) / f32::from(SLICES)))
    };
    for (lead, trail) in (0..SLICES).map(|slice| (spoke(slice), spoke(slice + 1))) {
        let hub = (map.origin, lead.1.midpoint(trail.1));
        canvas.shade([hub, lead, trail, hub]);
    }
    canvas.line(map.origin, spoke(0).0, 0.4, GREEN.with_w(0.7));
}
