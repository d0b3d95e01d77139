"""The report in headless Chromium: on a screen, by keyboard, on a phone and in print."""

import base64
import os
import shutil
import subprocess
from functools import cache
from io import BytesIO
from urllib.parse import unquote

import numpy as np
import pytest
from lxml import etree
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from pages import LABEL, LINE, Report

pytestmark = pytest.mark.browser

FLAGS = (
    "--headless --disable-gpu --disable-quic --disable-background-networking --disable-sync "
    "--disable-component-update --no-first-run --disable-features=BackForwardCache"
)
LAPTOP, PHONE = (1280, 720), (360, 667)


@pytest.fixture(scope="module")
def browser():
    programs = shutil.which("chromium"), shutil.which("chromedriver")
    assert all(programs), "These tests need chromium and chromedriver on the PATH."
    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    for flag in [*FLAGS.split(), *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(programs[1])) as driver:
        yield driver


KINDS = {
    2: [(2,), "atlas", "measures"],
    5: [(3, 2), "atlas", "differences", "measures", "method", "controls"],
    38: [(3, 3, 8, 8, 8, 8), "atlas"],
    150: [(30,) * 5, "atlas"],
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Gives the report on so many languages. That on 38 has awkward words and pairwise concepts."""

    @cache
    def report(size):
        folder = tmp_path_factory.mktemp("report")
        return Report(folder, *KINDS[size], pairwise=size == 38, awkward=size == 38)

    return report


class Page:
    """A report, opened as a file. `media` are the reader's settings, such as a dark theme."""

    def __init__(self, browser, report, size=LAPTOP, **media):
        self.browser, self.run = browser, browser.execute_script
        self.set_screen(size, **media)
        browser.get((report / "results/report.html").as_uri())
        self.wait(lambda: self.one("#shown").text)
        assert browser.get_log("browser") == []
        assert self.run("return performance.getEntriesByType('resource').length") == 0

    def set_screen(self, size, **media):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": name.replace("_", "-"), "value": v} for name, v in media.items()]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def wait(self, condition):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression="e.innerText"):
        visible = "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return self.run(f"return {visible}.map(e => {expression})", selector)

    def centred(self, selector):
        """An element, scrolled clear of the menu."""
        self.run("arguments[0].scrollIntoView({block: 'center'})", element := self.one(selector))
        return element

    def type(self, selector, text):
        self.one(selector).send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def search(self, text):
        self.type("#search", text)
        return self.each("#word-table tbody")

    def point(self, selector, across, down):
        """The tip at these shares of an element's width and height."""
        box = self.run("return arguments[0].getBoundingClientRect()", self.centred(selector))
        self.browser.execute_async_script("requestAnimationFrame(arguments[0])")
        x, y = box["left"] + across * box["width"], box["top"] + down * box["height"]
        event = {"type": "mouseMoved", "x": x, "y": y}
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        return self.one("#tip").text

    def lightness(self, selector):
        """An element's pixels, from 0 for black to 1."""
        image = Image.open(BytesIO(self.centred(selector).screenshot_as_png))
        return np.asarray(image.convert("L")) / 255

    def printed(self):
        """The PDF's text, without white space."""
        pdf = base64.b64decode(self.browser.print_page())
        done = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True)
        return "".join(done.stdout.decode().split())


def test_the_first_screen_says_what_was_done_and_found(browser, reports):
    page, pairs = Page(browser, reports(5)), reports(5).records()
    assert browser.title == "How alike in meaning are English, German, Dutch, Spanish and French?"
    assert f"{pairs[0]['words']} concepts" in page.one(".lead").text
    scores = sorted((float(pair["adjusted"]) for pair in pairs), reverse=True)
    widths = page.each("#overview .track", "e.firstChild.offsetWidth / e.offsetWidth")
    assert widths == pytest.approx(scores, abs=0.01)
    assert "Survived: the floor of shuffled text" in page.one("#headlines li").text
    page = Page(browser, reports(2))
    assert page.each("#summary", "e.getBoundingClientRect().bottom")[0] <= LAPTOP[1]


