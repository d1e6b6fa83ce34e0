//! Where a tank can drive among structures: a grid, with a node for each storey of each column.

use super::Field;
use crate::rules::tuning::{HOVER_HEIGHT, STEP_HEIGHT};
use glam::{IVec2, Vec3, Vec3Swizzles, ivec2};
use level::Contents;
use sim::rng::Rng;
use sim::{Bounds, World, flat_distance, min_by_cost};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// In metres: between columns, from a node to the nearest wall, and to the fence. No wall can stand
/// between two neighbours, since it would be too near to one of them.
const SPACING: f32 = 4.0;
const WALL_CLEARANCE: f32 = 3.2;
const FENCE_CLEARANCE: f32 = 12.0;
/// The most that neighbours differ in height, in metres: on or beside a structure, and on open ground.
const MAX_RISE: [f32; 2] = [1.4, 2.8];
/// The cost of a node beside a wall or a drop, against 1 for one in the open.
const EDGE_COST: f32 = 2.5;
/// A bot heads for a node at most this far along its route.
const LOOK_AHEAD_NODES: usize = 18;
/// A point's node is sought this many columns to each side. A metre of height counts this much.
const SEARCH_COLUMNS: i32 = 2;
const HEIGHT_WEIGHT: f32 = 3.0;
const NEIGHBOURS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
    ivec2(0, -1),
    ivec2(1, -1),
];

type NodeId = u16;

struct Node {
    position: Vec3,
    is_built: bool,
    /// For each of [`NEIGHBOURS`].
    links: [Option<NodeId>; 8],
    /// Whether it can be driven to from the bases, as a roof cannot.
    is_reachable: bool,
}

impl Node {
    fn is_in_the_open(&self) -> bool {
        self.links.iter().all(Option::is_some)
    }
}

pub struct Roads {
    /// Column by column.
    nodes: Vec<Node>,
    /// Where each column begins in `nodes`, and where the last ends.
    starts: Vec<NodeId>,
    /// How many columns lie to each side of the middle one.
    reach: i32,
}

/// What a search works in. It is kept, so that no later one allocates.
#[derive(Clone, Debug, Default)]
pub struct RouteSearch {
    /// For each node, the cost from it to the goal, and the next node on that way.
    ways: Vec<(f32, NodeId)>,
    /// By the bits of the estimated cost, which is never negative.
    open: BinaryHeap<Reverse<(u32, NodeId)>>,
}

impl Roads {
    pub(super) fn survey(field: &Field) -> Self {
        let reach = (field.radius / SPACING) as i32;
        let mut roads = Self { nodes: Vec::new(), starts: vec![0], reach };
        for (x, z) in (-reach..=reach).flat_map(|z| (-reach..=reach).map(move |x| (x, z))) {
            let place = Vec3::new(x as f32, 0.0, z as f32) * SPACING;
            if place.length() < field.radius - FENCE_CLEARANCE {
                roads.add_column(field, place);
            }
            roads.starts.push(roads.nodes.len() as NodeId);
        }
        for id in 0..roads.nodes.len() {
            roads.nodes[id].links = NEIGHBOURS.map(|step| roads.neighbour(&roads.nodes[id], step));
        }
        roads.flood_from(field.bases[0]);
        roads
    }

    /// Somewhere in the open.
    pub fn any_place(&self, rng: &mut Rng) -> Vec3 {
        let first = rng.int(0, self.nodes.len() as i32 - 1) as usize;
        let mut nodes = self.nodes[first..].iter().chain(&self.nodes);
        nodes.find(|it| it.is_reachable && it.is_in_the_open()).map_or(Vec3::ZERO, |it| it.position)
    }

    /// Where to head for, on the way between two points. There is none from or to a roof.
    pub fn waypoint(&self, from: Vec3, to: Vec3, search: &mut RouteSearch) -> Option<Vec3> {
        let [start, goal] = [from, to].map(|point| self.nearest(point, |node| node.is_reachable));
        let (start, goal) = (start?, goal?);
        self.search(start, goal, search);
        let next = |&id: &NodeId| (id != goal).then(|| search.ways[usize::from(id)].1);
        let ahead = std::iter::successors(Some(start), next).take(LOOK_AHEAD_NODES).enumerate();
        let (_, farthest) =
            ahead.filter(|&(n, id)| n <= 2 || self.is_straight(start, id)).last()?;
        Some(if farthest == goal { to } else { self.node(farthest).position })
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[usize::from(id)]
    }

