"""The `boostcheck` command. It parses the arguments, and imports only the command asked for."""

from __future__ import annotations

import argparse
import io
import math
import os
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

EXIT_STATUS = (
    "Exit status: 0 all well; 1 a violation, an error, a regression, missing evidence or a partial "
    "run; 2 bad usage or input."
)
MOST_JOBS = 256
WORKER_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # A user's folder named `checks` must not shadow ours.
    # Workers are the parallelism, and one thread adds up in one order.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(list(sys.argv[1:] if argv is None else argv))
    os.environ.update(WORKER_ENVIRONMENT)
    if argv is None and sys.getfilesystemencoding() == "ascii":
        # An accented path would be held as surrogates, which xdist cannot send to its workers.
        command = [sys.executable, "-m", "checks", *sys.argv[1:]]
        os.execve(sys.executable, command, {**os.environ, "PYTHONUTF8": "1"})
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return import_module(f"checks.commands.{arguments.command}").run(arguments)
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _complain("interrupted", 1)
    except OSError as error:
        return _complain(f"{error.filename or 'cannot write'}: {error.strerror or error}", 1)
    except ValueError as error:
        return _complain(str(error), 2)


def _complain(message: str, status: int) -> int:
    print(f"boostcheck: {message}", file=sys.stderr)
    return status


def parse(words: list[str]) -> argparse.Namespace:
    cut = words.index("--") if "--" in words else len(words)
    parser, commands = _parsers()
    if not words or words[0] not in commands:
        parser.parse_args(words[:1] or ["--help"])
    arguments = commands[words[0]].parse_intermixed_args(words[1:cut])
    arguments.command, arguments.pytest = words[0], words[cut + 1 :]
    if arguments.pytest and arguments.command not in ("verify", "simulate"):
        parser.error("only verify and simulate pass arguments on to pytest")
    return arguments


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser(
        prog="boostcheck",
        description="Boosting theory made executable: check lemmas against algorithms.",
        epilog=EXIT_STATUS,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> Callable[..., object]:
        added = commands.add_parser(name, help=summary, description=summary, epilog=EXIT_STATUS)
        return added.add_argument

    add = command("claims", "List the claims, or show one with its symbols and LaTeX.")
    add("id", nargs="?", metavar="ID")
    _own_claims(add)

    add = command("verify", "Run the checks, and write results.json and report.html.")
    add("ids", nargs="*", metavar="ID", help="claims or single checks (default: all)")
    add("--data", metavar="FILE", help="a table to use as the distribution")
    add("--label", metavar="COLUMN", help="the table's column of labels")
    _verify_options(add)
    _run_options(add, out="results")
    _outside_code(add)

    add = command("simulate", "Run a claim's experiment on your own grid.")
    add("id", metavar="ID", help="a claim, or claim/check")
    add("values", nargs="*", metavar="NAME=V1,V2")
    add("--trials", type=_within(int, 1), metavar="N", help="exactly this many at each point")
    _run_options(add, out="results/sweep")
    _outside_code(add)

    add = command("bound", "Evaluate a claim's bound, or solve for one of its symbols.")
    add("id", metavar="ID")
    add("values", nargs="*", metavar="NAME=VALUE", help="such as m=1e6 or epsilon=1/4")
    add("--solve", metavar="NAME", help="find its least sufficient value")
    add("--json", action="store_true", help="print JSON")
    _own_claims(add)

    add = command("report", "Rebuild the report from a results file.")
    add("results", type=Path, metavar="RESULTS")
    add("--out", type=Path, metavar="DIR", help="default: the folder of RESULTS")

    add = command("compare", "Compare two results files, or a git revision with the work tree.")
    add("old", metavar="OLD", help="a results file, or a git revision")
    add("new", nargs="?", metavar="NEW", help="a results file")
    add("--ids", nargs="+", default=[], metavar="ID", help="with a revision: only these claims")
    _verify_options(add)
    _run_options(add, out="results/compare")
    return parser, dict(commands.choices)


def _own_claims(add: Callable[..., object]) -> None:
    add("--claims", action="append", default=[], metavar="FILE", help="add your own claims")


def _verify_options(add: Callable[..., object]) -> None:
    add("--profile", choices=("quick", "deep"), default="quick", help="default: quick")
    add("--variant", action="store_true", help="a deliberate departure from a figure is no failure")


def _run_options(add: Callable[..., object], out: str) -> None:
    jobs = _within(int, 1, MOST_JOBS)
    add("--seed", type=_within(int, 0, 2**63 - 1), default=0, metavar="N", help="default: 0")
    add("--jobs", type=jobs, default=cores(), metavar="N", help="default: one a core, at most 8")
    add("--out", type=Path, default=Path(out), metavar="DIR", help=f"default: {out}")


def _outside_code(add: Callable[..., object]) -> None:
    _own_claims(add)
    where = "check your implementation; TARGET is module:name or file.py:name"
    add("--impl", action="append", default=[], metavar="ROLE=TARGET", help=where)
    limit = "for one call to it (default: 30, or 300 in deep)"
    add("--timeout", type=_within(float, 0.1, 1e6), metavar="SECONDS", help=limit)


def _within(kind: type, least: float, most: float = math.inf) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= (value := kind(text)) <= most:
            allowed = f"at least {least}" if most == math.inf else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"must be {allowed}, not {text}")
        return value

    return number


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 8)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print("boostcheck", import_module("importlib.metadata").version("boostcheck"))
        parser.exit()
