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
/// So many votes against the leader are no longer noise if they are a third of all. Four times as
/// many never are, unless it has won.
const NONDETERMINISTIC_DISSENT: usize = 24;

/// A value is established by this many votes, and so many for each one against it.
const ESTABLISHED: usize = 8;
/// Noise does not go against an established value this often in a row.
const LASTING_STREAK: usize = 12;

/// Where a vote stands.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Standing<V> {
    /// More replies are needed.
    Open,
    Won(V),
    /// No value will win.
    Split,
    /// A value that was well established has given way to another.
    Changed,
}

/// The replies under one key, of which at least two differ.
struct Tally<V> {
    /// The values with their votes, the commonest first.
    votes: Vec<(V, usize)>,
    /// The latest value, and how many replies in a row have shown it.
    streak: (V, usize),
    /// How often a reply differed from the one before.
    turns: usize,
}

impl<V: Copy + Eq> Tally<V> {
    fn new(value: V, votes: usize) -> Self {
        Self { votes: vec![(value, votes)], streak: (value, votes), turns: 0 }
    }

    fn add(&mut self, value: V) {
        match self.votes.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, votes)) => *votes += 1,
            None => self.votes.push((value, 1)),
        }
        self.votes.sort_by_key(|&(_, votes)| Reverse(votes));
        if value != self.streak.0 {
            (self.streak, self.turns) = ((value, 0), self.turns + 1);
        }
        self.streak.1 += 1;
    }

    /// The votes against the leader.
    fn dissent(&self) -> usize {
        self.votes[1..].iter().map(|(_, votes)| votes).sum()
    }

    /// The commonest value but the latest, with its votes.
    fn former(&self) -> (V, usize) {
        self.votes[usize::from(self.votes[0].0 == self.streak.0)]
    }

    fn standing(&self) -> Standing<V> {
        let ((leader, votes), dissent, (latest, streak)) =
            (self.votes[0], self.dissent(), self.streak);
        let before_streak = votes + dissent - self.former().1 - streak;
        if streak >= LASTING_STREAK && self.former().1 >= ESTABLISHED * before_streak.max(1) {
            Standing::Changed
        } else if votes >= DECISIVE_LEAD + DISSENT_WEIGHT * dissent {
            // However clear the lead, the latest reply may be the first after a change.
            if latest == leader { Standing::Won(leader) } else { Standing::Open }
        } else if dissent >= NONDETERMINISTIC_DISSENT * if 2 * dissent >= votes { 1 } else { 4 } {
            Standing::Split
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

impl<Key: Copy + Ord + Hash, V: Copy + Eq> Votes<Key, V> {
    pub(super) fn new() -> Self {
        Self { tallies: FxHashMap::default(), pending: Vec::new() }
    }

    /// Takes note of a reply that has `shown` a value, where the cache has `held` one for so many
    /// `earlier` replies.
    #[inline]
    pub fn observe(&mut self, key: Key, held: V, earlier: usize, shown: V) {
        if shown != held || self.tallies.contains_key(&key) {
            self.tallies.entry(key).or_insert_with(|| Tally::new(held, earlier)).add(shown);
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

    /// The keys under which replies have differed, the oldest first.
    pub(super) fn keys(&self) -> Vec<Key> {
        let mut keys: Vec<_> = self.tallies.keys().copied().collect();
        keys.sort_unstable();
        keys
    }

    /// The two commonest values under `key` with their votes, if replies have differed.
    pub(super) fn rivals(&self, key: Key) -> Option<[(V, usize); 2]> {
        self.tallies.get(&key).map(|tally| [tally.votes[0], tally.votes[1]])
    }

    /// The value that one of the [keys](Self::keys) used to have, and its latest.
    pub(super) fn before_and_after(&self, key: Key) -> [V; 2] {
        [self.tallies[&key].former().0, self.tallies[&key].streak.0]
    }

    /// Whether the first value under one of the [keys](Self::keys) lost, and never came again.
    pub(super) fn was_overturned(&self, key: Key) -> bool {
        self.tallies[&key].turns == 1
    }

    /// How many replies have lost the vote under `key`.
    pub(super) fn dissent(&self, key: Key) -> usize {
        self.tallies.get(&key).map_or(0, Tally::dissent)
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
        assert_eq!(standing("aaaaaaaab"), Some(Standing::Open));
        assert_eq!(standing("aaaaaaaaba"), Some(Standing::Won(b'a')));
    }

    #[test]
    fn a_lasting_change_is_no_vote() {
        assert_eq!(standing(&("a".repeat(99) + &"b".repeat(11))), Some(Standing::Open));
        assert_eq!(standing(&("a".repeat(99) + &"b".repeat(12))), Some(Standing::Changed));
        assert_eq!(standing(&"baaaaaaaaaaaaaaa".repeat(9)), Some(Standing::Won(b'a')));
    }

    #[test]
    fn a_free_choice_splits_the_vote() {
        assert_eq!(standing(&"aab".repeat(23)), Some(Standing::Open));
        assert_eq!(standing(&"aab".repeat(24)), Some(Standing::Split));
    }
}
