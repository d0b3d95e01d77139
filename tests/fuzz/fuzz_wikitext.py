"""Fuzz the wikitext reader, and the splitting of texts from their XML, with atheris.

python tests/fuzz/fuzz_wikitext.py -max_total_time=180 -max_len=200

The kernels run as plain Python, so they report their coverage and every index is checked.
"""

import re
import sys
from itertools import zip_longest
from xml.etree import ElementTree

import atheris
import numba

from semkin.io import compiled

numba.config.DISABLE_JIT = True
compiled.kernel = lambda function: function

with atheris.instrument_imports(include=["semkin.wiki"]):
    from semkin.wiki.text_elements import split_off_texts
    from semkin.wiki.wikitext import Wiki

WIKIS = [Wiki(language) for language in ("en", "fr", "it", "zh")]

# Bytes from 128 up stand for these, which takes the fuzzer to deep markup sooner.
PIECES = """{{ }} [[ ]] {| |} == '' ''' <ref> </ref> <ref/> <nowiki> </nowiki> <table> </table> <br>
    <!-- --> &nbsp; &# &#x &amp; &lt; http:// [// mailto: File: de: :en: .png __ __TOC__ -{ }- zh:
    {{nowrap| {{lang- {{convert| {{frac| {{nihongo| {{see|name= {{!}} {{bio| {{date| {{quote| ----
    <text> </text> <text/> <![CDATA[ ]]> <? ?> é 語 𝒜 。 İ ß"""
MEANINGS = [*map(chr, range(128)), *PIECES.split(), *"\xa0\xad\x85\u3000", "\n\n", "\n|", "\n{|"]


def check_prose(wiki, pages):
    texts, _ = wiki.prose([page.encode() for page in pages])
    assert texts == [wiki.prose([page.encode()])[0][0] for page in pages]
    assert not re.search(r"[\0-\t\v-\x1f]", "".join(texts))
    assert all(text == text.strip() for text in texts)
    "".join(texts).encode()


def parsed_texts(xml):
    try:
        return [element.text or "" for element in ElementTree.fromstring(xml).iter("text")]
    except ElementTree.ParseError:
        return None


def check_splitting(body):
    xml = f"<a><text>{body}</text></a>".encode()
    rest, starts = split_off_texts(xml)
    expected, ends = parsed_texts(xml), parsed_texts(rest)
    if expected is not None:
        pairs = zip_longest(starts, ends, fillvalue=b"")
        assert [str(start, "utf-8") + end for start, end in pairs] == expected
    elif "]]>" not in body:  # XML forbids that in text, but it does no harm.
        assert ends is None


def check(data):
    text = "".join(MEANINGS[byte % len(MEANINGS)] for byte in data[1:])
    check_prose(WIKIS[sum(data[:1]) % len(WIKIS)], text.split("\f"))
    check_splitting(text)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
