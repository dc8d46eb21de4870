//! Emptiness, inclusion and `Accepted?` (Algorithm 1), each with the word that shows its answer.

use zerocopy::transmute_ref;

use super::CheckError;
use super::cycle::wanted_node_on_cycle;
use super::graph::{Against, Alone, Graph};
use super::memory::{Colors, split};
use super::path::Paths;
use crate::model::{
    Automaton, Deterministic, Lasso, LassoBuilder, Letter, ShapeError, Tree, invariant,
};

/// An infinite path, borrowed from the workspace that found it.
///
/// Its cycle is a shortest one through the state where it was found, and its stem a shortest way
/// to that cycle. Both lassos have the same lengths, step for step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Witness<'w> {
    /// The slot taken at each step. For a tree these are the directions x(y)^ω, from 0.
    pub directions: Lasso<'w>,
    /// The letter read at each step: u(v)^ω.
    pub labels: Lasso<'w>,
}

impl<'w> Witness<'w> {
    /// Büchi inclusion: an infinite word that `system` accepts and `spec` rejects, if there is one.
    ///
    /// # Errors
    /// As for [`rejected_path`].
    pub fn excluded_lasso(
        system: &impl Automaton,
        spec: Deterministic<'_>,
        workspace: &'w mut [u32],
    ) -> Result<Option<Self>, CheckError> {
        let product = Against::new(system, spec);
        let witness = find_lasso(&product, workspace)?;
        product.vouch(witness)
    }

    /// Büchi emptiness: an infinite word that `automaton` accepts, if there is one.
    ///
    /// # Errors
    /// As for [`accepted_word`].
    pub fn accepted_lasso(
        automaton: &impl Automaton,
        workspace: &'w mut [u32],
    ) -> Result<Option<Self>, CheckError> {
        find_lasso(&Alone(automaton), workspace)
    }
}

/// A copy of a [`Witness`] of up to `STEPS` steps, which outlives the workspace and needs no heap.
///
/// `try_from` makes one, or gives [`ShapeError::Full`].
#[derive(Clone, Debug)]
pub struct OwnedWitness<const STEPS: usize> {
    /// The slot taken at each step.
    pub directions: LassoBuilder<STEPS>,
    /// The letter read at each step.
    pub labels: LassoBuilder<STEPS>,
}

impl<const STEPS: usize> TryFrom<Witness<'_>> for OwnedWitness<STEPS> {
    type Error = ShapeError;

    fn try_from(path: Witness<'_>) -> Result<Self, ShapeError> {
        Ok(Self { directions: path.directions.try_into()?, labels: path.labels.try_into()? })
    }
}

/// The words of workspace that a search for a witness needs among `states` states: a little
/// over two each.
pub const fn witness_words(states: usize) -> usize {
    states.saturating_mul(2).saturating_add(Colors::words(states) + 2)
}

/// A path of `tree` that the Büchi automaton `spec` rejects, if there is one.
///
/// ```
/// use lariat::check::{rejected_path, witness_words};
/// use lariat::model::{Deterministic, Edge, Letter, State, Tree};
///
/// let next = [0, 1, 0, 1].map(State);
/// let often_1 = Deterministic::new(2, State(0), &next, &[false, true])?;
/// let children = [1, 0].map(|letter| Edge { letter: Letter(letter), target: State(0) });
/// let mut workspace = [0; witness_words(1 * 2)];
/// let path = rejected_path(Tree::new(2, 2, &children)?, often_1, &mut workspace)?.unwrap();
/// assert_eq!((path.directions.cycle(), path.labels.cycle()), (&[Letter(1)][..], &[Letter(0)][..]));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
///
/// # Errors
/// If the workspace is too small, the product has 2³² states or more, or `spec` lacks a letter that
/// the search meets.
pub fn rejected_path<'w>(
    tree: Tree<'_>,
    spec: Deterministic<'_>,
    workspace: &'w mut [u32],
) -> Result<Option<Witness<'w>>, CheckError> {
    Witness::excluded_lasso(&tree, spec, workspace)
}

/// A shortest finite word that `automaton` accepts, if there is one.
///
/// On a [`Product`](super::Product) with [`Accepting::LeftOnly`](super::Accepting::LeftOnly)
/// this decides the inclusion of finite-word languages.
///
/// # Errors
/// If the workspace is too small, or the automaton has 2³² states or more.
pub fn accepted_word<'w>(
    automaton: &impl Automaton,
    workspace: &'w mut [u32],
) -> Result<Option<&'w [Letter]>, CheckError> {
    let graph = Alone(automaton);
    let (colors, words) = divide(&graph, workspace)?;
    let (links, queue) = split(words, graph.size());
    let mut paths = Paths { graph: &graph, colors, links, queue };
    let length = paths.link_word().filter(|&length| paths.spell(length).is_some());
    Ok(length.and_then(|length| letters(links).get(..length as usize)))
}

/// A reachable cycle that visits a wanted node and no barrier, with the way to it.
pub(crate) fn find_lasso<'w>(
    graph: &impl Graph,
    workspace: &'w mut [u32],
) -> Result<Option<Witness<'w>>, CheckError> {
    let (colors, words) = divide(graph, workspace)?;
    let seed = wanted_node_on_cycle(graph, colors, words);
    let witness = seed.and_then(|seed| {
        let (links, queue) = split(words, graph.size());
        let mut paths = Paths { graph, colors, links, queue };
        let (stem, cycle) = paths.link_lasso(seed)?;
        paths.spell(stem + cycle)?;
        let lasso = |words: &'w [u32]| {
            let (stem, rest) = letters(words).split_at_checked(stem as usize)?;
            Lasso::new(stem, rest.get(..cycle as usize)?).ok()
        };
        Some(Witness { directions: lasso(queue)?, labels: lasso(links)? })
    });
    invariant!(witness.is_some() == seed.is_some(), "a cycle was found but not spelled out");
    Ok(witness)
}

/// The colours' part of the workspace, and the rest.
fn divide<'w>(
    graph: &impl Graph,
    workspace: &'w mut [u32],
) -> Result<(&'w mut [u32], &'w mut [u32]), CheckError> {
    let (words, _) = CheckError::reserve(workspace, graph.size(), witness_words(graph.size()))?;
    Ok(split(words, Colors::words(graph.size())))
}

fn letters(words: &[u32]) -> &[Letter] {
    transmute_ref!(words)
}
