//! Strongly connected components, by Tarjan's algorithm without recursion.
//!
//! A depth-first search keeps a stack of the states whose component is still open. When it leaves a
//! state that reaches nothing lower on that stack, the state and all above it are one component.

use crate::model::State;

const UNSET: u32 = u32::MAX;

/// The strongly connected components of a graph, numbered so that no edge leads to a higher one.
///
/// ```
/// use lariat::{automata::Components, model::State};
///
/// let next = [1, 2, 1].map(State);
/// let components = Components::new(3, |state| [next[state.index()]]);
/// assert_eq!((components.count(), components.of(State(0))), (2, 1));
/// assert!(components.has_cycle(0) && !components.has_cycle(1));
/// ```
#[derive(Clone, Debug)]
pub struct Components {
    component: Vec<u32>,
    members: Vec<State>,
    offsets: Vec<usize>,
    cyclic: Vec<bool>,
}

/// A state on the depth-first path.
struct Frame<I> {
    state: State,
    successors: I,
    lowest: u32,
    loops: bool,
}

impl Components {
    /// Decomposes the graph on `states` states with the given edges.
    pub fn new<I: IntoIterator<Item = State>>(
        states: usize,
        successors: impl Fn(State) -> I,
    ) -> Self {
        let mut found = Self {
            component: vec![UNSET; states],
            members: Vec::with_capacity(states),
            offsets: vec![0],
            cyclic: Vec::new(),
        };
        // A state's height on the stack of open states serves as its depth-first number.
        let (mut height, mut open, mut path) = (vec![UNSET; states], Vec::new(), Vec::new());
        for root in State::range(states) {
            let mut entering = (height[root.index()] == UNSET).then_some(root);
            loop {
                if let Some(state) = entering.take() {
                    let lowest = open.len() as u32;
                    height[state.index()] = lowest;
                    open.push(state);
                    let successors = successors(state).into_iter();
                    path.push(Frame { state, successors, lowest, loops: false });
                }
                let Some(top) = path.last_mut() else { break };
                match top.successors.next() {
                    Some(next) if height[next.index()] == UNSET => entering = Some(next),
                    Some(next) if found.component[next.index()] == UNSET => {
                        top.lowest = top.lowest.min(height[next.index()]);
                        top.loops |= next == top.state;
                    }
                    Some(_) => {}
                    None => {
                        let Frame { state, lowest, loops, .. } = *top;
                        path.pop();
                        if lowest == height[state.index()] {
                            found.close(open.drain(lowest as usize..), loops);
                        } else if let Some(parent) = path.last_mut() {
                            parent.lowest = parent.lowest.min(lowest);
                        }
                    }
                }
            }
        }
        found
    }

    fn close(&mut self, members: impl ExactSizeIterator<Item = State>, root_loops: bool) {
        let number = self.count() as u32;
        self.cyclic.push(root_loops || members.len() > 1);
        for member in members {
            self.component[member.index()] = number;
            self.members.push(member);
        }
        self.offsets.push(self.members.len());
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.cyclic.len()
    }

    /// The component of `state`.
    #[inline]
    pub fn of(&self, state: State) -> usize {
        self.component[state.index()] as usize
    }

    /// The states of `component`.
    pub fn members(&self, component: usize) -> &[State] {
        &self.members[self.offsets[component]..self.offsets[component + 1]]
    }

    /// Whether a run can stay in `component` for ever.
    #[inline]
    pub fn has_cycle(&self, component: usize) -> bool {
        self.cyclic[component]
    }
}
