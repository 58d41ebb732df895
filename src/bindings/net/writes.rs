//! Writing strings and views to a stream, in one system call and without a Buffer in between.

use std::cell::Cell;
use std::io::{self, IoSlice};
use std::ops::Range;

use crate::engine::{FromJs, Pinned, Result, Runtime, Scope, Status, ToJs, Value, View};
use crate::event_loop::{Chunk, EventLoop, Id};
use crate::sys::borrow;

/// Copying a smaller view costs less than giving the kernel one more slice.
const COPY_LIMIT: usize = 2048;
/// A scratch buffer that one large write has grown past this is not kept.
const SCRATCH_LIMIT: usize = 1 << 20;

thread_local! {
    static SCRATCH: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Lends an empty buffer that has memory already.
pub fn with_scratch<T>(action: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    let mut scratch = SCRATCH.take();
    let result = action(&mut scratch);
    if scratch.capacity() <= SCRATCH_LIMIT {
        scratch.clear();
        SCRATCH.set(scratch);
    }
    result
}

/// Appends a string as Latin-1 or UTF-8.
pub fn encode(scope: &Scope, text: v8::Local<v8::String>, latin1: bool, bytes: &mut Vec<u8>) {
    let length = text.length();
    let written = if latin1 {
        bytes.reserve(length);
        text.write_one_byte_uninit_v2(scope, 0, &mut bytes.spare_capacity_mut()[..length], v8::WriteFlags::empty());
        length
    } else {
        // Room for the worst case saves the pass that would measure the text.
        bytes.reserve(if length * 3 <= SCRATCH_LIMIT { length * 3 } else { text.utf8_length(scope) });
        text.write_utf8_uninit_v2(scope, bytes.spare_capacity_mut(), v8::WriteFlags::kReplaceInvalidUtf8, None)
    };
    // SAFETY: V8 has just initialized this much of the spare capacity.
    unsafe { bytes.set_len(bytes.len() + written) };
}

/// A write's size if the kernel took all of it, or else `[size, request]`.
pub struct Written {
    size: usize,
    request: Option<Id>,
}

impl<'s> ToJs<'s> for Written {
    fn to_js(self, scope: &mut Scope<'s, '_>) -> Result<Value<'s>> {
        match self.request {
            None => self.size.to_js(scope),
            Some(request) => (self.size, request).to_js(scope),
        }
    }
}

pub fn write<'s>(scope: &mut Scope<'s, '_>, id: Id, data: Value<'s>, latin1: bool) -> Result<Status<Written>> {
    let event_loop = &Runtime::of(scope).event_loop;
    let Ok(text) = data.try_cast::<v8::String>() else {
        let view = View::from_js(scope, data)?;
        let keep = || Ok(vec![Box::new(Pinned::try_from(view)?) as Chunk]);
        return Ok(Status(view.read(|bytes| send(event_loop, id, &[IoSlice::new(bytes)], keep))));
    };
    Ok(Status(with_scratch(|bytes| {
        encode(scope, text, latin1, bytes);
        send(event_loop, id, &[IoSlice::new(bytes)], || Ok(vec![Box::new(bytes.clone())]))
    })))
}

enum Part<'s> {
    /// A range of the scratch buffer.
    Copied(Range<usize>),
    Borrowed(View<'s>),
}

/// `batch` holds each string or view, followed by whether it is Latin-1.
pub fn write_batch<'s>(scope: &mut Scope<'s, '_>, id: Id, batch: Vec<Value<'s>>) -> Result<Status<Written>> {
    with_scratch(|scratch| {
        let parts = gather(scope, &batch, scratch)?;
        let slices = parts.iter().map(|part| match part {
            Part::Copied(range) => IoSlice::new(&scratch[range.clone()]),
            Part::Borrowed(view) => IoSlice::new(view),
        });
        let keep = |part: &Part| -> io::Result<Chunk> {
            Ok(match part {
                Part::Copied(range) => Box::new(scratch[range.clone()].to_vec()),
                Part::Borrowed(view) => Box::new(Pinned::try_from(*view)?),
            })
        };
        let event_loop = &Runtime::of(scope).event_loop;
        Ok(Status(send(event_loop, id, &slices.collect::<Vec<_>>(), || parts.iter().map(keep).collect())))
    })
}

/// Joins neighbouring strings and small views in `scratch`.
fn gather<'s>(scope: &mut Scope<'s, '_>, batch: &[Value<'s>], scratch: &mut Vec<u8>) -> Result<Vec<Part<'s>>> {
    let mut parts = Vec::new();
    for &[data, latin1] in batch.as_chunks().0 {
        let start = scratch.len();
        if let Ok(text) = data.try_cast::<v8::String>() {
            encode(scope, text, latin1.is_true(), scratch);
        } else {
            let view = View::from_js(scope, data)?;
            if view.len() > COPY_LIMIT {
                parts.push(Part::Borrowed(view));
                continue;
            }
            scratch.extend_from_slice(&view);
        }
        match parts.last_mut() {
            Some(Part::Copied(range)) => range.end = scratch.len(),
            _ => parts.push(Part::Copied(start..scratch.len())),
        }
    }
    Ok(parts)
}

/// `keep` gives the same bytes as `slices`, in a form that outlives the call.
fn send(
    event_loop: &EventLoop,
    id: Id,
    slices: &[IoSlice],
    keep: impl FnOnce() -> io::Result<Vec<Chunk>>,
) -> io::Result<Written> {
    let size = slices.iter().map(|slice| slice.len()).sum();
    let sent = event_loop.try_write(id, slices)?;
    let request = (sent < size).then(|| event_loop.queue_write(id, keep()?, sent)).transpose()?;
    Ok(Written { size, request })
}

/// Sends a copy of `fd` along with the bytes, so the script may close its own at once.
pub fn write_with_descriptor(scope: &mut Scope, id: Id, bytes: Pinned, fd: i32) -> Result<Status<Id>> {
    let copy = borrow(fd).and_then(|fd| fd.try_clone_to_owned());
    Ok(Status(copy.and_then(|copy| Runtime::of(scope).event_loop.send_descriptor(id, Box::new(bytes), copy))))
}
