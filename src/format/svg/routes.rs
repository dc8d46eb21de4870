//! The curve of each link. It runs level through a column, so it crosses no state or label.

use std::fmt::Write;

use layout::core::geometry::Point;

use super::layers::{LOOP_HEIGHT, Plan, RADIUS, half_width};
use super::scene::Scene;

pub const HEAD_LENGTH: f64 = 8.0;
/// The widest angle from the level at which a link meets a state, and the room between two, in
/// radians. Like the lengths here, they are matters of taste.
const MAX_ANGLE: f64 = 0.95;
const SPREAD: f64 = 0.5;

/// An SVG path that stops where its arrowhead starts.
pub struct Route {
    pub path: String,
    pub tip: Point,
    /// A unit vector from the tip back along the path.
    pub back: Point,
}

/// Where a link meets a state, and the way that it leaves from there.
#[derive(Clone, Copy)]
struct Port {
    at: Point,
    outward: Point,
    /// How far it runs level to pass between the label of a loop and a note.
    run: f64,
}

pub fn routes(scene: &Scene, plan: &Plan) -> Vec<Route> {
    let ports = ports(scene, plan);
    let route = |(index, chain): (usize, &Vec<usize>)| match ports[index] {
        [Some(from), Some(to)] => between(plan, &chain[1..chain.len() - 1], from, to),
        _ => {
            let state = scene.links[index].source;
            self_loop(plan.anchor(state), half_width(&scene.nodes[state]))
        }
    };
    plan.chains.iter().enumerate().map(route).collect()
}

/// Both ends of each link but a loop, fanned out on each side of each state.
fn ports(scene: &Scene, plan: &Plan) -> Vec<[Option<Port>; 2]> {
    let mut sides = vec![[Vec::new(), Vec::new()]; scene.nodes.len()];
    for (link, chain) in plan.chains.iter().enumerate().filter(|(_, chain)| !chain.is_empty()) {
        let last = chain.len() - 1;
        for (end, state, next) in [(0, chain[0], chain[1]), (1, chain[last], chain[last - 1])] {
            let towards = plan.anchor(next).sub(plan.anchor(state));
            sides[state][usize::from(towards.x > 0.0)].push((towards.y, link, end));
        }
    }
    let mut ports = vec![[None; 2]; plan.chains.len()];
    for (state, sides) in sides.into_iter().enumerate() {
        let (centre, outline) = (plan.anchor(state), half_width(&scene.nodes[state]));
        let margin = plan.columns[plan.slots[state].column].1 - outline;
        let has_note = !scene.nodes[state].note.is_empty();
        for (mut ends, sign) in sides.into_iter().zip([-1.0, 1.0]) {
            ends.sort_by(|a, b| a.0.total_cmp(&b.0));
            let slope = |climb: f64| {
                if has_note { -SPREAD * (ends.len() as f64 - 1.0) / 2.0 } else { climb.atan2(70.0) }
            };
            let angles = fan(ends.iter().map(|end| slope(end.0)).collect());
            for ((_, link, end), angle) in ends.into_iter().zip(angles) {
                let radial = Point::new(sign * angle.cos(), angle.sin());
                let level = Point::new(sign, 0.0);
                let at = centre.add(radial.scale(RADIUS)).add(level.scale(outline - RADIUS));
                ports[link][end] = Some(match margin > 30.0 || has_note {
                    true => Port { at, outward: level, run: margin + RADIUS * (1.0 - angle.cos()) },
                    false => Port { at, outward: radial, run: 0.0 },
                });
            }
        }
    }
    ports
}

/// Moves sorted angles apart, and into range.
fn fan(mut angles: Vec<f64>) -> Vec<f64> {
    let step = SPREAD.min(2.0 * MAX_ANGLE / angles.len() as f64);
    let mut floor = -MAX_ANGLE;
    for angle in &mut angles {
        *angle = angle.max(floor);
        floor = *angle + step;
    }
    let mut ceiling = MAX_ANGLE;
    for angle in angles.iter_mut().rev() {
        *angle = angle.min(ceiling);
        ceiling = *angle - step;
    }
    angles
}

fn between(plan: &Plan, slots: &[usize], from: Port, to: Port) -> Route {
    let forward = Point::new(from.outward.x.signum(), 0.0);
    let mut pen = Pen::new(from.at);
    pen.line(from.at.add(from.outward.scale(from.run)));
    let mut heading = from.outward;
    for &slot in slots {
        let half = forward.scale(plan.columns[plan.slots[slot].column].1);
        pen.curve(heading, plan.anchor(slot).sub(half), forward.neg());
        pen.line(plan.anchor(slot).add(half));
        heading = forward;
    }
    pen.curve(heading, to.at.add(to.outward.scale(to.run.max(HEAD_LENGTH))), to.outward);
    pen.line(to.at.add(to.outward.scale(HEAD_LENGTH)));
    Route { path: pen.path, tip: to.at, back: to.outward }
}

fn self_loop(centre: Point, outline: f64) -> Route {
    let top = if outline > RADIUS + 6.0 { RADIUS } else { RADIUS - 2.0 };
    let [from, tip] = [-8.0, 8.0].map(|x| centre.add(Point::new(x, -top)));
    let back = Point::new(0.26, -0.966);
    let [left, right] =
        [-19.0, 17.0].map(|x| centre.add(Point::new(x, -RADIUS - 1.2 * LOOP_HEIGHT)));
    let mut pen = Pen::new(from);
    pen.command('C', &[left, right, tip.add(back.scale(HEAD_LENGTH))]);
    Route { path: pen.path, tip, back }
}

/// A level arrow.
pub fn straight(from: Point, tip: Point) -> Route {
    let back = Point::new((from.x - tip.x).signum(), 0.0);
    let mut pen = Pen::new(from);
    pen.line(tip.add(back.scale(HEAD_LENGTH)));
    Route { path: pen.path, tip, back }
}

struct Pen {
    path: String,
    at: Point,
}

impl Pen {
    fn new(at: Point) -> Self {
        let mut pen = Self { path: String::new(), at };
        pen.command('M', &[at]);
        pen
    }

    fn command(&mut self, letter: char, points: &[Point]) {
        self.path.push(letter);
        for &point in points {
            let _ = write!(self.path, "{:.1},{:.1} ", point.x, point.y);
            self.at = point;
        }
    }

    fn line(&mut self, to: Point) {
        if self.at.distance_to(to) > 0.1 {
            self.command('L', &[to]);
        }
    }

    /// Leaves along `heading`, and arrives from the direction `approach`.
    fn curve(&mut self, heading: Point, to: Point, approach: Point) {
        let reach = (to.x - self.at.x).abs() / 2.0;
        self.command('C', &[self.at.add(heading.scale(reach)), to.add(approach.scale(reach)), to]);
    }
}
