//! Runs a program to its end, or to a deadline, and keeps what it printed.

use std::io::Read;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

pub const TINYNODE: &str = env!("CARGO_BIN_EXE_tinynode");

/// Only a hang should reach this, however slow the machine is.
const TIMEOUT: Duration = Duration::from_secs(120);

/// These would change what a script prints.
const UNSET: [&str; 5] = ["NODE_OPTIONS", "NODE_DEBUG", "NODE_ENV", "FORCE_COLOR", "NO_COLOR"];

pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    /// An exit code, a signal's name, or `timed out`.
    pub status: String,
}

pub fn run(command: &mut Command) -> Outcome {
    for name in UNSET {
        command.env_remove(name);
    }
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let (stdout, stderr, group) = (child.stdout.take().unwrap(), child.stderr.take().unwrap(), Pid::from_child(&child));

    let (finished, has_finished) = mpsc::channel::<()>();
    let killer = thread::spawn(move || {
        let timed_out = has_finished.recv_timeout(TIMEOUT) == Err(mpsc::RecvTimeoutError::Timeout);
        timed_out && kill_process_group(group, Signal::KILL).is_ok()
    });
    let stderr = thread::spawn(|| read_text(stderr));
    let (stdout, stderr, status) = (read_text(stdout), stderr.join().unwrap(), child.wait().unwrap());
    drop(finished);
    let status = if killer.join().unwrap() { "timed out".to_owned() } else { describe(status) };
    Outcome { stdout, stderr, status }
}

fn read_text(mut pipe: impl Read) -> String {
    let mut bytes = Vec::new();
    pipe.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn describe(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => code.to_string(),
        // The standard library knows the name, but shows it only as in "signal: 15 (SIGTERM)".
        None => status.to_string().split(['(', ')']).nth(1).unwrap_or("an unnamed signal").to_owned(),
    }
}
