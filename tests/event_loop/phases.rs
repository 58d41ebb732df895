//! The order of the phases, and what keeps the loop alive.

use std::io::Write;

use tinynode::event_loop::Phase::{Check, Close, Pending, Poll, Timers};
use tinynode::event_loop::ScriptWork;

use crate::harness::{NO_ID, Rig, Seen, events, phases};

#[test]
fn a_turn_visits_every_phase_in_order() {
    let rig = Rig::new();
    let (stream, mut peer) = rig.socket_pair();
    peer.write_all(b"x").unwrap();
    rig.read(stream);
    rig.queue_immediate();
    rig.event_loop.complete_later("Request", Ok(()));
    let timer = rig.timer_at(0);

    let steps = rig.run_with(|step| {
        if step.phase == Poll {
            rig.event_loop.set_timer(timer, Some(0));
            rig.event_loop.close(stream);
            rig.event_loop.complete_later("Request", Ok(()));
        }
    });
    assert_eq!(
        phases(&steps),
        [(0, Timers), (1, Pending), (1, Poll), (1, Pending), (1, Check), (1, Close), (1, Timers)]
    );
}

#[test]
fn a_dead_loop_runs_nothing_even_if_it_is_due() {
    let rig = Rig::new();
    rig.event_loop.set_referenced(rig.timer_at(0), false);
    rig.work.set(ScriptWork { any_immediate: true, ..ScriptWork::default() });
    assert_eq!(rig.run(), []);
}

#[test]
fn a_finished_loop_can_be_revived() {
    let rig = Rig::new();
    for _ in 0..2 {
        rig.queue_immediate();
        assert_eq!(events(&rig.run()), [(NO_ID, Seen::Immediates)]);
    }
}

#[test]
fn a_referenced_immediate_keeps_poll_from_waiting() {
    let rig = Rig::new();
    let timer = rig.timer_at(100);
    rig.queue_immediate();
    rig.run_with(|step| assert_eq!(rig.event_loop.now(), if step.id == timer { 100 } else { 0 }));
    assert_eq!(rig.event_loop.turn(), 2);
}

#[test]
fn an_unreferenced_immediate_lets_poll_wait() {
    let rig = Rig::new();
    rig.timer_at(100);
    rig.work.set(ScriptWork { any_immediate: true, ..ScriptWork::default() });
    let steps = rig.run_with(|_| assert_eq!(rig.event_loop.now(), 100));
    assert_eq!(phases(&steps), [(1, Check), (1, Timers)]);
}

#[test]
fn a_completion_queued_in_check_waits_for_the_next_turn() {
    let rig = Rig::new();
    let timer = rig.event_loop.open_timer();
    rig.queue_immediate();
    let steps = rig.run_with(|step| {
        if step.phase == Check {
            rig.event_loop.complete_later("Request", Ok(()));
            rig.event_loop.set_timer(timer, Some(0));
        }
    });
    assert_eq!(phases(&steps), [(1, Check), (1, Timers), (2, Pending)]);
}

#[test]
fn completions_that_queue_more_do_not_starve_check() {
    let rig = Rig::new();
    rig.queue_immediate();
    rig.event_loop.complete_later("Request", Ok(()));
    let steps = rig.run_with(|_| {
        if rig.work.get().any_immediate {
            rig.event_loop.complete_later("Request", Ok(()));
        }
    });
    // One pass before poll, and eight after it.
    assert_eq!(steps.iter().position(|step| step.phase == Check), Some(9));
}

#[test]
fn handles_close_in_reverse_and_only_once() {
    let rig = Rig::new();
    let [first, second, late] = [(); 3].map(|()| rig.event_loop.open_timer());
    for handle in [first, second, first] {
        rig.event_loop.close(handle);
    }
    let steps = rig.run_with(|_| rig.event_loop.close(late));
    assert_eq!(events(&steps), [second, first, late].map(|id| (id, Seen::Closed)));
    assert_eq!(phases(&steps), [(1, Close), (1, Close), (2, Close)]);
}

#[test]
fn a_stale_id_does_not_reach_the_handle_that_took_its_slot() {
    let rig = Rig::new();
    let stale = rig.event_loop.open_timer();
    rig.event_loop.close(stale);
    rig.run();

    let fresh = rig.timer_at(5);
    rig.event_loop.set_referenced(stale, false);
    rig.event_loop.close(stale);
    assert_eq!(events(&rig.run()), [(fresh, Seen::Timer(5))]);
}

#[test]
fn only_a_referenced_stream_that_reads_holds_the_loop() {
    let rig = Rig::new();
    let [(idle, _idle_peer), (reading, mut peer)] = [(); 2].map(|()| rig.socket_pair());
    rig.read(reading);
    assert_eq!(rig.event_loop.referenced(), [(idle, "PipeWrap", false), (reading, "PipeWrap", true)]);

    peer.write_all(b"x").unwrap();
    rig.event_loop.set_referenced(reading, false);
    assert_eq!(rig.run(), []);

    rig.queue_immediate();
    assert_eq!(events(&rig.run()), [(reading, Seen::Data(b"x".to_vec())), (NO_ID, Seen::Immediates)]);
}

#[test]
fn a_stopped_loop_leaves_its_work() {
    let rig = Rig::new();
    rig.timer_at(10);
    rig.queue_immediate();
    assert_eq!(phases(&rig.run_with(|_| rig.event_loop.remote().stop())), [(1, Check)]);
    assert_eq!(rig.run(), []);
}
