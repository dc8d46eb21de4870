//! The meaning of time, case by case, and the calls around a step.

use lariat::monitor::{ANY_ALPHABET, Fault, LoadError, SetModel, SetMonitor, Verdict};

use super::harness::Set;

const P: u32 = 1;
const Q: u32 = 2;
const A: u32 = 4;
const B: u32 = 8;

fn set(rules: &str) -> Set {
    Set::over_names(rules).unwrap()
}

#[test]
fn violations_come_on_the_ticks_that_the_manual_gives() {
    for (rule, trace, expected) in [
        ("G(a -> F[0:5ms] b)", &[(0, A), (5, B), (89, 0)][..], None),
        ("G(a -> F[0:5ms] b)", &[(0, A), (6, B)], Some(5)),
        ("G(a -> F[0:5ms] b)", &[(0, A), (4, 0)], None),
        ("G(a -> F[0:1ms] b)", &[(0, A), (0, 0), (0, 0), (1, 0), (1, 0), (1, B), (89, 0)], None),
        ("G(a -> F[2ms:5ms] b)", &[(0, A), (1, B), (89, 0)], Some(5)),
        ("G(b -> Y O a)", &[(0, A), (0, B)], None),
        ("G(b -> Y O a)", &[(0, B), (0, A)], Some(0)),
        ("G(held(p, 3ms) -> q)", &[(0, 0), (10, P), (50, P | Q)], Some(13)),
        ("G(held(p, 3ms) -> q)", &[(0, P), (9, P)], Some(3)),
        ("G(H[0:3ms] p -> q)", &[(0, P)], Some(0)),
        ("G(rise(p) -> G[0:4ms] p)", &[(0, 0), (10, P), (12, 0), (50, 0)], Some(12)),
        ("G !O[2ms:3ms] a", &[(0, 0), (5, A), (20, 0)], Some(7)),
        ("G(a -> F[0:30min] b)", &[(0, A), (2_000_000_000, 0)], Some(1_800_000)),
        ("G(b -> O[1s:30min] a)", &[(0, A), (1_800_000, B), (1_800_001, B)], Some(1_800_001)),
        ("G(a -> X[300] p)", &[(0, A), (1, A), (300, P), (301, 0)], Some(301)),
    ] {
        let set = set(rule);
        for start in [0, u32::MAX - 1] {
            let first = set.failures_asleep(trace, start).first().map(|&(tick, _)| tick);
            assert_eq!(first, expected, "{rule}");
        }
    }
}

#[test]
fn a_missed_deadline_fails_until_its_answer_and_the_monitor_goes_on() {
    let set = set("G(a -> F[0:2] b)\nG !p");
    let trace = [(0, A), (2, 0), (3, 0), (9, P), (10, B), (11, A), (13, B), (20, 0)];
    assert_eq!(set.failed_by_call(&trace, Some(7)), [0, 0, 1, 3, 0, 0, 0, 0]);
}

#[test]
fn a_sleeping_device_learns_its_next_deadline() {
    set("G(a -> F[0:50] b)\nG(p -> F q)").run(|monitor| {
        assert_eq!(monitor.next(), None);
        monitor.step(&[A | P], 100).unwrap();
        assert_eq!(
            (monitor.next(), monitor.is_open(0), monitor.is_open(1)),
            (Some(150), true, false)
        );
        assert_eq!((monitor.is_pending(0), monitor.is_pending(1)), (false, true));
        assert_eq!(monitor.advance(150), Ok(Verdict::Holding));
        assert_eq!(monitor.step(&[B | Q], 150), Ok(Verdict::Holding));
        assert_eq!(monitor.advance(151), Ok(Verdict::Holding));
        assert_eq!(
            (monitor.next(), monitor.is_open(0), monitor.is_pending(1)),
            (None, false, false)
        );
    });
}

#[test]
fn a_deadline_is_open_before_its_window_is() {
    for rule in ["G(a -> F[1:5] b)", "G(a -> F[3:5] b)", "G(a -> F[0:2] G[0:3] p)"] {
        set(rule).run(|monitor| {
            monitor.step(&[0], 0).unwrap();
            assert!(!monitor.is_open(0), "{rule}");
            monitor.step(&[A | P], 10).unwrap();
            monitor.advance(11).unwrap();
            assert!(monitor.is_open(0), "{rule}");
            assert_eq!(monitor.step(&[B | P], 13), Ok(Verdict::Holding));
            assert_eq!((monitor.advance(30), monitor.is_open(0)), (Ok(Verdict::Holding), false));
        });
    }
}

#[test]
fn a_fault_is_never_a_verdict_and_stays_until_a_reset() {
    type Misuse = fn(&mut SetMonitor<'_>) -> Result<Verdict, Fault>;
    let pulses: Misuse = |it| (0..9).try_fold(Verdict::Holding, |_, n| it.step(&[A], 12 + 2 * n));
    let cases: [(Misuse, _); 8] = [
        (|it| it.step(&[0], 9), Fault::ClockWentBack),
        (|it| it.advance(9), Fault::ClockWentBack),
        (|it| it.step(&[0], 10 + (1 << 31)), Fault::ClockWentBack),
        (|it| it.step(&[16], 11), Fault::BadInput),
        (|it| it.step(&[0, 0], 11), Fault::BadInput),
        (|it| it.set(4, 1).and_then(|()| it.commit(11)), Fault::BadInput),
        (|it| it.tick(&[0]), Fault::BadInput),
        (pulses, Fault::QueueFull),
    ];
    for rules in ["queue 8\nG(a -> F[100:200] b)", "queue 8\nG(a -> F[100:200] b)\nG(Y[9] p -> q)"]
    {
        for (misuse, fault) in cases {
            set(rules).run(|monitor| {
                assert_eq!(monitor.step(&[0], 10), Ok(Verdict::Holding));
                assert_eq!(misuse(monitor), Err(fault));
                assert_eq!((monitor.step(&[0], 99), monitor.advance(99)), (Err(fault), Err(fault)));
                monitor.reset();
                assert_eq!(monitor.step(&[0], 5), Ok(Verdict::Holding));
            });
        }
    }
}

#[test]
fn a_ticked_monitor_refuses_a_stamp_and_a_stray_bit_on_its_short_cut() {
    for stamped in [false, true] {
        set("G(a -> F[0:50] b)").run(|monitor| {
            (0..3).for_each(|_| assert_eq!(monitor.tick(&[0]), Ok(Verdict::Holding)));
            let outcome = if stamped { monitor.step(&[0], 4) } else { monitor.tick(&[16]) };
            assert_eq!((outcome, monitor.tick(&[0])), (Err(Fault::BadInput), Err(Fault::BadInput)));
        });
    }
}

#[test]
fn a_damaged_image_another_set_and_too_little_memory_are_refused() {
    let Set { image, facts } = set("answer: G(a -> F[2:5] b)");
    let fingerprint = facts["fingerprint"].as_u64().unwrap() as u32;
    for at in 0..image.len() {
        let mut damaged = image.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(
            SetModel::load(&damaged, ANY_ALPHABET).is_err()
                && SetModel::load(&image[..at], ANY_ALPHABET).is_err()
        );
    }
    let renamed = set("reply: G(a -> F[2:5] b)").image;
    assert!(matches!(SetModel::load(&renamed, fingerprint), Err(LoadError::Alphabet { .. })));
    let model = SetModel::load(&image, fingerprint).unwrap();
    let mut memory = vec![0; model.memory_words() - 1];
    assert_eq!(SetMonitor::new(&model, &mut memory).err(), Some(Fault::MemoryTooSmall));
}
