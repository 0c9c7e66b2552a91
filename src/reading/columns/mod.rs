//! Finding the layouts that a header fits, and the column for each of their roles.

mod choose;
mod missing;

pub(super) use choose::{by_headers, check, check_named_columns, is_quiz};

use super::{derived, headers};
use crate::base::error::{Error, Result, quoted};
use crate::base::message::{Argument, message};
use crate::base::value::name::{self, did_you_mean};
use crate::formats::header::Fit;
use crate::formats::table::Table;
use crate::rules::pattern::{Header, Pattern, position, select};
use crate::rules::{Kind, Layout, Others, Role, RoleId, Schema, Source};

/// Looks for roles among a row of headers.
pub(crate) struct Finder<'a> {
    texts: &'a [String],
    headers: Vec<Header>,
}

/// The columns of a layout's roles.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) layout: Layout,
    /// By role.
    pub(super) columns: Vec<Vec<usize>>,
    pub(super) missing: Vec<RoleId>,
}

impl Choice {
    pub(super) fn uses(&self, column: usize) -> bool {
        self.columns.iter().any(|columns| columns.contains(&column))
    }

    /// Whether a role has no column and needs one, or has several and takes one.
    fn lacks(&self, role: RoleId, schema: &Schema) -> bool {
        let layout = &self.layout;
        match self.columns[role].len() {
            0 => !layout.optional.contains(&role) || layout.across.as_ref().is_some_and(|across| across.role == role),
            1 => false,
            _ => !takes_several(layout, role, schema),
        }
    }

    /// Whether a role has the column and leaves it to no other.
    fn keeps(&self, column: usize, schema: &Schema) -> bool {
        self.columns.iter().zip(&schema.roles).any(|(columns, role)| !role.shares_column && columns.contains(&column))
    }
}

impl<'a> Finder<'a> {
    pub(crate) fn new(texts: &'a [String]) -> Self {
        Self { texts, headers: headers::as_seen_by_roles(texts) }
    }

    pub(super) fn matching(&self, patterns: &[Pattern]) -> Vec<usize> {
        self.each_once(patterns.iter().flat_map(|pattern| pattern.find(&self.headers)))
    }

    fn each_once(&self, columns: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut taken = vec![false; self.headers.len()];
        columns.filter(|&at| !std::mem::replace(&mut taken[at], true)).collect()
    }

    /// The columns that could play a role, the likeliest first.
    pub(crate) fn candidates(&self, role: &Role) -> Vec<usize> {
        self.matching(&role.headers)
    }

