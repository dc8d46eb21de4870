//! Telling noise from behaviour, once the votes are in.
//!
//! Noise strikes everywhere. Where lost votes gather at one place of the model, its shortest query
//! is asked many times, in turn with others of its length. Under noise, either side is as likely to
//! have the next wrong reply, however noise depends on a query's length.

use rustc_hash::{FxHashMap, FxHashSet};

use super::asking::Session;
use super::cache::Cache;
use crate::learn::{Kind, Outvoted, Purpose, Query};
use crate::{Error, Result};

/// How many places are examined; a judgement, as is the number of queries that they are set against.
const SUSPECTS: usize = 3;
const CONTROLS: usize = 8;
/// How many of the suspect's wrong replies each one elsewhere cancels.
const CONTROL_WEIGHT: isize = 3;
/// The lead that convicts the suspect. Noise gets there less than once in a thousand times.
const CONVICTING_LEAD: isize = 12;
/// Half of it is enough to acquit, or to convict after this many turns. In those, a choice made
/// one time in fifty shows twenty times.
const MOST_TURNS: usize = 1000;

/// A value in the cache, and where it lies in the model.
#[derive(Clone, Copy)]
pub(crate) struct Sighting<Key> {
    pub key: Key,
    /// The number of its transition or state.
    pub place: usize,
    /// The letters in its query.
    pub length: usize,
}

/// The replies about one place.
#[derive(Clone, Copy, Default)]
struct Replies {
    all: f64,
    outvoted: f64,
}

