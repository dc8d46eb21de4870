//! What a picture shows: states, and one labelled link for all the arrows between two of them.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::automata::{LassoRun, Model};
use crate::format::diagram::{Arrow, Circle, Diagram, Reads};

/// The font is monospaced, so that the size of a text is known without it.
const CHARACTER_WIDTH: f64 = 7.25;
pub const LINE_HEIGHT: f64 = 15.0;
/// Lines are broken near this many characters, and a single name is cut at three times as many.
/// This and the most lines of a label are matters of taste.
const LINE_LENGTH: usize = 28;
const MAX_LINES: usize = 40;

/// The part that something plays in the highlighted run.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    #[default]
    None,
    Once,
    ForEver,
}

pub struct Scene {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
}

#[derive(Clone)]
pub struct Node {
    pub name: String,
    pub double: bool,
    pub start: bool,
    pub role: Role,
}

pub struct Link {
    pub source: usize,
    pub target: usize,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub triggers: String,
    pub effect: String,
    pub role: Role,
}

impl Scene {
    pub fn new(model: &Model, diagram: Diagram, run: Option<&LassoRun>) -> Self {
        let node = |Circle { name, double }| Node {
            name: shorten(&name.replace('\n', " ")),
            double,
            start: false,
            role: Role::None,
        };
        let mut nodes: Vec<_> = diagram.circles.into_iter().map(node).collect();
        diagram.starts.iter().for_each(|start| nodes[start.index()].start = true);
        let mut taken = FxHashMap::<_, Vec<_>>::default();
        for (role, moves) in
            run.iter().flat_map(|run| [(Role::Once, &run.stem), (Role::ForEver, &run.cycle)])
        {
            for step in moves {
                taken.entry((step.source, step.target)).or_default().push((step.letter, role));
                nodes[step.source.index()].role = role;
                nodes[step.target.index()].role = role;
            }
        }
        let mut bundles = BTreeMap::<_, IndexMap<_, Vec<_>>>::new();
        for Arrow { source, target, trigger, effect, reads } in diagram.arrows {
            let is_read = |letter| match (reads, model) {
                (Reads::Guard(guard), Model::Omega(it)) => {
                    it.automaton.guards.contains(guard, letter)
                }
                (reads, _) => matches!(reads, Reads::Letter(own) if own == letter),
            };
            let steps = taken.get(&(source, target)).into_iter().flatten();
            let role = steps.filter(|&&(letter, _)| is_read(letter)).map(|&(_, role)| role).max();
            let bundle = bundles.entry((source.index(), target.index())).or_default();
            bundle.entry((effect, role.unwrap_or_default())).or_default().push(trigger);
        }
        let is_omega = matches!(model, Model::Omega(_));
        let link =
            |((source, target), bundle)| Link { source, target, lines: lines(bundle, is_omega) };
        Self { nodes, links: bundles.into_iter().map(link).collect() }
    }

    /// The states and links of the run alone.
    pub fn highlighted_part(self) -> Self {
        let is_empty = self.nodes.iter().all(|node| node.role == Role::None);
        let is_kept = |node: &Node| node.role != Role::None || is_empty && node.start;
        let kept: Vec<_> =
            (0..self.nodes.len()).filter(|&node| is_kept(&self.nodes[node])).collect();
        let renumber = |node| kept.partition_point(|&earlier| earlier < node);
        let links = self.links.into_iter().filter(|link| link.role() != Role::None);
        let links =
            links.map(|it| Link { source: renumber(it.source), target: renumber(it.target), ..it });
        Self {
            links: links.collect(),
            nodes: kept.iter().map(|&n| self.nodes[n].clone()).collect(),
        }
    }
}

impl Link {
    pub fn role(&self) -> Role {
        self.lines.iter().map(|line| line.role).max().unwrap_or_default()
    }

    pub fn label_width(&self) -> f64 {
        let widths = self.lines.iter().map(|line| width(&line.triggers) + width(&line.effect));
        widths.fold(0.0, f64::max)
    }

    pub fn label_height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT
    }
}

/// East Asian characters and emoji take two columns.
pub fn width(text: &str) -> f64 {
    text.chars().map(|c| if c >= '\u{2e80}' { 2.0 } else { 1.0 }).sum::<f64>() * CHARACTER_WIDTH
}

pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(3 * LINE_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The triggers that share an effect are listed once before it.
fn lines(bundle: IndexMap<(String, Role), Vec<String>>, formulas: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    for ((effect, role), triggers) in bundle {
        let separator = if formulas { " | " } else { ", " };
        let pieces =
            triggers.iter().flat_map(|it| it.splitn(if formulas { usize::MAX } else { 1 }, " | "));
        let mut current = String::new();
        let mut finish =
            |triggers: String, effect: String| lines.push(Line { triggers, effect, role });
        for (index, piece) in pieces.map(shorten).enumerate() {
            current.push_str(if index > 0 { separator } else { "" });
            if index > 0 && current.chars().count() + piece.chars().count() > LINE_LENGTH {
                finish(std::mem::take(&mut current).trim_end().to_owned(), String::new());
            }
            current.push_str(&piece);
        }
        let effect =
            effect.strip_prefix('/').map_or(effect.replace('\n', " "), |it| format!(" / {it}"));
        let mut rest = String::new();
        for word in shorten(&effect).split_inclusive(' ') {
            let length = current.chars().count() + rest.chars().count() + word.chars().count();
            if rest.len() > 3 && length > LINE_LENGTH + 4
                || word.len() > 8 && length > 2 * LINE_LENGTH - 12
            {
                finish(std::mem::take(&mut current), std::mem::take(&mut rest));
            }
            rest.push_str(word);
        }
        finish(current, rest);
    }
    if lines.len() > MAX_LINES {
        lines.sort_by_key(|line| line.role == Role::None);
        let triggers = format!("… and {} more lines", lines.split_off(MAX_LINES - 1).len());
        lines.push(Line { triggers, effect: String::new(), role: Role::None });
    }
    lines
}
