//! A node of the keyframer, which is where 3DS keeps its hierarchy, pivots and instances.

use super::chunk::Chunk;
use super::tag;
use crate::name::Name;
use anyhow::Result;
use glam::{DAffine3, DQuat, DVec3};

const NO_PARENT: u16 = 0xffff;
/// The bits of a key's flags that each announce a value for its spline.
const SPLINE_VALUES: u16 = 0x1f;

#[derive(Default)]
pub struct Node {
    /// A node that gives none is known by its place in the file.
    pub id: Option<u16>,
    pub parent: Option<u16>,
    /// As against a camera, a light or a target.
    pub is_object: bool,
    /// The name of what it shows.
    pub object: Name,
    /// Its own name, if it is a dummy or a copy.
    pub instance: String,
    /// In the object's own space.
    pub pivot: DVec3,
    /// From the pivot's space to the parent's, at the first key. None if it has no keys.
    pub pose: Option<DAffine3>,
    /// Whether a track has more than one key.
    pub is_animated: bool,
}

impl Node {
    pub fn read(mut described: Chunk) -> Result<Self> {
        let mut node = Self { is_object: described.tag == tag::OBJECT_NODE, ..Self::default() };
        let (mut position, mut rotation, mut scale) = (None, None, None);
        while let Some(mut chunk) = described.child()? {
            match chunk.tag {
                tag::NODE_ID => node.id = Some(chunk.u16()?),
                tag::NODE_HEADER => {
                    node.object = chunk.name()?;
                    let _flags = chunk.u32()?;
                    node.parent = Some(chunk.u16()?).filter(|&parent| parent != NO_PARENT);
                }
                tag::INSTANCE_NAME => node.instance = chunk.name()?.text,
                tag::PIVOT => node.pivot = chunk.vec3()?.into(),
                tag::POSITION_TRACK => position = node.first_key(chunk, Chunk::vec3)?,
                tag::ROTATION_TRACK => rotation = node.first_key(chunk, turn)?,
                tag::SCALE_TRACK => scale = node.first_key(chunk, Chunk::vec3)?,
                _ => {}
            }
        }
        if position.is_some() || rotation.is_some() || scale.is_some() {
            node.pose = Some(DAffine3::from_scale_rotation_translation(
                scale.map_or(DVec3::ONE, DVec3::from),
                rotation.unwrap_or_default(),
                position.unwrap_or_default().into(),
            ));
        }
        Ok(node)
    }

    fn first_key<'a, T>(
        &mut self,
        mut track: Chunk<'a>,
        value: fn(&mut Chunk<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let _flags_and_padding: [u8; 10] = track.bytes()?;
        let keys = track.u32()?;
        self.is_animated |= keys > 1;
        if keys == 0 {
            return Ok(None);
        }
        let _frame = track.u32()?;
        for _ in 0..(track.u16()? & SPLINE_VALUES).count_ones() {
            track.any_f32()?;
        }
        value(&mut track).map(Some)
    }
}

/// 3DS measures its angles clockwise.
fn turn(key: &mut Chunk) -> Result<DQuat> {
    let (angle, axis) = (f64::from(key.f32()?), DVec3::from(key.vec3()?));
    Ok(axis.try_normalize().map_or(DQuat::IDENTITY, |axis| DQuat::from_axis_angle(axis, -angle)))
}
