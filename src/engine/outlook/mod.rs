//! The best and the worst final rank that each competitor can still get.
//!
//! No tie-break is written here. A bound proves what cannot happen, from what each outcome adds to the criteria that
//! lead the order, and a trial, ranked by the engine itself, shows what can. A rank is exact where the two meet.

mod clauses;
mod criteria;
mod events;
mod level;
mod matches;
mod outcomes;
mod scores;
mod search;
mod sets;
mod trial;

use super::standings::Standings;
use crate::base::error::{Error, Location, Result, Warning};
use crate::base::message::{Message, list, message};
use crate::base::progress::Task;
use crate::base::{limits, parallel};
use crate::reading::Verdict;
use crate::rules::Ties;
use events::EventsLeft;
use matches::MatchesLeft;
use std::sync::atomic::{AtomicUsize, Ordering};
use trial::Trials;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Best,
    Worst,
}

/// What was found for one competitor and one aim. A rival is *passed* if it ends behind the competitor, for the best
/// rank, or ahead, for the worst. One that is level counts as either.
struct Reach {
    /// No outcome passes more.
    most: usize,
    /// The best example passes so many.
    found: usize,
}

/// A result that has not happened.
#[derive(Clone, Debug)]
pub(crate) enum Supposed {
    Match {
        sides: [u32; 2],
        event: u32,
        result: String,
        location: Option<Location>,
    },
    /// In one of the events that are left, from 1: a place, or a score. Whoever has none misses it.
    Mark {
        event: usize,
        entry: u32,
        value: i64,
    },
}

/// Results, and the rank that they give.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) rank: u32,
    pub(crate) results: Vec<Supposed>,
}

/// The ranks that a competitor can get if some matches end in a given way.
#[derive(Clone, Debug)]
pub(crate) struct Need {
    /// Each match, with how it goes for the first of these sides. The competitor's own is first.
    pub(crate) matches: Vec<([u32; 2], std::cmp::Ordering)>,
    pub(crate) ranks: [u32; 2],
}

enum Left<'a> {
    Matches(Box<MatchesLeft<'a>>),
    Events(EventsLeft<'a>),
}

pub(crate) struct Outlook<'a> {
    standings: &'a Standings,
    left: Left<'a>,
}

fn refusal(why: Message) -> Error {
    Error::usage(message!("no-outlook", why))
}

impl Aim {
    fn rank(self, passed: usize, rivals: usize) -> u32 {
        1 + if self == Self::Best { rivals - passed } else { passed } as u32
    }
}

impl<'a> Outlook<'a> {
    pub(crate) fn of(standings: &'a Standings) -> Result<Self> {
        let (round, tallied) = (&*standings.round, &standings.tallied);
        let setup = &round.schema.setup;
        let moves_someone = |verdict: &Verdict| matches!(verdict, Verdict::Place(_));
        let obstacles = [
            ("--teams", setup.teams.is_some()),
            ("--across", setup.across.is_some()),
            ("quota", round.list.quota.is_some()),
            ("minimum", round.list.minimum.is_some()),
            ("ties=1223", round.ties == Ties::Dense),
            ("place", tallied.rulings.iter().any(|one| one.event.is_none() && moves_someone(&one.decision.verdict))),
        ];
        if let Some((what, _)) = obstacles.into_iter().find(|(_, is_there)| *is_there) {
            return Err(refusal(message!("outlook-beside", what)));
        }
        if standings.is_final_ranking() {
            return Err(refusal(message!("outlook-of-groups")).help(message!("outlook-by-group")));
        }
        if round.classification.share.is_some() || !round.classification.unranked.is_empty() {
            return Err(refusal(message!("outlook-who-is-ranked")));
        }
        if standings.ranking.entries.len() > limits::OUTLOOK_COMPETITORS {
            return Err(Error::limit(message!("outlook-too-large", most = limits::OUTLOOK_COMPETITORS)));
        }
        let trials = Trials::new(standings)?;
        let left = match round.schema.has_matches {
            true if setup.remaining.is_some() => return Err(Error::usage(message!("remaining-beside-matches"))),
            true => Left::Matches(Box::new(MatchesLeft::new(trials)?)),
            false => Left::Events(EventsLeft::new(trials)?),
        };
        Ok(Self { standings, left })
    }

    /// The others who have a rank in the same table.
    fn rivals(&self, entry: u32) -> Vec<u32> {
        let Standings { ranking, tallied, .. } = self.standings;
        let is_rival = |other: u32| other != entry && tallied.field.section(other) == tallied.field.section(entry);
        let ranked = ranking.entries.all().into_iter().zip(&ranking.ranks).filter(|(_, rank)| **rank > 0);
        ranked.map(|(other, _)| other).filter(|&other| is_rival(other)).collect()
    }

    fn reach(&self, entry: u32, rivals: &[u32], aim: Aim) -> Result<Reach> {
        match &self.left {
            Left::Matches(left) => Ok(left.reach(entry, rivals, aim, &[])?.0),
            Left::Events(left) => Ok(left.example(entry, rivals, aim)?.0),
        }
    }

    /// By row: the best rank and the worst, for those who have a rank.
    pub(crate) fn ranges(&self, warnings: &mut Vec<Warning>) -> Result<Vec<Option<[u32; 2]>>> {
        let Standings { ranking, tallied, .. } = self.standings;
        let ranked: Vec<usize> = (0..ranking.ranks.len()).filter(|&row| ranking.ranks[row] > 0).collect();
        let searches: Vec<(usize, Aim)> =
            ranked.iter().flat_map(|&row| [(row, Aim::Best), (row, Aim::Worst)]).collect();
        let (done, progress) = (AtomicUsize::new(0), &self.standings.files.dialect.progress);
        progress.tell(Task::Outlook, 0, searches.len());
        let found = parallel::each(searches.iter().copied(), |(row, aim)| {
            let rivals = self.rivals(ranking.entries[row]);
            let reach = self.reach(ranking.entries[row], &rivals, aim)?;
            progress.tell(Task::Outlook, done.fetch_add(1, Ordering::Relaxed) + 1, searches.len());
            Ok((aim.rank(reach.most, rivals.len()), reach.found == reach.most))
        });
        let found = found.into_iter().collect::<Result<Vec<(u32, bool)>>>()?;
        let (mut ranges, mut inexact) = (vec![None; ranking.ranks.len()], Vec::new());
        for (&row, &[(best, is_best_exact), (worst, is_worst_exact)]) in ranked.iter().zip(found.as_chunks::<2>().0) {
            ranges[row] = Some([best, worst]);
            if !is_best_exact || !is_worst_exact {
                inexact.push(tallied.field.quoted(ranking.entries[row]));
            }
        }
        if !inexact.is_empty() {
            warnings.push(Warning::note(message!("outlook-cut-short", names = list(inexact, 30))));
        }
        Ok(ranges)
    }

    pub(crate) fn example(&self, entry: u32, aim: Aim) -> Result<Example> {
        let rivals = self.rivals(entry);
        let (reach, results) = match &self.left {
            Left::Matches(left) => left.example(entry, &rivals, aim)?,
            Left::Events(left) => left.example(entry, &rivals, aim)?,
        };
        Ok(Example { rank: aim.rank(reach.found, rivals.len()), results })
    }

    /// What each end of a competitor's last match means for them. There is nothing unless just one is left.
    pub(crate) fn needs(&self, entry: u32) -> Result<Vec<Need>> {
        match &self.left {
            Left::Matches(left) => left.needs(entry, &self.rivals(entry)),
            _ => Ok(Vec::new()),
        }
    }
}
