//! Fuel cells and supplies.

use super::reflection;
use super::shots::ROCKET_FLAME;
use crate::art::RaidArt;
use crate::rules::{Base, SupplyKind};
use content::SpriteId;
use glam::{Mat4, Vec3, vec3};
use render::{Decal, RenderContext, upright};

const FUEL: Vec3 = vec3(0.3, 0.7, 0.1);
const REPAIR: Vec3 = vec3(0.3, 1.0, 0.4);

pub fn draw(base: &Base, art: &RaidArt, context: &mut RenderContext) {
    let time = context.time;
    for cell in &base.fuel_cells {
        if reflection::skips(context, cell.position) {
            continue;
        }
        let instance = context.instance(&art.fuel_cell, upright(cell.position, 0.0));
        context.draw_model(&instance.with_tint(context.exposure(cell.position + Vec3::Y, 1.3)));
        let pulse = 0.8 + 0.2 * time.wave(0.7, cell.position.x);
        context.halo(SpriteId::Glow, cell.position + Vec3::Y * 0.8, 2.2, FUEL * pulse);
    }
    for supply in &base.supplies {
        if reflection::skips(context, supply.position) {
            continue;
        }
        let position =
            supply.position + Vec3::Y * (0.45 + 0.12 * time.wave(0.5, supply.position.z));
        let transform = upright(position, time.seconds * 1.6) * Mat4::from_scale(Vec3::splat(1.25));
        let instance = context.instance(art.supply(supply.kind), transform);
        context.draw_model(&instance.with_tint(context.exposure(position, 2.2)));
        let color = if supply.kind == SupplyKind::Repair { REPAIR } else { ROCKET_FLAME };
        context.decal(&Decal::light(SpriteId::ShockRing, supply.position, 2.6, color.extend(0.7)));
    }
}
