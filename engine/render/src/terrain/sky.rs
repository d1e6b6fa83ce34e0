//! The outdoor sky: its gradient, the stars, the sun or the moon, and clouds.

use super::daylight::Daylight;
use super::mirror::MIRROR;
use crate::context::RenderContext;
use crate::mesh::{quads, tinted};
use crate::sky::{SkyLayer, cloud_uv, dome_direction};
use content::{SpriteAtlas, SpriteId};
use glam::{Mat4, Vec2, Vec3, Vec4};
use level::terrain::{SUNWARD, Terrain, smoothstep};
use raster::{Billboard, Blend, Material, Mesh, Texture, Vertex};
use sim::angle;
use sim::rng::Rng;
use std::f32::consts::PI;

/// In metres: beyond all else.
pub const RADIUS: f32 = 200_000.0;
/// The sine of the elevation of each ring of the dome, and of the clouds.
const DOME_RINGS: [f32; 6] = [0.0, 0.1, 0.22, 0.38, 0.62, 1.0];
const CLOUD_RINGS: [f32; 6] = [0.03, 0.12, 0.24, 0.42, 0.7, 1.0];
const HAZE_FOOT: f32 = -0.06;
/// The clouds are a layer that curves down to meet the horizon. More makes it curve more.
const CURVATURE: f32 = 0.2;
const CLOUD_SCALE: f32 = 0.42;
/// In repeats of the clouds a second.
const WIND: Vec2 = Vec2::new(0.002, 0.004);
const STARS: u32 = 420;
/// In radians.
const DISC_WIDTH: f32 = 0.1;
const CORONA_WIDTH: f32 = 0.5;

pub struct SkyDome {
    dome: SkyLayer,
    /// Below the horizon, behind any reflection.
    haze: SkyLayer,
    clouds: SkyLayer,
    stars: Option<Mesh>,
    additive: Material,
    daylight: Daylight,
}

impl SkyDome {
    pub fn new(clouds: &Texture, sprites: &SpriteAtlas, daylight: &Daylight) -> Self {
        let sun_yaw = angle::yaw_of(SUNWARD);
        let toward = |turn, rise| dome_direction(sun_yaw, turn, rise);
        let clear = |turn, rise| {
            let direction = toward(turn, rise);
            tinted(direction * RADIUS, Vec2::ZERO, daylight.sky_toward(direction))
        };
        let haze = |turn, rise| {
            let mut vertex: Vertex = clear(turn, rise);
            vertex.position *= 1.1;
            vertex
        };
        let cloud = |turn, rise| {
            let uv = cloud_uv(turn, rise, CLOUD_SCALE, CURVATURE);
            let [far, near] = daylight.clouds;
            let color = far.lerp(near, daylight.sunward(toward(turn, rise))) * (1.0 - 0.3 * rise);
            let opacity = smoothstep(CLOUD_RINGS[0], 0.2, rise);
            Vertex::new(toward(turn, rise) * (0.8 * RADIUS), uv).with_color(color.extend(opacity))
        };
        let mut clouds =
            SkyLayer::new(Material::textured(clouds).with_blend(Blend::Alpha), &CLOUD_RINGS, cloud);
        clouds.drift = WIND;
        let mut additive = Material::textured(&sprites.texture).with_blend(Blend::Add);
        (additive.fog, additive.two_sided) = (false, true);
        Self {
            dome: SkyLayer::new(Material::default(), &DOME_RINGS, clear),
            haze: SkyLayer::new(Material::default(), &[HAZE_FOOT, 0.002], haze),
            clouds,
            stars: (daylight.stars > 0.0).then(|| stars(daylight.stars)),
            additive,
            daylight: *daylight,
        }
    }

    /// It must come before anything else that blends. `reflected` draws it below the horizon.
    pub fn draw(&self, context: &mut RenderContext<Terrain>, reflected: bool) {
        let flip = if reflected { MIRROR } else { Mat4::IDENTITY };
        let transform = Mat4::from_translation(context.camera_position) * flip;
        self.dome.draw(context, Vec4::ONE, reflected);
        if !reflected {
            self.haze.draw(context, Vec4::ONE, false);
        }
        if let Some(stars) = &self.stars {
            context.view.mesh(stars, &self.additive, transform);
        }
        let sun = transform.transform_point3(self.daylight.toward_sun() * (0.7 * RADIUS));
        let draw_disc =
            |context: &mut RenderContext<Terrain>, sprite: SpriteId, width: f32, color: Vec3| {
                let mut billboard = Billboard::new(sun, Vec2::splat(width * 0.7 * RADIUS));
                (billboard.uv, billboard.color) = (sprite.uv(), color.extend(1.0));
                context.view.billboard(&self.additive, billboard);
            };
        draw_disc(context, SpriteId::Snow, DISC_WIDTH, self.daylight.disc);
        self.clouds.draw(context, Vec4::ONE, reflected);
        if context.options.glows {
            draw_disc(context, SpriteId::Glow, CORONA_WIDTH, self.daylight.corona);
        }
    }
}

fn stars(brightness: f32) -> Mesh {
    let rng = &mut Rng::new(0, 0);
    let [first, last] = SpriteId::Snow.uv();
    let mut vertices = Vec::new();
    for _ in 0..STARS {
        let direction = angle::direction(rng.spread(PI), libm::asinf(rng.between(0.05, 1.0)));
        let (across, down) = direction.any_orthonormal_pair();
        let magnitude = rng.between(0.0, 1.0) * rng.between(0.0, 1.0);
        let color = Vec3::new(rng.between(0.7, 1.0), 0.9, 1.0) * (0.45 + 1.2 * magnitude);
        vertices.extend([Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| {
            let offset = (corner - 0.5) * (0.005 + 0.005 * magnitude);
            let position = (direction + across * offset.x + down * offset.y) * (0.9 * RADIUS);
            Vertex::new(position, first + (last - first) * corner)
                .with_color(color.extend(brightness))
        }));
    }
    quads(&vertices)
}
