"""Any text that a format's standard writer saves gives the same words back."""

import csv
import json
import re
from collections import Counter
from itertools import islice
from xml.sax.saxutils import escape

import conllu
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from pyarrow import parquet

from pipeline import read_texts
from semkin.readers.corpora.corpus import read_passages
from semkin.readers.corpora.passages import Source

PIECES = [*"ab éЖ語\"',;|\t\n\\#*_-=[]{}>!$`:", "\r\n", "text", "1.", "\x85", "\u2028", "< ", "& "]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=4).map(
    lambda texts: [f"First {text}" if n else text for n, text in enumerate([*texts, "last"])]
)


def write_table(path, texts):
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, "excel-tab" if path.suffix == ".tsv" else "excel")
        writer.writerows([("id", "text", "year"), *((n, text, 1) for n, text in enumerate(texts))])


def write_tei(path, texts):
    body = etree.SubElement(root := etree.Element("TEI"), "text")
    for text in texts:
        etree.SubElement(etree.SubElement(body, "div"), "p").text = text
    path.write_bytes(etree.tostring(root))


def treebank(texts):
    tokens = ([{"id": n, "form": w, "lemma": w} for n, w in enumerate(t.split(), 1)] for t in texts)
    return "".join(conllu.TokenList(sentence).serialize() for sentence in tokens if sentence)


def vertical(texts):
    tokens = ("".join(f"{escape(w)}\tX\t{escape(w)}\n" for w in text.split()) for text in texts)
    return "".join(f'<text id="{n}">\n{lines}</text>\n' for n, lines in enumerate(tokens))


def markdown(texts):
    return "\n\n".join(re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(t.split())) for t in texts)


def as_text(write):
    return lambda path, texts: path.write_text(write(texts), "utf-8")


WRITERS = {
    "txt": as_text(lambda texts: "".join(" ".join(t.split()) + "\n" for t in texts)),
    "jsonl": as_text(lambda texts: "\n".join(json.dumps({"text": text}) for text in texts)),
    "csv": write_table,
    "tsv": write_table,
    "parquet": lambda path, texts: parquet.write_table(pa.table({"text": texts}), path, 2),
    "xml": write_tei,
    "conllu": as_text(treebank),
    "vrt": as_text(vertical),
    "md": as_text(markdown),
}


@pytest.mark.parametrize("extension", WRITERS)
@given(texts=TEXTS)
@settings(max_examples=40, derandomize=True, deadline=None)
def test_the_same_words_are_read_back_and_each_passage_is_found_again(
    tmp_path_factory, extension, texts
):
    if extension == "txt":  # Its start tells its format.
        texts = ["Plain text", *texts]
    WRITERS[extension](path := tmp_path_factory.getbasetemp() / f"trip.{extension}", texts)
    assert read_texts(path, wrapped=False) == [" ".join(t.split()) for t in texts if t.strip()]
    source = Source(path, "en", Counter())
    for passage in read_passages(source):
        start, stop, skip = passage.place
        again = read_passages(source._replace(start=start, stop=stop))
        assert next(islice(again, skip, None)).text == passage.text


@given(texts=TEXTS)
@settings(max_examples=15, derandomize=True, deadline=None)
def test_a_page_keeps_the_words_of_its_article(tmp_path_factory, texts):
    texts = [
        f"{n} {'This is one of the sentences of an article. ' * 6}{t}" for n, t in enumerate(texts)
    ]
    article = etree.SubElement(etree.SubElement(root := etree.Element("html"), "body"), "article")
    for text in texts:
        etree.SubElement(article, "p").text = text
    path = tmp_path_factory.getbasetemp() / "trip.html"
    path.write_bytes(etree.tostring(root, method="html"))
    assert re.findall(r"\w+", read_texts(path)[0]) == re.findall(r"\w+", " ".join(texts))
