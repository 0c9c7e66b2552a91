//! The table as people read it: labels, their language's figures, and no column that says nothing.

use super::event_grid::Style;
use super::table::{Cell, Column, Kind, Table};
use crate::explain::phrases;
use crate::language::capitalised;
use crate::value::name::header_key;
use std::ops::Range;

/// A place on the podium, or an award of its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Medal {
    Gold,
    Silver,
    Bronze,
}

impl<'a> Table<'a> {
    /// The columns worth showing in one of the tables.
    pub(super) fn telling_columns(&self, rows: &Range<usize>) -> Vec<&Column<'a>> {
        let telling = |column: &&Column<'a>| match column.kind {
            Kind::Rank | Kind::Competitor => true,
            Kind::Section(_) => false,
            Kind::Event(_) if !self.standings.tallied.field.separate => true,
            _ => column.wanted && (rows.is_empty() || rows.clone().any(|row| !self.text(row, column).is_empty())),
        };
        self.columns.iter().filter(telling).collect()
    }

    /// The tables to show. There is one even when it has no rows.
    pub(super) fn tables(&self) -> impl Iterator<Item = Range<usize>> {
        self.sections.iter().cloned().chain(self.sections.is_empty().then_some(0..0))
    }

    pub(super) fn label(&self, column: &Column<'_>) -> String {
        let (language, plan) = (self.view.language, &self.standings.plan);
        match column.kind {
            Kind::Measure(at) => language.measure(&plan.measures[at]),
            Kind::Within(at) => {
                capitalised(&language.say("table.within", &[("category", &plan.setup.rank_within[at].join("/"))]))
            }
            Kind::Event(event) => self.grid().map(|grid| grid.events()[event as usize].clone()).unwrap_or_default(),
            Kind::Text(category) | Kind::Section(category) => language.label(&category.header),
            _ => language.label(column.header.trim_end_matches('_')),
        }
    }

    /// The heading of one of the tables of `--by`.
    pub(super) fn heading(&self, rows: &Range<usize>) -> Option<String> {
        let by = self.standings.tallied.field.by.as_ref().filter(|_| !rows.is_empty())?;
        Some(match by.text(self.standings.ranking.entries[rows.start]) {
            "" => self.view.language.say("table.blank", &[("category", &by.header)]),
            value if header_key(value).starts_with(&header_key(&by.header)) => value.to_owned(),
            value => format!("{}: {value}", capitalised(&by.header)),
        })
    }

    pub(super) fn is_numeric(column: &Column<'_>) -> bool {
        matches!(column.kind, Kind::Rank | Kind::Measure(_) | Kind::Within(_) | Kind::Event(_))
    }

    pub(super) fn text(&self, row: usize, column: &Column<'a>) -> String {
        let (language, plan, standing) = (self.view.language, &self.standings.plan, self.standings.row(row));
        match (self.cell(row, column), column.kind) {
            (Cell::Rank(rank), Kind::Rank) if standing.is_tied() => format!("={rank}"),
            (Cell::Empty, Kind::Rank) if standing.is_guest() && standing.status().is_none() => {
                language.label("guest").to_lowercase()
            }
            (Cell::Word(word), _) => plan
                .measure(word)
                .filter(|_| matches!(column.kind, Kind::Why))
                .map_or_else(|| language.label(word), |at| language.measure(&plan.measures[at])),
            (Cell::Figure(0), Kind::Measure(at)) if plan.measures[at].is_behind() => String::new(),
            (Cell::Figure(value), Kind::Measure(at))
                if plan.measures[at].signed || plan.measures[at].is_behind() && column.duration =>
            {
                format!(
                    "{}{}",
                    if value > 0 { "+" } else { "" },
                    phrases::short_figure(value, column.duration, column.decimals, language)
                )
            }
            (cell, _) => self.text_of(cell, column),
        }
    }

    pub(super) fn text_of(&self, cell: Cell<'_>, column: &Column<'_>) -> String {
        let mut text = String::new();
        cell.print_with(&mut text, |out, value| {
            out.push_str(&self.view.language.figure(value, column.duration, column.decimals))
        });
        text
    }

    /// The colour of a row: its award if the rules give any, or else its place on the podium.
    pub(super) fn medal(&self, row: usize) -> Option<Medal> {
        let standing = self.standings.row(row);
        let at = match self.standings.ranking.awards.are_given() {
            true => ["gold", "silver", "bronze"].iter().position(|&medal| standing.award() == Some(medal))?,
            false => standing.rank()? as usize - 1,
        };
        [Medal::Gold, Medal::Silver, Medal::Bronze].get(at).copied()
    }

    /// The lines under the title.
    pub(super) fn notices(&self) -> Vec<String> {
        let freeze = self.standings.plan.attempts().and_then(|attempts| attempts.freeze.value);
        let frozen = freeze
            .map(|time| self.view.language.say("table.frozen", &[("time", &self.view.language.value(time, true))]));
        self.view.note.iter().cloned().chain(frozen).collect()
    }

    /// What the marks in the grid mean. `discards` is the key of the phrase for those.
    pub(super) fn legend(&self, discards: &str) -> Option<&'static str> {
        let mut events = self.columns.iter().filter(|column| matches!(column.kind, Kind::Event(_)));
        let discarded =
            |column| self.rows().any(|row| matches!(self.cell(row, column), Cell::Score { discarded: true, .. }));
        match self.grid()?.style()? {
            Style::Tries => events.next().map(|_| self.view.language.get("table.attempts")),
            Style::Games => events.next().map(|_| self.view.language.get("table.games")),
            Style::Scores => events.any(discarded).then(|| self.view.language.get(discards)),
        }
    }

    /// A line for each decision.
    pub(super) fn notes(&self) -> Vec<String> {
        let language = self.view.language;
        let note = |ruling: &crate::tally::Ruling| {
            language.say(
                "decision.line",
                &[("who", &ruling.who), ("what", &phrases::decision(self.standings, ruling, language))],
            )
        };
        self.standings.tallied.rulings.iter().map(note).collect()
    }
}
