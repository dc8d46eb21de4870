//! Which transitions are drawn as arrows, which are written in notes, and which are left out.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::scene::{Group, Link, Node, Outline, Role, Scene};
use super::text::{self, Line};
use crate::graph::ShortestPaths;

/// A loop is folded if it has this many letters, and a sink's edges if they come from this many
/// states. With fewer, a note is no shorter than the arrows.
const WORTH_FOLDING: usize = 3;
/// The length of a note's lines beside labelled arrows.
const NOTE_LENGTH: usize = 32;
const INDENT: &str = "  ";

/// What becomes of a group of transitions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Arrow,
    Note,
    /// A note that says `else` in place of its letters.
    Else,
    Hidden,
}

impl Outline {
    /// Every transition as an arrow.
    pub fn in_full(&self) -> Scene {
        self.scene(&self.all(), NOTE_LENGTH, |_, _| Fate::Arrow)
    }

    /// Each state's commonest loop and the edges into sinks as notes, and the rest as arrows.
    pub fn folded(&self) -> Scene {
        self.scene(&self.all(), NOTE_LENGTH, self.folding())
    }

    /// The states of the run with their transitions, and the states that those lead to.
    pub fn neighbourhood(&self) -> Scene {
        let (on_run, folding) = (self.on_run(), self.folding());
        let rows = self.rows.iter().zip(&on_run).filter(|&(_, &is_on_run)| is_on_run);
        let mut is_near = on_run.clone();
        rows.flat_map(|(row, _)| row).for_each(|group| is_near[group.target] = true);
        if !is_near.contains(&false) {
            return self.folded();
        }
        let fate =
            |state: usize, index| if on_run[state] { folding(state, index) } else { Fate::Hidden };
        let mut kept = on_run.clone();
        for (state, row) in self.rows.iter().enumerate() {
            let arrows = (0..row.len()).filter(|&index| fate(state, index) == Fate::Arrow);
            arrows.for_each(|index| kept[row[index].target] = true);
        }
        self.part(&kept, fate, "the run and the states next to it")
    }

    /// The states and arrows of the run, and `with_notes` their other transitions.
    pub fn run_alone(&self, with_notes: bool) -> Scene {
        let fate = |state: usize, index: usize| match self.rows[state][index].role {
            Role::None if with_notes => self.note(state, index),
            Role::None => Fate::Hidden,
            _ => Fate::Arrow,
        };
        self.part(&self.on_run(), fate, "the run")
    }

    /// Every transition in a note with lines of `length`, and arrows only for a shortest way to
    /// each state. With `shares`, what most states do alike is said once.
    pub fn listed(&self, length: usize, shares: bool) -> Scene {
        let usual = if shares { self.usual() } else { IndexMap::new() };
        let unusual =
            Self { rows: self.without(&usual), nodes: self.nodes.clone(), is_total: Vec::new() };
        let is_shortened = |state: usize| unusual.letter_count(state) < self.letter_count(state);
        let fate =
            |state, index| if is_shortened(state) { Fate::Note } else { self.note(state, index) };
        let mut scene = unusual.scene(&self.all(), length, fate);
        scene.links = self.spanning_tree();
        let say = |text: &str| Line::plain(text.into(), Role::None);
        scene.footer.push(say(
            "arrows show a shortest way to each state, and its note lists its transitions",
        ));
        if !usual.is_empty() {
            scene
                .footer
                .push(say("where a note has no `else`, an input that it does not list does this:"));
            let mut groups = IndexMap::<_, Vec<_>>::new();
            usual
                .into_iter()
                .for_each(|(input, does)| groups.entry(does).or_default().push(input.into()));
            for ((effect, target), triggers) in groups {
                let group = Group { triggers, effect: effect.into(), ..Group::default() };
                let goal = target.map(|target| &*self.nodes[target].name);
                for line in text::wrap(&group, goal, 4 * NOTE_LENGTH, INDENT) {
                    scene
                        .footer
                        .push(Line { triggers: format!("{INDENT}{}", line.triggers), ..line });
                }
            }
        }
        scene
    }

    fn all(&self) -> Vec<bool> {
        vec![true; self.nodes.len()]
    }

    /// An empty run is at the start.
    fn on_run(&self) -> Vec<bool> {
        let is_empty = self.nodes.iter().all(|node| node.role == Role::None);
        self.nodes.iter().map(|node| node.role != Role::None || is_empty && node.start).collect()
    }

    fn letter_count(&self, state: usize) -> usize {
        self.rows[state].iter().map(|group| group.triggers.len()).sum()
    }

    /// The place in its row of a state's commonest loop, if that is worth folding.
    fn commonest_loop(&self, state: usize) -> Option<usize> {
        let loops = self.rows[state].iter().enumerate().filter(|(_, group)| {
            group.target == state
                && group.role == Role::None
                && group.triggers.len() >= WORTH_FOLDING
        });
        loops.max_by_key(|(_, group)| group.triggers.len()).map(|(index, _)| index)
    }

    fn note(&self, state: usize, index: usize) -> Fate {
        let is_rest = self.is_total[state] && self.commonest_loop(state) == Some(index);
        if is_rest { Fate::Else } else { Fate::Note }
    }

