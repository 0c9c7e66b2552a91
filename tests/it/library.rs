//! The library as a program sees it, and the shape of its code.

use crate::common::*;
use standings::{Competition, ErrorKind, Figure, Input, Rules, Value};
use std::time::Duration;

#[test]
fn results_in_memory_give_typed_values() {
    let rows =
        [(7, "Ana", Some(Duration::from_millis(83_456))), (8, "Rui", Some(Duration::from_secs(90))), (9, "Zoe", None)];
    let rows = rows.map(|(bib, name, time)| [Value::from(bib), name.into(), time.into()]);
    let race = Competition::new(Rules::built_in("race").unwrap())
        .results(Input::rows("times", ["bib", "name", "time"], rows))
        .set("medals", "1,0,0")
        .rank()
        .unwrap();
    let rows: Vec<_> = race
        .rows()
        .map(|row| (row.rank(), row.name(), row.measure("gap").map(Figure::millionths), row.award(), row.status()))
        .collect();
    let expected = [
        (Some(1), Some("Ana"), Some(0), Some("gold"), None),
        (Some(2), Some("Rui"), Some(6_544_000), None, None),
        (None, Some("Zoe"), None, None, Some("DNF")),
    ];
    assert_eq!(rows, expected);
    assert_eq!(race.warnings().iter().map(|warning| warning.is_note()).collect::<Vec<_>>(), [true, false]);
    let explanation = race.explain("Rui").unwrap();
    let evidence: Vec<_> = explanation
        .evidence()
        .map(|result| (result.file(), result.line(), result.counts(), result.value("time").and_then(Figure::whole)))
        .collect();
    assert_eq!(evidence, [(Some("times"), Some(3), true, Some(90))]);
    assert_eq!(
        explanation.comparisons().iter().map(|comparison| comparison.decided_by()).collect::<Vec<_>>(),
        ["time", "status"]
    );
}

#[test]
fn an_error_has_a_kind_and_a_place() {
    let error = competition("contest", "name,p1", &["a,x".to_owned()]).rank().unwrap_err();
    assert_eq!(
        (error.kind(), error.file(), error.line(), error.column()),
        (ErrorKind::Input, Some("input"), Some(2), Some("p1"))
    );
    assert_eq!(competition("contest", "name,p1", &[]).encoding("klingon").rank().unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn what_a_program_holds_can_cross_threads() {
    let competition = competition("contest", "name,p1", &["a,1".to_owned()]);
    let standings = std::thread::spawn(move || competition.rank()).join().unwrap().unwrap();
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| standings.rows().len()).join().unwrap()), 1);
}

#[test]
fn each_stage_uses_only_those_before_it() {
    const STAGES: [&str; 8] = ["value", "rules", "read", "tally", "order", "explain", "write", "check"];
    for (at, stage) in STAGES.iter().enumerate() {
        for path in files_under(&root().join("src").join(stage)) {
            let source = std::fs::read_to_string(&path).unwrap();
            STAGES[at + 1..].iter().for_each(|later| {
                assert!(!source.contains(&format!("crate::{later}")), "{} uses {later}", path.display())
            });
        }
    }
}
