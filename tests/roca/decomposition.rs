//! From an automaton to a segment of its behaviour graph, and back.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use lariat::ErrorKind;
use lariat::automata::counter::Equivalence;
use lariat::automata::{DeterministicBuf, OneCounterBuf};
use lariat::learn::roca::decompose;
use lariat::model::{Configuration, Instruction, Letter, Rule, State};

use crate::common;
use crate::roca::reference::{difference, fixture};
use crate::roca::targets;

#[test]
fn figure_1_unfolds_as_the_paper_draws_it() {
    let drawn = fixture("paper_figure").unfold(3).unwrap();
    let names = ["q0,0", "q0,1", "q0,2", "q1,1", "q2,0", "q0,3", "q1,2", "q1,0"];
    assert_eq!(drawn.state_names, names);
}

#[test]
fn a_segment_is_reduced_and_right_up_to_its_depth() {
    for seed in 0..60 {
        let family = [targets::PLAIN, targets::RESET, targets::SPARSE][seed as usize % 3];
        let automaton = family.automaton(1 + seed as usize % 6, 2, &mut common::rng(seed));
        let segment = automaton.unfold(6).unwrap();
        let cut = difference([&automaton, &OneCounterBuf::from_dfa(&segment.graph)], &[], 30);
        assert!(cut.is_none_or(|word| word.len() > 6), "seed {seed}");

        // No two of its states accept the same words.
        let reaching = |target: &Configuration| starting_at(&automaton, *target);
        let states: Vec<_> = segment.configurations.iter().flatten().map(reaching).collect();
        for (number, one) in states.iter().enumerate() {
            assert!(
                states[..number]
                    .iter()
                    .all(|other| difference([one, other], &PRIMER, 40).is_some())
            );
        }
    }
}

/// As many letters as the depth of the segments above.
const PRIMER: [Letter; 6] = [Letter(0); 6];

/// A copy of `automaton` that the letters of [`PRIMER`] take to `target`.
fn starting_at(automaton: &OneCounterBuf, target: Configuration) -> OneCounterBuf {
    let (view, states) = (automaton.view(), automaton.state_count() as u32);
    let cells =
        |state| Letter::range(2).flat_map(move |a| [false, true].map(|t| view.rule(state, a, t)));
    let mut rules: Vec<_> = State::range(states as usize).flat_map(cells).collect();
    for step in 0..6 {
        let next = if step < 5 { State(states + step + 1) } else { target.state };
        let instruction = if step < target.counter { Instruction::Inc } else { Instruction::Nop };
        rules.extend([Rule::new(next, instruction); 4]);
    }
    let accepting = State::range(states as usize + 6).map(|state| view.is_accepting(state));
    OneCounterBuf::from_tables(2, State(states), rules, accepting.collect()).unwrap()
}

#[test]
fn a_depth_past_the_limit_is_refused() {
    for depth in [1 << 30, usize::MAX] {
        assert_eq!(fixture("paper_figure").unfold(depth).unwrap_err().kind(), ErrorKind::Limit);
    }
}

/// The configuration of `automaton` that each live state of `graph` stands for.
fn labels(
    graph: &DeterministicBuf,
    dead: State,
    automaton: &OneCounterBuf,
) -> BTreeMap<State, Configuration> {
    let mut labels = BTreeMap::new();
    let mut queue = VecDeque::from([(State(0), automaton.view().start())]);
    while let Some((state, at)) = queue.pop_front() {
        if let Some(earlier) = labels.insert(state, at) {
            assert_eq!(earlier, at, "the partitions need one label for each state");
            continue;
        }
        for letter in Letter::range(graph.letter_count()).filter(|&a| graph.next(state, a) != dead)
        {
            queue.push_back((
                graph.next(state, letter),
                automaton.view().step(at, letter).unwrap().unwrap(),
            ));
        }
    }
    labels
}

#[test]
fn the_decomposition_of_figure_1_meets_theorem_4_1() {
    let figure = fixture("paper_figure").table;
    let mut sizes = BTreeSet::new();
    for depth in [10, 20, 40] {
        let segment = figure.unfold(depth).unwrap();
        let (graph, automaton) = (&segment.graph, decompose(&segment.graph).unwrap());
        assert_eq!(automaton.compare(&figure), Equivalence::Proved);
        assert_eq!(automaton.reduce().state_count(), 3);
        let dead = State::at(segment.configurations.iter().position(Option::is_none).unwrap());
        let labels = labels(graph, dead, &automaton);
        assert_eq!((labels.len(), labels[&State(0)].counter), (graph.state_count() - 1, 0));

        // The four associated partitions, each as the function whose fibres are its blocks.
        let pi_c = |b: State| labels[&b].state;
        let pi_d = |b: State| labels[&b].counter;
        let rho_dc = |b: State| pi_d(b) != 0;
        let instruction =
            |b, a, test| Some(automaton.view().rule(pi_c(b), a, test).action()?.instruction);
        let rho_cd = |b| {
            Letter::range(4)
                .map(|a| [false, true].map(|t| instruction(b, a, t)))
                .collect::<Vec<_>>()
        };
        let next = |b, a| Some(graph.next(b, a)).filter(|&next| next != dead);

        for (&s, &t) in labels.keys().flat_map(|s| labels.keys().map(move |t| (s, t))) {
            for (s2, t2) in Letter::range(4).filter_map(|a| next(s, a).zip(next(t, a))) {
                assert!(
                    (pi_c(s), rho_dc(s)) != (pi_c(t), rho_dc(t)) || pi_c(s2) == pi_c(t2),
                    "(i)"
                );
                assert!(
                    (pi_d(s), rho_cd(s)) != (pi_d(t), rho_cd(t)) || pi_d(s2) == pi_d(t2),
                    "(ii)"
                );
            }
            // (iii) and (iv) hold by the definitions of `rho_cd` and `rho_dc`.
            assert!(s == t || (pi_c(s), pi_d(s)) != (pi_c(t), pi_d(t)), "(v)");
            assert!(pi_c(s) != pi_c(t) || graph.is_accepting(s) == graph.is_accepting(t), "(vii)");
        }
        for (b, a) in labels.keys().flat_map(|&b| Letter::range(4).map(move |a| (b, a))) {
            let counted = next(b, a).map(|_| match instruction(b, a, rho_dc(b)).unwrap() {
                Instruction::Inc => pi_d(b) + 1,
                Instruction::Dec => pi_d(b) - 1,
                Instruction::Nop => pi_d(b),
                Instruction::Reset => 0,
            });
            assert_eq!(next(b, a).map(pi_d), counted, "(viii)");
        }
        sizes.insert(labels.values().map(|at| at.state).collect::<BTreeSet<_>>().len());
    }
    assert_eq!(sizes.len(), 1, "(vi): the blocks do not grow with the segment");
}

#[test]
fn several_regions_tracks_and_high_entries_are_recovered() {
    for name in ["two_regions", "two_scales", "offset_entry", "equal_ab"] {
        let automaton = fixture(name).table;
        let again = decompose(&automaton.unfold(40).unwrap().graph).unwrap();
        assert_eq!(again.compare(&automaton), Equivalence::Proved, "{name}");
    }
}

#[test]
fn a_segment_in_which_nothing_repeats_has_no_decomposition() {
    assert_eq!(decompose(&fixture("paper_figure").table.unfold(2).unwrap().graph), None);
    assert_eq!(decompose(&DeterministicBuf::new(0, true)), None);
}
