//! The `tinynode` command.

use anyhow::{Context, Result};
use tinynode::engine::{self, Runtime};
use tinynode::event_loop::{EventLoop, SystemSchedule};
use tinynode::{bindings, cli};

fn main() -> Result<()> {
    let launch = cli::parse();
    let event_loop = EventLoop::new(Box::new(SystemSchedule)).context("cannot start the event loop")?;
    engine::start_v8(&[]);
    engine::run(Runtime::new(launch, event_loop, bindings::ALL))
}
