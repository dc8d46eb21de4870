//! The SVG text of a laid-out scene.

use layout::core::geometry::Point;

use super::layers::{LOOP_HEIGHT, Plan, RADIUS, START_LENGTH, half_width};
use super::routes::{HEAD_LENGTH, Route, entry, routes};
use super::scene::{LINE_HEIGHT, Line, Link, Node, Role, Scene, shorten, width};

const MARGIN: f64 = 14.0;
const FONT: &str = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";
const INK: &str = "#1f2937";
const EFFECT_INK: &str = "#0f766e";

/// The colour of lines, and of what they enclose. Colour-blind readers tell blue from orange.
fn colours(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::None => ("#64748b", "#f1f5f9"),
        Role::Once => ("#1d4ed8", "#dbeafe"),
        Role::ForEver => ("#c2410c", "#ffedd5"),
    }
}

fn stroke(role: Role) -> String {
    let thickness = if role == Role::None { 1.2 } else { 2.4 };
    format!(r#"stroke="{}" stroke-width="{thickness}""#, colours(role).0)
}

pub fn paint(scene: &Scene, plan: &Plan, notes: &[String], title: Option<&str>) -> String {
    let mut footer: Vec<_> = notes.iter().map(|note| (shorten(note), INK)).collect();
    for (role, meaning) in [(Role::Once, "— taken once"), (Role::ForEver, "— repeated for ever")]
    {
        if scene.links.iter().flat_map(|link| &link.lines).any(|line| line.role == role) {
            footer.push((meaning.to_owned(), colours(role).0));
        }
    }
    let wide =
        footer.iter().map(|(note, _)| width(note)).fold(plan.size.x, f64::max) + 2.0 * MARGIN;
    let high = plan.size.y + footer.len() as f64 * LINE_HEIGHT + 2.0 * MARGIN;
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
        label(&mut svg, &link.lines, chain.get(1).map_or_else(above_loop, |&it| plan.anchor(it)));
    }
    for (line, (note, colour)) in footer.iter().enumerate() {
        let y = plan.size.y + MARGIN / 2.0 + (line + 1) as f64 * LINE_HEIGHT;
        let note = escape(note);
        put!(svg, r#"<text y="{y:.1}" text-anchor="start" fill="{colour}">{note}</text>"#);
    }
    put!(svg, "</g>\n</svg>");
    svg
}

fn arrow(svg: &mut String, Route { path, tip, back }: &Route, role: Role) {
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
        arrow(svg, &entry(centre.sub(Point::new(outline, 0.0)), START_LENGTH), Role::None);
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

/// The last line sits just above `base`.
fn label(svg: &mut String, lines: &[Line], base: Point) {
    for (index, Line { triggers, effect, role }) in lines.iter().enumerate() {
        let y = base.y - 5.0 - (lines.len() - 1 - index) as f64 * LINE_HEIGHT;
        let (style, ink) = match role {
            Role::None => (String::new(), EFFECT_INK),
            _ => (format!(r#" fill="{}" font-weight="bold""#, colours(*role).0), colours(*role).0),
        };
        let effect = match &**effect {
            "" => String::new(),
            _ => format!(r#"<tspan fill="{ink}">{}</tspan>"#, escape(effect)),
        };
        let (x, triggers) = (base.x, escape(triggers));
        put!(svg, r#"<text x="{x:.1}" y="{y:.1}"{style}>{triggers}{effect}</text>"#);
    }
}

/// XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}