    fn column(&self, at: IVec2) -> std::ops::Range<NodeId> {
        if at.max_element() > self.reach || at.min_element() < -self.reach {
            return 0..0;
        }
        let index = ((at.y + self.reach) * (2 * self.reach + 1) + at.x + self.reach) as usize;
        self.starts[index]..self.starts[index + 1]
    }

    fn add_column(&mut self, field: &Field, place: Vec3) {
        let ground = field.terrain.surface(place);
        let mut floors = vec![ground];
        let column = Bounds { min: place.with_y(ground), max: place.with_y(f32::MAX) };
        field.collision.brushes_in(column, Contents::BODIES, |brush| {
            floors.push(field.surface(place.with_y(brush.bounds.max.y)));
        });
        floors.sort_by(|a, b| b.total_cmp(a));
        floors.dedup_by(|lower, upper| *upper - *lower < HOVER_HEIGHT + STEP_HEIGHT);
        for position in floors.into_iter().map(|floor| place.with_y(floor)) {
            let feet = position + Vec3::Y * HOVER_HEIGHT;
            let is_buried = !field.collision.contents(&[], feet, 0.0, Contents::BODIES).is_empty();
            if !is_buried && field.wall_overlap(feet, WALL_CLEARANCE).is_none() {
                let is_built = position.y > ground;
                self.nodes.push(Node { position, is_built, links: [None; _], is_reachable: false });
            }
        }
    }

    fn neighbour(&self, node: &Node, step: IVec2) -> Option<NodeId> {
        self.column(column_of(node.position) + step).find(|&id| {
            let other = self.node(id);
            let max_rise = MAX_RISE[usize::from(!node.is_built && !other.is_built)];
            (other.position.y - node.position.y).abs() <= max_rise
        })
    }

    fn flood_from(&mut self, point: Vec3) {
        let mut waiting = Vec::from_iter(self.nearest(point, |_| true));
        while let Some(id) = waiting.pop() {
            let node = &mut self.nodes[usize::from(id)];
            if !std::mem::replace(&mut node.is_reachable, true) {
                waiting.extend(node.links.into_iter().flatten());
            }
        }
    }

    fn nearest(&self, point: Vec3, counts: impl Fn(&Node) -> bool) -> Option<NodeId> {
        let (middle, span) = (column_of(point), || -SEARCH_COLUMNS..=SEARCH_COLUMNS);
        let columns = span().flat_map(|z| span().map(move |x| middle.saturating_add(ivec2(x, z))));
        let nodes = columns.flat_map(|at| self.column(at)).filter(|&id| counts(self.node(id)));
        min_by_cost(nodes, |&id| {
            let position = self.node(id).position;
            flat_distance(position, point) + HEIGHT_WEIGHT * (position.y - point.y).abs()
        })
    }

    /// A*, backward, so that each node is left with its next one.
    fn search(&self, start: NodeId, goal: NodeId, RouteSearch { ways, open }: &mut RouteSearch) {
        ways.clear();
        ways.resize(self.nodes.len(), (f32::MAX, goal));
        open.clear();
        open.reserve(self.nodes.len());
        ways[usize::from(goal)].0 = 0.0;
        open.push(Reverse((0, goal)));
        let origin = self.node(start).position;
        while let Some(Reverse((_, id))) = open.pop().filter(|Reverse((_, id))| *id != start) {
            let (node, so_far) = (self.node(id), ways[usize::from(id)].0);
            let weight = if node.is_in_the_open() { 1.0 } else { EDGE_COST };
            for other in node.links.into_iter().flatten() {
                let position = self.node(other).position;
                let cost = so_far + weight * flat_distance(position, node.position);
                if cost < ways[usize::from(other)].0 {
                    ways[usize::from(other)] = (cost, id);
                    open.push(Reverse(((cost + flat_distance(position, origin)).to_bits(), other)));
                }
            }
        }
    }

    /// Whether the line between two nodes stays in the open.
    fn is_straight(&self, from: NodeId, to: NodeId) -> bool {
        let [first, last] = [from, to].map(|id| column_of(self.node(id).position));
        let steps = (last - first).abs().max_element();
        let column = |step: i32| ((last - first).as_vec2() * (step as f32 / steps as f32)).round();
        let end = (1..=steps).try_fold(from, |id, step| {
            let way = (column(step) - column(step - 1)).as_ivec2();
            let next = self.node(id).links[NEIGHBOURS.iter().position(|&it| it == way)?]?;
            (next == to || self.node(next).is_in_the_open()).then_some(next)
        });
        end == Some(to)
    }
}

fn column_of(point: Vec3) -> IVec2 {
    (point.xz() / SPACING).round().as_ivec2()
}
