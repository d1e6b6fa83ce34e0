//! The pieces: cubes of dark glass with their text on each side.

use super::cube_labels::CubeLabels;
use super::light_effects::floor_highlight;
use crate::art::{Badge, SchoolArt};
use crate::rules::{Deadline, Event, Kind, Piece, Target};
use content::SpriteId;
use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};
use raster::{Billboard, Blend, Material, Mesh, Vertex};
use render::mesh::quads;
use render::{Decal, RenderContext, sphere_bounds, upright};
use sim::{Simulation, angle};
use std::f32::consts::FRAC_PI_2;

const UNKNOWN: Vec3 = vec3(0.4, 0.82, 1.15);
const RIGHT: Vec3 = vec3(0.35, 1.45, 0.45);
const WRONG: Vec3 = vec3(1.5, 0.3, 0.22);
const BIGGER: Vec3 = vec3(1.05, 0.5, 1.4);
const FASTER: Vec3 = vec3(1.35, 1.0, 0.25);
/// How long a collected piece takes to vanish, and a revealed one to lose its colour.
const COLLECT_SECONDS: f32 = 0.4;
const REVEAL_FADE_SECONDS: f32 = 0.4;
/// Text on a cube that is under this many pixels high cannot be read, and is not drawn.
const LEGIBLE_PIXELS: f32 = 9.0;
/// In sides of the cube, from its middle: just clear of its face.
const TEXT_OFFSET: f32 = 0.503;

pub struct Cubes {
    cube: Mesh,
    glass: Material,
    badge: Material,
    labels: CubeLabels,
    /// The pieces that were taken, each with when.
    collected: Vec<(usize, f32)>,
}

/// The colour of its sparks, and of its glass once it is known.
pub fn revealed_color(piece: &Piece) -> Vec3 {
    match piece.kind {
        Kind::Right(_) => RIGHT,
        Kind::Wrong(_) => WRONG,
        Kind::Bigger => BIGGER,
        Kind::Faster => FASTER,
    }
}

fn badge_uv(piece: &Piece) -> [Vec2; 2] {
    let badge = match piece.kind {
        Kind::Right(_) => Badge::Right,
        Kind::Wrong(_) => Badge::Wrong,
        Kind::Bigger => Badge::Bigger,
        Kind::Faster => Badge::Faster,
    };
    [0.0, 1.0].map(|corner| vec2((badge as u32 as f32 + corner) / Badge::COUNT as f32, corner))
}

/// A square of side 1 that faces +Z, counter-clockwise from its top left.
fn square(uv: [Vec2; 2], place: impl Fn(Vec2) -> Vec3) -> [Vertex; 4] {
    [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| {
        Vertex::new(place(vec2(corner.x - 0.5, 0.5 - corner.y)), uv[0] + (uv[1] - uv[0]) * corner)
    })
}

impl Cubes {
    pub fn new(art: &SchoolArt, labels: CubeLabels) -> Self {
        let sides =
            (0..4).map(|n| (Quat::from_rotation_y(n as f32 * FRAC_PI_2), [1.0, 0.82][n % 2]));
        let ends = [(-FRAC_PI_2, 1.15), (FRAC_PI_2, 0.55)]
            .map(|(tip, shade)| (Quat::from_rotation_x(tip), shade));
        let faces = sides.chain(ends).flat_map(|(turn, shade)| {
            let corners = square([Vec2::ZERO, Vec2::ONE], |at| turn * at.extend(0.5));
            corners.map(|corner| corner.with_color(Vec3::splat(shade).extend(1.0)))
        });
        Self {
            cube: quads(&faces.collect::<Vec<_>>()),
            glass: Material::textured(&art.cube),
            badge: Material::textured(&art.badges).with_blend(Blend::Alpha),
            collected: Vec::with_capacity(labels.meshes.len()),
            labels,
        }
    }

