//! The voting policy, which tells occasional wrong replies from a system that is not deterministic.
//!
//! A wrong reply seldom contradicts anything: it just creates a false state. So learners *confirm*
//! the few values that a new state or a counterexample rests on, by asking again. Where two replies
//! differ, the value is asked until one answer leads clearly. That is a sequential test between
//! rare errors and a free choice: each dissenting reply cancels several others, so that a tossed
//! coin seldom wins.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The equal replies that confirm a value while the teacher has never contradicted itself. On real
/// protocols, two cost 1% more symbols than one, and withstand 5% of wrong replies.
const QUIET_REPLIES: usize = 2;

// The next three are judgements, which take a choice made less than one time in five for noise.

/// The lead that wins a vote.
const DECISIVE_LEAD: usize = 4;
/// How many votes for the leading value each other vote cancels.
const DISSENT_WEIGHT: usize = 4;
/// So many votes against a value that has not won are no longer noise.
const NONDETERMINISTIC_DISSENT: usize = 24;

/// Where a vote stands.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Standing<V> {
    /// More replies are needed.
    Open,
    Won(V),
    /// No value will win. These are the two commonest, with their votes.
    Split([(V, usize); 2]),
}

/// The values that were seen under one key with their votes, the commonest first. Never empty.
struct Tally<V>(Vec<(V, usize)>);

impl<V: Copy + Eq> Tally<V> {
    fn add(&mut self, value: V) {
        match self.0.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, votes)) => *votes += 1,
            None => self.0.push((value, 1)),
        }
        self.0.sort_by_key(|&(_, votes)| Reverse(votes));
    }

    /// The votes against the leader.
    fn dissent(&self) -> usize {
        self.0[1..].iter().map(|(_, votes)| votes).sum()
    }

    fn standing(&self) -> Standing<V> {
        let ((leader, votes), dissent) = (self.0[0], self.dissent());
        if votes >= DECISIVE_LEAD + DISSENT_WEIGHT * dissent {
            Standing::Won(leader)
        } else if dissent >= NONDETERMINISTIC_DISSENT {
            Standing::Split([self.0[0], self.0[1]])
        } else {
            Standing::Open
        }
    }
}

/// The votes of a run: a tally for each key of the cache under which replies have differed.
pub(crate) struct Votes<Key, V> {
    tallies: FxHashMap<Key, Tally<V>>,
    /// The keys that have had a vote since their standing was last read.
    pending: Vec<Key>,
}

impl<Key: Copy + Eq + Hash, V: Copy + Eq> Votes<Key, V> {
    pub(super) fn new() -> Self {
        Self { tallies: FxHashMap::default(), pending: Vec::new() }
    }

    /// Takes note of a reply that has `shown` a value, where the cache has `held` one for so many
    /// `earlier` replies.
    #[inline]
    pub fn observe(&mut self, key: Key, held: V, earlier: usize, shown: V) {
        if shown != held || self.tallies.contains_key(&key) {
            self.tallies.entry(key).or_insert_with(|| Tally(vec![(held, earlier)])).add(shown);
            self.pending.push(key);
        }
    }

    /// A key that has had a new vote, and where its vote stands.
    pub(super) fn next_pending(&mut self) -> Option<(Key, Standing<V>)> {
        self.pending.pop().map(|key| (key, self.tallies[&key].standing()))
    }

    /// Whether two replies have ever differed.
    pub(super) fn is_noisy(&self) -> bool {
        !self.tallies.is_empty()
    }

    /// How many replies confirm a value, where a noisy teacher must give `noisy_replies`.
    pub(super) fn quorum(&self, noisy_replies: usize) -> usize {
        if self.is_noisy() { noisy_replies } else { QUIET_REPLIES }
    }

    /// How many replies have lost a vote.
    pub(super) fn outvoted(&self) -> usize {
        self.tallies.values().map(Tally::dissent).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The standing after `replies` to one query, if they have started a vote.
    fn standing(replies: &str) -> Option<Standing<u8>> {
        let (mut votes, replies) = (Votes::new(), replies.as_bytes());
        for (earlier, &shown) in replies.iter().enumerate().skip(1) {
            votes.observe((), replies[0], earlier, shown);
        }
        votes.next_pending().map(|((), standing)| standing)
    }

    #[test]
    fn one_wrong_reply_loses_to_eight_right_ones() {
        assert_eq!(standing("aaaa"), None);
        assert_eq!(standing("baaaaaaa"), Some(Standing::Open));
        assert_eq!(standing("baaaaaaaa"), Some(Standing::Won(b'a')));
        assert_eq!(standing("aaaaaaaab"), Some(Standing::Won(b'a')));
    }

    #[test]
    fn a_free_choice_splits_the_vote() {
        assert_eq!(standing(&"aab".repeat(23)), Some(Standing::Open));
        assert_eq!(standing(&"aab".repeat(24)), Some(Standing::Split([(b'a', 48), (b'b', 24)])));
    }
}
