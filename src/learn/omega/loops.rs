//! The DFA that says which cycles of one root may be repeated for ever.
//!
//! It reads only words that avoid older states of the leading automaton and can still return to the
//! root. Each of its states lies *over* the leading state that its words reach, and the states over
//! one are the leaves of a classification tree, whose experiments lead back to the root. Edges are
//! guessed as in the leading automaton. State 0 is the start, which no edge enters.

use rustc_hash::FxHashMap;

use super::work::Work;
use crate::Result;
use crate::automata::{DeterministicBuf, LassoBuf, Word};
use crate::graph::reaching;
use crate::learn::Session;
use crate::learn::classify::{Graph, Guessing, Language};
use crate::model::{Letter, State};

/// A kind of target that is asked about lassos.
pub(super) trait Lassos: Language<Query = LassoBuf> {}

impl<K: Language<Query = LassoBuf>> Lassos for K {}

type NodeId = usize;

enum Node {
    Leaf(State),
    /// The children are for the answers no and yes.
    Inner {
        experiment: Word,
        children: [NodeId; 2],
    },
}

struct LoopState {
    access: Word,
    over: State,
    accepting: bool,
    /// Whether it has given the same answer, this one, to every experiment.
    only_answers: [bool; 2],
    /// The letters that are not guessed, and how far down its tree each has come.
    sifted: Vec<(Letter, NodeId)>,
}

pub(super) struct LoopAutomaton {
    root: State,
    /// The access word of the root, with which every query starts.
    stem: Word,
    letters: usize,
    /// The edges of each leading state that its words reach, where they may take them.
    region: FxHashMap<State, Vec<Option<State>>>,
    guessing: Guessing,
    nodes: Vec<Node>,
    /// The top of the tree over each leading state.
    trees: FxHashMap<State, NodeId>,
    states: Vec<LoopState>,
    next: Vec<Option<State>>,
}

