//! `[events]`, `[places]`, `[discards]` and `[attempts]`: how a competitor's results in one event become a score.

use super::formula::{Formula, Variable};
use super::node::{Node, Setting};
use super::parameters::Parameters;
use super::roles::{self, Kind, Role};
use crate::error::Result;
use crate::value::status::Status;

/// What a second result of one competitor in one event means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Repeated {
    #[default]
    Error,
    /// The best of them counts.
    Best,
    /// They add up to one score.
    Add,
    /// Each counts by itself.
    Count,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Events {
    pub(crate) repeated: Repeated,
    pub(crate) allow_holes: Setting<bool>,
    pub(crate) once_per: Setting<Vec<String>>,
    pub(crate) warn_if_rising: Option<usize>,
    /// The value that stands for an event in the grid.
    pub(crate) show: Option<usize>,
    pub(crate) chart: bool,
    /// The events that an event feed announces, whether or not anyone has a result in them.
    pub(crate) known: Vec<String>,
}

pub(super) fn variable(node: &Node, variables: &[Variable]) -> Result<usize> {
    node.choice(variables.iter().map(|variable| variable.name.as_str()))
}

pub(super) fn events(node: &Node, variables: &[Variable]) -> Result<Events> {
    use Repeated::*;
    node.only(&["repeated", "holes", "once_per", "warn_if_rising", "show", "chart"])?;
    let repeated =
        node.maybe("repeated", |node| node.pick(&[("error", Error), ("best", Best), ("add", Add), ("count", Count)]))?;
    if repeated == Some(Best) {
        node.need("show")
            .map_err(|error| error.help("show names the value by which one result is better than another"))?;
    }
    let holes = node.maybe("holes", |node| node.pick(&[("error", false), ("allow", true)]))?;
    Ok(Events {
        repeated: repeated.unwrap_or_default(),
        allow_holes: node.setting("holes", holes.unwrap_or(false)),
        once_per: node.setting("once_per", node.each("once_per", Node::string)?),
        warn_if_rising: node.maybe("warn_if_rising", |name| variable(name, variables))?,
        show: node.maybe("show", |name| variable(name, variables))?,
        chart: node.flag("chart")?,
        known: Vec::new(),
    })
}

#[derive(Clone, Debug)]
pub(crate) enum Points {
    /// A place scores its own number.
    Place,
    Table(Vec<i64>),
}

#[derive(Clone, Debug)]
pub(crate) struct Places {
    pub(crate) place: usize,
    pub(crate) into: usize,
    pub(crate) points: Points,
    pub(crate) share_ties: bool,
    /// What a status scores, and what no result scores, given the number of entries.
    pub(crate) status: Option<Formula>,
    pub(crate) missing: Option<Formula>,
    /// Statuses whose points only the officials can give.
    pub(crate) need_points: Vec<Status>,
}

pub(super) fn places(node: &Node, roles: &[Role], parameters: &Parameters) -> Result<Places> {
    node.only(&["role", "into", "points", "tied", "status", "missing", "need_points"])?;
    let entries = [Variable { name: "entries".to_owned(), duration: false, words: Vec::new() }];
    let score = |key| node.maybe(key, |formula| Formula::parse(formula, &entries, parameters));
    Ok(Places {
        place: roles::slot(node.need("role")?, roles, &[Kind::Place])?,
        into: roles::slot(node.need("into")?, roles, &[Kind::Number])?,
        points: if node.need("points")?.name() == "place" {
            Points::Place
        } else {
            Points::Table(node.each("points", Node::number)?)
        },
        share_ties: node.maybe("tied", |tied| tied.pick(&[("each", false), ("share", true)]))?.unwrap_or(false),
        status: score("status")?,
        missing: score("missing")?,
        need_points: node.each("need_points", Node::status)?,
    })
}

/// A number for each count of events held. The last repeats.
#[derive(Clone, Debug)]
pub(crate) struct Profile(Vec<usize>);

impl Profile {
    pub(crate) fn after(&self, events: usize) -> Option<usize> {
        self.0.get(events.saturating_sub(1)).or(self.0.last()).copied()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Discards {
    pub(crate) of: usize,
    pub(crate) drop_highest: Profile,
    pub(crate) drop_lowest: Profile,
    pub(crate) keep_highest: Profile,
    pub(crate) keep_lowest: Profile,
    pub(crate) never: Vec<Status>,
}

pub(super) fn discards(node: &Node, variables: &[Variable]) -> Result<Discards> {
    node.only(&["of", "drop_highest", "drop_lowest", "keep_highest", "keep_lowest", "never"])?;
    let keep = |count: &Node| match count.size()? {
        0 => Err(count.error("at least one result must count")),
        count => Ok(count),
    };
    Ok(Discards {
        of: variable(node.need("of")?, variables)?,
        drop_highest: Profile(node.each("drop_highest", Node::size)?),
        drop_lowest: Profile(node.each("drop_lowest", Node::size)?),
        keep_highest: Profile(node.each("keep_highest", keep)?),
        keep_lowest: Profile(node.each("keep_lowest", keep)?),
        never: node.each("never", Node::status)?,
    })
}
