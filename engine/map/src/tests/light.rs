use super::*;
use level::light::{Atlas, Texel};

struct Lit(Loaded);

impl Lit {
    fn new(text: String) -> Self {
        Self(Saved::new(text + START).loader.load().unwrap())
    }

    /// The nearest texel of each floor that lies at `point`.
    fn texels(&self, point: Vec3) -> Vec<Texel> {
        self.texels_after(|atlas| atlas, point)
    }

    fn texels_after(&self, resize: fn(Atlas) -> Atlas, point: Vec3) -> Vec<Texel> {
        let mut found = Vec::new();
        for (index, chunk) in self.0.map.chunks.iter().enumerate() {
            let (faces, atlas) = (chunk.faces.iter(), resize(self.lighting().atlas(index)));
            let lit = faces.filter(|face| self.0.map.surfaces[face.surface].look.has_lightmap());
            for (index, face) in lit.enumerate() {
                let bounds = sim::Bounds::around(face.corners.iter().copied());
                if face.normal == Vec3::Y && bounds.nearest(point).distance(point) < 1e-3 {
                    let place = (atlas.uv(index, point) * atlas.size.as_vec2()).as_uvec2();
                    found.push(atlas.texel(place));
                }
            }
        }
        found
    }

    fn floor(&self, x: i32, y: i32) -> Vec3 {
        self.texels(at(x, y, 0))[0].color()
    }

    fn probe(&self, point: Vec3) -> Vec3 {
        self.lighting().probes.at(self.0.map.level.cells(), point).unwrap().average()
    }

    fn lighting(&self) -> &crate::Lighting {
        self.0.lighting.as_ref().unwrap()
    }
}

fn lamp(keys: &str) -> String {
    entity("light", &format!("origin=192 128 96, light=280, {keys}"), "")
}

#[test]
fn no_light_passes_a_wall_however_thin() {
    let rooms = world(&(room() + &brush([250, 0, 0, 251, 256, 128], WALL)));
    let lit = Lit::new(rooms + &lamp("") + &entity("info_player_coop", "origin=400 64 24", ""));
    let dark = lit.0.map.sources.minimum;
    assert!(lit.floor(240, 128).x > 0.5 && lit.probe(at(240, 128, 32)).x > 0.5);
    for x in [252, 260, 400] {
        assert!(lit.floor(x, 128).abs_diff_eq(dark, 0.01), "{x}: {}", lit.floor(x, 128));
        assert!(lit.probe(at(x, 128, 32)).abs_diff_eq(dark, 0.01), "{x}");
    }
}

#[test]
fn a_lamp_gives_its_colour_and_direction_and_bounces_into_its_shadow() {
    let screen = brush([256, 64, 0, 272, 192, 100], WALL);
    let lit = Lit::new(world(&(room() + &screen)) + &lamp("_color=255 40 40"));
    let [near, far, shade] = [192, 8, 304].map(|x| lit.floor(x, 128));
    assert!(near.x > 1.2 * far.x && near.x > 3.0 * near.z, "{near} {far}");
    assert!(lit.texels(at(64, 128, 0))[0].direction().x > 0.3);
    assert!(shade.x > 1.1 * shade.z && shade.x < 0.5 * far.x, "{shade} {far}");
}

#[test]
fn faces_that_share_an_edge_share_its_light() {
    let floors = brush([0, 0, -8, 160, 256, 0], "depot/cap") + &walls([[160, 0, -8, 512, 256, 0]]);
    let lit = Lit::new(world(&(floors + &walls(shell([0, 0, -8, 512, 256, 128])))) + &lamp(""));
    for y in (32..240).step_by(16) {
        let texels = lit.texels(at(160, y, 0));
        let is_same = |it: &Texel| it.color().abs_diff_eq(texels[0].color(), 0.03);
        assert!(texels.len() > 1 && texels.iter().all(is_same), "{y}: {texels:?}");
    }
}

#[test]
fn the_sun_comes_through_a_skylight_alone() {
    let sides = walls(shell([0, 0, 0, 512, 256, 128]).into_iter().take(5));
    let roof = brush([0, 0, 128, 128, 256, 144], "sky1") + &walls([[128, 0, 128, 512, 256, 144]]);
    let lit = Lit::new(entity("worldspawn", "_sunlight=250", &(sides + &roof)));
    assert!(lit.floor(64, 128).x > 0.9 && lit.floor(400, 128).x < 0.2);
}

#[test]
fn a_glowing_texture_lights_its_room_and_a_map_with_no_lights_is_lit_evenly() {
    let rooms = world(&(room() + &brush([32, 96, 120, 96, 160, 128], "depot/cap")));
    let glowing = Lit::new(rooms.clone() + &lamp("_surface=depot/cap"));
    assert!(glowing.floor(64, 128).x > 3.0 * glowing.floor(480, 128).x);
    let even = Lit::new(rooms);
    assert!(even.floor(64, 128) == even.floor(480, 32) && even.floor(64, 128).x > 0.7);
}

#[test]
fn a_halved_atlas_is_smaller_and_keeps_the_light_in_its_place() {
    let lit = Lit::new(world(&room()) + &lamp(""));
    let atlas = lit.lighting().atlas(0);
    assert!(2 * atlas.halved().texels.len() < atlas.texels.len());
    for point in [at(32, 32, 0), at(128, 128, 0), at(448, 192, 0)] {
        let halved = lit.texels_after(|atlas| atlas.halved(), point);
        assert_eq!(halved[0].color(), lit.texels(point)[0].color(), "{point}");
    }
}

#[test]
fn a_thing_that_stands_on_the_middle_of_a_floor_leaves_its_edges_lit() {
    let floor = brush([224, 96, -8, 288, 160, 1], "depot/cap");
    let post = entity("func_detail", "", &brush([248, 120, 1, 264, 136, 32], WALL));
    let [bare, with_post] =
        ["", &post].map(|it| Lit::new(world(&(room() + &floor)) + it + &lamp("")));
    for corner in [at(224, 96, 1), at(224, 160, 1)] {
        let [before, after] = [&bare, &with_post].map(|it| it.texels(corner)[0]);
        assert!(after.color().abs_diff_eq(before.color(), 0.05), "{before:?} {after:?}");
        assert!(after.direction().abs_diff_eq(before.direction(), 0.1), "{before:?} {after:?}");
    }
}
