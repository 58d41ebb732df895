//! Ctrl-C and SIGTERM: a thread writes the reports, whatever the main thread is stuck in, and then
//! lets the signal end the process as it would have. A script's own listener takes their place.

use std::io::{PipeReader, Read};
use std::os::fd::IntoRawFd;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::watchdog::MainThread;
use super::{finish, print};
use crate::event_loop::Wakeup;
use crate::sys::write_from_handler;

const SIGNALS: [i32; 2] = [libc::SIGINT, libc::SIGTERM];
/// A loop that does not answer in this time is examined as a stall.
const PATIENCE: Duration = Duration::from_millis(150);
/// `timeout` and npm pass on a signal that the process got anyway. Only a later one cuts the reports short.
const ECHO_TIME: Duration = Duration::from_secs(1);

static PIPE_WRITER: AtomicI32 = AtomicI32::new(-1);
static DYING: AtomicBool = AtomicBool::new(false);
static EXITING: AtomicBool = AtomicBool::new(false);
/// The main thread is writing its answer, and so is not stuck, however long that takes.
static ANSWERING: AtomicBool = AtomicBool::new(false);
static ANSWERS: AtomicUsize = AtomicUsize::new(0);

/// Asks the main thread for the report of `--why-alive`.
#[derive(Clone)]
pub struct WhyAlive {
    pub question: Wakeup,
    pub main_thread: MainThread,
}

impl WhyAlive {
    fn ask(&self) {
        let (answers, asked_at) = (ANSWERS.load(SeqCst), Instant::now());
        self.question.wake();
        let is_unheard = || !ANSWERING.load(SeqCst) && ANSWERS.load(SeqCst) == answers;
        while ANSWERS.load(SeqCst) == answers && !EXITING.load(SeqCst) {
            thread::sleep(Duration::from_millis(2));
            if asked_at.elapsed() > PATIENCE
                && is_unheard()
                && let Some((cause, stack)) = self.main_thread.diagnose(PATIENCE)
                && is_unheard()
            {
                return print(&format!("tinynode: the loop is stuck: {cause}\n{stack}"));
            }
        }
    }
}

pub fn note_question() {
    ANSWERING.store(true, SeqCst);
}

pub fn note_answer() {
    ANSWERS.fetch_add(1, SeqCst);
    ANSWERING.store(false, SeqCst);
}

/// A signal that came first decides how the process ends.
pub fn note_exit() {
    EXITING.store(true, SeqCst);
    wait_if_dying();
}

/// A script must not run on, from a call that the signal has ended, while the reports are written.
pub fn wait_if_dying() {
    while DYING.load(SeqCst) {
        thread::park();
    }
}

pub fn start(why_alive: Option<WhyAlive>, ask_after: Option<Duration>) -> Result<()> {
    if let Some((why_alive, delay)) = why_alive.clone().zip(ask_after) {
        thread::Builder::new().name("why-alive".into()).spawn(move || {
            thread::sleep(delay);
            why_alive.ask();
        })?;
    }
    let (reader, writer) = std::io::pipe()?;
    PIPE_WRITER.store(writer.into_raw_fd(), SeqCst);
    thread::Builder::new().name("endings".into()).spawn(move || await_signal(reader, why_alive))?;
    for signal in SIGNALS {
        // SAFETY: the handler is async-signal-safe.
        unsafe { libc::signal(signal, on_signal as extern "C" fn(i32) as libc::sighandler_t) };
    }
    Ok(())
}

extern "C" fn on_signal(number: i32) {
    if !DYING.swap(true, SeqCst) {
        write_from_handler(PIPE_WRITER.load(SeqCst), &[number as u8]);
    }
}

fn stop_catching(signal: i32) {
    // SAFETY: the default action needs no handler.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
}

fn await_signal(mut pipe: PipeReader, why_alive: Option<WhyAlive>) {
    let mut number = [0];
    if pipe.read_exact(&mut number).is_err() {
        return;
    }
    let signal = i32::from(number[0]);
    // Without this thread, the reports only cannot be cut short.
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(ECHO_TIME);
        SIGNALS.into_iter().for_each(stop_catching);
    });
    why_alive.inspect(WhyAlive::ask);
    finish(if signal == libc::SIGINT { "Ctrl-C ended the process" } else { "SIGTERM ended the process" });
    stop_catching(signal);
    // SAFETY: `raise` takes no pointer.
    unsafe { libc::raise(signal) };
}
