//! The sections of the page that hold standings.

use super::chart::{Chart, Progression};
use super::layout::{Layout, Paper};
use super::reasons;
use crate::Language;
use crate::base::error::Result;
use crate::base::value::UNIT;
use crate::explain::Line;
use crate::explain::phrases::{self, Audience, Fact};
use crate::load::Ruling;
use crate::reading::Verdict;
use crate::write::columns::{Column, Kind};
use crate::write::list::{ListColumn, Trend};
use crate::write::medals::Medal;
use crate::write::table::{Cell, Table};
use askama::Template;
use std::collections::HashMap;
use std::ops::Range;

/// The browser lays out only the parts of a long table that are in sight.
const PART_ROWS: usize = 50;

#[derive(Template)]
#[template(path = "tables.html", whitespace = "minimize")]
pub(super) struct Tables<'a> {
    table: &'a Table<'a>,
    language: Language,
    title: &'a str,
    /// Starts the class of each layout, so that two sets of tables can share a page.
    class: &'static str,
    sections: Vec<Section<'a>>,
    /// The CSS of each distinct layout. Only numbers go into it.
    styles: Vec<String>,
    /// By entry.
    decisions: HashMap<u32, Vec<Ruling>>,
}

struct Section<'a> {
    heading: Option<String>,
    rows: Range<usize>,
    columns: Vec<&'a Column<'a>>,
    labels: Vec<String>,
    layout: Layout,
    /// Its place among the page's styles.
    style: usize,
    /// By row from its first: what the page's scripts know the row by.
    keys: Vec<String>,
    /// How many have a rank, above the cut or not.
    ranked: usize,
    podium: Vec<Winner>,
    chart: Option<Chart>,
}

struct Winner {
    class: &'static str,
    rank: String,
    name: String,
    figures: String,
}

/// A cell, with what a screen reader should add to it.
struct PageCell {
    class: String,
    text: String,
    struck: bool,
    spoken: Option<&'static str>,
    opponent: Option<String>,
    /// The part of the table that the row can still finish in, as the style of a bar.
    bar: Option<String>,
}

fn medal_class(medal: Option<Medal>) -> &'static str {
    medal.map_or("", Medal::name)
}

impl<'a> Section<'a> {
    fn new(table: &'a Table<'a>, rows: Range<usize>) -> Self {
        let mut columns = table.columns_to_show(&rows);
        // A name and its id share a cell.
        if !table.disclosure.hides(Kind::Competitor) {
            columns.retain(|column| column.kind != Kind::Name);
        }
        // So do the two ends of the outlook.
        let has_ranges = rows.clone().any(|row| table.range(row).is_some());
        columns.retain(|column| !has_ranges || column.kind != Kind::List(ListColumn::WorstRank));
        let is_range = |column: &Column<'_>| has_ranges && column.kind == Kind::List(ListColumn::BestRank);
        let label = |column: &&Column<'_>| match is_range(column) {
            true => table.view.language.get("prospects.range").to_owned(),
            false => table.label(column),
        };
        let ranks = &table.standings.ranking.ranks[table.uncut(&rows).unwrap_or_default()];
        let layout = Layout::new(table, &rows, &columns);
        Self {
            heading: table.heading(&rows),
            labels: columns.iter().map(label).collect(),
            style: 0,
            keys: row_keys(table, &rows),
            ranked: ranks.iter().filter(|&&rank| rank > 0).count(),
            podium: podium(table, &rows),
            chart: None,
            layout,
            columns,
            rows,
        }
    }

    fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        self.rows.clone().step_by(PART_ROWS).map(|start| start..self.rows.end.min(start + PART_ROWS))
    }

    fn is_long(&self) -> bool {
        self.rows.len() > 4 * PART_ROWS
    }

    fn key(&self, row: &usize) -> &str {
        &self.keys[row - self.rows.start]
    }

    fn column_class(&self, at: usize) -> String {
        let class = match self.columns[at].kind {
            Kind::Rank => "rank",
            Kind::Competitor | Kind::Name => "who",
            Kind::Event(_) => "event",
            _ if self.layout.keys.contains(&at) => "key",
            _ if self.columns[at].is_numeric() => "",
            _ => "text",
        };
        if self.layout.runs_on[at] { format!("{class} run-on") } else { class.to_owned() }
    }
}

/// The competitor as published. Namesakes are numbered in the order first met, which a new result does not change.
fn row_keys(table: &Table<'_>, rows: &Range<usize>) -> Vec<String> {
    let entries = table.standings.ranking.entries.of(rows.clone());
    let mut first_met: Vec<usize> = (0..entries.len()).collect();
    first_met.sort_unstable_by_key(|&at| entries[at]);
    let (mut keys, mut counts) = (vec![String::new(); entries.len()], HashMap::new());
    for at in first_met {
        let competitor = table.disclosure.competitor(entries[at]);
        let count = *counts.entry(competitor).and_modify(|count| *count += 1).or_insert(1);
        // No name has two spaces in a row, so a numbered key cannot be another's name.
        keys[at] =
            if count == 1 && !competitor.is_empty() { competitor.to_owned() } else { format!("{competitor}  {count}") };
    }
    keys
}

fn podium(table: &Table<'_>, rows: &Range<usize>) -> Vec<Winner> {
    let winner = |row: usize| Winner {
        class: medal_class(table.medal(row)),
        rank: table.rank_text(row),
        name: table.known_as(row).to_owned(),
        figures: table.key_figures(row).join(" · "),
    };
    // The whole of a short table is no podium.
    table.podium(rows).into_iter().filter(|_| rows.len() > 3).map(winner).collect()
}

