//! Sugiyama's layered layout, from left to right. States and labels take turns in the columns.
//!
//! A state's column is its longest distance from a start. A link gets a box in each column that it
//! crosses, and each column is then sorted so that few links cross one another.
//!
//! The layout crate orders and places the boxes of each column. The columns are made here, as its
//! own search for cycles takes exponential time on automata.

use layout::adt::dag::NodeHandle;
use layout::core::base::Orientation;
use layout::core::geometry::{Point, Position};
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use layout::topo::optimizer::EdgeCrossOptimizer;
use layout::topo::placer::Placer;

use super::scene::{Node, Scene};
use super::text::{self, width};

/// The most states in a picture, and the most labels and bends: judgements of what can be read.
pub const MAX_STATES: usize = 200;
pub const MAX_BOXES: usize = 20_000;
/// This and the other lengths are in pixels, and matters of taste.
pub const RADIUS: f64 = 19.0;
/// How far a loop rises above its state.
pub const LOOP_HEIGHT: f64 = 26.0;
/// The length of the arrow into a start state.
pub const START_LENGTH: f64 = 26.0;
/// The room on each side of a note's text, and between two boxes of a column.
pub const NOTE_PADDING: f64 = 5.0;
const GAP: f64 = 10.0;
/// The widest gap between columns that must fit a page.
const NARROW_GAP: f64 = 34.0;
/// The layout crate's ordering is better than barycentres alone, but cubic. This is a judgement.
const FEW_BOXES: usize = 250;

/// A state, a label or a bend. Links pass through its anchor.
#[derive(Clone, Copy)]
pub struct Slot {
    pub column: usize,
    pub y: f64,
    half_width: f64,
    above: f64,
    below: f64,
}

pub struct Plan {
    /// The states come first, in order.
    pub slots: Vec<Slot>,
    /// For each link, its slots from source to target; the second holds the label. Empty for a loop.
    pub chains: Vec<Vec<usize>>,
    /// The centre and half the width of each column.
    pub columns: Vec<(f64, f64)>,
    pub size: Point,
}

/// Half the width of a state's outline.
pub fn half_width(node: &Node) -> f64 {
    RADIUS.max(width(&node.name) / 2.0 + if node.name.len() > 3 { 12.0 } else { 0.0 })
}

/// The size of the box under a state.
pub fn note_size(node: &Node) -> Point {
    let ((wide, high), padding) =
        (text::size(&node.note), if node.note.is_empty() { 0.0 } else { NOTE_PADDING });
    Point::new(wide + 2.0 * padding, high + padding)
}

/// Places everything, unless there is too much. Given a `height` to keep to, the links must be a
/// tree without labels, and states move right to where there is room.
pub fn arrange(scene: &Scene, height: Option<f64>) -> Option<Plan> {
    if scene.nodes.len() > MAX_STATES {
        return None;
    }
    let state = |(node, rank): (&Node, usize)| {
        let outline = half_width(node) + if node.start { START_LENGTH } else { 0.0 };
        let (note, clearance) =
            (note_size(node), if height.is_some() { RADIUS } else { RADIUS + 6.0 });
        let half_width = outline.max(note.x / 2.0);
        Slot { column: 2 * rank, y: 0.0, half_width, above: clearance, below: clearance + note.y }
    };
    let mut slots: Vec<_> = scene.nodes.iter().zip(ranks(scene)).map(state).collect();
    if let Some(height) = height {
        fill_columns(&mut slots, scene, height);
    }
    let mut chains = Vec::new();
    for link in &scene.links {
        let (from, to) = (slots[link.source].column, slots[link.target].column);
        let (label_width, label_height) = text::size(&link.lines);
        if link.source == link.target {
            let slot = &mut slots[link.source];
            slot.half_width = slot.half_width.max(label_width / 2.0);
            slot.above += LOOP_HEIGHT + label_height;
            chains.push(Vec::new());
            continue;
        }
        let first = slots.len();
        slots.extend((1..from.abs_diff(to)).map(|step| {
            let column = if from < to { from + step } else { from - step };
            Slot { column, y: 0.0, half_width: 0.0, above: 2.0, below: 2.0 }
        }));
        if let Some(label) = slots.get_mut(first) {
            (label.half_width, label.above) = (label_width / 2.0, label.above + label_height + 2.0);
        }
        chains.push(
            [link.source].into_iter().chain(first..slots.len()).chain([link.target]).collect(),
        );
        if slots.len() > MAX_BOXES {
            return None;
        }
    }
    let mut plan = Plan { slots, chains, columns: Vec::new(), size: Point::zero() };
    if !plan.slots.is_empty() {
        plan.place_in_columns(height);
        plan.place_columns(if height.is_some() { NARROW_GAP } else { f64::INFINITY });
    }
    Some(plan)
}

