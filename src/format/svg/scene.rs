//! What a picture may show of a model, and what it does show.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

pub use super::text::{Group, Role};
use super::text::{Line, shorten};
use crate::automata::{LassoRun, Model};
use crate::format::diagram::{Arrow, Circle, Diagram, Reads};

/// States, and one link for all the arrows that are drawn between two of them.
#[derive(Default)]
pub struct Scene {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// What is written beneath.
    pub footer: Vec<Line>,
}

#[derive(Clone, Default)]
pub struct Node {
    pub name: String,
    pub double: bool,
    pub start: bool,
    pub role: Role,
    /// The transitions that are written under it.
    pub note: Vec<Line>,
}

pub struct Link {
    pub source: usize,
    pub target: usize,
    pub lines: Vec<Line>,
}

impl Link {
    pub fn role(&self) -> Role {
        self.lines.iter().map(|line| line.role).max().unwrap_or_default()
    }
}

/// A whole model, from which scenes are made.
pub struct Outline {
    pub nodes: Vec<Node>,
    /// Each state's transitions.
    pub rows: Vec<Vec<Group>>,
    /// Whether a state has one transition for each letter, so that `else` can stand for the rest.
    pub is_total: Vec<bool>,
}

impl Outline {
    pub fn new(model: &Model, diagram: Diagram, run: Option<&LassoRun>) -> Self {
        let node = |Circle { name, double }| Node {
            name: shorten(&name.replace('\n', " ")),
            double,
            ..Node::default()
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
        let mut bundles = vec![IndexMap::<_, Vec<_>>::new(); nodes.len()];
        let mut letters = vec![Vec::new(); nodes.len()];
        for Arrow { source, target, trigger, effect, reads } in diagram.arrows {
            let is_read = |letter| match (reads, model) {
                (Reads::Guard(guard), Model::Omega(it)) => {
                    it.automaton.guards.contains(guard, letter)
                }
                (reads, _) => matches!(reads, Reads::Letter(own) if own == letter),
            };
            let steps = taken.get(&(source, target)).into_iter().flatten();
            let role = steps.filter(|&&(letter, _)| is_read(letter)).map(|&(_, role)| role).max();
            let key = (target.index(), effect, role.unwrap_or_default());
            bundles[source.index()].entry(key).or_default().push(trigger);
            if let (Reads::Letter(letter), Model::Mealy(_) | Model::Finite(_)) = (reads, model) {
                letters[source.index()].push(letter.index());
            }
        }
        let are_formulas = matches!(model, Model::Omega(_));
        let group = |((target, effect, role), triggers)| Group {
            target,
            triggers,
            effect,
            role,
            are_formulas,
        };
        let rows = bundles.into_iter().map(|row| row.into_iter().map(group).collect()).collect();
        let is_total = letters.into_iter().map(|mut read| {
            read.sort_unstable();
            !read.is_empty() && read.into_iter().eq(0..model.alphabet().names().len())
        });
        Self { nodes, rows, is_total: is_total.collect() }
    }
}