    pub(super) fn known(&self, schema: &Schema) -> usize {
        let across = schema.layouts.iter().flat_map(|layout| &layout.across).flat_map(|across| &across.headers);
        let patterns: Vec<Pattern> =
            schema.roles.iter().flat_map(|role| &role.headers).chain(across).cloned().collect();
        // Numbers can head laps and letters can head tasks, but a figure or a lone letter is far more often a result.
        let is_figure =
            |text: &str| text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic);
        let mut known: Vec<&String> = self.matching(&patterns).into_iter().map(|at| &self.texts[at]).collect();
        known.retain(|text| !is_figure(text));
        match known[..] {
            [only] if only.len() == 1 && only.contains(char::is_alphabetic) => 0,
            _ => known.len(),
        }
    }

    /// The columns that `--column` gives a role, if it is named there.
    pub(super) fn named(&self, role: &Role, schema: &Schema) -> Option<Vec<usize>> {
        let mut given = schema.setup.columns.iter().filter(|(name, _)| *name == role.name).peekable();
        given.peek()?;
        if let Some(parts) = derived::named_parts(role, self.texts, schema)
            && let [joined] = select(&derived::joined_header(&parts, self.texts), self.texts)[..]
        {
            return Some(vec![joined]);
        }
        Some(self.each_once(given.flat_map(|(_, header)| select(header, self.texts))))
    }

    /// The columns named for a role, or else those that could play it.
    pub(super) fn columns_for(&self, role: &Role, schema: &Schema) -> Vec<usize> {
        self.named(role, schema).unwrap_or_else(|| self.candidates(role))
    }

    /// Roles go by `--column`, then by what is `given`, and then by their headers.
    pub(super) fn attempt(&self, layout: &Layout, schema: &Schema, given: &[(RoleId, Vec<usize>)]) -> Choice {
        let across = layout.across.as_ref();
        let roles: Vec<RoleId> = needed_roles(layout).chain(layout.optional.iter().copied()).collect();
        let mut choice =
            Choice { layout: layout.clone(), columns: vec![Vec::new(); schema.roles.len()], missing: Vec::new() };
        let mut automatic = Vec::new();
        for &role in &roles {
            let given = || given.iter().find(|(own, _)| *own == role).map(|(_, columns)| columns.clone());
            match self.named(&schema.roles[role], schema).or_else(given) {
                Some(columns) => choice.columns[role] = columns,
                None => automatic.push(role),
            }
        }
        // The parts of a name are no use to any other role.
        let parts: Vec<usize> = roles
            .iter()
            .filter_map(|&role| derived::named_parts(&schema.roles[role], self.texts, schema))
            .flatten()
            .collect();
        // A wildcard leaves alone the column that names the competitor.
        let wildcards: Vec<(RoleId, Vec<usize>)> = roles
            .iter()
            .filter(|&&role| has_wildcard(role, schema))
            .map(|&role| (role, std::mem::take(&mut choice.columns[role])))
            .collect();
        for role in automatic {
            let patterns = across
                .filter(|across| across.role == role)
                .map_or(&schema.roles[role].headers, |across| &across.headers);
            let mut found = self.matching(patterns);
            found.retain(|column| !parts.contains(column));
            found.retain(|&column| schema.roles[role].shares_column || !choice.keeps(column, schema));
            match takes_several(layout, role, schema) {
                true => found.sort_unstable(),
                false => found.truncate(if schema.roles[role].ask_if_several { 2 } else { 1 }),
            }
            choice.columns[role] = found;
        }
        for (role, mut columns) in wildcards {
            columns.retain(|&column| !choice.keeps(column, schema) && !parts.contains(&column));
            // `Nota*` means the parts, and not `Nota final`, which is their sum.
            let totals = across.iter().flat_map(|across| &across.total);
            let totals: Vec<usize> = totals.flat_map(|&total| self.candidates(&schema.roles[total])).collect();
            if columns.iter().filter(|column| !totals.contains(column)).count() > 1 {
                columns.retain(|column| !totals.contains(column));
            }
            choice.columns[role] = columns;
        }
        choice.missing = roles.into_iter().filter(|&role| choice.lacks(role, schema)).collect();
        choice
    }

    /// Each role that `--column` gives columns, with their number.
    fn named_roles(&self, schema: &Schema) -> Vec<(RoleId, usize)> {
        let named =
            schema.roles.iter().enumerate().filter_map(|(at, role)| Some((at, self.named(role, schema)?.len())));
        named.filter(|(_, count)| *count > 0).collect()
    }

    /// The layouts that have all the roles named by `--column`.
    pub(super) fn layouts<'s>(&self, schema: &'s Schema) -> Vec<&'s Layout> {
        let named = self.named_roles(schema);
        let has = |layout: &Layout, role: RoleId| {
            layout.needs.contains(&role)
                || layout.optional.contains(&role)
                || layout.warn_if_repeated.contains(&role)
                || layout.across.as_ref().is_some_and(|across| {
                    across.role == role || across.total.contains(&role) && named.contains(&(role, 1))
                })
        };
        schema.layouts.iter().filter(|layout| named.iter().all(|(role, _)| has(layout, *role))).collect()
    }

    /// Each of those with its columns, in the order to try them.
    fn attempts(&self, schema: &Schema, given: &[(RoleId, Vec<usize>)]) -> Vec<Choice> {
        let (named, layouts) = (self.named_roles(schema), self.layouts(schema));
        let across = |layout: &Layout| layout.across.as_ref().map(|across| across.role);
        let mut attempts: Vec<Choice> = layouts.into_iter().map(|layout| self.attempt(layout, schema, given)).collect();
        // One column named for a role is a plain column, if any layout takes it so. A wildcard that finds one may find
        // others in other files, so it stands for an event, unless the plain layout reads more.
        let columns_read = |choice: &Choice| choice.columns.iter().flatten().count();
        let plain = attempts.iter().find(|choice| choice.missing.is_empty() && choice.layout.across.is_none());
        let plain = plain.map(|choice| (columns_read(choice), choice.layout.file_is_event));
        attempts.sort_by_key(|choice| {
            let loses_nothing = plain.is_none_or(|(columns, is_event)| columns <= columns_read(choice) && !is_event);
            across(&choice.layout)
                .is_some_and(|role| named.contains(&(role, 1)) && !(has_wildcard(role, schema) && loses_nothing))
        });
        attempts
    }

    pub(crate) fn fit(&self, schema: &Schema) -> Fit {
        let named = schema
            .setup
            .columns
            .iter()
            .filter(|(role, header)| !header.is_empty() && role != derived::BIRTH && position(header).is_none());
        let (found, lacking): (Vec<_>, Vec<_>) = named.partition(|(_, header)| !select(header, self.texts).is_empty());
        let known = self.known(schema) + found.len();
        let fits = || self.attempts(schema, &[]).iter().any(|choice| choice.missing.is_empty());
        Fit { complete: known > 0 && lacking.is_empty() && fits(), known }
    }
}

