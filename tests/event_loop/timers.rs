//! The timers phase, on a fake clock except where the real one is the point.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use tinynode::event_loop::Phase::{Check, Timers};
use tinynode::event_loop::{EventLoop, SystemSchedule, Time};

use crate::harness::{Rig, Seen, events, phases};

const TIMERS: usize = 8;

#[test]
fn a_timer_set_in_the_timers_phase_waits_for_the_next_one() {
    let rig = Rig::new();
    let timer = rig.timer_at(0);
    let steps = rig.run_with(|step| {
        if step.turn == 0 {
            rig.event_loop.set_timer(timer, Some(0));
            rig.queue_immediate();
        }
    });
    assert_eq!(phases(&steps), [(0, Timers), (1, Check), (1, Timers)]);
}

#[test]
fn a_phase_reads_the_clock_once() {
    let rig = Rig::new();
    let timers = [0, 0, 5].map(|deadline| rig.timer_at(deadline));
    let steps = rig.run_with(|_| rig.clock.0.set(50));
    assert_eq!(
        events(&steps),
        [(timers[0], Seen::Timer(0)), (timers[1], Seen::Timer(0)), (timers[2], Seen::Timer(50))]
    );
}

#[test]
fn an_unreferenced_timer_fires_only_while_another_holds_the_loop() {
    let rig = Rig::new();
    let [early, holder, late] = [10, 20, 30].map(|deadline| rig.timer_at(deadline));
    rig.event_loop.set_referenced(early, false);
    rig.event_loop.set_referenced(late, false);
    assert_eq!(events(&rig.run()), [(early, Seen::Timer(10)), (holder, Seen::Timer(20))]);
}

#[test]
fn real_waits_are_never_short_and_never_spin() {
    let rig = Rig { event_loop: EventLoop::new(Box::new(SystemSchedule)).unwrap(), ..Rig::new() };
    for wait in [1_000, 300_000, 1_500_000, 20_000_000] {
        let (deadline, turns_before) = (rig.event_loop.now() + wait, rig.event_loop.turn());
        rig.timer_at(deadline);
        assert_eq!(rig.run_with(|_| assert!(rig.event_loop.now() >= deadline)).len(), 1);
        assert_eq!(rig.event_loop.turn() - turns_before, 1);
    }
}

/// Which timer to change, and its new delay, if it is not to be stopped.
fn change() -> impl Strategy<Value = (usize, Option<Time>)> {
    (0..TIMERS, proptest::option::weighted(0.8, 1..20 as Time))
}

proptest! {
    #[test]
    fn timers_fire_at_their_deadlines_and_ties_in_order_of_creation(deadlines in vec(0..30 as Time, 0..50)) {
        let rig = Rig::new();
        let mut timers: Vec<_> = deadlines.into_iter().map(|deadline| (rig.timer_at(deadline), deadline)).collect();
        timers.sort_by_key(|&(_, deadline)| deadline);
        let expected: Vec<_> = timers.into_iter().map(|(id, deadline)| (id, Seen::Timer(deadline))).collect();
        prop_assert_eq!(events(&rig.run()), expected);
    }

    /// Each callback takes some time, and sets or stops timers. A map of deadlines is the model.
    #[test]
    fn the_earliest_timer_fires_next_whatever_callbacks_do(callbacks in vec((0..8 as Time, vec(change(), 0..6)), 1..40)) {
        let rig = Rig::new();
        let timers = [(); TIMERS].map(|()| rig.timer_at(1));
        let mut model: BTreeMap<_, Time> = timers.iter().map(|&id| (id, 1)).collect();
        let mut callbacks = callbacks.into_iter();

        rig.run_with(|step| {
            let (deadline, earliest) = model.iter().map(|(&id, &deadline)| (deadline, id)).min().unwrap();
            assert_eq!(step.id, earliest);
            assert!(rig.event_loop.now() >= deadline);
            model.remove(&earliest);

            let (duration, changes) = callbacks.next().unwrap_or_default();
            rig.clock.0.set(rig.event_loop.now() + duration);
            for (index, delay) in changes {
                let deadline = delay.map(|delay| rig.event_loop.now() + delay);
                rig.event_loop.set_timer(timers[index], deadline);
                model.remove(&timers[index]);
                model.extend(deadline.map(|deadline| (timers[index], deadline)));
            }
        });
        prop_assert!(model.is_empty(), "never fired: {model:?}");
    }
}
