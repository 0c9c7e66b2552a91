//! Reading by evidence: the layouts that people have, in headers that the rules do not know. Every name is invented.

use crate::common::*;
use proptest::prelude::*;
use standings::{Competition, Rules};

#[test]
fn the_places_show_which_time_counts_and_settle_equal_times() {
    results("Sija,Nimi,Uinti,Loppu / 1,Aino,12:10,1:05:40 / 2,Eero,11:05,1:06:15 / 3,Liisa,13:30,1:08:02")
        .rank("race")
        .is_quiet()
        .gives("competitor,time / Aino,1:05:40 / Eero,1:06:15 / Liisa,1:08:02");
    results("Place,Name,Chip time,Gun time / 1,Ana,20:02,20:03 / 2,Rui,20:00,20:09")
        .rank("race")
        .gives("competitor,time / Ana,20:03 / Rui,20:09");
    results("Place,Name,Time / 1,Rui,20:05 / 2,Ana,20:05").rank("race").gives("rank,competitor / 1,Rui / 2,Ana");
}

#[test]
fn places_that_contradict_the_results_are_a_question_with_two_answers() {
    let race = results("Place,Name,Time / 1,Ana,20:05 / 2,Rui,20:41 / 3,Eva,12:15");
    race.rank("race").refuses(&["\"Eva\"", "--column final_place=Place", "--accept own-places-disagree"]);
    race.rank("race --column final_place=Place").gives("competitor,time / Ana,20:05 / Rui,20:41 / Eva,12:15");
    race.rank("race --accept own-places-disagree").gives("competitor / Eva / Ana / Rui");
}

#[test]
fn gaps_become_times_and_laps_down_keep_their_places() {
    let stage = "competitor,time / Ana,4:00:00 / Rui,4:00:04 / Eva,4:00:04 / Gil,4:01:10";
    for gaps in [["+0:04", "s.t.", "+1:10"], ["0:04", "m.t.", "1:10"]] {
        let [second, third, fourth] = gaps;
        results(&format!("Pos,Rider,Time / 1,Ana,4:00:00 / 2,Rui,{second} / 3,Eva,{third} / 4,Gil,{fourth}"))
            .rank("race")
            .gives(stage);
    }
    results("Pos,Driver,Time / 1,Ana,50:00 / 2,Rui,+2.0 / 3,Eva,+1 lap / NC,Gil,DNF")
        .rank("race")
        .gives("rank,competitor,time / 1,Ana,50:00 / 2,Rui,50:02 / 3,Eva, / ,Gil,");
}

#[test]
fn places_that_start_again_give_each_class_its_table_though_the_bibs_repeat() {
    results("Cat,Pos,Bib,Name,Time / A,1,1,Ana,10:01 / A,2,2,Rui,10:30 / B,1,1,Eva,9:00 / B,2,2,Gil,14:10")
        .rank("race")
        .gives("rank,competitor,Cat / 1,Ana,A / 2,Rui,A / 1,Eva,B / 2,Gil,B");
    let mixed = "Clt,Nom,cat,place,Temps / 1,Ana,S,1,31:37 / 2,Rui,V,1,32:49 / 3,Eva,S,2,33:26 / 4,Gil,V,2,33:50";
    results(&mixed.replace("Clt", "Lp")).rank("race").gives("rank,competitor / 1,Ana / 2,Rui / 3,Eva / 4,Gil");
}

#[test]
fn a_reaction_time_is_not_the_time_in_thousandths() {
    results("Rank,Name,R.T.,Time / 1,Ana,0.71,23.21 / 2,Rui,0.66,23.33 / 3,Eva,0.70,23.50")
        .rank("race")
        .gives("rank,competitor / 1,Ana / 2,Rui / 3,Eva");
}

#[test]
fn a_result_that_the_places_pass_over_has_no_rank() {
    results("Pl,Name,Time,Code / 1,Ana,30:09,0 / 2,Rui,31:01,0 / ,Eva,19:49,3")
        .rank("race")
        .gives("rank,competitor,status / 1,Ana, / 2,Rui, / ,Eva,NC");
}

