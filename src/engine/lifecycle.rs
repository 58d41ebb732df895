//! A program's life: load the snapshot, run the main script, run the loop, and exit.

use std::rc::Rc;

use anyhow::{Result, anyhow};

use super::door::Door;
use super::platform::TaskQueue;
use super::{Runtime, embedded, uncaught};

/// Runs a program on this thread. It leaves through [`Runtime::exit`], unless its loop is stopped.
pub fn run(runtime: Runtime) -> Result<()> {
    let runtime = Rc::new(runtime);
    let mut isolate = v8::Isolate::new(embedded::isolate_params());
    isolate.set_slot(runtime.clone());
    isolate.set_microtasks_policy(v8::MicrotasksPolicy::Explicit);
    let tasks = TaskQueue::open(&isolate, &runtime.event_loop);

    v8::scope!(scope, &mut isolate);
    let context = embedded::main_context(scope)?;
    let scope = &mut v8::ContextScope::new(scope, context);
    let entries = embedded::entries(scope)?;
    runtime.entries.get_or_init(|| v8::Global::new(scope, entries));
    uncaught::listen(scope);

    let door = Door::open(scope, &runtime, tasks);
    run_program(&mut door.map_err(|failure| anyhow!("the bootstrap is incomplete: {failure:?}"))?, &runtime);
    Ok(())
}

fn run_program(door: &mut Door, runtime: &Runtime) {
    let event_loop = &runtime.event_loop;
    door.run_main();
    loop {
        event_loop.run(door);
        door.finish_platform_tasks();
        if event_loop.is_alive(door) {
            continue;
        }
        door.emit_before_exit();
        if !event_loop.is_alive(door) {
            break;
        }
    }
    door.emit_exit();
}