    pub fn tick(&mut self, game: &Deadline) {
        self.collected.retain(|&(_, when)| game.seconds() - when < COLLECT_SECONDS);
        for event in game.events() {
            match *event {
                Event::Took { piece, .. } => self.collected.push((piece, game.seconds())),
                Event::RoundBegan => {
                    self.collected.clear();
                    self.labels.begin_round(game);
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, game: &Deadline, pixels_a_radian: f32, context: &mut RenderContext) {
        let time = context.time;
        let draw_cube = |context: &mut RenderContext, index: usize, centre, side, color: Vec3| {
            let (piece, scale) = (&game.pieces()[index], Mat4::from_scale(Vec3::splat(side)));
            let transform = upright(centre, piece.yaw(time.seconds)) * scale;
            context.view.mesh(&self.cube, &self.glass, transform).tint(color.extend(1.0));
            let legible = side * pixels_a_radian > LEGIBLE_PIXELS * context.distance_to(centre);
            let text = self.labels.meshes[index].as_ref();
            if legible || text.is_none() {
                self.draw_labels(context, piece, text, centre, side);
            }
        };
        for (index, piece) in game.pieces().iter().enumerate().filter(|(_, piece)| !piece.taken) {
            // The bounds hold the cube, its badge and its light on the floor.
            if !context.visibility.may_see(sphere_bounds(piece.spot.with_y(1.4), 1.9)) {
                continue;
            }
            let centre = piece.centre(time.seconds);
            let revealed = if piece.is_special() {
                1.0
            } else {
                (piece.revealed / REVEAL_FADE_SECONDS).min(1.0)
            };
            let chosen =
                game.pointed().target == Target::Piece(index) && game.student().reaches(piece);
            let color = UNKNOWN.lerp(revealed_color(piece), revealed);
            let shown = if chosen { color * 1.3 + 0.45 } else { color };
            draw_cube(context, index, centre, piece.side(), shown);

            if context.options.glows {
                let glow = (color * 0.3).extend(1.0);
                context.decal(&Decal::light(SpriteId::Glow, piece.spot, 3.0, glow));
            }
            floor_highlight(context, centre, piece.side(), color * 0.22);
            if revealed > 0.0 && !piece.is_special() {
                let mut badge =
                    Billboard::new(centre + Vec3::Y * 1.05, Vec2::splat(0.75 * revealed));
                badge.uv = badge_uv(piece);
                context.view.billboard(&self.badge, badge);
            }
        }
        for &(index, when) in &self.collected {
            let piece = &game.pieces()[index];
            let progress = ((time.seconds - when) / COLLECT_SECONDS).clamp(0.0, 1.0);
            let home = piece.centre(when);
            let backpack = game.student().body.position_at(time.fraction)
                + Vec3::Y * (1.1 * game.student().size);
            let goal =
                if matches!(piece.kind, Kind::Wrong(_)) { home.with_y(0.0) } else { backpack };
            let (centre, side) =
                (home.lerp(goal, progress * progress), piece.side() * (1.0 - progress));
            draw_cube(context, index, centre, side, revealed_color(piece) * 1.3);
        }
    }

    /// Puts its text, or else its badge, on each side that faces the camera.
    fn draw_labels(
        &self,
        context: &mut RenderContext,
        piece: &Piece,
        text: Option<&Mesh>,
        centre: Vec3,
        side: f32,
    ) {
        let (yaw, scale) = (piece.yaw(context.time.seconds), Mat4::from_scale(Vec3::splat(side)));
        let toward_eye = context.camera_position - centre;
        for turn in (0..4).map(|n| yaw + n as f32 * FRAC_PI_2) {
            let outward = -angle::heading(turn);
            if outward.dot(toward_eye) < side * TEXT_OFFSET {
                continue;
            }
            let face = upright(centre + outward * (side * TEXT_OFFSET), turn) * scale;
            if let Some(text) = text {
                context.view.mesh(text, &self.labels.material, face);
            } else {
                let place = |at: Vec2| face.transform_point3((at * 0.75).extend(0.0));
                context.view.quad(&self.badge, square(badge_uv(piece), place));
            }
        }
    }
}
