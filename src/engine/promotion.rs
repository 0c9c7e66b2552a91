//! The one way in which standings become the results of the next round.

use super::order::list::in_place;
use super::stages::{Frame, Origin, Origins, Values};
use super::standings::{Earlier, Standings};
use super::tally::measures::Adjustment;
use super::tally::{Gathered, Kept, Tallied};
use crate::base::error::{Error, Result, Warning, quoted};
use crate::base::message::message;
use crate::base::value::name::header_key;
use crate::base::value::{NOBODY, NONE, UNIT};
use crate::load::{Category, Field, Ruling};
use crate::reading::Verdict;
use crate::rules::{Promotion, Round, Standing};
use foldhash::HashMap;
use std::sync::Arc;

/// What a round starts from.
pub(super) struct Promoted {
    pub(super) results: Gathered,
    /// The standings whose rows the results are.
    pub(super) from: Option<Earlier>,
    pub(super) picked: Option<Picked>,
    /// Decisions that an earlier round has carried out, which this one only lists.
    pub(super) notes: Vec<Ruling>,
}

/// Those who alone get a row, and the standings that they were picked from.
pub(super) struct Picked {
    pub(super) entries: Vec<u32>,
    pub(super) from: Arc<Standings>,
}

impl Promoted {
    /// Results that come from no earlier round.
    pub(super) fn read(results: Gathered) -> Self {
        Self { results, from: None, picked: None, notes: Vec::new() }
    }
}

pub(super) fn promote(earlier: Arc<Standings>, to: &Round, warnings: &mut Vec<Warning>) -> Result<Promoted> {
    match (&to.from, earlier.gathered.clone()) {
        (Some(Promotion::Standing(standing)), _) => rows_as_results(earlier.clone(), standing, to, warnings),
        (Some(Promotion::Place(place)), Some(mut results)) => {
            let entries = in_place(*place, &earlier.tallied, &earlier.ranking, warnings);
            let is_own =
                |ruling: &Ruling| results.rulings.iter().any(|own| own.decision.location == ruling.decision.location);
            let notes = earlier.tallied.rulings.iter().filter(|ruling| !is_own(ruling)).cloned().collect();
            // A decision that gave a final place meant a place in the competitor's own table.
            let is_place = |ruling: &Ruling| matches!(ruling.decision.verdict, Verdict::Place(_));
            results.rulings.retain(|ruling| ruling.event.is_some() || !is_place(ruling));
            let from = earlier.from.clone();
            Ok(Promoted { results, from, picked: Some(Picked { entries, from: earlier.clone() }), notes })
        }
        _ => Err(Error::usage(message!("criterion-needs-results", name = &to.name))),
    }
}

fn rows_as_results(
    earlier: Arc<Standings>,
    standing: &Standing,
    to: &Round,
    warnings: &mut Vec<Warning>,
) -> Result<Promoted> {
    let (tallied, old) = (&earlier.tallied, &earlier.tallied.field);
    let teams = standing.team.as_ref().and_then(|header| old.attribute(header));
    let (field, new_entries) = regroup(&earlier, teams)?;
    let listed = earlier.ranking.entries.all();
    let new_entry = |row: usize| new_entries[listed[row] as usize];
    let event_of = |entry: u32| old.event_of_table.as_ref().map_or(NOBODY, |events| events.id(entry));

    // Someone on the roster who was in no event has a row there, which is no result.
    let is_result = |row: &usize| old.event_of_table.is_none() || event_of(listed[*row]) != NOBODY;
    let (rows, idle): (Vec<usize>, Vec<usize>) =
        (0..listed.len()).filter(|&row| new_entry(row) != NOBODY).partition(is_result);
    let entries: Vec<u32> = rows.iter().map(|&row| listed[row]).collect();

    let mut frame = Frame::new(to.schema.values.len());
    let finishes = entries.iter().map(|&entry| (new_entries[entry as usize], event_of(entry)));
    frame.supply(&finishes.collect::<Vec<_>>());
    if let Some(slot) = standing.rank {
        let rank = |&row: &usize| earlier.row(row).rank().map_or(NONE, |rank| i64::from(rank) * UNIT);
        frame.values[slot] = Values::each(rows.iter().map(rank).collect());
    }
    for &(slot, measure) in &standing.measures {
        frame.values[slot] =
            Values::each(entries.iter().map(|&entry| tallied.measures[measure][entry as usize]).collect());
    }
    for (result, &entry) in entries.iter().enumerate() {
        frame.set_status(result, tallied.statuses[entry as usize]);
    }
    let mut names = Vec::new();
    if let Some(events) = &old.event_of_table {
        take_origins(&mut frame, &earlier, &entries, to);
        names.extend(events.values.iter());
    }
    let calendar = Kept::put_events_in_order(&mut frame, names, &[], to, warnings);

    let mut results = Gathered::of_results(field, frame, calendar);
    results.only_on_roster = idle.into_iter().map(new_entry).collect();
    results.has_begun = tallied.has_begun;
    results.warn_of_absent_words(to, warnings);
    let notes = if teams.is_some() {
        results.adjustments = adjustments_of_members(&earlier, &entries, &new_entries, to);
        tallied.rulings.iter().map(|ruling| Ruling { entry: NOBODY, ..ruling.clone() }).collect()
    } else {
        results.rulings = tallied.deferred.iter().filter_map(|ruling| moved(ruling, &new_entries)).collect();
        notes_by_event(tallied, &new_entries, results.events())
    };
    Ok(Promoted { results, from: Some(Earlier { standings: earlier, rows: rows.into() }), picked: None, notes })
}

