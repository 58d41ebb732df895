//! What the compression formats have in common.

/// An error as `node:zlib` reports it.
pub struct Fault {
    pub message: String,
    pub errno: i32,
    /// Left out for zlib's own numbers, whose names JavaScript has.
    pub code: Option<String>,
}

impl Fault {
    pub fn zlib(errno: i32, message: impl Into<String>) -> Self {
        Self { message: message.into(), errno, code: None }
    }

    pub fn truncated() -> Self {
        Self::zlib(libz_rs_sys::Z_BUF_ERROR, "unexpected end of file")
    }
}

/// How far one call got. The counts hold even if it then failed.
#[derive(Default)]
pub struct Progress {
    pub read: usize,
    pub written: usize,
    pub fault: Option<Fault>,
}

pub trait Codec: Send {
    /// Works until `output` is full, `input` is used up, or the compressed stream ends.
    fn step(&mut self, input: &[u8], output: &mut [u8], flush: i32) -> Progress;

    /// Starts a new stream with the same settings.
    fn reset(&mut self);

    fn set_params(&mut self, _level: i32, _strategy: i32) {}
}

/// The output is cleared just before it is written, so steps are small enough to stay in the cache.
const STEP_SIZES: (usize, usize) = (16 * 1024, 256 * 1024);

/// Steps until there is no more to do, or until `limit` bytes have come out.
pub fn run(codec: &mut dyn Codec, input: &[u8], flush: i32, limit: usize) -> (Vec<u8>, Progress) {
    let (mut output, mut total) = (Vec::new(), Progress::default());
    while total.fault.is_none() && total.written == output.len() && output.len() < limit {
        let growth = output.len().clamp(STEP_SIZES.0, STEP_SIZES.1).min(limit - output.len());
        if output.try_reserve(growth).is_err() {
            total.fault = Some(Fault::zlib(libz_rs_sys::Z_MEM_ERROR, "Out of memory"));
            break;
        }
        output.resize(output.len() + growth, 0);
        let step = codec.step(&input[total.read..], &mut output[total.written..], flush);
        total = Progress { read: total.read + step.read, written: total.written + step.written, fault: step.fault };
    }
    output.truncate(total.written);
    (output, total)
}
