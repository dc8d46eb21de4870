use lariat::api::LearningTask;
use lariat::automata::{DeterministicBuf, FiniteAutomaton};
use lariat::learn::{Comparison, Mealy, Teacher};

use super::*;

/// A black box that notes how many symbols it took until a hypothesis was right.
struct Watched<'a> {
    target: &'a MealyMachine,
    symbols: usize,
    until_exact: Option<usize>,
}

impl Teacher<Mealy> for Watched<'_> {
    fn ask(&mut self, word: &Word) -> lariat::Result<Vec<String>> {
        self.symbols += word.len();
        Ok(outputs(self.target, word))
    }

    fn compare(&mut self, hypothesis: &MealyMachine) -> lariat::Result<Comparison<Word>> {
        if self.target.shortest_difference(hypothesis).is_some() {
            return Ok(Comparison::Unknown);
        }
        self.until_exact = Some(self.symbols);
        Ok(Comparison::Equal(lariat::learn::Evidence::Proved))
    }
}

/// The symbols after which the learner has the model of `target`, if it ever does.
pub fn symbols_until_exact(
    target: &MealyMachine,
    previous: Option<&MealyMachine>,
    seed: u64,
) -> Option<usize> {
    let (alphabet, previous) = (Some(target.inputs.clone()), previous.map(loaded));
    let mut options = LearnOptions { alphabet, previous, ..LearnOptions::default() };
    options.learner.seed = seed;
    let mut device = Watched { target, symbols: 0, until_exact: None };
    api::learn(LearningTask::Mealy(Source::Callback(&mut device)), &options).unwrap();
    device.until_exact
}

/// The next state of a lock that opens to one code of 14 digits, and else starts again.
fn lock(state: usize, digit: usize) -> usize {
    const CODE: [usize; 14] = [3, 1, 0, 2, 2, 1, 3, 0, 1, 1, 2, 0, 3, 2];
    if CODE.get(state) == Some(&digit) { state + 1 } else { 0 }
}

#[test]
fn an_earlier_model_leads_to_states_that_tests_miss() {
    let mut target = random_machine(&mut rng(0), 15, 4);
    for (cell, reaction) in target.reactions.iter_mut().enumerate() {
        let next = lock(cell / 4, cell % 4);
        *reaction = Some(Reaction { output: Letter((next == 14).into()), target: State::at(next) });
    }
    let mut earlier = target.clone();
    earlier.reactions[5 * 4].as_mut().unwrap().output = Letter(1);
    assert_eq!(symbols_until_exact(&target, None, 0), None);
    assert!(symbols_until_exact(&target, Some(&earlier), 0).is_some());
}

#[test]
fn an_earlier_dfa_gives_the_letters_too() {
    let next = (0..60).map(|cell| State::at(lock(cell / 4, cell % 4))).collect();
    let table =
        DeterministicBuf::from_tables(4, next, (0..15).map(|state| state == 14).collect()).unwrap();
    let earlier =
        FiniteAutomaton::from_table(Alphabet::events(["0", "1", "2", "3"]).unwrap(), &table);
    let previous = Some(Document::from(Model::Finite(earlier.unwrap())).into());
    let mut opens = |word: &Word| table.view().accepts_word(word);
    let options = LearnOptions { previous, ..LearnOptions::default() };
    let learned = api::learn(LearningTask::Dfa(Source::Callback(&mut opens)), &options).unwrap();
    assert_has(&learned.text, "since the previous model: no difference");
}

#[test]
fn an_unrelated_model_is_not_believed() {
    for seed in 0..20 {
        let rng = &mut rng(seed);
        let (target, unrelated) = (random_machine(rng, 5, 3), random_machine(rng, 12, 2));
        assert!(symbols_until_exact(&target, Some(&unrelated), seed).is_some(), "seed {seed}");
    }
}

#[test]
fn the_report_says_what_changed() {
    let folder =
        Folder::with(&[("a.dot", TURNSTILE), ("b.dot", NEW_TURNSTILE), ("p.ltl", "G coin")]);
    assert_has(&folder.run("learn mealy --target b.dot --previous p.ltl", 2), "infinite words");
    assert_has(&folder.run("learn weak --ltl Gp --previous a.dot", 2), "only for");
    let text = folder.run("learn mealy --target b.dot --effort 1 --previous a.dot -o a.dot", 0);
    assert_has(&text, "1 difference\ncoin; coin\n  previous: \"refund\"\n  new:      \"thanks\"");
    folder.run("equiv a.dot b.dot", 0);
}

#[test]
fn an_unfinished_model_replaces_no_file_that_the_run_reads() {
    let learn = "learn mealy --target true.dot --effort 1 --max-queries 3 -o m.dot";
    let folder = Folder::with(&[("true.dot", TURNSTILE), ("m.dot.unfinished", TURNSTILE)]);
    let report = folder.run(&format!("{learn} --previous m.dot.unfinished"), 3);
    assert_has(&report, "saved in m.dot.unfinished.unfinished");
    assert_eq!(folder.read("m.dot.unfinished"), TURNSTILE);

    let folder = Folder::with(&[("true.dot", TURNSTILE)]);
    folder.run(&format!("{learn} --journal ./m.dot.unfinished"), 3);
    assert!(!folder.read("m.dot.unfinished").contains("digraph"));
    assert_has(&folder.read("m.dot.unfinished.unfinished"), "digraph");
}
