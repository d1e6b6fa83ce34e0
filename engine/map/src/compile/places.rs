//! Stands the player and the mode's actors on the floor.

use crate::classes::Kind;
use crate::entity::{Entity, Role};
use crate::keys::{Keys, Warnings};
use crate::units::metres;
use glam::Vec3;
use level::{Contents, Level};
use sim::{Cylinder, World};

/// In units: Quake's spawn points are this far above the feet.
const WAIST: f32 = 24.0;
/// In metres: how far a body is moved to make it fit, and how far it drops to a floor.
const SEARCH: [f32; 6] = [0.0, 0.25, 0.5, 0.8, 1.2, 1.8];
const MAX_DROP: f32 = 64.0;

/// The player's feet and yaw: at the start, or else at any other spawn point, or else on the widest floor.
pub fn start(level: &Level, player: Cylinder, all: &[Keys], warnings: &Warnings) -> (Vec3, f32) {
    let mut points = Vec::from_iter(all.iter().filter(|it| it.kind() == Some(Kind::Start)));
    points.sort_by_key(|it| it.entity.class() != "info_player_start");
    if points.first().is_none_or(|it| it.entity.class() != "info_player_start") {
        warnings.add("there is no info_player_start, so the player begins elsewhere; add one");
    }
    let others = all.iter().filter(|it| it.entity.class() == "info_teleport_destination");
    for keys in points.into_iter().chain(others) {
        match footing(level, player, keys.origin() - Vec3::Y * metres(WAIST)) {
            Some(feet) => return (feet, keys.yaw()),
            None => keys.warn("the player cannot stand here; move it into a room, over a floor"),
        }
    }
    let areas = level.areas().iter().filter(|area| area.bounds.size().x > 0.0);
    let has_roof = |at: Vec3| level.trace_ray(at + Vec3::Y, Vec3::Y, f32::MAX).is_some();
    let widest = sim::min_by_cost(areas, |it| {
        -it.bounds.size().x * it.bounds.size().z - 1e4 * f32::from(has_roof(it.centre))
    });
    let feet = widest.and_then(|area| footing(level, player, area.centre));
    (feet.unwrap_or(level.bounds().center().with_y(level.bounds().max.y)), 0.0)
}

pub fn settle(entities: &mut [Entity], level: &Level, player: Cylinder) {
    for entity in entities {
        let position = entity.position;
        entity.position = match entity.role {
            Role::Spot => {
                fitting(level, player, position - Vec3::Y * metres(WAIST)).unwrap_or(position)
            }
            Role::Actor(_) | Role::StandIn => {
                let above = position + Vec3::Y * 0.1;
                level
                    .trace(above, Vec3::NEG_Y, MAX_DROP, Contents::SHOTS)
                    .map_or(position, |it| it.hit.point)
            }
            _ => position,
        };
    }
}

fn footing(level: &Level, shape: Cylinder, feet: Vec3) -> Option<Vec3> {
    Some(level.trace_body(shape, fitting(level, shape, feet)?, Vec3::NEG_Y, MAX_DROP)?.point)
}

/// The nearest place to `feet` that is inside the level and has room.
fn fitting(level: &Level, shape: Cylinder, feet: Vec3) -> Option<Vec3> {
    let ways = [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y];
    let mut places = SEARCH.into_iter().flat_map(|distance| ways.map(|way| feet + way * distance));
    places.find(|&place| {
        level.fits(shape, place) && level.cells().cell_at(place + Vec3::Y * 0.5).is_some()
    })
}
