//! Auditing a published table against the computed one.

mod columns;
mod report;

pub use report::{Audit, Difference, DifferenceKind};

use crate::error::{Error, Result, Warning, listed, quoted};
use crate::read::{Document, Fit, Input, Sheet};
use crate::value::name::{self, header_key, is_blank};
use crate::value::status::{Status, laps_behind};
use crate::value::{NONE, UNIT, place};
use crate::write::{Cell, Column, Kind, Table};
use crate::{Language, Standings, View};
use std::collections::HashMap;

impl Standings {
    /// Compares a published table with these standings. Its columns are matched by their usual names.
    ///
    /// With `top`, the published table is expected to list ranks 1 to `top` only.
    pub fn check(&self, published: Input, top: Option<u32>) -> Result<Audit> {
        let view = top.into_iter().fold(View::new().why(true), View::top);
        let table = Table::new(self, view.clone().detail(true)).or_else(|_| Table::new(self, view))?;
        let (names, mut warnings) = (columns::Names::new(self, &table), Vec::new());
        let judge = |headers: &[String]| {
            let (figures, candidates) =
                (names.assign(headers, None).len(), columns::competitor_candidates(self, headers).len());
            Fit {
                complete: figures > 0
                    && headers.iter().filter(|header| !header.is_empty()).count() > 1
                    && figures + candidates > 1,
                known: figures + candidates,
            }
        };
        let source = Document::open(published, &self.dialect)?.table(&self.dialect, &judge, &mut warnings)?;
        let candidates = columns::competitor_candidates(self, &source.headers);
        let (Some(&first), false) =
            (candidates.first(), names.assign(&source.headers, candidates.first().copied()).is_empty())
        else {
            let wanted = listed(table.columns.iter().take(12).map(|column| &column.header), 12);
            let error = Error::input("the table needs a column for the competitor, and a rank or a figure to check");
            return Err(error
                .help(source.found_headers())
                .help(format!("name its columns like these: {wanted}"))
                .at(source.at_header()));
        };
        let sheet = Sheet::read(source, first, self.plan.keep_totals, &self.dialect, &mut warnings)?;
        let index = Index::new(self);
        let known =
            |column: usize| (0..sheet.rows()).filter(|&row| !index.rows(&sheet.text(row, column)).is_empty()).count();
        let key = candidates.iter().copied().rev().max_by_key(|&column| known(column)).unwrap_or(first);
        let pairs = names.assign(&sheet.headers, Some(key));
        let unused = (0..sheet.headers.len())
            .filter(|&at| at != key && !sheet.headers[at].is_empty() && pairs.iter().all(|(column, _)| *column != at));
        let unused = listed(unused.map(|at| quoted(&sheet.headers[at])), 20);
        if pairs.iter().all(|&(_, ours)| !matches!(table.columns[ours].kind, Kind::Rank)) {
            warnings.push(Warning::note(format!(
                "{}: there is no rank column, so the order was not checked",
                sheet.location
            )));
        }
        let pairs: Vec<(usize, &Column<'_>)> =
            pairs.into_iter().map(|(theirs, ours)| (theirs, &table.columns[ours])).collect();
        Auditor { standings: self, table: &table, sheet: &sheet, key, pairs, index }.audit(unused, warnings)
    }
}

/// The rows of the standings by competitor, and by the name shown with them.
struct Index([HashMap<Vec<u8>, Vec<usize>>; 2], bool);

impl Index {
    fn new(standings: &Standings) -> Self {
        let mut index = Self([HashMap::new(), HashMap::new()], standings.plan.exact_names);
        for row in standings.rows() {
            for (at, text) in [Some(row.competitor()), row.name()].into_iter().enumerate() {
                let key = text.map(|text| index.key(text));
                key.into_iter().for_each(|key| index.0[at].entry(key).or_default().push(row.row));
            }
        }
        for ruling in standings
            .tallied
            .rulings
            .iter()
            .filter(|ruling| matches!(ruling.decision.verdict, crate::read::Verdict::SameAs(_)))
        {
            let (key, rows) = (index.key(&ruling.who), standings.rows_of(&ruling.who).unwrap_or_default());
            index.0[0].entry(key).or_insert(rows);
        }
        index
    }

    fn key(&self, text: &str) -> Vec<u8> {
        if self.1 { text.as_bytes().to_vec() } else { name::key(text) }
    }