impl<'a> Tables<'a> {
    /// `heading` is for a table that has none of its own.
    pub(super) fn new(table: &'a Table<'a>, heading: Option<&str>, class: &'static str) -> Result<Self> {
        let (language, title) = (table.view.language, table.top().title);
        let mut page =
            Self { table, language, title, class, sections: Vec::new(), styles: Vec::new(), decisions: HashMap::new() };
        for ruling in table.disclosure.decisions() {
            page.decisions.entry(ruling.entry).or_default().push(ruling);
        }
        let (progression, mut styles) = (Progression::new(table)?, HashMap::new());
        for rows in table.tables() {
            let mut section = Section::new(table, rows);
            section.heading = section.heading.or(heading.map(str::to_owned));
            if let Some(progression) = &progression {
                section.chart = progression.chart(table, &section.rows, |row| !page.adjustments(&row).is_empty());
            }
            section.style = *styles.entry(section.layout.css()).or_insert_with_key(|css| {
                page.styles.push(css.replace('&', &format!(".{class}{}", page.styles.len())));
                page.styles.len() - 1
            });
            page.sections.push(section);
        }
        Ok(page)
    }

    fn is_landscape(&self) -> bool {
        self.sections.iter().any(|section| matches!(section.layout.paper, Paper::Landscape | Paper::Tight))
    }

    /// A row with no name still needs something to open it by.
    fn name(&self, row: &usize) -> &str {
        match self.table.known_as(*row) {
            "" => "—",
            name => name,
        }
    }

    fn decisions_of(&self, row: &usize) -> &[Ruling] {
        self.decisions.get(&self.table.entry(*row)).map_or(&[], Vec::as_slice)
    }

    /// The decisions that changed a row's figures or its place, in a few words each.
    fn adjustments(&self, row: &usize) -> Vec<String> {
        let changes_the_row = |ruling: &&Ruling| {
            matches!(ruling.decision.verdict, Verdict::Penalty(_) | Verdict::Adjust(..) | Verdict::Place(_))
        };
        let changes = self.decisions_of(row).iter().filter(changes_the_row);
        let mut words: Vec<String> =
            changes.take(4).map(|ruling| phrases::verdict(self.table.standings, ruling, self.language)).collect();
        if let Some(fourth) = words.get_mut(3) {
            *fourth = "…".to_owned();
        }
        words
    }

    fn row_class(&self, row: &usize) -> String {
        let is_ranked = self.table.standings.row(*row).rank().is_some();
        let class = if is_ranked { medal_class(self.table.medal(*row)) } else { "unranked" };
        match self.table.zone(*row) {
            Some(Trend::Up) => format!("{class} qualified"),
            Some(Trend::Down) => format!("{class} relegated"),
            None => class.to_owned(),
        }
    }

    /// The status that stands in for the rank where its own column has given way.
    fn status_for_rank(&self, row: &usize) -> Option<&str> {
        let standing = self.table.standings.row(*row);
        let is_shown = standing.rank().is_none() && self.table.disclosure.sees(Fact::Status);
        standing.status().filter(|_| is_shown && !self.table.is_waiting(*row))
    }

    fn cell(&self, row: &usize, section: &Section<'a>, at: usize) -> PageCell {
        let (table, row, column) = (self.table, *row, section.columns[at]);
        let mut shown = PageCell {
            class: section.column_class(at),
            text: table.text_without_brackets(row, column),
            struck: false,
            spoken: None,
            opponent: table.opponent(row, column).map(str::to_owned),
            bar: None,
        };
        if let Some((best, worst)) = table.range(row).filter(|_| column.kind == Kind::List(ListColumn::BestRank)) {
            let percent = |rank: u32| rank as usize * 100 / section.ranked.max(worst as usize);
            shown.bar = Some(format!("--best:{}%;--worst:{}%", percent(best - 1), percent(worst)));
            shown.text = table.range_in_words(row);
        }
        let mark = match table.cell(row, column) {
            Cell::Score { discarded: true, .. } => {
                (shown.struck, shown.spoken) = (true, Some(self.language.get("page.discarded")));
                "discarded"
            }
            Cell::Score { status: Some(_), .. } | Cell::Score { value: Some(0), .. } => "nil",
            Cell::Game { value: Some(0) | None, .. } => "nil",
            Cell::Game { value: Some(UNIT..), .. } => "solved",
            Cell::Tries { first: true, .. } => {
                shown.spoken = Some(self.language.get("page.first"));
                "first"
            }
            Cell::Tries { minute: Some(_), .. } => "solved",
            Cell::Tries { pending: 1.., .. } => "pending",
            Cell::Tries { .. } => "failed",
            Cell::Word(_) if column.kind == Kind::Award => "award",
            _ => match table.trend(row, column) {
                Some(Trend::Up) => "up",
                Some(Trend::Down) => "down",
                None => return shown,
            },
        };
        shown.class.extend([" ", mark]);
        shown
    }

    fn reasons(&self, row: &usize, section: &Section<'_>) -> Vec<Vec<Line>> {
        reasons::of(self.table, *row, section.ranked, self.decisions_of(row))
    }

    fn chart_title(&self) -> String {
        let event = match self.table.standings.round.schema.event_word() {
            "event" => self.language.get("page.round").to_owned(),
            role => self.language.label(role).to_lowercase(),
        };
        self.language.say("page.chart", &[("event", &event)])
    }
}
