"""The library's excerpt of a table, in markup that takes a notebook's own style."""

from html import escape
from typing import Any


def _tag(name: str, text: str, attributes: str = "") -> str:
    # A notebook would take what stands between two dollar signs for a formula, unless they are in different elements.
    return f"<{name}{attributes}>{escape(text).replace('$', '<span>$</span>')}</{name}>"


def _table(section: dict[str, Any], all_columns: list[dict[str, Any]]) -> str:
    columns = [all_columns[at] for at in section["columns"]]
    sides = ["right" if column["numeric"] else "left" for column in columns]
    lines = ["<table>"]
    if section["heading"]:
        lines.append(_tag("caption", section["heading"]))
    headers = [_tag("th", column["label"], f' style="text-align:{sides[at]}"') for at, column in enumerate(columns)]
    lines.append(f"<thead><tr>{''.join(headers)}</tr></thead><tbody>")
    for row in section["rows"]:
        cells = []
        for at, text in enumerate(row["cells"]):
            struck = ";text-decoration:line-through" if at in row["struck"] else ""
            cells.append(_tag("td", text, f' style="text-align:{sides[at]}{struck}"'))
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return "\n".join([*lines, "</tbody></table>"])


def html(excerpt: dict[str, Any]) -> str:
    parts = [_tag("h4", excerpt["title"])] if excerpt["title"] else []
    parts += [_tag("p", notice) for notice in excerpt["notices"]]
    parts += [_table(section, excerpt["columns"]) for section in excerpt["sections"]]
    shown = sum(len(section["rows"]) for section in excerpt["sections"])
    if shown < excerpt["total"]:
        parts.append(_tag("p", f"… {shown} / {excerpt['total']}"))
    else:
        parts += [_tag("p", note) for note in excerpt["notes"]]
    return "\n".join(["<div>", *parts, "</div>"])
