"""A lexicon from parallel text: its statistics, each kind of alignment, and text that has none."""

import json
import logging

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import chi2_contingency

import parallel
from semkin.api import UserError, compare, induce_lexicon, train
from semkin.cli import main
from semkin.io.tables import read_records
from semkin.lexicon.induction import association
from semkin.lexicon.reading import BUNDLED, read_lexicon

VERSES = parallel.meanings()
TEXTS = {code: parallel.translate(VERSES, code) for code in ("en", "fr", "de", "qaa", "qab")}
EN, QAA = TEXTS["en"], TEXTS["qaa"]
IDS = list(map(parallel.verse_id, range(len(VERSES))))


def induce(**texts):
    return induce_lexicon(texts, lemmas=False, check_languages=False)


def assert_right(lexicon, language="qaa", least=95):
    found = {c.label: c.entries[language] for c in lexicon.concepts if c.entries[language]}
    assert found.items() <= parallel.truth(language).items()
    assert len(found) >= least


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def records(path, **fields):
    rows = (dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True))
    return write(path, "".join(f"{json.dumps(row)}\n" for row in rows))


def chapters(lines, size=4):
    return ["\n".join(lines[start : start + size]) for start in range(0, len(lines), size)]


def test_matches_are_the_best_partial_correlations(monkeypatch):
    random = np.random.default_rng(0)
    second = random.random((300, 40)) < random.uniform(0.02, 0.4, (300, 1))
    first = np.where(random.random((300, 25)) < 0.7, second[:, 5:30], 0) * random.random((300, 25))
    first[:, 3], second[:, 0] = 0, True
    design = np.column_stack([np.ones(300), second.sum(axis=1)])
    a, b = (x - design @ np.linalg.lstsq(design, x)[0] for x in (first, 1.0 * second))
    rows = np.delete(np.arange(25), 3)
    expected = np.corrcoef(a[:, rows], b[:, 1:], rowvar=False)[:24, 24:]
    monkeypatch.setattr(association, "_BLOCK_CELLS", 7 * 40)
    found = association.best_matches(*(csr_array(x.astype(np.float32)) for x in (first, second)))
    order, values = np.argsort(-expected) + 1, -np.sort(-expected)
    assert np.array_equal([found.best[rows], found.runner_up[rows]], order.T[:2])
    assert found.strength[rows] == pytest.approx(values[:, 0], abs=1e-5)
    assert found.runner_up_strength[rows] == pytest.approx(values[:, 1], abs=1e-5)
    assert np.array_equal(found.mutual[rows], expected.argmax(axis=0)[order[:, 0] - 1] == range(24))
    assert 3 not in found.accepted(0)


def test_the_likelihood_ratio_is_scipys():
    ours = association._likelihood_ratios(*np.array([[7.0], [12], [30]]), 500)
    theirs = chi2_contingency([[7, 5], [23, 465]], correction=False, lambda_="log-likelihood")
    assert ours == pytest.approx([theirs.statistic])


def test_rare_words_that_meet_by_chance_are_not_matched():
    random = np.random.default_rng(0)
    tables = (csr_array(np.float32(random.random((100, 500)) < 0.03)) for _ in range(2))
    matches = association.best_matches(*tables)
    assert np.sum(matches.mutual & (matches.strength > 0.3)) > 100
    assert not len(matches.accepted(0.3))


def test_every_language_is_induced_from_the_others_in_any_order():
    first, second = (c.entries["fr"] for c in parallel.concepts()[:2])
    texts = TEXTS | {"fr": [line.replace(first, "xsynonyme") for line in TEXTS["fr"]]}
    texts["qaa"] = [
        line.replace(parallel.words("qaa", 100)[1], "xother") if n % 4 == 0 else line
        for n, line in enumerate(QAA)
    ]
    lexicon = induce(**texts)
    assert lexicon["fr"][:2] == ["xsynonyme", second]
    assert_right(lexicon, "de")
    assert [row.sources for row in lexicon.summary] == [2, 2, 2, 3, 3]
    word = next(w for w in lexicon.strengths if w.language == "qaa" and w.runner_up == "xother")
    assert word.concept == parallel.concepts()[1].label
    assert word.strength > word.runner_up_strength > 0.3
    backwards = dict(reversed(texts.items()))
    again = induce_lexicon(backwards, lemmas=False, check_languages=False, threads=2)
    assert sorted(again.strengths) == sorted(lexicon.strengths)


