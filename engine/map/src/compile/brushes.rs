//! Turns a brush's planes into a polyhedron, and its textures and flags into what it is made of.

use crate::classes::Kind;
use crate::compiled::Look;
use crate::source::SourceBrush;
use crate::textures::{Textures, liquid_color};
use crate::units::{UNITS_PER_METRE, direction_to_game, point_to_game};
use glam::{DVec3, Vec4};
use level::polygon::{EPSILON, Plane, Polygon, Polyhedron};
use level::{Brush, Contents, SolidId};
use quake_map::{Alignment, Surface};

/// In metres from the origin along each axis.
pub const MAX_REACH: f32 = 1024.0;

/// Quake II's flags for a brush's contents, and for a face. Quake III shares the first.
const DETAIL: i32 = 0x800_0000;
const LAVA: i32 = 8;
const SLIME: i32 = 16;
const WATER: i32 = 32;
const MIST: i32 = 64;
const CLIP: i32 = 0x3_0000;
const LADDER: i32 = 0x2000_0000;
const LIGHT: i32 = 1;
const SKY: i32 = 4;
const TRANSLUCENT: [(i32, f32); 2] = [(0x10, 0.33), (0x20, 0.66)];
const NOT_DRAWN: i32 = 0x380;

/// What a texture's name makes of a face or its whole brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Sky,
    Clip,
    Ladder,
    /// The brush is nothing at all.
    Trigger,
    /// The face divides cells, and its brush is nothing.
    Hint,
    /// The face is not drawn.
    Skip,
}

impl Special {
    pub fn of(name: &str) -> Option<Self> {
        Some(match name.rsplit('/').next().unwrap_or_default() {
            bare if bare.starts_with("sky") || name.starts_with("skies/") => Self::Sky,
            "ladder" | "ladderclip" => Self::Ladder,
            bare if bare.ends_with("clip") => Self::Clip,
            "trigger" | "{trigger" | "aaatrigger" | "origin" | "areaportal" | "hintskip" => {
                Self::Trigger
            }
            "hint" => Self::Hint,
            "nodraw" | "caulk" | "null" => Self::Skip,
            bare if bare.ends_with("skip") => Self::Skip,
            _ => return None,
        })
    }
}

/// What a brush takes from its entity.
#[derive(Clone, Copy)]
pub struct Owner {
    /// None if its class is unknown.
    pub kind: Option<Kind>,
    pub solid: Option<SolidId>,
    /// Above 0 it casts shadows and below 0 none, whatever its kind.
    pub shadow: f32,
    pub opacity: f32,
    pub water_opacity: f32,
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub texture: u16,
    /// None if it is not drawn.
    pub look: Option<Look>,
    /// To texels from metres.
    pub axes: [Vec4; 2],
    /// The brightness of the light that it gives.
    pub light: f32,
    pub is_hint: bool,
}

pub struct Shape {
    pub polyhedron: Polyhedron,
    /// For each of its faces.
    pub paints: Vec<Paint>,
    pub contents: Contents,
    pub solid: Option<SolidId>,
}

/// Why a brush is left out.
pub enum Fault {
    Degenerate,
    TooFar,
}

pub fn texture_name(face: &Surface) -> String {
    face.texture.to_string_lossy().to_lowercase().replace('\\', "/")
}

impl Shape {
    pub fn new(brush: &SourceBrush, owner: Owner, textures: &Textures) -> Result<Self, Fault> {
        let (polyhedron, faces) = polyhedron_of(brush)?;
        let names = Vec::from_iter(faces.iter().map(|face| texture_name(face)));
        let contents = contents_of(&faces, &names, owner);
        let paint = |((face, name), polygon): ((&&Surface, &String), &Polygon)| Paint {
            texture: textures.number_of(name),
            look: look_of(face, name, contents, owner),
            axes: axes_of(&face.alignment, polygon.plane.normal),
            light: if face.q2ext.surface_flags & LIGHT == 0 {
                0.0
            } else {
                face.q2ext.surface_value.clamp(0.0, 1e5) as f32
            },
            is_hint: Special::of(name) == Some(Special::Hint),
        };
        let paints = Vec::from_iter(faces.iter().zip(&names).zip(&polyhedron.faces).map(paint));
        // Seeing into a detail brush through a face that is not drawn must show what is behind.
        let has_hole =
            paints.iter().any(|it| it.look.is_none()) && !contents.contains(Contents::STRUCTURAL);
        let contents = if has_hole { contents - Contents::OPAQUE } else { contents };
        Ok(Self { polyhedron, paints, contents, solid: owner.solid })
    }

