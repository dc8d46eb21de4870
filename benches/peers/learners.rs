//! The weak learner beside ROLL, the DFA learner beside AALpy, and growth with the target.

use std::process::Command;

use lariat::Result;
use lariat::automata::{
    Alphabet, DeterministicBuf, FiniteAutomaton, LassoBuf, Model, OmegaAutomaton,
};
use lariat::format::{self, Format};
use lariat::learn::{Algorithm, Comparison, Counts, Kind, Options, Teacher, Weak, dfa, weak};
use lariat::model::State;
use lariat::teach::exact::{ExactDfa, ExactWeak};

use crate::common::{corpus, corpus_files, corpus_table, project, rng};
use crate::measure::{compare, lariat, output, process_seconds, report, scratch, seconds};

#[path = "../../tests/weak/targets.rs"]
mod targets;

pub fn run() {
    beside_roll("patterns", Algorithm::Tree, |file, _| file.starts_with("patterns"));
    beside_roll("300 and 1,000 states", Algorithm::Tree, |_, states| states >= 300);
    beside_roll("up to 300 states", Algorithm::Table, |_, states| states <= 300);
    conjunctions();
    without_an_oracle();
    beside_aalpy();
    for letters in [2, 10] {
        dfa_growth(letters);
    }
    for letters in [2, 4] {
        growth(1_000, letters);
        growth(10_000, letters);
    }
    println!(
        "\nROLL's learners were rebuilt from its published sources, and may differ from the \
         authors' artefact. Beside a peer, the answer to each counterexample counts as a query."
    );
}

fn learn(teacher: &mut dyn Teacher<Weak>, alphabet: &Alphabet, algorithm: Algorithm) -> Counts {
    let learned = weak::learn(teacher, alphabet, &Options { algorithm, ..Options::default() });
    let learned = learned.unwrap();
    assert_eq!(learned.evidence.name(), "proved");
    learned.counts
}

/// Queries summed over the corpus files that `select` picks by name and number of states.
fn beside_roll(title: &str, algorithm: Algorithm, select: fn(&str, u64) -> bool) {
    let peer = if algorithm == Algorithm::Tree { "roll-tree" } else { "roll-mp" };
    let (mut ours, mut theirs) = ([0; 3], [0; 3]);
    let add = |sums: &mut [u64; 3], membership, equivalence| {
        *sums = [sums[0] + membership, sums[1] + equivalence, sums[2] + membership + equivalence];
    };
    for row in corpus_table("weak/peers.tsv") {
        let number = |column: &str| row[column].parse::<u64>().unwrap();
        if row["learner"] == peer && select(&row["file"], number("states")) {
            let (alphabet, target) = targets::load(&corpus("weak").join(&row["file"]));
            let counts = learn(&mut ExactWeak::new(target).unwrap(), &alphabet, algorithm);
            add(&mut ours, targets::words_with_counterexamples(counts), counts.equivalence_queries);
            add(&mut theirs, number("membership_queries"), number("equivalence_queries"));
        }
    }
    for (at, sort) in ["membership", "equivalence", "all"].into_iter().enumerate() {
        let work = format!("Weak, {algorithm:?}, {title}: {sort}");
        compare(&work, "queries", ours[at] as f64, peer, theirs[at] as f64);
    }
}

/// As events, the same letters have no structure to guess by.
fn conjunctions() {
    let tables = targets::conjunctions(&mut rng(2027), 200);
    let [guessing, plain] = [targets::propositions(5), targets::events(32)].map(|alphabet| {
        let teachers = tables.iter().map(|target| ExactWeak::new(target.clone()).unwrap());
        let runs = teachers.map(|mut teacher| learn(&mut teacher, &alphabet, Algorithm::Tree));
        runs.fold([0; 2], |[all, equivalence], counts| {
            [all + counts.queries(), equivalence + counts.equivalence_queries]
        })
    });
    for (at, sort) in ["all", "equivalence"].into_iter().enumerate() {
        let work = format!("Weak, 200 conjunctions of two patterns: {sort}");
        compare(&work, "queries", guessing[at] as f64, "Lariat over events", plain[at] as f64);
    }
}

fn without_an_oracle() {
    let (mut runs, mut right, mut queries) = (0.0, 0.0, 0.0);
    for file in corpus_files("weak/patterns") {
        let (alphabet, target) = targets::load(&file);
        for seed in 0..10 {
            let mut teacher = |lasso: &LassoBuf| target.view().accepts_lasso(lasso.view());
            let options = Options { seed, ..Options::default() };
            let learned = weak::learn(&mut teacher, &alphabet, &options).unwrap();
            runs += 1.0;
            right += f64::from(learned.model == target);
            queries += learned.counts.queries() as f64;
        }
    }
    report("Weak, patterns by testing, 10 seeds: exactly right", "%", 100.0 * right / runs);
    report("Weak, patterns by testing: mean cost", "queries", (queries / runs).round());
}

