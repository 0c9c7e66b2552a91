//! Choosing the layout that a header fits, and the column for each of its roles.

use super::Fit;
use super::formats::table::Table;
use crate::error::{Error, Result, listed, pasteable, quoted};
use crate::rules::pattern::{Header, Pattern, select};
use crate::rules::{Filter, Kind, Layout, Others, Plan, Role, RoleId, Source};
use crate::value::duration::{self, Unit};
use crate::value::name::{self, did_you_mean, is_blank, nearest};
use crate::value::number::Decimal;

/// Looks for roles among a row of headers.
pub(crate) struct Finder<'a> {
    texts: &'a [String],
    headers: Vec<Header>,
}

/// The columns of a layout's roles.
#[derive(Clone, Debug)]
pub(super) struct Choice<'a> {
    pub(super) layout: &'a Layout,
    /// By role.
    pub(super) columns: Vec<Vec<usize>>,
    missing: Vec<RoleId>,
}

impl Choice<'_> {
    pub(super) fn uses(&self, column: usize) -> bool {
        self.columns.iter().any(|columns| columns.contains(&column))
    }

    /// Whether a role has the column and leaves it to no other.
    fn keeps(&self, column: usize, plan: &Plan) -> bool {
        self.columns.iter().zip(&plan.roles).any(|(columns, role)| !role.shares_column && columns.contains(&column))
    }
}

impl<'a> Finder<'a> {
    pub(crate) fn new(texts: &'a [String]) -> Self {
        Self { texts, headers: texts.iter().map(|text| Header::new(text)).collect() }
    }

    pub(super) fn matching(&self, patterns: &[Pattern]) -> Vec<usize> {
        let mut taken = vec![false; self.headers.len()];
        patterns
            .iter()
            .flat_map(|pattern| pattern.find(&self.headers))
            .filter(|&at| !std::mem::replace(&mut taken[at], true))
            .collect()
    }

    /// The columns that could play a role, the likeliest first.
    pub(crate) fn candidates(&self, role: &Role) -> Vec<usize> {
        self.matching(&role.headers)
    }

    pub(super) fn known(&self, plan: &Plan) -> usize {
        let across = plan.layouts.iter().flat_map(|layout| &layout.across).flat_map(|across| &across.headers);
        let patterns: Vec<Pattern> = plan.roles.iter().flat_map(|role| &role.headers).chain(across).cloned().collect();
        // Bare numbers can head laps, but a row of them is far more often a result.
        self.matching(&patterns).iter().filter(|&&at| self.texts[at].parse::<u64>().is_err()).count()
    }

    /// The columns that `--column` gives a role, if it is named there.
    pub(super) fn named(&self, role: &Role, plan: &Plan) -> Option<Vec<usize>> {
        let mut given = plan.setup.columns.iter().filter(|(name, _)| *name == role.name).peekable();
        given.peek()?;
        let mut columns: Vec<usize> = given.flat_map(|(_, header)| select(header, self.texts)).collect();
        let mut taken = vec![false; self.headers.len()];
        columns.retain(|&at| !std::mem::replace(&mut taken[at], true));
        Some(columns)
    }

    /// The columns named for a role, or else those that could play it.
    pub(super) fn columns_for(&self, role: &Role, plan: &Plan) -> Vec<usize> {
        self.named(role, plan).unwrap_or_else(|| self.candidates(role))
    }

