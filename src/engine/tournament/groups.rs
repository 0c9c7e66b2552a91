//! The groups of a tournament, and who has each place in them.

use super::outcomes::MatchOutcome;
use crate::base::error::{Error, Result, Warning, quoted};
use crate::base::language::Language;
use crate::base::message::{list, message};
use crate::base::value::NOBODY;
use crate::base::value::sheet_words::SheetWord;
use crate::base::value::slot::Slot;
use crate::engine::order::{self, list::ties};
use crate::engine::promotion::promote;
use crate::engine::scoring::{Scoring, rank_round};
use crate::engine::stages::Frame;
use crate::engine::standings::Standings;
use crate::engine::tally::{Gathered, MatchSheet, SheetMatch};
use crate::load::Category;
use crate::reading::Verdict;
use crate::rules::Round;
use foldhash::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// The matches that are in groups, by their positions in the sheet, each with its results in the groups' frame.
pub(super) type InGroups = Vec<(usize, [Option<usize>; 2])>;

/// The results of the groups alone, with an entry for each side in each of its groups.
pub(super) fn results(all: &Gathered, frame: &Frame, round: &Round) -> Result<(InGroups, Gathered)> {
    let header = round.schema.setup.by.as_deref().unwrap_or(SheetWord::Group.written(Language::default()));
    let mut groups = Category::plain(header, round.schema.exact_names);
    let (mut numbers, mut from) = (HashMap::default(), Vec::new());
    let (mut in_groups, mut rows, mut entries, mut opponents) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (at, one) in all.sheet.iter().enumerate().filter(|(_, one)| !one.cells.group.is_empty()) {
        let group = groups.values.add(&one.cells.group)?;
        let mut sides = [NOBODY; 2];
        for (side, &entry) in sides.iter_mut().zip(&one.sides).filter(|(_, entry)| **entry != NOBODY) {
            let name = all.field.name(entry);
            if Slot::is_written(name) {
                return Err(
                    Error::input(message!("slot-in-a-group", slot = quoted(name))).at(one.cells.location.clone())
                );
            }
            *side = *numbers.entry((group, entry)).or_insert_with(|| {
                from.push(entry);
                groups.of.push(group);
                from.len() as u32 - 1
            });
        }
        let results = [0, 1].map(|side| {
            rows.push(one.results[side]? as u32);
            entries.push(sides[side]);
            opponents.push(sides[1 - side]);
            Some(rows.len() - 1)
        });
        in_groups.push((at, results));
    }
    let mut part = frame.subset(&rows);
    (part.entries, part.opponents) = (Arc::new(entries), Arc::new(opponents));
    let mut field = all.field.regrouped(&from, None)?;
    field.by = Some(groups);
    let mut results = all.part(field, &from, part);
    // A decision that gives a place or an award is about the final ranking, and not about a group.
    results.rulings.retain(|ruling| {
        ruling.event.is_some() || !matches!(ruling.decision.verdict, Verdict::Place(_) | Verdict::Award(_))
    });
    let matches = in_groups.iter().map(|&(at, results)| SheetMatch { results, ..all.sheet[at].clone() });
    results.sheet = Arc::new(MatchSheet::of(matches.collect()));
    Ok((in_groups, results))
}

/// Who has a place, as far as that can be said.
pub(super) enum Holder {
    /// A person of the whole field.
    Known(u32),
    /// Matches are still to be played.
    Awaited,
    /// The rules leave several level, and this asks which it is.
    Level(Error),
}

pub(super) struct GroupTables<'a> {
    scoring: &'a Scoring,
    pub(super) tables: Option<Arc<Standings>>,
    /// By position in the sheet.
    pub(super) outcomes: HashMap<usize, MatchOutcome>,
    /// By group: a match of it is still to be played.
    is_open: Vec<bool>,
    /// By place: those who have it, ranked across the groups.
    across: HashMap<u32, Arc<Standings>>,
}

impl<'a> GroupTables<'a> {
    pub(super) fn new(
        scoring: &'a Scoring,
        tables: Option<Arc<Standings>>,
        sheet: &MatchSheet,
        in_groups: &InGroups,
    ) -> Self {
        let mut groups = Self {
            scoring,
            tables: tables.clone(),
            outcomes: HashMap::default(),
            is_open: Vec::new(),
            across: HashMap::default(),
        };
        let Some((tables, ledger)) = tables.as_ref().and_then(|tables| Some((tables, tables.tallied.ledger.as_ref()?)))
        else {
            return groups;
        };
        let (frame, field) = (&ledger.levels[0], &tables.tallied.field);
        groups.is_open = vec![false; field.by.as_ref().map_or(0, |by| by.values.len())];
        for &(at, results) in in_groups {
            let outcome = MatchOutcome::of(frame, results, &tables.round.schema);
            let entries = results.into_iter().flatten().map(|result| frame.entries[result]);
            // Nobody waits for a bye, or for the matches of a side that has withdrawn.
            let is_void = sheet[at].sides.contains(&NOBODY)
                || entries.clone().any(|entry| tables.tallied.statuses[entry as usize].is_some());
            for entry in entries.filter(|_| !outcome.is_played && !is_void) {
                groups.is_open[field.section(entry) as usize] = true;
            }
            groups.outcomes.insert(at, outcome);
        }
        groups
    }

