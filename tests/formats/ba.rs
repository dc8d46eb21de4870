use super::*;

#[test]
fn the_start_and_the_accepting_states_have_defaults() {
    let marked = read("[1]\na,[0]->[0]\nb, [1] -> [0]\r\n\nb,[1]->[1]\n[0]\n");
    assert!(accepts(&marked, "b; cycle{a}"));
    assert!(!accepts(&marked, "cycle{a}") && !accepts(&marked, "cycle{b}"));
    let bare = read("a,x y->z\nb,z->z");
    assert!(accepts(&bare, "a; cycle{b}") && !accepts(&bare, "cycle{b}"));
}

#[test]
fn formulas_with_commas_and_arrows_are_not_taken_for_it() {
    for text in
        ["F[1,3] a -> b", "\"a,b\" -> F c", "# x, y -> z\nG a", "[](a -> b)", "G a # so, b -> c"]
    {
        assert_eq!(Format::of_text(text), Format::Ltl, "{text}");
    }
}

#[test]
fn stray_lines_are_refused() {
    assert_has(&refusal("A title\na,s->s"), "read as a start state");
    assert_has(&refusal("a,s->s\n# end"), "read as an accepting state");
    assert_has(
        &refusal("A title\n[0]\na,[0]->[0]"),
        "line 1, column 1: this line is read as a start",
    );
    assert_has(
        &refusal("[0]\na,[0]->[0]\n[0]->[0]"),
        "line 3, column 1: expected `letter,source->target`",
    );
}

#[test]
fn any_automaton_is_written_with_its_language_and_letters() {
    let events = "HOA: v1 AP: 2 \"x\" \"y\" lariat-events: t Start: 0 Acceptance: 0 t --BODY-- State: 0 [1] 0 --END--";
    for text in
        [include_str!("../../fuzz/seeds/hoa/aliases.hoa"), "GFa & GFb", "G a & F !a", "G a", events]
    {
        let original = Document { unfinished: true, ..read(text) };
        let copy = read(&write(&original, Format::Ba));
        assert!(copy.unfinished && same(&copy, &original), "{text}");
        assert_eq!(copy.model.alphabet(), original.model.alphabet());
    }
}

#[test]
fn a_name_that_would_not_read_back_is_refused() {
    let error = format::write(&read("G \"a,b\""), Format::Ba).unwrap_err();
    assert_has(error.cause(), "\"a,b\"");
}

#[test]
fn one_stray_word_does_not_empty_the_language() {
    for text in ["Traffic\na,p->q\nb,q->p\n", "a,p->q\nb,q->p\nend\n"] {
        let error = crate::formats::refusal(text);
        assert!(error.contains("no transition has it"), "{error}");
    }
}

#[test]
fn a_letter_may_begin_as_another_format_does() {
    for letter in ["HOA: v1", "digraph g", "roca v1"] {
        let document = crate::formats::read(&format!("[0]\n{letter},[0]->[0]\n[0]\n"));
        assert_eq!(crate::formats::names(&document), [letter]);
    }
}
