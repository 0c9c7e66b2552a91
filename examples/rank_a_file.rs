//! Ranks a race with its roster and the stewards' decisions, and prints the table.

use standings::{Competition, Format, Input, Rules, View};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let race = Competition::new(Rules::built_in("race")?)
        .results(Input::file("examples/laps.csv"))
        .roster(Input::file("examples/drivers.csv"))
        .decisions(Input::file("examples/stewards.csv"))
        .rank()?;
    race.warnings().iter().for_each(|warning| eprintln!("{warning}"));
    Ok(race.write(Format::Table, &View::new(), std::io::stdout())?)
}
