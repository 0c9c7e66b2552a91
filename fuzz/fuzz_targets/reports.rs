#![no_main]
use standings::Competition;
use standings_fuzz::{BUILT_IN, bytes, exercise};

// The first byte picks the rules. The rest goes on from the start of a tournament report's first player.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&pick, rest)) = data.split_first() else { return };
    let report = bytes(&[b"001    1 ", rest].concat());
    exercise(Competition::new(BUILT_IN[usize::from(pick) % BUILT_IN.len()].clone()).results(report));
});
