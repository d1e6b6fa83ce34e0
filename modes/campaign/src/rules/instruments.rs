//! What the radar and the bearing indicator show.

use super::tuning::{EXPOSED_TANKS, RADAR_RANGE};
use super::{Campaign, Item, Tank};
use glam::Vec3;
use sim::angle;

/// Something that the radar shows.
#[derive(Clone, Copy, Debug)]
pub enum Contact<'a> {
    Tank(&'a Tank),
    Item(&'a Item),
}

impl Contact<'_> {
    pub fn position(&self) -> Vec3 {
        match self {
            Contact::Tank(tank) => tank.body.position,
            Contact::Item(item) => item.position,
        }
    }
}

impl Campaign {
    /// Power-ups and then tanks within [`RADAR_RANGE`]; nothing without a radar.
    pub fn radar_contacts(&self) -> impl Iterator<Item = Contact<'_>> {
        let player = self.player();
        let contacts =
            self.items().iter().map(Contact::Item).chain(self.tanks().iter().map(Contact::Tank));
        contacts.filter(|contact| {
            player.has_radar
                && (contact.position() - player.body.position).with_y(0.0).length_squared()
                    <= RADAR_RANGE * RADAR_RANGE
        })
    }

    /// The yaw from the player to each of the last two tanks in the maze, and to the commander.
    pub fn bearings(&self) -> impl Iterator<Item = f32> {
        let exposed = |tank: &&Tank| {
            self.tanks().len() <= EXPOSED_TANKS || tank.kind == super::TankKind::Commander
        };
        self.tanks()
            .iter()
            .filter(exposed)
            .map(|tank| angle::yaw_of(tank.body.position - self.player().body.position))
    }
}
