//! Who is who: namesakes, spellings, outsiders and unknown finishers, and the options that say so.

use crate::common::*;
use proptest::prelude::*;
use standings::{Competition, Input, Rules};
use std::collections::BTreeMap;

const MARIAS: &str = "name,school,task,score / Maria Silva,Aurora,1,10 / Ana Lima,Aurora,1,8 / Ana Lima,Aurora,2,8 / \
                      Maria Silva,Boreal,2,9";

#[test]
fn in_a_season_a_second_date_of_birth_is_a_question_and_a_second_club_is_not() {
    let season = |header: &str, [first, second]: [&str; 2]| {
        let others = format!("1,Rui Paz,{first},2 / 1,Eva Sol,{first},3 / 2,Rui Paz,{first},2 / 2,Eva Sol,{first},3");
        results(&format!("race,name,{header},place / 1,Ana Lima,{first},1 / 2,Ana Lima,{second},1 / {others}"))
    };
    let born = season("born", ["1990", "2004"]);
    born.rank("series").refuses(&["\"Ana Lima\" has both \"1990\" and \"2004\"", "--tell-apart born"]);
    born.rank("series --tell-apart born")
        .gives("competitor,points / Rui Paz,36 / Eva Sol,30 / Ana Lima,25 / Ana Lima,25");
    season("club", ["Ash", "Birch"]).rank("series").gives("competitor,points / Ana Lima,50 / Rui Paz,36 / Eva Sol,30");
}

#[test]
fn namesakes_draw_a_warning_whose_option_tells_them_apart() {
    let contest = results(MARIAS);
    contest
        .rank_anyway("contest")
        .doubts("\"Maria Silva\" has both \"Aurora\" and \"Boreal\"")
        .doubts("--tell-apart school");
    contest
        .rank_anyway("contest --tell-apart school")
        .is_quiet()
        .gives("competitor,school,total / Ana Lima,Aurora,16 / Maria Silva,Aurora,10 / Maria Silva,Boreal,9");
    contest.rank_anyway("contest --show school").doubts("--tell-apart school");
    contest.rank_anyway("contest --teams school").refuses(&["line 5", "--tell-apart school"]);
    contest.rank_anyway("contest --teams school --tell-apart school").gives("competitor,total / Aurora,26 / Boreal,9");
    results("name,school,p1 / Maria,Aurora,1 / Maria,Boreal,2")
        .rank_anyway("contest")
        .refuses(&["--tell-apart school"]);
    let schools = results("name,p1 / Maria,1").with("other.csv", lines("name,p1 / Maria,2"));
    schools.rank_anyway("contest other.csv").refuses(&["--tell-apart file"]);
    schools.rank_anyway("contest other.csv --tell-apart file").gives("file,total / other,2 / in,1");
}

#[test]
fn a_column_that_may_vary_draws_no_warning_of_namesakes() {
    results("name,school,task,score / Ana,São Brás,1,1 / Ana,Sao Bras,2,1 / Ana,,3,1 / Ana,#N/A,4,1")
        .rank("contest")
        .is_quiet();
    results("team,city,task,score / Norte,Olinda,1,1 / Norte,Recife,2,1").rank("contest").is_quiet();
    results("name,city,task,score / Ana,Olinda,1,1 / Bia,Olinda,1,1 / Ana,Recife,2,1 / Bia,Recife,2,1")
        .rank("contest")
        .is_quiet();
    results("name,club,event,place / Ana,Harriers,1,1 / Ana,Striders,2,1").rank("series").is_quiet();
}

#[test]
fn a_row_that_does_not_say_which_namesake_it_is_about_is_refused() {
    let told = "contest --tell-apart school";
    results("name,school,task,score / Ana,São Brás,1,1 / Ana,Sao Bras.,2,1").rank(told).warns("Ana (Sao Bras.)");
    results("name,school,task,score / Ana,,1,1 / Ana,Aurora,2,1 / Ana,,3,1")
        .rank(told)
        .gives("competitor,school,total / Ana,Aurora,3");
    for rows in ["Ana,,1,1 / Ana,Aurora,2,1 / Ana,Boreal,3,1", "Ana,Aurora,2,1 / Ana,Boreal,3,1 / Ana,,1,1"] {
        results(&format!("name,school,task,score / {rows}")).rank(told).refuses(&["more than one \"Ana\""]);
    }
}

