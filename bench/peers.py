"""The same jobs in Polars and DuckDB. Run as `peers.py PEER WORKLOAD IN OUT`, it prints the query's seconds."""

import sys
import time
from collections.abc import Callable

TASKS = {"contest": [f"p{task}" for task in range(1, 11)], "names": ["p1", "p2", "p3"]}
MEDALS = ["gold", "silver", "bronze"]


def polars_query(workload: str, source: str, target: str, streaming: bool) -> Callable[[], object]:
    import polars as pl

    def rank(keys: list[str]) -> pl.Expr:
        """The rows are sorted already, so a rank is the position of the last change."""
        changed = pl.any_horizontal(pl.col(key).ne_missing(pl.col(key).shift()) for key in keys)
        return pl.when(changed).then(pl.int_range(1, pl.len() + 1)).forward_fill().alias("rank")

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
        schema = {"nome" if workload == "names" else "name": pl.String(), **dict.fromkeys(TASKS[workload], pl.Int32())}
        scores = pl.scan_csv(source, schema=schema, separator=";" if workload == "names" else ",")
        totals = scores.select(name=pl.first(), total=pl.sum_horizontal(TASKS[workload]))
        return totals.sort(["total", "name"], descending=[True, False]).select(rank(["total"]), "name", "total")

    return lambda: query().sink_csv(target) if streaming else query().collect(engine="in-memory").write_csv(target)


def duckdb_query(workload: str, source: str, target: str) -> Callable[[], object]:
    import duckdb

    def read(columns: dict[str, str], delimiter: str = ",") -> str:
        return f"read_csv('{source}', header = true, auto_detect = false, delim = '{delimiter}', columns = {columns})"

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
            order by total desc, name {"collate pt" if workload == "names" else ""}"""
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
