//! The options as typed, turned into the library's terms.

use crate::Outcome;
use crate::args::{Inputs, Mark};
use standings::{Competition, Decimal, Input, Rules};
use std::path::{Path, PathBuf};

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// `book.xlsx#Entries` is a sheet of a file, unless there is a file of that very name.
pub(crate) fn split_sheet(path: &Path) -> (&Path, Option<&str>) {
    let mut splits = path
        .to_str()
        .filter(|_| !path.exists())
        .into_iter()
        .flat_map(|text| text.match_indices('#').map(move |(at, _)| (&text[..at], &text[at + 1..])));
    splits
        .find(|(file, _)| Path::new(file).is_file())
        .map_or((path, None), |(file, sheet)| (Path::new(file), Some(sheet)))
}

/// Turns a path into something to read.
pub(crate) type Opener<'a> = &'a dyn Fn(&Path) -> Input;

pub(crate) fn input(path: &Path, sheet: Option<&str>, open: Opener<'_>) -> Input {
    let (file, own_sheet) = split_sheet(path);
    own_sheet.or(sheet).into_iter().fold(open(file), Input::sheet)
}

impl Inputs {
    /// The path of the rules, unless they are built in.
    pub(crate) fn rules_file(&self) -> Option<&Path> {
        let built_in = Rules::built_in_names().any(|name| self.rules == Path::new(name));
        (!built_in && (self.rules.is_file() || self.rules.extension().is_some() || self.rules.components().count() > 1))
            .then_some(&self.rules)
    }

    pub(crate) fn load_rules(&self) -> Outcome<Rules> {
        let results = ["csv", "tsv", "xlsx", "xls", "ods", "json", "jsonl", "ndjson"];
        if self
            .rules
            .extension()
            .is_some_and(|extension| results.iter().any(|known| extension.eq_ignore_ascii_case(known)))
        {
            let (file, names) = (self.rules.display(), Rules::built_in_names().collect::<Vec<_>>().join(", "));
            return Err(format!(
                "the rules come before the results, as in: contest {file}\n  help: the built-in rules are: {names}"
            )
            .into());
        }
        Ok(self.rules_file().map_or_else(|| Rules::built_in(&self.rules.to_string_lossy()), Rules::from_file)?)
    }

    pub(crate) fn results(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }

    /// Every file that is read.
    pub(crate) fn paths(&self, rules: &Rules) -> Vec<PathBuf> {
        let results = self.results();
        let given = results.iter().chain(&self.roster).chain(&self.decisions).map(|path| split_sheet(path).0);
        given.chain(self.rules_file()).chain(rules.files()).map(Path::to_owned).collect()
    }

    pub(crate) fn competition(&self, rules: Rules, open: Opener<'_>) -> Outcome<Competition> {
        if self.paths(&rules).iter().filter(|path| is_standard_stream(path)).count() > 1 {
            return Err("standard input can be only one of the files".into());
        }
        let results = self.results();
        for (at, path) in results.iter().enumerate().filter(|_| results.len() <= 1000) {
            if results[..at]
                .iter()
                .any(|other| other == path || path.is_file() && same_file::is_same_file(other, path).unwrap_or(false))
            {
                return Err(format!("{} is given twice, and would count twice", path.display()).into());
            }
        }
        let mut it = results
            .iter()
            .map(|path| input(path, self.sheet.as_deref(), open))
            .fold(Competition::new(rules), Competition::results);
        it = self.roster.iter().map(|path| input(path, None, open)).fold(it, Competition::roster);
        it = self.decisions.iter().map(|path| input(path, None, open)).fold(it, Competition::decisions);
        it = self.set.iter().fold(it, |it, (name, value)| it.set(name, value));
        it = self.column.iter().fold(it, |it, (role, header)| it.column(role, header));
        it = self.filters.iter().fold(it, |it, (header, value)| match header.strip_suffix('!') {
            Some(header) => it.except(header, value),
            None => it.only(header, value),
        });
        it = self.by.iter().fold(it, Competition::by);
        it = self.rank_within.iter().fold(it, |it, headers| it.rank_within(headers.split(',')));
        it = self.bands.iter().fold(it, |it, (header, edges)| it.bands(header, edges.split(',')));
        it = self.teams.iter().fold(it, Competition::teams);
        it = self.counting.into_iter().fold(it, Competition::counting);
        it = self.encoding.as_deref().into_iter().fold(it, Competition::encoding);
        it = self.delimiter.into_iter().fold(it, Competition::delimiter);
        Ok(match self.decimal {
            Some(Mark::Dot) => it.decimal(Decimal::Dot),
            Some(Mark::Comma) => it.decimal(Decimal::Comma),
            None => it,
        })
    }
}