#[test]
fn the_roster_and_the_decisions_tell_namesakes_apart_too() {
    let roster = "name,school,level / Maria Silva,Boreal,2 / Ana Lima,Aurora,1 / Maria Silva,Aurora,1";
    let contest = results(MARIAS).with("r.csv", lines(roster));
    contest.rank("contest --roster r.csv").refuses(&["twice", "--tell-apart school"]);
    contest
        .rank("contest --roster r.csv --tell-apart school --by level")
        .gives("rank,competitor,level,school / 1,Ana Lima,1,Aurora / 2,Maria Silva,1,Aurora / 1,Maria Silva,2,Boreal");
    results(MARIAS)
        .with("r.csv", lines("name / Maria Silva / Ana Lima"))
        .rank("contest --roster r.csv --tell-apart school --set outsiders=leave-out")
        .refuses(&["roster has no column \"school\""]);

    let decided = |decisions: &str| {
        results(MARIAS).with("d.csv", lines(decisions)).rank("contest --tell-apart school --decisions d.csv")
    };
    decided("competitor,decision,value / Maria Silva,bonus,9").refuses(&["more than one", "add a column \"school\""]);
    decided("competitor,school,decision,value / Maria Silva,Cedro,bonus,9").refuses(&["is not in school \"Cedro\""]);
    for decisions in [
        "competitor,school,decision,value / Maria Silva,Boreal,bonus,9",
        "competitor,decision,value / Maria Silva (Boreal),bonus,9",
    ] {
        decided(decisions).gives("school,total / Boreal,18 / Aurora,16 / Aurora,10");
    }
}

#[test]
fn several_columns_make_the_tables_from_either_file() {
    let contest = results("name,level,p1 / Ana,10,5 / Bia,2,4 / Cris,2,9 / Du,2,1 / Eva,,7")
        .with("r.csv", lines("name,state / Ana,PE / Bia,PE / Cris,PE / Du,AC / Eva,AC"));
    contest
        .rank("contest --roster r.csv --by state,level")
        .warns("\"level\" is blank")
        .gives("rank,competitor,state,level / 1,Du,AC,2 / 1,Cris,PE,2 / 2,Bia,PE,2 / 1,Ana,PE,10 / ,Eva,AC,");
    results("name,\"town, state\",town,state,p1 / Ana,x,a,b,1 / Bia,x,c,d,2")
        .run("standings rank contest in.csv --by 'town, state' --format csv")
        .gives("rank,competitor / 1,Bia / 2,Ana");
    results("name,town,state,p1 / Ana,\"x, y\",z,1 / Bia,x,\"y, z\",2")
        .rank("contest --by town,state")
        .gives("rank / 1 / 1");
    results("name,town,level,p1 / Ana,x,1,1 / Ana,x,2,2")
        .with("d.csv", lines("competitor,town,level,decision,value / Ana,x,2,bonus,5"))
        .rank("contest --by town,level --decisions d.csv")
        .gives("level,total / 1,1 / 2,7");
}

#[test]
fn outsiders_are_left_out_counted_and_may_share_a_name() {
    let race = results("name,time / Zed Guest,10:00 / Ana Lima,11:00 / Zed Guest,12:00 / Rui Pazz,13:00")
        .with("r.csv", lines("name / Ana Lima / Rui Paz"));
    race.rank_anyway("race --roster r.csv").refuses(&["not on the roster", "--set outsiders=leave-out"]);
    race.rank_anyway("race --roster r.csv --set outsiders=leave-out")
        .says(&["2 competitors are not on the roster", "3 results"])
        .doubts("Rui Pazz,same_as,Rui Paz,")
        .gives("rank,competitor / 1,Ana Lima / ,Rui Paz");
    race.rank_anyway("race --set outsiders=leave-out").refuses(&["--roster"]);
}

