//! `[[layouts]]`: the shapes of file that the rules accept, and how a row becomes results.

use super::node::Node;
use super::pattern::Pattern;
use super::roles::{self, Kind, Role, RoleId};
use crate::error::Result;
use crate::value::UNIT;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) about: String,
    pub(crate) needs: Vec<RoleId>,
    pub(crate) optional: Vec<RoleId>,
    pub(crate) across: Option<Across>,
    /// The results that each row gives. A role not named in one comes from its own column.
    pub(crate) results: Vec<Vec<(RoleId, Source)>>,
    /// Slots that are either all empty or all filled.
    pub(crate) all_or_none: Vec<usize>,
    pub(crate) file_is_event: bool,
    /// One side of a match may be empty.
    pub(crate) byes: bool,
    pub(crate) warn_if_repeated: Vec<RoleId>,
    pub(crate) warn_if_identical: bool,
    pub(crate) warn_if_misspelt: bool,
    pub(crate) warn_of_numbers: bool,
}

/// A column for each event.
#[derive(Clone, Debug)]
pub(crate) struct Across {
    pub(crate) role: RoleId,
    pub(crate) headers: Vec<Pattern>,
    /// Roles that find a column holding the row's sum.
    pub(crate) total: Vec<RoleId>,
}

/// Where a result's value comes from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Column(RoleId),
    Constant(i64),
    /// The result is always in the event of this name.
    Event(String),
    /// The column holds the sum so far.
    RunningTotal(RoleId),
    /// From one clock time to another.
    Between(RoleId, RoleId),
    /// One side of a score like `2-1`.
    Side(RoleId, usize),
    /// How many of the role's scores one side won.
    Wins(RoleId, usize),
    /// The sum of all the role's columns, less the lowest and the highest few.
    Sum {
        role: RoleId,
        drop_lowest: usize,
        drop_highest: usize,
    },
}

fn source(target: &Role, node: &Node, needed: &dyn Fn(&Node) -> Result<RoleId>) -> Result<Source> {
    if !node.is_table() {
        return needed(node).map(Source::Column);
    }
    node.only(&["is", "running_total", "from", "to", "first", "second", "sum", "drop_lowest", "drop_highest"])?;
    let (key, value) = node.one_of(&["is", "running_total", "from", "first", "second", "sum"])?;
    let kinds: &[Kind] = match key {
        "is" => &[Kind::Number, Kind::Count, Kind::Duration, Kind::Place, Kind::Word],
        "from" => &[Kind::Duration],
        "first" | "second" => &[Kind::Number, Kind::Count],
        _ => &[Kind::Number, Kind::Count, Kind::Duration],
    };
    if !kinds.contains(&target.kind) {
        return Err(node.error(format!("{key} cannot fill the role {}, because of its type", target.name)));
    }
    let drop = |key| Ok(node.maybe(key, Node::size)?.unwrap_or(0));
    Ok(match key {
        "is" if target.kind == Kind::Word => {
            Source::Constant(value.choice(target.words.iter().map(|word| word.name.as_str()))? as i64 * UNIT)
        }
        "is" => Source::Constant(value.number()?),
        "running_total" => Source::RunningTotal(needed(value)?),
        "from" => Source::Between(needed(node.only(&["from", "to"])?.need("from")?)?, needed(node.need("to")?)?),
        "first" => Source::Side(needed(value)?, 0),
        "second" => Source::Side(needed(value)?, 1),
        _ => {
            Source::Sum { role: needed(value)?, drop_lowest: drop("drop_lowest")?, drop_highest: drop("drop_highest")? }
        }
    })
}

pub(super) fn check(node: &Node, roles: &[Role]) -> Result<Layout> {
    node.only(&[
        "about",
        "needs",
        "optional",
        "across",
        "results",
        "all_or_none",
        "file_is_event",
        "warn_if_repeated",
        "warn_if_identical",
        "warn_if_misspelt",
        "warn_of_numbers",
    ])?;
    let role = |name: &Node| roles::find(name, roles);
    let valued = [Kind::Number, Kind::Count, Kind::Duration, Kind::Place, Kind::Word];
    node.need("needs")?;
    let needs = node.each("needs", role)?;
    let needed = |name: &Node| match role(name)? {
        found if needs.contains(&found) => Ok(found),
        _ => Err(name.error(format!("{} is not among this layout's needs", name.name()))),
    };
    let mut results = node.each("results", |result| {
        let entry = |(key, value): &(Node, Node)| {
            let target = role(key)?;
            if matches!(roles[target].kind, Kind::Untyped | Kind::Label) {
                return Err(key.error(format!("a result cannot fill the role {}, because of its type", key.name())));
            }
            Ok((target, source(&roles[target], value, &needed)?))
        };
        result.entries()?.iter().map(entry).collect::<Result<Vec<_>>>()
    })?;
    if results.is_empty() {
        results.push(Vec::new());
    }
    let is_competitor = |role: &RoleId| roles[*role].kind == Kind::Competitor;
    if !needs.iter().any(is_competitor)
        && !results.iter().all(|result| result.iter().any(|(target, _)| is_competitor(target)))
    {
        return Err(node
            .error("this layout has no competitor")
            .help("add \"competitor\" to its needs, or to each of its results"));
    }
    let across = node.maybe("across", |across| {
        let name = across.only(&["role", "headers", "total"])?.need("role")?;
        roles::slot(name, roles, &valued)?;
        let headers = across.each("headers", |header| header.text().map(Pattern::new))?;
        Ok(Across { role: role(name)?, headers, total: across.each("total", role)? })
    })?;
    let names: Vec<&str> = needs.iter().map(|&role| roles[role].name.as_str()).collect();
    Ok(Layout {
        about: node.maybe("about", Node::string)?.unwrap_or_else(|| names.join(", ")),
        optional: node.each("optional", role)?,
        all_or_none: node.each("all_or_none", |name| roles::slot(name, roles, &valued))?,
        file_is_event: node.flag("file_is_event")?,
        byes: false,
        warn_if_repeated: node.each("warn_if_repeated", role)?,
        warn_if_identical: node.flag("warn_if_identical")?,
        warn_if_misspelt: node.flag("warn_if_misspelt")?,
        warn_of_numbers: node.flag("warn_of_numbers")? || across.is_some(),
        needs,
        across,
        results,
    })
}
