//! Compression. JavaScript holds a codec, and lets one call at a time use it.

#[cfg(feature = "brotli")]
mod brotli;
mod codec;
mod flate;

use std::sync::{Arc, Mutex};

use codec::{Codec, Fault};
use flate::{Deflater, Inflater, Wrapping};

use crate::engine::{
    Bytes, Failure, FromJs, Heavy, Native, Pinned, Result, Scope, Value, View, Wrapped, lighten, natives, run_on_pool,
};
use crate::event_loop::Id;

pub const NATIVES: &[Native] = natives! {
    "openDeflate" => open_deflate,
    "openInflate" => open_inflate,
    "openBrotli" => open_brotli,
    "run" => run,
    "runOnPool" => run_later,
    "reset" => reset,
    "setParams" => set_params,
    "close" => close,
    "crc32" => crc32,
};

/// About what a codec allocates with the default settings.
const DEFLATE_WEIGHT: usize = 256 << 10;
const INFLATE_WEIGHT: usize = 40 << 10;

/// Closing empties it, so that the memory need not wait for the collector.
#[derive(Clone)]
struct Shared(Arc<Mutex<Option<Box<dyn Codec>>>>);

/// The output, how much input was read, and a fault's message, errno and code.
type Outcome = (Bytes, usize, Option<(String, i32, Option<String>)>);

impl Shared {
    fn open(codec: Option<impl Codec + 'static>, weight: usize) -> Result<Heavy<Self>> {
        let codec = codec.ok_or_else(|| Failure::error("ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed"))?;
        Ok(Heavy(Self(Arc::new(Mutex::new(Some(Box::new(codec))))), weight))
    }

    fn with<T>(&self, work: impl FnOnce(&mut dyn Codec) -> T) -> Result<T> {
        let outcome = self.0.lock().ok().and_then(|mut codec| Some(work(codec.as_mut()?.as_mut())));
        outcome.ok_or_else(|| Failure::error("ERR_INTERNAL_ASSERTION", "zlib binding closed"))
    }

    fn run(&self, input: &[u8], flush: i32, limit: usize) -> Result<Outcome> {
        let (output, done) = self.with(|codec| codec::run(codec, input, flush, limit))?;
        Ok((Bytes(output), done.read, done.fault.map(|Fault { message, errno, code }| (message, errno, code))))
    }
}

fn wrapping(name: &str) -> Wrapping {
    match name {
        "raw" => Wrapping::Raw,
        "gzip" => Wrapping::Gzip,
        "either" => Wrapping::Either,
        _ => Wrapping::Zlib,
    }
}

fn open_deflate(
    _: &mut Scope,
    name: String,
    settings: (i32, i32, i32, i32),
    dictionary: View,
) -> Result<Heavy<Shared>> {
    Shared::open(Deflater::new(wrapping(&name), settings.into(), dictionary.copy()?), DEFLATE_WEIGHT + dictionary.len())
}

fn open_inflate(
    _: &mut Scope,
    name: String,
    bits: i32,
    dictionary: View,
    joins_members: bool,
) -> Result<Heavy<Shared>> {
    Shared::open(
        Inflater::new(wrapping(&name), bits, dictionary.copy()?, joins_members),
        INFLATE_WEIGHT + dictionary.len(),
    )
}

#[cfg(feature = "brotli")]
fn open_brotli(_: &mut Scope, compress: bool, params: Vec<(u32, u32)>, dictionary: View) -> Result<Heavy<Shared>> {
    let settings = brotli::Settings { params, dictionary: dictionary.copy()? };
    let weight = (1 << 20) + dictionary.len();
    if compress {
        Shared::open(brotli::Encoder::new(settings), weight)
    } else {
        Shared::open(brotli::Decoder::new(settings), weight)
    }
}

#[cfg(not(feature = "brotli"))]
fn open_brotli(_: &mut Scope) -> Result<()> {
    Err(Failure::unsupported("Brotli in this build"))
}

fn run(_: &mut Scope, codec: Wrapped<Shared>, input: View, flush: i32, limit: usize) -> Result<Outcome> {
    codec.run(&input, flush, limit)
}

fn run_later(scope: &mut Scope, codec: Wrapped<Shared>, input: Pinned, flush: i32, limit: usize) -> Result<Id> {
    let codec = Shared::clone(&codec);
    run_on_pool(scope, "Zlib", move || codec.run(input.as_ref(), flush, limit))
}

fn reset(_: &mut Scope, codec: Wrapped<Shared>) -> Result<()> {
    codec.with(|codec| codec.reset())
}

fn set_params(_: &mut Scope, codec: Wrapped<Shared>, level: i32, strategy: i32) -> Result<()> {
    codec.with(|codec| codec.set_params(level, strategy))
}

fn close<'s>(scope: &mut Scope<'s, '_>, handle: Value<'s>) -> Result<()> {
    let codec = Wrapped::<Shared>::from_js(scope, handle)?;
    let Shared(slot) = &*codec;
    if let Ok(mut slot) = slot.lock() {
        *slot = None;
    }
    lighten(scope, handle)
}

fn crc32(_: &mut Scope, bytes: View, initial: u32) -> Result<u32> {
    // SAFETY: the pointer and the length describe one slice.
    Ok(unsafe { libz_rs_sys::crc32_z(initial.into(), bytes.as_ptr(), bytes.len()) } as u32)
}
