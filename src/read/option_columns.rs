//! Binding the columns that options name, and warning of those that nothing uses.

use super::bind::Binding;
use super::columns::{self, Finder, figures_in, named_column};
use super::formats::table::Table;
use crate::error::{Error, Result, Warning, listed, quoted};
use crate::rules::{Attempts, Plan};
use std::collections::HashSet;

/// Columns that the options want from the results, by header.
#[derive(Debug, Default)]
pub(crate) struct OptionColumns {
    /// `--by`, unless the roster has it.
    pub(crate) by: Option<String>,
    /// Each with the option that wants it.
    pub(crate) attributes: Vec<(String, &'static str)>,
    /// The headers of `--where` that the roster has.
    pub(crate) on_roster: Vec<String>,
    pub(crate) label: bool,
    /// Whom `--where` leaves out, so that a decision about them is no mistake.
    pub(crate) left_out: bool,
}

/// Where `--by` finds a row's table.
#[derive(Clone, Debug)]
pub(crate) enum By {
    /// Among the batch's names.
    Column(usize),
    /// The whole file or sheet is one table, of this name.
    Source(String),
}

impl Binding {
    /// Binds the columns that options name. This waits for the roster, which may have them instead.
    pub(super) fn add_wanted(
        &mut self,
        table: &Table,
        plan: &Plan,
        wanted: &OptionColumns,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let need = |header: &str, option: &str| {
            named_column(table, header)?.ok_or_else(|| columns::no_such_column(table, header, option))
        };
        self.label = self.label.filter(|_| wanted.label).map(|column| self.name(column, None));
        self.by = match &wanted.by {
            None => None,
            Some(header) if ["file", "sheet"].contains(&header.as_str()) && named_column(table, header)?.is_none() => {
                Some(By::Source(
                    table.location.sheet.clone().filter(|_| header == "sheet").unwrap_or_else(|| table.location.stem()),
                ))
            }
            Some(header) => Some(By::Column(self.name(need(header, "--by")?, None))),
        };
        for (header, option) in &wanted.attributes {
            let at = self.name(need(header, option)?, None);
            self.attributes.push(at);
        }
        let column = |header: &str| match wanted.on_roster.iter().any(|known| known == header) {
            true => named_column(table, header),
            false => need(header, "--where").map(Some),
        };
        self.conditions = columns::conditions(&plan.setup.filters, column)?;
        self.note_left_out = wanted.left_out;
        if let Some(attempts) = plan.attempts() {
            self.check_attempts(table, plan, attempts, warnings)?;
        }
        self.warn_of_spare_columns(table, plan, warnings);
        Ok(())
    }

    fn warn_of_spare_columns(&self, table: &Table, plan: &Plan, warnings: &mut Vec<Warning>) {
        let in_use: HashSet<usize> = (self.used.iter().copied())
            .chain(self.names.iter().map(|(column, _)| *column))
            .chain(self.conditions.iter().map(|condition| condition.column))
            .chain(self.total.iter().map(|total| total.columns[0].0))
            .chain(Finder::new(&table.headers).candidates(plan.competitor()))
            .collect();
        let spare = (0..table.headers.len()).filter(|column| !in_use.contains(column));
        let first_named = table.headers.iter().position(|header| !header.is_empty()).unwrap_or(0);
        let (unnamed, named): (Vec<usize>, Vec<usize>) = spare
            .filter(|&column| column > first_named || !table.headers[column].is_empty())
            .partition(|&column| table.headers[column].is_empty());
        if let Some(column) = unnamed.into_iter().find(|&column| figures_in(table, column).0 > 0) {
            warnings.push(Warning::new(format!(
                "{}: column {} has figures and no header, and was left out",
                table.location,
                column + 1
            )));
        }
        let expected = Finder::new(&table.headers).matching(&plan.warn_if_left_out);
        let numbers = named.into_iter().filter(|&column| {
            (self.layout.warn_of_numbers || expected.contains(&column))
                && matches!(figures_in(table, column), (figures, others) if figures > others)
        });
        let numbers = listed(numbers.map(|column| quoted(&table.headers[column])), 20);
        if !numbers.is_empty() {
            let advice = if self.layout.warn_of_numbers {
                "to count one, name all that count with --column"
            } else {
                "penalties go in --decisions"
            };
            warnings.push(Warning::new(format!(
                "{}: these columns hold numbers and were not counted: {numbers}; {advice}",
                table.location
            )));
        }
    }

    fn check_attempts(
        &self,
        table: &Table,
        plan: &Plan,
        attempts: &Attempts,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let column = |slot| {
            self.readings
                .iter()
                .find(|reading| plan.roles[reading.role].slot == Some(slot))
                .map(|reading| reading.columns[0].0)
        };
        let mut sorting = self
            .names
            .iter()
            .map(|(column, _)| *column)
            .chain(self.conditions.iter().map(|condition| condition.column));
        if attempts.freeze.value.is_some() && sorting.any(|used| Some(used) == column(attempts.verdict)) {
            return Err(Error::usage("choosing or grouping by the verdict would give away what the freeze hides"));
        }
        let Some(time) = column(attempts.time) else { return Ok(()) };
        let times = || (0..table.head.rows()).map(|row| table.head.cell(row, time));
        let may_be_hours = |time: &str| {
            time.split_once(':').is_some_and(|(first, last)| first.trim_start_matches('0').len() < 2 && last.len() == 2)
        };
        if let Some(example) = times().next_back().filter(|_| times().all(may_be_hours)) {
            warnings.push(Warning::new(format!(
                "{}: times like {} were read as minutes and seconds; write hours as {example}:00",
                table.location,
                quoted(example)
            )));
        }
        Ok(())
    }
}
