//! A system with outputs, seen as the language of its runs. Each letter of that language is an
//! *exchange*: an input with an output.

use rustc_hash::FxHashMap;

use super::cache::{MealySession, OutputCache};
use super::conformance::sightings_by;
use super::tree::Node;
use crate::Result;
use crate::automata::counter::Exchange;
use crate::automata::{Alphabet, OneCounterBuf, Word};
use crate::learn::testing::{SystemUnderTest, place_number};
use crate::learn::{Evidence, Mealy, Meter, Purpose, Session, Teacher};
use crate::model::Letter;

/// The runs of a system, with confirmed outputs wherever they decide something.
pub(in crate::learn) struct Runs<'a> {
    pub(super) session: MealySession<'a>,
    /// The exchanges that have a letter. The first run that shows another adds it.
    pub exchanges: Vec<Exchange>,
    /// The inputs of every test that has reached the system.
    pub(super) tests: Vec<Word>,
    /// The outputs that have decided something, as they were then.
    relied_on: FxHashMap<Node, Letter>,
}

impl<'a> Runs<'a> {
    pub fn new(
        teacher: &'a mut dyn Teacher<Mealy>,
        inputs: &'a Alphabet,
        meter: &'a Meter,
        exchanges: Vec<Exchange>,
    ) -> Self {
        let session = Session::with_cache(teacher, inputs, meter, OutputCache::new(meter));
        Self { session, exchanges, tests: Vec::new(), relied_on: FxHashMap::default() }
    }

    /// As [`Session::conclude`].
    pub fn conclude(&self, outcome: Result<Evidence>) -> Result<Evidence> {
        self.session.conclude(outcome)
    }

    /// Ends the run if replies keep differing at one transition of `machine`, which reads inputs.
    pub fn examine_dissent(&mut self, machine: &OneCounterBuf) -> Result<()> {
        if !self.session.is_noisy() {
            return Ok(());
        }
        let sightings = sightings_by(self.session.tree(), machine.start(), |at, input| {
            let place = place_number(machine, at) * machine.letter_count() + input.index();
            (place, machine.step(at, input))
        });
        self.session.examine_dissent(&sightings)
    }

    /// Whether a vote has changed an output that had decided something. If so, nothing stands.
    pub(super) fn take_revision(&mut self) -> bool {
        let is_revised = self.session.revised.take().is_some()
            && self.relied_on.iter().any(|(&node, &it)| self.session.tree()[node].output != it);
        if is_revised {
            self.relied_on.clear();
        }
        is_revised
    }

    /// Notes that the outputs up to `node` have decided something.
    fn rely_on(&mut self, mut node: Node) {
        let tree = self.session.tree();
        while node != Node::ROOT && !self.relied_on.contains_key(&node) {
            self.relied_on.insert(node, tree[node].output);
            node = tree[node].parent;
        }
    }

    pub fn inputs(&self, run: &[Letter]) -> Word {
        run.iter().map(|letter| self.exchanges[letter.index()].0).collect()
    }

    /// The last output on `inputs`, which have been asked.
    pub fn last_output(&self, inputs: &[Letter]) -> Option<&str> {
        self.session.tree().find(inputs).map(|node| self.output(node))
    }

    fn output(&self, node: Node) -> &str {
        &self.session.cache.outputs[self.session.tree()[node].output.index()]
    }

    /// The letter of the exchange at `node`, which is new if it has none.
    fn letter(&mut self, input: Letter, node: Node) -> Letter {
        let output = self.output(node);
        Letter::at(
            self.exchanges.iter().position(|it| it.0 == input && it.1 == output).unwrap_or_else(
                || {
                    self.exchanges.push((input, self.output(node).to_owned()));
                    self.exchanges.len() - 1
                },
            ),
        )
    }

    /// Gives a letter to the exchange with which the system answers `input` at the start.
    pub(super) fn meet(&mut self, input: Letter) -> Result<()> {
        self.session.observe(&[vec![input]], Purpose::Learning)?;
        let node = self.session.tree().find(&[input]).expect("it was just asked");
        self.session.confirm_key(node)?;
        self.letter(input, node);
        Ok(())
    }