    pub fn brush(&self) -> Brush {
        let textures = Vec::from_iter(self.paints.iter().map(|paint| paint.texture));
        let mut brush = Brush::new(&self.polyhedron, &textures, self.contents);
        brush.solid = self.solid;
        brush
    }
}

/// With the source of each face. Planes that are repeated or cut nothing have none.
fn polyhedron_of(brush: &SourceBrush) -> Result<(Polyhedron, Vec<&Surface>), Fault> {
    let mut planes: Vec<(Plane, &Surface)> = Vec::new();
    for face in &brush.faces {
        let [a, b, c] = face.half_space.map(point_to_game);
        let Some(normal) = (a - b).cross(c - b).try_normalize() else { continue };
        let is_axial = normal.abs().max_element() > 1.0 - 1e-12;
        let plane = Plane::through(b, if is_axial { normal.round() } else { normal });
        let is_alike = |other: &Plane| {
            other.normal.dot(normal) > 1.0 - 1e-9 && other.distance(b).abs() < EPSILON
        };
        if !planes.iter().any(|(other, _)| is_alike(other)) {
            planes.push((plane, face));
        }
    }
    let limits = planes.iter().map(|&(plane, _)| plane);
    let cut = planes
        .iter()
        .filter_map(|&(plane, face)| Some((Polygon::within(plane, limits.clone())?, face)));
    let (faces, sources): (Vec<_>, Vec<_>) = cut.unzip();
    let polyhedron = Polyhedron { faces };
    let outward: DVec3 = polyhedron.faces.iter().map(|it| it.plane.normal * it.area()).sum();
    let (area, centre) =
        (polyhedron.faces.iter().map(Polygon::area).sum::<f64>(), polyhedron.centre());
    let is_closed = sources.len() >= 4 && outward.length() < 0.01 * area;
    if !(is_closed && polyhedron.planes().all(|plane| plane.distance(centre) < -EPSILON)) {
        return Err(Fault::Degenerate);
    }
    let is_near = polyhedron.corners().all(|corner| corner.abs().max_element() <= MAX_REACH.into());
    if is_near { Ok((polyhedron, sources)) } else { Err(Fault::TooFar) }
}

fn contents_of(faces: &[&Surface], names: &[String], owner: Owner) -> Contents {
    let flags = faces.iter().fold(0, |all, face| all | face.q2ext.content_flags);
    let has_flag = |flag: i32| faces.iter().any(|face| face.q2ext.surface_flags & flag != 0);
    let has = |special| names.iter().any(|name| Special::of(name) == Some(special));
    let all = |special| names.iter().all(|name| Special::of(name) == Some(special));
    let liquid =
        |word: &str| names.iter().any(|name| liquid_color(name).is_some() && name.contains(word));
    let is_trigger = all(Special::Trigger)
        || (has(Special::Trigger) && names.iter().all(|it| Special::of(it).is_some()));
    let ladder = if flags & LADDER == 0 { Contents::empty() } else { Contents::LADDER };
    match owner.kind {
        Some(Kind::Ladder) => return Contents::LADDER,
        _ if has(Special::Ladder) => return Contents::LADDER,
        _ if is_trigger || has(Special::Hint) => return Contents::empty(),
        _ if has(Special::Clip) || flags & CLIP != 0 => return Contents::BODIES | ladder,
        _ if flags & LAVA != 0 || liquid("lava") => return Contents::LAVA,
        _ if flags & SLIME != 0 || liquid("slime") => return Contents::SLIME,
        _ if flags & WATER != 0 || liquid("") => return Contents::WATER,
        _ => {}
    }
    let is_world = matches!(owner.kind, Some(Kind::World | Kind::Group));
    let is_clear = owner.opacity < 1.0
        || TRANSLUCENT.iter().any(|&(flag, _)| has_flag(flag))
        || names.iter().any(|name| is_cut_out(name))
        || (all(Special::Skip) && !is_world);
    let casts = matches!(owner.kind, Some(Kind::Detail | Kind::Illusionary | Kind::Breakable));
    let is_solid = owner.kind != Some(Kind::Illusionary) && flags & MIST == 0;
    let mut contents = ladder;
    contents.set(Contents::BODIES | Contents::SHOTS, is_solid);
    contents.set(Contents::OPAQUE, is_solid && !is_clear);
    contents.set(Contents::STRUCTURAL, is_solid && !is_clear && is_world && flags & DETAIL == 0);
    contents.set(
        Contents::LIGHT,
        !is_clear && (owner.shadow > 0.0 || (owner.shadow == 0.0 && (is_world || casts))),
    );
    contents.set(Contents::SKY, has(Special::Sky) || has_flag(SKY));
    contents
}

