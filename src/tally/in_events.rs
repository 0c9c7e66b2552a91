//! Decisions that touch one event.

use super::ledger::{Fate, Ledger, Record};
use super::{Field, Ruling, places};
use crate::error::{Error, Result, Warning, listed, quoted};
use crate::read::Verdict;
use crate::rules::Plan;
use crate::value::name::did_you_mean;
use crate::value::{NONE, UNIT, in_range};

/// Finds each decision's event.
pub(super) fn find(ledger: &Ledger, rulings: &mut [Ruling]) -> Result<()> {
    for ruling in rulings {
        let Some(name) = &ruling.decision.event else { continue };
        ruling.event = Some(ledger.find_event(name).ok_or_else(|| {
            Error::input(format!("there is no event {} in the results", quoted(name)))
                .maybe_help(did_you_mean(name, ledger.events.iter().map(String::as_str)))
                .maybe_help(
                    (!ledger.events.is_empty()).then(|| format!("the events are: {}", listed(&ledger.events, 30))),
                )
                .at(ruling.decision.location.clone())
        })?);
    }
    Ok(())
}

fn no_result(ledger: &Ledger, ruling: &Ruling, event: u32) -> Error {
    Error::input(format!("{} has no result in {}", quoted(&ruling.who), quoted(&ledger.events[event as usize])))
        .help("correct the event, or leave it empty for a decision about the whole")
        .at(ruling.decision.location.clone())
}

/// Everyone concerned is taken out before anyone is put back, so the order of the decisions does not matter.
pub(super) fn statuses_and_places(
    ledger: &mut Ledger,
    plan: &Plan,
    field: &Field,
    rulings: &[Ruling],
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let mut placed = Vec::new();
    for ruling in rulings {
        let (Some(event), Verdict::Status(_) | Verdict::Place(_)) = (ruling.event, &ruling.decision.verdict) else {
            continue;
        };
        let at_decision = |error: Error| error.at(ruling.decision.location.clone());
        if ledger.results.of_event(ruling.entry, event).is_empty() {
            if let Verdict::Place(_) = ruling.decision.verdict {
                return Err(no_result(ledger, ruling, event));
            }
            ledger.results.push(Record::supplied(ruling.entry, event), |_| NONE);
            ledger.results.sort(field.len(), |_| true);
        }
        match &plan.places {
            Some(places) => places::vacate(places, &mut ledger.results, field, ruling, event, warnings),
            None if plan.events.show.is_none() && plan.attempts.is_none() => {
                warnings.push(Warning::new(format!(
                    "{}: the result no longer counts, but these rules move nobody else up",
                    ruling.decision.location
                )));
            }
            None => {}
        }
        match ruling.decision.verdict {
            Verdict::Status(status)
                if plan.places.as_ref().is_some_and(|places| places.need_points.contains(&status)) =>
            {
                return Err(at_decision(
                    Error::input(format!("{} has no score of its own", status.code()))
                        .help("use a penalty or a bonus in that event"),
                ));
            }
            Verdict::Status(status) => {
                for at in ledger.results.of_event(ruling.entry, event) {
                    (ledger.results.items[at].status, ledger.results.items[at].fate) = (Some(status), Fate::Voided);
                    ledger.results.values.iter_mut().for_each(|values| values[at] = NONE);
                }
            }
            Verdict::Place(place) => placed.push(((field.competition(ruling.entry), event, place), ruling)),
            _ => {}
        }
    }
    placed.sort_by_key(|(place, _)| *place);
    if let Some(pair) = placed.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(Error::input(format!("{} is put at the same place in that event", quoted(&pair[0].1.who)))
            .at(pair[1].1.decision.location.clone()));
    }
    for ((_, event, place), ruling) in placed {
        let voided =
            ledger.results.of_event(ruling.entry, event).any(|at| ledger.results.items[at].fate == Fate::Voided);
        if let Some(places) = plan.places.as_ref().filter(|_| !voided) {
            places::insert(places, &mut ledger.results, field, ruling.entry, event, place as i64 * UNIT);
        }
    }
    Ok(())
}

/// A penalty in one event changes that event's score, before anything is discarded.
pub(super) fn penalties(ledger: &mut Ledger, plan: &Plan, rulings: &[Ruling]) -> Result<()> {
    let Some(slot) = super::event_score(plan) else { return Ok(()) };
    for ruling in rulings {
        let (Some(event), &Verdict::Penalty(amount)) = (ruling.event, &ruling.decision.verdict) else { continue };
        let at = ledger.cells.of_event(ruling.entry, event).next().ok_or_else(|| no_result(ledger, ruling, event))?;
        let value = &mut ledger.cells.values[slot][at];
        let changed = i128::from(if *value == NONE { 0 } else { *value }) + i128::from(plan.better().worse_by(amount));
        *value = in_range(changed)
            .ok_or_else(|| Error::limit("overflow: the score is beyond 10^12").at(ruling.decision.location.clone()))?;
    }
    Ok(())
}
