//! Picks a random hash seed that V8 is quick to start with.
//!
//! From its seed, V8 draws numbers until three of them are prime, and its test for that is slow:
//! with an average seed it is a third of our start-up. Here we make the same draws with a quick
//! test, and skip the seeds that would make V8 test many. That leaves 55 of the 64 random bits.
//! If V8 changes how it draws, the seed is as random as before, and only the gain is lost.

/// What V8's generator adds to its state for each byte, and mixes into it.
const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
const MIX: u64 = 0x8bb8_4b93_962e_acc9;

/// An average seed has 66. Asking for fewer costs us more than it saves V8.
const MAX_FAILED_TESTS: u32 = 12;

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

/// Calls `create` with V8's flag set to such a seed.
pub fn with_quick_seed<T>(create: impl FnOnce() -> T) -> T {
    let Ok(random) = getrandom::u64() else { return create() };
    v8::V8::set_flags_from_string(&format!("--hash-seed={}", first_quick_seed(random)));
    let created = create();
    // A code cache is accepted only under the flags that made it.
    v8::V8::set_flags_from_string("--hash-seed=0");
    created
}

/// For a replay, which should be the same in every run, and is started hundreds of times.
pub fn with_snapshot_seed<T>(create: impl FnOnce() -> T) -> T {
    v8::V8::set_flags_from_string("--no-rehash-snapshot");
    let created = create();
    v8::V8::set_flags_from_string("--rehash-snapshot");
    created
}

fn first_quick_seed(mut state: u64) -> u64 {
    loop {
        // V8's flag takes 63 bits.
        let seed = state & (u64::MAX >> 1);
        state = seed;
        let first = draw(&mut state);
        if is_probably_prime(first) && finds_the_others_soon(first, state) {
            return seed;
        }
    }
}

fn finds_the_others_soon(first: u64, mut state: u64) -> bool {
    let (mut primes, mut failed_tests) = (vec![first], 0);
    while primes.len() < 3 && failed_tests <= MAX_FAILED_TESTS {
        let number = draw(&mut state);
        let is_tested = number % 2 == 1 && primes.iter().all(|prime| (prime ^ number).count_ones() == 32);
        if is_tested && is_probably_prime(number) {
            primes.push(number);
        } else {
            failed_tests += u32::from(is_tested);
        }
    }
    primes.len() == 3
}

fn draw(state: &mut u64) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|_| {
        *state = state.wrapping_add(STEP);
        let product = u128::from(*state) * u128::from(*state ^ MIX);
        BYTES[((product >> 64) as u64 ^ product as u64) as usize % BYTES.len()]
    }))
}

/// Small factors, then Fermat's test. A rare wrong answer only costs time.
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
    fn different_random_values_give_different_seeds() {
        let seeds: std::collections::HashSet<_> =
            (0..50).map(|_| first_quick_seed(getrandom::u64().unwrap())).collect();
        assert_eq!(seeds.len(), 50);
    }
}
