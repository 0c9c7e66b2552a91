//! Workbooks. Those in `tests/fixtures/workbooks` were saved by LibreOffice, with real number, time and formula cells.

use crate::common::*;
use crate::files::SAMPLES;
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use std::io::Write;

const KINDS: [&str; 3] = ["xlsx", "xls", "ods"];

fn folder() -> Folder {
    Folder::new().with_copy_of("tests/fixtures/workbooks/.")
}

#[test]
fn each_sample_in_a_sheet_gives_the_table_that_its_text_does() {
    let workbooks = folder();
    for (at, (rules, rows)) in SAMPLES.iter().enumerate() {
        for kind in KINDS {
            let run = workbooks.run(&format!("standings rank {rules} samples.{kind} --sheet {} --format csv", at + 1));
            assert_eq!(run.out, results(rows).rank(rules).succeeds().out, "{rows} as {kind}: {}", run.err);
        }
    }
}

#[test]
fn formulas_noise_and_long_times_read_exactly_and_errors_name_the_cell() {
    for kind in KINDS {
        let run = |arguments: &str| {
            folder().run(&format!("standings rank {} --format csv", arguments.replace("BOOK", &format!("club.{kind}"))))
        };
        run("contest BOOK --sheet notas").is_quiet().gives("rank,competitor,total / 1,Inês,0.3 / 1,João,0.3");
        run("race 'BOOK#Tempos' --roster 'BOOK#Inscritos'")
            .is_quiet()
            .gives("name,time / Rui,1:23.456 / Ana,30:00:00.001");
        run("race - --sheet 2 < BOOK").gives("competitor / 7 / 12");
        run("contest BOOK --sheet Erros").refuses(&["sheet \"Erros\", cell C3 (P2)", "#DIV/0!"]);
        run("contest BOOK").refuses(&["\"Notas\", \"Erros\"", "--sheet"]);
        run("contest BOOK --sheet Nota").refuses(&["did you mean \"Notas\""]);
    }
}

#[test]
fn a_damaged_or_swollen_workbook_is_refused() {
    for kind in KINDS {
        folder().run(&format!("head -c 1500 club.{kind} | standings rank contest")).refuses(&["workbook"]);
    }
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(b"small").unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    // The directory's entry now says that the file unpacks to 2 GB.
    let entry = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(1u32 << 31).to_le_bytes());
    Folder::new().with("in.csv", bytes).rank("contest").refuses(&["512 MiB"]);
}

pub(crate) fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xlsx(fill: impl FnOnce(&mut Worksheet)) -> Folder {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet());
    Folder::new().with("in.csv", workbook.save_to_buffer().unwrap())
}

/// One sheet with a header and a row, and then these rows.
fn ods(rows: &str) -> Folder {
    let row = |cells: [&str; 2]| cells.map(|text| format!("<table-cell><p>{text}</p></table-cell>")).concat();
    let (header, first) = (row(["name", "score"]), row(["Ana &amp; Zé", "4"]));
    let table = format!("<table name='S'><table-row>{header}</table-row><table-row>{first}</table-row>{rows}</table>");
    Folder::new().with("in.csv", zipped(&[("content.xml", &format!("<spreadsheet>{table}</spreadsheet>"))]))
}

fn school(kind: &str, sheet: &str, options: &str) -> Run {
    folder().run_anyway(&format!("standings rank contest 'school.{kind}#{sheet}' --format csv {options}"))
}

#[test]
fn a_merged_category_belongs_to_each_row_whatever_its_type() {
    for kind in KINDS {
        school(kind, "Merged", "--where year=7").is_quiet().gives("competitor,total / Rui,9 / Ana,5");
        school(kind, "Merged", "--where level=senior").gives("competitor,total / Ivo,8 / Eva,7");
    }
}

#[test]
fn a_merged_score_never_counts_twice_without_a_word() {
    for kind in KINDS {
        // Gil's 3 is merged across both tasks, over a 50 that the sheet does not show.
        school(kind, "Shared", "")
            .gives("competitor,total / Rui,8 / Ana,7 / Gil,3")
            .doubts("cell B2 (p1): \"6\" is merged");
    }
}

#[test]
fn what_is_hidden_counts_with_a_warning() {
    for kind in KINDS {
        let run = school(kind, "Hidden", "");
        run.gives("competitor,total / Test,198 / Ana,3")
            .doubts("row 3 is hidden")
            .doubts("(p2): this column is hidden");
        let run = school(kind, "Hidden", "--column score=p1");
        assert!(!run.succeeds().err.contains("(p2): this column"), "{}", run.err);
    }
}

#[test]
fn every_sheet_is_read_but_those_that_are_hidden_or_lack_the_columns() {
    let mut workbook = Workbook::new();
    for (sheet, header, name) in
        [("A", "name", "Ana"), ("Notes", "topic", "Pens"), ("B", "name", "Rui"), ("Old", "name", "Gil")]
    {
        let sheet = workbook.add_worksheet().set_name(sheet).unwrap().set_hidden(sheet == "Old");
        sheet.write_row_matrix(0, 0, [[header, "score"], [name, "1"]]).unwrap();
    }
    let classes = Folder::new().with("in.csv", workbook.save_to_buffer().unwrap()).with("r.csv", "name,score\nRui,5\n");
    classes.rank("contest --sheet '*'").gives("competitor / Ana / Rui").says(&["\"Notes\", \"Old\" were left out"]);
    let as_roster = classes.run("standings rank contest r.csv --roster 'in.csv#*' --where sheet=B --format csv");
    as_roster.gives("competitor,total / Rui,5");
    for kind in KINDS {
        folder()
            .run(&format!("standings rank contest school.{kind}"))
            .refuses(&[": \"Merged\", \"Shared\", \"Hidden\"\n"]);
        school(kind, "Last year", "").gives("competitor / Old");
    }
}