#[test]
fn the_runners_are_found_under_a_table_of_their_teams() {
    let teams = "Place,Team,Points / 1,Larks,4 / 2,Wrens,6";
    let runners = "Place,Name,Team,Time / 1,Ana,Larks,16:01 / 2,Rui,Wrens,16:20 / 3,Eva,Larks,16:31";
    for rows in [format!("{teams} /  / {runners}"), format!("{runners} /  / {teams}")] {
        results(&rows).rank("race").gives("competitor / Ana / Rui / Eva");
    }
}

#[test]
fn a_total_shows_which_columns_count_and_that_they_hold_points() {
    results("Vardas,Klase,Alg,Geo,Viso / Ona,9,7,6,13 / Jonas,10,7,3,10 / Rasa,9,2,6,8")
        .rank("contest --detail")
        .is_quiet()
        .gives("competitor,total,Alg / Ona,13,7 / Jonas,10,7 / Rasa,8,2");
    let season = results("Name,May,June,July,Total / Ana,50,(45),48,98 / Rui,48,49,(40),97 / Eva,,40,50,90");
    season.rank("series").refuses(&["--set best=2"]);
    season.rank("series --set best=2").gives("competitor,points / Ana,98 / Rui,97 / Eva,90");
}

#[test]
fn marks_may_carry_their_unit_and_a_rating_any_header() {
    results("Atleta;Marca / Ana;7,30 m / Rui;7,45 m").rank("best-mark").gives("competitor,best / Rui,7.45 / Ana,7.30");
    results("Boat,Rating,Elapsed,Corrected / Gull,0.9,1:00:00,54:00 / Tern,1.1,50:00,55:00")
        .rank("handicap")
        .gives("competitor,corrected / Gull,54:00 / Tern,55:00");
}

#[test]
fn matches_are_found_by_the_names_on_both_sides() {
    for rows in [
        "Kolejka;Gospodarz;Gosc;Wynik / 1;Ash;Birch;2:1 / 2;Birch;Cedar;1:3 / 3;Cedar;Ash;0:0",
        "teams,result / Ash - Birch,2-1 / Birch - Cedar,1-3 / Cedar - Ash,0-0",
        "day,match / Mon,Ash 2-1 Birch / Tue,Birch 1-3 Cedar / Wed,Cedar 0-0 Ash",
        "Visitor,PTS,Host,PTS / Birch,1,Ash,2 / Cedar,3,Birch,1 / Ash,0,Cedar,0",
    ] {
        results(rows).rank("league").gives("competitor,points,scored / Cedar,4,3 / Ash,4,2 / Birch,0,2");
    }
}

#[test]
fn a_finished_table_keeps_its_own_order() {
    results("Pos,Team,Pld,GD,Pts / 1,Ash,4,+6,9 / 2,Birch,4,-1,6 / 3,Cedar,4,+4,6")
        .rank("league")
        .says(&["finished table"])
        .gives("rank,competitor,points / 1,Ash,9 / 2,Birch,6 / 3,Cedar,6");
}

#[test]
fn the_matches_of_one_side_are_no_finished_table_though_its_points_fall() {
    for rows in [
        "Opponent,Score,Pts / Ash,2-1,3 / Birch,0-0,1 / Cedar,1-3,0",
        "Away team,Pts / Ash,3 / Birch,1 / Cedar,0",
        "Date,Team,GF,GA,Pts / 1 May,Ash,2,1,3 / 8 May,Birch,0,0,1 / 15 May,Cedar,1,3,0",
        "Round,Team,Pts / 1,Ash,3 / 2,Birch,1 / 3,Cedar,0",
    ] {
        results(rows).rank("league").refuses(&["column"]);
    }
    let in_order = "rank,competitor / 1,Ana Lima / 2,Rui Paz / 3,Eva Sol";
    let players = "Ana Lima,2001-05-17,3 / Rui Paz,1999-02-13,2 / Eva Sol,2003-07-21,1";
    results(&format!("Player,Born,Pts / {players}")).rank("chess").gives(in_order);
    results("Pos,Player,Last game,Pts / 1,Ana Lima,2026-05-17,3 / 2,Rui Paz,2026-02-13,2 / 3,Eva Sol,2026-07-21,1")
        .rank("chess")
        .gives(in_order);
}