fn is_cut_out(name: &str) -> bool {
    name.rsplit('/').next().is_some_and(|bare| bare.starts_with('{'))
}

fn look_of(face: &Surface, name: &str, contents: Contents, owner: Owner) -> Option<Look> {
    let (special, flags) = (Special::of(name), face.q2ext.surface_flags);
    let translucent =
        TRANSLUCENT.iter().find(|&&(flag, _)| flags & flag != 0).map(|&(_, opacity)| opacity);
    let opacity = translucent.unwrap_or(owner.opacity);
    let is_seen = contents.intersects(Contents::SHOTS | Contents::LIGHT | Contents::LIQUID)
        || owner.kind == Some(Kind::Illusionary);
    Some(match special {
        _ if !is_seen => return None,
        _ if special == Some(Special::Sky) || flags & SKY != 0 => Look::Sky,
        // What seals a level must be drawn wherever it can be seen, or culling would show.
        _ if (special.is_some() || flags & NOT_DRAWN != 0)
            && !contents.contains(Contents::STRUCTURAL) =>
        {
            return None;
        }
        _ if contents.contains(Contents::WATER) && !name.contains("tele") => {
            Look::Liquid { opacity: translucent.unwrap_or(owner.water_opacity), glows: false }
        }
        _ if contents.intersects(Contents::LIQUID) => Look::Liquid { opacity: 1.0, glows: true },
        _ if is_cut_out(name) => Look::CutOut,
        _ if opacity < 1.0 => Look::Glass(opacity),
        _ if flags & LIGHT != 0 => Look::Glowing,
        _ => Look::Solid,
    })
}

fn axes_of(alignment: &Alignment, normal: DVec3) -> [Vec4; 2] {
    let axes = alignment.axes.unwrap_or_else(|| standard_axes(normal, alignment.rotation));
    [0, 1].map(|index| {
        let scale = Some(alignment.scale[index]).filter(|it| it.abs() > 1e-4).unwrap_or(1.0);
        let axis = direction_to_game(axes[index]) * f64::from(UNITS_PER_METRE) / scale;
        let axis = axis.extend(alignment.offset[index]).as_vec4();
        if axis.abs().element_sum() < 1e9 { axis } else { Vec4::ZERO }
    })
}

/// The Standard format projects along the nearest axis, and turns the texture about that.
fn standard_axes(normal: DVec3, degrees: f64) -> [[f64; 3]; 2] {
    let DVec3 { x: east, y: up, z: north } = normal.abs();
    let [across, down] = match (up + 1e-9 >= east.max(north), east + 1e-9 >= north) {
        (true, _) => [0, 1],
        (false, true) => [1, 2],
        (false, false) => [0, 2],
    };
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [[cos, sin], [sin, -cos]].map(|[first, second]| {
        let mut axis = [0.0; 3];
        (axis[across], axis[down]) = (first, second);
        axis
    })
}
