//! Teams, ranked by the sum of their members or of their best few.

use super::{Category, Field, Tallied};
use crate::error::{Error, Result};
use crate::rules::{Direction, Fold, Method, Plan, Rule, Test};
use crate::value::status::Status;
use crate::value::{NOBODY, NONE, in_range};
use foldhash::HashMap;

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) counts: bool,
    pub(crate) status: Option<Status>,
    /// By measure.
    pub(crate) measures: Vec<i64>,
}

impl Tallied {
    /// Turns competitors, given best first, into their teams. The plan loses what applies to individuals only.
    pub(crate) fn into_teams(self, order: &[u32], header: &str, plan: &mut Plan) -> Result<Self> {
        plan.order.retain(|criterion| matches!(criterion.rule, Rule::Measure(_)));
        plan.awards.retain(|award| matches!(award.test, Test::Rank(_)));
        plan.columns.retain(|column| column != "award");
        plan.classification.share = None;
        let (field, members) = self.gather(order, header, plan)?;
        let mut measures = Vec::new();
        for (at, measure) in plan.measures.iter().enumerate() {
            let of_team = |members: &Vec<Member>| {
                let values = || {
                    members
                        .iter()
                        .filter(|member| member.counts)
                        .map(|member| member.measures[at])
                        .filter(|&value| value != NONE)
                };
                match measure.method {
                    Method::Fold { fold: Fold::Min, .. } => Some(values().min().unwrap_or(NONE)),
                    Method::Fold { fold: Fold::Max, .. } => Some(values().max().unwrap_or(NONE)),
                    _ if measure.duration && values().next().is_none() => Some(NONE),
                    _ => in_range(values().map(i128::from).sum()),
                }
            };
            let values: Option<Vec<i64>> = members.iter().filter(|_| !measure.is_behind()).map(of_team).collect();
            measures.push(
                values.ok_or_else(|| Error::limit(format!("overflow: a team's {} is beyond 10^12", measure.name)))?,
            );
        }
        // Where less is better, a short team would win for being short.
        let less_is_better = matches!(plan.order.first().map(|first| &first.rule), Some(Rule::Measure(at)) if plan.measures[*at].better == Direction::Lower);
        let counted: Vec<usize> =
            members.iter().map(|members| members.iter().filter(|member| member.counts).count()).collect();
        let mut largest: HashMap<u32, usize> = HashMap::default();
        for (team, &count) in (0..).zip(&counted) {
            largest.entry(field.section(team)).and_modify(|largest| *largest = count.max(*largest)).or_insert(count);
        }
        let needed = |team: u32| match less_is_better || plan.classification.needs.is_some() {
            true => plan.setup.counting.unwrap_or(largest[&field.section(team)].max(1)),
            false => 0,
        };
        let statuses =
            (0..).zip(&counted).map(|(team, &count)| Status::parse("NC").filter(|_| count < needed(team))).collect();
        // A team of single times has no laps to show.
        for measure in &mut plan.measures {
            let shown = measure.shown_if.take().map(|condition| self.holds_for_anyone(&condition));
            measure.shown_if = shown.map(|shown| crate::rules::formula::Formula::Constant(shown.into()));
        }
        let rulings = self.rulings.into_iter().map(|ruling| super::Ruling { entry: NOBODY, ..ruling }).collect();
        Ok(Self { guests: vec![false; members.len()], field, measures, statuses, rulings, ledger: None, members })
    }

    fn gather(&self, order: &[u32], header: &str, plan: &Plan) -> Result<(Field, Vec<Vec<Member>>)> {
        let (old, mut field, mut members) = (&self.field, Field::new(plan.exact_names), Vec::<Vec<Member>>::new());
        let Some(teams) = old.attribute(header) else { return Ok((field, members)) };
        let emptied = |category: &Category| {
            let mut category = category.clone();
            category.of.clear();
            category
        };
        (field.names, field.separate, field.by) = (teams.values.clone(), true, old.by.as_ref().map(emptied));
        field.attributes = old.attributes.iter().map(emptied).collect();
        let mut numbers: HashMap<(u32, u32), u32> = HashMap::default();
        let mut counted = Vec::new();
        for &entry in order.iter().filter(|&&entry| teams.id(entry) != NOBODY) {
            let team = *numbers.entry((old.section(entry), teams.id(entry))).or_insert_with(|| {
                field.person.push(teams.id(entry));
                members.push(Vec::new());
                counted.push(0);
                members.len() as u32 - 1
            });
            for (new, old) in field.by.iter_mut().chain(&mut field.attributes).zip(old.by.iter().chain(&old.attributes))
            {
                if let Some(held) = new.set(team, old.id(entry)) {
                    let [held, other] = [held, old.id(entry)].map(|value| crate::error::quoted(old.values.get(value)));
                    let message = format!(
                        "the team {} has members with {} {held} and {other}",
                        crate::error::quoted(teams.text(entry)),
                        old.header
                    );
                    return Err(Error::input(message).help("for a team table in each category, use --by"));
                }
            }
            let counts = self.is_ranked(entry) && plan.setup.counting.is_none_or(|most| counted[team as usize] < most);
            counted[team as usize] += usize::from(counts);
            let name = Some(old.label(entry)).filter(|label| !label.is_empty()).unwrap_or(old.name(entry)).to_owned();
            let measures =
                self.measures.iter().map(|values| values.get(entry as usize).copied().unwrap_or(NONE)).collect();
            members[team as usize].push(Member { name, counts, status: self.statuses[entry as usize], measures });
        }
        Ok((field, members))
    }
}
