//! What a run under `--explore` tells the explorer from JavaScript.

use crate::engine::{Native, Result, Scope, natives};

pub const NATIVES: &[Native] = natives! {
    "noteTestResult" => note_test_result,
    "userCall" => user_call,
};

/// Deep enough to get from a binding out through the runtime's own layers.
const MAX_FRAMES: usize = 24;

fn note_test_result(_: &mut Scope, result: String) -> Result<()> {
    crate::control::note_test_result(&result);
    Ok(())
}

/// The program's innermost call into the runtime: the function that it called, its file and line.
fn user_call(scope: &mut Scope) -> Result<Option<(String, String, usize)>> {
    let Some(stack) = v8::StackTrace::current_stack_trace(scope, MAX_FRAMES) else { return Ok(None) };
    let text =
        |text: Option<v8::Local<v8::String>>| text.map(|text| text.to_rust_string_lossy(scope)).unwrap_or_default();
    let mut called = String::new();
    for frame in (0..stack.get_frame_count()).filter_map(|index| stack.get_frame(scope, index)) {
        let file = text(frame.get_script_name(scope));
        if !file.is_empty() && !file.starts_with("node:") {
            return Ok(Some((called, file, frame.get_line_number())));
        }
        called = text(frame.get_function_name(scope));
    }
    Ok(None)
}
