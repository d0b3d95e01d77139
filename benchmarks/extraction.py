"""Measure `semkin extract`: its speed, its output against two other tools, and its worst cases.

wikiextractor is run as a program, from an environment of its own. `quality` counts the words that
both other tools find, those of them that semkin lacks, and a pattern's matches for markup in each
tool's output. Han and kana count by the character. docs/findings.md has the figures.
"""

import argparse
import bz2
import json
import re
import subprocess
import tempfile
import timeit
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random
from string import ascii_lowercase
from xml.etree import ElementTree

import mwparserfromhell
import regex
from measuring import SEMKIN, call, run, show, workflow
from xopen import xopen

from semkin.wiki.dump import read_articles
from semkin.wiki.wikitext import Wiki

UNSPACED = r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}&&\p{L}]"  # Counted by the character.
WORD = regex.compile(rf"{UNSPACED}|[\p{{L}}\p{{M}}--{UNSPACED}]+", regex.V1)
ADDRESS = re.compile(r"https?://\S+")
MARKUP = re.compile(
    r"\[\[|\]\]|\{\{|\}\}|\{\||\|\}|''|^==.*==$|</?[a-zA-Z]+[^<>\n]*>|<!--|&#?\w+;|__[A-Z]+__"
    r"|https?://|\d+px\b|\bthumb\||\b(?:colspan|rowspan|style|align|class) ?=",
    re.MULTILINE,
)
HEADER = """<mediawiki>
  <siteinfo>
    <base>https://example.org/A</base>
    <namespaces>
      <namespace key="10" case="first-letter">Template</namespace>
    </namespaces>
  </siteinfo>
  """
PAGE = """  <page>
    <title>Page {0}</title>
    <ns>0</ns>
    <id>{0}</id>
    <revision>
      <id>{0}</id>
      <text>{1}</text>
    </revision>
  </page>
"""
WORST_CASES = [
    *("{{", "{{a|", "{{nowrap|a", "[[", "[[a|", "[[File:a|", "[http://a ", "{|\n", "<ref>"),
    *("<ref ", "<!--", "<nowiki>", "<table>", "'''a", "=", "&a", "-{", "__A", "({{a}}", "a://"),
    *("|a\nb\n", "{{a}}b||", "-{zh:a;"),
    *(("{{nowrap|a", "}}"), ("{{a|", "}}"), ("[[a|b", "]]"), ("{|\n", "|}\n"), ("-{a", "}-")),
]


def read_xml(path):
    with xopen(path, "rb") as stream:
        data = stream.read()
    return data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8")


def build(output, dumps, megabytes):
    """Repeat the pages of real dumps to make a long bzip2 file. No repeat shares a block."""
    header, _, _ = read_xml(dumps[0]).partition("  <page>")
    pages = [re.search(r"(?s)  <page>.*</page>\n", read_xml(dump))[0] for dump in dumps]
    body = "".join(pages).encode()
    stream = bz2.compress(body)
    repeats = round(megabytes * 1e6 / len(body))
    footer = bz2.compress(b"</mediawiki>\n")
    Path(output).write_bytes(bz2.compress(header.encode()) + stream * repeats + footer)
    print(f"{repeats * len(body) / 1e6:.1f} MB of XML")


def generate(folder, megabytes):
    """Made-up pages with the commonest markup. Real dumps give the figures that count."""
    random = Random(1)
    words = ["".join(random.choices(ascii_lowercase, k=random.randint(2, 10))) for _ in range(9999)]
    forms = ["{0}"] * 30 + ["[[{0}]]", "[[{0}|{1}]]", "''{0}''", "{0}.\n\n", "\n== {0} ==\n"]
    forms += ["&lt;ref&gt;{{{{cite web|title={0}|url=https://example.org/{1}}}}}&lt;/ref&gt;"]
    pages = []
    for number in range(1, 301):
        text = " ".join(f.format(*random.sample(words, 2)) for f in random.choices(forms, k=1200))
        pages.append(PAGE.format(number, text))
    (sample := folder / "sample.xml").write_text(f"{HEADER[:-2]}{''.join(pages)}</mediawiki>\n")
    build(path := folder / f"generated-{megabytes}-MB.bz2", [sample], megabytes)
    return path


def peer_command(wikiextractor, dump):
    """wikiextractor at its fastest: one worker, and no first pass to collect templates."""
    options = ["--quiet", "--json", "--no-templates", "--processes", "1", "--html-safe", ""]
    return [wikiextractor, *options, "--output", "-", str(dump)]


def count_articles(dump, language):
    return sum(1 for _ in read_articles(dump, language, Counter()))


