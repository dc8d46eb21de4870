use crate::automata::Alphabet;
use crate::spec::Specification;
use crate::spec::rules::{Arithmetic, Relation, RuleOptions, RuleSet, SignalKind, Temporal, Term};

fn parse(text: &str) -> Specification {
    Specification::parse(text, None).unwrap()
}

fn rules(text: &str) -> RuleSet {
    parse(text).rules(&RuleOptions::default()).unwrap()
}

fn kinds(set: RuleSet) -> Vec<SignalKind> {
    set.signals.into_iter().map(|signal| signal.kind).collect()
}

#[test]
fn a_name_with_no_declaration_takes_its_type_from_its_use() {
    use SignalKind::{Bool, Event, F32, F64, I32};
    let text = "G(a -> n > 3)\nG(x > y)\nG(y < 1.5 & changed(a) & changed(m) & b == 1 & b & n=0)";
    assert_eq!(kinds(rules(text)), [Bool, I32, F32, F32, I32, Bool]);
    let log = RuleOptions { for_log: true, events: vec!["a".into()], ..RuleOptions::default() };
    assert_eq!(kinds(parse(text).rules(&log).unwrap()), [Event, F64, F64, F64, F64, Bool]);

    let events = Alphabet::events(["idle", "a"]).unwrap();
    let over_events = Specification::parse("G a", Some(&events)).unwrap();
    assert_eq!(kinds(over_events.rules(&RuleOptions::default()).unwrap()), [Event, Event]);
}

#[test]
fn terms_group_as_in_c_and_constants_are_worked_out() {
    let binary = |operator, a, b| Term::Binary(operator, Box::new(a), Box::new(b));
    let set = rules("const K = 7 / 2\nG(a + b * 2 - prev(a) >= -K + 0x10 | a > 7 / 2 | a > 7 / 2)");
    let product = binary(Arithmetic::Multiply, Term::Signal(1), Term::Integer(2));
    let sum = binary(Arithmetic::Add, Term::Signal(0), product);
    let [first, second] = &set.comparisons[..] else { panic!("{set:?}") };
    assert_eq!(first.left, binary(Arithmetic::Subtract, sum, Term::Previous(0)));
    assert_eq!((first.relation, &first.right), (Relation::AtLeast, &Term::Integer(13)));
    assert_eq!(second.right, binary(Arithmetic::Divide, Term::Integer(7), Term::Integer(2)));
}

#[test]
fn a_value_belongs_to_the_enum_that_it_is_compared_with() {
    let set =
        rules("signal a: {OFF, FAULT}, b: {FAULT, R}\na == FAULT & FAULT == prev(b) & b != R");
    let sides: Vec<_> = set.comparisons.into_iter().map(|it| (it.left, it.right)).collect();
    let (zero, one) = (|| Term::Integer(0), || Term::Integer(1));
    assert_eq!(
        sides,
        [(Term::Signal(0), one()), (zero(), Term::Previous(1)), (Term::Signal(1), one())]
    );
}

#[test]
fn a_comparison_binds_tighter_than_a_temporal_operator() {
    let formula = |text| rules(text).rules.remove(0).formula;
    assert_eq!(
        formula("!H[0:3] x > 2 U y + 1 < 5"),
        formula("(!(H[0:3] (x > 2))) U ((y + 1) < 5)")
    );
    assert_eq!(formula("a + b"), Temporal::Or(vec![Temporal::Signal(0), Temporal::Signal(1)]));
}

#[test]
fn a_file_says_what_it_needs() {
    assert!(parse("name: always (a=0 -> F[0:5] b + X[2] c)").is_plain());
    for text in ["event a\na", "Y a", "a U[0:2] b", "x > 1", "x == 1", "changed(a)", "F[0:1s] a"] {
        assert!(!parse(text).is_plain(), "{text}");
    }
    let timed = parse("F[0:1.5s] a\nheld(a, 40ms)");
    assert!(timed.speaks_of_time() && !timed.counts_ticks());
    assert_eq!(timed.common_nanoseconds(), Some(20_000_000));
    assert!(parse("F[0:3] a").counts_ticks() && !parse("F[0:3] a").speaks_of_time());

    let set = rules("tick 2us\nqueue 9\n\nG(a # c\n  & b)");
    assert_eq!((set.tick_nanoseconds, set.queue_limit), (Some(2000), Some(9)));
    assert_eq!((&*set.rules[0].name, &*set.rules[0].text), ("line 4", "G(a & b)"));
}
