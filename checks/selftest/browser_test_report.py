"""The report in a real browser: `tox -e browser`. BOOSTCHECK_RESULTS names another results file."""

import os
import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright

from reports.build import write_report
from reports.compare import compare
from reports.compare_output import write_comparison
from reports.results import Metric
from reports.storage import load

STORED = Path(__file__).parent / "fixtures" / "results-format-1.json"
PAGES = ["report.html", "failed/report.html", "comparison.html"]


@pytest.fixture(scope="module")
def results():
    return load(Path(os.environ.get("BOOSTCHECK_RESULTS", STORED)))


@pytest.fixture(scope="module")
def folder(results, tmp_path_factory):
    out = tmp_path_factory.mktemp("report")
    write_report(results, out, jobs=2)
    long = "<b>x</b>" + "_" * 300

    def with_first(verdict, error):
        metrics = {long: Metric(values=[error] * 40)}
        first = replace(results.checks[0], verdict=verdict, detail=long, metrics=metrics)
        return replace(results, checks=[first, *results.checks[1:]])

    failed = replace(with_first("violated", 2.0), problems=[long], targets={"grouping": long})
    write_report(failed, out / "failed", jobs=2)
    write_comparison(compare(with_first("confirmed", 1.0), failed), out)
    return out


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "this test needs chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, folder):
    """Opens a page with every section unfolded. No visit may make a request or log an error."""
    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))

    def visit(name, width=1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((folder / name).as_uri())
        page.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")
        return page

    yield visit
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert errors == []
    page.close()


def test_formulas_are_typeset(visit, results):
    page = visit("report.html")
    assert page.locator("article > .formula .statement math").count() == len(results.claims)
    assert page.locator("code, merror").count() == 0
    formulas = page.eval_on_selector_all(
        "math", "all => all.map(m => [m.getBoundingClientRect().width, m.textContent])"
    )
    assert all(width > 0 and "\\" not in text for width, text in formulas)
    stacked = page.eval_on_selector_all(
        "mfrac",
        "all => all.map(f => [...f.children].map(part => part.getBoundingClientRect().top))",
    )
    assert stacked and all(above < below for above, below in stacked)


def test_figures_render(visit, results):
    images = visit("report.html").eval_on_selector_all(
        "img", "all => all.map(image => image.naturalWidth > 0 && image.alt.length > 20)"
    )
    assert images == [True] * len(results.all_figures())


@pytest.mark.parametrize("name", PAGES)
def test_links_resolve(visit, folder, name):
    page = visit(name)
    ids = page.eval_on_selector_all("[id]", "all => all.map(one => one.id)")
    links = page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))")
    assert links and len(ids) == len(set(ids))
    for link in map(unquote, links):
        assert link[1:] in ids if link[0] == "#" else (folder / name).parent.joinpath(link).exists()


@pytest.mark.parametrize("width", [400, 900, 1280])
@pytest.mark.parametrize("name", PAGES)
def test_no_sideways_scroll(visit, name, width):
    page = visit(name, width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("b").count() == 0


def test_the_first_screen_holds_the_four_answers(visit):
    answers = visit("report.html").locator(".answers section")
    boxes = [answer.bounding_box() for answer in answers.all()]
    assert [box["y"] + box["height"] <= 800 for box in boxes] == [True] * 4


def test_nothing_is_cut_off_in_print(visit):
    page = visit("report.html", width=718)  # A4 less its margins
    page.emulate_media(media="print")
    clipped = page.eval_on_selector_all(
        "html, .formula, .scroll",
        "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)",
    )
    assert clipped == []
