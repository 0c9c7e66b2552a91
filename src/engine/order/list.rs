//! What is drawn up from a finished table: who goes through, who goes down, the prizes, and who has moved.
//!
//! Those who are tied at a cut are treated alike, so everything here goes a tie at a time.

use super::awards::{has_what_awards_need, meets_minimum};
use super::{Ranking, Split};
use crate::base::error::{Error, Result, Warning, quoted};
use crate::base::message::{Argument, list, message};
use crate::base::value::NOBODY;
use crate::engine::tally::Tallied;
use crate::load::{Category, Field};
use crate::rules::{Prizes, Round};
use foldhash::HashMap;
use std::ops::Range;

/// Each is by row, if the rules ask for it.
#[derive(Debug, Default)]
pub(crate) struct List {
    pub(crate) qualified: Option<Vec<Passage>>,
    /// By table: the last row that goes through.
    pub(crate) last_through: Vec<Option<usize>>,
    /// There is none while it is not certain.
    pub(crate) relegated: Option<Vec<Option<bool>>>,
    /// The best and the worst rank that can still be had.
    pub(crate) outlook: Option<Vec<Option<[u32; 2]>>>,
    pub(crate) prizes: Option<Vec<Option<Prize>>>,
    /// Zero for no rank.
    pub(crate) previous: Option<Vec<u32>>,
}

/// Whether a competitor goes through to the next phase, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Through,
    /// What is left to play will tell.
    Open,
    BelowTheCut,
    BelowTheMinimum,
    QuotaFull,
    Unranked,
}

#[derive(Clone, Debug)]
pub(crate) struct Prize {
    /// None for an overall prize.
    pub(crate) category: Option<String>,
    pub(crate) place: u32,
}

struct ListMaker<'a> {
    round: &'a Round,
    tallied: &'a Tallied,
    ranking: &'a Ranking,
}

/// `previous` are the standings at the point that movement is counted from.
pub(crate) fn draw_up(
    round: &Round,
    tallied: &Tallied,
    ranking: &Ranking,
    previous: Option<(&Tallied, &Ranking)>,
    outlook: Option<Vec<Option<[u32; 2]>>>,
    warnings: &mut Vec<Warning>,
) -> Result<List> {
    let (table, rules) = (ListMaker { round, tallied, ranking }, &round.list);
    let passage =
        |range: &Option<[u32; 2]>, places: usize| match range.map(|range| range.map(|rank| rank as usize <= places)) {
            None => Passage::Unranked,
            Some([_, true]) => Passage::Through,
            Some([true, _]) => Passage::Open,
            Some(_) => Passage::BelowTheCut,
        };
    let qualified = rules.qualify.map(|places| match &outlook {
        Some(ranges) => ranges.iter().map(|range| passage(range, places)).collect(),
        None => table.qualify(places, warnings),
    });
    let last_of = |section: &Range<usize>| {
        qualified.as_ref().and_then(|passages| section.clone().rfind(|&row| passages[row] == Passage::Through))
    };
    let relegated = rules.relegate.map(|places| match &outlook {
        Some(ranges) => table.certain_relegation(ranges, places),
        None => table.relegate(places, warnings).into_iter().map(Some).collect(),
    });
    if let (Some(passages), Some(relegated)) = (&qualified, &relegated) {
        let both: Vec<usize> = (0..passages.len())
            .filter(|&row| relegated[row] == Some(true) && passages[row] == Passage::Through)
            .collect();
        if !both.is_empty() {
            warnings.push(Warning::new(message!("through-and-down", names = table.names(&both))));
        }
    }
    warnings.extend(table.passes_from_below());
    Ok(List {
        last_through: ranking.sections.iter().filter(|_| outlook.is_none()).map(last_of).collect(),
        outlook,
        qualified,
        relegated,
        prizes: rules.prizes.map(|prizes| table.give_prizes(prizes, warnings)).transpose()?,
        previous: previous.map(|(earlier, ranks)| table.previous(earlier, ranks)),
    })
}

/// The ranked rows of a table, a tie at a time.
pub(crate) fn ties(ranking: &Ranking, section: &Range<usize>) -> Vec<Vec<usize>> {
    let (mut ties, mut is_parted) = (Vec::<Vec<usize>>::new(), true);
    for row in section.clone() {
        is_parted |= ranking.splits[row] != Split::TIED;
        match ties.last_mut() {
            _ if ranking.ranks[row] == 0 => continue,
            Some(tie) if !is_parted => tie.push(row),
            _ => ties.push(vec![row]),
        }
        is_parted = false;
    }
    ties
}

