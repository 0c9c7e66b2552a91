//! The three founding problems: their examples, and naive solutions to compare with.

use crate::common::*;
use proptest::prelude::*;
use standings::{Problem, judge};

#[test]
fn the_examples_of_the_problems_come_out_byte_for_byte() {
    for (problem, input, output) in [
        ("medals", "2 2 / 2 1 2 / 1 2 2", "2 1"),
        ("medals", "4 3 / 3 2 1 / 4 3 1 / 4 3 1", "4 3 2 1"),
        ("olimpiadas", "3 3 / 3 1 2 / 2 3 1 / 1 2 3", "1 2 3"),
        ("race", "3 1 / 1 / 2 / 3", "1 / 2 / 3"),
        ("corrida", "5 2 / 3 7 / 2 5 / 1 1 / 15 2 / 2 2", "3 / 5 / 2"),
        (
            "contest",
            "4 3 / manuel 10 50 20 / joao 20 30 20 / rita 20 100 0 / ana 0 0 10",
            "rita 120 / manuel 80 / joao 70 / ana 10",
        ),
        (
            "concurso",
            "5 2 / pedro 10 20 / joao 20 10 / miguel 0 30 / joana 100 100 / cristina 5 5",
            "joana 200 / joao 30 / miguel 30 / pedro 30 / cristina 10",
        ),
        ("medals", "3 0", "1 2 3"),
        ("contest", "2 0\r / \r / b\ta", "a 0 / b 0"),
    ] {
        assert_eq!(results(input).run(&format!("standings judge {problem} < in.csv")).succeeds().out, lines(output));
    }
}

#[test]
fn a_bad_token_is_an_error_with_its_line() {
    for (problem, input, said) in [
        ("medals", "3 2 / 1 2 3 / 1 4 3", "line 3"),
        ("medals", "3 1 / 1 2 3 /  / 1", "line 4"),
        ("race", "3 1 / 1 / x / 3", "line 3"),
        ("race", "3 2 / 1 2 / 3", "line 3"),
        ("race", "2 1 / 1 / 2", "cars"),
        ("contest", "9999999 9999 / ana 1", "line 2"),
        ("medals", "99999999999999999999999 1", "1000000"),
    ] {
        results(input).run(&format!("standings judge {problem} in.csv")).refuses(&["in.csv", said]);
    }
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn medals_agree_with_a_naive_solution((countries, podiums) in (1usize..15).prop_flat_map(|n| (Just(n), prop::collection::vec([1..=n, 1..=n, 1..=n], 0..20)))) {
        let mut order: Vec<usize> = (1..=countries).collect();
        order.sort_by_key(|&country| std::cmp::Reverse([0, 1, 2].map(|step| podiums.iter().filter(|podium| podium[step] == country).count())));
        let input = format!("{countries} {}\n{}", podiums.len(), joined(podiums.iter().flatten(), " "));
        prop_assert_eq!(judge(Problem::Medals, text(&input)).unwrap(), joined(order, " ") + "\n");
    }

    #[test]
    fn races_agree_with_a_naive_solution(cars in (1usize..5).prop_flat_map(|laps| prop::collection::vec(prop::collection::vec(1u32..4, laps), 3..15))) {
        let mut order: Vec<usize> = (1..=cars.len()).collect();
        order.sort_by_key(|&car| cars[car - 1].iter().sum::<u32>());
        let input = format!("{} {}\n{}", cars.len(), cars[0].len(), joined(cars.iter().flatten(), "\n"));
        prop_assert_eq!(judge(Problem::Race, text(&input)).unwrap(), joined(&order[..3], "\n") + "\n");
    }

    #[test]
    fn contests_agree_with_a_naive_solution(field in prop::collection::vec(("[ab]{1,19}|total|name", [0i32..3, 0..2]), 1..600)) {
        let mut order: Vec<(i32, &str)> = field.iter().map(|(name, [a, b])| (-a - b, name.as_str())).collect();
        order.sort();
        let input = format!("{} 2\n{}", field.len(), joined(field.iter().map(|(name, [a, b])| format!("{name} {a} {b}")), "\n"));
        let expected: String = order.iter().map(|(total, name)| format!("{name} {}\n", -total)).collect();
        prop_assert_eq!(judge(Problem::Contest, text(&input)).unwrap(), expected);
    }

    #[test]
    fn shuffling_the_rows_changes_nothing(
        (rows, shuffled) in prop::collection::vec((0usize..6, 1usize..5), 1..30).prop_flat_map(|rows| {
            let numbered: Vec<_> = (0..rows.len()).map(|at| (rows[at].0, rows[at].1, 1 + rows[..at].iter().filter(|row| row.0 == rows[at].0).count())).collect();
            (Just(numbered.clone()), Just(numbered).prop_shuffle())
        })
    ) {
        type Row = fn(usize, usize, usize) -> String;
        let layouts: [(&str, &str, Row); 7] = [
            ("medals", "country,medal", |who, value, _| format!("c{who},{}", value % 3 + 1)),
            ("race", "car,lap,time", |who, value, nth| format!("{who},{nth},30.{value}")),
            ("contest", "name,task,score", |who, value, nth| format!("c{who},t{},{value}", nth % 3)),
            ("series", "driver,round,place", |who, value, nth| format!("c{who},{},{value}", nth % 4)),
            ("sailing", "boat,race,place", |who, value, nth| format!("c{who},{nth},{value}")),
            ("euro", "home,away,score", |who, value, nth| format!("c{who},c{},{}-{}", (who + value) % 6, nth % 2, value % 2)),
            ("icpc", "team,problem,time,verdict", |who, value, nth| format!("c{who},{},0:0{}:00,{}", nth % 2, nth % 3, ["AC", "WA"][value % 2])),
        ];
        for (rules, header, row) in layouts {
            let table = |rows: &[(usize, usize, usize)]| {
                csv_of(&competition(rules, header, &rows.iter().map(|&(a, b, c)| row(a, b, c)).collect::<Vec<_>>()).totals_only().rank().unwrap())
            };
            prop_assert_eq!(table(&rows), table(&shuffled));
        }
    }
}
