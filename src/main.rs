//! The `tinynode` command.

use anyhow::{Context, Result};
use tinynode::engine::{self, Runtime};
use tinynode::event_loop::{EventLoop, SystemSchedule};
use tinynode::{bindings, cli};

fn main() -> Result<()> {
    abort_on_panic();
    bindings::process::relax_limits();
    let launch = cli::parse();
    let event_loop = EventLoop::new(Box::new(SystemSchedule)).context("cannot start the event loop")?;
    engine::start_v8(&[]);
    engine::run(Runtime::new(launch, event_loop, bindings::ALL))
}

/// A panic on any thread must end the process, not leave the loop waiting for that thread.
fn abort_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::abort()
    }));
}