#[test]
fn an_unknown_finisher_keeps_a_place_and_scores_for_nobody() {
    results("place,name / 1,Unknown / 2,Ana / 3,? / 4,UNKNOWN / 5,Rui")
        .rank("series")
        .warns("3 in all")
        .gives("competitor,points / Ana,18 / Rui,10");
    results("bib,name,time / 7,Ana,10:00 / ,Eva,11:00 / 9,Rui,12:00")
        .with("r.csv", lines("bib / 7 / 9"))
        .rank("race --roster r.csv")
        .warns("line 3")
        .gives("rank,competitor,name / 1,7,Ana / 2,?,Eva / 3,9,Rui");
    results("name,time / Unknown,10:00 / Ana,11:00")
        .with("r.csv", lines("name / Unknown / Ana"))
        .rank("race --roster r.csv")
        .is_quiet();
    // A name written once for several rows is no list of unknown finishers.
    results("name,event,place / Ana,1,1 / ,2,1 / Rui,1,2 / ,2,2").rank("series").refuses(&["line 3", "is empty"]);
    results("name,p1 / ,1 / Ana,2 / Rui,3").rank("contest").refuses(&["line 2", "is empty"]);
}

#[test]
fn a_list_of_spellings_may_be_long_and_need_not_all_be_used() {
    let chain: Vec<String> = (0..300).map(|link| format!("n{link},same_as,n{},,", link + 1)).collect();
    let season = || results("event,name,place / 1,n0,1 / 2,n300,1");
    season()
        .decisions(&chain.join(" / "))
        .rank("series --decisions d.csv")
        .is_quiet()
        .says(&["299 same_as decisions are not needed"])
        .gives("competitor,points / n300,50");
    season()
        .decisions(&format!("{} / n300,same_as,n0,,", chain.join(" / ")))
        .rank("series --decisions d.csv")
        .refuses(&["circle"]);
    results("event,name,place / 1,J. Brás,1")
        .decisions("J. Brás,same_as,João Brás,, / Joao B,same_as,João Brás,, / Joao B,penalty,5,,")
        .rank("series --decisions d.csv")
        .is_quiet()
        .gives("competitor,points / João Brás,20");
}

fn two_rounds(first: &str, second: &str) -> Folder {
    results(&format!("event,name,place / 1,{first},1 / 1,Eva Luz,2 / 2,{second},1 / 2,Eva Luz,2"))
}

#[test]
fn the_line_that_a_warning_of_alike_names_gives_makes_them_one() {
    for spelling in
        ["\"BRÁS, João\"", "Joao Bras", "João Braz", "Jõao Brsá", "J. Brás", "João B.", "Brás J", "João P. Brás"]
    {
        let season = two_rounds("João Brás", spelling);
        let warned = season.rank_anyway("series");
        warned.doubts("may be one competitor").gives("points / 36 / 25 / 25");
        let line = warned.err.split("to the decisions: ").nth(1).unwrap().lines().next().unwrap();
        season
            .with("d.csv", format!("competitor,decision,value,reason\n{line}\n"))
            .rank_anyway("series --decisions d.csv")
            .is_quiet()
            .gives("points / 50 / 36");
    }
    results("name,R1,R2 / João Brás,1, / Joao Bras,,1").rank_anyway("series").doubts("may be one competitor");
    Folder::new()
        .with("a.csv", lines("place,name / 1,João Brás"))
        .with("b.csv", lines("place,name / 1,Brás João"))
        .run_anyway("standings rank series a.csv b.csv")
        .doubts("Brás João,same_as,João Brás,");
}

#[test]
fn names_that_differ_on_purpose_draw_no_warning() {
    for (one, other) in [
        ("Paulo Serra", "Paula Serra"),
        ("Daniel Serra", "Daniela Serra"),
        ("Harriers A", "Harriers B"),
        ("Gaivota II", "Gaivota III"),
        ("Runner 12", "Runner 13"),
        ("J. Serra", "M. Serra"),
        ("Ana", "Ane"),
    ] {
        two_rounds(one, other).rank("series").is_quiet();
    }
    results("event,name,place / 1,João Brás,1 / 1,Joao Bras,2 / 2,Eva Luz,1").rank("series").is_quiet();
    two_rounds("João Brás", "João Braz")
        .with("r.csv", lines("name / João Brás / João Braz / Eva Luz"))
        .rank("series --roster r.csv")
        .is_quiet();
}