    fn attempt<'p>(&self, layout: &'p Layout, plan: &Plan) -> Choice<'p> {
        let across = layout.across.as_ref();
        let roles: Vec<RoleId> = layout
            .needs
            .iter()
            .copied()
            .chain(across.map(|across| across.role))
            .chain(layout.optional.iter().copied())
            .collect();
        let mut choice = Choice { layout, columns: vec![Vec::new(); plan.roles.len()], missing: Vec::new() };
        let mut automatic = Vec::new();
        for &role in &roles {
            match self.named(&plan.roles[role], plan) {
                Some(columns) => choice.columns[role] = columns,
                None => automatic.push(role),
            }
        }
        // A wildcard leaves alone the column that names the competitor.
        let wild = |role: RoleId| {
            plan.setup.columns.iter().any(|(name, header)| *name == plan.roles[role].name && header.contains('*'))
        };
        let wildcards: Vec<(RoleId, Vec<usize>)> = roles
            .iter()
            .filter(|&&role| wild(role))
            .map(|&role| (role, std::mem::take(&mut choice.columns[role])))
            .collect();
        for role in automatic {
            let patterns =
                across.filter(|across| across.role == role).map_or(&plan.roles[role].headers, |across| &across.headers);
            let mut found = self.matching(patterns);
            found.retain(|&column| plan.roles[role].shares_column || !choice.keeps(column, plan));
            match takes_several(layout, role, plan) {
                true => found.sort_unstable(),
                false => found.truncate(if plan.roles[role].ask_if_several { 2 } else { 1 }),
            }
            choice.columns[role] = found;
        }
        for (role, mut columns) in wildcards {
            columns.retain(|&column| !choice.keeps(column, plan));
            choice.columns[role] = columns;
        }
        for role in roles {
            let found = choice.columns[role].len();
            if found > 1 && !takes_several(layout, role, plan) || found == 0 && !layout.optional.contains(&role) {
                choice.missing.push(role);
            }
        }
        choice
    }

    /// Every layout that has all the roles named by `--column`, in the order to try them.
    fn attempts<'p>(&self, plan: &'p Plan) -> Vec<Choice<'p>> {
        let named: Vec<(RoleId, usize)> = plan
            .roles
            .iter()
            .enumerate()
            .filter_map(|(at, role)| Some((at, self.named(role, plan)?.len())))
            .filter(|(_, count)| *count > 0)
            .collect();
        let across = |layout: &Layout| layout.across.as_ref().map(|across| across.role);
        let has = |layout: &Layout, role: RoleId| {
            layout.needs.contains(&role)
                || layout.optional.contains(&role)
                || layout.warn_if_repeated.contains(&role)
                || layout.across.as_ref().is_some_and(|across| {
                    across.role == role || across.total.contains(&role) && named.contains(&(role, 1))
                })
        };
        let mut layouts: Vec<&Layout> =
            plan.layouts.iter().filter(|layout| named.iter().all(|(role, _)| has(layout, *role))).collect();
        // One column named for a role is a plain column, if any layout takes it so.
        layouts.sort_by_key(|layout| across(layout).is_some_and(|role| named.contains(&(role, 1))));
        layouts.into_iter().map(|layout| self.attempt(layout, plan)).collect()
    }

    pub(crate) fn fit(&self, plan: &Plan) -> Fit {
        let named = plan.setup.columns.iter().filter(|(_, header)| !select(header, self.texts).is_empty()).count();
        let known = self.known(plan) + named;
        Fit { complete: known > 0 && self.attempts(plan).iter().any(|choice| choice.missing.is_empty()), known }
    }
}

fn takes_several(layout: &Layout, role: RoleId, plan: &Plan) -> bool {
    let from_several =
        |(_, source): &(RoleId, Source)| matches!(source, Source::Sum { role: summed, .. } if *summed == role);
    layout.across.as_ref().is_some_and(|across| across.role == role)
        || plan.roles[role].add_several
        || plan.roles[role].others == Others::Ignore
        || layout
            .results
            .iter()
            .any(|result| result.iter().any(from_several) || shared_step(result, plan) == Some(role))
}

/// The role that names a result's competitor, if nothing else in it comes from the row. Each of its columns gives a
/// result, as two bronzes do.
pub(super) fn shared_step(result: &[(RoleId, Source)], plan: &Plan) -> Option<RoleId> {
    let mut from_row = result.iter().filter(|(_, source)| !matches!(source, Source::Constant(_) | Source::Event(_)));
    match (from_row.next(), from_row.next()) {
        (Some((target, Source::Column(role))), None) if plan.roles[*target].kind == Kind::Competitor => Some(*role),
        _ => None,
    }
}

/// The column that a user's header names, if there is one.
pub(super) fn named_column(table: &Table, header: &str) -> Result<Option<usize>> {
    match select(header, &table.headers)[..] {
        [] => Ok(None),
        [only] => check_unique(table, |column| column == only).map(|()| Some(only)),
        _ => Err(Error::input(format!("several columns have the header {}", quoted(header)))
            .help("rename one of them")
            .at(table.at_header())),
    }
}

pub(super) fn no_such_column(table: &Table, header: &str, option: &str) -> Error {
    Error::usage(format!("{option} names the column {}, and there is none", quoted(header)))
        .maybe_help(did_you_mean(header, table.headers.iter().map(String::as_str)))
        .help(table.found_headers())
        .at(table.at_header())
}

