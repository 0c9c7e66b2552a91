"""The same jobs in Polars and DuckDB. Run as `peers.py PEER WORKLOAD IN OUT`, it prints the query's seconds."""

import sys
import time
from collections.abc import Callable

TASKS = {"contest": [f"p{task}" for task in range(1, 11)], "names": ["p1", "p2", "p3"]}
MEDALS = ["gold", "silver", "bronze"]
# What makes a submission a new try at the same thing.
PARTS = {"submissions": ["task"], "subtasks": ["task", "subtask"]}
POINTS = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1]
BEST_ROUNDS = 8


def polars_query(workload: str, source: str, target: str, streaming: bool) -> Callable[[], object]:
    import polars as pl

    def rank(keys: list[str]) -> pl.Expr:
        """The rows are sorted already, so a rank is the position of the last change."""
        changed = pl.any_horizontal(pl.col(key).ne_missing(pl.col(key).shift()) for key in keys)
        return pl.when(changed).then(pl.int_range(1, pl.len() + 1)).forward_fill().alias("rank")

    is_named, workload = workload.startswith("named "), workload.removeprefix("named ")

    def query() -> pl.LazyFrame:
        if workload == "race":
            laps = pl.scan_csv(source, schema={"car": pl.Int32, "lap": pl.Int32, "time": pl.Float64})
            cars = laps.group_by("car").agg(
                laps=pl.len(), time=pl.col("time").sum().round(3), best_lap=pl.col("time").min()
            )
            cars = cars.sort(["laps", "time", "car"], descending=[True, False, False])
            gap = (pl.col("time") - pl.col("time").first()).round(3)
            return cars.select(rank(["laps", "time"]), "car", "laps", "time", gap.alias("gap"), "best_lap")
        if workload == "medals":
            podiums = pl.scan_csv(source, schema=dict.fromkeys(MEDALS, pl.String))
            counts = [podiums.group_by(country=medal).agg(pl.len().alias(medal)) for medal in MEDALS]
            table = pl.concat(counts, how="diagonal").group_by("country").sum()
            table = table.sort([*MEDALS, "country"], descending=[True, True, True, False])
            return table.select(rank(MEDALS), "country", *MEDALS, total=pl.sum_horizontal(MEDALS))
        if workload == "season":
            driver = pl.String() if is_named else pl.Int32()
            places = pl.scan_csv(source, schema={"round": pl.Int32(), "driver": driver, "place": pl.Int32()})
            points = pl.col("place").replace_strict(dict(enumerate(POINTS, 1)), default=0, return_dtype=pl.Int32)
            drivers = places.select("driver", points=points).group_by("driver")
            drivers_points = drivers.agg(pl.col("points").top_k(BEST_ROUNDS).sum())
            table = drivers_points.sort(["points", "driver"], descending=[True, False])
            return table.select(rank(["points"]), "driver", "points")
        if workload in PARTS:
            parts = {part: pl.String() if part == "task" else pl.Int32() for part in PARTS[workload]}
            tries = pl.scan_csv(source, schema={"name": pl.String(), **parts, "score": pl.Int32()})
            best = tries.group_by("name", *parts).agg(pl.col("score").max())
            table = best.group_by("name").agg(total=pl.col("score").sum())
            return table.sort(["total", "name"], descending=[True, False]).select(rank(["total"]), "name", "total")
        schema = {"nome" if workload == "names" else "name": pl.String(), **dict.fromkeys(TASKS[workload], pl.Int32())}
        scores = pl.scan_csv(source, schema=schema, separator=";" if workload == "names" else ",")
        totals = scores.select(name=pl.first(), total=pl.sum_horizontal(TASKS[workload]))
        return totals.sort(["total", "name"], descending=[True, False]).select(rank(["total"]), "name", "total")

    return lambda: query().sink_csv(target) if streaming else query().collect(engine="in-memory").write_csv(target)


def duckdb_query(workload: str, source: str, target: str) -> Callable[[], object]:
    import duckdb

    def read(columns: dict[str, str], delimiter: str = ",") -> str:
        return f"read_csv('{source}', header = true, auto_detect = false, delim = '{delimiter}', columns = {columns})"

    is_named, workload = workload.startswith("named "), workload.removeprefix("named ")
    collation = "collate pt" if is_named or workload == "names" else ""
    if workload == "race":
        query = f"""
            select rank() over (order by laps desc, time) as rank, car, laps, time, time - min(time) over (), best_lap
            from (select car, count(*) as laps, sum(time) as time, min(time) as best_lap
                  from {read({"car": "integer", "lap": "integer", "time": "decimal(9, 3)"})} group by car)
            order by rank, car"""
    elif workload == "medals":
        query = f"""
            select rank() over (order by g desc, s desc, b desc) as rank, country, g, s, b, g + s + b
            from (select coalesce(gold, silver, bronze) as country, sum(if(gold is null, 0, n)) as g,
                         sum(if(silver is null, 0, n)) as s, sum(if(bronze is null, 0, n)) as b
                  from (select gold, silver, bronze, count(*) as n from {read(dict.fromkeys(MEDALS, "varchar"))}
                        group by grouping sets (gold, silver, bronze))
                  group by country)
            order by rank, country"""
    elif workload == "season":
        columns = {"round": "integer", "driver": "varchar" if is_named else "integer", "place": "integer"}
        query = f"""
            select rank() over (order by points desc) as rank, driver, points
            from (select driver, list_sum(max(coalesce({POINTS}[place], 0), {BEST_ROUNDS})) as points
                  from {read(columns)} group by driver)
            order by rank, driver {collation}"""
    elif workload in PARTS:
        parts = {part: "varchar" if part == "task" else "integer" for part in PARTS[workload]}
        query = f"""
            select rank() over (order by total desc) as rank, name, total
            from (select name, sum(best) as total
                  from (select name, max(score) as best from {read({"name": "varchar", **parts, "score": "integer"})}
                        group by name, {", ".join(parts)})
                  group by name)
            order by rank, name {collation}"""
    else:
        columns = {"name": "varchar", **dict.fromkeys(TASKS[workload], "integer")}
        table = read(columns, ";" if workload == "names" else ",")
        # Ranking the few distinct totals and joining is faster than a window over every row.
        query = f"""
            with totals as materialized (
                select name, {" + ".join(TASKS[workload])} as total from {table}),
            ranks as (select total, sum(count(*)) over (order by total desc) - count(*) + 1 as rank
                      from totals group by total)
            select rank::integer as rank, name, total from totals join ranks using (total)
            order by total desc, name {collation}"""
    connection = duckdb.connect()
    connection.execute("select 'a' collate pt")
    return lambda: connection.execute(f"copy ({query}) to '{target}' (header)")


def main() -> None:
    peer, workload, source, target = sys.argv[1:]
    if peer == "duckdb":
        query = duckdb_query(workload, source, target)
    else:
        query = polars_query(workload, source, target, streaming=peer == "polars-streaming")
    start = time.perf_counter()
    query()
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
