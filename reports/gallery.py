"""The figures folder: each figure as SVG, PDF and CSV, drawn by several processes."""

from __future__ import annotations

import base64
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from reports.results import Figure
from reports.storage import write_atomically, write_text
from reports.tables import figure_csv

FIGURES_PER_PROCESS = 6  # fewer do not repay the import of matplotlib


@dataclass(frozen=True)
class Drawing:
    svg: bytes = b""
    pdf: bytes = b""
    problem: str = ""  # why it could not be drawn


@dataclass(frozen=True)
class Picture:
    """A figure that has been saved."""

    claim: str
    figure: Figure
    stem: str  # its files, relative to the output folder, without the suffix
    drawing: Drawing

    @property
    def data_url(self) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self.drawing.svg).decode()

    @property
    def alt(self) -> str:
        figure = self.figure
        if figure.frames:
            return f"{figure.title}. Steps: {'; '.join(frame.title for frame in figure.frames)}."
        curves = []
        for series in figure.series:
            known = [y for y in series.y if y is not None]
            course = f" goes from {known[0]:.3g} to {known[-1]:.3g}" if known else ""
            curves.append(series.label + course)
        return f"{figure.title}. {figure.y_label} against {figure.x_label}: {'; '.join(curves)}."


def save_figures(figures: Sequence[tuple[str, Figure]], out: Path, jobs: int) -> list[Picture]:
    """Write the figures, each given with its claim's id, into `out`/figures."""
    processes = min(max(jobs, 1), -(-len(figures) // FIGURES_PER_PROCESS))
    shares = [[figure for _, figure in figures[i::processes]] for i in range(processes)]
    with ThreadPoolExecutor(processes or 1) as pool:
        drawn = list(pool.map(_draw_in_a_process, shares))
    pictures: list[Picture] = []
    for index, (claim, figure) in enumerate(figures):
        stem = _free_stem(f"{claim}--{figure.name}", {picture.stem for picture in pictures})
        drawing = drawn[index % processes][index // processes]
        write_text(out / f"{stem}.csv", figure_csv(figure))
        if not drawing.problem:
            write_atomically(out / f"{stem}.svg", drawing.svg)
            write_atomically(out / f"{stem}.pdf", drawing.pdf)
        pictures.append(Picture(claim, figure, stem, drawing))
    return pictures


def _free_stem(name: str, taken: set[str]) -> str:
    """A name that is safe in any file system and in a URL."""
    slug = re.sub(r"[^a-z0-9_-]+", "-", name.lower())[:100].strip("-") or "figure"
    stems = (f"figures/{slug}{f'-{n}' * (n > 1)}" for n in range(1, len(taken) + 2))
    return next(stem for stem in stems if stem not in taken)


def _draw_in_a_process(figures: list[Figure]) -> list[Drawing]:
    # Unlike multiprocessing, -P keeps the user's folder, and a `reports` in it, off the path.
    package = Path(__file__).parent
    paths = [str(package.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    settings = {"PYTHONPATH": os.pathsep.join(paths), "MPLBACKEND": "svg"}
    done = subprocess.run(
        [sys.executable, "-P", "-m", "reports.drawing"],
        input=pickle.dumps(figures),
        capture_output=True,
        cwd=package,  # matplotlib reads the matplotlibrc here, and so none of the user's
        env=os.environ | settings | {"OPENBLAS_NUM_THREADS": "1"},
        check=False,
    )
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return [Drawing(problem=last_words or "the drawing process was killed")] * len(figures)
    return pickle.loads(done.stdout)
