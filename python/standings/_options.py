"""Keyword arguments, as the options of the command."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, TypedDict

from ._cells import text_of

Names: TypeAlias = str | Sequence[str]
Pairs: TypeAlias = str | Sequence[str] | Mapping[str, object]


class Options(TypedDict, total=False):
    """The options of `standings rank`, with `_` for `-`."""

    across: int | None
    age_on: str | dt.date | None
    bands: Pairs | None
    by: Names | None
    column: Pairs | None
    counting: int | None
    dates: str | None
    decimal: str | None
    delimiter: str | None
    detail: bool | None
    encoding: Pairs | None
    hide: Names | None
    note: str | None
    rank_within: str | Sequence[Names] | None
    set: Pairs | None
    sheet: str | int | None
    short_names: bool | None
    show: Names | None
    since: str | int | dt.date | None
    teams: str | None
    tell_apart: Names | None
    title: str | None
    top: int | None
    where: Pairs | None
    why: bool | None


REPEATED = {"bands", "column", "encoding", "hide", "rank_within", "set", "show", "tell_apart", "where"}
"""A list gives one of these options several times. For any other, it is one value with commas."""

REPEATED_FOR_A_KEY = {"column", "where"}
"""The same, of a list in a dict."""


def as_typed(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each option's name and value, as they are on the command line."""
    pairs = []
    for name, value in options.items():
        if value is not None:
            pairs += [(name.replace("_", "-"), text) for text in _values(name, value)]
    return pairs


def _values(name: str, value: object) -> list[str]:
    if not isinstance(value, Mapping):
        return [_with_commas(item) for item in (_list(value) if name in REPEATED else [value])]
    texts = []
    for key, given in value.items():
        items = _list(given) if name in REPEATED_FOR_A_KEY else [given]
        if not items:
            # Saying nothing would keep every row, which is the opposite of what was asked.
            raise ValueError(f"{name} has no values for {key!r}")
        texts += [f"{text_of(key)}={_with_commas(item)}" for item in items]
    return texts


def _list(value: object) -> list[object]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _with_commas(value: object) -> str:
    return ",".join(text_of(item) for item in _list(value))
