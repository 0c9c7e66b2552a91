//! `[measures]`: the figures that each competitor's results are folded into.

use super::criteria::Direction;
use super::formula::{Formula, Variable};
use super::node::Node;
use super::parameters::Parameters;
use super::scoring::variable;
use crate::error::Result;
use crate::value::name::clean;
use crate::value::{NONE, UNIT, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Sum,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub(crate) enum Method {
    /// Over the competitor's results.
    Fold { fold: Fold, of: Formula, when: Option<Formula>, with_discards: bool },
    /// From other measures, which stand before it in the plan.
    Formula(Formula),
    /// The distance to the winner in one measure, for those level with the winner in another.
    Behind { of: usize, same: Option<usize> },
}

#[derive(Clone, Debug)]
pub(crate) struct Measure {
    pub(crate) name: String,
    pub(crate) method: Method,
    pub(crate) better: Direction,
    pub(crate) duration: bool,
    /// Its values are moments in time, as `value::date` counts them.
    pub(crate) moment: bool,
    /// The decimals that every output shows, if the rules say. Competitors are compared on them all.
    pub(crate) decimals: Option<u8>,
    /// Further decimals are cut off, and not rounded.
    pub(crate) cut: bool,
    /// A decision with the measure's name adds to it.
    pub(crate) adjustable: bool,
    /// People see a plus sign.
    pub(crate) signed: bool,
    /// People see the column only if this holds for someone.
    pub(crate) shown_if: Option<Formula>,
    /// By language. An empty language stands for all.
    pub(crate) labels: Vec<(String, String)>,
    /// Its other names in published tables.
    pub(crate) headers: Vec<String>,
}

impl Measure {
    /// A value as every output shows it.
    pub(crate) fn as_shown(&self, value: i64) -> i64 {
        match self.decimals {
            Some(decimals) if value != NONE && self.cut => value - value % number::POWERS[6 - usize::from(decimals)],
            Some(decimals) if value != NONE => number::round(value, decimals),
            _ => value,
        }
    }

    pub(crate) fn is_behind(&self) -> bool {
        matches!(self.method, Method::Behind { .. })
    }
}

const METHODS: [&str; 6] = ["sum", "count", "min", "max", "formula", "behind"];
const KEYS: [&str; 11] = [
    "decimals",
    "cut",
    "when",
    "with_discards",
    "same",
    "better",
    "adjustable",
    "signed",
    "shown_if",
    "label",
    "headers",
];
/// Columns that the table may have besides the measures.
const RESERVED: [&str; 6] = ["rank", "competitor", "name", "status", "award", "decided_by"];

fn method(node: &Node, values: &[Variable], above: &[Variable], parameters: &Parameters) -> Result<(Method, bool)> {
    let (key, value) = node.one_of(&METHODS)?;
    let folds = !matches!(key, "formula" | "behind");
    for (other, fits) in [("when", folds && key != "count"), ("with_discards", folds), ("same", key == "behind")] {
        if let Some(misplaced) = node.written(other).filter(|_| !fits) {
            return Err(misplaced.error(format!("{other} does not go with {key}")));
        }
    }
    if key == "behind" {
        let of = variable(value, above)?;
        return Ok((
            Method::Behind { of, same: node.maybe("same", |same| variable(same, above))? },
            above[of].duration,
        ));
    }
    let scope = if folds { values } else { above };
    let formula = Formula::parse(value, scope, parameters)?;
    let duration = key != "count" && formula.is_duration(scope);
    let when = node.maybe("when", |when| Formula::parse(when, values, parameters))?;
    let (fold, of, when) = match key {
        "formula" => return Ok((Method::Formula(formula), duration)),
        "count" => (Fold::Sum, Formula::Constant(UNIT), Some(formula)),
        "sum" => (Fold::Sum, formula, when),
        "min" => (Fold::Min, formula, when),
        _ => (Fold::Max, formula, when),
    };
    Ok((Method::Fold { fold, of, when, with_discards: node.flag("with_discards")? }, duration))
}

fn labels(node: &Node) -> Result<Vec<(String, String)>> {
    let label = |label: &Node| label.text().map(|text| clean(text).into_owned());
    match node.is_table() {
        true => node.entries()?.iter().map(|(language, text)| Ok((language.string()?, label(text)?))).collect(),
        false => Ok(vec![(String::new(), label(node)?)]),
    }
}

/// The measures, and the same as names for formulas.
pub(super) fn check(
    tree: &Node,
    values: &[Variable],
    parameters: &Parameters,
) -> Result<(Vec<Measure>, Vec<Variable>)> {
    let declared = tree.need("measures")?.entries()?;
    if let Some((key, _)) = declared.get(100) {
        return Err(key.error("a rules file may have 100 measures at most"));
    }
    let (mut measures, mut names, mut nodes) = (Vec::<Measure>::new(), Vec::new(), Vec::new());
    // Each pass takes the measures that use only those already taken, so the file's order is free and circles fail.
    let mut waiting: Vec<&(Node, Node)> = declared.iter().collect();
    while !waiting.is_empty() {
        let (before, mut failure) = (measures.len(), None);
        for entry @ (key, node) in std::mem::take(&mut waiting) {
            node.only(&[&METHODS[..], &KEYS].concat())?;
            match method(node, values, &names, parameters) {
                Ok((method, duration)) => {
                    measures.push(measure(key, node, method, duration, &measures)?);
                    names.push(Variable { name: key.string()?, duration, words: Vec::new() });
                    nodes.push(node);
                }
                Err(error) => {
                    failure = failure.or(Some(error));
                    waiting.push(entry);
                }
            }
        }
        if let Some(error) = failure.filter(|_| measures.len() == before) {
            return Err(error);
        }
    }
    for (measure, node) in measures.iter_mut().zip(nodes) {
        measure.shown_if = node.maybe("shown_if", |condition| Formula::parse(condition, &names, parameters))?;
    }
    Ok((measures, names))
}

fn measure(key: &Node, node: &Node, method: Method, duration: bool, above: &[Measure]) -> Result<Measure> {
    if RESERVED.contains(&key.name()) || !key.name().chars().all(super::parameters::in_name) {
        let advice = format!("use letters, digits and _, and none of: {}", RESERVED.join(", "));
        return Err(key.error("a measure cannot have this name").help(advice));
    }
    let too_late = |used: usize| above[used].is_behind();
    let circular = match &method {
        Method::Formula(formula) => formula.uses(&too_late),
        Method::Behind { of, same } => too_late(*of) || same.is_some_and(too_late),
        Method::Fold { .. } => false,
    };
    if circular {
        return Err(node.error("a distance to the winner is known only after ranking, so no measure can use it"));
    }
    Ok(Measure {
        name: key.string()?,
        method,
        duration,
        moment: false,
        decimals: node.maybe("decimals", |decimals| Ok(decimals.count()?.min(6) as u8))?,
        cut: node.flag("cut")?,
        better: Direction::of(node)?,
        adjustable: node.flag("adjustable")?,
        signed: node.flag("signed")?,
        shown_if: None,
        labels: node.maybe("label", labels)?.unwrap_or_default(),
        headers: node.each("headers", Node::string)?,
    })
}

/// A measure that competitors can be ordered by.
pub(super) fn find(node: &Node, measures: &[Measure]) -> Result<usize> {
    let at = node.choice(measures.iter().map(|measure| measure.name.as_str()))?;
    if measures[at].is_behind() {
        return Err(node.error(format!("{} is known only after ranking, so it cannot be used here", node.name())));
    }
    Ok(at)
}
