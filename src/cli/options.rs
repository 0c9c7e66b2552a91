//! The options as typed, turned into the library's terms.

use crate::Outcome;
use crate::args::Inputs;
use crate::messages::Refusal;
use standings::{Competition, Input, Rules};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Turns a path into something to read.
pub(crate) type Opener<'a> = &'a dyn Fn(&Path) -> Input;

pub(crate) fn input(path: &Path, sheet: Option<&str>, open: Opener<'_>) -> Input {
    let (file, own_sheet) = Input::split_sheet(path);
    match own_sheet.or(sheet) {
        Some(sheet) => open(file).sheet(sheet),
        None => open(file),
    }
}

impl Inputs {
    /// The path of the rules, unless they are built in.
    pub(crate) fn rules_file(&self) -> Option<&Path> {
        let built_in = Rules::built_in_names().any(|name| self.rules == Path::new(name));
        (!built_in && (self.rules.is_file() || self.rules.extension().is_some() || self.rules.components().count() > 1))
            .then_some(&self.rules)
    }

    pub(crate) fn load_rules(&self) -> Outcome<Rules> {
        let results = ["csv", "tsv", "xlsx", "xls", "ods", "json", "jsonl", "ndjson", "html", "htm"];
        if self
            .rules
            .extension()
            .is_some_and(|extension| results.iter().any(|known| extension.eq_ignore_ascii_case(known)))
        {
            let (file, names) = (self.rules.display(), Rules::built_in_names().collect::<Vec<_>>().join(", "));
            return Err(Refusal::new("rules-come-first", &[("file", &file), ("names", &names)]).into());
        }
        Ok(self.rules_file().map_or_else(|| Rules::built_in(&self.rules.to_string_lossy()), Rules::from_file)?)
    }

    pub(crate) fn results(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// Every file that is read.
    pub(crate) fn paths(&self, rules: &Rules) -> Vec<PathBuf> {
        let results = self.results();
        let given = results.iter().chain(&self.roster).chain(&self.decisions).map(PathBuf::as_path);
        given.chain(self.rules_file()).chain(rules.files()).map(|path| Input::split_sheet(path).0.to_owned()).collect()
    }

    pub(crate) fn competition(&self, rules: Rules, open: Opener<'_>) -> Outcome<Competition> {
        if self.paths(&rules).iter().filter(|path| is_standard_stream(path)).count() > 1 {
            return Err(Refusal::new("standard-input-twice", &[]).into());
        }
        let results = self.results();
        let mut seen = HashSet::new();
        for path in &results {
            let (file, sheet) = Input::split_sheet(path);
            if !seen.insert((file.canonicalize().unwrap_or_else(|_| file.to_owned()), sheet)) {
                return Err(Refusal::new("file-twice", &[("file", &path.display())]).into());
            }
        }
        let mut competition = Competition::new(rules);
        for path in &results {
            competition = competition.results(input(path, self.sheet.as_deref(), open));
        }
        if let Some(path) = &self.roster {
            competition = competition.roster(input(path, None, open));
        }
        if let Some(path) = &self.decisions {
            competition = competition.decisions(input(path, None, open));
        }
        for (name, values) in self.options() {
            for value in values {
                competition = competition.option(name, value);
            }
        }
        Ok(competition)
    }

    /// Takes out the `--encoding FILE=LABEL` of a file that is no part of the competition.
    pub(crate) fn take_encoding_of(&mut self, path: &Path) -> Option<String> {
        let path = Input::split_sheet(path).0;
        let is_about_it = |text: &String| text.rsplit_once('=').is_some_and(|(file, _)| path.ends_with(file));
        let text = self.encoding.remove(self.encoding.iter().position(is_about_it)?);
        text.rsplit_once('=').map(|(_, label)| label.to_owned())
    }

    /// The options that the library reads for itself.
    fn options(&self) -> [(&'static str, &[String]); 17] {
        [
            ("set", &self.set),
            ("where", &self.filters),
            ("since", self.since.as_slice()),
            ("tell-apart", &self.tell_apart),
            ("show", &self.show),
            ("age-on", self.age_on.as_slice()),
            ("by", self.by.as_slice()),
            ("across", self.across.as_slice()),
            ("rank-within", &self.rank_within),
            ("bands", &self.bands),
            ("teams", self.teams.as_slice()),
            ("counting", self.counting.as_slice()),
            ("column", &self.column),
            ("encoding", &self.encoding),
            ("delimiter", self.delimiter.as_slice()),
            ("decimal", self.decimal.as_slice()),
            ("dates", self.dates.as_slice()),
        ]
    }
}
