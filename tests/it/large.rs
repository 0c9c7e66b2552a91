//! The short cuts that only large fields and long ties take, each against a plain computation.

use crate::common::*;
use proptest::prelude::*;
use standings::{Competition, Format, Rules, Scenario, Standings, View};
use std::collections::BTreeMap;

/// Scatters the numbers below 2^32, and never gives one twice.
fn scatter(number: u64) -> u64 {
    number * 2_654_435_761 % (1 << 32)
}

/// Distinct names of 7 to 26 small letters, whose dictionary order is that of their bytes.
fn word(number: u64) -> String {
    let letters = (0..7).map(|place| letter((scatter(number) / 26u64.pow(place) % 26) as usize));
    letters.collect::<String>() + &"z".repeat(number as usize % 20)
}

/// `rank,` and each row, which come in order with their keys.
fn with_ranks<K: PartialEq>(rows: &[(K, String)]) -> String {
    let mut rank = 0;
    let line = |(at, (key, row)): (usize, &(K, String))| {
        rank = if at > 0 && rows[at - 1].0 == *key { rank } else { at + 1 };
        format!("{rank},{row}\n")
    };
    rows.iter().enumerate().map(line).collect()
}

#[track_caller]
fn assert_rows(run: &Run, expected: &str) {
    assert_eq!(run.status, 0, "{}", run.err);
    let actual = run.out.split_once('\n').unwrap().1;
    assert_eq!(actual.lines().zip(expected.lines()).find(|(actual, expected)| actual != expected), None);
    assert_eq!(actual.len(), expected.len());
}

#[test]
fn a_large_contest_is_the_same_by_column_and_by_submission_on_any_number_of_threads() {
    let scores = |at: u64| [scatter(at) % 41, scatter(at + 7) % 13];
    let mut rows: Vec<_> = (0..82_000).map(|at| (-((scores(at)[0] + scores(at)[1]) as i64), word(at))).collect();
    rows.sort();
    let expected = with_ranks(&Vec::from_iter(rows.iter().map(|(key, name)| (key, format!("{name},{}", -key)))));
    let wide: String = (0..82_000).map(|at| format!("{},{},{}\n", word(at), scores(at)[0], scores(at)[1])).collect();
    let first = (0..82_000).map(|at| format!("{},A,{}\n", word(at), scores(at)[0]));
    let second = (0..82_000).rev().map(|at| format!("{},B,{}\n", word(at).to_uppercase(), scores(at)[1]));
    let folder = Folder::new()
        .with("wide.csv", format!("name,p1,p2\n{wide}"))
        .with("long.csv", format!("name,task,score\n{}", first.chain(second).collect::<String>()));
    for (threads, file) in [(1, "wide"), (3, "wide"), (2, "long")] {
        let line = format!("RAYON_NUM_THREADS={threads} standings rank contest {file}.csv --format csv");
        assert_rows(&folder.run(&line), &expected);
    }
}

#[test]
fn ties_of_every_size_are_listed_by_name_whichever_rows_are_looked_at_first() {
    // A tie across the end of the first part, a long run of pairs, one too large to leave for later, and no ties at all.
    let sizes = [vec![1; 4000], vec![300], vec![2; 3000], vec![17_000, 5000, 3], vec![1; 9000], vec![2]].concat();
    let scores = (0..).zip(sizes).flat_map(|(tie, size)| std::iter::repeat_n(99_999 - tie, size));
    // A Greek letter has no cheap key and an accent has one, so all three ways to compare are taken.
    let name = |at: u64| {
        word(at) + [(8000, "λ"), (999, "é"), (1, "")].iter().find(|(step, _)| at.is_multiple_of(*step)).unwrap().1
    };
    let mut rows: Vec<(u32, String)> = scores.zip((0..).map(name)).collect();
    rows.sort_by_key(|(_, name)| name.chars().rev().collect::<String>());
    let lines: Vec<String> = rows.iter().map(|(score, name)| format!("{name},{score}")).collect();
    let loaded = competition("contest", "name,p1", &lines).load().unwrap();
    let standings = || loaded.rank(&Scenario::new()).unwrap();
    rows.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.cmp(&b.1)));
    let expected = with_ranks(&Vec::from_iter(rows.iter().map(|(score, name)| (score, format!("{name},{score}")))));
    let csv = |standings: &Standings, view: &View| String::from_utf8(written(standings, Format::Csv, view)).unwrap();
    let is_listed = |standings: &Standings| {
        standings.rows().rev().map(|row| row.competitor()).eq(rows.iter().rev().map(|row| &row.1))
    };

    let (written_first, read_first) = (standings(), standings());
    assert!(csv(&written_first, &View::new()).lines().skip(1).eq(expected.lines()));
    assert!(is_listed(&written_first) && is_listed(&read_first));
    assert!(csv(&read_first, &View::new()).lines().skip(1).eq(expected.lines()));
    let top = View::new().option("top", "4301").unwrap();
    assert!(csv(&standings(), &top).lines().skip(1).eq(expected.lines().take(4302)));
}