/// A header that is used must not occur twice.
pub(super) fn check_unique(table: &Table, used: impl Fn(usize) -> bool) -> Result<()> {
    let mut seen = std::collections::HashMap::new();
    for (column, header) in table.headers.iter().enumerate() {
        // Punctuation may tell headers apart, as in 1.1 and 11. Case, accents and spaces do not.
        let first = seen.insert(name::plain(header).replace([' ', '_'], ""), column);
        if let Some(first) = first.filter(|&first| used(first) || used(column)) {
            let message =
                format!("the header {} occurs twice, in columns {} and {}", quoted(header), first + 1, column + 1);
            return Err(Error::input(message).help("rename or remove one of them").at(table.at_header()));
        }
    }
    Ok(())
}

/// How many of a column's first values read as figures, and how many do not.
pub(super) fn figures_in(table: &Table, column: usize) -> (usize, usize) {
    let is_figure = |cell: &str| {
        [Decimal::Dot, Decimal::Comma].iter().any(|&mark| duration::parse(cell, mark, Some(Unit::Seconds)).is_ok())
    };
    let cells = (0..table.head.rows().min(200)).map(|row| table.head.cell(row, column));
    let cells = cells.filter(|cell| !is_blank(cell) && *cell != table.headers[column]);
    cells.fold(
        (0, 0),
        |(figures, others), cell| if is_figure(cell) { (figures + 1, others) } else { (figures, others + 1) },
    )
}

/// The columns that the layout's results take a role of this kind from.
fn feeding(choice: &Choice<'_>, plan: &Plan, kinds: &[Kind]) -> Vec<usize> {
    let sources =
        choice.layout.results.iter().flatten().filter(|(target, _)| kinds.contains(&plan.roles[*target].kind));
    sources
        .filter_map(
            |(_, source)| if let Source::Column(role) = source { choice.columns[*role].first().copied() } else { None },
        )
        .collect()
}

pub(super) fn choose<'p>(table: &Table, plan: &'p Plan) -> Result<Choice<'p>> {
    let finder = Finder::new(&table.headers);
    for (role, header) in &plan.setup.columns {
        if plan.roles.iter().all(|known| known.name != *role) {
            let roles = || plan.roles.iter().filter(|role| role.kind != Kind::Opponent).map(|role| role.name.as_str());
            let error = Error::usage(format!("--column names the role {}, and these rules have none", quoted(role)));
            return Err(error
                .maybe_help(did_you_mean(role, roles()))
                .help(format!("the roles are: {}", listed(roles(), 99))));
        }
        if !header.is_empty() && select(header, &table.headers).is_empty() {
            return Err(no_such_column(table, header, "--column"));
        }
    }
    let attempts = finder.attempts(plan);
    // The same headers can head counts or names, so the values have a say.
    let only_text = |choice: &Choice<'_>| {
        let counts: Vec<_> = feeding(choice, plan, &[Kind::Count, Kind::Number])
            .into_iter()
            .map(|column| figures_in(table, column))
            .collect();
        counts.iter().all(|(figures, _)| *figures == 0) && counts.iter().any(|(_, others)| *others > 0)
    };
    // A layout that fails only for having two columns to choose from is not passed over for a later one.
    let in_doubt = |choice: &Choice<'_>| {
        let doubtful =
            |&role: &RoleId| choice.columns[role].len() > 1 && finder.named(&plan.roles[role], plan).is_none();
        !choice.missing.is_empty() && choice.missing.iter().all(doubtful)
    };
    let attempts = &attempts[..attempts.iter().position(in_doubt).map_or(attempts.len(), |at| at + 1)];
    let fitting = || attempts.iter().filter(|choice| choice.missing.is_empty());
    let Some(choice) = fitting().find(|choice| !only_text(choice)).or_else(|| fitting().next()) else {
        return Err(match attempts.iter().min_by_key(|choice| (!in_doubt(choice), choice.missing.len())) {
            Some(closest) => missing_columns(table, plan, closest),
            None => {
                Error::usage("no layout of these rules has all the roles that --column names").help(layouts_help(plan))
            }
        });
    };
    check_unique(table, |column| choice.uses(column))?;
    let names = feeding(choice, plan, &[Kind::Competitor]);
    let spare_text = |column: usize| !choice.uses(column) && matches!(figures_in(table, column), (0, 1..));
    if plan.setup.columns.is_empty()
        && !names.is_empty()
        && names.iter().all(|&column| matches!(figures_in(table, column), (1.., 0)))
        && (0..table.headers.len()).any(spare_text)
        && let Some(counts) = attempts.iter().find(|other| {
            matches!(other.missing[..], [role] if plan.roles[role].kind == Kind::Competitor)
                && feeding(other, plan, &[Kind::Count]) == names
        })
    {
        return Err(missing_columns(table, plan, counts));
    }
    Ok(choice.clone())
}

