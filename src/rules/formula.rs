//! The arithmetic and conditions of a rules file, such as `3 * won + drawn` or `scored > conceded`.
//!
//! A formula is worked out for whole columns at a time. A condition is 1 where it holds and 0 elsewhere.

use super::node::Node;
use super::parameters::{Parameters, in_name};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::value::number::{self, Decimal};
use crate::value::{NONE, UNIT, in_range};
use std::borrow::Cow;

/// A name that a formula may use.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) duration: bool,
    /// For a column of words: the word with the value 0, 1, 2...
    pub(crate) words: Vec<String>,
}

impl Variable {
    pub(super) fn number(name: &str) -> Self {
        Self { name: name.to_owned(), duration: false, words: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula {
    Constant(i64),
    Variable(usize),
    Given(Box<Formula>),
    Apply(Operator, Box<Formula>, Box<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// From the loosest to the tightest.
const LEVELS: [&[(&str, Operator)]; 5] = {
    use Operator::*;
    [
        &[("or", Or)],
        &[("and", And)],
        &[("=", Equal), ("!=", Unequal), ("<", Less), ("<=", AtMost), (">", More), (">=", AtLeast)],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide)],
    ]
};

/// One value for each row.
#[derive(Clone, Debug)]
pub(crate) enum Column<'a> {
    Same(i64),
    Each(Cow<'a, [i64]>),
}

impl<'a> Column<'a> {
    pub(crate) fn of(values: &'a [i64]) -> Self {
        Self::Each(Cow::Borrowed(values))
    }

    pub(crate) fn borrowed(&'a self) -> Self {
        match self {
            Self::Same(value) => Self::Same(*value),
            Self::Each(values) => Self::of(values),
        }
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> i64 {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[row],
        }
    }

    pub(crate) fn into_vec(self, rows: usize) -> Vec<i64> {
        match self {
            Self::Same(value) => vec![value; rows],
            Self::Each(values) => values.into_owned(),
        }
    }

    pub(crate) fn has_gaps(&self) -> bool {
        match self {
            Self::Same(value) => *value == NONE,
            Self::Each(values) => crate::value::any(values, |value| value == NONE),
        }
    }

    /// Combines two columns row by row. A row that `combine` refuses is an overflow.
    #[inline(always)]
    pub(crate) fn zip(&self, other: &Column<'_>, combine: impl Fn(i64, i64) -> Option<i64>) -> Result<Column<'static>> {
        let values: Option<Vec<i64>> = match (self, other) {
            (Column::Same(a), Column::Same(b)) => return combine(*a, *b).map(Column::Same).ok_or_else(overflow),
            (Column::Each(a), Column::Same(b)) => a.iter().map(|&a| combine(a, *b)).collect(),
            (Column::Same(a), Column::Each(b)) => b.iter().map(|&b| combine(*a, b)).collect(),
            (Column::Each(a), Column::Each(b)) => a.iter().zip(b.iter()).map(|(&a, &b)| combine(a, b)).collect(),
        };
        values.map(|values| Column::Each(Cow::Owned(values))).ok_or_else(overflow)
    }
}

fn overflow() -> Error {
    Error::limit("overflow: a formula's value is beyond 10^12")
}

/// Whether a condition's value means yes.
pub(crate) fn holds(value: i64) -> bool {
    value != 0 && value != NONE
}

impl Operator {
    fn apply(self, a: i64, b: i64) -> Option<i64> {
        let (wide_a, wide_b) = (i128::from(a), i128::from(b));
        let truth = |holds: bool| Some(i64::from(holds) * UNIT);
        let both = a != NONE && b != NONE;
        match self {
            Self::Or => truth(holds(a) || holds(b)),
            Self::And => truth(holds(a) && holds(b)),
            Self::Equal => truth(both && a == b),
            Self::Unequal => truth(both && a != b),
            Self::Less => truth(both && a < b),
            Self::AtMost => truth(both && a <= b),
            Self::More => truth(both && a > b),
            Self::AtLeast => truth(both && a >= b),
            _ if !both => Some(NONE),
            Self::Add => in_range(wide_a + wide_b),
            Self::Subtract => in_range(wide_a - wide_b),
            Self::Multiply if a % UNIT == 0 => in_range(i128::from(a / UNIT) * wide_b),
            Self::Multiply => in_range(number::divide(wide_a * wide_b, UNIT.into())),
            Self::Divide if b == 0 => Some(NONE),
            Self::Divide => in_range(number::divide(wide_a * i128::from(UNIT), wide_b)),
        }
    }
}

impl Formula {
    pub(super) fn parse(node: &Node, variables: &[Variable], parameters: &Parameters) -> Result<Self> {
        let tokens = tokens(node.text()?);
        if tokens.len() > limits::FORMULA_TOKENS {
            return Err(node.error(format!("a formula may have {} parts at most", limits::FORMULA_TOKENS)));
        }
        let mut parser = Parser { node, variables, parameters, tokens: &tokens, last_variable: None };
        let formula = parser.level(0)?;
        match parser.tokens.first() {
            None => Ok(formula),
            Some(token) => Err(node.error(format!("expected an operator such as + or >, and found {}", quoted(token)))),
        }
    }

    pub(crate) fn evaluate<'a>(&self, columns: &'a [Column<'a>]) -> Result<Column<'a>> {
        match self {
            Self::Constant(value) => Ok(Column::Same(*value)),
            Self::Variable(at) => Ok(columns[*at].borrowed()),
            Self::Given(inner) => match inner.evaluate(columns)? {
                column if column.has_gaps() => column.zip(&Column::Same(NONE), |a, b| Some(i64::from(a != b) * UNIT)),
                _ => Ok(Column::Same(UNIT)),
            },
            Self::Apply(operator, a, b) => a.evaluate(columns)?.zip(&b.evaluate(columns)?, |a, b| operator.apply(a, b)),
        }
    }

    /// The formula where the condition holds, and no value elsewhere.
    pub(crate) fn evaluate_when<'a>(&self, when: Option<&Self>, columns: &'a [Column<'a>]) -> Result<Column<'a>> {
        match when.map(|when| when.evaluate(columns)).transpose()?.unwrap_or(Column::Same(UNIT)) {
            Column::Same(condition) if holds(condition) => self.evaluate(columns),
            Column::Same(_) => Ok(Column::Same(NONE)),
            each => {
                each.zip(&self.evaluate(columns)?, |condition, value| Some(if holds(condition) { value } else { NONE }))
            }
        }
    }

    pub(super) fn uses(&self, wanted: &dyn Fn(usize) -> bool) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Variable(at) => wanted(*at),
            Self::Given(inner) => inner.uses(wanted),
            Self::Apply(_, a, b) => a.uses(wanted) || b.uses(wanted),
        }
    }

    pub(super) fn is_duration(&self, variables: &[Variable]) -> bool {
        match self {
            Self::Variable(at) => variables[*at].duration,
            Self::Apply(Operator::Add | Operator::Subtract | Operator::Multiply, a, b) => {
                a.is_duration(variables) || b.is_duration(variables)
            }
            Self::Apply(Operator::Divide, a, b) => a.is_duration(variables) && !b.is_duration(variables),
            _ => false,
        }
    }
}

fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return tokens };
        let rest = &text[first.len_utf8()..];
        let more = match first {
            '\'' => rest.find('\'').map_or(rest.len(), |end| end + 1),
            '<' | '>' | '!' => usize::from(rest.starts_with('=')),
            _ if first == '$' || in_name(first) => rest.find(|c| !in_name(c) && c != '.').unwrap_or(rest.len()),
            _ => 0,
        };
        let token;
        (token, text) = text.split_at(first.len_utf8() + more);
        tokens.push(token);
    }
}

struct Parser<'a> {
    node: &'a Node,
    variables: &'a [Variable],
    parameters: &'a Parameters,
    tokens: &'a [&'a str],
    /// A word in quotes is one of the words of the column before it.
    last_variable: Option<usize>,
}

