//! A job's decisions as a decisions file. The library is given the very file that the user can save.

use crate::{Decision, Job};
use std::collections::BTreeSet;

/// What messages call the file. It has a slash so that no file from a browser has the same name.
pub(crate) const NAME: &str = "job/decisions";

/// `rows` are as `Input::decision_rows` gives them.
pub(crate) fn from_rows(rows: &[Vec<String>]) -> Vec<Decision> {
    let mut decisions = Vec::new();
    for row in rows.iter().skip(1) {
        let Some((own, others)) = row.split_first_chunk() else { continue };
        let [competitor, decision, value, reason, event] = own.clone();
        let others = rows[0][own.len()..].iter().cloned().zip(others.iter().cloned());
        let others = others.filter(|(_, value)| !value.is_empty()).collect();
        decisions.push(Decision { competitor, decision, value, reason, event, others });
    }
    decisions
}

/// The position among the job's decisions of the one on a line of the file.
pub(crate) fn on_line(line: u64) -> Option<usize> {
    usize::try_from(line.checked_sub(2)?).ok()
}

/// On one line, and never something that a spreadsheet would run. The library's reader takes the `'` off again.
fn cell(text: &str) -> String {
    let text = text.replace(['\r', '\n'], " ");
    let is_number = text.replace(',', ".").parse::<f64>().is_ok();
    if text.starts_with(['=', '+', '-', '@', '\t']) && !is_number { format!("'{text}") } else { text }
}

pub(crate) fn file(job: &Job) -> Option<String> {
    job.decisions.first()?;
    let other_headers: BTreeSet<&str> =
        job.decisions.iter().flat_map(|decision| &decision.others).map(|(header, _)| header.as_str()).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headers = ["competitor", "decision", "value", "reason", "event"].iter().chain(&other_headers);
    writer.write_record(headers.map(|header| cell(header))).ok()?;
    for Decision { competitor, decision, value, reason, event, others } in &job.decisions {
        let mut row = Vec::from([competitor, decision, value, reason, event].map(|text| cell(text)));
        for header in &other_headers {
            row.push(others.iter().find(|(known, _)| known == header).map(|(_, text)| cell(text)).unwrap_or_default());
        }
        writer.write_record(row).ok()?;
    }
    String::from_utf8(writer.into_inner().ok()?).ok()
}
