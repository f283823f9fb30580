"""LaTeX to MathML, which browsers typeset offline and without scripts."""

from __future__ import annotations

import html
from functools import cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

# LaTeX can also ask for links and styles, and a results file may be anyone's.
_LAYOUT = {
    *("accent", "accentunder", "columnalign", "depth", "displaystyle", "fence", "form", "height"),
    *("largeop", "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits"),
    *("rspace", "scriptlevel", "separator", "stretchy", "width"),
}


@cache
def mathml(latex: str, display: bool = True) -> Markup:
    """The formula, or its source as text if it cannot be parsed."""
    try:
        body = Markup().join(map(_serialised, convert_to_element(latex, display="block")))
    except Exception:  # the converter's errors share no base class
        return Markup("<code>{}</code>").format(latex)
    return Markup('<math displaystyle="{}">{}</math>').format(str(display).lower(), body)


def _serialised(element: Element) -> Markup:
    """The converter's own serialiser undoes its escaping, so that \\text{<b>} becomes a tag."""
    attributes = Markup().join(
        Markup(' {}="{}"').format(name, value)
        for name, value in element.attrib.items()
        if name in _LAYOUT
    )
    content = escape(html.unescape(element.text or "")) + Markup().join(map(_serialised, element))
    return Markup("<{0}{1}>{2}</{0}>").format(element.tag, attributes, content)
