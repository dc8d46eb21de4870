//! Kearns and Vazirani's classification tree.
//!
//! Each inner node holds an experiment, and each leaf a state. A word is *sifted* from the root by
//! asking about it followed by each experiment on the way. An edge leads where its word sifts.

use super::graph::Transition;
use super::guesses::{Guesses, Guessing};
use super::witness::Breakpoint;
use super::{Classifier, Experiment, Graph, Language, Witness};
use crate::Result;
use crate::learn::{Purpose, Session};
use crate::model::{Letter, State};

type NodeId = usize;

const ROOT: NodeId = 0;

struct Node<E> {
    /// The node above, and the answer that leads here from it.
    parent: Option<(NodeId, bool)>,
    content: Content<E>,
}

enum Content<E> {
    /// Nothing has sifted here yet.
    Vacant,
    /// A state, and the edges that sifted to it, apart from its access edge.
    Leaf { state: State, arrivals: Vec<Transition> },
    /// The children are for the answers no and yes.
    Inner { experiment: E, children: [NodeId; 2] },
}

/// A hypothesis whose states are the leaves of a binary tree of experiments.
pub(crate) struct ClassificationTree<K: Language> {
    graph: Graph,
    nodes: Vec<Node<K::Query>>,
    /// The leaf of each state.
    leaves: Vec<NodeId>,
    /// The edges on their way down, and how far each has come.
    sifting: Vec<(Transition, NodeId)>,
    guesses: Guesses,
}

impl<K: Language> ClassificationTree<K> {
    pub fn new(letters: usize, guessing: Guessing) -> Self {
        let content = Content::Leaf { state: State(0), arrivals: Vec::new() };
        let nodes = vec![Node { parent: None, content }];
        let (graph, guesses) = (Graph::new(letters), Guesses::new(guessing));
        Self { graph, nodes, leaves: vec![ROOT], sifting: Vec::new(), guesses }
    }

    fn sift(&mut self, edges: impl IntoIterator<Item = Transition>) {
        self.sifting.extend(edges.into_iter().map(|edge| (edge, ROOT)));
    }

    fn sift_first_edges(&mut self, state: State) {
        // A sink gives the same answer to every experiment.
        let answers = || self.ancestors(self.leaves[state.index()]).map(|(_, answer)| answer);
        let may_be_sink = answers().all(|answer| answer) || answers().all(|answer| !answer);
        let edges = self.guesses.first_edges(&self.graph, state, may_be_sink);
        self.sift(edges);
    }

    /// Drops from the letter of a guessed edge each proposition that the fault does not need.
    fn generalise(
        &self,
        session: &mut Session<K>,
        at: &Breakpoint<K::Query>,
    ) -> Result<Transition> {
        let probe = |edge| self.graph.query(edge, &at.experiment);
        let (mut edge, answer) = (at.edge, session.confirm(&probe(at.edge))?);
        for proposition in self.guesses.ignored(edge) {
            let smaller = Transition::new(edge.source, Letter(edge.letter.0 & !proposition));
            if session.confirm(&probe(smaller))? == answer {
                edge = smaller;
            }
        }
        Ok(edge)
    }

    /// Sifts a guessed `edge`, and as many others as its being wrong calls for.
    fn refute(&mut self, session: &mut Session<K>, edge: Transition) -> Result<()> {
        let edges = self.guesses.refute(&self.graph, edge);
        self.sift(edges);
        self.close(session)?;
        let edges = self.guesses.judge(&self.graph);
        self.sift(edges);
        self.close(session)
    }

    /// The nodes above `node`, nearest first, each with the answer that leads towards it.
    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = (NodeId, bool)> {
        std::iter::successors(self.nodes[node].parent, |&(above, _)| self.nodes[above].parent)
    }

    fn experiment(&self, node: NodeId) -> Option<&K::Query> {
        match &self.nodes[node].content {
            Content::Inner { experiment, .. } => Some(experiment),
            _ => None,
        }
    }

    /// Sifts all waiting edges, a level at a time so that their queries can run in parallel.
    fn close(&mut self, session: &mut Session<K>) -> Result<()> {
        let (mut level, mut forks, mut queries) = (Vec::new(), Vec::new(), Vec::new());
        while !self.sifting.is_empty() {
            session.meter().check()?;
            std::mem::swap(&mut level, &mut self.sifting);
            for (edge, node) in level.drain(..) {
                match &mut self.nodes[node].content {
                    Content::Inner { experiment, children } => {
                        forks.push((edge, *children));
                        queries.push(self.graph.query(edge, experiment));
                    }
                    Content::Leaf { state, arrivals } => {
                        arrivals.push(edge);
                        self.graph.set_target(edge, *state);
                        self.guesses.follow(&mut self.graph, edge);
                    }
                    Content::Vacant => self.occupy(session, edge, node)?,
                }
            }
            let answers = session.ask_all(queries.drain(..), Purpose::Learning)?;
            for ((edge, children), answer) in forks.drain(..).zip(answers) {
                self.sifting.push((edge, children[usize::from(answer)]));
            }
        }
        session.meter().set_states(self.graph.state_count());
        Ok(())
    }

