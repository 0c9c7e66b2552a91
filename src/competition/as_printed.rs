//! A file's own answer: comparing the table with it, or taking it as it stands.

use crate::base::error::{Result, Warning};
use crate::base::message::{list, message};
use crate::base::value::NONE;
use crate::checks::{OwnAnswers, Worked};
use crate::engine::standings::Standings;
use crate::options::Given;
use crate::reading::Verdict;
use crate::rules::{Plan, Rules};

/// The rules for a table that is worked out already, with those of a run's options that still mean something.
pub(super) fn plan(options: &[Given], warnings: &mut Vec<Warning>) -> Result<Plan> {
    let rules = Rules::built_in("finished-table")?;
    let is_void = |given: &Given| given.option.name == "set" && rules.plan(std::slice::from_ref(given)).is_err();
    let (void, kept): (Vec<Given>, Vec<Given>) =
        options.iter().filter(|given| given.option.name != "column").cloned().partition(is_void);
    if !void.is_empty() {
        let message = message!("settings-void-as-printed", settings = list(void.iter().map(|given| &given.value), 9));
        let was_asked_for = options.iter().any(|given| given.value.starts_with("final_place="));
        warnings.push(if was_asked_for { Warning::note(message) } else { Warning::question(message) });
    }
    rules.plan(&kept)
}

/// A question, if the file's own places or totals differ from those of the table.
pub(super) fn question(own: &OwnAnswers, mut standings: &Standings) -> Option<Warning> {
    if own.is_empty() {
        return None;
    }
    // The places in a file are those of the first round, before any teams or season are made from it.
    while let Some(earlier) = standings.picked_from.as_ref().or(standings.from.as_ref().map(|from| &from.standings)) {
        standings = earlier;
    }
    let (tallied, ranking) = (&standings.tallied, &standings.ranking);
    let mut row_of = vec![None; tallied.field.len()];
    for (row, entry) in ranking.entries.all().into_iter().enumerate() {
        row_of[entry as usize] = Some(row);
    }
    // The file knows nothing of the decisions, so those whom they are about are not compared.
    for ruling in tallied.rulings.iter().filter(|ruling| !matches!(ruling.decision.verdict, Verdict::SameAs(_))) {
        // In a season, a decision about one competitor changes the points of the others.
        if standings.round.schema.places_by_event() {
            return None;
        }
        if let Some(row) = row_of.get_mut(ruling.entry as usize) {
            *row = None;
        }
    }
    own.question(|entry| {
        let row = standings.row((*row_of.get(entry as usize)?)?);
        let figure =
            standings.round.main.map(|main| tallied.measures[main][entry as usize]).filter(|&figure| figure != NONE);
        Some(Worked {
            table: tallied.field.section(entry),
            rank: row.rank()?,
            figure,
            name: row.name().unwrap_or(row.competitor()),
        })
    })
}
