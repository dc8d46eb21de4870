//! The decomposition of an initial segment of a behaviour graph into a control structure and a
//! counter (Fahmy and Roos, section 4.3).
//!
//! | Stage | Module | Finds |
//! |---|---|---|
//! | 1 | `exits` | Long paths through the states that no region explains |
//! | 2 | `candidates` | Lines of states x yᵏ along those paths |
//! | 3 | `parallel_search` | The tracks of a region, from a stretch of a line |
//! | 4 | `levels`, `period` | Where its counter is zero, and its shortest period |
//! | 5 | `region`, `control` | The automaton that the regions so far give |
//!
//! `several_regions` repeats the stages until no further region is found.

mod candidates;
mod control;
mod exits;
mod levels;
mod parallel_search;
mod period;
mod region;
mod several_regions;
mod work;

pub(super) use self::several_regions::decompose_with;
use self::several_regions::depths;
use crate::automata::{DeterministicBuf, OneCounterBuf};

/// A one-counter automaton whose behaviour graph starts as `segment` does, or `None` if nothing in
/// the segment repeats.
///
/// `segment` is the paper's Bₙ, with its exit points leading anywhere. The result agrees with it on
/// all words shorter than the distance to its farthest state. If the segment is too short to show
/// every period three times over, the result may continue it in the wrong way. It is not reduced:
/// see [`OneCounterBuf::reduce`].
///
/// ```
/// use lariat::{automata::counter::Equivalence, format::roca, learn::roca::decompose};
///
/// let text = "roca v1\nalphabet ( )\ninitial q\nfinal q\nq ( any -> q inc\nq ) any -> q dec";
/// let nested = roca::read_automaton(text)?.table;
/// let again = decompose(&nested.unfold(6)?.graph).expect("the segment repeats");
/// assert_eq!(again.compare(&nested), Equivalence::Proved);
/// # Ok::<(), lariat::Error>(())
/// ```
pub fn decompose(segment: &DeterministicBuf) -> Option<OneCounterBuf> {
    let finite = OneCounterBuf::from_dfa(segment);
    let depth = depths(segment).into_iter().flatten().max()?;
    let mut judge = |automaton: &OneCounterBuf| {
        Ok(automaton.quick_difference(&finite).is_none_or(|word| word.len() >= depth))
    };
    decompose_with(segment, &mut judge).expect("this judge never fails")
}