    /// Whether the system has this run. One with an output that is known to be wrong is free.
    pub(super) fn has(&mut self, run: &[Letter]) -> Result<bool> {
        let inputs = self.inputs(run);
        loop {
            let path: Vec<_> = self.session.tree().path(Node::ROOT, &inputs).collect();
            let is_wrong = |&(&node, letter): &(&Node, &Letter)| {
                self.output(node) != self.exchanges[letter.index()].1
            };
            let wrong = path.iter().zip(run).find(is_wrong).map(|(&node, _)| node);
            if wrong.is_none() && path.len() < run.len() {
                self.session.observe(std::slice::from_ref(&inputs), Purpose::Learning)?;
                continue;
            }
            match wrong.or(path.last().copied()) {
                Some(node) if !self.session.is_confirmed(node) => self.session.confirm_key(node)?,
                decisive => {
                    self.rely_on(decisive.unwrap_or(Node::ROOT));
                    return Ok(wrong.is_none());
                }
            }
        }
    }

    /// The shortest run on a prefix of `inputs`, which have been asked, that `language` misjudges.
    /// Its last letter may be new.
    pub(super) fn misjudged(
        &mut self,
        language: &OneCounterBuf,
        inputs: &[Letter],
    ) -> Result<Option<Word>> {
        loop {
            let (mut run, mut position) = (Word::new(), language.start());
            let path = self.session.tree().path(Node::ROOT, inputs);
            let fault = path.zip(inputs).find_map(|(node, &input)| {
                let (mut real, mut invented) = (None, None);
                for (letter, exchange) in
                    Letter::range(language.letter_count()).zip(&self.exchanges)
                {
                    if exchange.0 == input && language.accepts_at(language.step(position, letter)) {
                        *(if exchange.1 == self.output(node) {
                            &mut real
                        } else {
                            &mut invented
                        }) = Some(letter);
                    }
                }
                let (Some(letter), None) = (real, invented) else {
                    return Some((node, input, real.and(invented)));
                };
                position = language.step(position, letter);
                run.push(letter);
                None
            });
            match fault {
                None => return Ok(None),
                Some((node, ..)) if !self.session.is_confirmed(node) => {
                    self.session.confirm_key(node)?
                }
                Some((node, input, invented)) => {
                    self.rely_on(node);
                    run.push(invented.unwrap_or_else(|| self.letter(input, node)));
                    return Ok(Some(run));
                }
            }
        }
    }
}

/// The system beside a hypothesis about its runs. Only the inputs of a test count, and each of
/// their outputs is checked.
pub(in crate::learn) struct RunsUnderTest<'r, 'a> {
    pub runs: &'r mut Runs<'a>,
    pub language: &'r OneCounterBuf,
    /// How many of a test's inputs the hypothesis has something to say about.
    pub readable: &'r dyn Fn(&[Letter]) -> usize,
}

impl RunsUnderTest<'_, '_> {
    fn inputs(&self, test: &Word) -> Word {
        let mut inputs = self.runs.inputs(test);
        inputs.truncate((self.readable)(&inputs));
        inputs
    }
}

impl SystemUnderTest<Word> for RunsUnderTest<'_, '_> {
    fn parallelism(&self) -> usize {
        self.runs.session.teacher.parallelism()
    }

    fn knows(&self, test: &Word) -> bool {
        self.runs.session.tree().find(&self.inputs(test)).is_some()
    }

    fn is_stored(&self, test: &Word) -> bool {
        self.runs.session.teacher.is_stored(&self.inputs(test))
    }

    fn first_failure(&mut self, tests: &[Word]) -> Result<Option<Word>> {
        self.runs.session.spend_visits()?;
        let new = tests.iter().filter(|test| !self.knows(test)).map(|test| self.inputs(test));
        let new: Vec<_> = new.collect();
        self.runs.session.observe(&new, Purpose::Testing)?;
        self.runs.tests.extend(new);
        for test in tests {
            if let Some(run) = self.runs.misjudged(self.language, &self.inputs(test))? {
                return Ok(Some(run));
            }
        }
        Ok(None)
    }
}