def test_the_only_known_language_keeps_its_words_under_either_code():
    lexicon = induce(eng=EN, qaa=QAA)
    assert_right(lexicon, "qaa")
    assert lexicon["eng"] == [parallel.truth("en")[c.label] for c in lexicon.concepts]
    assert {word.language for word in lexicon.strengths} == {"qaa"}


def test_ids_with_missing_merged_and_reordered_verses(tmp_path):
    ours, theirs = (dict(zip(IDS, text, strict=True)) for text in (EN, QAA))
    for n in range(0, len(IDS) - 10, 10):
        ours[IDS[n]] += f" {ours.pop(IDS[n + 1])}"
        theirs[IDS[n + 4]] += f" {theirs.pop(IDS[n + 5])}"
        del theirs[IDS[n + 8]]
    theirs = dict(reversed(theirs.items()))
    xml = write(tmp_path / "en.xml", parallel.ces(ours))
    topics = [name.split(".")[1] for name in theirs]
    labelled = records(tmp_path / "q.jsonl", topic=topics, id=theirs, text=theirs.values())
    for given in (theirs, labelled):
        lexicon = induce(en=xml, qaa=given)
        assert_right(lexicon)
        assert lexicon.summary[1][1:3] == ("id", len(ours.keys() & theirs.keys()))


def test_ids_that_start_again_in_each_file(tmp_path):
    for code in ("en", "qaa"):
        for book in range(code == "qaa", 4):
            lines = TEXTS[code][300 * book :][: 300 - 5 * (code == "en")]
            records(tmp_path / code / f"{book}.{code}.jsonl", id=range(len(lines)), text=lines)
    lexicon = induce(en=tmp_path / "en", qaa=tmp_path / "qaa")
    assert_right(lexicon)
    assert lexicon.summary[1][1:3] == ("id", 885)


def test_lines_with_empty_ones_across_blocks_and_formats(tmp_path, monkeypatch):
    monkeypatch.setattr("semkin.readers.corpora.plain.BLOCK_BYTES", 1 << 13)
    gaps = ["" if n % 9 == 0 or n > 1190 else line for n, line in enumerate(QAA)]
    plain = write(tmp_path / "qaa.txt", "\r\n".join(gaps) + "\r\n")
    table = write(tmp_path / "en.csv", "\n".join(["text", *EN]))
    for english in (write(tmp_path / "en.txt", "\n".join(EN)), table, EN):
        lexicon = induce(en=english, qaa=plain)
        assert_right(lexicon)
        assert lexicon.summary[1][1:3] == ("line", sum(map(bool, gaps)))


def test_a_file_of_another_length_is_left_out_of_a_folder(tmp_path, caplog):
    for code in ("en", "qaa"):
        for book in range(4):
            lines = TEXTS[code][300 * book + (code == "qaa" and book == 2) : 300 * (book + 1)]
            write(tmp_path / code / f"{book}.txt", "\n".join(lines))
    assert induce(en=tmp_path / "en", qaa=tmp_path / "qaa").summary[1][1:3] == ("line", 900)
    assert "qaa/2.txt" in caplog.text


@pytest.mark.parametrize("as_files", [False, True])
def test_topics_whose_lines_do_not_correspond(tmp_path, as_files):
    random, paths = np.random.default_rng(0), {}
    for code in ("en", "qaa"):
        texts = ["\n".join(random.permutation(text.split())) for text in chapters(TEXTS[code])]
        topics = [f"t{n}" for n in range(len(texts))]
        paths[code] = tmp_path / code
        if as_files:
            for topic, text in zip(topics, texts, strict=True):
                write(tmp_path / code / f"{topic}.txt", text)
        else:
            records(paths[code], topic=topics, text=texts)
    lexicon = induce(**paths)
    assert_right(lexicon)
    assert lexicon.summary[1][1:3] == ("topic", 300)


