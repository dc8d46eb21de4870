use lariat::learn::passive;
use lariat::monitor::{ANY_ALPHABET, Fault, MealyModel, MealyMonitor, Verdict};
use lariat::trace::Sessions;

use super::*;

/// A log in FlexFringe's format.
pub fn log_of(machine: &MealyMachine, words: &[Word]) -> String {
    let line = |word: &Word| {
        let steps = word.iter().zip(outputs(machine, word));
        let steps = steps
            .map(|(input, output)| format!(" {}/{output}", machine.inputs.name(input.index())));
        format!("1 {}{}\n", word.len(), steps.collect::<String>())
    };
    format!("{} 0\n{}", words.len(), words.iter().map(line).collect::<String>())
}

fn learn(
    machine: &MealyMachine,
    count: usize,
    length: usize,
    rng: &mut Rng,
) -> (MealyMachine, Vec<Word>) {
    let inputs = machine.inputs.names().len();
    let mut word = |_| (0..length).map(|_| Letter::at(rng.random_range(0..inputs))).collect();
    let words: Vec<_> = (0..count).map(&mut word).collect();
    let mut sessions = Sessions::over(&machine.inputs);
    sessions.read(log_of(machine, &words).as_bytes(), None).unwrap();
    (passive::learn(&sessions, 0).unwrap().model, words)
}

#[test]
fn the_model_agrees_with_its_logs_and_has_no_other_edge() {
    for seed in 0..12 {
        let rng = &mut rng(seed);
        let target = random_machine(rng, 8, 3);
        let (model, words) = learn(&target, 1 + seed as usize % 4, 15, rng);
        let mut is_taken = vec![false; model.reactions.len()];
        for word in &words {
            assert_eq!(outputs(&model, word), outputs(&target, word), "seed {seed}");
            for (at, input) in word.iter().enumerate() {
                is_taken[model.state_after(model.initial, &word[..at]).unwrap().index() * 3
                    + input.index()] = true;
            }
        }
        assert_eq!(
            Vec::from_iter(model.reactions.iter().map(Option::is_some)),
            is_taken,
            "seed {seed}"
        );
    }
}

#[test]
fn ample_logs_give_the_machine_itself() {
    for seed in 0..5 {
        let rng = &mut rng(seed);
        let target = random_machine(rng, 4, 2);
        assert_eq!(
            learn(&target, 100, 12, rng).0.shortest_difference(&target),
            None,
            "seed {seed}"
        );
    }
}

/// Two interleaved sessions, in which nobody puts in a second coin.
const CSV: &str = "time,session,input,output\n1,a,coin,click\n2,b,push,stuck\n3,a,push,turn\n\
                   4,b,coin,click\n5,a,push,stuck\n6,b,push,turn\n7,b,push,stuck\n8,b,push,stuck\n";

#[test]
fn every_format_gives_the_same_sessions() {
    let row = |line: &str| {
        let [_, session, input, output] = line.split(',').collect::<Vec<_>>()[..] else { panic!() };
        format!(
            "{}\n",
            serde_json::json!({ "session": session.as_bytes()[0], "input": input, "output": output })
        )
    };
    let folder = Folder::with(&[
        ("log.csv", CSV),
        ("log.jsonl", &CSV.lines().skip(1).map(row).collect::<String>()),
        (
            "log.dat",
            "2 2\n1 3 coin/click push/turn push/stuck\r\n1 5 push/stuck coin/click push/turn push/stuck push/stuck",
        ),
        ("a.log", "coin/click\npush/turn\npush/stuck\n"),
        ("b.csv", "input,output\npush,stuck\ncoin,click\npush,turn\npush,stuck\npush,stuck\n"),
    ]);
    let first = folder.json("learn mealy --logs log.csv -o first.dot", 0);
    assert_eq!([&first["sessions"], &first["steps"], &first["states"]], [2, 8, 2]);
    assert_eq!(first["evidence"], "observed");
    for logs in ["log.jsonl", "log.dat", "a.log b.csv", "a.log --logs b.csv"] {
        let json = folder.json(&format!("learn mealy --logs {logs} -o other.dot"), 0);
        assert_eq!([&json["sessions"], &json["steps"]], [2, 8], "{logs}");
        folder.run("equiv first.dot other.dot", 0);
    }
}

#[test]
fn a_bad_log_is_refused_with_its_place() {
    for (log, message) in [
        (
            "input,output\npush,stuck\ncoin,beep\n",
            "`push; coin`\n  log.csv:5: \"click\"\n  bad:3: \"beep\"",
        ),
        (
            "1 2\n1 3 coin/click\n",
            "bad:2:3: expected a label and then the number of steps, which is 1",
        ),
        ("1 2\n1 1 coin\n", "bad:2:5: expected `input/output`"),
        ("2 2\n1 1 coin/click\n", "announces 2 sessions, and the log has 1"),
        ("input,output\n", "bad: the log has no step"),
        ("input,output\ncoin\n", "bad:2"),
        ("{\"input\":\"coin\"}\n", "bad:1"),
    ] {
        let folder = Folder::with(&[("log.csv", CSV), ("bad", log)]);
        assert_has(&folder.run("learn mealy --logs log.csv bad -o m.dot", 2), message);
        assert!(!folder.0.path().join("m.dot").exists());
    }
    let folder = Folder::with(&[("log.csv", CSV)]);
    assert_has(&folder.run("learn dfa --logs log.csv", 2), "only for");
    assert_has(&folder.run("learn mealy --logs log.csv --effort 2", 2), "only for");
    assert_has(&folder.run("learn mealy --logs log.csv --alphabet coin", 2), "log.csv:3");
}