    fn rows(&self, text: &str) -> &[usize] {
        // Pages add footnote marks and codes: Norland*, Norland[a], Norland (NOR).
        let mut forms = [text].into_iter().chain(text.split(['*', '†', '‡', '[', '(', ')']).take(2));
        forms.find_map(|form| self.0.iter().find_map(|rows| rows.get(&self.key(form)))).map_or(&[], Vec::as_slice)
    }
}

struct Auditor<'a> {
    standings: &'a Standings,
    table: &'a Table<'a>,
    sheet: &'a Sheet,
    key: usize,
    /// Their column, and ours.
    pairs: Vec<(usize, &'a Column<'a>)>,
    index: Index,
}

impl Auditor<'_> {
    fn audit(&self, unchecked: String, warnings: Vec<Warning>) -> Result<Audit> {
        let (sheet, standings) = (self.sheet, self.standings);
        let readers: Vec<_> = self.pairs.iter().map(|(theirs, _)| sheet.numbers(*theirs)).collect();
        let (mut differences, mut listed, mut above) = (Vec::new(), vec![false; standings.ranking.entries.len()], None);
        // A note under the table is one cell of text.
        let is_note = |line: usize| {
            (0..sheet.headers.len()).filter(|&column| !sheet.raw(line, column).is_empty()).eq([0])
                && self.index.rows(&sheet.text(line, 0)).is_empty()
        };
        for line in (0..sheet.rows()).filter(|&line| !is_note(line)) {
            let who = sheet.text(line, self.key);
            let mut differ = |kind, column: Option<&Column<'_>>, published: &str, computed: String| {
                let (column, published) = (column.map(|column| column.header.clone()), published.to_owned());
                differences.push(Difference {
                    kind,
                    competitor: who.to_string(),
                    column,
                    published,
                    computed,
                    line: Some(sheet.line(line)),
                });
            };
            let Some(row) = self.row_of(line, &listed)? else {
                differ(DifferenceKind::Extra, None, "", String::new());
                continue;
            };
            listed[row] = true;
            for (&(theirs, ours), read) in self.pairs.iter().zip(&readers) {
                let published = sheet.text(line, theirs);
                if !self.agrees(&published, &|duration| read(line, duration), row, ours, above)? {
                    let mut computed = String::new();
                    ours.print(&mut computed, self.table.cell(row, ours));
                    differ(
                        if matches!(ours.kind, Kind::Rank | Kind::Within(_)) {
                            DifferenceKind::Rank
                        } else {
                            DifferenceKind::Figure
                        },
                        Some(ours),
                        &published,
                        computed,
                    );
                }
            }
            above = Some(row);
        }
        differences.extend(self.table.rows().filter(|&row| !listed[row]).map(|row| standings.row(row)).map(|row| {
            Difference {
                kind: DifferenceKind::Missing,
                competitor: row.competitor().to_owned(),
                column: None,
                published: String::new(),
                computed: row.rank().map(|rank| rank.to_string()).unwrap_or_default(),
                line: None,
            }
        }));
        let missing: Vec<String> = differences
            .iter()
            .filter(|one| one.kind == DifferenceKind::Missing)
            .take(1000)
            .map(|one| one.competitor.clone())
            .collect();
        for extra in differences.iter_mut().filter(|one| one.kind == DifferenceKind::Extra).take(100) {
            extra.computed =
                name::nearest(&extra.competitor, missing.iter().map(String::as_str)).unwrap_or_default().to_owned();
        }
        differences.sort_by_key(|difference| difference.kind);
        let columns = self.pairs.iter().map(|(_, ours)| ours.header.clone()).collect();
        Ok(Audit {
            file: sheet.location.to_string(),
            rows: listed.iter().filter(|&&listed| listed).count(),
            columns,
            unchecked,
            differences,
            warnings,
        })
    }

    /// Our row for one of theirs, unless there is none left.
    fn row_of(&self, line: usize, listed: &[bool]) -> Result<Option<usize>> {
        let who = self.sheet.text(line, self.key);
        let mut rows: Vec<usize> = self.index.rows(&who).iter().copied().filter(|&row| !listed[row]).collect();
        let section = self.pairs.iter().find(|(_, ours)| matches!(ours.kind, Kind::Section(_)));
        match (section, &self.standings.tallied.field.by) {
            (Some(&(theirs, ours)), _) if rows.len() > 1 => {
                rows.retain(|&row| matches!(self.table.cell(row, ours), Cell::Text(text) if name::key(text) == name::key(&self.sheet.text(line, theirs))));
            }
            (None, Some(by)) if rows.len() > 1 => {
                let error = Error::input(format!("{} is in several tables", quoted(&who)))
                    .help(format!("add a column {} to say which", quoted(&by.header)));
                return Err(error.at(self.sheet.at(line, self.key)));
            }
            _ => {}
        }
        Ok(rows.first().copied())
    }

    /// `above` is our row for the line above in their table.
    fn agrees(
        &self,
        published: &str,
        read: &dyn Fn(bool) -> Result<i64>,
        row: usize,
        column: &Column<'_>,
        above: Option<usize>,
    ) -> Result<bool> {
        let (cell, standing) = (self.table.cell(row, column), self.standings.row(row));
        let mut plain = String::new();
        column.print(&mut plain, cell);
        let said = |word: &str| {
            header_key(published) == header_key(word)
                || Language::all().any(|language| header_key(published) == header_key(&language.label(word)))
        };
        let is_status = Status::parse(published).is_some();
        Ok(match (cell, column.kind) {
            // Within a tie, who is listed first is free, and so is what parts them from the row above.
            (_, Kind::Why) => true,
            // Many tables leave the rank out on the second row of a tie.
            (Cell::Rank(_), _) if is_blank(published) || published == "=" => {
                above.is_some_and(|above| self.table.cell(above, column) == cell)
            }
            (Cell::Rank(rank), _) => {
                place::parse(published.split(['-', '–']).next().unwrap_or_default()) == Some(i64::from(rank) * UNIT)
            }
            // Tables differ on whether a retirement is DNF or NC, but not on a disqualification.
            (Cell::Empty, Kind::Rank | Kind::Within(_)) => {
                let disqualified = |status: &str| Status::parse(status).is_some_and(|status| status.family() == "DSQ");
                place::parse(published).is_none()
                    && (!is_status || disqualified(published) == standing.status().is_some_and(disqualified))
            }
            (Cell::Empty, Kind::Status) => !is_status,
            (Cell::Text(status), Kind::Status) => {
                Status::parse(published).map(Status::family) == Status::parse(status).map(Status::family)
            }
            (Cell::Word(award), _) => {
                said(award)
                    || said(&format!("{award} medal"))
                    || said(&award.replace("honourable", "honorable"))
                    || said(&initials(award))
            }
            (Cell::Text(text), _) => name::key(published) == name::key(text),
            (_, Kind::Measure(at)) => {
                self.figure_agrees(published, read, row, at)? || is_status && standing.rank().is_none()
            }
            (Cell::Empty, _) => {
                is_blank(published)
                    || matches!(column.kind, Kind::Event(_)) && read(column.duration).is_ok_and(|value| value == 0)
            }
            (Cell::Score { value: Some(value), .. }, _) if read(column.duration).is_ok_and(|read| read == value) => {
                true
            }
            (Cell::Score { value: Some(0), .. }, _) if is_blank(published) => true,
            _ => published.replace(',', ".") == plain,
        })
    }

    fn figure_agrees(
        &self,
        published: &str,
        read: &dyn Fn(bool) -> Result<i64>,
        row: usize,
        at: usize,
    ) -> Result<bool> {
        let (measures, standing) = (&self.standings.plan.measures, self.standings.row(row));
        let (measure, value) = (&measures[at], standing.value(at));
        let behind = |duration: bool| {
            (0..measures.len())
                .find(|&other| measures[other].is_behind() && measures[other].duration == duration)
                .map(|other| standing.value(other))
        };
        Ok(match laps_behind(published) {
            _ if is_blank(published) => value == 0 || value == NONE || standing.status().is_some(),
            _ if Status::parse(published).is_some() => false,
            Some(laps) if measure.duration || measure.is_behind() => behind(false) == Some(i64::from(laps) * UNIT),
            // Below the winner, a column of times often holds the gaps.
            _ if measure.duration && !measure.is_behind() && published.starts_with('+') => {
                behind(true) == Some(read(true)?)
            }
            _ => read(measure.duration)? == value,
        })
    }
}

/// `HM` for an honourable mention.
fn initials(award: &str) -> String {
    award.split(' ').filter_map(|word| word.chars().next()).collect()
}
