//! Watches a lift and a radio from Rust firmware, and checks the lift's controller.
//! `cargo run --release` in this folder starts it under QEMU.
//!
//! `door.rs` and `radio.rs` are what `lariat compile` makes of their files in `c-examples/models`.

#![no_std]
#![no_main]

mod controller;
#[rustfmt::skip]
mod door;
#[rustfmt::skip]
mod radio;

use cortex_m_semihosting::{debug, hprintln};
use door::{DOOR_ALPHABET, DOOR_CALIBRATE, DOOR_CLOSE, DOOR_IMAGE, DOOR_MOVE, DOOR_OPEN};
use lariat::model::Letter;
use lariat::monitor::{Compact, Model, Monitor, SetModel, SetMonitor, Verdict};
use panic_semihosting as _;
use radio::{
    RADIO_FINGERPRINT, RADIO_IMAGE, RADIO_MEMORY_WORDS, RADIO_REQUIREMENT_ANSWERED, RadioInputs,
};

const _: () = assert!(size_of::<Monitor>() == 16);

#[cortex_m_rt::entry]
fn main() -> ! {
    watch_events();
    watch_requirements();
    check_controllers();
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

fn watch_events() {
    let model = Model::load(&DOOR_IMAGE, DOOR_ALPHABET).expect("the image is intact");
    let mut monitor = Monitor::new(&model);

    for event in [DOOR_OPEN, DOOR_CLOSE, DOOR_CALIBRATE, DOOR_OPEN, DOOR_MOVE] {
        let verdict = monitor.step(Letter(event)).expect("the event is in the alphabet");
        hprintln!("event {}: {}", event, verdict.name());
    }

    assert_eq!(monitor.verdict(), Ok(Verdict::Violated));
    assert_eq!(monitor.last_letter(), Some(Letter(DOOR_MOVE)));
}

fn watch_requirements() {
    let model = SetModel::load_as(Compact, &RADIO_IMAGE, RADIO_FINGERPRINT).expect("it is intact");
    let mut memory = [0; RADIO_MEMORY_WORDS];
    let mut monitor = SetMonitor::new(&model, &mut memory).expect("the memory is large enough");

    let quiet = RadioInputs { volts: 3300, ..RadioInputs::default() };
    assert_eq!(
        monitor.step(&RadioInputs { send: true, ..quiet }.words(), 1000),
        Ok(Verdict::Holding)
    );
    assert_eq!(monitor.step(&quiet.words(), 1050), Ok(Verdict::Holding));
    assert_eq!(
        monitor.step(&RadioInputs { ack: true, ..quiet }.words(), 1051),
        Ok(Verdict::Violated)
    );
    assert_eq!(monitor.failed(0), 1 << RADIO_REQUIREMENT_ANSWERED);
    hprintln!("the answer came 1 ms late");
}

fn check_controllers() {
    let careful = controller::build(true).expect("the controller fits");
    assert!(controller::flaw(&careful).is_none());
    hprintln!("the careful controller is accepted");

    let hasty = controller::build(false).expect("the controller fits");
    let flaw = controller::flaw(&hasty).expect("it moves with the door open");
    let actions = flaw.labels.view().expect("a witness has a cycle");
    let first: heapless::Vec<u32, 2> = actions.letters().take(2).map(|action| action.0).collect();
    hprintln!("the hasty controller is rejected, on actions that start {:?}", first);
    assert_eq!(first, [DOOR_OPEN, DOOR_MOVE]);
}
