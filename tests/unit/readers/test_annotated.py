"""TEI, CES and vertical files, and the lemmas that annotated text gives."""

import pytest

from pipeline import read_texts, tokenized
from semkin.io.errors import UserError
from semkin.readers.corpora.opening import open_corpus
from semkin.text.annotation import Annotation
from semkin.text.tokenizer import Tokenizer

TEI = """<?xml version="1.0" encoding="{}"?><!DOCTYPE TEI SYSTEM "absent.dtd" [<!ENTITY m "mill">]>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>Header</title>
<author>Ann <hi>Lee</hi></author></titleStmt></teiHeader><text><body>
<div type="chapter" n="1"><head>Café</head><p>The <hi>o</hi>ld<note><p>A note.</p></note> &m;<pb/>
<fw>Page 2</fw> <choice><sic>wsa</sic><corr>was</corr></choice> <del>not</del> run-
<lb break="no"/>ning,<lb/>d&eacute;j&agrave; <q><l>one</l><l>two</l> three</q> four</p></div>
<div type="chapter" n="2"><p>Fin</p></div></body></text></TEI>"""
LEMMATISED = Tokenizer("en", lemmas="unavailable")


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-1"])
def test_tei_gives_each_divisions_text_alone(save, encoding):
    path = save("a.xml", TEI.format(encoding).encode(encoding))
    assert read_texts(path) == ["Café The old mill was running, déjà one two three four", "Fin"]
    assert read_texts(path, select={"chapter": 2, "author": "ann lee"}) == ["Fin"]


def test_ces_gives_the_ids_of_its_verses(save):
    verses = '<seg id="b.RUT.1.1">One</seg><seg id="b.RUT.1.2">Two</seg>'
    body = f'<div id="b.RUT" type="book"><div id="b.RUT.1">{verses}</div></div>'
    path = save("a.xml", f"<cesDoc><cesHeader>Header</cesHeader><text>{body}</text></cesDoc>")
    found = list(open_corpus([path], "en", unit="book").read())
    assert [(f.passage.id, f.passage.starts_document, f.text.name) for f in found] == [
        ("b.RUT.1.1", True, "b.RUT"),
        ("b.RUT.1.2", False, "b.RUT"),
    ]


def test_the_works_of_a_tei_corpus_are_its_records(save):
    works = "".join(f'<TEI xml:id="{name}"><text><p>Words</p></text></TEI>' for name in "ab")
    found = open_corpus([save("a.xml", f"<teiCorpus>{works}</teiCorpus>")], "en").read()
    assert [passage.text.name for passage in found] == ["a", "b"]


def test_tei_gives_its_lemmas(save):
    words = '<w lemma="mouse">Mice</w><w>ran</w><pc>,</pc> off <w>del<w norm="de" lemma="de"/></w>'
    path = save("a.xml", f"<TEI><text><p><s>{words}</s></p></text></TEI>")
    assert tokenized(path, LEMMATISED) == [["=mouse", "ran", "off", "=de"]]
    assert tokenized(path) == [["mice", "ran", "off", "de"]]


def test_no_entity_is_fetched_or_expands_without_bound(save):
    def document(entities):
        return save("a.xml", f"<!DOCTYPE TEI [{entities}]><TEI><text>&e9;</text></TEI>")

    other = save("other.txt", "words")
    with pytest.raises(UserError, match=r"other\.txt is in another file, and none is fetched"):
        read_texts(document(f'<!ENTITY e9 SYSTEM "{other}">'))
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(UserError, match=r"a\.xml cannot be read as XML: limit on .*amplification"):
        read_texts(document(f'<!ENTITY e0 "{"word " * 200}">{nested}'))


@pytest.mark.parametrize("row", ["{}\tNN\t{}", "{}\t{}\tNN\tx", "{}\tNN\t{}-n", "{}\t1\t|{}|\tN"])
def test_a_vertical_file_gives_its_texts_and_lemmas(save, row):
    dogs, cats, sign = row.format("Dogs", "dog"), row.format("cats", "cat"), row.format("&lt;", "<")
    sentences = f"<s>\n{dogs}\n<g/>\n{sign}\n</s>\n<s>\n{cats}\n</s>\n"
    text = f'<text id="a&amp;b" year=1850>\n{sentences}</text>\n'
    path = save("a.vrt", f"<corpus>\n{text}<text id='c'>\n{cats}\n</text>\n</corpus>")
    assert tokenized(path, LEMMATISED) == [["=dog", "=cat"], ["=cat"]]
    assert read_texts(path, select={"year": 1850, "id": "a&b"}) == ["Dogs < cats"]


@pytest.mark.parametrize(
    ("language", "token", "words"),
    [
        ("en", "Her -PRON-", "Her"),
        ("en", "quinoa <unknown>", "quinoa"),
        ("en", "ten @card@", "ten"),
        ("en", "two 2", "two"),
        ("en", "banks bank#2", "=bank"),
        ("en", "emails e-mail", "=email"),
        ("en", "half-lives half-life", "=half =life"),
        ("de", "Dosen Dose|Dosis", "=Dose"),
        ("de", "gefallen fallen|gefallen", "=gefallen"),
        ("de", "der d", ""),
        ("cs", "Brnu Brno_;G", "=Brno"),
        ("cs", "hrady hrad-1_^(stavba)", "=hrad"),
        ("fi", "talonpojat talon#poika", "=talonpoika"),
        ("fa", "رفتند رفت VERB/V", "=رفتن"),
        ("fa", "می‌خورد خورد#خور _/_", "=خوردن"),
        ("fa", "گرد گرد ADJ/ADJ", "=گرد"),
        ("hi", "लिखता लिख VERB/VM", "=लिखना"),
        ("ja", "ライト ライト-light", "=ライト"),
        ("ko", "공부했다 공부+하+았+다 VERB/NNG+XSV+EP+EF", "=공부하다"),
        ("ko", "사람들이 사람+들+이 NOUN/ncn+xsn+jcs", "=사람"),
        ("ko", "읽었다 읽+었+다 _/_", "=읽다"),
        ("ko", "읽는 읽+는 _/_", "=읽다"),
        ("ko", "나무는 나무+는 _/_", "=나무"),
    ],
)
def test_a_token_counts_under_its_lemma_as_a_dictionary_has_it(language, token, words):
    tokenizer = Tokenizer(language, lemmas="unavailable", stop_words=["der"])
    assert Annotation(tokenizer).words([token.replace(" ", "\x1f")]) == [words]


def test_a_japanese_lemma_is_taken_as_it_is_usually_written(save):
    path = save(
        "a.conllu", "1\t有り\t有る\t_\t_\t_\t0\troot\t_\tUnidicInfo=アル,有る,あり,ある,アリ\n"
    )
    assert tokenized(path, Tokenizer("ja", lemmas="unavailable")) == [["=ある"]]
