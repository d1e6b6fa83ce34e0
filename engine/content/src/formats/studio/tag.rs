//! The tags of the chunks that are read. Any other chunk is passed over.

pub const MAIN: u16 = 0x4d4d;
pub const EDITOR: u16 = 0x3d3d;
pub const KEYFRAMER: u16 = 0xb000;

pub const FLOAT_COLOUR: u16 = 0x0010;
pub const BYTE_COLOUR: u16 = 0x0011;
pub const LINEAR_BYTE_COLOUR: u16 = 0x0012;
pub const LINEAR_FLOAT_COLOUR: u16 = 0x0013;
pub const WHOLE_PERCENTAGE: u16 = 0x0030;
pub const FLOAT_PERCENTAGE: u16 = 0x0031;

pub const OBJECT: u16 = 0x4000;
pub const MESH: u16 = 0x4100;
pub const VERTICES: u16 = 0x4110;
pub const FACES: u16 = 0x4120;
pub const FACES_OF_MATERIAL: u16 = 0x4130;
pub const TEXTURE_COORDINATES: u16 = 0x4140;
pub const SMOOTHING_GROUPS: u16 = 0x4150;
pub const AXES: u16 = 0x4160;
pub const LIGHT: u16 = 0x4600;
pub const CAMERA: u16 = 0x4700;

pub const MATERIAL: u16 = 0xafff;
pub const MATERIAL_NAME: u16 = 0xa000;
pub const DIFFUSE: u16 = 0xa020;
pub const TRANSPARENCY: u16 = 0xa050;
pub const TWO_SIDED: u16 = 0xa081;
pub const SELF_ILLUMINATION: u16 = 0xa084;
pub const TEXTURE_MAP: u16 = 0xa200;
pub const SPECULAR_MAP: u16 = 0xa204;
pub const OPACITY_MAP: u16 = 0xa210;
pub const REFLECTION_MAP: u16 = 0xa220;
pub const BUMP_MAP: u16 = 0xa230;
pub const SECOND_TEXTURE_MAP: u16 = 0xa33a;
pub const SHININESS_MAP: u16 = 0xa33c;
pub const SELF_ILLUMINATION_MAP: u16 = 0xa33d;
pub const MAP_FILE: u16 = 0xa300;
pub const MAP_FLAGS: u16 = 0xa351;
pub const MAP_U_SCALE: u16 = 0xa354;
pub const MAP_V_SCALE: u16 = 0xa356;
pub const MAP_U_OFFSET: u16 = 0xa358;
pub const MAP_V_OFFSET: u16 = 0xa35a;
pub const MAP_ROTATION: u16 = 0xa35c;

/// The nodes between these two are of an object, a camera, a light or a target.
pub const AMBIENT_NODE: u16 = 0xb001;
pub const SPOTLIGHT_NODE: u16 = 0xb007;
pub const OBJECT_NODE: u16 = 0xb002;
pub const NODE_HEADER: u16 = 0xb010;
pub const INSTANCE_NAME: u16 = 0xb011;
pub const PIVOT: u16 = 0xb013;
pub const POSITION_TRACK: u16 = 0xb020;
pub const ROTATION_TRACK: u16 = 0xb021;
pub const SCALE_TRACK: u16 = 0xb022;
pub const NODE_ID: u16 = 0xb030;