#[test]
fn a_repeated_row_in_a_large_file_names_its_first_line() {
    let lines: String = (0..60_000).map(|at| format!("{},{at}\n", word(at))).collect();
    let file = format!("name,p1\n{lines}{},1\n", word(45_000));
    Folder::new().with("in.csv", file).rank("contest").refuses(&["line 60002", "on line 45002"]);
}

#[test]
fn a_large_race_keeps_each_car_apart_and_finds_a_repeated_lap() {
    // Small bibs, the same with a zero before them, numbers too sparse for a table of bibs, and short codes.
    let car = |at: u64| match at % 4 {
        0 => format!("{}", at / 4),
        1 => format!("0{}", at / 4),
        2 => format!("{}", 90_000_000 + at * 31),
        _ => format!("k{at}"),
    };
    const CARS: u64 = 12_000;
    let time = |at: u64, lap: u64| 1 + scatter(at * 3 + lap) % 50;
    let row = |(lap, at): (u64, u64)| format!("{},{lap},{}\n", car(at), time(at, lap));
    let rows: Vec<String> = (1..=3)
        .flat_map(|lap| (0..CARS).map(move |at| (lap, at * [1, 7919, 77][lap as usize - 1] % CARS)))
        .map(row)
        .collect();
    let content = format!("car,lap,time\n{}", rows.concat());
    let race =
        |content: &str| Competition::new(Rules::built_in("race").unwrap()).results(text(content)).totals_only().rank();
    let figures = |row: standings::Row<'_>| {
        ["laps", "time", "best_lap"].map(|name| row.measure(name).unwrap().whole().unwrap() as u64)
    };
    let standings = race(&content).unwrap();
    let actual: BTreeMap<_, _> = standings.rows().map(|row| (row.competitor().to_owned(), figures(row))).collect();
    let laps = |at: u64| (1..=3).map(move |lap| time(at, lap));
    assert!(actual == (0..CARS).map(|at| (car(at), [3, laps(at).sum(), laps(at).min().unwrap()])).collect());
    assert!(standings.rows().map(|row| figures(row)[1]).is_sorted());
    let error = race(&format!("{content}0,4,9\n00,3,9\n0,4,9\n")).unwrap_err().to_string();
    assert!(error.contains("line 36003") && error.contains("\"00\" has lap 3 twice"), "{error}");
}

#[test]
fn a_repeated_row_names_its_first_line_on_either_side_of_a_gap() {
    for (name, first) in [("a", 2), ("b", 3), ("c", 5), ("d", 6)] {
        let repeated = results(&format!("name,p1 / a,1 / b,1 /  / c,1 / d,1 / {name},2"));
        repeated.rank("contest").refuses(&["line 7", &format!("on line {first}")]);
    }
}

#[test]
fn one_name_that_needs_a_guard_or_quotes_gets_them_among_plain_ones() {
    for (name, cell) in
        [("=x", "'=x"), ("+x", "'+x"), ("-x", "'-x"), ("@x", "'@x"), ("''=x", "''=x"), ("x;y", "\"x;y\"")]
    {
        let standings =
            competition("contest", "name,p1", &["a,3".into(), format!("{name},2"), "b,1".into()]).rank().unwrap();
        let expected = format!("rank,competitor,total\n1,a,3\n2,{cell},2\n3,b,1\n");
        assert_eq!(String::from_utf8(written(&standings, Format::Csv, &View::new())).unwrap(), expected);
    }
}

