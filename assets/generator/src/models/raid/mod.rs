//! Raid's machines, and the fittings of its bases.

mod devices;
mod enemies;
mod legs;
mod props;
mod walker;

use super::prelude::*;

const NEAR_AND_FAR: &[Detail] = &[Detail::Fine, Detail::Coarse];

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("raid/walker", (384, 256), NEAR_AND_FAR, walker::walker),
        recipe("raid/patroller", (192, 192), NEAR_AND_FAR, enemies::patroller),
        recipe("raid/wanderer", (128, 128), NEAR_AND_FAR, enemies::wanderer),
        recipe("raid/seeker", (192, 192), NEAR_AND_FAR, enemies::seeker),
        recipe("raid/overseer", (256, 192), Detail::ONE, enemies::overseer),
        recipe("raid/fuel_cell", (96, 64), NEAR_AND_FAR, props::fuel_cell),
        recipe("raid/alarm", (64, 64), Detail::ONE, devices::alarm),
        recipe("raid/generator", (128, 96), Detail::ONE, devices::generator),
        recipe("raid/transmitter", (128, 96), Detail::ONE, devices::transmitter),
        recipe("raid/gate_control", (128, 96), Detail::ONE, devices::gate_control),
        recipe("raid/lamp", (32, 32), Detail::ONE, props::lamp),
        recipe("raid/prop1", (48, 48), Detail::ONE, props::aerial),
        recipe("raid/prop2", (48, 48), Detail::ONE, props::searchlight),
        recipe("raid/landmark1", (192, 128), Detail::ONE, props::spire),
        recipe("raid/landmark2", (192, 128), Detail::ONE, props::reactor),
    ]
}
