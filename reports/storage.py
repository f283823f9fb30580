"""Writing and reading the results file."""

from __future__ import annotations

import dataclasses
import json
import math
import os
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from reports.results import FORMAT, Results

LARGEST_FILE = 200 * 2**20  # bytes


def save(results: Results, path: Path) -> None:
    text = json.dumps(_plain(results), ensure_ascii=False, allow_nan=False)
    write_text(path, text + "\n")


def load(path: Path) -> Results:
    """Read a results file. Whatever is wrong with it is a ValueError of one line."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > LARGEST_FILE:
        raise ValueError(f"{path} is over {LARGEST_FILE // 2**20} MB, the limit for a results file")
    try:
        data = msgspec.json.decode(content)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"{path} is cut short or is not a results file ({error})") from None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError(f"{path} is not a boostcheck results file: it has no format number")
    if version > FORMAT:
        raise ValueError(
            f"{path} has format {version}, and this boostcheck reads format {FORMAT}: upgrade it"
        )
    for table in ("claims", "checks"):
        if isinstance(data.get(table), list):
            data[table] = [_without_nulls(record) for record in data[table]]
    try:
        return msgspec.convert(_without_nulls(data), Results)
    except msgspec.ValidationError as error:
        raise ValueError(f"{path} is not a boostcheck results file: {error}") from None


def as_stored(results: Results) -> Results:
    """What saving and loading would give: plain numbers, and None for those not finite."""
    return msgspec.convert(_plain(results), Results)


def write_text(path: Path, text: str) -> None:
    # Under a non-UTF-8 locale Python holds the bytes of a file name as surrogates.
    write_atomically(path, text.encode(errors="surrogateescape").decode(errors="replace").encode())


def write_atomically(path: Path, content: bytes) -> None:
    """Afterwards the file holds either all of `content` or what it held before."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # some file systems report a full disk only here
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _without_nulls(record: Any) -> Any:
    """A null field does not apply, so it takes its default."""
    if not isinstance(record, dict):
        return record
    return {name: value for name, value in record.items() if value is not None}


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {f.name: _plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if hasattr(value, "tolist"):  # NumPy; a long double stays itself
        listed = value.tolist()
        return _plain(float(listed) if type(listed) is type(value) else listed)
    return str(value)  # exact numbers keep their digits: "9/50"
