"""A seeded sample of cosmic-ray's mutants of `impl`."""

import ast
from dataclasses import dataclass

from checks.harness.digest import digest


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    change: str
    source: str


def sample(tree, seed):
    """One mutant for each place in the code, in a seeded order that survives edits elsewhere.

    Drawing places rather than mutants keeps the eleven variants of each `+` from crowding out
    the subtler changes to comparisons and constants.
    """
    from cosmic_ray.ast import ast_nodes, get_ast
    from cosmic_ray.mutating import mutate_code
    from cosmic_ray.plugins import get_operator, operator_names

    operators = {name: get_operator(name) for name in sorted(operator_names())}
    operators = {
        name: operator() for name, operator in operators.items() if not operator.arguments()
    }
    places = {}
    for path in sorted((tree / "impl").rglob("*.py")):
        file, source = path.relative_to(tree).as_posix(), path.read_text(encoding="utf-8")
        nodes, lines, inert = (
            list(ast_nodes(get_ast(source))),
            source.splitlines(),
            _annotations(source),
        )
        for name, operator in operators.items():
            positions = (p for node in nodes for p in operator.mutation_positions(node))
            for occurrence, (start, _) in enumerate(positions):
                if not any(first <= start < last for first, last in inert):
                    text = lines[start[0] - 1]
                    place = digest(seed, file, text.strip(), text[: start[1]].lstrip())
                    places.setdefault(place, []).append((file, source, start[0], name, occurrence))
    for place in sorted(places):
        file, source, line, name, occurrence = min(places[place], key=lambda m: digest(place, m[3]))
        mutated = mutate_code(source, operators[name], occurrence)
        before, after = source.splitlines(), mutated.splitlines()
        old, new = (lines[line - 1].partition("  # ")[0].strip() for lines in (before, after))
        change = f"{old} -> {new if new and len(after) == len(before) else '(removed)'}"
        yield Mutant(file, line, change, mutated)


def _annotations(source):
    """Spans of type annotations, which never run."""
    nodes = ast.walk(ast.parse(source))
    found = (getattr(node, field, None) for node in nodes for field in ("annotation", "returns"))
    return [((n.lineno, n.col_offset), (n.end_lineno, n.end_col_offset)) for n in found if n]
