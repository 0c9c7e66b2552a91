//! Finding the tables in a grid: titles between the rows, footers under them, a second tier of the header, and other
//! tables below or above.

use super::podium;
use crate::account::LeftOut;
use crate::base::error::{Warning, quoted};
use crate::base::message::{Fix, list, message};
use crate::base::value::name::{clean, header_key, is_blank};
use crate::base::value::number::Decimal;
use crate::formats::grid::Grid;
use crate::formats::header::{self, Row};
use crate::formats::table::Table;
use crate::reading::evidence::{CellKind, Clue};
use crate::reading::headers::title_stem;
use crate::reading::summary_words;
use crate::rules::Schema;
use std::ops::Range;

/// How many rows show which columns hold figures.
const TELLING_ROWS: usize = 20;
/// How many tables with different headers are looked for in one grid.
const MOST_PARTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RowKind {
    Result,
    Title,
    /// The header again, perhaps in other words.
    Header,
    /// The header of another table.
    OtherHeader,
}

/// One table: a header, and the rows down to the next header that is not like it.
struct GridTable<'a> {
    grid: &'a Grid,
    schema: &'a Schema,
    /// How many of the grid's columns are the file's own.
    width: usize,
    headers: Vec<String>,
    keys: Vec<String>,
    /// The columns whose header is a word and whose cells are figures.
    of_figures: Vec<usize>,
    /// The columns that each name a competitor of their own, as the steps of a podium do.
    of_podium: Vec<usize>,
    /// What the titles above the first header start with.
    known_titles: &'a [String],
}

/// The tables in a table's rows, each with its titles in a column `section`. Most files are one as they stand.
pub(crate) fn tables_in(mut table: Table, schema: &Schema, warnings: &mut Vec<Warning>) -> Vec<Table> {
    if table.generated || !table.is_whole() {
        return vec![table];
    }
    let mut parts = Vec::from_iter(table_above(&mut table));
    let (ragged, own) = (table.ragged.take(), table.section.unwrap_or(table.headers.len()));
    let grid = ragged.as_ref().unwrap_or(&table.head);
    let width = table.section.unwrap_or(grid.width);
    let known_titles: Vec<String> = table
        .above
        .iter()
        .filter_map(|row| row.cells.iter().find(|cell| !cell.is_empty()))
        .map(|cell| title_stem(cell))
        .collect();
    let (mut headers, mut first) = (table.headers[..own].to_vec(), 0);
    let mut titles: Vec<String> =
        table.above.iter().filter(|row| row.filled() == 1).map(|row| row.cells.concat()).collect();
    let (mut header_line, mut found) = (table.header_line, Vec::new());
    loop {
        let mut part = GridTable::new(grid, width, schema, headers, first, &known_titles);
        let tier = part.take_lower_tier(first).then_some(first);
        let lines = part.lines(first + usize::from(tier.is_some())..grid.rows(), found.len() < MOST_PARTS);
        if first == 0 && tier.is_none() && ragged.is_none() && lines.iter().all(|(_, line)| *line == RowKind::Result) {
            parts.push(table);
            return parts;
        }
        let next = lines.last().filter(|(_, line)| *line == RowKind::OtherHeader).map(|(row, _)| *row);
        let mut made = table.like(part.headers.clone(), header_line);
        made.left_out.extend(tier.map(|row| (table.lines_before + u64::from(grid.line(row)), LeftOut::Title)));
        if !part.fill(&mut made, &table, &lines, &mut titles) {
            // A row is longer than its header, which is reported when its turn comes.
            return vec![table];
        }
        found.push(made);
        let Some(next) = next else { break };
        headers = grid.row(next).take(width).map(|cell| clean(cell).into_owned()).collect();
        (first, header_line) = (next + 1, table.lines_before + u64::from(grid.line(next)));
    }
    let several = found.len() + parts.len() > 1;
    for (at, made) in found.iter_mut().enumerate() {
        if at == 0 {
            made.left_out.append(&mut table.left_out);
            (made.titles, made.caveats) = (table.titles.clone(), std::mem::take(&mut table.caveats));
        }
        made.is_a_part = several;
        made.left_out.sort_unstable();
    }
    if let Some(last) = found.last_mut() {
        last.head.fault = ragged.as_ref().unwrap_or(&table.head).fault.clone();
    }
    if let ([only], None) = (&found[..], table.section) {
        warnings.extend(note_titles(only));
    }
    parts.extend(found);
    parts
}

