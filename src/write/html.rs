//! One self-contained page. The template escapes every value.

use super::chart::{Chart, History};
use super::event_grid::EventGrid;
use super::people::Medal;
use super::table::{Cell, Column, Kind, Table};
use crate::Language;
use crate::explain::{Comparison, Line, phrases};
use crate::order::Split;
use crate::rules::Rule;
use askama::Template;
use std::io::{self, Write};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// The grid comes without asking while it is narrow enough to read.
const GRID_COLUMNS: usize = 30;
/// Beyond this, a row names only the criterion that decided.
const EXPLAINED_ROWS: usize = 20_000;
/// So does a row of a larger head-to-head than this, since each would repeat the mini-table of every round.
const MINI_TABLE_ROWS: usize = 50;

const PART_ROWS: usize = 50;

#[derive(Template)]
#[template(path = "page.html", whitespace = "minimize")]
struct Page<'a> {
    table: &'a Table<'a>,
    language: Language,
    title: &'a str,
    history: Option<History>,
}

struct Section<'a> {
    heading: Option<String>,
    rows: Range<usize>,
    columns: Vec<&'a Column<'a>>,
    /// The columns of a long table, as CSS.
    widths: Option<String>,
    ranked: usize,
    podium: Vec<Winner>,
    chart: Option<Chart>,
}

impl Section<'_> {
    /// The browser lays out only the parts of a long table that are in sight.
    fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        self.rows.clone().step_by(PART_ROWS).map(|start| start..self.rows.end.min(start + PART_ROWS))
    }
}

struct Winner {
    class: &'static str,
    rank: String,
    name: String,
    figures: String,
}

/// A cell, with what a screen reader should add to it.
struct Shown {
    class: String,
    text: String,
    struck: bool,
    spoken: Option<&'static str>,
}

fn class(medal: Option<Medal>) -> &'static str {
    match medal {
        Some(Medal::Gold) => "gold",
        Some(Medal::Silver) => "silver",
        Some(Medal::Bronze) => "bronze",
        None => "",
    }
}

