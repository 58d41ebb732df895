//! Deriving keys from passwords and from other keys.

use super::digest::Algorithm;
use super::{Copied, Mode, operation_failed, zeroed};
use crate::engine::{Bytes, Failure, Result, Scope, Value};

pub fn pbkdf2<'s>(
    scope: &mut Scope<'s, '_>,
    mode: Mode,
    algorithm: &'static Algorithm,
    password: Copied,
    salt: Copied,
    rounds: u32,
    length: usize,
) -> Result<Value<'s>> {
    mode.run(scope, "PBKDF2Job", move || {
        derive(length, |out| (algorithm.fixed().ok()?.pbkdf2)(&password.0, &salt.0, rounds, out))
    })
}

pub fn hkdf<'s>(
    scope: &mut Scope<'s, '_>,
    mode: Mode,
    algorithm: &'static Algorithm,
    key: Copied,
    salt: Copied,
    info: Copied,
    length: usize,
) -> Result<Value<'s>> {
    mode.run(scope, "HKDFJob", move || {
        derive(length, |out| (algorithm.fixed().ok()?.hkdf)(&key.0, &salt.0, &info.0, out))
    })
}

pub fn scrypt<'s>(
    scope: &mut Scope<'s, '_>,
    mode: Mode,
    password: Copied,
    salt: Copied,
    (log_cost, block_size, lanes): (u8, u32, u32),
    length: usize,
) -> Result<Value<'s>> {
    let params = block_size.checked_mul(lanes).and_then(|_| scrypt::Params::new(log_cost, block_size, lanes).ok());
    let params =
        params.ok_or_else(|| Failure::range_error("ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params"))?;
    mode.run(scope, "ScryptJob", move || {
        // The crate aborts if its table does not fit in memory, so ask for that much first.
        let table = ((1_usize << log_cost) + lanes as usize).saturating_mul(128 * block_size as usize);
        std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(table).map_err(|_| Failure::out_of_memory())?;
        derive(length, |out| scrypt::scrypt(&password.0, &salt.0, &params, out).ok())
    })
}

fn derive(length: usize, fill: impl FnOnce(&mut [u8]) -> Option<()>) -> Result<Bytes> {
    let mut out = zeroed(length)?;
    if length > 0 {
        fill(&mut out).ok_or_else(|| operation_failed("Deriving bits failed"))?;
    }
    Ok(Bytes(out))
}
