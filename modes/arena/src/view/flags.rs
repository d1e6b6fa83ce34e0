//! Draws the flags, and the bases that they belong on.

use super::decals;
use super::props::Props;
use crate::rules::tuning::FLAG_RADIUS;
use crate::rules::{Arena, Flag};
use content::SpriteId;
use glam::{Vec2, Vec3, Vec4};
use level::terrain::{Terrain, smoothstep};
use raster::Material;
use render::mesh::colored;
use render::{Decal, RenderContext, SEAT_COLOURS};
use sim::angle;

/// In metres: a pole on the ground and on a tank, and its width. The cloth is sized by the pole.
const POLE_HEIGHTS: [f32; 2] = [8.0, 5.0];
const POLE_WIDTH: f32 = 0.2;
const CLOTH: Vec2 = Vec2::new(0.55, 0.34);
const CLOTH_STRIPS: u8 = 6;
const STEEL: Vec4 = Vec4::new(0.75, 0.76, 0.8, 1.0);
const BEACON_HEIGHT: f32 = 70.0;

pub fn draw(game: &Arena, props: &Props, context: &mut RenderContext<Terrain>) {
    for (side, flag) in game.flags() {
        let color = SEAT_COLOURS[side.team().colour];
        let strength = if flag == Flag::Home { 0.9 } else { 0.4 };
        let ring = color.extend(strength);
        let pad = Decal::light(SpriteId::ShockRing, game.base(side), 2.4 * FLAG_RADIUS, ring);
        decals::lay(context, game.field(), &pad);

        let carrier = if let Flag::Carried(seat) = flag { game.tank(seat) } else { None };
        let (foot, height) = carrier.map_or((game.flag_position(side), POLE_HEIGHTS[0]), |tank| {
            let behind = -angle::heading(tank.craft.yaw_at(context.time.fraction));
            let deck = tank.craft.position_at(context.time.fraction) + Vec3::Y;
            (deck + behind * 1.5 + angle::right_of(behind) * 1.3, POLE_HEIGHTS[1])
        });
        let distance = context.distance_to(foot);
        let across = Vec3::Y.cross(foot - context.camera_position).normalize_or(Vec3::X);
        // It flies away from the middle of a carrier's view.
        let downwind = if carrier.is_some() { across } else { -across };
        draw_standard(context, foot, height, downwind, color);
        let beacon = color.extend(0.8 * smoothstep(20.0, 50.0, distance));
        let ends = [height, BEACON_HEIGHT].map(|rise| foot + Vec3::Y * rise);
        props.draw_beam(
            context,
            ends,
            across * (1.0 + distance / 120.0),
            [beacon, beacon.with_w(0.0)],
        );
    }
}

/// A pole and its cloth, which always face the camera.
fn draw_standard(
    context: &mut RenderContext<Terrain>,
    foot: Vec3,
    height: f32,
    downwind: Vec3,
    color: Vec3,
) {
    let mut material = Material::default();
    material.two_sided = true;
    let (top, width, cloth) = (foot + Vec3::Y * height, downwind * POLE_WIDTH, CLOTH * height);
    let pole = [(foot - width, 0.4), (foot, 1.0), (top, 1.0), (top - width, 0.4)];
    context.view.quad(&material, pole.map(|(at, shade)| colored(at, (STEEL * shade).with_w(1.0))));
    let seconds = context.time.seconds;
    let seam = |strip: u8| {
        let along = f32::from(strip) / f32::from(CLOTH_STRIPS);
        let (wave, slope) = libm::sincosf(7.0 * along - 6.0 * seconds);
        let upper =
            top + downwind * (along * cloth.x) + Vec3::Y * ((wave - 1.0) * along * 0.1 * cloth.y);
        let shade = (color * (0.8 + 0.2 * slope)).extend(1.0);
        [upper, upper - Vec3::Y * cloth.y].map(|at| colored(at, shade))
    };
    for strip in 0..CLOTH_STRIPS {
        let ([a, b], [d, c]) = (seam(strip), seam(strip + 1));
        context.view.quad(&material, [a, b, c, d]);
    }
}
