//! Guards, and automata read over other alphabets.

use lariat::automata::{Alphabet, Guard, Guards, LassoBuf, Property, VerdictMachine};
use lariat::model::Letter;
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;

use crate::automata::reference::formula;
use crate::common::property::for_all;

fn numbered(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|index| format!("p{index}"))
}

#[test]
fn guards_behave_as_sets_on_both_sides_of_64_letters() {
    let events = [1, 5, 64, 65, 200].map(|count| Alphabet::events(numbered(count)));
    let propositions = [0, 3, 6, 8].map(|count| Alphabet::propositions(numbered(count)));
    for alphabet in events.into_iter().chain(propositions).map(Result::unwrap) {
        for_all(1, vec(any::<[Index; 2]>(), 300), |operands| behave_as_sets(&alphabet, &operands));
    }
}

/// Combines pairs of `operands` among the guards made so far, and partitions by the last results.
fn behave_as_sets(alphabet: &Alphabet, operands: &[[Index; 2]]) {
    let (mut guards, all) =
        (Guards::new(alphabet), Letter::range(alphabet.letter_count() as usize));
    let mut made = vec![Guard::NEVER, Guard::ALWAYS];
    made.extend((0..alphabet.names().len()).map(|index| guards.named(index)));
    for pair in operands {
        let [a, b] = pair.map(|index| *index.get(&made));
        let results = [guards.and(a, b), guards.or(a, b), guards.minus(a, b)].map(Result::unwrap);
        let rules: [fn(bool, bool) -> bool; 3] = [|a, b| a && b, |a, b| a || b, |a, b| a && !b];
        for (result, rule) in results.into_iter().zip(rules) {
            let expected =
                all.clone().filter(|&x| rule(guards.contains(a, x), guards.contains(b, x)));
            assert_eq!(guards.letters(result), expected.collect::<Vec<_>>());
        }
        made.extend(results);
    }
    let tested = &made[made.len() - 9..];
    let regions = guards.partition(tested, 512).unwrap().unwrap();
    assert_eq!(regions.iter().map(|r| guards.letters(r.guard).len()).sum::<usize>(), all.count());
    for region in &regions {
        assert_eq!(regions.iter().filter(|other| other.inside == region.inside).count(), 1);
        for letter in guards.letters(region.guard) {
            let inside = (0..9).filter(|&at| guards.contains(tested[at], letter));
            assert_eq!(inside.collect::<Vec<_>>(), region.inside);
        }
    }
    assert_eq!(guards.partition(tested, regions.len() - 1).unwrap(), None);
}

/// The verdict of the automaton, which its complement must contradict.
fn accepts(property: &Property, stem: &[u32], cycle: &[u32]) -> bool {
    let letters = |word: &[u32]| word.iter().copied().map(Letter).collect::<Vec<_>>();
    let word = LassoBuf::new(&letters(stem), &letters(cycle));
    let accepted = property.automaton.accepts(&word).unwrap();
    assert_ne!(property.complement().unwrap().accepts(&word).unwrap(), accepted);
    accepted
}

#[test]
fn propositions_are_read_in_another_order_and_over_events() {
    let original = formula("F G (a & !b)");
    let reordered = original.relabel(&Alphabet::propositions(["c", "b", "a"]).unwrap()).unwrap();
    let accepted = (0..8).filter(|&letter| accepts(&reordered, &[], &[letter]));
    assert_eq!(accepted.collect::<Vec<_>>(), [0b100, 0b101]);

    let events = original.relabel(&Alphabet::events(["b", "c", "a"]).unwrap()).unwrap();
    assert_eq!([0, 1, 2].map(|event| accepts(&events, &[1], &[event])), [false, false, true]);

    let error = original.relabel(&Alphabet::events(["a", "bb"]).unwrap()).unwrap_err();
    assert!(error.to_string().contains(r#"names "b", which is not among the events"#), "{error}");
}

#[test]
fn a_letter_that_is_not_exactly_one_event_is_a_violation() {
    let events = formula("F G a").relabel(&Alphabet::events(["a", "b"]).unwrap()).unwrap();
    let more = events.relabel(&Alphabet::events(["c", "b", "a"]).unwrap()).unwrap();
    assert_eq!([0, 1, 2].map(|event| accepts(&more, &[event], &[2])), [false, true, true]);
    let bits = events.relabel(&Alphabet::propositions(["a", "b"]).unwrap()).unwrap();
    assert_eq!([0, 1, 2, 3].map(|mask| accepts(&bits, &[mask], &[1])), [false, true, true, false]);
}

#[test]
fn a_label_with_most_events_takes_no_other_letter() {
    let five = Alphabet::events(["a", "b", "c", "d", "e"]).unwrap();
    let events = formula("G !b").relabel(&five).unwrap();
    let more = events.relabel(&Alphabet::events(["e", "x", "d", "c", "b", "a"]).unwrap()).unwrap();
    let accepted = (0..6).filter(|&event| accepts(&more, &[], &[event]));
    assert_eq!(accepted.collect::<Vec<_>>(), [0, 2, 3, 5]);
    let bits = events.relabel(&Alphabet::propositions(five.names()).unwrap()).unwrap();
    let accepted = (0..32).filter(|&mask| accepts(&bits, &[], &[mask]));
    assert_eq!(accepted.collect::<Vec<_>>(), [1, 4, 8, 16]);
}

#[test]
fn thirty_two_propositions_stay_symbolic() {
    let names: Vec<_> = numbered(32).collect();
    let wide =
        formula(&format!("F(({}) & X({}))", names[..16].join(" | "), names[16..].join(" & ")));
    assert_eq!(VerdictMachine::of_property(&wide).unwrap().rows.len(), 3);
    let reversed = wide.relabel(&Alphabet::propositions(names.iter().rev()).unwrap()).unwrap();
    assert!(accepts(&reversed, &[1 << 20, 0xffff], &[0]));
    assert!(!accepts(&reversed, &[1 << 20, 0xfffe], &[0]));
}
