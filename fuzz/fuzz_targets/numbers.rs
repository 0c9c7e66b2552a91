#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| standings_fuzz::round_trip("contest", "total", text));