impl<K: Kind, C: Cache<K>> Session<'_, K, C> {
    /// Ends the run if replies keep differing at one place. `sightings` cover the whole cache.
    pub fn examine_dissent(&mut self, sightings: &[Sighting<C::Key>]) -> Result<()> {
        for suspect in self.suspects(sightings) {
            let controls = self.controls(suspect, sightings);
            if !controls.is_empty() && self.keeps_differing(suspect.key, &controls)? {
                self.meter().note_choice();
                return Err(Error::budget(format!(
                    "the system is not deterministic: {}, which is too often to be noise",
                    self.describe_vote(suspect.key)
                )));
            }
        }
        Ok(())
    }

    /// The shortest outvoted query of each place that has far more than its share of lost votes.
    fn suspects(&self, sightings: &[Sighting<C::Key>]) -> Vec<Sighting<C::Key>> {
        let (mut places, mut total) = (FxHashMap::<_, Replies>::default(), Replies::default());
        for sighting in sightings {
            for replies in [places.entry(sighting.place).or_default(), &mut total] {
                replies.all += self.cache.replies(sighting.key) as f64;
                replies.outvoted += self.votes.dissent(sighting.key) as f64;
            }
        }
        // Wrong replies of many sorts are noise, which may well favour some places a little.
        let mut sorts = Vec::new();
        for sort in sightings.iter().filter_map(|it| self.rival_values(it.key)) {
            if sorts.len() < 3 && !sorts.contains(&sort) {
                sorts.push(sort);
            }
        }
        let slack = if sorts.len() < 3 { 1.0 } else { 4.0 };
        // In standard deviations, at the rate of all the other places.
        let excess = |place| {
            let Replies { all, outvoted } = places[&place];
            let expected = slack * all * (total.outvoted - outvoted) / (total.all - all).max(1.0);
            if outvoted < 2.0 { 0.0 } else { (outvoted - expected) / (expected + 0.1).sqrt() }
        };
        let mut suspects = sightings.to_vec();
        suspects.retain(|it| self.votes.dissent(it.key) > 0 && excess(it.place) >= 3.0);
        suspects.sort_by_key(|it| (it.place, it.length));
        suspects.dedup_by_key(|it| it.place);
        suspects.sort_by(|a, b| excess(b.place).total_cmp(&excess(a.place)));
        suspects.truncate(SUSPECTS);
        suspects
    }

    /// Queries about other places that noise would strike as often, and the same choice would not.
    fn controls(&self, suspect: Sighting<C::Key>, sightings: &[Sighting<C::Key>]) -> Vec<C::Key> {
        let places_where = |holds: &dyn Fn(C::Key) -> bool| -> FxHashSet<_> {
            sightings.iter().filter(|it| holds(it.key)).map(|it| it.place).collect()
        };
        let rivals = |key| self.rival_values(key);
        let mut tainted = places_where(&|key| rivals(key).is_some());
        if tainted.len() > SUSPECTS.max(places_where(&|_| true).len() / 3) {
            tainted = places_where(&|key| rivals(key) == rivals(suspect.key));
        }
        let dropped = rivals(suspect.key).map(|[_, dropped]| dropped);
        let unfitness = |it: &Sighting<C::Key>| {
            let hides_noise = Some(self.cache.value(it.key)) == dropped;
            (it.length.abs_diff(suspect.length), hides_noise, tainted.contains(&it.place))
        };
        let others = sightings.iter().filter(|it| it.place != suspect.place);
        let least = others.clone().map(unfitness).min();
        others.filter(|it| Some(unfitness(it)) == least).take(CONTROLS).map(|it| it.key).collect()
    }

    fn rival_values(&self, key: C::Key) -> Option<[C::Value; 2]> {
        self.votes.rivals(key).map(|rivals| rivals.map(|(value, _)| value))
    }

    fn keeps_differing(&mut self, suspect: C::Key, controls: &[C::Key]) -> Result<bool> {
        let mut lead = 0;
        for &control in controls.iter().cycle().take(MOST_TURNS) {
            lead += self.new_dissent(suspect)? - CONTROL_WEIGHT * self.new_dissent(control)?;
            if lead >= CONVICTING_LEAD || lead <= -CONVICTING_LEAD / 2 {
                break;
            }
        }
        Ok(lead >= CONVICTING_LEAD / 2)
    }

    /// Asks for the value under `key` once more, and counts the replies that lose.
    fn new_dissent(&mut self, key: C::Key) -> Result<isize> {
        let before = self.votes.dissent(key);
        self.send(&[self.cache.query(key)], Purpose::Confirming)?;
        Ok(self.votes.dissent(key).saturating_sub(before) as isize)
    }

    /// Fails if every lost vote was an early answer that never came again, and they are too many
    /// or too early for chance.
    pub(super) fn check_for_change(&self) -> Result<()> {
        /// More than the chance that noise repeats a wrong reply.
        const REPEAT: f64 = 0.1;
        const UNLIKELY: f64 = 1e-4;
        let keys = self.votes.keys();
        let (Some(&oldest), Some(&newest)) = (keys.first(), keys.last()) else { return Ok(()) };
        let lost = self.votes.outvoted();
        let chance = self.cache.share_up_to(newest).powf(keys.len() as f64)
            * REPEAT.powf((lost - keys.len()) as f64);
        if lost >= 3 && chance < UNLIKELY && keys.iter().all(|&key| self.votes.was_overturned(key))
        {
            return Err(self.has_changed(oldest));
        }
        Ok(())
    }

    /// The error for a `key` whose replies have turned from one value to another.
    pub(super) fn has_changed(&self, key: C::Key) -> Error {
        let question = self.cache.describe_key(key, self.alphabet);
        let [old, new] = self.votes.before_and_after(key).map(|value| self.cache.to_json(value));
        Error::oracle(format!(
            "the system has changed: asked about {question}, it answered {old} at first, and now \
             keeps answering {new}"
        ))
        .with_help("make its reset clear everything, and learn one version at a time")
    }

    /// The question under `key`, and the two commonest answers to it.
    pub(super) fn describe_vote(&self, key: C::Key) -> String {
        let answers = self.votes.rivals(key).into_iter().flatten();
        let answers =
            answers.map(|(value, votes)| format!("{} {votes} times", self.cache.to_json(value)));
        let answers = answers.collect::<Vec<_>>().join(" and ");
        format!(
            "asked about {}, it answered {answers}",
            self.cache.describe_key(key, self.alphabet)
        )
    }

    /// Every vote that was held, the oldest first.
    pub(super) fn outvoted(&self) -> Vec<Outvoted> {
        let entry = |key| {
            let [(kept, won), (dropped, lost)] = self.votes.rivals(key)?;
            Some(Outvoted {
                question: self.cache.describe_key(key, self.alphabet),
                query: self.cache.query(key).to_json(self.alphabet),
                kept: self.cache.to_json(kept),
                dropped: self.cache.to_json(dropped),
                votes: [won, lost],
            })
        };
        self.votes.keys().into_iter().filter_map(entry).collect()
    }
}
