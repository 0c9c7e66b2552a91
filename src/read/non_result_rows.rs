//! Taking out the rows that are not results: empty ones, totals, and the headers of exports pasted under the first.

use super::formats::grid::Grid;
use super::formats::table::Table;
use crate::error::{Error, Location, Warning, quoted};
use crate::value::name::{header_key, is_blank};

use crate::value::number::{self, Decimal};

const TOTALS: [&str; 15] = [
    "total",
    "totals",
    "totais",
    "grandtotal",
    "totalgeral",
    "totaisgerais",
    "subtotal",
    "totalgeneral",
    "somatotal",
    "somatorio",
    "maximum",
    "maxscore",
    "maxpoints",
    "notamaxima",
    "pontuacaomaxima",
];
/// These are names too, so the figures must bear them out.
const SUMS: [&str; 2] = ["sum", "soma"];
const AVERAGES: [&str; 4] = ["average", "avg", "mean", "media"];

pub(super) struct NonResultRows {
    /// The columns that name competitors. Every row is looked at in the first of them.
    names: Vec<usize>,
    /// A row that is empty in all of these is no result.
    used: Vec<usize>,
    headers: Vec<String>,
    titles: Vec<usize>,
    keep_totals: bool,
    /// The table is one block.
    whole: bool,
    /// By [`opening`]: whether a cell needs a closer look.
    suspects: Box<[bool; 1 << 15]>,
}

/// The class of a byte that is neither a letter nor a digit, and so may hide one or be skipped.
const OTHER: usize = 31;

/// Five bits for each of a cell's first three bytes: none, a letter in either case, a digit, or something else.
#[inline(always)]
fn opening(word: u64, length: usize) -> u16 {
    const ONES: u64 = 0x01_0101;
    // No table and no branch, so that a loop of it is vectorised.
    let within = |word: u64, first: u8, last: u8| {
        let from = |byte: u8| (word & (0x7f * ONES)) + u64::from(0x80 - byte) * ONES;
        (from(first) & !from(last + 1) & !word) >> 7 & ONES
    };
    let (letters, digits) = (within(word | (0x20 * ONES), b'a', b'z'), within(word, b'0', b'9'));
    let there = !(u64::MAX << (8 * if length < 3 { length } else { 3 }));
    let classes = (word | !((letters << 5) - letters)) & !(digits << 2) & (OTHER as u64 * ONES) & there;
    ((classes & 0xff) << 10 | (classes & 0xff00) >> 3 | classes >> 16) as u16
}

/// `Total`, `TOTAIS:`, `Total (91 entries)`.
fn label(cell: &str) -> String {
    header_key(cell.split('(').next().unwrap_or_default())
}

/// A cell of the lines that text tables draw: `---`, `:--`, or a code fence.
fn is_ruling(cell: &str) -> bool {
    cell.starts_with("```") || cell.bytes().all(|byte| matches!(byte, b'-' | b':'))
}

impl NonResultRows {
    pub(super) fn new(table: &Table, names: Vec<usize>, used: Vec<usize>, keep_totals: bool) -> Self {
        let headers: Vec<String> = table.headers.iter().map(|header| header_key(header)).collect();
        let mut suspects = Box::new([false; 1 << 15]);
        suspects[0] = true;
        suspects[OTHER << 10..].fill(true);
        for word in headers.iter().map(String::as_str).chain(TOTALS).chain(SUMS).chain(AVERAGES) {
            let at = opening(word.bytes().take(3).rev().fold(0, |word, byte| word << 8 | u64::from(byte)), word.len())
                as usize;
            (suspects[at], suspects[at | OTHER]) = (true, true);
            suspects[at & OTHER << 10 | OTHER << 5..][..32].fill(true);
        }
        Self { names, used, headers, titles: table.titles.clone(), keep_totals, whole: table.is_whole(), suspects }
    }

    /// Returns the lines of the totals rows that were taken out, with their labels.
    pub(super) fn apply(&self, grid: &mut Grid) -> Vec<(u32, String)> {
        let Some(&key) = self.names.first() else { return Vec::new() };

        let mut suspects = Vec::new();
        for column in [key, 0].into_iter().take(if key == 0 { 1 } else { 2 }) {
            let openings = grid.words(column, opening);
            let is_suspect = |opening: &u16| self.suspects[usize::from(opening & 0x7fff)];
            for (first, openings) in (0..).step_by(32).zip(openings.chunks(32)) {
                if openings.iter().fold(false, |any, opening| any | is_suspect(opening)) {
                    let rows = (first..).zip(openings).filter(|(_, opening)| is_suspect(opening)).map(|(row, _)| row);
                    suspects.extend(rows.filter(|&row| column == key || !grid.raw(row, column).is_empty()));
                }
            }
        }
        suspects.sort_unstable();
        suspects.dedup();
        let (mut dropped, mut totals, mut end) = (Vec::new(), Vec::new(), grid.rows());
        for row in suspects {
            if let Some(label) = self.totals_label(grid, row, key).filter(|_| !self.keep_totals) {
                totals.push((grid.line(row), label.to_owned()));
            } else if let Some(same) = self.repeats_header(grid, row, key) {
                if !same {
                    let error = Error::input("a second header starts here, with its columns in another order");
                    grid.fault = None;
                    grid.fail(
                        grid.line(row).into(),
                        error.help("save each table as a file of its own, and give all the files"),
                    );
                    end = row;
                    break;
                }
                dropped.extend(self.titles_above(grid, row));
            } else if !self.used.iter().all(|&column| is_blank(grid.cell(row, column))) && !grid.row(row).all(is_ruling)
            {
                let Some(note) = self.note(grid, row, key) else { continue };
                totals.push((grid.line(row), note.to_owned()));
            }
            dropped.push(row);
        }
        if !dropped.is_empty() || end < grid.rows() {
            dropped.sort_unstable();
            let short = grid.shortest.map(|(line, _)| line);
            if dropped.iter().any(|&row| Some(grid.line(row)) == short) {
                grid.shortest = None;
            }
            grid.retain(|row| row < end && dropped.binary_search(&row).is_err());
        }
        totals
    }

