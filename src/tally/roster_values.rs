//! Values that the roster gives for a role that no column of the results fills, such as a boat's rating.

use crate::error::{Error, Result, quoted};
use crate::load::Results;
use crate::message::{list, message};
use crate::read::{Finder, Roster};
use crate::rules::formula::Column;
use crate::rules::{Kind, Plan, Role};
use crate::value::name::{header_key, is_blank};
use crate::value::names::Names;
use crate::value::{NONE, UNIT, date};

/// Slots, each with its values by the roster's row.
#[derive(Default)]
pub(super) struct RosterValues(Vec<(usize, Vec<i64>)>);

impl RosterValues {
    pub(super) fn read(plan: &Plan, roster: Option<&Roster>, texts: &mut [Names]) -> Result<Self> {
        let Some(roster) = roster.filter(|_| plan.version > 1) else { return Ok(Self::default()) };
        let (finder, mut values) = (Finder::new(&roster.sheet.headers), Vec::new());
        for role in plan.roles.iter().filter(|role| may_be_on_roster(role, plan)) {
            let column = finder.candidates(role).into_iter().find(|&column| column != roster.competitor);
            if let (Some(slot), Some(column)) = (role.slot, column) {
                values.push((slot, read_column(role, roster, column, plan, &mut texts[slot])?));
            }
        }
        Ok(Self(values))
    }

    pub(super) fn has(&self, slot: usize) -> bool {
        self.0.iter().any(|(known, _)| *known == slot)
    }

    pub(super) fn fill(&self, results: &mut Results<'_>) {
        for (slot, values) in self.0.iter().filter(|(slot, _)| results.lane.takes_default(*slot)) {
            let value = |&entry: &u32| values.get(results.field.person(entry) as usize).copied().unwrap_or(NONE);
            results.values[*slot] = Column::Each(results.entries.iter().map(value).collect());
        }
    }
}

/// What some layout needs of each row is a result, and no fact about the competitor. A roster is often an earlier
/// table, whose points and places must not be taken for this one's.
fn may_be_on_roster(role: &Role, plan: &Plan) -> bool {
    let is_result = |layout: &crate::rules::Layout| layout.requires(&role.name, &plan.roles);
    let is_scored = |slot: usize| plan.stages.iter().any(|stage| stage.step.writes(slot));
    !role.shares_column
        && role.may_be_on_roster
        && !matches!(role.kind, Kind::Place | Kind::Winner)
        && !plan.layouts.iter().any(is_result)
        && role.slot.is_some_and(|slot| plan.uses(slot) && !is_scored(slot))
}

fn read_column(role: &Role, roster: &Roster, column: usize, plan: &Plan, texts: &mut Names) -> Result<Vec<i64>> {
    let (sheet, mut values) = (&roster.sheet, Vec::new());
    let figure = sheet.numbers(column);
    for row in 0..sheet.rows() {
        let cell = sheet.text(row, column);
        let refusal = |message| Error::input(message).at(sheet.at(row, column));
        values.push(match role.kind {
            _ if is_blank(&cell) || role.blanks.contains(&header_key(&cell)) => NONE,
            Kind::Text => i64::from(texts.add(&cell)?) * UNIT,
            Kind::Word => {
                let at = role.words.iter().position(|word| word.spellings.contains(&header_key(&cell)));
                let choices = || message!("the-choices", choices = list(role.words.iter().map(|word| &word.name), 40));
                at.ok_or_else(|| refusal(message!("not-known-here", word = quoted(&cell))).help(choices()))? as i64
                    * UNIT
            }
            Kind::Moment => (date::parse(&cell).and_then(|date| date.moment(plan.setup.dates).ok()))
                .ok_or_else(|| refusal(message!("not-a-clear-date", text = quoted(&cell))))?,
            kind => figure(row, kind == Kind::Duration)?,
        });
        if role.positive && values[row] != NONE && values[row] <= 0 {
            return Err(refusal(message!("roster-value-not-positive", text = quoted(&cell), role = &role.name)));
        }
    }
    Ok(values)
}