/// The rows above the header, if they are a table with a header of its own.
fn table_above(table: &mut Table) -> Option<Table> {
    let at = header::table_among(&table.above)?;
    let rows: Vec<&Row> = table.above[at + 1..].iter().filter(|row| row.filled() > 1).collect();
    let mut above = table.like(table.above[at].cells.clone(), table.above[at].line.into());
    (above.lines_before, above.is_a_part) = (0, true);
    for row in &rows {
        above.head.push(row.line, row.cells.iter().map(String::as_str).take(above.headers.len()));
    }
    above.captions.extend(table.above[..at].last().map(|title| title.cells.concat()));
    let end = rows.last()?.line;
    table.above.retain(|row| row.line > end);
    Some(above)
}

fn note_titles(table: &Table) -> Option<Warning> {
    let column = table.section?;
    let mut titles: Vec<&str> = (0..table.head.rows()).map(|row| table.head.cell(row, column)).collect();
    titles.dedup();
    titles.retain(|title| !title.is_empty());
    let note = Warning::note(message!(
        "heading-rows",
        count = titles.len(),
        headings = list(titles.iter().map(|title| quoted(title)), 6)
    ));
    Some(
        note.fix(message!("table-for-each-heading"), [Fix::new("by", &table.headers[column])])
            .at(table.location.clone()),
    )
}

impl<'a> GridTable<'a> {
    fn new(
        grid: &'a Grid,
        width: usize,
        schema: &'a Schema,
        headers: Vec<String>,
        first: usize,
        known_titles: &'a [String],
    ) -> Self {
        let keys = headers.iter().map(|header| header_key(header)).collect();
        let of_podium = podium::columns(grid, first, &headers, schema);
        let mut part = Self { grid, schema, width, headers, keys, of_figures: Vec::new(), of_podium, known_titles };
        let rows: Vec<usize> =
            (first..grid.rows()).filter(|&row| part.filled(row).nth(1).is_some()).take(TELLING_ROWS).collect();
        let holds_figures = |&column: &usize| {
            let filled = rows.iter().filter(|&&row| !is_blank(grid.cell(row, column)));
            let figures = filled.clone().filter(|&&row| header::is_figure(grid.cell(row, column))).count();
            figures > 0 && 2 * figures >= filled.count() && !header::is_figure(&part.headers[column])
        };
        part.of_figures = (0..part.headers.len()).filter(holds_figures).collect();
        part
    }

