//! Writes a map of boxes and entities, in the Valve format.

use super::{GAME_NAME, TEXTURE_SCALE};
use crate::units::{point_to_map, yaw_to_map};
use anyhow::Result;
use glam::{DVec3, Vec3};
use quake_map::{Alignment, Entity, QuakeMap, Surface};
use sim::Bounds;
use std::ffi::CString;

/// The textures of a box.
#[derive(Clone, Copy)]
pub struct Texturing<'a> {
    pub sides: &'a str,
    /// Of its top and its bottom.
    pub ends: &'a str,
    /// Whether the sides' textures start at its corner, and not at the origin.
    pub is_fitted: bool,
}

impl<'a> Texturing<'a> {
    pub fn all(name: &'a str) -> Self {
        Self { sides: name, ends: name, is_fitted: false }
    }
}

/// Everything is given in the game's metres, and rounded to whole units.
#[derive(Default)]
pub struct MapWriter(QuakeMap);

impl MapWriter {
    /// Begins an entity. The first must be the `worldspawn`.
    pub fn entity(&mut self, class: &str) -> &mut Self {
        self.0.entities.push(Entity::new());
        self.key("classname", class)
    }

    pub fn point(&mut self, class: &str, position: Vec3) -> &mut Self {
        let Vec3 { x, y, z } = point_to_map(position).round() + 0.0;
        self.entity(class).key("origin", format_args!("{x} {y} {z}"))
    }

    pub fn key(&mut self, key: &str, value: impl ToString) -> &mut Self {
        self.last().edict.push((text(key), text(&value.to_string())));
        self
    }

    pub fn facing(&mut self, yaw: f32) -> &mut Self {
        self.key("angle", yaw_to_map(yaw).round())
    }

    pub fn color(&mut self, key: &str, color: Vec3) -> &mut Self {
        let Vec3 { x, y, z } = (color / color.max_element().max(1e-3) * 255.0).round();
        self.key(key, format_args!("{x} {y} {z}"))
    }

    /// Adds a brush to the last entity.
    pub fn cuboid(&mut self, bounds: Bounds, textures: Texturing) -> &mut Self {
        let [a, b] =
            [bounds.min, bounds.max].map(|corner| point_to_map(corner).round().as_dvec3() + 0.0);
        let (min, max) = (a.min(b), a.max(b));
        let face = |normal: DVec3| {
            let is_side = normal.z == 0.0;
            let [across, down] = if is_side {
                [DVec3::Z.cross(normal), DVec3::NEG_Z]
            } else {
                [DVec3::X, DVec3::NEG_Y * normal.z]
            };
            let corner = if normal.element_sum() > 0.0 { max } else { min };
            let start = |axis: DVec3| -axis.dot(min).min(axis.dot(max)) / TEXTURE_SCALE + 0.0;
            Surface {
                half_space: [corner + down, corner, corner + across].map(|it| it.to_array()),
                texture: text(if is_side { textures.sides } else { textures.ends }),
                alignment: Alignment {
                    offset: if is_side && textures.is_fitted {
                        [start(across), start(down)]
                    } else {
                        [0.0; 2]
                    },
                    rotation: 0.0,
                    scale: [TEXTURE_SCALE; 2],
                    axes: Some([across, down].map(|it| (it + 0.0).to_array())),
                },
                q2ext: Default::default(),
            }
        };
        self.last()
            .brushes
            .push(DVec3::AXES.into_iter().flat_map(|axis| [face(axis), face(-axis)]).collect());
        self
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.0
            .entities
            .iter_mut()
            .take(1)
            .for_each(|world| world.edict.push((text("mapversion"), text("220"))));
        let mut bytes = format!("// Game: {GAME_NAME}\r\n// Format: Valve\r\n").into_bytes();
        self.0.write_to(&mut bytes)?;
        Ok(bytes)
    }

    fn last(&mut self) -> &mut Entity {
        self.0.entities.last_mut().expect("an entity has been begun")
    }
}

fn text(text: &str) -> CString {
    CString::new(text).expect("the game's own names have no zeros")
}