impl<'a> Page<'a> {
    fn sections(&self) -> impl Iterator<Item = Section<'a>> {
        let (table, standings) = (self.table, self.table.standings);
        table.tables().map(move |rows| {
            let mut columns = table.telling_columns(&rows);
            // The name goes into the competitor's cell.
            columns.retain(|column| !matches!(column.kind, Kind::Text(category) if standings.tallied.field.label.as_ref().is_some_and(|label| std::ptr::eq(label, category))));
            let whole = standings.ranking.sections.get(standings.ranking.sections.partition_point(|section| section.start < rows.start));
            Section {
                heading: table.heading(&rows),
                ranked: whole.map_or(0, |whole| standings.ranking.ranks[whole.clone()].iter().filter(|&&rank| rank > 0).count()),
                widths: (rows.len() > 4 * PART_ROWS).then(|| self.widths(&rows, &columns)),
 podium: self.podium(&rows, &columns),
                chart: self.history.as_ref().zip(EventGrid::of(standings)).and_then(|(history, grid)| history.chart(table, grid, &rows)),
                columns,
                rows,
            }
        })
    }

    /// Parts that are laid out separately cannot agree on widths by themselves.
    fn widths(&self, rows: &Range<usize>, columns: &[&Column<'a>]) -> String {
        let (mut tracks, mut all) = (String::new(), 0);
        for &column in columns {
            let longest = rows.clone().map(|row| self.table.text(row, column).width()).max().unwrap_or(0);
            let is_name = matches!(column.kind, Kind::Competitor);
            let tenths =
                if is_name { 110 } else { (7 * longest).max(5 * self.table.label(column).width()).min(200) + 16 };
            tracks +=
                &if is_name { " minmax(0,1fr)".to_owned() } else { format!(" {}.{}em", tenths / 10, tenths % 10) };
            all += tenths;
        }
        format!("--columns:{tracks}; --width: {}em", all.div_ceil(10))
    }

    /// The measures that rank, among those shown.
    fn is_key(&self, column: &Column<'_>) -> bool {
        let plan = &self.table.standings.plan;
        let ranks = |at: usize| {
            plan.order
                .iter()
                .take(if plan.main.is_some() { 1 } else { 3 })
                .any(|criterion| matches!(criterion.rule, Rule::Measure(measure) if measure == at))
        };
        matches!(column.kind, Kind::Measure(at) if plan.main == Some(at) || ranks(at))
    }

    fn podium(&self, rows: &Range<usize>, columns: &[&'a Column<'a>]) -> Vec<Winner> {
        let (table, standings) = (self.table, self.table.standings);
        let on_podium: Vec<usize> =
            rows.clone().filter(|&row| standings.row(row).rank().is_some_and(|rank| rank <= 3)).take(7).collect();
        let winner = |&row: &usize| {
            let standing = standings.row(row);
            let figure = |column: &&'a Column<'a>| format!("{}\u{a0}{}", table.label(column), table.text(row, column));
            Winner {
                class: ["gold", "silver", "bronze"][standing.rank().map_or(0, |rank| rank as usize - 1)],
                rank: table.text(row, columns[0]),
                name: standing.name().unwrap_or(standing.competitor()).to_owned(),
                figures: columns
                    .iter()
                    .filter(|column| self.is_key(column))
                    .map(figure)
                    .collect::<Vec<_>>()
                    .join(" · "),
            }
        };
        // A crowd level at the top is no podium, and nor is the whole of a short table.
        if on_podium.len() > 6 || rows.len() <= 3 { Vec::new() } else { on_podium.iter().map(winner).collect() }
    }

    fn column_class(&self, column: &Column<'_>) -> &'static str {
        match column.kind {
            Kind::Rank => "rank",
            Kind::Competitor => "who",
            Kind::Event(_) => "event",
            _ if self.is_key(column) => "key",
            _ if Table::is_numeric(column) => "",
            _ => "text",
        }
    }

    fn row_class(&self, row: &usize) -> &'static str {
        if self.table.standings.row(*row).rank().is_none() { "unranked" } else { class(self.table.medal(*row)) }
    }

    fn cell(&self, row: &usize, column: &Column<'a>) -> Shown {
        let (table, row) = (self.table, *row);
        let mut shown = Shown {
            class: self.column_class(column).to_owned(),
            text: table.text(row, column),
            struck: false,
            spoken: None,
        };
        let mark = match table.cell(row, column) {
            Cell::Score { discarded: true, value, status } => {
                shown.text = table.text_of(Cell::Score { discarded: false, value, status }, column);
                (shown.struck, shown.spoken) = (true, Some(self.language.get("page.discarded")));
                "discarded"
            }
            Cell::Score { status: Some(_), .. } | Cell::Score { value: Some(0), .. } => "nil",
            Cell::Tries { first: true, .. } => {
                shown.spoken = Some(self.language.get("page.first"));
                "first"
            }
            Cell::Tries { minute: Some(_), .. } => "solved",
            Cell::Tries { pending: 1.., .. } => "pending",
            Cell::Tries { .. } => "failed",
            Cell::Word(_) if matches!(column.kind, Kind::Award) => {
                shown.class = format!("text award {}", class(table.medal(row)));
                return shown;
            }
            _ => return shown,
        };
        shown.class.extend([" ", mark]);
        shown
    }

    /// Why a row stands where it does.
    fn reasons(&self, row: &usize, section: &Section<'_>) -> Vec<Line> {
        let (standings, language, row) = (self.table.standings, self.language, *row);
        let standing = standings.row(row);
        let mut lines = vec![Line::Sentence(phrases::standing(standing, section.ranked, language))];
        let decisions = standings.tallied.rulings.iter().filter(|ruling| ruling.entry == standing.entry());
        lines.extend(decisions.map(|ruling| {
            Line::Sentence(crate::language::capitalised(&phrases::decision(standings, ruling, language)) + ".")
        }));
        let members = standings
            .tallied
            .members
            .get(standing.entry() as usize)
            .into_iter()
            .flatten()
            .filter(|member| member.counts);
        let members = crate::error::listed(members.map(|member| &member.name), 30);
        lines.extend(
            (!members.is_empty()).then(|| Line::Sentence(format!("{}: {members}.", language.get("explain.members")))),
        );
        // The leader is compared with the next below, and everyone else with the next above.
        let lower = row + usize::from(row == section.rows.start);
        match standings
            .ranking
            .splits
            .get(lower)
            .copied()
            .filter(|&split| split != Split::SECTION && standing.status().is_none())
        {
            None => {}
            Some(Split::TIED) => {
                let [a, b] = [lower - 1, lower].map(|row| phrases::who(standings.row(row)));
                lines.push(Line::Sentence(language.say("explain.level", &[("a", &a), ("b", &b)])));
            }
            Some(_)
                if standings.ranking.entries.len() > EXPLAINED_ROWS
                    || standings.ranking.has_mini_table_over(&standings.plan, lower, MINI_TABLE_ROWS) =>
            {
                lines.extend(
                    standing.decided_by().map(|name| {
                        Line::Sentence(format!("{}: {}", language.label("decided_by"), language.label(name)))
                    }),
                );
            }
            Some(_) => lines.extend(
                Comparison::new(standings, lower - 1, lower).iter().flat_map(|comparison| comparison.lines(language)),
            ),
        }
        lines
    }

    fn chart_title(&self) -> String {
        let event = match phrases::event_role(self.table.standings) {
            "event" => self.language.get("page.round").to_owned(),
            role => self.language.label(role).to_lowercase(),
        };
        self.language.say("page.chart", &[("event", &event)])
    }

    /// The rules, and what the marks mean.
    fn small_print(&self) -> Vec<String> {
        let (table, standings) = (self.table, self.table.standings);
        let ties = table.rows().any(|row| standings.row(row).is_tied()).then(|| self.language.get("table.ties"));
        std::iter::once(phrases::order(standings, self.language))
            .chain(ties.into_iter().chain(table.legend("table.struck")).map(str::to_owned))
            .collect()
    }
}

pub(super) fn write(table: &Table<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut table = table.clone();
    if !table.view.detail
        && table.grid().is_some_and(|grid| !grid.is_numbered() && (2..=GRID_COLUMNS).contains(&grid.events().len()))
    {
        table.add_events()?;
    }
    let (language, history) = (table.view.language, History::new(&table).map_err(io::Error::other)?);
    let title = table.view.title.as_deref().unwrap_or(language.get("table.title"));
    Page { table: &table, language, title, history }.write_into(out)
}