/// Puts each state in the first column after its parent's that has room. A large scene gets more
/// than `height`, so that it keeps the shape of a page.
fn fill_columns(slots: &mut [Slot], scene: &Scene, height: f64) {
    /// A link that passes through a column takes this much of it.
    const BEND: f64 = 6.0 + GAP;
    let extent = |slot: &Slot| slot.above + slot.below + GAP;
    let area: f64 = slots.iter().map(|slot| 2.0 * slot.half_width * extent(slot)).sum();
    let height = height.max(area.sqrt() * 0.9);
    let mut parents = vec![None; slots.len()];
    scene.links.iter().for_each(|link| parents[link.target] = Some(link.source));
    let roots = (0..slots.len()).filter(|&state| parents[state].is_none());
    let mut used: Vec<f64> = Vec::new();
    for state in roots.chain(scene.links.iter().map(|link| link.target)) {
        let mut column = parents[state].map_or(0, |parent| slots[parent].column + 1);
        let needed = extent(&slots[state]);
        while used.get(column).is_some_and(|&used| used + needed + 2.0 * BEND > height) {
            used[column] += BEND;
            column += 1;
        }
        used.resize(used.len().max(column + 1), 0.0);
        used[column] += needed;
        slots[state].column = column;
    }
}

/// Each state's longest distance from a start, without the links that close cycles.
fn ranks(scene: &Scene) -> Vec<usize> {
    /// Depth-first search. A state's successors are taken away when it is entered.
    fn visit(state: usize, unvisited: &mut [Option<&Vec<usize>>], finished: &mut Vec<usize>) {
        if let Some(successors) = unvisited[state].take() {
            successors.iter().for_each(|&next| visit(next, unvisited, finished));
            finished.push(state);
        }
    }
    let count = scene.nodes.len();
    let mut successors = vec![Vec::new(); count];
    scene.links.iter().for_each(|link| successors[link.source].push(link.target));
    let (mut unvisited, mut finished): (Vec<_>, _) =
        (successors.iter().map(Some).collect(), Vec::new());
    let roots = (0..count).filter(|&state| scene.nodes[state].start).chain(0..count);
    roots.for_each(|root| visit(root, &mut unvisited, &mut finished));
    let (mut ranks, mut done) = (vec![0; count], vec![false; count]);
    for state in finished.into_iter().rev() {
        done[state] = true;
        for &next in successors[state].iter().filter(|&&next| !done[next]) {
            ranks[next] = ranks[next].max(ranks[state] + 1);
        }
    }
    ranks
}

impl Plan {
    /// The pairs of slots that a link joins, the left one first.
    fn hops(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.chains.iter().flat_map(|chain| chain.iter().zip(chain.iter().skip(1)));
        let column = |slot: usize| self.slots[slot].column;
        pairs.map(move |(&a, &b)| if column(a) < column(b) { (a, b) } else { (b, a) })
    }

    fn place_in_columns(&mut self, height: Option<f64>) {
        let mut graph = VisualGraph::new(Orientation::LeftToRight);
        graph.dag.set_validate(false);
        for &Slot { half_width, above, below, .. } in &self.slots {
            let size = Point::new(2.0 * half_width + 1.0, above + below);
            let (shape, look) = (ShapeKind::None, StyleAttr::simple());
            let mut element = Element::create(shape, look, Orientation::LeftToRight, size);
            let anchor = Point::new(0.0, (above - below) / 2.0);
            element.pos = Position::new(Point::zero(), size, anchor, Point::splat(GAP));
            graph.add_node(element);
        }
        self.hops().for_each(|(left, right)| graph.dag.add_edge(left.into(), right.into()));
        let handles = |column: Vec<usize>| column.into_iter().map(NodeHandle::from).collect();
        *graph.dag.ranks_mut() = self.order().into_iter().map(handles).collect();
        if self.slots.len() <= FEW_BOXES {
            EdgeCrossOptimizer::new(&mut graph.dag).optimize();
        }
        Placer::new(&mut graph).layout(false);
        for (index, slot) in self.slots.iter_mut().enumerate() {
            slot.y = graph.pos(index.into()).center().y;
        }
        if let Some(height) = height {
            self.squeeze(height);
        }
        let top = self.slots.iter().map(|slot| slot.y - slot.above).fold(f64::INFINITY, f64::min);
        self.slots.iter_mut().for_each(|slot| slot.y -= top);
        self.size.y = self.slots.iter().map(|slot| slot.y + slot.below).fold(0.0, f64::max);
    }

