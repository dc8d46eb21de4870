//! Traces as people and their tools write them.

use std::io::Read;

use lariat::automata::Alphabet;
use lariat::monitor::Verdict::{Holding, Violated};
use lariat::trace::{Options, Report, TraceFormat, Watcher};
use lariat::{Result, compile, format, ltl};

fn formula(text: &str) -> Vec<u8> {
    compile::image(&ltl::read(text, None).unwrap()).unwrap().bytes
}

fn door() -> Vec<u8> {
    let events = Alphabet::events(["open", "close", "knock, knock"]).unwrap();
    compile::image(&ltl::read("G(open -> X close)", Some(&events)).unwrap()).unwrap().bytes
}

/// Gives a byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn watch_with(image: &[u8], trace: &str, options: Options) -> Result<Report> {
    let watcher = Watcher::new(image)?;
    let (at_once, trickled) = (
        watcher.watch(trace.as_bytes(), &options),
        watcher.watch(Trickle(trace.as_bytes()), &options),
    );
    let outline = |report: &Result<Report>| match report {
        Ok(report) => format!("{:?}", (report.verdict, report.events, &report.recent)),
        Err(error) => error.to_string(),
    };
    assert_eq!(outline(&at_once), outline(&trickled), "{trace:?}");
    at_once
}

fn watch(image: &[u8], trace: &str) -> Result<Report> {
    watch_with(image, trace, Options::default())
}

#[track_caller]
fn assert_third_event_violates(image: &[u8], traces: &[(&str, u64)]) {
    for &(trace, line) in traces {
        let report = watch(image, trace).unwrap_or_else(|error| panic!("{trace:?}: {error}"));
        let found =
            (report.verdict, report.events, report.recent.last().and_then(|event| event.line));
        assert_eq!(found, (Violated, 3, Some(line)), "{trace:?}");
    }
}

#[test]
fn tables_read_the_same_however_they_were_saved() {
    assert_third_event_violates(
        &formula("G(req -> X ack)"),
        &[
            ("req,ack\n1,0\n1,1\n0,0\n1,1\n", 4),
            ("t,ack,note,req\n0,0,x,1\n1,1,,1\n2,0,y,0", 4),
            ("\u{feff}req;ack\r\n1;0\r\n1;1\r\n0;0\r\n", 4),
            ("\u{feff}\"req\",\"ack\"\r\"1\",\"0\"\r\"1\",\"1\"\r\"0\",\"0\"\r", 4),
            ("REQ\tAck\nTRUE\tFalse\ntrue\ttrue\nFALSE\tfalse\n", 4),
            (" req , ack \n 1 , 0 \n 1.0 , 1 \n 0 , 0.0 \n", 4),
            ("time  req  ack\n 0.1    1    0\n 0.2    1    1\n 0.3    0    0\n", 4),
            ("Trace of req and ack\nsep=;\n\nt;req;ack\n0,5;1;0\n\n;;\n1,5;1;1\n2,5;0;0\n", 9),
            ("; from an analyser\n# comment\nreq,ack,\n1,0,\n# later\nreq,ack,\n1,1\n0,0,,\n", 8),
            ("note,req,ack\n\"a, \"\"b\"\"\n0,0\",1,0\n5\" disk,1,1\n,0,0\n", 5),
            ("time,event\n1,ack\n2,req\n3,req\n", 4),
            ("[\"req\"]\n[\"ack\", \"req\"]\n[]\n", 3),
            (
                "{\"t\":1,\"req\":true,\"ack\":0}\n{\"req\":1,\"ack\":1}\n{\"req\":0,\"ack\":false}\n",
                3,
            ),
            ("req&!ack\nreq & ack\n!req&!ack\n", 3),
            ("ack\nreq\nreq\n", 3),
        ],
    );
}

#[test]
fn event_logs_read_the_same_however_they_were_saved() {
    assert_third_event_violates(
        &door(),
        &[
            ("close\nopen\nknock, knock\nclose\n", 3),
            ("\u{feff}close\r\n\r\n  OPEN \r\n# why\r\nOpen", 5),
            ("\"close\"\n\"open\"\n\"open\"\n", 3),
            ("event\nclose\nopen\nopen\n", 4),
            ("Event log\nTime,Event\n1,close\n2,open\n3,\"knock, knock\"\n", 5),
            ("{\"event\":\"close\"}\n{\"event\":\"open\"}\n{\"event\":\"open\"}\n", 3),
        ],
    );
}

#[test]
fn a_mealy_machine_judges_pairs() {
    let dot = r#"digraph { __start0 -> a; a -> b [label="press/on"]; b -> a [label="press/off / dark"] }"#;
    let image = compile::image(&format::read(dot, &Default::default()).unwrap()).unwrap().bytes;
    assert_third_event_violates(
        &image,
        &[
            ("output,input\non,press\noff / dark,press\noff / dark,press\n", 4),
            ("press/on\npress / off / dark\npress/smoke\n", 3),
            (
                "[\"press\",\"on\"]\n{\"input\":\"press\",\"output\":\"off / dark\"}\n[\"press\",\"\"]\n",
                3,
            ),
        ],
    );
    let report = watch(&image, "input,output\npress,smoke\npress,fire\n").unwrap();
    assert_eq!((&*report.recent[0].text, &*report.allowed[0]), ("press/smoke", "press/on"));
}

