import gzip
import io
import tarfile
import zipfile

import pytest

from pipeline import read_texts as texts
from pipeline import tokenized
from semkin.documents.reading import Document, read_documents, read_queries, write_documents
from semkin.io.errors import UserError
from semkin.readers.corpora.corpus import Corpus, Strings
from semkin.readers.corpora.opening import open_corpus
from semkin.text.tokenizer import Tokenizer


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


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_a_treebank_gives_its_forms_lemmas_and_documents(save, name):
    path = save(name, TREEBANK.replace("\n", "\r\n"))
    assert texts(path) == ["Chats de le port New York kirjakaupat", "Fin"]
    assert tokenized(path, Tokenizer("fr", lemmas="unavailable")) == [
        ["=chat", "=de", "=le", "port", "=new", "=york", "=kirjakauppa"],
        ["fin"],
    ]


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
        ("a.txt", '<div class="a">Cats</div>', "is XML"),
        ("a.txt", "<TEI><text>Cats", "cannot be read as XML: no element found: line 1"),
        ("a.txt", '<?xml version="1.0"?><a>Cats</a>', "is XML"),
        ("a.txt", "% draft\n\\documentclass{article}", "is LaTeX"),
        ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nCats\n", "is subtitles"),
        ("a.txt", "WEBVTT\n\n00:01.000 --> 00:02.000\nCats\n", "is subtitles"),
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
        ("a.parquet", b"PAR1\x15 cut short", "cannot be read as Parquet"),
        ("a.conllu", sentence("1/Cats/cat") + "1 Dogs dog\n", "line 3 is not valid CoNLL-U"),
        ("a.txt", b"%PDF-1.7\n\xe2\xe3", "is a PDF.*`pdftotext"),
        ("a.docx", archive("zip"), "is a word processor's file"),
        ("a.xlsx", archive("zip"), "is a workbook"),
        ("a", archive("zip"), "is an archive"),
        ("a.tar.gz", archive("tar"), "is an archive"),
    ],
    ids=lambda value: str(value)[:20],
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
        "# Not a heading, nor [a link](http://a.example)",
        "Chapter I",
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
    open_corpus([path], "en", tokenized=True)
    with pytest.raises(UserError, match=r"a\.txt has a tag on each word, as in the/DT"):
        open_corpus([path], "en", tokenized=False)


def test_strings_are_documents_and_can_be_read_ahead():
    given = Corpus([Strings(iter(["One\ntwo", "<p>Three</p>"]))], "en")
    for corpus in (given.peek(), given):
        assert [found.passage.text.strip() for found in corpus.read()] == ["One\ntwo", "Three"]
    with pytest.raises(UserError, match="Text 2 is of type list"):
        list(Corpus([Strings(["One", ["two"]])], "en").read())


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
    page = str(save("a.md", "[Cats](http://a.example) purr"))
    assert list(read_queries(page, "en")) == [(page, "Cats purr")]
    records = str(save("a.txt", '{"id": 7, "text": "Cats"}\n{"text": "Dogs"}'))
    assert list(read_queries(records, "en")) == [("7", "Cats"), ("a.txt:2", "Dogs")]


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
    with pytest.raises(UserError, match=f"a.jsonl is {name}"):
        texts(save("a.jsonl", f'{{"text": "{text}"}}\n'))


@pytest.mark.parametrize("first", ["Home|News|Content|Contact", "Politics,World"])
def test_a_page_that_opens_with_a_menu_is_no_table(save, first):
    lines = [first, 'It rained, and she said "so what.', "Then it stopped."]
    assert texts(save("a.txt", "\n".join(lines))) == lines


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "No.,date of the first issue,text\n1,x,Cats purr\n2,y,Dogs bark"),
        ("a.jsonl", '{"text": "Cats purr"}\n{"text": null}\n{"content": "Dogs bark"}'),
        ("a.txt", "Cats NNS B-NP O\npurr VB B-VP O\n\nDogs NNS B-NP O\nbark VB B-VP O\n. . O O\n"),
        ("a.txt", "Cats\tNNS\npurr\tVBP\n.\tSENT\n\nDogs\tNNS\nbark\tVBP\n"),
        ("a", "<doc>\n<s>\nCats\tn\tcat\npurr\tv\tpurr\n</doc>\n<doc>\nDogs\tn\tdog\nbark\tv\tb\n"),
        (
            "a.md",
            "---  \n# Settings\n\nlayout: post\n--- \n\n"
            "::: {.note}\nCats $x_i$ purr {#sec-a}\n:::\n\n"
            '$$\n\\frac{a}{b}\n$$\n\n{{< figure src="b.png" >}}\n\n!!! note ""\n    Dogs bark\n',
        ),
        ("a.md", "".join("  " * n + "-\n" for n in range(30)) + "\nCats purr\n\nDogs bark"),
    ],
    ids=range(7),
)
def test_what_is_no_prose_becomes_no_word(save, name, content):
    assert tokenized(save(name, content)) == [["cats", "purr"], ["dogs", "bark"]]


def test_markdown_that_is_nested_too_deep_is_refused(save):
    with pytest.raises(UserError, match=r"a\.md, line 3 is nested over 50 deep"):
        texts(save("a.md", "One\n\n" + "> " * 200 + "two\n\nThree"))


@pytest.mark.parametrize(
    ("late", "expected"),
    [
        ('1\t"One\ntwo ""2"""\n', ['One two "2"']),
        ('1\t"One," he said\n', ['"One," he said']),
        ('1\t"One.\n2\tTwo."\n', ['"One.', 'Two."']),
    ],
)
def test_all_of_a_tsv_decides_what_its_quotation_marks_mean(save, late, expected):
    rows = "0\t" + "word " * 100 + "\n"
    assert texts(save("a.tsv", "id\ttext\n" + rows * 600 + late))[600:] == expected


def test_a_damaged_quoted_tsv_is_refused(save):
    with pytest.raises(UserError, match="line 3: a quotation mark"):
        texts(save("a.tsv", 'id\ttext\n1\t"One\ntwo"\n2\t"Three\n'))


@pytest.mark.parametrize("text", ["La mère à l’école", "Мир большой", "日本 の"])
def test_text_that_was_encoded_twice_is_repaired(save, text):
    twice = "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in text.encode())
    assert tokenized(save("a.txt", twice)) == tokenized(save("b.txt", text))
    assert next(read_documents([save("a.txt", twice)], "fr")).text == text


def test_text_that_only_resembles_that_is_left_alone(save):
    found = tokenized(save("a.txt", "„Ich weiß“, «CAFÉ» PÃO daß… Fuß»"))
    assert found == [["ich", "weiß", "café", "pão", "daß", "fuß"]]


def test_a_page_gives_its_main_text(save):
    prose = "The miller ground the wheat before sunrise, and carried the flour to the harbour. " * 4
    page = (
        '<!DOCTYPE html><html><head><meta charset="windows-1252"><title>Site</title></head><body>'
        '<nav><a href="/">Home</a></nav><script>track()</script>'
        f"<article><p>{prose}</p><p>Café again. {prose}</p></article><footer>Imprint</footer>"
    )
    for name in ("a.html", "a"):
        assert texts(save(name, page.encode("cp1252"))) == [f"{prose}Café again. {prose}".strip()]


def test_a_format_without_its_extra_names_it(save, monkeypatch):
    monkeypatch.setattr("semkin.io.extras.find_spec", lambda _: None)
    for name in ("html", "parquet"):
        with pytest.raises(UserError, match=rf'pip install "\.\[{name}\]"'):
            texts(save(f"a.{name}", "text"))
