"""CSV and Markdown, in which a user's text stays text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from reports import wording
from reports.results import Figure, Results


def figure_csv(figure: Figure) -> str:
    if figure.frames:
        header = ["step", "title", "node", "label", "if_0", "if_1", "positive_share", "changed"]
        nodes = [
            [
                *(step, frame.title, index, node.label),
                *[*node.children, None, None][:2],
                *(node.positive_share, node.changed),
            ]
            for step, frame in enumerate(figure.frames)
            for index, node in enumerate(frame.nodes)
        ]
        return _csv([header, *nodes])
    header = ["series", "style", figure.x_label or "x", figure.y_label or "y", "lower", "upper"]
    points = [
        [series.label, series.style, *point]
        for series in figure.series
        for point in zip_longest(series.x, series.y, series.lower or (), series.upper or ())
    ]
    return _csv([header, *points])


def sweep_csv(results: Results) -> str:
    names = list(dict.fromkeys(name for check in results.checks for name in check.parameters))
    columns = ["estimate", "lower", "upper", "relation", "bound", "trials", "verdict"]
    # A parameter called `bound` must not hide the column of that name.
    header = [f"parameter {name}" if name in ["check", *columns] else name for name in names]
    rows = [
        [
            check.id,
            *(check.parameters.get(name) for name in names),
            *(getattr(check, column) for column in columns),
        ]
        for check in results.checks
    ]
    return _csv([["check", *header, *columns], *rows])


def _csv(rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue()


def _inert(cell: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe leads."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell


def markdown_text(text: str) -> str:
    """Text on one line, with whatever Markdown or GitHub would act on escaped."""
    line = wording.printable(" ".join(text.split()))
    line = re.sub(r"[\\`*_\[\]<>|$~&#@]|^[-+](?=[- ])", r"\\\g<0>", line)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", line)  # or it would start a numbered list


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *([markdown_text(c) for c in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def markdown_list(title: str, lines: Iterable[str]) -> list[str]:
    """The blocks of a section, or none if it would be empty."""
    items = "\n".join(f"- {markdown_text(line)}" for line in lines)
    return [f"## {title}", items] if items else []


def markdown_code(text: str) -> str:
    fence = "`" * (1 + max([2, *map(len, re.findall("`+", text))]))
    return f"{fence}text\n{wording.printable(text)}\n{fence}"
