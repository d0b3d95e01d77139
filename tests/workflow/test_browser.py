"""The report in headless Chromium: on a screen, by keyboard, on a phone and in print."""

import base64
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from project import of_rules, ready_made

pytestmark = pytest.mark.browser

FLAGS = (
    "--headless --disable-gpu --disable-quic --disable-background-networking --disable-sync "
    "--disable-component-update --no-first-run --disable-features=BackForwardCache"
)
LAPTOP, PHONE = (1280, 720), (375, 667)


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


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """25 languages, two with names in other scripts. Three concepts have awkward words."""
    project = ready_made(tmp_path_factory.mktemp("many"), [5] * 5, concepts=40)
    project.config["figures"] = {"names": {"qaa": "中文", "qab": "עברית"}}
    for number, word in ((1, "beaucoup"), (2, "straße"), (3, "eau")):
        for name, cell in (("lexicon.tsv", "\t{}\t"), ("qac.vec", "\n{} ")):
            project.edit(name, cell.format(project.words["qac"][number]), cell.format(word))
    project.edit("lexicon.tsv", f"\t{project.words['qad'][4]}\t", "\tunheard\t")
    jobs = project.run()
    assert len(of_rules(jobs, "score_pairs")) == 1
    assert not of_rules(jobs, "permute_pairs", "measure_pairs", "write_rdm", "compare_pairs")
    return project


class Page:
    """A report, opened from a folder of its own, as a co-author would."""

    def __init__(self, browser, project, folder, size=LAPTOP):
        self.browser, self.run = browser, browser.execute_script
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        browser.get(f"file://{shutil.copy(project / 'results/report.html', folder)}")
        self.wait(lambda: self.one("#shown").text)
        assert browser.get_log("browser") == []
        assert self.run("return performance.getEntriesByType('resource').length") == 0
        assert self.run("return document.documentElement.scrollWidth") <= size[0]

    def wait(self, condition):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression="e.innerText"):
        visible = "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return self.run(f"return {visible}.map(e => {expression})", selector)

    def search(self, text):
        self.one("#search").send_keys(Keys.CONTROL, "a", Keys.NULL, text)
        return self.each("#word-table tbody")

    def printed(self):
        """The PDF's text, without white space."""
        pdf = base64.b64decode(self.browser.print_page())
        done = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True)
        return "".join(done.stdout.decode().split())


def test_the_first_screen_says_what_was_done_and_found(browser, finished, tmp_path):
    page, pairs = Page(browser, finished, tmp_path), finished.records()
    assert browser.title == "How alike in meaning are English, French and German?"
    assert f"{pairs[0]['words']} concepts" in page.one(".lead").text
    assert page.each("#summary", "e.getBoundingClientRect().bottom")[0] <= LAPTOP[1]
    scores = sorted((float(pair["adjusted"]) for pair in pairs), reverse=True)
    widths = page.each(".track", "e.firstChild.offsetWidth / e.offsetWidth")
    assert widths == pytest.approx(scores, abs=0.01)
    assert 1 <= len(page.each("#cautions li")) <= 2


def test_users_words_stay_text(browser, atlas, tmp_path):
    page = Page(browser, atlas, tmp_path)
    assert "within <i>{Big}</i> is" in page.one("#findings").text
    for place in ("#overview", "#table-similarity", "#figure-similarity"):
        assert "<b>A</b> & $x$–qab" in page.one(place).get_attribute("textContent")
    (concept,) = page.search("ECU")
    own = next(r for r in atlas.records("results/neighbours.tsv") if r["word"] == "=<u>Écu</u>")
    assert f"{own['word']}\n{own['neighbours']}" in concept
    assert page.search("onerror")[0].startswith("</script><img src=x")
    assert browser.title.startswith("How alike in meaning are <b>A</b> & $x$, qab")


def test_tables_sort_and_filter_by_keyboard(browser, atlas, tmp_path):
    page = Page(browser, atlas, tmp_path)
    tests = [r for r in atlas.records("results/differences.tsv") if r["score"] == "adjusted"]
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
    page.one("[name=filter-similarity]").send_keys("QAD-qae")
    assert page.each("#table-similarity tbody th") == ["qad–qae"]


def test_each_figure_offers_its_data(browser, atlas, tmp_path):
    links = Page(browser, atlas, tmp_path).each("figure a[download$=tsv]", "[e.download, e.href]")
    files = [atlas / "results/similarity.tsv", *(atlas / "results/figures").glob("*.tsv")]
    offered = {name: base64.b64decode(address.partition(",")[2]) for name, address in links}
    assert offered == {file.name: file.read_bytes() for file in files}


def test_search(browser, many, tmp_path):
    page = Page(browser, many, tmp_path)
    assert page.one("#shown").text == "10 of 39 concepts"
    assert [concept.split()[0] for concept in page.search("eau")] == ["c3", "c1"]
    assert page.search("nothing like it") == []
    for word in ("unheard", many.words["qce"][4]):
        (dropped,) = page.search(word)
        assert word in dropped
        assert "unheard\nIt has no vector" in dropped
    (street,) = page.search("STRASSE")
    browser.get("about:blank")
    browser.back()
    page.wait(lambda: page.each("#word-table tbody") == [street])


def test_a_phone_has_readable_labels_and_keeps_the_menu_and_row_names(browser, many, tmp_path):
    page = Page(browser, many, tmp_path, PHONE)
    assert "中文" in page.each("#figure-tree .narrow text", "e.textContent")
    height = "parseFloat(getComputedStyle(e).fontSize) * e.ownerSVGElement.getScreenCTM().a"
    assert min(page.each("figure text", height)) > 9
    hidden = "e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1"
    page.wait(lambda: page.each(".scroll", hidden) == page.each(".scroll", "e.matches('.wide')"))
    page.run("arguments[0].scrollIntoView({inline: 'end'})", page.one("#table-similarity"))
    page.run("arguments[0].parentNode.scrollLeft = 999", page.one("#table-similarity"))
    assert page.each(".wide:has(#table-similarity)", "e.scrollLeft > 0 && e.tabIndex") == [0]
    assert min(page.each("#table-similarity tbody th", "e.getBoundingClientRect().left")) >= 0
    assert page.each("nav", "e.getBoundingClientRect().top") == [0]


def test_print_has_folded_and_filtered_rows_and_every_language(browser, many, tmp_path):
    page = Page(browser, many, tmp_path)
    page.one("[name=filter-similarity]").send_keys("qce")
    page.one("#print-all").click()
    text = page.printed()
    for record in many.records():
        numbers = (float(record[c]) for c in ("similarity", "ci_low", "ci_high"))
        assert "{:z.3f}({:z.3f}to{:z.3f})".format(*numbers) in text
    assert "Losttoitalone" in text
    assert text.count("PairConcepts") > 1  # The header, on each page of the table.
    assert all(record["word"] in text for record in many.records("results/neighbours.tsv"))
    assert page.each("details[open]") == []
