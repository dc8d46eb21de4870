//! Random tests aimed at the transitions of a hypothesis.
//!
//! A test leads to some state, hunts from there for a state that the hypothesis lacks, and ends
//! with words that would expose it. No one way of hunting suits every protocol, so several share
//! the symbols. Their shares, chances and mean lengths were tuned on models of real protocols.

mod draft;
mod strategies;
mod survey;

use rand::seq::SliceRandom;

use super::counting::{Ladder, cycle_tests};
use super::driver::Guidance;
use super::machine::Machine;
use super::suite::{Progress, Suite};
use crate::Result;
use crate::automata::Word;
use crate::learn::Evidence;
use crate::model::{Letter, State};
use draft::Draft;
use strategies::Strategy;

/// Each strategy, with its share of the symbols for a Mealy machine and for an acceptor.
const MIX: [(Strategy, f64, f64); 11] = [
    (Strategy::Uniform, 1.0, 6.0),
    (Strategy::Walk, 7.0, 6.0),
    (Strategy::Tour, 0.0, 6.0),
    (Strategy::Reuse, 2.0, 6.0),
    (Strategy::Repeat, 1.0, 3.0),
    (Strategy::Cycle, 0.5, 1.0),
    (Strategy::Quest, 6.0, 0.0),
    (Strategy::Edit, 6.0, 3.0),
    (Strategy::Flight, 5.0, 0.0),
    (Strategy::Pump, 1.0, 1.0),
    (Strategy::Sweep, 3.0, 0.0),
];

/// The share of the symbols that may go to repeating each cycle very many times.
const CYCLE_SHARE: f64 = 0.12;

/// The symbols of new tests that a hypothesis must survive. The floor keeps an early, tiny guess
/// from passing; with few inputs there is less to try. A large machine has longer paths.
fn symbols_to_pass(hypothesis: &Machine) -> f64 {
    let (states, letters) = (hypothesis.table.state_count(), hypothesis.table.letter_count());
    let (floor, per_transition) = if hypothesis.is_acceptor() {
        (20_000, 300)
    } else {
        ((1800 * letters).clamp(6000, 20_000), (275 + states / 2).min(350))
    };
    (per_transition * states * letters).max(floor) as f64
}

/// The further symbols for [`Strategy::Flight`], where some state takes this many `twins`: inputs that
/// nothing tells apart. They suggest a handshake of about four of them, answered only at its end.
fn symbols_for_flights(twins: usize) -> f64 {
    10.0 * (twins.min(10) as f64).powi(4)
}

/// One strategy's part in a suite.
struct Account {
    strategy: Strategy,
    /// The symbols that are due to it, and those that its tests have had.
    share: f64,
    spent: usize,
    /// The transitions that it has yet to start from, in this pass over them all.
    agenda: Vec<(State, Letter)>,
}

/// The tests of one hypothesis.
pub(super) struct GuidedSuite<'a> {
    /// The symbols of new tests to pass.
    wanted: u64,
    draft: Draft<'a>,
    accounts: Vec<Account>,
    /// Tests that go before the next random one, the last first.
    planned: Vec<Word>,
    /// The symbols for going round each cycle many times, until those tests are planned.
    for_cycles: Option<usize>,
}

impl Suite<Word> for GuidedSuite<'_> {
    fn next(&mut self, progress: &Progress) -> Option<Word> {
        // These tests are long, so they wait until a hypothesis looks as if it might be the last.
        if let Some(symbols) = self.for_cycles.take_if(|_| progress.new_symbols >= self.wanted / 4)
        {
            let Draft { machine, access, separators, rng, .. } = &mut self.draft;
            self.planned
                .extend(cycle_tests(machine, access, separators, symbols, rng).into_iter().rev());
        }
        self.planned
            .pop()
            .or_else(|| (progress.new_symbols < self.wanted).then(|| self.draw(progress)))
    }

    fn share_done(&self, progress: &Progress) -> Option<f64> {
        Some(progress.new_symbols as f64 / self.wanted as f64)
    }

    fn evidence(&self, Progress { new_tests, new_symbols, .. }: &Progress) -> Evidence {
        Evidence::Tested(format!(
            "the model passed {new_tests} new random tests ({new_symbols} symbols) aimed at its \
             transitions; behaviour that only a rare sequence reaches may be missing"
        ))
    }
}

impl<'a> GuidedSuite<'a> {
    pub(super) fn new(
        machine: &'a Machine,
        runs: &'a [Word],
        guidance: Guidance<'a, Word>,
    ) -> Result<Self> {
        let Guidance { effort, rng, counterexamples } = guidance;
        let draft = Draft::new(machine, runs, counterexamples, rng)?;
        let (base, flights) =
            (symbols_to_pass(machine), symbols_for_flights(draft.survey.most_twins()));
        let shares = MIX.map(|(strategy, mealy, acceptor)| {
            (strategy, if machine.is_acceptor() { acceptor } else { mealy })
        });
        let total: f64 = shares.iter().map(|(_, share)| share).sum();
        let accounts =
            shares.into_iter().filter(|&(_, share)| share > 0.0).map(|(strategy, share)| {
                let more = if strategy == Strategy::Flight { flights } else { 0.0 };
                Account {
                    strategy,
                    share: share / total * base + more,
                    spent: 0,
                    agenda: Vec::new(),
                }
            });
        let mut planned: Vec<_> =
            Ladder::all(machine)?.iter().flat_map(Ladder::next_rungs).collect();
        planned.reverse();
        Ok(Self {
            wanted: ((base + flights) * effort).ceil() as u64,
            for_cycles: Some((CYCLE_SHARE * base * effort) as usize),
            accounts: accounts.collect(),
            planned,
            draft,
        })
    }

    fn draw(&mut self, progress: &Progress) -> Word {
        let Self { draft, accounts, .. } = self;
        if (progress.drawn + 1).is_multiple_of(draft.machine.table.state_count().max(50)) {
            draft.break_ties_anew();
        }
        let lag = |account: &Account| account.spent as f64 / account.share;
        let due = accounts.iter_mut().min_by(|a, b| lag(a).total_cmp(&lag(b)));
        let due = due.expect("some strategy has a share");
        // A small alphabet soon runs out of short tests, so they grow until one is new.
        draft.padding = progress.known_in_a_row / 4;
        let start = due.next_transition(draft);
        draft.hunt(due.strategy, start);
        let test = draft.finish();
        due.spent += test.len().max(1);
        test
    }
}

impl Account {
    fn next_transition(&mut self, draft: &mut Draft<'_>) -> (State, Letter) {
        loop {
            if let Some(transition) = self.agenda.pop() {
                return transition;
            }
            let letters = Letter::range(draft.machine.table.letter_count());
            for state in draft.access.reached() {
                self.agenda.extend(letters.clone().map(|letter| (state, letter)));
            }
            self.agenda.shuffle(draft.rng);
        }
    }
}