#[test]
fn a_step_that_no_log_showed_is_unknown() {
    let folder = Folder::with(&[
        ("log.csv", CSV),
        ("true.dot", TURNSTILE),
        ("new", "coin/click\ncoin/refund\npush/nonsense\n"),
        ("wrong", "coin/click\npush/stuck\n"),
    ]);
    folder.run("learn mealy --logs log.csv -o m.dot", 0);
    folder.run("convert m.dot -o copy.dot", 0);
    folder.run("compile copy.dot -o m.lar", 0);
    std::fs::write(folder.0.path().join("stored.lar"), include_bytes!("fixtures/observed.lar"))
        .unwrap();
    for model in ["m.dot", "m.lar", "stored.lar"] {
        assert_eq!(folder.json(&format!("monitor {model} new"), 3)["verdict"], "unknown");
        assert_eq!(folder.json(&format!("monitor {model} wrong"), 1)["verdict"], "violated");
    }
    folder.run("diff m.dot true.dot", 0);

    let second_coin = |text: &str| {
        let image = lariat::compile::image(load(text).document().unwrap()).unwrap().bytes;
        let model = MealyModel::load(&image, ANY_ALPHABET).unwrap();
        let mut monitor = MealyMonitor::new(&model);
        assert_eq!(monitor.step(Letter(0), Letter(0)), Ok(Verdict::Holding));
        assert_eq!(monitor.expected(Letter(0)), None);
        [monitor.step(Letter(0), Letter(0)), monitor.step(Letter(1), Letter(0)), monitor.verdict()]
    };
    let text = folder.read("m.dot");
    assert_eq!(second_coin(&text), [Err(Fault::Unobserved); 3]);
    assert_eq!(second_coin(&text.replace("observed", "tested")), [Ok(Verdict::Violated); 3]);
}

#[test]
fn beside_a_live_source_logs_are_runs_and_not_answers() {
    let folder = Folder::with(&[("log.csv", &CSV.replace("turn", "lie")), ("true.dot", TURNSTILE)]);
    for flag in ["--logs", "--trace"] {
        let json = folder
            .json(&format!("learn mealy --target true.dot --effort 1 {flag} log.csv -o m.dot"), 0);
        assert_eq!(json["evidence"], "tested");
        folder.run("equiv m.dot true.dot", 0);
    }
}

#[test]
fn a_requirement_that_an_unknown_step_could_break_is_undecided() {
    let folder = Folder::with(&[
        ("log.csv", CSV),
        ("true.dot", TURNSTILE),
        ("other.dot", &TURNSTILE.replace("push/turn", "push/spin")),
        ("rules.ltl", "once: G(coin -> X !coin)\nfirst: push -> stuck\nnever: G !turn\n"),
        ("columns.csv", "session,cmd,reply\n1,coin,click\n"),
    ]);
    folder.run("learn mealy --logs log.csv -o m.dot", 0);
    for (formula, status, text) in [
        ("G(coin->X!coin)", 3, "no log shows the last step of `coin; coin`"),
        ("G(coin->click)", 3, "undecided"),
        ("push->stuck", 0, "holds"),
        ("G!turn", 1, "coin; push"),
        ("GF(coin)", 1, "cycle{push}"),
        // An unknown step would break it sooner.
        ("G(coin->X!coin)&G(turn->X!stuck)", 1, "coin; push; push"),
    ] {
        assert_has(&folder.run(&format!("check m.dot --ltl {formula}"), status), text);
    }
    let json = folder.json("check m.dot rules.ltl", 1);
    let verdicts = [0, 1, 2].map(|it| json["requirements"][it]["holds"].as_bool());
    assert_eq!(verdicts, [None, Some(true), Some(false)]);

    assert_has(&folder.run("equiv m.dot true.dot", 3), "undecided");
    assert_has(&folder.run("equiv other.dot m.dot", 1), "spin");
    assert!(!folder.run("learn mealy --logs columns.csv", 2).contains("--map"));
}

#[test]
fn a_state_at_which_every_log_ends_is_no_dead_end() {
    let report = r#"lariat_comment="\"learned a Mealy machine\nobserved: by hand\"""#;
    let model = format!(r#"digraph {{ {report}; a -> b [label="coin/click"] }}"#);
    let folder = Folder::with(&[("m.dot", &model)]);
    for (formula, status) in [("click", 0), ("!click", 1), ("X(click)", 3), ("GF(click)", 3)] {
        folder.run(&format!("check m.dot --ltl {formula}"), status);
    }
}