def test_documents_that_are_paired_first(tmp_path):
    for code, order in (("en", slice(10, None)), ("qaa", slice(None, None, -1))):
        texts = [f"{text} {1000 + n}" for n, text in enumerate(chapters(TEXTS[code]))][order]
        records(tmp_path / f"{code}.jsonl", id=range(len(texts)), text=texts)
    texts = {code: tmp_path / f"{code}.jsonl" for code in ("en", "qaa")}
    with pytest.raises(UserError, match=r"not aligned.*--align"):
        induce(**texts)
    assert_right(induce_lexicon(texts, align=True, lemmas=False))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ([*QAA[1:], QAA[0]], "off by a line or more, from about line 1 of"),
        ([QAA[-1], *QAA[:-1]], "off by a line"),
        ([*QAA[:600], *QAA[601:], QAA[0]], r"off by a line or more, from about line (59|60)\d of"),
        ([*QAA[4:], *QAA[:4]], "match no better than their neighbours"),
        (sorted(QAA), "match no better than their neighbours"),
        (parallel.translate(parallel.meanings(seed=1), "qaa"), "match no better"),
        (QAA[:-1], "qaa has 1,199 lines or records, but the list for en has 1,200"),
        (dict(enumerate(QAA[:10])), "has 10 lines"),
    ],
)
def test_text_that_is_not_aligned_gives_no_words(text, message):
    with pytest.raises(UserError, match=f"qaa is not aligned with that of en.*{message}"):
        induce(en=EN, qab=TEXTS["qab"], qaa=text)


def test_ids_that_are_off_by_one_are_refused_too():
    with pytest.raises(UserError, match="off by a line"):
        induce(en=dict(zip(IDS, EN, strict=True)), qaa=dict(zip(IDS, QAA[1:], strict=False)))


def test_a_short_stretch_that_is_off_is_left_out(caplog):
    with caplog.at_level(logging.WARNING):
        lexicon = induce(en=EN, qaa=[*QAA[:1000], *QAA[1001:], QAA[0]])
    assert_right(lexicon)
    assert lexicon.summary[1].units == pytest.approx(1000, abs=15)
    assert "off by a line near line 1,0" in caplog.text


def test_it_needs_a_known_language_and_is_offered_for_an_unknown_one():
    with pytest.raises(UserError, match=r"knows none of these.* en, es"):
        induce(qaa=QAA, qab=TEXTS["qab"])
    for codes in (["en", "wo"], ["ee", "wo"]):
        with pytest.raises(UserError, match="lexicon: induce"):
            read_lexicon(BUNDLED, codes)


def test_the_command_prints_a_lexicon_that_compare_takes(tmp_path, capsys):
    files = {code: write(tmp_path / code, "\n".join(TEXTS[code])) for code in ("en", "qaa")}
    arguments = ["lexicon", *(f"{code}={path}" for code, path in files.items()), "--no-lemmas"]
    main([*arguments, "--strengths", str(tmp_path / "strengths.tsv")])
    printed = write(tmp_path / "lexicon.tsv", capsys.readouterr().out)
    lexicon = induce(**files)
    assert [list(row.values()) for row in read_records(printed)] == [
        [concept.label, *concept.entries.values()] for concept in lexicon.concepts
    ]
    assert [row["word"] for row in read_records(tmp_path / "strengths.tsv")] == lexicon["qaa"]
    vectors = {code: train(path, code, method="svd", dimensions=8) for code, path in files.items()}
    for given in (printed, lexicon):
        assert len(compare(vectors, given).concepts) == len(lexicon.concepts)
    with pytest.raises(UserError, match=r"ready-made vectors. Run `semkin lexicon`"):
        compare(vectors, "induce")
    with pytest.raises(SystemExit):
        main([*arguments, "--strengths", str(printed)])
    assert "Give --strengths a new name" in capsys.readouterr().err
