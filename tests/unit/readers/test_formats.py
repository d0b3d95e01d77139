import gzip
import io
import tarfile
import zipfile
from collections import Counter

import pytest

from pipeline import tokenized
from semkin.documents.reading import Document, read_documents, write_documents
from semkin.io.errors import UserError
from semkin.readers.corpora.reading import Texts, check_start, read_passages, read_text


def sentence(*words):
    return (
        "".join("\t".join(word.split("/")) + "\tX\t_\t_\t0\tnsubj\t_\t_\n" for word in words) + "\n"
    )


TREEBANK = (
    "# newdoc id = first\n# sent_id = 1\n# text = Chats du port\n"
    + sentence("1/Chats/chat", "2-3/du/_", "2/de/de", "3/le/le", "3.1/est/être", "4/port/_")
    + sentence("1/New York/New York", "2/kirjakaupat/kirja#kauppa")
    + "# newdoc\n"
    + sentence("1/Fin/_")
)


def archive(kind):
    packed = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(packed, "w") as opened:
            opened.writestr("word/document.xml", "<w:p/>")
    else:
        with tarfile.open(fileobj=packed, mode="w:gz") as opened:
            opened.addfile(tarfile.TarInfo("a.txt"))
    return packed.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def texts(path):
    found = read_passages(path, "en", Counter())
    joined = "".join(passage.text + "\0" * passage.ends_document for passage in found)
    return [" ".join(text.split()) for text in joined.split("\0") if text.strip()]


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_a_treebank_gives_its_forms_lemmas_and_documents(save, name):
    path = save(name, TREEBANK.replace("\n", "\r\n"))
    assert texts(path) == ["Chats de le port New_York kirjakaupat", "Fin"]
    lemmas = [p.lemmas for p in read_passages(path, "fr", Counter()) if p.text]
    assert lemmas == ["chat de le port\n", "New_York kirjakauppa\n", ""]


def test_without_marks_each_sentence_is_a_document(save):
    assert texts(save("a", sentence("1/One/_") + sentence("1/Two/_"))) == ["One", "Two"]
    assert texts(save("b", "# global.columns = FORM UPOS\nOne\tNUM\n\nTwo\tNUM")) == ["One", "Two"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text,label\n1,"Cats, they\npurr",pos\n\n2,"Dogs ""bark""",neg\n'),
        ("a.CSV", '\ufeffsep=;\r\nMy corpus;\r\n Text ;n\r\nCats, they purr;1\r\nDogs "bark";2'),
        ("a.txt", 'label\tsentence\npos\t"Cats," they purr\nneg\tDogs bark\n'),
        ("a.tsv", 'Header\tContent\nA\t"Cats they\npurr"\nB\tDogs bark\n'),
        ("a.csv", 'text\n"Cats, they purr"\nDogs, bark\n'),
        (
            "a.md",
            "---\ntitle: Pets\n---\n# Cats, [they](http://a.example/b) p*ur*r\n\n```\ncode\n```\n"
            '![image](c.png)\n\n- Dogs <span class="d">`x`\n  bark</span> <http://e.example>\n',
        ),
    ],
)
def test_tables_and_markdown_give_their_prose(save, name, content):
    assert tokenized(save(name, content)) == [["cats", "they", "purr"], ["dogs", "bark"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", r"{\rtf1\ansi{\fonttbl\f0 Times;} Cats}", "is RTF"),
        ("a.txt", "<!-- saved -->\n<HTML><p>Cats", "is HTML"),
        ("a.htm", "Cats", "is HTML"),
        ("a.txt", '<div class="a">Cats</div>', "is HTML or XML"),
        ("a.txt", "Pets\n" + "<p>Cats purr</p>\n" * 9, "is HTML or XML"),
        ("a.txt", '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text>Cats', "is TEI"),
        ("a.txt", '<?xml version="1.0"?><a>Cats</a>', "is XML"),
        ("a.txt", "% draft\n\\documentclass{article}", "is LaTeX"),
        ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nCats\n", "is subtitles"),
        ("a.txt", "WEBVTT\n\n00:01.000 --> 00:02.000\nCats\n", "is subtitles"),
        ("a.txt", '<doc id="1">\n<s>\n' + "Cats\tNNS\tcat\n" * 5, "is a vertical file"),
        ("a.txt", "Cats NNS B-NP O\nin IN B-PP O\nRome NNP B-NP B-LOC\n", "is a vertical file"),
        ("a.txt", "(S (NP (NNS Cats)) (VP (VBP purr)))\n" * 3, "is a bracketed treebank"),
        ("a.txt", "\\ref 1\n\\tx neko\n\\ge cat\n", "is Toolbox"),
        ("a.txt", "@UTF8\n@Begin\n*CHI:\tcats", "is a CHAT transcript"),
        ("a.txt", "[[Cat]]s {{cn}} purr.\n" * 5, "is wikitext"),
        ("a.txt", "1\teng\tCats purr.\n" * 3, "is a table"),
        ("a.txt", "label,review\npos,Cats purr\n", "no column headed `text`"),
        ("a.txt", "id,source name,body\n1,feed,Cats purr\n", "no column headed `text`"),
        ("a.csv.gz", gzip.compress(b"Cats purr,pos\n"), "no column headed `text`"),
        ("a.csv", "id,text\n1,Cats, they purr\n", "line 2 has more cells"),
        ("a.csv", 'id,text\n1,Cats\n2,"Dogs\n3,Hens\n', "line 3: a quotation mark"),
        ("a.jsonl", '{"text": "<p>Cats</p>"}', "line 1 is HTML"),
        ("a.conllu", sentence("1/Cats/cat") + "1 Dogs dog\n", "line 3: .* not valid CoNLL-U"),
        ("a.txt", b"%PDF-1.7\n\xe2\xe3", "is a PDF"),
        ("a.docx", archive("zip"), "is a word processor's file"),
        ("a.xlsx", archive("zip"), "is a workbook"),
        ("a", archive("zip"), "is an archive"),
        ("a.tar.gz", archive("tar"), "is an archive"),
    ],
    ids=range(29),
)
def test_other_formats_are_refused_by_name(save, name, content, message):
    with pytest.raises(UserError, match=f"{name}.*{message}"):
        texts(save(name, content))