impl Parser<'_> {
    fn skip(&mut self, token: &str) -> bool {
        let found = self.tokens.first() == Some(&token);
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn level(&mut self, level: usize) -> Result<Formula> {
        let Some(operators) = LEVELS.get(level) else { return self.term() };
        let mut formula = self.level(level + 1)?;
        while let Some((_, operator)) = operators.iter().find(|(token, _)| self.skip(token)) {
            formula = Formula::Apply(*operator, Box::new(formula), Box::new(self.level(level + 1)?));
        }
        Ok(formula)
    }

    fn term(&mut self) -> Result<Formula> {
        let token = *self.tokens.split_off_first().ok_or_else(|| self.node.error("the formula ends too soon"))?;
        if token == "(" {
            let inner = self.level(0)?;
            return if self.skip(")") { Ok(inner) } else { Err(self.node.error("a bracket is not closed")) };
        }
        if token == "-" {
            return Ok(Formula::Apply(Operator::Subtract, Box::new(Formula::Constant(0)), Box::new(self.term()?)));
        }
        if token == "given" && self.tokens.first() == Some(&"(") {
            return Ok(Formula::Given(Box::new(self.term()?)));
        }
        if let Some(name) = token.strip_prefix('$') {
            let value = self.parameters.get(name, self.node)?;
            if value.text().is_err() {
                return Err(value.error(format!("a formula needs {name} to be a number")));
            }
            return value.number().map(Formula::Constant);
        }
        if let Some(word) = token.strip_prefix('\'').and_then(|word| word.strip_suffix('\'')) {
            let words = self.last_variable.map_or(&[][..], |at| &self.variables[at].words);
            let at = words.iter().position(|known| known == word);
            let at = at.ok_or_else(|| self.node.unknown_word(word, words.iter().map(String::as_str)))?;
            return Ok(Formula::Constant(at as i64 * UNIT));
        }
        if let Ok(parsed) = number::parse(token, Decimal::Dot) {
            return Ok(Formula::Constant(parsed.value));
        }
        self.last_variable = self.variables.iter().position(|variable| variable.name == token);
        let names = self.variables.iter().map(|variable| variable.name.as_str());
        self.last_variable.map(Formula::Variable).ok_or_else(|| self.node.unknown_word(token, names))
    }
}
