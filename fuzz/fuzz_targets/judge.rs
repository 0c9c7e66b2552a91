#![no_main]
use standings::{Problem, judge};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&pick, data)) = data.split_first() else { return };
    let problem = [Problem::Medals, Problem::Race, Problem::Contest][usize::from(pick) % 3];
    // Thousands of countries are valid, and only slow the search.
    if data.iter().skip_while(|byte| !byte.is_ascii_digit()).take_while(|byte| byte.is_ascii_digit()).count() < 4 {
        let _ = judge(problem, standings_fuzz::bytes(data));
    }
});
