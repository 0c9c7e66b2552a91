//! A run: load the files, take the results through the stages, and put the competitors in order.

use crate::error::{Result, Warning};
use crate::load::Files;
use crate::rules::Plan;
use crate::tally::Collector;
use crate::{Standings, order};

pub(crate) fn rank(mut plan: Plan, files: Files, keep_results: bool) -> Result<Standings> {
    let mut warnings = Vec::new();
    let opened = files.open(&mut plan, &mut warnings)?;
    let (dialect, competitor_header) = (opened.side_dialect.clone(), opened.competitor_header.clone());
    let mut collector = Collector::new(&plan, &opened.bindings(), &opened.decisions, keep_results);
    let loaded = opened.read(&plan, &mut warnings, |results| collector.add(results))?;
    let mut tallied = collector.finish(loaded, &mut warnings)?;
    let mut ranking = order::rank(&plan, &mut tallied, &mut warnings)?;
    if let Some(teams) = plan.setup.teams.clone() {
        tallied = tallied.into_teams(&ranking.entries, &teams, &mut plan)?;
        ranking = order::rank(&plan, &mut tallied, &mut warnings)?;
    }
    let mut said = std::collections::HashSet::new();
    warnings.retain(|warning: &Warning| said.insert(warning.to_string()));
    Ok(Standings { plan, tallied, ranking, warnings, dialect, competitor_header })
}