    fn folding(&self) -> impl Fn(usize, usize) -> Fate {
        let mut sources = vec![Vec::new(); self.rows.len()];
        for (state, row) in self.rows.iter().enumerate() {
            row.iter()
                .filter(|it| it.target != state)
                .for_each(|it| sources[it.target].push(state));
        }
        let is_folded_sink = sources.into_iter().enumerate().map(|(state, mut sources)| {
            sources.dedup();
            sources.len() >= WORTH_FOLDING && self.rows[state].iter().all(|it| it.target == state)
        });
        let is_folded_sink: Vec<_> = is_folded_sink.collect();
        move |state, index| {
            let Group { target, role, .. } = self.rows[state][index];
            let is_folded = self.commonest_loop(state) == Some(index)
                || role == Role::None && is_folded_sink[target];
            if is_folded { self.note(state, index) } else { Fate::Arrow }
        }
    }

    /// For each input, the effect and target that over half the states give it. No target is a loop.
    fn usual(&self) -> IndexMap<&str, (&str, Option<usize>)> {
        let mut counts = IndexMap::<_, usize>::new();
        for (state, row) in self.rows.iter().enumerate() {
            for group in row {
                let inputs = group.triggers.iter().map(|input| (&**input, reaction(state, group)));
                inputs.for_each(|key| *counts.entry(key).or_default() += 1);
            }
        }
        let is_total = self.is_total.iter().all(|&is_total| is_total);
        let majorities =
            counts.into_iter().filter(|&(_, count)| is_total && 2 * count > self.rows.len());
        majorities.map(|(key, _)| key).collect()
    }

    /// The rows without what is `usual`, except where `else` would save more.
    fn without(&self, usual: &IndexMap<&str, (&str, Option<usize>)>) -> Vec<Vec<Group>> {
        let shorten = |(state, row): (usize, &Vec<Group>)| {
            let mut rest = row.clone();
            for (group, whole) in rest.iter_mut().zip(row) {
                group.triggers.retain(|input| usual.get(&**input) != Some(&reaction(state, whole)));
            }
            rest.retain(|group| !group.triggers.is_empty());
            let saved =
                self.letter_count(state) - rest.iter().map(|it| it.triggers.len()).sum::<usize>();
            let by_else = self.commonest_loop(state).map_or(0, |index| row[index].triggers.len());
            if saved >= by_else { rest } else { row.clone() }
        };
        self.rows.iter().enumerate().map(shorten).collect()
    }

    fn spanning_tree(&self) -> Vec<Link> {
        let starts = (0..self.nodes.len()).filter(|&state| self.nodes[state].start);
        let mut paths = ShortestPaths::hashed();
        paths.search(
            starts,
            |state| self.rows[state].iter().map(move |it| (state, it.target)),
            |_| false,
        );
        let link = |target| {
            Some(Link { source: paths.path_to(target)?.pop()?, target, lines: Vec::new() })
        };
        paths.reached().filter_map(link).collect()
    }

    fn part(&self, kept: &[bool], fate: impl Fn(usize, usize) -> Fate, what: &str) -> Scene {
        let mut scene = self.scene(kept, NOTE_LENGTH, fate);
        let text = format!("of {} states, this shows only {what}", self.nodes.len());
        scene.footer.push(Line::plain(text, Role::None));
        scene
    }

    /// The `kept` states, whose groups meet their `fate`. No arrow may lead to another state.
    fn scene(&self, kept: &[bool], length: usize, fate: impl Fn(usize, usize) -> Fate) -> Scene {
        let states: Vec<_> = (0..kept.len()).filter(|&state| kept[state]).collect();
        let (mut scene, mut has_else) = (Scene::default(), false);
        for (source, &state) in states.iter().enumerate() {
            let (mut arrows, mut note, mut rest) =
                (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Vec::new());
            for (index, group) in self.rows[state].iter().enumerate() {
                let goal = (group.target != state).then(|| &*self.nodes[group.target].name);
                match fate(state, index) {
                    Fate::Arrow => arrows.entry(group.target).or_default().push(group),
                    Fate::Note => note.extend(text::wrap(group, goal, length, INDENT)),
                    Fate::Else => {
                        let group = Group { triggers: vec!["else".into()], ..group.clone() };
                        (rest, has_else) = (text::wrap(&group, None, length, INDENT), true);
                    }
                    Fate::Hidden => {}
                }
            }
            let note = [text::abridge(note), rest].concat();
            scene.nodes.push(Node { note, ..self.nodes[state].clone() });
            scene.links.extend(arrows.into_iter().map(|(target, groups)| {
                let target = states.partition_point(|&earlier| earlier < target);
                Link { source, target, lines: text::label(groups) }
            }));
        }
        if scene.nodes.iter().any(|node| !node.note.is_empty()) {
            let rest = if has_else { "; `else` is every other input" } else { "" };
            let text = format!("in a note, a transition with no → stays in its state{rest}");
            scene.footer.push(Line::plain(text, Role::None));
        }
        scene
    }
}

/// The effect and target of a group of `state`, in a form that is equal for all states' loops.
fn reaction(state: usize, group: &Group) -> (&str, Option<usize>) {
    (&group.effect, (group.target != state).then_some(group.target))
}
