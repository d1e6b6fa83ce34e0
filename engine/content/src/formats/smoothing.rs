//! Normals from smoothing groups.

use super::raw::Face;
use glam::Vec3;

/// Gives each corner that has no normal the mean of the faces that meet there and share a group with
/// its own. Faces meet by position, since files split their vertices along the seams of a texture.
pub fn fill_in_normals(faces: &mut [Face]) {
    let mut bare = Vec::new();
    for (index, face) in faces.iter_mut().enumerate() {
        let facing = facing(face);
        for (number, corner) in face.corners.iter_mut().enumerate() {
            if corner.normal == Vec3::ZERO {
                corner.normal = facing.normalize_or(Vec3::Y);
                if face.smoothing != 0 {
                    // Adding zero makes -0 into 0.
                    let place = (corner.position + 0.0).to_array().map(f32::to_bits);
                    bare.push((place, index, number));
                }
            }
        }
    }
    bare.sort_unstable();
    for meeting in bare.chunk_by(|a, b| a.0 == b.0) {
        let mut sums = [Vec3::ZERO; u32::BITS as usize];
        for &(_, index, number) in meeting {
            let face = &faces[index];
            // Weighed by angle, so that it does not matter how a polygon was cut into triangles.
            let share = facing(face) * angle_at(face, number);
            groups(face).for_each(|group| sums[group] += share);
        }
        for &(_, index, number) in meeting {
            let sum: Vec3 = groups(&faces[index]).map(|group| sums[group]).sum();
            let normal = &mut faces[index].corners[number].normal;
            *normal = sum.normalize_or(*normal);
        }
    }
}

fn groups(face: &Face) -> impl Iterator<Item = usize> {
    (0..u32::BITS as usize).filter(|group| face.smoothing >> group & 1 == 1)
}

/// Zero for a face with no area.
fn facing(face: &Face) -> Vec3 {
    let [to_next, to_last] = edges_from(face, 0);
    to_next.cross(to_last).normalize_or_zero()
}

fn angle_at(face: &Face, corner: usize) -> f32 {
    let [to_next, to_last] = edges_from(face, corner);
    libm::acosf(to_next.dot(to_last).clamp(-1.0, 1.0))
}

fn edges_from(face: &Face, corner: usize) -> [Vec3; 2] {
    let position = |step: usize| face.corners[(corner + step) % 3].position;
    [1, 2].map(|step| (position(step) - position(0)).normalize_or_zero())
}
