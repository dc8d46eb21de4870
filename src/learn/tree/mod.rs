//! A_Trees: learning the trees whose paths all lie in a language of words (Angluin, Antonopoulos
//! and Fisman, Algorithm 2 and Theorem 10).
//!
//! A learner of words runs unchanged, and its queries are put as queries about trees. The hard
//! case is a tree that the hypothesis wrongly accepts, as nothing says which path is at fault.
//! A query about a tree is a subset query about its paths, so the [`search`] finds one (Lemma 9).

use rustc_hash::FxHashMap;

use super::{Comparison, Evidence, Learned, Options, Query, Session, Teacher};
use super::{Trees, Weak, omega, weak};
use crate::automata::{Alphabet, AnyWord, DeterministicBuf, LassoBuf, NondeterministicBuf};
use crate::automata::{TreeBuf, witness};
use crate::model::{Automaton, Edge, State};
use crate::search::{self, Words};
use crate::verify::subset;
use crate::{Error, Result};

/// The most children of a node: by judgement, one for each value of a byte of input.
const MAX_ARITY: usize = 256;

/// Learns a language of trees with `arity` children a node, derived from a language of words that
/// has a deterministic Büchi automaton.
///
/// The model is such an automaton. Run down every path, as a
/// [`TreeAcceptor`](search::TreeAcceptor), it accepts the target's trees. For a weak language it is
/// minimal, and takes polynomial time. If the answers do not look weak,
/// the [`omega`] learner takes over, which may take exponential time.
///
/// # Errors
/// If `arity` is not from 1 to 256, or the teacher fails or contradicts itself.
///
/// ```
/// use lariat::automata::{Alphabet, DeterministicBuf};
/// use lariat::learn::{Evidence, Options, tree};
/// use lariat::{model::State, teach::exact::ExactTrees};
///
/// let alphabet = Alphabet::events(["work", "fail"])?;
/// let next = [0, 1, 1, 1].map(State).into();
/// let never_fails = DeterministicBuf::from_tables(2, next, vec![true, false])?;
/// let mut teacher = ExactTrees::new(never_fails.clone(), 2, 0)?;
/// let learned = tree::learn(&mut teacher, &alphabet, 2, &Options::default())?;
/// assert_eq!((learned.model, learned.evidence), (never_fails, Evidence::Proved));
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn learn(
    teacher: &mut dyn Teacher<Trees>,
    alphabet: &Alphabet,
    arity: usize,
    options: &Options,
) -> Result<Learned<DeterministicBuf>> {
    let learn_words = |words: &mut dyn Teacher<Weak>, alphabet: &Alphabet, options: &Options| {
        let weak::Attempt { learned, looks_weak } = weak::attempt(words, alphabet, options)?;
        if looks_weak { Ok(learned) } else { omega::learn_buchi(words, alphabet, options) }
    };
    learn_with(learn_words, teacher, alphabet, arity, options)
}

/// As [`learn`], with any learner of words whose hypotheses are deterministic Büchi automata.
///
/// The counts are those of the trees that reach the teacher. If it cannot compare, the learner of
/// words tests its hypothesis on trees whose paths are all alike. Those lose nothing: two derived
/// languages that differ do so on such a tree.
///
/// # Errors
/// Those of [`learn`] and of `learn_words`.
pub fn learn_with<M>(
    learn_words: impl FnOnce(&mut dyn Teacher<Weak>, &Alphabet, &Options) -> Result<Learned<M>>,
    teacher: &mut dyn Teacher<Trees>,
    alphabet: &Alphabet,
    arity: usize,
    options: &Options,
) -> Result<Learned<M>> {
    check_arity(arity)?;
    let trees = Session::new(teacher, alphabet, &options.meter);
    learn_words(
        &mut PathTeacher { trees, arity, searched: FxHashMap::default() },
        alphabet,
        options,
    )
}

pub(crate) fn check_arity(arity: usize) -> Result<()> {
    match arity {
        0 => Err(Error::input("a tree's arity must be at least 1")),
        1..=MAX_ARITY => Ok(()),
        _ => Err(Error::limit(format!("an arity of {arity} passes the limit of {MAX_ARITY}"))),
    }
}

/// `tree_d(u(v)^ω)`: the tree whose paths all read `word`.
pub(crate) fn uniform_tree(word: &LassoBuf, letters: usize, arity: usize) -> Result<TreeBuf> {
    let targets = (1..word.symbols()).chain([word.stem().len()]).map(State::at);
    let edges = word.spelling().zip(targets).map(|(letter, target)| Edge { letter, target });
    TreeBuf::new(letters, arity, edges.flat_map(|edge| std::iter::repeat_n(edge, arity)).collect())
}

/// A teacher of words, made from a teacher of trees.
struct PathTeacher<'a> {
    /// Shared by the learner of words and every search, so that none asks what another has.
    trees: Session<'a, Trees>,
    arity: usize,
    /// The answers that a search has got, until the learner of words first asks for them.
    searched: FxHashMap<TreeBuf, bool>,
}

