//! Decisions matched to the entries that they are about.

use super::entries::Entries;
use crate::error::{Error, Result, Warning, listed, quoted};
use crate::read::{Decision, Decisions, Verdict};
use crate::rules::{Kind, Plan};
use crate::value::name;
use std::collections::HashMap;
use std::mem::discriminant;

#[derive(Clone, Debug)]
pub(crate) struct Ruling {
    /// Nobody, once the entries are teams.
    pub(crate) entry: u32,
    /// The competitor as people know them.
    pub(crate) who: String,
    /// Its position in running order, once the ledger has found it.
    pub(crate) event: Option<u32>,
    pub(crate) decision: Decision,
}

pub(super) fn resolve(
    decisions: Decisions,
    entries: &Entries,
    plan: &Plan,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Ruling>> {
    let (field, mut rulings, mut single) = (&entries.field, Vec::new(), HashMap::new());
    for decision in decisions {
        let at = |error: Error| error.at(decision.location.clone());
        let known = |name: &str| match field.names.find(name) {
            Some(id) if entries.is_written(id) => Ok(Some(id)),
            None if !field.find(name).is_empty() => Ok(None),
            _ if entries.was_left_out(name) => Ok(None),
            _ => {
                let written =
                    (0..field.names.len() as u32).filter(|&id| entries.is_written(id)).map(|id| field.names.get(id));
                let labels = field.label.iter().flat_map(|label| label.values.iter());
                Err(at(Error::input(format!("there is no competitor {}", quoted(name)))
                    .maybe_help(name::did_you_mean(name, written.chain(labels)))
                    .maybe_help(plan.setup.teams.as_ref().map(|_| "a decision names a member, not a team".to_owned()))))
            }
        };
        let person = known(&decision.competitor)?.map(|id| entries.stands_for(id));
        let mut found = field.find(person.map_or(&decision.competitor, |person| field.names.get(person)));
        found.retain(|&entry| field.is_listed(entry));
        if let (Some(by), Some(category), false) = (&field.by, &decision.category, found.is_empty()) {
            found.retain(|&entry| by.values.find(category) == Some(by.id(entry)));
            if found.is_empty() {
                return Err(at(Error::input(format!(
                    "{} is not in {} {}",
                    quoted(&decision.competitor),
                    by.header,
                    quoted(category)
                ))));
            }
        }
        match &decision.verdict {
            Verdict::SameAs(target) => {
                if known(target)?.is_none() && !entries.was_left_out(target)
                    || person.is_none() && !entries.was_left_out(&decision.competitor)
                {
                    return Err(at(Error::input("same_as needs both competitors as the competitor column gives them")));
                }
                found.truncate(1);
            }
            _ if found.len() > 1 => {
                let advice = match field.by.as_ref().filter(|_| person.is_some()) {
                    Some(by) => format!("add a column {} to the decisions, to say which", quoted(&by.header)),
                    None => {
                        format!("name one of: {}", listed(found.iter().map(|&entry| quoted(field.name(entry))), 10))
                    }
                };
                return Err(at(
                    Error::input(format!("{} is more than one competitor", quoted(&decision.competitor))).help(advice)
                ));
            }
            _ => {}
        }
        // Nobody is found if --where left them out, and then the decision has nothing to act on.
        let Some(&entry) = found.first() else { continue };
        let adds_up = matches!(decision.verdict, Verdict::Penalty(_) | Verdict::Adjust(..) | Verdict::SameAs(_));
        let fits_an_event = matches!(
            decision.verdict,
            Verdict::Penalty(_) | Verdict::Adjust(..) | Verdict::Status(_) | Verdict::Result(_)
        ) || matches!(decision.verdict, Verdict::Place(_)) && plan.places_by_event();
        // A season's file with a round column would otherwise be applied to this race's laps.
        if let (Some(_), Some(role)) = (&decision.event, plan.role_of(Kind::Sequence)) {
            let error = Error::input(format!(
                "the decision names an event, and these results are of one event, {} by {0}",
                plan.roles[role].name
            ));
            return Err(at(error.help("give each race its own decisions, with no event")));
        }
        if decision.event.is_some() && !fits_an_event {
            return Err(at(Error::input("this decision cannot be about a single event").help("leave its event empty")));
        }
        let key = (entry, discriminant(&decision.verdict), decision.event.as_deref().map(name::key));
        if let Some((verdict, line)) = single.insert(key, (decision.verdict.clone(), decision.location.line))
            && verdict != decision.verdict
            && !adds_up
        {
            return Err(at(Error::input(format!(
                "this contradicts the decision on line {}",
                line.unwrap_or_default()
            ))
            .help("remove one of them")));
        }
        let twin = |earlier: &&Ruling| {
            earlier.entry == entry
                && (&earlier.decision.verdict, &earlier.decision.reason, &earlier.decision.event)
                    == (&decision.verdict, &decision.reason, &decision.event)
        };
        if let Some(earlier) = rulings
            .iter()
            .rev()
            .take(1000)
            .find(twin)
            .filter(|_| matches!(decision.verdict, Verdict::Penalty(_) | Verdict::Adjust(..)))
        {
            let line = earlier.decision.location.line.unwrap_or_default();
            warnings.push(Warning::new(format!(
                "{}: the decision is the same as on line {line}; both were applied",
                decision.location
            )));
        }
        let who = match (&decision.verdict, field.label(entry)) {
            (Verdict::SameAs(_), _) => decision.competitor.clone(),
            (_, "") => field.name(entry).to_owned(),
            (_, label) => format!("{label} ({})", field.name(entry)),
        };
        rulings.push(Ruling { entry, who, event: None, decision });
    }
    Ok(rulings)
}
