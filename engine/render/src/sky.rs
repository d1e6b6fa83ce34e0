//! The sky over an open level: drifting clouds, haze at the horizon, and a skyline in front of it.

use crate::atmosphere::Atmosphere;
use crate::context::RenderContext;
use crate::environment::Environment;
use crate::mesh::tinted;
use content::{Bounds, LevelArt};
use glam::{Vec2, Vec3, Vec4};
use level::maze::WALL_HEIGHT;
use raster::{Blend, Material, Vertex};
use sim::angle;
use std::f32::consts::TAU;

/// In metres: beyond all else.
pub(crate) const RADIUS: f32 = 900.0;
const SEGMENTS: usize = 16;
/// The sine of the elevation of each ring of the dome.
const RINGS: [f32; 6] = [0.0, 0.1, 0.25, 0.45, 0.75, 1.0];
/// The clouds are a layer that curves down to meet the horizon. More makes it curve more.
const CURVATURE: f32 = 0.28;
/// Repeats of the clouds for each unit of the layer's height.
const CLOUD_SCALE: f32 = 0.5;
/// Heights on the haze and on the skyline, as shares of their distance.
const HAZE_TOP: f32 = 0.14;
const SKYLINE_FOOT: f32 = -0.012;
const SKYLINE_REPEATS: f32 = 5.0;
const SKYLINE_ASPECT: f32 = 8.0;

/// A quad, relative to the camera.
struct Panel {
    corners: [Vertex; 4],
    bounds: Bounds,
}

/// A dome or cylinder centred on the camera. Its panels are drawn in order.
pub struct SkyLayer {
    material: Material,
    panels: Vec<Panel>,
    /// How far its texture moves each second.
    pub drift: Vec2,
}

pub struct Sky([SkyLayer; 4]);

impl Sky {
    pub fn new(art: &LevelArt, atmosphere: &Atmosphere) -> Self {
        let sun_yaw = angle::yaw_of(atmosphere.toward_sun);
        let heading = |turn: f32| angle::heading(sun_yaw - turn * TAU);
        let sunward = |direction: Vec3, focus: i32| {
            let nearness = (1.0 + direction.dot(atmosphere.toward_sun.normalize())) / 2.0;
            (0..focus).fold(1.0, |power, _| power * nearness)
        };
        let cloud = |turn: f32, rise: f32| {
            let direction = dome_direction(sun_yaw, turn, rise);
            let color = Vec3::splat(0.95 - 0.25 * rise)
                + atmosphere.afterglow * sunward(direction, 5) * 0.7;
            tinted(direction * RADIUS, cloud_uv(turn, rise, CLOUD_SCALE, CURVATURE), color)
        };
        let on_cylinder = |turn: f32, height: f32, nearer: f32, uv: Vec2, color: Vec4| {
            Vertex::new(heading(turn).with_y(height) * (RADIUS * nearer), uv).with_color(color)
        };
        let haze = |turn: f32, height: f32| {
            let glow = atmosphere.afterglow * (0.12 + 0.8 * sunward(heading(turn), 6));
            let color = (atmosphere.fog + glow).extend(1.0 - height.max(0.0) / HAZE_TOP);
            on_cylinder(turn, height, 0.9, Vec2::ZERO, color)
        };
        let skyline_top = SKYLINE_FOOT + TAU / SKYLINE_REPEATS / SKYLINE_ASPECT;
        let skyline = |turn: f32, height: f32| {
            let v = (skyline_top - height) / (skyline_top - SKYLINE_FOOT);
            let uv = Vec2::new(turn * SKYLINE_REPEATS, v.max(0.02));
            on_cylinder(turn, height, 0.8, uv, Vec4::ONE)
        };
        let ground_mist = |turn: f32, height: f32| {
            let color = atmosphere.fog.extend(if height > 0.0 { 0.0 } else { 1.0 });
            on_cylinder(turn, height, 0.7, Vec2::ZERO, color)
        };
        let clear = Material::default().with_blend(Blend::Alpha);
        let mut clouds = SkyLayer::new(Material::textured(&art.sky), &RINGS, cloud);
        clouds.drift = Vec2::new(0.4, 1.0) * atmosphere.wind;
        let far_hills = Material::textured(&art.skyline).with_blend(Blend::Alpha);
        Self([
            clouds,
            SkyLayer::new(clear.clone(), &[SKYLINE_FOOT, HAZE_TOP], haze),
            SkyLayer::new(far_hills, &[SKYLINE_FOOT, skyline_top], skyline),
            SkyLayer::new(clear, &[-0.4, 0.0, 0.035], ground_mist),
        ])
    }