    /// Whether `edge`, which has sifted to `node`, still does with confirmed answers.
    fn belongs(&self, session: &mut Session<K>, edge: Transition, node: NodeId) -> Result<bool> {
        if session.teacher.is_reliable() {
            return Ok(true);
        }
        for (above, answer) in self.ancestors(node) {
            if let Some(experiment) = self.experiment(above)
                && session.confirm(&self.graph.query(edge, experiment))? != answer
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes `edge`, which has sifted to a vacant node, the access edge of a new state.
    fn occupy(&mut self, session: &mut Session<K>, edge: Transition, node: NodeId) -> Result<()> {
        if self.belongs(session, edge, node)? {
            self.add_state(edge, node);
        } else {
            self.sift([edge]);
        }
        Ok(())
    }

    fn add_state(&mut self, edge: Transition, leaf: NodeId) {
        let state = self.graph.add_state(edge);
        self.nodes[leaf].content = Content::Leaf { state, arrivals: Vec::new() };
        self.leaves.push(leaf);
        self.guesses.follow(&mut self.graph, edge);
        self.sift_first_edges(state);
    }

    /// Puts `experiment` in the place of the leaf of `state`, and returns the vacant child. The
    /// edges that had arrived there sift on.
    fn split(
        &mut self,
        session: &mut Session<K>,
        state: State,
        experiment: K::Query,
    ) -> Result<NodeId> {
        let answer = session.confirm(&experiment.after(self.graph.access(state)))?;
        let (node, children) = (self.leaves[state.index()], [0, 1].map(|i| self.nodes.len() + i));
        let child = |answer| Node { parent: Some((node, answer)), content: Content::Vacant };
        self.nodes.extend([false, true].map(child));
        let arrivals = std::mem::take(self.arrivals(state));
        self.sifting.extend(arrivals.into_iter().map(|edge| (edge, node)));
        let leaf = children[usize::from(answer)];
        let inner = Content::Inner { experiment, children };
        self.nodes[leaf].content = std::mem::replace(&mut self.nodes[node].content, inner);
        self.leaves[state.index()] = leaf;
        Ok(children[usize::from(!answer)])
    }

    fn arrivals(&mut self, state: State) -> &mut Vec<Transition> {
        match &mut self.nodes[self.leaves[state.index()]].content {
            Content::Leaf { arrivals, .. } => arrivals,
            _ => unreachable!("every state has a leaf"),
        }
    }
}

impl<K: Language> Classifier<K> for ClassificationTree<K> {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    fn separator(&self, one: State, other: State) -> Option<&K::Query> {
        let path = |state: State| self.ancestors(self.leaves[state.index()]).collect::<Vec<_>>();
        let mut steps = path(one).into_iter().rev().zip(path(other).into_iter().rev());
        let ((fork, _), _) = steps.find(|(ours, theirs)| ours != theirs)?;
        self.experiment(fork)
    }

    fn start(&mut self, session: &mut Session<K>, experiments: Vec<K::Query>) -> Result<()> {
        for experiment in experiments {
            self.split(session, State(0), experiment)?;
        }
        self.sift_first_edges(State(0));
        self.close(session)
    }

    fn refine(&mut self, session: &mut Session<K>, witness: &Witness<K::Query>) -> Result<()> {
        let Some(breakpoint) = witness.breakpoint(&self.graph, session)? else { return Ok(()) };
        let edge = self.generalise(session, &breakpoint)?;
        if self.guesses.is_guessed(edge) {
            return self.refute(session, edge);
        }
        let target = self.graph.target(edge);
        self.arrivals(target).retain(|&arrival| arrival != edge);
        if self.belongs(session, edge, self.leaves[target.index()])? {
            let leaf = self.split(session, target, breakpoint.experiment)?;
            self.add_state(edge, leaf);
        } else {
            self.sift([edge]);
        }
        self.close(session)
    }

    fn check_guesses(
        &mut self,
        session: &mut Session<K>,
        mut state: State,
        word: &[Letter],
    ) -> Result<()> {
        for &letter in word {
            let edge = Transition::new(state, letter);
            state = self.graph.target(edge);
            if self.graph.state_count() > 1 && self.guesses.is_guessed(edge) {
                self.refute(session, edge)?;
                if self.graph.target(edge) != state {
                    break;
                }
            }
        }
        Ok(())
    }

    fn stop_guessing(&mut self, session: &mut Session<K>) -> Result<bool> {
        let guessed = self.guesses.give_up(&self.graph);
        let any = !guessed.is_empty();
        self.sift(guessed);
        self.close(session)?;
        Ok(any)
    }
}
