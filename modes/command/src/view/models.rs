//! The models, each scaled to its box, with their joints and bump maps.

use crate::rules::{Kind, SiteKind};
use anyhow::Result;
use content::{Assets, LodModel, Model, Quality, Surface};
use glam::{Mat4, Vec3, vec3};
use raster::{Blend, Lighting};
use render::{SEAT_COLOURS, Skeleton};
use sim::multiplayer::Seat;

/// In texels.
const EMBOSS: f32 = 1.5;
/// Paint is deeper than a side's colour on the HUD, and has some grey in it.
const LIVERY: Vec3 = vec3(0.9, 0.85, 0.85);
const GREY: f32 = 0.32;
/// In radians a second.
const ROTOR_RATE: f32 = 13.0;
const RADAR_RATE: f32 = 2.0;
/// In radii of a model: past these it is drawn with less detail, for low, medium and high quality.
const LOD_DISTANCES: [[f32; 2]; 3] = [[4.5, 7.0], [14.0, 32.0], [24.0, 50.0]];

/// The parts that move, by name. A model need have none of them.
const JOINTS: [&str; 6] = ["turret", "launcher", "rotor", "tail_rotor", "radar", "pump"];

/// The state of a model's moving parts.
#[derive(Clone, Copy, Debug, Default)]
pub struct JointAngles {
    /// Of its weapon, against its hull, in radians.
    pub yaw: f32,
    pub pitch: f32,
    /// Drives all that spins.
    pub seconds: f32,
}

pub struct Lod {
    pub model: Model,
    /// For each part that moves: its index, and its place in [`JOINTS`].
    joints: Vec<(usize, usize)>,
}

pub struct FittedModel {
    /// Finest first.
    lods: Vec<Lod>,
    /// The finest, with its bump maps. They show only from close by.
    embossed: Lod,
    /// From the model to the middle of its box.
    pub fit: Mat4,
    radius: f32,
}

pub struct Models {
    pub units: [FittedModel; 3],
    pub sites: [FittedModel; 4],
}

impl Models {
    pub fn load(assets: &Assets) -> Result<Self> {
        let unit = |name, parts, kind: Kind| {
            FittedModel::load(assets, name, parts, kind.specs().half_size, !kind.flies())
        };
        let site = |name, kind: SiteKind| {
            FittedModel::load(assets, name, &[], kind.specs().half_size, true)
        };
        Ok(Self {
            units: [
                unit("command/tank.glb", &["turret"], Kind::Tank)?,
                unit("command/helicopter.glb", &["rotor"], Kind::Helicopter)?,
                unit("command/plane.glb", &[], Kind::Plane)?,
            ],
            sites: [
                site("command/headquarters.glb", SiteKind::Headquarters)?,
                site("command/depot.glb", SiteKind::Depot)?,
                site("command/turret.glb", SiteKind::Turret)?,
                site("command/repair_pad.glb", SiteKind::RepairPad)?,
            ],
        })
    }
}

impl FittedModel {
    fn load(
        assets: &Assets,
        name: &str,
        parts: &[&str],
        half_size: Vec3,
        stands: bool,
    ) -> Result<Self> {
        let detailed = LodModel::load(assets, name, parts)?;
        let bounds = detailed.finest().bounds;
        let half = (bounds.max - bounds.min) / 2.0;
        let scale = half_size.x.max(half_size.z) / half.x.max(half.z).max(f32::EPSILON);
        let drop = if stands { half.y * scale - half_size.y } else { 0.0 };
        Ok(Self {
            lods: detailed.levels().iter().cloned().map(Lod::new).collect(),
            embossed: Lod::new(embossed(detailed.finest().clone())),
            fit: Mat4::from_translation(Vec3::Y * drop)
                * Mat4::from_scale(Vec3::splat(scale))
                * Mat4::from_translation(-bounds.center()),
            radius: half_size.length(),
        })
    }

    /// The one to draw from `distance` metres away.
    pub fn lod(&self, distance: f32, quality: Quality) -> &Lod {
        let (limits, radii) = (quality.pick(LOD_DISTANCES), distance / self.radius);
        if quality != Quality::Low && radii < limits[0] / 2.0 {
            return &self.embossed;
        }
        let coarseness = limits.iter().filter(|&&limit| radii > limit).count();
        &self.lods[coarseness.min(self.lods.len() - 1)]
    }
}

impl Lod {
    fn new(model: Model) -> Self {
        let parts = model.parts.iter().enumerate();
        let joint = |name: &str| JOINTS.iter().position(|joint| joint.eq_ignore_ascii_case(name));
        let joints = parts.filter_map(|(index, part)| Some((index, joint(&part.name)?))).collect();
        Self { model, joints }
    }

    pub fn skeleton(&self, JointAngles { yaw, pitch, seconds }: JointAngles) -> Skeleton<'_> {
        let mut skeleton = Skeleton::new(&self.model);
        for &(part, joint) in &self.joints {
            let turn = match JOINTS[joint] {
                "turret" => Mat4::from_rotation_y(yaw),
                "launcher" => Mat4::from_rotation_x(pitch),
                "rotor" => Mat4::from_rotation_y(seconds * ROTOR_RATE),
                "tail_rotor" => Mat4::from_rotation_x(seconds * 2.0 * ROTOR_RATE),
                "radar" => Mat4::from_rotation_y(seconds * RADAR_RATE),
                _ => Mat4::from_rotation_x(0.3 * libm::sinf(seconds * RADAR_RATE)),
            };
            skeleton.set_part(part, turn);
        }
        skeleton
    }
}

/// The alpha of an opaque surface's texture is its height.
fn embossed(mut model: Model) -> Model {
    for part in &mut model.parts {
        let emboss = |mut surface: Surface| {
            let material = &mut surface.material;
            if material.blend == Blend::Opaque && material.lighting == Lighting::Vertex {
                material.emboss = material.emboss.max(EMBOSS);
            }
            surface
        };
        part.surfaces = part.surfaces.iter().cloned().map(emboss).collect();
    }
    model
}

/// The tint of a side's paint, or the neutral one.
pub fn livery(seat: Option<Seat>) -> Vec3 {
    let color = seat.map_or(Vec3::splat(0.9), |seat| SEAT_COLOURS[seat]);
    GREY + color * color * LIVERY
}