    /// It must come before anything else that blends. `lightning` is from 0 to 1.
    pub fn draw(&self, context: &mut RenderContext, lightning: f32) {
        let flash = Vec3::splat(1.0 + 1.3 * lightning).extend(1.0);
        // Walls hide most of the horizon, so low quality does with the clouds alone.
        let is_plain = context.is_low_quality() && context.camera_position.y < WALL_HEIGHT;
        for layer in self.0.iter().take(if is_plain { 1 } else { self.0.len() }) {
            layer.draw(context, flash, false);
        }
    }

    /// Draws only the clouds and the haze, so that a reflection can show below the horizon.
    pub fn draw_overhead(&self, context: &mut RenderContext) {
        let layers = if context.is_low_quality() { 1 } else { 2 };
        self.0[..layers].iter().for_each(|layer| layer.draw(context, Vec4::ONE, false));
    }
}

/// The direction that is `turn` turns to the right of the sun. `rise` is the sine of its elevation.
pub(crate) fn dome_direction(sun_yaw: f32, turn: f32, rise: f32) -> Vec3 {
    (angle::heading(sun_yaw - turn * TAU) * (1.0 - rise * rise).sqrt()).with_y(rise)
}

/// Where such a direction meets a cloud layer that curves down to the horizon. The texture is lit
/// from its left, so its left is toward the sun.
pub(crate) fn cloud_uv(turn: f32, rise: f32, scale: f32, curvature: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(turn * TAU);
    Vec2::new(-cos, sin) * ((1.0 - rise * rise).sqrt() * scale / (rise + curvature))
}

impl SkyLayer {
    /// `vertex` takes a share of a turn to the right from the sun, and one of `rows`.
    pub fn new(mut material: Material, rows: &[f32], vertex: impl Fn(f32, f32) -> Vertex) -> Self {
        material.fog = false;
        // The last edge reuses the first one's position, so that rounding leaves no crack.
        let corner = |segment: usize, row: f32| {
            let mut corner = vertex(segment as f32 / SEGMENTS as f32, row);
            corner.position = vertex((segment % SEGMENTS) as f32 / SEGMENTS as f32, row).position;
            corner
        };
        let panel = |[low, high]: [f32; 2], left: usize| {
            let corners = [(left, low), (left + 1, low), (left + 1, high), (left, high)]
                .map(|(segment, row)| corner(segment, row));
            Panel { corners, bounds: Bounds::around(corners.map(|corner| corner.position)) }
        };
        let panels =
            rows.array_windows().flat_map(|&rows| (0..SEGMENTS).map(move |i| panel(rows, i)));
        Self { material, panels: panels.collect(), drift: Vec2::ZERO }
    }

    /// `reflected` draws it upside down, as water would show it.
    pub fn draw(&self, context: &mut RenderContext<impl Environment>, tint: Vec4, reflected: bool) {
        let visibility = context.visibility;
        self.draw_panels(context, tint, reflected, |bounds| visibility.should_draw(bounds));
    }

    /// For a sealed level, whose portals lead nowhere near it.
    pub fn draw_behind_walls(&self, context: &mut RenderContext) {
        let frustum = &context.visibility.frustum;
        self.draw_panels(context, Vec4::ONE, false, |bounds| frustum.intersects(bounds));
    }

    fn draw_panels(
        &self,
        context: &mut RenderContext<impl Environment>,
        tint: Vec4,
        reflected: bool,
        may_show: impl Fn(Bounds) -> bool,
    ) {
        let (eye, moved) = (context.camera_position, (self.drift * context.time.seconds).fract());
        let to_world = |point: Vec3| eye + if reflected { point.with_y(-point.y) } else { point };
        for Panel { corners, bounds } in &self.panels {
            let [a, b] = [bounds.min, bounds.max].map(to_world);
            if may_show(Bounds { min: a.min(b), max: a.max(b) }) {
                let mut corners = corners.map(|corner| {
                    Vertex::new(to_world(corner.position), corner.uv + moved)
                        .with_color(corner.color * tint)
                });
                if reflected {
                    corners.reverse();
                }
                context.view.quad(&self.material, corners);
            }
        }
    }
}
