//! Binding the columns that options name, and warning of those that nothing uses.

use super::bind::Binding;
use super::columns::{self, Finder, figures_in, named_column};
use super::formats::table::Table;
use super::lanes::{Lane, LaneEvent};
use super::personal_columns;
use crate::error::{Error, Result, Warning, listed, quoted};
use crate::rules::{Attempts, Plan, Role};
use std::collections::HashSet;

/// What the options want from a file of results.
#[derive(Debug, Default)]
pub(crate) struct OptionColumns {
    /// The columns that say something of each competitor.
    pub(crate) details: Vec<Wanted>,
    /// If each event is a competition of its own.
    pub(crate) event: Option<EventColumn>,
    /// The headers of `--where` that the roster has.
    pub(crate) on_roster: Vec<String>,
    pub(crate) label: bool,
    /// Whom `--where` leaves out, so that a decision about them is no mistake.
    pub(crate) left_out: bool,
    pub(crate) several_files: bool,
}

/// `option` is the one that names the header, without its dashes.
#[derive(Debug)]
pub(crate) enum Wanted {
    Yes {
        header: String,
        option: &'static str,
    },
    IfThere {
        header: String,
        option: &'static str,
    },
    /// The roster has it.
    No,
}

#[derive(Debug)]
pub(crate) struct EventColumn {
    /// What `--column` says, if anything. An empty header means that no column is the event.
    pub(crate) header: Option<String>,
    /// The event's name if the file has no such column.
    pub(crate) name_of_file: String,
}

/// Where a row has its value.
#[derive(Clone, Debug)]
pub(crate) enum Cells {
    /// Among the batch's names.
    Column(usize),
    /// It is the same for the whole file or sheet.
    Same(String),
}

/// The options' columns in one file.
#[derive(Debug, Default)]
pub(crate) struct BoundOptions {
    /// One for each that is wanted.
    pub(crate) details: Vec<Option<Cells>>,
    pub(crate) event: Option<Cells>,
    /// Among the batch's names: columns such as the school, which are read only to spot namesakes.
    pub(crate) watched: Vec<usize>,
    /// It is a list of finishers, in which one may have no name.
    pub(crate) takes_unnamed: bool,
    uses: Vec<(usize, &'static str)>,
}

impl BoundOptions {
    /// Each column that is read for an option, with the option's name.
    pub(crate) fn uses(&self) -> &[(usize, &'static str)] {
        &self.uses
    }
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
        for detail in &wanted.details {
            let cells = match detail {
                Wanted::No => None,
                Wanted::IfThere { header, option } => self.cells(table, header, option)?,
                Wanted::Yes { header, option } => Some(self.needed_cells(table, header, option)?),
            };
            self.options.details.push(cells);
        }
        if let (Some(role), Some(event)) = (&plan.table_per_event, &wanted.event) {
            self.options.event = Some(self.event_cells(table, role, event)?);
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
        self.allow_empty_names(plan);
        self.watch_for_namesakes(plan, wanted.several_files);
        Ok(())
    }

    fn option_column(&mut self, column: usize, option: &'static str) -> Cells {
        self.options.uses.push((column, option));
        Cells::Column(self.name(column, None))
    }

    /// `file` and `sheet` work as headers, unless a column has that name.
    fn cells(&mut self, table: &Table, header: &str, option: &'static str) -> Result<Option<Cells>> {
        let location = &table.location;
        Ok(match (named_column(table, header)?, header) {
            (Some(column), _) => Some(self.option_column(column, option)),
            (None, "file") => Some(Cells::Same(location.stem())),
            (None, "sheet") => Some(Cells::Same(location.sheet.clone().unwrap_or_else(|| location.stem()))),
            (None, _) => None,
        })
    }

    fn needed_cells(&mut self, table: &Table, header: &str, option: &'static str) -> Result<Cells> {
        self.cells(table, header, option)?.ok_or_else(|| columns::no_such_column(table, header, &format!("--{option}")))
    }

    fn event_cells(&mut self, table: &Table, role: &Role, event: &EventColumn) -> Result<Cells> {
        let column = match event.header.as_deref() {
            Some("") => None,
            Some(header) => return self.needed_cells(table, header, "column"),
            None => Finder::new(&table.headers).candidates(role).into_iter().find(|column| !self.used.contains(column)),
        };
        Ok(match column {
            Some(column) => self.option_column(column, "column"),
            None => Cells::Same(event.name_of_file.clone()),
        })
    }

    /// A side of a match may be empty where there are byes, and so may the name in a list of finishers.
    fn allow_empty_names(&mut self, plan: &Plan) {
        let is_a_finisher = |lane: &Lane| lane.opponent.is_none() && !matches!(lane.event, LaneEvent::Numbered(_));
        let ranks_finishers = plan.places_by_event() || plan.has_status_for_no_result();
        self.options.takes_unnamed =
            ranks_finishers && self.competitor_header().is_some() && self.lanes.iter().all(is_a_finisher);
        if self.options.takes_unnamed || self.layout.byes {
            for name in self.lanes.iter().flat_map(|lane| [Some(lane.competitor), lane.opponent]).flatten() {
                self.names[name].1 = None;
            }
        }
    }

    /// Where several rows go to one name, a column such as the school may show that they are two people's.
    fn watch_for_namesakes(&mut self, plan: &Plan, several_files: bool) {
        let Some(header) = self.competitor_header() else { return };
        let has_events = |lane: &Lane| matches!(lane.event, LaneEvent::Named(_) | LaneEvent::Numbered(_));
        let competitor = plan.competitor();
        let is_an_id = !Finder::new(&[header.to_owned()]).matching(&competitor.headers[..competitor.ids]).is_empty();
        if !(several_files || self.lanes.iter().any(has_events) || matches!(self.options.event, Some(Cells::Column(_))))
            || !plan.setup.tell_apart.is_empty()
            || is_an_id
            || self.label.is_some()
            || personal_columns::heads_a_group(header)
        {
            return;
        }
        let mut columns = if plan.places_by_event() || plan.table_per_event.is_some() {
            personal_columns::lasting_columns(&self.headers)
        } else {
            personal_columns::telling_columns(&self.headers)
        };
        columns.retain(|column| !self.used.contains(column) && self.names.iter().all(|(read, _)| read != column));
        for column in columns.into_iter().take(2) {
            let name = self.name(column, None);
            self.options.watched.push(name);
        }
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