/// Both get shortest counterexamples. Neither time includes the search for them.
fn beside_aalpy() {
    for (states, letters) in [(100, 2), (1_000, 2), (1_000, 10)] {
        let target = targets::random_dfa(&mut rng(1), states, letters);
        let rows = State::range(target.state_count()).map(|state| {
            let next: Vec<_> = target.row(state).iter().map(|next| next.0).collect();
            (target.is_accepting(state), next)
        });
        let file = scratch("random-dfa.json");
        std::fs::write(&file, serde_json::to_vec(&rows.collect::<Vec<_>>()).unwrap()).unwrap();
        let script = project("benches/peers/learners_aalpy.py");
        let printed = output(Command::new("python3").arg(script).arg(file));
        let (their_time, their_words): (f64, f64) = serde_json::from_str(&printed).unwrap();

        let (alphabet, mut words) = (targets::events(letters), 0);
        let mut teacher = Timed { teacher: ExactDfa::new(target.clone()), seconds: 0.0 };
        let with_teacher = seconds(1, || {
            let learned = dfa::learn(&mut teacher, &alphabet, &Options::default()).unwrap();
            assert_eq!(learned.model, target);
            words = targets::words_with_counterexamples(learned.counts);
        });
        let time = with_teacher - teacher.seconds;
        let work = format!("DFA, {states} states, {letters} letters");
        compare(&work, "ms", time * 1e3, "AALpy KV", their_time * 1e3);
        compare(&work, "words", words as f64, "AALpy KV", their_words);
    }
}

/// The teacher's time is included. The command also reads the target and saves the model.
fn dfa_growth(letters: usize) {
    let [small, large] = [1_000, 4_000].map(|states| {
        let (target, events) =
            (targets::random_dfa(&mut rng(2), states, letters), targets::events(letters));
        let in_process = seconds(3, || {
            let mut teacher = ExactDfa::new(target.clone());
            assert_eq!(
                dfa::learn(&mut teacher, &events, &Options::default()).unwrap().model,
                target
            );
        });
        let model = Model::Finite(FiniteAutomaton::from_table(events, &target).unwrap());
        let [file, learned] = ["dfa.dot", "dfa-learned.dot"].map(scratch);
        std::fs::write(&file, format::write(&model.into(), Format::Dot).unwrap()).unwrap();
        let mut command = lariat();
        command.args(["learn", "dfa", "--target"]).arg(file).arg("-o").arg(learned);
        [process_seconds(5, &mut command, 0), in_process]
    });
    for (at, work) in ["`learn dfa --target`", "The same in process"].into_iter().enumerate() {
        report(&format!("{work}, {letters} letters, 1,000 states"), "ms", small[at] * 1e3);
        report("… 4,000 states", "ms", large[at] * 1e3);
        report("… 4,000 states against 1,000", "times", large[at] / small[at]);
    }
}

/// An exact teacher with a clock on its equivalence queries.
struct Timed<T> {
    teacher: T,
    seconds: f64,
}

impl<K: Kind, T: Teacher<K>> Teacher<K> for Timed<T> {
    fn ask(&mut self, query: &K::Query) -> Result<K::Answer> {
        self.teacher.ask(query)
    }

    fn compare(&mut self, hypothesis: &K::Hypothesis) -> Result<Comparison<K::Query>> {
        let mut comparison = Ok(Comparison::Unknown);
        self.seconds += seconds(1, || comparison = self.teacher.compare(hypothesis));
        comparison
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

fn growth(states: usize, letters: usize) {
    let target = targets::random_weak(&mut rng(1), states, letters, 10);
    let memory = peak_memory(&target);
    let mut teacher = Timed { teacher: ExactWeak::new(target).unwrap(), seconds: 0.0 };
    let (alphabet, mut symbols) = (targets::events(letters), 0.0);
    let time =
        seconds(1, || symbols = learn(&mut teacher, &alphabet, Algorithm::Tree).symbols as f64);
    let work = |what| format!("Weak, {states} states, {letters} letters: {what}");
    report(&work("asked"), "symbols", symbols);
    report(&work("time"), "ns a symbol", time * 1e9 / symbols);
    report(&work("peak memory"), "bytes a symbol", memory / symbols);
    report(&work("time in equivalence queries"), "%", 100.0 * teacher.seconds / time);
}

/// The bytes that a whole `lariat learn` process needs for `target`, as GNU time reports them.
fn peak_memory(target: &DeterministicBuf) -> f64 {
    let automaton = OmegaAutomaton::from_table(targets::events(target.letter_count()), target);
    let text = format::write(&Model::from(automaton.unwrap()).into(), Format::Hoa).unwrap();
    let [file, learned, peak] = ["weak.hoa", "weak-learned.hoa", "weak-peak.txt"].map(scratch);
    std::fs::write(&file, text).unwrap();
    let mut command = Command::new("time");
    command.args(["-f", "%M", "-o"]).arg(&peak).arg(lariat().get_program());
    output(command.args(["learn", "weak", "--target"]).arg(file).arg("-o").arg(learned));
    1024.0 * std::fs::read_to_string(peak).unwrap().trim().parse::<f64>().unwrap()
}
