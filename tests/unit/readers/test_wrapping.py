import gzip
import random
import re
import textwrap

import pytest

from pipeline import read_texts
from semkin.readers.corpora import plain

WORDS = (
    "the a of and in harbour lantern keeper walked slowly evening weather remembered island "
    "letters morning boats returned well-known salt window answered nobody"
)
HEADER = (
    "The Project Gutenberg eBook of The Keeper\n\nThis ebook is for the use of anyone anywhere.\n\n"
    "*** START OF THE PROJECT GUTENBERG EBOOK THE KEEPER, OR THE LANTERN\nAND THE ISLAND ***\n\n"
)
FOOTER = (
    "\n\nEnd of Project Gutenberg's The Keeper\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\n\n"
    "Updated editions will replace the previous one. Donations are welcome.\n"
)
SMALL_PRINT = "***START**THE SMALL PRINT!**START***\nNo warranty.\n\n*END*THE SMALL PRINT!*END*\n"


def sentences(number, seed=0, words=(3, 20)):
    draw = random.Random(seed)
    drawn = (draw.choices(WORDS.split(), k=draw.randint(*words)) for _ in range(number))
    return [" ".join(chosen).capitalize() + "." for chosen in drawn]


PARAGRAPHS = [" ".join(sentences(1 + seed % 7, seed)) for seed in range(40)]
VERSES = [line.rstrip(".") + "," * (n % 2) for n, line in enumerate(sentences(120, words=(3, 7)))]
STANZAS = ["\n".join(VERSES[n : n + 4]) + "." for n in range(0, 120, 4)]


def wrap(paragraphs, width=72, between="\n\n"):
    return between.join(textwrap.fill(paragraph, width) for paragraph in paragraphs)


def words(texts):
    return [found for text in texts if (found := re.findall(r"\w+", text))]


@pytest.fixture
def read(save):
    def read(*texts, **options):
        files = [save(f"{number}.txt", text) for number, text in enumerate(texts)]
        return words(read_texts(*files, **options))

    return read


@pytest.mark.parametrize("width", [40, 72, 120])
@pytest.mark.parametrize("newline", ["\n", "\r\n", " \n", "\r\r\n", "\n\n"])
def test_wrapped_paragraphs_are_read_whole(read, width, newline):
    assert read(wrap(PARAGRAPHS, width).replace("\n", newline)) == words(PARAGRAPHS)


@pytest.mark.parametrize("size", [2000, 5000])
def test_where_a_paragraph_is_cut_changes_nothing(read, monkeypatch, size):
    monkeypatch.setattr(plain, "BLOCK_BYTES", size)
    assert read(wrap(PARAGRAPHS), wrapped=True) == words(PARAGRAPHS)


def test_with_no_empty_lines_an_indent_starts_a_paragraph(read):
    assert read(wrap((f"    {text}" for text in PARAGRAPHS), between="\n")) == words(PARAGRAPHS)


def test_with_no_empty_lines_a_short_line_ends_a_paragraph(read):
    ending_short = [p for p in PARAGRAPHS if len(textwrap.wrap(p, 72)[-1]) < 55]
    assert read(wrap(ending_short, between="\n")) == words(ending_short)


def test_lines_that_were_cut_within_words(read):
    cut = ["\n".join(re.findall(".{1,72}", paragraph)) for paragraph in PARAGRAPHS]
    assert read("\n\n".join(cut)) == words(PARAGRAPHS)


def test_a_word_to_a_line(read):
    assert read("\n\n".join(p.replace(" ", "\n") for p in PARAGRAPHS)) == words(PARAGRAPHS)
    assert read(" ".join(PARAGRAPHS).replace(" ", "\n")) == words([" ".join(PARAGRAPHS)])


def test_lines_without_spaces_are_joined_without_one(read):
    paragraphs = ["守灯塔的人每天晚上都沿着港口慢慢地走。" * n for n in range(3, 20)]
    assert read(wrap(paragraphs, 35)) == words(paragraphs)


def test_a_divided_word_is_joined_and_a_compound_is_not(read):
    divided = re.sub(r"(?<![\n-])\n(\w\w)(\w{4,})", r" \1-\n\2", wrap(PARAGRAPHS, 60))
    assert divided.count("-\n") > 40
    assert "well-\nknown" in divided
    assert read(divided) == words(PARAGRAPHS)
    assert read(re.sub("(?<!well)-\n", "\xad\n", divided)) == words(PARAGRAPHS)


@pytest.mark.parametrize("body", [wrap(PARAGRAPHS), "\n".join(PARAGRAPHS)], ids=["wrapped", "not"])
def test_gutenbergs_licence_is_left_out_of_each_book(read, body):
    assert read((HEADER + body + FOOTER) * 2) == words(PARAGRAPHS * 2)


