//! What the tracer's JavaScript asks of `crate::insight`, and tells it.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::engine::{Failure, Millis, Native, Result, Runtime, Scope, natives};
use crate::event_loop::Id;
use crate::insight::{self, Frame, Stack, Stacks, session};

pub const NATIVES: &[Native] = natives! {
    "start" => start,
    "now" => now,
    "position" => position,
    "captureStack" => capture_stack,
    "describeStack" => describe_stack,
    "source" => source,
    "locate" => locate,
    "addEvent" => add_event,
    "setUnfinished" => set_unfinished,
    "beginStat" => begin_stat,
    "endStat" => end_stat,
    "countAwait" => count_await,
    "reportAwaiting" => report_awaiting,
    "setNativeCall" => set_native_call,
    "waitIfDying" => wait_if_dying,
    "noteQuestion" => note_question,
    "noteAnswer" => note_answer,
};

fn with_stacks<T>(scope: &Scope, action: impl FnOnce(&mut Stacks) -> T) -> T {
    action(&mut Runtime::of(scope).state::<RefCell<Stacks>>().borrow_mut())
}

fn start(scope: &mut Scope) -> Result<Id> {
    insight::start(scope).map_err(|error| Failure::error("ERR_SYSTEM_ERROR", error.to_string()))
}

/// Unlike the program's own reads, this does not move a replay's clock.
fn now(scope: &mut Scope) -> Result<f64> {
    Ok(Millis::from(Runtime::of(scope).event_loop.now()).0)
}

fn position(scope: &mut Scope) -> Result<(u64, &'static str)> {
    let event_loop = &Runtime::of(scope).event_loop;
    Ok((event_loop.turn(), event_loop.phase().name()))
}

fn capture_stack(scope: &mut Scope) -> Result<usize> {
    Ok(with_stacks(scope, |stacks| stacks.capture(scope)))
}

type Place = (String, String, usize, usize);

fn describe_stack(scope: &mut Scope, id: usize) -> Result<(Vec<Place>, Option<String>, bool)> {
    let Stack { frames, called, in_drain } = with_stacks(scope, |stacks| stacks.get(id).cloned()).unwrap_or_default();
    let places = frames.into_iter().map(|Frame { function, file, line, column }| (function, file, line, column));
    Ok((places.collect(), called, in_drain))
}

fn source<'s>(scope: &mut Scope<'s, '_>, file: String) -> Result<Option<v8::Local<'s, v8::String>>> {
    Ok(with_stacks(scope, |stacks| stacks.source(&file).map(|text| v8::Local::new(scope, text))))
}

/// A function's name and where it begins. A bound or a built-in one has no file.
fn locate<'s>(scope: &mut Scope<'s, '_>, function: v8::Local<'s, v8::Function>) -> Result<Place> {
    // The crate never frees an origin, so it is asked once per script.
    let files = Runtime::of(scope).state::<RefCell<HashMap<i32, String>>>();
    let file = files
        .borrow_mut()
        .entry(function.script_id())
        .or_insert_with(|| {
            let name = function.get_script_origin().resource_name().and_then(|name| name.try_cast::<v8::String>().ok());
            name.map(|name| name.to_rust_string_lossy(scope)).unwrap_or_default()
        })
        .clone();
    let from_one = |index: Option<u32>| index.map_or(0, |index| index as usize + 1);
    Ok((
        function.get_name(scope).to_rust_string_lossy(scope),
        file,
        from_one(function.get_script_line_number()),
        from_one(function.get_script_column_number()),
    ))
}

fn add_event(_: &mut Scope, event: String, is_table: bool) -> Result<()> {
    if let Some(trace) = &mut session().trace {
        trace.add(event, is_table);
    }
    Ok(())
}

fn set_unfinished(_: &mut Scope, event: Option<String>) -> Result<()> {
    if let Some(trace) = &mut session().trace {
        trace.set_unfinished(event);
    }
    Ok(())
}

fn begin_stat(scope: &mut Scope, label: String) -> Result<()> {
    let event_loop = &Runtime::of(scope).event_loop;
    if let Some(stats) = &mut session().stats {
        stats.begin(event_loop.turn(), event_loop.phase(), label);
    }
    Ok(())
}

fn end_stat(_: &mut Scope, label: Option<String>) -> Result<()> {
    if let Some(stats) = &mut session().stats {
        stats.end(label);
    }
    Ok(())
}

fn count_await(_: &mut Scope, site: String, change: i32) -> Result<()> {
    if let Some(awaiting) = &mut session().awaiting {
        *awaiting.entry(site).or_default() += change;
    }
    Ok(())
}

fn report_awaiting(_: &mut Scope, ending: String) -> Result<()> {
    insight::report_awaiting(&ending);
    Ok(())
}

/// V8 cannot be interrupted inside a native call, so one that may block leaves its stack behind.
fn set_native_call(scope: &mut Scope, is_entering: bool) -> Result<()> {
    let stack = is_entering.then(|| Stack::capture(scope, |_, _| {}));
    session().native_call = stack;
    Ok(())
}

fn wait_if_dying(_: &mut Scope) -> Result<()> {
    insight::wait_if_dying();
    Ok(())
}

fn note_question(_: &mut Scope) -> Result<()> {
    insight::note_question();
    Ok(())
}

fn note_answer(_: &mut Scope) -> Result<()> {
    insight::note_answer();
    Ok(())
}
