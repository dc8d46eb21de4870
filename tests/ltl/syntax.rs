//! Spellings, precedence, names and syntax errors. Each pair's second form is what Spot reads.

use lariat::automata::{Agreement, Alphabet, equivalent};
use lariat::format::{self, Format};
use lariat::ltl;

fn are_equal(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|text| ltl::read(text, None).unwrap().model);
    matches!(equivalent(&first, &second).unwrap(), Agreement::Equal)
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
        assert!(are_equal(typed, meant), "{typed}");
    }
    assert!(!are_equal("a -> b -> c", "(a -> b) -> c"));
}

#[test]
fn words_definitions_and_units_mean_what_their_formulas_do() {
    for (typed, meant) in [
        ("always (a implies next b or not c and d)", "G(a -> (X b | (!c & d)))"),
        ("eventually a and (b until c)", "F a & (b U c)"),
        ("G(a imply once b and historically c or d since a)", "G(a -> (O b & H c) | (d S a))"),
        ("G(a -> O b)", "b R (b | !a)"),
        ("G(a -> Y b)", "!a & G(X a -> b)"),
        ("G(rise(a) -> b)", "(a -> b) & G(!a & X a -> X b)"),
        ("G(fall(a) -> b)", "G(a & X !a -> X b)"),
        ("G(changed(a) -> b)", "G((a xor X a) -> X b)"),
        ("G(prev(a) -> b)", "(a -> b) & G(a -> X b)"),
        ("G !held(a, 2)", "G !(a & X a & X X a)"),
        ("G(count(a, 1) <= 1)", "G !(a & X a)"),
        ("G(2 == count(a, 1) -> b)", "G(a & X a -> X b)"),
        ("a U[1:2] b", "a & X(b | a & X b)"),
        ("tick 10ms\nG(a -> F[10ms:0.07 s] b)", "G(a -> F[1:7] b)"),
        ("tick 1min\nconst T = 1h / 30\nconst N = 2 * 2\nG[T:N] a", "G[2:4] a"),
        ("let either = a + b\nlet both = c * d\nG(either -> both)", "G(a | b -> c & d)"),
        ("signal a, b: bool\nG(a == b) & c != true & d == 1 & F d", "G(a <-> b) & !c & d"),
        ("const MODE = 2\nMODE > 1.5 -> a", "a"),
        ("REQ-1.2: G(a ->  # why\n\n  X b)\n\"the other\": F c", "G(a -> X b) & F c"),
        ("RULE = always (a imply BOTH)\nBOTH = b and c", "G(a -> b & c)"),
        ("a=1U b", "a U b"),
        ("out: G a\nin:(b)", "G a & b"),
    ] {
        assert!(are_equal(typed, meant), "{typed}");
    }
}

#[test]
fn the_words_of_the_language_are_names_where_a_name_can_stand() {
    let words = "O H Y S not and or until since once always next tick event signal const let queue \
                 rise held count prev min in:x out:";
    for word in words.split_whitespace() {
        for pattern in
            ["@", "@ U a", "a U @", "G(@ -> X @)", "@ + a * @", "@=0", "F@ & @", "!@ xor a"]
        {
            let typed = pattern.replace('@', word);
            if !typed.contains("Fin:") && !typed.contains("Fout:") {
                let quoted = pattern.replace('@', &format!("\"{word}\""));
                let [typed, quoted] = [&typed, &quoted].map(|text| {
                    format::write(&ltl::read(text, None).unwrap(), Format::Hoa).unwrap()
                });
                assert_eq!(typed, quoted, "{pattern} with {word}");
            }
        }
    }
    assert_eq!(names("O S H"), ["O", "H"]);
    assert_eq!(names("O H S Y"), ["H", "Y"]);
    assert_eq!(names("O S U not"), ["S", "not"]);
}

#[test]
fn a_declared_name_needs_no_quotes() {
    assert_eq!(
        names("signal FAULT, GPIO5, X, V\nG(FAULT -> XGPIO5 | X U V)"),
        ["FAULT", "GPIO5", "X", "V"]
    );
    let events = Alphabet::events(["FAULT", "ok"]).unwrap();
    assert!(ltl::read("G !FAULT", Some(&events)).is_ok());
}

#[test]
fn requirements_with_commas_are_not_taken_for_ba() {
    for text in
        ["G(held(a, 3) -> b)", "event a, b\ncount(a,2) < 2 -> b", "tick 1s\nF[1s,2s] a -> b"]
    {
        assert_eq!(Format::of_text(text), Format::Ltl, "{text}");
    }
    assert_eq!(Format::of_text("(,[0]->[1]\n[,[1]->[0]"), Format::Ba);
    assert_eq!(Format::of_text("[,[1]->[0]"), Format::Ba);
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
        ("G(a -> F b\nG c", 1, 2, "never closed"),
        ("G(a ->\n  b c)", 2, 5, "expected an operator"),
        ("G(0 < x < 5)", 1, 9, "expected an operator"),
        ("x = 5\nG a", 1, 3, "expected an operator"),
        ("not -x > 3", 1, 1, "a name or an operator"),
        ("G(Fx > 3)", 1, 3, "could be a name"),
        ("G(x > 5kg)", 1, 7, "no number or time"),
        ("G(x > .5)", 1, 7, "0.5"),
        ("G(x > 5ms)", 1, 7, "only be a bound"),
        ("G held(a)", 1, 9, "do not fit"),
        ("G(x > 3)", 1, 5, "compares numbers"),
        ("G(x > 3 -> x)", 1, 12, "both as a number and as a Boolean"),
        ("signal x: i16\nG x", 2, 3, "not true or false"),
        ("signal x, y: i16\nG(x > y)", 2, 3, "a number is needed"),
        ("signal x: int\nG x", 1, 11, "i16"),
        ("signal s: {ON, OFF}\nG(s == OF)", 2, 8, "no value of"),
        ("signal s: {ON, OFF}\nG ON", 2, 3, "is a value of"),
        ("signal s: {ON, OFF}\nG(s + 1 > 0)", 2, 3, "no arithmetic"),
        ("event a\nsignal a\nG a", 2, 8, "declared twice"),
        ("r: G a\nr: G b", 2, 1, "two requirements"),
        ("let p = !q\nlet q = p\nG p", 2, 9, "in terms of itself"),
        ("const N = x\nG a", 1, 11, "constant"),
        ("G(x / (2 - 2) > 1)", 1, 5, "divides by zero"),
        ("const N = 9223372036854775807 + 1\nG a", 1, 31, "overflows"),
        ("G(count(a, 5) < n)", 1, 17, "constant"),
        ("G(prev(prev(x)) < x)", 1, 3, "one previous value"),
        ("F[0:5ms] a", 1, 5, "length of a tick"),
        ("tick 10ms\nF[0:15ms] a", 2, 5, "15ms is no whole number of ticks of 10ms"),
        ("tick 10ms\nF[3:20ms] a", 2, 2, "lower bound"),
        ("tick 10ms\nX[10ms] a", 2, 3, "count steps"),
        ("tick 10\nG a", 1, 6, "a time"),
        ("tick 1s\ntick 2s\nG a", 2, 6, "another tick"),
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
