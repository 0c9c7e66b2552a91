//! The officials' codes for a result that is not a finish.

use super::name::header_key;

/// Each code with the other ways to write it. Where a competitor has several, the earliest here holds.
const CODES: &[(&str, &[&str])] = &[
    ("DSQ", &["disqualified", "disq", "desc", "descl", "desclassificado", "desclassificada", "desqualificado"]),
    ("DQ", &[]),
    ("DNE", &[]),
    ("DGM", &[]),
    ("EX", &["excluded", "excluido"]),
    ("BFD", &[]),
    ("UFD", &[]),
    ("OCS", &[]),
    ("NSC", &[]),
    ("OTL", &[]),
    ("DNF", &["didnotfinish", "abandono", "abandonou", "naoterminou", "naocompletou"]),
    ("RET", &["retired", "desistiu"]),
    ("RAF", &[]),
    ("TLE", &[]),
    ("NC", &["notclassified", "naoclassificado"]),
    ("WD", &["withdrawn", "withdrew"]),
    ("DNS", &["didnotstart", "naolargou", "naopartiu"]),
    ("DNC", &["didnotcompete"]),
    ("DNQ", &["didnotqualify"]),
    ("DNPQ", &["didnotprequalify"]),
    ("DNP", &[]),
    ("DNA", &["didnotarrive"]),
    ("ABS", &["absent", "ausente", "faltou", "naocompareceu"]),
    ("RDG", &["rdga", "rdgb", "rdgc"]),
    ("OOD", &[]),
    ("AVG", &[]),
    ("ARB", &[]),
    ("XPA", &[]),
    ("SCP", &[]),
    ("ZFP", &[]),
    ("DPI", &[]),
    ("STP", &[]),
];

const FINISHED: &[&str] = &[
    "ok",
    "finished",
    "finisher",
    "finish",
    "fin",
    "classified",
    "running",
    "lapped",
    "concluiu",
    "terminou",
    "classificado",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Status(u8);

impl Status {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let key = header_key(text);
        let known =
            |(code, others): &(&str, &[&str])| code.eq_ignore_ascii_case(&key) || others.contains(&key.as_str());
        CODES.iter().position(known).map(|at| Self(at as u8))
    }

    /// A status with a remark or with its score: `DNF (lap 3)`, `(14 DNF)`.
    pub(crate) fn parse_within(text: &str) -> Option<Self> {
        let scored =
            || text.trim_matches(['(', ')']).split_once(' ').filter(|(score, _)| score.starts_with(char::is_numeric));
        Self::parse(text).or_else(|| Self::parse(text.split_once('(')?.0)).or_else(|| Self::parse(scored()?.1))
    }

    pub(crate) fn code(self) -> &'static str {
        CODES[usize::from(self.0)].0
    }

    pub(crate) fn codes() -> impl Iterator<Item = &'static str> {
        CODES.iter().map(|(code, _)| *code)
    }

    /// The same for codes that mean the same.
    pub(crate) fn family(self) -> &'static str {
        match self.code() {
            "DQ" => "DSQ",
            "RET" => "DNF",
            code => code,
        }
    }

    /// The one that holds, whichever came first in the file.
    pub(crate) fn graver(self, other: Option<Self>) -> Self {
        other.map_or(self, |other| self.min(other))
    }
}

/// Whether a status cell says that all is well: `Finished`, `OK`, `+1 Lap`.
pub(crate) fn means_finished(text: &str) -> bool {
    FINISHED.contains(&header_key(text).as_str()) || laps_behind(text).is_some()
}

/// `+1 Lap`, `2 voltas`.
pub(crate) fn laps_behind(text: &str) -> Option<u32> {
    let key = header_key(text);
    ["laps", "lap", "voltas", "volta"].iter().find_map(|word| key.strip_suffix(word)?.parse().ok())
}