impl LoopAutomaton {
    /// The automaton with one state over each leading state.
    pub fn new<K: Lassos>(
        session: &mut Session<K>,
        leading: &Graph,
        root: State,
        guessing: Guessing,
        work: &mut Work,
    ) -> Result<Self> {
        let (stem, letters) = (leading.access(root).to_vec(), leading.automaton().letter_count());
        work.spend(leading.state_count() * letters)?;
        let start = LoopState {
            access: Word::new(),
            over: root,
            accepting: false,
            only_answers: [false; 2],
            sifted: Vec::new(),
        };
        let region = region(leading.automaton(), root);
        let (nodes, trees, states, next) = (vec![], FxHashMap::default(), vec![start], vec![]);
        let mut automaton =
            Self { root, stem, letters, region, guessing, nodes, trees, states, next };
        automaton.close(session, work)?;
        Ok(automaton)
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    pub fn letter_count(&self) -> usize {
        self.letters
    }

    /// The successors of `state` by letter, where the letter stays in the region.
    pub fn row(&self, state: State) -> &[Option<State>] {
        &self.next[state.index() * self.letters..][..self.letters]
    }

    /// The state that `word`, which stays in the region, leads to from `state`.
    pub fn run_from(&self, state: State, word: &[Letter]) -> State {
        let step = |state, letter: &Letter| self.row(state)[letter.index()];
        word.iter().try_fold(state, step).expect("the word stays in the region")
    }

    pub fn run(&self, word: &[Letter]) -> State {
        self.run_from(State(0), word)
    }

    pub fn access(&self, state: State) -> &[Letter] {
        &self.states[state.index()].access
    }

    /// Whether the words that reach `state` are cycles.
    pub fn ends_cycle(&self, state: State) -> bool {
        state != State(0) && self.states[state.index()].over == self.root
    }

    pub fn is_accepting(&self, state: State) -> bool {
        self.states[state.index()].accepting
    }

    /// Guesses no more, and tells whether that took any queries or changed any edge.
    pub fn stop_guessing<K: Lassos>(
        &mut self,
        session: &mut Session<K>,
        work: &mut Work,
    ) -> Result<bool> {
        let sifted = |it: &Self| it.states.iter().map(|state| state.sifted.len()).sum::<usize>();
        let before = sifted(self);
        self.guessing = Guessing::Nothing;
        self.close(session, work)?;
        Ok(sifted(self) > before)
    }

    /// Moves an edge or adds a state, given a `cycle` on which the verdict is wrong.
    pub fn refine<K: Lassos>(
        &mut self,
        session: &mut Session<K>,
        cycle: &[Letter],
        work: &mut Work,
    ) -> Result<()> {
        // The answer changes somewhere as ever longer prefixes give way to access words.
        let answer = self.ask(session, cycle, &[])?;
        let (mut low, mut high) = (0, cycle.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            let (read, unread) = cycle.split_at(middle);
            if self.ask(session, self.access(self.run(read)), unread)? == answer {
                low = middle;
            } else {
                high = middle;
            }
        }
        let (source, letter) = (self.run(&cycle[..low]), cycle[low]);
        let target = self.run_from(source, &[letter]);
        let over = self.states[target.index()].over;
        let leaf = self.sift(session, source, letter, over)?;
        if matches!(self.nodes[leaf], Node::Leaf(state) if state == target) {
            let mut only_answers = self.states[target.index()].only_answers;
            only_answers[usize::from(!answer)] = false;
            self.states[target.index()].only_answers[usize::from(answer)] = false;
            let new = self.add_state(session, source, letter, over, only_answers)?;
            self.nodes.push(Node::Leaf(target));
            let children = if answer { [new + 1, new] } else { [new, new + 1] };
            self.nodes[leaf] = Node::Inner { experiment: cycle[high..].to_vec(), children };
        }
        self.close(session, work)
    }

    /// Whether the cycle `first second` may be repeated. Every answer shapes the automaton, so
    /// all are confirmed.
    fn ask<K: Lassos>(
        &self,
        session: &mut Session<K>,
        first: &[Letter],
        second: &[Letter],
    ) -> Result<bool> {
        session
            .confirm(&LassoBuf::from_letters([&self.stem, first, second].concat(), self.stem.len()))
    }

    /// Makes the edge the access edge of a new state, and gives that state's leaf.
    fn add_state<K: Lassos>(
        &mut self,
        session: &mut Session<K>,
        source: State,
        letter: Letter,
        over: State,
        only_answers: [bool; 2],
    ) -> Result<NodeId> {
        let access = [self.access(source), &[letter]].concat();
        let accepting = over == self.root && self.ask(session, &access, &[])?;
        self.nodes.push(Node::Leaf(State::at(self.states.len())));
        self.states.push(LoopState { access, over, accepting, only_answers, sifted: Vec::new() });
        let leaf = self.nodes.len() - 1;
        *self.place(source, letter, leaf) = leaf;
        Ok(leaf)
    }

    /// How far an edge has come down its tree. One that was a guess starts at `top`.
    fn place(&mut self, source: State, letter: Letter, top: NodeId) -> &mut NodeId {
        let sifted = &mut self.states[source.index()].sifted;
        let at = sifted.partition_point(|&(known, _)| known < letter);
        if sifted.get(at).is_none_or(|&(known, _)| known != letter) {
            sifted.insert(at, (letter, top));
        }
        &mut sifted[at].1
    }

    /// The leaf of an edge that leads over this leading state.
    fn sift<K: Lassos>(
        &mut self,
        session: &mut Session<K>,
        source: State,
        letter: Letter,
        over: State,
    ) -> Result<NodeId> {
        let mut node = *self.place(source, letter, self.trees[&over]);
        while let Node::Inner { experiment, children } = &self.nodes[node] {
            let word = [self.access(source), &[letter]].concat();
            node = children[usize::from(self.ask(session, &word, experiment)?)];
        }
        *self.place(source, letter, node) = node;
        Ok(node)
    }

    /// Gives every state its edges.
    fn close<K: Lassos>(&mut self, session: &mut Session<K>, work: &mut Work) -> Result<()> {
        self.next.clear();
        let mut source = State(0);
        while source.index() < self.states.len() {
            let ways = self.region[&self.states[source.index()].over].clone();
            let way = |letter: Letter| ways[letter.index()];
            let mut rules = Vec::new();
            for (letter, _) in self.states[source.index()].sifted.clone() {
                let over = way(letter).expect("a sifted letter stays in the region");
                rules.push((letter, self.target(session, source, letter, over)?));
            }
            let mut row = vec![None; self.letters];
            rules.iter().for_each(|&(letter, target)| row[letter.index()] = Some(target));
            for (letter, target) in Letter::range(self.letters).zip(&mut row) {
                work.spend(4)?;
                let (Some(over), None) = (way(letter), *target) else { continue };
                *target = self.guess(source, letter, over, &rules, work)?;
                if target.is_none() {
                    let sifted = self.target(session, source, letter, over)?;
                    rules.push((letter, sifted));
                    *target = Some(sifted);
                }
            }
            self.next.extend(row);
            source.0 += 1;
        }
        Ok(())
    }

    /// The state to which an edge sifts. The first edge over a leading state makes one.
    fn target<K: Lassos>(
        &mut self,
        session: &mut Session<K>,
        source: State,
        letter: Letter,
        over: State,
    ) -> Result<State> {
        if !self.trees.contains_key(&over) {
            let leaf = self.add_state(session, source, letter, over, [true; 2])?;
            self.trees.insert(over, leaf);
        }
        let leaf = self.sift(session, source, letter, over)?;
        let Node::Leaf(target) = self.nodes[leaf] else { unreachable!("sifting ends at a leaf") };
        Ok(target)
    }

    /// Where an edge leads without being asked, given the `rules`: the sifted edges of its source.
    fn guess(
        &self,
        source: State,
        letter: Letter,
        over: State,
        rules: &[(Letter, State)],
        work: &mut Work,
    ) -> Result<Option<State>> {
        match self.trees.get(&over).map(|&top| &self.nodes[top]) {
            Some(&Node::Leaf(only)) => return Ok(Some(only)),
            Some(Node::Inner { .. }) if self.guessing != Guessing::Nothing => {}
            _ => return Ok(None),
        }
        let alike = rules.iter().filter(|(_, target)| self.states[target.index()].over == over);
        let state = &self.states[source.index()];
        if state.over == over
            && state.only_answers.contains(&true)
            && alike.clone().next().is_none()
        {
            return Ok(Some(source));
        } else if self.guessing != Guessing::Valuations {
            return Ok(None);
        }
        work.spend(rules.len())?;
        let included = alike.filter(|(rule, _)| rule.0 & !letter.0 == 0);
        Ok(included.rev().max_by_key(|(rule, _)| rule.0.count_ones()).map(|&(_, target)| target))
    }
}

/// The rows of `root` and of the younger states that can return to it through younger ones, with
/// only the edges among those states.
fn region(leading: &DeterministicBuf, root: State) -> FxHashMap<State, Vec<Option<State>>> {
    let successors = |state| if state < root { &[] } else { leading.row(state) }.iter().copied();
    let inside = reaching(leading.state_count(), successors, [root]);
    let kept = |state: State| inside[state.index()].then_some(state);
    let row = |state| (state, leading.row(state).iter().map(|&target| kept(target)).collect());
    State::range(leading.state_count()).filter_map(kept).map(row).collect()
}
