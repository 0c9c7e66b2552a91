//! The table as people read it: labels, their language's figures, and no column that says nothing.

use super::columns::{Column, Kind};
use super::event_grid::{EventGrid, Style};
use super::heading::Heading;
use super::list::{ListColumn, Trend, movement};
use super::table::{Cell, Table};
use super::xlsx;
use crate::base::language::{Language, capitalised};
use crate::base::value::name::header_key;
use crate::base::value::sheet_words::SheetWord;
use crate::explain::phrases;
use std::ops::Range;

impl<'a> Table<'a> {
    /// The columns worth showing in one of the tables.
    pub(super) fn columns_to_show(&self, rows: &Range<usize>) -> Vec<&Column<'a>> {
        let telling = |column: &&Column<'a>| match column.kind {
            Kind::Rank | Kind::Competitor => true,
            Kind::Name if self.disclosure.hides(Kind::Competitor) => true,
            Kind::Section(_) => false,
            Kind::Event(_) if self.standings.tallied.field.by.is_none() => true,
            _ => column.wanted && (rows.is_empty() || rows.clone().any(|row| !self.text(row, column).is_empty())),
        };
        self.columns.iter().filter(telling).collect()
    }

    /// The tables to show. There is one even when it has no rows.
    pub(super) fn tables(&self) -> Vec<Range<usize>> {
        if self.sections.is_empty() { vec![Range::default()] } else { self.sections.clone() }
    }

    /// What stands above all the tables.
    pub(super) fn top(&self) -> Heading<'_> {
        let mut heading = self.view.heading("table.title");
        heading.notices.extend(self.freeze_notice());
        heading
    }

    pub(super) fn label(&self, column: &Column<'_>) -> String {
        let renamed = self.renamed.iter().rfind(|(kind, _)| *kind == column.kind);
        renamed.map_or_else(|| column.label(self.standings, self.view.language), |(_, label)| label.clone())
    }

    /// The heading of one of the tables of `--by`.
    pub(super) fn heading(&self, rows: &Range<usize>) -> Option<String> {
        self.heading_in(rows, self.view.language)
    }

    /// By table of `--by`: its value, and its heading and the name of its sheet in every language.
    pub(crate) fn section_names(&self) -> Vec<Vec<String>> {
        let Some(by) = &self.standings.tallied.field.by else { return Vec::new() };
        let value = |rows: &Range<usize>| vec![by.text(self.standings.ranking.entries[rows.start]).to_owned()];
        let mut names: Vec<Vec<String>> = self.sections.iter().map(value).collect();
        for language in Language::all() {
            let headings: Vec<String> =
                self.sections.iter().filter_map(|rows| self.heading_in(rows, language)).collect();
            for ((names, sheet), heading) in names.iter_mut().zip(xlsx::sheet_names(&headings)).zip(headings) {
                names.extend([sheet, heading]);
            }
        }
        names
    }

    fn heading_in(&self, rows: &Range<usize>, language: Language) -> Option<String> {
        let field = &self.standings.tallied.field;
        let entry = self.standings.ranking.entries[rows.clone().next().filter(|_| field.by.is_some())?];
        let (mut parts, mut lacks_a_part) = (Vec::new(), false);
        for by in field.by_columns() {
            match by.text(entry) {
                _ if self.disclosure.hides(Kind::Section(by)) => lacks_a_part = true,
                "" => parts.push(language.say("table.blank", &[("category", &by.header)])),
                value if header_key(value).starts_with(&header_key(&by.header)) => parts.push(value.to_owned()),
                // The name of a file or a sheet speaks for itself.
                value if ["file", "sheet"].contains(&by.header.as_str()) => parts.push(value.to_owned()),
                value if self.standings.round.schema.tournament.is_some() => {
                    parts.push(format!("{}: {value}", capitalised(SheetWord::Group.written(language))))
                }
                value => parts.push(format!("{}: {value}", capitalised(&by.header))),
            }
        }
        if lacks_a_part {
            let number = self.sections.partition_point(|section| section.start <= rows.start);
            parts.push(language.say("table.numbered", &[("number", &number)]));
        }
        Some(parts.join(", ")).filter(|heading| !heading.is_empty())
    }

    pub(super) fn text(&self, row: usize, column: &Column<'a>) -> String {
        let (language, round, standing) = (self.view.language, &self.standings.round, self.standings.row(row));
        match (self.cell(row, column), column.kind) {
            (Cell::Rank(rank), Kind::Rank) if standing.is_tied() => format!("={rank}"),
            (Cell::Empty, Kind::Rank) if standing.is_guest() && standing.status().is_none() => {
                language.label("guest").to_lowercase()
            }
            (_, Kind::Status) if self.is_waiting(row) => language.get("table.waiting").to_owned(),
            (Cell::Word(word), Kind::Why) => match round.measure(word) {
                Some(at) => round.measures[at].label(language),
                None => language.label(word),
            },
            (Cell::Figure(places), Kind::List(ListColumn::Moved)) => movement(places),
            (Cell::Word(word), _) => language.label(word),
            (Cell::Figure(0), Kind::Measure(at)) if round.measures[at].is_behind() => String::new(),
            (Cell::Figure(value), Kind::Measure(at))
                if round.measures[at].signed || round.measures[at].is_behind() && column.duration =>
            {
                let sign = if value > 0 { "+" } else { "" };
                format!("{sign}{}", phrases::short_figure(value, column.duration, column.decimals, language))
            }
            // A gap in time means nothing to someone who has been lapped.
            (Cell::Empty, Kind::Measure(at)) if round.measures[at].is_behind() && column.duration => {
                let laps = self.laps_down(row).filter(|&laps| laps > 0 && !self.disclosure.hides_a_measure());
                laps.map(|count| language.say("table.laps_down", &[("count", &count)])).unwrap_or_default()
            }
            (cell, _) => self.text_of(cell, column),
        }
    }

    /// For the formats that strike a discarded score out.
    pub(super) fn text_without_brackets(&self, row: usize, column: &Column<'a>) -> String {
        match self.cell(row, column) {
            Cell::Score { value, status, .. } => self.text_of(Cell::Score { value, status, discarded: false }, column),
            _ => self.text(row, column),
        }
    }

    fn text_of(&self, cell: Cell<'_>, column: &Column<'_>) -> String {
        let mut text = String::new();
        cell.print_with(&mut text, |out, value| {
            out.push_str(&self.view.language.figure(value, column.duration, column.decimals))
        });
        text
    }

    /// The rank as its column has it.
    pub(super) fn rank_text(&self, row: usize) -> String {
        let column = self.columns.iter().find(|column| column.kind == Kind::Rank);
        column.map(|column| self.text(row, column)).unwrap_or_default()
    }

    /// The deciding figures, each with its label: `Time 6:28.498`.
    pub(super) fn key_figures(&self, row: usize) -> Vec<String> {
        let keys = self.stressed_measures();
        let is_key =
            |column: &&Column<'a>| column.wanted && matches!(column.kind, Kind::Measure(at) if keys.contains(&at));
        let figure = |column: &Column<'a>| {
            let text = Some(self.text(row, column)).filter(|text| !text.is_empty())?;
            Some(format!("{}\u{a0}{text}", self.label(column)))
        };
        self.columns.iter().filter(is_key).filter_map(figure).collect()
    }

    /// Those who scored for a team, each with their score: `Ana 1, Rui 4`. Empty for any other competitor.
    pub(super) fn scorers(&self, row: usize) -> String {
        let grid = EventGrid::of(self.standings).filter(|_| !self.disclosure.hides_scorers());
        let scorers = grid.map(|grid| grid.scorers(self.entry(row))).unwrap_or_default();
        let in_words = |(name, score): &(&str, i64)| {
            let (name, score) = (self.disclosure.member(name), self.view.language.value(*score, false));
            format!("{name}\u{a0}{score}").trim().to_owned()
        };
        scorers.iter().map(in_words).collect::<Vec<_>>().join(", ")
    }

    /// The opponent in a game of a crosstable, if they may be named.
    pub(super) fn opponent(&self, row: usize, column: &Column<'a>) -> Option<&str> {
        let (Kind::Event(event), Cell::Game { opponent: Some(_), .. }) = (column.kind, self.cell(row, column)) else {
            return None;
        };
        let opponent = self.grid()?.opponent(self.entry(row), event)?;
        self.disclosure.shows(opponent).then(|| self.disclosure.known_as(opponent))
    }

    /// Whether a row goes through or goes down.
    pub(super) fn zone(&self, row: usize) -> Option<Trend> {
        let is_shown = |column: &ListColumn| !self.disclosure.hides(Kind::List(*column));
        let mut shown = [ListColumn::Qualified, ListColumn::Relegated].into_iter().filter(is_shown);
        shown.find_map(|column| column.trend(self.standings.row(row)))
    }

    pub(super) fn trend(&self, row: usize, column: &Column<'_>) -> Option<Trend> {
        if let Kind::List(column) = column.kind { column.trend(self.standings.row(row)) } else { None }
    }

    pub(super) fn freeze_notice(&self) -> Option<String> {
        let (time, language) = (EventGrid::of(self.standings)?.frozen_since()?, self.view.language);
        Some(language.say("table.frozen", &[("time", &language.value(time, true))]))
    }

    /// What the marks in the grid mean. `discards` is the key of the phrase for those.
    pub(super) fn legend(&self, discards: &str) -> Option<&'static str> {
        let mut events = self.columns.iter().filter(|column| matches!(column.kind, Kind::Event(_)));
        let discarded =
            |column| self.rows().any(|row| matches!(self.cell(row, column), Cell::Score { discarded: true, .. }));
        match self.grid()?.style()? {
            Style::Tries => events.next().map(|_| self.view.language.get("table.attempts")),
            Style::Games => events.next().map(|_| self.view.language.get("table.games")),
            Style::Scores if self.grid()?.has_jumps() => events.next().map(|_| self.view.language.get("table.jumps")),
            Style::Scores => events.any(discarded).then(|| self.view.language.get(discards)),
        }
    }

    /// A line for each decision.
    pub(super) fn notes(&self) -> Vec<String> {
        let decisions = self.disclosure.decisions();
        decisions.iter().map(|ruling| phrases::decision_line(self.standings, ruling, self.view.language)).collect()
    }
}
