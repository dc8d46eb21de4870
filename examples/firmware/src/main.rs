//! Watches a lift from Rust firmware, and checks its controller. `cargo run --release` in this
//! folder starts it under QEMU.
//!
//! `door.rs` is what `lariat compile` makes of `c-examples/models/door.ltl`.

#![no_std]
#![no_main]

mod controller;
#[rustfmt::skip]
mod door;

use cortex_m_semihosting::{debug, hprintln};
use door::{DOOR_ALPHABET, DOOR_CALIBRATE, DOOR_CLOSE, DOOR_IMAGE, DOOR_MOVE, DOOR_OPEN};
use lariat::model::Letter;
use lariat::monitor::{Model, Monitor, Verdict};
use panic_semihosting as _;

const _: () = assert!(size_of::<Monitor>() == 16);

#[cortex_m_rt::entry]
fn main() -> ! {
    watch_events();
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