def speed(dumps, language, wikiextractor):
    """Ours are medians of three. The ratio is of CPU time, since the peer uses two cores."""
    if not dumps:
        with tempfile.TemporaryDirectory() as folder:
            generated = [generate(Path(folder), megabytes) for megabytes in (5, 70, 200)]
            return speed(generated, language, wikiextractor)
    for dump in (Path(name).absolute() for name in dumps):
        work, command = (
            f"Extracting {dump.name}",
            [*SEMKIN, "extract", dump, "--language", language],
        )
        one, two = (sorted(run([*command, "--threads", n]) for _ in range(3))[1] for n in (1, 2))
        show(work, "semkin extract", one)
        show(work, "on two threads", two)
        show(work, "API", read := call(count_articles, dump, language), f"{read.result:,} articles")
        corpus = {"path": {language: str(dump), "qaa": str(dump)}, "stop_words": "none"}
        config = {"languages": [language, "qaa"], "corpus": corpus, "check_languages": False}
        with tempfile.TemporaryDirectory() as folder:
            target = f"results/work/{language}/tokens/0.bin"
            show(
                work,
                "workflow, tokenised too",
                workflow(Path(folder), config, target),
            )
        if wikiextractor:
            theirs = run(peer_command(wikiextractor, dump))
            show(work, "wikiextractor", theirs, f"{theirs.cpu_seconds / one.cpu_seconds:.1f}x")
    return None


def peer_texts(wikiextractor, path, xml):
    """Return each article's text by title, from wikiextractor and from mwparserfromhell."""
    printed = subprocess.run(peer_command(wikiextractor, path), capture_output=True, check=True)
    records = map(json.loads, printed.stdout.splitlines())
    first = {record["title"]: record["text"] for record in records}
    second = {
        page.findtext("{*}title"): page.findtext("{*}revision/{*}text")
        for page in ElementTree.fromstring(xml).iterfind("{*}page")
        if first.get(page.findtext("{*}title"))
    }
    return first, {title: mwparserfromhell.parse(second[title]).strip_code() for title in second}


def count_words(text):
    return Counter(WORD.findall(ADDRESS.sub(" ", text)))


def whole_dump(sample):
    """Wrap a sample, which may be cut short, headless or old, so that every tool reads it."""
    xml = read_xml(sample).replace("\r\n", "\n")
    header, _, pages = xml[: xml.rindex("</page>")].partition("<page>")
    if "<siteinfo>" not in header:
        header = HEADER
    if "<ns>" not in pages:
        pages = pages.replace("</title>", "</title>\n<ns>0</ns>")
    return f"{header}<page>{pages}</page>\n</mediawiki>\n"


def compare(dump, wikiextractor, details):
    """Count the words that both peers find and we lack, and the markup that each tool leaves."""
    xml = whole_dump(dump)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dump.xml")
        path.write_text(xml, "utf-8")
        ours = dict(read_articles(path, Path(dump).name.partition("wiki")[0], Counter()))
        first, second = peer_texts(wikiextractor, path, xml)
    agreed = lost = 0
    for title in second:
        words = count_words(first[title]) & count_words(second[title])
        missing = words - count_words(ours.get(title, ""))
        agreed, lost = agreed + words.total(), lost + missing.total()
        if details and missing:
            print("  lost", missing.total(), title, list(missing)[:12])
    for title, text in ours.items() if details else ():
        for match in list(MARKUP.finditer(text))[:3]:
            print("  markup", title, repr(text[max(match.start() - 40, 0) : match.end() + 40]))
    texts = ["\n".join(tool.values()) for tool in (ours, first, second)]
    markup = [len(MARKUP.findall(text)) for text in texts]
    return len(ours), len(WORD.findall(texts[0])), agreed, lost, *markup


def quality(dumps, wikiextractor, details):
    print("dump\tarticles\twords\tagreed\tlost\tmarkup\twikiextractor\tmwparserfromhell")
    for dump in dumps:
        print(Path(dump).name, *compare(dump, wikiextractor, details), sep="\t")


def growth():
    """Time pages made of one unclosed or nested construct, at two sizes."""
    wiki = Wiki("zh")  # It has a language converter, and so one pass more.
    wiki.prose([b"warm"])
    print("pattern\tms_at_250_kb\tms_at_2_mb\tratio")
    for case in WORST_CASES:
        parts = [case] if isinstance(case, str) else case
        times = []
        for size in (250_000, 2_000_000):
            page = "".join(part * (size // len("".join(parts))) for part in parts).encode()
            times.append(1000 * min(timeit.repeat(partial(wiki.prose, [page]), number=1, repeat=3)))
        print(f"{case!r}\t{times[0]:.1f}\t{times[1]:.1f}\t{times[1] / times[0]:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    def add(function):
        command = commands.add_parser(function.__name__)
        command.set_defaults(function=function)
        return command.add_argument

    argument = add(build)
    argument("output")
    argument("dumps", nargs="+")
    argument("--megabytes", type=int, default=400)
    argument = add(speed)
    argument("dumps", nargs="*")
    argument("--language", default="en")
    argument("--wikiextractor", help="the program's path")
    argument = add(quality)
    argument("dumps", nargs="+", help="named as Wikimedia does, with the language first")
    argument("--wikiextractor", required=True, help="the program's path")
    argument("--details", action="store_true", help="print what was lost and left")
    add(growth)
    options = vars(parser.parse_args())
    options.pop("function")(**options)


if __name__ == "__main__":
    main()
