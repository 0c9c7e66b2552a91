//! Files with a row for each podium.

use crate::common::*;

#[test]
fn one_name_on_every_step_of_a_podium_is_a_result_and_not_a_heading() {
    let table = "competitor,gold,total / Norte,2,4 / Sul,1,3 / Leste,0,2";
    let podiums = "Sul,Leste,Sul / Norte,Norte,Norte / Norte,Sul,Leste";
    results(&format!("gold,silver,bronze / {podiums}")).rank("medals").is_quiet().gives(table);
    results(&format!("Gold,Silber,Bronze / {podiums}")).rank("medals").gives(table);
    let unknown = results(&format!("Winner,Runner-up,Third / {podiums}"));
    let columns = "--column gold=Winner --column silver=Runner-up --column bronze=Third";
    unknown.rank("medals").refuses(&[columns]);
    unknown.rank(&format!("medals {columns}")).gives(table);
    for header in ["gold,silver,bronze", "Oro,Plata,Bronce"] {
        results(&format!("{header} / Norte,Norte,Norte / Sul,Leste,Oeste"))
            .rank("medals")
            .gives("competitor,total / Norte,3 / Sul,1 / Leste,1 / Oeste,1");
    }
    results("gold,silver,bronze 1,bronze 2 / Sul,Sul,Sul,Sul / Norte,Leste,,")
        .rank("medals")
        .gives("competitor,total / Sul,4 / Norte,1 / Leste,1");

    let headed =
        "Men,Men,Men,Men / 100 m,Sul,Leste,Sul / ,Norte,Norte,Norte / Women,Women,Women,Women / 200 m,Norte,Sul,Leste";
    results(&format!("event,gold,silver,bronze / {headed}")).rank("medals").gives(table);
    results("country,gold,silver,bronze / ,Men,Men,Men / Norte,2,1,1 / Sul,1,1,1")
        .rank("medals")
        .gives("competitor,total / Norte,4 / Sul,3");
}
