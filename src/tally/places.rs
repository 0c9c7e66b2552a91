//! Points by place, and what a status or a missing result scores.

use super::ledger::{Fate, Ledger, Record, Records};
use super::{Field, Ruling, Tallied, too_many_results};
use crate::error::{Error, Result, Warning, quoted};
use crate::limits;
use crate::read::Verdict;
use crate::rules::formula::{Column, Formula};
use crate::rules::{Places, Points};
use crate::value::figure::shown;
use crate::value::{NOBODY, NONE, UNIT, in_range, number};
use foldhash::HashMap;
use std::collections::{BTreeMap, BTreeSet};

/// Takes a competitor out of an event's places, or puts them at another. The others close up.
pub(super) fn rearrange(
    places: &Places,
    results: &mut Records,
    field: &Field,
    ruling: &Ruling,
    event: u32,
    warnings: &mut Vec<Warning>,
) {
    let own = results.of_event(ruling.entry, event);
    let rival = |record: &Record| {
        record.event == event
            && record.entry != ruling.entry
            && record.status.is_none()
            && field.competition(record.entry) == field.competition(ruling.entry)
    };
    let rivals: Vec<usize> = (0..results.items.len())
        .filter(|&at| rival(&results.items[at]) && results.values[places.place][at] != NONE)
        .collect();
    let before: Vec<i64> = rivals.iter().map(|&at| results.values[places.place][at]).collect();
    let place = &mut results.values[places.place];
    let vacated: Vec<i64> =
        own.clone().filter(|&at| results.items[at].status.is_none() && place[at] != NONE).map(|at| place[at]).collect();
    for &at in &rivals {
        place[at] -= vacated.iter().filter(|&&left| left < place[at]).count() as i64 * UNIT;
    }
    if let Verdict::Place(new) = ruling.decision.verdict {
        let new = new as i64 * UNIT;
        rivals.iter().for_each(|&at| place[at] += if place[at] >= new { UNIT } else { 0 });
        for at in own.clone() {
            (results.items[at].status, results.items[at].fate) =
                (None, if at == own.start { Fate::Counted } else { Fate::Bettered });
            (results.values[places.place][at], results.values[places.into][at]) = (new, NONE);
        }
    }
    if rivals
        .iter()
        .zip(before)
        .any(|(&at, before)| results.values[places.place][at] != before && results.values[places.into][at] != NONE)
    {
        warnings.push(Warning::new(format!(
            "{}: others change places, but those with points in the results keep those points",
            ruling.decision.location
        )));
    }
}

/// What `formula` gives in each competition, from its number of entries. Guests are not counted among them.
fn by_competition(formula: Option<&Formula>, tallied: &Tallied) -> Result<BTreeMap<u32, i64>> {
    let mut entries: BTreeMap<u32, i64> = BTreeMap::new();
    for entry in tallied.field.listed() {
        *entries.entry(tallied.field.competition(entry)).or_default() +=
            if tallied.guests[entry as usize] { 0 } else { UNIT };
    }
    let score = |count: i64| formula.map_or(Ok(0), |formula| Ok(formula.evaluate(&[Column::Same(count)])?.get(0)));
    entries.into_iter().map(|(competition, count)| Ok((competition, score(count)?))).collect()
}

pub(super) fn score(places: &Places, ledger: &mut Ledger, tallied: &Tallied) -> Result<()> {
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