#[test]
fn numbers_are_taken_for_medals_unless_their_header_says_otherwise() {
    let under = |header: &str| results(&format!("Country,{header} / Ash,1 / Birch,1 / Cedar,2"));
    for header in ["Round", "Goals", "Laps", "Level"] {
        under(header).rank("medals").refuses(&["medal"]);
    }
    under("Position").rank("medals").gives("competitor,gold,silver / Ash,1,0 / Birch,1,0 / Cedar,0,1");
}

#[test]
fn a_crosstable_gives_what_its_games_give() {
    let games = results("round,white,black,result / 1,Ana,Eva,1-0 / 1,Gil,Rui,½-½ / 2,Rui,Ana,0-1 / 2,Eva,Gil,1-0");
    let crosstable =
        results("No,Name,1.Rd,2.Rd,Pts / 1,Ana,3w1,2b1,2 / 2,Rui,4b½,1w0,0.5 / 3,Eva,1b0,4w1,1 / 4,Gil,2w½,3b0,0.5");
    assert_eq!(crosstable.rank("chess").succeeds().out, games.rank("chess").succeeds().out);
}

#[test]
fn a_likely_slip_stops_the_run_until_it_is_accepted() {
    let marks = "name,score / A,17 / B,12 / C,9 / D,170 / E,15 / F,20 / G,11 / H,8 / I,13";
    for (rules, rows, code) in [
        ("contest", marks, "mark-unlike-the-others"),
        ("contest", "name,p1,p2,essay / Ana,9,1,3 / Rui,8,8,0", "numbers-not-counted"),
        ("contest", "name,p1,p2,total / Ana,9,1,12 / Rui,8,8,16", "total-disagrees"),
        ("league", "round,home,away,score / 1,Ash,Elm,1-0 / 1,Ash,Elm,1-0", "identical-row"),
        ("race", "car,lap,time / 1,1,0:50 / 1,2,1:40 / 2,1,1:05 / 2,2,1:55", "looks-cumulative"),
        ("race", "Boys / name,time / Ana,20:00 /  / Girls / name,time / Eva,12:00", "titled-tables"),
        ("series", "event,name,place / 1,Ana Lima,1 / 2,Lima Ana,1", "maybe-one-person"),
    ] {
        let folder = results(rows);
        folder.rank(rules).refuses(&[&format!("--accept {code}")]);
        folder.rank(&format!("{rules} --accept {code}")).is_quiet();
    }
}

#[test]
fn auto_gives_each_example_its_own_family() {
    for (file, rules) in [
        ("laps", "race"),
        ("kart-season", "race-series"),
        ("dinghy-series", "handicap-series"),
        ("regatta", "sailing"),
        ("season", "series"),
        ("scores", "contest"),
        ("long-jump", "best-mark"),
        ("matches", "league"),
        ("swiss", "chess"),
        ("medals", "medals"),
    ] {
        let run = Competition::new(Rules::named("auto").unwrap()).file(root().join(format!("examples/{file}.csv")));
        let notes: String = run.rank().unwrap().warnings().iter().map(ToString::to_string).collect();
        assert!(notes.contains(&format!("the rules are {rules}:")), "{file}: {notes}");
    }
    results("Nome;Prova 1;Prova 2 / Ana;9;10 / Rui;2;3").rank("auto").gives("competitor,total / Ana,19 / Rui,5");
}