    /// Moves the slots of each column together, in their order, until they span at most `height`.
    fn squeeze(&mut self, height: f64) {
        let top = self.slots.iter().map(|slot| slot.y - slot.above).fold(f64::INFINITY, f64::min);
        let mut slots: Vec<_> = self.slots.iter_mut().collect();
        slots.sort_by(|a, b| a.column.cmp(&b.column).then(b.y.total_cmp(&a.y)));
        let columns = || slots.chunk_by(|a, b| a.column == b.column);
        let needed = |column: &[&mut Slot]| {
            column.iter().map(|it| it.above + it.below + GAP).sum::<f64>() - GAP
        };
        let bottom = top + columns().map(needed).fold(height, f64::max);
        for column in slots.chunk_by_mut(|a, b| a.column == b.column) {
            let mut floor = bottom;
            for slot in column {
                slot.y = slot.y.min(floor - slot.below);
                floor = slot.y - slot.above - GAP;
            }
        }
    }

    /// Each column's slots, sorted by the barycentres of their neighbours in sweeps to and fro.
    fn order(&self) -> Vec<Vec<usize>> {
        let count = self.slots.iter().map(|slot| slot.column + 1).max().unwrap_or(0);
        let mut columns = vec![Vec::new(); count];
        self.slots.iter().enumerate().for_each(|(index, slot)| columns[slot.column].push(index));
        let mut neighbours = [(); 2].map(|()| vec![Vec::new(); self.slots.len()]);
        for (left, right) in self.hops() {
            neighbours[0][right].push(left);
            neighbours[1][left].push(right);
        }
        let mut height = vec![0.5; self.slots.len()];
        for side in (0..13).map(|sweep| sweep % 2) {
            for step in 0..count {
                let column = &mut columns[if side == 0 { step } else { count - 1 - step }];
                for &slot in column.iter().filter(|&&slot| !neighbours[side][slot].is_empty()) {
                    let others = &neighbours[side][slot];
                    height[slot] =
                        others.iter().map(|&it| height[it]).sum::<f64>() / others.len() as f64;
                }
                column.sort_by(|&a, &b| height[a].total_cmp(&height[b]));
                for (position, &slot) in column.iter().enumerate() {
                    height[slot] = (position as f64 + 0.5) / column.len() as f64;
                }
            }
        }
        columns
    }

    /// Links bend only between columns, so a gap widens with the climb across it.
    fn place_columns(&mut self, widest_gap: f64) {
        let count = self.slots.iter().map(|slot| slot.column + 1).max().unwrap_or(0);
        let (mut half_widths, mut climbs) = (vec![0.0_f64; count], vec![0.0_f64; count]);
        for slot in &self.slots {
            half_widths[slot.column] = half_widths[slot.column].max(slot.half_width);
        }
        for (left, right) in self.hops().map(|(left, right)| (self.slots[left], self.slots[right]))
        {
            climbs[left.column] = climbs[left.column].max((left.y - right.y).abs());
        }
        let mut x = 0.0;
        for (half_width, climb) in half_widths.into_iter().zip(climbs) {
            self.columns.push((x + half_width, half_width));
            self.size.x = x + 2.0 * half_width;
            x = self.size.x + widest_gap.min(18.0 + 2.6 * climb.sqrt());
        }
    }

    /// Where links pass through a slot.
    pub fn anchor(&self, slot: usize) -> Point {
        Point::new(self.columns[self.slots[slot].column].0, self.slots[slot].y)
    }
}

#[cfg(test)]
mod tests {
    use super::super::scene::Link;
    use super::*;

    #[test]
    fn a_rank_is_the_longest_distance_without_back_edges() {
        let node = |start| Node { start, ..Node::default() };
        let link = |(source, target)| Link { source, target, lines: Vec::new() };
        let links = [(0, 2), (0, 1), (1, 2), (2, 0)].map(link).into();
        assert_eq!(
            ranks(&Scene {
                nodes: [true, false, false].map(node).into(),
                links,
                footer: Vec::new()
            }),
            [0, 1, 2]
        );
    }
}
