#![no_main]
use standings::Competition;
use standings_fuzz::{BUILT_IN, bytes, exercise};

// The first line makes whatever follows an event feed.
libfuzzer_sys::fuzz_target!(|events: &[u8]| {
    let Some(rules) = BUILT_IN.iter().find(|rules| rules.name() == "icpc") else { return };
    let feed = [b"{\"type\":\"teams\",\"data\":{\"id\":\"1\",\"name\":\"a\"}}\n", events].concat();
    exercise(Competition::new(rules.clone()).results(bytes(&feed)));
    exercise(Competition::new(rules.clone()).results(bytes(&feed)).public());
});
