use super::*;
use crate::{Face, Look, Map, OuterSky};
use sim::rng::Rng;

fn faces(map: &Map) -> impl Iterator<Item = &Face> {
    map.chunks.iter().flat_map(|chunk| &chunk.faces)
}

fn triangles(map: &Map) -> Vec<[Vec3; 3]> {
    let of_face = |face: &Face| {
        Vec::from_iter(face.triangles().into_iter().map(|it| it.map(|index| face.corners[index])))
    };
    faces(map).flat_map(of_face).collect()
}

/// Each corner's place, and its texture's coordinates.
fn drawing(bytes: impl AsRef<[u8]>) -> Vec<(Vec3, glam::Vec2)> {
    let loaded = compiled(bytes);
    assert_eq!(loaded.warnings, [""; 0]);
    let corners = faces(&loaded.map).flat_map(|face| face.corners.iter().map(move |it| (face, it)));
    corners.map(|(face, &corner)| (corner, face.texel_at(corner))).collect()
}

#[test]
fn every_dialect_gives_the_same_faces() {
    let map = |alignment: &dyn Fn(usize) -> String| {
        let all = shell([0, 0, 0, 512, 256, 128]).map(|it| brush_with(it, WALL, alignment));
        drawing(world(&all.concat()) + START)
    };
    let valve = |axis: usize| {
        let [across, down] = [["0 1 0", "0 0 -1"], ["1 0 0", "0 0 -1"], ["1 0 0", "0 -1 0"]][axis];
        format!("[ {across} 8 ] [ {down} 4 ] 0 0.5 2")
    };
    let standard = map(&|_| "8 4 0 0.5 2".into());
    assert_eq!(map(&valve), standard);
    assert_eq!(map(&|_| "8 4 0 0.5 2 0 0 0".into()), standard);
    assert_eq!(map(&|axis| valve(axis) + " 0 0 0"), standard);
    assert_ne!(map(&|_| "8 4 90 0.5 2".into()), standard);
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let text = world(&two_rooms()) + START;
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; _] = [
        text.replace('\n', "\r\n").into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "  // a note {\n\n\t").into(),
        text.replace("( ", "(").replace(" )", ")").into(),
        text.to_uppercase().into(),
        text.trim_end().into(),
        utf16,
    ];
    let clean = drawing(&text);
    for (index, variant) in variants.iter().enumerate() {
        assert!(drawing(variant) == clean, "variant {index}");
    }
}

#[test]
fn only_the_inside_of_a_sealed_map_is_drawn() {
    let map = compiled(world(&room()) + START).map;
    let area: f32 = triangles(&map).iter().map(|&[a, b, c]| (b - a).cross(c - a).length()).sum();
    assert!((area / 2.0 - 2.0 * (16.0 * 8.0 + 16.0 * 4.0 + 8.0 * 4.0)).abs() < 0.01, "{area}");
    assert!(map.leak.is_empty() && map.level.cells().cell_at(at(-64, 64, 64)).is_none());
    assert!(map.start.0.distance(at(64, 64, 0)) < 0.01);
}

/// Every edge has a triangle on each side, so no crack can open.
#[test]
fn overlapping_brushes_make_a_closed_surface() {
    for seed in 0..8 {
        let mut rng = Rng::new(seed, 0);
        let blocks = (0..12).map(|_| {
            let [x, y, z] = [rng.int(128, 500), rng.int(-8, 240), rng.int(-30, 100)];
            [x, y, z, x + rng.int(8, 90), y + rng.int(8, 90), z + rng.int(8, 90)]
        });
        let map = compiled(world(&(room() + &walls(Vec::from_iter(blocks)))) + START).map;
        let mut edges = std::collections::BTreeMap::<_, i32>::new();
        for [a, b, c] in triangles(&map).into_iter().map(|it| it.map(|it| (it + 0.0).to_array())) {
            for edge in [[a, b], [b, c], [c, a]].map(|it| it.map(|it| it.map(f32::to_bits))) {
                let key = [edge[0].min(edge[1]), edge[0].max(edge[1])];
                *edges.entry(key).or_default() += if key == edge { 1 } else { -1 };
            }
        }
        assert_eq!(edges.values().filter(|&&balance| balance != 0).count(), 0, "seed {seed}");
    }
}

#[test]
fn clip_stops_bodies_alone_and_an_illusion_stops_nothing() {
    let across = [200, 0, 0, 216, 256, 128];
    let stops = |more: &str, entities: &str| {
        let level = &compiled(world(&(room() + more)) + START + entities).map.level;
        let body = level.trace_body(PLAYER, at(64, 64, 1), Vec3::X, 8.0);
        [body.is_some(), !level.sees(at(64, 64, 32), at(400, 64, 32))]
    };
    assert_eq!(stops(&brush(across, WALL), ""), [true, true]);
    assert_eq!(stops(&brush(across, "common/clip"), ""), [true, false]);
    assert_eq!(stops("", &entity("func_illusionary", "", &brush(across, WALL))), [false, false]);
}

#[test]
fn the_outer_sky_leaves_out_sky_faces_that_hide_something() {
    let [sides @ .., ceiling] = shell([0, 0, 0, 512, 256, 128]);
    let sky = brush(ceiling, "sky1") + &brush([248, 0, 64, 264, 256, 128], "sky1");
    let map = compiled(world(&(walls(sides) + &sky)) + START).map;
    let outer_sky = OuterSky::of(&map).unwrap();
    let (outer, inner): (Vec<&Face>, _) = faces(&map).partition(|it| outer_sky.has(it));
    let is_ceiling = |face: &&Face| face.corners.iter().all(|it| it.y == at(0, 0, 128).y);
    assert!(!outer.is_empty() && outer.iter().all(is_ceiling) && !inner.iter().any(is_ceiling));
    assert!(inner.iter().any(|it| map.surfaces[it.surface].look == Look::Sky));

    let leaky = compiled(world(&(walls(sides[1..].to_vec()) + &sky)) + START);
    assert!(OuterSky::of(&leaky.map).is_none());
}
