#![no_main]
use standings::{Competition, Input};
use standings_fuzz::{BUILT_IN, round_trip};

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip("race", "time", text);
    let race = BUILT_IN.iter().find(|rules| rules.name() == "race").unwrap().clone();
    let _ =
        Competition::new(race).results(Input::rows("fuzz", ["name", "start", "finish"], [["a", "9:00", text]])).rank();
});