#[test]
fn a_chain_of_draws_comes_apart_from_its_ends() {
    const TEAMS: usize = 20_000;
    let rows: Vec<String> = (1..TEAMS).map(|team| format!("{},{team},0,0", team - 1)).collect();
    let standings = competition("euro", "home,away,hg,ag", &rows).rank().unwrap();
    let from_middle = (0..TEAMS / 2)
        .flat_map(|step| [TEAMS / 2 - 1 - step, TEAMS / 2 + step].map(|team| (2 * step as u32 + 1, team.to_string())));
    assert!(ranks_of(&standings) == from_middle.collect::<Vec<_>>());
}

#[test]
fn a_page_leaves_the_mini_tables_of_a_huge_tie_to_explain() {
    let page = |level: usize| {
        let rows: Vec<String> = (0..=level).map(|team| format!("{team},{},0,0", team + 1)).collect();
        written(&competition("euro", "home,away,hg,ag", &rows).rank().unwrap(), Format::Html, &View::new()).len()
    };
    assert!(page(50) > 10 * page(51));
    assert!(page(1000) < 1_000_000);
}

/// Home, away, and the home side's goals against one.
type Match = (usize, usize, usize);

/// The groups that are left level, from the top, each with the round that parted it from the one above.
fn naive_groups(
    level: Vec<usize>,
    matches: &[Match],
    guests: &[usize],
    rounds: [usize; 2],
) -> Vec<(usize, Vec<usize>)> {
    let members: Vec<usize> = level.iter().copied().filter(|team| !guests.contains(team)).collect();
    let points = |team: usize| -> usize {
        let sides = matches.iter().flat_map(|&(home, away, goals)| [(home, away, goals), (away, home, 2 - goals)]);
        sides.filter(|side| side.0 == team && members.contains(&side.1)).map(|side| [0, 1, 3][side.2]).sum()
    };
    let fewest = members.iter().map(|&team| points(team)).min().unwrap_or(0);
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &team in &level {
        groups.entry(if guests.contains(&team) { fewest } else { points(team) }).or_default().push(team);
    }
    let [parted, round] = rounds;
    if groups.len() == 1 {
        return vec![(parted, level)];
    }
    let again = |(at, group)| naive_groups(group, matches, guests, [if at == 0 { parted } else { round }, round + 1]);
    groups.into_values().rev().enumerate().flat_map(again).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn head_to_head_again_agrees_with_starting_afresh_each_round(
        teams in 4usize..24,
        ring in any::<bool>(),
        others in prop::collection::vec((0usize..24, 0usize..24, 0usize..3), 0..6),
        guests in prop::collection::btree_set(0usize..40, 0..3),
    ) {
        let chain = (usize::from(!ring)..teams).map(|team| ((team + teams - 1) % teams, team, 1));
        let others = others.iter().map(|&(home, away, goals)| (home % teams, away % teams, goals));
        let matches: Vec<Match> = chain.chain(others.filter(|(home, away, _)| home != away)).collect();
        let guests: Vec<usize> = guests.into_iter().filter(|&guest| guest < teams).collect();
        let rows: String = matches.iter().map(|&(home, away, goals)| format!("{},{},{goals},1\n", letter(home), letter(away))).collect();
        let decisions: String = guests.iter().map(|&guest| format!("{},guest,,invited\n", letter(guest))).collect();
        let rules = "version = 1\nextends = 'league'\norder = ['mini']\n[criteria.mini]\namong_level = ['points']\nagain = true";
        let standings = generated(Rules::parse(rules).unwrap())
            .results(text(&format!("home,away,hg,ag\n{rows}")))
            .decisions(text(&format!("competitor,decision,value,reason\n{decisions}")))
            .rank()
            .unwrap();
        let expected = naive_groups((0..teams).collect(), &matches, &guests, [0, 1]);
        let rows: Vec<_> = standings.rows().collect();
        let actual = rows.chunk_by(|_, next| next.decided_by() == Some("tied"));
        prop_assert_eq!(
            actual.map(|group| group.iter().map(|row| row.competitor().to_owned()).collect()).collect::<Vec<Vec<_>>>(),
            expected.iter().map(|(_, group)| group.iter().map(|&team| letter(team)).collect()).collect::<Vec<Vec<_>>>()
        );
        for pair in expected.windows(2) {
            let explanation = standings.compare(&letter(pair[0].1[0]), &letter(pair[1].1[0])).unwrap();
            prop_assert_eq!(explanation.comparisons()[0].steps().len(), pair[1].0);
        }
    }

    #[test]
    fn many_places_agree_with_putting_each_in_by_itself(
        scores in prop::collection::vec(0u32..4, 1..16),
        places in prop::collection::btree_map(0usize..16, 1usize..12, 0..8),
    ) {
        let mut placed: Vec<(usize, usize)> = places.into_iter().filter(|(who, _)| *who < scores.len()).map(|(who, place)| (place, who)).collect();
        placed.sort_unstable();
        // Each row is level with those who have the same score, or the same decision.
        let others = (0..scores.len()).filter(|who| placed.iter().all(|other| other.1 != *who));
        let mut table: Vec<(Result<u32, usize>, usize)> = others.map(|who| (Ok(9 - scores[who]), who)).collect();
        table.sort_unstable();
        let rank = |table: &[(Result<u32, usize>, usize)], row: usize| {
            let rank = 1 + table.iter().take_while(|other| other.0 != table[row].0).count();
            rank.min(table[row].0.err().unwrap_or(rank))
        };
        for &(place, who) in &placed {
            let row = (0..table.len()).take_while(|&row| rank(&table, row) < place || table[row].0 == Err(place)).count();
            table.insert(row, (Err(place), who));
        }
        let rows: Vec<String> = scores.iter().enumerate().map(|(who, score)| format!("{},{score}", letter(who))).collect();
        let decisions: String = placed.iter().map(|&(place, who)| format!("{},place,{place},jury\n", letter(who))).collect();
        let contest = competition("contest", "name,p1", &rows).decisions(text(&format!("competitor,decision,value,reason\n{decisions}")));
        let expected: Vec<_> = (0..table.len()).map(|row| (rank(&table, row) as u32, letter(table[row].1))).collect();
        prop_assert_eq!(ranks_of(&contest.rank().unwrap()), expected);
    }
}

