//! Matches as the sheet has them, and what the remarks beside their scores do to their results.

use crate::base::error::{Error, Location, Result, Warning, quoted};
use crate::base::message::message;
use crate::base::value::score::{self, WrittenScore};
use crate::base::value::status::is_alarming;
use crate::base::value::{NOBODY, NONE};
use crate::load::Results;
use crate::reading::MatchCells;
use crate::rules::formula::Column;
use crate::rules::{RoleId, Schema};
use std::ops::Index;
use std::sync::Arc;

/// A row of the sheet.
#[derive(Clone, Debug)]
pub(crate) struct SheetMatch {
    pub(crate) cells: Arc<WrittenMatch>,
    /// The entries that its cells name, home and away. A slot is an entry too.
    pub(crate) sides: [u32; 2],
    /// Each side's result. One that is nobody has none.
    pub(crate) results: [Option<usize>; 2],
}

#[derive(Debug)]
pub(crate) struct WrittenMatch {
    pub(crate) location: Location,
    pub(crate) number: String,
    pub(crate) round: String,
    pub(crate) group: String,
    pub(crate) winner: String,
    pub(crate) score: WrittenScore,
    /// The cells of the roles that its layout needs.
    pub(crate) by_role: Vec<(RoleId, String)>,
}

/// The rows of the sheet, kept a batch at a time, so that a copy can take more without copying these.
#[derive(Clone, Debug, Default)]
pub(crate) struct MatchSheet {
    /// Each with the position of its first row.
    batches: Vec<(usize, Arc<Vec<SheetMatch>>)>,
}

impl MatchSheet {
    pub(crate) fn of(rows: Vec<SheetMatch>) -> Self {
        Self { batches: vec![(0, Arc::new(rows))] }
    }

    pub(crate) fn len(&self) -> usize {
        self.batches.last().map_or(0, |(first, rows)| first + rows.len())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &SheetMatch> {
        self.batches.iter().flat_map(|(_, rows)| rows.iter())
    }

    /// Adds a lane's results. They are kept from the position `first` on, but for those of nobody.
    pub(super) fn note(&mut self, results: &Results<'_>, first: usize) {
        let (Some(cells), Some(opponents)) = (&results.binding.match_cells, results.opponents) else { return };
        if results.lane_number == 0 {
            let rows = results.entries.iter().zip(opponents).enumerate().map(|(row, (&home, &away))| SheetMatch {
                cells: Arc::new(WrittenMatch::in_row(cells, results, row)),
                sides: [home, away],
                results: [None; 2],
            });
            self.batches.push((self.len(), Arc::new(rows.collect())));
        }
        let Some((_, rows)) = self.batches.last_mut() else { return };
        let with_a_side = Arc::make_mut(rows).iter_mut().zip(results.entries).filter(|(_, entry)| **entry != NOBODY);
        for ((one, _), result) in with_a_side.zip(first..) {
            one.results[results.lane_number] = Some(result);
        }
    }
}

impl Index<usize> for MatchSheet {
    type Output = SheetMatch;

    fn index(&self, at: usize) -> &SheetMatch {
        let (first, rows) = &self.batches[self.batches.partition_point(|(first, rows)| first + rows.len() <= at)];
        &rows[at - first]
    }
}

impl WrittenMatch {
    fn in_row(cells: &MatchCells, results: &Results<'_>, row: usize) -> Self {
        let text = |column| MatchCells::text(results.batch, column, row);
        let mut score = cells.written_score(results.batch, row).0;
        score.shoot_out = score.shoot_out.or(score::bare(&cells.penalties.map(text).join("-")));
        Self {
            location: results.at(row),
            number: text(cells.number),
            round: text(cells.round),
            group: text(cells.group),
            winner: text(cells.winner),
            score,
            by_role: cells.needed.iter().map(|&(role, column)| (role, text(Some(column)))).collect(),
        }
    }
}

/// Empties the matches that were not played, and gives the sides of a forfeit what the rules give them.
pub(super) fn follow_remarks(schema: &Schema, results: &mut Results<'_>, warnings: &mut Vec<Warning>) -> Result<()> {
    let Some(cells) = &results.binding.match_cells else { return Ok(()) };
    let (batch, rows) = (results.batch, results.entries.len());
    // Most sheets have nothing but figures in their scores.
    let may_have_words =
        |column: usize| batch.names[column].any_byte(|byte| byte.is_ascii_alphabetic() && byte != b'x');
    if !cells.score.into_iter().chain(cells.remark).any(may_have_words) {
        return Ok(());
    }
    let set = |values: &mut [Column<'_>], slot: usize, row: usize, value: i64| {
        if let Column::Same(same) = values[slot] {
            values[slot] = Column::Each(vec![same; rows].into());
        }
        if let Column::Each(each) = &mut values[slot] {
            each.to_mut()[row] = value;
        }
    };
    for row in 0..rows {
        let (score, other_remark) = cells.written_score(results.batch, row);
        if let Some(remark) = other_remark.filter(|remark| is_alarming(remark)) {
            warnings.push(
                Warning::question(message!("match-remark-unknown", remark = quoted(&remark))).at(results.at(row)),
            );
        }
        if score.is_not_played {
            for slot in results.lane.read_slots() {
                set(&mut results.values, slot, row, NONE);
            }
        } else if let (true, Some(forfeit), Some(slots)) =
            (score.is_forfeit, &schema.matches.forfeit, schema.matches.score)
        {
            let [own, other] = slots.map(|slot| results.values[slot].get(row));
            if own == other {
                return Err(Error::asking(message!("forfeit-by-whom"))
                    .help(message!("give-forfeit-score"))
                    .at(results.at(row)));
            }
            // What the sheet says of the match stands.
            for &(slot, value) in if own < other { &forfeit.loser } else { &forfeit.winner } {
                if results.values[slot].get(row) == NONE {
                    set(&mut results.values, slot, row, value);
                }
            }
        }
    }
    Ok(())
}
