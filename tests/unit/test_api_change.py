"""`semkin.api.change` and its command, on made-up periods with a known answer."""

import csv
import io

import pytest

from periods import WORDS, beside, texts, write
from semkin.analyses import chosen_analyses
from semkin.analyses.change import findings
from semkin.api import UserError, change
from semkin.cli import main
from semkin.presentation.naming import Look
from semkin.study import Study


def by_word(rows):
    return {row["word"]: row for row in rows}


def said(found):
    look = Look(["qaa-a", "qaa-b", "qaa-c"])
    return " ".join([findings.answer(found.periods, look), *findings.cautions(found.periods, look)])


def periods_of(folder, *periods):
    return {f"qaa-{name}": write(folder / name, each) for name, each in zip("abc", periods)}  # noqa: B905


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    """Words 20 and 21 trade places after the first period, and 30 and 33 after the second."""
    periods = [texts(1), texts(2, 45, [(20, 21)]), texts(3, 30, [(20, 21), (30, 33)])]
    for number, (host, extra) in enumerate([(0, "Zed gone"), (1, "Zed"), (2, "Zed novel")]):
        periods[number] = beside(periods[number], WORDS[host], extra)
        periods[number][0] += f"{WORDS[5 + number]} pet\n" * 40
    return periods_of(tmp_path_factory.mktemp("three"), *periods)


@pytest.fixture(scope="module")
def found(three):
    return change(three)


def test_the_changed_words_lead_with_the_periods_that_they_moved_between(found):
    moves = {row["word"]: row["from"][-1] + row["to"][-1] for row in found.words[:4]}
    assert moves == {WORDS[20]: "ab", WORDS[21]: "ab", WORDS[30]: "bc", WORDS[33]: "bc"}
    assert all(row["p_fdr"] < 0.01 and row["change_low"] > 0.5 for row in found.words[:4])
    assert all(row["change_low"] <= row["change"] <= row["change_high"] for row in found.words)
    sizes = [row["change"] for row in found.words]
    assert sizes == sorted(sizes, reverse=True)
    steps = [row["step"] for row in found.paths if row["word"] == WORDS[30]]
    assert steps == [None, pytest.approx(0, abs=0.1), pytest.approx(1, abs=0.4)]
    assert said(found).startswith("All 3 pairs of periods differ")


def test_a_word_comes_with_its_counts_neighbours_and_contexts(found, three):
    row = by_word(found.words)[WORDS[20]]
    for column, topic in {"near_qaa-a": 4, "near_qaa-b": 5, "lost": 4, "gained": 5}.items():
        assert {WORDS.index(word) % 8 for word in row[column].split()[:4]} == {topic}
    words = " ".join(path.read_text() for path in three["qaa-b"].iterdir()).split()
    assert row["uses_qaa-b"] == words.count(WORDS[20])


def test_names_and_new_and_lost_words_stand_apart_and_one_texts_word_is_left_out(found):
    assert list(by_word(found.names)) == ["zed"]
    assert by_word(found.words).keys().isdisjoint(["zed", "pet", "gone", "novel"])
    rows = {r["word"]: (r["status"], r["from"], r["to"]) for r in findings.clear(found.frequency)}
    assert rows == {"gone": ("lost", "qaa-a", "qaa-b"), "novel": ("new", "qaa-b", "qaa-c")}


def test_threads_change_nothing(found, three):
    assert change(three, threads=3) == found


def test_two_samples_of_one_period_do_not_differ(tmp_path):
    found = change(periods_of(tmp_path, texts(1, 12), texts(2, 70)))
    assert len(found.words) > 30
    assert not findings.clear(found.words)
    assert "cannot be told apart" in said(found)
    assert "too few" not in said(found)


@pytest.mark.parametrize(
    ("number", "sentence"),
    [(3, "too few to test whether"), (5, "under 0.0079"), (1, "ten consecutive blocks")],
)
def test_it_says_when_the_texts_are_too_few(tmp_path, number, sentence):
    periods = (texts(1), texts(2, swaps=[(20, 21)]))
    joined = (["".join(period[n::number]) for n in range(number)] for period in periods)
    found = change(periods_of(tmp_path, *joined))
    assert sentence in said(found)
    assert {row["word"] for row in found.words[:2]} == {WORDS[20], WORDS[21]}