#[test]
fn alike_names_are_found_however_long_the_file_and_however_many_the_events() {
    let mut rows: Vec<String> = (0..30_000).map(|row| format!("{},r{row},{}", row % 100, row / 100 + 1)).collect();
    rows.extend(["3,João Brás,900", "67,Joao Braz,900", "70,Rita Falcão,901", "70,Rita Falcao,902"].map(String::from));
    let season = || competition("series", "event,name,place", &rows);
    assert!(season().rank().unwrap_err().to_string().contains("Joao Braz,same_as,João Brás"));
    let standings = season().option("accept", "maybe-one-person").rank().unwrap();
    assert_eq!(standings.warnings().iter().filter(|note| note.diagnostic().code() == "maybe-one-person").count(), 1);
}

#[test]
fn a_table_of_ours_is_a_roster_for_results_by_name_or_by_id() {
    let table = "rank,competitor,name,total,qualified / 1,7,Ana,9,yes / 2,8,Bia,8,yes / 3,9,Cris,1,";
    for rows in ["id,p1 / 8,5 / 9,6", "nome,p1 / Bia,5 / Cris,6"] {
        results(rows)
            .with("r.csv", lines(table))
            .rank("contest --roster r.csv --where qualified=yes")
            .gives("rank,total / 1,5 / 2,0");
    }
}

#[test]
fn one_file_may_have_an_encoding_of_its_own() {
    let contest = Folder::new().with("in.csv", b"name,p1\nIn\xeas,5\n").decisions("Inês,bonus,1,,");
    contest.rank("contest --decisions d.csv --encoding in.csv=windows-1252").gives("competitor,total / Inês,6");
    contest.rank("contest --decisions d.csv --encoding latin-1 --encoding d.csv=utf-8").gives("total / 6");
    contest.rank("contest --encoding latin-1 --encoding other.csv=utf-8").refuses(&["other.csv"]);
}

#[test]
fn an_option_means_the_same_in_a_set_up_and_by_name() {
    let rows = "name;school;level;p1 / Ana;x;1;1,5 / Ana;y;1;2,5 / Bia;y;2;9 / Cris;y;3;9";
    let setup = "version = 1\nextends = 'contest'\n[setup]\nwhere = 'level<=2'\nby = ['level']\ntell_apart = 'school'\n\
                 delimiter = 'semicolon'\ndecimal = 'comma'\n";
    let table = "rank,competitor,level,school,total\n1,Ana,1,y,2.5\n2,Ana,1,x,1.5\n1,Bia,2,y,9.0\n";
    assert_eq!(results(rows).with("s.toml", setup).rank("s.toml").out, table);

    let contest = || Competition::new(Rules::built_in("contest").unwrap()).results(text(&lines(rows)));
    let by_name = contest().option("where", "level<=2").option("by", "level").option("tell-apart", "school");
    assert_eq!(written(&by_name.rank().unwrap(), standings::Format::Csv, &standings::View::new()), table.as_bytes());
    for (name, value, code) in [
        ("wehre", "a=b", "no-such-option"),
        ("where", "level", "not-a-filter"),
        ("across", "two", "invalid-option-value"),
        ("across", "2", "option-needs-another"),
        ("age-on", "03/04/2026", "not-a-day-for-ages"),
    ] {
        assert_eq!(contest().option(name, value).rank().unwrap_err().diagnostic().code(), code);
    }
}

