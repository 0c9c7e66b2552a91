#![no_main]
use standings::Competition;
use standings_fuzz::{BUILT_IN, bytes, exercise};

// The first byte picks the rules. After a form feed come decisions.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&pick, data)) = data.split_first() else { return };
    let mut files = data.split(|&byte| byte == 0x0c).map(bytes);
    let competition = Competition::new(BUILT_IN[usize::from(pick) % BUILT_IN.len()].clone());
    let competition = files.next().into_iter().fold(competition, Competition::results);
    exercise(files.next().into_iter().fold(competition, Competition::decisions));
});
