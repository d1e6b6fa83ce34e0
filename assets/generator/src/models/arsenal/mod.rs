//! The missions' weapons, the hands that hold them, and their ammunition.
//!
//! A weapon's origin is on its bore, near its middle, so that it turns well as a pick-up. In the
//! hand it is seen from behind, above and to the left, so its lamp and its bolt are on the left.

mod ammunition;
mod finishes;
mod fittings;
mod guided_missile;
mod hands;
mod machine_gun;
mod rifle;
mod sticky_charge;
mod sweep;

pub use hands::Grip;

use super::prelude::*;

pub fn recipes() -> Vec<Recipe> {
    const DETAILS: &[Detail] = Detail::NEAR_AND_FAR;
    vec![
        recipe("models/machine_gun", (512, 512), DETAILS, machine_gun::build),
        recipe("models/rifle", (512, 512), DETAILS, rifle::build),
        recipe("models/guided_missile", (512, 576), DETAILS, guided_missile::build),
        recipe("models/sticky_charge", (384, 320), DETAILS, sticky_charge::build),
        recipe("models/right_hand", (256, 256), DETAILS, |m| hands::build(m, 1.0)),
        recipe("models/left_hand", (256, 256), DETAILS, |m| hands::build(m, -1.0)),
        recipe("models/bullet_box", (192, 160), DETAILS, ammunition::bullet_box),
        recipe("models/round_clip", (128, 128), DETAILS, ammunition::round_clip),
        recipe("models/charge_crate", (192, 160), DETAILS, ammunition::charge_crate),
        recipe("models/guided_case", (192, 160), DETAILS, ammunition::guided_case),
    ]
}
