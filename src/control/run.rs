//! Runs the script under one schedule, in a fresh process.

use std::fs::File;
use std::io::{Read, Seek};
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Pid, PidfdFlags, Signal, pidfd_open};

use super::Token;
use super::log::Log;
use crate::engine::Launch;

/// A run is a hang after this much real time, not counting its waits for a processor.
pub const MAX_TIME: Duration = Duration::from_secs(5);
/// Output beyond this is not compared.
const MAX_OUTPUT: u64 = 16 << 20;

/// What runs are grouped by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub output: String,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    Hang,
}

pub struct Run {
    pub outcome: Outcome,
    pub log: Log,
    pub timed_out: bool,
}

pub fn run(launch: &Launch, token: &Token) -> Result<Run> {
    let (mut stdout, mut log) = (scratch_file()?, scratch_file()?);
    let mut command = Command::new(std::env::current_exe()?);
    // A test file runs by itself, so that its own loop is the one under control.
    command.args(super::without_own_flags(&launch.exec_args).iter().filter(|flag| *flag != "--test" && *flag != "--"));
    command.arg(format!("--replay={token}"));
    command.arg(format!("--replay-log=/proc/{}/fd/{}", std::process::id(), log.as_raw_fd()));
    command.arg("--").args(&launch.script_args);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(Stdio::null());
    // SAFETY: `prctl` is async-signal-safe. With it, no run outlives an explorer that was killed.
    unsafe { command.pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)) };

    let mut child = command.spawn().context("cannot start a run")?;
    let timed_out = !ends_in_time(Pid::from_child(&child))?;
    if timed_out {
        child.kill()?;
    }
    let status = child.wait()?;

    let mut log = Log::parse(&read_back(&mut log)?);
    // How far a hang has got says nothing about the program.
    let outcome = if timed_out || log.ran_out_of_turns {
        Outcome { output: String::new(), ending: Ending::Hang }
    } else {
        log.test_results.sort();
        let output = if log.test_results.is_empty() { read_back(&mut stdout)? } else { log.test_results.join("\n") };
        let ending = status.code().map_or_else(|| Ending::Signal(status.signal().unwrap_or(0)), Ending::Exit);
        Outcome { output, ending }
    };
    Ok(Run { outcome, log, timed_out })
}

/// A file rather than a pipe: writes to it never wait, so they add no race of their own.
fn scratch_file() -> Result<File> {
    Ok(memfd_create("tinynode-explore", MemfdFlags::CLOEXEC)?.into())
}

fn read_back(file: &mut File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn ends_in_time(pid: Pid) -> Result<bool> {
    let (pidfd, started) = (pidfd_open(pid, PidfdFlags::empty())?, Instant::now());
    while let Some(left) = (MAX_TIME + time_denied(pid).unwrap_or_default()).checked_sub(started.elapsed()) {
        let timeout = left.try_into()?;
        if rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&pidfd, PollFlags::IN)], Some(&timeout)))? > 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// How long the main thread has been ready to run while the machine ran something else.
fn time_denied(pid: Pid) -> Option<Duration> {
    let figures = std::fs::read_to_string(format!("/proc/{}/schedstat", pid.as_raw_pid())).ok()?;
    figures.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}
