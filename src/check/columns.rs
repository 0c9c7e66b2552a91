//! Matching a published table's columns to ours, by their usual names.

use crate::read::Finder;
use crate::rules::Kind as RoleKind;
use crate::rules::pattern::select;
use crate::value::name::header_key;
use crate::write::{Kind, Table};
use crate::{Language, Standings};
use std::collections::HashMap;

const RANK: [&str; 11] =
    ["pos", "position", "place", "#", "rk", "posição", "classificação", "colocação", "lugar", "ranking", "standing"];
const AWARD: [&str; 4] = ["medal", "medalha", "prémio", "premiação"];

/// The columns of ours that each header could be: by their own names, then by other names.
pub(super) struct Names([HashMap<String, Vec<usize>>; 2]);

impl Names {
    pub(super) fn new(standings: &Standings, table: &Table<'_>) -> Self {
        let mut names = [HashMap::<String, Vec<usize>>::new(), HashMap::new()];
        for (at, column) in
            table.columns.iter().enumerate().filter(|(_, column)| !matches!(column.kind, Kind::Competitor))
        {
            let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
            let (mut others, label): (Vec<String>, &dyn Fn(Language) -> String) = match column.kind {
                Kind::Measure(measure) => (standings.plan.measures[measure].headers.clone(), &move |language| {
                    language.measure(&standings.plan.measures[measure])
                }),
                Kind::Rank => (owned(&RANK), &|language| language.label("rank")),
                Kind::Award => (owned(&AWARD), &|language| language.label("award")),
                _ => (Vec::new(), &|language| language.label(&column.header)),
            };
            others.extend(Language::all().map(label));
            names[0].entry(header_key(&column.header)).or_default().push(at);
            for other in others {
                let columns = names[1].entry(header_key(&other)).or_default();
                columns.extend((!columns.contains(&at)).then_some(at));
            }
        }
        Self(names)
    }

    /// Pairs of their column and ours. `key` is their competitor column.
    pub(super) fn assign(&self, headers: &[String], key: Option<usize>) -> Vec<(usize, usize)> {
        let keys: Vec<String> = headers.iter().map(|header| header_key(header)).collect();
        let (mut pairs, mut theirs_taken, mut ours_taken) =
            (Vec::new(), vec![false; keys.len()], std::collections::HashSet::new());
        // D is drawn beside W and L, and lost beside V and E, so the names with one meaning go first.
        for (names, most) in [(&self.0[0], 1), (&self.0[1], 1), (&self.0[1], usize::MAX)] {
            for theirs in (0..keys.len()).filter(|&theirs| Some(theirs) != key) {
                let mut meanings = names
                    .get(&keys[theirs])
                    .filter(|meanings| meanings.len() <= most && !theirs_taken[theirs])
                    .into_iter()
                    .flatten();
                if let Some(&ours) = meanings.find(|&&ours| ours_taken.insert(ours)) {
                    theirs_taken[theirs] = true;
                    pairs.push((theirs, ours));
                }
            }
        }
        pairs.sort_unstable();
        pairs
    }
}

/// The columns that could name the competitor, the likeliest first.
pub(super) fn competitor_candidates(standings: &Standings, headers: &[String]) -> Vec<usize> {
    let (plan, finder) = (&standings.plan, Finder::new(headers));
    let own = ["competitor".to_owned()].into_iter().chain(Language::all().map(|language| language.label("competitor")));
    let named = own
        .chain(plan.setup.teams.clone())
        .chain(standings.competitor_header.clone())
        .flat_map(|header| select(&header, headers));
    let labels = plan.role_of(RoleKind::Label).map(|role| finder.candidates(&plan.roles[role])).unwrap_or_default();
    let mut candidates: Vec<usize> = Vec::new();
    for column in named.chain(finder.candidates(plan.competitor())).chain(labels) {
        candidates.extend((!candidates.contains(&column)).then_some(column));
    }
    // With a name to go by, # heads the ranks.
    if candidates.len() > 1
        && !headers.iter().any(|header| {
            header != "#"
                && (header_key(header) == "rank" || RANK.iter().any(|rank| header_key(rank) == header_key(header)))
        })
    {
        candidates.retain(|&column| headers[column] != "#");
    }
    candidates
}
