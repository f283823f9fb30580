"""A user's table as a distribution. What could be read in two ways is refused, by cell."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from checks.scenarios.columns import Column, decimal_mark
from impl.sample import Sample

MOST_BYTES, MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 100 * 2**20, 1_000_000, 2_000, 5_000_000
DELIMITERS = ",;\t|"
HEADER_WITHIN = 20  # rows, not counting blank ones
OPENING = 2**20  # characters in which the header is looked for

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Table:
    sample: Sample
    features: list[str]
    notes: list[str]  # every choice that was made in reading it


def read_table(path: str | Path, label: str) -> Table:
    """Read a CSV file whose column `label` holds two classes. Each row weighs the same."""
    try:
        return _table(_text(Path(path)), label)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ValueError(f"the file is over the limit of {MOST_BYTES // 2**20} MB")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise ValueError(error.strerror) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8 text: save the table as CSV UTF-8") from None


def _table(text: str, label: str) -> Table:
    delimiter, (header_row, header) = _header(text, label)
    _refuse_if_large(text, delimiter, len(header))
    body = (row for row in _rows(text, delimiter) if row[0] > header_row)
    columns = _columns(header, body)
    notes = [f"The header is row {header_row}; what is above it is left out."] * (header_row > 1)

    target = _label_column(columns, label)
    y, names = target.classes()
    notes.append(f"In {target}, {names[1]!r} is label 1 and {names[0]!r} is label 0.")

    features, left_out = [], []
    for column in columns:
        if column is target or not (column.name or any(column.cells)):
            continue
        if reason := column.why_no_feature():
            left_out.append(f"{column} ({reason})")
        else:
            features.append(column)
    notes += [f"Left out: {', '.join(left_out)}."] * bool(left_out)
    if not features:
        raise ValueError(" ".join(["there is no column of numbers beside the label.", *notes[-1:]]))
    mark = decimal_mark(features, delimiter)
    if mark == "," or (mark and delimiter == ";"):
        notes.append(f"In numbers, {mark!r} is read as the decimal mark.")
    x = np.column_stack([column.numbers(mark) for column in features])
    used = [column.name for column in features]
    notes.append(f"{len(y):,} rows. Features: {_listed(used)}.")
    return Table(Sample(x, y), used, notes)


def _rows(text: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    """The rows that are not blank."""
    csv.field_size_limit(OPENING)  # Split at the wrong delimiter, a whole line is one cell.
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if "".join(cells).strip():
                yield number, cells
    except csv.Error as error:
        raise ValueError(f"row {number + 1} has a stray quote or a huge cell ({error})") from None


def _header(text: str, label: str) -> tuple[str, Row]:
    """The delimiter and the row that make `label` the name of a column."""
    openings = {
        delimiter: list(islice(_rows(text[:OPENING], delimiter, strict=False), HEADER_WITHIN))
        for delimiter in DELIMITERS
    }
    for delimiter, rows in openings.items():
        for index, (number, cells) in enumerate(rows):
            if _filled(cells) > 1 and _folded(label) in map(_folded, cells):
                for above, title in rows[:index]:
                    if _filled(title) >= _filled(cells) and len(title) == len(cells):
                        raise ValueError(
                            f"{label!r} is in row {number}, but row {above} is as full: "
                            "the header must be the first full row"
                        )
                return delimiter, (number, cells)
    rows = [row for opening in openings.values() for row in opening]
    if not rows:
        raise ValueError("the file is empty")
    number, cells = max(rows, key=lambda row: (_filled(row[1]), -row[0]))
    if len(cells) > MOST_COLUMNS:
        raise ValueError(f"row {number} is over the limit of {MOST_COLUMNS:,} columns")
    if _filled(cells) == 1:
        raise ValueError("there is one column only; separate columns by commas, semicolons or tabs")
    raise ValueError(f"no column is named {label!r}; row {number} has {_listed(cells)}")


def _refuse_if_large(text: str, delimiter: str, width: int) -> None:
    """Counting characters takes a moment where parsing would take many seconds."""
    lines = max(text.count("\n"), text.count("\r"))
    if width > MOST_COLUMNS:
        raise ValueError(f"{width:,} columns are over the limit of {MOST_COLUMNS:,}")
    if lines > MOST_ROWS + HEADER_WITHIN:
        raise ValueError(f"{lines:,} lines are over the limit of {MOST_ROWS:,} rows")
    if (cells := text.count(delimiter) + lines - width) > MOST_CELLS:
        raise ValueError(f"about {cells:,} cells are over the limit of {MOST_CELLS:,}")


def _columns(header: list[str], body: Iterator[Row]) -> list[Column]:
    width = max(index for index, name in enumerate(header) if name.strip()) + 1
    numbers: list[int] = []
    flat: list[str] = []
    for number, cells in body:
        if len(cells) < width:
            raise ValueError(f"row {number} ends before column {header[len(cells)].strip()!r}")
        if len(cells) > width and _filled(cells[width:]):
            raise ValueError(
                f"row {number} goes on past the last column, {header[width - 1].strip()!r}: "
                "is there a decimal comma, or a column without a name?"
            )
        numbers.append(number)
        flat += cells[:width]
    if not numbers:
        raise ValueError("there are no rows below the header")
    if len(numbers) > MOST_ROWS:
        raise ValueError(f"{len(numbers):,} rows are over the limit of {MOST_ROWS:,}")
    return [
        Column(name.strip(), index + 1, list(map(str.strip, flat[index::width])), numbers)
        for index, name in enumerate(header[:width])
    ]


def _label_column(columns: list[Column], label: str) -> Column:
    found = [column for column in columns if column.name == label]
    found = found or [column for column in columns if _folded(column.name) == _folded(label)]
    if len(found) > 1:
        raise ValueError(f"columns {found[0].place} and {found[1].place} are both named {label!r}")
    if not found:
        raise ValueError(f"no column is named {label!r}")
    return found[0]


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name.strip()[:40]) for name in names[:40]) + ", …" * (len(names) > 40)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
