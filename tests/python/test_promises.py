"""What every later release must keep, and what the manual shows."""

import contextlib
import doctest
import inspect
import io
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import standings
from conftest import ROOT, Command
from standings._options import Options

UPDATE = os.environ.get("UPDATE") == "1"
SNAPSHOT = Path(__file__).with_name("names.txt")


def parameters(name: str, function: Callable[..., object]) -> Iterator[str]:
    for at, parameter in enumerate(inspect.signature(function).parameters.values()):
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        if parameter.kind == parameter.KEYWORD_ONLY:
            yield f"{name} keyword {parameter.name}{default}"
        elif parameter.kind == parameter.POSITIONAL_OR_KEYWORD and parameter.name != "self":
            yield f"{name} argument {at} {parameter.name}{default}"


def public_names() -> Iterator[str]:
    table = standings.rank("medals", "examples/medals.csv")
    messages = [standings.StandingsError(""), standings.StandingsWarning(""), standings.StandingsNote("")]
    yield from [*standings.__all__, "__version__"]
    yield from parameters("rank", standings.rank)
    yield from (f"rank keyword {option}" for option in Options.__annotations__)
    for value in [table, table.check("examples/published-medals.csv"), *messages]:
        kind = type(value)
        yield from (f"{kind.__name__} is {base.__name__}" for base in kind.__mro__[1:-1] if base.__name__[0] != "_")
        for name in set(dir(value)) - set(dir(Exception)):
            if not name.startswith("_"):
                yield f"{kind.__name__}.{name}"
                if inspect.ismethod(member := getattr(value, name)):
                    yield from parameters(f"{kind.__name__}.{name}", member)


def test_no_public_name_is_ever_lost() -> None:
    promised, present = set(SNAPSHOT.read_text().splitlines()), set(public_names())
    assert promised - present == set(), "these were promised, and UPDATE=1 does not take them back"
    if UPDATE:
        SNAPSHOT.write_text("".join(f"{name}\n" for name in sorted(present)))
    else:
        assert present - promised == set(), "to promise these for good, run with UPDATE=1"


def test_nothing_is_public_by_accident() -> None:
    assert [name for name in dir(standings) if not name.startswith("_")] == standings.__all__


def test_every_option_of_the_command_is_a_keyword(command: Command) -> None:
    typed = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command("rank", "--help"), re.MULTILINE)
    keywords = {*Options.__annotations__, "roster", "decisions", "lang"}
    assert {option.replace("-", "_") for option in typed} - {"help", "format", "output"} == keywords


def test_the_module_and_the_command_have_one_version(command: Command) -> None:
    assert command("--version") == f"standings {standings.__version__}\n"


def test_neither_pandas_nor_polars_is_imported() -> None:
    program = """
import datetime, sys, standings
standings.rank("race", [{"name": "Ana", "time": datetime.timedelta(minutes=40)}])._repr_html_()
assert not {"numpy", "pandas", "polars", "pyarrow"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_manual_shows_what_its_examples_print() -> None:
    page = ROOT / "docs/python.md"
    variables: dict[str, Any] = {}

    def transcript(block: re.Match[str]) -> str:
        out = io.StringIO()
        for example in doctest.DocTestParser().get_examples(block[1]):
            print(">>>", example.source.rstrip().replace("\n", "\n... "), file=out)
            with contextlib.redirect_stdout(out):
                exec(compile(example.source, str(page), "single"), variables)
        return f"```pycon\n{out.getvalue()}```"

    shown = page.read_text(encoding="utf-8")
    actual, blocks = re.subn(r"```pycon\n(.*?)```", transcript, shown, flags=re.DOTALL)
    assert blocks >= 4
    if UPDATE:
        page.write_text(actual, encoding="utf-8")
    else:
        assert actual == shown
    assert doctest.testmod(standings) == (0, 3)