/// The roles that a layout cannot do without, with the one that has a column for each event.
pub(super) fn needed_roles(layout: &Layout) -> impl Iterator<Item = RoleId> {
    layout.needs.iter().copied().chain(layout.across.as_ref().map(|across| across.role))
}

/// The role whose values fill a slot.
pub(super) fn role_in_slot(schema: &Schema, slot: Option<usize>) -> Option<RoleId> {
    schema.roles.iter().position(|role| slot.is_some() && role.slot == slot)
}

/// Whether `--column` names a role.
pub(crate) fn is_named(role: &str, schema: &Schema) -> bool {
    schema.setup.columns.iter().any(|(name, _)| name == role)
}

/// Roles, each with the columns that the cells give it.
pub(super) type RoleColumns = Vec<(RoleId, Vec<usize>)>;

fn has_wildcard(role: RoleId, schema: &Schema) -> bool {
    schema.setup.columns.iter().any(|(name, header)| *name == schema.roles[role].name && header.contains('*'))
}

fn takes_several(layout: &Layout, role: RoleId, schema: &Schema) -> bool {
    // Scores under `set{n}` are parts of one match, where those under `score` and `result` are one score twice.
    let is_numbered = schema.roles[role].headers.iter().all(|header| !matches!(header, Pattern::Exact(_)));
    let from_several = |(_, source): &(RoleId, Source)| match *source {
        Source::Sum { role: summed, .. } => summed == role,
        Source::Side(scores, _) | Source::Wins(scores, _) => scores == role && is_numbered,
        _ => false,
    };
    layout.across.as_ref().is_some_and(|across| across.role == role)
        || schema.roles[role].add_several
        || schema.roles[role].others == Others::Ignore
        || layout
            .results
            .iter()
            .any(|result| result.iter().any(from_several) || competitor_only_role(result, schema) == Some(role))
}

/// The role that names a result's competitor, if nothing else in it comes from the row. Each of its columns gives a
/// result, as two bronzes do.
pub(super) fn competitor_only_role(result: &[(RoleId, Source)], schema: &Schema) -> Option<RoleId> {
    let mut from_row = result.iter().filter(|(_, source)| !matches!(source, Source::Constant(_) | Source::Event(_)));
    match (from_row.next(), from_row.next()) {
        (Some((target, Source::Column(role))), None) if schema.roles[*target].kind == Kind::Competitor => Some(*role),
        _ => None,
    }
}

/// The roles of a layout that each name a competitor, as the steps of a podium do. There are none, or at least three.
pub(super) fn podium_roles(layout: &Layout, schema: &Schema) -> Vec<RoleId> {
    let roles: Vec<RoleId> = layout.results.iter().filter_map(|result| competitor_only_role(result, schema)).collect();
    if roles.len() < 3 { Vec::new() } else { roles }
}

/// The column that a user's header names, if there is one.
pub(super) fn named_column(table: &Table, header: &str) -> Result<Option<usize>> {
    match select(header, &table.headers)[..] {
        [] => Ok(None),
        [only] => check_unique(table, |column| column == only && position(header).is_none()).map(|()| Some(only)),
        _ => Err(Error::input(message!("header-matches-several", header = quoted(header)))
            .help(message!("rename-or-remove"))
            .at(table.at_header())),
    }
}

/// `option` is the one that names the header, without its dashes.
pub(super) fn no_such_column(table: &Table, header: &str, option: &'static str) -> Error {
    let option = Argument::Option(option);
    Error::usage(message!("no-such-column", option, header = quoted(header)))
        .maybe_help(did_you_mean(header, table.headers.iter().map(String::as_str)))
        .help(table.found_headers())
        .at(table.at_header())
}

/// A header that is used must not occur twice.
pub(super) fn check_unique(table: &Table, used: impl Fn(usize) -> bool) -> Result<()> {
    let mut seen = std::collections::HashMap::new();
    for (column, header) in table.headers.iter().enumerate().filter(|(_, header)| !header.is_empty()) {
        // Punctuation may tell headers apart, as in 1.1 and 11. Case, accents and spaces do not.
        let first = seen.insert(name::plain(header).replace([' ', '_'], ""), column);
        if let Some(first) = first.filter(|&first| used(first) || used(column)) {
            let message = message!("header-twice", header = quoted(header), first = first + 1, second = column + 1);
            return Err(Error::input(message).help(message!("rename-or-remove")).at(table.at_header()));
        }
    }
    Ok(())
}
