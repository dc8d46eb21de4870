//! Random instances that shrink. A target is an index into however many states are left.

use lariat::automata::{DeterministicBuf, NondeterministicBuf};
use lariat::model::{Edge, Letter, State};
use lariat::search::Words;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::search::instances::{Family, Instance};

/// A model and a hidden language of up to `size` states each, over two or three letters.
pub fn instance(family: Family, words: Words, size: usize) -> BoxedStrategy<Instance> {
    let edges = vec((any::<Index>(), any::<Index>(), weighted(0.9)), 3);
    let model = vec((weighted(0.4), edges), 1..=size);
    let hidden = vec((weighted(0.6), vec(any::<Index>(), 3)), 1..=size);
    let instances = (2..=3_usize, 2..=3_usize, model, hidden);
    instances
        .prop_map(move |(letters, degree, model, hidden)| {
            let rows = model.iter().map(|(is_accepting, edges)| {
                let edges =
                    edges.iter().enumerate().filter_map(|(slot, &(letter, to, is_kept))| {
                        let letter = match family {
                            Family::Deterministic if slot < letters && is_kept => slot,
                            Family::Nondeterministic if slot < degree => letter.index(letters),
                            Family::Tree(arity) if slot < arity => letter.index(letters),
                            _ => return None,
                        };
                        Some(Edge {
                            letter: Letter::at(letter),
                            target: State::at(to.index(model.len())),
                        })
                    });
                (*is_accepting || matches!(family, Family::Tree(_)), edges)
            });
            let model = NondeterministicBuf::from_rows(letters, State(0), rows).unwrap();
            let targets = hidden.iter().flat_map(|(_, row)| &row[..letters]);
            let next = targets.map(|to| State::at(to.index(hidden.len()))).collect();
            let accepting = hidden.iter().map(|&(is_accepting, _)| is_accepting).collect();
            let hidden = DeterministicBuf::from_tables(letters, next, accepting).unwrap();
            Instance { model, hidden, words }
        })
        .boxed()
}

/// A weak automaton over three letters. Its states come in four groups of three, which share their
/// acceptance and never lead back to an earlier group.
pub fn weak() -> BoxedStrategy<DeterministicBuf> {
    (vec(any::<Index>(), 12 * 3), vec(weighted(0.6), 4))
        .prop_map(|(targets, groups)| {
            let next = targets.iter().enumerate().map(|(cell, to)| {
                let first = cell / 9 * 3;
                State::at(first + to.index(5.min(12 - first)))
            });
            let accepting = groups.iter().flat_map(|&is_accepting| [is_accepting; 3]).collect();
            DeterministicBuf::from_tables(3, next.collect(), accepting).unwrap()
        })
        .boxed()
}
