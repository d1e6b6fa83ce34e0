//! What stands in a map and is no brush: models, halos, and crates for unknown entities.

use crate::context::RenderContext;
use crate::instance::upright;
use crate::mesh::{MeshBuilder, colored};
use crate::visibility::sphere_bounds;
use anyhow::Result;
use content::{Assets, LodModel, SpriteId};
use glam::{Mat4, Vec3};
use map::{EntityId, Map, Role};
use raster::{Lighting, Material, Mesh};
use std::collections::BTreeMap;

/// In metres.
const HALO: f32 = 1.4;
const CRATE_SIDE: f32 = 0.5;

pub struct Props {
    entities: Vec<EntityId>,
    models: BTreeMap<String, LodModel>,
    stand_in: Mesh,
}

impl Props {
    pub fn load(map: &Map, assets: &Assets) -> Result<Self> {
        let mut models = BTreeMap::new();
        for entity in &map.entities {
            if let Role::Prop { model, .. } = &entity.role
                && !models.contains_key(model)
            {
                models.insert(model.clone(), LodModel::load(assets, model, &[])?);
            }
        }
        let is_drawn = |&id: &EntityId| {
            matches!(map.entities[id].role, Role::Prop { .. } | Role::Halo(_) | Role::StandIn)
        };
        let entities = (0..map.entities.len()).filter(is_drawn).collect();
        Ok(Self { entities, models, stand_in: stand_in() })
    }

    pub fn draw(
        &self,
        map: &Map,
        is_present: impl Fn(EntityId) -> bool,
        context: &mut RenderContext,
    ) {
        for entity in
            self.entities.iter().filter(|&&id| is_present(id)).map(|&id| &map.entities[id])
        {
            let (position, placed) = (entity.position, || upright(entity.position, entity.yaw));
            match &entity.role {
                Role::Prop { model, scale } => {
                    let transform = placed() * Mat4::from_scale(Vec3::splat(*scale));
                    context.draw_model(&context.instance(&self.models[model], transform));
                }
                Role::Halo(color) => context.halo(SpriteId::Flare, position, HALO, *color * 0.6),
                Role::StandIn if context.should_draw(sphere_bounds(position, CRATE_SIDE)) => {
                    let light = context.light_at(position + Vec3::Y * CRATE_SIDE);
                    let material = Material::default().with_lighting(Lighting::Vertex);
                    context
                        .view
                        .mesh(&self.stand_in, &material, placed())
                        .lights(light.lights)
                        .probe(light.probe);
                }
                _ => {}
            }
        }
    }
}

fn stand_in() -> Mesh {
    let mut builder = MeshBuilder::default();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [out, across, up] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        let corners = [across + up, up - across, -across - up, across - up]
            .map(|it| out * sign + it + (sign - 1.0) * up * it.dot(up));
        builder.polygon(
            (),
            corners
                .map(|it| colored((it + Vec3::Y) * CRATE_SIDE / 2.0, Vec3::splat(0.4).extend(1.0))),
        );
    }
    builder.finish().remove(0).1
}