    pub(super) fn are_finished(&self) -> bool {
        !self.is_open.contains(&true)
    }

    /// `written` is the slot as the sheet has it.
    pub(super) fn holder(&mut self, slot: &Slot, written: &str) -> Result<Holder> {
        let nowhere = || Error::input(message!("slot-to-no-place", slot = quoted(written)));
        let tables = self.tables.clone().ok_or_else(nowhere)?;
        let (ranking, field) = (&tables.ranking, &tables.tallied.field);
        match *slot {
            Slot::Place(place, ref name) => {
                let groups = &field.by.as_ref().ok_or_else(nowhere)?.values;
                // The sheet may say `Group A` where the slot says `A`.
                let by_last_word =
                    || groups.iter().position(|group| group.rsplit(' ').next() == Some(name)).map(|at| at as u32);
                let group = groups.find(name).or_else(by_last_word).ok_or_else(nowhere)?;
                let rows = ranking.sections.iter().find(|rows| field.section(ranking.entries[rows.start]) == group);
                let rows = rows.filter(|rows| (1..=rows.len()).contains(&(place as usize))).ok_or_else(nowhere)?;
                if self.is_open[group as usize] {
                    return Ok(Holder::Awaited);
                }
                in_place(&tables, rows, place, written).ok_or_else(nowhere)
            }
            Slot::Best { place, rank } => {
                let long_enough: Vec<&Range<usize>> =
                    ranking.sections.iter().filter(|rows| rows.len() >= place as usize).collect();
                if place == 0 || !(1..=long_enough.len()).contains(&(rank as usize)) {
                    return Err(nowhere());
                }
                if !self.are_finished() {
                    return Ok(Holder::Awaited);
                }
                let mut holders = long_enough.into_iter().filter_map(|rows| in_place(&tables, rows, place, written));
                if let Some(level) = holders.find(|holder| matches!(holder, Holder::Level(_))) {
                    return Ok(level);
                }
                if !self.across.contains_key(&place) {
                    let (round, warnings) = (Arc::new(tables.round.across(place)), &mut Vec::new());
                    let picked = promote(tables.clone(), &round, warnings)?;
                    self.across.insert(place, Arc::new(rank_round(self.scoring, &round, picked, false, warnings)?));
                }
                let across = &self.across[&place];
                in_place(across, &(0..across.ranking.entries.len()), rank, written).ok_or_else(nowhere)
            }
            Slot::Winner(_) | Slot::Loser(_) => Err(nowhere()),
        }
    }

    /// A side may be disqualified after it has played in the knock-out. Its slot would then go to the next in its group,
    /// and with it a score that they never made.
    pub(super) fn doubt_of_status(&self, slot: &Slot, written: &str) -> Result<Option<Warning>> {
        let tables = self.tables.as_ref().filter(|tables| tables.tallied.has_statuses());
        let (Some(tables), Slot::Place(place, group)) = (tables, slot) else { return Ok(None) };
        let (positions, field) = (order::positions(&tables.round, &tables.tallied)?, &tables.tallied.field);
        let group = field.by.as_ref().and_then(|by| by.values.find(group));
        let is_passed_over = |&entry: &u32| {
            Some(field.section(entry)) == group
                && tables.tallied.statuses[entry as usize].is_some()
                && positions[entry as usize] <= *place
        };
        let question = |entry| {
            Warning::question(message!("slot-passes-over", who = field.quoted(entry), slot = quoted(written)))
                .help(message!("name-who-played"))
        };
        Ok(field.listed().find(is_passed_over).map(question))
    }

    /// Someone who is in the knock-out, and someone above them in their group who is not.
    pub(super) fn passed_over(&self, plays_on: impl Fn(u32) -> bool) -> Option<[u32; 2]> {
        let tables = self.tables.as_ref().filter(|_| self.are_finished())?;
        let person = |row: usize| tables.tallied.field.person(tables.ranking.entries[row]);
        tables.ranking.sections.iter().find_map(|rows| {
            let ties = ties(&tables.ranking, rows);
            let at = ties.iter().position(|tie| tie.iter().any(|&row| !plays_on(person(row))))?;
            let out = ties[at].iter().find(|&&row| !plays_on(person(row)))?;
            let below = ties[at + 1..].iter().flatten().find(|&&row| plays_on(person(row)))?;
            Some([person(*below), person(*out)])
        })
    }
}

/// Who has a place among some rows. There is nobody if too few have a rank.
fn in_place(standings: &Standings, rows: &Range<usize>, place: u32, slot: &str) -> Option<Holder> {
    let mut counted = 0;
    let reaches = |tie: &Vec<usize>| {
        counted += tie.len();
        counted >= place as usize
    };
    let tie = ties(&standings.ranking, rows).into_iter().find(reaches)?;
    if let [row] = tie[..] {
        return Some(Holder::Known(standings.tallied.field.person(standings.ranking.entries[row])));
    }
    let level = || tie.iter().map(|&row| standings.row(row).competitor());
    let names = list(level().map(quoted), 10);
    let mut question = Error::asking(message!("level-across-slot", slot = quoted(slot), names));
    for name in level().take(4) {
        let cell = if name.contains(',') { format!("\"{name}\"") } else { name.to_owned() };
        question = question.help(message!("add-tiebreak", who = quoted(name), line = format!("{cell},tiebreak,1,")));
    }
    Some(Holder::Level(question))
}