/// The same decision about the competitor's entry in the next round, if they have one.
fn moved(ruling: &Ruling, new_entries: &[u32]) -> Option<Ruling> {
    let entry = *new_entries.get(ruling.entry as usize).filter(|&&entry| entry != NOBODY)?;
    Some(Ruling { entry, ..ruling.clone() })
}

/// The decisions that were carried out, each under the event whose table it was in.
fn notes_by_event(tallied: &Tallied, new_entries: &[u32], events: &[String]) -> Vec<Ruling> {
    let positions: HashMap<&str, u32> = events.iter().map(String::as_str).zip(0..).collect();
    let note = |ruling: &Ruling| {
        let name = tallied.field.event_of_table.as_ref().map(|events| events.text(ruling.entry));
        Some(Ruling { event: name.and_then(|name| positions.get(name).copied()), ..moved(ruling, new_entries)? })
    };
    tallied.rulings.iter().filter_map(note).collect()
}

fn means_no_team(text: &str) -> bool {
    ["unattached", "unatt", "avulso", "semequipe", "semclube"].contains(&header_key(text).as_str())
}

/// The next round's field, and for each entry of this round its entry there: the same person, or their team, in the
/// same categories.
fn regroup(earlier: &Standings, teams: Option<&Category>) -> Result<(Field, Vec<u32>)> {
    let old = &earlier.tallied.field;
    let (mut numbers, mut firsts, mut new_entries) = (HashMap::default(), Vec::new(), vec![NOBODY; old.len()]);
    // Someone whom nobody could name has taken a place, and scores only for a team.
    for entry in old.listed().filter(|&entry| teams.is_some() || !old.is_unknown(entry)) {
        let who = teams.map_or(old.person(entry), |teams| teams.id(entry));
        if who == NOBODY || teams.is_some_and(|teams| means_no_team(teams.text(entry))) {
            continue;
        }
        let categories: Vec<u32> = old.by_columns().iter().map(|column| column.id(entry)).collect();
        new_entries[entry as usize] = *numbers.entry((who, categories)).or_insert_with(|| {
            firsts.push(entry);
            firsts.len() as u32 - 1
        });
    }
    let mut field = old.regrouped(&firsts, teams)?;
    let Some(teams) = teams else { return Ok((field, new_entries)) };
    for of_teams in field.attributes.iter_mut().chain(&mut field.shown) {
        let Some(own) = old.category(&of_teams.header) else { continue };
        for entry in earlier.ranking.entries.all() {
            if let Some(held) = of_teams.set(new_entries[entry as usize], own.id(entry)) {
                let (team, header) = (quoted(teams.text(entry)), &own.header);
                let (one, other) = (quoted(own.values.get(held)), quoted(own.text(entry)));
                return Err(
                    Error::input(message!("team-in-two", team, header, one, other)).help(message!("teams-by-category"))
                );
            }
        }
    }
    Ok((field, new_entries))
}

/// A competitor's standing in an event takes the file, the line and the date of their first result in it.
fn take_origins(frame: &mut Frame, earlier: &Standings, entries: &[u32], to: &Round) {
    let Some(read) = earlier.tallied.ledger.as_ref().map(|ledger| &ledger.levels[0]) else { return };
    let (mut origins, mut dates) = (Origins::default(), Vec::new());
    origins.files.clone_from(&read.origins.files);
    for &entry in entries {
        let first = read.of(entry).first().map(|&row| row as usize);
        origins.push(first.and_then(|row| read.origin(row)).unwrap_or(Origin::NOWHERE), 1);
        dates.push(first.map_or(NONE, |row| read.values[earlier.round.schema.date_slot()].get(row)));
    }
    if dates.iter().any(|&date| date != NONE) {
        frame.values[to.schema.date_slot()] = Values::each(dates);
    }
    frame.origins = Arc::new(origins);
}

/// A member's penalty is in the team's sum already, unless the measure is worked out again.
fn adjustments_of_members(earlier: &Standings, members: &[u32], teams: &[u32], to: &Round) -> Vec<Adjustment> {
    let mut adjustments = Adjustment::all(&earlier.tallied.rulings, &earlier.round);
    adjustments.retain(|one| to.measures[one.measure].folding().is_none() && teams[one.entry as usize] != NOBODY);
    for one in &mut adjustments {
        one.result = members.iter().position(|&member| member == one.entry);
        one.entry = teams[one.entry as usize];
    }
    adjustments
}
