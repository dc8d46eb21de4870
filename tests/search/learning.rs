//! A_Trees, with both learners of words.

use std::cell::RefCell;
use std::collections::HashSet;

use lariat::automata::{Alphabet, DeterministicBuf, TreeBuf, witness};
use lariat::learn::{Algorithm, Comparison, Evidence, Meter, Options, Teacher, Trees, tree};
use lariat::model::{Automaton, Letter, State};
use lariat::teach::exact::ExactTrees;
use lariat::{ErrorKind, Result};

use crate::common::property::for_all;
use crate::common::{corpus_files, lariat, spot};
use crate::core::reference::is_included;
use crate::search::instances::{self, avoiding, language, word};
use crate::search::strategies;

fn events(count: usize) -> Alphabet {
    Alphabet::events((b'a'..).take(count).map(|name| char::from(name).to_string())).unwrap()
}

fn is_uniform(tree: &TreeBuf) -> bool {
    tree.nodes().all(|children| children.iter().all(|child| *child == children[0]))
}

fn assert_same_language(learned: &DeterministicBuf, target: &DeterministicBuf) {
    assert!(is_included(&learned.view(), target) && is_included(&target.view(), learned));
}

/// Keeps a record of what reaches the exact teacher.
struct Spy {
    teacher: ExactTrees,
    asked: Vec<TreeBuf>,
    /// Each counterexample, and whether the hypothesis accepted it.
    counterexamples: Vec<(TreeBuf, bool)>,
}

impl Spy {
    fn new(target: &DeterministicBuf, arity: usize) -> Self {
        let teacher = ExactTrees::new(target.clone(), arity, 1).unwrap();
        Self { teacher, asked: Vec::new(), counterexamples: Vec::new() }
    }
}

impl Teacher<Trees> for Spy {
    fn ask(&mut self, tree: &TreeBuf) -> Result<bool> {
        self.asked.push(tree.clone());
        self.teacher.ask(tree)
    }

    fn compare(&mut self, hypothesis: &DeterministicBuf) -> Result<Comparison<TreeBuf>> {
        let comparison = self.teacher.compare(hypothesis)?;
        if let Comparison::Different(tree) = &comparison {
            let is_accepted = is_included(&tree.view(), hypothesis);
            assert_ne!(is_accepted, self.teacher.ask(tree)?, "this is no counterexample");
            self.counterexamples.push((tree.clone(), is_accepted));
        }
        Ok(comparison)
    }

    fn is_reliable(&self) -> bool {
        true
    }
}

#[test]
fn learns_random_targets_and_counts_what_reaches_the_teacher() {
    for (algorithm, arity) in
        [Algorithm::Tree, Algorithm::Table].into_iter().flat_map(|a| [1, 2, 3].map(|d| (a, d)))
    {
        // Branching trees: those asked about, and the counterexamples of each sign.
        let seen = RefCell::new([0; 3]);
        for_all(30, strategies::weak(), |target| {
            let (mut spy, options) =
                (Spy::new(&target, arity), Options { algorithm, ..<_>::default() });
            let learned = tree::learn(&mut spy, &events(3), arity, &options).unwrap();
            assert_eq!(learned.evidence, Evidence::Proved);
            assert_same_language(&learned.model, &target);

            let counts = learned.counts;
            let distinct: HashSet<_> = spy.asked.iter().collect();
            assert_eq!(counts.membership_queries, distinct.len() as u64);
            assert_eq!((counts.repeated_queries, spy.asked.len()), (0, distinct.len()));
            assert_eq!(
                counts.symbols,
                spy.asked.iter().map(|tree| tree.nodes().flatten().count() as u64).sum::<u64>()
            );
            assert_eq!(counts.equivalence_queries, spy.counterexamples.len() as u64 + 1);
            assert!(spy.asked.iter().all(|tree| tree.view().arity() == arity));
            let mut seen = seen.borrow_mut();
            seen[0] += spy.asked.iter().filter(|tree| !is_uniform(tree)).count();
            for (tree, is_negative) in &spy.counterexamples {
                seen[1 + usize::from(*is_negative)] += usize::from(!is_uniform(tree));
            }
        });
        // Only the search for the bad path of a negative counterexample asks about such trees.
        let seen = seen.into_inner();
        assert!(
            arity == 1 || seen.iter().all(|&count| count > 0),
            "{algorithm:?} {arity} {seen:?}"
        );
    }
}

