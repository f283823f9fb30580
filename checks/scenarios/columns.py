"""The cells of one column of a user's table, read as numbers or as two classes."""

from __future__ import annotations

import math
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from impl.sample import Array

MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "."}
NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+−]?\d+)?")
# Meant as a number, though we may not read it: 12%, $5, (3), 1 000, 1.234,5, <0.1, -inf.
QUANTITY = re.compile(
    r"[-+−–(<>'$€£¥\s]*([.,]?\d[\d.,'’\s]*+([eE][-+−]?\d+)?|inf)[-)%$€£¥\s]*", re.I
)
DATE = re.compile(r"\d\d?\.\d\d?\.\d{2}(\d{2})?")
GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234: about one, or over a thousand?


@dataclass(frozen=True)
class Column:
    name: str
    place: int  # from 1
    cells: list[str]
    rows: list[int]  # the row number of each cell

    def __str__(self) -> str:
        return f"column {self.name!r}" if self.name else f"column {self.place}"

    def fault(self, cell: str, why: str) -> ValueError:
        """An error at the first cell with this content."""
        row = self.rows[self.cells.index(cell)]
        return ValueError(f"row {row}, {self}: {repr(cell[:40]) if cell else 'the cell'} {why}")

    @cached_property
    def _plain(self) -> Array | None:
        """The usual case, all at once: finite numbers with a decimal point if any."""
        with suppress(ValueError):
            values = np.fromiter(map(float, self.cells), np.float64)
            if np.isfinite(values).all() and "_" not in "".join(self.cells):  # Python reads 1_0
                return values
        return None

    def why_no_feature(self) -> str:
        """Empty for a column that is meant to hold numbers, even if some cells are wrong."""
        if not self.name:
            return "no name, like a row index"
        if self._plain is not None:
            return ""
        present = [cell for cell in self.cells if cell.casefold() not in MISSING]
        if not present:
            return "empty"
        # Each word counts once, so that many cells of "unknown" do not hide a column of numbers.
        words = {cell for cell in present if not _is_quantity(cell)}
        if sum(cell not in words for cell in present) >= len(words):
            return ""
        return f"text, such as {next(cell for cell in present if cell in words)[:20]!r}"

    def numbers(self, mark: str) -> Array:
        """The cells as floats, where `mark` is the decimal mark."""
        if self._plain is not None and mark != ",":
            return self._plain
        return np.array([self._number(cell, mark) for cell in self.cells])

    def _number(self, cell: str, mark: str) -> float:
        if not NUMBER.fullmatch(cell):
            if cell.casefold() in MISSING:
                raise self.fault(cell, "is a missing value: fill it in, or remove the row")
            raise self.fault(cell, "is not a plain number, in a column of numbers")
        if ("," if mark == "." else ".") in cell:
            raise self.fault(cell, f"does not use {mark!r}, the decimal mark of other cells")
        value = _float(cell)
        if not math.isfinite(value):
            raise self.fault(cell, "is too large for double precision")
        return value

    def classes(self) -> tuple[Array, list[str]]:
        """Labels in {0, 1}, and how each is spelled. The larger number or later word is 1."""
        keys = {cell: _class_key(cell) for cell in dict.fromkeys(self.cells)}
        spelling: dict[float | str, str] = {}
        for cell, key in keys.items():
            if cell.casefold() in MISSING:
                raise self.fault(cell, "is a missing label: fill it in, or remove the row")
            if cell == self.name:
                raise self.fault(cell, "is also the column's name: one header row is needed")
            spelling.setdefault(key, cell)
            if len(spelling) > 2:
                first, second, _ = spelling.values()
                why = f"is a third class, after {first!r} and {second!r}; two are needed"
                raise self.fault(cell, why)
        if len(spelling) == 1:
            raise ValueError(f"{self} has one class only, {self.cells[0]!r}; two are needed")
        words = [key for key in spelling if isinstance(key, str)]
        if len(words) == 1:
            raise self.fault(spelling[words[0]], "is text, but the other label is a number")
        low, high = sorted(spelling, reverse=set(spelling) == {"+", "-"})
        y = np.array([keys[cell] == high for cell in self.cells])
        return y, [spelling[low], spelling[high]]


def decimal_mark(columns: list[Column], delimiter: str) -> str:
    """The mark of the first number that can be read in one way only. Empty if none has one."""
    doubtful: dict[int, tuple[Column, str, str]] = {}
    for column in columns:
        for cell in column.cells:
            if ("." in cell or "," in cell) and NUMBER.fullmatch(cell):
                mark = "." if "." in cell else ","
                # Only tables with semicolons come from places where a point groups thousands.
                if not GROUPED.fullmatch(cell) or (mark == "." and delimiter != ";"):
                    return mark
                doubtful.setdefault(column.place, (column, cell, mark))
    mark = ""
    for column, cell, mark in doubtful.values():
        # Three decimals throughout a column is a format, and either reading gives the same order.
        if mark == delimiter or not all(map(GROUPED.fullmatch, column.cells)):
            either = f"{cell.replace(mark, '')} or {cell.replace(mark, '.')}0"
            raise column.fault(cell, f"could be {either}: write it in one of these ways")
    return mark


def _is_quantity(cell: str) -> bool:
    return bool(QUANTITY.fullmatch(cell)) and not DATE.fullmatch(cell)


def _float(cell: str) -> float:
    return float(cell.replace(",", ".").replace("−", "-"))


def _class_key(cell: str) -> float | str:
    return _float(cell) if NUMBER.fullmatch(cell) else unicodedata.normalize("NFC", cell).casefold()