def test_a_word_has_one_spelling_in_all_the_periods(tmp_path):
    """Apart, each period would name it by its own commonest spelling."""
    (tmp_path / "forms.tsv").write_text("form\tword\nтиръ\tтир\n")
    spellings = {"ru-a": ["ёлка", "тиръ"], "ru-b": ["елка", "тир"]}
    periods = {
        code: write(tmp_path / code, texts(seed, words=[*words, *WORDS[2:]]))
        for seed, (code, words) in enumerate(spellings.items())
    }
    found = change(periods, lemmas=False, forms=tmp_path / "forms.tsv", check_languages=False)
    assert len(by_word(found.words).keys() & {"ёлка", "елка", "тир"}) == 2
    assert not found.frequency


def test_too_little_text_gives_empty_tables_with_their_headers(tmp_path):
    found = change({"qaa-a": ["ab cd ef"], "qaa-b": ["ab gh", "cd ab"]}, output=tmp_path)
    assert (found.words, found.periods[0]["words"]) == ([], 0)
    assert (tmp_path / "change.tsv").read_text().startswith("word\tchange\t")


def test_the_command_selects_periods_from_one_collection(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "all", [*texts(1), *texts(2, swaps=[(20, 21)])])
    rows = (f"all-{n}.txt,{1900 + n},writer {n // 2}\n" for n in range(60))
    (tmp_path / "texts.csv").write_text("".join(["file,year,author\n", *rows]))
    line = "change qaa-a=all qaa-b=all --no-lemmas --metadata texts.csv --unit author --output out"
    main(f"{line} --select qaa-a:year=..1929 --select qaa-b:year=1930..".split())
    printed, messages = capsys.readouterr()
    assert printed == (tmp_path / "out/change.tsv").read_text()
    rows = list(csv.DictReader(io.StringIO(printed), delimiter="\t"))
    assert {row["word"] for row in rows[:2]} == {WORDS[20], WORDS[21]}
    assert "qaa-a and qaa-b differ" in messages
    assert "\t15\t15\t" in (tmp_path / "out/change_periods.tsv").read_text()


@pytest.mark.parametrize(
    ("codes", "options", "message"),
    [
        (["qaa-a"], {}, "two or more periods"),
        (["qaa", "qab"], {}, "of one language"),
        (["qaa-a", "qaa-b"], {}, "the same texts"),
        ([f"qaa-{n}" for n in range(21)], {}, "up to 20 periods"),
        (["qaa-a", "qaa-b"], {"select": {"qaa-c": {"year": 1}}}, "not one of the periods"),
        (["qaa-a", "qaa-b"], {"min_count": 1}, "min_count"),
        (["qaa-a", "qaa-b"], {"output": "."}, "left as it is"),
    ],
)
def test_mistakes_are_named(three, tmp_path, monkeypatch, codes, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "change.tsv").write_text("My own notes")
    with pytest.raises(UserError, match=message):
        change(dict.fromkeys(codes, three["qaa-a"]), **options)


@pytest.mark.parametrize(
    ("languages", "settings", "expected"),
    [
        ("en-a en-b", {}, "similarity change"),
        ("en-a en-b fr", {}, "similarity"),
        ("en-a en-b", {"vectors": "{language}.vec"}, "similarity"),
        ("en-a en-b", {"analyses": []}, "similarity"),
        ("en-a en-b", {"analyses": ["ceiling"]}, "similarity change"),
        ("en-a en-b", {"analyses": ["change"]}, "change"),
        ("qaa-a qaa-b", {}, "change"),
    ],
)
def test_when_a_run_includes_it(languages, settings, expected):
    chosen = [
        each.name for each in chosen_analyses(Study({"languages": languages.split()} | settings))
    ]
    assert [name for name in chosen if name in ("similarity", "change")] == expected.split()
