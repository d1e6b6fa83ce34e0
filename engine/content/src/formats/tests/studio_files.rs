//! Writes 3DS files. The tags are spelt out, so that a wrong one in the reader shows.

pub const NO_PARENT: u16 = 0xffff;

pub fn chunk(tag: u16, contents: &[Vec<u8>]) -> Vec<u8> {
    let contents = contents.concat();
    [&tag.to_le_bytes()[..], &(contents.len() as u32 + 6).to_le_bytes(), &contents].concat()
}

pub fn name(text: &str) -> Vec<u8> {
    [text.as_bytes(), &[0]].concat()
}

pub fn shorts(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn file(editor: &[Vec<u8>], nodes: &[Vec<u8>]) -> Vec<u8> {
    chunk(0x4d4d, &[chunk(0x0002, &[shorts(&[3, 0])]), chunk(0x3d3d, editor), chunk(0xb000, nodes)])
}

pub fn object(called: &str, mesh: &[Vec<u8>]) -> Vec<u8> {
    chunk(0x4000, &[name(called), chunk(0x4100, mesh)])
}

pub fn vertices(points: &[[f32; 3]]) -> Vec<u8> {
    chunk(0x4110, &[shorts(&[points.len() as u16]), floats(points.as_flattened())])
}

pub fn faces(triangles: &[[u16; 3]], more: &[Vec<u8>]) -> Vec<u8> {
    let listed = triangles.iter().flat_map(|&[a, b, c]| shorts(&[a, b, c, 7])).collect();
    chunk(0x4120, &[shorts(&[triangles.len() as u16]), listed, more.concat()])
}

pub fn wearing(material: &str, faces: &[u16]) -> Vec<u8> {
    chunk(0x4130, &[name(material), shorts(&[faces.len() as u16]), shorts(faces)])
}

pub fn smoothing(groups: &[u32]) -> Vec<u8> {
    chunk(0x4150, &[groups.iter().flat_map(|group| group.to_le_bytes()).collect()])
}

/// X, Y, Z and the origin.
pub fn axes(columns: [[f32; 3]; 4]) -> Vec<u8> {
    chunk(0x4160, &[floats(columns.as_flattened())])
}

/// A triangle that faces up, with sides of 1 along X and 2 along Y from `corner`, its own origin.
pub fn wedge(called: &str, corner @ [x, y, z]: [f32; 3]) -> Vec<u8> {
    let points = vertices(&[corner, [x + 1.0, y, z], [x, y + 2.0, z]]);
    let uvs = chunk(0x4140, &[shorts(&[3]), floats(&[0.0, 0.0, 1.0, 0.0, 0.0, 1.0])]);
    let axes = axes([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], corner]);
    object(called, &[points, uvs, axes, faces(&[[0, 1, 2]], &[wearing("paint", &[0])])])
}

pub fn material(called: &str, colour: [u8; 3], more: &[Vec<u8>]) -> Vec<u8> {
    let diffuse = chunk(0xa020, &[chunk(0x0011, &[colour.to_vec()])]);
    chunk(0xafff, &[chunk(0xa000, &[name(called)]), diffuse, more.concat()])
}

pub fn percent(percent: u16) -> Vec<u8> {
    chunk(0x0030, &[shorts(&[percent])])
}

pub fn map(tag: u16, file: &str, strength: u16, more: &[Vec<u8>]) -> Vec<u8> {
    chunk(tag, &[percent(strength), chunk(0xa300, &[name(file)]), more.concat()])
}

pub fn node(id: u16, object: &str, parent: u16, more: &[Vec<u8>]) -> Vec<u8> {
    let header = chunk(0xb010, &[name(object), shorts(&[0, 0, parent])]);
    chunk(0xb002, &[chunk(0xb030, &[shorts(&[id])]), header, more.concat()])
}

pub fn called(instance: &str) -> Vec<u8> {
    chunk(0xb011, &[name(instance)])
}

pub fn pivot(place: [f32; 3]) -> Vec<u8> {
    chunk(0xb013, &[floats(&place)])
}

pub fn at(position: [f32; 3]) -> Vec<u8> {
    track(0xb020, &position)
}

/// One key, which has a tension and a bias.
pub fn track(tag: u16, value: &[f32]) -> Vec<u8> {
    chunk(tag, &[vec![0; 10], shorts(&[1, 0, 0, 0, 0b101]), floats(&[0.5, 0.5]), floats(value)])
}

pub fn camera(position: [f32; 3], target: [f32; 3], lens: f32) -> Vec<u8> {
    let values = [floats(&position), floats(&target), floats(&[0.0, lens])];
    chunk(0x4000, &[name("camera"), chunk(0x4700, &values)])
}

/// Has something of everything that is read.
pub fn everything() -> Vec<u8> {
    let tiled = [chunk(0xa351, &[shorts(&[2])]), chunk(0xa354, &[floats(&[2.0])])];
    let maps = [0xa200, 0xa210, 0xa230].map(|tag| map(tag, "a.png", 50, &tiled));
    let roof = [[0.0; 3], [1.0, 0.0, 1.0], [1.0, 1.0, 1.0], [2.0, 0.0, 0.0]];
    let roof = [vertices(&roof), faces(&[[0, 1, 2], [1, 3, 2]], &[smoothing(&[1, 3])])];
    let posed = [at([1.0; 3]), track(0xb021, &[1.0, 0.0, 0.0, 1.0]), track(0xb022, &[2.0; 3])];
    file(
        &[
            material("paint", [9, 8, 7], &[maps.concat(), chunk(0xa050, &[percent(10)])]),
            wedge("hull", [0.0; 3]),
            object("turret", &roof),
            camera([0.0, -9.0, 0.0], [0.0; 3], 50.0),
        ],
        &[
            node(0, "hull", NO_PARENT, &[pivot([1.0; 3]), at([0.0; 3])]),
            node(1, "turret", 0, &posed),
            node(2, "$$$DUMMY", 1, &[called("muzzle"), at([0.0, 1.0, 0.0])]),
        ],
    )
}
