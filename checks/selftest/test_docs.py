"""Each page's `python` and `console` blocks run, in order, in one empty folder.

A Python block that starts with `# name.py` is saved under that name. A command must exit 0, or
as its comment `# exit 1` says, and print the lines shown under it.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from checks.selftest.claims_table import claims_page

ROOT = Path(__file__).parents[2]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in (*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md")))
}
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


def run(command, folder, status=0, **options):
    environment = {**os.environ, "PATH": PATH, "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if BLOCK.search(text)])
def test_the_page_runs(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    script = ""  # A block may use the names of those before it.
    for language, block in BLOCK.findall(PAGES[page]):
        if saved := re.match(r"# (\w+\.py)\n", block):
            (tmp_path / saved[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            script += block
            run([sys.executable, "-c", script], tmp_path)
        else:
            for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:[^$].*\n)*)", block, re.M):
                status = int(re.findall(r"# exit (\d)|$", command)[0] or 0)
                printed = " ".join(run(command, tmp_path, status, shell=True).split())
                for line in shown.splitlines():
                    assert " ".join(line.split()) in printed


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    prose = re.sub(r"```.*?```|`.*?`", "", PAGES[page], flags=re.DOTALL)
    for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
        assert (ROOT / page).parent.joinpath(link).exists(), link


def test_the_lemma_page_shows_the_shipped_example():
    assert (ROOT / "examples/hoeffding.py").read_text("utf-8") in PAGES["docs/lemmas.md"]


def test_the_table_of_claims_is_current():
    assert PAGES["docs/claims.md"] == claims_page()