/// The columns in the order given, perhaps under headers of no language, between titles and a signature.
fn laid_out(columns: &[(&str, Vec<String>)], order: &[usize], is_foreign: bool, is_framed: bool) -> String {
    let shown = || order.iter().filter_map(|&at| columns.get(at).map(|column| (at, column)));
    let header =
        |(at, (own, _)): (usize, &(&str, _))| if is_foreign { format!("Zy{}o", letter(at)) } else { own.to_string() };
    let mut lines = vec![shown().map(header).collect::<Vec<_>>().join(",")];
    let row = |row: usize| shown().map(|(_, (_, cells))| cells[row].as_str()).collect::<Vec<_>>().join(",");
    lines.extend((0..columns[0].1.len()).map(row));
    if is_framed {
        lines.splice(0..0, ["Spring meeting".to_owned(), String::new()]);
        lines.extend([String::new(), "Referee: Marta Quintal".to_owned()]);
    }
    lines.join("\n") + "\n"
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn any_layout_gives_the_same_table_or_a_question(
        parts in prop::collection::vec((100u32..999, 100u32..999, 18u32..70), 5..14),
        order in Just((0..7).collect::<Vec<usize>>()).prop_shuffle(),
        (is_race, is_foreign, is_framed, has_places) in any::<(bool, bool, bool, bool)>(),
    ) {
        let name = |at: usize| format!("Runner {0}{0}", letter(at));
        let key = |(first, second, _): &(u32, u32, u32)| i64::from(first + second) * if is_race { 1 } else { -1 };
        let keys: Vec<(String, i64)> = parts.iter().enumerate().map(|(at, part)| (name(at), key(part))).collect();
        let figure = |value: u32| if is_race { format!("{}:{:02}", value / 60, value % 60) } else { value.to_string() };
        let column = |cell: &dyn Fn(usize) -> String| (0..parts.len()).map(cell).collect::<Vec<String>>();
        let mut columns = vec![
            ("Name", column(&name)),
            ("Club", column(&|at| ["Larks", "Wrens"][at % 2].to_owned())),
            ("Age", column(&|at| parts[at].2.to_string())),
            ("Out", column(&|at| figure(parts[at].0))),
            ("Return", column(&|at| figure(parts[at].1))),
            ("Total", column(&|at| figure(parts[at].0 + parts[at].1))),
            ("Place", column(&|at| (1 + keys.iter().filter(|other| other.1 < keys[at].1).count()).to_string())),
        ];
        columns.truncate(if has_places { 7 } else { 6 });
        let content = laid_out(&columns, &order, is_foreign, is_framed);
        let rules = Rules::built_in(if is_race { "race" } else { "contest" }).unwrap();
        match Competition::new(rules).results(text(&content)).rank() {
            Ok(standings) => prop_assert_eq!(ranks_of(&standings), naive_ranks(&keys), "{}", content),
            Err(error) => {
                prop_assert!(is_foreign, "{error}\n{content}");
                prop_assert!(error.diagnostic().hints().iter().any(|hint| !hint.fixes().is_empty()), "{error}\n{content}");
            }
        }
    }
}

#[test]
fn auto_takes_no_marks_for_places_and_no_numbers_for_marks() {
    results("kart,name,class / 3,Ana,senior / 7,Bia,junior").rank("auto").refuses(&["no built-in rules"]);
    let pupils: String = (0..12).map(|pupil| format!("Pupil {pupil},1,1 / ")).collect();
    results(&format!("name,p1,p2 / Ana,9,8 / {pupils}Eva,1O,9")).rank("auto").refuses(&["1O"]);
    let marks = results("nome;física;química / Inês;7,5;9 / João;9;8").rank("auto");
    assert!(!marks.err.contains("the rules are series"), "{marks:#?}");
}

#[test]
fn a_figure_that_could_be_of_another_size_is_a_question() {
    for rows in ["name;score / Ana;1.234 / Rui;987 / Eva;1.050", "name,score / Ana,1.234 / Rui,987 / Eva,1.050"] {
        results(rows).rank("contest").refuses(&["\"1.234\"", "--decimal comma", "--decimal dot"]);
        results(rows).rank("contest --decimal comma").gives("competitor,total / Ana,1234 / Eva,1050 / Rui,987");
        results(rows).rank("contest --decimal dot").is_quiet().gives("competitor / Rui / Ana / Eva");
    }
    results("name,score / Ana,9.125 / Rui,10 / Eva,8.750").rank("contest").is_quiet();
    for times in [
        "58:10 / Rui,59:30 / Eva,1:05 / Gil,1:12",
        "1:15 / Rui,1:05 / Eva,58:10 / Gil,1:12",
        "58:10 / Rui,5:30 / Eva,55:05",
    ] {
        results(&format!("name,time / Ana,{times}")).rank("race").refuses(&["--accept time-unlike-the-others"]);
    }
    results("name,time,status / Ana,58:10, / Rui,5:30,DNF / Eva,55:05,").rank("race").is_quiet();
    results("name,time,laps / Ana,58:10,10 / Rui,5:30,1 / Eva,55:05,10").rank("race").is_quiet();
}

