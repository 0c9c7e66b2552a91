//! Points by place, and what a status or a missing result scores.

use super::ledger::{Fate, Ledger, Record, Records};
use super::{Field, Ruling, Tallied, too_many_results};
use crate::error::{Error, Result, Warning, quoted};
use crate::limits;

use crate::rules::formula::{Column, Formula};
use crate::rules::{Places, Points};
use crate::value::figure::shown;
use crate::value::{NOBODY, NONE, UNIT, in_range, number};
use foldhash::HashMap;
use std::collections::{BTreeMap, BTreeSet};

/// The results of the others who were placed in a ruling's event.
fn rivals(places: &Places, results: &Records, field: &Field, entry: u32, event: u32) -> Vec<usize> {
    let rival = |record: &Record| {
        record.event == event
            && record.entry != entry
            && record.status.is_none()
            && field.competition(record.entry) == field.competition(entry)
    };
    (0..results.items.len())
        .filter(|&at| rival(&results.items[at]) && results.values[places.place][at] != NONE)
        .collect()
}

/// Takes a competitor out of an event's places. The others close up.
pub(super) fn vacate(
    places: &Places,
    results: &mut Records,
    field: &Field,
    ruling: &Ruling,
    event: u32,
    warnings: &mut Vec<Warning>,
) {
    let rivals = rivals(places, results, field, ruling.entry, event);
    let mut warn = |text: &str| warnings.push(Warning::new(format!("{}: {text}", ruling.decision.location)));
    for own in results.of_event(ruling.entry, event) {
        let left = std::mem::replace(&mut results.values[places.place][own], NONE);
        if left == NONE || results.items[own].status.is_some() {
            continue;
        }
        if rivals.iter().any(|&at| results.values[places.place][at] == left) {
            warn(
                "someone else has the same place in that event, and everyone behind moved up; if it holds several races, use --by",
            );
        }
        let behind: Vec<usize> = rivals.iter().copied().filter(|&at| results.values[places.place][at] > left).collect();
        behind.iter().for_each(|&at| results.values[places.place][at] -= UNIT);
        if behind.iter().any(|&at| results.values[places.into][at] != NONE) {
            warn("others move up, but those with points in the results keep those points");
        }
    }
}

/// Puts a competitor who has been taken out at a place. The others make room.
pub(super) fn insert(places: &Places, results: &mut Records, field: &Field, entry: u32, event: u32, place: i64) {
    for at in rivals(places, results, field, entry, event) {
        results.values[places.place][at] += if results.values[places.place][at] >= place { UNIT } else { 0 };
    }
    for (earlier, at) in results.of_event(entry, event).enumerate() {
        (results.items[at].status, results.items[at].fate) =
            (None, if earlier == 0 { Fate::Counted } else { Fate::Bettered });
        (results.values[places.place][at], results.values[places.into][at]) = (place, NONE);
    }
}

/// What `formula` gives in each competition, from its number of entries. Guests took places too, so they count.
fn by_competition(formula: Option<&Formula>, tallied: &Tallied) -> Result<BTreeMap<u32, i64>> {
    let mut entries: BTreeMap<u32, i64> = BTreeMap::new();
    tallied.field.listed().for_each(|entry| *entries.entry(tallied.field.competition(entry)).or_default() += UNIT);
    let score = |count: i64| formula.map_or(Ok(0), |formula| Ok(formula.evaluate(&[Column::Same(count)])?.get(0)));
    entries.into_iter().map(|(competition, count)| Ok((competition, score(count)?))).collect()
}

pub(super) fn score(
    places: &Places,
    ledger: &mut Ledger,
    tallied: &Tallied,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let for_status = by_competition(places.status.as_ref(), tallied)?;
    let results = &mut ledger.results;
    let key = |record: &Record, place: i64| (tallied.field.competition(record.entry), record.event, place);
    let mut sharing: HashMap<(u32, u32, i64), i64> = HashMap::default();
    for (record, place) in results.items.iter().zip(&mut results.values[places.place]) {
        if record.status.is_some() {
            *place = NONE;
        } else if places.share_ties && *place != NONE && record.fate == Fate::Counted {
            *sharing.entry(key(record, *place)).or_default() += 1;
        }
    }
    let beaten_by_a_status = |&(record, &place): &(&Record, &i64)| {
        matches!(places.points, Points::Place)
            && places.status.is_some()
            && for_status.get(&tallied.field.competition(record.entry)).is_some_and(|&score| place >= score)
    };
    if let Some((record, &place)) = results.items.iter().zip(&results.values[places.place]).find(beaten_by_a_status) {
        let who = quoted(tallied.field.name(record.entry));
        warnings.push(Warning::new(format!("{who} has place {}, beyond the number of entries, so a DNF scores no worse; a --roster can list all who entered", shown(place, false))));
    }
    let mut faults = Vec::new();
    for (at, record) in results.items.iter().enumerate() {
        let place = results.values[places.place][at];
        let tied = || sharing.get(&key(record, place)).copied().unwrap_or(1);
        let points = match (record.status, &places.points) {
            _ if results.values[places.into][at] != NONE => continue,
            (Some(status), _) if places.need_points.contains(&status) => None,
            (Some(_), _) => for_status.get(&tallied.field.competition(record.entry)).copied(),
            _ if place == NONE => continue,
            // A place like 2.5 has been shared already.
            (None, Points::Place) if place % UNIT != 0 => Some(place),
            (None, Points::Place) => in_range(i128::from(place) + i128::from((tied() - 1) * UNIT / 2)),
            (None, Points::Table(table)) => number::whole(place).map(|place| {
                let shared =
                    table.iter().skip(place as usize - 1).take(tied() as usize).map(|&points| i128::from(points)).sum();
                number::divide(shared, tied().into()) as i64
            }),
        };
        results.values[places.into][at] = points.unwrap_or(NONE);
        faults.extend(points.is_none().then_some((record.source, record.line, at)));
    }
    let Some(&(.., at)) = faults.iter().min() else { return Ok(()) };
    let record = results.items[at];
    let what = record.status.map_or_else(
        || format!("the place {}", shown(results.values[places.place][at], false)),
        |status| status.code().to_owned(),
    );
    let error = Error::input(format!(
        "the rules cannot tell what {what} scores for {}",
        quoted(tallied.field.name(record.entry))
    ));
    Err(ledger.error_at(at, error.help("give the score in a points column")))
}

/// Scores every event that was held and in which an entry has no result.
pub(super) fn add_missing(places: &Places, cells: &mut Records, tallied: &Tallied) -> Result<()> {
    let (Some(formula), field) = (&places.missing, &tallied.field) else { return Ok(()) };
    let scores = by_competition(Some(formula), tallied)?;
    let mut held: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
    for cell in cells.items.iter().filter(|cell| cell.event != NOBODY) {
        held.entry(field.competition(cell.entry)).or_default().insert(cell.event);
    }
    let events = |entry: u32| held.get(&field.competition(entry));
    if field.listed().map(|entry| events(entry).map_or(0, BTreeSet::len)).sum::<usize>() > limits::KEPT_RESULTS {
        return Err(too_many_results());
    }
    for entry in field.listed() {
        let score = scores.get(&field.competition(entry)).copied().unwrap_or(NONE);
        for &event in events(entry).into_iter().flatten() {
            if cells.of_event(entry, event).is_empty() {
                cells.push(Record::supplied(entry, event), |slot| if slot == places.into { score } else { NONE });
            }
        }
    }
    cells.sort(field.len(), |_| true);
    Ok(())
}