fn names(rows: &[usize], tallied: &Tallied, ranking: &Ranking) -> Argument {
    list(rows.iter().map(|&row| tallied.field.quoted(ranking.entries[row])), 10)
}

/// The entries that are in this place of their own table.
pub(crate) fn in_place(place: u32, tallied: &Tallied, ranking: &Ranking, warnings: &mut Vec<Warning>) -> Vec<u32> {
    let (mut entries, mut short) = (Vec::new(), Vec::new());
    for section in &ranking.sections {
        let mut counted = 0;
        let reaches = |tie: &Vec<usize>| {
            counted += tie.len();
            counted >= place as usize
        };
        let Some(tie) = ties(ranking, section).into_iter().find(reaches) else {
            short.extend(tallied.field.by.iter().map(|by| quoted(by.text(ranking.entries[section.start]))));
            continue;
        };
        if tie.len() > 1 {
            let message = message!("tied-for-place", place, names = names(&tie, tallied, ranking));
            warnings.push(Warning::new(message).help(message!("part-by-tiebreak")));
        }
        entries.extend(tie.iter().map(|&row| ranking.entries[row]));
    }
    if !short.is_empty() {
        warnings.push(Warning::note(message!("nobody-in-place", place, tables = list(short, 10))));
    }
    entries
}