#[test]
fn a_finish_just_before_its_start_is_a_question_and_one_after_midnight_is_not() {
    results("name,start,finish / Ana,10:00:00,10:41:00 / Rui,10:01:00,10:00:30")
        .rank("race")
        .refuses(&["line 3", "--accept finish-before-start"]);
    results("name,start,finish / Ana,23:00:00,23:41:00 / Rui,23:30:00,00:05:00")
        .rank("race")
        .gives("competitor,time / Rui,35:00 / Ana,41:00");
}

#[test]
fn two_places_in_one_field_are_a_question_and_heats_add_up() {
    results("round,driver,place / 1,Ana,1 / 1,Rui,2 / 1,Ana,3 / 1,Eva,4 / 2,Rui,1 / 2,Ana,2 / 2,Eva,3")
        .rank("series")
        .refuses(&["line 4", "line 2", "--accept two-places-in-one-event"]);
    results("round,driver,place / 1,Ana,1 / 1,Rui,2 / 1,Eva,3 / 1,Ana,1 / 2,Rui,1 / 2,Ana,2 / 2,Eva,3")
        .rank_anyway("series")
        .gives("competitor,points / Ana,68 / Rui,43 / Eva,30");
}

#[test]
fn a_list_of_one_column_asks_whether_its_first_line_is_a_header() {
    let folder = results("Os de sempre / Ash / Elm");
    folder.run("standings draw league in.csv").refuses(&["\"Os de sempre\"", "--accept header-or-entry"]);
    folder.run("standings draw league in.csv --accept header-or-entry -o a.csv -o a.pdf").succeeds();
    assert!(folder.read("a.csv").contains(",Ash,Elm,") && folder.path("a.pdf").exists());
}

#[test]
fn a_hole_in_the_places_is_a_question() {
    let race = results("Pos,Name,Time / 1,Ana,20:05 / 2,Rui,20:41 / 4,Eva,22:15");
    race.rank("race").refuses(&["line 4", "--column final_place=Pos", "--accept places-have-a-hole"]);
    race.rank("race --column final_place=Pos").gives("rank,competitor / 1,Ana / 2,Rui / 4,Eva");
    results("Pos,Name,Time / 1,Ana,20:05 / 2,Rui,20:41 / DSQ,Gil,21:00 / 4,Eva,22:15").rank("race").is_quiet();
}

#[test]
fn a_header_may_name_the_unit_of_its_times() {
    for (header, times) in [("Time (ms)", ["2851400", "3002000"]), ("Time (min)", ["47.5", "50"])] {
        let winner = if header.contains("ms") { "47:31.4" } else { "47:30" };
        let run = results(&format!("Place,Name,{header} / 1,Ana,{} / 2,Rui,{}", times[0], times[1])).rank("race");
        assert!(run.succeeds().out.contains(&format!("1,Ana,1,{winner},")), "{run:?}");
    }
}

#[test]
fn a_gap_is_to_the_winner_of_its_own_race_in_any_rules() {
    let stages = "event,name,time / R1,Ana,30:00 / R1,Rui,31:00 / R2,Rui,31:30 / R2,Ana,+2:00";
    results(stages).rank("race-series").gives("competitor,points / Ana,43 / Rui,43");
    let rules = "version = 3\norder = ['total']\nroles.time.type = 'duration'\nroles.event.type = 'event'\n\
                 layouts = [{ needs = ['competitor', 'event', 'time'] }]\nmeasures.total = { sum = 'time', better = 'lower' }";
    results(stages).with("own.toml", rules).rank("own.toml").gives("competitor,total / Rui,1:02:30 / Ana,1:03:30");
}