#[test]
fn a_lone_proposition_is_a_header_only_above_truth_values() {
    let image = formula("G !err");
    assert_third_event_violates(
        &image,
        &[("err\n0\n0\n1\n", 4), ("title\nerr\n\nfalse\n0\nTRUE", 6)],
    );
    assert_eq!(watch(&image, "err\nerr\n").unwrap().events, 1);
    let table = Options { format: Some(TraceFormat::Csv), ..Options::default() };
    assert_eq!(watch_with(&image, "err\n", table).unwrap().verdict, Holding);
}

#[test]
fn faults_name_their_place_and_cause() {
    let (table, door) = (formula("G(req -> X ack)"), door());
    for (image, trace, line, column, cause) in [
        (&table, "req,ack\n0,0\n0,2\n", 3, 3, "\"ack\" is \"2\""),
        (&table, "req,ack\n0,\n", 2, 3, "\"ack\" is \"\""),
        (&table, "t,req,ack\n0,5,0,0\n", 2, 7, "4 cells"),
        (&table, "t,req,ack\n0,0\n", 2, 4, "2 cells"),
        (&table, "title\nt,req,akc\n0,0,0\n", 2, 1, "column called \"ack\""),
        (&table, "0,0\n0,1\n", 1, 1, "column called \"req\""),
        (&table, "req,ack,req\n0,0,0\n", 1, 1, "two columns"),
        (&table, "n,req,ack\nx,0,0\n\"x,0,0\ny,0,0\n", 3, 1, "never closed"),
        (&table, "t,req,ack\n0,0,0\n#1,0,0\n", 3, 1, "a step or a comment"),
        (&table, "r\0e\0q\0", 1, 1, "UTF-8"),
        (&door, "close\nopne\n", 2, 1, "nearest name is \"open\""),
        (&door, "opne\nclose\n", 1, 1, "nearest name is \"open\""),
    ] {
        let error = watch(image, trace).expect_err(trace);
        let place = error.place().unwrap();
        assert_eq!((place.line, place.column), (line, column), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(watch(&door, "open\nopen\nnonsense\n").unwrap().verdict, Violated);
}

#[test]
fn ignoring_unknown_events_does_not_hide_a_missing_column() {
    let lenient = Options { ignore_unknown: true, ..Options::default() };
    let report = watch_with(&door(), "boot\nopen\ntick\n\ntick\nclose\n", lenient).unwrap();
    assert_eq!((report.verdict, report.events, report.ignored), (Holding, 2, 3));
    for trace in ["req,akc\n1,0\n1,0\n", "{\"req\":1,\"akc\":0}\n"] {
        assert!(watch_with(&formula("G(req -> X ack)"), trace, lenient).is_err(), "{trace}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    for start in ["", "req,ack\n0,0\n", "req,ack\n\"0"] {
        let endless = start.as_bytes().chain(std::io::repeat(b','));
        let image = formula("G(req -> X ack)");
        let error = Watcher::new(&image).unwrap().watch(endless, &Options::default()).unwrap_err();
        assert_eq!(error.kind(), lariat::ErrorKind::Limit);
    }
}

#[test]
fn long_traces_keep_count_across_reads() {
    let image = formula("G(req -> F[0:2] ack)");
    let trace = "req,ack\r\n".to_owned()
        + &"1,0\r\n0,0\r\n0,1\r\n".repeat(40_000)
        + "1,0\r\n0,0\r\n1,0\r\n0,1\r\n";
    let report =
        Watcher::new(&image).unwrap().watch(trace.as_bytes(), &Options::default()).unwrap();
    assert_eq!((report.events, report.recent[4].line), (120_003, Some(120_004)));
    assert_eq!(report.allowed, ["ack"]);
}

#[test]
fn a_csv_name_makes_a_lone_proposition_a_header() {
    let (image, named) = (formula("G ok"), Options::default().for_file("run.CSV".as_ref()));
    assert_eq!(watch(&image, "ok\n").unwrap().events, 1);
    assert_eq!(watch_with(&image, "ok\n", named).unwrap().events, 0);
    assert_eq!(watch_with(&door(), "open\nclose\n", named).unwrap().events, 2);
}

#[test]
fn reading_compiling_and_watching_can_be_cancelled() {
    let (document, image) = (ltl::read("G ok", None).unwrap(), door());
    let cancellation = lariat::Cancellation::default();
    cancellation.cancel();
    let read = |text| format::read(text, &Default::default()).err();
    let errors = cancellation.run(|| {
        [
            read("HOA: v1 Acceptance: 0 t --BODY-- State: 0 --END--"),
            read("digraph { s -> s [label=a] }"),
            read("a,[0]->[0]"),
            read("roca v1\nalphabet a\ninitial q"),
            compile::image(&document).err(),
            Watcher::new(&image).unwrap().watch(&b"open\n"[..], &Options::default()).err(),
        ]
    });
    assert_eq!(errors.map(|error| error.unwrap().kind()), [lariat::ErrorKind::Budget; 6]);
}
