//! A file of results, from its header to its last batch.

use super::Dialect;
use super::batch::{Batch, Remark};
use super::bind::Binding;
use super::columns::Finder;
use super::formats::table::{Document, Table};
use super::non_result_rows::totals_warning;
use super::option_columns::OptionColumns;
use crate::error::{Result, Warning};
use crate::rules::Plan;
use std::collections::BTreeMap;

pub(crate) struct ResultsFile {
    table: Table,
    pub(crate) binding: Binding,
}

impl ResultsFile {
    pub(crate) fn open(
        document: Document,
        plan: &Plan,
        dialect: &Dialect,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let table = document.table(dialect, &|headers| Finder::new(headers).fit(plan), warnings)?;
        Ok(Self { binding: Binding::new(&table, plan, dialect, warnings)?, table })
    }

    pub(crate) fn want(&mut self, plan: &Plan, wanted: &OptionColumns, warnings: &mut Vec<Warning>) -> Result<()> {
        self.binding.add_wanted(&self.table, plan, wanted, warnings)
    }

    /// Gives `take` every batch in the file's order. The first error in the file is the one returned.
    pub(crate) fn read(
        self,
        plan: &Plan,
        dialect: &Dialect,
        warnings: &mut Vec<Warning>,
        mut take: impl FnMut(&Binding, &Batch) -> Result<()>,
    ) -> Result<Binding> {
        let Self { table, binding } = self;
        let (mut remarks, mut totals_rows) = (BTreeMap::new(), 0);
        table.each_block(
            dialect,
            |grid| Batch::convert(grid, &binding, plan),
            |mut batch, lines_before| {
                batch.lines_before = lines_before;
                take(&binding, &batch)?;
                for (line, label) in &batch.totals_rows {
                    totals_rows += 1;
                    warnings.extend(
                        (totals_rows <= 10)
                            .then(|| totals_warning(&binding.location, lines_before + u64::from(*line), label)),
                    );
                }
                for (remark, line, count, text) in batch.remarks {
                    remarks.entry(remark).or_insert((lines_before + u64::from(line), 0, text)).1 += count;
                }
                batch.fault.map_or(Ok(()), |fault| Err(fault.within(&binding.location, lines_before)))
            },
        )?;
        if totals_rows > 10 {
            warnings.push(Warning::new(format!(
                "{}: {} more rows of totals or notes were left out",
                binding.location,
                totals_rows - 10
            )));
        }
        warnings.extend(remarks.into_iter().map(|(remark, (line, count, text))| {
            let message = match remark {
                Remark::Rounded => format!("{text} has more than six decimals; it and any like it were rounded"),
                Remark::PastMidnight => format!(
                    "the finish {text} is before its start; it and any like it were taken to be on the next day"
                ),
                Remark::WrongTotal if count > 1 => {
                    format!("{text}; the sum was used, here and on {} more rows that disagree", count - 1)
                }
                Remark::WrongTotal => format!("{text}; the sum was used"),
                Remark::UnreadTotal => {
                    format!("the total {text} cannot be read, so the totals were not checked; the sums were used")
                }
                Remark::OnlyAName if count > 1 => format!(
                    "{text} and {} more have no results, and were ranked with none; remove any that is a heading",
                    count - 1
                ),
                Remark::OnlyAName => {
                    format!("{text} has no results, and was ranked with none; remove the row if it is a heading")
                }
                Remark::ShortRow => format!("the row has only {text} cells; the rest were taken as empty"),
            };
            Warning::new(format!("{}: {message}", binding.location.line(line)))
        }));
        Ok(binding)
    }
}
