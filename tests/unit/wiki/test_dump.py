"""Reading dumps: choosing pages, containers, damage, and the command."""

import bz2
import gzip
import json
import random
import subprocess
import sys
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semkin.io.errors import UserError
from semkin.wiki import dump, export
from semkin.wiki.dump import read_articles
from semkin.wiki.text_elements import split_off_texts

DUMPS = Path(__file__).parents[4] / "shared/data/dumps"
HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><namespaces>
<namespace key="0"/><namespace key="1">Parley</namespace><namespace key="14">Sört</namespace>
</namespaces></siteinfo>
"""
FOOTER = "</mediawiki>\n"


def page(title, text, head="<ns>0</ns>", revision=""):
    body = f"<text>{escape(text)}</text>" if text else '<text deleted="deleted" />'
    return f"<page><title>{title}</title>{head}<revision>{body}{revision}</revision></page>\n"


PAGES = [page(f"Tïtle {k}", f"Wörd 𝒜 [[a|{k}]] {{{{t{k % 3}}}}}") for k in range(60)]
ARTICLES = [(f"Tïtle {k}", f"Wörd 𝒜 {k}") for k in range(60)]
XML = HEADER + "".join(PAGES) + FOOTER
STREAMS = [
    bz2.compress("".join(part).encode()) for part in (HEADER, PAGES[:30], PAGES[30:], FOOTER)
]
CONTAINERS = {
    "plain": XML.encode(),
    "marked": f'<?xml version="1.0"?>\n{XML}'.encode("utf-8-sig"),
    "bzip2": bz2.compress(XML.encode()),
    "multistream": b"".join(STREAMS),
    "gzip": gzip.compress(XML.encode(), mtime=0),
    "utf-16": bz2.compress(f'<?xml version="1.0" encoding="UTF-16"?>{XML}'.encode("utf-16")),
    "big-endian": f"\ufeff{XML}".encode("utf-16-be"),
}


@pytest.fixture
def read(tmp_path):
    def read(content, threads=1):
        path = tmp_path / "wiki.xml-p1p60.bz2"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        tally = Counter()
        return [article[:2] for article in read_articles(path, "qqq", tally, threads)], tally

    return read


def test_pages_are_chosen_by_namespace_and_redirect(read):
    slot = "<content><model>json</model><text>slot</text></content>"
    pages = [
        page("Parley: A Novel", "kept [[sört:hidden]]", revision=slot),
        page("Plain", "talk", head="<ns>1</ns>"),
        page("Moved", "text", head='<ns>0</ns><redirect title="A"/>'),
        page("Data", "{}", revision="<model>json</model>"),
        page("Deleted", "", revision="<sha1>metadata</sha1>"),
        page("Box", "{{box}}"),
        page("Edited", "old", revision="</revision><revision><text>new</text>"),
    ]
    articles, tally = read(HEADER + "".join(pages) + FOOTER)
    assert articles == [("Parley: A Novel", "kept"), ("Edited", "new")]
    assert tally == {
        "pages read": 7,
        "pages kept": 2,
        "pages skipped: other namespace": 1,
        "pages skipped: redirect": 1,
        "pages skipped: not wikitext": 1,
        "pages skipped: no prose": 2,
        "template dropped: box": 1,
    }


def test_old_dumps_give_the_namespace_in_the_title(read):
    texts = {"Parley:A": "a", "Alien: B": "b", "Parley": "c", "D": "#WEITERLEITUNG [[A]]"}
    pages = "".join(page(title, text, head="") for title, text in texts.items())
    assert read(HEADER + pages + FOOTER)[0] == [("Alien: B", "b"), ("Parley", "c")]


def test_a_dump_may_lack_pages_or_a_header(read):
    assert read(HEADER + FOOTER) == ([], {})
    assert read(f"<mediawiki>{PAGES[0]}{FOOTER}")[0] == ARTICLES[:1]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_gives_the_same_articles(read, monkeypatch, container, threads):
    monkeypatch.setattr(export, "BLOCK_BYTES", 501)
    articles, tally = read(CONTAINERS[container], threads)
    assert articles == ARTICLES
    assert tally == read(XML)[1]


@settings(max_examples=30)
@given(size=st.integers(12, 2000), threads=st.integers(1, 4))
def test_block_boundaries_change_nothing(tmp_path_factory, size, threads):
    path = tmp_path_factory.mktemp("dump") / "wiki.xml"
    path.write_text(XML, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "BLOCK_BYTES", size)
        assert [a[:2] for a in read_articles(path, "qqq", Counter(), threads)] == ARTICLES


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("container", CONTAINERS)
def test_a_truncated_dump_is_an_error(read, container, threads):
    content = CONTAINERS[container]
    for size in [0, 3, *random.Random(1).sample(range(len(content) - 12), 8)]:
        with pytest.raises(UserError, match="p1p60"):
            read(content[:size], threads)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_dump_cut_between_pages_is_an_error(read, threads):
    for content in (b"".join(STREAMS[:3]), XML.removesuffix(FOOTER)):
        with pytest.raises(UserError, match=r"p1p60\.bz2 is truncated"):
            read(content, threads)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("place", [0, 2, 5, 11, 60, -3, -8])
def test_a_damaged_stream_never_gives_a_shorter_corpus(read, place, threads):
    streams = [bytearray(stream) for stream in STREAMS]
    streams[1][place] ^= 16
    try:
        articles, _ = read(b"".join(streams), threads)
    except UserError:
        return
    assert articles == ARTICLES


@pytest.mark.parametrize(
    "content", ["", "<html><page></page></html>", PAGES[0], f'<!DOCTYPE a [<!ENTITY b "c">]>{XML}']
)
def test_other_files_are_refused(read, content):
    with pytest.raises(UserError, match=r"p1p60\.bz2 is not a MediaWiki"):
        read(content)


def test_malformed_xml_is_an_error(read):
    for content in (XML.replace("Tïtle 7<", "&<"), XML.encode("latin-1", "ignore"), XML * 2):
        with pytest.raises(UserError, match="corrupt"):
            read(content)


def test_damage_inside_a_text_is_an_error(read):
    for damage in (b"\xff", b"\0", b"\1", b"&", b"&l;", b"<"):
        with pytest.raises(UserError, match="corrupt"):
            read(XML.encode().replace(b"|7]]", b"|7]]" + damage))


XML_TEXT = st.sampled_from(
    [*"aé𝒜>' \t\n\r", "&lt;", "&gt;", "&amp;", "&quot;", "&apos;", "&#233;", "lt;"]
) | st.sampled_from(["<![CDATA[<text>&lt;]]>", "<!-- <text> -->", "<?a <text>?>"])
TEXT_TAGS = ["<text>%s</text>", '<text\n bytes="1" >%s</text>', "<text/>%s", "<texts>%s</texts>"]


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(TEXT_TAGS), st.lists(XML_TEXT, max_size=8)), max_size=4))
def test_a_split_start_and_its_rest_are_what_a_parser_reads(elements):
    def texts(xml):
        return [element.text or "" for element in ElementTree.fromstring(xml).iter("text")]

    body = "".join(tag % "".join(parts) for tag, parts in elements)
    xml = f'<?xml version="1.0"?><a>{body}</a>'.encode()
    rest, starts = split_off_texts(xml)
    pairs = zip_longest(starts, texts(rest), fillvalue=b"")
    assert [str(start, "utf-8") + end for start, end in pairs] == texts(xml)


def test_a_plain_text_is_split_off_whole():
    rest, starts = split_off_texts('<a><text b="c">é &lt;&amp;gt;\n&quot;</text></a>'.encode())
    assert (rest, starts) == (b'<a><text b="c"></text></a>', ['é <&gt;\n"'.encode()])


def test_memory_has_bounds(read, monkeypatch):
    monkeypatch.setattr(dump, "MOST_TEMPLATE_NAMES", 3)
    dropped = {key: times for key, times in read(XML)[1].items() if "dropped" in key}
    assert dropped == {"template dropped: t0": 20, "template dropped: (others)": 40}
    monkeypatch.setattr(export, "BLOCK_BYTES", 500)
    monkeypatch.setattr(export, "LARGEST_PAGE", 2000)
    with pytest.raises(UserError, match="has a page of over"):
        read(HEADER + page("Long", "a" * 5000) + FOOTER)


@pytest.mark.skipif(not DUMPS.exists(), reason="needs the shared dumps")
@pytest.mark.parametrize(
    ("pattern", "pages"),
    [("aawiki*", None), ("bgwiki*", 3), ("el*articles.xml*", 2040), ("fr*", 6), ("it*", 747)],
)
def test_real_dumps_account_for_every_page(pattern, pages):
    [path] = DUMPS.glob(pattern)
    tally = Counter()
    articles = list(read_articles(path, path.name[:2], tally, threads=2))
    skipped = sum(times for key, times in tally.items() if key.startswith("pages skipped"))
    assert tally["pages kept"] == len(articles)
    assert tally["pages read"] == len(articles) + skipped == (pages or skipped)


def extract(path):
    command = [sys.executable, "-m", "semkin", "extract", str(path), "--language", "it"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_the_command_prints_articles_and_a_summary(tmp_path):
    path = tmp_path / "wiki"
    path.write_bytes(CONTAINERS["multistream"])
    done = extract(path)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert records == [{"title": title, "text": text} for title, text in ARTICLES]
    assert "pages kept: 60" in done.stderr
    assert "t0 (20)" in done.stderr


def test_the_command_names_a_missing_file(tmp_path):
    done = extract(tmp_path / "absent.xml")
    assert (done.returncode, done.stdout) == (1, "")
    assert "absent.xml cannot be read" in done.stderr
    assert "Traceback" not in done.stderr
