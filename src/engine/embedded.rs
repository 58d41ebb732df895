//! The snapshot and the built-in files that the build script put into the binary.

use std::ops::Range;

use anyhow::{Context, Result};

use super::Scope;
use super::boot::{self, Code};

struct Builtin {
    id: &'static str,
    /// Positions in [`BLOB`].
    source: Range<usize>,
    cache: Range<usize>,
    is_ascii: bool,
}

#[repr(align(8))]
struct Aligned<T: ?Sized>(T);

static mut SNAPSHOT: *mut Aligned<[u8]> = &mut Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/snapshot.bin")));
static BLOB: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/builtins.bin")));
static BUILTINS: &[Builtin] = &include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

pub fn isolate_params() -> v8::CreateParams {
    // SAFETY: the one write is over before any isolate is made.
    v8::CreateParams::default().snapshot_blob(v8::StartupData::from(unsafe { &(*SNAPSHOT).0 }))
}

/// # Safety
/// Nothing may have called [`isolate_params`] yet.
#[cfg(own_hash_seed)]
pub unsafe fn set_hash_seed(words: [u64; 4]) {
    const AT: usize = include!(concat!(env!("OUT_DIR"), "/hash_seed_at.rs"));
    let bytes = words.map(u64::to_ne_bytes);
    // SAFETY: the caller vouches that nothing else refers to the snapshot.
    unsafe { (&mut (*SNAPSHOT).0)[AT..AT + size_of_val(&bytes)].copy_from_slice(bytes.as_flattened()) };
}

pub fn main_context<'s>(scope: &v8::PinScope<'s, '_, ()>) -> Result<v8::Local<'s, v8::Context>> {
    v8::Context::from_snapshot(scope, 0, Default::default()).context("the snapshot has no main context")
}

pub fn entries<'s>(scope: &mut Scope<'s, '_>) -> Result<v8::Local<'s, v8::Object>> {
    Ok(scope.get_context_data_from_snapshot_once::<v8::Object>(0)?)
}

/// Returns `None` if there is no such file.
pub fn compile_builtin<'s>(scope: &Scope<'s, '_>, id: &str) -> Option<v8::Local<'s, v8::Function>> {
    let builtin = &BUILTINS[BUILTINS.binary_search_by_key(&id, |builtin| builtin.id).ok()?];
    let source = &BLOB.0[builtin.source.clone()];
    // With a cache, V8 never reads an external string, so its pages stay on disk.
    let text = if builtin.is_ascii {
        v8::String::new_external_onebyte_static(scope, source)?
    } else {
        v8::String::new_from_utf8(scope, source, v8::NewStringType::Normal)?
    };
    boot::compile(scope, id, text, Code::Cached(&BLOB.0[builtin.cache.clone()]))
}