@pytest.mark.parametrize(
    "line",
    [
        "<unk> said that 1 < 2, a<b and c>d, of R&D; and AT&T.",
        "He read the title, text, and notes of it.",
        "he was, on the whole, content",
        "# Not a heading",
        "1\tA numbered sentence.",
        "\tAn indented line.",
    ],
)
def test_prose_that_resembles_a_format_is_text(save, line):
    assert texts(save("a.txt", f"{line}\n" * 3)) == [" ".join(line.split())] * 3


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.txt", "Hens\n{}"),
        ("a.tsv", "text\nHens\n{}"),
        ("a", '{{"text":"Hens"}}\n{{"text":"{}"}}'),
    ],
)
def test_stray_tags_and_references_are_no_words(save, name, form):
    scraped = (
        "Cats<br /><BR>&amp;quot;purr&#34; <a href='x.org/y'>caf&eacute;</a>&nbsp;d&#xE9;j&agrave;"
    )
    path = save(name, form.format(scraped))
    assert tokenized(path) == [["hens"], ["cats", "purr", "café", "déjà"]]


def test_tagged_words_need_to_be_tokenized(save):
    path = save("a.txt", " ".join(f"the/DT cat{n}/NN purrs/VBZ ./." for n in range(40)))
    check_start(path, tokenized=True)
    with pytest.raises(UserError, match=r"a\.txt has a tag on each word, as in the/DT"):
        check_start(path, tokenized=False)


def test_strings_are_documents_and_can_be_read_ahead():
    given = Texts(iter(["One\ntwo", "", "<p>Three</p>"]))
    assert texts(given.peek()) == texts(given) == ["One two", "Three"]
    with pytest.raises(UserError, match="Text 2 is of type list"):
        texts(Texts(["One", ["two"]]))


def test_every_document_has_an_id(save, tmp_path):
    files = [
        save(
            "a.jsonl", '{"id": 0, "url": "u", "text": "a"}\n{"URL": "v", "text": ""}\n{"text": "c"}'
        ),
        save("b.csv", "title,text\nT,d\n"),
        save("wiki_00", '<doc id="7" url="u" title="A "B" &amp; C">\ne\n</doc>\n'),
        save("more/c.txt", "f\ng"),
        save("d.conllu", TREEBANK),
        save("e.conllu", "# newdoc id = input\n" + sentence("1/h/_")),
    ]
    found = list(read_documents(files, "en"))
    ids = "0 v a.jsonl:3 b.csv:2 7 more/c.txt first d.conllu:14 e.conllu"
    assert [document.id for document in found] == ids.split()
    assert found[4] == Document("", 'A "B" & C', "e\n", "7")
    assert [document.topic for document in found[5:]] == ["more/c", "first", "", "e"]
    write_documents(found, tmp_path / "copy.jsonl")
    assert list(read_documents([tmp_path / "copy.jsonl"], "en")) == found


def test_a_query_is_read_as_a_document_is(save):
    assert read_text(save("a.md", "[Cats](http://a.example) purr")).split() == ["Cats", "purr"]
    with pytest.raises(UserError, match="is a collection"):
        read_text(save("a.txt", '{"text": "Cats"}'))


def test_markdown_keeps_the_prose_of_its_html(save):
    page = '# One\n\n<div class="a">\nTwo <x-y>three</x-y>\n</div>\n\n<style>p {}</style>\n\nFour\n'
    assert texts(save("a.md", page)) == ["One", "Two three", "Four"]


def test_scripts_and_comments_in_a_later_record_are_no_words(save):
    page = "<!DOCTYPE html><html><script>if (a<b) f()</script><!-- a > b -->Two</html>"
    assert texts(save("a.jsonl", f'{{"text": "One"}}\n{{"text": "{page}"}}\n')) == ["One", "Two"]


@pytest.mark.parametrize(
    ("text", "name"),
    [(r"{\\rtf1 a}", "RTF"), (r"\\section{A} b", "LaTeX"), ("[[a]] {{b}} " * 3, "wikitext")],
)
def test_records_of_markup_are_refused_as_files_of_it_are(save, text, name):
    with pytest.raises(UserError, match=f"line 1 is {name}"):
        texts(save("a.jsonl", f'{{"text": "{text}"}}\n'))


@pytest.mark.parametrize("first", ["Home|News|Content|Contact", "Politics,World"])
def test_a_page_that_opens_with_a_menu_is_no_table(save, first):
    lines = [first, 'It rained, and she said "so what.', "Then it stopped."]
    assert texts(save("a.txt", "\n".join(lines))) == lines