    /// The cells of a row that hold anything, with their columns.
    fn filled(&self, row: usize) -> impl Iterator<Item = (usize, &'a str)> + Clone + use<'a> {
        let grid = self.grid;
        (0..self.width).map(move |column| (column, grid.cell(row, column))).filter(|(_, cell)| !cell.is_empty())
    }

    fn has_figures(&self, row: usize) -> bool {
        self.of_figures.iter().any(|&column| header::is_figure(self.grid.cell(row, column)))
    }

    /// Whether a row is made of headers: those of this table, or words that head columns in some language.
    fn is_a_header(&self, row: usize) -> bool {
        let is_own = |(column, cell): (usize, &str)| {
            self.headers.get(column).is_some_and(|header| header.eq_ignore_ascii_case(cell))
        };
        if self.has_figures(row) || self.of_figures.is_empty() && !self.filled(row).any(is_own) {
            return false;
        }
        let words = self.filled(row).filter(|(_, cell)| !header::is_figure(cell));
        let known = words
            .clone()
            .filter(|(_, cell)| self.keys.contains(&header_key(cell)) || Clue::new(cell).is_known())
            .count();
        known >= 2 && 2 * known >= words.count() && self.only_text(row).is_none()
    }

    /// Joins a second tier to the header, if the first row is one: `Chip` over `Pos` and `Time`.
    fn take_lower_tier(&mut self, row: usize) -> bool {
        if row >= self.grid.rows() || self.has_figures(row) || self.of_figures.is_empty() {
            return false;
        }
        let lower = |column: usize| self.grid.cell(row, column);
        let mut under_blanks =
            self.filled(row).filter(|(column, _)| self.headers.get(*column).is_some_and(String::is_empty));
        let has_a_gap =
            (0..self.headers.len()).any(|column| lower(column).is_empty() && !self.headers[column].is_empty());
        let heads_unheaded_figures = under_blanks.any(|(column, _)| self.of_figures.contains(&column));
        let is_a_tier = heads_unheaded_figures && (has_a_gap || self.is_a_header(row)) && self.only_text(row).is_none();
        if !is_a_tier {
            return false;
        }
        let mut upper = String::new();
        for (column, header) in self.headers.iter_mut().enumerate() {
            if !header.is_empty() {
                upper.clone_from(header);
            }
            if !lower(column).is_empty() {
                *header = clean(&format!("{upper} {}", lower(column))).into_owned();
            }
        }
        true
    }

    /// What a row says, if it says one thing: in one cell, or the same in all. A sweep of a podium is a result.
    fn only_text(&self, row: usize) -> Option<(usize, &'a str)> {
        let (column, text) = self.filled(row).next()?;
        let count = self.filled(row).take_while(|(_, cell)| *cell == text).count();
        let is_on_podium = |(column, _)| self.of_podium.contains(&column) && !self.of_figures.contains(&column);
        let is_a_sweep = count > 2 && self.filled(row).all(is_on_podium);
        (count != 2 && self.filled(row).nth(count).is_none() && !is_a_sweep).then_some((column, text))
    }

    /// Whether a row is a title wherever it stands, since no result could look like it.
    fn is_plainly_a_title(&self, row: usize) -> bool {
        let Some((column, text)) = self.filled(row).next() else { return false };
        let is_under_figures = self.of_figures.contains(&column) && self.headers[..column].iter().all(String::is_empty);
        let is_sparse = || {
            self.headers.len() > 4 && self.filled(row).nth(2).is_none() && text.contains(' ') && !self.has_figures(row)
        };
        let stands_alone = self.only_text(row).is_some();
        let is_words = || {
            let cell = CellKind::of(text, Decimal::Dot, &self.schema.competitor().statuses);
            (cell == CellKind::Text || cell == CellKind::Date && self.schema.has_matches)
                && summary_words::meaning(text).is_none()
        };
        // Outside a list of matches, a lone cell may be a competitor with no result.
        let cannot_be_a_name = stands_alone && (self.schema.has_matches || self.filled(row).nth(1).is_some());
        (cannot_be_a_name || is_under_figures && (stands_alone || is_sparse()))
            && text.contains(char::is_alphanumeric)
            && is_words()
    }

    /// What each row is, as far as the header of another table.
    fn lines(&self, rows: Range<usize>, may_end: bool) -> Vec<(usize, RowKind)> {
        let mut lines = Vec::new();
        for row in rows.filter(|&row| self.filled(row).next().is_some()) {
            if self.has_figures(row) && self.filled(row).nth(1).is_some() {
                lines.push((row, RowKind::Result));
            } else if self.is_a_header(row) {
                let is_a_title = |&(row, line): &(usize, RowKind)| {
                    line == RowKind::Title || line == RowKind::Result && self.may_be_a_title(row)
                };
                let count = lines
                    .iter()
                    .rev()
                    .take_while(|line| is_a_title(line))
                    .take(self.known_titles.len().max(1) + 2)
                    .count();
                let start = lines.len() - count;
                lines[start..].iter_mut().for_each(|(_, line)| *line = RowKind::Title);
                let is_other = may_end && !self.is_the_same_header(row);
                lines.push((row, if is_other { RowKind::OtherHeader } else { RowKind::Header }));
                if is_other {
                    return lines;
                }
            } else {
                lines.push((row, if self.is_plainly_a_title(row) { RowKind::Title } else { RowKind::Result }));
            }
        }
        self.find_footers(&mut lines);
        self.find_headings_among_names(&mut lines);
        lines
    }

    /// Above a header, a lone cell is a title, and so is a row that starts as a title of the first table does.
    fn may_be_a_title(&self, row: usize) -> bool {
        let Some((_, text)) = self.filled(row).next() else { return false };
        let follows_a_gap =
            row > 0 && (self.grid.line(row) > self.grid.line(row - 1) + 1 || self.filled(row - 1).next().is_none());
        let is_alone = self
            .only_text(row)
            .is_some_and(|(column, _)| follows_a_gap && column == 0 || !self.known_titles.is_empty());
        let is_sparse = 2 * self.filled(row).count() <= self.headers.len()
            && !self.has_figures(row)
            && follows_a_gap
            && !self.grid.cell(row, 0).is_empty();
        is_alone || is_sparse || text.contains(char::is_alphabetic) && self.known_titles.contains(&title_stem(text))
    }

    fn is_the_same_header(&self, row: usize) -> bool {
        let keys: Vec<String> = self.grid.row(row).take(self.headers.len()).map(header_key).collect();
        let is_as_wide = self.filled(row).all(|(column, _)| column < keys.len());
        if keys == self.keys || keys.iter().any(|key| !key.is_empty() && self.keys.contains(key)) {
            return keys == self.keys && is_as_wide;
        }
        // A header that was translated, while its repeats were not.
        let below = GridTable::new(self.grid, self.width, self.schema, keys, row + 1, &[]);
        is_as_wide && (below.of_figures == self.of_figures || below.of_figures.is_empty())
    }

    /// A signature or a sentence under the last result is no competitor.
    fn find_footers(&self, lines: &mut [(usize, RowKind)]) {
        for (row, line) in lines.iter_mut().rev() {
            let is_a_sentence = |(_, text): (usize, &str)| {
                text.contains([':', '©']) && text.contains(char::is_alphabetic) || text.split(' ').count() > 7
            };
            match self.filled(*row).next().filter(|_| !self.has_figures(*row) && self.headers.len() > 1) {
                Some(first) if is_a_sentence(first) && self.filled(*row).nth(2).is_none() => *line = RowKind::Title,
                _ if *line == RowKind::Title => {}
                _ => break,
            }
        }
    }

    /// Where a lone cell comes before the first result and again further down, they are headings and not names.
    fn find_headings_among_names(&self, lines: &mut [(usize, RowKind)]) {
        let is_alone = |at: usize| {
            self.only_text(lines[at].0).is_some_and(|(column, text)| column == 0 && text.contains(char::is_alphabetic))
        };
        let heads_results =
            |&at: &usize| is_alone(at) && lines.get(at + 1).is_some_and(|&(next, _)| self.has_figures(next));
        if self.headers.len() < 3 || lines.is_empty() || !heads_results(&0) {
            return;
        }
        let follows_a_gap = |at: usize| self.grid.line(lines[at].0) > self.grid.line(lines[at - 1].0) + 1;
        let shares_a_word = |at: usize| {
            let first = self.grid.cell(lines[0].0, 0);
            self.grid.cell(lines[at].0, 0).split(' ').next() == first.split(' ').next()
        };
        let headings: Vec<usize> =
            (1..lines.len()).filter(heads_results).filter(|&at| follows_a_gap(at) || shares_a_word(at)).collect();
        for &at in headings.iter().chain(headings.first().map(|_| &0)) {
            lines[at].1 = RowKind::Title;
        }
    }

    /// Gives a table its rows. `titles` are those above its header, and become those under its last row. Returns false
    /// if a row is longer than the header.
    fn fill(&self, made: &mut Table, whole: &Table, lines: &[(usize, RowKind)], titles: &mut Vec<String>) -> bool {
        let (grid, width) = (self.grid, self.headers.len());
        made.captions.clone_from(titles);
        // Each run of results, with the titles over it.
        let mut runs: Vec<(Vec<String>, Vec<usize>)> = Vec::new();
        for &(row, line) in lines {
            let at = whole.lines_before + u64::from(grid.line(row));
            match line {
                RowKind::Result if runs.is_empty() || !titles.is_empty() => {
                    runs.push((std::mem::take(titles), vec![row]))
                }
                RowKind::Result => runs.last_mut().into_iter().for_each(|(_, rows)| rows.push(row)),
                RowKind::Title => {
                    titles.push(self.only_text(row).map_or_else(
                        || self.filled(row).map(|(_, cell)| cell).collect::<Vec<_>>().join(" "),
                        |(_, text)| text.to_owned(),
                    ));
                    made.left_out.push((at, LeftOut::Title));
                }
                RowKind::Header => made.left_out.push((at, LeftOut::RepeatedHeader)),
                RowKind::OtherHeader => {}
            }
        }
        // What stands over every run, such as the name of the meeting, tells none apart.
        let is_common =
            |title: &String| runs.len() > 1 && runs.iter().take(TELLING_ROWS).all(|(own, _)| own.contains(title));
        let mut sections: Vec<&str> = runs
            .iter()
            .map(|(own, _)| own.iter().rfind(|title| !is_common(title)).map_or("", String::as_str))
            .collect();
        let has_sections =
            whole.section.is_some() || sections.iter().any(|section| !section.eq_ignore_ascii_case(sections[0]));
        if let ([only], [(own, _)]) = (&mut sections[..], &runs[..]) {
            made.captions.clone_from(own);
            *only = "";
        }
        made.head = Grid::new(width + usize::from(has_sections));
        for ((_, rows), section) in runs.iter().zip(sections) {
            for &row in rows {
                let cells = (0..width).map(|column| (grid.raw(row, column), grid.is_typed(row, column)));
                let section =
                    whole.section.map(|column| grid.cell(row, column)).filter(|own| !own.is_empty()).unwrap_or(section);
                if self.filled(row).any(|(column, _)| column >= width) {
                    return false;
                }
                made.head.push_typed(grid.line(row), cells.chain(has_sections.then_some((section, false))));
            }
        }
        made.head.line_count = grid.line_count;
        made.head.short_rows = grid.short_rows.iter().filter(|(_, cells)| *cells < width).copied().collect();
        if has_sections {
            made.add_section_header();
        }
        true
    }
}
