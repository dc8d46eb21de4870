//! L#'s basis and frontier, kept up to date answer by answer.
//!
//! The basis is a subtree of nodes that are pairwise apart: the states found so far. A child of a
//! basis node that is not itself in the basis lies on the frontier, and its candidates are the
//! states that it is not apart from.

mod signatures;

use std::collections::BTreeSet;

use super::tree::{Node, ObservationTree};
use crate::automata::Word;
use crate::model::{Letter, State};
use signatures::Signatures;
pub(super) use signatures::Transition;

/// What is known about where a transition leads.
enum Target {
    /// The probe has not been asked after it.
    Unasked,
    Basis(State),
    /// The candidates are in ascending order.
    Frontier(Node, Vec<State>),
}

/// The next step towards a hypothesis.
pub(super) enum Task {
    /// The transition has no candidate, so it leads to a new state.
    Promote(Transition),
    /// It was never asked, or has several candidates.
    Identify(Transition),
}

pub(super) struct Basis {
    inputs: usize,
    nodes: Vec<Node>,
    targets: Vec<Target>,
    signatures: Signatures,
    /// For each state, the transitions that have it as a candidate, and some that once did. With a
    /// probe nobody watches, as that takes time for each input and seldom drops a candidate.
    watchers: Vec<Vec<Transition>>,
    /// How many more watchers may be added before the stale ones are swept out.
    allowance: usize,
    /// Transitions without a candidate, by depth.
    isolated: BTreeSet<(usize, Transition)>,
    unasked: BTreeSet<Transition>,
    ambiguous: BTreeSet<Transition>,
    depths: Vec<usize>,
}

impl Basis {
    /// The basis that holds the root alone, after which `probe` has been asked.
    pub(super) fn new(tree: &ObservationTree, inputs: usize, probe: Word) -> Self {
        let mut basis = Self {
            inputs,
            nodes: Vec::new(),
            targets: Vec::new(),
            signatures: Signatures::new(probe),
            watchers: Vec::new(),
            allowance: 0,
            isolated: BTreeSet::new(),
            unasked: BTreeSet::new(),
            ambiguous: BTreeSet::new(),
            depths: Vec::new(),
        };
        basis.add_state(tree, Node::ROOT, 0);
        basis
    }

    /// Starts afresh after an output in `tree` or the probe has changed, keeping the states that are
    /// still apart. `probe` has been asked after each.
    pub(super) fn revise(&mut self, tree: &ObservationTree, probe: Word) {
        let old = std::mem::replace(self, Self::new(tree, self.inputs, probe));
        for &node in &old.nodes[1..] {
            if let Some(parent) = self.nodes.iter().position(|&kept| kept == tree[node].parent) {
                let transition = (State::at(parent), tree[node].input);
                if self.candidates(transition).is_empty() {
                    self.promote(tree, transition);
                }
            }
        }
    }

    pub(super) fn input_count(&self) -> usize {
        self.inputs
    }

    /// The word that is asked after every state and transition, if there is one.
    pub(super) fn probe(&self) -> Option<&[Letter]> {
        Some(self.signatures.probe()).filter(|probe| !probe.is_empty())
    }

    /// How many transitions lead to no known state.
    pub(super) fn isolated_count(&self) -> usize {
        self.isolated.len()
    }

