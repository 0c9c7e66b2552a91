"""Times a frame of a million laps against its CSV file. It needs an optimised build: `pip install . pandas polars`."""

import datetime as dt
import tempfile
import time
from pathlib import Path

import polars as pl
import standings

ROWS, KARTS, RUNS = 1_000_000, 10_000, 15


def laps() -> pl.DataFrame:
    row = pl.int_range(ROWS)
    return pl.select(
        kart=pl.format("kart {}", row % KARTS),
        lap=row // KARTS + 1,
        time=((50_000 + row.hash(1) % 20_000) / 1000).round(3),
    )


def main() -> None:
    frame = laps()
    spans = frame.with_columns(time=dt.timedelta(milliseconds=1) * (pl.col("time") * 1000).round().cast(pl.Int64))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "laps.csv")
        frame.write_csv(path)
        tables: dict[str, Path | standings._tables.DataFrame] = {
            "CSV": path,
            "Polars": frame,
            "pandas": frame.to_pandas(),
            "pandas, names as objects": frame.to_pandas().astype({"kart": object}),
            "Polars, time spans": spans,
        }
        expected = standings.rank("race", path).rows
        best = dict.fromkeys(tables, float("inf"))
        for _ in range(RUNS):
            for name, table in tables.items():
                start = time.perf_counter()
                standings.rank("race", table)
                best[name] = min(best[name], time.perf_counter() - start)
        for name, table in tables.items():
            assert standings.rank("race", table).rows == expected
            print(f"{name:26}{best[name] * 1000:6.0f} ms{best[name] / best['CSV']:6.2f}")


if __name__ == "__main__":
    main()