fn layouts_help(plan: &Plan) -> String {
    let describe = |layout: &Layout| {
        let roles = layout.needs.iter().chain(layout.across.as_ref().map(|across| &across.role));
        format!("\n          {}: {}", layout.about, listed(roles.map(|&role| &plan.roles[role].name), 99))
    };
    format!("these rules read:{}", plan.layouts.iter().map(describe).collect::<String>())
}

fn missing_columns(table: &Table, plan: &Plan, choice: &Choice<'_>) -> Error {
    let mut spare: Vec<usize> =
        (0..table.headers.len()).filter(|&column| !choice.uses(column) && !table.headers[column].is_empty()).collect();
    let (mut options, mut several) = (Vec::new(), false);
    for &id in &choice.missing {
        let role = &plan.roles[id];
        if let [first, second, ..] = choice.columns[id][..] {
            return check_unique(table, |column| column == first).err().unwrap_or_else(|| {
                let (first, second) = (&table.headers[first], &table.headers[second]);
                let error = Error::input(format!(
                    "both {} and {} could be the {}, which takes one column",
                    quoted(first),
                    quoted(second),
                    role.name
                ));
                error
                    .help(format!("choose one, as in --column {}", pasteable(&format!("{}={first}", role.name))))
                    .at(table.at_header())
            });
        }
        let filled = choice
            .layout
            .results
            .iter()
            .flatten()
            .find(|(_, source)| *source == Source::Column(id))
            .map_or(id, |(target, _)| *target);
        let numeric = !matches!(plan.roles[filled].kind, Kind::Competitor | Kind::Opponent | Kind::Event | Kind::Word);
        let mut likely: Vec<usize> = spare
            .iter()
            .copied()
            .filter(|&column| {
                let (figures, others) = figures_in(table, column);
                (figures > others) == numeric
            })
            .collect();
        if takes_several(choice.layout, id, plan) {
            several = likely.len() > 1;
        } else {
            let alike = nearest(&role.name, spare.iter().map(|&column| table.headers[column].as_str()));
            likely = spare
                .iter()
                .copied()
                .find(|&column| Some(table.headers[column].as_str()) == alike)
                .or(likely.first().copied())
                .into_iter()
                .collect();
        }
        spare.retain(|column| !likely.contains(column));
        let headers = likely
            .iter()
            .take(60)
            .map(|&column| table.headers[column].as_str())
            .chain(likely.is_empty().then_some("HEADER"));
        options.extend(headers.map(|header| format!("--column {}", pasteable(&format!("{}={header}", role.name)))));
    }
    let roles: Vec<&str> = choice.missing.iter().map(|&role| plan.roles[role].name.as_str()).collect();
    let advice =
        if several { "name the columns, leaving out those that do not count" } else { "name the column, as in" };
    Error::input(format!("no column is known to be the {}", roles.join(" or the ")))
        .help(table.found_headers())
        .help(format!("{advice}: {}", options.join(" ")))
        .help(layouts_help(plan))
        .at(table.at_header())
}

/// What `--where` asks of one column: any of the wanted values, and none of the others.
#[derive(Debug)]
pub(super) struct Condition {
    pub(super) column: usize,
    wanted: Vec<Vec<u8>>,
    unwanted: Vec<Vec<u8>>,
}

impl Condition {
    pub(super) fn keeps(&self, keys: &[Vec<u8>]) -> bool {
        let among = |values: &[Vec<u8>]| keys.iter().any(|key| values.contains(key));
        (self.wanted.is_empty() || among(&self.wanted)) && !among(&self.unwanted)
    }
}

/// The conditions on the columns that `find` finds.
pub(super) fn conditions(filters: &[Filter], find: impl Fn(&str) -> Result<Option<usize>>) -> Result<Vec<Condition>> {
    let mut conditions: Vec<Condition> = Vec::new();
    for filter in filters {
        let Some(column) = find(&filter.header)? else { continue };
        let at = conditions.iter().position(|condition| condition.column == column).unwrap_or_else(|| {
            conditions.push(Condition { column, wanted: Vec::new(), unwanted: Vec::new() });
            conditions.len() - 1
        });
        let Condition { wanted, unwanted, .. } = &mut conditions[at];
        if filter.equal { wanted } else { unwanted }.push(name::key(&filter.value));
    }
    Ok(conditions)
}
