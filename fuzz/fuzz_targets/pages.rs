#![no_main]
use standings::Competition;
use standings_fuzz::{BUILT_IN, bytes, exercise};

// The first byte picks the rules, and the second the table. The doctype makes whatever follows a page.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [rules, table, html @ ..] = data else { return };
    let page = bytes(&[b"<!doctype html>", html].concat());
    let page = match table % 4 {
        0 => page,
        1 => page.sheet("*"),
        number => page.sheet((number - 1).to_string()),
    };
    exercise(Competition::new(BUILT_IN[usize::from(*rules) % BUILT_IN.len()].clone()).results(page));
});