#[test]
fn a_large_season_has_the_same_points_whether_or_not_its_places_are_kept() {
    let rows: Vec<String> = (0..150_000)
        .map(|row| format!("{},d{},{}", row / 30 % 25, row % 30 + row / 750 * 30, row * 7 % 13 + 1))
        .collect();
    let season = || competition("series", "round,driver,place", &rows).set("best", "3").set("order", "points");
    assert_eq!(csv_of(&season().totals_only().rank().unwrap()), csv_of(&season().rank().unwrap()));
}

proptest! {
    #![proptest_config(seeded(150))]
    /// Each file is a batch of its own, so new tasks, subtasks and statuses arrive while bests are being held.
    #[test]
    fn only_the_best_tries_need_be_held(
        files in prop::collection::vec(
            (any::<bool>(), prop::collection::vec((0..6usize, 0..4usize, 0..3usize, prop::option::weighted(0.9, -3..9i64)), 1..25)),
            1..5,
        ),
    ) {
        let mut contest = Competition::new(Rules::built_in("contest").unwrap()).totals_only();
        let mut best: BTreeMap<String, BTreeMap<_, i64>> = BTreeMap::new();
        for (has_subtasks, tries) in &files {
            let mut content = format!("name,task,{}score\n", if *has_subtasks { "subtask," } else { "" });
            for &(name, task, subtask, score) in tries {
                let part = if *has_subtasks { format!("{subtask},") } else { String::new() };
                content += &format!("{},{task},{part}{}\n", letter(name), score.map(|score| score.to_string()).unwrap_or_default());
                let own = best.entry(letter(name)).or_default();
                if let Some(score) = score {
                    own.entry((task, part)).and_modify(|held| *held = score.max(*held)).or_insert(score);
                }
            }
            contest = contest.results(text(&content));
        }
        let totals: Vec<(String, i64)> = best.into_iter().map(|(name, own)| (name, -own.values().sum::<i64>())).collect();
        prop_assert_eq!(ranks_of(&contest.rank().unwrap()), naive_ranks(&totals));
    }
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn a_season_by_totals_alone_is_what_it_is_with_every_result_kept(
        places in prop::collection::vec(prop::option::weighted(0.9, 1u32..14), 12..400),
        odd_rows in prop::collection::vec((any::<prop::sample::Index>(), 0usize..7), 0..2),
        events in prop::sample::select(vec![1usize, 3, 6]),
        best in 1usize..5,
    ) {
        let row = |(at, place): (usize, &Option<u32>)| Some(format!("R{},d{},{}", events - at % events, at / events, (*place)?));
        let mut rows: Vec<String> = places.iter().enumerate().filter_map(row).collect();
        for (at, kind) in odd_rows {
            let odd = ["R1,d0,2", "R1,x,DNF", "R9,d1,1", "R1,x,2.5", "R1,x,", ",x,3", &rows[0].clone()][kind].to_owned();
            rows.insert(at.index(rows.len()), odd);
        }
        let outcome = |shape: fn(Competition) -> Competition| {
            let mut season = competition("series", "round,driver,place", &rows).set("order", "points").set("best", best.to_string());
            for code in ["two-places-in-one-event", "a-winner-for-each", "maybe-one-person"] {
                season = season.option("accept", code);
            }
            let standings = shape(season).rank().map_err(|error| error.to_string())?;
            Ok::<_, String>((csv_of(&standings), format!("{:?}", standings.warnings())))
        };
        prop_assert_eq!(outcome(Competition::totals_only), outcome(|season| season));
    }
}

