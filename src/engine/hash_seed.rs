//! Gives each process its own random hash seed, sooner than V8 would.
//!
//! From its seed, V8 draws numbers until three of them are prime, and its test for that is so slow
//! that it would be a third of our start-up. So we make the same draws with a quick test, write
//! the result into the snapshot, and have the linker skip V8's search (`build/link.rs`).
//! V8 still rehashes its tables. In a build where the linker cannot do that, V8 picks the seed.

use super::embedded;

/// What V8's generator adds to its state for each byte, and mixes into it.
const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
const MIX: u64 = 0x8bb8_4b93_962e_acc9;

/// V8 builds its numbers from the bytes that have four bits set.
const BYTES: [u8; 70] = {
    let (mut bytes, mut count, mut byte) = ([0; 70], 0, 0u8);
    while count < bytes.len() {
        byte += 1;
        if byte.count_ones() == 4 {
            bytes[count] = byte;
            count += 1;
        }
    }
    bytes
};

/// # Safety
/// No isolate may have been made yet.
pub unsafe fn randomize() -> anyhow::Result<()> {
    // The command line must not turn these round: the snapshot's tables and checksum are now stale.
    v8::V8::set_flags_from_string("--rehash-snapshot --no-verify-snapshot-checksum");
    let seed = getrandom::u64()?;
    let [first, second, third] = primes_of(seed);
    // SAFETY: passed on to the caller.
    unsafe { embedded::set_hash_seed([seed, first, second, third]) };
    Ok(())
}

/// The linker puts this in the place of `Heap::InitializeHashSeed`.
// SAFETY: no other symbol has this name, and the signature is that of V8's method.
#[unsafe(export_name = "__wrap__ZN2v88internal4Heap18InitializeHashSeedEv")]
extern "C" fn keep_the_snapshots_seed(_heap: *mut ()) {}

/// Any two differ in half of their bits.
fn primes_of(mut state: u64) -> [u64; 3] {
    let mut primes = [0u64; 3];
    for found in 0..primes.len() {
        let is_apart = |number: &u64| primes[..found].iter().all(|prime| (prime ^ number).count_ones() == 32);
        let mut candidates = std::iter::repeat_with(|| draw(&mut state)).filter(is_apart);
        primes[found] = candidates.find(|&number| is_probably_prime(number)).expect("the draws never end");
    }
    primes
}

fn draw(state: &mut u64) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|_| {
        *state = state.wrapping_add(STEP);
        let product = u128::from(*state) * u128::from(*state ^ MIX);
        BYTES[((product >> 64) as u64 ^ product as u64) as usize % BYTES.len()]
    }))
}

/// Small factors, then Fermat's test. The hash does not depend on a perfect answer.
fn is_probably_prime(number: u64) -> bool {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let step = |power, bit: u32| times(times(power, power), 1 + ((number - 1) >> bit & 1));
    [2, 3, 5, 7, 11, 13, 17, 19, 23].iter().all(|&factor| !number.is_multiple_of(factor))
        && (0..64).rev().fold(1, step) == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_primes_from_other_numbers() {
        assert!(is_probably_prime(u64::MAX - 58) && is_probably_prime((1 << 61) - 1));
        assert!(!is_probably_prime(4_294_967_291 * 4_294_967_279));
    }

    #[test]
    fn the_primes_follow_the_seed_and_are_far_apart() {
        let [first, second, third] = primes_of(1);
        assert_eq!([first ^ second, first ^ third, second ^ third].map(u64::count_ones), [32; 3]);
        assert_ne!(primes_of(1), primes_of(2));
    }
}
