//! A table's columns bound to a layout: what to read from each, and how a row becomes results.

use super::Dialect;
use super::cells::{How, Reading};
use super::columns::{self, Choice, Condition, Finder, named_column};
use super::decimal_mark::DecimalMarks;
use super::formats::table::Table;
use super::non_result_rows::NonResultRows;
use super::option_columns::By;
use crate::error::{Error, Location, Result, Warning, listed, pasteable, quoted};
use crate::rules::{Kind, Layout, Plan, RoleId, Source};
use crate::value::events::{number_in, running_order};
use crate::value::name::is_blank;
use crate::value::number;
use std::collections::HashSet;

/// One result of each row. Indexes are into the batch's names and readings.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    pub(crate) competitor: usize,
    pub(crate) opponent: Option<usize>,
    pub(crate) event: LaneEvent,
    /// By slot.
    pub(super) values: Vec<Feed>,
    /// Everything read for it, which is where its status may come from.
    pub(super) readings: Vec<usize>,
}

impl Lane {
    /// Whether nothing in the file fills a slot.
    pub(crate) fn takes_default(&self, slot: usize) -> bool {
        self.values[slot] == Feed::Default
    }

    /// Which of the batch's names fills a slot of text.
    pub(crate) fn text_column(&self, slot: usize) -> Option<usize> {
        if let Feed::Text(at) = self.values[slot] { Some(at) } else { None }
    }