#[test]
fn a_large_season_counts_the_best_of_each_whether_or_not_its_last_row_is_odd() {
    let place = |driver: u64, round: u64| scatter(driver * 7 + round) % 12 + 1;
    let points = |place: u64| [25, 18, 15, 12, 10, 8, 6, 4, 2, 1, 0, 0][place as usize - 1];
    let rounds = |driver: u64| (1..=6).filter(move |round| !(driver + round).is_multiple_of(11));
    let (mut file, mut rows) = ("round,driver,place\n".to_owned(), Vec::new());
    for driver in 0..12_000 {
        let mut scores = Vec::new();
        for round in rounds(driver) {
            file += &format!("{round},{},{}\n", word(driver), place(driver, round));
            scores.push(points(place(driver, round)));
        }
        scores.sort_unstable();
        let (best, gross): (i64, i64) = (scores.iter().rev().take(3).sum(), scores.iter().sum());
        rows.push((-best, format!("{},{best},{gross}", word(driver))));
    }
    rows.sort();
    let retired = format!("{file}11,{},DNF\n11,{},DNF\n", word(0), word(1));
    let folder = Folder::new().with("in.csv", file);
    assert_rows(&folder.rank("series --set best=3 --set order=points"), &with_ranks(&rows));
    assert_rows(&folder.with("in.csv", retired).rank("series --set best=3 --set order=points"), &with_ranks(&rows));
}

#[test]
fn a_large_contest_counts_the_best_try_at_each_subtask() {
    let mut best: BTreeMap<u64, BTreeMap<_, i64>> = BTreeMap::new();
    let mut file = "name,task,subtask,score\n".to_owned();
    for row in 0..120_000 {
        let (who, task, subtask) = (scatter(row) % 9001, scatter(row) / 9001 % 3, scatter(row) / 27_003 % 4);
        let score = (scatter(row + 1) % 26) as i64;
        file += &format!("{},T{task},{subtask},{score}\n", word(who));
        let held = best.entry(who).or_default().entry((task, subtask)).or_default();
        *held = score.max(*held);
    }
    let mut rows = Vec::new();
    for (who, own) in best {
        let total: i64 = own.values().sum();
        rows.push((-total, format!("{},{total}", word(who))));
    }
    rows.sort();
    assert_rows(&Folder::new().with("in.csv", file).rank("contest"), &with_ranks(&rows));
}
