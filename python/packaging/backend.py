"""Builds as maturin does, and adds the command.

maturin puts a module or a program in a wheel, but not both. So the program is built first, into the folder of data
that maturin packs and pip unpacks onto the PATH. It is then the very command that `cargo install` gives.

`pip install . --config-settings profile=dev` chooses Cargo's profile for both.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin  # type: ignore[import-untyped]

DATA = Path(__file__).parent / "data"

Settings = Mapping[str, Any] | None


@contextmanager
def _data_folder() -> Iterator[Path]:
    shutil.rmtree(DATA, ignore_errors=True)
    (DATA / "scripts").mkdir(parents=True)
    try:
        yield DATA / "scripts"
    finally:
        shutil.rmtree(DATA)


def _build_command(profile: str) -> Path:
    if not shutil.which("cargo"):
        sys.exit("Building standings from its source needs Rust: see https://rustup.rs")
    command = ["cargo", "build", "--locked", "--profile", profile, "--bin", "standings"]
    build = subprocess.run([*command, "--message-format=json-render-diagnostics"], stdout=subprocess.PIPE, check=True)
    messages = [json.loads(line) for line in build.stdout.splitlines()]
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    profile = (config_settings or {}).get("profile", "release")
    settings = {"maturin.build-args": ["--profile", profile]}
    with _data_folder() as scripts:
        shutil.copy(_build_command(profile), scripts)
        return str(maturin.build_wheel(wheel_directory, settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    with _data_folder():
        return str(maturin.build_sdist(sdist_directory, config_settings))
