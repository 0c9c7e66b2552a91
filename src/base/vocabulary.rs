//! The words by which files are read, from `lang/*/vocabulary.toml`. A file's language is never asked for or guessed:
//! every list holds the words of all languages.

use crate::base::value::name::{header_key, plain};
use foldhash::HashSet;
use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};
use toml::de::DeTable;

const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/vocabularies.rs"));

/// By `table.key`: the lists of all languages, as written.
static ENTRIES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let mut entries = BTreeMap::<String, String>::new();
    for file in FILES.iter().flat_map(|text| DeTable::parse(text)) {
        for (table, lists) in file.get_ref() {
            for (key, list) in lists.get_ref().as_table().into_iter().flatten() {
                let entry = entries.entry(format!("{}.{}", table.get_ref(), key.get_ref())).or_default();
                entry.extend([list.get_ref().as_str().unwrap_or_default(), ","]);
            }
        }
    }
    entries
});

fn spellings(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|word| !word.is_empty())
}

/// For a table such as `statuses`: each word's key, with the entry that it stands under.
pub(crate) fn meanings(table: &str) -> impl Iterator<Item = (String, &'static str)> {
    let entries =
        ENTRIES.iter().filter_map(move |(name, list)| Some((name.strip_prefix(table)?.strip_prefix('.')?, list)));
    entries.flat_map(|(meaning, list)| spellings(list).map(move |word| (header_key(word), meaning)))
}

/// The names of a table's entries.
pub(crate) fn entries(table: &str) -> impl Iterator<Item = &'static str> {
    ENTRIES.keys().filter_map(move |name| name.strip_prefix(table)?.strip_prefix('.'))
}

/// The keys of the English words that a word of any language may stand for.
pub(crate) fn synonyms(key: &str) -> &'static [String] {
    static SYNONYMS: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
        let mut synonyms = BTreeMap::<String, Vec<String>>::new();
        meanings("synonyms").for_each(|(word, meaning)| synonyms.entry(word).or_default().push(header_key(meaning)));
        synonyms
    });
    SYNONYMS.get(key).map_or(&[], Vec::as_slice)
}

/// One list of words.
pub(crate) struct Words {
    entry: &'static str,
    keys: OnceLock<WordKeys>,
}

struct WordKeys {
    in_order: Vec<String>,
    set: HashSet<String>,
}

impl Words {
    const fn new(entry: &'static str) -> Self {
        Self { entry, keys: OnceLock::new() }
    }

    /// The words as the vocabularies write them.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        spellings(ENTRIES.get(self.entry).map_or("", String::as_str))
    }

    fn word_keys(&self) -> &WordKeys {
        self.keys.get_or_init(|| {
            let in_order: Vec<String> = self.spellings().map(header_key).collect();
            WordKeys { set: in_order.iter().cloned().collect(), in_order }
        })
    }

    pub(crate) fn keys(&self) -> &[String] {
        &self.word_keys().in_order
    }

    pub(crate) fn has_key(&self, key: &str) -> bool {
        self.word_keys().set.contains(key)
    }

    /// Whether the whole text is one of the words.
    pub(crate) fn has(&self, text: &str) -> bool {
        self.has_key(&header_key(text))
    }

    /// Whether the text starts with one of the words.
    pub(crate) fn start(&self, text: &str) -> bool {
        let key = header_key(text);
        self.keys().iter().any(|start| key.starts_with(start))
    }

    /// Whether one of the words is among those of the text.
    pub(crate) fn occur_in(&self, text: &str) -> bool {
        self.occur_among(&words_of(text))
    }

    /// The same, for a text that [`words_of`] has cut up.
    pub(crate) fn occur_among(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.has_key(word))
            || words.windows(2).any(|pair| self.has_key(&pair.concat()))
            || words.len() > 2 && self.has_key(&words.concat())
    }
}

/// The words and numbers of a header, in small letters: `homeTeam_2` has `home`, `team` and `2`.
pub(crate) fn words_of(text: &str) -> Vec<String> {
    let (mut parted, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        if last.is_lowercase() && letter.is_uppercase() || last.is_ascii_digit() != letter.is_ascii_digit() {
            parted.push(' ');
        }
        parted.push(letter);
        last = letter;
    }
    plain(&parted).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

macro_rules! lists {
    ($table:ident: $($name:ident = $key:literal),* $(,)?) => {
        pub(crate) mod $table {
            use super::Words;
            $(pub(crate) static $name: Words = Words::new(concat!(stringify!($table), ".", $key));)*
            #[cfg(test)]
            pub(super) static ALL: &[&Words] = &[$(&$name),*];
        }
    };
}

lists!(headers:
    NAME = "name", PLAIN_NAME = "plain_name", FIRST_NAME = "first_name", FIRST_BESIDE_NAME = "first_beside_name",
    LAST_NAME = "last_name", ID = "id", COUNTER = "counter", PLACE = "place", OVERALL = "overall",
    CATEGORY = "category", SCHOOL = "school", AFFILIATION = "affiliation", TEAM = "team", BIRTH_DATE = "birth_date",
    DESCRIPTIVE = "descriptive", DESCRIPTIVE_ALONE = "descriptive_alone", TIME = "time", NET_TIME = "net_time",
    GUN_TIME = "gun_time", WHOLE = "whole", PARTIAL_TIME = "partial_time", MILLISECONDS = "milliseconds",
    MINUTES = "minutes", PACE = "pace", GAP = "gap", START = "start", TIME_OF_DAY = "time_of_day", LAPS = "laps",
    POINTS = "points", TOTAL = "total", AVERAGE = "average", WEIGHTY = "weighty", COUNT = "count", PHASE = "phase",
    MISTAKES = "mistakes", STATUS = "status", ROUND = "round", HOME = "home", AWAY = "away",
    OPPONENT = "opponent", GOALS = "goals", PART_SCORE = "part_score", FORM_STAMP = "form_stamp",
    NUMBERED_FORM_STAMP = "numbered_form_stamp", ANSWER_ENDING = "answer_ending", ANSWER_START = "answer_start",
    AWARD = "award",
);

lists!(cells:
    TOTALS = "totals", SUMS = "sums", AVERAGES = "averages", FINISHED = "finished", ORDINARY = "ordinary",
    ALARMING = "alarming", ALARMING_PHRASES = "alarming_phrases", YES = "yes", LAPS = "laps",
    SAME_TIME = "same_time", VERSUS = "versus", UNKNOWN = "unknown", NO_TEAM = "no_team",
    NO_OPPONENT = "no_opponent",
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vocabulary_parses_and_names_only_lists_that_are_read() {
        assert_eq!(FILES.iter().filter(|text| DeTable::parse(text).is_ok()).count(), FILES.len());
        let read: Vec<&str> = headers::ALL.iter().chain(cells::ALL).map(|words| words.entry).collect();
        let written = ENTRIES.keys().filter(|name| name.starts_with("headers.") || name.starts_with("cells."));
        let mut sorted = read.clone();
        sorted.sort_unstable();
        assert_eq!(written.map(String::as_str).collect::<Vec<_>>(), sorted);
    }
}
