#![no_main]
use standings::{Competition, Rules};
use standings_fuzz::{bytes, exercise};

// After a form feed come results.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rules, results) = text.split_once('\u{c}').unwrap_or((text, "name,p1\na,1\n"));
    match Rules::parse(rules) {
        Ok(rules) => exercise(Competition::new(rules).results(bytes(results.as_bytes()))),
        Err(error) => drop(error.to_string()),
    }
});