@pytest.mark.parametrize("size", KINDS)
def test_every_figure_fits_the_screen_and_a_phone_can_read_it(browser, reports, size):
    page = Page(browser, reports(size))
    page.run("for (const d of document.querySelectorAll('details:has(figure)')) d.open = true")
    beyond = (
        "(([a, b]) => Math.max(b.x - a.x, a.right - b.right, b.y - a.y, a.bottom - b.bottom))"
        "([e, e.ownerSVGElement].map(part => part.getBoundingClientRect()))"
    )
    for screen in (LAPTOP, PHONE):
        page.set_screen(screen)
        assert page.run("return document.documentElement.scrollWidth") <= screen[0]
        rights = page.each("figure svg", "e.getBoundingClientRect().right")
        assert len(rights) >= len(page.each("figure")) - 1 > 2
        assert max(rights) <= screen[0]
        assert max(page.each("figure text", beyond)) < 2
    height = "parseFloat(getComputedStyle(e).fontSize) * e.ownerSVGElement.getScreenCTM().a"
    assert min(page.each("figure text", height)) > 9


def test_a_phone_keeps_the_menu_and_row_names_and_can_enlarge_a_heat_map(browser, reports):
    page = Page(browser, reports(38), PHONE)
    assert "中文" in page.each("#figure-tree text", "e.textContent")
    assert "中文" not in page.each("#figure-heat_map text", "e.textContent")
    page.centred("#figure-heat_map [name=enlarge]").click()
    assert "中文" in page.each("#figure-heat_map text", "e.textContent")
    hidden = "e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1"
    page.wait(lambda: page.each(".scroll", hidden) == page.each(".scroll", "e.matches('.wide')"))
    page.run("arguments[0].parentNode.scrollLeft = 999", page.centred("#table-similarity"))
    assert page.each(".wide:has(#table-similarity)", "e.scrollLeft > 0 && e.tabIndex") == [0]
    assert min(page.each("#table-similarity tbody th", "e.getBoundingClientRect().left")) >= 0
    assert page.each("nav", "e.getBoundingClientRect().top") == [0]


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_light_dark_and_high_contrast_all_show_the_text_the_bars_and_the_figures(
    browser, reports, size
):
    page = Page(browser, reports(2), size)
    for scheme, forced in (("light", "none"), ("dark", "none"), ("dark", "active")):
        page.set_screen(size, prefers_color_scheme=scheme, forced_colors=forced)
        for part in (".lead", "#cautions", "#figure-similarity"):
            pixels = page.lightness(part)
            assert (np.median(pixels) > 0.5) == (scheme == "light")
            assert np.ptp(pixels) > 0.7
        row = page.lightness("#overview .track")[3]
        assert abs(row[len(row) // 4] - row[-9]) > 0.15


def test_users_words_stay_text_in_their_own_language(browser, reports):
    page = Page(browser, reports(38))
    assert "<i>{Big}</i>: English" in page.one("#scores").text
    for place in ("#headlines", "#table-similarity", "#figure-tree", "#pick-language"):
        assert "<b>A</b> & $x$" in page.one(place).get_attribute("textContent")
    assert page.search("onerror")[0].startswith(LABEL)
    page.set_screen(PHONE)
    assert page.run("return document.documentElement.scrollWidth") <= PHONE[0]
    page.search(LINE["word"])
    assert page.each(".examples li") == ["{before}{form}{after} {source}".format(**LINE)]
    assert page.each(".word > bdi", "e.lang") == ["en", "de", "nl", "es", "fr", "it"]
    assert browser.title == "How alike in meaning are 38 languages?"


def test_tables_sort_and_filter_by_keyboard(browser, reports):
    page = Page(browser, reports(5))
    tests = [r for r in reports(5).tables["differences"] if r["score"] == "adjusted"]
    holding = [abs(float(r["difference"])) for r in tests if float(r["p_holm"]) < 0.05]
    assert 10 < len(holding) < len(tests)

    def gaps(*keys):
        ActionChains(browser).send_keys(*keys).perform()
        cells = page.each("#table-differences tbody td:nth-child(4)")
        return [float(cell.split()[0]) for cell in cells]

    page.run("document.querySelector('[name=filter-differences]').focus()")
    assert len(gaps(Keys.TAB, Keys.SPACE)) == 10  # Only clear differences.
    assert gaps(Keys.TAB, Keys.ENTER) == pytest.approx(sorted(holding)[::-1], abs=6e-4)
    assert gaps(*[Keys.TAB] * 5, Keys.ENTER) == pytest.approx(sorted(holding), abs=6e-4)
    assert page.each("#table-differences [aria-sort=ascending]") == ["Difference (95% CI)"]


def test_a_filter_takes_pairs_in_any_order_lists_and_groups(browser, reports):
    page = Page(browser, reports(38))
    for table, typed, expected in (
        ("similarity", "Spanish-English", ["English–Spanish"]),
        ("similarity", "Hindi, Turkish", ["Hindi–Turkish"]),
        ("similarity", "romance and hindi", ["Spanish–Hindi", "French–Hindi", "Italian–Hindi"]),
        ("levels", "Hindi, Turkish", ["Hindi", "Turkish"]),
        ("corpora", "Romance", ["Spanish", "French", "Italian"]),
        ("similarity", "Hindi-Klingon", []),
    ):
        page.type(f"[name=filter-{table}]", typed)
        assert page.each(f"#table-{table} tbody th")[:3] == expected


def test_each_figure_can_be_saved_with_its_data(browser, reports, tmp_path):
    page, results = Page(browser, reports(38), PHONE), reports(38) / "results"
    links = dict(page.each("figure a[download]", "[e.download, e.href]"))
    files = [*results.glob("similarity.*"), *results.glob("figures/*")]
    assert links.keys() == {file.name for file in files}
    for file in files:
        content = links[file.name].partition(",")[2]
        if file.suffix == ".tsv":
            assert base64.b64decode(content) == file.read_bytes()
            continue
        saved, made = etree.fromstring(unquote(content)), etree.parse(file).getroot()
        assert saved.tag == made.tag
        for tag in ("{*}text", "{*}title", "{*}path"):
            assert [e.text for e in saved.iter(tag)] == [e.text for e in made.iter(tag)]
    where = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", where)
    page.centred("#figure-map [name=png]").click()
    page.wait((tmp_path / "map.png").exists)
    assert np.asarray(Image.open(tmp_path / "map.png").convert("L")).std() > 5


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_heat_maps_and_the_tree_give_their_values_to_a_pointer(browser, reports, size):
    page, tables = Page(browser, reports(38), size), reports(38).tables
    order = [record["language"] for record in tables["heat_map"]]
    (pair,) = (
        r for r in tables["similarity"] if (r["language_a"], r["language_b"]) == ("en", "tr")
    )
    across, down = ((order.index(code) + 0.5) / len(order) for code in ("tr", "en"))
    drawing = ".narrow" if size == PHONE else ".usual"
    for place, score in (("#overview", "adjusted"), (f"#figure-heat_map {drawing}", "excess")):
        tip = page.point(f"{place} .cells", across, down)
        assert tip == f"English–Turkish: {float(pair[score]):z.3f}"
    (clade,) = (
        c for c in tables["tree"] if {*f"{c['left']} {c['right']}".split()} == {"es", "fr", "it"}
    )
    label = f"#figure-tree {drawing} [data-tip*=Spanish][data-tip*=French][data-tip*=Italian] text"
    assert page.point(label, 0.5, 0.5).endswith(f"at {float(clade['distance']):.3f}, support 100%")


def test_no_line_of_a_tree_runs_through_a_support(browser, reports):
    page = Page(browser, reports(38))
    crossed = """[...e.closest("svg").querySelectorAll("[data-tip] > path")].some(line => {
        const box = e.getBBox(), length = line.getTotalLength();
        return Array.from({length: 40}, (_, n) => line.getPointAtLength(length * n / 39)).some(
            ({x, y}) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height);
    })"""
    assert page.each("#figure-tree [data-tip] > text", crossed).count(True) == 0
    assert len(page.each("#figure-tree [data-tip] > text")) > 6


def test_a_reader_picks_a_language_and_sees_its_nearest(browser, reports):
    page = Page(browser, reports(38))
    Select(page.centred("#pick-language")).select_by_visible_text("French")
    pairs = [r for r in reports(38).records() if "fr" in (r["language_a"], r["language_b"])]
    highest = sorted((float(pair["excess"]) for pair in pairs), reverse=True)[:10]
    cells = page.each(".nearest .bars > :not(.track)")
    assert {*cells[:4:2]} == {"Spanish", "Italian"}
    assert list(map(float, cells[1::2])) == pytest.approx(highest, abs=0.005)


def test_a_reader_picks_a_word_and_sees_its_neighbours(browser, reports):
    page, tables = Page(browser, reports(5), PHONE), reports(5).tables
    assert page.each(".star") == []
    page.centred("#word-table tbody button").click()
    rows = [r for r in tables["neighbours"] if r["concept"] == tables["words"][0]["concept"]]
    words = "[...e.querySelectorAll('text[lang]')].map(text => text.textContent)"
    assert page.each(".star", words) == [[*r["neighbours"].split(", "), r["word"]] for r in rows]
    assert "set figures.examples" in page.one("#words").text


def test_search(browser, reports):
    page = Page(browser, reports(38))

    def found(text):
        page.search(text)
        return page.each("#word-table tbody th bdi")

    assert page.one("#shown").text == "10 of 60 concepts"
    assert found("eau") == ["c3", "c0", "c1"]
    page.centred("#word-table thead button").click()
    assert found("eau") == ["c3", "c0", "c1"]
    page.centred("#word-table thead button").click()
    assert found("eau") == ["c3", "c1", "c0"]
    assert (found("كتابي"), found("學習"), found("nothing like it")) == (["c1"], ["c2"], [])
    (dropped,) = page.search("unerhort")
    assert "unerhört\nIt has no vector, since the text has it fewer than 9 times." in dropped
    assert "scored in 2 of 38 languages" in page.search("c5")[0]
    (street,) = page.search("STRASSE")
    browser.get("about:blank")
    browser.back()
    page.wait(lambda: page.each("#word-table tbody") == [street])


def test_showing_more_concepts_leaves_the_page_where_it_is(browser, reports):
    page = Page(browser, reports(2))
    for shown in (40, 60):
        button = page.centred("#more")
        top = page.run("return scrollY")
        button.click()
        assert (len(page.each("#word-table tbody")), page.run("return scrollY")) == (shown, top)


def test_print_has_folded_and_filtered_rows_and_the_rest_on_request(browser, reports):
    page, report = Page(browser, reports(38), prefers_color_scheme="dark"), reports(38)
    page.type("[name=filter-similarity]", "qce")

    def printed():
        text = page.printed()
        ends = ("", "_low", "_high")
        scores = ([float(record[f"adjusted{end}"]) for end in ends] for record in report.records())
        rows = sum("{:z.3f}({:z.3f}to{:z.3f})".format(*score) in text for score in scores)
        return (
            text,
            rows,
            {
                record["word"] in text
                for record in report.tables["neighbours"]
                if len(record["word"]) == 7
            },
        )

    text, rows, words = printed()
    assert (120 <= rows < 200, words) == (True, {True, False})  # Only the leading concepts.
    assert "Losttoitalone" in text
    assert text.count("PairAdjusted") > 1  # The header, on each page of the table.
    page.centred("#print-all").click()
    assert printed()[1:] == (703, {True})
    assert page.each("details[open]") == []