impl ListMaker<'_> {
    fn names(&self, rows: &[usize]) -> Argument {
        names(rows, self.tallied, self.ranking)
    }

    /// Whether there is anyone to reward, and with what it takes.
    fn is_eligible(&self, row: usize) -> bool {
        let entry = self.ranking.entries[row];
        self.tallied.has_begun
            && !self.tallied.field.is_unknown(entry)
            && self.tallied.has_earned_place(entry)
            && meets_minimum(self.round, self.tallied, entry)
            && has_what_awards_need(self.round, self.tallied, entry)
    }

    /// A time over fewer laps may be within the minimum, where a better result is not.
    fn passes_from_below(&self) -> Option<Warning> {
        self.round.list.minimum?;
        let passes = |row: &usize| meets_minimum(self.round, self.tallied, self.ranking.entries[*row]);
        self.ranking.sections.iter().find_map(|section| {
            let mut rows = section.clone().filter(|&row| self.ranking.ranks[row] > 0);
            let (above, below) = (rows.find(|row| !passes(row))?, rows.find(passes)?);
            Some(Warning::new(message!("passes-from-below", who = self.names(&[below]), other = self.names(&[above]))))
        })
    }

    fn qualify(&self, places: usize, warnings: &mut Vec<Warning>) -> Vec<Passage> {
        let quota = self
            .round
            .list
            .quota
            .as_ref()
            .and_then(|quota| Some((self.tallied.field.category(&quota.header)?, quota.most)));
        let value = |row: usize| quota.map_or(NOBODY, |(column, _)| column.id(self.ranking.entries[row]));
        let most = quota.map_or(usize::MAX, |(_, most)| most);
        let mut passages = vec![Passage::Unranked; self.ranking.entries.len()];
        for section in &self.ranking.sections {
            let (mut taken, mut of_value) = (0, HashMap::<u32, usize>::default());
            for mut tie in ties(self.ranking, section) {
                for &row in &tie {
                    passages[row] = if !meets_minimum(self.round, self.tallied, self.ranking.entries[row]) {
                        Passage::BelowTheMinimum
                    } else if taken >= places || !self.is_eligible(row) {
                        Passage::BelowTheCut
                    } else if value(row) != NOBODY && of_value.get(&value(row)).copied().unwrap_or(0) >= most {
                        Passage::QuotaFull
                    } else {
                        Passage::Through
                    };
                }
                tie.retain(|&row| passages[row] == Passage::Through);
                taken += tie.len();
                if taken > places && !tie.is_empty() {
                    warnings.push(Warning::new(message!(
                        "tied-at-cut",
                        count = taken,
                        places,
                        names = self.names(&tie)
                    )));
                }
                tie.retain(|&row| value(row) != NOBODY);
                tie.iter().for_each(|&row| *of_value.entry(value(row)).or_default() += 1);
                tie.retain(|&row| of_value[&value(row)] > most);
                if !tie.is_empty() {
                    warnings.push(Warning::new(message!("tied-at-quota", most, names = self.names(&tie))));
                }
            }
        }
        passages
    }

    fn relegate(&self, places: usize, warnings: &mut Vec<Warning>) -> Vec<bool> {
        let mut relegated = vec![false; self.ranking.entries.len()];
        for section in self.ranking.sections.iter().filter(|_| self.tallied.has_begun) {
            let mut left = places;
            for tie in ties(self.ranking, section).into_iter().rev() {
                if tie.len() > left {
                    if left > 0 {
                        let message = message!("tied-at-relegation", names = self.names(&tie));
                        warnings.push(Warning::new(message).help(message!("part-by-tiebreak")));
                    }
                    break;
                }
                left -= tie.len();
                tie.into_iter().for_each(|row| relegated[row] = true);
            }
        }
        relegated
    }

    fn certain_relegation(&self, ranges: &[Option<[u32; 2]>], places: usize) -> Vec<Option<bool>> {
        let mut relegated = Vec::new();
        for ranges in self.ranking.sections.iter().map(|section| &ranges[section.clone()]) {
            let staying = ranges.iter().flatten().count().saturating_sub(places);
            let certain = |[best, worst]: [bool; 2]| (best == worst).then_some(best);
            relegated.extend(ranges.iter().map(|&range| certain(range?.map(|rank| rank as usize > staying))));
        }
        relegated
    }

    fn give_prizes(&self, prizes: Prizes, warnings: &mut Vec<Warning>) -> Result<Vec<Option<Prize>>> {
        let within = &self.round.schema.setup.rank_within;
        if prizes.in_each_category > 0 && within.is_empty() {
            return Err(Error::usage(message!("prizes-need-categories")));
        }
        let mut given = vec![None; self.ranking.entries.len()];
        for section in &self.ranking.sections {
            let ties = ties(self.ranking, section);
            self.give_one_round(&ties, &[], prizes.overall, &mut given, warnings);
            for headers in within {
                let columns: Vec<&Category> =
                    headers.iter().filter_map(|header| self.tallied.field.category(header)).collect();
                self.give_one_round(&ties, &columns, prizes.in_each_category, &mut given, warnings);
            }
        }
        Ok(given)
    }

    /// So many prizes for each value of the columns, to those who have none yet.
    fn give_one_round(
        &self,
        ties: &[Vec<usize>],
        columns: &[&Category],
        prizes: usize,
        given: &mut [Option<Prize>],
        warnings: &mut Vec<Warning>,
    ) {
        let category =
            |row: usize| columns.iter().map(|column| column.text(self.ranking.entries[row])).collect::<Vec<&str>>();
        let mut taken: HashMap<Vec<&str>, usize> = HashMap::default();
        for tie in ties {
            let mut winners = Vec::new();
            for &row in tie.iter().filter(|&&row| self.is_eligible(row)) {
                let values = category(row);
                let before = taken.get(&values).copied().unwrap_or(0);
                if given[row].is_none() && before < prizes && !values.contains(&"") {
                    given[row] = Some(Prize {
                        category: (!columns.is_empty()).then(|| values.join(" ")),
                        place: before as u32 + 1,
                    });
                    winners.push(row);
                }
            }
            winners.iter().for_each(|&row| *taken.entry(category(row)).or_default() += 1);
            winners.retain(|&row| taken[&category(row)] > prizes);
            if !winners.is_empty() {
                warnings.push(Warning::new(message!("tied-for-last-prize", names = self.names(&winners))));
            }
        }
    }

    /// Someone who had no result then had no rank to move from.
    fn previous(&self, earlier: &Tallied, ranking: &Ranking) -> Vec<u32> {
        let had_result = |entry: u32| {
            earlier.ledger.as_ref().is_none_or(|ledger| {
                let read = &ledger.levels[0];
                read.of(entry).iter().any(|&row| read.origin(row as usize).is_some() || read.origins.files.is_empty())
            })
        };
        let identity = |field: &Field, entry: u32| (field.person(entry), field.section(entry));
        let rows = ranking
            .entries
            .all()
            .into_iter()
            .zip(&ranking.ranks)
            .filter(|(entry, _)| self.round.schema.has_matches || had_result(*entry));
        let ranks: HashMap<(u32, u32), u32> =
            rows.map(|(entry, &rank)| (identity(&earlier.field, entry), rank)).collect();
        let rank = |&entry: &u32| ranks.get(&identity(&self.tallied.field, entry)).copied().unwrap_or(0);
        self.ranking.entries.all().iter().map(rank).collect()
    }
}
