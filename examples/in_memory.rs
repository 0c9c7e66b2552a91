//! Ranks results that a program already holds, and reads the outcome as typed values.

use standings::{Competition, Input, Rules, Value};
use std::time::Duration;

fn main() -> Result<(), standings::Error> {
    let finishers = [("Sara", 2_395_000), ("Rui", 2_200_450), ("Bia", 2_301_000)];
    let rows = finishers.map(|(name, millis)| [Value::from(name), Duration::from_millis(millis).into()]);
    let race = Competition::new(Rules::built_in("race")?)
        .results(Input::rows("finishers", ["runner", "time"], rows))
        .rank()?;
    for row in race.rows() {
        if let (Some(rank), Some(time)) = (row.rank(), row.measure("time")) {
            println!("{rank} {} {time}", row.competitor());
        }
    }
    print!("\n{}", race.compare("Bia", "Sara")?);
    Ok(())
}