def test_text_after_a_book_is_kept(read):
    more = PARAGRAPHS * 6
    text = HEADER + wrap(PARAGRAPHS) + FOOTER + "See Project Gutenberg.\n\n" + wrap(more)
    assert read(text) == words(PARAGRAPHS + more)


def test_a_books_verse_is_read_by_the_stanza(read):
    assert read(HEADER + "\n\n".join(STANZAS) + FOOTER) == words(STANZAS)
    mixed = [*map(textwrap.fill, PARAGRAPHS), *STANZAS[:5]]
    assert read("\n\n".join(mixed)) == words(mixed)


@pytest.mark.parametrize(
    "lines",
    [
        PARAGRAPHS,
        sentences(200),
        sentences(200, words=(8, 9)),
        [line.lower().rstrip(".") for line in sentences(200)],
        [line.rstrip(".") for line in sentences(200, words=(3, 9))],
        [" ".join(f"w{(n * k) % 90 + 10}" for k in range(12)) for n in range(200)],
        [line if n % 9 else "" for n, line in enumerate(sentences(200))],
        [f"{n}\t{line}" for n, line in enumerate(sentences(200))],
        [" ".join(sentences(9, seed))[:140] for seed in range(99)],
        [textwrap.shorten(" ".join(sentences(9, n)), 140, placeholder="") for n in range(99)],
        ["A short note", "and another", "and a third"],
    ],
    ids=range(11),
)
def test_a_line_stays_a_document(read, lines):
    assert read("\n".join(lines)) == words(lines)


@pytest.mark.parametrize(
    "blocks",
    [
        STANZAS,
        [wrap([" ".join(PARAGRAPHS).replace(".", "")], 140)],
        ["\n".join(map(hex, range(99)))],
    ],
    ids=["verse", "no punctuation", "list"],
)
def test_a_doubt_is_settled_by_crossing_lines_and_is_said(read, blocks, caplog):
    text = "\n\n".join(blocks)
    assert read(text, wrapped=True) == words(blocks)
    assert read(text, wrapped=False) == words(text.split("\n"))
    assert not caplog.text
    assert read(text) == words(blocks)
    assert re.search(r"may be wrapped.*joined.*corpus\.wrapped", caplog.text)


def test_the_corpus_decides_for_each_of_its_files(read, caplog):
    short, lines = "A short note\nand another", "\n".join(sentences(2000))
    assert read(wrap(PARAGRAPHS), short) == words([*PARAGRAPHS, short])
    verse = "\n\n".join(STANZAS)
    assert read(lines, verse) == words(f"{lines}\n{verse}".split("\n"))
    assert not caplog.text


def test_wrapped_files_beside_files_with_a_paragraph_on_each_line(read, caplog):
    long = [text for text in PARAGRAPHS if len(text) > 200]
    assert read(wrap(PARAGRAPHS), "\n".join(long)) == words(PARAGRAPHS + long)
    assert "is wrapped in about" in caplog.text


def test_some_paragraphs_on_one_line(read):
    mixed = [textwrap.fill(text) if n % 3 else text for n, text in enumerate(PARAGRAPHS)]
    assert read("\n\n".join(mixed)) == words(PARAGRAPHS)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_head_of_a_file_does_not_decide(save, pack):
    text = "\n\n".join(PARAGRAPHS * 20) + "\n\n" + wrap(PARAGRAPHS)
    text += f"\n\n{wrap(PARAGRAPHS)}" * 39
    assert words(read_texts(save("a.txt", pack(text.encode())))) == words(PARAGRAPHS * 60)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (HEADER.replace("THE PROJECT", "THE COPYRIGHTED PROJECT"), FOOTER),
        ("Project Gutenberg Etext\n\n*SMALL PRINT! Ver.1 FOR COPYRIGHT ETEXTS*END*\n", FOOTER),
        (f"Project Gutenberg Etext\n\n{SMALL_PRINT}", "\nEnd of the Project Gutenberg Etext"),
    ],
    ids=range(3),
)
def test_gutenbergs_older_marks(read, before, after):
    assert read(before + wrap(PARAGRAPHS) + after) == words(PARAGRAPHS)


@pytest.mark.parametrize("end", ["\n\n", "\n\nEnd of the Project Gutenberg Etext\n\n"])
def test_a_short_book_with_its_licence_at_the_end(read, end):
    book = ["The Project Gutenberg Etext of Poems.", *PARAGRAPHS[:6]]
    assert read(wrap(book) + end + SMALL_PRINT) == words(book)