    /// The slots that come from the row, and not from the rules.
    pub(crate) fn read_slots(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.values.len()).filter(|&slot| matches!(self.values[slot], Feed::Reading(_)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LaneEvent {
    None,
    Named(usize),
    Numbered(usize),
    /// The header of the lane's column.
    Column(String),
    File,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Feed {
    Same(i64),
    Reading(usize),
    /// Among the batch's names.
    Text(usize),
    /// No column fills it.
    Default,
}

/// What to do about rows that agree on some columns.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Repeats {
    Merge,
    /// The headers of the columns, none if it is just the competitor.
    Warn(Vec<String>),
    WarnIdentical,
}

pub(crate) struct Binding {
    pub(crate) location: Location,
    pub(crate) headers: Vec<String>,
    pub(crate) layout: Layout,
    /// The text columns to number, and whether each must be filled.
    pub(crate) names: Vec<(usize, Option<RoleId>)>,
    pub(super) readings: Vec<Reading>,
    pub(crate) lanes: Vec<Lane>,
    /// A slot whose values are sums so far.
    pub(crate) running_total: Option<usize>,
    pub(crate) label: Option<usize>,
    pub(crate) by: Option<By>,
    pub(crate) attributes: Vec<usize>,
    pub(crate) repeats: Option<Repeats>,
    pub(super) repeat_key: Vec<usize>,
    /// The supplied total of a row of events.
    pub(super) total: Option<Reading>,
    pub(super) conditions: Vec<Condition>,
    pub(super) note_left_out: bool,
    pub(super) screen: Option<NonResultRows>,
    /// If the competitor column is an id: a column of names that repeat, in case the id never does.
    pub(crate) rival: Option<String>,
    pub(super) used: Vec<usize>,
}

struct Binder<'a> {
    table: &'a Table,
    plan: &'a Plan,
    dialect: &'a Dialect,
    choice: Choice<'a>,
    binding: Binding,
}

impl Binding {
    /// The header of the column that names the competitor, if it is the same for every result.
    pub(crate) fn competitor_header(&self) -> Option<&str> {
        let first = self.lanes.first()?.competitor;
        self.lanes.iter().all(|lane| lane.competitor == first).then(|| self.headers[self.names[first].0].as_str())
    }

    pub(super) fn new(table: &Table, plan: &Plan, dialect: &Dialect, warnings: &mut Vec<Warning>) -> Result<Self> {
        let choice = columns::choose(table, plan)?;
        let binding = Self {
            location: table.location.clone(),
            headers: table.headers.clone(),
            layout: choice.layout.clone(),
            names: Vec::new(),
            readings: Vec::new(),
            lanes: Vec::new(),
            running_total: None,
            label: None,
            by: None,
            attributes: Vec::new(),
            repeats: None,
            repeat_key: Vec::new(),
            total: None,
            conditions: Vec::new(),
            note_left_out: false,
            screen: None,
            rival: None,
            used: (0..table.headers.len()).filter(|&column| choice.uses(column)).collect(),
        };
        let mut binder = Binder { table, plan, dialect, choice, binding };
        binder.lanes();
        binder.check_sequence()?;
        binder.repeats(warnings)?;
        binder.competitor_choice(warnings);
        binder.mark_warnings(warnings);
        let Binder { mut binding, choice, .. } = binder;
        binding.label = plan.role_of(Kind::Label).and_then(|role| choice.columns[role].first().copied());
        if !table.generated {
            let mut names: Vec<usize> = binding.lanes.iter().map(|lane| binding.names[lane.competitor].0).collect();
            names.dedup();
            binding.screen = Some(NonResultRows::new(table, names, binding.used.clone(), plan.keep_totals));
        }
        Ok(binding)
    }

    /// Where one of a row's names stands.
    pub(crate) fn at_name(&self, line: u64, name: usize) -> Location {
        let column = self.names[name].0;
        self.location.cell(line, column, &self.headers[column])
    }

    pub(super) fn name(&mut self, column: usize, required: Option<RoleId>) -> usize {
        self.names.iter().position(|known| *known == (column, required)).unwrap_or_else(|| {
            self.names.push((column, required));
            self.names.len() - 1
        })
    }
}

impl Binder<'_> {
    fn reading(&self, role: RoleId, how: How, columns: &[usize]) -> Reading {
        let (kind, slot) = (self.plan.roles[role].kind, self.plan.roles[role].slot);
        let marks = |column| {
            DecimalMarks::settle(&self.table.head, column, self.table.delimiter, self.dialect, kind == Kind::Duration)
        };
        Reading {
            role,
            how,
            columns: columns.iter().map(|&column| (column, marks(column))).collect(),
            takes_status: self.plan.roles[role].takes_status,
            takes_unplayed: matches!(how, How::Side(_))
                || kind == Kind::Count && slot.is_some_and(|slot| self.choice.layout.all_or_none.contains(&slot)),
        }
    }

    /// Reads a column once, however many results use it.
    fn read(&mut self, role: RoleId, how: How, columns: &[usize]) -> usize {
        let (readings, roles) = (&self.binding.readings, &self.plan.roles);
        let alike =
            |other: RoleId| other == role || roles[role].kind == Kind::Count && roles[other].kind == Kind::Count;
        let same = |known: &Reading| {
            known.how == how && alike(known.role) && known.columns.iter().map(|(column, _)| column).eq(columns)
        };
        readings.iter().position(same).unwrap_or_else(|| {
            self.binding.readings.push(self.reading(role, how, columns));
            self.binding.readings.len() - 1
        })
    }

    fn fill(&mut self, lane: &mut Lane, role: RoleId, how: How, columns: &[usize], own_column: bool) {
        let Some(&column) = columns.first() else { return };
        let needed = own_column && self.choice.layout.needs.contains(&role);
        match self.plan.roles[role].kind {
            Kind::Competitor => {
                lane.competitor = self.binding.name(column, (needed || self.is_match()).then_some(role))
            }
            Kind::Opponent => lane.opponent = Some(self.binding.name(column, self.plan.role_of(Kind::Competitor))),
            Kind::Event => lane.event = LaneEvent::Named(self.binding.name(column, needed.then_some(role))),
            Kind::Text => {
                if let Some(slot) = self.plan.roles[role].slot {
                    lane.values[slot] = Feed::Text(self.binding.name(column, needed.then_some(role)));
                }
            }
            Kind::Label | Kind::Untyped => {}
            kind => {
                let reading = self.read(role, how, columns);
                lane.readings.push(reading);
                if let Some(slot) = self.plan.roles[role].slot {
                    lane.values[slot] = Feed::Reading(reading);
                } else if kind == Kind::Sequence {
                    lane.event = LaneEvent::Numbered(reading);
                }
            }
        }
    }

    fn is_match(&self) -> bool {
        self.choice.layout.results.iter().flatten().any(|(role, _)| self.plan.roles[*role].kind == Kind::Opponent)
    }

    fn lanes(&mut self) {
        let (layout, columns) = (self.choice.layout, self.choice.columns.clone());
        let values = vec![Feed::Default; self.plan.values.len()];
        for result in &layout.results {
            let event = if layout.file_is_event { LaneEvent::File } else { LaneEvent::None };
            let mut lane = Lane { competitor: 0, opponent: None, event, values: values.clone(), readings: Vec::new() };
            for &role in layout
                .needs
                .iter()
                .chain(&layout.optional)
                .filter(|&&role| result.iter().all(|(target, _)| *target != role))
            {
                columns[role]
                    .chunks(1)
                    .filter(|_| self.plan.roles[role].kind != Kind::Untyped)
                    .for_each(|column| self.fill(&mut lane, role, How::Plain, column, true));
            }
            for &(role, ref source) in result {
                let (how, columns) = match *source {
                    Source::Constant(value) => {
                        self.plan.roles[role].slot.into_iter().for_each(|slot| lane.values[slot] = Feed::Same(value));
                        continue;
                    }
                    Source::Event(ref name) => {
                        lane.event = LaneEvent::Column(name.clone());
                        continue;
                    }
                    Source::Wins(from, side) => (How::Side(side), columns[from].clone()),
                    Source::Column(from) => (How::Plain, columns[from].clone()),
                    Source::RunningTotal(from) => {
                        self.binding.running_total = self.plan.roles[role].slot;
                        (How::Plain, columns[from].clone())
                    }
                    Source::Between(from, to) => (How::Between, vec![columns[from][0], columns[to][0]]),
                    Source::Side(from, side) => (How::Side(side), columns[from].clone()),
                    Source::Sum { role, drop_lowest, drop_highest } => {
                        (How::Sum { drop_lowest, drop_highest }, columns[role].clone())
                    }
                };
                self.fill(&mut lane, role, how, &columns, false);
            }
            let Some(across) = &layout.across else {
                self.binding.lanes.push(lane.clone());
                for &column in columns::shared_step(result, self.plan).iter().flat_map(|&role| &columns[role][1..]) {
                    let competitor = self.binding.name(column, None);
                    self.binding.lanes.push(Lane { competitor, ..lane.clone() });
                }
                continue;
            };
            let headers: Vec<&str> =
                columns[across.role].iter().map(|&column| self.table.headers[column].as_str()).collect();
            for at in running_order(&headers) {
                let mut lane = Lane { event: LaneEvent::Column(headers[at].to_owned()), ..lane.clone() };
                self.fill(&mut lane, across.role, How::Plain, &columns[across.role][at..=at], false);
                self.binding.lanes.push(lane);
            }
            let total = across
                .total
                .iter()
                .flat_map(|&role| self.optional_columns(role))
                .find(|column| !columns[across.role].contains(column));
            self.binding.total = total.map(|column| self.reading(across.role, How::Plain, &[column]));
        }
    }

    /// Columns for laps 1, 2 and 4 leave everyone with a hole.
    fn check_sequence(&self) -> Result<()> {
        let Some(role) = self.plan.role_of(Kind::Sequence).filter(|_| !self.plan.events.allow_holes.value) else {
            return Ok(());
        };
        let numbered = |lane: &Lane| if let LaneEvent::Column(header) = &lane.event { number_in(header) } else { None };
        let numbers: Option<Vec<u64>> = self.binding.lanes.iter().map(numbered).collect();
        // Columns named by hand may be any that the user likes.
        let gap = numbers
            .iter()
            .filter(|_| self.plan.setup.columns.is_empty())
            .flat_map(|numbers| numbers.windows(2))
            .find(|pair| pair[1] > pair[0].saturating_add(1));
        gap.map_or(Ok(()), |pair| {
            let allow = self
                .plan
                .events
                .allow_holes
                .option("allow")
                .map(|option| format!("to count only those that are there, add {option}"));
            Err(Error::input(format!("there is no column for {} {}", self.plan.roles[role].name, pair[0] + 1))
                .maybe_help(allow)
                .at(self.table.at_header()))
        })
    }

    fn optional_columns(&self, role: RoleId) -> Vec<usize> {
        let (finder, role) = (Finder::new(&self.table.headers), &self.plan.roles[role]);
        finder.named(role, self.plan).unwrap_or_else(|| finder.candidates(role))
    }

    fn repeats(&mut self, warnings: &mut Vec<Warning>) -> Result<()> {
        let (table, layout, once_per) = (self.table, self.choice.layout, &self.plan.events.once_per);
        let option = once_per.parameter.as_ref().map_or_else(|| "once_per".to_owned(), |name| format!("--set {name}"));
        let need = |header: &String| {
            named_column(table, header)?.ok_or_else(|| columns::no_such_column(table, header, &option))
        };
        let found: Vec<Option<usize>> = layout
            .warn_if_repeated
            .iter()
            .map(|&role| self.choice.columns[role].first().or(self.optional_columns(role).first()).copied())
            .collect();
        (self.binding.repeats, self.binding.repeat_key) = if !once_per.value.is_empty() {
            let key: Vec<usize> = once_per.value.iter().map(need).collect::<Result<_>>()?;
            let overlooked = found.iter().flatten().filter(|column| {
                !key.contains(column) && self.binding.competitor_header() != Some(&table.headers[**column])
            });
            let overlooked = listed(overlooked.map(|&column| quoted(&table.headers[column])), 10);
            warnings.extend((!overlooked.is_empty()).then(|| {
                Warning::new(format!("{option} leaves out {overlooked}, so rows that differ only there are merged too"))
            }));
            (Some(Repeats::Merge), key)
        } else if layout.warn_if_identical {
            (Some(Repeats::WarnIdentical), (0..table.headers.len()).collect())
        } else if let Some(Some(_)) = found.first() {
            let key: Vec<usize> = found.into_iter().flatten().collect();
            let mut shown: Vec<usize> = key
                .iter()
                .copied()
                .filter(|&column| self.binding.competitor_header() != Some(&table.headers[column]))
                .collect();
            shown.sort_unstable();
            (Some(Repeats::Warn(shown.into_iter().map(|column| table.headers[column].clone()).collect())), key)
        } else {
            (None, Vec::new())
        };
        Ok(())
    }

    /// Says which column was taken for the competitor, where there was a choice.
    fn competitor_choice(&mut self, warnings: &mut Vec<Warning>) {
        let (table, role, finder) = (self.table, self.plan.competitor(), Finder::new(&self.table.headers));
        let Some(chosen) =
            self.plan.role_of(Kind::Competitor).and_then(|role| self.choice.columns[role].first().copied())
        else {
            return;
        };
        let labels = self.plan.role_of(Kind::Label).map_or(&[][..], |role| &self.choice.columns[role]);
        let mut others = finder.candidates(role);
        others.retain(|column| !self.choice.uses(*column) || labels.contains(column));
        let Some(&next) = others.first().filter(|_| finder.named(role, self.plan).is_none()) else { return };
        let option = format!("--column {}", pasteable(&format!("competitor={}", table.headers[next])));
        warnings.push(Warning::note(format!(
            "the competitor is the column {}; for another, add {option}",
            quoted(&table.headers[chosen])
        )));
        let several_rows =
            self.binding.lanes.iter().any(|lane| matches!(lane.event, LaneEvent::Named(_) | LaneEvent::Numbered(_)));
        if several_rows && finder.matching(&role.headers[..role.ids]).contains(&chosen) {
            let mut seen = HashSet::new();
            let mut cells = (0..table.head.rows()).map(|row| table.head.cell(row, next)).filter(|cell| !is_blank(cell));
            self.binding.rival = cells.any(|cell| !seen.insert(cell)).then(|| table.headers[next].clone());
        }
    }

    fn mark_warnings(&self, warnings: &mut Vec<Warning>) {
        let columns = || self.binding.readings.iter().flat_map(|reading| &reading.columns);
        let proved = |mark: number::Decimal| columns().any(|(_, marks)| marks.is_proved() && marks.decimal == mark);
        let (dots, commas) = (proved(number::Decimal::Dot), proved(number::Decimal::Comma));
        for (column, marks) in columns() {
            let at = || format!("{}, column {}", self.table.location, quoted(&self.table.headers[*column]));
            if let Some(value) = &marks.doubtful {
                warnings.push(Warning::new(format!(
                    "{}: the decimal mark is \"{}\", so the mark in {} separates thousands",
                    at(),
                    marks.decimal.mark(),
                    quoted(value)
                )));
            } else if marks.assumed && if marks.decimal == number::Decimal::Dot { commas } else { dots } {
                warnings.push(Warning::new(format!("{}: \"{}\" was read as the decimal mark, unlike in other columns; if it separates thousands, add --decimal", at(), marks.decimal.mark())));
            }
        }
    }
}
