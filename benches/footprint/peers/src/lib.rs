//! G(req -> F[0,5] ack) in regex-automata and in r2u2_core. A step gives 3 on a violation.

#![no_std]

use core::mem::MaybeUninit;

use regex_automata::Anchored;
use regex_automata::dfa::{Automaton, dense::DFA};
use regex_automata::util::{primitives::StateID, start, wire::AlignAs};

const VIOLATED: u32 = 3;

pub struct Regex {
    dfa: DFA<&'static [u32]>,
    state: StateID,
}

/// Loads and validates the automaton. Call it once.
#[unsafe(no_mangle)]
pub extern "C" fn regex_start() -> Option<&'static mut Regex> {
    static IMAGE: &AlignAs<[u8], u32> =
        &AlignAs { _align: [], bytes: *include_bytes!(concat!(env!("OUT_DIR"), "/deadline.dfa")) };
    static mut MONITOR: MaybeUninit<Regex> = MaybeUninit::uninit();
    let (dfa, _) = DFA::from_bytes(&IMAGE.bytes).ok()?;
    let state = dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).ok()?;
    // SAFETY: called once, so this is the only reference.
    Some(unsafe { (&raw mut MONITOR).as_mut()? }.write(Regex { dfa, state }))
}

#[unsafe(no_mangle)]
pub extern "C" fn regex_step(monitor: &mut Regex, letter: u32) -> u32 {
    monitor.state = monitor.dfa.next_state(monitor.state, letter as u8);
    if monitor.dfa.is_dead_state(monitor.state) { VIOLATED } else { 0 }
}

/// Loads the specification. Call it once.
#[unsafe(no_mangle)]
pub extern "C" fn r2u2_start() -> Option<&'static mut r2u2_core::Monitor> {
    static mut MONITOR: MaybeUninit<r2u2_core::Monitor> = MaybeUninit::uninit();
    let monitor = r2u2_core::get_monitor(include_bytes!("../deadline.bin"));
    // SAFETY: called once, so this is the only reference.
    Some(unsafe { (&raw mut MONITOR).as_mut()? }.write(monitor))
}

#[unsafe(no_mangle)]
pub extern "C" fn r2u2_step(monitor: &mut r2u2_core::Monitor, letter: u32) -> u32 {
    r2u2_core::load_bool_signal(monitor, 0, letter & 1 != 0);
    r2u2_core::load_bool_signal(monitor, 1, letter & 2 != 0);
    r2u2_core::monitor_step(monitor);
    let holds = r2u2_core::get_output_buffer(monitor).iter().all(|output| output.verdict.truth);
    if holds { 0 } else { VIOLATED }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
