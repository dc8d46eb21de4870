//! The SVG text of a laid-out scene.

use layout::core::geometry::Point;

use super::layers::{LOOP_HEIGHT, NOTE_PADDING, Plan, RADIUS, START_LENGTH, half_width, note_size};
use super::routes::{HEAD_LENGTH, Route, routes, straight};
use super::scene::{Link, Node, Role, Scene};
use super::text::{self, LINE_HEIGHT, Line, escape};

const MARGIN: f64 = 14.0;
const FONT: &str = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";
const INK: &str = "#1f2937";
const EFFECT_INK: &str = "#0f766e";
const GOAL_INK: &str = "#7e22ce";

/// A finished drawing to go beneath the scene.
pub struct Panel {
    pub svg: String,
    pub size: Point,
}

/// The colour of lines, and of what they enclose. Colour-blind readers tell blue from orange.
pub fn colours(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::None => ("#64748b", "#f1f5f9"),
        Role::Once => ("#1d4ed8", "#dbeafe"),
        Role::ForEver => ("#c2410c", "#ffedd5"),
    }
}

pub fn stroke(role: Role) -> String {
    let thickness = if role == Role::None { 1.2 } else { 2.4 };
    format!(r#"stroke="{}" stroke-width="{thickness}""#, colours(role).0)
}

/// What the margins and the footer add to the size of a plan.
pub fn frame(scene: &Scene) -> Point {
    Point::new(2.0 * MARGIN, 2.0 * MARGIN + text::size(&scene.footer).1)
}

pub fn paint(scene: &Scene, plan: &Plan, panel: Option<&Panel>, title: Option<&str>) -> String {
    let (Point { x: margins, y: below }, footer) = (frame(scene), text::size(&scene.footer).0);
    let extra = panel.map_or(Point::zero(), |panel| panel.size.add(Point::new(0.0, MARGIN)));
    let (wide, high) =
        (plan.size.x.max(footer).max(extra.x) + margins, plan.size.y + below + extra.y);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{wide:.0}\" height=\"{high:.0}\" \
         viewBox=\"0 0 {wide:.0} {high:.0}\" font-family=\"{FONT}\" font-size=\"12\" xml:space=\"preserve\">\n"
    );
    if let Some(title) = title {
        put!(svg, "<title>{}</title>", escape(title));
    }
    put!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#);
    put!(svg, r#"<g transform="translate({MARGIN} {MARGIN})" text-anchor="middle" fill="{INK}">"#);
    let mut links: Vec<_> = scene.links.iter().map(Link::role).zip(routes(scene, plan)).collect();
    links.sort_by_key(|&(role, _)| role);
    links.iter().for_each(|(role, route)| arrow(&mut svg, route, *role));
    for (index, node) in scene.nodes.iter().enumerate() {
        state(&mut svg, node, plan.anchor(index));
    }
    for (link, chain) in scene.links.iter().zip(&plan.chains) {
        let above_loop = || plan.anchor(link.source).sub(Point::new(0.0, RADIUS + LOOP_HEIGHT));
        let base = chain.get(1).map_or_else(above_loop, |&it| plan.anchor(it));
        let top = base.sub(Point::new(0.0, 5.0 + text::size(&link.lines).1));
        block(&mut svg, &link.lines, top, "");
    }
    let left_aligned = r#" text-anchor="start""#;
    let footer = scene.footer.iter().zip(0..).map(|(line, at)| (line, f64::from(at) * LINE_HEIGHT));
    for (line, offset) in footer {
        let top = Point::new(0.0, plan.size.y + MARGIN / 2.0 + offset);
        let ink = if line.role == Role::None { INK } else { colours(line.role).0 };
        let plain = Line { role: Role::None, ..line.clone() };
        block(&mut svg, &[plain], top, &format!(r#"{left_aligned} fill="{ink}""#));
    }
    if let Some(Panel { svg: drawing, .. }) = panel {
        put!(svg, "<g transform=\"translate(0 {:.1})\">\n{drawing}</g>", plan.size.y + below);
    }
    put!(svg, "</g>\n</svg>");
    svg
}

pub fn arrow(svg: &mut String, Route { path, tip, back }: &Route, role: Role) {
    put!(svg, r#"<path d="{}" fill="none" {}/>"#, path.trim_end(), stroke(role));
    let base = tip.add(back.scale(HEAD_LENGTH + 0.5));
    let across = Point::new(back.y, -back.x).scale(if role == Role::None { 3.2 } else { 4.4 });
    let corners =
        [*tip, base.add(across), base.sub(across)].map(|it| format!("{:.1},{:.1}", it.x, it.y));
    put!(svg, r#"<polygon points="{}" fill="{}"/>"#, corners.join(" "), colours(role).0);
}

fn state(svg: &mut String, node: &Node, centre: Point) {
    let outline = half_width(node);
    if node.start {
        let tip = centre.sub(Point::new(outline, 0.0));
        arrow(svg, &straight(tip.sub(Point::new(START_LENGTH, 0.0)), tip), Role::None);
    }
    if !node.note.is_empty() {
        let Point { x: wide, y: high } = note_size(node);
        let (x, y) = (centre.x - wide / 2.0, centre.y + RADIUS);
        let look = r##"rx="4" fill="#fefce8" stroke="#d6d3d1""##;
        put!(svg, r#"<rect x="{x:.1}" y="{y:.1}" width="{wide:.1}" height="{high}" {look}/>"#);
        block(svg, &node.note, Point::new(x + NOTE_PADDING, y), r#" text-anchor="start""#);
    }
    for inset in [0.0, 3.5].into_iter().take(1 + usize::from(node.double)) {
        let (half, radius) = (outline - inset, RADIUS - inset);
        let (x, y, wide, high) = (centre.x - half, centre.y - radius, 2.0 * half, 2.0 * radius);
        let (fill, stroke) = (colours(node.role).1, stroke(node.role).replace("2.4", "1.8"));
        put!(
            svg,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{wide:.1}" height="{high}" rx="{radius}" fill="{fill}" {stroke}/>"#
        );
    }
    let (x, y, name) = (centre.x, centre.y + 4.0, escape(&node.name));
    put!(svg, r#"<text x="{x:.1}" y="{y:.1}">{name}</text>"#);
}

/// The first line hangs from `top`.
fn block(svg: &mut String, lines: &[Line], top: Point, attributes: &str) {
    for (index, Line { triggers, effect, goal, role }) in lines.iter().enumerate() {
        let (x, y) = (top.x, top.y + (index + 1) as f64 * LINE_HEIGHT);
        let (style, ink) = match role {
            Role::None => (String::new(), EFFECT_INK),
            _ => (format!(r#" fill="{}" font-weight="bold""#, colours(*role).0), colours(*role).0),
        };
        let span = |text: &str, ink| match text {
            "" => String::new(),
            _ => format!(r#"<tspan fill="{ink}">{}</tspan>"#, escape(text)),
        };
        let (triggers, effect, goal) = (escape(triggers), span(effect, ink), span(goal, GOAL_INK));
        put!(
            svg,
            r#"<text x="{x:.1}" y="{y:.1}"{attributes}{style}>{triggers}{effect}{goal}</text>"#
        );
    }
}
