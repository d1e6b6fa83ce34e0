//! Alarm posts, installations and the walker's pad.

use super::reflection;
use crate::art::RaidArt;
use crate::rules::tuning::PAD_RADIUS;
use crate::rules::{Base, Device, DeviceKind};
use content::SpriteId;
use glam::{Vec2, Vec3, vec3};
use raster::Material;
use render::mesh::colored;
use render::{Pass, RenderContext, sphere_bounds, upright};
use sim::angle;
use std::f32::consts::TAU;

const ALARM: Vec3 = vec3(1.9, 0.2, 0.12);
const INSTALLATION: Vec3 = vec3(1.8, 1.3, 0.3);
/// While it is closed, and once it is open.
const PAD: [Vec3; 2] = [vec3(0.55, 0.55, 0.45), vec3(0.4, 1.3, 0.6)];
/// The pad is a ring of marks. Each takes this share of its part of the ring, and is this many metres wide.
const PAD_MARKS: u8 = 12;
const PAD_MARK: [f32; 2] = [0.6, 0.16];
const CHARRED: Vec3 = Vec3::splat(0.5);
const MAX_EXPOSURE: f32 = 2.0;
/// How often a lamp pulses, in hertz: at rest, and on an alarm that is sounding.
const PULSES: [f32; 2] = [0.6, 2.0];
/// In metres: the width and the height of the beam over an open pad.
const BEAM: Vec2 = Vec2::new(2.2, 40.0);

pub fn draw(base: &Base, art: &RaidArt, context: &mut RenderContext) {
    for device in &base.devices {
        if !reflection::skips(context, device.position) {
            draw_device(base, device, art, context);
        }
    }
    if context.pass == Pass::Main {
        draw_pad(base, context);
    }
}

fn draw_device(base: &Base, device: &Device, art: &RaidArt, context: &mut RenderContext) {
    let instance = context.instance(art.device(device.kind), upright(device.position, device.yaw));
    if !device.is_working {
        return context.draw_model(&instance.without("top").with_tint(CHARRED));
    }
    let is_sounding = base.alarm.is_some_and(|alarm| alarm.post == device.position);
    let hertz = PULSES[usize::from(is_sounding && context.options.flashes)];
    let color = if device.kind == DeviceKind::Alarm { ALARM } else { INSTALLATION };
    let color = color * (0.75 + 0.25 * context.time.wave(hertz, device.position.x));
    let tint = context.exposure(device.hull().centre(), MAX_EXPOSURE);
    context.draw_model(&instance.with_tint(tint).with_lamp("eye", color));
    let size = if is_sounding { 5.0 } else { 1.6 };
    context.halo(SpriteId::Flare, instance.position_of("eye"), size, color * 0.5);
}

fn draw_pad(base: &Base, context: &mut RenderContext) {
    let mut paint = Material::default();
    paint.decal = true;
    let color = PAD[usize::from(base.is_pad_open())].extend(1.0);
    let is_shown = context.should_draw(sphere_bounds(base.pad(), PAD_RADIUS));
    for mark in (0..PAD_MARKS).filter(|_| is_shown && !base.devices.is_empty()) {
        let corners =
            [(0.0, 0.0), (PAD_MARK[0], 0.0), (PAD_MARK[0], PAD_MARK[1]), (0.0, PAD_MARK[1])];
        let corners = corners.map(|(along, inward)| {
            let yaw = (f32::from(mark) + along) * TAU / f32::from(PAD_MARKS);
            colored(base.pad() + angle::heading(yaw) * (PAD_RADIUS - inward), color)
        });
        context.view.quad(&paint, corners);
    }
    if base.is_pad_open() && context.distance_to(base.pad()) > 3.0 * PAD_RADIUS {
        let middle = base.pad() + Vec3::Y * BEAM.y / 4.0;
        context.streak(SpriteId::Glow, middle, Vec3::Y, BEAM, PAD[1]);
    }
}
