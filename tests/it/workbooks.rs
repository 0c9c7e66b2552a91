//! Workbooks. Those in `tests/fixtures/workbooks` were saved by LibreOffice, with real number, time and formula cells.

use crate::common::*;
use crate::files::SAMPLES;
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

#[test]
fn text_merged_down_a_column_belongs_to_each_row() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_matrix(0, 0, [["level", "name", "p1"], ["", "Ana", "5"], ["", "Rui", "7"]]).unwrap();
    sheet.merge_range(1, 0, 2, 0, "junior", &rust_xlsxwriter::Format::new()).unwrap();
    let folder = Folder::new().with("in.csv", workbook.save_to_buffer().unwrap());
    folder.rank("contest --by level").is_quiet().gives("rank,level / 1,junior / 2,junior");
}
