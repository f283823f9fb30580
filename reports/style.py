"""The one look of every figure. The rest of it is in the matplotlibrc beside this file."""

from __future__ import annotations

import textwrap
from typing import Any

from matplotlib.figure import Figure as Canvas

from reports.wording import printable

# Okabe and Ito's palette, which people with colour blindness can tell apart, less its yellow.
BLUE, VERMILION, GREEN, PURPLE = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
ORANGE, SKY = "#e69f00", "#56b4e9"
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)
INK, GREY, SHADE = "#1b1f24", "#6b7280", "#e4e4e7"
MARKERS = "osD^PXh"  # one more than the colours, so that the pairs do not repeat


def wrapped(text: str, width: int, lines: int = 3) -> list[str]:
    return textwrap.wrap(printable(text), width, max_lines=lines, placeholder=" …")


def write(canvas: Canvas, x: float, y: float, text: str, **options: Any) -> None:
    """Put text at a position in inches from the lower left corner."""
    canvas.text(x, y, text, transform=canvas.dpi_scale_trans, **options)
