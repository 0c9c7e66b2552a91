//! Taking results as they are read: into running totals where those are enough, and otherwise keeping each one.

use super::absences::Absences;
use super::gathered::{Gathered, GatheredResults};
use super::half_filled::HalfFilledRows;
use super::kept::Kept;
use super::match_sheet::{self, MatchSheet};
use super::roster_values::RosterValues;
use super::short_cuts::ShortCut;
use super::{implausible, unused};
use crate::base::error::{Location, Result, Warning};
use crate::base::value::names::Names;
use crate::base::value::status::Status;
use crate::base::value::{NOBODY, NONE, UNIT};
use crate::engine::stages::Totals;
use crate::load::{Opened, Results, Roll, Ruling};
use crate::reading::{Binding, Decision, LaneEvent};
use crate::rules::formula::{Column, Input, Scope, Type};
use crate::rules::stages::Occasion;
use crate::rules::{Kind, Measure, Round};
use std::borrow::Cow;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Collector {
    round: Arc<Round>,
    roster_values: RosterValues,
    /// By slot.
    texts: Vec<Names>,
    sink: Sink,
    half_filled: HalfFilledRows,
    absences: Option<Absences>,
    /// The matches as they are written, if those are kept.
    sheet: Option<MatchSheet>,
    warnings: Vec<Warning>,
}

#[derive(Clone)]
enum Sink {
    /// The statuses are by entry, and may be short.
    Running {
        totals: Totals<'static>,
        statuses: Vec<Option<Status>>,
    },
    Kept {
        kept: Box<Kept>,
        short_cut: ShortCut,
    },
}

/// A lane's values, as formulas see them.
struct LaneScope<'a>(&'a Results<'a>);

impl Scope for LaneScope<'_> {
    fn rows(&self) -> usize {
        self.0.entries.len()
    }

    fn column(&self, input: Input) -> Column<'_> {
        if let Input::Value(slot) = input { self.0.values[slot].borrowed() } else { Column::Same(NONE) }
    }

    fn matters(&self, row: usize) -> bool {
        self.0.entries[row] != NOBODY
    }

    fn location(&self, row: usize) -> Option<Location> {
        Some(self.0.at(row))
    }
}

/// Whether a check, a decision or a file asks something of single results.
fn asks_of_single_results(round: &Round, opened: &Opened) -> bool {
    let is_text = |input| matches!(input, Input::Value(slot) if round.schema.values[slot].kind == Type::Text);
    !implausible::sums_that_reward_absence(round).is_empty()
        || round.measures.iter().any(|measure| measure.reads(is_text))
        || opened.decisions.iter().any(Decision::changes_results)
        || round.schema.has_matches
        || opened.bindings().iter().any(|binding| binding.running_total.is_some())
}

/// Whether a competitor may have several results in one event, which a stage makes one of.
fn may_combine_results(round: &Round, opened: &Opened) -> bool {
    let may_repeat = |binding: &&Binding| {
        binding.lanes.iter().any(|lane| !matches!(lane.event, LaneEvent::None | LaneEvent::Column(_)))
    };
    round.stages.iter().any(|stage| stage.occasion == Occasion::Repeats) && opened.bindings().iter().any(may_repeat)
}

impl Collector {
    pub(crate) fn new(round: &Arc<Round>, opened: &Opened, keep_results: bool) -> Result<Self> {
        let mut texts = vec![Names::new(round.schema.exact_names); round.schema.values.len()];
        let roster_values = RosterValues::read(&round.schema, opened.roster.as_ref(), &mut texts)?;
        let warnings = unused::roles_that_nothing_fills(round, &opened.bindings(), &roster_values)?;
        let kept = |short_cut: ShortCut| Sink::Kept { kept: Box::new(Kept::new(round)), short_cut };
        let sink = if keep_results || asks_of_single_results(round, opened) {
            kept(ShortCut::None)
        } else if round.needs_each_result() || opened.bindings().iter().any(|binding| binding.layout.warn_if_identical)
        {
            kept(if opened.decisions.is_empty() { ShortCut::by_competitor(round) } else { ShortCut::None })
        } else if may_combine_results(round, opened) {
            kept(ShortCut::best_tries(round))
        } else {
            let totals =
                Totals::new(round.measures.iter().filter_map(Measure::folding).cloned().map(Cow::Owned).collect());
            Sink::Running { totals, statuses: Vec::new() }
        };
        let may_be_absent = round.schema.roles.iter().any(|role| role.kind == Kind::Number && !role.takes_status);
        Ok(Self {
            round: round.clone(),
            roster_values,
            texts,
            sink,
            half_filled: HalfFilledRows::new(round),
            absences: may_be_absent.then(Absences::default),
            sheet: (keep_results || round.schema.tournament.is_some()).then(MatchSheet::default),
            warnings,
        })
    }

