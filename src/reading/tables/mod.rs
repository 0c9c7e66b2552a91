//! From a document to the tables that hold its results, each with its reading.

mod numbers;
mod parts;
mod pick;
mod podium;

pub(crate) use numbers::go_by_names_if_needed;
pub(crate) use parts::tables_in;

use super::columns::Finder;
use super::derived::Derived;
use super::evidence::{self, Outline, Reading, Study};
use crate::account::FilePurpose;
use crate::base::error::{Result, Warning};
use crate::base::message::{Location, message};
use crate::formats::Dialect;
use crate::formats::header::Fit;
use crate::formats::table::{Document, Table};
use crate::options::Correction;
use crate::rules::Schema;

/// How many rows of a long file are given their added columns to be studied.
const SAMPLE_ROWS: usize = 4000;

/// A table with the edits that its reading asks for.
pub(crate) struct ReadTable {
    pub(crate) table: Table,
    pub(crate) reading: Reading,
    outline: Option<Outline>,
    /// What there is to say if it is the one that is read.
    warnings: Vec<Warning>,
}

/// What every table of a file is read with.
#[derive(Clone, Copy)]
pub(crate) struct TableReader<'a> {
    pub(crate) schema: &'a Schema,
    pub(crate) dialect: &'a Dialect,
    /// Other files are read with this one.
    pub(crate) is_one_of_several: bool,
}

impl TableReader<'_> {
    /// How well a row would do as the header of results.
    pub(crate) fn fit(&self, headers: &[String]) -> Fit {
        Finder::new(&Derived::new(headers, FilePurpose::Results, self.schema).headers).fit(self.schema)
    }

    /// One table, unless every sheet was asked for.
    pub(crate) fn read(self, document: Document, warnings: &mut Vec<Warning>) -> Result<Vec<ReadTable>> {
        let (tables, sheets) = document.tables(self.dialect, &|headers| self.fit(headers), warnings)?;
        let reader =
            Self { is_one_of_several: self.is_one_of_several || sheets.wants_every && tables.len() > 1, ..self };
        let (mut found, mut refusals, several) = (Vec::new(), Vec::new(), tables.len() > 1);
        for (mut table, mut own_warnings) in tables {
            refusals.push(self.correct(&mut table, &mut own_warnings).err());
            let parts = tables_in(table, self.schema, &mut own_warnings);
            let needs_outline = several || parts.len() > 1;
            let parts = parts.into_iter().map(|part| reader.read_table(part, needs_outline)).collect::<Result<_>>()?;
            let mut table = pick::among_parts(reader, parts)?;
            table.warnings.splice(0..0, own_warnings);
            found.push(table);
        }
        let locations: Vec<_> = found.iter().map(|read| read.table.location.clone()).collect();
        let mut chosen = pick::among_sheets(reader, found, &sheets, warnings)?;
        // Corrections are for a sheet that is read, and the others need not fit them.
        let is_chosen = |location: &Location| !several || chosen.iter().any(|read| read.table.location == *location);
        let refusals = refusals.into_iter().zip(&locations).filter(|(_, location)| is_chosen(location));
        if let Some(refusals) = refusals.map(|(refusal, _)| refusal).collect::<Option<Vec<_>>>()
            && let Some(first) = refusals.into_iter().next()
        {
            return Err(first);
        }
        for read in &mut chosen {
            warnings.append(&mut read.warnings);
            read.apply_edits(self.schema);
        }
        Ok(chosen)
    }

    fn correct(self, table: &mut Table, warnings: &mut Vec<Warning>) -> Result<()> {
        let corrections = &self.schema.setup.corrections;
        if !corrections.is_empty() && !table.is_whole() {
            table.read_to_end(self.dialect)?;
        }
        Correction::apply_all(corrections, table, warnings)
    }

    fn read_table(self, mut table: Table, needs_outline: bool) -> Result<ReadTable> {
        let preview = with_derived_columns(&table, self.schema);
        let study = Study::new(preview.as_ref().unwrap_or(&table), self.schema, self.dialect, self.is_one_of_several);
        let (reading, needs_every_date) = (evidence::read(&study)?, study.needs_every_date);
        // A long file streams by, unless its rows have to be edited or sorted into tables, or its first dates do
        // not show which of day and month comes first.
        if !table.is_whole() && (!reading.edits.is_empty() || !reading.by.is_empty() || needs_every_date) {
            table.read_to_end(self.dialect)?;
            let parts = tables_in(table, self.schema, &mut Vec::new());
            return pick::among_parts(
                self,
                parts.into_iter().map(|part| self.read_table(part, true)).collect::<Result<_>>()?,
            );
        }
        let outline = needs_outline.then(|| Outline::of(&study, &reading));
        Ok(ReadTable { table, reading, outline, warnings: Vec::new() })
    }
}

/// The first rows with the columns that options and the parts of a name add, if there are any.
fn with_derived_columns(table: &Table, schema: &Schema) -> Option<Table> {
    let mut derived = Derived::new(&table.headers, FilePurpose::Results, schema);
    derived.settle(&table.location, &table.head, schema);
    (derived.headers != table.headers || !derived.is_empty()).then(|| {
        let mut preview = table.like(derived.headers.clone(), table.header_line);
        let first_rows = (!table.is_whole()).then(|| table.head.first_rows(SAMPLE_ROWS));
        (preview.head, preview.section, preview.is_headless) =
            (derived.preview(first_rows.as_ref().unwrap_or(&table.head)), table.section, table.is_headless);
        preview.is_a_sample = !table.is_whole();
        preview
    })
}

impl ReadTable {
    fn apply_edits(&mut self, schema: &Schema) {
        if self.reading.edits.is_empty() {
            return;
        }
        if let Some(mut preview) = with_derived_columns(&self.table, schema) {
            self.table.added_from.get_or_insert(self.table.headers.len());
            preview.head.fault = self.table.head.fault.take();
            (self.table.headers, self.table.head) = (preview.headers, preview.head);
        }
        self.reading.edits.apply(&mut self.table);
    }

    pub(crate) fn warn_if_empty(&self) -> Option<Warning> {
        let is_empty = self.table.head.rows() == 0 && self.table.is_whole();
        is_empty.then(|| Warning::new(message!("file-without-results")).at(self.table.location.clone()))
    }
}
