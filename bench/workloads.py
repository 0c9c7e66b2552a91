"""Seeded inputs for the benchmarks. Every name in them is invented."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import numpy.typing as npt
import polars as pl

Integers = npt.NDArray[np.int64]
Frames = Iterator[pl.DataFrame]
CHUNK = 1_000_000

FIRST = "João Maria José Ana António Inês Luís Conceição André Márcia Sérgio Cláudia Érica Paulo Júlia".split()
LINKS = ["da", "de", "do", "dos"]
SYLLABLES = "ba bé ca ção da di fa fé ga gui lha lo ma mã na nho pa pó ra ré sa só ta tú va vi za zê".split()


def generator() -> np.random.Generator:
    return np.random.default_rng(2009)


def spell(numbers: Integers, parts: list[str], length: int) -> pl.Series:
    """Distinct numbers give distinct words of `length` parts."""
    table = pl.Series(parts)
    word = table.gather(numbers % len(parts))
    for place in range(1, length):
        word = word + table.gather(numbers // len(parts) ** place % len(parts))
    return word


def distinct(rng: np.random.Generator, count: int, below: int) -> Integers:
    return rng.choice(below, count, replace=False).astype(np.int64)


def race(scale: float, laps: int = 100) -> Frames:
    rng, cars = generator(), int(100_000 * scale)
    for lap in range(1, laps + 1):
        frame = pl.DataFrame({"car": rng.permutation(cars) + 1, "ms": rng.integers(80_000, 100_000, cars)})
        time = (pl.col("ms") // 1000).cast(pl.String) + "." + (pl.col("ms") % 1000).cast(pl.String).str.zfill(3)
        yield frame.select("car", lap=pl.lit(lap), time=time)


def medals(scale: float) -> Frames:
    rng, podiums = generator(), int(10_000_000 * scale)
    countries = spell(distinct(rng, 200, 26**3), list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), 3)
    weights = 1 / np.arange(1, 201)
    for start in range(0, podiums, CHUNK):
        drawn = rng.choice(200, (3, min(CHUNK, podiums - start)), p=weights / weights.sum())
        yield pl.DataFrame(
            {medal: countries.gather(drawn[at]) for at, medal in enumerate(["gold", "silver", "bronze"])}
        )


def contest(scale: float) -> Frames:
    rng, letters = generator(), list("abcdefghijklmnopqrstuvwxyz")
    numbers = distinct(rng, int(2_000_000 * scale), 26**6)
    for start in range(0, len(numbers), CHUNK):
        chunk = numbers[start : start + CHUNK]
        # Six letters make the names distinct, and up to six more vary their length.
        frame = pl.DataFrame(
            {
                "head": spell(chunk, letters, 6),
                "tail": spell(rng.integers(0, 26**6, len(chunk)), letters, 6),
                "more": rng.integers(0, 7, len(chunk)),
            }
        )
        scores = {f"p{task}": pl.Series(rng.integers(0, 101, len(chunk))) for task in range(1, 11)}
        yield frame.select(name=pl.col("head") + pl.col("tail").str.slice(0, pl.col("more")), **scores)


def names(scale: float) -> Frames:
    rng, count = generator(), int(1_000_000 * scale)
    numbers, weights = distinct(rng, count, len(SYLLABLES) ** 6), 1 / np.arange(1, len(FIRST) + 1)
    first = pl.Series(FIRST).gather(rng.choice(len(FIRST), count, p=weights / weights.sum()))
    link = pl.Series(LINKS).gather(rng.integers(0, len(LINKS), count))
    family = [spell(part, SYLLABLES, 3).str.to_titlecase() for part in divmod(numbers, len(SYLLABLES) ** 3)]
    scores = {f"p{task}": rng.integers(0, 101, count) for task in range(1, 4)}
    yield pl.DataFrame({"nome": first + " " + link + " " + family[0] + " " + family[1], **scores})


def series(scale: float, tied: bool = False) -> Frames:
    rng, drivers = generator(), int(50_000 * scale)
    for event in range(1, 21):
        places = np.ones(drivers, np.int64) if tied else rng.permutation(drivers) + 1
        yield pl.DataFrame({"round": event, "driver": np.arange(drivers), "place": places})


def full_names(rng: np.random.Generator, count: int) -> pl.Series:
    """Distinct names of two words, of about twenty bytes."""
    family = spell(distinct(rng, count, len(SYLLABLES) ** 5), SYLLABLES, 5).str.to_titlecase()
    return pl.Series(FIRST).gather(rng.integers(0, len(FIRST), count)) + " " + family


def named_season(scale: float) -> Frames:
    """Each round lists its drivers by name, in the order that they finished."""
    rng, count = generator(), int(250_000 * scale)
    drivers = full_names(rng, count)
    for event in range(1, 21):
        finishers = drivers.gather(rng.permutation(count))
        yield pl.DataFrame({"round": event, "driver": finishers, "place": np.arange(count) + 1})


def submissions(scale: float, subtasks: int = 0, named: bool = False) -> Frames:
    """Several tries by each contestant at each task, in no order."""
    rng, rows = generator(), int(10_000_000 * scale)
    contestants = spell(distinct(rng, int(200_000 * scale), 26**8), list("abcdefghijklmnopqrstuvwxyz"), 8)
    if named:
        contestants = full_names(rng, len(contestants))
    tasks = pl.Series(list("ABCDEF"))
    for start in range(0, rows, CHUNK):
        count = min(CHUNK, rows - start)
        columns = {
            "name": contestants.gather(rng.integers(0, len(contestants), count)),
            "task": tasks.gather(rng.integers(0, len(tasks), count)),
        }
        if subtasks:
            columns["subtask"] = pl.Series(rng.integers(1, subtasks + 1, count))
        yield pl.DataFrame({**columns, "score": rng.integers(0, 100 // max(subtasks, 1) + 1, count)})


def swiss(scale: float) -> Frames:
    """Nine rounds, paired at random. One game in a hundred is forfeited, and a few players have byes."""
    rng, players = generator(), 2 * int(50_000 * scale)
    names = spell(distinct(rng, players, 26**8), list("abcdefghijklmnopqrstuvwxyz"), 8)
    results = pl.Series(["1-0", "0-1", "1/2-1/2", "+/-"])
    for event in range(1, 10):
        white, black = rng.permutation(players)[players // 200 * 2 :].reshape(2, -1)
        result = results.gather(rng.choice(len(results), len(white), p=[0.37, 0.32, 0.3, 0.01]))
        games = {"white": names.gather(white), "black": names.gather(black), "result": result}
        yield pl.DataFrame({"round": event, **games})


def icpc(scale: float, tied: bool = False) -> Frames:
    rng, rows = generator(), int(1_000_000 * scale)
    teams, problems = np.arange(rows) // 20, np.arange(rows) % 10
    seconds = np.full(rows, 600) if tied else rng.integers(0, 18_000, rows)
    verdicts = pl.Series(["AC", "WA", "TLE", "CE"]).gather(
        np.zeros(rows, np.int64) if tied else rng.integers(0, 4, rows)
    )
    frame = pl.DataFrame({"team": teams, "problem": problems, "time": seconds, "verdict": verdicts})
    yield frame.sample(fraction=1, shuffle=True, seed=2009)


def league(scale: float, tied: bool = False) -> Frames:
    rng, teams = generator(), round((1_000_000 * scale) ** 0.5)
    home, away = np.nonzero(~np.eye(teams, dtype=bool))
    goals = np.zeros((2, len(home)), np.int64) if tied else rng.poisson(1.3, (2, len(home)))
    yield pl.DataFrame({"home": home, "away": away, "home_score": goals[0], "away_score": goals[1]})


def chain(scale: float) -> Frames:
    """Each team draws with the next, so a head-to-head that is applied again parts only two of them each time."""
    teams = np.arange(int(1_000_000 * scale))
    yield pl.DataFrame({"home": teams, "away": teams + 1, "home_score": 0, "away_score": 0})


MAKERS: dict[str, Callable[[float], Frames]] = {
    "race": race,
    "long race": lambda scale: race(1, round(100 * scale)),
    "medals": medals,
    "contest": contest,
    "names": names,
    "submissions": submissions,
    "subtasks": lambda scale: submissions(scale, subtasks=4),
    "season": lambda scale: series(5 * scale),
    "named submissions": lambda scale: submissions(scale, named=True),
    "named season": named_season,
    "swiss": swiss,
    "series": series,
    "series-tied": lambda scale: series(scale, tied=True),
    "icpc": icpc,
    "icpc-tied": lambda scale: icpc(scale, tied=True),
    "la-liga": league,
    "la-liga-tied": lambda scale: league(scale, tied=True),
    "euro": league,
    "euro-tied": chain,
}


def make(name: str, scale: float, folder: Path) -> Path:
    """Writes an input, unless an earlier run left it there."""
    path = folder / f"{name}-{scale:g}.csv"
    if not path.exists():
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            for at, frame in enumerate(MAKERS[name](scale)):
                if name == "names":
                    frame.write_csv(file, separator=";", line_terminator="\r\n", quote_style="non_numeric")
                else:
                    frame.write_csv(file, include_header=at == 0)
        partial.rename(path)
    return path
