//! The table model: which columns and rows there are, and what each cell holds.

use super::View;
use super::event_grid::EventGrid;
use crate::explain::phrases;
use crate::order::Split;
use crate::tally::Category;
use crate::value::name::header_key;
use crate::value::status::Status;
use crate::value::{NONE, UNIT, any, duration, number, some};
use crate::{Standings, limits};
use std::collections::HashSet;
use std::io;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind<'a> {
    Rank,
    Competitor,
    /// The `--by` column.
    Section(&'a Category),
    /// A name, or a column of `--rank-within`.
    Text(&'a Category),
    Measure(usize),
    Status,
    Award,
    Within(usize),
    Event(u32),
    Why,
}

#[derive(Clone, Debug)]
pub(crate) struct Column<'a> {
    /// The same in every language.
    pub(crate) header: String,
    pub(crate) kind: Kind<'a>,
    pub(crate) duration: bool,
    pub(crate) decimals: u8,
    /// The rules want people to see it.
    pub(super) wanted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Empty,
    /// A user's text.
    Text(&'a str),
    /// A name from the rules, which a language may have a label for.
    Word(&'a str),
    Rank(u32),
    Figure(i64),
    /// One event's score.
    Score {
        value: Option<i64>,
        status: Option<Status>,
        discarded: bool,
    },
    /// One game of a crosstable, as in `12w1`: the opponent's rank, the side played, and the score.
    Game {
        opponent: Option<u32>,
        side: &'a str,
        value: Option<i64>,
    },
    /// One problem. `tries` counts the solve.
    Tries {
        tries: i64,
        pending: i64,
        minute: Option<i64>,
        first: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Table<'a> {
    pub(super) standings: &'a Standings,
    pub(super) view: View,
    pub(crate) columns: Vec<Column<'a>>,
    /// The rows shown of each table.
    pub(crate) sections: Vec<Range<usize>>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(standings: &'a Standings, view: &View) -> io::Result<Self> {
        let Standings { plan, tallied, ranking, .. } = standings;
        let mut view = view.clone();
        view.title = view.title.or_else(|| plan.setup.title.clone());
        view.note = view.note.or_else(|| plan.setup.note.clone());
        let sections = ranking
            .sections
            .iter()
            .map(|section| cut(standings, section.clone(), view.top))
            .filter(|rows| !rows.is_empty())
            .collect();
        let mut table = Self { standings, view, columns: Vec::new(), sections };
        let plain =
            |header: &str, kind| Column { header: header.to_owned(), kind, duration: false, decimals: 0, wanted: true };
        let (field, columns) = (&tallied.field, &mut table.columns);
        columns.extend([plain("rank", Kind::Rank), plain("competitor", Kind::Competitor)]);
        columns.extend(field.by.iter().map(|by| plain(&by.header, Kind::Section(by))));
        columns.extend(field.label.iter().map(|label| plain("name", Kind::Text(label))));
        let supplied = [
            (
                "status",
                tallied.has_statuses()
                    && tallied.field.listed().any(|entry| tallied.statuses[entry as usize].is_some()),
            ),
            ("award", ranking.awards.are_given()),
        ];
        let supplied =
            supplied.into_iter().filter(|(name, needed)| *needed && plan.columns.iter().all(|column| column != name));
        for name in plan.columns.iter().map(String::as_str).chain(supplied.map(|(name, _)| name)) {
            columns.push(match plan.measure(name) {
                Some(at) => {
                    let values = field.listed().filter_map(|entry| some(tallied.measures[at][entry as usize]));
                    let whole = !any(&tallied.measures[at], |value| (value != NONE) & (value % UNIT != 0));
                    let wanted =
                        plan.measures[at].shown_if.as_ref().is_none_or(|condition| tallied.holds_for_anyone(condition));
                    Column {
                        duration: plan.measures[at].duration,
                        decimals: if whole { 0 } else { number::decimals_needed(values) },
                        wanted,
                        ..plain(name, Kind::Measure(at))
                    }
                }
                None => plain(name, if name == "status" { Kind::Status } else { Kind::Award }),
            });
        }
        for (at, headers) in plan.setup.rank_within.iter().enumerate() {
            for category in headers.iter().filter_map(|header| field.attribute(header)) {
                if columns.iter().all(|column| header_key(&column.header) != header_key(&category.header)) {
                    columns.push(plain(&category.header, Kind::Text(category)));
                }
            }
            let headers: Vec<&str> = headers.iter().map(|header| header.trim()).collect();
            columns.push(plain(&format!("{}_rank", headers.join("_")), Kind::Within(at)));
        }
        if table.view.detail {
            table.add_events()?;
        }
        table.columns.extend(table.view.why.then(|| plain("decided_by", Kind::Why)));
        let mut taken = HashSet::new();
        for column in &mut table.columns {
            while !taken.insert(column.header.to_lowercase()) {
                column.header.push('_');
            }
        }
        Ok(table)
    }

    /// The results by event, if the rules have a score to show for each.
    pub(super) fn grid(&self) -> Option<EventGrid<'a>> {
        EventGrid::of(self.standings).filter(|grid| grid.style().is_some())
    }

    pub(super) fn add_events(&mut self) -> io::Result<()> {
        let Some(grid) = self.grid() else { return Ok(()) };
        if grid.events().len() + self.columns.len() >= limits::COLUMNS {
            return Err(io::Error::other(format!(
                "a column for each of {} events is past the limit of {} columns",
                grid.events().len(),
                limits::COLUMNS
            )));
        }
        let (role, duration) = (phrases::event_role(self.standings), grid.is_duration());
        self.columns.extend(grid.events().iter().zip(grid.decimals()).zip(0..).map(|((name, decimals), event)| {
            let header = if grid.is_numbered() { format!("{role}{name}") } else { name.clone() };
            Column { header, kind: Kind::Event(event), duration, decimals, wanted: true }
        }));
        Ok(())
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = usize> + Clone {
        self.sections.iter().cloned().flatten()
    }

    #[inline(always)]
    pub(crate) fn cell(&self, row: usize, column: &Column<'a>) -> Cell<'a> {
        let row = self.standings.row(row);
        let text = |text: &'a str| if text.is_empty() { Cell::Empty } else { Cell::Text(text) };
        match column.kind {
            Kind::Rank => Cell::rank(self.standings.ranking.ranks[row.row]),
            Kind::Competitor => Cell::Text(row.competitor()),
            Kind::Section(category) | Kind::Text(category) => text(category.text(row.entry())),
            Kind::Measure(at) => Cell::figure(row.value(at)),
            Kind::Status => row.status().map_or(Cell::Empty, Cell::Text),
            Kind::Award => row.award().map_or(Cell::Empty, Cell::Word),
            Kind::Within(at) => Cell::rank(self.standings.ranking.within[at][row.row]),
            Kind::Event(event) => self.grid().and_then(|grid| grid.cell(row.entry(), event)).unwrap_or(Cell::Empty),
            Kind::Why => row.decided_by().map_or(Cell::Empty, Cell::Word),
        }
    }
}

/// Ranks 1 to `top`, with any guest who stands among them.
fn cut(standings: &Standings, section: Range<usize>, top: Option<u32>) -> Range<usize> {
    let (Some(top), ranking) = (top, &standings.ranking) else { return section };
    let last = section.clone().rfind(|&row| (1..=top).contains(&ranking.ranks[row]));
    let level_guests = |last: usize| {
        (last + 1..section.end).take_while(|&row| ranking.splits[row] == Split::TIED && ranking.ranks[row] == 0).count()
    };
    section.start..last.map_or(section.start, |last| last + 1 + level_guests(last))
}

impl Cell<'_> {
    pub(super) fn rank(rank: u32) -> Self {
        if rank == 0 { Self::Empty } else { Self::Rank(rank) }
    }

    pub(super) fn figure(value: i64) -> Self {
        some(value).map_or(Self::Empty, Self::Figure)
    }

    /// Appends the cell as programs read it, with `figure` for its numbers.
    pub(super) fn print_with(&self, out: &mut String, figure: impl Fn(&mut String, i64)) {
        let count = |out: &mut String, count: i64| out.push_str(itoa::Buffer::new().format(count));
        match *self {
            Self::Empty => {}
            Self::Text(text) | Self::Word(text) => out.push_str(text),
            Self::Rank(rank) => count(out, rank.into()),
            Self::Figure(value) => figure(out, value),
            Self::Score { value, status, discarded } => {
                out.push_str(if discarded { "(" } else { "" });
                value.into_iter().for_each(|value| figure(out, value));
                out.extend(
                    status.into_iter().flat_map(|status| [if value.is_some() { " " } else { "" }, status.code()]),
                );
                out.push_str(if discarded { ")" } else { "" });
            }
            Self::Game { opponent, side, value } => {
                if let Some(rank) = opponent {
                    count(out, rank.into());
                }
                out.push_str(side);
                match value {
                    Some(value) if value == UNIT / 2 => out.push('½'),
                    Some(value) => number::print(out, value, number::decimals_needed([value]), '.'),
                    None => {}
                }
            }
            Self::Tries { tries, pending, minute, first } => {
                count(out, tries);
                match minute {
                    Some(minute) => out.push_str(&format!("/{minute}{}", if first { "*" } else { "" })),
                    None if pending > 0 => out.push_str(&format!("+{pending}?")),
                    None => out.push_str("/-"),
                }
            }
        }
    }

    #[inline]
    pub(crate) fn print(&self, out: &mut String, column: &Column<'_>) {
        self.print_with(out, |out, value| {
            (if column.duration { duration::print } else { number::print })(out, value, column.decimals, '.')
        });
    }
}
