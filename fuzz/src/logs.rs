//! Stamped logs, judged by a set to their end.

use std::sync::LazyLock;

use lariat::api::{self, Input, MonitorFormat, WatchOptions};
use lariat::trace::LogOptions;

static IMAGE: LazyLock<Input> = LazyLock::new(|| {
    let rules = "tick 1ms\nsignal temp: i16\nG(req -> F[0:5ms] ack)\nG(temp < 60)";
    let rules = api::load(&Input::from(rules), &Default::default()).expect("the rules are valid");
    let image = api::compile(&rules, MonitorFormat::Image, None, None).expect("they compile");
    Input { name: None, bytes: image.value }
});

/// CSV and JSON Lines.
pub fn stamped(data: &[u8]) -> bool {
    watch(data, LogOptions::default())
}

/// Free text, through a pattern.
pub fn text(data: &[u8]) -> bool {
    let pattern = r"\[(?<time>[^\]]*)\] (?:temp=(?<temp>\S*)|(?<event>\w+))";
    watch(data, LogOptions { pattern: Some(pattern.into()), ..LogOptions::default() })
}

/// VCD, with a clock and without.
pub fn vcd(data: &[u8]) -> bool {
    watch(data, LogOptions { clock: Some("clk".into()), ..LogOptions::default() }) | stamped(data)
}

fn watch(data: &[u8], log: LogOptions) -> bool {
    let (process, thread) = (std::process::id(), std::thread::current().id());
    let path = std::env::temp_dir().join(format!("lariat-fuzz-{process}-{thread:?}"));
    std::fs::write(&path, data).expect("the log can be saved");
    let model = api::load(&IMAGE, &Default::default()).expect("the image is valid");
    let options = WatchOptions { log, all: true, ..Default::default() };
    let outcome = api::watch(&model, &path, &options, &mut |_| {});
    std::fs::remove_file(path).expect("the log can be removed");
    outcome.map_err(|error| error.to_string()).is_ok()
}