    /// A row with no competitor that is a sentence under the table, or the sums of its columns.
    fn note<'a>(&self, grid: &'a Grid, row: usize, key: usize) -> Option<&'a str> {
        let mut filled = grid.row(row).filter(|cell| !cell.is_empty());
        let first = filled.next().filter(|_| grid.cell(row, key).is_empty())?;
        let sentence = filled.next().is_none()
            && first == grid.cell(row, 0)
            && first.contains(' ')
            && first.contains(char::is_alphabetic);
        (sentence || self.whole && self.sums_up(grid, row, false)).then_some(first)
    }

    fn totals_label<'a>(&self, grid: &'a Grid, row: usize, key: usize) -> Option<&'a str> {
        let is_name = |column: usize| grid.cell(row, column).contains(char::is_alphabetic);
        let cell = match is_name(key) {
            true if self.names[1..].iter().any(|&other| is_name(other)) => return None,
            true => grid.cell(row, key),
            false if grid.cell(row, key).is_empty() => grid.row(row).find(|cell| cell.contains(char::is_alphabetic))?,
            false => grid.cell(row, 0),
        };
        if !cell
            .trim_start_matches(['*', '"'])
            .starts_with(['t', 'T', 'g', 'G', 's', 'S', 'a', 'A', 'm', 'M', 'n', 'N', 'p', 'P'])
        {
            return None;
        }
        if cell.len() > 40 || cell.split('(').next()?.split_whitespace().count() > 2 {
            return None;
        }
        let label = label(cell);
        let average = AVERAGES.contains(&label.as_str());
        let summary = (average || SUMS.contains(&label.as_str())) && self.whole && self.sums_up(grid, row, average);
        (summary || TOTALS.contains(&label.as_str())).then_some(cell)
    }

    /// Whether a row near the end holds the sums or the averages of the rows above it.
    fn sums_up(&self, grid: &Grid, row: usize, average: bool) -> bool {
        if row + 50 < grid.rows() {
            return false;
        }
        let value = |row: usize, column: usize| {
            let cell = grid.cell(row, column);
            number::parse(cell, Decimal::Dot)
                .or_else(|_| number::parse(cell, Decimal::Comma))
                .ok()
                .map(|parsed| i128::from(parsed.value))
        };
        let is_summary = |row: usize| {
            TOTALS.iter().chain(&SUMS).chain(&AVERAGES).any(|word| *word == label(grid.cell(row, self.names[0])))
        };
        let above: Vec<usize> = (0..row).filter(|&row| !is_summary(row)).collect();
        let mut checked = self.used.iter().filter_map(|&column| {
            let values: Vec<i128> = above.iter().filter_map(|&row| value(row, column)).collect();
            let (given, sum, count) = (value(row, column)?, values.iter().sum::<i128>(), values.len() as i128);
            Some(
                count > 1
                    && if average {
                        (given * count - sum).abs() <= count * i128::from(crate::value::UNIT / 2)
                    } else {
                        given == sum
                    },
            )
        });
        checked.next() == Some(true) && checked.all(|agrees| agrees)
    }

    /// If the row is made of the headers: whether they stand in the same order.
    fn repeats_header(&self, grid: &Grid, row: usize, key: usize) -> Option<bool> {
        let first = grid.cell(row, key);
        let figures_differ = |&column: &usize| {
            grid.cell(row, column).bytes().all(|byte| byte.is_ascii_digit())
                && !self.headers.iter().any(|header| header == grid.cell(row, column))
        };
        if self.used.last().is_some_and(figures_differ) || !self.headers.contains(&header_key(first)) {
            return None;
        }
        let cells: Vec<String> = grid.row(row).map(header_key).collect();
        let (mut sorted, mut expected) = (cells.clone(), self.headers.clone());
        sorted.sort();
        expected.sort();
        (sorted == expected).then_some(cells == self.headers)
    }

    /// The rows above a repeated header that have the shape of the titles above the first.
    fn titles_above(&self, grid: &Grid, header: usize) -> Vec<usize> {
        let filled = |row: usize| grid.row(row).filter(|cell| !cell.is_empty()).count();
        let above = (0..header).rev().filter(|&row| filled(row) > 0).zip(self.titles.iter().rev());
        above.take_while(|&(row, &title)| filled(row) == title && title < self.used.len()).map(|(row, _)| row).collect()
    }
}

pub(super) fn totals_warning(location: &Location, line: u64, label: &str) -> Warning {
    let advice = "if it names a competitor, add --set keep_totals=true";
    Warning::new(format!(
        "{}: {} looks like a row of totals or a note, and was left out; {advice}",
        location.line(line),
        quoted(label)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_has_its_class_in_each_place() {
        for (byte, place, length) in (0..=255u8).flat_map(|byte| (0..15).map(move |at| (byte, at % 3, at / 3))) {
            let mut bytes = *b"Z9\xffabcde";
            bytes[place] = byte;
            let class = |at: usize| match bytes[at] {
                _ if at >= length => 0,
                b'a'..=b'z' | b'A'..=b'Z' => u16::from(bytes[at] & 31),
                b'0'..=b'9' => 27,
                _ => OTHER as u16,
            };
            assert_eq!(opening(u64::from_le_bytes(bytes), length), class(0) << 10 | class(1) << 5 | class(2));
        }
    }
}