#[test]
fn a_formula_with_no_saved_result_draws_a_warning() {
    let with_result = |result: &str| {
        xlsx(|sheet| {
            sheet.write_row_matrix(0, 0, [["name", "p1", "p2"], ["Ana", "1", ""]]).unwrap();
            sheet.write_formula(1, 2, Formula::new("=2+3").set_result(result)).unwrap();
        })
    };
    with_result("0").rank_anyway("contest").doubts("cell C2 (p2): this formula");
    with_result("5").rank_anyway("contest").is_quiet().gives("total / 6");
    let row = "<table-row><table-cell><p>Rui</p></table-cell><table-cell formula='of:=2+3'/></table-row>";
    ods(row).rank_anyway("contest").doubts("cell B3 (score): this formula");
    for kind in KINDS {
        school(kind, "Merged", "--by year").is_quiet();
    }
}

#[test]
fn a_far_cell_costs_no_memory_and_endless_repeats_are_refused() {
    let within_2_gb = "ulimit -v 2000000; standings rank contest in.csv --format csv --top 1";
    let wide = xlsx(|sheet| {
        sheet.write_row(0, 0, ["name", "score"]).unwrap().write(0, 16_383, "stray").unwrap();
        for row in 1..=6000 {
            sheet.write(row, 0, format!("pupil {row}")).unwrap().write(row, 1, row).unwrap();
        }
    });
    wide.run(within_2_gb).gives("competitor,total / pupil 6000,6000");
    let gap = "<table-row number-rows-repeated='1000000'><table-cell number-columns-repeated='16384'/></table-row>";
    let last = "<table-cell><p>Rui</p></table-cell><table-cell value='9'/><table-cell number-columns-repeated='999'/>";
    let far = ods(&format!("{gap}<table-row>{last}<table-cell value='1'/></table-row>"));
    far.run(within_2_gb).gives("competitor,total / Rui,9");
    ods(&gap.replace("/>", " value='1'/>")).run(within_2_gb).refuses(&["limit"]);
}

#[test]
fn files_that_are_each_within_the_limits_are_refused_once_they_unpack_to_too_much_together() {
    let cell = format!("<table-cell><p>{}</p></table-cell>", "x".repeat(60_000));
    let folder = ods(&format!("<table-row number-rows-repeated='4500'>{cell}</table-row>"));
    folder
        .run("cp in.csv b.ods; cp in.csv c.ods; standings rank contest in.csv b.ods c.ods")
        .refuses(&["together", "512"]);
}

#[test]
fn a_heading_merged_across_a_sheet_is_no_competitor() {
    let folder = xlsx(|sheet| {
        sheet.write_row_matrix(0, 0, [["name", "p1", "p2"], ["", "", ""], ["Ana", "5", "1"]]).unwrap();
        sheet.merge_range(1, 0, 1, 2, "Juniors", &Format::new()).unwrap();
    });
    folder.rank("contest --by section").gives("competitor,section / Ana,Juniors");
}

/// A record of xlsb: its kind and its length, seven bits to a byte, then its numbers and its texts.
fn record(kind: u16, numbers: &[u32], texts: &[&str]) -> Vec<u8> {
    let mut body: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    for text in texts {
        body.extend((text.len() as u32).to_le_bytes());
        body.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    }
    let kind = if kind < 128 { vec![kind as u8] } else { vec![kind as u8 | 0x80, (kind >> 7) as u8] };
    [kind, vec![body.len() as u8], body].concat()
}

#[test]
fn merged_and_hidden_cells_of_an_xlsb_are_read_as_in_an_xlsx() {
    let hidden_column = record(60, &[2, 2, 2048, 0, 1], &[]);
    let mut sheet =
        [record(129, &[], &[]), record(148, &[0, 3, 0, 2], &[]), hidden_column, record(145, &[], &[])].concat();
    let rows = [["club", "name", "score"], ["Larks", "Ana", "5"], ["", "Rui", "6"], ["Wrens", "Eva", "9"]];
    for (row, cells) in (0..).zip(rows) {
        sheet.extend(record(0, &[row, 0, if row == 3 { 0x10 << 24 } else { 0 }, 0], &[]));
        sheet.extend((0..).zip(cells).flat_map(|(column, text)| record(6, &[column, 0], &[text])));
    }
    sheet.extend([record(146, &[], &[]), record(176, &[1, 2, 0, 0], &[]), record(130, &[], &[])].concat());
    let book = [record(156, &[0, 1], &["r1", "Results"]), record(144, &[], &[]), record(132, &[], &[])].concat();
    let links = r#"<Relationships><Relationship Id="r1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.bin"/></Relationships>"#;
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in [
        ("[Content_Types].xml", Vec::new()),
        ("xl/workbook.bin", book),
        ("xl/_rels/workbook.bin.rels", links.into()),
        ("xl/worksheets/sheet1.bin", sheet),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&content).unwrap();
    }
    let run = Folder::new().with("in.csv", archive.finish().unwrap().into_inner()).rank("contest --teams club");
    run.gives("competitor,total / Larks,11 / Wrens,9").warns("row 4 is hidden").warns("column is hidden");
}
