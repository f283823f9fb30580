"""A drawing process: figures in on standard input, SVG and PDF out. See `reports.gallery`."""

from __future__ import annotations

import gc
import io
import pickle
import sys

from matplotlib.backends.backend_pdf import FigureCanvasPdf
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.patheffects import Normal
from matplotlib.text import Text

from reports.curves import draw_curves
from reports.gallery import Drawing
from reports.programs import draw_frames
from reports.results import Figure


def draw(figure: Figure) -> Drawing:
    svg, pdf = io.BytesIO(), io.BytesIO()
    try:
        canvas = draw_frames(figure) if figure.frames else draw_curves(figure)
        FigureCanvasSVG(canvas).print_svg(svg, metadata={"Date": None})
        # Letters as outlines: publishers refuse Type 3 fonts, and embedding TrueType is 5x slower.
        for text in canvas.findobj(Text):
            text.set_path_effects([Normal()])
        FigureCanvasPdf(canvas).print_pdf(pdf, metadata={"CreationDate": None})
    except (ValueError, OverflowError) as error:  # one malformed figure must not cost the report
        return Drawing(problem=str(error))
    return Drawing(svg.getvalue(), pdf.getvalue())


if __name__ == "__main__":
    gc.freeze()  # the collector need not walk through matplotlib itself again and again
    pickle.dump([draw(figure) for figure in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
