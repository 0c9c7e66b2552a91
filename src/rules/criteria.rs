//! `order` and `[criteria]`: what puts one competitor ahead of another.

use super::formula::Variable;
use super::measures::{self, Measure};
use super::node::Node;
use super::scoring::variable;
use crate::error::{Error, Result};
use crate::value::NONE;

/// Which values are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Higher,
    Lower,
}

impl Direction {
    pub(super) fn of(node: &Node) -> Result<Self> {
        let better = node.maybe("better", |better| better.pick(&[("higher", Self::Higher), ("lower", Self::Lower)]))?;
        Ok(better.unwrap_or(Self::Higher))
    }

    /// A key that is lower the better the value is. No value is the worst of all.
    #[inline]
    pub(crate) fn key(self, value: i64) -> i64 {
        match self {
            _ if value == NONE => i64::MAX,
            Self::Higher => -value,
            Self::Lower => value,
        }
    }

    /// The value that has this key.
    pub(crate) fn value(self, key: i64) -> i64 {
        if key == i64::MAX { NONE } else { self.key(key) }
    }

    /// The change that makes a value worse by `amount`.
    pub(crate) fn worse_by(self, amount: i64) -> i64 {
        self.key(amount)
    }
}

/// How ranks run on after a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ties {
    /// 1, 2, 2, 4
    Skip,
    /// 1, 2, 2, 3
    Dense,
    /// 1, 2, 3, 4
    Apart,
}

#[derive(Clone, Debug)]
pub(crate) struct Criterion {
    pub(crate) name: String,
    pub(crate) rule: Rule,
}

#[derive(Clone, Debug)]
pub(crate) enum Rule {
    Measure(usize),
    /// The score in the event with the criterion's name. The error is for when the results have no such event.
    Event {
        slot: usize,
        better: Direction,
        missing: Error,
    },
    /// Most first places, then most second places...
    Countback {
        place: usize,
        depth: Option<usize>,
    },
    /// The counted scores, best first.
    BestResults {
        slot: usize,
        better: Direction,
    },
    /// The last event, then the one before it...
    LastEvent {
        slot: usize,
        better: Direction,
    },
    AmongLevel(MiniTable),
}

/// A table of the matches between those who are level.
#[derive(Clone, Debug)]
pub(crate) struct MiniTable {
    pub(crate) measures: Vec<usize>,
    pub(crate) again: bool,
    pub(crate) only_two: bool,
    pub(crate) once_met: usize,
}

fn rule(node: &Node, measures: &[Measure], values: &[Variable]) -> Result<Rule> {
    node.only(&[
        "countback",
        "depth",
        "best_results",
        "last_event",
        "better",
        "among_level",
        "again",
        "only_two",
        "once_met",
    ])?;
    let (key, value) = node.one_of(&["countback", "best_results", "last_event", "among_level"])?;
    node.only(match key {
        "countback" => &["countback", "depth"],
        "among_level" => &["among_level", "again", "only_two", "once_met"],
        _ => &["best_results", "last_event", "better"],
    })?;
    Ok(match key {
        "countback" => Rule::Countback { place: variable(value, values)?, depth: node.maybe("depth", Node::size)? },
        "best_results" => Rule::BestResults { slot: variable(value, values)?, better: Direction::of(node)? },
        "last_event" => Rule::LastEvent { slot: variable(value, values)?, better: Direction::of(node)? },
        _ => Rule::AmongLevel(MiniTable {
            measures: node.each(key, |name| measures::find(name, measures))?,
            again: node.flag("again")?,
            only_two: node.flag("only_two")?,
            once_met: node.maybe("once_met", Node::size)?.unwrap_or(0),
        }),
    })
}

/// `event_score` is the value and direction by which a single event can be a criterion.
pub(super) fn check(
    tree: &Node,
    measures: &[Measure],
    values: &[Variable],
    event_score: Option<(usize, Direction)>,
) -> Result<Vec<Criterion>> {
    let named = tree.named("criteria")?.iter().map(|(key, node)| Ok((key.name(), rule(node, measures, values)?)));
    let named: Vec<(&str, Rule)> = named.collect::<Result<_>>()?;
    let order = tree.need("order")?;
    if !(1..=100).contains(&order.items().len()) {
        return Err(order.error("the order needs from 1 to 100 criteria"));
    }
    tree.each("order", |node| {
        let name = node.text()?;
        let rule = if let Some((_, rule)) = named.iter().find(|(known, _)| *known == name) {
            rule.clone()
        } else if measures.iter().any(|measure| measure.name == name) {
            Rule::Measure(measures::find(node, measures)?)
        } else {
            let missing = node.unknown(
                measures.iter().map(|measure| measure.name.as_str()).chain(named.iter().map(|(name, _)| *name)),
            );
            let Some((slot, better)) = event_score else { return Err(missing) };
            Rule::Event { slot, better, missing }
        };
        Ok(Criterion { name: name.to_owned(), rule })
    })
}
