//! FIDE tournament reports.

use crate::common::*;

/// Adds up the rows that a report gives.
const RULES: &str = r#"
version = 1
order = ["wins", "draws"]
columns = ["wins", "draws", "walkovers", "free", "whites", "rating"]
[roles]
competitor.headers = ["player"]
round.type = "event"
elo = { type = "number", headers = ["rating"] }
colour = { type = "word", words = { w = [], b = [] } }
[roles.outcome]
type = "word"
words = { win = [], draw = [], loss = [], walkover = ["forfeit win"], absent = ["forfeit loss", "zero bye"], free = ["full bye", "half bye"] }
[[layouts]]
needs = ["competitor", "round"]
optional = ["outcome", "colour", "elo"]
[measures]
wins = { sum = "1", when = "outcome = 'win'" }
draws = { sum = "1", when = "outcome = 'draw'" }
walkovers = { sum = "1", when = "outcome = 'walkover'" }
free = { sum = "1", when = "outcome = 'free'" }
whites = { sum = "1", when = "colour = 'w'" }
rating = { max = "elo" }
"#;

fn player(number: u32, name: &str, rating: &str, points: &str, rounds: &[&str]) -> String {
    let rounds: String = rounds.iter().map(|round| format!("  {round:>8}")).collect();
    format!("001 {number:>4}      {name:<33} {rating:>4} {:26} {points:>4} {number:>4}{rounds}", "")
}

fn report(players: &[String]) -> Folder {
    Folder::new().with("r.toml", RULES).with("in.csv", format!("012 Winter Swiss, group A\r{}\r", players.join("\r")))
}

#[test]
fn every_kind_of_round_is_read_and_namesakes_stay_apart() {
    report(&[
        player(1, "Sá, João", "2010", "2.5", &["2 w 1", "3 b D", "0000 - U"]),
        // This line is padded by bytes.
        player(2, "Luz, Inês", "1800", "1.5", &["1 b 0", "H", "3 w +"]).replacen("ês ", "ês", 1),
        player(3, "Sá, João", "0", "0.5", &["", "0001 w d", "2 b -"]),
        player(4, "Paz, Rui", "", "0.0", &[]),
    ])
    .rank("r.toml")
    .gives(
        "competitor,wins,draws,walkovers,free,whites,rating / Sá, João (1),1,1,0,1,1,2010 / Sá, João (3),0,1,0,0,1, / \
        Luz, Inês,0,0,1,1,1,1800 / Paz, Rui,0,0,0,0,0,",
    );
}

#[test]
fn a_report_that_contradicts_itself_gets_a_message_with_the_line() {
    let pair = |one: &str, other: &str| {
        report(&[player(1, "Ana", "", "", &[one]), player(2, "Rui", "", "", &[other])]).rank("r.toml")
    };
    for (one, other) in [("2 w 1", "1 b 1"), ("2 w 1", "1 w 0"), ("2 w 1", "U"), ("2 w 1", "1 b  "), ("2 w =", "")] {
        pair(one, other).refuses(&["line 2: round 1", "\"Rui\"", "line 3"]);
    }
    pair("U", "9 b 0").refuses(&["line 3", "number 9"]);
    pair("1 w 1", "U").refuses(&["line 2", "own opponent"]);
    pair("2 x 1", "1 b 0").refuses(&["line 2", "\"2 x 1\""]);
    pair("2 w 0", "1 b 0").warns("arbiter");
    pair("2 w -", "1 b -").is_quiet();
    pair("2 w  ", "1 b  ").gives("wins,whites / 0,1 / 0,0");
    report(&[player(1, "Ana", "", "", &[]), player(1, "Rui", "", "", &[])])
        .rank("r.toml")
        .refuses(&["line 3", "line 2"]);
    report(&[player(1, "Ana", "", "3.0", &["U"])]).rank("r.toml").warns("3.0 points");
}
