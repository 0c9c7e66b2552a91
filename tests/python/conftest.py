"""These tests run against the installed wheel: see `python/check`."""

import shutil
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

Command = Callable[..., str]


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A test fails on a warning that it does not expect."""
    for item in items:
        if item.path.parent == Path(__file__).parent and not item.get_closest_marker("filterwarnings"):
            item.add_marker(pytest.mark.filterwarnings("error::standings.StandingsWarning"))
            item.add_marker(pytest.mark.filterwarnings("ignore::standings.StandingsNote"))


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Each test has a folder with a copy of the examples."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command() -> Command:
    """Runs the command that came in the wheel, and gives its output."""
    program = Path(sysconfig.get_path("scripts"), "standings")
    return lambda *arguments: subprocess.run([program, *arguments], capture_output=True, encoding="utf-8").stdout
