//! A competitor's results, each with where it is written and what became of it.

use crate::Standings;
use crate::error::Location;
use crate::rules::Kind;
use crate::tally::{Fate, Ledger, Record, Records};
use crate::value::figure::Figure;
use crate::value::{NOBODY, NONE, UNIT};

/// One result of a competitor.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub(super) location: Option<Location>,
    pub(super) record: Record,
    event: Option<String>,
    /// By the name of their role.
    pub(super) values: Vec<(String, Shown)>,
}

#[derive(Clone, Debug)]
pub(super) enum Shown {
    Figure(Figure),
    Word(String),
}

impl Evidence {
    /// The input that it is in. `None` for a score that the rules or a decision supply.
    pub fn file(&self) -> Option<&str> {
        Some(&self.location.as_ref()?.file)
    }

    /// Its line, or its row of a sheet.
    pub fn line(&self) -> Option<u64> {
        self.location.as_ref()?.line
    }

    /// The task, race, lap or round.
    pub fn event(&self) -> Option<&str> {
        self.event.as_deref()
    }

    /// Its value in a role of the rules, such as `score` or `time`.
    pub fn value(&self, role: &str) -> Option<Figure> {
        self.values.iter().find_map(|(name, shown)| {
            if let (true, Shown::Figure(figure)) = (name == role, shown) { Some(*figure) } else { None }
        })
    }

    /// Whether it counts towards the standings.
    pub fn counts(&self) -> bool {
        matches!(self.record.fate, Fate::Counted | Fate::Solved | Fate::SolvedFirst | Fate::Rejected)
    }

    /// Its key under `[fate]` in a language file.
    pub(super) fn fate(&self) -> &'static str {
        match self.record.fate {
            Fate::Counted => "counted",
            Fate::Discarded => "discarded",
            Fate::Bettered => "bettered",
            Fate::Merged => "merged",
            Fate::Empty => "empty",
            Fate::Voided => "voided",
            Fate::Solved | Fate::SolvedFirst => "solved",
            Fate::Rejected => "rejected",
            Fate::Free => "free",
            Fate::Pending => "pending",
            Fate::AfterSolve => "after_solve",
            Fate::AfterEnd => "after_end",
        }
    }
}

fn one(standings: &Standings, ledger: &Ledger, records: &Records, at: usize, record: Record) -> Evidence {
    let value = |role: &crate::rules::Role| {
        // A default of one, as in "one medal" or "one lap", says nothing.
        let value = Some(records.values[role.slot?][at])
            .filter(|&value| value != NONE && (role.default.is_none() || value != UNIT))?;
        let shown = match role.kind {
            Kind::Word => Shown::Word(role.words.get((value / UNIT) as usize)?.name.clone()),
            kind => Shown::Figure(Figure::new(value, kind == Kind::Duration)?),
        };
        Some((role.name.clone(), shown))
    };
    let values = standings.plan.roles.iter().filter_map(value).collect();
    Evidence {
        location: ledger.location(&record),
        record,
        event: ledger.events.get(record.event as usize).cloned(),
        values,
    }
}

pub(super) fn of(standings: &Standings, row: usize) -> Vec<Evidence> {
    let Some(ledger) = &standings.tallied.ledger else { return Vec::new() };
    let (entry, Ledger { results, cells, .. }) = (standings.ranking.entries[row], ledger);
    let discarded = |record: &Record| {
        let own = |cell: &Record| {
            cell.fate == Fate::Discarded
                && (standings.plan.events.repeated != crate::rules::Repeated::Count
                    || (cell.source, cell.line) == (record.source, record.line))
        };
        record.fate == Fate::Counted && cells.items[cells.of_event(entry, record.event)].iter().any(own)
    };
    let written = results.of(entry).map(|at| {
        let record = results.items[at];
        one(
            standings,
            ledger,
            results,
            at,
            if standings.plan.discards.is_some() && discarded(&record) {
                Record { fate: Fate::Discarded, ..record }
            } else {
                record
            },
        )
    });
    let missing = cells.of(entry).filter(|&at| {
        ledger.location(&cells.items[at]).is_none()
            && cells.items[at].status.is_none()
            && cells.items[at].event != NOBODY
    });
    let missing = missing.filter(|&at| {
        results.of_event(entry, cells.items[at].event).all(|result| results.items[result].fate == Fate::Empty)
    });
    let mut evidence: Vec<Evidence> =
        written.chain(missing.map(|at| one(standings, ledger, cells, at, cells.items[at]))).collect();
    let time = |evidence: &Evidence| {
        standings.plan.attempts.as_ref().and_then(|attempts| evidence.value(&standings.plan.values[attempts.time].name))
    };
    evidence.sort_by_key(|evidence| (evidence.record.event, time(evidence)));
    evidence
}
