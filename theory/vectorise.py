"""A sympy expression as a NumPy function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp
from sympy.printing.numpy import SciPyPrinter


def compiled(symbols: Sequence[sp.Symbol], expression: Any) -> Callable[..., Any]:
    """Symbols are renamed as they are printed, so that one called `gamma` hides no function.

    Substituting new symbols would make sympy evaluate every part of the expression again.
    """
    names = {symbol: f"_argument{i}" for i, symbol in enumerate(symbols)}

    class Printer(SciPyPrinter):
        def _print_Symbol(self, symbol: sp.Symbol) -> str:
            return names.get(symbol) or super()._print_Symbol(symbol)

    printer = Printer({"fully_qualified_modules": False, "allow_unknown_functions": True})
    arguments = [sp.Symbol(name) for name in names.values()]
    # As text, or lambdify would also put each symbol into the function's namespace by its name.
    source = printer.doprint(expression)
    return sp.lambdify(arguments, source, ["scipy", "numpy"], printer, docstring_limit=0)