    pub(crate) fn add(&mut self, results: &mut Results<'_>) -> Result<()> {
        match_sheet::follow_remarks(&self.round.schema, results, &mut self.warnings)?;
        self.complete(results)?;
        self.half_filled.look_at(results, &self.round.schema, &mut self.warnings);
        let telling = columns_with_gaps(&self.round, results);
        if let Some(absences) = &mut self.absences {
            absences.note(results, &telling);
        }
        let (totals, statuses) = match &mut self.sink {
            Sink::Kept { kept, short_cut } => {
                kept.start_file(results);
                if let Some(sheet) = &mut self.sheet {
                    sheet.note(results, kept.len());
                }
                return if short_cut.take(results, kept) { Ok(()) } else { kept.append(results, &telling) };
            }
            Sink::Running { totals, statuses } => (totals, statuses),
        };
        for (row, status) in
            results.batch.statuses(results.lane).filter(|(_, status)| self.round.status_spreads(*status))
        {
            statuses.resize(results.field.len(), None);
            if let Some(held) = statuses.get_mut(results.entries[row] as usize) {
                *held = Some(status.graver(*held));
            }
        }
        let unmerged: Option<Vec<u32>> = results.merged.as_ref().map(|merged| {
            results.entries.iter().zip(merged).map(|(&entry, &merged)| if merged { NOBODY } else { entry }).collect()
        });
        let counted = unmerged.as_deref().unwrap_or(results.entries);
        totals.add(results.field.len(), [counted, counted], &LaneScope(results))
    }

    /// Gives the values that are not figures of the file: its texts, those of the roster, and the defaults.
    fn complete(&mut self, results: &mut Results<'_>) -> Result<()> {
        let mut ids = Vec::new();
        for (slot, texts) in self.texts.iter_mut().enumerate() {
            if let Some(column) = results.lane.text_column(slot) {
                texts.number(&results.batch.names[column], &mut ids)?;
                let value = |&id: &u32| if id == NOBODY { NONE } else { i64::from(id) * UNIT };
                results.values[slot] = Column::Each(ids.iter().map(value).collect());
            }
        }
        if let Some(slot) = self.round.schema.row_slot {
            let rows = (results.rows_before as i64..).take(results.entries.len());
            results.values[slot] = Column::Each(rows.map(|row| row * UNIT).collect());
        }
        self.roster_values.fill(results);
        for role in self.round.schema.defaults.iter().map(|&role| &self.round.schema.roles[role]) {
            let (Some(slot), Some(default)) = (role.slot, &role.default) else { continue };
            if results.lane.takes_default(slot) {
                let default = default.evaluate(&LaneScope(results))?.into_owned();
                results.values[slot] = match &results.values[slot] {
                    Column::Same(_) => default,
                    Column::Each(from_roster) => {
                        let or_default =
                            |(row, &value): (usize, &i64)| if value == NONE { default.get(row) } else { value };
                        Column::Each(from_roster.iter().enumerate().map(or_default).collect())
                    }
                };
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self, roll: Roll, rulings: Vec<Ruling>, warnings: &mut Vec<Warning>) -> Result<Gathered> {
        warnings.extend(self.warnings);
        let Roll { field, absent, events, sources, .. } = roll;
        let sheet = self.sheet.unwrap_or_default();
        let results = match self.sink {
            Sink::Running { totals, statuses } => {
                GatheredResults::Folded { totals: totals.finish(field.len())?, statuses }
            }
            Sink::Kept { mut kept, mut short_cut } => {
                let is_all_in_short_cut = kept.len() == 0 && field.by.is_none() && field.out.is_empty();
                let schedule = is_all_in_short_cut.then(|| kept.schedule(&events, &sources, &self.round)).flatten();
                let totals = schedule.and_then(|(schedule, positions)| {
                    short_cut.totals(&self.round, field.len(), (&schedule, &positions), &self.texts)
                });
                if let Some(totals) = totals {
                    GatheredResults::Folded { totals, statuses: Vec::new() }
                } else {
                    short_cut.give_up(&mut kept);
                    kept.finish(&self.round, &field, &events, &sources, &sheet, warnings)?
                }
            }
        };
        let (marked, blank) = self.absences.unwrap_or_default().finish(&self.round.schema);
        let mut gathered = Gathered {
            adjustments: self.roster_values.as_measures(&self.round.measures, &field),
            has_begun: absent.is_empty() || field.listed().count() > absent.len(),
            field: Arc::new(field),
            only_on_roster: absent,
            marked_absent: marked,
            blank,
            rulings,
            texts: Arc::new(self.texts),
            sheet: Arc::new(sheet),
            runs: Vec::new(),
            results,
        };
        gathered.warn_of_absent_words(&self.round, warnings);
        gathered.find_events_of_decisions(&self.round, warnings)?;
        Ok(gathered)
    }
}

/// The columns that decide whether a row has any value: none if every row has.
fn columns_with_gaps<'r>(round: &Round, results: &'r Results<'_>) -> Vec<&'r Column<'r>> {
    let across = results.binding.layout.across.as_ref().and_then(|across| round.schema.roles[across.role].slot);
    let is_result = |slot: &usize| across.map_or(*slot != round.schema.date_slot(), |across| *slot == across);
    let columns: Vec<&Column<'_>> =
        results.lane.read_slots().filter(is_result).map(|slot| &results.values[slot]).collect();
    if columns.iter().all(|column| column.has_gaps()) { columns } else { Vec::new() }
}
