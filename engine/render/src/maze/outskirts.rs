//! The town round a maze, for whoever rises above its walls.

use super::materials::{MaterialId, Materials, Meshes, PANEL};
use crate::context::RenderContext;
use crate::mesh::{MeshBuilder, shaded};
use content::{Bounds, LevelArt};
use glam::{Mat4, Vec2, Vec3, vec3};
use level::maze::WALL_HEIGHT;
use level::terrain::smoothstep;
use raster::LightSet;
use sim::rng::Rng;

/// In metres: the side of a building's lot, and the open ground between the maze and the first.
const LOT: f32 = 22.0;
const CLEARING: f32 = 12.0;
/// Lots along the side of a block, which is culled as one; and blocks beyond each side of the maze.
const BLOCK_LOTS: i32 = 3;
const BLOCKS_DEEP: i32 = 2;
const BUILT_SHARE: f32 = 0.8;
const CHIMNEY_SHARE: f32 = 0.25;
/// The town rises into view while the eye climbs between these heights, so it costs nothing from the ground.
const EMERGING: [f32; 2] = [WALL_HEIGHT - 1.0, WALL_HEIGHT + 0.2];

pub struct Outskirts {
    materials: Materials,
    blocks: Vec<(Bounds, Meshes)>,
}

impl Outskirts {
    /// For a maze that reaches from the origin to `extent`.
    pub fn new(extent: Vec3, art: &LevelArt, seed: u64) -> Self {
        let (mut rng, side) = (Rng::new(seed, 6), LOT * BLOCK_LOTS as f32);
        let maze = Bounds { min: Vec3::ZERO, max: extent }.grown(Vec3::splat(CLEARING + LOT / 2.0));
        let grid = |range: std::ops::Range<i32>| {
            range
                .clone()
                .flat_map(move |z| range.clone().map(move |x| vec3(x as f32, 0.0, z as f32)))
        };
        let block = |corner: Vec3| {
            let (mut builder, mut bounds) = (MeshBuilder::default(), None::<Bounds>);
            for lot in
                grid(0..BLOCK_LOTS).map(|it| corner * side + (it + vec3(0.5, 0.0, 0.5)) * LOT)
            {
                if maze.nearest(lot) != lot && rng.chance(BUILT_SHARE) {
                    let built = building(&mut builder, lot, &mut rng);
                    bounds = Some(bounds.map_or(built, |it| it.union(built)));
                }
            }
            Some((bounds?, builder.finish()))
        };
        let blocks = grid(-BLOCKS_DEEP..(extent.max_element() / side) as i32 + 1 + BLOCKS_DEEP)
            .filter_map(block)
            .collect();
        Self { materials: Materials::new(art), blocks }
    }

    pub fn draw(&self, context: &mut RenderContext) {
        let risen = smoothstep(EMERGING[0], EMERGING[1], context.camera_position.y);
        for (bounds, meshes) in self.blocks.iter().filter(|_| risen > 0.0) {
            for (id, mesh) in meshes.iter().filter(|_| context.visibility.should_draw(*bounds)) {
                context
                    .view
                    .mesh(
                        mesh,
                        self.materials.material(*id, false),
                        Mat4::from_scale(vec3(1.0, risen, 1.0)),
                    )
                    .lights(LightSet::NONE);
            }
        }
    }
}

/// One with a pitched roof, and perhaps a chimney. Gives its bounds.
fn building(builder: &mut MeshBuilder<MaterialId>, middle: Vec3, rng: &mut Rng) -> Bounds {
    let along = if rng.chance(0.5) { Vec3::X } else { Vec3::Z };
    let [length, width] =
        [along * rng.int(3, 5) as f32, sim::angle::right_of(along) * rng.int(2, 3) as f32]
            .map(|it| it * PANEL / 2.0);
    let (storeys, shade) = (rng.int(1, 3), rng.between(0.65, 1.0));
    let eaves = tower(builder, middle, [length, width], storeys, || {
        (MaterialId::Wall(rng.int(0, 3) as usize), shade)
    });
    let ridge = eaves + Vec3::Y * width.length() * 0.6;
    for sign in [1.0, -1.0] {
        let (length, width) = (length * sign, width * sign);
        builder.projected(
            MaterialId::Cap,
            [eaves - length + width, eaves + length + width, ridge + length, ridge - length],
            0.8 * shade,
        );
        builder.projected(
            MaterialId::Rubble,
            [eaves + length + width, eaves + length - width, ridge + length],
            shade,
        );
    }
    let mut top = ridge;
    if rng.chance(CHIMNEY_SHARE) {
        let [a, b] = [length, width].map(|it| it.normalize() * 0.9);
        top = tower(builder, middle + length * 0.6, [a, b], storeys + rng.int(2, 4), || {
            (MaterialId::Pillar, shade)
        });
        builder.projected(
            MaterialId::Cap,
            [top - a + b, top + a + b, top + a - b, top - a - b],
            0.3,
        );
    }
    Bounds { min: middle, max: middle.with_y(top.y) }.grown((length + width).abs())
}

/// Four walls, with a material and a shade for each storey of each. Gives the middle of their top.
fn tower(
    builder: &mut MeshBuilder<MaterialId>,
    foot: Vec3,
    [length, width]: [Vec3; 2],
    storeys: i32,
    mut paint: impl FnMut() -> (MaterialId, f32),
) -> Vec3 {
    let corners = [width - length, width + length, length - width, -length - width];
    for (storey, side) in (0..storeys).flat_map(|storey| (0..4).map(move |side| (storey, side))) {
        let [from, to] = [side, (side + 1) % 4]
            .map(|it| foot + corners[it] + Vec3::Y * storey as f32 * WALL_HEIGHT);
        let ((material, shade), panels, up) =
            (paint(), (from.distance(to) / PANEL).max(1.0), Vec3::Y * WALL_HEIGHT);
        let quad = [
            (from, Vec2::Y),
            (to, Vec2::new(panels, 1.0)),
            (to + up, Vec2::X * panels),
            (from + up, Vec2::ZERO),
        ];
        builder.polygon(material, quad.map(|(at, uv)| shaded(at, uv, shade)));
    }
    foot + Vec3::Y * storeys as f32 * WALL_HEIGHT
}
