//! Sports whose ranking is built on other rankings, or on marks. The tables are worked by hand.

use crate::common::*;

#[test]
fn a_task_is_the_sum_of_its_subtasks_bests() {
    results("name,task,subtask,score / Ana,A,1,20 / Ana,A,2,0 / Ana,A,1,5 / Ana,A,2,30 / Bia,A,1,20 / Bia,B,1,25")
        .rank("contest --detail")
        .is_quiet()
        .gives("competitor,total,A,B / Ana,50,50, / Bia,45,20,25");
}

#[test]
fn a_penalty_in_a_race_of_a_season_is_seconds_and_otherwise_points() {
    let season = || results("event,driver,time / 1,Ana,1:00 / 1,Bia,1:03 / 2,Ana,1:00 / 2,Bia,1:09");
    season().rank("race-series").is_quiet().gives("competitor,points / Ana,50 / Bia,36");
    season()
        .decisions("Ana,penalty,5,cut a corner,1 / Bia,penalty,1,late entry,")
        .rank("race-series --decisions d.csv")
        .gives("competitor,points / Ana,43 / Bia,42");
}

#[test]
fn corrected_times_are_rounded_before_boats_are_compared() {
    results("boat,elapsed,py,laps / Gaivota,50:00,1000,4 / Maré,55:00.4,1100,4 / Brisa,36:00,1000,3 / Onda,DNF,,")
        .rank("handicap")
        .is_quiet()
        .gives("rank,competitor,corrected / 1,Brisa,48:00 / 2,Gaivota,50:00 / 2,Maré,50:00 / ,Onda,");
}

#[test]
fn a_code_may_score_one_more_than_those_who_came_to_the_start() {
    let races = results("race,boat,elapsed,tcf / 1,A,10:00,.9 / 1,B,DNF, / 1,C,DNC, / 1,D,9:30,1");
    races.rank("handicap-series").gives("competitor,points / A,1 / D,2 / B,5 / C,5");
    races.rank("handicap-series --set codes=A5.3").gives("competitor,points / A,1 / D,2 / B,4 / C,5");
}

#[test]
fn places_close_up_within_a_class() {
    results("round,driver,class,place / 1,A,x,1 / 1,B,y,2 / 1,C,x,3")
        .rank("series --where class=x --set renumber=true")
        .gives("competitor,points / A,25 / C,18");
}

#[test]
fn a_cross_country_tie_goes_to_the_next_runner() {
    // Without the runner with no team and the incomplete team: N 1, 4, 6 and S 2, 3, 5.
    results("runner,team,place / a,N,1 / b,,2 / c,S,3 / d,E,4 / e,S,5 / f,N,6 / g,S,7 / h,N,8")
        .rank("cross-country --set scorers=2 --set displacers=1")
        .gives("rank,competitor,score / 1,S,5 / 2,N,5 / ,E,");
}

#[test]
fn combined_events_score_by_their_formulas() {
    let header = "athlete,100m_hurdles,high_jump,shot_put,200m,long_jump,javelin,800m";
    results(&format!("{header} / Ana,13.85,1.82,17.07,23.80,6.48,57.18,2:07.63 / Bia,13.85,NH,1.00,DNF,,NM,2:07.63"))
        .rank("heptathlon")
        .is_quiet()
        .gives("rank,competitor,total / 1,Ana,7004 / 2,Bia,2000");
}

#[test]
fn a_further_mark_beats_having_none() {
    results("athlete,round,mark / A,1,7.10 / A,2,X / B,1,7.10 / B,2,5.00 / C,1,X / C,2,-")
        .rank("best-mark")
        .gives("rank,competitor,best / 1,B,7.10 / 2,A,7.10 / ,C,");
}

#[test]
fn failures_above_the_best_height_do_not_count() {
    let rows =
        "A,1.80,XO / A,1.85,XO / A,1.90,X / B,1.80,O / B,1.85,XO / B,1.90,XXX / C,1.80,XXO / C,1.85,O / D,1.80,XXX";
    results(&format!("athlete,height,attempts / {rows}"))
        .rank("high-jump --detail")
        .gives("rank,competitor,best,1.80 / 1,C,1.85,XXO / 2,B,1.85,O / 3,A,1.85,XO / ,D,,XXX");
}

#[test]
fn one_failed_solve_is_dropped_and_two_leave_no_average() {
    let rows = "A,9.00,10.00,10.01,10.01,DNF / B,5.00,6.00,7.00,DNF,DNS / C,DNF,DNF,DNF,DNF,DNF";
    results(&format!("competitor,solve 1,solve 2,solve 3,solve 4,solve 5 / {rows}"))
        .rank("cubing")
        .is_quiet()
        .gives("rank,competitor,average,best / 1,A,0:10.01,0:09.00 / 2,B,,0:05.00 / 3,C,,");
}

#[test]
fn a_missed_or_blank_event_is_the_one_discarded() {
    let rules = "version = 1\nextends = 'contest'\n[discards]\nof = 'score'\ndrop_lowest = 1\n";
    for rows in
        ["name,p1,p2,p3 / Ana,5,6,7 / Bia,8,,9", "name,task,score / Ana,1,5 / Ana,2,6 / Ana,3,7 / Bia,1,8 / Bia,3,9"]
    {
        results(rows).with("r.toml", rules).rank("r.toml").gives("competitor,total / Bia,17 / Ana,13");
    }
}

#[test]
fn a_stored_files_own_parameter_switches_nothing_on() {
    let rules = "version = 1\nextends = 'contest'\n[parameters]\nweights = { default = 2 }\nqualify = { default = 1 }\n\
                 [measures]\ntotal = { sum = 'score * $weights + $qualify' }\n";
    let run = results("name,p1,p2 / Ana,1,2 / Bia,2,2").with("r.toml", rules).rank("r.toml");
    assert_eq!(run.succeeds().out, lines("rank,competitor,total / 1,Bia,10 / 2,Ana,8"));
}