    pub(super) fn states(&self) -> impl Iterator<Item = State> + use<> {
        State::range(self.len())
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn transitions(&self) -> impl Iterator<Item = Transition> + use<> {
        let inputs = Letter::range(self.inputs);
        self.states().flat_map(move |state| inputs.clone().map(move |input| (state, input)))
    }

    pub(super) fn node(&self, state: State) -> Node {
        self.nodes[state.index()]
    }

    /// The states that `transition` may lead to; none if it was never asked.
    pub(super) fn candidates(&self, transition: Transition) -> &[State] {
        match &self.targets[self.slot(transition)] {
            Target::Unasked => &[],
            Target::Basis(state) => std::slice::from_ref(state),
            Target::Frontier(_, candidates) => candidates,
        }
    }

    /// Where `word` leads from `state`, once no task is left.
    pub(super) fn run(&self, state: State, word: &[Letter]) -> State {
        word.iter().fold(state, |state, &input| self.candidates((state, input))[0])
    }

    pub(super) fn is_unasked(&self, transition: Transition) -> bool {
        matches!(self.targets[self.slot(transition)], Target::Unasked)
    }

    /// The transition by which `word` leaves the basis, and the length of the prefix that it ends.
    pub(super) fn exit(&self, word: &[Letter]) -> Option<(Transition, usize)> {
        let mut state = State(0);
        for (length, &input) in (1..).zip(word) {
            match self.targets[self.slot((state, input))] {
                Target::Basis(next) => state = next,
                _ => return Some(((state, input), length)),
            }
        }
        None
    }

    /// Queries go to the newest state first, as what they reveal about it helps to identify all
    /// the others' transitions. Promotion waits until they are done and the shallowest new state
    /// is known; otherwise the basis would grow depth first, and every query would be long.
    pub(super) fn next_task(&self) -> Option<Task> {
        let query = self.unasked.last().or(self.ambiguous.last()).copied().map(Task::Identify);
        query.or(self.isolated.first().map(|&(_, transition)| Task::Promote(transition)))
    }

    /// Makes a state of the frontier node of `transition`, which has no candidate.
    pub(super) fn promote(&mut self, tree: &ObservationTree, transition: Transition) {
        let (slot, state) = (self.slot(transition), State::at(self.len()));
        if let Target::Frontier(node, _) = self.targets[slot] {
            self.targets[slot] = Target::Basis(state);
            self.update_tasks(transition);
            self.add_state(tree, node, self.depths[transition.0.index()] + 1);
        }
    }

    /// Drops the candidates that the answer to `word` rules out. Only its own path can do so.
    pub(super) fn absorb(&mut self, tree: &ObservationTree, word: &[Letter]) {
        let path: Vec<_> = tree.path(Node::ROOT, word).collect();
        let mut state = State(0);
        for (position, &input) in word.iter().enumerate() {
            let mut watchers = std::mem::take(&mut self.watchers[state.index()]);
            watchers.retain(|&watcher| self.keeps(tree, watcher, state, &path[position..]));
            self.watchers[state.index()] = watchers;

            let slot = self.slot((state, input));
            match &mut self.targets[slot] {
                Target::Basis(next) => state = *next,
                Target::Unasked => return self.compare_anew(tree, (state, input)),
                Target::Frontier(_, candidates) => {
                    let rest = &path[position + 1..];
                    candidates.retain(|other| !tree.departs_from(self.nodes[other.index()], rest));
                    return self.update_tasks((state, input));
                }
            }
        }
    }

    /// Finds the candidates of a transition outside the basis from all that the tree holds.
    pub(super) fn compare_anew(&mut self, tree: &ObservationTree, transition: Transition) {
        let (slot, is_new) = (self.slot(transition), self.is_unasked(transition));
        if let Some(node) = tree.child(self.node(transition.0), transition.1)
            && let Some(class) = self.signatures.class(tree, node)
        {
            class.transitions.extend(is_new.then_some(transition));
            let is_alike = |state: &State| !tree.are_apart(node, self.nodes[state.index()]);
            let candidates: Vec<_> = class.states.iter().copied().filter(is_alike).collect();
            candidates.iter().for_each(|&state| self.watch(transition, state));
            self.allowance = self.allowance.saturating_sub(candidates.len());
            self.targets[slot] = Target::Frontier(node, candidates);
        }
        self.update_tasks(transition);
    }

    fn watch(&mut self, watcher: Transition, state: State) {
        if self.probe().is_none() {
            self.watchers[state.index()].push(watcher);
        }
    }

    /// Whether `state`, after which `path` was observed, is still a candidate of `watcher`.
    fn keeps(
        &mut self,
        tree: &ObservationTree,
        watcher: Transition,
        state: State,
        path: &[Node],
    ) -> bool {
        let slot = self.slot(watcher);
        let Target::Frontier(node, candidates) = &mut self.targets[slot] else { return false };
        let Ok(position) = candidates.binary_search(&state) else { return false };
        let departs = tree.departs_from(*node, path);
        if departs {
            candidates.remove(position);
            self.update_tasks(watcher);
        }
        !departs
    }

    fn add_state(&mut self, tree: &ObservationTree, node: Node, depth: usize) {
        if self.allowance == 0 && self.probe().is_none() {
            self.sweep();
        }
        let (state, mut watchers) = (State::at(self.len()), Vec::new());
        let class = self.signatures.class(tree, node).expect("a state has a signature");
        class.states.push(state);
        for &transition in &class.transitions {
            let slot = transition.0.index() * self.inputs + transition.1.index();
            if let Target::Frontier(frontier, candidates) = &mut self.targets[slot]
                && !tree.are_apart(*frontier, node)
            {
                candidates.push(state);
                watchers.push(transition);
            }
        }
        self.nodes.push(node);
        self.depths.push(depth);
        self.watchers.push(Vec::new());
        for transition in watchers {
            self.watch(transition, state);
            self.update_tasks(transition);
        }
        self.targets.resize_with(self.len() * self.inputs, || Target::Unasked);
        Letter::range(self.inputs).for_each(|input| self.compare_anew(tree, (state, input)));
    }

    /// Frees what dropped candidates took, which would otherwise grow quadratically.
    fn sweep(&mut self) {
        self.watchers.fill(Vec::new());
        for (transition, target) in self.transitions().zip(&mut self.targets) {
            if let Target::Frontier(_, candidates) = target {
                candidates.shrink_to_fit();
                candidates.iter().for_each(|state| self.watchers[state.index()].push(transition));
                self.allowance += 16 + candidates.len();
            }
        }
    }

    /// Puts `transition` on the list of tasks that it now belongs to, and off the others.
    fn update_tasks(&mut self, transition: Transition) {
        fn keep_if<T: Ord>(belongs: bool, set: &mut BTreeSet<T>, item: T) {
            let _ = if belongs { set.insert(item) } else { set.remove(&item) };
        }
        let unasked = self.is_unasked(transition);
        let (candidates, depth) =
            (self.candidates(transition).len(), self.depths[transition.0.index()]);
        keep_if(unasked, &mut self.unasked, transition);
        keep_if(candidates == 0 && !unasked, &mut self.isolated, (depth, transition));
        keep_if(candidates > 1, &mut self.ambiguous, transition);
    }

    fn slot(&self, (state, input): Transition) -> usize {
        state.index() * self.inputs + input.index()
    }
}
