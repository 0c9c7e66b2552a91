"""The manual's examples, through the WebAssembly build. It must give the command's bytes."""

import json
import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import pytest
from browsers import BINARY, ROOT

FORMATS = ["table", "csv", "json", "markdown", "html"]
SWITCHES = ["why", "detail", "short-names"]


@dataclass
class Command:
    verb: str
    operands: list[str] = field(default_factory=list)
    options: list[tuple[str, str]] = field(default_factory=list)

    def take(self, name: str) -> list[str]:
        values = [value for known, value in self.options if known == name]
        self.options = [option for option in self.options if option[0] != name]
        return values

    def run(self, folder: Path, *more: str) -> bytes:
        options = [f"--{name}" if name in SWITCHES else f"--{name}={value}" for name, value in self.options]
        arguments = [str(BINARY), self.verb, *self.operands, *options, *more]
        return subprocess.run(arguments, cwd=folder, capture_output=True).stdout


def parse(line: str) -> Command | None:
    """None for a line that is not one plain run on files."""
    words = shlex.split(line)
    if words[0] != "standings" or words[1] not in ("rank", "explain", "check"):
        return None
    if any(word in ("|", "&&", "--account") or word.startswith((">", "2>", "<")) or "*." in word for word in words):
        return None
    command, rest = Command(words[1]), iter(words[2:])
    for word in rest:
        if word.startswith("-"):
            name = word.lstrip("-")
            command.options.append((name, "true" if name in SWITCHES else next(rest)))
        else:
            command.operands.append(word)
    for name in ["o", "output", "format"]:
        command.take(name)
    return command


def source(path: str) -> dict[str, str | None]:
    name, _, sheet = path.partition("#")
    return {"name": name, "sheet": sheet or None}


@cache
def engine() -> subprocess.Popen[str]:
    """It ends with the tests, when its input closes."""
    runner = Path(__file__).with_name("app_engine.mjs")
    return subprocess.Popen(["node", runner], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def ask(folder: Path, job: dict[str, Any], *questions: dict[str, Any]) -> list[Any]:
    """The answers. A refusal is None."""
    files = {path.relative_to(folder).as_posix(): str(path) for path in folder.rglob("*") if path.is_file()}
    request = json.dumps({"files": files, "questions": [{**question, "job": job} for question in questions]})
    node = engine()
    assert node.stdin and node.stdout
    print(request, file=node.stdin, flush=True)
    return [reply.get("answer") for reply in json.loads(node.stdout.readline())]


def job_of(folder: Path, typed: Command) -> dict[str, Any] | None:
    """The job that the app would make of the command's files and options. None if it would refuse the rules."""
    command = Command(typed.verb, typed.operands, typed.options)
    rules, *results = command.operands
    roster, decisions = (next(map(source, command.take(name)), None) for name in ["roster", "decisions"])
    job: dict[str, Any] = {"rules": {"built_in": rules}, "results": [*map(source, results)], "roster": roster}
    job |= {"decisions": [], "options": [], "language": next(iter(command.take("lang")), "en")}
    if rules.endswith(".toml"):
        [opened] = ask(folder, job, {"ask": "open_setup", "file": rules})
        if opened is None:
            return None
        # The app knows files by their names alone.
        for named in filter(None, [opened["roster"], opened["decisions"]]):
            named["name"] = next(folder.rglob(named["name"])).relative_to(folder).as_posix()
        job |= {"rules": opened["rules"], "options": opened["options"], "roster": roster or opened["roster"]}
        decisions = decisions or opened["decisions"]
    if decisions:
        job["decisions"] = ask(folder, job, {"ask": "open_decisions", "file": decisions})[0]
    for name in ["who", "against", *(["top"] if command.verb == "check" else [])]:
        command.take(name)
    job["options"] += command.options
    return job


def compare_rank(folder: Path, command: Command, job: dict[str, Any]) -> None:
    # Text has no file name, which is what rules that give no name go by in JSON.
    formats = [name for name in FORMATS if name != "json" or not command.operands[0].endswith(".toml")]
    saving = {"ask": "save", "decisions_file": "saved.csv"}
    saved, *tables = ask(folder, job, saving, *({"ask": "write", "format": name} for name in formats))
    for name, table in zip(formats, tables, strict=True):
        assert (table or "") == command.run(folder, "--format", name).decode(), name
    if tables[0] is None:
        return

    (folder / "saved.toml").write_text(saved["rules"], "utf-8")
    (folder / "saved.csv").write_text(saved["decisions"] or "", "utf-8")
    again = Command("rank", ["saved.toml", *command.operands[1:]], [("lang", job["language"])])
    assert again.run(folder).decode() == command.run(folder).decode(), saved["rules"]
    reopened = job_of(folder, again)
    assert reopened and ask(folder, reopened, {"ask": "write", "format": "table"}) == tables[:1], saved["rules"]
    assert "built_in" in reopened["rules"] or "text" in job["rules"], saved["rules"]


def compare(folder: Path, command: Command) -> None:
    job, options = job_of(folder, command), dict(command.options)
    if job is None:
        rules = (folder / command.operands[0]).read_text("utf-8")
        assert command.run(folder) == b"" or '.toml"' in rules, "only rules that name another file may be refused"
    elif command.verb == "rank":
        compare_rank(folder, command, job)
    elif command.verb == "explain":
        [text] = ask(folder, job, {"ask": "explain", "who": [who for name, who in command.options if name == "who"]})
        assert (text or "") == command.run(folder).decode()
    else:
        top = int(options["top"]) if "top" in options else None
        [audit] = ask(folder, job, {"ask": "audit", "against": source(options["against"]), "top": top})
        assert audit["text"] == command.run(folder).decode()


def lines_typed(manual: Path) -> list[str]:
    return [line[2:] for line in manual.read_text("utf-8").splitlines() if line.startswith("$ ")]


PAGES = [path for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")] if any(map(parse, lines_typed(path)))]


@pytest.mark.parametrize("manual", sorted(PAGES), ids=lambda path: path.name)
def test_the_engine_gives_the_commands_bytes(manual: Path, tmp_path: Path) -> None:
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = {**os.environ, "PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"}
    for line in lines_typed(manual):
        if command := parse(line):
            print(line)
            compare(tmp_path, command)
        elif ">" in line:
            # It makes a file for a later example.
            subprocess.run(["bash", "-c", line], cwd=tmp_path, env=path, capture_output=True)
