//! What an audit found.

use crate::Warning;
use crate::error::visible;
use crate::explain::json::Json;
use std::fmt;

/// The differences between a published table and the computed one. It displays as a report.
#[derive(Clone, Debug)]
pub struct Audit {
    pub(super) file: String,
    pub(super) rows: usize,
    pub(super) columns: Vec<String>,
    /// Their headers that match none of ours.
    pub(super) unchecked: String,
    pub(super) differences: Vec<Difference>,
    pub(super) warnings: Vec<Warning>,
}

/// What a [`Difference`] is. An audit lists them in this order: causes before the ranks that they shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DifferenceKind {
    /// A wrong figure, award, status or name.
    Figure,
    /// The published table lacks a competitor.
    Missing,
    /// The published table has a competitor that the results do not, or has one twice.
    Extra,
    /// A wrong rank.
    Rank,
}

/// One thing that a published table has wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What kind of thing.
    pub kind: DifferenceKind,
    /// Whom it is about.
    pub competitor: String,
    /// Our header for the column, if it is about one.
    pub column: Option<String>,
    /// The published cell.
    pub published: String,
    /// What the results give. For a missing competitor, their rank; for an extra one, a missing one of much the same name.
    pub computed: String,
    /// The line of the published table.
    pub line: Option<u64>,
}

impl Audit {
    /// Every difference. None means that the table is right.
    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }

    /// What was noticed while reading the published table.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The report as JSON.
    pub fn json(&self) -> String {
        let text = |text: &str| Json::text(Some(text).filter(|text| !text.is_empty()));
        let difference = |difference: &Difference| {
            Json::object([
                ("kind", Json::Text(format!("{:?}", difference.kind).to_lowercase())),
                ("competitor", text(&difference.competitor)),
                ("column", Json::text(difference.column.as_deref())),
                ("published", text(&difference.published)),
                ("computed", text(&difference.computed)),
                ("line", Json::count(difference.line)),
            ])
        };
        let columns = Json::List(self.columns.iter().map(|column| text(column)).collect());
        Json::object([
            ("competitors", Json::count(Some(self.rows))),
            ("columns", columns),
            ("differences", Json::List(self.differences.iter().map(difference).collect())),
        ])
        .pretty()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { competitor, published, computed, .. } = self;
        let shown = |text: &str| if text.is_empty() { "empty".to_owned() } else { text.to_owned() };
        match (self.kind, &self.column) {
            (_, Some(column)) => {
                write!(f, "{competitor}: {column} is {}, and should be {}", shown(published), shown(computed))?
            }
            (DifferenceKind::Missing, _) if computed.is_empty() => write!(f, "{competitor}, with no rank")?,
            (DifferenceKind::Missing, _) => write!(f, "{competitor}, at rank {computed}")?,
            _ if computed.is_empty() => write!(f, "{}", shown(competitor))?,
            _ => write!(f, "{competitor}, who may be {computed}")?,
        }
        self.line.map_or(Ok(()), |line| write!(f, " (line {line})"))
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file: String = self.file.chars().map(visible).collect();
        match self.differences.len() {
            0 => writeln!(f, "{file} agrees with the results.")?,
            1 => writeln!(f, "{file} differs from the results in 1 place.")?,
            count => writeln!(f, "{file} differs from the results in {count} places.")?,
        }
        writeln!(f, "Compared {} competitors on {}.", self.rows, crate::error::listed(&self.columns, 12))?;
        if !self.unchecked.is_empty() {
            writeln!(f, "Not checked, for want of a known header: {}.", self.unchecked)?;
        }
        for (at, alike) in self.differences.chunk_by(|a, b| a.kind == b.kind).enumerate() {
            let heading = match alike[0].kind {
                DifferenceKind::Figure => "Wrong figures",
                DifferenceKind::Missing => "Missing from the table",
                DifferenceKind::Extra => "In the table, and not in the results (or listed twice)",
                DifferenceKind::Rank if at > 0 => "Wrong ranks, which may only follow from the above",
                DifferenceKind::Rank => "Wrong ranks",
            };
            writeln!(f, "\n{heading}")?;
            alike.iter().try_for_each(|difference| writeln!(f, "  {difference}"))?;
        }
        Ok(())
    }
}
