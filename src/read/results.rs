//! A file of results, from its header to its last batch.

use super::Dialect;
use super::batch::Batch;
use super::bind::Binding;
use super::columns::Finder;
use super::formats::table::{Document, Table};
use super::non_result_rows::totals_warning;
use super::option_columns::OptionColumns;
use super::remarks::Remarks;
use crate::error::{Result, Warning};
use crate::message::message;
use crate::rules::Plan;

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
        let (mut remarks, mut totals_rows) = (Remarks::default(), 0usize);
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
                remarks.merge(batch.remarks, lines_before);
                batch.fault.map_or(Ok(()), |fault| Err(fault.within(&binding.location, lines_before)))
            },
        )?;
        if totals_rows > 10 {
            let message = message!("more-totals-rows", count = totals_rows - 10);
            warnings.push(Warning::new(message).at(binding.location.clone()));
        }
        warnings.extend(remarks.into_warnings(&binding.location, &binding.headers));
        Ok(binding)
    }
}