#[test]
fn a_season_goes_by_names_where_each_race_hands_out_its_own_bibs() {
    let first = results("Bib,Name,Time / 11,Ana Lima,20:00 / 12,Rui Paz,21:00 / 13,Eva Sol,22:00");
    let folder = first
        .with("b.csv", lines("Athlete,Time / Rui Paz,30:00 / Ana Lima,31:00 / Eva Sol,32:00"))
        .with("c.csv", lines("No,Runner,Time / 7,Rui Paz,30:00 / 3,Ana Lima,31:00 / 5,Eva Sol,32:00"));
    for second in ["b.csv", "c.csv"] {
        folder
            .rank(&format!("race-series {second}"))
            .gives("competitor,points / Ana Lima,43 / Rui Paz,43 / Eva Sol,30");
    }
}

#[test]
fn a_total_that_is_mostly_the_same_as_ours_is_heard_where_it_is_not() {
    let rules = "version = 3\norder = ['product']\nmain = 'product'\nroles = { a.type = 'number', b.type = 'number' }\n\
                 layouts = [{ needs = ['competitor', 'a', 'b'] }]\nmeasures.product.sum = 'a * b'";
    let folder = results("name,a,b,score / Ana,2,5,10 / Rui,3,3,9 / Eva,4,4,8").with("own.toml", rules);
    folder.rank("own.toml").refuses(&["\"Eva\" 8", "--accept own-total-disagrees"]);
}

#[test]
fn rows_in_order_are_no_finished_table_if_some_have_no_points() {
    results("Player,Pts / Ana Lima,3 / Club North, / Rui Paz,2 / Club South, / Eva Sol,1")
        .rank("chess")
        .refuses(&["no columns"]);
}

