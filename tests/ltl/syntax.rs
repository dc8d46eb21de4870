//! Spellings, precedence, names and syntax errors. Each pair's second form is what Spot reads.

use lariat::automata::Alphabet;
use lariat::format::{self, Format};
use lariat::ltl;

fn automaton(formula: &str) -> String {
    let alphabet = Alphabet::propositions(["a", "b", "c", "d"]).unwrap();
    let minimal = crate::ltl::property(formula, Some(&alphabet)).weak_table().unwrap();
    format!("{minimal:?}")
}

fn names(formula: &str) -> Vec<String> {
    ltl::read(formula, None).unwrap().model.alphabet().names().map(str::to_owned).collect()
}

#[test]
fn spellings_and_precedence_follow_spot() {
    for (typed, meant) in [
        ("[](a => ()b) && <>c", "G(a -> X b) & F c"),
        ("~a \\/ b /\\ c", "(!a) | (b & c)"),
        ("a * b + c || d", "(a & b) | c | d"),
        ("□(¬a ∨ ○b)", "G(!a | X b)"),
        ("a xor b | c", "(a xor b) | c"),
        ("a ^ b & c", "a xor (b & c)"),
        ("a -> b -> c", "a -> (b -> c)"),
        ("a <=> b --> c", "a <-> (b -> c)"),
        ("a -> b <-> c", "a -> (b <-> c)"),
        ("a U b U c", "a U (b U c)"),
        ("a & b U c", "a & (b U c)"),
        ("!a U b", "(!a) U b"),
        ("X a U b", "(X a) U b"),
        ("a V b", "a R b"),
        ("XXFa", "X X F a"),
        ("a=0 & \"b\"=1", "!a & b"),
        ("TRUE U a | Xfalse", "F a"),
        ("F[1:3]a", "X(a | X(a | X a))"),
        ("F [ 1 , 2 ] a & G[0..1] b", "X(a | X a) & b & X b"),
        ("G[1 to 2!] a", "X(a & X a)"),
        ("F[2:] a & G[1..$] b", "X X F a & X G b"),
        ("X[3] a | X[0] b | X[!] c", "X X X a | b | X c"),
        ("\u{feff}# title\r\n\r\n  G a  # why\r\nF b\r\n", "G a & F b"),
    ] {
        assert_eq!(automaton(typed), automaton(meant), "{typed}");
    }
    assert_ne!(automaton("a -> b -> c"), automaton("(a -> b) -> c"));
}

#[test]
fn names_are_split_only_where_that_is_plainly_meant() {
    assert_eq!(names("Fp0 & GF ready & X12 & aUb & Up"), ["p0", "ready", "X12", "aUb", "Up"]);
    assert_eq!(names("G(ack -> X!ack) & Fack"), ["ack"]);
    assert_eq!(
        names("G !\"Fault\" & \"a#\\\"b\" & in:SYN & été"),
        ["Fault", "a#\"b", "in:SYN", "été"]
    );
    for word in ["GFready", "XFer", "Fault", "Gate", "Go", "FULL", "XFER", "Fack"] {
        let error = ltl::read(&format!("G !{word}"), None).unwrap_err().to_string();
        assert!(error.contains("column 4") && error.contains(&format!("\"{word}\"")), "{error}");
    }
    let events = Alphabet::events(["a", "Fa"]).unwrap();
    assert!(ltl::read("G Fa", Some(&events)).is_err());
}

#[test]
fn errors_point_at_their_place() {
    for (text, line, column, cause) in [
        ("G(req -> )", 1, 10, "expected a name"),
        ("G a\n\n# c\nG(a -> F b", 4, 11, "expected `)`"),
        ("a nand b", 1, 3, "expected an operator"),
        ("a U", 1, 4, "the formula ends"),
        ("a)", 1, 2, "closes nothing"),
        ("F[5:2] a", 1, 2, "lower bound"),
        ("F[5] a", 1, 2, "two numbers"),
        ("X[1:2] a", 1, 2, "one number"),
        ("F[0:99999999999] a", 1, 5, "bounds"),
        ("é & \"b", 1, 5, "never closed"),
        ("a $ b", 1, 3, "no part of a formula"),
    ] {
        let error = ltl::read(text, None).unwrap_err();
        let place = error.place().unwrap();
        assert_eq!((place.line, place.column), (line, column), "{error}");
        assert!(error.cause().contains(cause), "{error}");
    }
    assert!(ltl::read("# nothing\n", None).is_err());
    let events = Alphabet::events(["open", "close"]).unwrap();
    assert!(ltl::read("G !opne", Some(&events)).unwrap_err().to_string().contains("\"open\""));
}

#[test]
fn each_line_is_kept_as_a_requirement() {
    let document = ltl::read("# door\nG !jam # never\n\nG(open -> F close)\n", None).unwrap();
    let lines: Vec<_> = document.requirements.iter().map(|r| (r.line, r.text.as_str())).collect();
    assert_eq!(lines, [(2, "G !jam"), (4, "G(open -> F close)")]);
    assert!(
        format::write(&document, Format::Hoa).unwrap().contains(r#"AP: 3 "jam" "open" "close""#)
    );
}
