from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cosine
from scipy.stats import spearmanr

import synthetic
from semkin.api import evaluate, train
from semkin.cli import main

VALUES = dict(zip(["en", "fr"], synthetic.families((2,)).values(), strict=True))
WORDS = {code: [synthetic.word(code, n) for n in range(120)] for code in VALUES}
PAIRS = np.random.default_rng(1).permutation(list(combinations(range(120), 2)))[:300].tolist()
SCORES = [round(5 - 4 * cosine(*VALUES["fr"][pair])) for pair in PAIRS]


def rated(path, words, header=("word1", "word2", "score")):
    rows = ([words[a], words[b], str(s)] for (a, b), s in zip(PAIRS, SCORES, strict=True))
    return synthetic.write_rows(path, [header, *rows])


def expected(values, lacking=()):
    kept = [n for n, pair in enumerate(PAIRS) if {*lacking}.isdisjoint(pair)]
    cosines = [-cosine(*values[PAIRS[n]]) for n in kept]
    return len(kept), pytest.approx(spearmanr(cosines, np.take(SCORES, kept)).statistic, abs=1e-9)


def test_vectors_against_one_table_are_scored_on_the_same_pairs(tmp_path):
    path = rated(tmp_path / "pairs.tsv", [word.capitalize() for word in WORDS["en"]])
    vectors = {
        "en-a": (WORDS["en"][10:], VALUES["en"][10:]),
        "en-b": (WORDS["en"][:-5], VALUES["fr"][:-5]),
    }
    first, second = evaluate(vectors, path)
    lacking = [*range(10), *range(115, 120)]
    assert (first.pairs, first.spearman) == expected(VALUES["en"], lacking)
    assert (second.pairs, second.spearman) == expected(VALUES["fr"], lacking)
    assert (first.listed, first.covered) == (300, expected(VALUES["en"], range(10))[0])
    assert first.ci_low < first.spearman < first.ci_high < second.ci_low


def test_concepts_serve_every_language_but_not_where_two_share_a_word(tmp_path):
    rows, (a, b) = synthetic.lexicon_rows(["en", "fr"]), PAIRS[0]
    lexicon = synthetic.write_rows(tmp_path / "lexicon.tsv", rows)
    path = rated(tmp_path / "pairs.tsv", [f"c{n}" for n in range(120)])
    vectors = {code: (WORDS[code], VALUES[code]) for code in VALUES}
    for row in evaluate(vectors, path, lexicon):
        assert (row.pairs, row.spearman) == expected(VALUES[row.language])
    rows[1 + a][2] = rows[1 + b][2]
    synthetic.write_rows(lexicon, rows)
    found = evaluate(vectors, path, lexicon)
    assert [(row.covered, row.pairs) for row in found] == [(300, 299), (299, 299)]


def test_vectors_with_lemmas_cover_inflected_words(tmp_path):
    texts = ["The mice ate cheese while cats slept in houses.", "A mouse eats bread."] * 5
    pairs = "mice cats 5", "Mouse cheese 4", "houses bread 1", "cat bread 2", "mice mouse 9"
    (tmp_path / "pairs").write_text("\n".join(pairs))
    vectors = train(texts, "en", lemmas=True, method="svd")
    assert evaluate({"en": vectors}, tmp_path / "pairs")[0].pairs == 4


def test_a_language_need_not_be_in_the_lexicon(tmp_path):
    (row,) = evaluate({"qaa": (WORDS["en"], VALUES["en"])}, rated(tmp_path / "pairs", WORDS["en"]))
    assert (row.pairs, row.spearman) == expected(VALUES["en"])


def test_the_command(tmp_path, capsys):
    files = [f"{c}={synthetic.write_vectors(tmp_path / c, WORDS[c], VALUES[c])}" for c in VALUES]
    english, french = (rated(tmp_path / f"{code}.tsv", WORDS[code]) for code in VALUES)
    for ratings in ([f"{tmp_path}/{{language}}.tsv"], [f"en={english}", f"FR={french}"]):
        main(["evaluate", *files, *(f"--ratings={option}" for option in ratings)])
        header, *rows = (line.split("\t") for line in capsys.readouterr().out.splitlines())
        for code, record in zip(
            VALUES, (dict(zip(header, r, strict=True)) for r in rows), strict=True
        ):
            assert (record["language"], record["pairs"]) == (code, "300")
            assert float(record["spearman"]) == pytest.approx(
                expected(VALUES[code])[1].expected, abs=1e-5
            )
    for ratings, message in (
        ([french], "Nothing could be scored"),
        ([f"en={english}", f"fr={french}"], "ratings for fr, but no vectors"),
        (["."], "cannot be read"),
    ):
        with pytest.raises(SystemExit) as stopped:
            main(["evaluate", files[0], *(f"--ratings={option}" for option in ratings)])
        printed = capsys.readouterr()
        assert message in f"{stopped.value}{printed.err}"
        assert not printed.out