impl PathTeacher<'_> {
    /// The learner has paid for one copy of the word, and this pays for the rest of its tree.
    fn tree_for(&self, word: &LassoBuf) -> Result<TreeBuf> {
        self.trees.meter().add_symbols((self.arity - 1) * word.symbols());
        uniform_tree(word, self.trees.alphabet.letter_count() as usize, self.arity)
    }

    /// A path outside the target's language, in a `tree` that the teacher has called wrong.
    fn bad_path(&mut self, tree: &TreeBuf) -> Result<LassoBuf> {
        let (arity, is_reliable) = (self.arity, self.trees.teacher.is_reliable());
        let search = |found: &mut Option<AnyWord>, session: &mut Session<Trees>| {
            // The first query is about the whole tree, which a reliable teacher need not repeat.
            let mut is_known = is_reliable;
            let mut is_subset = |paths: &NondeterministicBuf| {
                Ok(!std::mem::take(&mut is_known) && session.confirm(&tree_of(paths, arity)?)?)
            };
            let (paths, settings) = (tree.view(), subset::Settings::default());
            let letters = paths.letter_count();
            *found =
                subset::counterexample(&paths, letters, Words::Infinite, settings, &mut is_subset)?;
            Ok(Evidence::Proved)
        };
        let known = self.trees.answers(0).len();
        let outcome = self.trees.drive(|| None, search)?;
        if !is_reliable {
            self.searched
                .extend(self.trees.answers(known).map(|(tree, answer)| (tree.clone(), answer)));
        }
        match outcome {
            Learned { model: Some(AnyWord::Infinite(path)), .. } => Ok(path),
            Learned { evidence: Evidence::Unfinished(cause), .. } => Err(Error::budget(cause)),
            _ => Err(self.false_counterexample(
                tree,
                "but its own answer and the hypothesis both accept it",
            )),
        }
    }

    fn false_counterexample(&self, tree: &TreeBuf, why: &str) -> Error {
        let tree = tree.describe(self.trees.alphabet);
        Error::oracle(format!("the teacher gave {tree} as a counterexample, {why}"))
            .with_help("membership and equivalence queries must be about the same trees")
    }
}

impl Teacher<Weak> for PathTeacher<'_> {
    fn ask(&mut self, word: &LassoBuf) -> Result<bool> {
        let mut is_member = false;
        self.ask_each(std::slice::from_ref(word), &mut |_, answer| {
            is_member = answer;
            Ok(())
        })?;
        Ok(is_member)
    }

    fn ask_each(
        &mut self,
        words: &[LassoBuf],
        answered: &mut dyn FnMut(usize, bool) -> Result<()>,
    ) -> Result<()> {
        let (mut positions, mut trees) = (Vec::new(), Vec::new());
        for (position, word) in words.iter().enumerate() {
            let tree = self.tree_for(word)?;
            if let Some(answer) = self.searched.remove(&tree) {
                self.trees.meter().refund(tree.symbols());
                answered(position, answer)?;
            } else {
                positions.push(position);
                trees.push(tree);
            }
        }
        self.trees.relay(trees, &mut |index, answer| answered(positions[index], answer))
    }

    fn parallelism(&self) -> usize {
        self.trees.teacher.parallelism()
    }

    fn is_stored(&self, word: &LassoBuf) -> bool {
        let tree = uniform_tree(word, self.trees.alphabet.letter_count() as usize, self.arity);
        tree.is_ok_and(|tree| self.trees.teacher.is_stored(&tree))
    }

    fn compare(&mut self, hypothesis: &DeterministicBuf) -> Result<Comparison<LassoBuf>> {
        let tree = match self.trees.teacher.compare(hypothesis)? {
            Comparison::Different(tree) => tree,
            Comparison::Equal(evidence) => return Ok(Comparison::Equal(evidence)),
            Comparison::Unknown => return Ok(Comparison::Unknown),
        };
        if tree.view().letter_count() > hypothesis.letter_count() {
            return Err(Error::oracle("a counterexample is a tree over a larger alphabet"));
        } else if tree.view().arity() != self.arity {
            return Err(
                self.false_counterexample(&tree, &format!("but the arity is {}", self.arity))
            );
        }
        // If the hypothesis rejects a path, the target must accept the tree, and so that path.
        let rejected = witness::rejected_path(tree.view(), hypothesis.view())?;
        rejected.map_or_else(|| self.bad_path(&tree), Ok).map(Comparison::Different)
    }

    fn is_reliable(&self) -> bool {
        self.trees.teacher.is_reliable()
    }
}

/// `tree_d` of a query of the search, in memory of its own.
fn tree_of(paths: &NondeterministicBuf, arity: usize) -> Result<TreeBuf> {
    let (paths, states) = (paths.view(), paths.view().state_count());
    let (mut workspace, mut children) =
        (vec![0; 2 * states], vec![Edge::default(); arity * states]);
    let tree =
        search::tree_of_paths(&paths, paths.letter_count(), arity, &mut workspace, &mut children)
            .map_err(|error| Error::unsupported(error.to_string()))?;
    TreeBuf::new(tree.letter_count(), arity, tree.children.to_vec())
}