#[test]
fn json_may_give_its_rows_as_lists() {
    let rows = r#"[1, "Ana Lima", "20:05"], [2, "Rui Paz", "20:41"], [3, "Eva Sol", "22:15"]"#;
    for text in [format!(r#"{{"race": "Park", "data": [{rows}]}}"#), format!(r#"[["Pos", "Name", "Time"], {rows}]"#)] {
        Folder::new()
            .with("in.csv", text)
            .rank("race")
            .gives("competitor,time / Ana Lima,20:05 / Rui Paz,20:41 / Eva Sol,22:15");
    }
}

#[test]
fn text_in_columns_needs_no_header_and_loses_no_match_to_its_scorers() {
    let race =
        "1   Ana Lima      25:45.1\n2   Rui Paz      +00:11.3\n3   Eva Sol      +00:36.1\n4   Gil Mar      +01:16.4\n";
    Folder::new().with("in.csv", race).rank("race").gives("competitor / Ana Lima / Rui Paz / Eva Sol / Gil Mar");
    let matches = "Round 1\nAsh       1-0 Birch     (Lima 83)\nCedar     2-3 Dogwood   (Paz 3, 19 - Sol 40, Mar 41,\n                        Luz 90)\n\n\
                   [May 9]\nBirch     0-0 Cedar\nDogwood   1-2 Ash       (Sol 7 - Lima 12, 66 p)\n";
    Folder::new()
        .with("in.csv", matches)
        .rank("league")
        .gives("competitor,played,points / Ash,2,6 / Dogwood,2,3 / Cedar,2,1 / Birch,2,1");
}

#[test]
fn json_may_have_a_key_for_each_row_or_for_each_column() {
    for text in [
        r#"{"1": {"name": "Rui", "score": 5}, "2": {"name": "Ana", "score": 3}}"#,
        r#"{"title": "Quiz", "marks": {"Ana": {"p1": 1, "p2": 2}, "Rui": {"p1": 5, "p2": 0}}}"#,
        r#"{"name": {"0": "Ana", "1": "Rui"}, "score": {"0": 3, "1": 5}}"#,
        r#"{"name": ["Ana", "Rui"], "score": [3, 5]}"#,
        r#"{"groups": [[{"name": "Ana", "score": 3}], [{"name": "Rui", "score": 5}]]}"#,
    ] {
        Folder::new().with("in.csv", text).rank("contest").gives("competitor,total / Rui,5 / Ana,3");
    }
    let one_row = r#"[{"name": "Ana", "marks": {"p1": {"score": 3}, "p2": {"score": 5}}}]"#;
    Folder::new().with("in.csv", one_row).rank("contest").gives("competitor,total / Ana,8");
}

#[test]
fn tabs_that_line_the_columns_up_are_no_delimiters() {
    let typed = "Pos\tName\t\t\tClub\t\tTime\n1\tAna Lima\t\tNorte\t\t38:10\n2\tMaria da Conceição\tSul\t\t39:10\n\
                 3\tCaio Serpa\t\tPorto Alegre\t40:10\n";
    Folder::new()
        .with("in.csv", typed)
        .rank("race")
        .is_quiet()
        .gives("competitor,time / Ana Lima,38:10 / Maria da Conceição,39:10 / Caio Serpa,40:10");
    let with_a_blank = "name\tp1\tp2\nAna\t\t4\nRui\t3\t\n";
    Folder::new().with("in.csv", with_a_blank).rank("contest --detail").gives("competitor,p1,p2 / Ana,,4 / Rui,3,");
}

#[test]
fn a_second_class_is_not_lost_for_its_language_or_its_size() {
    let table = |rows: &str| format!("| Lp | Zawodnik | Czas |\n|--|--|--|\n{rows}\n\n");
    let women = table("| 1 | Ewa Lis | 38:10 |\n| 2 | Ola Wrona | 39:12 |\n| 3 | Iga Sowa | 41:15 |");
    let men = table("| 1 | Jan Kruk | 33:10 |\n| 2 | Piotr Wilk | 34:12 |");
    Folder::new()
        .with("in.csv", women + &men)
        .rank("race")
        .gives("rank,competitor / 1,Ewa Lis / 2,Ola Wrona / 3,Iga Sowa / 1,Jan Kruk / 2,Piotr Wilk");
    let table = |rows: &str| format!("<table><tr><th>Sija<th>Nimi<th>Aika{rows}</table>");
    let large =
        table("<tr><td>1<td>Aino Koski<td>20:01<tr><td>2<td>Eero Salo<td>21:01<tr><td>3<td>Onni Ranta<td>22:01");
    let small = table("<tr><td>1<td>Sari Aho<td>25:01");
    Folder::new().with("in.csv", large + &small).rank("race").refuses(&["--by sheet"]);
}

#[test]
fn a_sum_of_the_best_events_is_heard_whatever_its_header() {
    let season =
        results("Name,Race 1,Race 2,Race 3,Total,Best 2 / Ana,10,10,1,21,20 / Rui,9,8,10,27,19 / Eva,8,9,9,26,18");
    season.rank("series").refuses(&["\"Best 2\"", "--set best=2"]);
    season.rank("series --set best=2").gives("competitor,points / Ana,20 / Rui,19 / Eva,18");
}

#[test]
fn a_files_own_points_are_not_passed_over_for_those_of_the_rules() {
    let season =
        results("race,rider,place,Pkt / 1,Ana,1,10 / 1,Rui,2,9 / 1,Eva,3,1 / 2,Eva,1,10 / 2,Rui,2,9 / 2,Ana,3,1");
    season.rank("series").refuses(&["--column points=Pkt"]);
    season.rank("series --column points=Pkt").gives("competitor,points / Rui,18 / Ana,11 / Eva,11");
    season.rank("series --column points=").gives("competitor,points / Ana,40 / Eva,40 / Rui,36");
    // How far each one threw follows the places too.
    results("race,rider,place,far / 1,Ana,1,61 / 1,Rui,2,58 / 1,Eva,3,50 / 2,Eva,1,63 / 2,Rui,2,52 / 2,Ana,3,49")
        .rank("series")
        .gives("competitor,points / Ana,40 / Eva,40 / Rui,36");
}

#[test]
fn a_goalless_match_that_another_column_sets_apart_may_be_unplayed() {
    let league = results(
        "home,away,home_goals,away_goals,played / Ash,Birch,2,1,True / Cedar,Elm,0,0,True / Ash,Cedar,0,0,False",
    );
    league.rank("league").refuses(&["line 4", "--where played=True"]);
    league.rank("league --where played=True").gives("competitor,points / Ash,3 / Cedar,1 / Elm,1 / Birch,0");
    results("home,away,home_goals,away_goals,ground / Ash,Birch,2,1,Park / Cedar,Elm,0,0,Field")
        .rank("league")
        .is_quiet();
}

#[test]
fn a_row_for_each_member_of_a_crew_is_a_question() {
    let crews = results(
        "Rank,Name,R1,R2,Total / 1,Ana,1,1,2 / 1,Rui,1,1,2 / 2,Eva,2,3,5 / 2,Gil,2,3,5 / 3,Bia,4,2,6 / 3,Leo,4,2,6",
    );
    crews.rank("sailing --set discards=0").refuses(&["crew", "--column final_place=Rank"]);
}

#[test]
fn columns_are_not_added_up_where_the_places_follow_one_of_them() {
    let marks = results("1,Ana Lima,2008,11,95 / 2,Rui Paz,2007,12,80 / 3,Eva Sol,2009,10,71 / 4,Gil Mar,2008,11,60");
    marks.rank("contest").refuses(&["no header", "--column 'score=#5'"]);
    marks
        .rank("contest --column score=#5")
        .gives("competitor,total / Ana Lima,95 / Rui Paz,80 / Eva Sol,71 / Gil Mar,60");
}

#[test]
fn a_mark_may_touch_its_time_and_points_are_not_offered_as_times() {
    results("Place,Name,Time / 1,Ana,1:50.27Q / 2,Rui,1:51.30q / 3,Eva,1:52.00$")
        .rank("race")
        .gives("competitor,time / Ana,1:50.27 / Rui,1:51.30 / Eva,1:52.00");
    let run = results("Position,Driver,Points / 1,Ana,25 / 2,Rui,18 / 3,Eva,15").rank("race");
    run.refuses(&["the time"]);
    assert!(!run.err.contains("=Points"));
}

#[test]
fn a_count_under_an_unknown_header_is_a_result_only_if_something_bears_it_out() {
    let in_order = "competitor,points / Ana,25 / Rui,18 / Eva,15 / Bo,12";
    let jumping = results("Draw,Rider,Faults,Time / 1,Ana,4,61.2 / 2,Rui,0,65.1 / 3,Eva,8,59.0 / 4,Bo,0,62.4");
    jumping.rank("series").refuses(&["--column place=Draw"]);
    jumping.rank("series --column place=Draw").gives(in_order);
    let lots = results("Lot,Name / 3,Ana / 1,Bo / 4,Eva / 2,Rui");
    lots.rank("series").refuses(&["--column place=Lot"]);
    lots.rank("contest").refuses(&["--column score=Lot"]);
    lots.rank("race").refuses(&["--column total=Lot"]);
    jumping.rank("contest").refuses(&["no column is known to be the score"]);
    results("Lot,Name / 3,Ana / 1,Bo / 9,Eva / 2,Rui")
        .rank("contest")
        .gives("competitor,total / Eva,9 / Ana,3 / Rui,2 / Bo,1");
    let entries = results("Start order,Name / 1,Ana / 2,Rui / 3,Eva / 4,Bo");
    entries.rank("series").refuses(&["place=Start order"]);
    entries.rank("finished-table").refuses(&["final_place=Start order"]);
    results("Order,Name,Start / 1,Ana,10:00 / 2,Rui,10:02 / 3,Eva,10:04 / 4,Bo,10:06")
        .rank("series")
        .refuses(&["--column place=Order"]);

    results("Sija,Name,Aika / 1,Ana,20:01 / 2,Rui,20:40 / 3,Eva,21:13 / 4,Bo,25:00").rank("series").gives(in_order);
    results("Sija,Name,Aika / 1,Ana,20:01 / 2,Rui,+0:39 / 3,Eva,+1:12 / 4,Bo,+4:59").rank("series").gives(in_order);
    results("Sija,Name / 1st,Ana / 2nd,Rui / 3rd,Eva / 4th,Bo").rank("series").gives(in_order);
}
