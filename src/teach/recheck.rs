//! Checking that a system still gives the answers in its journal.

use std::cmp::Reverse;

use super::protocol::{Codec, Protocol, excerpt};
use super::replay::Replay;
use crate::learn::{Query, Teacher};
use crate::{Error, Remedy, Result};

/// How many stored answers are checked; a judgement, as are the next two.
const CHECKS: usize = 8;
/// So many equal replies in a row that differ from a stored one are no noise.
const CONVINCING: usize = 5;
/// A system that is too noisy to settle a check in so many replies is left to the votes.
const MOST_REPLIES: usize = 12;

/// Asks a few of the queries in `replay` again, and gives the number of replies that took.
pub(super) fn recheck<K: Protocol>(
    replay: &Replay<K>,
    teacher: &mut dyn Teacher<K>,
    codec: &Codec<K>,
) -> Result<u64> {
    let mut asked = 0;
    for (query, stored) in choose(replay) {
        let mut replies = Vec::new();
        while replies.len() < MOST_REPLIES && replies.last() != Some(stored) {
            if let Some([first, rest @ ..]) = replies.last_chunk::<CONVINCING>()
                && rest.iter().all(|reply| reply == first)
            {
                return Err(changed::<K>(&query.describe(codec.alphabet()), [stored, first]));
            }
            replies.push(teacher.ask(query)?);
        }
        asked += replies.len() as u64;
    }
    Ok(asked)
}

/// Queries with their answers, the shortest first: some that were confirmed, as states rest on
/// those, and some of every length. Where votes were held, a single answer may itself be wrong.
fn choose<K: Protocol>(replay: &Replay<K>) -> Vec<(&K::Query, &K::Answer)> {
    let is_noisy = replay.answers().any(|(_, answers)| answers.len() > 2);
    let (mut confirmed, mut single) = (Vec::new(), Vec::new());
    for (query, answers) in replay.answers() {
        let latest = answers.back().expect("a query is kept with an answer");
        match answers.iter().filter(|&answer| answer == latest).count() {
            1 if is_noisy || answers.len() > 1 => {}
            1 => single.push((query, latest)),
            votes if 2 * votes > answers.len() => confirmed.push((query, latest)),
            _ => {}
        }
    }
    let mut chosen = Vec::new();
    for (mut queries, quota) in [(confirmed, CHECKS / 2), (single, CHECKS)] {
        queries.sort_by_key(|(query, _)| Reverse(query.symbols()));
        let step = queries.len().div_ceil(quota - chosen.len()).max(1);
        chosen.extend(queries.into_iter().step_by(step));
    }
    chosen.sort_by_key(|(query, _)| query.symbols());
    chosen
}

fn changed<K: Protocol>(question: &str, answers: [&K::Answer; 2]) -> Error {
    let spell = |answer| excerpt(&serde_json::to_vec(answer).expect("an answer has no map in it"));
    let ([then, now], question) = (answers.map(spell), excerpt(question.as_bytes()));
    Error::oracle(format!(
        "the system has changed since the journal was written\n  asked:   {question}\n  \
         journal: {then}\n  now:     {now}"
    ))
    .with_remedy(Remedy::Journal, "start a new journal for the new version")
}
