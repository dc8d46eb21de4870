//! Compiles G(req -> F[0,5] ack) for regex-automata, so that a violation is its dead state.

use regex_automata::dfa::{StartKind, dense};
use regex_automata::{nfa::thompson, util::syntax};

/// Bit 0 of a byte is `req` and bit 1 is `ack`. No event is 0xFF, so the match never ends.
const TRACES: &str = r"(?:[\x00\x02\x03]|\x01[\x00\x01]{0,4}[\x02\x03])*\xFF";

fn main() {
    let dfa = dense::Builder::new()
        .configure(dense::Config::new().minimize(true).start_kind(StartKind::Anchored))
        .syntax(syntax::Config::new().unicode(false).utf8(false))
        .thompson(thompson::Config::new().utf8(false))
        .build(TRACES)
        .unwrap();
    let (bytes, padding) = dfa.to_bytes_little_endian();
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/deadline.dfa", &bytes[padding..]).unwrap();
}
