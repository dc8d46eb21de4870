//! `lariat monitor` on traces of a gigabyte, beside `wc -l`, which only finds the line ends.

use std::io::Write;
use std::process::Command;

use rand::RngExt;

use crate::common::{Rng, corpus, rng};
use crate::measure::{compare, lariat, process_cost, process_seconds, report, scratch};

const BYTES: usize = 1 << 30;

type Row = fn(&mut Rng, usize) -> String;

/// A deadline that is never missed: every fourth step answers.
fn step(rng: &mut Rng, number: usize) -> (bool, bool) {
    (rng.random_bool(0.5), number.is_multiple_of(4) || rng.random_bool(0.3))
}

pub fn run() {
    let traces: [(&str, &str, Row); 4] = [
        ("event names", "", |rng, n| if step(rng, n).1 { "acknowledge\n" } else { "req\n" }.into()),
        ("CSV of bare bits", "req,acknowledge\n", |rng, n| {
            let (req, ack) = step(rng, n);
            format!("{},{}\n", u8::from(req), u8::from(ack))
        }),
        ("CSV with times and notes", "time,req,note,acknowledge\r\n", |rng, n| {
            let (req, ack) = step(rng, n);
            format!(
                "{:.6},{req},\"unit {}, ok\",{ack}\r\n",
                n as f64 * 1e-4,
                rng.random_range(0..500)
            )
        }),
        ("JSON Lines", "", |rng, n| {
            let (req, ack) = step(rng, n);
            let names = [(req, "req"), (ack, "acknowledge")].into_iter().filter(|name| name.0);
            format!("{:?}\n", names.map(|name| name.1).collect::<Vec<_>>())
        }),
    ];
    let path = scratch("trace.txt");
    for (name, header, row) in traces {
        let mut rng = rng(1);
        let rows: String = (0..1 << 20).map(|number| row(&mut rng, number)).collect();
        let copies = BYTES.div_ceil(rows.len());
        let mut file = std::fs::File::create(&path).unwrap();
        file.write_all(header.as_bytes()).unwrap();
        (0..copies).for_each(|_| file.write_all(rows.as_bytes()).unwrap());

        let formula = "G(req -> F[0:5] acknowledge)";
        let ours = process_seconds(2, lariat().args(["monitor", "--ltl", formula]).arg(&path), 0);
        let limit = process_seconds(2, Command::new("wc").arg("-l").arg(&path), 0);
        compare(&format!("`monitor`, 1 GiB of {name}"), "s", ours, "`wc -l`", limit);
        report("… as a rate", "MB/s", (copies * rows.len()) as f64 / ours / 1e6);
    }
    std::fs::remove_file(path).unwrap();
    drive();
    keys();
}

/// The drive's 32 requirements on the same stamped steps in each format. Every line differs.
fn drive() {
    let table = std::fs::read_to_string(corpus("requirements/drive.csv")).unwrap();
    let mut rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let (names, rows) = (rows.next().unwrap(), rows.collect::<Vec<_>>());
    let each = |show: &dyn Fn(usize) -> String| (0..names.len()).map(show).collect::<String>();
    let variables = each(&|at| format!("$var wire 16 v{at} {} $end\n", names[at]));
    let groups = each(&|at| format!(r" (?<{}>\S+)", names[at]));
    let pattern = format!(r"^(?<time_ms>\d+){groups}$");
    let headers = [
        ("CSV", format!("time_ms,{}\n", names.join(","))),
        ("JSON Lines", String::new()),
        ("VCD", format!("$timescale 1ms $end\n{variables}$enddefinitions $end\n")),
        ("free text", String::new()),
    ];
    let (path, steps) = (scratch("drive.log"), BYTES / table.len() * rows.len());
    for (format, header) in headers {
        let mut file = std::io::BufWriter::new(std::fs::File::create(&path).unwrap());
        file.write_all(header.as_bytes()).unwrap();
        for step in 0..steps {
            let (time, row) = (10 * step, &rows[step % rows.len()]);
            let change = |at: usize| match row[at].parse::<i16>().unwrap() {
                _ if step > 0 && row[at] == rows[(step - 1) % rows.len()][at] => String::new(),
                value => format!("\nb{value:b} v{at}"),
            };
            let member = |at: usize| format!(",\"{}\":{}", names[at], row[at]);
            let line = match format {
                "CSV" => format!("{time},{}", row.join(",")),
                "JSON Lines" => format!("{{\"time_ms\":{time}{}}}", each(&member)),
                "VCD" => format!("#{time}{}", each(&change)),
                _ => format!("{time} {}", row.join(" ")),
            };
            writeln!(file, "{line}").unwrap();
        }
        let bytes = file.into_inner().unwrap().metadata().unwrap().len() as f64;
        let mut command = lariat();
        // The last requirement fails, whatever the seams between copies do to the others.
        let rules = std::fs::read_to_string(corpus("requirements/drive.ltl")).unwrap() + "\nG key";
        command.args(["monitor", "--all", "--json", "--ltl", &rules]).arg(&path);
        command.args((format == "free text").then_some(["--match", &pattern]).iter().flatten());
        let (seconds, megabytes) = process_cost(&command, 1);
        report(&format!("`monitor --all`, the drive as {format}"), "s", seconds);
        report("… as a rate", "MB/s", bytes / seconds / 1e6);
        report("… its memory", "MB", megabytes);
    }
    std::fs::remove_file(path).unwrap();
}

/// A million tasks, each of which asks and is answered, with all of them waiting at once.
fn keys() {
    const KEYS: usize = 1_000_000;
    let path = scratch("keys.csv");
    let row = |step: usize| {
        let event = if step < KEYS { "req" } else { "ack" };
        format!("{step},task{},{event}\n", step * 7919 % KEYS)
    };
    let rows: String = (0..2 * KEYS).map(row).collect();
    std::fs::write(&path, format!("time_us,task,event\n{rows}")).unwrap();
    for (kind, rule) in [("table", "G(req -> X ack)"), ("set", "tick 1us\nG(req -> F[0:2s] ack)")] {
        let mut command = lariat();
        command.args(["monitor", "--per", "task", "--ltl", rule]).arg(&path);
        let (seconds, megabytes) = process_cost(&command, 0);
        report(&format!("`monitor --per`, a million keys in a {kind}"), "s", seconds);
        report("… its memory", "MB", megabytes);
    }
    std::fs::remove_file(path).unwrap();
}
