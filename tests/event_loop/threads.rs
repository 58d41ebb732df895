//! What reaches the poll phase from outside the loop's thread: pool jobs, wakeups and signals.

use std::io::Write;
use std::sync::{Arc, Barrier, mpsc};
use std::thread;

use tinynode::event_loop::Phase::Poll;

use crate::harness::{Rig, Seen, events};

#[test]
fn every_pool_job_reports_once_in_poll() {
    let rig = Rig::new();
    let start = |number: usize| rig.event_loop.run_on_pool("Job", move || Box::new(number)).unwrap();
    let expected: Vec<_> = (0..2000).map(|number| (start(number), Seen::Finished(number))).collect();
    let mut steps = rig.run_with(|step| assert_eq!(step.phase, Poll));
    steps.sort_by_key(|step| step.id);
    assert_eq!(events(&steps), expected);
}

#[test]
fn a_chain_of_jobs_loses_no_wake() {
    let rig = Rig::new();
    let start = |number: usize| rig.event_loop.run_on_pool("Job", move || Box::new(number)).unwrap();
    start(1);
    let steps = rig.run_with(|step| {
        if let Seen::Finished(number @ ..500) = step.seen {
            start(number + 1);
        }
    });
    assert_eq!(steps.len(), 500);
}

#[test]
fn four_jobs_run_at_once() {
    let rig = Rig::new();
    let all_running = Arc::new(Barrier::new(4));
    for barrier in std::iter::repeat_n(all_running, 4) {
        rig.event_loop.run_on_pool("Job", move || Box::new(usize::from(barrier.wait().is_leader()))).unwrap();
    }
    assert_eq!(rig.run().iter().filter(|step| step.seen == Seen::Finished(1)).count(), 1);
}

#[test]
fn jobs_report_in_the_order_in_which_they_finish() {
    let rig = Rig::new();
    let (release, released) = mpsc::channel::<usize>();
    let slow = rig.event_loop.run_on_pool("Job", move || Box::new(released.recv().unwrap())).unwrap();
    let quick = rig.event_loop.run_on_pool("Job", || Box::new(1_usize)).unwrap();
    let steps = rig.run_with(|_| _ = release.send(2));
    assert_eq!(events(&steps), [(quick, Seen::Finished(1)), (slow, Seen::Finished(2))]);
}

#[test]
fn wakes_merge_and_are_served_in_the_order_of_opening() {
    let rig = Rig::new();
    let [first, second, closed] = [(); 3].map(|()| rig.event_loop.open_wakeup("MessagePort"));
    for wakeup in [&closed, &second, &first, &second] {
        wakeup.wake();
    }
    let steps = rig.run_with(|step| {
        rig.event_loop.set_referenced(step.id, false);
        rig.event_loop.close(closed.id());
    });
    assert_eq!(events(&steps), [(first.id(), Seen::Woken), (second.id(), Seen::Woken), (closed.id(), Seen::Closed)]);
}

#[test]
fn another_thread_wakes_the_loop_every_time() {
    let rig = Rig::new();
    let wakeup = rig.event_loop.open_wakeup("MessagePort");
    let (answer, answers) = mpsc::channel();
    let waker = thread::spawn(move || (0..500).for_each(|_| (wakeup.wake(), answers.recv().unwrap()).1));
    let mut count = 0;
    rig.run_with(|step| {
        count += 1;
        rig.event_loop.set_referenced(step.id, count < 500);
        answer.send(()).unwrap();
    });
    waker.join().unwrap();
    assert_eq!(count, 500);
}

/// Handlers belong to the process, so this is the only test that may catch signals.
#[test]
fn each_signal_is_delivered_after_the_other_events_of_its_poll() {
    let rig = Rig::new();
    let signal = rig.event_loop.open_signal(libc::SIGUSR2).unwrap();
    for _ in 0..2 {
        // SAFETY: the loop has a handler for this signal, which has run when `raise` returns.
        unsafe { libc::raise(libc::SIGUSR2) };
    }
    let (stream, mut peer) = rig.socket_pair();
    peer.write_all(b"x").unwrap();
    rig.read(stream);

    let steps = rig.run_with(|step| rig.event_loop.set_referenced(step.id, false));
    assert_eq!(events(&steps), [(stream, Seen::Data(b"x".to_vec())), (signal, Seen::Signal), (signal, Seen::Signal)]);
}
