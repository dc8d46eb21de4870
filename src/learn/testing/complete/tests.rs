//! The suite by itself: a learner runs it only after guided tests have found most faults.

use rand::RngExt;

use super::*;
use crate::Result;
use crate::automata::DeterministicBuf;
use crate::learn::Comparison;
use crate::learn::testing::suite::run;
use crate::learn::testing::system::SystemUnderTest;

struct Pair<'a>([&'a Machine; 2]);

impl Pair<'_> {
    fn differ_on(&self, word: &[Letter]) -> bool {
        let [left, right] = self.0.map(|machine| {
            let mut state = State(0);
            let step = |&letter| {
                let source = state;
                state = machine.table.next(source, letter);
                machine.output(source, letter)
            };
            (word.iter().map(step).collect::<Vec<_>>(), machine.table.is_accepting(state))
        });
        left != right
    }

    /// Decided on the product, which is independent of the suite.
    fn are_equal(&self) -> bool {
        let [left, right] = self.0;
        let (mut seen, mut pending) = (FxHashSet::default(), vec![(State(0), State(0))]);
        while let Some((p, q)) = pending.pop() {
            let letters = Letter::range(LETTERS);
            if left.table.is_accepting(p) != right.table.is_accepting(q)
                || letters.clone().any(|a| left.output(p, a) != right.output(q, a))
            {
                return false;
            }
            let successors = letters.map(|a| (left.table.next(p, a), right.table.next(q, a)));
            pending.extend(successors.filter(|&pair| seen.insert(pair)));
        }
        true
    }
}

impl SystemUnderTest<Word> for Pair<'_> {
    fn parallelism(&self) -> usize {
        1
    }

    fn knows(&self, _: &Word) -> bool {
        false
    }

    fn first_failure(&mut self, tests: &[Word]) -> Result<Option<Word>> {
        Ok(tests.iter().find(|test| self.differ_on(test)).cloned())
    }
}

const LETTERS: usize = 2;

/// Each cell is a target and a bit: the output, or in a state's first cell its acceptance.
fn machine(cells: &[(usize, bool)], is_acceptor: bool) -> Machine {
    let next = cells.iter().map(|cell| State::at(cell.0)).collect();
    if is_acceptor {
        let accepting = cells.chunks(LETTERS).map(|row| row[0].1).collect();
        Machine {
            table: DeterministicBuf::from_tables(LETTERS, next, accepting).unwrap(),
            outputs: None,
            output_names: Vec::new(),
        }
    } else {
        let table =
            DeterministicBuf::from_tables(LETTERS, next, vec![false; cells.len() / LETTERS]);
        let outputs = cells.iter().map(|cell| Letter(cell.1.into())).collect();
        Machine { table: table.unwrap(), outputs: Some(outputs), output_names: Vec::new() }
    }
}

/// The suite alone, on hypotheses that need not be minimal, with a wrong output or a wrong
/// transition behind copied states.
#[test]
fn a_target_that_passes_is_equal_or_beyond_the_stated_bound() {
    let (rng, mut refuted, mut beyond) = (&mut Rng::seed_from_u64(0), 0, 0);
    for round in 0..30_000 {
        let (states, extra_states) = (rng.random_range(1..7), rng.random_range(0..4));
        let random_cell = |_| (rng.random_range(0..states), rng.random_bool(0.3));
        let mut cells: Vec<_> = (0..states * LETTERS).map(random_cell).collect();
        let hypothesis = machine(&cells, round % 2 == 0);
        let mut cell = rng.random_range(0..cells.len());
        for copy in states..states + extra_states + rng.random_range(0..2) {
            let original = std::mem::replace(&mut cells[cell].0, copy);
            cells.extend_from_within(original * LETTERS..(original + 1) * LETTERS);
            cell = copy * LETTERS + rng.random_range(0..LETTERS);
        }
        cells[cell] = (rng.random_range(0..cells.len() / LETTERS), rng.random());
        let target = machine(&cells, round % 2 == 0);

        let mut pair = Pair([&hypothesis, &target]);
        let suite = &mut HsiSuite::new(&hypothesis, extra_states).unwrap();
        match run(suite, &mut pair, &mut Default::default(), &Default::default()).unwrap() {
            Comparison::Equal(evidence) if !pair.are_equal() => {
                let claim = evidence.to_string();
                let bound = claim.split(' ').find_map(|word| word.parse::<usize>().ok());
                assert!(target.table.state_count() > bound.unwrap(), "round {round}: {claim}");
                beyond += 1;
            }
            Comparison::Different(_) => refuted += 1,
            _ => {}
        }
    }
    assert!(refuted > 5000 && beyond > 100, "{refuted} refuted, {beyond} beyond the bound");
}