#[test]
fn the_exact_teacher_hides_one_bad_word_among_many_good_ones() {
    let target = avoiding(3, &word("abc"));
    let comparison = Spy::new(&target, 3).compare(&DeterministicBuf::new(3, true)).unwrap();
    let Comparison::Different(tree) = comparison else { panic!("they differ") };
    let tree = tree.view();
    let bad = witness::rejected_path(tree, target.view()).unwrap().unwrap();
    let but_bad = instances::all_but(3, bad.stem(), bad.cycle());
    // Any path that leaves that word within its first letters is good.
    let mut layer = vec![(State(0), State(0), State(0))];
    for _ in 0..8 {
        let step = |&(node, p, q): &(State, State, State)| {
            let (target, but_bad) = (&target, &but_bad);
            tree.edges(node)
                .map(move |e| (e.target, target.next(p, e.letter), but_bad.next(q, e.letter)))
        };
        layer = layer.iter().flat_map(step).collect();
    }
    let good = layer.iter().filter(|&&(_, p, _)| target.is_accepting(p)).count();
    assert!(layer.iter().all(|&(_, p, q)| target.is_accepting(p) == but_bad.is_accepting(q)));
    assert!(good * 10 > layer.len() * 9, "{good} of {}", layer.len());
}

#[test]
fn a_teacher_that_cannot_compare_gives_a_tested_model() {
    let target = language(3, "0:a0,b1,c0 1*:a1,b1");
    let mut teacher = |tree: &TreeBuf| is_included(&tree.view(), &target);
    let learned = tree::learn(&mut teacher, &events(3), 2, &Options::default()).unwrap();
    assert!(matches!(learned.evidence, Evidence::Tested(_)) && learned.counts.test_queries > 0);
    assert_same_language(&learned.model, &target);
}

#[test]
fn the_budget_holds_inside_a_search_too() {
    let target = avoiding(3, &word("abca"));
    let run = |budget| {
        let (mut spy, meter) = (Spy::new(&target, 3), Meter::new(budget));
        let learned = tree::learn(&mut spy, &events(3), 3, &Options { meter, ..<_>::default() });
        (learned.unwrap(), spy.asked.len() as u64)
    };
    for budget in 0..run(u64::MAX).0.counts.queries() {
        let (learned, asked) = run(budget);
        assert!(matches!(learned.evidence, Evidence::Unfinished(_)) && asked <= budget);
    }
}

/// Accepts every tree, yet gives this one as a counterexample.
struct Contrary(TreeBuf);

impl Teacher<Trees> for Contrary {
    fn ask(&mut self, _: &TreeBuf) -> Result<bool> {
        Ok(true)
    }

    fn compare(&mut self, _: &DeterministicBuf) -> Result<Comparison<TreeBuf>> {
        Ok(Comparison::Different(self.0.clone()))
    }
}

#[test]
fn a_false_counterexample_is_the_teachers_fault() {
    for (letters, text) in [(2, "0:a0,b0"), (2, "0:a0"), (3, "0:a0,c0")] {
        let mut teacher = Contrary(instances::tree(letters, text));
        let error = tree::learn(&mut teacher, &events(2), 2, &Options::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Oracle, "{error}");
    }
}

#[test]
fn an_arity_must_be_in_range() {
    let mut teacher = |tree: &TreeBuf| tree.nodes().flatten().all(|edge| edge.letter == Letter(0));
    for arity in [0, 257] {
        assert!(tree::learn(&mut teacher, &events(2), arity, &Options::default()).is_err());
    }
}

#[test]
#[ignore = "needs Spot and the corpus"]
fn learns_the_corpus_with_spot_agreeing() {
    let random = corpus_files("weak/random").into_iter();
    let small = random.filter(|path| path.file_name().unwrap().to_str().unwrap() < "n0101");
    for path in corpus_files("weak/patterns").into_iter().chain(small) {
        let path = path.to_str().unwrap();
        let models = ["1", "2", "3"].map(|arity| {
            let arguments = ["learn", "tree", "--arity", arity, "--target", path, "-o", "-"];
            String::from_utf8(
                lariat().args(arguments).assert().success().get_output().stdout.clone(),
            )
        });
        let models = models.map(|model| model.unwrap()).concat();
        let agreeing = spot("autfilt", &["--count", &format!("--equivalent-to={path}")], &models);
        assert_eq!(agreeing.trim(), "3", "{path}");
    }
}