#[test]
fn every_command_speaks_portuguese_and_echoes_nothing_that_acts_on_a_terminal() {
    let folder = results("name,p1 / Ana,1 / ana,2");
    for command in [
        "rank contest in.csv",
        "explain contest in.csv --who Ana",
        "check contest in.csv --against in.csv",
        "inspect contest nothing.csv",
        "serve contest -",
        "judge race nothing.txt",
        "rules nothing",
        "rank contest in.csv --top 0",
        "rank contest in.csv --formt csv",
        "rank contest in.csv -o in.csv",
        "rank",
        "rnak",
    ] {
        let run = folder.run(&format!("standings {command} --lang pt"));
        let is_english = ["error", "help:", " the ", " is "].iter().any(|word| run.err.contains(word));
        assert!(run.status == 2 && run.err.starts_with("erro: ") && !is_english, "{command}: {}", run.err);
    }
    for command in
        ["rank contest 'a@b'", "rank contest in.csv '--a@b'", "rank contest in.csv -o 'a@b'", "'a@b'", "man 'a@b'"]
    {
        let run = folder.run(&format!("standings {}", command.replace('@', "\u{202e}\u{9b}\r\u{1b}[2J")));
        assert!(run.status == 2 && !run.err.contains(['\u{202e}', '\u{9b}', '\r', '\u{1b}']), "{run:?}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]
    #[test]
    fn each_person_in_each_table_has_the_sum_of_their_own_rows(
        rows in prop::collection::vec((0usize..3, 0usize..3, 0usize..2, 0usize..2, 0i64..50), 1..40),
    ) {
        let mut sums: BTreeMap<[String; 4], i64> = BTreeMap::new();
        let mut cells = Vec::new();
        for (task, &(name, school, state, level, score)) in rows.iter().enumerate() {
            let key = [name, school, state, level].map(letter);
            cells.push([&key[..], &[task.to_string(), score.to_string()]].concat());
            *sums.entry(key).or_default() += score;
        }
        let input = Input::rows("scores", ["name", "school", "state", "level", "task", "score"], cells);
        let contest = Competition::new(Rules::built_in("contest").unwrap()).results(input);
        let standings = contest.option("tell-apart", "school").option("by", "state,level").rank().unwrap();
        let table = written(&standings, standings::Format::Csv, &standings::View::new());
        let mut actual = BTreeMap::new();
        for row in csv::Reader::from_reader(&table[..]).deserialize::<BTreeMap<String, String>>() {
            let row = row.unwrap();
            let key = ["competitor", "school", "state", "level"].map(|header| row[header].clone());
            let total: i64 = row["total"].parse().unwrap();
            let ahead = sums.iter().filter(|(other, sum)| other[2..] == key[2..] && **sum > total).count();
            prop_assert_eq!(&row["rank"], &(ahead + 1).to_string());
            prop_assert!(actual.insert(key, total).is_none());
        }
        prop_assert_eq!(actual, sums);
    }
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn any_one_slip_in_a_name_is_found(name in "[b-h]{4,9} [b-h]{4,9}", at in any::<prop::sample::Index>(), slip in 0..4) {
        let mut letters: Vec<char> = name.chars().collect();
        let at = at.index(letters.len() - 1);
        prop_assume!(letters[at] != ' ' && letters[at + 1] != ' ' && letters[at] != letters[at + 1]);
        match slip {
            0 => letters[at] = 'z',
            1 => letters.insert(at, 'z'),
            2 => {
                letters.remove(at);
            }
            _ => letters.swap(at, at + 1),
        }
        let rows = [format!("1,{name},1"), format!("2,{},1", String::from_iter(letters))];
        let question = competition("series", "event,name,place", &rows).rank().unwrap_err();
        prop_assert_eq!(question.diagnostic().code(), "maybe-one-person");
    }
}

#[test]
fn in_a_season_of_races_a_decision_finds_its_race_and_the_unknown_keep_their_places() {
    let season = || {
        results("name,time / Ana Lima,10:00 / Unknown,10:30 / Rui Paz,11:00")
            .with("laps.csv", lines("name,lap,time / Rui Paz,1,60 / Rui Paz,2,60 / Lima Ana,1,61 / Lima Ana,2,61"))
    };
    season().rank_anyway("race-series laps.csv").doubts("Lima Ana,same_as,Ana Lima,");
    let decided = |rows: &str| season().decisions(rows).rank_anyway("race-series laps.csv --decisions d.csv");
    decided("Lima Ana,same_as,Ana Lima,, / Rui Paz,penalty,5,,laps / Ana Lima,penalty,1,,")
        .gives("competitor,points / Ana Lima,49 / Rui Paz,33");
    decided("Rui Paz,penalty,5,,hill").refuses(&["there is no event \"hill\"", "in, laps"]);
    decided("Ana Lima,penalty,5,,laps").refuses(&["has no result in \"laps\""]);
    let one_file = results("stage x,name,time / 1,Ana,10:00 / 1,Rui,11:00 / 2,Ana,10:00");
    one_file.rank_anyway("race-series").refuses(&["the role event with --column"]);
    one_file.rank_anyway("race-series --column 'event=stage x'").gives("competitor,points / Ana,50 / Rui,18");
}
