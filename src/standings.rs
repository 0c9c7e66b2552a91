//! The outcome, as a library user reads it.

use crate::error::{Error, Result, Warning, listed, quoted};
use crate::order::{Ranking, Split};
use crate::read::Dialect;
use crate::rules::Plan;
use crate::tally::Tallied;
use crate::value::figure::Figure;
use crate::value::name::header_key;
use crate::value::status::Status;
use std::fmt;

/// The competitors in order, with their figures and the reasons.
pub struct Standings {
    pub(crate) plan: Plan,
    pub(crate) tallied: Tallied,
    pub(crate) ranking: Ranking,
    pub(crate) warnings: Vec<Warning>,
    /// For reading a published table.
    pub(crate) dialect: Dialect,
    pub(crate) competitor_header: Option<String>,
}

impl Standings {
    /// The rows from the top. With [`by`](crate::Competition::by), one table follows another.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator {
        (0..self.ranking.entries.len()).map(|row| self.row(row))
    }

    /// What was noticed on the way.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn row(&self, row: usize) -> Row<'_> {
        Row { standings: self, row }
    }

    /// The rows of a competitor: one, or one in each table of `--by` that they are in.
    pub(crate) fn rows_of(&self, who: &str) -> Result<Vec<usize>> {
        let field = &self.tallied.field;
        let same_as = self.tallied.rulings.iter().find(|ruling| {
            matches!(ruling.decision.verdict, crate::read::Verdict::SameAs(_))
                && ruling.entry != crate::value::NOBODY
                && crate::value::name::key(&ruling.who) == crate::value::name::key(who)
        });
        let entries = field.find(same_as.map_or(who, |ruling| field.name(ruling.entry)));
        if entries.iter().any(|&entry| field.person(entry) != field.person(entries[0])) {
            let ids = listed(entries.iter().map(|&entry| quoted(field.name(entry))), 10);
            return Err(Error::usage(format!("{} is more than one competitor", quoted(who)))
                .help(format!("name one of: {ids}")));
        }
        let rows: Vec<usize> =
            (0..self.ranking.entries.len()).filter(|&row| entries.contains(&self.ranking.entries[row])).collect();
        if rows.is_empty() { Err(field.unknown(who)) } else { Ok(rows) }
    }
}

impl fmt::Debug for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}

/// One competitor's line of the [`Standings`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    standings: &'a Standings,
    pub(crate) row: usize,
}

impl<'a> Row<'a> {
    pub(crate) fn entry(self) -> u32 {
        self.standings.ranking.entries[self.row]
    }

    /// The rank, which those who are tied share. A guest, or a competitor with a status, has none.
    pub fn rank(self) -> Option<u32> {
        Some(self.standings.ranking.ranks[self.row]).filter(|&rank| rank > 0)
    }

    /// Whether someone else has the same rank.
    pub fn is_tied(self) -> bool {
        let Ranking { ranks, splits, .. } = &self.standings.ranking;
        let above = (0..self.row).rev().take_while(|&row| splits[row + 1] == Split::TIED);
        let below = (self.row + 1..ranks.len()).take_while(|&row| splits[row] == Split::TIED);
        // Only guests can stand between those who share a rank.
        let ranked = |row: &usize| ranks[*row] > 0;
        self.rank().is_some()
            && [above.into_iter().find(ranked), below.into_iter().find(ranked)]
                .into_iter()
                .flatten()
                .any(|row| ranks[row] == ranks[self.row])
    }

    /// The competitor, in the spelling first met.
    pub fn competitor(self) -> &'a str {
        self.standings.tallied.field.name(self.entry())
    }

    /// The name shown beside a competitor who goes by an id or a number.
    pub fn name(self) -> Option<&'a str> {
        Some(self.standings.tallied.field.label(self.entry())).filter(|name| !name.is_empty())
    }

    /// A measure of the rules, such as `total` or `time`. `None` if it has no value, or the rules have no such measure.
    pub fn measure(self, name: &str) -> Option<Figure> {
        let at = self.standings.plan.measure(name)?;
        Figure::new(self.value(at), self.standings.plan.measures[at].duration)
    }

    pub(crate) fn value(self, measure: usize) -> i64 {
        self.standings.tallied.measures[measure][self.entry() as usize]
    }

    /// The award, such as `gold` or `honourable mention`.
    pub fn award(self) -> Option<&'a str> {
        self.standings.ranking.awards.of(self.row)
    }

    /// The status that leaves the competitor without a rank, such as `DNF`.
    pub fn status(self) -> Option<&'static str> {
        self.standings.tallied.statuses[self.entry() as usize].map(Status::code)
    }

    /// Whether the competitor is a guest.
    pub fn is_guest(self) -> bool {
        self.standings.tallied.guests[self.entry() as usize]
    }

    /// The competitor's value, or band, in a column given to `by` or `rank_within`.
    pub fn category(self, header: &str) -> Option<&'a str> {
        let field = &self.standings.tallied.field;
        let category = field
            .by
            .as_ref()
            .filter(|by| header_key(&by.header) == header_key(header))
            .or_else(|| field.attribute(header))?;
        Some(category.text(self.entry())).filter(|value| !value.is_empty())
    }

    /// The rank within a category, for headers that were given to [`rank_within`](crate::Competition::rank_within).
    pub fn rank_within(self, headers: &[&str]) -> Option<u32> {
        let same = |given: &Vec<String>| {
            given.iter().map(|header| header_key(header)).eq(headers.iter().map(|header| header_key(header)))
        };
        let at = self.standings.plan.setup.rank_within.iter().position(same)?;
        Some(self.standings.ranking.within[at][self.row]).filter(|&rank| rank > 0)
    }

    /// What puts this row below the one above it: a criterion's name, or `tied`, `tiebreak`, `place` or `status`.
    /// `None` on the first row of a table.
    pub fn decided_by(self) -> Option<&'a str> {
        let split = self.standings.ranking.splits[self.row];
        match (split, split.by_criterion()) {
            (Split::SECTION, _) => None,
            _ if self.status().is_some() => Some("status"),
            (_, Some(criterion)) => Some(&self.standings.plan.order[criterion].name),
            (Split::TIED, _) => Some("tied"),
            (Split::TIEBREAK, _) => Some("tiebreak"),
            _ => Some("place"),
        }
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Row")
            .field("rank", &self.rank())
            .field("competitor", &self.competitor())
            .finish_non_exhaustive()
    }
}
